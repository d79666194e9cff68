"""A circuit breaker stands between the sidecar and a Qdrant server, so that a failing server holds up few requests."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from functools import partial
from typing import TypeVar

from groundedcache.store.backend import StoreError, WriteError
from groundedcache.store.shared.client import QdrantFault, after, within

T = TypeVar("T")

_MAX_CALLS = 4096
_URGENT_CONNECTIONS = 4
_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 8.0
_HEAD_START = 4.0
"""After a rate limit, urgent calls have the server to themselves for this long, which covers the next sweep."""
_REPORTED_SECONDS = 5.0
"""A failure is reported for this long, so that a short one is seen and a repeated one does not flap."""


class CircuitBreaker:
    """A failure opens it for a pause that doubles. It is then half open, and lets one trial call through at a time.

    Where the owner probes the server, no request has to be the trial. Such a breaker starts open and only `reset`
    closes it, and a failure that may be one call's own is left for the probe to judge.

    An urgent call is one that nothing else makes up for, such as a delete. It waits only for a Retry-After.
    """

    def __init__(self, url: str, timeout: float, connections: int, *, is_probed: bool) -> None:
        self._url, self._timeout, self._is_probed = url, timeout, is_probed
        self._error = StoreError if is_probed else WriteError
        self._connections = {False: asyncio.Semaphore(connections), True: asyncio.Semaphore(_URGENT_CONNECTIONS)}
        self._calls = self._replies = 0
        self._pause, self._open_until = (_FIRST_PAUSE, math.inf) if is_probed else (0.0, 0.0)
        self._cause, self._reported_until = f"Qdrant at {url} has not answered yet", -math.inf
        self.retry_after = 0.0
        """Qdrant has asked to be left alone until this time."""

    @property
    def is_closed(self) -> bool:
        return not self._pause

    @property
    def failure(self) -> str:
        """Says why the breaker is not closed, or else why a call has just failed."""
        return self._cause if self._pause or time.monotonic() < self._reported_until else ""

    def trip(self, cause: QdrantFault) -> None:
        self._note(cause)
        now = time.monotonic()
        if now >= self._open_until:  # Otherwise the call failed together with the one that began this pause.
            self._pause = min(2 * self._pause, _LONGEST_PAUSE) or _FIRST_PAUSE
            self._open_until = math.inf if self._is_probed else now + self._pause
        if cause.pause:
            self.retry_after = now + cause.pause
            self._open_until = max(self._open_until, self.retry_after + _HEAD_START)

    def reset(self) -> None:
        self._pause, self._open_until = 0.0, self.retry_after

    def require_turn(self, urgent: bool = False) -> None:
        if time.monotonic() < (self.retry_after if urgent else self._open_until):
            raise self._error(self._cause)

    async def run(self, call: Callable[[], Awaitable[T]], patience: float = 0, urgent: bool = False) -> T:
        """The call may take the timeout or `patience`, whichever is longer, from when it has a connection."""
        self.require_turn(urgent)
        if self._pause and self._calls and not urgent:
            raise self._error(self._cause)
        if self._calls >= _MAX_CALLS:
            raise self._error("too many calls are waiting for Qdrant")
        self._calls += 1
        try:
            async with self._connections[urgent]:
                self.require_turn(urgent)
                result = await self._send(call, max(self._timeout, patience))
        finally:
            self._calls -= 1
        self._replies += 1
        if not urgent and time.monotonic() >= self._open_until:  # A full collection takes deletes and nothing else.
            self._pause = 0.0
        return result

    async def _send(self, call: Callable[[], Awaitable[T]], seconds: float) -> T:
        replies = self._replies
        try:
            with nullcontext() if self._is_probed else after(self._timeout, partial(self._hold, replies)):
                async with within(seconds):
                    return await call()
        except QdrantFault as cause:
            if not self._is_probed or cause.pause or (cause.timed_out and replies == self._replies):
                self.trip(cause)
            elif self.is_closed:
                self._note(cause)
            raise self._error(self._cause) from cause

    def _note(self, cause: QdrantFault) -> None:
        self._cause = f"Qdrant at {self._url} {cause}"
        if self.is_closed:
            self._reported_until = time.monotonic() + _REPORTED_SECONDS

    def _hold(self, replies: int) -> None:
        """If no call has finished meanwhile, those under way keep waiting, and no other joins them."""
        if replies == self._replies:
            self._note(QdrantFault("did not finish a write in time, as when one of its nodes hangs"))
            self._pause = self._pause or _FIRST_PAUSE
