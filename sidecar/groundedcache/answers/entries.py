"""Requests see the store through this: recent entries are in memory, and writes finish after the reply has left."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from cachetools import LRUCache, TTLCache

from groundedcache.answers.served import Served
from groundedcache.background import Jobs
from groundedcache.domain.entry import Candidate, Entry
from groundedcache.domain.query import Query
from groundedcache.store.base import Glance, Store, StoreError
from groundedcache.store.purges import By, is_named
from groundedcache.store.records import Vector
from groundedcache.telemetry import attributes, tracing

T = TypeVar("T")
log = logging.getLogger(__name__)

MEMORY_BYTES = 32 * 2**20
# Another replica may delete from a shared store, and that must show here within 5 s.
SHARED_MEMORY_SECONDS = 2
EMBEDDED_MEMORY_SECONDS = 600
MAX_PENDING_WRITES = 512
KNOWN_IDS = 20_000
MOST_ALIKE = 8
LARGE_ENTRY = MEMORY_BYTES // MAX_PENDING_WRITES
SHARED_SETTLE_SECONDS = 1.0
"""A lookup does not wait for a write to a shared store that has taken longer: it may be stuck."""


@dataclass(frozen=True)
class _Write:
    entry: Entry
    task: asyncio.Task[None]
    started: float


async def traced(operation: str, call: Awaitable[T]) -> T:
    with tracing.span(f"qdrant {operation}", attributes.of_store_call(operation), kind=tracing.SpanKind.CLIENT):
        return await call


class Entries:
    def __init__(self, store: Store, clock: Callable[[], float] = time.time) -> None:
        self.store, self.clock = store, clock
        self.served = Served(store.purges)
        self.count = 0
        """The store had this many entries at the last sweep."""
        lifetime = SHARED_MEMORY_SECONDS if store.shared else EMBEDDED_MEMORY_SECONDS
        self._memory: TTLCache[str, Entry] = TTLCache(MEMORY_BYTES, lifetime, getsizeof=_size)
        self._known: LRUCache[str, bool] = LRUCache(KNOWN_IDS)
        self._alike: LRUCache[int, tuple[str, ...]] = LRUCache(KNOWN_IDS // MOST_ALIKE)
        self._writes: dict[str, _Write] = {}
        self._jobs = Jobs("write", MAX_PENDING_WRITES)
        self._changes = 0

    def recall(self, entry_id: str) -> Entry | None:
        """Only the memory is asked."""
        write = self._writes.get(entry_id)
        entry = write.entry if write else self._memory.get(entry_id)
        return entry if entry and not self.store.purges.hides(entry) else None

    def alike(self, scope: str, digests: frozenset[str], since: float) -> list[Entry]:
        """Only the memory is asked, for the latest entries with this very set of chunks."""
        found = map(self.recall, self._alike.get(hash((scope, digests)), ()))
        return [entry for entry in found if entry and entry.scope == scope and entry.created >= since]

    @property
    def pending(self) -> list[Entry]:
        """The store may not have these entries yet."""
        return [write.entry for write in self._writes.values()]

    async def get(self, entry_id: str) -> Entry | None:
        if entry := self.recall(entry_id):
            return entry
        before = self._changes
        return self._read(await traced("get", self.store.get(entry_id)), before)

    async def glance(
        self, entry_id: str, scope: str, question_key: str, digests: Collection[str], since: float, overlap: float
    ) -> Glance:
        """An entry that was here before is only fetched, which costs both sides less than the searches beside it."""
        if entry := self.recall(entry_id):
            return Glance(entry)
        if self._known.pop(entry_id, None):
            return Glance(await self.get(entry_id))
        before = self._changes
        found = await traced("get", self.store.glance(entry_id, scope, question_key, digests, since, overlap))
        self._read(found.entry, before)
        return found

    async def nearest(
        self, scope: str, digests: Collection[str] | None, vector: Vector, since: float, limit: int, overlap: float
    ) -> list[Candidate]:
        """The first is remembered, so that the next rewording need not ask the store."""
        before = self._changes
        found = await traced("query", self.store.nearest(scope, digests, vector, since, limit, overlap))
        if found and not self.recall(found[0].entry.id):  # What the memory has may be newer.
            self._read(found[0].entry, before)
        return found

    async def scan(self, since: float) -> AsyncIterator[list[Entry]]:
        """Yields pages of all that may be served. Memory comes first, since the store may lack what it holds."""
        held = (*self.pending, *map(self._memory.get, list(self._memory)))
        yield [entry for entry in held if entry and not self.store.purges.hides(entry)]
        async for page in self.store.scan(since):
            yield page

    def last_purge(self, entry_id: str, query: Query) -> float:
        """An answer to this query whose request began by then may not be kept, nor shared."""
        return self.store.purges.last(entry_id, query)

    def put(self, entry: Entry, embed: Callable[[], Awaitable[Vector | None]]) -> bool:
        """Exact lookups see the entry at once, and others after `settle`. The result is False if a purge covers it."""
        if entry.created <= self.last_purge(entry.id, entry.query):
            return False
        self._changes += 1
        self._remember(entry)
        if _size(entry) > LARGE_ENTRY and sum(_size(write.entry) for write in self._writes.values()) > MEMORY_BYTES:
            return True  # As when too many writes wait: a slow store must not fill the memory.
        if task := self._jobs.start(self._write(entry, embed, self._writes.get(entry.id))):
            self._writes[entry.id] = _Write(entry, task, time.monotonic())
        return True

    async def settle(self, wanted: Callable[[Entry], bool], hurried: bool = True) -> None:
        """It waits until the store has the pending entries that are wanted."""
        if writes := [write for write in self._writes.values() if wanted(write.entry)]:
            left = max(write.started for write in writes) + SHARED_SETTLE_SECONDS - time.monotonic()
            await asyncio.wait(
                [write.task for write in writes], timeout=left if hurried and self.store.shared else None
            )

    async def purge(self, by: By, name: str, as_of: float | None = None) -> int:
        """The purge holds from now on, even if its delete raises. With `as_of`, it spares what was asked since."""
        purges, time = self.store.purges, self.clock() if as_of is None else as_of

        def doomed(entry: Entry) -> bool:
            return is_named(entry, by, name) and (as_of is None or entry.created <= as_of)

        written = partial(self.settle, doomed, hurried=False)
        try:
            return await traced("delete", purges.purge(by, name, time, written, sparing=as_of is not None))
        finally:
            self._changes += 1
            self._drop(doomed)

    def forget(self, since: float) -> None:
        """What is purged or expired leaves the memory."""
        self._memory.expire()
        self._drop(lambda entry: entry.created < since)
        self.served.forget(since)

    async def watch(self) -> None:
        await self.store.watch(self.clock())

    async def sweep(self, ttl: float, max_entries: int) -> None:
        self.count = await self.store.upkeep(ttl, max_entries, self.clock())
        if self.count >= max_entries:  # The store does not say which entries it evicted.
            self._memory.clear()

    async def close(self) -> None:
        await self._jobs.close(grace=3)
        await self.store.close()

    def _drop(self, doomed: Callable[[Entry], bool]) -> None:
        for entry in [entry for entry in self._memory.values() if doomed(entry)]:
            self._memory.pop(entry.id, None)

    async def _write(self, entry: Entry, embed: Callable[[], Awaitable[Vector | None]], older: _Write | None) -> None:
        try:
            vector = await embed()
            if older:
                await asyncio.wait([older.task])
            await traced("put", self.store.put(entry, vector))
        except StoreError as error:
            log.debug("an entry was not stored: %s", error)  # The sweep reports a failing store, once.
        finally:
            if (write := self._writes.get(entry.id)) and write.entry is entry:
                del self._writes[entry.id]

    def _read(self, entry: Entry | None, changes_before: int) -> Entry | None:
        if entry and changes_before == self._changes:  # Else what was read may have been replaced or deleted since.
            self._remember(entry)
        return entry

    def _remember(self, entry: Entry) -> None:
        if self.store.shared:
            self._known[entry.id] = True
        if _size(entry) < MEMORY_BYTES // 8:
            self._memory[entry.id] = entry
            kind = hash((entry.scope, entry.query.digests))
            self._alike[kind] = tuple(dict.fromkeys((entry.id, *self._alike.get(kind, ()))))[:MOST_ALIKE]
        else:
            self._memory.pop(entry.id, None)


def _size(entry: Entry) -> int:
    query = entry.query
    texts = len(entry.reply) + len(entry.answer) + len(query.question)
    texts += query.asker.size if query.asker else 0
    return 1000 + texts + sum(400 + len(chunk.text) + len(chunk.heading) for chunk in query.evidence)
