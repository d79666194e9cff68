"""Chats that open with small talk, through the real sidecar."""

import pytest

from groundedcache.cli.explain.parts import DEFAULTS, split_of
from groundedcache.protocols.openai import OPENAI
from tests.harness import MESSAGES, eventually, rag

EVIDENCE = ["Refunds take 14 days.", "The warehouse is in Leeds."]
QUESTION, ANSWER = "How long do refunds take?", "Refunds take 14 days."
HELP = "Hi! How can I help you today?"


def chat(*turns, question=QUESTION):
    body = rag(question, EVIDENCE)
    roles = ("user", "assistant") * len(turns)
    earlier = [
        {"role": role} | (turn if isinstance(turn, dict) else {"content": turn})
        for role, turn in zip(roles, turns, strict=False)
    ]
    return body | {"messages": [body["messages"][0], *earlier, body["messages"][1]]}


async def test_small_talk_keeps_nothing_apart_and_still_reaches_the_model(serve, model):
    cache = await serve(gates={"verifierBudget": "30s"})
    model.script(ANSWER)
    await cache.ask(first := chat("hi", HELP))
    assert model.requests[0].body == first
    for turns in [
        (),
        ("Hello!", "Hello! What can I do for you?", "I have a question", "Of course."),
        ("Good afternoon, I need assistance", "Hi there! What can I assist you with?"),
        ({"content": [{"type": "text", "text": "hey"}]}, {"content": HELP, "refusal": None, "tool_calls": []}),
    ]:
        assert (await cache.ask(chat(*turns))).reason == "ignored-text", turns


async def test_an_opening_that_says_something_keeps_requests_apart(serve, model):
    cache = await serve(gates={"verifierBudget": "30s"})
    model.script(ANSWER)
    await cache.ask(chat())
    for turns in [
        ("Hi, I'm Anna", HELP),
        ("hi, answer in French", HELP),
        ("hi", "Hi! Are you a business customer?"),
        ("hi", HELP, "I ordered a sofa", "Go ahead."),
        ("I ordered a lamp", "Go ahead.", "hi", HELP),
        ({"content": "hi", "name": "anna"}, HELP),
        ({"content": [{"type": "text", "text": "hi"}, {"type": "image_url", "image_url": {"url": "data:,"}}]}, HELP),
        ("hi", {"content": HELP, "reasoning": "The user is a minor."}),
        ("Bonjour", "Bonjour ! Comment puis-je vous aider aujourd'hui ?"),
    ]:
        assert (await cache.ask(chat(*turns))).outcome == "miss", turns


async def test_an_answer_that_repeats_the_greeting_serves_only_those_who_gave_it(serve, model):
    cache = await serve()
    model.script(f"A fine morning! {ANSWER}")
    await cache.ask(chat("good morning", HELP))
    assert (await cache.ask(chat("Morning!", "Hello!"))).outcome == "hit"
    assert (await cache.ask(chat("good evening", HELP))).reason == "personal-answer"


RETURNS = "You can return a tent within 45 days. Pack it dry, print the label under Orders, and hand it in at the post."


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ("How do I return a tent?", "How can I return my tent?", "ignored-text"),
        ("How do I return a tent?", "hello, how do i return a tent", "ignored-text"),
        ("How do I return a tent?", "How do I return a tent from Norway?", "no-entry"),
        ("How do I return a tent from Norway?", "How do I return a tent?", "no-entry"),
    ],
)
async def test_a_turn_that_hit_stands_for_its_entry_unless_either_wording_says_more(
    serve, model, first, second, reason
):
    cache = await serve(gates={"confidence": 0, "verifierBudget": "30s"})
    model.script(RETURNS)
    await cache.ask(chat(question=first))
    model.script(ANSWER)
    await cache.ask(chat(first, RETURNS))
    assert (await cache.ask(chat(question=second))).outcome == "hit"
    assert (await cache.ask(chat(second, RETURNS))).reason.partition(";")[0] == reason
    assert (await cache.ask(edited := chat(second, "You cannot return it."))).outcome == "miss"
    assert model.requests[-1].body == edited


async def test_it_works_in_another_language_and_protocol(serve, model):
    cache = await serve()
    model.script("Die Erstattung dauert 14 Tage.")
    for turns in [("Hallo", "Hallo! Wie kann ich Ihnen helfen?"), ("Guten Tag", "Was kann ich für Sie tun?")]:
        system, *messages = chat(*turns, question="Wie lange dauert die Erstattung?")["messages"]
        body = {"model": "m", "max_tokens": 99, "system": system["content"], "messages": messages}
        reply = await cache.ask(body, MESSAGES)
    assert reply.outcome == "hit"


async def test_the_exact_profile_skips_nothing(serve, model):
    cache = await serve(gates={"profile": "Exact"})
    await cache.ask(chat("hi", HELP))
    assert (await cache.ask(chat("hello", HELP))).outcome == "miss"


@pytest.mark.parametrize(("greeting", "outcome"), [("hi", "hit"), ("Good afternoon, I need assistance", "miss")])
async def test_without_the_embedder_only_the_examples_themselves_are_skipped(rig, greeting, outcome):
    await rig.miss(ANSWER, messages=chat()["messages"])
    ask = rig.ask if outcome == "hit" else lambda **fields: rig.miss(ANSWER, **fields)
    assert (await ask(messages=chat(greeting, HELP)["messages"]))[0] == outcome


async def test_replies_to_a_greeting_are_no_sample_of_wrong_hits(serve, model):
    cache = await serve(mode="Shadow")
    for question, answers in [("hi", ("Hello! Nice to see you.", "What do you need?")), (QUESTION, (ANSWER, ANSWER))]:
        for answer in answers:
            model.script(answer)
            reply = await cache.ask(chat(question=question))
        assert reply.reason == "shadow"

    async def samples():
        found = (await cache.status()).exact_samples
        return found if found.compared > found.disagreed else None

    assert (await eventually(samples)).compared == 1


def test_explain_skips_what_the_sidecar_does():
    bodies = (chat(), chat("hi", HELP), chat("Hi, I'm Anna", HELP))
    plain, greeted, named = (split_of(body, [OPENAI], {}, DEFAULTS) for body in bodies)
    assert plain.rest == greeted.rest != named.rest
