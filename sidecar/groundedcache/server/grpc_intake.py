"""Receives gRPC messages a few at a time.

gRPC tells a message's size only once it holds all of it, so each that is being read may be of the largest size. A slow
uploader cannot keep its turn for long, though, or small calls would wait for it. Its message goes on arriving without
a turn, and is broken off if memory runs short.
"""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any
from weakref import WeakValueDictionary

import grpc

from groundedcache.pipeline.admission import Spool
from groundedcache.pipeline.call import RefusedError
from groundedcache.server.memory import is_memory_short

TURNS, TURNS_OF_A_CONNECTION = 3, 2
WATCH_SECONDS = 0.05


class Intake:
    def __init__(self, turn_seconds: float = 1.0, is_short: Callable[[], bool] = is_memory_short) -> None:
        self._turns, self._turn_seconds, self._is_short = asyncio.Semaphore(TURNS), turn_seconds, is_short
        self._connections: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def receive(self, context: grpc.aio.ServicerContext[Any, Any], limit: int, spool: Spool) -> None:
        """Writes the call's message into the spool. Raises RefusedError."""
        own = self._connections.setdefault(context.peer(), asyncio.Semaphore(TURNS_OF_A_CONNECTION))
        with ExitStack() as stack:
            async with own, self._turns:
                reading = asyncio.ensure_future(context.read())
                stack.callback(reading.cancel)
                await asyncio.wait([reading], timeout=self._turn_seconds)
                if reading.done():
                    return await _spool(reading.result(), limit, spool)
            while not reading.done():
                if self._is_short():
                    raise RefusedError(503, "the request arrives slowly and memory is short: send it again")
                await asyncio.wait([reading], timeout=WATCH_SECONDS)
            return await _spool(reading.result(), limit, spool)


async def _spool(message: object, limit: int, spool: Spool) -> None:
    if not isinstance(message, bytes):
        raise RefusedError(400, "the call has no request")
    if len(message) > limit:
        raise RefusedError(413, f"the request is larger than the limit of {limit} bytes")
    await spool.write(message)
