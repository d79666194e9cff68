"""The state turns settings into a running cache, and replaces only the parts that an edit touches."""

import asyncio
import logging
import math
from collections import deque
from functools import partial
from pathlib import Path

from groundedcache.answers.audit.auditor import Auditor, spec_version
from groundedcache.answers.entries import Entries
from groundedcache.answers.epoch import Epoch
from groundedcache.answers.local_models import LocalModels
from groundedcache.answers.lookup import Answers
from groundedcache.answers.pod_policy import Pod, Policy
from groundedcache.bundle.model import Bundle
from groundedcache.corpus.retriever import Retriever
from groundedcache.domain.fault import Fault
from groundedcache.domain.memo import forget_texts
from groundedcache.models.embedder import Embedder
from groundedcache.prefix.restore import memo
from groundedcache.resources.policy import PolicySpec
from groundedcache.resources.store import Qdrant, StoreSpec
from groundedcache.state.active import Active
from groundedcache.state.loading import Loaded
from groundedcache.state.pins import Pins
from groundedcache.state.runtime import Runtime
from groundedcache.store.base import StoreError
from groundedcache.store.migrations import Migration
from groundedcache.store.open import open_store, require_answer
from groundedcache.store.purges import By
from groundedcache.telemetry import tracing

log = logging.getLogger(__name__)

SWEEP_SECONDS = 3
ERASURE_SECONDS = 900
"""Purged and expired text must leave memory within an hour, and that may take two erasures."""
_TASKS_OF_A_STORE = ("CorpusUnavailable", "StoreUnavailable", "StoreUnwatched", "StoreUnmigrated", "EpochUnsettled")


