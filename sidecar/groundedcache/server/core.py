"""The whole sidecar but its listeners: a pipeline over a state that follows its source."""

import asyncio
import logging
import os
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from groundedcache import __version__
from groundedcache.answers.audit.estimate import Samples
from groundedcache.answers.pod_policy import Pod
from groundedcache.background import Jobs, Worker
from groundedcache.domain.fault import Fault
from groundedcache.pipeline.forward import Forwarder
from groundedcache.pipeline.steps import Pipeline
from groundedcache.prefix.history import PrefixHistory
from groundedcache.prefix.serve.prewarm import warm_requests
from groundedcache.prefix.serve.workers import RESTORING, index_prefixes
from groundedcache.prefix.version import PrefixVersion
from groundedcache.resources.policy import Upstream
from groundedcache.server.exposition import exposition
from groundedcache.server.ledger import SAVE_SECONDS, Ledger
from groundedcache.server.purge_log import PurgeLog
from groundedcache.state.active import Active
from groundedcache.state.loading import Loaded, Loader, stamps
from groundedcache.state.manifest_files import ManifestFiles
from groundedcache.state.state import State
from groundedcache.state.upkeep import Upkeep
from groundedcache.telemetry.balance import Balance
from groundedcache.telemetry.losses import Losses
from groundedcache.telemetry.stats import PrefixUse, Stats
from groundedcache.telemetry.totals import totals_message
from groundedcache.upstream.context_lengths import ContextLengths
from groundedcache.upstream.headers import identify
from groundedcache.upstream.http_transport import HttpTransport
from groundedcache.upstream.network import Network, through_proxy, trusting
from groundedcache.upstream.transport import UpstreamError
from groundedcache.v1 import cache_pb2 as pb

log = logging.getLogger(__name__)

POLL_SECONDS = 0.1
INDEX_SECONDS = 10
"""The longest that a change waits for its prefixes to be indexed. After that, only the requests that use them wait."""
WARM_ATTEMPTS = 8


