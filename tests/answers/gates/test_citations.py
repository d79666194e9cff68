"""A served answer's citations point at the text that they were written for."""

import json
from dataclasses import replace

import pytest

from groundedcache.domain.query import Chunk
from tests.answers.gates.cases import entry, query, tried
from tests.harness import rag

QUESTION, OTHER_WORDS = "How soon are refunds paid?", "How soon are refunds paid out?"
REFUNDS, CARD, SHOP = "Refunds are paid within 3 days.", "The money goes back to your card.", "The shop opens at nine."
BEFORE, AFTER = [REFUNDS, CARD, SHOP], [SHOP, REFUNDS, CARD]


def served(answer, before=BEFORE, after=AFTER, question=QUESTION, reply=None):
    stored = entry(question, before, answer)
    stored = replace(stored, reply=json.dumps(reply).encode()) if reply else stored
    result = tried(stored, query(question.replace("?", " out?"), after), confidence=0)
    return None if result.verdict.failure else result.entry.answer


@pytest.mark.parametrize(
    ("written", "rewritten"),
    [
        (" [1]", " [2]"),
        ("[1]", "[2]"),
        (" [^1]", " [^2]"),
        ("【1】", "【2】"),
        (" [1, 2]", " [2, 3]"),
        (" [1][3]", " [2][1]"),
    ],
)
def test_numbers_in_brackets_follow_their_chunks_and_other_numbers_stay(written, rewritten):
    answer = "1. Refunds are paid within **3** days{}.\n2. The money goes back to your card."
    assert served(answer.format(written)) == answer.format(rewritten)


@pytest.mark.parametrize(
    "citation",
    ["(1)", "¹", "(Source 1)", "(doc1)", "(Quelle 1)", "per the first source", "(la primera fuente)", "[1-2]"],
)
def test_a_citation_in_another_style_needs_its_chunk_in_place(citation):
    answer = f"Refunds are paid within 3 days {citation}."
    assert served(answer, after=BEFORE) == answer
    assert served(answer) is None


@pytest.mark.parametrize("answer", ["Refunds are paid to `cards[1]`.", '{"refunds": "paid", "days": [3]}'])
def test_brackets_in_code_are_never_rewritten(answer):
    assert served(answer) is None


def test_a_sentence_that_is_copied_from_the_evidence_cites_nothing():
    copied = "Refunds are paid once you sign the first document (1)."
    assert served(copied, [copied, CARD, SHOP], [SHOP, copied, CARD]) == copied


def test_a_mark_that_the_evidence_has_too_is_never_rewritten():
    copied = f"{REFUNDS}[2]"
    assert served(copied, [copied, CARD, SHOP], [SHOP, copied, CARD]) is None


@pytest.mark.parametrize("chunk", ["the first source", "source 1", "[1]"])
def test_a_question_that_points_at_a_chunk_needs_it_in_its_place(chunk):
    assert served(REFUNDS, question=f"In {chunk}, how soon are refunds paid?") is None


def test_a_citation_by_name_follows_its_chunk():
    named = [Chunk(text, f"doc-{letter}") for text, letter in zip(BEFORE, "abc", strict=True)]
    assert served(f"{REFUNDS} [doc-a]", named, named[::-1]) == f"{REFUNDS} [doc-a]"
    assert served(f"{REFUNDS} [doc-a]", named, [replace(named[0], label="doc-z"), *named[1:]]) is None


def test_a_reply_whose_blocks_cut_a_mark_in_two_is_not_served():
    assert served(f"{REFUNDS} [1]", reply={"content": [{"text": f"{REFUNDS} ["}, {"text": "1]"}]}) is None


@pytest.mark.parametrize("stream", [False, True])
async def test_the_sidecar_replays_the_rewritten_reply_and_keeps_the_original(serve, model, stream):
    cache = await serve(gates={"confidence": 0})
    model.script(f"{REFUNDS} [1] {CARD} [2]")
    await cache.ask(rag(QUESTION, BEFORE))
    for _ in range(2):
        reply = await cache.ask(rag(OTHER_WORDS, AFTER, stream=stream))
        assert (reply.reason, reply.text) == ("gates-passed", f"{REFUNDS} [2] {CARD} [3]")
    assert (await cache.ask(rag(QUESTION, BEFORE))).text == f"{REFUNDS} [1] {CARD} [2]"
