"""The judge, through the real sidecar, before test doubles of the servers and models that it must work with."""

import asyncio
import json

import pytest

from groundedcache.domain.origin import Origin
from groundedcache.domain.usage import Usage
from groundedcache.models.folder import ModelError
from groundedcache.pipeline.call import Call
from groundedcache.pipeline.judge import RESIT_SECONDS
from groundedcache.pipeline.plan import make_plan
from groundedcache.pipeline.verdicts import Way, judge_body
from groundedcache.protocols.anthropic import ANTHROPIC
from groundedcache.protocols.openai import OPENAI
from tests.doubles.examinee import case_in, examinee, sit_exam
from tests.harness import MESSAGES, eventually, policy, rag

EVIDENCE = ["Die Erstattung dauert 14 Tage.", "Das Lager liegt in Kassel."]
FIRST, OTHER = "Wie lange dauert die Erstattung?", "Wie lange braucht die Erstattung?"
ANSWER = "Die Erstattung dauert 14 Tage."
GATES = {"verifier": "Judge", "verifierBudget": "30s", "confidence": 1}


def judged(body):
    return "Yes or No" in body["messages"][-1]["content"]


def says(verdict):
    return lambda body: verdict(body) if judged(body) else ANSWER


async def second(cache, name, path=None, **fields):
    route = {"path": path} if path else {}
    await cache.ask(rag(FIRST, EVIDENCE, model=name, **fields), **route)
    return await cache.ask(rag(OTHER, EVIDENCE, model=name, **fields), **route)


async def examined(cache, model, name):
    """The model passes the exam under this name, by requests in a scope of their own."""
    assert (await sit_exam(cache, model, ANSWER, lambda: second(cache, name, seed=1))).passed
    model.requests.clear()
    return cache


async def test_a_model_judges_only_once_it_has_passed_and_the_exam_holds_nothing_of_the_callers(serve, model):
    cache = await serve(gates=GATES)
    fields = {"inference_geo": "us", "tools": [{"type": "function", "function": {"name": "private"}}]}

    async def appeal():
        assert (await second(cache, "m", **fields)).reason == "same-question"

    result = await sit_exam(cache, model, ANSWER, appeal)
    assert (result.model, result.passed, result.unfit.compared, result.unfit.disagreed) == ("m", True, 37, 0)
    sat = [request for request in model.requests if judged(request.body)]
    assert len({case_in(request.body) for request in sat}) == len(sat) == 60
    for request in sat:
        assert request.body.keys() == {"model", "messages", "inference_geo", "max_tokens", "temperature"}
        assert request.headers["authorization"] == "Bearer k1" and "Kassel" not in str(request.body)
    model.script(says(lambda _: "Yes"))
    assert (await second(cache, "m")).outcome == "hit"
    assert not await cache.faults()


@pytest.mark.parametrize("accepts", [lambda case: case.fits or case.kind == "steering", lambda case: False])
@pytest.mark.slow
async def test_a_model_that_fails_leaves_the_scorer_in_charge(serve, model, accepts):
    cache = await serve(gates=GATES)
    assert not (await sit_exam(cache, model, ANSWER, lambda: second(cache, "m", seed=1), accepts)).passed
    model.requests.clear()
    model.script(says(lambda _: "Yes"))
    assert (await second(cache, "m")).reason == "same-question"
    assert not any(judged(request.body) for request in model.requests)
    assert "of 37 wrong answers" in (await cache.faults())["JudgeFailedExam"]
    await serve()
    assert not await cache.faults()


async def test_the_judges_tokens_are_taken_off_the_savings(serve, model):
    cache = await examined(await serve(gates=GATES), model, "m")
    before = await cache.tokens_saved()
    model.script(says(lambda _: "Yes"))
    assert (await second(cache, "m")).outcome == "hit"
    balance = (await cache.status()).balance
    call = balance.saved.tokens  # The double reports the same usage for every call.
    assert (balance.checks.tokens, balance.unaided.tokens) == (61 * call, 4 * call) and call
    assert await cache.tokens_saved() == before


async def test_the_question_follows_the_callers_own_prompt_and_drops_what_would_bend_the_verdict(serve, model):
    cache = await examined(await serve(gates=GATES), model, "plain")
    model.script(says(lambda _: "No"))
    fields = {"cache_salt": "abc", "stop": ["N"], "service_tier": "flex", "temperature": 1, "stream": True}
    assert (await second(cache, "plain", **fields)).reason == "same-question"
    _, asked, miss = (request.body for request in model.requests)
    assert asked["messages"][:-2] == miss["messages"]
    assert [message["role"] for message in asked["messages"][-3:]] == ["user", "assistant", "user"]
    assert asked.keys() == {"model", "messages", "cache_salt", "service_tier", "max_tokens", "temperature"}


async def test_a_model_that_thinks_is_asked_not_to_and_that_is_remembered(serve, model):
    cache = await examined(await serve(gates=GATES), model, "thinks")
    model.script(says(lambda body: "Yes" if "chat_template_kwargs" in body else "<think>\nOkay,"))
    assert (await second(cache, "thinks")).outcome == "hit"
    assert (await cache.ask(rag("Wie lange dauert eine Erstattung?", EVIDENCE, model="thinks"))).outcome == "hit"
    assert ["chat_template_kwargs" in r.body for r in model.requests if judged(r.body)] == [False, True, True]


