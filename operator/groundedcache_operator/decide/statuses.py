"""These functions work out the status of a policy and of its prefixes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from groundedcache.bundle.model import Bundle
from groundedcache.domain.fault import Fault
from groundedcache.domain.usage import Usage
from groundedcache.prefix.history import PrefixHistory
from groundedcache.prefix.pricing import assumption
from groundedcache.report import Report
from groundedcache.resources.status import Endpoints, Live, PolicyStatus, PrefixStatus, Sidecars, Status
from groundedcache.telemetry.totals import policy_savings, savings_of, totals_in
from groundedcache_operator import reasons
from groundedcache_operator.decide import Actions, Outcome
from groundedcache_operator.decide.conditions import EXACT_ONLY, READY, UP_TO_DATE, dated
from groundedcache_operator.decide.managed_store import split_cause
from groundedcache_operator.decide.model_scopes import unwatched_model
from groundedcache_operator.decide.placement import Placement
from groundedcache_operator.decide.replica import Replica, reports_of
from groundedcache_operator.decide.snapshot import PrefixInputs, PrefixView, Snapshot
from groundedcache_operator.decide.traffic import LOSING_HITS, audit_findings, listed, losing_hits, percent, traffic
from groundedcache_operator.manifests.injection import Frozen
from groundedcache_operator.names import SERVICE_PORTS, cache_name
from groundedcache_operator.objects import Object, dig, name_of

_QUIET_COMPILATION_SECONDS = 2


@dataclass(frozen=True)
class Applied:
    """This says where a reconcile left a policy."""

    placement: Placement
    bundle: Bundle
    digest: str | None
    """The bundle in the cluster has this digest."""
    replicas: Sequence[Replica] = ()
    write_fault: Fault | None = None
    corpus_fault: Fault | None = None
    unwatched_model: Fault | None = None
    split: Fault | None = None
    store_fault: Fault | None = None


def statuses(snapshot: Snapshot, actions: Actions, outcome: Outcome) -> Iterator[tuple[Object, Object]]:
    """Yields each resource with the status that it should have, given how far the actions got."""
    policy, now, delivered, fault = snapshot.policy, snapshot.timestamp, outcome.delivered, outcome.fault
    if policy is None:
        gone = Fault(reasons.POLICY_NOT_FOUND, f"GroundedCachePolicy {snapshot.name} does not exist in this namespace")
        yield from ((prefix.resource, fault_status(prefix.resource, gone, now)) for prefix in snapshot.prefixes)
    elif isinstance(snapshot.spec, Fault):
        kept = {"savings": savings} if (savings := dig(policy, "status", "savings")) else {}
        yield policy, fault_status(policy, snapshot.spec, now) | kept
    elif actions.bare:
        placement = actions.placement
        placement = replace(placement, frozen=Frozen.of(placement.workload)) if fault else placement
        bundle = actions.bare.model_copy(update={"prefixes": (delivered.bundle or actions.bare).prefixes})
        text_fault = actions.delivery.fault if actions.delivery else None
        store = replace(actions.store, fault=outcome.store_fault or actions.store.fault)
        split = split_cause(bundle.spec, placement.workload, store, snapshot)
        store_fault = None if split and not store.address else store.fault  # It is said once.
        faults = fault, text_fault, unwatched_model(snapshot), split, store_fault
        applied = Applied(placement, bundle, delivered.digest, snapshot.replicas, *faults)
        yield policy, policy_status(policy, applied, now)
        for prefix in snapshot.prefixes:
            if unusable := prefix.inputs if isinstance(prefix.inputs, Fault) else delivered.fault:
                yield prefix.resource, fault_status(prefix.resource, unusable, now)
            elif not _compiles_quietly(prefix, snapshot.now):
                yield prefix.resource, _prefix_status(prefix, applied, now)


def policy_status(policy: Object, applied: Applied, now: str) -> Object:
    generation, spec, frozen = policy["metadata"]["generation"], applied.bundle.spec, applied.placement.frozen
    report = Report.of(reports_of(applied.replicas), generation)
    causes = report.lost_hits
    findings = {
        READY: applied.placement.fault or applied.write_fault or applied.corpus_fault or _readiness(applied),
        "Degraded": _degraded(applied),
        UP_TO_DATE: _outdated(applied.placement),
        "CacheSplit": applied.split,
        "ModelUnwatched": applied.unwatched_model,
        EXACT_ONLY: _breach(applied.bundle),
        LOSING_HITS: losing_hits(policy, causes, now),
    }
    host = f"{cache_name(name_of(policy))}.{policy['metadata']['namespace']}.svc"
    scheme = "https" if spec.tls.enabled else "http"
    current = sum(replica.has(applied.digest) for replica in applied.replicas)
    totals = {name_of(replica.pod): totals_in(replica.report) for replica in applied.replicas}
    savings = policy_savings(savings_of(policy), totals, spec.prices, now)
    status = PolicyStatus(
        observedGeneration=generation,
        conditions=list(dated(policy, findings, now)),
        endpoints=Endpoints(http=f"{scheme}://{host}:{SERVICE_PORTS['http']}", grpc=f"{host}:{SERVICE_PORTS['grpc']}"),
        bundle=applied.digest,
        sidecar=Sidecars(image=frozen.image, revision=frozen.revision, pods=len(applied.replicas), current=current)
        if frozen
        else None,
        traffic=traffic(report, savings.shadow if spec.mode == "Shadow" else savings.served),
        savings=savings,
        lostHits=listed(causes) or None,
        audit=audit_findings(report),
    )
    return _dump(status)


def _prefix_status(prefix: PrefixView, applied: Applied, now: str) -> Object:
    """The figures are those of the version in the bundle."""
    name, resource, compiled = prefix.name, prefix.resource, prefix.compiled
    history = applied.bundle.prefixes.get(name)
    compiling = Fault(reasons.COMPILING, "any earlier version stays in force meanwhile")
    own = compiled.fault if prefix.inputs == compiled.inputs else compiling
    fault = own or applied.write_fault or (None if compiled.history is history else applied.corpus_fault)
    if history is None:
        return fault_status(resource, fault or compiling, now)
    findings: dict[str, Fault | None] = {READY: fault or _prefix_readiness(name, history, applied)}
    if isinstance(inputs := prefix.inputs, PrefixInputs) and inputs.provider == "Anthropic":
        findings["PricesAssumed"] = assumption(inputs.provider, inputs.spec.model, inputs.spec.planner)
    status = PrefixStatus(
        observedGeneration=resource["metadata"]["generation"],
        conditions=list(dated(resource, findings, now)),
        live=_live(name, history, applied.replicas),
    )
    return {**history.report().model_dump(mode="json", by_alias=True, exclude_none=True), **_dump(status)}


def fault_status(resource: Object, fault: Fault, now: str) -> Object:
    conditions = list(dated(resource, {READY: fault}, now))
    return _dump(Status(observedGeneration=resource["metadata"]["generation"], conditions=conditions))


def _compiles_quietly(prefix: PrefixView, now: float) -> bool:
    """Status is left alone for a short compilation, and while a new operator checks whether the source changed."""
    compiled, resource = prefix.compiled, prefix.resource
    is_reported = dig(resource, "status", "observedGeneration") == resource["metadata"]["generation"]
    is_recheck = compiled.history is not None and compiled.text is None
    is_short = compiled.running_since is None or now - compiled.running_since < _QUIET_COMPILATION_SECONDS
    return prefix.inputs != compiled.inputs and is_reported and (is_recheck or is_short)


def _readiness(applied: Applied) -> Fault:
    workload, replicas = applied.placement.workload, applied.replicas
    wanted = dig(workload, "spec", "replicas") if workload else applied.bundle.spec.sidecar.replicas
    if wanted == 0 and not replicas:
        return Fault(reasons.SCALED_TO_ZERO, "the workload has no replicas")
    fault = _lag(applied) or _shortfall(replicas, max(wanted or 0, dig(workload, "status", "replicas") or 0))
    return fault or Fault(reasons.SERVING, "every pod has the bundle")


def _lag(applied: Applied) -> Fault | None:
    behind = [replica for replica in applied.replicas if not replica.has(applied.digest)]
    if refusal := next((replica.refusal for replica in behind if replica.refusal), None):
        return refusal
    if silent := next((replica for replica in behind if not replica.report), None):
        return silent.silence
    return Fault(reasons.DELIVERING, "not every pod has the new bundle yet") if behind else None


def _shortfall(replicas: Sequence[Replica], pods: int) -> Fault | None:
    if len(replicas) < pods:
        return Fault(reasons.WAITING_FOR_PODS, f"{len(replicas)} of the workload's {pods} pods have the sidecar")
    if not any(replica.is_ready for replica in replicas):
        return Fault(reasons.WAITING_FOR_PODS, "no pod is ready yet")
    return None


def _prefix_readiness(name: str, history: PrefixHistory, applied: Applied) -> Fault:
    if blocked := applied.placement.fault:
        return Fault(reasons.POLICY_NOT_READY, f"policy {applied.bundle.name}: {blocked.message}")
    wanted = (name, history.report().version)
    served = [
        replica.report is not None and wanted in ((found.name, found.version) for found in replica.report.prefixes)
        for replica in applied.replicas
    ]
    is_served = all(served) and any(replica.is_ready for replica in applied.replicas)
    return Fault(reasons.SERVING, "every pod has this version") if is_served else _readiness(applied)


def _live(name: str, history: PrefixHistory, replicas: Sequence[Replica]) -> Live:
    counts = [found for report in reports_of(replicas) for found in report.prefixes if found.name == name]
    requests = sum(count.requests for count in counts)
    usage = Usage(
        input_tokens=sum(count.usage.input_tokens for count in counts),
        cache_read_tokens=sum(count.usage.cache_read_tokens for count in counts),
        cache_write_tokens=sum(count.usage.cache_write_tokens for count in counts),
    )
    saved = history.savings(usage, requests)
    return Live(
        requests=requests,
        inputTokens=usage.input_tokens,
        cacheReadTokens=usage.cache_read_tokens,
        cacheWriteTokens=usage.cache_write_tokens,
        savings=percent(saved.share if usage.input_tokens else None),
        savedDollars=None if saved.dollars is None else f"{saved.dollars:.2f}",
    )


def _outdated(placement: Placement) -> Fault | None:
    frozen, latest = placement.frozen, placement.latest
    if not frozen or not latest:
        return None
    advice = f"set spec.sidecar.revision to {frozen.revision + 1} to take it, which restarts the pods"
    if frozen.image != latest.image:
        return Fault(reasons.NEWER_SIDECAR_AVAILABLE, f"{latest.image} is available; {advice}")
    if frozen.settings != latest.settings:
        return Fault(reasons.SIDECAR_SETTINGS_CHANGED, f"a change to resources or pull secrets is waiting; {advice}")
    return None


def _degraded(applied: Applied) -> Fault | None:
    """The message has one fault of each reason, so that a lasting one hides no other."""
    by_reason: dict[str, Fault] = {}
    for fault in filter(None, (applied.store_fault, *(f for replica in applied.replicas for f in replica.faults))):
        by_reason.setdefault(fault.reason, fault)
    if not by_reason:
        return None
    first, *rest = by_reason.values()
    return Fault(first.reason, ". ".join([first.message, *(f"{fault.reason}: {fault.message}" for fault in rest)]))


def _breach(bundle: Bundle) -> Fault | None:
    cause, effect = "gated hits were wrong more often than audit.maxFalseHitRate", "only exact repeats hit"
    message = f"{cause}; {effect} until the spec changes"
    return Fault(reasons.FALSE_HIT_RATE_EXCEEDED, message) if bundle.exact_only else None


def _dump(status: Status) -> Object:
    return status.model_dump(by_alias=True, exclude_none=True)
