"""Every entry is dropped when the policy's `epoch` changes. The scope only hides them, until a revert."""

import logging
from contextlib import suppress

from groundedcache.answers.entries import Entries
from groundedcache.store.base import StoreError

log = logging.getLogger(__name__)


class Epoch:
    """The store keeps the last epoch, for a change that comes while no sidecar runs."""

    def __init__(self, entries: Entries) -> None:
        self.entries = entries
        self._wanted: int | None = None
        self._since = 0.0
        self._must_drop = self._is_stored = False

    def follow(self, epoch: int) -> None:
        """The caller names the epoch before any request is made under it."""
        if epoch != self._wanted:
            self._must_drop, self._is_stored = self._wanted is not None, False
            self._wanted, self._since = epoch, self.entries.clock()

    async def settle(self) -> None:
        """What fails is left for the next call. The sweep reports a failing store."""
        wanted, since, store = self._wanted, self._since, self.entries.store
        if self._is_stored or wanted is None:
            return
        with suppress(StoreError):
            stored = None if self._must_drop else await store.get_epoch()
            if self._must_drop or stored not in (None, wanted):
                deleted = await self.entries.purge("all", "", since)
                log.info("the epoch is now %d; entries deleted: %d", wanted, deleted)
            if stored != wanted:
                await store.put_epoch(wanted, since)
            self._is_stored = since == self._since
