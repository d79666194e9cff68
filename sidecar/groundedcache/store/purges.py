"""A sidecar remembers purges, so that it serves nothing that they cover, whatever the store says.

A delete is not enough. It can be refused, a node of a cluster can miss it, and an answer that was being written when it
ran arrives after it. So a purge is kept, as what it names and when it was made, until the policy's `ttl` has passed.
It covers the entries whose requests began before it. A journal in the data folder carries it over a restart, and a
notice in a shared store carries it to the other replicas.
"""

import asyncio
import math
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Literal

from groundedcache.domain.entry import Entry
from groundedcache.domain.fault import Fault
from groundedcache.domain.query import Query
from groundedcache.store.backend import TICK, Backend, StoreError, Where, pages
from groundedcache.store.journal import Journal, Line
from groundedcache.store.records import Record, Shelf

By = Literal["entry", "addition", "source", "tenant", "user", "all"]

MAX_PURGES = 10_000
"""Past it the oldest purge is forgotten, and every entry older than that purge is taken as covered."""
LATE_SECONDS = 20.0
"""A write may appear in a shared store this long after it was sent."""
FORGOTTEN = "forgotten"
"""This record, beside the epoch's, dates the last purge that was forgotten. It matters if `ttl` is raised later."""
_FLOOR, _ALL = "floor", "all"
_UNNAMED = "unnamed"
"""The entries of 0.1.0 do not say whose they are, so any purge of a tenant or a user covers them by this mark."""
_PAGE = 512
_RETRIES_AT_ONCE = 256


def is_named(entry: Entry, by: By, name: str) -> bool:
    asker = entry.query.asker
    match by:
        case "entry":
            return entry.id == name
        case "source":
            return name in entry.query.sources
        case "tenant":
            return not asker or asker.tenant == name
        case "user":
            return not asker or name in asker.users
    return by == "all"


