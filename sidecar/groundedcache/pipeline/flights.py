"""Single-flight: identical requests that are open together, called twins, share one call to the model.

A flight is one call. It runs in a task of its own, so it outlives a leader who hangs up while a twin still wants it,
and it is cancelled when nobody does. What a twin does depends on the state of the flights that it finds.

    State      Means                                     A plain twin   A streaming twin
    STARTING   a stream with no token yet                waits          waits
    STREAMING  a stream that is recorded from its start  waits          reads it from the start
    OPAQUE     a plain call, or a stream too long        waits          waits, but no longer than the patience
    ENDED      the reply is whole, or the call failed    looks in the cache again, and else makes its own call

A plain call shows no progress, so a slow one looks like a hung one. When every flight has been silent for the
patience, one twin hedges with a call of its own. Each further flight doubles the patience.
"""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from groundedcache.pipeline.admission import Budget, Permit
from groundedcache.pipeline.forward import Fresh, Head, Piece

PATIENCE_SECONDS = 4.0
LIVELY_SECONDS = 1.0
"""A twin starts to read a stream only if it moved this recently, since after its first byte there is no way back."""
_MOST_DOUBLINGS = 3
_READ_AHEAD_PIECES = 8
_BYTES_A_PIECE = 64


class State(Enum):
    STARTING = auto()
    STREAMING = auto()
    OPAQUE = auto()
    ENDED = auto()


_JOINABLE = (State.STARTING, State.STREAMING)


class Ticket(NamedTuple):
    """Says which flights a request may share."""

    name: object
    """Is equal for twins."""
    form: object
    """Is equal for twins that can take the same stream, and None for a plain request."""
    began: float


class Reader:
    """One request's place in a flight's reply."""

    def __init__(self, flight: "Flight") -> None:
        self.flight, self.unread = flight, deque(flight.recording)
        flight.readers.add(self)

    async def head(self) -> Head:
        """Raises UpstreamError."""
        flight = self.flight
        while not flight.head:
            if flight.error:
                raise flight.error
            await flight.changed.wait()
        return flight.head

    async def pieces(self) -> AsyncIterator[bytes]:
        """Raises UpstreamError."""
        flight = self.flight
        while self.unread or not flight.is_over:
            if not self.unread:
                _wake(flight.drained)
                await flight.changed.wait()
                continue
            yield b"".join(self.unread.popleft() for _ in range(min(len(self.unread), _READ_AHEAD_PIECES)))
        if flight.error:
            raise flight.error

    def close(self) -> None:
        self.flight.readers.discard(self)
        _wake(self.flight.drained)
        self.flight.twins.drop_unwanted()


class Flight:
    def __init__(self, twins: "_Twins", ticket: Ticket, fly: Callable[["Flight"], Awaitable[None]]) -> None:
        self.twins, self.ticket, self.progressed = twins, ticket, twins.clock()
        self.state = State.OPAQUE if ticket.form is None else State.STARTING
        self.head: Head | None = None
        self.error: Exception | None = None
        self.fresh: Fresh | None = None
        """Holds the reply, once it is whole."""
        self.is_over = self.has_failed = False
        self.recording, self.readers = list[bytes](), set[Reader]()
        self.changed, self.drained = asyncio.Event(), asyncio.Event()
        self.on_landing: Callable[[], object] | None = None
        """Stores the reply. It runs just after the readers have passed on the last part, and before any repeat."""
        self._permit = Permit(twins.memory)
        self._task = asyncio.create_task(self._run(fly))

    async def emit(self, part: Head | Piece) -> None:
        """Passes a part of the reply to the readers. A stream that is not recorded goes at the slowest one's pace."""
        if isinstance(part, Head):
            self.head = part
        else:
            self._record(part)
            for reader in self.readers:
                reader.unread.append(part.data)
        _wake(self.changed)
        if self.on_landing:
            asyncio.get_running_loop().call_soon(self.end)
        while not self.recording and any(len(reader.unread) > _READ_AHEAD_PIECES for reader in self.readers):
            await self.drained.wait()

    def end(self) -> None:
        """Stores a whole reply, and sends the waiting twins back to the cache."""
        if store := self.on_landing:
            self.on_landing = None
            store()
        self.state = State.ENDED
        self.twins.end()

    def cancel(self) -> None:
        if self.on_landing:
            self.end()
        self._task.cancel()
        self._permit.release()

    def suits(self, form: object) -> bool:
        return self.state in _JOINABLE and form == self.ticket.form

    def _record(self, piece: Piece) -> None:
        if piece.advances:
            self.progressed = self.twins.clock()
        if piece.failed:
            self.has_failed = True
            self.end()
        if self.state in _JOINABLE and self._permit.grow(_BYTES_A_PIECE + len(piece.data)):
            self.recording.append(piece.data)
            if piece.advances:
                self.state = State.STREAMING
                _wake(self.twins.changed)
        else:
            self.state, self.recording = State.OPAQUE if self.state in _JOINABLE else self.state, []

    async def _run(self, fly: Callable[["Flight"], Awaitable[None]]) -> None:
        try:
            await fly(self)
        except Exception as error:
            self.error, self.has_failed = error, True
        self.is_over = True
        _wake(self.changed)
        asyncio.get_running_loop().call_soon(self.end)


