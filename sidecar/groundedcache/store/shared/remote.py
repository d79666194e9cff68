"""The back end's calls as Qdrant's requests, and the task that brings it back up after a fault."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Self, TypeVar

from groundedcache.domain.fault import Fault
from groundedcache.resources.spec import seconds
from groundedcache.resources.store import Qdrant
from groundedcache.store.backend import FORMAT, TICK, VECTOR, Only, Order, Point, Where
from groundedcache.store.shared.breakers import CHORE_SECONDS, Reads, Writes, within
from groundedcache.store.shared.causes import QdrantFault, explain
from groundedcache.store.shared.client import Client, Json
from groundedcache.store.shared.collection import Collection, optimizer_error, points_of

log = logging.getLogger(__name__)
T = TypeVar("T")

_RETRY_SECONDS = 0.5
_OPEN_SECONDS = 2.0
_INSPECT_SECONDS = 60.0
_FACET_VALUES = 100
_KNOWN_FORMAT = {"key": "format", "range": {"lte": FORMAT}}
_NOT_LATER_FORMAT = {"must_not": [{"key": "format", "range": {"gt": FORMAT}}]}


class Remote:
    shared = True

    def __init__(
        self,
        spec: Qdrant,
        api_key: str | None,
        names: Sequence[str],
        dimensions: int,
        owner: str,
        volume: int | None = None,
    ) -> None:
        self._client = Client(spec.url, api_key)
        self._collection = Collection(self._client, spec, names, dimensions, owner)
        self._timeout = seconds(spec.timeout)
        self._reads = Reads(spec.url, self._timeout, self._doubt)
        self._writes = Writes(spec.url, self._timeout, self._doubt_collection)
        self._is_set_up = False
        self._was_away = True
        self._limits: dict[str, int] = {}
        """The most that each kind of call may ask for, as learned from strict mode's refusals."""
        self._lone_shards = self._stopped = self._unbounded = self._uncounted = ""
        self._volume = self._stated_volume = volume
        self._not_before = 0.0
        self._tried, self._doubted, self._was_set_up = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self._tasks = [asyncio.create_task(self._keep_up()), asyncio.create_task(self._inspect())]

    @classmethod
    async def open(
        cls,
        spec: Qdrant,
        api_key: str | None,
        names: Sequence[str],
        dimensions: int,
        owner: str,
        volume: int | None = None,
    ) -> Self:
        remote = cls(spec, api_key, names, dimensions, owner, volume)
        with suppress(TimeoutError):
            await asyncio.wait_for(remote._tried.wait(), _OPEN_SECONDS)
        return remote

    @property
    def faults(self) -> list[Fault]:
        reads, writes = self._reads.recent_failure, self._writes.failure
        lack = self._unbounded or self._uncounted
        found = [
            Fault("StoreReadsFailing", reads and f"some lookups fail: {reads}"),
            Fault("StoreWritesFailing", writes and f"stored answers still hit, but new ones are not stored: {writes}"),
            Fault("StoreNotReplicated", self._lone_shards),
            Fault("StoreOptimizerStopped", self._stopped),
            Fault("StoreUnbounded", lack and f"only maxEntries bounds the shared store, because {lack}"),
        ]
        return [fault for fault in found if fault.message and not self._reads.down]

    @property
    def writes_fail(self) -> bool:
        return bool(self._writes.failure)

    async def upsert(self, points: Sequence[Point], urgent: bool = False, only: Only = None) -> None:
        async def send(part: Sequence[Point]) -> list[Point]:
            structs = [
                {"id": p.id, "payload": p.payload, "vector": {VECTOR: p.vector} if p.vector else {}} for p in part
            ]
            done = await self._collection.call(
                "PUT", "/points?wait=true", {"points": structs, **_condition(part, only)}
            )
            _require_applied(done["status"])
            return []

        self._reads.require_up()
        await self._writes.run(partial(self._in_parts, "upsert", points, send), urgent)

    async def fetch(self, ids: Sequence[str], vectors: bool) -> list[Point]:
        async def send(part: Sequence[str]) -> list[Point]:
            request = {"ids": list(part), "with_payload": True, "with_vector": vectors}
            return points_of(await self._collection.call("POST", "/points", request))

        return await self._reads.run(partial(self._in_parts, "fetch", ids, send))

    async def glance(self, point_id: str, wheres: Sequence[Where]) -> tuple[list[Point], list[bool | None]]:
        async def send() -> tuple[list[Point], list[bool | None]] | None:
            searches = [{"filter": {"must": [{"has_id": [point_id]}]}, "limit": 1, "with_payload": True}]
            searches += [{"filter": _filter(where), "limit": 1, "with_payload": False} for where in wheres]
            try:
                point, *others = await self._collection.call("POST", "/points/query/batch", {"searches": searches})
            except QdrantFault as cause:
                if cause.status == 400:  # Strict mode may limit batches and filters, which must not cost the point.
                    return None
                raise
            return points_of(point["points"]), [bool(other["points"]) for other in others]

        return await self._reads.run(send) or (await self.fetch([point_id], False), [None] * len(wheres))

    async def exists(self, where: Where, surely: bool = True) -> bool:
        return bool(await self._search("/scroll", {"filter": _filter(where), "with_payload": False}, 1))

    async def first(self, where: Where, order: Order, limit: int, payloads: bool) -> list[Point]:
        by_time = {"key": "time", "direction": "desc" if order == "newest" else "asc"}
        request = {"filter": _filter(where), "order_by": by_time, "with_payload": payloads or ["time", "weight"]}
        return await self._search("/scroll", request, limit, chore=not payloads)  # No request waits for those.

    async def nearest(self, where: Where, vector: list[float], limit: int) -> list[Point]:
        request = {
            "query": vector,
            "using": VECTOR,
            "filter": _filter(where),
            "with_payload": True,
            "with_vector": True,
        }
        return await self._search("/query", request, limit)

    async def count(self, where: Where) -> int:
        call = partial(self._collection.call, "POST", "/points/count", {"filter": _filter(where), "exact": True})
        return int((await self._reads.run(call, chore=True))["count"])

    async def delete(self, where: Where) -> int:
        """Qdrant does not say how many it deleted, so they are counted first."""
        count = await self.count(where)
        await self._remove(where, count)
        return count

    async def require_room(self) -> None:
        """A write that Qdrant refuses shows in `faults`."""
        self._reads.require_up()

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)
        self._reads.down = "the store is closed"
        await self._writes.close()
        await self._client.close()

    async def _remove(self, where: Where, count: int) -> None:
        async def send() -> None:
            done = await self._collection.call("POST", "/points/delete?wait=true", {"filter": _filter(where)})
            _require_applied(done["status"])

        if count or where.keys or where.ids:  # A sweep will come again, but a purge must not trust a lagging copy.
            await self._writes.run(send, urgent=True)

    async def _facet(self, field: str, where: Where | None) -> dict[Any, int]:
        """Counts the points that have each value of an indexed field. A refusal must not hold up a purge."""
        request = {"key": field, "filter": _filter(where) if where else {"must": [_KNOWN_FORMAT]}}

        async def send(most: int) -> Any:
            return await self._collection.call("POST", "/facet", request | {"limit": most})

        async def counts() -> dict[Any, int]:
            try:
                found, self._uncounted = await self._within_limit("facet", _FACET_VALUES, send), ""
            except QdrantFault as cause:
                if cause.status != 400:
                    raise
                found, self._uncounted = {"hits": []}, f"its index of sizes cannot be read: Qdrant {cause}"
            return {hit["value"]: hit["count"] for hit in found["hits"]}

        return await self._reads.run(counts, chore=True)

    async def _search(self, path: str, request: Json, limit: int, chore: bool = False) -> list[Point]:
        async def send(most: int) -> list[Point]:
            return points_of(
                (await self._collection.call("POST", f"/points{path}", request | {"limit": most}))["points"]
            )

        return await self._reads.run(partial(self._within_limit, "search", limit, send), chore)

    async def _within_limit(self, call: str, wanted: int, send: Callable[[int], Awaitable[T]]) -> T:
        """Asks for as many as are wanted, or as the server allows."""
        asked = min(wanted, self._limits.get(call, wanted))
        try:
            return await send(asked)
        except Exception as error:
            if not (limit := explain(error).limit_below(asked)):
                raise
        self._limits[call] = limit
        return await send(limit)

    async def _in_parts(
        self, call: str, items: Sequence[T], send: Callable[[Sequence[T]], Awaitable[list[Point]]]
    ) -> list[Point]:
        async def send_next(count: int) -> None:
            found.extend(await send(left[:count]))
            del left[:count]

        left, found = list(items), list[Point]()
        while left:
            await self._within_limit(call, len(left), send_next)
        return found

    def _doubt(self, cause: QdrantFault) -> None:
        self._not_before = max(self._not_before, time.monotonic() + cause.pause)
        self._doubt_collection(cause)
        self._doubted.set()

    def _doubt_collection(self, cause: QdrantFault) -> None:
        if cause.status == 404 or (
            cause.status == 400 and any(word in str(cause).lower() for word in ("vector", "index"))
        ):
            self._is_set_up = False
            self._doubted.set()

    async def _keep_up(self) -> None:
        """Whenever a failure casts doubt on Qdrant, sees whether it can be read, and if not, until it can."""
        while True:
            await asyncio.sleep(self._not_before - time.monotonic())
            self._doubted.clear()
            try:
                await self._check()
            except QdrantFault as cause:
                self._was_away |= not (cause.pause or cause.timed_out)
                self._reads.mark_down(cause)
                self._doubt(cause)
            else:
                if self._reads.down:
                    self._reads.mark_up()
                    self._writes.try_again()
            self._tried.set()
            self._not_before = max(self._not_before, time.monotonic() + _RETRY_SECONDS)
            await self._doubted.wait()

    async def _check(self) -> None:
        if not self._is_set_up:
            async with within(self._timeout):
                exists = await self._collection.find()
            async with within(max(self._timeout, CHORE_SECONDS)):
                if not exists:
                    await self._collection.create()
                await self._collection.set_up()
            self._is_set_up = True
            self._was_set_up.set()
        if self._was_away:
            cut_off = False
            with suppress(QdrantFault):  # The key may not be allowed to see the cluster.
                async with within(self._timeout):
                    cut_off = await self._collection.is_cut_off()
            if cut_off:
                raise QdrantFault("is cut off from its cluster's leader, and may hold answers that have been purged")
        async with within(self._timeout):  # A Qdrant that describes its collections may be unable to search them.
            await self._collection.call("POST", "/points/scroll", {"limit": 1, "with_payload": False})
        self._was_away = False

    async def _inspect(self) -> None:
        """Looks after what lookups do not depend on, and so never wait for."""
        await self._was_set_up.wait()
        while True:
            self._was_set_up.clear()
            with suppress(QdrantFault):  # The key may not be allowed to see the cluster.
                async with within(CHORE_SECONDS):
                    self._lone_shards = await self._collection.lone_shards()
            with suppress(QdrantFault):
                await self._inspect_room()
            with suppress(TimeoutError):
                async with asyncio.timeout(_INSPECT_SECONDS):
                    await self._was_set_up.wait()

    async def _inspect_room(self) -> None:
        async with within(CHORE_SECONDS):
            error = optimizer_error(info := await self._collection.call("GET"))
        self._stopped = error and (
            f"Qdrant's optimizer has stopped, and deleting entries frees no space without it: {error}. Enlarge the "
            f"volume and restart Qdrant, or delete the collection {self._collection.name} to start again empty"
        )
        lack = "the volume's size is unknown: set store.qdrant.size"
        with suppress(QdrantFault):  # The key may not be allowed to see the telemetry.
            async with within(CHORE_SECONDS):
                self._volume = min(filter(None, (self._stated_volume, await self._collection.volume())), default=None)
        try:
            async with within(_INSPECT_SECONDS):
                await self._collection.tune(info)
        except QdrantFault as cause:
            lack = lack if self._collection.has_weights else f"it cannot be given an index of sizes: Qdrant {cause}"
        is_bounded = self._volume and self._collection.has_weights
        self._unbounded = "" if is_bounded else lack


def _require_applied(status: str) -> None:
    if status != "completed":
        raise QdrantFault("did not finish a write in time, and has only queued it")


def _filter(where: Where) -> Json:
    must: list[Json] = [
        {"key": "owner", "match": {"value": where.owner}},
        {"key": "kind", "match": {"value": where.kind}},
        _KNOWN_FORMAT,
        *({"key": "keys", "match": {"any": list(group)}} for group in where.keys),
    ]
    if where.ids is not None:
        must.append({"has_id": list(where.ids)})
    if where.since is not None or where.before is not None:
        must.append({"key": "time", "range": {"gte": where.since, "lt": where.before}})
    if where.without is not None:
        return {"must": must, "must_not": [{"key": "keys", "match": {"any": [where.without]}}]}
    return {"must": must}


def _condition(points: Sequence[Point], only: Only) -> Json:
    if only == "unchanged":
        times = [point.payload["time"] for point in points]
        same = {"key": "time", "range": {"gt": min(times) - TICK, "lt": max(times) + TICK}}
        return {"update_mode": "update_only", "update_filter": _NOT_LATER_FORMAT | {"must": [same]}}
    return {"update_mode": "insert_only"} if only else {"update_filter": _NOT_LATER_FORMAT}
