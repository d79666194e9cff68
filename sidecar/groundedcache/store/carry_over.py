"""`CarryOver` moves an embedded store's points to the server that has taken its place, and removes the folder.

A point leaves the embedded store only when the server has it, so the move can stop anywhere. Until then it expires and
is purged where it is.
"""

import asyncio
import logging
import time
from contextlib import suppress
from itertools import accumulate

from groundedcache.store.backend import Backend, Kind, StoreError, Where
from groundedcache.store.edge.embedded import Embedded
from groundedcache.store.purges import Purges
from groundedcache.store.records import Shelf

log = logging.getLogger(__name__)

_BATCH, _BATCH_KIB = 64, 4096
_SLICE_SECONDS = 5.0
"""The sweep calls this, and must not be held for long."""
_IN_ORDER: tuple[Kind, ...] = ("pin", "addition", "entry", "chunk")


class CarryOver:
    def __init__(self, source: Embedded, target: Backend, owner: str, purges: Purges) -> None:
        self._source, self._target, self._owner, self._purges = source, target, owner, purges
        self.is_done = False
        self._purged: dict[str, float] = {}
        purges.repeat_all()  # Only the embedded store may have been told of them.

    async def step(self, now: float, since: float) -> None:
        """Does a few seconds of the work. What fails is left for the next call, and the sweep reports it."""
        if self.is_done:
            return
        with suppress(StoreError):
            await self._source.delete(Where(self._owner, "addition", before=since))
            await self._source.delete(Where(self._owner, "entry", before=since))
            await self._purges.apply_to(self._source, self._purged, now)
            if await self._move_all(now, time.monotonic() + _SLICE_SECONDS):
                self.is_done = True
                await asyncio.shield(self._source.remove())
                log.info("the embedded store has been carried over to the Qdrant server, and is removed")

    async def close(self) -> None:
        await self._source.close()

    async def _move_all(self, now: float, deadline: float) -> bool:
        """Conversations go first, since a turn that misses its pin loses the model's prefix cache."""
        await self._purges.catch_up()
        shelf = Shelf(self._owner, "epoch")
        ours, theirs = [[it.data for it in await shelf.fetch(at, ["epoch"])] for at in (self._source, self._target)]
        is_same_epoch = not ours or ours == theirs
        for kind in _IN_ORDER if is_same_epoch else _IN_ORDER[:2]:
            if not await self._move(Where(self._owner, kind), now, deadline):
                return False
        return is_same_epoch or bool(theirs)  # A server with none is about to be told the epoch.

    async def _move(self, where: Where, now: float, deadline: float) -> bool:
        while time.monotonic() < deadline:
            await self._purges.apply_to(self._source, self._purged, now)
            page = await self._source.first(where, "newest", _BATCH, False)
            before = accumulate((point.payload.get("weight", 1) for point in page), initial=0)
            ids = [point.id for point, weight in zip(page, before, strict=False) if weight < _BATCH_KIB]
            if ids:
                await self._target.upsert(await self._source.fetch(ids, True), only="absent")
            if not ids or not await self._source.delete(where._replace(ids=ids)):
                return True
        return False
