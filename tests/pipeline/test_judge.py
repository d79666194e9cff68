"""The judge, through the real sidecar, before test doubles of the servers and models that it must work with."""

import asyncio

import pytest

from groundedcache.pipeline.call import Call
from groundedcache.pipeline.judge import Way, judge_body
from groundedcache.pipeline.plan import make_plan
from groundedcache.protocols.anthropic import ANTHROPIC
from groundedcache.protocols.openai import OPENAI
from tests.harness import MESSAGES, policy, rag

EVIDENCE = ["Die Erstattung dauert 14 Tage.", "Das Lager liegt in Kassel."]
FIRST, OTHER = "Wie lange dauert die Erstattung?", "Wie lange braucht die Erstattung?"
ANSWER = "Die Erstattung dauert 14 Tage."
GATES = {"verifier": "Judge", "verifierBudget": "30s"}


def judged(body):
    return "Yes or No" in body["messages"][-1]["content"]


def says(verdict):
    return lambda body: verdict(body) if judged(body) else ANSWER


async def second(cache, name, path=None, **fields):
    route = {"path": path} if path else {}
    await cache.ask(rag(FIRST, EVIDENCE, model=name, **fields), **route)
    return await cache.ask(rag(OTHER, EVIDENCE, model=name, **fields), **route)


async def test_the_question_follows_the_callers_own_prompt_and_drops_what_would_bend_the_verdict(serve, model):
    cache = await serve(gates=GATES)
    model.script(says(lambda _: "No"))
    fields = {"cache_salt": "abc", "stop": ["N"], "service_tier": "flex", "temperature": 1, "stream": True}
    assert (await second(cache, "plain", **fields)).reason == "same-question"
    _, asked, miss = (request.body for request in model.requests)
    assert asked["messages"][:-2] == miss["messages"]
    assert [message["role"] for message in asked["messages"][-3:]] == ["user", "assistant", "user"]
    assert asked.keys() == {"model", "messages", "cache_salt", "service_tier", "max_tokens", "temperature"}


async def test_a_model_that_thinks_is_asked_not_to_and_that_is_remembered(serve, model):
    cache = await serve(gates=GATES)
    model.script(says(lambda body: "Yes" if "chat_template_kwargs" in body else "<think>\nOkay,"))
    assert (await second(cache, "thinks")).outcome == "hit"
    assert (await cache.ask(rag("Wie lange dauert eine Erstattung?", EVIDENCE, model="thinks"))).outcome == "hit"
    assert ["chat_template_kwargs" in r.body for r in model.requests if judged(r.body)] == [False, True, True]


async def test_a_server_that_refuses_the_switch_gets_room_to_think(serve, model):
    cache = await serve(gates=GATES)
    model.script(ANSWER, once=True)
    model.script("", reasoning="Okay,", finish="length", once=True)
    model.script("chat_template is not supported for Mistral tokenizers.", status=400, once=True)
    model.script("<think>No reason to differ.</think>\n\nYes.", once=True)
    assert (await second(cache, "mistral")).outcome == "hit"
    assert "chat_template_kwargs" not in model.requests[-1].body and model.requests[-1].body["max_tokens"] > 1000


async def test_anthropic_is_sent_nothing_that_it_refuses(serve, model):
    model.provider = "Anthropic"
    cache = await serve(gates=GATES, upstream={"provider": "Anthropic"})
    model.script(says(lambda _: "Yes"))
    for question in (FIRST, OTHER):
        system, user = rag(question, EVIDENCE)["messages"]
        reply = await cache.ask(
            {"model": "m", "max_tokens": 99, "system": system["content"], "messages": [user]}, MESSAGES
        )
    assert reply.outcome == "hit"


@pytest.mark.parametrize("failure", ["no verdict", "too slow"])
async def test_a_judge_that_never_answers_is_a_fault_until_it_does(spawn, model, failure):
    cache = await spawn(policy(model.url, gates=GATES | {"verifierBudget": "2s" if failure == "too slow" else "30s"}))
    for n in range(3):
        model.script(says(lambda _: "Perhaps"))
        await cache.ask(rag(FIRST, EVIDENCE, model=f"m{n}"))
        if failure == "too slow":
            model.script("Yes", hold=True, once=True)
        reply = await cache.ask(rag(OTHER, EVIDENCE, model=f"m{n}"))
        assert (reply.outcome, reply.text) == ("miss", ANSWER)
    assert ("verifierBudget" if failure == "too slow" else "neither Yes nor No") in (await cache.faults())[
        "JudgeUnavailable"
    ]
    model.script(says(lambda _: "Yes"))
    assert (await second(cache, "healed")).outcome == "hit"
    assert not await cache.faults()


@pytest.mark.parametrize("way", Way)
def test_every_way_keeps_where_and_how_the_prompt_is_processed(way):
    kept = {"inference_geo": "us", "service_tier": "standard_only", "field_from_the_future": 1}
    shaped = {"output_config": {"effort": "max", "format": {"type": "json_schema"}}, "stop_sequences": ["N"]}
    body = {"model": "m", "messages": [], "thinking": {"type": "adaptive"}, **kept, **shaped}
    asked = judge_body(ANTHROPIC, body, "Same?", "Anthropic", way)
    assert kept.items() <= asked.items() and "stop_sequences" not in asked
    assert asked["output_config"] == {"effort": "max"}
    assert asked.get("thinking") == (None if way is Way.WITHOUT_THINKING else {"type": "adaptive"})


def test_a_model_that_cannot_stop_thinking_is_asked_to_think_little():
    asked = judge_body(ANTHROPIC, {"messages": []}, "Same?", "Anthropic", Way.WITH_LITTLE_THOUGHT)
    assert asked["output_config"] == {"effort": "low"} and asked["max_tokens"] > 1000


async def test_a_caller_who_hangs_up_is_no_fault_of_the_judge(rig):
    judge = rig.pipeline.judge
    body = {"model": "m", "messages": [{"role": "user", "content": FIRST}]}
    plan = await make_plan(rig.active, Call(OPENAI, body, b"{}", {}))

    async def look_up():
        with judge.consulted(plan) as ask:
            await ask("Same?")

    task = asyncio.create_task(look_up())
    await rig.model.calls.get()
    task.cancel()
    await asyncio.wait([task])
    assert judge.cause == ""
