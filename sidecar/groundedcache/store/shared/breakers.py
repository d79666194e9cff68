"""The circuit breakers between the sidecar and a Qdrant server, one for reads and one for writes.

Most of Qdrant's faults refuse writes and leave reads working. So each has its own breaker and its own connections, and
a failed write never costs a hit. They close in different ways: a read can be probed in the background, but only a real
write shows that writes work again.
"""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from typing import Any, TypeVar

from groundedcache.store.backend import StoreError, WriteError
from groundedcache.store.shared.causes import QdrantFault, explain

T = TypeVar("T")

CHORE_SECONDS = 12.0
"""For what no request waits for. A hung node holds a write for 9.5 s, after which it succeeds."""
_READ_CONNECTIONS, _WRITE_CONNECTIONS, _URGENT_CONNECTIONS = 32, 8, 4
_MAX_WAITING = 4096
_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 8.0
_HEAD_START = 4.0
"""After a rate limit, what urgent writes get before the others: enough for the next sweep."""
_REPORTED_SECONDS = 5.0
"""A failure is reported for this long, so that a short one is seen and a repeated one does not flap."""
_STEPS = 10


@contextmanager
def _after(seconds: float, callback: Callable[[], object]) -> Iterator[None]:
    """Counts the time in steps, each a turn of the event loop, so that our own stall is not held against Qdrant."""
    loop = asyncio.get_running_loop()
    timer: asyncio.TimerHandle

    def step(left: int) -> None:
        nonlocal timer
        if left:
            timer = loop.call_later(seconds / _STEPS, step, left - 1)
        else:
            callback()

    timer = loop.call_later(seconds / _STEPS, step, _STEPS - 1)
    try:
        yield
    finally:
        timer.cancel()


@asynccontextmanager
async def within(seconds: float) -> AsyncIterator[None]:
    """Whatever goes wrong inside, it raises a QdrantFault."""
    try:
        async with asyncio.timeout(None) as deadline:
            with _after(seconds, lambda: deadline.reschedule(0)):
                yield
    except QdrantFault:
        raise
    except Exception as error:  # aiohttp, asyncio and a reply that is not Qdrant's each raise their own kinds.
        raise explain(error) from error


class _Breaker:
    def __init__(self, url: str, timeout: float, doubt: Callable[[QdrantFault], None]) -> None:
        """`doubt` is told of every failure."""
        self._url, self._timeout, self._doubt = url, timeout, doubt
        self._replies = 0
        self._last, self._last_at = "", -math.inf

    @property
    def recent_failure(self) -> str:
        return self._last if time.monotonic() - self._last_at < _REPORTED_SECONDS else ""

    def _note(self, cause: QdrantFault) -> str:
        self._last, self._last_at = f"Qdrant at {self._url} {cause}", time.monotonic()
        return self._last


class Reads(_Breaker):
    """It is open while Qdrant is `down`. One read that fails among others that work does not open it."""

    def __init__(self, url: str, timeout: float, doubt: Callable[[QdrantFault], None]) -> None:
        super().__init__(url, timeout, doubt)
        self.down = f"Qdrant at {url} has not answered yet"
        self._down_since = -math.inf
        self._connections = asyncio.Semaphore(_READ_CONNECTIONS)
        self._waiting = 0

    def mark_down(self, cause: QdrantFault) -> None:
        self._down_since = self._down_since if self.down else time.monotonic()
        self.down = self._note(cause)

    def mark_up(self) -> None:
        if time.monotonic() - self._down_since > _REPORTED_SECONDS:  # It has been reported already.
            self._last_at = -math.inf
        self.down = ""

    def require_up(self) -> None:
        if self.down:
            raise StoreError(self.down)

    async def run(self, call: Callable[[], Awaitable[T]], chore: bool = False) -> T:
        """The timeout starts once the call has a connection."""
        self.require_up()
        if self._waiting >= _MAX_WAITING:
            raise StoreError("too many reads are waiting for Qdrant")
        self._waiting += 1
        try:
            async with self._connections:
                self.require_up()
                return await self._send(call, max(self._timeout, CHORE_SECONDS) if chore else self._timeout)
        finally:
            self._waiting -= 1

    async def _send(self, call: Callable[[], Awaitable[T]], patience: float) -> T:
        replies = self._replies
        try:
            async with within(patience):
                result = await call()
        except QdrantFault as cause:
            if not self.down:
                if cause.pause or (cause.timed_out and replies == self._replies):
                    self.mark_down(cause)
                self._doubt(cause)
            raise StoreError(self._note(cause)) from cause
        self._replies += 1
        return result


