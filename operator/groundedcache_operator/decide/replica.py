"""A replica is one of a policy's sidecars, as the operator last heard from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from groundedcache.domain.fault import Fault
from groundedcache.prefix.window import context_for
from groundedcache.v1.cache_pb2 import GetStatusResponse
from groundedcache_operator import reasons
from groundedcache_operator.manifests.host import flagged_context
from groundedcache_operator.names import AMBIENT_ANNOTATION, CONTAINER, PORTS
from groundedcache_operator.objects import Object, dig, name_of


@dataclass(frozen=True)
class Replica:
    pod: Object
    report: GetStatusResponse | None
    """The report is None if the sidecar has not started, or cannot be reached."""
    heard: float = 0

    @property
    def is_ready(self) -> bool:
        conditions = dig(self.pod, "status", "conditions") or []
        return any(found["type"] == "Ready" and found["status"] == "True" for found in conditions)

    @property
    def faults(self) -> list[Fault]:
        found = self.report.faults if self.report else []
        return [Fault(fault.reason, f"pod {name_of(self.pod)}: {fault.message}") for fault in found]

    @property
    def refusal(self) -> Fault | None:
        """Says why the sidecar did not take the bundle that it last saw."""
        return next((fault for fault in self.faults if fault.reason.startswith(("Bundle", "FeatureMissing"))), None)

    @property
    def silence(self) -> Fault:
        """Says why there is no report, as far as the pod's status says."""
        status, title = self.pod.get("status", {}), f"pod {name_of(self.pod)}"
        both = (*status.get("initContainerStatuses", []), *status.get("containerStatuses", []))
        containers = {container["name"]: container for container in both}
        is_ambient = dig(self.pod, "metadata", "annotations", AMBIENT_ANNOTATION) == "enabled"
        if dig(containers, CONTAINER, "ready") and (is_ambient or "istio-proxy" in containers):
            advice = f"under strict mTLS, make port {PORTS['status']} PERMISSIVE in a PeerAuthentication"
            return Fault(reasons.BLOCKED_BY_MESH, f"{title} runs in Istio's mesh and does not answer; {advice}")
        waiting = next(filter(None, (dig(each, "state", "waiting", "reason") for each in containers.values())), None)
        if status.get("podIP") and not waiting:
            return Fault(reasons.WAITING_FOR_PODS, f"{title} does not answer on its status port")
        return Fault(reasons.WAITING_FOR_PODS, f"{title} has not started ({waiting or 'Pending'})")

    def has(self, bundle: str | None) -> bool:
        return self.report is not None and self.report.bundle == bundle


def reports_of(replicas: Sequence[Replica]) -> list[GetStatusResponse]:
    return [replica.report for replica in replicas if replica.report]


def served_context(model: str | None, target: Object | None, replicas: Sequence[Replica]) -> int | None:
    """Returns the shortest context length that vLLM has, since old and new pods both serve during a rollout.

    The workload's flag is known before any pod runs, and where a sidecar lacks the key to ask vLLM.
    """

    def lengths() -> Iterator[int | None]:
        yield from (context_for(model, report.context_tokens) for report in reports_of(replicas))
        if target:
            yield flagged_context(dig(target, "spec", "template", "spec"))
            yield from (flagged_context(replica.pod["spec"]) for replica in replicas)

    return min(filter(None, lengths()), default=None)
