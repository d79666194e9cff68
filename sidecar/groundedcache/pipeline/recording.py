"""Holds a sample of requests and their replies for whoever is recording. With nobody, it costs a request one test.

A sample stays only until its recorder collects it, for `LINGER_SECONDS` at most, and never reaches the disk.
"""

import asyncio
import logging
import random
import secrets
from dataclasses import dataclass

from groundedcache.domain.verdict import Reason
from groundedcache.pipeline.call import RefusedError
from groundedcache.pipeline.plan import Plan

log = logging.getLogger(__name__)

MOST_RECORDERS = 2
HELD_BYTES = 3 * 2**20
LINGER_SECONDS = 15


@dataclass(frozen=True)
class Capture:
    plan: Plan
    reply: bytes
    """The whole reply, as plain JSON."""
    answered: float
    """When the request that the model wrote this reply for began."""
    seconds: float
    hit: Reason | None = None


class _Recorder:
    def __init__(self, rate: float, tenant: str | None) -> None:
        self.timer: asyncio.TimerHandle | None = None
        self._rate, self._tenant = rate, tenant
        self._held: list[Capture] = []
        self._bytes = self._left_out = 0

    def offer(self, sample: Capture) -> None:
        call = sample.plan.call
        if self._tenant not in (None, call.options.tenant) or random.random() >= self._rate:
            return
        size = len(call.raw) + len(sample.reply)
        if self._bytes + size <= HELD_BYTES:
            self._bytes += size
            self._held.append(sample)
        else:
            self._left_out += 1

    def empty(self) -> tuple[list[Capture], int]:
        held, left_out = self._held, self._left_out
        self._held, self._bytes, self._left_out = [], 0, 0
        return [sample for sample in held if sample.answered > sample.plan.last_purge], left_out


class Recorders:
    def __init__(self, linger_seconds: float = LINGER_SECONDS) -> None:
        self._linger_seconds = linger_seconds
        self._running: dict[str, _Recorder] = {}

    def __bool__(self) -> bool:
        return bool(self._running)

    def begin(self, rate: float, tenant: str | None) -> str:
        if len(self._running) >= MOST_RECORDERS:
            raise RefusedError(429, f"{MOST_RECORDERS} recordings are running on this replica already")
        self._running[name := secrets.token_hex(16)] = _Recorder(rate, tenant)
        log.info("a recording of requests and replies has begun", extra={"rate": rate})
        return name

    def collect(self, name: str) -> tuple[list[Capture], int]:
        """The samples that no purge has overtaken, and how many more there was no room for."""
        if not (recorder := self._running.get(name)):
            raise RefusedError(404, "the recording has ended: the replica restarted, or was not called for too long")
        if recorder.timer:
            recorder.timer.cancel()
        recorder.timer = asyncio.get_running_loop().call_later(self._linger_seconds, self.end, name)
        return recorder.empty()

    def end(self, name: str) -> None:
        if self._running.pop(name, None):
            log.info("a recording has ended")

    def offer(self, sample: Capture) -> None:
        """A request that has no key, such as one marked no-store, is never recorded."""
        for recorder in self._running.values() if sample.plan.key else ():
            recorder.offer(sample)