class Writes(_Breaker):
    """A failure opens it for a pause that doubles. It is then half open, and lets one write through at a time.

    An urgent write is one that nothing else makes up for, such as a delete. It waits only for a Retry-After.
    """

    def __init__(self, url: str, timeout: float, doubt: Callable[[QdrantFault], None]) -> None:
        super().__init__(url, timeout, doubt)
        self._connections = {False: asyncio.Semaphore(_WRITE_CONNECTIONS), True: asyncio.Semaphore(_URGENT_CONNECTIONS)}
        self._open: set[asyncio.Task[Any]] = set()
        self._pause = 0.0
        """The last pause, which is zero while the breaker is closed."""
        self._paused_until = self._asked_until = 0.0

    @property
    def failure(self) -> str:
        return self._last if self._pause else self.recent_failure

    def try_again(self) -> None:
        self._pause, self._paused_until, self._last_at = 0.0, self._asked_until, -math.inf

    async def run(self, call: Callable[[], Awaitable[T]], urgent: bool) -> T:
        """A write goes on if its caller gives up, so that it still shows whether Qdrant is stuck."""
        self._require_turn(urgent)
        if self._pause and self._open and not urgent:
            raise WriteError(self._last)
        if len(self._open) >= _MAX_WAITING:
            raise WriteError("too many writes are waiting for Qdrant")
        task = asyncio.create_task(self._send(call, urgent))
        self._open.add(task)
        task.add_done_callback(self._finished)
        await asyncio.wait([task])
        if task.cancelled():
            raise WriteError("the store is closed")
        return task.result()

    async def close(self) -> None:
        for task in self._open:
            task.cancel()
        await asyncio.gather(*self._open, return_exceptions=True)

    def _require_turn(self, urgent: bool) -> None:
        now = time.monotonic()
        if urgent and now < self._asked_until:
            self._paused_until = max(self._paused_until, self._asked_until + _HEAD_START)
        if now < (self._asked_until if urgent else self._paused_until):
            raise WriteError(self._last)

    async def _send(self, call: Callable[[], Awaitable[T]], urgent: bool) -> T:
        try:
            async with self._connections[urgent]:
                self._require_turn(urgent)
                with _after(self._timeout, partial(self._hold, self._replies)):
                    async with within(max(self._timeout, CHORE_SECONDS)):
                        result = await call()
        except QdrantFault as cause:
            self._back_off(cause, urgent)
            self._doubt(cause)
            raise WriteError(self._last) from cause
        self._replies += 1
        if not urgent and time.monotonic() >= self._paused_until:  # A full collection takes deletes and nothing else.
            self._pause = 0.0
        return result

    def _hold(self, replies: int) -> None:
        """If none has finished meanwhile, the writes that are open keep waiting, and no other joins them."""
        if replies == self._replies:
            self._note(QdrantFault("did not finish a write in time, as when one of its nodes hangs"))
            self._pause = self._pause or _FIRST_PAUSE

    def _back_off(self, cause: QdrantFault, urgent: bool) -> None:
        self._note(cause)
        now = time.monotonic()
        if now >= self._paused_until:  # Else it failed with the one that began this pause.
            self._pause = min(2 * self._pause, _LONGEST_PAUSE) or _FIRST_PAUSE
            self._paused_until = now + self._pause
        if cause.pause:
            self._asked_until = now + cause.pause
            self._paused_until = max(self._paused_until, self._asked_until + (_HEAD_START if urgent else 0))

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._open.discard(task)
        if not task.cancelled():
            task.exception()  # Its caller may have gone.
