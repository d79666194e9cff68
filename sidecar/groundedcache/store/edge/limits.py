"""The embedded store is bounded, because a pod that outgrows its emptyDir or its memory is evicted, GPU and all."""

import math
import os
from pathlib import Path
from typing import NamedTuple

from groundedcache.store.backend import Point, stored_bytes

KIB, MIB = 1 << 10, 1 << 20


class Bounds(NamedTuple):
    disk: int = 2048 * MIB
    """A whole shard is dropped once the store's folder takes more, dead points and logs included."""
    live: int = 768 * MIB
    """The oldest points are evicted once all together weigh more."""
    reserve: int = 32 * MIB
    """Nothing more is written once the volume has less free space."""
    dead_points: int = 5000
    """This many deleted points are never worth a compaction."""

    def within(self, volume: int) -> "Bounds":
        """Scales the bounds down for a volume that is smaller than `disk`."""
        share = min(1.0, 0.8 * volume / self.disk)
        return self._replace(disk=int(self.disk * share), live=int(self.live * share))


def weigh(point: Point) -> int:
    """Returns in KiB a point's size on disk, or twice its memory if that is more, so that one budget bounds both."""
    memory = 700 + 170 * len(point.payload.get("keys", ()))
    return math.ceil(max(stored_bytes(point), 2 * memory) / KIB)


def disk_use(folder: Path) -> int:
    """Counts the blocks really used, as kubelet does, because Edge's files are sparse."""
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            try:
                total += Path(parent, name).lstat().st_blocks * 512
            except FileNotFoundError:  # Edge renames its log files from another thread
                continue
    return total
