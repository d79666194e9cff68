"""A policy's lease in a shared collection says that the policy is alive, and which of its replicas sweeps.

The operator has no Qdrant key and sets no finalizer, so it cannot clean up after a deleted policy. Whichever sidecars
remain in the collection delete the points of a lapsed lease. The replica that wrote a lease last is the one that
sweeps. That takes no lock, since two that sweep at once do no harm.
"""

import json
import logging
import math
import uuid
from collections.abc import Iterable
from typing import NamedTuple, get_args

from groundedcache.store.backend import Backend, Kind, Point, Where
from groundedcache.store.records import Record, Shelf

GRACE_SECONDS = 3600
"""A lease outlasts the policy's `ttl` by this, so no entry that could be served is lost, even if clocks differ."""
RENEW_SECONDS = 5
TAKEOVER_SECONDS = 12
"""Another replica sweeps once the lease has gone this long without renewal."""
CLEAR_SECONDS = 60
_POLICIES_AT_ONCE = 8
_OWNED: tuple[Kind, ...] = tuple(kind for kind in get_args(Kind) if kind not in ("lease", "erasure"))
_SHELF = Shelf("leases", "lease")
"""No policy has this owner, since it has no slash."""

log = logging.getLogger(__name__)


class Lease(NamedTuple):
    holder: str = ""
    renewed: float = -math.inf
    entries: int = 0
    lapses: float = -math.inf


def lease_id(owner: str) -> str:
    return _SHELF.point_id(owner)


def read(points: Iterable[Point]) -> Lease:
    """Opens a stored lease. One of 0.1.0 has no data, and says only when it lapses."""
    record = next(map(_SHELF.unseal, points), None)
    return Lease(*json.loads(record.data or "[]")[:3])._replace(lapses=record.time) if record else Lease()


class OwnerLease:
    def __init__(self, backend: Backend, owner: str) -> None:
        self._backend, self._owner = backend, owner
        self.entries = 0
        """The replica that sweeps last counted this many of the policy's entries."""
        self._me, self._holder = uuid.uuid4().hex, ""
        self._renewed = self._cleared = self._refused = -math.inf
        self._ttl = 0.0

    def see(self, stored: Lease) -> None:
        self._holder, self._renewed = stored.holder, stored.renewed
        if stored.holder != self._me and stored.renewed > self._refused:
            self.entries = stored.entries

    def is_my_turn(self, now: float) -> bool:
        """While no replica can write the lease, each sweeps seldom. Its attempt also shows when writes work again."""
        if abs(now - self._refused) < TAKEOVER_SECONDS:
            return False
        return self._backend.writes_fail or self._holder == self._me or abs(now - self._renewed) > TAKEOVER_SECONDS

    async def keep(self, ttl: float, now: float, entries: int) -> None:
        """Renews the lease if that is due, and now and then clears out the policies whose leases have lapsed."""
        self.entries, age = entries, abs(now - self._renewed)
        if self._backend.writes_fail or (self._holder, self._ttl) != (self._me, ttl) or age >= RENEW_SECONDS:
            lease = Record(self._owner, now + ttl + GRACE_SECONDS, json.dumps([self._me, now, entries]).encode())
            refused, self._refused = self._refused, now
            await self._backend.upsert([_SHELF.seal(lease)], urgent=age > GRACE_SECONDS / 2)
            self._holder, self._renewed, self._refused, self._ttl = self._me, now, refused, ttl
        if abs(now - self._cleared) >= CLEAR_SECONDS:
            self._cleared = now
            lapsed = Where(_SHELF.owner, _SHELF.kind, before=now)
            for point in await self._backend.first(lapsed, "newest", _POLICIES_AT_ONCE, True):
                stale = _SHELF.unseal(point)
                if stale is None or await self._clear(stale, now):
                    await self._backend.delete(lapsed._replace(ids=[point.id]))

    async def _clear(self, lease: Record, now: float) -> bool:
        """Returns whether nothing is left. A pin stays until it expires, and what a returning policy wrote stays."""
        deleted = left = 0
        for kind in _OWNED:
            deleted += await self._backend.delete(Where(lease.name, kind, before=now if kind == "pin" else lease.time))
            left += await self._backend.count(Where(lease.name, kind))
        if deleted:
            log.info("deleted %d points of the policy %s, which no longer uses this Qdrant", deleted, lease.name)
        return not left
