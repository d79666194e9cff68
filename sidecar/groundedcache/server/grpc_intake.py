"""The intake receives gRPC messages a few at a time.

gRPC tells a message's size only once it holds all of it, so each that is being read may be of the largest size. A slow
uploader cannot keep its turn for long, though, or small calls would wait for it. Its message goes on arriving without
a turn, and is broken off if memory runs short.
"""

import asyncio
import os
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import grpc

from groundedcache.pipeline.admission import Spool
from groundedcache.pipeline.call import RefusedError

TURNS, TURNS_OF_A_CONNECTION = 3, 2
WATCH_SECONDS = 0.05


def is_memory_short() -> bool:
    """Tells whether the process holds three quarters of its container's limit, or of 1 GiB if there is none."""
    limit, pages = 2**30, 0
    with suppress(OSError, ValueError):
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        limit = int(Path("/sys/fs/cgroup/memory.max").read_text())
    return pages * os.sysconf("SC_PAGE_SIZE") > limit * 0.75


class Intake:
    def __init__(self, turn_seconds: float = 1.0, is_short: Callable[[], bool] = is_memory_short) -> None:
        self._turns, self._turn_seconds, self._is_short = asyncio.Semaphore(TURNS), turn_seconds, is_short
        self._connections: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def receive(self, context: grpc.aio.ServicerContext[Any, Any], limit: int, spool: Spool) -> None:
        """Writes the call's message into the spool. Raises RefusedError."""
        own = self._connections.setdefault(context.peer(), asyncio.Semaphore(TURNS_OF_A_CONNECTION))
        try:
            async with asyncio.timeout(None) as deadline:
                with ExitStack() as turn:
                    for semaphore in (own, self._turns):
                        await semaphore.acquire()
                        turn.callback(semaphore.release)
                    overdue = asyncio.get_running_loop().call_later(self._turn_seconds, self._watch, turn, deadline)
                    turn.callback(overdue.cancel)
                    message = await context.read()
                    overdue.cancel()  # A message that came in time keeps its turn while it is spooled.
                    if not isinstance(message, bytes):
                        raise RefusedError(400, "the call has no request")
                    if len(message) > limit:
                        raise RefusedError(413, f"the request is larger than the limit of {limit} bytes")
                    await spool.write(message)
        except TimeoutError:
            raise RefusedError(503, "the request arrives slowly and memory is short: send it again") from None

    def _watch(self, turn: ExitStack, deadline: asyncio.Timeout) -> None:
        """Takes a slow upload's turn away, and breaks it off once memory is short."""
        turn.close()
        if self._is_short():
            deadline.reschedule(0)
        else:
            turn.callback(asyncio.get_running_loop().call_later(WATCH_SECONDS, self._watch, turn, deadline).cancel)
