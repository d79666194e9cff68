"""The core is the whole sidecar but its listeners: a pipeline over a state that follows its source."""

import asyncio
import logging
import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from groundedcache import __version__
from groundedcache.answers.audit.estimate import Samples
from groundedcache.answers.pod_policy import Pod
from groundedcache.domain.fault import Fault
from groundedcache.pipeline.forward import Forwarder, request_to
from groundedcache.pipeline.steps import Pipeline
from groundedcache.prefix.history import PrefixHistory
from groundedcache.prefix.serve.prewarm import warm_requests
from groundedcache.prefix.serve.workers import RESTORING, index_prefixes
from groundedcache.prefix.version import PrefixVersion
from groundedcache.resources.policy import Upstream
from groundedcache.server.ledger import SAVE_SECONDS, Ledger
from groundedcache.server.purge_log import PurgeLog
from groundedcache.state.active import Active
from groundedcache.state.loading import Loaded, Loader, stamps
from groundedcache.state.manifest_files import ManifestFiles
from groundedcache.state.runtime import Runtime
from groundedcache.state.state import State
from groundedcache.telemetry.totals import totals_message
from groundedcache.upstream.checks import context_lengths
from groundedcache.upstream.headers import identify
from groundedcache.upstream.http_transport import HttpTransport
from groundedcache.upstream.network import Network, through_proxy, trusting
from groundedcache.upstream.transport import UpstreamError
from groundedcache.v1 import cache_pb2 as pb

log = logging.getLogger(__name__)

POLL_SECONDS = 0.1
INDEX_SECONDS = 10
"""A change waits this long for its prefixes to be indexed. After that, only the requests that use them wait."""
WARM_ATTEMPTS = 8


class SidecarCore:
    def __init__(self, pod: Pod, data_dir: Path, runtime: Runtime | None = None) -> None:
        self.runtime, self.http, self._pod = runtime or Runtime(), HttpTransport(), pod
        self.state, self._forwarder = State(self.runtime, pod, data_dir), Forwarder(self.runtime, self.http)
        self.pipeline, self.purges = Pipeline(self._forwarder), PurgeLog(self.state)
        self.control_port = 0
        self._ledger, self._owns_folder = Ledger(self.runtime.stats, data_dir), False
        self._network_settings: object = None
        self._network_faults: list[Fault] = []
        self._warmed: set[tuple[str, str]] = set()
        self._indexed: list[PrefixVersion] = []
        self._contexts: dict[str, int] = {}
        self._contexts_server: object = None
        self._contexts_heard = asyncio.Event()

    async def apply(self, settings: Loaded) -> None:
        if settings.bundle or not self._network_settings:  # With its policy gone, a sidecar still needs its proxy.
            await self._connect(settings)
        await self.state.apply(settings)
        active, runtime, self._owns_folder = self.state.active, self.runtime, True
        runtime.keep("SavingsUnsaved", self._ledger.save, every=SAVE_SECONDS)
        runtime.report("network", *self._network_faults)  # They do not come before the policy that they are about.
        runtime.stats.follow_spec(active.auditor.spec_version)
        self._follow_contexts(active)
        if not active.policy.disabled:
            current = {(name, history.current.version): history for name, history in active.policy.prefixes.items()}
            for name, version in current.keys() - self._warmed:
                runtime.start(f"pre-warm {name}", partial(self._warm, active, current[name, version]))
            self._warmed = set(current)

    async def fit_to_model(self, source: Loader) -> None:
        """Runs before the first request, so that it gets no prefix that is too long for a model that is already up."""
        if isinstance(source, ManifestFiles) and self._contexts_server:
            await self._contexts_heard.wait()
            if source.plan_for(self._contexts):
                await self.apply(await asyncio.to_thread(source.load))

    async def follow(self, source: Loader, seen: object, applied: Callable[[], Awaitable[None]]) -> None:
        """Applies each change to the source's files since `seen`, their stamps, once its prefixes are indexed."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            try:
                if ((now := stamps(source.paths)) != seen) | source.plan_for(self._contexts):
                    seen = now
                    loaded = await asyncio.to_thread(source.load)
                    prefixes = loaded.bundle.prefixes.values() if loaded.bundle else ()
                    with suppress(TimeoutError):
                        self._indexed = await asyncio.wait_for(index_prefixes(prefixes), INDEX_SECONDS)
                    await self.apply(loaded)
                    await applied()
            except Exception as error:
                log.exception("a change was not applied")
                self.runtime.report("settings", Fault("BundleNotApplied", str(error)))

    def status(self) -> pb.GetStatusResponse:
        active, stats = self.state.active, self.runtime.stats
        tuning, judge, prefixes = active.auditor.tuning, self.pipeline.judge, active.policy.prefixes.items()
        return pb.GetStatusResponse(
            version=__version__,
            control_port=self.control_port,
            purges=self.purges.recent,
            bundle=active.digest,
            generation=active.policy.bundle.generation,
            faults=[pb.Fault(**vars(fault)) for fault in (*self.runtime.faults, *judge.faults(active.policy))],
            entries=active.entries.count,
            requests=stats.requests,
            exact_hits=stats.exact_hits,
            gated_hits=stats.gated_hits,
            misses=stats.misses,
            totals=totals_message(self._ledger.totals),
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
            context_tokens=self._contexts,
            lost_hits=stats.losses.report(had_traffic=bool(stats.requests)),
            requests_under_spec=stats.losses.requests,
            passed_through=stats.passed_through,
            prefixes=[stats.prefixes[name].report(name, history.current.version) for name, history in prefixes],
        )

    async def close(self) -> None:
        await self.state.close()
        if self._owns_folder:
            await self._ledger.save()
        await self.http.close()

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
        self.http.network, self._network_settings, self._network_faults = network, wanted, faults

    def _follow_contexts(self, active: Active) -> None:
        policy, caller = active.policy, identify({}, active.secrets, require_token=False)
        is_wanted = policy.prefixes and policy.provider == "vLLM" and policy.upstream_url and not policy.disabled
        server = (policy.upstream_url, caller.identity, self._network_settings) if is_wanted else None
        if server == self._contexts_server:
            return

        async def follow() -> None:
            async for by_model in context_lengths(self.http, request_to(policy, caller, "GET", "/v1/models")):
                self._contexts = by_model
                self._contexts_heard.set()

        self._contexts_server, self._contexts = server, {}
        self.runtime.start("context lengths", follow if server else None)

    async def _warm(self, active: Active, history: PrefixHistory) -> None:
        """Readies a new version here, then upstream. That is tried for minutes, as a sidecar starts before its vLLM."""
        await index_prefixes([history])
        caller = identify({}, active.secrets, require_token=False)
        requests = await RESTORING.run(warm_requests, history, active.policy.provider)
        for attempt in range(WARM_ATTEMPTS):
            try:
                while requests:
                    await self._forwarder.ask(active.policy, caller, *requests[0])
                    del requests[0]
                return
            except UpstreamError as error:
                log.warning("a prefix was not pre-warmed: %s", error)
                if error.status < 500:
                    return
            await asyncio.sleep(2 ** (attempt + 1))


def _samples(samples: Samples) -> pb.Samples:
    return pb.Samples(**vars(samples))
