"""When a shard must be replaced for the sake of what was deleted from it. Runs in the worker."""

import time
from contextlib import suppress
from pathlib import Path

from groundedcache.store.erasure import AFTER_EXPIRY, BETWEEN_PURGES


class Scrub:
    def __init__(self, folder: Path, is_new: bool, points: int) -> None:
        """A marker file says that the shards hold no deleted entry. The first release wrote none, and never erased."""
        self._marker, self._rested = folder / "scrubbed", time.monotonic()
        self.due: float | None = None
        """When a compaction must begin."""
        if is_new:
            self.compacted()
        elif not self._marker.exists():
            self.purged(points)

    def deleting(self, points: int) -> None:
        """The engine calls this before it removes or replaces an entry."""
        self._by(time.monotonic() + AFTER_EXPIRY.seconds(points))

    def purged(self, points: int) -> None:
        """Even a purge that deleted nothing may name an entry that expired a moment ago."""
        if not self._marker.exists():
            self._by(self._rested + BETWEEN_PURGES.seconds(points))

    def compacting(self) -> None:
        """All that was deleted until now is in the shard that is being emptied."""
        self.due = None

    def compacted(self) -> None:
        self._rested = time.monotonic()
        if self.due is None:
            with suppress(OSError):  # Without it, the next start compacts once more.
                self._marker.touch()

    def _by(self, due: float) -> None:
        if self.due is None:
            self._marker.unlink(missing_ok=True)
        self.due = min(due, self.due or due)
