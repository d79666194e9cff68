"""`Embedded` is the back end as the sidecar sees it. It holds the folder, keeps a worker running and forwards calls.

A Bloom filter of the ids and search keys lets a plain miss end without a call to the worker.
"""

import asyncio
import fcntl
import logging
import mmap
import os
import shutil
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, cast

from groundedcache.domain.fault import Fault
from groundedcache.store.backend import Only, Order, Point, StoreError, Where
from groundedcache.store.edge.limits import Bounds
from groundedcache.store.edge.process import EXIT_SECONDS, WorkerProcess, is_crash, is_damaged

log = logging.getLogger(__name__)

LAYOUT = "store-v1"
"""A release that changes the files' format takes another folder, which this one never touches."""
_CALL_SECONDS = 2.0
_HUNG_SECONDS = 60.0
_OPEN_SECONDS = 3.0
_LOCK_SECONDS = 2.0
"""The worker of a sidecar that was just killed needs a moment to close its files."""
_RETRY_SECONDS = 1.0
_PAGE = 128
_DEFAULT_LIMITS = Bounds()
_BITS = 26
_MASK = (1 << _BITS) - 1


class BloomFilter:
    """It holds 8 MiB. With a million keys, it takes about one absent key in a thousand for present."""

    def __init__(self) -> None:
        self._bits = mmap.mmap(-1, 1 << (_BITS - 3), mmap.MAP_PRIVATE)  # A page takes memory once it is used.
        self.points = 0

    def add(self, point_id: str, keys: Iterable[int]) -> None:
        self.points += 1
        for key in (_id_key(point_id), *keys):
            for bit in (key & _MASK, key >> _BITS & _MASK):
                self._bits[bit >> 3] |= 1 << (bit & 7)

    def __contains__(self, key: int) -> bool:
        low, high = key & _MASK, key >> _BITS & _MASK
        return bool(self._bits[low >> 3] >> (low & 7) & self._bits[high >> 3] >> (high & 7) & 1)