class State:
    def __init__(self, runtime: Runtime, pod: Pod, data_dir: Path) -> None:
        self._runtime, self._pod, self._data_dir = runtime, pod, data_dir
        self._models, self._applying = LocalModels(), asyncio.Lock()
        self._active: Active | None = None
        self._epoch: Epoch | None = None
        self._store_settings: object = None
        self._otel: dict[str, str] | None = None
        self._has_reached_managed = False
        self._last_erasure = runtime.clock()
        self._purges_at_erasures: deque[object] = deque([None], maxlen=2)

    @property
    def active(self) -> Active:
        assert self._active, "apply() comes first"
        return self._active

    async def apply(self, settings: Loaded) -> None:
        """Raises StoreError if another process holds the data folder. Any other failure is a fault."""
        async with self._applying:
            await self._apply(settings)

    async def purge(self, by: By, name: str) -> int:
        """If an edit has closed the store, the next one has not heard of the purge, so it is made again there."""
        while True:
            entries = self.active.entries
            try:
                return await entries.purge(by, name)
            except StoreError:
                async with self._applying:
                    if self.active.entries is entries:
                        raise

    async def close(self) -> None:
        async with self._applying:  # A move to another store is not broken off.
            await self._runtime.close()
        if self._active:
            await self._active.auditor.close()
            await self._active.entries.close()
        self._models.close()

    async def _apply(self, settings: Loaded) -> None:
        old, runtime, models = self._active, self._runtime, self._models
        bundle = settings.bundle or _pass_through(old)
        policy = Policy.of(bundle, self._pod)
        server, key = await self._server(bundle, settings)
        self._trace(bundle)
        entries, has_models = await asyncio.gather(
            self._entries(policy, server, key), runtime.attempt("ModelUnavailable", models.load)
        )
        retriever, pins = (old.retriever, old.pins) if old and old.entries is entries else (None, Pins())
        retriever = (retriever or Retriever(entries.store, models.embed_for_corpus)) if policy.corpus else None
        same_spec = old and old.auditor.spec_version == spec_version(policy)
        auditor = old.auditor if old and same_spec else Auditor(policy, models, self._data_dir)
        if not (old and retriever is old.retriever and bundle.corpus == old.policy.bundle.corpus):
            runtime.keep("CorpusUnavailable", partial(retriever.sync, bundle.corpus) if retriever else None)
            await asyncio.sleep(0)  # The retriever learns of the new documents before any request can.
        parts = Answers(policy, entries, models), auditor, retriever, models.embed_for_corpus, pins
        self._active = Active(runtime, policy, settings.digest, settings.secrets, *parts)
        runtime.report("settings", *settings.faults)
        runtime.keep("ModelUnavailable", None if has_models else models.load)
        self._keep_up(self._active)
        if old and not same_spec:
            await old.auditor.close()
        if not old or old.digest != settings.digest:
            log.info("bundle %s is in force" if settings.digest else "there is no policy%s", settings.digest)

    def _keep_up(self, active: Active) -> None:
        """Starts the periodic tasks of a new snapshot, in place of the last one's."""
        entries, policy, keep = active.entries, active.policy, partial(self._runtime.keep, every=SWEEP_SECONDS)
        if not self._epoch or self._epoch.entries is not entries:
            self._epoch = Epoch(entries)
        if active.has_policy:
            self._epoch.follow(policy.spec.epoch)
        sweep = partial(entries.sweep, policy.ttl, policy.spec.max_entries)
        keep("StoreUnavailable", sweep if active.has_policy else None)
        keep("StoreUnwatched", partial(self._watch, entries, active.pins))
        keep("StoreUnmigrated", Migration(entries.store, self._models.embed_for_entry).keep_up)
        keep("EpochUnsettled", self._epoch.settle)
        keep("TextUnerased", partial(self._erase, active))

    async def _server(self, bundle: Bundle, settings: Loaded) -> tuple[Qdrant | None, str]:
        """The embedded store serves until the operator's Qdrant has answered this pod, since nobody asked for it."""
        server, key = bundle.managed_store, settings.secrets.managed_qdrant_key
        runtime, reason = self._runtime, "StoreUnreachable"

        async def move(server: Qdrant) -> None:
            await require_answer(server, key)
            await self.apply(settings)

        if bundle.spec.store.qdrant or not (server and key):
            server, key = bundle.spec.store.qdrant, settings.secrets.qdrant_key
        elif self._has_reached_managed or await runtime.attempt(reason, partial(require_answer, server, key)):
            self._has_reached_managed = True
        else:
            runtime.keep(reason, partial(move, server), retry=SWEEP_SECONDS)
            return None, ""
        runtime.keep(reason, None)
        return server, key

    async def _entries(self, policy: Policy, server: Qdrant | None, key: str) -> Entries:
        owner, volume = policy.bundle.owner, policy.bundle.volume_bytes
        wanted = (owner, server and (server, key, volume))
        if self._active and wanted == self._store_settings:
            return self._active.entries
        if self._active and self._store_settings:
            self._store_settings = None
            for reason in _TASKS_OF_A_STORE:  # They would report the closed store as a fault.
                self._runtime.keep(reason, None)
            await self._active.entries.close()
        opened = await open_store(
            StoreSpec(qdrant=server),
            owner=owner,
            embedder=Embedder.name,
            dimensions=Embedder.dimensions,
            data_dir=self._data_dir,
            api_key=key or None,
            volume=volume,
        )
        self._store_settings = wanted
        return Entries(opened)

    async def _watch(self, entries: Entries, pins: Pins) -> None:
        """This runs apart from the sweep, whose deletes can be held for long. That reports an unreadable store."""
        try:
            await entries.watch()
            await pins.retry(entries.store)  # By now this replica knows of the purges that it missed.
        except StoreError:
            pins.note_fault()
        self._runtime.report("store", *entries.store.faults)

    async def _erase(self, active: Active) -> None:
        """Empties the caches of users' text at intervals, since none knows which entry its text came from.

        What the audit and the pins hold is dropped whole twice after a purge, for the work that was under way then.
        """
        if self._runtime.clock() < self._last_erasure + ERASURE_SECONDS:
            return
        purges, since = active.entries.store.purges, active.entries.clock() - active.policy.ttl
        made = (id(purges), purges.made) if purges.made else None
        unpurged_since = since if made == self._purges_at_erasures[0] else math.inf
        self._last_erasure = self._runtime.clock()
        self._purges_at_erasures.append(made)
        active.recent_keys.clear()
        active.entries.forget(since)
        active.auditor.forget(unpurged_since)
        active.pins.forget(unpurged_since)
        memo.forget()
        self._models.forget()
        forget_texts()

    def _trace(self, bundle: Bundle) -> None:
        if bundle.otel == self._otel:
            return
        self._otel = bundle.otel
        try:
            tracing.configure("groundedcache", bundle.otel, {"groundedcache.policy": bundle.owner})
        except ValueError as error:
            self._runtime.report("telemetry", Fault("TelemetryInvalid", str(error)))
        else:
            self._runtime.report("telemetry")


def _pass_through(old: Active | None) -> Bundle:
    """With no policy, requests go where they last went, over the same listeners."""
    if not old:
        return Bundle.model_construct(namespace="", name="", spec=PolicySpec.model_construct())
    last = old.policy.bundle
    return last.model_copy(update={"spec": last.spec.model_copy(update={"corpus": None}), "corpus": {}, "prefixes": {}})
