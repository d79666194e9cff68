import json
from pathlib import Path

import pytest

from groundedcache.bundle import features
from groundedcache.bundle.model import Bundle
from groundedcache.domain.digest import digest
from groundedcache.prefix.history import PrefixHistory
from groundedcache.prefix.restore import meanings
from groundedcache.prefix.sources import prose
from groundedcache.prefix.sources.kind import SourceError
from tests.prefix.samples import compiled, manual

FORMATS = Path(__file__).parents[1] / "formats"
SAMPLE = json.loads((FORMATS / "prefix-history-meaning-1.json").read_text("utf-8"))
RELEASED = PrefixHistory.model_validate(json.loads((FORMATS / "prefix-history-1.json").read_bytes())["history"])
STAFF = """## Arriving

Bicycles go in the racks behind the boiler house. Motorists leave their vehicles in the north yard.

## Absence

Staff who are unwell must telephone their supervisor before nine. A medical certificate is required from the third day.

## Payroll

Salaries are transferred on the last working day of each month. Errors are corrected in the following run.

## Visitors

Animals are not permitted anywhere on the premises.

The reason is that the solvents in the paint shop are poisonous to them.
"""
ROOM = {"compression": {"ratio": 50, "keep": {"headings": ["Station 0", "Station 1"]}}}


def staff(text=STAFF, **restore):
    return compiled(manual(10) + text, **ROOM, restore={"budget": 0.06, **restore}).current


def needed(history):
    bundle = Bundle(namespace="shop", name="chat", spec={"upstream": {"url": "http://a"}}, prefixes={"docs": history})
    return [feature for feature in features.needed(bundle) if not feature.startswith("spec.")]


@pytest.mark.parametrize(
    ("question", "passage"),
    [
        ("Got the flu, whom should I ring?", "before nine. A medical certificate is required from the third day."),
        ("¿Puedo traer a mi perro?", "Animals are not permitted anywhere on the premises."),
        ("Wann bekomme ich mein Gehalt?", "of each month. Errors are corrected in the following run."),
        ("自転車はどこに置けますか？", "boiler house. Motorists leave their vehicles in the north yard."),
        ("Is my labrador welcome?", "Animals are not permitted anywhere on the premises."),
    ],
)
def test_a_question_in_other_words_gets_its_whole_paragraph(question, passage):
    version = staff()
    assert passage not in version.text + version.restore("Who drains a leaking tank?")
    assert passage in version.restore(question)


@pytest.mark.parametrize("match", ["Meaning", "Words"])
def test_a_follow_up_draws_on_the_turn_before(match):
    version = staff(match=match)
    *_, after_animals = version.restore_each(["Are animals permitted on the premises?", "and why?"])
    *_, after_pay = version.restore_each(["When are monthly salaries transferred?", "and why?"])
    assert "Animals are not" in after_animals
    assert "Salaries are" in after_pay
    assert "Animals are not" not in after_pay


def test_a_new_subject_owes_nothing_to_the_turn_before():
    version, turn = staff(), "Which racks behind the boiler house hold bicycles overnight?"
    assert list(version.restore_each(["Are animals permitted on the premises?", turn]))[1] == version.restore(turn)


def test_a_turn_that_matches_no_word_spends_the_budget():
    version = staff()
    assert 0.7 < len(version.restore("zzzzqqq")) / version.stored.restore_characters <= 1.03


@pytest.mark.slow
def test_a_stored_version_gives_the_bytes_that_it_always_gave():
    """On every CPU. A failure here means that replicas would disagree, so never regenerate the sample."""
    for case in SAMPLE["versions"]:
        version = PrefixHistory.model_validate(case["history"]).current
        assert list(version.restore_each(SAMPLE["turns"])) == case["restored"]
    embed = meanings.english_embedder().embed
    assert {text: digest(embed(text).tobytes()) for text in SAMPLE["vectors"]} == SAMPLE["vectors"]


def test_an_edit_embeds_only_what_it_changed():
    staff().prepare()
    known = len(meanings._vector.cache)
    edited = staff(STAFF.replace("north yard", "south-west yard"))
    while edited.index_some():
        pass
    assert len(meanings._vector.cache) == known + 1


def test_paragraphs_past_the_bound_are_still_found_by_their_words(monkeypatch):
    monkeypatch.setattr(meanings, "MOST_VECTORS", 3)
    read, real = [], meanings._vector
    monkeypatch.setattr(meanings, "_vector", lambda embed, text: read.append(text) or real(embed, text))
    assert "Salaries are" in staff(f"{STAFF}\nBounded.").restore("When are salaries transferred?")
    assert len(read) == 3


def test_a_large_source_is_embedded_only_if_asked_and_a_huge_one_never(monkeypatch):
    monkeypatch.setattr(prose, "_MOST_EMBEDDED_UNASKED", 5000)
    assert (staff().stored.match, staff(match="Meaning").stored.match) == ("RoutedWords", "RoutedProse")
    monkeypatch.setattr(prose, "_MOST_EMBEDDED", 5000)
    with pytest.raises(SourceError, match="up to 5,000; use Words"):
        staff(match="Meaning")


def test_an_earlier_release_s_version_stays_until_an_edit_and_then_for_its_conversations():
    edited = compiled(manual(), RELEASED)
    assert needed(edited) == ["CapcPrefix restore.match RoutedProse"]
    assert set(needed(edited)) <= features.known()
    assert edited.find(RELEASED.current.version, now=1).text == RELEASED.current.text


def test_only_an_earlier_release_s_version_opens_the_english_model(monkeypatch):
    monkeypatch.setattr(meanings, "english_embedder", None)
    assert "Salaries are" in staff(f"{STAFF}\nEnglish.").restore("When is pay day?")


def test_another_way_of_restoring_is_another_version():
    assert staff(match="Meaning").version != staff(match="Words").version == staff(match="Sentences").version
