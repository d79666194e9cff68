"""Pins are what a conversation keeps between its turns, so that its earlier bytes never change.

The store shares them among replicas and keeps them over a restart. Each replica also holds the ones that it wrote
last, so a store that is slow or down takes nothing from a conversation that stays with it. What the store missed is
written again once it is back, for the other replicas.
"""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache, TTLCache

from groundedcache.domain.query import Query
from groundedcache.protocols.trail import Mark
from groundedcache.store.base import Store, StoreError
from groundedcache.store.records import Record

HELD_BYTES = 16 * 2**20
WRITE_SECONDS = 1.0
"""A reply waits this long for its pins to be stored. The write itself goes on."""
REWRITE_SECONDS = 30
"""A pin is not stored again sooner, so a request that many repeat costs no write."""
RETRY_SECONDS = 1800
"""A write that failed is given up after this long, so that its text is erased within the hour."""
CATCH_UP_SECONDS = 20
"""For this long after the store has failed, other replicas may still have pins to write."""


class _Write(NamedTuple):
    pins: Mapping[str, str]
    expires: float
    texts: Sequence[tuple[Record, Query]]

    def size(self) -> int:
        """A text is there twice, since its query holds it too."""
        return sum(512 + len(pin) for pin in self.pins.values()) + sum(2 * len(text.data) for text, _ in self.texts)


class Pins:
    """It serves one store, which reports its own faults."""

    def __init__(self) -> None:
        self._held: LRUCache[str, Record] = LRUCache(HELD_BYTES, lambda record: 512 + len(record.data))
        """These are pins and texts by name. A pin's time is when the store took it."""
        self._failed: TTLCache[object, _Write] = TTLCache(HELD_BYTES, RETRY_SECONDS, getsizeof=_Write.size)
        self._behind_until = -math.inf

    async def find(self, store: Store, marks: Sequence[Mark]) -> tuple[list[tuple[Mark, str]], bool]:
        """Gives the pins in the order of the marks, and whether a fault of the store may hide a likelier one."""
        found = {mark.key: held.data.decode() for mark in marks if (held := self._held.get(mark.key))}
        try:
            found |= await store.get_pins([mark.key for mark in marks]) if marks else {}
        except StoreError:
            self.note_fault()
        is_unsure = self._may_hide(mark.key not in found for mark in marks[:1])
        return [(mark, found[mark.key]) for mark in marks if mark.key in found], is_unsure

    async def texts(self, store: Store, names: Sequence[str]) -> tuple[dict[str, tuple[Record, bool]], bool]:
        """Gives the texts that pins name, each with whether the store has it, and whether a fault may hide others.

        The caller must check them for purges.
        """
        found = {name: (held, False) for name in names if (held := self._held.get(name))}
        try:
            found |= {text.name: (text, True) for text in await store.get_additions(names)} if names else {}
        except StoreError:
            self.note_fault()
        return found, self._may_hide(name not in found for name in names)

    async def scan(self, store: Store) -> AsyncIterator[list[Record]]:
        """Yields pages of every text, first those that the store may lack. Raises StoreError."""
        failed = filter(None, map(self._failed.get, list(self._failed)))
        yield [*filter(_is_text, self._held.values()), *(text for write in failed for text, _ in write.texts)]
        async for page in store.scan_additions():
            yield page

    async def put(
        self,
        store: Store,
        pins: Mapping[str, str],
        expires: float,
        texts: Sequence[tuple[Record, Query]],
        retry: bool = True,
    ) -> None:
        """Holds the pins and their texts at once, and then writes them to the store."""
        now, new = time.time(), dict[str, str]()
        for key, value in pins.items():
            held = self._held.get(key)
            if not held or held.data != value.encode() or now - held.time >= REWRITE_SECONDS:
                new[key], self._held[key] = value, Record(key, -math.inf, value.encode())
        write = _Write(new, expires, [each for each in texts if not store.purges.covers(*each)])
        self._held.update({text.name: text for text, _ in write.texts if len(text.data) < HELD_BYTES // 4})
        if new or write.texts:
            try:
                async with asyncio.timeout(WRITE_SECONDS):
                    await self._write(store, write)
            except (StoreError, TimeoutError):
                if retry and write.size() < HELD_BYTES:
                    self._failed[tuple(pins)] = write

    async def retry(self, store: Store) -> None:
        """Makes the writes that failed, oldest first, for as long as one reply would wait."""
        with suppress(StoreError, TimeoutError):
            async with asyncio.timeout(WRITE_SECONDS):
                for key in list(self._failed):
                    if write := self._failed.get(key):
                        await self._write(store, write)
                        if self._failed.get(key) is write:
                            del self._failed[key]
        if store.backend.writes_fail:
            self.note_fault()

    def note_fault(self) -> None:
        self._behind_until = time.monotonic() + CATCH_UP_SECONDS

    def forget(self, since: float) -> None:
        """Drops what is older, but for the pins that the store has not taken, which hold no text."""
        self._failed.expire()
        for name in [name for name, held in self._held.items() if -math.inf < held.time < since]:
            del self._held[name]

    async def _write(self, store: Store, write: _Write) -> None:
        """A pin that a later reply has changed is left out, and so is a text that has been purged since."""
        pins = {key: pin for key, pin in write.pins.items() if self._is_latest(key, pin)}
        await store.put_pins(pins, write.expires, [each for each in write.texts if not store.purges.covers(*each)])
        now = time.time()
        self._held.update(
            {key: Record(key, now, pin.encode()) for key, pin in pins.items() if self._is_latest(key, pin)}
        )

    def _may_hide(self, missing: Iterable[bool]) -> bool:
        return time.monotonic() < self._behind_until and any(missing)

    def _is_latest(self, key: str, pin: str) -> bool:
        return not (held := self._held.get(key)) or held.data == pin.encode()


def _is_text(held: Record) -> bool:
    return held.data.startswith(b'{"documents":')
