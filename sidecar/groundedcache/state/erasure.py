"""Takes purged and expired text out of memory.

Many small caches spare a request from reading the same words twice, and none knows which entry its text came from. So
they are all emptied: soon after a purge, once more for the work that was under way then, and at intervals for the sake
of what has expired.
"""

import math
import time
from collections.abc import Callable

from groundedcache.answers.local_models import LocalModels
from groundedcache.domain.memo import forget_texts
from groundedcache.prefix.restore import memo
from groundedcache.state.active import Active

LONGEST_GAP_SECONDS = 1800
SHORTEST_GAP_SECONDS = 60
"""An app that purges all the time must not keep the caches cold."""


class Erasure:
    def __init__(self, models: LocalModels, clock: Callable[[], float] = time.monotonic) -> None:
        self._models, self.clock = models, clock
        self._started, self._emptied, self._last_purge = clock(), -math.inf, (0, 0)
        self._owed = 0

    async def keep_up(self, active: Active) -> None:
        now, purges = self.clock(), active.entries.store.purges
        if purges.made and (id(purges), purges.made) != self._last_purge:
            self._last_purge, self._owed = (id(purges), purges.made), 2
        is_prompted = self._owed > 0
        rested = now - self._emptied if is_prompted else now - max(self._started, self._emptied)
        if rested < (SHORTEST_GAP_SECONDS if is_prompted else LONGEST_GAP_SECONDS):
            return
        self._emptied, self._owed = now, self._owed - is_prompted
        since = active.entries.clock() - active.policy.ttl
        active.recent_keys.clear()
        active.entries.forget(since)
        active.auditor.forget(math.inf if is_prompted else since)
        memo.forget()
        self._models.forget()
        forget_texts()
