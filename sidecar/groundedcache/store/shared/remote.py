"""`Remote` turns the back end's calls into Qdrant's requests, and probes a server that has failed until it is back.

Most of Qdrant's faults refuse writes and leave reads working. So reads and writes each have a circuit breaker with its
own connections, and a failed write never costs a hit. Only a real write shows that writes work again.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Self, TypeVar

from groundedcache.domain.fault import Fault
from groundedcache.store.backend import FORMAT, TICK, VECTOR, Only, Order, Point, StoreError, Where, WriteError
from groundedcache.store.shared.breaker import CircuitBreaker
from groundedcache.store.shared.client import CHORE_SECONDS, Json, QdrantFault, within
from groundedcache.store.shared.collection import Collection, points_of

T = TypeVar("T")

_READ_CONNECTIONS, _WRITE_CONNECTIONS = 32, 8
_PROBE_SECONDS = 0.5
_OPEN_SECONDS = 2.0
KNOWN_FORMAT = {"key": "format", "range": {"lte": FORMAT}}
_NOT_LATER_FORMAT = {"must_not": [{"key": "format", "range": {"gt": FORMAT}}]}


class Remote:
    shared = True

    def __init__(self, collection: Collection) -> None:
        self._collection, url, timeout = collection, collection.spec.url, collection.timeout
        self._reads = CircuitBreaker(url, timeout, _READ_CONNECTIONS, is_probed=True)
        self._writes = CircuitBreaker(url, timeout, _WRITE_CONNECTIONS, is_probed=False)
        self._is_set_up, self._was_away = False, True
        self._probed, self._doubted = asyncio.Event(), asyncio.Event()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._start(self._keep_up())
        self._start(collection.keep_inspecting())

    @classmethod
    async def open(cls, collection: Collection) -> Self:
        remote = cls(collection)
        with suppress(TimeoutError):
            await asyncio.wait_for(remote._probed.wait(), _OPEN_SECONDS)
        return remote

    @property
    def faults(self) -> list[Fault]:
        reads, writes = self._reads.failure, self._writes.failure
        found = [
            Fault("StoreReadsFailing", reads and f"some lookups fail: {reads}"),
            Fault("StoreWritesFailing", writes and f"stored answers still hit, but new ones are not stored: {writes}"),
            *self._collection.faults,
        ]
        return [fault for fault in found if fault.message and self._reads.is_closed]

    @property
    def writes_fail(self) -> bool:
        return bool(self._writes.failure)

    async def upsert(self, points: Sequence[Point], urgent: bool = False, only: Only = None) -> None:
        structs = [{"id": p.id, "payload": p.payload, "vector": {VECTOR: p.vector} if p.vector else {}} for p in points]
        send = partial(self._in_batches, "PUT", "/points?wait=true", "points", structs, _condition(points, only))
        await self._write(send, urgent)

    async def fetch(self, ids: Sequence[str], vectors: bool) -> list[Point]:
        send = partial(self._in_batches, "POST", "/points", "ids", ids, {"with_payload": True, "with_vector": vectors})
        return [point for batch in await self._read(send) for point in points_of(batch)]

    async def glance(self, ids: Sequence[str], wheres: Sequence[Where]) -> tuple[list[Point], list[bool | None]]:
        searches = [{"filter": {"must": [{"has_id": [each]}]}, "limit": 1, "with_payload": True} for each in ids]
        searches += [{"filter": filter_of(where), "limit": 1, "with_payload": False} for where in wheres]

        async def send() -> tuple[list[Point], list[bool | None]] | None:
            try:
                replies = await self._collection.call("POST", "/points/query/batch", {"searches": searches})
            except QdrantFault as cause:
                if cause.status == 400:  # Strict mode may limit batches and filters, which must not cost the points.
                    return None
                raise
            points = [point for reply in replies[: len(ids)] for point in points_of(reply["points"])]
            return points, [bool(reply["points"]) for reply in replies[len(ids) :]]

        return await self._read(send) or (await self.fetch(ids, False), [None] * len(wheres))

    async def first(self, where: Where, order: Order, limit: int, payloads: bool) -> list[Point]:
        by_time = {"key": "time", "direction": "desc" if order == "newest" else "asc"}
        request = {"filter": filter_of(where), "order_by": by_time, "with_payload": payloads or ["time", "weight"]}
        send = partial(self._collection.search, "/points/scroll", request, limit)
        return points_of((await self._read(send, chore=not payloads))["points"])  # No request waits for brief points.

    async def nearest(self, where: Where, vector: list[float], limit: int) -> list[Point]:
        request = {"query": vector, "using": VECTOR, "filter": filter_of(where)}
        whole = {"with_payload": True, "with_vector": True}
        send = partial(self._collection.search, "/points/query", request | whole, limit)
        return points_of((await self._read(send))["points"])

    async def count(self, where: Where) -> int:
        send = partial(self._collection.call, "POST", "/points/count", {"filter": filter_of(where), "exact": True})
        return int((await self._read(send, chore=True))["count"])

    async def require_room(self) -> None:
        """A write that Qdrant refuses shows in `faults`."""
        self._reads.require_turn()

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._reads.trip(QdrantFault("is no longer used, because the store is closed"))
        await self._collection.client.close()

    async def _remove(self, where: Where) -> None:
        request = {"filter": filter_of(where)}
        await self._write(partial(self._collection.call, "POST", "/points/delete?wait=true", request), urgent=True)

    async def _in_batches(self, method: str, path: str, field: str, items: Sequence[Any], rest: Json) -> list[Any]:
        """Sends the items in one call, or in as many as strict mode's refusal of that calls for."""
        try:
            return [await self._collection.call(method, path, {field: items, **rest})] if items else []
        except QdrantFault as cause:
            if not (size := cause.limit_below(len(items))):
                raise
        batches = [items[start : start + size] for start in range(0, len(items), size)]
        return [await self._collection.call(method, path, {field: batch, **rest}) for batch in batches]

    async def _read(self, send: Callable[[], Awaitable[T]], chore: bool = False) -> T:
        return await self._guard(self._reads, send, CHORE_SECONDS if chore else 0, urgent=False)

    async def _write(self, send: Callable[[], Awaitable[object]], urgent: bool) -> None:
        """A write goes on if its caller gives up, so that it still shows whether Qdrant is stuck."""
        self._reads.require_turn()
        self._writes.require_turn(urgent)
        task = self._start(self._guard(self._writes, send, CHORE_SECONDS, urgent))
        await asyncio.wait([task])
        if task.cancelled():
            raise WriteError("the store is closed")
        task.result()

    async def _guard(self, breaker: CircuitBreaker, send: Callable[[], Awaitable[T]], wait: float, urgent: bool) -> T:
        """A failed read calls for a probe, and so does any failure which says that the collection has changed."""
        try:
            return await breaker.run(send, wait, urgent)
        except StoreError as error:
            if isinstance(cause := error.__cause__, QdrantFault) and (breaker is self._reads or cause.is_about_setup):
                self._doubt(cause)
            raise

    def _start(self, work: Awaitable[T]) -> "asyncio.Task[T]":
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: task.cancelled() or task.exception())  # Its caller may have gone.
        return task

    def _doubt(self, cause: QdrantFault) -> None:
        self._is_set_up &= not cause.is_about_setup
        self._doubted.set()

    async def _keep_up(self) -> None:
        """Whenever a failure casts doubt on Qdrant, probes it until it can be read."""
        while True:
            await asyncio.sleep(self._reads.retry_after - time.monotonic())
            self._doubted.clear()
            try:
                await self._probe()
            except QdrantFault as cause:
                self._was_away |= not (cause.pause or cause.timed_out)
                self._reads.trip(cause)
                self._doubt(cause)
            else:
                if not self._reads.is_closed:
                    self._reads.reset()
                    self._writes.reset()
            self._probed.set()
            await asyncio.sleep(_PROBE_SECONDS)
            await self._doubted.wait()

    async def _probe(self) -> None:
        if not self._is_set_up:
            await self._collection.set_up()
            self._is_set_up = True
        if self._was_away and await self._collection.is_cut_off():
            raise QdrantFault("is cut off from its cluster's leader, and may hold answers that have been purged")
        async with within(self._collection.timeout):  # A Qdrant may describe a collection that it cannot search.
            await self._collection.call("POST", "/points/scroll", {"limit": 1, "with_payload": False})
        self._was_away = False


def filter_of(where: Where) -> Json:
    must: list[Json] = [
        {"key": "owner", "match": {"value": where.owner}},
        {"key": "kind", "match": {"value": where.kind}},
        KNOWN_FORMAT,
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