class Embedded:
    shared = writes_fail = False

    def __init__(self, data_dir: Path, names: Sequence[str], dimensions: int, limits: Bounds) -> None:
        self._data_dir, self._names, self._dimensions, self._limits = data_dir, names, dimensions, limits
        self._lock: int | None = None
        self._worker: WorkerProcess | None = None
        self._fault = "the embedded store is still opening"
        self._tried = asyncio.Event()
        self._bloom: BloomFilter | None = None
        self._next_bloom: BloomFilter | None = None
        self._bloom_limit = 0
        self._supervisor: asyncio.Task[None]

    @classmethod
    async def open(
        cls, data_dir: Path, names: Sequence[str], dimensions: int, limits: Bounds = _DEFAULT_LIMITS
    ) -> Self:
        """Uses the folder that has one of the `names`, or else makes one with the first."""
        embedded = cls(data_dir, names, dimensions, limits)
        with suppress(OSError):  # reported and retried by the supervisor
            await embedded._take_lock()
        embedded._supervisor = asyncio.create_task(embedded._supervise())
        with suppress(TimeoutError):
            await asyncio.wait_for(embedded._tried.wait(), _OPEN_SECONDS)
        return embedded

    @property
    def faults(self) -> list[Fault]:
        """A full volume shows in `require_room`."""
        return []

    async def upsert(self, points: Sequence[Point], urgent: bool = False, only: Only = None) -> None:
        for bloom in filter(None, (self._bloom, self._next_bloom)):
            for point in points:
                bloom.add(point.id, point.payload["keys"])
        await self._ask("upsert", points, only)

    async def fetch(self, ids: Sequence[str], vectors: bool) -> list[Point]:
        if self._lacks([[_id_key(point_id) for point_id in ids]]):
            return []
        return cast(list[Point], await self._ask("fetch", ids, vectors))

    async def glance(self, ids: Sequence[str], wheres: Sequence[Where]) -> tuple[list[Point], list[bool | None]]:
        points = await self.fetch(ids, False) if ids else []
        return points, [False if self._lacks(where.keys) else None for where in wheres]

    async def first(self, where: Where, order: Order, limit: int, payloads: bool) -> list[Point]:
        if self._lacks(where.keys):
            return []
        return cast(list[Point], await self._ask("first", where, order, limit, payloads))

    async def nearest(self, where: Where, vector: list[float], limit: int) -> list[Point]:
        return [] if self._lacks(where.keys) else cast(list[Point], await self._ask("nearest", where, vector, limit))

    async def count(self, where: Where) -> int:
        return cast(int, await self._ask("count", where))

    async def delete(self, where: Where) -> int:
        """Deletes a page at a time, so that lookups get their turn."""
        total = 0
        while True:
            deleted: int = await self._ask("delete", where, _PAGE)
            total += deleted
            if deleted < _PAGE:
                return total

    async def scrub(self, now: float) -> None:
        await self._ask("scrub")

    async def compact(self, now: float, sweeps: bool) -> None:
        pass

    async def require_room(self) -> None:
        await self._ask("require_room")

    async def close(self) -> None:
        await self._stop()
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    async def remove(self) -> None:
        """Closes the store and deletes its files."""
        await self._stop()
        await asyncio.to_thread(shutil.rmtree, self._data_dir / LAYOUT, ignore_errors=True)
        await self.close()

    async def _stop(self) -> None:
        self._supervisor.cancel()
        await asyncio.wait([self._supervisor])
        self._fault = "the store is closed"

    async def _ask(self, method: str, *arguments: object) -> Any:
        if self._worker is None:
            raise StoreError(self._fault)
        return await self._worker.ask((method, arguments), _CALL_SECONDS)

    def _lacks(self, groups: Sequence[Sequence[int]]) -> bool:
        """Returns True only if, for some group, no point has any of its keys."""
        bloom = self._bloom
        if bloom is None or self._worker is None:
            return False
        return any(all(key not in bloom for key in group) for group in groups)

    async def _take_lock(self) -> int:
        """Locks the folder itself, which needs no room on the volume and ends with the process."""
        if self._lock is None:
            self._data_dir.mkdir(parents=True, exist_ok=True, mode=0o700)
            lock, deadline = os.open(self._data_dir, os.O_RDONLY), time.monotonic() + _LOCK_SECONDS
            try:
                while not _try_lock(lock):
                    if time.monotonic() > deadline:
                        raise StoreError(f"{self._data_dir} is in use by another process: give each its own --data-dir")
                    await asyncio.sleep(0.02)
            except BaseException:
                os.close(lock)
                raise
            self._lock = lock
        return self._lock

    async def _supervise(self) -> None:
        """Starts a new worker on the same files, however the last one ended."""
        while True:
            started = time.monotonic()
            try:
                lock, folder = await self._take_lock(), await asyncio.to_thread(self._choose_folder)
                cause, crashed = await self._run_worker(lock, folder)
                self._report(cause)
                if crashed and await self._remove_damaged(lock, folder):
                    continue
            except (OSError, StoreError) as error:
                self._report(str(error))
            self._tried.set()
            await asyncio.sleep(started + _RETRY_SECONDS - time.monotonic())

    async def _remove_damaged(self, lock: int, folder: Path) -> bool:
        """Returns whether it removed a shard. The next worker deletes its files."""
        with suppress(StoreError):  # The volume has failed its test.
            for shard in await asyncio.to_thread(lambda: sorted(folder.glob("shard-*[0-9]"))):
                if await is_damaged(shard, self._dimensions, self._limits, lock):
                    await asyncio.to_thread(shard.rename, shard.with_suffix(".old"))
                    log.warning("the files in %s were damaged, and are removed with the entries that they held", shard)
                    return True
        return False

    def _report(self, cause: str) -> None:
        fault = f"the embedded store in {self._data_dir} is down: {cause}"
        if fault != self._fault:
            log.warning("%s; it will open again", fault)
        self._fault = fault

    def _choose_folder(self) -> Path:
        folders = [self._data_dir / LAYOUT / name for name in self._names]
        return next((folder for folder in folders if folder.exists()), folders[0])

    async def _run_worker(self, lock: int, folder: Path) -> tuple[str, bool]:
        """Returns why it ended, and whether it crashed."""
        worker = await WorkerProcess.start(lock)
        opened = hung = False
        try:
            with suppress(StoreError):
                await worker.ask(("open", (folder, self._dimensions, self._limits)), _HUNG_SECONDS)
                self._worker, self._fault, opened = worker, "the embedded store is restarting", True
                self._tried.set()
                while not worker.ended.done() and worker.silence < _HUNG_SECONDS:
                    await self._refresh_bloom()
                    await asyncio.wait([worker.ended], timeout=_CALL_SECONDS)
            hung = not worker.ended.done()
        finally:
            self._worker = None
            code = await worker.stop(0 if hung and opened else EXIT_SECONDS)
        if hung:
            return "its worker hung", False
        cause = f"its worker got signal {-code}" if code < 0 else worker.ended.result()
        return cause, is_crash(code, cause)

    async def _refresh_bloom(self) -> None:
        """Builds the filter, and builds it again once it may be mostly deleted points."""
        if self._bloom and self._bloom.points <= self._bloom_limit:
            return
        bloom = self._next_bloom = BloomFilter()
        with suppress(StoreError):
            page = await self._ask("keys", None, _PAGE)
            while True:
                for point_id, keys in page:
                    bloom.add(point_id, keys)
                if len(page) < _PAGE:
                    break
                page = await self._ask("keys", page[-1][0], _PAGE)
            self._bloom, self._bloom_limit = bloom, 2 * bloom.points + 50_000
        self._next_bloom = None


def _id_key(point_id: str) -> int:
    return int(point_id[:8] + point_id[-7:], 16)


def _try_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
