"""The first step of a reconcile: reads what is known about one policy into a snapshot, and writes nothing.

Most comes from the mirror. What takes a call is fetched again only when its version has changed.
"""

import os
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from typing import TypeVar

from pydantic import ValidationError

from groundedcache.domain.fault import Fault
from groundedcache.resources.errors import describe
from groundedcache.resources.policy import PolicySpec
from groundedcache.resources.prefix import PrefixSpec
from groundedcache_operator import reasons
from groundedcache_operator.decide.placement import Surroundings
from groundedcache_operator.decide.replica import Replica, served_context
from groundedcache_operator.decide.snapshot import (
    Compiled,
    CorpusText,
    Delivered,
    PrefixInputs,
    PrefixView,
    Snapshot,
    UpstreamService,
)
from groundedcache_operator.gather.delivered import read_back
from groundedcache_operator.gather.reports import poll
from groundedcache_operator.gather.source_text import read_corpus, versions_of
from groundedcache_operator.gather.upstream_workloads import upstream_service, workloads_behind
from groundedcache_operator.kinds import BUDGET, CONFIG_MAP, DEPLOYMENT, POD, POLICY, PREFIX, SERVICE, WORKLOADS
from groundedcache_operator.manifests.pod_template import pod_labels
from groundedcache_operator.names import STORE_LABEL, cache_name, store_name
from groundedcache_operator.objects import (
    Object,
    dig,
    identity,
    is_deleting,
    is_made_for,
    name_of,
    policy_of,
    served_by,
    target_of,
    version_of,
)
from groundedcache_operator.policy_state import PolicyState, Shared

S = TypeVar("S", PolicySpec, PrefixSpec)


async def gather(shared: Shared, state: PolicyState) -> Snapshot:
    mirror, namespace, name, now = shared.mirror, state.namespace, state.name, shared.clock()
    policy, memory = await _policy(shared, state), state.memory
    spec = _parsed(policy, PolicySpec) if policy else None
    corpus, delivered, upstream = CorpusText(), memory.delivered, UpstreamService()
    service = budget = None
    replicas, provider = [], ""
    if policy and isinstance(spec, PolicySpec):
        pods, provider = mirror.within(POD, namespace), spec.upstream.provider
        replicas = await poll(pods, pod_labels(name, spec), memory.replicas, now)
        delivered = await read_back(shared, policy, delivered)
        corpus = await read_corpus(shared, state, spec.corpus)
        upstream = await upstream_service(shared, namespace, spec, memory.upstream_service)
        # The mirror holds only the Services and budgets that have our label, and a user's may have our name.
        at = namespace, cache_name(name)
        service = mirror.get(SERVICE, *at) or await shared.api.get(SERVICE, *at)
        budget = mirror.get(BUDGET, *at) or (None if spec.target_ref else await shared.api.get(BUDGET, *at))
    store_pods = await _store_pods(shared, state)
    others = [found for found in mirror.within(POLICY, namespace) if not is_deleting(found) and name_of(found) != name]
    policies = [policy, *others] if policy else others
    prefixes = sorted((found for found in mirror.within(PREFIX, namespace) if not is_deleting(found)), key=name_of)
    target = next((w for w in _workloads(shared, state) if policy and identity(w) == target_of(policy)), None)
    view = partial(_prefix, shared, state, provider, target, replicas, delivered)
    return Snapshot(
        name=name,
        policy=policy,
        spec=spec,
        around=Surroundings(policies, _workloads(shared, state), service, budget, now),
        prefixes=[view(found) for found in prefixes if served_by(found) == name],
        corpus=corpus,
        replicas=replicas,
        delivered=delivered,
        values=shared.values,
        environment=os.environ,
        now=now,
        timestamp=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        config_maps={name_of(found): version_of(found) for found in mirror.within(CONFIG_MAP, namespace)},
        upstream_service=upstream,
        upstream_workloads=workloads_behind(mirror, upstream),
        store_service=mirror.get(SERVICE, namespace, store_name(name)),
        store_pods=store_pods,
    )


async def _policy(shared: Shared, state: PolicyState) -> Object | None:
    """Removing a sidecar rolls GPU pods, so the mirror's word that a policy is gone is not enough for that."""
    found = shared.mirror.get(POLICY, state.namespace, state.name)
    is_gone = not found or is_deleting(found)
    if is_gone and state.name in map(policy_of, _workloads(shared, state)):
        found = await shared.api.get(POLICY, state.namespace, state.name)
    return found if found and not is_deleting(found) else None


async def _store_pods(shared: Shared, state: PolicyState) -> list[Object]:
    found = shared.mirror.get(DEPLOYMENT, state.namespace, store_name(state.name))
    if not found or not is_made_for(found, state.name) or dig(found, "status", "readyReplicas"):
        return []
    return await shared.api.items(POD, state.namespace, f"{STORE_LABEL}={state.name}")


def _workloads(shared: Shared, state: PolicyState) -> list[Object]:
    return [found for kind in WORKLOADS for found in shared.mirror.within(kind, state.namespace)]


def _prefix(
    shared: Shared,
    state: PolicyState,
    provider: str,
    target: Object | None,
    replicas: Sequence[Replica],
    delivered: Delivered,
    resource: Object,
) -> PrefixView:
    name, spec, bundle = name_of(resource), _parsed(resource, PrefixSpec), delivered.bundle
    compiled = state.compiled.get(name) or Compiled(bundle.prefixes.get(name) if bundle else None)
    if isinstance(spec, Fault):
        return PrefixView(name, resource, spec, compiled)
    versions = versions_of(shared, state, spec.source)
    known = compiled.inputs.served_context if compiled.inputs else None  # A restart of vLLM compiles nothing.
    context = served_context(spec.model, target, replicas) or known
    return PrefixView(name, resource, PrefixInputs(spec, provider, versions, context), compiled)


def _parsed(resource: Object, model: type[S]) -> S | Fault:
    """The API server has validated it already, but perhaps by the CRDs of another release."""
    try:
        return model.model_validate(resource["spec"])
    except ValidationError as error:
        return Fault(reasons.INVALID_SPEC, "; ".join(describe(error)))
