"""One source becomes several prefixes by topic, each of which says what it leaves out."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundedcache.domain.digest import digest
from groundedcache.prefix.history import PrefixHistory
from groundedcache.prefix.render import MARK, NOTICE
from groundedcache.prefix.restore import meanings
from groundedcache.prefix.version import still_cached
from groundedcache.protocols.anthropic import ANTHROPIC
from tests.prefix.at_once import apply_prefix
from tests.prefix.samples import RULES, TOPICS, compiled, handbook

FORMATS = Path(__file__).parents[1] / "formats"
ROUTED = {"compression": {"routes": 4, "ratio": 3, "keep": {"headings": ["Rules"]}}}
ASKED = {
    "kitchen": ("How hot should the oven be?", "¿A qué temperatura va el horno?"),
    "garage": ("When do the tyres get changed?", "Wann werden die Reifen gewechselt?"),
    "garden": ("How often are the roses watered?", "バラにはどのくらい水をやりますか？"),
    "library": ("How long may I borrow a novel?", "Combien de temps puis-je emprunter un roman ?"),
}


@pytest.fixture(scope="module")
def history():
    return compiled(handbook(), **ROUTED)


@pytest.mark.parametrize("topic", TOPICS)
def test_a_question_in_any_language_gets_the_route_on_its_topic(history, topic):
    for question in ASKED[topic]:
        assert history.current.route([question]).text.count(f"in the {topic}") == handbook().count(f"in the {topic}")


def test_a_conversation_keeps_its_route_and_another_topic_is_restored(history):
    version, turns = history.current, [ASKED["kitchen"][0], ASKED["garage"][0]]
    assert version.route(turns) is version.route(turns[:1]) is not version.route(turns[1:])
    first, second = version.restore_each(turns)
    assert first == version.restore(turns[0])
    assert "tyres" in second


def test_an_opening_greeting_leaves_its_budget_to_the_question():
    version = compiled(handbook(), restore={"budget": 0.05}, **ROUTED).current
    budget, turns = version.stored.restore_characters, ["Hello there!", "Which shelf has notes on poems or brakes?"]
    greeting, first, second = map(len, version.restore_each([*turns, "Where are the notes on seeds in the garden?"]))
    assert greeting == 0 < second <= 1.05 * budget < first <= 2.1 * budget


def test_a_retyping_is_sent_the_same_text(history):
    typings = ("How hot is the oven?", "how  hot is the OVEN", "Hello team! How hot is the oven? Many thanks")
    assert len({(history.current.route([turn]), history.current.restore(turn)) for turn in typings}) == 1


def test_kept_text_opens_every_route_in_a_block_of_its_own():
    version = compiled(handbook(), provider="Anthropic", planner={"minimumTokens": 0}, **ROUTED).current
    bodies = ({"messages": [{"role": "user", "content": asked[0]}]} for asked in ASKED.values())
    systems = [apply_prefix(version, ANTHROPIC, body, "Anthropic")["system"] for body in bodies]
    opening = systems[0][0]
    assert RULES in opening["text"]
    assert "cache_control" in opening
    assert [system[0] for system in systems] == [opening] * 4
    assert len({system[1]["text"] for system in systems}) == 4


def test_a_table_that_lost_rows_says_so_and_a_whole_one_does_not():
    table = "| Name | Desk |\n| --- | --- |\n" + "".join(f"| Person {n} | Desk {n * 7} |\n" for n in range(120))
    version = compiled(table, restore={"match": "Words"}).current
    assert version.text.startswith(NOTICE)
    assert f"|\n{MARK}\n" in version.text
    assert f"{MARK}\n| Person 50 | Desk 350 |\n" in version.restore("350")
    whole = compiled(table, compression={"strategy": "CacheOnly"}).current.text
    assert MARK not in whole


@settings(derandomize=True, max_examples=15, deadline=None)
@given(
    st.lists(st.sampled_from([" ", "\n\n", "\n\n- ", "\n\n## A part\n\n"]), min_size=2, max_size=9), st.integers(0, 99)
)
def test_two_sentences_stand_with_no_mark_between_them_only_if_they_did_in_the_source(gaps, seed):
    chance = random.Random(seed)
    text = "".join(f"Fact <{n}> is {'very ' * chance.randrange(9)}true.{chance.choice(gaps)}" for n in range(300))
    version = compiled(text, compression={"routes": 3}, restore={"match": "Words"}).current
    for sent in (*(route.text.removeprefix(NOTICE) for route in version.routes), version.restore(f"fact {seed}")):
        last, *pieces = sent.split("Fact <")
        numbers = [-1, *(int(piece.partition(">")[0]) for piece in pieces), 300]
        for before, number, between in zip(numbers, numbers[1:], [last, *pieces], strict=False):
            assert MARK in between or number == before + 1


def test_an_edit_changes_only_the_routes_that_held_the_text(history):
    for topic in TOPICS:
        line = next(line for line in handbook().splitlines() if f"shelf 3 in the {topic}" in line)
        edited = compiled(handbook().replace(line, line.replace("shelf 3", "shelf 33")), history, **ROUTED)
        for old, new in zip(history.current.routes, edited.current.routes, strict=True):
            assert (old.text == new.text) == (line not in old.text)
            assert line not in new.text
        assert edited.report().reused == pytest.approx(still_cached(history.current, edited.current), abs=0.001)
        assert edited.report().reused > 0.7


def test_routes_that_would_be_alike_are_one():
    kept = {"routes": 8, "ratio": 50, "keep": {"headings": ["The kitchen", "The garage"]}}
    history = compiled(handbook(), compression=kept)
    assert (len(history.current.routes), history.report().routes) == (1, None)


@pytest.mark.parametrize("text", ["# Only\n\n## Headings\n" * 300, "a " * 9000, "1\n\n" * 3000])
@pytest.mark.slow
def test_a_source_with_no_topics_is_still_served(text):
    version = compiled(text, compression={"routes": 8}, restore={"match": "Words"}).current
    assert version.route(["Which headings?"]).text.startswith(NOTICE)
    assert len(version.restore("Which headings?")) < len(text)


def test_a_stored_version_gives_the_bytes_that_it_always_gave():
    """On every CPU. A failure here means that replicas would disagree, so never regenerate the sample."""
    sample = json.loads((FORMATS / "prefix-history-routed-1.json").read_text("utf-8"))
    stored = PrefixHistory.model_validate(sample["history"])
    for case in sample["sent"]:
        version = stored.find(case["version"], now=0)
        assert digest(version.route(case["turns"]).text) == case["prefix"]
        assert list(version.restore_each(case["turns"])) == case["restored"]
    assert {text: digest(meanings.embedder().embed(text).tobytes()) for text in sample["vectors"]} == sample["vectors"]
