"""A test double for a Qdrant server: its REST calls, served from qdrant-client's local mode. It is not Qdrant.

It has no shards, indexes or persistence. It records the settings of collections and indexes, and as a server does
it refuses to order by a field that has no index.

In a test:      async with QdrantDouble(api_key="secret") as qdrant: ... qdrant.url, .hang(), .resume(), .empty()
As a program:   python qdrant_server.py --host 0.0.0.0 --port 6333 [--api-key KEY]
                POST /double/hang, /double/resume or /double/empty controls it; GET /double/points lists payloads.
"""

import argparse
import asyncio
import os

from aiohttp import web
from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python
from qdrant_client import QdrantClient
from qdrant_client import models as m


class QdrantDouble:
    def __init__(self, api_key=None, host="127.0.0.1", port=0):
        self.api_key, self.host, self.port = api_key, host, port
        self.calls = 0
        self._awake = asyncio.Event()
        self._awake.set()
        self._runner = None
        self.empty()

    @property
    def url(self):
        return f"http://{self.host}:{self.port}"

    def empty(self):
        """Loses every collection, as a Qdrant does that comes back on a new volume."""
        self.local = QdrantClient(":memory:")
        self.settings, self.indexes = {}, {}

    def hang(self):
        """Accepts calls and answers none until `resume`."""
        self._awake.clear()

    def resume(self):
        self._awake.set()

    def payloads(self, leases=False):
        """Of the policies' own points, or of their leases."""
        found = (point.payload for name in self.settings for point in self.local.scroll(name, limit=1 << 30)[0])
        return [payload for payload in found if (payload.get("kind") == "lease") == leases]

    async def start(self):
        """After `stop`, it starts on the same port with the same data."""
        app = web.Application(middlewares=[self._front], client_max_size=32 << 20)
        collection, points = "/collections/{name}", "/collections/{name}/points"
        app.add_routes(
            [
                web.get("/readyz", self._ready),
                web.get("/double/points", self._list),
                web.post("/double/{control:hang|resume|empty}", self._control),
                web.get(f"{collection}/exists", self._serve(lambda name, _: {"exists": name in self.settings}, False)),
                web.put(collection, self._serve(self._create, False)),
                web.get(collection, self._serve(self._describe)),
                web.delete(collection, self._serve(self._drop)),
                web.put(f"{collection}/index", self._serve(self._index)),
                web.put(points, self._serve(self._upsert)),
                web.post(points, self._serve(self._retrieve)),
                web.post(f"{points}/scroll", self._serve(self._scroll)),
                web.post(f"{points}/query", self._serve(self._query)),
                web.post(f"{points}/count", self._serve(self._count)),
                web.post(f"{points}/delete", self._serve(self._delete)),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.05, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, self.host, self.port).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def stop(self):
        if self._runner:
            await self._runner.cleanup()
            self._runner = None

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        await self.stop()

    @web.middleware
    async def _front(self, request, handler):
        if request.path.startswith("/collections"):
            self.calls += 1
            await self._awake.wait()
            if self.api_key and request.headers.get("api-key") != self.api_key:
                return web.Response(status=401, text="Invalid API key or JWT")
        return await handler(request)

    async def _ready(self, _):
        return web.Response(text="all shards are ready")

    async def _list(self, _):
        return web.json_response(self.payloads())

    async def _control(self, request):
        getattr(self, request.match_info["control"])()
        return web.Response()

    def _serve(self, operation, needs_collection=True):
        async def handler(request):
            name, body = request.match_info["name"], await request.read()
            if needs_collection and name not in self.settings:
                return _error(404, f"Not found: Collection `{name}` doesn't exist!")
            try:
                result = operation(name, body)
            except FileExistsError:
                return _error(409, f"Wrong input: Collection `{name}` already exists!")
            except (ValidationError, ValueError) as error:
                return _error(400, f"Wrong input: {error}")
            return web.json_response({"result": to_jsonable_python(result), "status": "ok", "time": 0.0})

        return handler

    def _create(self, name, body):
        if name in self.settings:
            raise FileExistsError(name)
        self.settings[name], self.indexes[name] = m.CreateCollection.model_validate_json(body), {}
        return self.local.create_collection(name, vectors_config=self.settings[name].vectors)

    def _drop(self, name, _):
        del self.settings[name], self.indexes[name]
        return self.local.delete_collection(name)

    def _describe(self, name, _):
        info = self.local.get_collection(name)
        info.config.params.shard_number = self.settings[name].shard_number
        info.config.params.replication_factor = self.settings[name].replication_factor
        info.payload_schema = {
            field: m.PayloadIndexInfo(data_type=getattr(schema, "type", schema).value, points=0)
            for field, schema in self.indexes[name].items()
        }
        return info

    def _index(self, name, body):
        request = m.CreateFieldIndex.model_validate_json(body)
        self.indexes[name][request.field_name] = request.field_schema
        return m.UpdateResult(status=m.UpdateStatus.COMPLETED)

    def _upsert(self, name, body):
        request = m.PointsList.model_validate_json(body)
        return self.local.upsert(name, request.points, update_filter=request.update_filter)

    def _retrieve(self, name, body):
        request = m.PointRequest.model_validate_json(body)
        return self.local.retrieve(name, request.ids, **_wanted(request))

    def _scroll(self, name, body):
        request = m.ScrollRequest.model_validate_json(body)
        if request.order_by and request.order_by.key not in self.indexes[name]:
            raise ValueError(f"No range index for `order_by` key: `{request.order_by.key}`")
        points, following = self.local.scroll(
            name, request.filter, request.limit, order_by=request.order_by, offset=request.offset, **_wanted(request)
        )
        return m.ScrollResult(points=points, next_page_offset=following)

    def _query(self, name, body):
        request = m.QueryRequest.model_validate_json(body)
        return self.local.query_points(
            name, request.query, request.using, query_filter=request.filter, limit=request.limit, **_wanted(request)
        )

    def _count(self, name, body):
        return self.local.count(name, m.CountRequest.model_validate_json(body).filter)

    def _delete(self, name, body):
        return self.local.delete(name, TypeAdapter(m.PointsSelector).validate_json(body))


def _wanted(request):
    return {"with_payload": request.with_payload or False, "with_vectors": request.with_vector or False}


def _error(status, message):
    return web.json_response({"status": {"error": message}, "time": 0.0}, status=status)


async def _main():
    parser = argparse.ArgumentParser(description="A test double for a Qdrant server.")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=6333)
    parser.add_argument("--api-key", default=os.environ.get("QDRANT__SERVICE__API_KEY"))
    options = parser.parse_args()
    async with QdrantDouble(options.api_key, options.host, options.port) as double:
        print(f"Qdrant test double on {double.url}", flush=True)
        await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(_main())
