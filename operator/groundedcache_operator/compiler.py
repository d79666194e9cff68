"""Compiles prefixes in processes of their own, so a large source holds up nothing else and its memory goes back."""

import asyncio
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor

from groundedcache.bundle.build import Built

_LARGE_CHARACTERS = 256 * 1024
_IDLE_SECONDS = 20


class _CompileLane:
    """A lane has one worker process, which ends when it has been idle for a while or a job does not run to its end."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._pool: ProcessPoolExecutor | None = None
        self._idle: asyncio.TimerHandle | None = None

    async def run(self, job: Callable[[], Built], seconds: float) -> Built:
        loop, worker = asyncio.get_running_loop(), None
        async with self._turn:
            if self._idle:
                self._idle.cancel()
            self._pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
            try:
                async with asyncio.timeout(seconds):
                    worker = await loop.run_in_executor(self._pool, os.getpid)
                    built = await loop.run_in_executor(self._pool, job)
            except BaseException:
                for child in multiprocessing.active_children():
                    if child.pid == worker:
                        child.kill()
                self.close()
                raise
            self._idle = loop.call_later(_IDLE_SECONDS, self.close)
            return built

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None


class Compiler:
    """Large sources have a lane of their own, so a small one never waits behind them."""

    def __init__(self, seconds: float = 600) -> None:
        self.seconds, self._small, self._large = seconds, _CompileLane(), _CompileLane()

    async def run(self, job: Callable[[], Built], characters: int) -> Built:
        """Raises TimeoutError if the job itself, not counting its wait for the lane, takes longer than `seconds`."""
        return await (self._large if characters > _LARGE_CHARACTERS else self._small).run(job, self.seconds)

    def close(self) -> None:
        self._small.close()
        self._large.close()
