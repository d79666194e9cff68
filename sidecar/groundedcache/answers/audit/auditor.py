"""The auditor compares cached answers with fresh ones, evicts those that are shown wrong, and keeps the score."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any

from cachetools import LRUCache

from groundedcache.answers.audit.estimate import Samples, breached
from groundedcache.answers.audit.tuning import Tuning
from groundedcache.answers.entries import Entries
from groundedcache.answers.finding import Finding
from groundedcache.answers.local_models import LocalModels
from groundedcache.answers.pod_policy import Policy
from groundedcache.background import Jobs, OverloadedError
from groundedcache.domain.digest import digest
from groundedcache.domain.entry import Entry
from groundedcache.domain.query import Query
from groundedcache.domain.verdict import Reason
from groundedcache.models.folder import ModelError
from groundedcache.store.base import StoreError
from groundedcache.telemetry import attributes, tracing

log = logging.getLogger(__name__)

MAX_REGENERATIONS = 2
MAX_COMPARISONS = 256
MAX_NEAR_MISSES = 4
DISSENT_CHARACTERS = 2**20
PUBLIC_SAMPLE = 10
"""One miss in this many is looked up again, as if the documents were public."""
_ESTIMATED = (Reason.GATES_PASSED, Reason.IGNORED_TEXT)
"""The model never read the prompt of these hits. Only the others show its own noise."""


def spec_version(policy: Policy) -> str:
    return digest(str(policy.bundle.generation), policy.spec.model_dump_json(exclude_defaults=True))


class Auditor:
    """Each version of the spec has its own, since samples taken under other thresholds say nothing about these."""

    def __init__(self, policy: Policy, models: LocalModels, data_dir: Path) -> None:
        self.spec_version = spec_version(policy)
        self.exact = self.gated = self.fresh = Samples()
        self.tuning = Tuning(policy.profile.confidence)
        self._settings, self._models = policy.spec.audit, models
        self._regenerations = Jobs("audit", MAX_REGENERATIONS)
        self._comparisons = Jobs("comparison", MAX_COMPARISONS)
        self._near_misses = Jobs("comparison", MAX_NEAR_MISSES)
        self._dissent: LRUCache[tuple[str, float], str] = LRUCache(DISSENT_CHARACTERS, lambda text: len(text) + 100)
        self._marker = data_dir / "breached"
        self.breached = False
        with suppress(OSError):
            self.breached = self._marker.read_bytes() == self.spec_version.encode()
            if not self.breached:
                self._marker.unlink()

    def sample(
        self, hit: Finding, query: Query, entries: Entries, regenerate: Callable[[], Awaitable[str | None]]
    ) -> None:
        """The model may be asked again. Only `regenerate` holds the caller's credential, and it is never queued.

        A gated hit is always asked twice, which measures the model's own noise on the very same requests.
        """

        async def audit() -> None:
            with tracing.span("audit"):
                if not hit.entry or (first := await regenerate()) is None:
                    return
                doubted, gated = await self._compare(hit, query, first, entries), hit.reason in _ESTIMATED
                if (doubted or gated) and (second := await regenerate()) is not None:
                    if doubted and not await self._models.agree(query.question, hit.entry.answer, second):
                        await self._weigh(hit.entry, query, second, entries)
                    if gated:
                        sample = Samples.of(await self._models.agree(query.question, first, second))
                        self.fresh += sample

        if random.random() < self._settings.sample_rate:
            self._regenerations.start(self._sampled(query, audit))

    def shadow(self, hit: Finding, query: Query, fresh: str, entries: Entries) -> None:
        """No call is added, so an entry's second sample is the next request that it would have served."""
        self._comparisons.start(self._sampled(query, self._compare, hit, query, fresh, entries))

    def near_miss(self, miss: Finding, query: Query, fresh: str) -> None:
        """A miss that only the scorer's threshold caused shows, for free, what a lower one would have served.

        A sample of all misses shows in the same way what a lower `evidenceOverlap` would have served.
        """

        async def try_public(look_up: Callable[[], Awaitable[Finding]]) -> None:
            found = await look_up()
            # Few looks find an entry, and the first test for small talk takes seconds, so that test comes second.
            with suppress(ModelError, OverloadedError):
                if found.entry and not await self._models.says_nothing(query.question):
                    agreed = await self._models.agree(query.question, found.entry.answer, fresh)
                    self.tuning.public_samples += Samples.of(agreed)
                self.tuning.public_tried += found.reason is not Reason.OVERLOADED

        async def compare(entry: Entry, score: float) -> None:
            self.tuning.compared(score, await self._models.agree(query.question, entry.answer, fresh))

        if miss.runner_up and self.tuning.missed(miss.runner_up[1]):
            self._near_misses.start(self._sampled(query, compare, *miss.runner_up))
        if miss.if_public:
            self.tuning.public_misses += 1
            if self.tuning.public_misses % PUBLIC_SAMPLE == 0 and self._models.admission.is_idle:
                self._near_misses.start(try_public(miss.if_public))

    def forget(self, since: float) -> None:
        """The fresh answers that are held against entries made before then are dropped."""
        for key in [key for key in self._dissent if key[1] < since]:
            del self._dissent[key]

    async def close(self) -> None:
        for jobs in (self._regenerations, self._comparisons, self._near_misses):
            await jobs.close()

    async def _compare(self, hit: Finding, query: Query, fresh: str, entries: Entries) -> bool:
        """It counts one sample. The result is True if that disagreed and the entry is still in doubt."""
        assert hit.entry
        with tracing.span("compare") as span:
            agreed = await self._models.agree(query.question, hit.entry.answer, fresh)
            span.set_attributes(attributes.of_comparison(hit.entry.id, hit.reason, agreed))
        if agreed:
            self._dissent.pop((hit.entry.id, hit.entry.created), None)
        else:
            entries.served.disagreed(hit.entry, query, fresh, entries.clock())
        doubted = not agreed and await self._weigh(hit.entry, query, fresh, entries)
        await self._count(hit.reason, Samples.of(agreed))
        return doubted

    async def _weigh(self, entry: Entry, query: Query, fresh: str, entries: Entries) -> bool:
        """The entry goes if its evidence is against it, or two samples agree against it. True means that doubt remains.

        One sample alone proves nothing: at a high temperature it is as likely as the entry to be the poor one.
        """
        key = (entry.id, entry.created)
        if await self._models.contradicts(fresh, query):
            return False
        earlier = self._dissent.pop(key, None)
        if await self._models.contradicts(entry.answer, query):
            cause = "its evidence"
        elif earlier and await self._models.agree(query.question, earlier, fresh):
            cause = "two fresh answers"
        else:
            self._dissent[key] = fresh[: DISSENT_CHARACTERS // 32]
            return True
        log.info("a cached answer is evicted, since it disagrees with %s", cause, extra={"entry": entry.id})
        entries.served.evicting(entry, now := entries.clock())
        with suppress(StoreError):
            await entries.purge("entry", entry.id, now)
        return False

    async def _count(self, hit: Reason, sample: Samples) -> None:
        if hit not in _ESTIMATED:
            self.exact += sample
            return
        self.gated += sample
        if not self.breached and breached(self.gated, self._settings.max_false_hit_rate):
            self.breached = True
            log.warning("audit.maxFalseHitRate is breached: only exact reuse remains until the spec changes")
            with suppress(OSError):  # On a full disk the breach still holds, until a restart.
                await asyncio.to_thread(self._marker.write_text, self.spec_version)

    async def _sampled(self, query: Query, work: Callable[..., Coroutine[Any, Any, object]], *args: Any) -> None:
        """Small talk is no sample, since two replies to a greeting may differ and neither be wrong.

        Nor is one that the local models cannot take. Their fault is reported elsewhere.
        """
        with suppress(ModelError, OverloadedError):
            if not await self._models.says_nothing(query.question):
                await work(*args)
