"""The second guarantee: nothing of the first asker's reaches another."""

from dataclasses import replace

import pytest

from groundedcache.answers.gates.personal import repeats_ignored_text
from groundedcache.domain.query import Chunk
from groundedcache.domain.verdict import Reason
from tests.answers.gates.cases import entry, query, refusal
from tests.harness import rag

STEPS = "Open Bookings and choose Change date. It is free until 14 days before the trip."
EVIDENCE = [STEPS, "Write to Mara in the office about groups. She will reply soon."]
QUESTION = "How do I move my booking?"
TEMPLATE = {"templates": [{"system": "Customer: {ignore}"}]}


@pytest.mark.parametrize(
    ("own", "said", "plain"),
    [
        (f"This is Oyelaran. {QUESTION}", "Hello Oyelaran!", QUESTION),
        (f"jose here. {QUESTION}", "Hello José!", QUESTION),
        ("How do I move booking K77301?", "For 77301:", QUESTION),
        (f"My son is ill. {QUESTION}", "I hope your son recovers.", QUESTION),
        (f"We are divorcing. {QUESTION}", "Sorry about the divorce.", QUESTION),
        (f"I am unemployed. {QUESTION}", "Sorry that you are not employed.", QUESTION),
        ("Я Анна. Как перенести бронь?", "Анне нужно следующее.", "Как перенести бронь?"),
        ("我住院了，怎么改签？", "很遗憾您住院了。", "怎么改签？"),
        ("さくらです。予約を変更するには？", "さくら様、ご案内します。", "予約を変更するには？"),
        ("김철수입니다. 예약을 어떻게 바꾸나요?", "철수님, 안내드립니다.", "예약을 어떻게 바꾸나요?"),
    ],
)
def test_a_detail_stays_with_its_asker_at_any_confidence_and_before_any_judge(own, said, plain):
    def failure(answer, asked):
        return refusal(entry(own, EVIDENCE, answer), query(asked, EVIDENCE), confidence=0, verifier="Judge")

    leak = failure(f"{said} {STEPS}", plain)
    assert leak.gate is Reason.PERSONAL_ANSWER and not leak.appealable
    assert failure(STEPS, plain) is None


def test_a_detail_that_both_askers_gave_is_shared():
    stored = entry(f"I am in hospital. {QUESTION}", EVIDENCE, f"Sorry that you are in hospital. {STEPS}")
    assert refusal(stored, query(f"{QUESTION} I am in hospital.", EVIDENCE), confidence=0) is None


@pytest.mark.parametrize(
    ("first", "said", "crosses"),
    [
        ("Mara Lind", "Hi Mara!", False),  # The evidence mentions a namesake.
        ("will", "Hi Will!", False),
        ("王伟", "王先生您好。", False),
        ("seat 212", "You have 212.", False),
        ("Mara Lind", "Hello!", True),
        ("req-14-a-2", "See [2].", True),  # The evidence gave the number, and a citation is no word.
    ],
)
def test_ignored_text_crosses_only_if_the_answer_has_none_of_it(first, said, crosses):
    stored = entry(QUESTION, EVIDENCE, f"{said} {STEPS}", ignored=first)
    assert repeats_ignored_text(stored, query(QUESTION, EVIDENCE, "Tom Beck")) is not crosses
    assert not repeats_ignored_text(stored, query(QUESTION, EVIDENCE, first))


def test_an_entry_of_an_earlier_release_may_have_taken_any_of_its_words_from_ignored_text():
    old = replace(entry(QUESTION, EVIDENCE, f"Hi Quentin! {STEPS}"), echo=None)
    assert repeats_ignored_text(old, query(QUESTION, EVIDENCE, "Tom Beck"))
    assert not repeats_ignored_text(old, query(QUESTION, EVIDENCE))


@pytest.mark.parametrize("profile", ["Safe", "Exact", "Paper"])
async def test_an_ignored_name_never_crosses_and_keeps_out_no_answer_that_may_be_shared(serve, model, profile):
    cache = await serve(evidence=TEMPLATE, gates={"profile": profile})

    async def ask(name, answer):
        model.script(answer)
        body = rag(QUESTION, EVIDENCE)
        body["messages"][0]["content"] = f"Customer: {name}\n{body['messages'][0]['content']}"
        reply = await cache.ask(body)
        return reply.reason, reply.text

    await ask("Ada Quill", f"Hi Ada! {STEPS}")
    assert await ask("Ada Quill", "unused") == ("exact", f"Hi Ada! {STEPS}")
    assert await ask("Tom Beck", STEPS) == ("personal-answer", STEPS)
    assert await ask("Uma Reed", "unused") == ("ignored-text", STEPS)


def test_what_the_model_is_told_about_a_chunk_counts_as_its_askers():
    mine, theirs = ([Chunk(STEPS, "1", source=f"inbox/{name}/42")] for name in ("ines.varga", "tom.beck"))
    stored = entry(QUESTION, mine, f"Ines, {STEPS}")
    assert refusal(stored, query(QUESTION, theirs)).gate is Reason.PERSONAL_ANSWER
