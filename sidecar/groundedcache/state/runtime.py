"""The runtime holds what all requests of one process share: the clock, budgets, counts, threads and background tasks.

It is made once and passed in, so a test or `replay` can have one of its own, with other limits or another clock.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from groundedcache.background import Worker
from groundedcache.domain.fault import Fault
from groundedcache.telemetry.stats import Stats

log = logging.getLogger(__name__)

Work = Callable[[], Awaitable[object]]

MIB = 2**20
RETRY_SECONDS = 15
_HEADROOM = 4


class Budget:
    """A budget is a number of bytes that all open requests share."""

    def __init__(self, size: int) -> None:
        self.size = self.free = size


class Permit:
    """A permit is one holder's share. It grows only while several times as much is free, so small ones always fit."""

    def __init__(self, budget: Budget) -> None:
        self._budget, self.held = budget, 0

    def grow(self, amount: int) -> bool:
        if _HEADROOM * (self.held + amount) > self._budget.free + self.held:
            return False
        self._budget.free -= amount
        self.held += amount
        return True

    def release(self) -> None:
        self._budget.free += self.held
        self.held = 0


class Runtime:
    def __init__(
        self, clock: Callable[[], float] = time.monotonic, memory_bytes: int = 160 * MIB, disk_bytes: int = 3072 * MIB
    ) -> None:
        self.clock, self.stats = clock, Stats()
        self.memory, self.disk = Budget(memory_bytes), Budget(disk_bytes)
        self.turn = asyncio.Lock()
        """The bodies that get no share of the memory are parsed one at a time, under this lock."""
        # More threads would only share the interpreter. With two, a long chat does not wait for 100,000 chunks.
        self.threads = Worker("heavy bodies", 2, 2**16)
        self._faults: dict[str, tuple[Fault, ...]] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}

    @property
    def faults(self) -> Iterator[Fault]:
        return (fault for faults in self._faults.values() for fault in faults)

    def report(self, part: str, *faults: Fault) -> None:
        """Replaces the faults of one part of the sidecar. A fault is logged only when it starts and when it ends."""
        before, self._faults[part] = self._faults.get(part, ()), faults
        for fault in faults:
            if fault not in before:
                log.warning("%s", fault.message, extra={"reason": fault.reason})
        if before and not faults:
            log.info("%s has healed", before[0].reason)

    async def attempt(self, reason: str, work: Work) -> bool:
        """Does `work` once, and tells whether it succeeded. If not, a fault with this reason stands."""
        try:
            await work()
        except Exception as error:
            self.report(reason, Fault(reason, str(error) or type(error).__name__))
            return False
        self.report(reason)
        return True

    def keep(self, reason: str, work: Work | None, *, every: float | None = None, retry: float = RETRY_SECONDS) -> None:
        """Attempts `work` until it succeeds, or for ever at an interval, in place of the last task of that name."""

        async def repeat(work: Work) -> None:
            while self._tasks.get(reason) is asyncio.current_task():
                if await self.attempt(reason, work) and not every:
                    return
                await asyncio.sleep(every or retry)

        self.start(reason, work and partial(repeat, work))
        if not work:
            self.report(reason)

    def start(self, name: str, work: Work | None) -> None:
        """Does `work` once, in place of the last task of that name. A task that replaces itself runs to its end."""

        async def logged(work: Work) -> None:
            try:
                await work()
            except Exception:
                log.exception("the background task %r failed", name)

        if (task := self._tasks.pop(name, None)) and task is not asyncio.current_task():
            task.cancel()
        if work:
            self._tasks[name] = asyncio.create_task(logged(work))

    def is_running(self, name: str) -> bool:
        return name in self._tasks and not self._tasks[name].done()

    async def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)
        self.threads.close()