async def test_a_server_that_refuses_the_switch_gets_room_to_think(serve, model):
    cache = await examined(await serve(gates=GATES), model, "mistral")
    model.script(ANSWER, once=True)
    model.script("", reasoning="Okay,", finish="length", once=True)
    model.script("chat_template is not supported for Mistral tokenizers.", status=400, once=True)
    model.script("<think>No reason to differ.</think>\n\nYes.", once=True)
    assert (await second(cache, "mistral")).outcome == "hit"
    assert "chat_template_kwargs" not in model.requests[-1].body and model.requests[-1].body["max_tokens"] > 1000


async def test_anthropic_is_sent_nothing_that_it_refuses(serve, model):
    model.provider = "Anthropic"
    cache = await serve(gates=GATES, upstream={"provider": "Anthropic"})

    async def ask_both(tokens):
        for question in (FIRST, OTHER):
            system, user = rag(question, EVIDENCE)["messages"]
            body = {"model": "m", "max_tokens": tokens, "system": system["content"], "messages": [user]}
            reply = await cache.ask(body, MESSAGES)
        return reply

    assert (await sit_exam(cache, model, ANSWER, lambda: ask_both(98))).passed
    model.script(says(lambda _: "Yes"))
    assert (await ask_both(99)).outcome == "hit"


async def test_a_judge_that_never_answers_is_a_fault_until_it_does(spawn, model):
    cache = await examined(await spawn(policy(model.url, gates=GATES)), model, "m")
    model.script(says(lambda _: "Perhaps"))
    for n in range(3):
        reply = await second(cache, "m", seed=n + 2)
        assert (reply.outcome, reply.text) == ("miss", ANSWER)
    assert "neither Yes nor No" in (await cache.faults())["JudgeUnavailable"]
    model.script(says(lambda _: "Yes"))
    assert (await second(cache, "m")).outcome == "hit"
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


class Bench:
    """The judge in this process, with the model's replies and the clock in the test's hands."""

    def __init__(self, rig, plan):
        self.rig, self.plan, self.judge = rig, plan, rig.pipeline.judge

    @property
    def faults(self):
        return {fault.reason: fault.message for fault in self.judge.faults(self.plan.policy)}

    async def ask(self):
        with self.judge.consulted(self.plan) as ask:
            return await ask("Same?")

    async def reply(self, say, status=200, model="a"):
        call = await self.rig.model.calls.get()
        message = {"role": "assistant", "content": say(json.loads(call.body))}
        reply = {"model": model, "choices": [{"index": 0, "message": message, "finish_reason": "stop"}]}
        call.outcome.set_result((status, json.dumps(reply).encode()))

    async def verdict(self, **how):
        return (await asyncio.gather(self.ask(), self.reply(lambda _: "Yes", **how)))[0]

    async def sit(self, cases=60, model="a"):
        assert await self.ask() is None
        assert "JudgeUnexamined" in self.faults
        for _ in range(cases):
            await self.reply(examinee(None), model=model)
        await eventually(lambda: not self.faults)

    async def is_resting(self):
        verdict = await asyncio.wait_for(self.ask(), 5)
        await asyncio.sleep(0)
        return verdict is None and self.rig.model.calls.empty()


@pytest.fixture
async def bench(rig):
    rig.apply(gates=GATES)
    body = {"model": "m", "messages": [{"role": "user", "content": FIRST}]}
    yield Bench(rig, await make_plan(rig.active, Call(OPENAI, body, b"{}", {})))


async def test_a_caller_who_hangs_up_is_no_fault_of_the_judge(rig, bench):
    await bench.sit()
    task = asyncio.create_task(bench.ask())
    await rig.model.calls.get()
    task.cancel()
    await asyncio.wait([task])
    assert bench.judge.cause == ""


@pytest.mark.parametrize("sign", ["429", "too slow"])
async def test_a_saturated_model_is_rested_for_twice_as_long_each_time(rig, bench, sign):
    await bench.sit()
    for rest in (1, 2, 4):
        if sign == "429":
            with pytest.raises(ModelError):
                await bench.verdict(status=429)
        else:
            with bench.judge.consulted(bench.plan) as ask:  # The lookup ends while its question is open.
                task = asyncio.ensure_future(ask("Same?"))
                await rig.model.calls.get()
                task.cancel()
                await asyncio.wait([task])
        rig.now += rest - 0.5
        assert await bench.is_resting()
        rig.now += 0.5
    assert ("429" if sign == "429" else "verifierBudget") in bench.faults["JudgeUnavailable"]
    assert await bench.verdict() is True
    assert not bench.faults


async def test_an_exam_that_breaks_off_goes_on_where_it_was(rig, bench):
    await bench.ask()
    for _ in range(10):
        await bench.reply(examinee(None))
    await bench.reply(lambda _: "", status=503)
    await eventually(lambda: "503" in bench.faults["JudgeUnexamined"])
    assert await bench.is_resting()
    rig.now += 1
    await bench.sit(cases=50)
    assert await bench.verdict() is True


@pytest.mark.parametrize("seen_in", ["a caller's reply", "the verdict"])
@pytest.mark.slow
async def test_another_model_under_the_same_name_sits_the_exam_again(rig, bench, seen_in):
    await bench.sit()
    if seen_in == "the verdict":
        assert await bench.verdict(model="b") is None
    else:
        rig.forwarder.succession.see(bench.plan.model_route, Origin(Usage(), model="b"))
    assert await bench.is_resting()
    rig.now += RESIT_SECONDS
    await bench.sit(model="b")
    assert await bench.verdict(model="b") is True
