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


@pytest.mark.parametrize("last_reply", ["streams", "is over"])
async def test_no_connection_brings_a_new_request_late_in_the_drain(last_reply):
    """The model server stops a fixed time after the drain begins, so it would cut such a request's reply."""
    may_end, app = {"short": asyncio.Event(), "long": asyncio.Event()}, web.Application()

    async def stream(request):
        await (response := web.StreamResponse(headers={"content-type": "text/event-stream"})).prepare(request)
        await may_end[request.match_info["name"]].wait()
        return response

    async def plain(_):
        return web.Response()

    app.add_routes([web.post("/plain", plain), web.post("/{name}", stream)])
    drain = Drain(app, quiet_seconds=0)
    async with TestServer(app) as server, aiohttp.ClientSession(server.make_url("")) as session:
        long = await session.post("/long")
        short = await session.post("/short" if last_reply == "streams" else "/plain")
        draining = asyncio.create_task(drain.run(server.runner, 60))
        try:
            await asyncio.sleep(0.2)
            may_end["short"].set()
            await short.read()
            with pytest.raises(aiohttp.ClientConnectorError):
                await session.post("/plain")
            assert not draining.done()
        finally:
            may_end["long"].set()
        await long.read()
        await draining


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
