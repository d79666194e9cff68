"""The engine holds the embedded store's shards in the worker, and does their upkeep.

Edge never frees a deleted point's vector or its slot in the indexes. So when enough points are dead, a new shard
takes the writes, the live points move over a few at a time, and the old shard's folder is removed. That is also
how deleted text leaves the disk. A marker file says that the shards hold none, and 0.1.0 never wrote it.
"""

import math
import shutil
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from groundedcache.store.backend import (
    AFTER_EXPIRY,
    BETWEEN_PURGES,
    FORMAT,
    TICK,
    Only,
    Order,
    Point,
    StoreError,
    Where,
)
from groundedcache.store.edge.limits import KIB, Bounds, disk_use
from groundedcache.store.edge.shard import Shard, labelled

_WITH_TEXT = ("entry", "pin", "addition")
_FLUSH_SECONDS = 5.0
_MOVE_BATCH = 16
_MOVE_PAUSE = 0.004
_EVICTION_BATCH = 128
_STARVED_SECONDS = 0.05
_FOR_DELETES = 1 / 8
"""A delete needs this share of the reserve. It writes to mapped files, where a full volume means SIGBUS."""


class Engine:
    def __init__(self, folder: Path, dimensions: int, limits: Bounds) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._dimensions = folder, dimensions
        self._limits = limits.within(shutil.disk_usage(folder).total)
        for leftover in [*folder.glob("*.new"), *folder.glob("*.old")]:
            shutil.rmtree(leftover)
        self._shards = [Shard(path) for path in sorted(folder.glob("shard-*"), reverse=True)]
        """The first shard takes the writes, and a second is being emptied."""
        self._marker, self._compacted = folder / "scrubbed", time.monotonic()
        self._flush_at = self._scrub_at = math.inf
        if self._shards:
            self.scrub()
        else:
            self._add_shard()
            self._mark_scrubbed()
        self._dead, self._stepped, self._is_roomy = 0, time.monotonic(), True
        self._unchecked = 0
        """This many bytes have been written since the limits were last enforced."""

    def upsert(self, points: Sequence[Point], only: Only = None) -> None:
        self.require_room()
        held = {point.id: point for point in self.fetch([point.id for point in points], False)}
        weighed = [labelled(point) for point in points if _may_replace(point, held.get(point.id), only)]
        stored = [held[point.id] for point in weighed if point.id in held]
        if any(point.payload.get("kind") in _WITH_TEXT for point in stored):
            self._plan_scrub()
        for old in self._shards[1:]:
            old.remove([point.id for point in weighed])
        self._write(weighed)
        self._dead += len(stored)
        if len(self._shards) > 1:  # a compaction must end even if the worker is never idle
            self._move(max(4, 4 * len(points)))
        self._enforce_limits()

    def fetch(self, ids: Sequence[str], vectors: bool) -> list[Point]:
        return _distinct(point for shard in self._shards for point in shard.fetch(ids, vectors))

    def first(self, where: Where, order: Order, limit: int, payloads: bool) -> list[Point]:
        found = _distinct(point for shard in self._shards for point in shard.first(where, order, limit, payloads))
        return sorted(found, key=lambda point: point.payload["time"], reverse=order == "newest")[:limit]

    def nearest(self, where: Where, vector: list[float], limit: int) -> list[Point]:
        scored = [pair for shard in self._shards for pair in shard.nearest(where, vector, limit)]
        return _distinct(point for _, point in sorted(scored, key=lambda pair: -pair[0]))[:limit]

    def count(self, where: Where) -> int:
        return sum(shard.count(where) for shard in self._shards)

    def delete(self, where: Where, limit: int) -> int:
        ids = list({point_id for shard in self._shards for point_id in shard.ids(where, limit)})
        if ids and not self._has_room(_FOR_DELETES):
            raise StoreError(f"the volume of {self._folder} is full")
        if ids and where.kind in _WITH_TEXT:
            self._plan_scrub()
        self._remove(ids)
        return len(ids)

    def scrub(self) -> None:
        """Even a purge that deleted nothing may name an entry that expired a moment ago."""
        if not self._marker.exists():
            self._scrub_at = min(self._scrub_at, self._compacted + BETWEEN_PURGES.seconds(self._points))

    def keys(self, start: str | None, limit: int) -> list[tuple[str, list[int]]]:
        """Returns ids with their search keys, in order of id from `start` on."""
        found = _distinct(point for shard in self._shards for point in shard.page(start, limit, ["keys"]))
        return sorted((point.id, point.payload.get("keys", [])) for point in found)[:limit]

    def require_room(self) -> None:
        if not self._has_room():
            raise StoreError(f"the volume of {self._folder} is full")

    def next_step(self) -> float | None:
        """Returns how long the worker should be idle before it calls `step`, or None if there is nothing to do."""
        if len(self._shards) > 1 and self._has_room():
            return _MOVE_PAUSE
        wait = min(self._flush_at, self._scrub_at) - time.monotonic()
        return max(_MOVE_PAUSE if self._is_roomy else 1, wait) if wait < math.inf else None

    @property
    def is_starved(self) -> bool:
        """Tells whether calls have left no pause for upkeep that is due. Erasure has a deadline."""
        return time.monotonic() - self._stepped > _STARVED_SECONDS and (len(self._shards) > 1 or self._must_scrub)

    def step(self) -> None:
        """Does one short piece of upkeep."""
        self._is_roomy = self._has_room()
        if time.monotonic() >= self._flush_at:
            self._flush()
        elif len(self._shards) > 1 and self._is_roomy:
            self._move(_MOVE_BATCH)
            self._enforce_limits()
        elif self._must_scrub and self._is_roomy:
            with suppress(StoreError):  # The volume has just filled up.
                self._add_shard()
        self._stepped = time.monotonic()

    def close(self) -> None:
        for shard in self._shards:
            shard.close()

    @property
    def _points(self) -> int:
        return sum(map(len, self._shards))

    @property
    def _must_scrub(self) -> bool:
        return time.monotonic() >= self._scrub_at

    def _plan_scrub(self) -> None:
        """The engine calls this before it removes or replaces any text."""
        if self._scrub_at == math.inf:
            self._marker.unlink(missing_ok=True)
        self._scrub_at = min(self._scrub_at, time.monotonic() + AFTER_EXPIRY.seconds(self._points))

    def _mark_scrubbed(self) -> None:
        self._compacted = time.monotonic()
        if self._scrub_at == math.inf:
            with suppress(OSError):  # Without it, the next start compacts once more.
                self._marker.touch()

    def _write(self, points: Sequence[Point]) -> None:
        if points:
            self._shards[0].upsert(points)
            self._unchecked += KIB * sum(point.payload.get("weight", 1) for point in points)
            self._touch()

    def _remove(self, ids: Sequence[str]) -> None:
        if ids:
            for shard in reversed(self._shards):
                shard.remove(ids)
            self._dead += len(ids)
            self._touch()

    def _touch(self) -> None:
        self._flush_at = min(self._flush_at, time.monotonic() + _FLUSH_SECONDS)

    def _flush(self) -> None:
        """The log already makes a write survive a kill. Flushing trims the log and lets deleted payloads be reused."""
        self._flush_at = math.inf
        if not self._has_room():
            self._touch()
            return
        for shard in self._shards:
            shard.flush()
        if len(self._shards) == 1 and self._is_wasteful():
            self._add_shard()

    def _is_wasteful(self) -> bool:
        shard = self._shards[0]
        if self._dead > max(self._limits.dead_points, len(shard) // 3):
            return True
        # The count of the dead starts from zero in each worker, and says nothing of their size.
        return disk_use(shard.path) > 1.25 * KIB * shard.weight() + self._limits.disk / 8

    def _enforce_limits(self) -> None:
        if self._unchecked < max(self._limits.live / 64, 512 * KIB):
            return
        self._unchecked = 0
        excess = KIB * sum(shard.weight() for shard in self._shards) - self._limits.live
        if excess > 0:
            self._evict(excess)
        self._flush()
        while disk_use(self._folder) > self._limits.disk and any(len(shard) for shard in self._shards):
            self._drop_shard()

    def _evict(self, excess: int) -> None:
        """Takes the oldest on the heaviest shelf, so that a flood of entries leaves pins and embeddings be."""
        shelves = {shelf for shard in self._shards for shelf in shard.shelves()}
        shelf = max(shelves, key=lambda shelf: sum(shard.weight(shelf) for shard in self._shards), default="")
        while excess > 0:
            oldest = [point for shard in self._shards for point in shard.oldest(shelf, _EVICTION_BATCH)]
            ids = []
            for point in sorted(oldest, key=lambda point: point.payload["time"])[:_EVICTION_BATCH]:
                if excess > 0:
                    ids.append(point.id)
                    excess -= KIB * point.payload["weight"]
            if not ids:
                return
            self._plan_scrub()
            self._remove(ids)

    def _move(self, limit: int) -> None:
        """A kill between the two steps leaves a point in both shards, which reads allow for."""
        old = self._shards[-1]
        points = old.page(None, limit, None)
        self._write(points)
        old.remove([point.id for point in points])
        if len(points) < limit:
            self._drop_shard()

    def _add_shard(self) -> None:
        self.require_room()
        number = int(self._shards[0].path.name.removeprefix("shard-")) + 1 if self._shards else 1
        path = self._folder / f"shard-{number:08}"
        Shard.create(path, self._dimensions)
        self._shards.insert(0, Shard(path))
        self._dead, self._scrub_at = 0, math.inf  # All that was deleted until now is in the shard being emptied.

    def _drop_shard(self) -> None:
        shard = self._shards.pop()
        shard.close()
        shutil.rmtree(shard.path.rename(shard.path.with_suffix(".old")))
        if not self._shards:
            self._add_shard()
        self._mark_scrubbed()

    def _has_room(self, share: float = 1) -> bool:
        return shutil.disk_usage(self._folder).free >= share * self._limits.reserve


def _may_replace(point: Point, held: Point | None, only: Only) -> bool:
    if held is None:
        return only != "unchanged"
    version = held.payload.get("format")
    if isinstance(version, int) and version > FORMAT:
        return False
    return only is None or (only == "unchanged" and abs(held.payload.get("time", 0) - point.payload["time"]) < TICK)


def _distinct(points: Iterable[Point]) -> list[Point]:
    found: dict[str, Point] = {}
    for point in points:
        found.setdefault(point.id, point)
    return list(found.values())
