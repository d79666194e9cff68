"""A back end only moves points, and this is all that it must do. The Edge worker imports this, so it stays light."""

from collections.abc import AsyncIterator, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from groundedcache.domain.fault import Fault

FORMAT = 1
"""This versions a point's payload. No back end finds, counts, overwrites or deletes a point of a later format."""

VECTOR = "text"
"""The vector has a name because only then may a point go without one."""

Kind = Literal["entry", "pin", "chunk", "lease", "purge", "sighting", "epoch", "addition", "erasure"]
Order = Literal["newest", "oldest"]
Only = Literal["absent", "unchanged"] | None
"""A write may require that a point is not stored, or that it (one point) is stored with the same `time`."""

TICK = 1e-6
"""Times that differ by less are the same, since a server's JSON parser may round the last digit."""


class StoreError(Exception):
    """The store could not do what was asked. The message says why, and the request goes on without the cache."""


class WriteError(StoreError):
    """A shared store refused or held a write. Its reads go on, and its `faults` give the cause."""


class Point(NamedTuple):
    id: str
    payload: dict[str, Any]
    """`format`, `owner`, `kind`, `keys` and `time` are indexed. See `records` for the rest."""
    vector: list[float] | None = None


class Where(NamedTuple):
    owner: str
    kind: Kind
    ids: Sequence[str] | None = None
    keys: Sequence[Sequence[int]] = ()
    """A point must have one key from each group."""
    since: float | None = None
    before: float | None = None
    without: int | None = None
    """A point must lack this key."""


class Wait(NamedTuple):
    """A deleted point can be decoded from Qdrant's files until a compaction has rewritten the live ones.

    That costs time in proportion to the points, so both back ends put it off for longer as they grow.
    """

    shortest: float
    for_each_point: float
    longest: float

    def seconds(self, points: int) -> float:
        return min(max(self.shortest, self.for_each_point * points), self.longest)


AFTER_EXPIRY = Wait(120, 0.1, 1800)
"""This runs from the first entry that expired or was evicted."""
BETWEEN_PURGES = Wait(10, 0.01, 240)
"""This runs from the end of the last compaction, so that constant purges do not keep a store busy."""


class Backend(Protocol):
    """Every failure is a StoreError."""

    shared: bool

    @property
    def faults(self) -> list[Fault]:
        """Lists what is amiss although reads work."""

    @property
    def writes_fail(self) -> bool:
        """Tells whether a shared store is waiting for a write to succeed."""

    async def upsert(self, points: Sequence[Point], urgent: bool = False, only: Only = None) -> None:
        """After a failure, a shared store drops writes for a while unless they are urgent."""

    async def fetch(self, ids: Sequence[str], vectors: bool) -> list[Point]: ...

    async def glance(self, ids: Sequence[str], wheres: Sequence[Where]) -> tuple[list[Point], list[bool | None]]:
        """Fetches points, and tells in the same round trip whether each `Where` matches any, or None if unsure."""

    async def first(self, where: Where, order: Order, limit: int, payloads: bool) -> list[Point]:
        """A server may cap the limit. Without `payloads`, a point has only its `time` and `weight`."""

    async def nearest(self, where: Where, vector: list[float], limit: int) -> list[Point]:
        """Returns the points with their vectors."""

    async def count(self, where: Where) -> int: ...

    async def delete(self, where: Where) -> int: ...

    async def scrub(self, now: float) -> None:
        """Asks that what has been deleted soon leave the files too."""

    async def compact(self, now: float, sweeps: bool) -> None:
        """A shared store makes room and erases at this call. The embedded store's worker keeps its own time."""

    async def require_room(self) -> None:
        """Raises while writes would be refused for lack of space."""

    async def close(self) -> None: ...


def stored_bytes(point: Point) -> int:
    """Estimates a point's size on disk, with its share of the indexes."""
    payload = point.payload
    return 600 + len(payload.get("data", "")) + 2 * len(point.vector or ()) + 20 * len(payload.get("keys", ()))


async def pages(backend: Backend, where: Where, payloads: bool = True, size: int = 64) -> AsyncIterator[list[Point]]:
    """Yields each matching point once, newest first. Points may be written or deleted meanwhile."""
    tied: set[str] = set()  # Those already given that are as old as the last, and so come again.
    while page := await backend.first(where, "newest", size + len(tied), payloads):
        last, new = page[-1].payload["time"], [point for point in page if point.id not in tied]
        where = where._replace(before=last + TICK if new else last - TICK)
        tied = {point.id for point in page if point.payload["time"] < where.before}
        yield new
