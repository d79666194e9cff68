"""The narrow boundary between what is stored and where. The Edge worker imports this, so it stays light."""

from collections.abc import AsyncIterator, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from groundedcache.domain.fault import Fault

FORMAT = 1
"""Of a point's payload. No back end finds, counts, overwrites or deletes a point of a later format."""

VECTOR = "text"
"""The vector has a name because only then may a point go without one."""

Kind = Literal["entry", "pin", "chunk", "lease", "purge", "sighting", "epoch", "addition", "erasure"]
Order = Literal["newest", "oldest"]
Only = Literal["absent", "unchanged"] | None
"""The condition of a write: that the point is not stored, or that it (one point) is stored with the same `time`."""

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
    """A key that a point must lack."""


class Backend(Protocol):
    """Every failure is a StoreError."""

    shared: bool

    @property
    def faults(self) -> list[Fault]:
        """Lists what is amiss although reads work."""

    @property
    def writes_fail(self) -> bool:
        """Whether a shared store is waiting for a write to succeed."""

    async def upsert(self, points: Sequence[Point], urgent: bool = False, only: Only = None) -> None:
        """After a failure, a shared store drops writes for a while unless they are urgent."""

    async def fetch(self, ids: Sequence[str], vectors: bool) -> list[Point]: ...

    async def glance(self, point_id: str, wheres: Sequence[Where]) -> tuple[list[Point], list[bool | None]]:
        """Fetches a point, and tells in the same round trip whether each of the others exists, or None if unsure."""

    async def exists(self, where: Where, surely: bool = True) -> bool:
        """Unless it is asked to be sure, it may say True from a filter in memory, and spare a round trip."""

    async def first(self, where: Where, order: Order, limit: int, payloads: bool) -> list[Point]:
        """A server may cap the limit. Without `payloads`, a point has only its `time` and `weight`."""

    async def nearest(self, where: Where, vector: list[float], limit: int) -> list[Point]:
        """The points come with their vectors."""

    async def count(self, where: Where) -> int: ...

    async def delete(self, where: Where) -> int: ...

    async def scrub(self) -> None:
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
