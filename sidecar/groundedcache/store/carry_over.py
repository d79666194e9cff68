"""Moves what an embedded store holds to the server that has taken its place, and then removes the folder.

A point leaves the embedded store only when the server has it, so the move can stop anywhere. Until then it expires and
is purged where it is.
"""

import asyncio
import logging
import time
from contextlib import suppress

from groundedcache.store.backend import Backend, Kind, Point, StoreError, Where
from groundedcache.store.edge.embedded import Embedded
from groundedcache.store.purges import Purges
from groundedcache.store.records import Shelf

log = logging.getLogger(__name__)

_BATCH, _BATCH_BYTES = 64, 4 << 20
_SLICE_SECONDS = 5.0
"""The sweep calls this, and must not be held for long."""
_WITH_TTL: tuple[Kind, ...] = ("addition", "entry")


class CarryOver:
    def __init__(self, source: Embedded, target: Backend, owner: str, purges: Purges) -> None:
        self._source, self._target, self._owner, self._purges = source, target, owner, purges
        self.is_done = False
        purges.adopt(source)

    async def step(self, since: float) -> None:
        """Does a few seconds of the work. What fails is left for the next call, and the sweep reports it."""
        if self.is_done:
            return
        with suppress(StoreError):
            for kind in _WITH_TTL:
                await self._source.delete(Where(self._owner, kind, before=since))
            if await self._move_all(time.monotonic() + _SLICE_SECONDS):
                self.is_done = True
                self._purges.adopt(None)
                await asyncio.shield(self._source.remove())
                log.info("the embedded store has been carried over to the Qdrant server, and is removed")

    async def close(self) -> None:
        await self._source.close()

    async def _move_all(self, deadline: float) -> bool:
        """Conversations go first, since a turn that misses its pin loses the model's prefix cache."""
        await self._purges.catch_up()
        if not (await self._move("pin", deadline) and await self._move("addition", deadline)):
            return False
        ours, theirs = [await self._epoch(backend) for backend in (self._source, self._target)]
        if ours is not None and ours != theirs:
            return theirs is not None  # The server is about to be told the epoch, or else the epoch has changed.
        return await self._move("entry", deadline) and await self._move("chunk", deadline)

    async def _move(self, kind: Kind, deadline: float) -> bool:
        where = Where(self._owner, kind)
        while page := await self._source.first(where, "newest", _BATCH, False):
            if time.monotonic() > deadline:
                return False
            ids = _within(page, _BATCH_BYTES)
            points = await self._source.fetch(ids, True)
            if kept := [point for point in points if kind not in _WITH_TTL or not self._purges.covers(point)]:
                await self._target.upsert(kept, only="absent")
            if not await self._source.delete(where._replace(ids=ids)):
                break
        return True

    async def _epoch(self, backend: Backend) -> bytes | None:
        shelf = Shelf(self._owner, "epoch")
        record = next(map(shelf.unseal, await backend.fetch([shelf.point_id("epoch")], False)), None)
        return record.data if record else None


def _within(page: list[Point], room: int) -> list[str]:
    """Returns the ids of the first points that fit in one request, and at least one."""
    ids = []
    for point in page:
        ids.append(point.id)
        if (room := room - 1024 * point.payload.get("weight", 1)) <= 0:
            break
    return ids
