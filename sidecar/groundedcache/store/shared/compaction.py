"""`Compacting` keeps a shared collection within its volume, and has deleted text erased on time.

Qdrant frees nothing at a delete, and needs twice a segment's size in free space to rebuild it. So the points, dead ones
included, must stay under a third of the volume. Each point has a `weight` in KiB, which Qdrant adds up from an index.

Whoever deletes points writes a tombstone that weighs what they did, and whose `time` is when they are due for erasure.
When one is due, or room runs short, one replica of any policy takes a lock, has the collection rebuilt, and deletes the
tombstones. All of that state is in the collection, so any replica can finish what another began.
"""

import asyncio
import logging
import math
import time
import uuid
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from groundedcache.domain.fault import Fault
from groundedcache.store.backend import (
    AFTER_EXPIRY,
    BETWEEN_PURGES,
    Kind,
    Only,
    Point,
    StoreError,
    Where,
    WriteError,
    pages,
    stored_bytes,
)
from groundedcache.store.records import Record, Shelf
from groundedcache.store.shared.client import QdrantFault
from groundedcache.store.shared.collection import UNBOUNDED, Collection
from groundedcache.store.shared.rebuild import rebuild
from groundedcache.store.shared.remote import KNOWN_FORMAT, Remote, filter_of

log = logging.getLogger(__name__)

LIVE, CROWDED, FULL = 0.25, 0.275, 0.3
"""Past these shares of the volume, the oldest points are evicted, a rebuild begins, and entries are refused."""
LOCK_SECONDS = 90
RETRY_SECONDS = 60
"""A failed rebuild is tried again after this long, and a replica that does not sweep checks this often."""
EVICTABLE: tuple[Kind, ...] = ("entry", "addition", "pin", "chunk")
_UNMEASURED = 0.005
"""A replica may write this share of the volume before it asks what the others have written."""
_BATCH, _FACET_VALUES = 512, 100
_POINTS_FOR_A_MIB_OF_LOG = 600
"""Turning the log over costs about as much as rewriting these."""
_TOMBSTONES, _REBUILDS = Shelf("tombstones", "erasure"), Shelf("rebuilds", "erasure")
"""No policy has these owners, since they have no slash."""
_DEAD = Where(_TOMBSTONES.owner, _TOMBSTONES.kind)
_LOCK = Where(_REBUILDS.owner, _REBUILDS.kind, ids=[_REBUILDS.point_id("lock")])


