"""The first guarantee, the witnesses for public documents, and the paper's gates."""

import pytest

from groundedcache.domain.entry import Reuse
from groundedcache.domain.query import Chunk
from groundedcache.domain.verdict import Reason
from tests.answers.gates.cases import entry, query, refusal

QUESTION, ANSWER = "How soon are refunds paid?", "Refunds are paid within 14 days."
POLICY = "Refunds are paid within 14 days. The money goes back to the original card."
OTHERS = [
    "Our warehouse is in Leeds.",
    "Tents come with a repair kit.",
    "The shop opens at nine.",
    "Members collect points on boots.",
]
UNRELATED = "Stoves burn butane and must be used outdoors."
BEFORE = [POLICY, *OTHERS]
CHANGES = [BEFORE[:-1], [*BEFORE, UNRELATED], [UNRELATED, *BEFORE[:-1]], [*BEFORE, OTHERS[0]]]
PUBLIC = {"evidenceOverlap": 0.3}


def after(evidence, answer=ANSWER, before=BEFORE, question=QUESTION, **options):
    """The same question in other words, which any score passes, so that only the evidence decides."""
    other_words = question.replace("?", " exactly?")
    return refusal(entry(question, before, answer), query(other_words, evidence), **{"confidence": 0, **options})


def seen(chunk, answer=ANSWER):
    return entry("When are refunds paid?", [POLICY, OTHERS[0], chunk], answer)


def test_other_words_may_bring_the_same_chunks_in_another_order():
    assert after(BEFORE[::-1]) is None


@pytest.mark.parametrize("evidence", CHANGES)
def test_by_default_any_other_chunks_miss_even_with_a_witness(evidence):
    assert after(evidence, others=[seen(UNRELATED)]).gate in (Reason.EVIDENCE_OVERLAP, Reason.EVIDENCE_CHANGE)


@pytest.mark.parametrize("evidence", [BEFORE[::-1], *CHANGES])
@pytest.mark.parametrize("asked", [QUESTION, "how soon  are REFUNDS paid"])
def test_the_same_words_with_other_evidence_miss(evidence, asked):
    failure = refusal(entry(QUESTION, BEFORE, ANSWER), query(asked, evidence), others=[seen(UNRELATED)], **PUBLIC)
    assert failure.detail == "the same words brought other evidence"


def test_a_greeting_may_sway_the_retriever_as_any_other_words_may():
    assert refusal(entry(QUESTION, BEFORE, ANSWER), query(f"Hi, {QUESTION.lower()} Thanks!", BEFORE[::-1])) is None


def test_among_public_documents_an_unused_chunk_may_go_but_none_may_come_more_often():
    assert after(BEFORE[:-1], **PUBLIC) is None
    assert after([*BEFORE, OTHERS[0]], **PUBLIC).detail == "a chunk is there more or less often"


@pytest.mark.parametrize(
    "arrived", [UNRELATED, "Customers get their money back after a month.", "返金は30日以内です。"]
)
def test_a_chunk_that_arrives_needs_a_witness_whatever_it_says(arrived):
    assert after([*BEFORE, arrived], **PUBLIC).gate is Reason.NO_WITNESS
    assert after([*BEFORE, arrived], others=[seen("Another chunk.")], **PUBLIC).gate is Reason.NO_WITNESS


def test_a_witness_held_the_chunk_took_nothing_from_it_and_said_the_same():
    def failure(chunk, answer, **options):
        return after([*BEFORE, chunk], others=[seen(chunk, answer)], **PUBLIC, **options)

    notice = "Notice: all payouts are suspended until March."
    assert failure(UNRELATED, "You will have the refund within 14 days.") is None
    assert failure(notice, "Not at present: payouts are suspended until March.").gate is Reason.NO_WITNESS
    assert failure(notice, f"{ANSWER} But they are suspended until March.").gate is Reason.NO_WITNESS
    assert failure(UNRELATED, "Refunds are paid within 30 days.").gate is Reason.NO_WITNESS
    assert failure(UNRELATED, ANSWER, similarity=0.7).gate is Reason.NO_WITNESS


