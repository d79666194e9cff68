"""A test double for a Qdrant server: its REST calls, served from qdrant-client's local mode. It is not Qdrant.

It has no real shards, indexes or persistence. It records their settings, and acts out what Qdrant 1.18.3 and 1.19.0
were seen to do: its refusals, the stall of its compressed replies, a cluster with a node that is down, hung or cut off,
a volume that fills, and deleted text that stays in its files.

In a test:      async with QdrantDouble(api_key="secret") as qdrant: ... qdrant.url, .hang(), .resume(), .empty()
As a program:   python qdrant_server.py --host 0.0.0.0 --port 6333 [--api-key KEY]
                POST /double/hang, /double/resume or /double/empty controls it; GET /double/points lists payloads.
"""

import argparse
import asyncio
import copy
import gzip
import json
import math
import os
import time
import zlib
from collections import deque
from weakref import WeakKeyDictionary

from aiohttp import web
from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python
from qdrant_client import QdrantClient
from qdrant_client import models as m

READ_ONLY_KEY = "read-only-key"
"""Accepted beside `api_key`, for reads alone."""
_STALL_SECONDS, _BUSY_SECONDS, _STALL_BYTES = 0.044, 0.04, 1024


class Refusal(Exception):
    def __init__(self, status, message, headers=None):
        self.status, self.message, self.headers = status, message, headers


class Files:
    """What one collection's files would hold. A delete frees and erases nothing until its segment is rebuilt."""

    def __init__(self, settings, shards):
        self.log_mib = (settings.wal_config and settings.wal_config.wal_capacity_mb) or 32
        self.logs, self.logged = [deque() for _ in range(shards)], [0] * shards
        self.live, self.dead, self.overwritten = {}, [], deque(maxlen=1000)
        self.on_disk = self.built_on_disk = True
        self.rebuilds, self.rebuilt_at, self.error = 0, 0.0, None

    def write(self, point):
        """A log keeps what it was given until three times its capacity has followed."""
        name, text = str(point.id), json.dumps(point.payload)
        if name in self.live:
            self.overwritten.append(self.live[name][:100_000])
        self.live[name], shard = text, zlib.crc32(name.encode()) % len(self.logs)
        log = self.logs[shard]
        log.append(text)
        self.logged[shard] += len(text)
        while self.logged[shard] - len(log[0]) >= 3 * self.log_mib << 20:
            self.logged[shard] -= len(log.popleft())

    def keep_only(self, names):
        self.dead += [self.live.pop(name) for name in self.live.keys() - names]

    @property
    def segment_bytes(self):
        return sum(map(len, self.live.values())) + sum(map(len, self.dead))

    def optimize(self, free):
        """A rebuild needs twice the segments' size. Its error stays, even after a later one has worked."""
        if self.on_disk == self.built_on_disk or time.monotonic() < self.rebuilt_at:
            return
        if free < 2 * self.segment_bytes:
            sizes = f"needed: {2 * self.segment_bytes / 2**20:.2f} MiB, available: {free / 2**20:.2f} MiB"
            self.error = self.error or f"Service runtime error: Not enough space available for optimization, {sizes}"
        else:
            self.built_on_disk, self.dead, self.rebuilds = self.on_disk, [], self.rebuilds + 1
            self.overwritten.clear()

    def texts(self):
        return [*self.live.values(), *self.dead, *self.overwritten, *(text for log in self.logs for text in log)]


