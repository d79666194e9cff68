"""The first step of a reconcile reads what is known about one policy into a snapshot, and writes nothing.

Most comes from the mirror. A ConfigMap is fetched again only when its version has changed.
"""

import asyncio
import base64
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import TypeVar
from urllib.parse import urlsplit

import grpc
from pydantic import ValidationError

from groundedcache.bundle import codec
from groundedcache.domain.fault import Fault
from groundedcache.resources.errors import describe
from groundedcache.resources.policy import PolicySpec
from groundedcache.resources.prefix import PrefixSpec
from groundedcache.v1.cache_pb2 import GetStatusRequest
from groundedcache.v1.cache_pb2_grpc import CacheServiceStub
from groundedcache_operator import reasons
from groundedcache_operator.decide.placement import Surroundings, first_taken
from groundedcache_operator.decide.replica import Replica, served_context
from groundedcache_operator.decide.snapshot import Compiled, CorpusText, Delivered, PrefixInputs, PrefixView, Snapshot
from groundedcache_operator.gather.source_text import read_corpus, versions_of
from groundedcache_operator.manifests import owned
from groundedcache_operator.manifests.pod_template import pod_labels
from groundedcache_operator.names import (
    BUDGET,
    CONFIG_MAP,
    DEPLOYMENT,
    POD,
    POLICY,
    PORTS,
    PREFIX,
    SERVICE,
    STORE_LABEL,
    WORKLOADS,
    cache_name,
    slot_name,
    store_name,
)
from groundedcache_operator.objects import (
    Object,
    contains,
    dig,
    has_ended,
    has_labels,
    identity,
    is_deleting,
    is_made_for,
    name_of,
    policy_of,
    served_by,
    target_of,
    uid_of,
    version_of,
)
from groundedcache_operator.policy_state import PolicyState, Shared

S = TypeVar("S", PolicySpec, PrefixSpec)
_CALL_SECONDS = 2
_REPORT_LIFE_SECONDS = 30
_CHANNEL = (("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1))
_SERVICE_HOST = re.compile(r"([a-z][-a-z0-9]*)(?:\.([-a-z0-9]+)(?:\.svc(?:\..*)?)?)?")


async def gather(shared: Shared, state: PolicyState) -> Snapshot:
    mirror, namespace, name, now = shared.mirror, state.namespace, state.name, shared.clock()
    policy, memory = await _policy(shared, state), state.memory
    spec = _parsed(policy, PolicySpec) if policy else None
    corpus, delivered, upstream = CorpusText(), memory.delivered, []
    service = budget = None
    replicas, provider = [], ""
    if policy and isinstance(spec, PolicySpec):
        pods, provider = mirror.within(POD, namespace), spec.upstream.provider
        replicas = await _poll(pods, pod_labels(name, spec), memory.replicas, now)
        delivered = await _read_back(shared, policy, delivered)
        corpus = await read_corpus(shared, state, spec.corpus)
        upstream = await _upstream_workloads(shared, namespace, spec)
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
        upstream_workloads=upstream,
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


async def _poll(pods: list[Object], labels: Mapping[str, str], last: Sequence[Replica], now: float) -> list[Replica]:
    """Asks the live sidecars with these labels for their status. One missed call does not lose a pod's last report."""
    recent = {uid_of(replica.pod): replica for replica in last if now - replica.heard <= _REPORT_LIFE_SECONDS}
    live = [pod for pod in sorted(pods, key=name_of) if has_labels(pod, labels) and not is_deleting(pod)]
    return await asyncio.gather(*(_ask(pod, recent.get(uid_of(pod)), now) for pod in live if not has_ended(pod)))


async def _ask(pod: Object, last: Replica | None, now: float) -> Replica:
    if address := dig(pod, "status", "podIP"):
        host = f"ipv6:[{address}]" if ":" in address else f"ipv4:{address}"
        async with grpc.aio.insecure_channel(f"{host}:{PORTS['status']}", _CHANNEL) as channel:
            with suppress(grpc.aio.AioRpcError):
                report = await CacheServiceStub(channel).GetStatus(GetStatusRequest(), timeout=_CALL_SECONDS)
                return Replica(pod, report, now)
    return Replica(pod, last.report, last.heard) if last else Replica(pod, None)


async def _read_back(shared: Shared, policy: Object, last: Delivered) -> Delivered:
    """Reads the bundle back from its ConfigMaps, if they are not as we left them."""
    namespace, name = policy["metadata"]["namespace"], name_of(policy)
    every = {n: shared.mirror.get(CONFIG_MAP, namespace, slot_name(name, n)) for n in range(codec.SLOTS)}
    slots = {number: found for number, found in every.items() if found}
    if taken := first_taken(name, slots.values()):
        return Delivered(slots, last.bundle, fault=taken)
    if slots != last.slots:
        files: dict[str, bytes] = {}
        for known in slots.values():
            found = await shared.api.get(CONFIG_MAP, namespace, name_of(known))
            files |= {name: base64.b64decode(data) for name, data in (found or {}).get("binaryData", {}).items()}
        last = await asyncio.to_thread(_open, files, Delivered(slots, last.bundle))
    # Slots left by an earlier policy of this name give their history, but are written again to change owner.
    is_ours = all(contains(found["metadata"], owned.ownership(policy)) for found in slots.values())
    return last if is_ours else replace(last, index=None)


def _open(files: dict[str, bytes], unread: Delivered) -> Delivered:
    """A bundle that is whole and yet cannot be read is a later release's. Any other is missing or damaged."""
    index = None
    try:
        index = codec.read_index(files.get(codec.INDEX, b""))
        return replace(unread, index=index, bundle=codec.unpack(index.model_copy(update={"features": []}), files))
    except codec.BundleError as error:
        if isinstance(error, codec.NewerBundleError) or (index and error.fault.reason == "BundleInvalid"):
            advice = "upgrade the operator, or delete the bundle's ConfigMaps to start its history afresh"
            return replace(unread, fault=Fault("BundleTooNew", f"{error}; {advice}"))
        return unread


async def _upstream_workloads(shared: Shared, namespace: str, spec: PolicySpec) -> list[Object]:
    """Returns the workloads behind a standalone policy's `upstream.url`, if that names a Service in the cluster."""
    at = None if spec.target_ref else _service_in(spec.upstream.url or "", namespace)
    workloads = [found for kind in WORKLOADS for found in shared.mirror.within(kind, at[0])] if at else []
    if not at or not workloads:  # A public host, or a namespace that is not watched, costs no call.
        return []
    selector = dig(await shared.api.get(SERVICE, *at), "spec", "selector")
    return sorted((w for w in workloads if selector and has_labels(w["spec"]["template"], selector)), key=identity)


def _service_in(url: str, own_namespace: str) -> tuple[str, str] | None:
    """Returns the namespace and name of the Service that a URL names."""
    with suppress(ValueError):
        if found := _SERVICE_HOST.fullmatch(urlsplit(url).hostname or ""):
            return found[2] or own_namespace, found[1]
    return None
