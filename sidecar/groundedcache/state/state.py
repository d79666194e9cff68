"""Turns settings into a running cache, and replaces only the parts that an edit touches."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from groundedcache.answers.audit.auditor import Auditor, spec_version
from groundedcache.answers.entries import Entries
from groundedcache.answers.epoch import Epoch
from groundedcache.answers.local_models import LocalModels
from groundedcache.answers.lookup import Answers
from groundedcache.answers.pod_policy import Pod, Policy
from groundedcache.background import Jobs
from groundedcache.bundle.model import Bundle
from groundedcache.corpus.retriever import Retriever
from groundedcache.domain.fault import Fault
from groundedcache.domain.secrets import Secrets
from groundedcache.models.embedder import Embedder
from groundedcache.resources.policy import PolicySpec
from groundedcache.resources.store import Qdrant, StoreSpec
from groundedcache.state.active import Active
from groundedcache.state.erasure import Erasure
from groundedcache.state.loading import Loaded
from groundedcache.state.upkeep import Faults, Upkeep
from groundedcache.store.base import StoreError
from groundedcache.store.migrations import Migration
from groundedcache.store.open import open_store, require_answer
from groundedcache.store.purges import By
from groundedcache.telemetry import tracing

log = logging.getLogger(__name__)

SWEEP_SECONDS = 3


class State:
    def __init__(self, pod: Pod, data_dir: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self.faults = Faults()
        self._pod, self._data_dir = pod, data_dir
        self._models = LocalModels()
        self._erasure = Erasure(self._models, clock)
        self._epoch: Epoch | None = None
        self._active: Active | None = None
        self._store_settings: object = None
        self._settings: Loaded
        self._has_reached_managed = False
        self._moves = Jobs("move to the policy's Qdrant", 1)
        self._otel: dict[str, str] | None = None
        self._upkeep = Upkeep(self.faults)
        self._applying = asyncio.Lock()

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
        await self._moves.close(grace=10)
        await self._upkeep.close()
        if self._active:
            await self._active.auditor.close()
            await self._active.entries.close()
        self._models.close()

    async def _apply(self, settings: Loaded) -> None:
        old, self._settings = self._active, settings
        bundle = settings.bundle or _pass_through(old)
        policy = Policy.of(bundle, self._pod)
        server, key = await self._server(bundle, settings.secrets)
        self._trace(bundle)
        load_models = self._models.load
        entries, _ = await asyncio.gather(
            self._entries(policy, server, key),
            self._upkeep.attempt("ModelUnavailable", load_models),
        )
        embed = self._models.embed_for_corpus
        retriever = old.retriever if old and old.entries is entries else None
        retriever = (retriever or Retriever(entries.store, embed)) if policy.spec.corpus else None
        same_spec = old and old.auditor.spec_version == spec_version(policy)
        auditor = old.auditor if old and same_spec else Auditor(policy, self._models, self._data_dir)
        answers = Answers(policy, entries, self._models)
        if not (old and retriever is old.retriever and bundle.corpus == old.policy.bundle.corpus):
            self._upkeep.keep("CorpusUnavailable", partial(retriever.sync, bundle.corpus) if retriever else None)
            await asyncio.sleep(0)  # The retriever learns of the new documents before any request can.
        self._active = Active(policy, settings.digest, settings.secrets, answers, auditor, retriever, embed)
        self.faults.set("settings", *settings.faults)
        self._upkeep.keep("ModelUnavailable", load_models if self.faults.has("ModelUnavailable") else None)
        sweep = partial(entries.sweep, policy.ttl, policy.spec.max_entries)
        self._upkeep.keep("StoreUnavailable", sweep if settings.bundle else None, every=SWEEP_SECONDS)
        self._upkeep.keep("StoreUnwatched", partial(self._watch, entries), every=SWEEP_SECONDS)
        key, managed = settings.secrets.managed_qdrant_key, bundle.managed_store
        move = partial(self._move_when_reached, managed, key) if managed and key and not server else None
        self._upkeep.keep("StoreUnreachable", move, every=SWEEP_SECONDS)
        migration = Migration(entries.store, self._models.embed_for_entry)
        self._upkeep.keep("StoreUnmigrated", migration.keep_up, every=SWEEP_SECONDS)
        self._follow_epoch(entries, policy.spec.epoch if settings.bundle else None)
        self._upkeep.keep("TextUnerased", partial(self._erasure.keep_up, self._active), every=SWEEP_SECONDS)
        if old and not same_spec:
            await old.auditor.close()
        if not old or old.digest != settings.digest:
            log.info("bundle %s is in force" if settings.digest else "there is no policy%s", settings.digest)

    async def _server(self, bundle: Bundle, secrets: Secrets) -> tuple[Qdrant | None, str]:
        """The embedded store serves until the operator's Qdrant has answered this pod, since nobody asked for it."""
        server, key = bundle.managed_store, secrets.managed_qdrant_key
        if bundle.spec.store.qdrant or not (server and key):
            return bundle.spec.store.qdrant, secrets.qdrant_key
        reach = partial(require_answer, server, key)
        if self._has_reached_managed or await self._upkeep.attempt("StoreUnreachable", reach):
            self._has_reached_managed = True
            return server, key
        return None, ""

    async def _move_when_reached(self, server: Qdrant, key: str) -> None:
        async def move() -> None:
            async with self._applying:
                await self._apply(self._settings)

        await require_answer(server, key)
        self._moves.start(move())  # It is a task of its own, because applying settings cancels this one.

    async def _entries(self, policy: Policy, server: Qdrant | None, key: str) -> Entries:
        owner, volume = policy.bundle.owner, policy.bundle.volume_bytes
        wanted = (owner, server and (server, key, volume))
        if self._active and wanted == self._store_settings:
            return self._active.entries
        if self._active and self._store_settings:
            self._store_settings = None
            self._upkeep.cancel()  # Its tasks would report the closed store as a fault.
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

    def _follow_epoch(self, entries: Entries, epoch: int | None) -> None:
        if not self._epoch or self._epoch.entries is not entries:
            self._epoch = Epoch(entries)
        if epoch is not None:
            self._epoch.follow(epoch)
        self._upkeep.keep("EpochUnsettled", self._epoch.settle, every=SWEEP_SECONDS)

    async def _watch(self, entries: Entries) -> None:
        """This runs apart from the sweep, whose deletes can be held for long. That reports an unreadable store."""
        with suppress(StoreError):
            await entries.watch()
        self.faults.set("store", *entries.store.faults)

    def _trace(self, bundle: Bundle) -> None:
        if bundle.otel == self._otel:
            return
        self._otel = bundle.otel
        try:
            tracing.configure("groundedcache", bundle.otel, {"groundedcache.policy": bundle.owner})
        except ValueError as error:
            self.faults.set("telemetry", Fault("TelemetryInvalid", str(error)))
        else:
            self.faults.set("telemetry")


def _pass_through(old: Active | None) -> Bundle:
    """With no policy, requests go where they last went, over the same listeners."""
    if not old:
        return Bundle.model_construct(namespace="", name="", spec=PolicySpec.model_construct())
    last = old.policy.bundle
    return last.model_copy(update={"spec": last.spec.model_copy(update={"corpus": None}), "corpus": {}, "prefixes": {}})
