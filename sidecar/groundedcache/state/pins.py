"""Pins are what a conversation keeps between its turns, so that its earlier bytes never change.

The store shares them among replicas and keeps them over a restart. Each replica also holds the ones that it wrote
last, so a store that is slow or down takes nothing from a conversation that stays with it.
"""

import asyncio
import math
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

from cachetools import LRUCache

from groundedcache.domain.query import Query
from groundedcache.protocols.trail import Mark
from groundedcache.store.base import Store, StoreError
from groundedcache.store.records import Record

HELD_BYTES = 16 * 2**20
WRITE_SECONDS = 1.0
"""A reply waits this long for its pins to be stored. The write itself goes on."""
REWRITE_SECONDS = 30
"""A pin is not stored again sooner, so a request that many repeat costs no write."""


class Pins:
    """It serves one store, which reports its own faults."""

    def __init__(self) -> None:
        self._held: LRUCache[str, Record] = LRUCache(HELD_BYTES, lambda record: 512 + len(record.data))
        """These are pins and texts by name. A pin's time is when the store took it."""

    async def find(self, store: Store, marks: Sequence[Mark]) -> list[tuple[Mark, str]]:
        """Gives the pins in the order of the marks."""
        found = {mark.key: held.data.decode() for mark in marks if (held := self._held.get(mark.key))}
        with suppress(StoreError):
            found |= await store.get_pins([mark.key for mark in marks]) if marks else {}
        return [(mark, found[mark.key]) for mark in marks if mark.key in found]

    async def texts(self, store: Store, names: Sequence[str]) -> dict[str, tuple[Record, bool]]:
        """Gives the texts that pins name, and whether the store has each. The caller must check them for purges."""
        found = {name: (held, False) for name in names if (held := self._held.get(name))}
        with suppress(StoreError):
            found |= {text.name: (text, True) for text in await store.get_additions(names)} if names else {}
        return found

    async def put(
        self, store: Store, pins: Mapping[str, str], expires: float, texts: Sequence[tuple[Record, Query]]
    ) -> None:
        """Holds the pins and their texts at once, and then writes them to the store."""
        now, new = time.time(), dict[str, str]()
        for key, value in pins.items():
            held = self._held.get(key)
            if not held or held.data != value.encode() or now - held.time >= REWRITE_SECONDS:
                new[key], self._held[key] = value, Record(key, -math.inf, value.encode())
        self._held.update({text.name: text for text, _ in texts if len(text.data) < HELD_BYTES // 4})
        if new or texts:
            with suppress(StoreError, TimeoutError):
                async with asyncio.timeout(WRITE_SECONDS):
                    await store.put_pins(new, expires, texts)
                self._held.update({key: Record(key, now, value.encode()) for key, value in new.items()})

    def forget(self, since: float) -> None:
        """Drops what is older, but for the pins that the store has not taken, which hold no text."""
        for name in [name for name, held in self._held.items() if -math.inf < held.time < since]:
            del self._held[name]