class QdrantDouble:
    def __init__(self, api_key=None, host="127.0.0.1", port=0, nodes=1):
        self.api_key, self.host, self.port, self.nodes = api_key, host, port, nodes
        self.calls = 0
        self.log = deque(maxlen=100_000)
        """Of each call on a collection: its method, and its path after the collection's name."""
        self.stalls = 0
        self.latency = 0.0
        self.disk_full = False
        """Writes and deletes are refused."""
        self.volume, self.other_files = 20 << 30, 0
        """In bytes. Writes are refused with 507 once 80% of the volume is used."""
        self.rebuild_seconds = 0.0
        self.may_manage = True
        """False is as with a token that may read and write one collection."""
        self.node_down = False
        """Reads fail unless each shard has another copy."""
        self._awake, self._nodes_awake = asyncio.Event(), asyncio.Event()
        self.resume()
        self._last_used = WeakKeyDictionary()
        self._runner = None
        self.empty()

    @property
    def url(self):
        return f"http://{self.host}:{self.port}"

    def empty(self):
        """Loses every collection, as a Qdrant does that comes back on a new volume."""
        self.local = QdrantClient(":memory:")
        self.settings, self.indexes, self.files = {}, {}, {}
        self._tokens, self._peers_data = {}, None

    def hang(self):
        """Accepts calls and answers none until `resume`."""
        self._awake.clear()

    def hang_node(self):
        """As with one hung node of several: reads work, and writes and deletes are held until `resume`."""
        self._nodes_awake.clear()

    def resume(self):
        self._awake.set()
        self._nodes_awake.set()

    def snapshot(self):
        return copy.deepcopy(self.local._client.collections)

    def cut_off(self, snapshot):
        """From now on it is a node that missed every write since `snapshot`, and came back without its peers."""
        self._peers_data, self.local._client.collections = self.local._client.collections, snapshot

    def graphs(self, name):
        """The indexed fields for which a server would build graph links."""
        hnsw = self.settings[name].hnsw_config or m.HnswConfigDiff(m=16)
        linked = {
            field for field, index in self.indexes[name].items() if getattr(index, "enable_hnsw", None) is not False
        }
        return linked if hnsw.payload_m or hnsw.m else set()

    @property
    def used(self):
        return self.other_files + sum(files.segment_bytes + sum(files.logged) for files in self.files.values())

    def dump(self, folder):
        """Writes what the server's files would hold, for `forensics.recoverable`."""
        (folder / "qdrant-files").write_text("\n".join(text for each in self.files.values() for text in each.texts()))
        return folder

    def count(self, kind):
        return sum(payload.get("kind") == kind for payload in self._payloads())

    def _payloads(self):
        return (point.payload for name in self.settings for point in self.local.scroll(name, limit=1 << 30)[0])

    def payloads(self, leases=False):
        """Of the policies' own points, or of their leases. The epoch and erasure's records are left out."""
        found = self._payloads()
        kept = (payload for payload in found if payload.get("kind") not in ("erasure", "epoch"))
        return [payload for payload in kept if (payload.get("kind") == "lease") == leases]

    async def start(self):
        """After `stop`, it starts on the same port with the same data."""
        app = web.Application(middlewares=[self._front], client_max_size=32 << 20)
        collection, points = "/collections/{name}", "/collections/{name}/points"
        app.add_routes(
            [
                web.get("/readyz", self._ready),
                web.get("/double/points", self._list),
                web.post("/double/{control:hang|resume|empty}", self._control),
                web.get("/cluster", self._serve(self._cluster, exists=False)),
                web.get("/telemetry", self._serve(self._telemetry, "manage", exists=False)),
                web.get("/collections", self._serve(self._names, exists=False)),
                web.get(f"{collection}/exists", self._serve(self._exists, exists=False)),
                web.put(collection, self._serve(self._create, "manage", exists=False)),
                web.get(collection, self._serve(self._describe)),
                web.patch(collection, self._serve(self._update, "manage")),
                web.delete(collection, self._serve(self._drop, "manage")),
                web.get(f"{collection}/cluster", self._serve(self._shards)),
                web.put(f"{collection}/index", self._serve(self._index, "manage")),
                web.post(f"{collection}/facet", self._serve(self._facet, "read")),
                web.put(points, self._serve(self._upsert, "write")),
                web.post(f"{points}/delete", self._serve(self._delete, "write")),
                web.post(points, self._serve(self._retrieve, "read")),
                web.post(f"{points}/scroll", self._serve(self._scroll, "read")),
                web.post(f"{points}/query", self._serve(self._query, "read")),
                web.post(f"{points}/query/batch", self._serve(self._query_batch, "read")),
                web.post(f"{points}/count", self._serve(self._count, "read")),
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
        if not request.path.startswith(("/collections", "/cluster", "/telemetry")):
            return await handler(request)
        self.calls += 1
        self.log.append(f"{request.method} /{'/'.join(request.path.split('/')[3:])}")
        await self._awake.wait()
        if self.api_key and request.headers.get("api-key") not in (self.api_key, READ_ONLY_KEY):
            return web.Response(status=401, body=b"Invalid API key or JWT")
        await asyncio.sleep(self.latency)
        response = await handler(request)
        if "gzip" in request.headers.get("accept-encoding", ""):
            response.body, response.headers["content-encoding"] = gzip.compress(response.body, 1), "gzip"
            busy = time.monotonic() - self._last_used.get(request.task, -math.inf) < _BUSY_SECONDS
            if busy and len(response.body) > _STALL_BYTES:
                self.stalls += 1
                await asyncio.sleep(_STALL_SECONDS)
        self._last_used[request.task] = time.monotonic()  # There is one such task for each connection.
        return response

    async def _ready(self, _):
        return web.Response(text="all shards are ready")

    async def _list(self, _):
        return web.json_response(self.payloads())

    async def _control(self, request):
        getattr(self, request.match_info["control"])()
        return web.Response()

    def _serve(self, operation, access=None, exists=True):
        async def handler(request):
            name, body, started = request.match_info.get("name"), await request.read(), time.perf_counter()
            status, headers = 200, None
            try:
                is_read_only = request.headers.get("api-key") == READ_ONLY_KEY
                if (is_read_only and access in ("write", "manage")) or (access == "manage" and not self.may_manage):
                    raise Refusal(403, "Forbidden: Global manage access is required")
                if exists and name not in self.settings:
                    raise Refusal(404, f"Not found: Collection `{name}` doesn't exist!")
                if access in ("read", "write"):
                    await self._admit(name, access)
                reply = {"result": to_jsonable_python(operation(name, body), exclude_none=True), "status": "ok"}
            except Refusal as refusal:
                status, headers, reply = refusal.status, refusal.headers, {"status": {"error": refusal.message}}
            except (ValidationError, ValueError) as error:
                status, reply = 400, {"status": {"error": f"Wrong input: {error}"}}
            body = json.dumps(reply | {"time": time.perf_counter() - started}).encode()
            return web.Response(body=body, status=status, headers=headers, content_type="application/json")

        return handler

    async def _admit(self, name, access):
        if (self.node_down and self._copies(name) < 2) or (access == "write" and self._peers_data):
            raise Refusal(500, f"Service internal error: 1 of 1 {access} operations failed:\n  tcp connect error")
        if access == "read":
            return
        await self._nodes_awake.wait()
        if self.disk_full:
            raise Refusal(500, "Service internal error: No space left on device: WAL buffer size exceeds the space")
        if per_minute := self._strict(name, "write_rate_limit"):
            tokens, then = self._tokens.get(name, (per_minute, time.monotonic()))
            tokens = min(per_minute, tokens + (time.monotonic() - then) * per_minute / 60)
            if tokens < 1:
                wait = math.ceil((1 - tokens) * 60 / per_minute)
                message = f"Write rate limit exceeded: only {tokens:.1f} tokens were available. Retry after {wait}s"
                raise Refusal(429, f"Rate limiting exceeded: {message}", {"retry-after": str(wait)})
            self._tokens[name] = tokens - 1, time.monotonic()

    def _strict(self, name, setting):
        strict = self.settings[name].strict_mode_config
        return getattr(strict, setting) if strict and strict.enabled else None

    def _require_within(self, name, setting, asked, parameter="limit"):
        if (most := self._strict(name, setting)) and asked > most:
            advice = f'Help: Reduce the "{parameter}" parameter to or below {most}.'
            raise Refusal(400, f'Bad request: Limit exceeded {asked} > {most} for "{parameter}". {advice}')

    def _copies(self, name):
        return min(self.settings[name].replication_factor or 1, self.nodes)

    def _cluster(self, *_):
        """That a node which is cut off names no leader follows from Raft, and was not seen on a server."""
        if self.nodes == 1:
            return {"status": "disabled"}
        leader = 0 if self._peers_data else 1
        return {
            "status": "enabled",
            "peer_id": 1,
            "peers": {str(peer): {"uri": f"http://node-{peer}:6335/"} for peer in range(1, self.nodes + 1)},
            "raft_info": {"term": 1, "commit": 1, "pending_operations": 0, "leader": leader, "is_voter": True},
            "consensus_thread_status": {"consensus_thread_status": "working", "last_update": "2026-01-01T00:00:00Z"},
            "message_send_failures": {},
        }

    def _shards(self, name, _):
        count = self.settings[name].shard_number or self.nodes
        copies = [
            {"shard_id": shard, "peer_id": (shard + extra) % self.nodes + 1, "state": "Active"}
            for shard in range(count)
            for extra in range(self._copies(name))
        ]
        local = [{"shard_id": c["shard_id"], "points_count": 0, "state": "Active"} for c in copies if c["peer_id"] == 1]
        remote = [each for each in copies if each["peer_id"] != 1]
        return {
            "peer_id": 1,
            "shard_count": count,
            "local_shards": local,
            "remote_shards": remote,
            "shard_transfers": [],
        }

    def _telemetry(self, *_):
        """The one field that is used. It is in the client's schema, and was not seen on a server."""
        return {"app": {"system": {"disk_size": self.volume >> 10}}}

    def _require_quota(self):
        if self.used >= 0.8 * self.volume:
            raise Refusal(507, "Insufficient storage: disk usage is at or above the quota of 80%")

    def _names(self, *_):
        return {"collections": [{"name": name} for name in self.settings]}

    def _exists(self, name, _):
        return {"exists": name in self.settings}

    def _create(self, name, body):
        if name in self.settings:
            raise Refusal(409, f"Wrong input: Collection `{name}` already exists!")
        self.settings[name], self.indexes[name] = m.CreateCollection.model_validate_json(body), {}
        self.files[name] = Files(self.settings[name], self.settings[name].shard_number or self.nodes)
        return self.local.create_collection(name, vectors_config=self.settings[name].vectors)

    def _update(self, name, body):
        """A server takes a higher replication factor too, and makes no copies."""
        request, files = m.UpdateCollection.model_validate_json(body), self.files[name]
        if request.params and request.params.on_disk_payload not in (None, files.on_disk):
            files.on_disk, files.rebuilt_at = not files.on_disk, time.monotonic() + self.rebuild_seconds
        if request.optimizers_config:
            self.settings[name].optimizers_config = request.optimizers_config
        if strict := request.strict_mode_config:
            self.settings[name].strict_mode_config = strict
            self._tokens.pop(name, None)
        return True

    def _drop(self, name, _):
        del self.settings[name], self.indexes[name], self.files[name]
        return self.local.delete_collection(name)

    def _describe(self, name, _):
        info, settings = self.local.get_collection(name), self.settings[name]
        files = self.files[name]
        files.optimize(self.volume - self.used)
        info.status = "red" if files.error else "green" if files.on_disk == files.built_on_disk else "yellow"
        info.status = m.CollectionStatus(info.status)
        if files.error:
            info.optimizer_status = m.OptimizersStatusOneOf1(error=files.error)
        info.config.params.on_disk_payload, info.config.wal_config.wal_capacity_mb = files.on_disk, files.log_mib
        info.config.optimizer_config.max_segment_size = getattr(settings.optimizers_config, "max_segment_size", None)
        info.config.params.shard_number = settings.shard_number or self.nodes
        info.config.params.replication_factor = settings.replication_factor or 1
        info.config.params.sharding_method = settings.sharding_method
        info.payload_schema = {
            field: m.PayloadIndexInfo(data_type=schema.type.value, params=schema, points=0)
            if hasattr(schema, "type")
            else m.PayloadIndexInfo(data_type=schema.value, points=0)
            for field, schema in self.indexes[name].items()
        }
        return info

    def _index(self, name, body):
        self._require_quota()
        request = m.CreateFieldIndex.model_validate_json(body)
        self.indexes[name][request.field_name] = request.field_schema
        return m.UpdateResult(status=m.UpdateStatus.COMPLETED)

    def _upsert(self, name, body):
        request, vectors = m.PointsList.model_validate_json(body), self.settings[name].vectors
        if not request.points:
            raise Refusal(400, "Bad request: Empty update request")
        self._require_within(name, "upsert_max_batchsize", len(request.points), "upsert limit")
        if (most := self._strict(name, "max_points_count")) and self.local.count(name).count >= most:
            raise Refusal(400, f"Bad request: Max points count limit of {most} reached!")
        for vector in {vector for point in request.points if isinstance(point.vector, dict) for vector in point.vector}:
            if not isinstance(vectors, dict) or vector not in vectors:
                raise ValueError(f"Not existing vector name error: {vector}")
        self._require_quota()
        done = self.local.upsert(
            name, request.points, update_filter=request.update_filter, update_mode=request.update_mode
        )
        for point in self.local.retrieve(name, [point.id for point in request.points]):
            self.files[name].write(point)
        return done

    def _facet(self, name, body):
        request = m.FacetRequest.model_validate_json(body)
        self._require_within(name, "max_query_limit", request.limit or 10)
        if request.key not in self.indexes[name]:
            raise ValueError(f"No appropriate index for faceting: `{request.key}`")
        return self.local.facet(name, request.key, request.filter, request.limit or 10)

    def _retrieve(self, name, body):
        request = m.PointRequest.model_validate_json(body)
        self._require_within(name, "max_query_limit", len(request.ids))
        return self.local.retrieve(name, request.ids, **_wanted(request))

    def _scroll(self, name, body):
        request = m.ScrollRequest.model_validate_json(body)
        self._require_within(name, "max_query_limit", request.limit or 10)
        if request.order_by and request.order_by.key not in self.indexes[name]:
            raise ValueError(f"No range index for `order_by` key: `{request.order_by.key}`")
        points, following = self.local.scroll(
            name, request.filter, request.limit, order_by=request.order_by, offset=request.offset, **_wanted(request)
        )
        return m.ScrollResult(points=points, next_page_offset=following)

    def _query(self, name, body):
        return self._search(name, m.QueryRequest.model_validate_json(body))

    def _query_batch(self, name, body):
        searches = m.QueryRequestBatch.model_validate_json(body).searches
        self._require_within(name, "search_max_batchsize", len(searches), "search limit")
        return [self._search(name, request) for request in searches]

    def _search(self, name, request):
        self._require_within(name, "max_query_limit", request.limit or 10)
        return self.local.query_points(
            name, request.query, request.using, query_filter=request.filter, limit=request.limit, **_wanted(request)
        )

    def _count(self, name, body):
        return self.local.count(name, m.CountRequest.model_validate_json(body).filter)

    def _delete(self, name, body):
        done = self.local.delete(name, TypeAdapter(m.PointsSelector).validate_json(body))
        self.files[name].keep_only(
            {str(point.id) for point in self.local.scroll(name, None, 1 << 30, with_payload=False)[0]}
        )
        return done


def _wanted(request):
    return {"with_payload": request.with_payload or False, "with_vectors": request.with_vector or False}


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
