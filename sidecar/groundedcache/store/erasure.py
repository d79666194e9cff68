"""The schedule on which deleted text leaves the files, for the embedded store and a server alike.

A deleted point can still be decoded from Qdrant's log and pages. The only sure way to be rid of it is compaction, which
rewrites the live points into new files. That costs time in proportion to the points, and so the waits grow with them.
"""

from typing import NamedTuple

WITH_TEXT = ("entry", "pin", "addition")
"""The kinds of point whose deletion calls for a compaction."""


class Wait(NamedTuple):
    shortest: float
    for_each_point: float
    longest: float

    def seconds(self, points: int) -> float:
        return min(max(self.shortest, self.for_each_point * points), self.longest)


AFTER_EXPIRY = Wait(120, 0.1, 1800)
"""From the first entry that expired or was evicted."""
BETWEEN_PURGES = Wait(10, 0.01, 240)
"""From the end of the last compaction, so that an app which purges all the time does not keep the store busy."""
