"""What counts as saying nothing, with the real embedder. `pytest -s` prints the figures that the docs give."""

from pathlib import Path

import pytest
import yaml

from groundedcache.answers.gates.reading import Reader
from groundedcache.answers.gates.small_talk import SmallTalk, shipped, shipped_examples
from groundedcache.models.embedder import Embedder

CASES = yaml.safe_load(Path(__file__).with_name("small_talk_cases.yaml").read_text("utf-8"))
EXAMPLES = shipped_examples()


@pytest.fixture(scope="module")
def reader():
    return Reader(Embedder.load)


def skipped(talk, turns, reader):
    roles = (("assistant", turn[2:]) if turn.startswith("a:") else ("user", turn) for turn in turns)
    return [turn for role, turn in roles if talk.says_nothing(role, turn, reader)]


@pytest.mark.parametrize("group", ["with examples", "with its examples held back"])
@pytest.mark.slow
def test_no_turn_that_says_something_is_skipped_in_a_language(reader, group):
    found, idle, telling = 0, 0, 0
    for code in CASES:
        talk = SmallTalk({k: v for k, v in EXAMPLES.items() if k != code}) if "held" in group else shipped()
        assert skipped(talk, CASES[code]["telling"], reader) == []
        found += len(skipped(talk, CASES[code]["idle"], reader))
        idle, telling = idle + len(CASES[code]["idle"]), telling + len(CASES[code]["telling"])
    print(f"\n{group}: {found} of {idle} idle turns are skipped, and none of {telling} that say something")
    assert found


@pytest.mark.parametrize("turn", ["", "?", "hi\u200b", "hi 2", "hi 🇩🇪", "hello " * 40, "sure", "hi, yes"])
def test_marks_numbers_long_turns_and_a_users_assent_say_something(reader, turn):
    assert not shipped().says_nothing("user", turn, reader)
