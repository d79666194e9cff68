"""What must keep one request from another's answer."""

import asyncio
import json

import pytest

from groundedcache.pipeline.call import Options
from groundedcache.protocols.body import encode_body

QUESTION = {"role": "user", "content": "When do parcels leave?"}


def system(text):
    return {"messages": [{"role": "system", "content": text}, QUESTION]}


def searched(query, **said):
    call = {"id": "c1", "type": "function", "function": {"name": "find", "arguments": json.dumps({"query": query})}}
    result = {"role": "tool", "tool_call_id": "c1", "content": "Parcels leave at four."}
    return {"messages": [QUESTION, {"role": "assistant", "tool_calls": [call], **said}, result]}


def templates(**template):
    return {"evidence": {"templates": [template]}}


@pytest.mark.parametrize(
    ("spec", "fields", "ignored"),
    [
        ({}, {"user": "mira"}, ""),
        (templates(system="Name: {ignore}"), system("Name: Mira Holt\nBe brief."), "Mira Holt"),
        (templates(system="Time: {clock}"), system("Time: 10:42\nBe brief."), "10:42"),
        (
            templates(system="Notes:\n{chunks}\nEnd", chunk="({ignore}) {text}"),
            system("Notes:\n(for Mira) At four.\n(for Jo) By van.\nEnd"),
            "for Mira\nfor Jo",
        ),
        (
            {"scope": {"ignoreFields": ["user", "metadata.who"], "ignoreHeaders": ["X-Shop"]}},
            {"user": "mira", "metadata": {"who": {"id": 17}, "plan": "free"}, "headers": {"x-shop": "leeds"}},
            "17\nmira\nleeds",
        ),
        (
            {"evidence": {"retrievers": [{"name": "find", "queryArguments": ["query"]}]}},
            searched("parcels for Mira", content="One moment, Mira.", reasoning="She is in Leeds."),
            "parcels for Mira\nOne moment, Mira.\nShe is in Leeds.",
        ),
    ],
)
@pytest.mark.slow
async def test_the_key_holds_all_text_that_the_scope_leaves_out(rig, spec, fields, ignored):
    rig.apply(**spec)
    await rig.miss("At four.", **fields)
    assert rig.active.answers.keys[-1].query.ignored == ignored


@pytest.mark.parametrize("stream", [False, True])
async def test_requests_that_differ_in_ignored_text_share_no_call(rig, stream):
    rig.apply(scope={"ignoreHeaders": ["x-name"]})
    first, call = await rig.lead(stream=stream, headers={"x-name": "Mira"})
    assert b"Hi Jo." in (await rig.miss("Hi Jo.", stream=stream, headers={"x-name": "Jo"}))[3]
    assert [key.query.ignored for key in rig.active.answers.keys] == ["Mira", "Jo"]
    call.reply("Hi Mira.")
    await first


async def test_an_entry_past_the_callers_max_age_misses_and_is_replaced(rig):
    await rig.miss("At four.")
    rig.now += 100
    assert (await rig.ask(Options(max_age=101)))[0] == "hit"
    assert (await rig.miss("At five.", Options(max_age=99)))[:2] == ("miss", "too-old")
    assert b"At five." in (await rig.ask())[3]


async def test_a_purge_holds_for_a_hit_that_waits_for_the_credential_check(rig):
    await rig.miss("At four.")
    rig.now += 61
    rig.model.check_may_end.clear()
    asking = asyncio.create_task(rig.miss("At five."))
    await rig.model.check_began.wait()
    await rig.entries.purge("all", "")
    rig.model.check_may_end.set()
    assert b"At five." in (await asking)[3]


async def test_a_refused_key_hits_again_only_after_the_model_has_answered_it(rig):
    await rig.miss("At four.")
    refused, call = await rig.lead(model="other")
    call.reply("No.", 401)
    await refused
    assert (await rig.miss("At four."))[:2] == ("miss", "credential-unchecked")
    assert (await rig.ask())[0] == "hit"


async def test_another_model_for_one_tenant_retires_nothing_of_the_others(rig):
    for tenant in ("small", "large"):
        task, call = await rig.lead(Options(tenant))
        choice = {"index": 0, "message": {"role": "assistant", "content": "At four."}, "finish_reason": "stop"}
        call.outcome.set_result((200, encode_body({"model": f"{tenant}-model", "choices": [choice]})))
        await task
    async with asyncio.timeout(10):
        assert (await rig.ask(Options("small")))[0] == "hit"
