"""Concurrent identical requests, and callers who hang up."""

import asyncio

import aiohttp
import pytest

from tests.harness import CHAT, eventually, policy, rag
from tests.server.samples import ANSWER, BODY, FACTS

LONG = ANSWER + "".join(f" Point {n}." for n in range(200))
STREAMED = {**BODY, "stream": True}


async def waiting(cache, body):
    """Starts a request, and returns once the sidecar has had time to make it wait."""
    task = asyncio.create_task(cache.ask(body))
    for _ in range(5):
        await cache.request("GET", "/v1/models")
    return task


async def test_plain_and_streamed_twins_share_one_call(serve, model):
    cache = await serve()
    model.script(ANSWER, hold=True)
    tasks = [await waiting(cache, body) for body in (STREAMED, BODY, STREAMED)]
    model.release()
    replies = await asyncio.gather(*tasks)
    assert [(r.outcome, r.text) for r in replies] == [("miss", ANSWER), ("hit", ANSWER), ("hit", ANSWER)]
    assert [r.reason for r in replies[1:]] == ["twin", "twin"]
    assert len(model.requests) == 1


async def test_a_failure_is_not_shared(serve, model):
    cache = await serve()
    model.script("broken", status=500, hold=True, once=True)
    model.script(ANSWER)
    tasks = [await waiting(cache, BODY) for _ in range(2)]
    model.release()
    assert [reply.status for reply in await asyncio.gather(*tasks)] == [500, 200]


@pytest.mark.parametrize("body", [BODY, STREAMED])
async def test_hanging_up_cancels_the_call(serve, model, body):
    cache = await serve()
    model.script(ANSWER, hold=True)
    task = asyncio.create_task(cache.ask(body))
    await model.until(lambda: model.requests)
    task.cancel()
    await model.until(lambda: model.requests[0].hung_up)
    model.script(ANSWER)
    assert (await cache.ask(body)).outcome == "miss"


@pytest.mark.parametrize("body", [BODY, STREAMED])
async def test_the_call_goes_on_for_a_twin(serve, model, body):
    cache = await serve()
    model.script(LONG, hold=True)
    leader, twin = await waiting(cache, body), await waiting(cache, BODY)
    leader.cancel()
    await cache.request("GET", "/v1/models")
    model.release()
    assert (await twin).text == LONG
    assert [request.hung_up for request in model.requests] == [False]


async def test_the_call_ends_when_the_last_twin_leaves(serve, model):
    cache = await serve()
    model.script(ANSWER, hold=True)
    for task in [await waiting(cache, BODY) for _ in range(2)]:
        task.cancel()
    await model.until(lambda: model.requests[0].hung_up)


async def test_a_stream_arrives_before_the_model_has_finished(serve, model):
    cache = await serve()
    model.script(ANSWER, hold=True)
    async with aiohttp.ClientSession() as session, session.post(cache.url + CHAT, json=STREAMED) as response:
        assert (await response.content.readline()).startswith(b"data: {")
        model.release()
        assert (await response.read()).rstrip().endswith(b"[DONE]")


async def test_open_requests_finish_after_sigterm(spawn, model):
    cache = await spawn(policy(model.url))
    model.script(ANSWER, hold=True)
    tasks = [await waiting(cache, body) for body in (STREAMED, rag("Is fuel included?", FACTS))]
    cache.process.terminate()
    await eventually(lambda: "finishing the open requests" in cache.log)
    cache.process.terminate()
    model.release()
    assert [reply.text for reply in await asyncio.gather(*tasks)] == [ANSWER] * 2
    assert await asyncio.to_thread(cache.process.wait, 30) == 0
