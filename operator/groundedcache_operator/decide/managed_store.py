"""This decides whether the operator runs a Qdrant for a policy, and when the sidecars are sent to it.

The bundle names that Qdrant once it has been ready, and from then on, even while it is down. So a policy changes store
once, and the embedded stores serve until then.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from groundedcache.domain.fault import Fault
from groundedcache.resources.policy import PolicySpec
from groundedcache.resources.store import Qdrant
from groundedcache_operator import reasons
from groundedcache_operator.decide.placement import first_taken
from groundedcache_operator.decide.replica import reports_of
from groundedcache_operator.decide.snapshot import Snapshot
from groundedcache_operator.manifests import qdrant
from groundedcache_operator.manifests.injection import Frozen
from groundedcache_operator.manifests.pod_template import mounts_store_key
from groundedcache_operator.names import DEPLOYMENT, TEMPLATE_DIGEST_ANNOTATION, store_name
from groundedcache_operator.objects import Object, contains, dig, has_ended, is_deleting, is_made_for

_KEY_CHECK_SECONDS = 60
_PULL_FAILURES = ("ErrImagePull", "ImagePullBackOff", "InvalidImageName")


@dataclass(frozen=True)
class ManagedStore:
    address: Qdrant | None = None
    """The bundle names this."""
    fault: Fault | None = None
    """This says why a Qdrant that is wanted is not ready."""
    create: list[Object] = field(default_factory=list)
    """These are created and not applied, because a user may have an object of that name which is not watched."""
    check_key: bool = False
    """The operator cannot read Secrets, so it checks for the key by trying to create one."""
    restart: Object | None = None
    """This Deployment has an earlier key, if a new one is made."""
    make: list[Object] = field(default_factory=list)
    delete: list[Object] = field(default_factory=list)


def managed_store(
    policy: Object, spec: PolicySpec, workload: Object | None, snapshot: Snapshot, key_checked_at: float
) -> ManagedStore:
    """`workload` is where the sidecar runs."""
    found, service = snapshot.around.workload((DEPLOYMENT.name, store_name(snapshot.name))), snapshot.store_service
    ours = [each for each in (found, service) if each and is_made_for(each, snapshot.name) and not is_deleting(each)]
    if spec.store.qdrant or spec.store.managed.mode == "Never":
        return ManagedStore(delete=ours)
    in_use = bool(snapshot.delivered.bundle and snapshot.delivered.bundle.managed_store)
    if not (ours or in_use or _is_called_for(spec, workload, snapshot)):
        return ManagedStore()
    if taken := first_taken(snapshot.name, [found, service]):
        return ManagedStore(fault=taken)

    wanted, wanted_service = qdrant.deployment(policy, spec, snapshot.values), qdrant.service(policy)
    is_ready = bool(service and dig(found, "status", "readyReplicas"))
    # A restart may empty it, so while it works, the chart's new image or settings wait for `sidecar.revision`.
    is_current = contains(found, _comparable(wanted, ignoring=TEMPLATE_DIGEST_ANNOTATION if is_ready else None))
    # A sidecar that loses the key goes back to its embedded store. None of its faults says that the Secret is gone.
    has_key = is_ready and _is_used_by_all(snapshot)
    return ManagedStore(
        address=qdrant.address(policy, spec) if in_use or is_ready else None,
        fault=None if is_ready else _not_ready(snapshot.name, found, snapshot.store_pods),
        create=[] if service else [wanted_service],
        check_key=not found or (not has_key and snapshot.now - key_checked_at >= _KEY_CHECK_SECONDS),
        restart=found,
        make=[
            *([wanted_service] if service and not contains(service, wanted_service) else []),
            *([] if is_current else [wanted]),
        ],
    )


def split_cause(spec: PolicySpec, workload: Object | None, store: ManagedStore, snapshot: Snapshot) -> Fault | None:
    """Says why several replicas do not share their entries. `spec` has the chart's Qdrant, if that is the store."""
    if _replicas(workload) < 2 or spec.store.qdrant:
        return None
    effect = "Replicas have stores of their own, so fewer requests hit and Invalidate reaches only one"
    if store.address:
        if _is_used_by_all(snapshot):
            return None
        cause = Fault(reasons.STORE_STARTING, "not every pod has moved to the policy's Qdrant yet")
    elif store.fault:
        cause = store.fault
    elif spec.store.managed.mode == "Never":
        cause = Fault(reasons.EMBEDDED_STORE_ON_REPLICAS, "spec.store.managed.mode is Never")
    elif (frozen := Frozen.of(workload)) and not mounts_store_key(frozen.template):
        advice = f"set spec.sidecar.revision to {frozen.revision + 1} to share one, which restarts the pods"
        cause = Fault(reasons.EMBEDDED_STORE_ON_REPLICAS, advice)
    else:
        cause = Fault(reasons.STORE_STARTING, "a Qdrant is started once the sidecar is in the workload")
    return Fault(cause.reason, f"{effect}: {cause.message}")


def _is_called_for(spec: PolicySpec, workload: Object | None, snapshot: Snapshot) -> bool:
    is_asked = spec.store.managed.mode == "Always" or (_replicas(workload) > 1 and not snapshot.values.qdrant)
    return is_asked and (frozen := Frozen.of(workload)) is not None and mounts_store_key(frozen.template)


def _is_used_by_all(snapshot: Snapshot) -> bool:
    return all(report.shared_store for report in reports_of(snapshot.replicas))


def _replicas(workload: Object | None) -> int:
    return dig(workload, "spec", "replicas") or 0


def _comparable(deployment: Object, ignoring: str | None) -> Object:
    """The API server rewrites quantities, so the template is compared by the digests in the annotations."""
    notes = {name: value for name, value in deployment["metadata"]["annotations"].items() if name != ignoring}
    return {"metadata": {**deployment["metadata"], "annotations": notes}, "spec": {"replicas": 1}}


def _not_ready(policy: str, deployment: Object | None, pods: Sequence[Object]) -> Fault:
    title = f"the Qdrant of Deployment {store_name(policy)}"
    if obstacle := next(_obstacles(deployment, pods), None):
        return Fault(reasons.STORE_CANNOT_START, f"{title} {obstacle}")
    return Fault(reasons.STORE_STARTING, f"{title} is starting")


def _obstacles(deployment: Object | None, pods: Sequence[Object]) -> Iterator[str]:
    for condition in dig(deployment, "status", "conditions") or []:
        if condition["type"] == "ReplicaFailure":
            yield f"has no pod: {condition.get('message')}"
    for pod in (pod for pod in pods if not has_ended(pod) and not is_deleting(pod)):
        for condition in dig(pod, "status", "conditions") or []:
            if condition.get("reason") == "Unschedulable":
                yield f"fits no node: {condition.get('message')}"
        for container in dig(pod, "status", "containerStatuses") or []:
            waiting = dig(container, "state", "waiting") or {}
            if waiting.get("reason") in _PULL_FAILURES:
                yield f"cannot pull {container['image']}; set the chart's qdrant.image to a copy that nodes can reach"
            elif waiting.get("reason") == "CreateContainerConfigError":
                yield f"cannot be made: {waiting.get('message')}"
            elif container.get("restartCount"):
                yield "keeps stopping; read its log"
