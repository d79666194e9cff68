"""`Store` is what the sidecar asks of a store, written once for every back end."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

import numpy as np

from groundedcache.domain.entry import Candidate, Entry
from groundedcache.domain.fault import Fault
from groundedcache.domain.query import Query
from groundedcache.store import leases, purges
from groundedcache.store.backend import Backend, Kind, Point, StoreError, Where, WriteError, pages
from groundedcache.store.carry_over import CarryOver
from groundedcache.store.journal import Journal
from groundedcache.store.records import Record, Shelf, Vector, pack_entry, unpack_entry

__all__ = ["Store", "StoreError"]

MAX_ENTRY_BYTES = 4 << 20
"""An entry with its evidence may take this much, once compressed."""
_INDEXED_CHUNKS = 32
"""An entry is found by this many of its chunks: a sample by hash, which any large overlap meets."""
_GLANCED_CHUNKS = 128
"""With more, a search costs an exact hit more than a round trip would cost a miss."""
_INLINE_BYTES = 32 << 10
"""Up to here, packing an entry costs less than handing it to a thread."""
_EVICTION_BATCH = 512
_MOST_GROUPS = 20
_ROUNDING = 1e-3


class Glance(NamedTuple):
    """One round trip tells this of a request. A field is None where that is not known."""

    entry: Entry | None
    same_question: bool | None = None
    shares_evidence: bool | None = None


class Store:
    """It keeps one policy's entries, pins and chunk embeddings. `since` is the oldest `created` that still counts."""

    def __init__(
        self, backend: Backend, owner: str, dimensions: int, journal: Journal | None = None, embedder: str = ""
    ) -> None:
        """Blocks while it reads the journal."""
        self.backend, self.shared, self.owner = backend, backend.shared, owner
        self._dimensions, self._embedder = dimensions, embedder
        self.entries, self._chunks = Shelf(owner, "entry", embedder), Shelf(owner, "chunk", embedder)
        self._pins, self._additions, self._epoch = Shelf(owner, "pin"), Shelf(owner, "addition"), Shelf(owner, "epoch")
        self.embedder_key = self.entries.key("embedder", embedder)
        """Every entry whose vector and search keys are this embedder's has this key."""
        self._lease = leases.OwnerLease(backend, owner)
        self._swept_for: tuple[float, int] | None = None
        self.purges = purges.Purges(backend, owner, journal)
        """No entry that they cover is returned."""
        self.carry_over: CarryOver | None = None

    @property
    def faults(self) -> list[Fault]:
        """Lists what is amiss although reads work."""
        return [*self.backend.faults, *self.purges.faults]

    async def get(self, entry_id: str) -> Entry | None:
        return next((entry for entry in await self.get_many([entry_id]) if entry.id == entry_id), None)

    async def get_many(self, entry_ids: Sequence[str]) -> list[Entry]:
        points = await self.backend.fetch([self.entries.point_id(name) for name in entry_ids], False)
        return [entry for entry, _ in await self._read(points)]

    async def scan(self, since: float, **named: str) -> AsyncIterator[list[Entry]]:
        """Yields pages of entries, newest first. A `source`, `tenant` or `user` that is not empty narrows them."""
        where = self._where([[self.entries.key(by, name)] for by, name in named.items() if name], since)
        async for page in pages(self.backend, where):
            yield [entry for entry, _ in await self._read(page)]

    async def glance(
        self, entry_id: str, scope: str, question_key: str, digests: Collection[str], since: float, overlap: float
    ) -> Glance:
        """Does `get`, and tells whether `same_question` and `nearest` may find anything. Only a no is sure."""
        if not 0 < len(digests) <= _GLANCED_CHUNKS:
            return Glance(await self.get(entry_id))
        question = [[self.entries.key("question", scope, question_key)]]
        wheres = [self._where(question, since), self._where(self._evidence(scope, digests, overlap), since)]
        points, exist = await self.backend.glance([self.entries.point_id(entry_id)], wheres)
        return Glance(next((entry for entry, _ in await self._read(points) if entry.id == entry_id), None), *exist)

    async def put(self, entry: Entry, vector: Vector | None) -> None:
        """Without a vector, the entry is never among the `nearest`."""
        if vector is not None:
            self._require_fit(vector)
        size = len(entry.reply) + len(entry.query.question) + sum(len(c.text) for c in entry.query.evidence)
        data = pack_entry(entry) if size <= _INLINE_BYTES else await asyncio.to_thread(pack_entry, entry)
        if len(data) > MAX_ENTRY_BYTES:
            raise StoreError(f"the entry takes {len(data)} bytes compressed, and the limit is {MAX_ENTRY_BYTES}")
        await self.backend.upsert([self.seal(entry, Record(entry.id, entry.created, data, vector))])

    def seal(self, entry: Entry, record: Record) -> Point:
        """Makes an entry's point, with every key by which a lookup or a purge finds it."""
        scope, digests = entry.scope, sorted(entry.query.digests)
        keys = [
            self.embedder_key,
            self.entries.key("question", scope, entry.question_key),
            self._search_key("scope", scope),
            self._search_key("evidence", scope, *digests),
            *self._chunk_keys(scope, digests[:_INDEXED_CHUNKS]),
            *self.purges.keys(entry.query),
        ]
        return self.entries.seal(record, keys)

    async def same_question(
        self, scope: str, question_key: str, digests: Collection[str], since: float, limit: int, overlap: float = 0
    ) -> list[Entry]:
        """Returns the entries with this question key that share evidence, newest first."""
        if not digests:
            return []
        keys = [[self.entries.key("question", scope, question_key)], *self._evidence(scope, digests, overlap)]
        points = await self.backend.first(self._where(keys, since), "newest", limit, True)
        return [entry for entry, _ in await self._read_in(points, scope, since) if entry.question_key == question_key]

    async def nearest(
        self, scope: str, digests: Collection[str] | None, vector: Vector, since: float, limit: int, overlap: float = 0
    ) -> list[Candidate]:
        """Returns the entries that share evidence, or any in the scope if `digests` is None, nearest first.

        Here and in the other searches, an `overlap` of 1 asks for the very set of chunks. With a lower one, a search
        may pass over the entries whose Jaccard index with the chunks is below it.
        """
        self._require_fit(vector)
        if digests is not None and not digests:
            return []
        keys = self._evidence(scope, digests, overlap) if digests else [[self._search_key("scope", scope)]]
        points = await self.backend.nearest(self._where(keys, since), vector.tolist(), limit)
        found = await self._read_in(points, scope, since)
        return [Candidate(entry, _cosine(vector, stored)) for entry, stored in found if stored is not None]

    async def watch(self, now: float) -> None:
        """Learns from a shared store, in one read, who sweeps it and whether another replica has purged."""
        if self.shared:
            lease, [any_purges] = await self.backend.glance([leases.lease_id(self.owner)], [self.purges.recent_notices])
            self._lease.see(leases.read(lease))
            await self.purges.read_notices(now, any_purges is not False)

    async def upkeep(self, ttl: float, max_entries: int, now: float) -> int:
        """Finishes purges, and sweeps if it is this replica's turn or the settings are new. Returns the count."""
        await self.purges.retry(now, now - ttl)
        if self.carry_over:
            await self.carry_over.step(now, now - ttl)
        settled = self._swept_for == (ttl, max_entries)
        if self.shared and settled and not self._lease.is_my_turn(now):
            await self.backend.require_room()
            await self.backend.compact(now, sweeps=False)
            return self._lease.entries
        left = await self.sweep(now - ttl, max_entries)
        self._swept_for = ttl, max_entries
        with suppress(WriteError):
            await self.keep_lease(ttl, now, left)
        await self.backend.compact(now, sweeps=True)
        return left

    async def sweep(self, since: float, max_entries: int) -> int:
        """Deletes what has expired, then the oldest entries and pins past `max_entries`. Returns the entries left.

        Having done so, it raises if the volume is full, since no request waits to learn that its write failed.
        """
        left = await self._trim("entry", since, max_entries)
        await self._trim("pin", time.time(), max_entries)
        await self._trim("addition", since, max_entries)
        if self.shared:
            await self._trim("purge", since, purges.MAX_PURGES)
        await self.backend.require_room()
        return left

    async def keep_lease(self, ttl: float, now: float, entries: int = 0) -> None:
        """On a shared store, marks this policy as alive and deletes the points of policies that are long gone."""
        if self.shared:
            await self._lease.keep(ttl, now, entries)

    async def get_pins(self, keys: Sequence[str]) -> dict[str, str]:
        records, now = await self._pins.fetch(self.backend, keys), time.time()
        return {record.name: record.data.decode() for record in records if record.time > now}

    async def put_pins(
        self, pins: Mapping[str, str], expires: float, additions: Iterable[tuple[Record, Query]] = ()
    ) -> None:
        """Additions are the texts that pins refer to. Each expires, and is purged, like an entry for its query."""
        texts = [self._additions.seal(record, self.purges.keys(query)) for record, query in additions]
        marks = [self._pins.seal(Record(key, expires, value.encode())) for key, value in pins.items()]
        await self.backend.upsert([*texts, *marks])

    async def get_additions(self, names: Sequence[str]) -> list[Record]:
        """The caller must ask `purges` about each, since a delete may have failed."""
        if found := await self._additions.fetch(self.backend, names):
            await self.purges.catch_up()
        return found

    async def scan_additions(self) -> AsyncIterator[list[Record]]:
        async for page in pages(self.backend, Where(self.owner, "addition")):
            yield [record for record in map(self._additions.unseal, page) if record]

    async def get_epoch(self) -> int | None:
        """Returns the policy's epoch, as it was last in force."""
        records = await self._epoch.fetch(self.backend, ["epoch"])
        return int(records[0].data) if records else None

    async def knows_purges_since(self, now: float) -> float:
        """Catches up with the purges, and returns the time before which some may be unknown.

        The epoch's record is written when a policy first uses a store, so it tells the store's age.
        """
        await self.watch(now)
        times = {each.name: each.time for each in await self._epoch.fetch(self.backend, ["epoch", purges.FORGOTTEN])}
        return max(times.values()) if "epoch" in times else math.inf

    async def put_epoch(self, epoch: int, now: float) -> None:
        await self.backend.upsert([self._epoch.seal(Record("epoch", now, str(epoch).encode()))])

    async def get_embeddings(self, digests: Sequence[str]) -> list[Record]:
        """Returns those that are stored, each named by its chunk's digest and dated by its last `put_embeddings`."""
        return await self._chunks.fetch(self.backend, digests, vectors=True)

    async def put_embeddings(self, vectors: Mapping[str, Vector], now: float) -> None:
        for vector in vectors.values():
            self._require_fit(vector)
        await self.backend.upsert([self._chunks.seal(Record(name, now, vector=v)) for name, v in vectors.items()])

    async def delete_embeddings(self, before: float) -> int:
        return await self.backend.delete(Where(self.owner, "chunk", before=before))

    async def close(self) -> None:
        if self.carry_over:
            await self.carry_over.close()
        await self.backend.close()

    async def _trim(self, kind: Kind, before: float, most: int) -> int:
        """Deletes the records of a kind from before a time, then the oldest past `most`. Returns how many are left."""
        records = Where(self.owner, kind)
        left = await self.backend.count(records)
        with suppress(WriteError):
            if left and await self.backend.delete(records._replace(before=before)):
                left = await self.backend.count(records)
            while left > most:
                # Choosing before counting keeps replicas that sweep at once from each evicting the whole surplus.
                oldest = await self.backend.first(records, "oldest", _EVICTION_BATCH, False)
                left = await self.backend.count(records)
                surplus = [point.id for point in oldest[: max(0, left - most)]]
                if not surplus or not (deleted := await self.backend.delete(records._replace(ids=surplus))):
                    break
                left -= deleted
        return left

    def _search_key(self, kind: str, *parts: str) -> int:
        """Names the embedder too, so that no search ranks the vectors of another."""
        return self.entries.key(kind + self._embedder, *parts)

    def _chunk_keys(self, scope: str, digests: Iterable[str]) -> list[int]:
        return [self._search_key("chunk", scope, digest) for digest in digests]

    def _evidence(self, scope: str, digests: Collection[str], overlap: float) -> list[Sequence[int]]:
        if overlap >= 1:
            return [[self._search_key("evidence", scope, *sorted(digests))]]
        return _groups(self._chunk_keys(scope, digests), overlap)

    def _where(self, keys: Sequence[Sequence[int]], since: float | None) -> Where:
        return Where(self.owner, "entry", keys=keys, since=since)

    def _require_fit(self, vector: Vector) -> None:
        if vector.shape != (self._dimensions,) or not np.isfinite(vector).all():
            raise StoreError(f"a vector must be {self._dimensions} finite numbers")

    async def _read(self, points: Iterable[Point]) -> list[tuple[Entry, Vector | None]]:
        found = [(await _unpack(record), record.vector) for record in map(self.entries.unseal, points) if record]
        if found:
            await self.purges.catch_up()
        return [(entry, vector) for entry, vector in found if not self.purges.hides(entry)]

    async def _read_in(self, points: Iterable[Point], scope: str, since: float) -> list[tuple[Entry, Vector | None]]:
        """An index may be damaged, so what it found is checked against the entry itself."""
        return [(e, vector) for e, vector in await self._read(points) if e.scope == scope and e.created >= since]


def _groups(keys: Sequence[int], overlap: float) -> list[Sequence[int]]:
    """Groups the keys, each group so large that an entry with none of them shares too few to reach the overlap."""
    needed = math.ceil(overlap * len(keys) - _ROUNDING)
    if needed < 2 or len(keys) > overlap * _INDEXED_CHUNKS:  # Such an entry may have chunks that are not indexed.
        return [keys]
    size = len(keys) - needed + 1
    if math.comb(len(keys), size) <= _MOST_GROUPS:
        return list(combinations(keys, size))
    return [[*keys, *keys][start : start + size] for start in range(len(keys))]


async def _unpack(record: Record) -> Entry:
    return unpack_entry(record) if len(record.data) <= _INLINE_BYTES else await asyncio.to_thread(unpack_entry, record)


def _cosine(asked: Vector, stored: Vector) -> float:
    """Six places hide the stored vector's rounding, so that equal questions score exactly 1."""
    lengths = float(np.linalg.norm(asked) * np.linalg.norm(stored))
    return round(float(asked.astype(np.float64) @ stored) / lengths, 6) if lengths else 0.0
