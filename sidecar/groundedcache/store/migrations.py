"""This brings along what 0.1.0 and 0.2.0 stored. No other module of the store knows of their embedders.

Their vectors have as many dimensions as today's, so a store stays where it is and no point is copied. Exact lookups,
pins, purges, leases and the epoch use no vector. They work at once, and old and new replicas share them.

The embedder's name is part of each key by which a search finds an entry, and of each vector's checksum. So no replica
finds or believes a vector of another embedder. An old entry is found by its id alone until `Migration` has embedded
its question again, and old chunk embeddings read as absent.

Each other old shape opens in one place: an entry in `records.unpack_entry`, a lease in `leases.read`, and a
collection's settings in `Collection._check_settings`.
"""

import asyncio
import logging
import math
import random
import re
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from groundedcache.store.backend import StoreError, Where, pages
from groundedcache.store.base import Store
from groundedcache.store.records import Vector, unpack_entry

log = logging.getLogger(__name__)

Embed = Callable[[str], Awaitable[Vector | None]]

RELEASED_EMBEDDERS = ("minilm-l6-v1", "multilingual-minilm-l12-v1")
_REST_SECONDS = 300
"""A shared store is passed over again after this long, since an old replica may still be writing."""


def collection_names(embedder: str, dimensions: int) -> list[str]:
    """Returns the name for a new collection or folder, and then the names that an existing one may have."""
    slugs = (re.sub(r"[^a-z0-9]+", "-", name.lower()) for name in (embedder, *RELEASED_EMBEDDERS))
    return [f"groundedcache-{slug}-{dimensions}" for slug in slugs]


class Migration:
    """It embeds old entries again, newest first, and keeps no position because a finished entry no longer matches."""

    def __init__(self, store: Store, embed: Embed, clock: Callable[[], float] = time.monotonic) -> None:
        """`embed` gives None while the model is busy or not loaded."""
        self._store, self._embed, self._clock = store, embed, clock
        self._due = -math.inf

    async def keep_up(self) -> None:
        """Makes one pass if that is due. What fails is left for the next call, and the sweep reports it."""
        if self._clock() >= self._due:
            with suppress(StoreError):
                await self._pass()
                self._due = self._clock() + _REST_SECONDS if self._store.shared else math.inf

    async def _pass(self) -> None:
        store, done = self._store, 0
        old = Where(store.owner, "entry", without=store.embedder_key)
        async for page in pages(store.backend, old, payloads=False):
            random.shuffle(page)  # Replicas that read the same page then share its work.
            for point in page:
                started = time.monotonic()
                done += await self._migrate(point.id)
                await asyncio.sleep(time.monotonic() - started)  # It never takes more than half of a core.
        await store.backend.delete(Where(store.owner, "sighting"))  # 0.2.0 kept the time at which it first saw a chunk.
        if done:
            log.info("entries of an earlier release that now hit in other words again: %d", done)

    async def _migrate(self, point_id: str) -> bool:
        """The write is conditional, so it neither revives an entry that was purged nor replaces a newer answer."""
        store = self._store
        for point in await store.backend.fetch([point_id], False):
            record = store.entries.unseal(point)
            if not record or store.embedder_key in point.payload["keys"]:
                return False
            entry, vector = await asyncio.to_thread(unpack_entry, record), None
            if "vector_check" in point.payload and (vector := await self._embed(entry.query.question)) is None:
                raise StoreError("the embedder is not ready")
            await store.backend.upsert([store.seal(entry, replace(record, vector=vector))], only="unchanged")
            return True
        return False
