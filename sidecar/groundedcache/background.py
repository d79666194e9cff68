"""Some work must not hold up the event loop or a request. Its queues are bounded, and refuse more when full."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from typing import Any, TypeVar

T = TypeVar("T")
log = logging.getLogger(__name__)


class OverloadedError(Exception):
    """Too much work is waiting already."""


class Worker:
    """A worker has the threads for one kind of blocking work."""

    def __init__(self, name: str, threads: int, backlog: int, *, yields: bool = False) -> None:
        """If it `yields`, the event loop hands out each piece of work, so the busier that is, the less is done here."""
        self._name, self._pool = name, ThreadPoolExecutor(threads, name)
        self._turn = asyncio.Semaphore(threads) if yields else nullcontext()
        self._size = self._room = threads + backlog

    @property
    def is_idle(self) -> bool:
        return self._room == self._size

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        if not self._room:
            raise OverloadedError(f"the {self._name} queue is full")
        self._room -= 1
        try:
            async with self._turn:
                return await asyncio.get_running_loop().run_in_executor(self._pool, work, *args)
        finally:
            self._room += 1

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


class Jobs:
    """Jobs are tasks that nobody waits for. Their failures are logged."""

    def __init__(self, name: str, limit: int) -> None:
        self._name, self._limit = name, limit
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, job: Coroutine[Any, Any, None]) -> asyncio.Task[None] | None:
        """Gives None, and drops the job, when `limit` are running."""
        if len(self._tasks) >= self._limit:
            job.close()
            return None
        task = asyncio.create_task(job)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    async def wait(self, timeout: float) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=timeout)

    async def close(self, grace: float = 0) -> None:
        await self.wait(grace)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("a background %s failed", self._name, exc_info=error)
