"""When a shard must be replaced for the sake of what was deleted from it. Runs in the worker."""

import time
from contextlib import suppress
from pathlib import Path

from groundedcache.store.erasure import AFTER_EXPIRY, BETWEEN_PURGES


class Scrub:
    def __init__(self, folder: Path, is_new: bool, points: int) -> None:
        """A file says that the shards hold no deleted entry. The first release wrote none, and never erased."""
        self._marker, self._rested = folder / "scrubbed", time.monotonic()
        self.due: float | None = None
        """When a rotation must begin."""
        if is_new:
            self.rotated()
        elif not self._marker.exists():
            self.purged(points)

    def deleting(self, points: int) -> None:
        """Before an entry is removed or replaced."""
        self._by(time.monotonic() + AFTER_EXPIRY.seconds(points))

    def purged(self, points: int) -> None:
        """Even a purge that deleted nothing may name an entry that expired a moment ago."""
        if not self._marker.exists():
            self._by(self._rested + BETWEEN_PURGES.seconds(points))

    def rotating(self) -> None:
        """All that was deleted until now is in the shard that is being emptied."""
        self.due = None

    def rotated(self) -> None:
        self._rested = time.monotonic()
        if self.due is None:
            with suppress(OSError):  # Without it, the next start rotates once more.
                self._marker.touch()

    def _by(self, due: float) -> None:
        if self.due is None:
            self._marker.unlink(missing_ok=True)
        self.due = min(due, self.due or due)
