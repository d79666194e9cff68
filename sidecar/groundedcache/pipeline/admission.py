"""Admission decides, once and at the edge, whether a request may keep its parsed body in memory.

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

from groundedcache.pipeline.call import RefusedError, is_light
from groundedcache.protocols.body import most_values
from groundedcache.state.runtime import MIB, Permit, Runtime

T = TypeVar("T")

LARGEST_CACHED = 4 * MIB
_PIECE_BYTES = 32 * 1024
_BYTES_A_REQUEST, _BYTES_A_VALUE = 64 * 1024, 100
_COPIES = 5
"""A request holds its bytes, its parsed texts, their chunks, the rest, and a rewritten body."""


class Spool:
    """A spool holds a body's bytes in memory while the budget allows, and otherwise in a nameless file."""

    def __init__(self, runtime: Runtime, stack: ExitStack) -> None:
        """It is closed with `stack`."""
        self.runtime, self._in_memory, self._on_disk = runtime, Permit(runtime.memory), Permit(runtime.disk)
        self._buffer, self._size = bytearray(), 0
        self._file: IO[bytes] | None = None
        stack.callback(self.close)

    def __len__(self) -> int:
        return self._size

    async def __aiter__(self) -> AsyncIterator[bytes]:
        for at in range(0, self._size, _PIECE_BYTES):
            yield self.read(at, _PIECE_BYTES)
            await asyncio.sleep(0)  # A socket that is never full would otherwise keep the event loop to itself.

    def read(self, at: int = 0, most: int | None = None) -> bytes:
        size = self._size if most is None else most
        if self._file:
            return os.pread(self._file.fileno(), size, at)
        return bytes(memoryview(self._buffer)[at : at + size])

    async def write(self, data: bytes) -> Self:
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
        return self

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
    """An arrival is a body that has been received, with the function that parses it."""

    spool: Spool
    parse: Callable[[bytes], T]

    async def admit(self, stack: ExitStack) -> T | None:
        """Parses the body if it may stay parsed until `stack` closes. It never waits for another request."""
        spool, permit = self.spool, Permit(self.spool.runtime.memory)
        stack.callback(permit.release)
        if len(spool) <= LARGEST_CACHED and permit.grow(_BYTES_A_REQUEST + _COPIES * len(spool)):
            raw = spool.read()
            if permit.grow(_BYTES_A_VALUE * most_values(raw)):
                spool.close()
                return self.parse(raw) if is_light(raw) else await spool.runtime.threads.run(self.parse, raw)
        permit.release()
        return None

    @asynccontextmanager
    async def in_turn(self) -> AsyncIterator[T]:
        """Parses a body that was not admitted. The next one waits until the block ends, which must let go of it."""
        async with self.spool.runtime.turn:
            yield await self.spool.runtime.threads.run(lambda: self.parse(self.spool.read()))

    @asynccontextmanager
    async def parsed(self) -> AsyncIterator[T]:
        """Parses a body for brief work that waits for neither a caller nor a model's answer."""
        with ExitStack() as stack:
            if (admitted := await self.admit(stack)) is not None:
                yield admitted
            else:
                async with self.in_turn() as value:
                    yield value
