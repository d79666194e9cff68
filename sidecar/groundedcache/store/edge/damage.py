"""Decides, after a crash, whether a shard's files are damaged. Nothing else may cost a shard its entries.

A full or failing volume, a lack of memory and a bug all end a worker as damage does. So a shard is put to a controlled
trial, each time in a new worker: the volume must have room, give back every byte and take a new shard, and the old
shard must still crash the worker that reads it through, twice.
"""

import errno
import logging
import os
import signal
from contextlib import suppress
from pathlib import Path

from groundedcache.store.backend import StoreError
from groundedcache.store.edge.limits import Bounds
from groundedcache.store.edge.process import WorkerProcess

log = logging.getLogger(__name__)

_TRIAL_SECONDS = 300.0
_NOT_DAMAGE = (errno.ENOSPC, errno.EDQUOT, errno.EIO, errno.EROFS, errno.EACCES, errno.EMFILE, errno.ENOMEM)


def is_crash(code: int, cause: str) -> bool:
    """Tells whether a worker ended in a way that damage can explain. One that hangs is killed, which is no crash."""
    return code not in (0, -signal.SIGKILL) and not any(os.strerror(number) in cause for number in _NOT_DAMAGE)


async def remove_damaged(shards: list[Path], dimensions: int, limits: Bounds, lock: int) -> bool:
    """Returns whether it removed any."""

    async def crashes(action: str, shard: Path) -> bool:
        worker = await WorkerProcess.start(lock)
        try:
            await worker.ask(("test_volume", (shard.parent, dimensions, limits)), _TRIAL_SECONDS)
            return await _is_ended_by(worker, (action, (shard, dimensions)))
        finally:
            await worker.stop(0)

    removed = False
    with suppress(StoreError):  # The volume has failed its test.
        for shard in shards:
            if await crashes("read_through", shard) and await crashes("read_through", shard):
                await crashes("remove", shard)
                log.warning("the files in %s were damaged, and are removed with the entries that they held", shard)
                removed = True
    return removed


async def _is_ended_by(worker: WorkerProcess, call: object) -> bool:
    try:
        await worker.ask(call, _TRIAL_SECONDS)
    except StoreError as error:
        return is_crash(await worker.stop(5), str(error))
    return False
