"""One policy's reconcile: gather, decide, apply. It only sequences the other modules."""

import os
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from pydantic import ValidationError

from groundedcache.bundle.codec import BundleError
from groundedcache.bundle.model import Bundle
from groundedcache.domain.fault import Fault
from groundedcache.resources.errors import describe
from groundedcache.resources.policy import PolicySpec
from groundedcache.resources.prefix import PrefixSpec
from groundedcache_operator.cluster.api import Api, ApiError
from groundedcache_operator.cluster.mirror import Mirror
from groundedcache_operator.compiler import Compiler
from groundedcache_operator.contents import Contents, Prefix
from groundedcache_operator.decide.bundle import bare_bundle
from groundedcache_operator.decide.placement import Surroundings, place, releases
from groundedcache_operator.decide.status import Outcome, fault_status, policy_status, prefix_status
from groundedcache_operator.delivery import Delivery
from groundedcache_operator.manifests.frozen import Frozen
from groundedcache_operator.manifests.sidecar import pod_labels
from groundedcache_operator.names import cache_name
from groundedcache_operator.objects import (
    BUDGET,
    POD,
    POLICY,
    PREFIX,
    SERVICE,
    WORKLOADS,
    Object,
    dig,
    is_deleting,
    name_of,
    served_by,
)
from groundedcache_operator.reasons import Reason
from groundedcache_operator.settings import Settings
from groundedcache_operator.sidecars import Sidecars
from groundedcache_operator.writer import Writer, timestamp

S = TypeVar("S", PolicySpec, PrefixSpec)

_QUIET_COMPILATION_SECONDS = 2


@dataclass(frozen=True)
class Shared:
    """What the reconciles of all policies use."""

    api: Api
    mirror: Mirror
    compiler: Compiler
    settings: Settings


