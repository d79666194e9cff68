"""A sidecar that is told to stop loses no request on a connection that it had accepted."""

import asyncio

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

from groundedcache.server.drain import Drain
from tests.harness import CHAT, Sidecar, eventually, policy


@pytest.mark.slow
async def test_busy_callers_are_refused_a_new_connection_but_never_cut_off(model, tmp_path):
    model.script("One two three.", pace=0.02)
    sidecar = await Sidecar(tmp_path).start(policy(model.url))
    answered = []

    async def call(stream):
        body = {"model": "m", "messages": [{"role": "user", "content": "Count."}], "stream": stream}
        async with aiohttp.ClientSession(headers={"cache-control": "no-store"} if stream else {}) as session:
            while True:
                async with session.post(sidecar.url + CHAT, json=body) as reply:
                    answered.append((reply.status, (b"[DONE]" if stream else b"three") in await reply.read()))

    callers = asyncio.gather(*(call(stream) for stream in [False, True] * 4), return_exceptions=True)
    try:
        await eventually(lambda: len(answered) > 100)
    finally:
        await asyncio.to_thread(sidecar.stop)
    ended = await callers
    assert [type(error) for error in ended] == [aiohttp.ClientConnectorError] * 8
    assert (set(answered), sidecar.process.returncode) == ({(200, True)}, 0)


async def test_a_request_past_the_limit_is_refused_at_once_and_probes_are_not():
    leave, app = asyncio.Event(), web.Application()

    async def stay(request):
        if request.method == "POST":
            await leave.wait()
        return web.Response()

    app.router.add_route("*", "/", stay)
    Drain(app, most_open=2)
    async with TestClient(TestServer(app)) as client:
        calls = [asyncio.ensure_future(client.post("/")) for _ in range(3)]
        refused = await next(asyncio.as_completed(calls))
        assert (refused.status, refused.headers["retry-after"], (await client.get("/")).status) == (503, "1", 200)
        leave.set()
        assert sorted(reply.status for reply in await asyncio.gather(*calls)) == [200, 200, 503]
