"""How much the embedded store may take. A pod that outgrows its emptyDir or its memory is evicted, GPU and all."""

import math
import os
from pathlib import Path
from typing import NamedTuple

from groundedcache.store.backend import Point, stored_bytes

KIB, MIB = 1 << 10, 1 << 20


class Bounds(NamedTuple):
    disk: int = 2048 * MIB
    """Everything in the store's folder, dead points and logs included. Past it, a whole shard is dropped."""
    live: int = 768 * MIB
    """The weight of the points that are kept. Past it, the oldest are evicted."""
    reserve: int = 32 * MIB
    """Free space on the volume below which nothing more is written."""
    dead_points: int = 5000
    """Deleted points that are never worth a compaction."""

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