class _Twins:
    """The flights for one name, and the count of the requests that wait for them."""

    def __init__(self, memory: Budget, clock: Callable[[], float], unlist: Callable[[], object]) -> None:
        self.memory, self.clock, self._unlist = memory, clock, unlist
        self.flights: list[Flight] = []
        self.waiting, self.has_ended, self.changed = 0, False, asyncio.Event()

    def end(self) -> None:
        if not self.has_ended:
            self.has_ended = True
            self._unlist()
            _wake(self.changed)

    def drop_unwanted(self) -> None:
        for flight in [flight for flight in self.flights if not (flight.readers or self.waiting)]:
            flight.cancel()
            self.flights.remove(flight)
        if not self.flights:
            self.end()

    def lively_stream(self, form: object) -> Flight | None:
        streams = (flight for flight in self.flights if flight.state is State.STREAMING and flight.suits(form))
        return next((flight for flight in streams if self.clock() - flight.progressed < LIVELY_SECONDS), None)

    def deadline(self, form: object, arrived: float) -> float:
        """A streaming twin gains nothing from the progress of a flight that it cannot read."""
        if not (useful := [flight for flight in self.flights if form is None or flight.suits(form)]):
            return min(arrived, max(flight.progressed for flight in self.flights)) + PATIENCE_SECONDS
        doublings = min(len(useful) - 1, _MOST_DOUBLINGS)
        return max(flight.progressed for flight in useful) + PATIENCE_SECONDS * (1 << doublings)


class Flights:
    def __init__(self, memory: Budget, clock: Callable[[], float] = time.monotonic) -> None:
        self._memory, self._clock = memory, clock
        self._twins: dict[object, _Twins] = {}

    async def wait(self, ticket: Ticket) -> Reader | bool:
        """Gives a stream to read, True if a twin's call has ended, or False if it is this request's turn to call.

        After False the caller must `lead` without waiting for anything, or every twin would take the same turn.
        """
        if not (twins := self._twins.get(ticket.name)):
            return False
        arrived = self._clock()
        twins.waiting += 1
        try:
            while not twins.has_ended:
                if flight := twins.lively_stream(ticket.form):
                    return Reader(flight)
                if (left := twins.deadline(ticket.form, arrived) - self._clock()) <= 0:
                    return False
                with suppress(TimeoutError):
                    async with asyncio.timeout(left):
                        await twins.changed.wait()
            return True
        finally:
            twins.waiting -= 1
            twins.drop_unwanted()

    def lead(self, ticket: Ticket, fly: Callable[[Flight], Awaitable[None]]) -> Reader:
        """Starts a flight, which later twins can find. `fly` makes the call, and emits its reply."""
        if not (twins := self._twins.get(name := ticket.name)):
            twins = self._twins[name] = _Twins(self._memory, self._clock, lambda: self._twins.pop(name))
        twins.flights.append(flight := Flight(twins, ticket, fly))
        return Reader(flight)

    def wake(self) -> None:
        """Has every waiting twin look at the clock again."""
        for twins in self._twins.values():
            _wake(twins.changed)


def _wake(event: asyncio.Event) -> None:
    """Wakes those who wait now, and no later ones."""
    event.set()
    event.clear()