class Reconciler:
    def __init__(self, shared: Shared, namespace: str, name: str, wake: Callable[[], None]) -> None:
        self._api, self._mirror, self._settings = shared.api, shared.mirror, shared.settings
        self._namespace, self._name = namespace, name
        self._writer = Writer(shared.api, shared.mirror)
        self._delivery = Delivery(shared.api, shared.mirror)
        self._contents = Contents(shared.api, shared.mirror, shared.compiler, wake)
        self._sidecars = Sidecars(shared.api)
        self._remembered: dict[str, Frozen] = {}

    @property
    def policy(self) -> Object | None:
        found = self._mirror.get(POLICY, self._namespace, self._name)
        return found if found and not is_deleting(found) else None

    async def reconcile(self) -> bool:
        """Returns whether the policy has settled: nothing is compiling, and no pod is behind."""
        policy = self.policy
        if policy is None:
            return await self._clean_up()
        spec = await self._spec(policy, PolicySpec)
        if spec is None:
            return True
        outcome, prefixes = await self._converge(policy, spec)
        await self._writer.status(policy, policy_status(policy, outcome, timestamp()))
        for resource in self._prefix_resources():
            if prefixes is None:
                await self._writer.status(resource, prefix_status(resource, None, outcome, timestamp()))
            elif (prefix := prefixes.get(name_of(resource))) and prefix.spec:
                await self._report_prefix(resource, prefix, outcome)
        compiling = any(prefix.job for prefix in (prefixes or {}).values())
        return not compiling and all(replica.has(outcome.digest) for replica in outcome.replicas)

    def close(self) -> None:
        self._contents.close()

    async def _converge(self, policy: Object, spec: PolicySpec) -> tuple[Outcome, Mapping[str, Prefix] | None]:
        """The prefixes are None if the bundle's ConfigMaps cannot be used."""
        pods = list(self._mirror.within(POD, self._namespace))
        replicas = await self._sidecars.poll(pods, pod_labels(self._name, spec))
        bundle = bare_bundle(policy, spec, replicas, self._settings.qdrant, os.environ)
        prefixes = corpus_fault = write_fault = None
        placement = place(policy, spec, self._surroundings(), self._settings)
        try:
            await self._delivery.read_back(policy)
            delivered = self._delivery.bundle or bundle
            prefixes = self._contents.prefixes(bundle, await self._prefix_specs(), delivered.prefixes)
            bundle, corpus_fault, is_new = await self._deliver(policy, bundle, prefixes)
            await self._sidecars.nudge(replicas, self._delivery.digest or "", is_new)
            write_fault = await self._writer.place(policy, placement)
        except BundleError as error:
            write_fault = error.fault
        except ApiError as error:
            if not error.is_refusal:
                raise
            write_fault = Fault(Reason.WRITE_REFUSED, str(error))
        workload, frozen = placement.workload, placement.frozen
        if write_fault:
            placement = replace(placement, frozen=Frozen.of(workload))
        else:
            self._remembered = {workload["metadata"]["uid"]: frozen} if workload and frozen else {}
        return Outcome(placement, bundle, self._delivery.digest, replicas, write_fault, corpus_fault), prefixes

    async def _deliver(
        self, policy: Object, bare: Bundle, prefixes: Mapping[str, Prefix]
    ) -> tuple[Bundle, Fault | None, bool]:
        """If the text is too large, the policy itself still goes out, with the text that was last delivered."""
        try:
            corpus = await self._contents.corpus(bare)
            histories = {name: prefix.history for name, prefix in sorted(prefixes.items()) if prefix.history}
            bundle = bare.model_copy(update={"corpus": corpus.texts, "prefixes": histories})
            return bundle, next(iter(corpus.faults), None), await self._delivery.write(policy, bundle)
        except BundleError as error:
            last = self._delivery.bundle or bare
            kept = {name: history for name, history in last.prefixes.items() if name in prefixes}
            bundle = bare.model_copy(update={"corpus": last.corpus if bare.spec.corpus else {}, "prefixes": kept})
            return bundle, error.fault, await self._delivery.write(policy, bundle)

    async def _report_prefix(self, resource: Object, prefix: Prefix, outcome: Outcome) -> None:
        fault = prefix.fault
        if prefix.job or not prefix.inputs or prefix.inputs[0] != PrefixSpec.model_validate(resource["spec"]):
            is_reported = dig(resource, "status", "observedGeneration") == resource["metadata"]["generation"]
            # A new operator compiles every prefix to learn whether its source changed. Most have not.
            is_recheck = prefix.history is not None and prefix.text is None
            if is_reported and (is_recheck or time.monotonic() - prefix.began < _QUIET_COMPILATION_SECONDS):
                return
            fault = Fault(Reason.COMPILING, "any earlier version stays in force meanwhile")
        elif prefix.history is not outcome.bundle.prefixes.get(name_of(resource)):
            fault = fault or outcome.corpus_fault or Fault(Reason.DELIVERING, "the new version is on its way")
        await self._writer.status(resource, prefix_status(resource, fault, outcome, timestamp()))

    async def _clean_up(self) -> bool:
        """Owner references remove what we made. This removes what we put in a user's workload."""
        if patches := releases(self._name, self._surroundings()):
            # Removing a sidecar rolls GPU pods, so the mirror's word is not enough.
            live = await self._api.get(POLICY, self._namespace, self._name)
            if live and not is_deleting(live):
                self._mirror.put(POLICY, live)
                return False
            for patch in patches:
                await self._writer.apply(patch)
        self._remembered = {}
        fault = Fault(Reason.POLICY_NOT_FOUND, f"GroundedCachePolicy {self._name} does not exist in this namespace")
        for resource in self._prefix_resources():
            await self._writer.status(resource, fault_status(resource, fault, timestamp()))
        return True

    async def _prefix_specs(self) -> dict[str, PrefixSpec | None]:
        return {name_of(found): await self._spec(found, PrefixSpec) for found in self._prefix_resources()}

    async def _spec(self, resource: Object, model: type[S]) -> S | None:
        """The API server has validated it already, but perhaps by the CRDs of another release."""
        try:
            return model.model_validate(resource["spec"])
        except ValidationError as error:
            fault = Fault(Reason.INVALID_SPEC, "; ".join(describe(error)))
            await self._writer.status(resource, fault_status(resource, fault, timestamp()))
            return None

    def _prefix_resources(self) -> list[Object]:
        resources = self._mirror.within(PREFIX, self._namespace)
        return [found for found in resources if served_by(found) == self._name and not is_deleting(found)]

    def _surroundings(self) -> Surroundings:
        mirror, namespace, name = self._mirror, self._namespace, cache_name(self._name)
        return Surroundings(
            policies=[found for found in mirror.within(POLICY, namespace) if not is_deleting(found)],
            workloads=[found for kind in WORKLOADS for found in mirror.within(kind, namespace)],
            service=mirror.get(SERVICE, namespace, name),
            budget=mirror.get(BUDGET, namespace, name),
            remembered=self._remembered,
        )
