"""What sharing costs the sidecar itself: requests through the embedded store and through a shared one, in turn.

python -m benchmarks.store_shared [--requests 400] [--callers 256]

The shared store is a server of canned replies on loopback, in a process of its own. It returns points by id and finds
nothing else, so Qdrant's own time is left out. The model is a stub that answers at once. Each shared hit is read from
that server. The embedded hits come from the sidecar's memory, and then, after a restart, from its store.
"""

import argparse
import asyncio
import hashlib
import sys
from statistics import median

import orjson
import uvloop
from aiohttp import web

from benchmarks.serving.rig import encoded, rig, timed
from groundedcache.answers.entries import SHARED_MEMORY_SECONDS
from tests.doubles.qdrant_server import QdrantDouble
from tests.harness import free_port


class Canned(QdrantDouble):
    """The double, for setting up only."""

    def __init__(self, port):
        super().__init__(port=port)
        self._points = {}

    @web.middleware
    async def _front(self, request, handler):
        _, on_points, call = request.path.partition("/points")
        if not on_points:
            return await handler(request)
        result = self._result(request.method, call, orjson.loads(await request.read()))
        return web.Response(body=orjson.dumps({"result": result, "status": "ok", "time": 0.0}))

    def _result(self, method, call, body):
        if method == "PUT":
            self._points |= {point["id"]: {"id": point["id"], "payload": point["payload"]} for point in body["points"]}
            return {"status": "completed"}
        if call == "/query/batch":
            return [{"points": self._known(each["filter"]["must"][0].get("has_id", ()))} for each in body["searches"]]
        return {"points": [], "count": 0, "status": "completed"} if call else self._known(body["ids"])

    def _known(self, ids):
        return [self._points[each] for each in ids if each in self._points]


def request(number):
    words = [hashlib.sha256(f"{number} {n}".encode()).hexdigest()[:8] for n in range(400)]
    evidence = [" ".join(words[at : at + 80]) for at in range(0, 400, 80)]
    return encoded({"question": f"What does {words[0]} stand for?", "evidence": evidence})


async def outcome(server, data):
    async with server.post(data) as response:
        await response.read()
        return response.headers["x-groundedcache"]


async def compare(servers, requests, expected, title):
    times, before = {name: [] for name in servers}, {name: server.cpu_seconds() for name, server in servers.items()}
    for data in requests:
        for name, server in servers.items():
            found, taken = await timed(outcome(server, data))
            assert found == expected, (name, found)
            times[name].append(taken)
            await asyncio.sleep(0.02 if expected == "miss" else 0)  # Its entry is embedded and stored meanwhile.
    cpu = [(server.cpu_seconds() - before[name]) / len(requests) * 1e3 for name, server in servers.items()]
    for figure, (embedded, shared) in (("median", map(median, times.values())), ("CPU", cpu)):
        print(f"{title:26} {figure:7} {embedded:8.2f} {shared:7.2f} {shared / embedded:6.2f}", flush=True)


async def crowd(server, requests, callers):
    waiting = iter(requests)

    async def caller():
        return [await outcome(server, data) for data in waiting]

    found = [each for outcomes in await asyncio.gather(*(caller() for _ in range(callers))) for each in outcomes]
    print(f"{callers} callers at once: {found.count('hit')} of {len(found)} stored questions hit")


async def main(options):
    async with rig() as bench:
        model, port = await bench.stub(), free_port()
        await bench.session.post(f"{model.url}/say", json={"*": "It stands for nothing in particular."})
        canned = await bench.start([sys.executable, "-m", __spec__.name, "--serve", port], port, "/readyz")
        embedded, process = await bench.sidecar(model.url, "embedded")
        servers = {
            "embedded": embedded,
            "shared": (await bench.sidecar(model.url, "shared", store={"qdrant": {"url": canned.url}}))[0],
        }
        requests = [request(number) for number in range(options.requests)]
        print(f"{'ms':34} embedded  shared  ratio")
        await compare(servers, requests, "miss", "miss")
        await asyncio.sleep(SHARED_MEMORY_SECONDS + 1)
        await compare(servers, requests, "hit", "hit, embedded from memory")
        await asyncio.to_thread(process.stop)
        embedded.pid = (await process.start()).process.pid
        await asyncio.sleep(SHARED_MEMORY_SECONDS + 1)
        await compare(servers, requests, "hit", "hit, both from the store")
        await asyncio.sleep(SHARED_MEMORY_SECONDS + 1)
        await crowd(servers["shared"], requests, options.callers)


async def serve(port):
    async with Canned(port):
        await asyncio.Event().wait()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=400)
    parser.add_argument("--callers", type=int, default=256)
    parser.add_argument("--serve", type=int, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    uvloop.run(serve(arguments.serve) if arguments.serve else main(arguments))
