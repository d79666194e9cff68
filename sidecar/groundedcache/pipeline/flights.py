"""Identical requests that are open together, called twins, share one call to the model (single-flight).

A flight is one call. It runs in a task of its own, so it outlives a leader who hangs up while a twin still wants it,
and it is cancelled when nobody does. What a twin does depends on the flights that it finds.

    The flight is                             A plain twin   A streaming twin
    a stream with no token yet                waits          waits
    a stream that is recorded from its start  waits          reads it from the start
    a plain call, or a stream too long        waits          waits, but no longer than the patience
    whole, or has failed                      looks in the cache again, and else makes its own call

A plain call shows no progress, so a slow one looks like a hung one. When every flight has been silent for the
patience, one twin hedges with a call of its own. Each further flight doubles the patience.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress

from groundedcache.pipeline.forward import Fresh, Head, Piece
from groundedcache.pipeline.plan import Plan
from groundedcache.state.runtime import Permit, Runtime

PATIENCE_SECONDS = 4.0
LIVELY_SECONDS = 1.0
"""A twin starts to read a stream only if it moved this recently, since after its first byte there is no way back."""
_MOST_DOUBLINGS = 3
_READ_AHEAD_PIECES = 8
_BYTES_A_PIECE = 64

Fly = Callable[["Flight"], Awaitable[None]]


class Reader:
    """A reader is one request's place in a flight's reply. Reading raises whatever ended the flight."""

    def __init__(self, flight: "Flight") -> None:
        self.flight, self.unread = flight, deque(flight.recording or ())
        flight.readers.add(self)

    async def head(self) -> Head:
        flight = self.flight
        while not flight.head:
            if flight.error:
                raise flight.error
            await flight.changed.wait()
        return flight.head

    async def pieces(self) -> AsyncIterator[bytes]:
        flight = self.flight
        while self.unread or not flight.is_over:
            if self.unread:
                yield b"".join(self.unread.popleft() for _ in range(min(len(self.unread), _READ_AHEAD_PIECES)))
            else:
                _wake(flight.drained)
                await flight.changed.wait()
        if flight.error:
            raise flight.error

    def close(self) -> None:
        self.flight.readers.discard(self)
        _wake(self.flight.drained)
        self.flight.twins.drop_unwanted()


class Flight:
    def __init__(self, runtime: Runtime, twins: "_Twins", plan: Plan, form: object, fly: Fly) -> None:
        self.twins, self.began, self.form = twins, plan.began, form
        self._clock, self._permit, self.progressed = runtime.clock, Permit(runtime.memory), runtime.clock()
        self.head: Head | None = None
        self.error: Exception | None = None
        self.fresh: Fresh | None = None
        self.on_landing: Callable[[], object] | None = None
        """This stores the reply. It runs just after the readers have passed on the last part, and before any repeat."""
        self.recording: list[bytes] | None = [] if form else None
        self.has_tokens = self.has_failed = self.is_over = False
        self.readers, self.changed, self.drained = set[Reader](), asyncio.Event(), asyncio.Event()
        self._task = asyncio.create_task(self._run(fly))

    async def emit(self, part: Head | Piece) -> None:
        """Passes a part of the reply to the readers. A stream that is not recorded goes at the slowest one's pace."""
        if isinstance(part, Head):
            self.head = part
        else:
            self._record(part)
        _wake(self.changed)
        if self.on_landing:
            asyncio.get_running_loop().call_soon(self._land)
        while not self.recording and any(len(reader.unread) > _READ_AHEAD_PIECES for reader in self.readers):
            await self.drained.wait()

    def cancel(self) -> None:
        if self.on_landing:
            self._land()
        self._task.cancel()
        self._permit.release()

    def suits(self, form: object) -> bool:
        return self.recording is not None and form == self.form

    def _land(self) -> None:
        """Stores a whole reply, and sends the waiting twins back to the cache."""
        store, self.on_landing = self.on_landing, None
        if store:
            store()
        self.twins.end()

    def _record(self, piece: Piece) -> None:
        for reader in self.readers:
            reader.unread.append(piece.data)
        if self.recording is not None and self._permit.grow(_BYTES_A_PIECE + len(piece.data)):
            self.recording.append(piece.data)
        else:
            self.recording = None
        if piece.advances:
            self.progressed, self.has_tokens = self._clock(), True
            _wake(self.twins.changed)
        if piece.failed:
            self.has_failed = True
            self._land()

    async def _run(self, fly: Fly) -> None:
        try:
            await fly(self)
        except Exception as error:
            self.error, self.has_failed = error, True
        self.is_over = True
        _wake(self.changed)
        asyncio.get_running_loop().call_soon(self._land)


class _Twins:
    """This holds the flights for one name, and counts the requests that wait for them."""

    def __init__(self, unlist: Callable[[], object]) -> None:
        self.flights, self._unlist = list[Flight](), unlist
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

    def deadline(self, form: object, arrived: float) -> float:
        """A streaming twin gains nothing from the progress of a flight that it cannot read."""
        if not (useful := [flight for flight in self.flights if not form or flight.suits(form)]):
            return min(arrived, max(flight.progressed for flight in self.flights)) + PATIENCE_SECONDS
        doublings = min(len(useful) - 1, _MOST_DOUBLINGS)
        return max(flight.progressed for flight in useful) + PATIENCE_SECONDS * (1 << doublings)


class Flights:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self.twins = runtime, dict[object, _Twins]()

    async def wait(self, plan: Plan) -> Reader | bool:
        """Gives a stream to read, True if a twin's call has ended, or False if it is this request's turn to call.

        After False the caller must `lead` without waiting for anything, or every twin would take the same turn.
        """
        if not self.twins or not (twins := self.twins.get(_name(plan))):
            return False
        form, clock = _form(plan), self._runtime.clock
        arrived, twins.waiting = clock(), twins.waiting + 1
        try:
            while not twins.has_ended:
                for flight in twins.flights:
                    if flight.suits(form) and flight.has_tokens and clock() - flight.progressed < LIVELY_SECONDS:
                        return Reader(flight)
                if (left := twins.deadline(form, arrived) - clock()) <= 0:
                    return False
                with suppress(TimeoutError):
                    async with asyncio.timeout(left):
                        await twins.changed.wait()
            return True
        finally:
            twins.waiting -= 1
            twins.drop_unwanted()

    def lead(self, plan: Plan, fly: Fly, *, is_shared: bool) -> Reader:
        """Starts a flight, which later twins can find if it is shared. `fly` makes the call, and emits its reply."""
        name, form = (_name(plan), _form(plan)) if is_shared else (object(), None)
        twins = self.twins.setdefault(name, _Twins(lambda: self.twins.pop(name)))
        twins.flights.append(flight := Flight(self._runtime, twins, plan, form, fly))
        return Reader(flight)


def _name(plan: Plan) -> object:
    """Twins have one key and the same ignored text, and no purge came between them."""
    assert plan.key
    return plan.key.id, plan.key.query.ignored, min(plan.began, plan.last_purge)


def _form(plan: Plan) -> object:
    """A stream is shared as it is, signatures and all, so only among twins with the very same prompt."""
    body = plan.call.body
    return (body.get("stream_options") or {}, plan.prompt, plan.call.conversation) if body.get("stream") else None


def _wake(event: asyncio.Event) -> None:
    """Wakes those who wait now, and no later ones."""
    event.set()
    event.clear()
