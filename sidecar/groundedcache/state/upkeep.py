"""Supervises the sidecar's background tasks, and keeps the list of what does not work."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator

from groundedcache.domain.fault import Fault

log = logging.getLogger(__name__)

Work = Callable[[], Awaitable[object]]

RETRY_SECONDS = 15


class Faults:
    """What does not work now. A fault is logged when it starts and when it ends, not on each request."""

    def __init__(self) -> None:
        self._by_part: dict[str, tuple[Fault, ...]] = {}

    def set(self, part: str, *faults: Fault) -> None:
        """Replaces the faults of one part of the sidecar. With none, it has healed."""
        before = self._by_part.get(part, ())
        self._by_part[part] = faults
        for fault in faults:
            if fault not in before:
                log.warning("%s", fault.message, extra={"reason": fault.reason})
        if before and not faults:
            log.info("%s has healed", before[0].reason)

    def has(self, part: str) -> bool:
        return bool(self._by_part.get(part))

    def __iter__(self) -> Iterator[Fault]:
        return (fault for faults in self._by_part.values() for fault in faults)


class Upkeep:
    """Each task is named by the reason of the fault that stands while it fails."""

    def __init__(self, faults: Faults) -> None:
        self._faults, self._tasks = faults, dict[str, asyncio.Task[None]]()

    def keep(self, reason: str, work: Work | None, *, every: float | None = None, retry: float = RETRY_SECONDS) -> None:
        """Does `work` until it succeeds, or for ever at an interval, in place of the last task of that name."""

        async def repeat(work: Work) -> None:
            while True:
                if await self.attempt(reason, work) and not every:
                    return
                await asyncio.sleep(every or retry)

        if task := self._tasks.pop(reason, None):
            task.cancel()
        if work:
            self._tasks[reason] = asyncio.create_task(repeat(work))
        else:
            self._faults.set(reason)

    async def attempt(self, reason: str, work: Work) -> bool:
        try:
            await work()
        except Exception as error:
            self._faults.set(reason, Fault(reason, str(error) or type(error).__name__))
            return False
        self._faults.set(reason)
        return True

    def cancel(self) -> None:
        for task in self._tasks.values():
            task.cancel()

    async def close(self) -> None:
        self.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)