def test_the_judge_may_stand_in_for_a_witness_but_overrides_no_guarantee():
    assert after([*BEFORE, UNRELATED], verifier="Judge", **PUBLIC).appealable
    assert not after([*BEFORE, UNRELATED], verifier="Judge").appealable
    assert not after([POLICY, *OTHERS[1:]], f"{ANSWER} Ask in Leeds.", verifier="Judge", **PUBLIC).appealable


@pytest.mark.parametrize(
    "edited",
    [
        POLICY.replace("14", "30"),
        POLICY.replace("are paid", "are not paid"),
        POLICY.replace("days", "Days"),
        Chunk(POLICY, "1", heading="Withdrawn"),
    ],
)
def test_an_edit_that_the_paper_misses_is_caught(edited):
    assert after([edited, *OTHERS], profile="Paper") is None
    assert after([edited, *OTHERS]) and after([edited, *OTHERS], **PUBLIC)


@pytest.mark.parametrize(
    ("gone", "taken", "gate"),
    [
        ("Staff only: the refund code is heron.", "Quote heron.", Reason.PERSONAL_ANSWER),
        ("The desk is on extension 4471.", "Dial 4471.", Reason.PERSONAL_ANSWER),
        ("Sending goods back costs nothing this spring.", "Returning an item is free.", Reason.EVIDENCE_CHANGE),
        pytest.param(
            *("Our finance team is overloaded, so payouts queue.", "Expect a delay.", Reason.EVIDENCE_CHANGE),
            marks=pytest.mark.xfail(strict=True, reason="the embedder does not follow an inference"),
        ),
        ("Sending goods back costs nothing this spring.", "Die Rücksendung ist kostenlos.", Reason.EVIDENCE_CHANGE),
    ],
)
def test_a_chunk_that_gave_the_answer_anything_must_stay(gone, taken, gate):
    assert after(BEFORE, f"{ANSWER} {taken}", [*BEFORE, gone], **PUBLIC).gate is gate
    assert after(BEFORE, ANSWER, [*BEFORE, gone], **PUBLIC) is None


def test_each_published_gate_names_itself_and_its_score():
    def failure(evidence=BEFORE, answer=ANSWER, before=BEFORE, **options):
        check = after(evidence, answer, before, profile="Paper", **options)
        return check and (check.gate, round(check.score, 2), check.threshold)

    assert failure(similarity=0.93) is None
    assert failure(similarity=0.92) == (Reason.QUERY_SIMILARITY, 0.92, 0.93)
    assert failure(BEFORE[:3]) is None
    assert failure(BEFORE[:2]) == (Reason.EVIDENCE_OVERLAP, 0.4, 0.6)
    assert failure(answer="Refunds take forever, sadly.") == (Reason.EVIDENCE_SUPPORT, 0.25, 0.6)
    old, new = ([Chunk(POLICY, source="policy", version=version)] for version in "12")
    assert failure(new, before=old) == (Reason.SOURCE_VERSION, 0, 1)
    assert failure(new, before=old, sourceVersion=False) is None


def test_a_threshold_that_a_user_writes_is_always_enforced():
    assert after(BEFORE, "You will get the money in about a fortnight.") is None
    assert (
        after(BEFORE, "You will get the money in about a fortnight.", evidenceSupport=0.6).gate
        is Reason.EVIDENCE_SUPPORT
    )


def test_the_judge_takes_over_support_when_the_evidence_has_changed():
    failure = after(BEFORE[:-1], supportCheck="Judge", **PUBLIC)
    assert failure.gate is Reason.EVIDENCE_SUPPORT and failure.appealable
    assert after(BEFORE, supportCheck="Judge") is None


def test_an_entry_travels_no_further_than_its_reply_allows():
    asked, moved = query(QUESTION.lower(), BEFORE), query("How quickly are refunds paid?", BEFORE[::-1])
    reasoned = entry(QUESTION, BEFORE, ANSWER, Reuse.SAME_EVIDENCE)
    assert refusal(reasoned, asked) is None
    assert refusal(reasoned, moved).detail == "reasoning needs identical evidence"
    assert refusal(entry(QUESTION, BEFORE, ANSWER, Reuse.EXACT), asked).gate is Reason.EXACT_ONLY
