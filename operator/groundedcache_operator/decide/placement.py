"""A placement says where a policy's sidecar runs, and has the writes that put it there and nowhere else."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from groundedcache.domain.fault import Fault
from groundedcache.resources.policy import PolicySpec
from groundedcache_operator import reasons
from groundedcache_operator.chart_values import ChartValues
from groundedcache_operator.manifests import owned
from groundedcache_operator.manifests.host import ports_in_use
from groundedcache_operator.manifests.injection import Frozen, inject, release
from groundedcache_operator.manifests.pod_template import (
    injected_template,
    mounts_store_key,
    pod_labels,
    sidecar_in,
    standalone_template,
)
from groundedcache_operator.names import DEPLOYMENT, PORTS, REPLICAS_ANNOTATION, cache_name
from groundedcache_operator.objects import (
    Object,
    contains,
    dig,
    identity,
    is_deleting,
    is_made_for,
    is_managed,
    labels_of,
    name_of,
    policy_of,
    target_of,
    title_of,
    uid_of,
)

_AT_ONCE = 3
_FIRST_WAIT_MINUTES, _LONGEST_WAIT_MINUTES = 5, 24 * 60
_SETTLED_SECONDS = 2 * 3600
_STANDALONE = "run a standalone cache, with upstream.url in place of targetRef"
_STANDALONE_REPLICAS = 2


class Injections(NamedTuple):
    """This counts how often in a row the sidecar was put in under one spec, and says when it last was.

    Another tool may keep taking it out, and each round of that fight restarts the GPU pods twice.
    """

    spec: tuple[str, int] | None = None
    times: int = 0
    last: float = 0

    def still_counting(self, policy: Object, is_in: bool, now: float) -> "Injections":
        """An edit to the policy starts the count afresh, and so does a sidecar that has stayed for a while."""
        spec = uid_of(policy), policy["metadata"]["generation"]
        return Injections(spec) if spec != self.spec or (is_in and now - self.last > _SETTLED_SECONDS) else self

    def pause(self, workload: Object, now: float) -> Fault | None:
        minutes = min(_FIRST_WAIT_MINUTES * 4 ** (self.times - _AT_ONCE), _LONGEST_WAIT_MINUTES)
        if self.times < _AT_ONCE or now >= self.last + 60 * minutes:
            return None
        message = (
            f"something took the sidecar out of {title_of(workload)} {self.times} times in a row, so tries are now "
            f"{minutes} minutes apart; have that tool ignore the field manager groundedcache, or {_STANDALONE}"
        )
        return Fault(reasons.SIDECAR_REMOVED, message)


def _controlled(workload: Object) -> Fault | None:
    """A controller that has let a sidecar stay is no rival."""
    owner = next((each for each in workload["metadata"].get("ownerReferences", []) if each.get("controller")), None)
    if not owner or sidecar_in(workload["spec"]["template"]):
        return None
    cause = f"{title_of(workload)} belongs to {owner['kind']} {owner['name']}, whose controller may undo any change"
    return Fault(reasons.TARGET_CONTROLLED, f"{cause}; {_STANDALONE}, or set targetRef.allowControlled")


@dataclass(frozen=True)
class Surroundings:
    """These objects were gathered from the policy's namespace."""

    policies: Sequence[Object]
    workloads: Sequence[Object]
    service: Object | None = None
    budget: Object | None = None
    """This and the Service are whatever has the policy's name for them, and may be a user's."""
    now: float = 0

    def workload(self, wanted: tuple[str, str] | None) -> Object | None:
        return next((workload for workload in self.workloads if identity(workload) == wanted), None)


@dataclass(frozen=True)
class Placed:
    """The operator remembers this of its writes to a user's workload."""

    frozen: Mapping[str, Frozen] = field(default_factory=dict)
    """This holds the sidecar by the workload's uid, in case `kubectl replace` drops the record on the workload."""
    injections: Injections = Injections()  # noqa: RUF009 (a tuple)


@dataclass(frozen=True)
class Placement:
    fault: Fault | None = None
    workload: Object | None = None
    """The workload is None if the sidecar has nowhere to run, or its Deployment is yet to be made."""
    frozen: Frozen | None = None
    """The workload runs this once the writes are done."""
    latest: Frozen | None = None
    """It would run this if `sidecar.revision` were raised."""
    make: list[Object] = field(default_factory=list)
    """These objects of ours are missing or differ."""
    patch: list[Object] = field(default_factory=list)
    """These patches go to users' workloads."""
    delete: list[Object] = field(default_factory=list)
    placed: Placed | None = None
    """This replaces the operator's memory of the workload, once the writes are done."""


def place(policy: Object, spec: PolicySpec, around: Surroundings, values: ChartValues, past: Placed) -> Placement:
    name = name_of(policy)
    placement = _beside(policy, spec, around, values, past) if spec.target_ref else _alone(policy, spec, around, values)
    if placement.fault and placement.fault.reason == reasons.TARGET_CONTROLLED:
        return placement  # A standalone cache that the policy had goes on serving.
    placement.make.extend(_unless_present(owned.service(policy, pod_labels(name, spec)), around.service))
    placement.patch.extend(releases(name, around))
    if spec.target_ref:
        leftovers = (around.workload((DEPLOYMENT.name, cache_name(name))), around.budget)
        placement.delete.extend(old for old in leftovers if old and is_made_for(old, name) and not is_deleting(old))
    return placement


