"""Large bodies: what is cached, what is passed on, and the memory that many of them take."""

import asyncio
import json
import re
import sys
from contextlib import ExitStack
from pathlib import Path

import aiohttp
import grpc
import pytest
from aiohttp import web

from groundedcache.client import AnswerRequest, CacheServiceStub, Chunk, Query
from groundedcache.pipeline.admission import Spool
from groundedcache.pipeline.call import RefusedError
from groundedcache.server import grpc_intake
from groundedcache.state.runtime import Runtime
from tests.harness import CHAT, config_map, eventually, policy, prefix
from tests.server.samples import ANSWER, BODY, QUESTION

MB = 10**6


def padded(size, **fields):
    return {**BODY, "user": "u" * size, **fields}


@pytest.mark.parametrize("stream", [False, True])
async def test_a_large_body_goes_byte_for_byte_hits_and_is_audited(serve, model, stream):
    cache, raw = await serve(audit={"sampleRate": 1}), json.dumps(padded(MB, stream=stream), indent=1).encode()
    model.script(ANSWER)
    replies = [await cache.request("POST", CHAT, data=raw) for _ in range(2)]
    assert [(reply.outcome, reply.text) for reply in replies] == [("miss", ANSWER), ("hit", ANSWER)]
    await model.until(lambda: len(model.requests) == 2)
    assert (model.requests[0].raw, model.requests[1].body) == (raw, padded(MB))


async def test_a_large_body_is_checked_and_its_broken_json_is_not_stored(serve, model):
    cache, body = await serve(), padded(MB, response_format={"type": "json_object"})
    assert (await cache.ask({**body, "messages": []})).status == 400
    model.script('{"days": ')
    assert [(await cache.ask(body)).outcome for _ in range(2)] == ["miss", "miss"]


async def test_what_is_too_large_to_cache_still_gets_its_evidence_and_prefix(serve, model):
    cache = await serve(prefix("docs", ["docs"]), config_map("docs", {"a.md": "Maps are free."}))
    replies = [
        await cache.ask(padded(5 * MB)),
        await cache.ask(padded(5 * MB, documents=[{"text": "Tents are green."}])),
        await cache.ask(padded(5 * MB), headers={"x-groundedcache-prefix": "docs"}),
    ]
    assert [(reply.status, reply.reason) for reply in replies] == [(200, "uncacheable")] * 3
    passed, with_evidence, with_prefix = (request.body for request in model.requests)
    assert passed == padded(5 * MB)
    assert "Tents are green." in json.dumps(with_evidence["messages"])
    assert "Maps are free." in json.dumps(with_prefix["messages"])


@pytest.mark.parametrize("provider", ["vLLM", "Anthropic"])
async def test_a_large_message_reaches_the_model_and_hits_over_grpc(serve, model, provider):
    cache, text = await serve(upstream={"provider": provider}), "Tents are green. " * 30_000
    request = AnswerRequest(query=Query(model="m", question=QUESTION, evidence=[Chunk(text=text)]))
    assert [(await cache.rpc("Answer", request, token="k1")).text for _ in range(2)] == ["A scripted answer."] * 2
    (seen,) = model.requests
    assert text in seen.body["messages"][0]["content"]


async def test_stalled_uploads_keep_no_request_waiting(serve):
    cache, links = await serve(), []
    for size in [30 * MB] * 80 + [3 * MB] * 20:
        links.append((await asyncio.open_connection("127.0.0.1", cache.http_port))[1])
        links[-1].write(b"POST %s HTTP/1.1\r\nhost: a\r\ncontent-length: %d\r\n\r\n" % (CHAT.encode(), size))
        links[-1].write(b" " * MB)
    async with grpc.aio.insecure_channel(cache.address) as link:
        calls = [link.stream_unary("/groundedcache.v1.CacheService/Answer")() for _ in range(4)]
        small = AnswerRequest(query=Query(model="m", question=QUESTION))
        assert (await CacheServiceStub(link).Answer(small, timeout=60)).text
        assert [(await cache.ask(body)).status for body in (BODY, padded(MB))] == [200, 200]
        assert not any(call.done() for call in calls)
    for writer in links:
        writer.close()


async def test_a_slow_grpc_upload_is_broken_off_only_when_memory_is_short():
    class Stalled:
        read, peer = asyncio.Event().wait, str

    answers = [False, False, True]
    with pytest.raises(RefusedError, match="memory is short"):
        await grpc_intake.Intake(0, lambda: answers.pop(0)).receive(Stalled(), MB, Spool(Runtime(), ExitStack()))
    assert not answers


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.slow
@pytest.mark.timeout(600)
async def test_memory_does_not_grow_with_the_bodies_that_are_open(spawn):
    """The model answers none until it has them all: 1.1 GB over HTTP and gRPC, cached, rewritten and passed on."""
    sizes, arrived, all_here = [30 * MB] * 8 + [3 * MB] * 60, [], asyncio.Event()

    async def chat(request):
        arrived.append(sum([len(piece) async for piece in request.content.iter_any()]))
        await all_here.wait()
        return web.json_response({"choices": [{"message": {"content": "Yes."}, "finish_reason": "length"}]})

    async def over_http(n, size):
        async def pieces():
            yield b'{"model": "m", "messages": [{"role": "user", "content": "%d?"}], "documents": [{"text": "' % n
            for _ in range(size // MB):
                yield b"a" * MB
            yield b'"}]}'

        async with session.post(cache.url + CHAT, data=pieces()) as response:
            return response.status

    app = web.Application()
    app.router.add_post(CHAT, chat)
    await (runner := web.AppRunner(app, shutdown_timeout=0.1)).setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    cache = await spawn(policy(f"http://127.0.0.1:{runner.addresses[0][1]}"))
    message = AnswerRequest(query=Query(model="m", question="Why?", evidence=[Chunk(text="a" * 30 * MB)]))
    async with aiohttp.ClientSession() as session, grpc.aio.insecure_channel(cache.address) as link:
        calls = [CacheServiceStub(link).Answer(message) for _ in range(24)]
        posts = asyncio.gather(*(over_http(n, size) for n, size in enumerate(sizes)))
        await eventually(lambda: len(arrived) == len(sizes) + len(calls) or any(c.done() for c in calls), timeout=500)
        all_here.set()
        assert (await posts, [(await call).text for call in calls]) == ([200] * len(sizes), ["Yes."] * len(calls))
    await runner.cleanup()
    status = await asyncio.to_thread(Path(f"/proc/{cache.process.pid}/status").read_text)
    peak = int(re.search(r"VmHWM:\s+(\d+)", status)[1]) // 1024
    print(f"{sum(arrived) // MB} MB sent, peak {peak} MiB")
    # Holding these bodies once would take 1,500 MiB.
    assert peak < 1024