class Compacting(Remote):
    def __init__(self, collection: Collection) -> None:
        super().__init__(collection)
        self._points = self._used = self._unmeasured = 0
        self._deleted: int | None = None
        """This is the weight of the deleted points that have no tombstone yet."""
        self._is_purged = self._is_full = self._is_late = False
        self._checked = -math.inf
        self._failure = self._uncounted = ""
        self._task: asyncio.Task[None] | None = None

    @property
    def faults(self) -> list[Fault]:
        is_held = self.writes_fail and (self._is_late or self._deleted is not None)
        failure = "Qdrant takes no writes" if is_held else self._failure
        message = f"deleted entries are not served, but stay in Qdrant's files and take up room: {failure}"
        found = [Fault("StoreErasureFailing", failure and message), Fault("StoreUnbounded", self._uncounted)]
        return [*super().faults, *(fault for fault in found if fault.message)]

    async def upsert(self, points: Sequence[Point], urgent: bool = False, only: Only = None) -> None:
        """Raises WriteError if a new entry would leave Qdrant no room to rebuild."""
        weighed = [_weighed(point, math.ceil(stored_bytes(point) / 1024)) for point in points]
        if only != "unchanged" and any(point.payload["kind"] == "entry" for point in points):
            await self._admit(sum(point.payload["weight"] for point in weighed))
        await super().upsert(weighed, urgent, only)

    async def delete(self, where: Where) -> int:
        """Qdrant does not say what it deleted, so the points are counted and weighed first."""
        count = await self.count(where)
        has_text = count and where.kind in EVICTABLE
        weight = (await self._weigh(where))[1] if has_text else 0
        try:
            if count or where.keys or where.ids:  # A sweep will come again, but a purge must not trust a lagging copy.
                await self._remove(where)
        except BaseException:
            weight = 0  # The delete may still be applied, but a retry must not count the same points again.
            raise
        finally:
            if has_text:
                self._owe(weight)
        return count

    async def scrub(self, now: float) -> None:
        """The tombstone is written at once if it can be, so that the text is erased even if this sidecar is killed."""
        self._is_purged = True
        if self._deleted is not None:
            with suppress(StoreError):
                await self._write_tombstone(now)

    async def compact(self, now: float, sweeps: bool) -> None:
        """The replica that `sweeps` checks at each call. Others check seldom, in case that one is of an old release."""
        is_owed = self._deleted is not None or self._is_purged or self._is_full or self._uncounted
        if not (sweeps or is_owed or abs(now - self._checked) >= RETRY_SECONDS):
            return
        self._checked = now
        try:
            await self._measure()
            await self._evict()
            await self._write_tombstone(now)
        except WriteError:
            return
        if not self._task or self._task.done():
            self._is_late, started = await self._is_due(now), time.monotonic()
            if self._is_late:
                self._task = asyncio.create_task(self._erase_alone(lambda: now + time.monotonic() - started))
        self._is_full = False

    async def finish(self) -> None:
        """Waits for a rebuild that is under way."""
        if self._task:
            await asyncio.wait([self._task])

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
        await self.finish()
        with suppress(StoreError, TimeoutError):
            async with asyncio.timeout(1):
                await self._write_tombstone(max(self._checked, 0))
        await super().close()

    def _share(self, share: float) -> float:
        return share * (self._collection.volume or math.inf) / 1024

    @property
    def _cost(self) -> int:
        return self._points + _POINTS_FOR_A_MIB_OF_LOG * self._collection.log_mib

    async def _admit(self, weight: int) -> None:
        self._unmeasured += weight
        if self._unmeasured > self._share(_UNMEASURED):
            await self._measure()
        if self._used + weight > self._share(FULL):
            self._is_full = True
            raise WriteError("the shared store takes no entry until it has made room")
        self._used += weight

    async def _weigh(self, where: Where | None) -> tuple[int, int]:
        """Returns the number of points and their weight."""
        counts = await self._facet("weight", where)
        return sum(counts.values()), sum(weight * count for weight, count in counts.items())

    async def _facet(self, field: str, where: Where | None) -> dict[Any, int]:
        """Counts the points that have each value of an indexed field. A refusal must not hold up a purge."""
        request = {"key": field, "filter": filter_of(where) if where else {"must": [KNOWN_FORMAT]}}

        async def send() -> dict[Any, int]:
            try:
                found, self._uncounted = await self._collection.search("/facet", request, _FACET_VALUES), ""
            except QdrantFault as cause:
                if cause.status != 400:
                    raise
                found, self._uncounted = {"hits": []}, f"{UNBOUNDED} its index of sizes cannot be read: Qdrant {cause}"
            return {hit["value"]: hit["count"] for hit in found["hits"]}

        return await self._read(send, chore=True)

    def _owe(self, weight: int) -> None:
        self._deleted = (self._deleted or 0) + weight

    async def _measure(self) -> None:
        self._unmeasured = 0
        self._points, weight = await self._weigh(None)
        self._used = weight + (self._deleted or 0)

    async def _evict(self) -> None:
        """Takes the oldest of the heaviest kind of the heaviest policy, so that one flood spares the other policies."""
        if self._used <= self._share(LIVE):
            return
        _, dead = await self._weigh(_DEAD)  # They are weighed first, so a rebuild that ends now causes no eviction.
        if (excess := (await self._weigh(None))[1] - dead - self._share(LIVE)) <= 0:
            return
        shelves = [
            Where(owner, kind) for owner in await self._facet("owner", None) if "/" in owner for kind in EVICTABLE
        ]
        weights = [(await self._weigh(shelf))[1] for shelf in shelves]
        while excess > 0 and max(weights, default=0) > 0:
            heaviest, ids = weights.index(max(weights)), []
            for point in await self.first(shelves[heaviest], "oldest", _BATCH, False):
                if excess > 0 and weights[heaviest] >= max(weights) / 2:
                    ids.append(point.id)
                    excess -= point.payload.get("weight", 1)
                    weights[heaviest] -= point.payload.get("weight", 1)
            if not ids or not await self.delete(shelves[heaviest]._replace(ids=ids)):
                return  # Another replica is evicting the same points.

    async def _write_tombstone(self, now: float) -> None:
        """A purge that deleted nothing still hastens what is waiting, since it may name an entry that just expired."""
        weight, is_purged = self._deleted, self._is_purged
        self._deleted, self._is_purged = None, False
        try:
            if weight is not None or (is_purged and await self.first(_DEAD, "oldest", 1, False)):
                await self._tombstone(now if is_purged else now + AFTER_EXPIRY.seconds(self._cost), weight or 0)
        except BaseException:
            self._is_purged |= is_purged
            if weight is not None:
                self._owe(weight)
            raise

    async def _tombstone(self, due: float, weight: int) -> None:
        point = _TOMBSTONES.seal(Record(uuid.uuid4().hex, due))
        await super().upsert([_weighed(point, weight)], urgent=True)

    async def _is_due(self, now: float) -> bool:
        last, oldest = await self._record("last"), await self.first(_DEAD, "oldest", 1, False)
        self._failure = last.data.decode() if last else ""
        if last is None and self._collection.is_inherited:
            return True
        rested = abs(now - last.time) if last else math.inf
        if not oldest or (self._failure and rested < RETRY_SECONDS):
            return False
        if self._is_full or self._used > self._share(CROWDED):
            return True
        return oldest[0].payload["time"] <= now and rested >= BETWEEN_PURGES.seconds(self._cost)

    async def _erase_alone(self, clock: Callable[[], float]) -> None:
        me = uuid.uuid4().hex.encode()
        with suppress(StoreError):  # The sweep reports a failing store, and the tombstones are still there.
            seen = await self._record("last")
            await self.delete(_LOCK._replace(before=clock()))
            await self.upsert([_REBUILDS.seal(Record("lock", clock() + LOCK_SECONDS, me))], True, "absent")
            if not (lock := await self._record("lock")) or lock.data != me:
                return
            renewal = asyncio.create_task(self._renew(me, clock))
            try:
                if await self._record("last") == seen:  # Otherwise another replica has just finished.
                    await self._erase(clock)
            finally:
                renewal.cancel()
            await self.delete(_LOCK)

    async def _erase(self, clock: Callable[[], float]) -> None:
        failure, is_settled = "", True
        batches = [[point.id for point in page] async for page in pages(self, _DEAD, False, _BATCH)]
        try:
            await rebuild(self._collection)
            log.info("Qdrant has rebuilt the collection %s, which erases what was deleted", self._collection.name)
        except QdrantFault as cause:
            failure = f"Qdrant {cause}"
            # Qdrant's own vacuum is then all that frees space. Counting the dead for ever would stop all writes.
            if is_settled := cause.status == 403:
                failure += ". Give the sidecar a key that may manage the collection"
                await self._tombstone(clock(), 0)
        for ids in filter(None, batches if is_settled else []):
            await self.delete(_DEAD._replace(ids=ids))
        if failure and not batches and not is_settled:
            await self._tombstone(clock(), 0)
        self._failure, self._is_late = failure, False
        await self.upsert([_REBUILDS.seal(Record("last", clock(), failure.encode()))], urgent=True)
        await self._measure()

    async def _renew(self, me: bytes, clock: Callable[[], float]) -> None:
        while True:
            await asyncio.sleep(LOCK_SECONDS / 4)
            with suppress(StoreError):
                await self.upsert([_REBUILDS.seal(Record("lock", clock() + LOCK_SECONDS, me))], urgent=True)

    async def _record(self, name: str) -> Record | None:
        return next(iter(await _REBUILDS.fetch(self, [name])), None)


def _weighed(point: Point, weight: int) -> Point:
    """Rounds the weight up to three significant bits, so that one small facet lists every value."""
    step = 1 << max(0, weight.bit_length() - 3)
    return point._replace(payload=point.payload | {"weight": -(-weight // step) * step})