def first_taken(policy: str, found: Iterable[Object | None]) -> Fault | None:
    """An object of a user's under one of our names is never written."""
    return next((name_taken(each) for each in found if each and not is_made_for(each, policy)), None)


def name_taken(theirs: Object) -> Fault:
    advice = "exists and was not made for this policy; rename one of the two"
    return Fault(reasons.NAME_TAKEN, f"{theirs['kind']} {name_of(theirs)} {advice}")


def releases(policy: str, around: Surroundings) -> list[Object]:
    """Takes the policy's sidecar from workloads that no policy names. One that another names rolls once, to that."""
    return [
        release(workload)
        for workload in around.workloads
        if policy_of(workload) == policy and not is_managed(workload) and not _claims(workload, around)
    ]


def _beside(policy: Object, spec: PolicySpec, around: Surroundings, values: ChartValues, past: Placed) -> Placement:
    name, target = name_of(policy), target_of(policy)
    workload = around.workload(target)
    title = " ".join(target or ())
    if workload is None or is_deleting(workload):
        return Placement(Fault(reasons.TARGET_NOT_FOUND, f"{title} does not exist in this namespace"))
    holder = policy_of(workload)
    if is_managed(workload):
        return Placement(Fault(reasons.TARGET_CONFLICT, f"{title} is the standalone sidecar of policy {holder}"))
    winner = min(_claims(workload, around), key=lambda claim: _seniority(claim, holder), default=policy)
    if name_of(winner) != name:
        return Placement(Fault(reasons.TARGET_CONFLICT, f"the older policy {name_of(winner)} also names {title}"))
    if clash := _port_clash(workload):
        # A sidecar that is there already would fight for the port and keep vLLM's pod from being ready.
        return Placement(clash, patch=[release(workload)] if holder else [])
    if spec.target_ref and not spec.target_ref.allow_controlled and (owned_elsewhere := _controlled(workload)):
        return Placement(owned_elsewhere)
    latest = Frozen(spec.sidecar.revision, injected_template(name, spec, values, workload))
    frozen = _keep_or_take(Frozen.of(workload) or past.frozen.get(uid_of(workload)), latest)
    done = holder == name and frozen.is_in(workload)
    count = past.injections.still_counting(policy, done, around.now)
    paused = None if done else count.pause(workload, around.now)
    if done or paused:
        return Placement(paused, workload, frozen, latest, placed=Placed({uid_of(workload): frozen}, count))
    placed = Placed({uid_of(workload): frozen}, Injections(count.spec, count.times + 1, around.now))
    return Placement(None, workload, frozen, latest, patch=[inject(workload, name, frozen)], placed=placed)


def _alone(policy: Object, spec: PolicySpec, around: Surroundings, values: ChartValues) -> Placement:
    name = name_of(policy)
    workload = around.workload((DEPLOYMENT.name, cache_name(name)))
    if taken := first_taken(name, [workload]):
        return Placement(taken)
    latest = Frozen(spec.sidecar.revision, standalone_template(name, spec, values))
    frozen = _keep_or_take(Frozen.of(workload), latest)
    make = _unless_present(owned.budget(policy, pod_labels(name, spec)), around.budget)
    # Pods that cannot share a store would halve the hits, so they stay one until the revision is raised.
    default = _STANDALONE_REPLICAS if mounts_store_key(frozen.template) else 1
    asked = default if spec.sidecar.replicas is None else spec.sidecar.replicas
    wanted = owned.deployment(policy, asked, frozen)
    if workload and dig(workload, "metadata", "annotations", REPLICAS_ANNOTATION) == str(asked):
        # The count was set once, and is now an autoscaler's or a user's. The version keeps a stale one from returning.
        wanted["spec"]["replicas"] = workload["spec"]["replicas"]
        wanted["metadata"]["resourceVersion"] = workload["metadata"]["resourceVersion"]
    if not (workload and contains(workload["metadata"], wanted["metadata"]) and frozen.is_in(workload)):
        make.append(wanted)
    return Placement(None, workload, frozen, latest, make=make)


def _keep_or_take(recorded: Frozen | None, latest: Frozen) -> Frozen:
    """A lowered revision rolls nothing, but is recorded, so that the next raise counts."""
    if recorded and labels_of(recorded.template) == labels_of(latest.template) and latest.revision <= recorded.revision:
        return Frozen(latest.revision, recorded.template)
    return latest


def _claims(workload: Object, around: Surroundings) -> list[Object]:
    return [policy for policy in around.policies if target_of(policy) == identity(workload)]


def _seniority(policy: Object, holder: str | None) -> tuple[str, bool, str]:
    """Timestamps count whole seconds. In a tie, the policy that has the workload keeps it."""
    return policy["metadata"]["creationTimestamp"], name_of(policy) != holder, name_of(policy)


def _port_clash(workload: Object) -> Fault | None:
    used = ports_in_use(workload["spec"]["template"]["spec"])
    port = next((port for port in PORTS.values() if port in used), None)
    if port is None:
        return None
    needed = f"{min(PORTS.values())}-{max(PORTS.values())}"
    return Fault(reasons.PORT_CLASH, f"container {used[port]} uses port {port}, and the sidecar needs {needed}")


def _unless_present(wanted: Object, found: Object | None) -> list[Object]:
    return [] if contains(found, wanted) else [wanted]