class SidecarCore:
    def __init__(self, pod: Pod, data_dir: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self.stats = Stats()
        self.ledger = Ledger(self.stats, data_dir)
        self.control_port = 0
        self.state = State(pod, data_dir, clock)
        self._upkeep, self._owns_folder = Upkeep(self.state.faults), False
        self.purges = PurgeLog(self.state)
        self._pod, self._http = pod, HttpTransport()
        self._sdk: Any = None
        self._network_settings: object = None
        self._network_faults: list[Fault] = []
        self.forwarder = Forwarder(self._http, self.stats, sdk=self._anthropic, clock=clock)
        self.pipeline = Pipeline(self.forwarder, self.stats, clock)
        self._warming = Jobs("pre-warming", 256)
        self._warmed: set[tuple[str, str]] = set()
        self._loading = Worker("loading", 1, 0)
        self._indexed: list[PrefixVersion] = []
        self._contexts = ContextLengths()

    async def apply(self, settings: Loaded) -> None:
        if settings.bundle or not self._network_settings:  # With its policy gone, a sidecar still needs its proxy.
            await self._connect(settings)
        await self.state.apply(settings)
        self._owns_folder = True
        self._upkeep.keep("SavingsUnsaved", self.ledger.save, every=SAVE_SECONDS)
        self.state.faults.set("network", *self._network_faults)  # Not before the policy that they are about.
        active = self.state.active
        if self.stats.losses.spec_version != active.auditor.spec_version:
            self.stats.losses, self.stats.balance = Losses(active.auditor.spec_version), Balance()
        self._follow_contexts(active)
        if active.policy.disabled:
            return
        current = {(name, history.current.version): history for name, history in active.policy.prefixes.items()}
        for version in current.keys() - self._warmed:
            self._warming.start(self._warm(active, current[version]))
        self._warmed = set(current)

    async def fit_to_model(self, source: Loader) -> None:
        """Runs before the first request, so that it gets no prefix that is too long for a model that is already up."""
        if isinstance(source, ManifestFiles):
            await self._contexts.asked.wait()
            if source.plan_for(self._contexts.by_model):
                await self.apply(await self._loading.run(source.load))

    async def follow(self, source: Loader, seen: object, applied: Callable[[], Awaitable[None]]) -> None:
        """Applies each change to the source's files since `seen`, their stamps, once its prefixes are indexed."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            try:
                if ((now := stamps(source.paths)) != seen) | source.plan_for(self._contexts.by_model):
                    seen = now
                    loaded = await self._loading.run(source.load)
                    prefixes = loaded.bundle.prefixes.values() if loaded.bundle else ()
                    with suppress(TimeoutError):
                        self._indexed = await asyncio.wait_for(index_prefixes(prefixes), INDEX_SECONDS)
                    await self.apply(loaded)
                    await applied()
            except Exception as error:
                log.exception("a change was not applied")
                self.state.faults.set("settings", Fault("BundleNotApplied", str(error)))

    def status(self) -> pb.GetStatusResponse:
        active, stats = self.state.active, self.stats
        tuning, judge = active.auditor.tuning, self.pipeline.judge
        return pb.GetStatusResponse(
            version=__version__,
            control_port=self.control_port,
            purges=self.purges.recent,
            bundle=active.digest,
            generation=active.policy.bundle.generation,
            faults=[pb.Fault(**vars(fault)) for fault in (*self.state.faults, *judge.faults(active.policy))],
            entries=active.entries.count,
            requests=stats.requests,
            exact_hits=stats.exact_hits,
            gated_hits=stats.gated_hits,
            misses=stats.misses,
            totals=totals_message(self.ledger.totals),
            prices=pb.Prices(**prices.model_dump()) if (prices := active.policy.spec.prices) else None,
            mode=active.policy.spec.mode,
            shared_store=active.entries.store.shared,
            confidence=active.policy.profile.confidence or 0,
            gated_samples=_samples(active.auditor.gated),
            exact_samples=_samples(active.auditor.exact),
            fresh_samples=_samples(active.auditor.fresh),
            lower_confidence=[
                pb.LowerConfidence(confidence=step, hits=tuning.hits[step], samples=_samples(tuning.samples[step]))
                for step in tuning.steps
            ],
            if_public=pb.IfPublic(
                hits=tuning.public_hits, tried=tuning.public_tried, samples=_samples(tuning.public_samples)
            ),
            balance=stats.balance.report(),
            exams=[
                pb.Exam(model=name, passed=marks.passed, unfit=_samples(marks.unfit), fit=_samples(marks.fit))
                for name, marks in judge.results(active.policy).items()
            ],
            breached=active.breached,
            context_tokens=self._contexts.by_model,
            lost_hits=stats.losses.report(had_traffic=bool(stats.requests)),
            requests_under_spec=stats.losses.requests,
            passed_through=stats.passed_through,
            prefixes=[
                pb.PrefixStatus(
                    name=name, version=history.current.version, requests=use.requests, usage=pb.Usage(**vars(use.usage))
                )
                for name, (history, use) in self._prefix_use().items()
            ],
        )

    def metrics(self) -> bytes:
        savings = {
            name: history.savings(use.usage, use.requests) for name, (history, use) in self._prefix_use().items()
        }
        return exposition(self.status(), self.stats, savings)

    async def close(self) -> None:
        self._loading.close()
        self._contexts.close()
        await self._upkeep.close()
        if self._owns_folder:
            await self.ledger.save()
        await self._warming.close()
        await self.pipeline.judge.close()
        await self.state.close()
        await self._http.close()
        if self._sdk:
            await self._sdk.close()

    async def _anthropic(self) -> Any:
        if not self._sdk:  # The SDK takes a second to import, and most sidecars never need it.
            module = await asyncio.to_thread(import_module, "groundedcache.upstream.anthropic_sdk")
            self._sdk = self._sdk or module.AnthropicTransport()
        self._sdk.network = self._http.network
        return self._sdk

    async def _connect(self, settings: Loaded) -> None:
        """Puts the proxy and the authorities in force. Equal settings keep their open connections."""
        upstream = settings.bundle.spec.upstream if settings.bundle else Upstream()
        url, credentials = upstream.url or self._pod.upstream_url, settings.secrets.proxy_credentials
        if (wanted := (url, upstream.proxy, credentials, upstream.ca_bundle)) == self._network_settings:
            return
        network, faults = Network(), []
        try:
            network = through_proxy(url, upstream.proxy, credentials, os.environ)
            if upstream.ca_bundle:
                network = replace(network, trust=await asyncio.to_thread(trusting, upstream.ca_bundle))
        except ValueError as error:
            faults.append(Fault("UpstreamInvalid", str(error)))
        self._http.network, self._network_settings, self._network_faults = network, wanted, faults

    def _follow_contexts(self, active: Active) -> None:
        policy, caller = active.policy, identify({}, active.secrets, require_token=False)
        is_wanted = policy.prefixes and policy.provider == "vLLM" and policy.upstream_url and not policy.disabled
        server = (policy.upstream_url, caller.identity, self._network_settings) if is_wanted else None
        self._contexts.follow(server, partial(self.forwarder.pass_through, policy, caller, "GET", "/v1/models", None))

    def _prefix_use(self) -> dict[str, tuple[PrefixHistory, PrefixUse]]:
        prefixes = self.state.active.policy.prefixes
        return {name: (history, self.stats.prefixes[name]) for name, history in prefixes.items()}

    async def _warm(self, active: Active, history: PrefixHistory) -> None:
        """Readies a new version here, then upstream. That is tried for minutes, as a sidecar starts before its vLLM."""
        await index_prefixes([history])
        caller = identify({}, active.secrets, require_token=False)
        requests = await RESTORING.run(warm_requests, history, active.policy.provider)
        for attempt in range(WARM_ATTEMPTS):
            try:
                while requests:
                    await self.forwarder.ask(active.policy, caller, *requests[0])
                    del requests[0]
                return
            except UpstreamError as error:
                log.warning("a prefix was not pre-warmed: %s", error)
                if error.status < 500:
                    return
            await asyncio.sleep(2 ** (attempt + 1))


def _samples(samples: Samples) -> pb.Samples:
    return pb.Samples(**vars(samples))
