"""Admission: decides, once and at the edge, whether a request may keep its parsed body in memory.

A body arrives in a `Spool`. If the memory budget has space, the request is admitted: it holds a permit until it ends,
and the cache takes part. If not, it waits its turn to be parsed and rewritten, and goes to the model from a spool,
uncached. The turns are first come, first served, and none lasts for an upload or for a call to the model.
"""

import asyncio
import os
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from typing import IO, Generic, NamedTuple, Self, TypeVar

from groundedcache.pipeline.call import RefusedError, is_light, on_thread
from groundedcache.protocols.body import most_values

T = TypeVar("T")

MIB = 2**20
LARGEST_CACHED = 4 * MIB
_PIECE_BYTES = 32 * 1024
_BYTES_A_REQUEST, _BYTES_A_VALUE = 64 * 1024, 100
_COPIES = 5
"""A request holds its bytes, its parsed texts, their chunks, the rest, and a rewritten body."""
_HEADROOM = 4


class Budget:
    """A number of bytes that all open requests share."""

    def __init__(self, size: int) -> None:
        self.size = self.free = size


class Permit:
    """One holder's share of a budget. It grows only while several times as much is free, so small ones always fit."""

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


class Spool:
    """Holds a body's bytes in memory while the budget allows, and otherwise in a nameless file."""

    def __init__(self, memory: Budget, disk: Budget) -> None:
        self._in_memory, self._on_disk = Permit(memory), Permit(disk)
        self._buffer, self._size = bytearray(), 0
        self._file: IO[bytes] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __len__(self) -> int:
        return self._size

    async def __aiter__(self) -> AsyncIterator[bytes]:
        for at in range(0, self._size, _PIECE_BYTES):
            yield self.read(at, _PIECE_BYTES)
            await asyncio.sleep(0)  # A socket that is never full would otherwise keep the event loop to itself.

    def read(self, at: int = 0, most: int | None = None) -> bytes:
        size = self._size if most is None else most
        return (
            os.pread(self._file.fileno(), size, at) if self._file else bytes(memoryview(self._buffer)[at : at + size])
        )

    async def write(self, data: bytes) -> None:
        """Raises RefusedError if neither memory nor the disk has space."""
        if not self._file and self._in_memory.grow(len(data)):
            self._buffer += data
        else:
            try:
                await self._spill(self._buffer)
                self._buffer = bytearray()
                self._in_memory.release()
                await self._spill(data)
            except OSError as error:
                raise RefusedError(503, f"the sidecar has no space for this body just now: {error}") from error
        self._size += len(data)

    def close(self) -> None:
        if self._file:
            self._file.close()
        self._buffer, self._size, self._file = bytearray(), 0, None
        self._in_memory.release()
        self._on_disk.release()

    async def _spill(self, data: bytes | bytearray) -> None:
        if not self._on_disk.grow(len(data)):
            raise OSError("too many large bodies are open")
        self._file = self._file or tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 (closed in `close`)
        view = memoryview(data)
        while view := view[self._file.write(view[: 8 * MIB]) :]:  # noqa: ASYNC110 (it only lets others run)
            await asyncio.sleep(0)


class Arrival(NamedTuple, Generic[T]):
    """A body that has been received, and the function that parses it."""

    spool: Spool
    parse: Callable[[bytes], T]


class Admission:
    def __init__(self, memory_bytes: int = 160 * MIB, disk_bytes: int = 3072 * MIB) -> None:
        self.memory, self.disk, self._turn = Budget(memory_bytes), Budget(disk_bytes), asyncio.Lock()

    def spool(self, stack: ExitStack) -> Spool:
        return stack.enter_context(Spool(self.memory, self.disk))

    async def spooled(self, data: bytes, stack: ExitStack) -> Spool:
        await (spool := self.spool(stack)).write(data)
        return spool

    async def admit(self, arrival: Arrival[T], stack: ExitStack) -> T | None:
        """Parses the body if it may stay parsed until `stack` closes. It never waits for another request."""
        spool, permit = arrival.spool, Permit(self.memory)
        stack.callback(permit.release)
        if len(spool) <= LARGEST_CACHED and permit.grow(_BYTES_A_REQUEST + _COPIES * len(spool)):
            raw = spool.read()
            if permit.grow(_BYTES_A_VALUE * most_values(raw)):
                spool.close()
                return arrival.parse(raw) if is_light(raw) else await on_thread(arrival.parse, raw)
        permit.release()
        return None

    @asynccontextmanager
    async def in_turn(self, arrival: Arrival[T]) -> AsyncIterator[T]:
        """Parses a body that was not admitted. The next one waits until the block ends, which must let go of it."""
        async with self._turn:
            yield await on_thread(lambda: arrival.parse(arrival.spool.read()))

    @asynccontextmanager
    async def parsed(self, arrival: Arrival[T]) -> AsyncIterator[T]:
        """Parses a body for brief work that waits for neither a caller nor a model's answer."""
        with ExitStack() as stack:
            if (admitted := await self.admit(arrival, stack)) is not None:
                yield admitted
            else:
                async with self.in_turn(arrival) as value:
                    yield value