class Purges:
    """A purge is known by its mark, which is a point's id or a search key, and so holds none of a user's text."""

    def __init__(self, backend: Backend, owner: str, journal: Journal | None) -> None:
        """Blocks while it reads the journal."""
        self._backend, self._journal = backend, journal
        self._entries, self._shelf = Shelf(owner, "entry"), Shelf(owner, "purge")
        self._additions = Shelf(owner, "addition")
        self._named = self._entries.key("named")
        self.made = 0
        """This counts the purges that this replica has learned of."""
        self._times: dict[str, float] = {}
        self._latest = self._floor = self._floor_in_flight = -math.inf
        self._unfinished: dict[str, bool] = {}
        """The delete or notice of these has not been written. The value is False while its first try is under way."""
        self._repeat: dict[str, float] = {}
        """Each of these is deleted once more at its time, for the sake of another replica's late write."""
        self._caught_up, self._read_at = not backend.shared, -math.inf
        self._reading = asyncio.Lock()
        for mark, time, finished in journal.read() if journal else ():
            self._remember(mark, time)
            if self._times.get(mark) == time and finished:
                self._unfinished.pop(mark, None)
            elif self._times.get(mark) == time:
                self._unfinished[mark] = True

    @property
    def faults(self) -> list[Fault]:
        if not any(self._unfinished.values()):
            return []
        message = "a purge holds on this replica, but the store has not taken it all, so others may serve its entries"
        return [Fault("PurgePending", message)]

    def hides(self, entry: Entry) -> bool:
        """Tells whether a purge covers an entry that the store or memory still has."""
        if entry.created > self._latest:
            return False
        return entry.created <= max(self._floor, self._last(self.marks(entry.id, entry.query)))

    def last(self, entry_id: str, query: Query) -> float:
        """Returns when a query's answer was last purged. One whose request began by then is not kept or shared."""
        return self.last_of(self.marks(entry_id, query) if self._times else ())

    def covers(self, addition: Record, about: Query) -> bool:
        """Tells whether the evidence that a conversation carries has been purged, by its own name or by its query."""
        return addition.time <= max(self.last("", about), self._last([self._mark("addition", addition.name)]))

    def last_by_name(self, entry_id: str, query: Query) -> float:
        """Returns when a purge last named the answer, or its source, tenant or user."""
        return self._last(mark for mark in self.marks(entry_id, query) if mark != _ALL)

    def marks(self, entry_id: str, query: Query) -> list[str]:
        """Lists the marks of every purge that would cover the answer to a query."""
        named = [_ALL, self._mark("entry", entry_id), *(f"key:{key}" for key in self._keys_naming(query))]
        return named if query.asker else [*named, _UNNAMED]

    def last_of(self, marks: Iterable[str]) -> float:
        return max(self._floor_in_flight, self._last(marks))

    def keys(self, query: Query) -> list[int]:
        """Returns the search keys by which purges find the query's entry."""
        return [*self._keys_naming(query), *([self._named] if query.asker else [])]

    async def purge(
        self, by: By, name: str, now: float, written: Callable[[], Awaitable[None]] | None = None, sparing: bool = False
    ) -> int:
        """Holds at once. After `written`, deletes and returns how many. If that raises, `retry` will see to it.

        Unless `sparing`, it also deletes what is dated after `now`, since another replica's clock may be ahead.
        """
        marks = [self._mark(by, name), *([_UNNAMED] if by in ("tenant", "user") else [])]
        for mark in marks:
            self._remember(mark, now)
            self._unfinished[mark] = False
        try:
            await self._append(marks)
            if written:
                await written()
            deleted = 0
            for mark in marks:
                time = self._times.get(mark, now)
                deleted += await self._carry_out(mark, time, now, before=time + TICK if sparing else None)
            return deleted
        except StoreError as error:
            message = "this replica no longer serves the entries, but they have not been deleted, and it keeps trying"
            raise StoreError(f"{message}: {error}") from error
        finally:
            self._unfinished |= {mark: True for mark in marks if mark in self._unfinished}

    async def retry(self, now: float, since: float) -> None:
        """Forgets the purges that cover only expired entries, and writes what is due for the others."""
        if self._times and min(self._times.values()) < since:
            for mark in [mark for mark, time in self._times.items() if time < since]:
                self._forget(mark)
            await self._append([_FLOOR])
            with suppress(StoreError):
                horizon = Shelf(self._shelf.owner, "epoch").seal(Record(FORGOTTEN, self._floor_in_flight))
                await self._backend.upsert([horizon])
        elif self._journal and self._journal.is_behind:
            await self._append([])
        unfinished = [mark for mark, is_due in self._unfinished.items() if is_due]
        repeats = [mark for mark, due in self._repeat.items() if due <= now]
        with suppress(StoreError):
            for mark in [*unfinished, *repeats][:_RETRIES_AT_ONCE]:
                time = self._times.get(mark, self._floor)
                if mark in self._unfinished:
                    await self._carry_out(mark, time, now, before=time + TICK)
                    if mark in self._unfinished:
                        return
                else:
                    if await self._delete(self._backend, mark, time + TICK):
                        await self._backend.scrub(now)
                    self._repeat.pop(mark, None)

    def repeat_all(self) -> None:
        """Has `retry` carry out every purge again, in a store that may be new."""
        self._unfinished |= dict.fromkeys(self._times, True)

    async def apply_to(self, former: Backend, done: dict[str, float], now: float) -> None:
        """Deletes from a former store what the purges cover, passing over those in `done` and adding the others."""
        for mark, time, _ in self._lines([_FLOOR, *self._times]):
            if done.get(mark) != time:
                await self._delete(former, mark, time + TICK)
                await former.scrub(now)
                done[mark] = time

    @property
    def recent_notices(self) -> Where:
        """Selects the notices that `read_notices` may not have seen."""
        since = self._read_at - LATE_SECONDS if math.isfinite(self._read_at) else None
        return Where(self._shelf.owner, "purge", since=since)

    async def read_notices(self, now: float, any_recent: bool) -> None:
        async with self._reading:
            if any_recent:
                await self._read(self.recent_notices)
            self._caught_up, self._read_at = True, now

    async def catch_up(self) -> None:
        """Nothing from a shared store may be served before this has returned once."""
        if not self._caught_up:
            async with self._reading:
                if not self._caught_up:
                    await self._read(self.recent_notices)
                    self._caught_up = True

    async def _read(self, where: Where) -> None:
        notices: list[Record] = []
        async for page in pages(self._backend, where, size=_PAGE):
            notices += filter(None, map(self._shelf.unseal, page))
            if len(notices) >= MAX_PURGES:
                break
        named = sorted((float(time), mark) for mark, time in (notice.name.split() for notice in notices))
        if len(notices) >= MAX_PURGES:  # The sweep has deleted older notices, or is about to.
            named.append((notices[-1].time, _FLOOR))
        if learned := [mark for time, mark in named if self._remember(mark, time)]:
            await self._append(learned)

    async def _carry_out(self, mark: str, time: float, now: float, before: float | None) -> int:
        """The delete comes first, since a full collection takes deletes and may then have room for the notice."""
        deleted, is_told = await self._delete(self._backend, mark, before), not self._backend.shared
        if not is_told:
            with suppress(StoreError):
                await self._backend.upsert([self._shelf.seal(Record(f"{mark} {time!r}", now))], urgent=True)
                is_told = True
        await self._backend.scrub(now)
        if is_told and self._times.get(mark, time) == time:  # Otherwise a later purge may have taken its place.
            self._unfinished.pop(mark, None)
            if self._backend.shared:
                self._repeat[mark] = now + LATE_SECONDS
            await self._append([mark])
        return deleted

    async def _delete(self, backend: Backend, mark: str, before: float | None) -> int:
        """Returns how many entries. The evidence that conversations carry has the same search keys, and goes too."""
        kind, _, value = mark.partition(":")
        if kind == "addition":
            await backend.delete(Where(self._entries.owner, "addition", [value], before=before))
            return 0
        ids, keys = [value] if kind == "id" else None, [[int(value)]] if kind == "key" else ()
        without = self._named if mark == _UNNAMED else None
        entries = Where(self._entries.owner, "entry", ids, keys, before=before, without=without)
        deleted = await backend.delete(entries)
        if not (ids or without):
            await backend.delete(entries._replace(kind="addition"))
        return deleted

    def _mark(self, by: By, name: str) -> str:
        if by == "all":
            return _ALL
        if by == "addition":
            return f"addition:{self._additions.point_id(name)}"
        return f"id:{self._entries.point_id(name)}" if by == "entry" else f"key:{self._entries.key(by, name)}"

    def _last(self, marks: Iterable[str]) -> float:
        return max((self._times.get(mark, -math.inf) for mark in marks), default=-math.inf)

    def _keys_naming(self, query: Query) -> list[int]:
        names = [("source", source) for source in query.sources]
        if asker := query.asker:
            names += [("user", user) for user in asker.users] + ([("tenant", asker.tenant)] if asker.tenant else [])
        return [self._entries.key(*name) for name in names]

    def _remember(self, mark: str, time: float) -> bool:
        """Returns whether it is news."""
        if time <= max(self._floor, self._times.get(mark, -math.inf)):
            return False
        self._latest, self.made = max(self._latest, time), self.made + 1
        if mark == _FLOOR:
            self._floor, self._floor_in_flight = time, max(self._floor_in_flight, time)
            return True
        self._times.pop(mark, None)
        self._times[mark] = time
        if len(self._times) > MAX_PURGES:
            self._forget(next(iter(self._times)))
        return True

    def _forget(self, mark: str) -> None:
        time = self._times.pop(mark)
        self._floor_in_flight = max(self._floor_in_flight, time)
        if self._backend.shared or mark in self._unfinished:  # The embedded store's deletes can be trusted.
            self._floor = max(self._floor, time)
        self._unfinished.pop(mark, None)
        self._repeat.pop(mark, None)

    async def _append(self, marks: list[str]) -> None:
        if self._journal:
            await self._journal.add(self._lines(marks), lambda: self._lines([_FLOOR, *self._times]))

    def _lines(self, marks: list[str]) -> list[Line]:
        times = ((mark, self._floor if mark == _FLOOR else self._times.get(mark, -math.inf)) for mark in marks)
        return [Line(mark, time, mark not in self._unfinished) for mark, time in times if math.isfinite(time)]
