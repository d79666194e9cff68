"""The second step of a reconcile turns a snapshot and the policy's memory into the actions that they call for.

Nothing here touches the cluster or a clock, so whatever rolls a GPU pod can be tested as a plain function.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from groundedcache.bundle.model import Bundle
from groundedcache.domain.fault import Fault
from groundedcache.resources.policy import PolicySpec
from groundedcache_operator.decide.conditions import purge_events
from groundedcache_operator.decide.delivery import Delivery, bare_bundle, deliver, nudges
from groundedcache_operator.decide.managed_store import ManagedStore, managed_store, split_cause
from groundedcache_operator.decide.model_scopes import model_scopes
from groundedcache_operator.decide.placement import Placement, first_taken, place, releases
from groundedcache_operator.decide.snapshot import Delivered, Memory, PrefixView, Snapshot
from groundedcache_operator.objects import Object


@dataclass(frozen=True)
class Actions:
    compile: Sequence[PrefixView] = ()
    announce: Mapping[str, Object] = field(default_factory=dict)
    """These are the Events of new purges, by name."""
    bare: Bundle | None = None
    """This is the policy without its text, or None if the policy is gone or invalid."""
    delivery: Delivery | None = None
    nudge: Sequence[Object] = ()
    """These pods are told that their bundle has changed."""
    placement: Placement = field(default_factory=Placement)
    blocked: Fault | None = None
    """This stops the placement. No pod is rolled for a policy that cannot have its bundle or Service."""
    store: ManagedStore = field(default_factory=ManagedStore)


@dataclass(frozen=True)
class Outcome:
    """An outcome says how far the actions got."""

    delivered: Delivered
    announced: frozenset[str] = frozenset()
    is_placed: bool = False
    fault: Fault | None = None
    """This says why the bundle or the placement was not written."""
    store_fault: Fault | None = None
    """A Qdrant that cannot be made stops nothing else, because the embedded stores serve."""


def decide(snapshot: Snapshot, memory: Memory) -> tuple[Actions, Memory]:
    policy, spec, around = snapshot.policy, snapshot.spec, snapshot.around
    memory = replace(memory, corpus=snapshot.corpus, replicas=snapshot.replicas)
    if policy is None:
        # Owner references remove what we made. This removes what we put in a user's workload.
        return Actions(placement=Placement(patch=releases(snapshot.name, around))), memory
    if not isinstance(spec, PolicySpec):
        return Actions(blocked=spec), memory

    events = purge_events(policy, snapshot.replicas, snapshot.timestamp)
    announce = {name: event for name, event in events.items() if name not in memory.purges}
    memory = replace(memory, purges=memory.purges.intersection(events))
    placement = place(policy, spec, around, snapshot.values, memory.placed)
    store = managed_store(policy, spec, placement.workload, snapshot, memory.key_checked_at)
    bare = bare_bundle(policy, spec, snapshot.replicas, snapshot.values, store.address, snapshot.environment)
    is_split = split_cause(bare.spec, placement.workload, store, snapshot) is not None
    bare = bare.model_copy(update={"model_scopes": model_scopes(spec, snapshot), "split_stores": is_split})
    if fault := snapshot.delivered.fault:
        return Actions(announce=announce, bare=bare, placement=placement, blocked=fault), memory

    due = [prefix for prefix in snapshot.prefixes if _is_due(prefix, snapshot.now)]
    delivery = deliver(policy, bare, snapshot)
    behind, nudged = nudges(delivery, snapshot.replicas, memory.nudges, snapshot.now)
    taken = first_taken(snapshot.name, [around.budget, around.service])
    memory = replace(memory, nudges=nudged, key_checked_at=snapshot.now if store.check_key else memory.key_checked_at)
    return Actions(due, announce, bare, delivery, behind, placement, taken, store), memory


def remember(memory: Memory, actions: Actions, outcome: Outcome) -> Memory:
    """Adds what holds only if a write went through."""
    placed = actions.placement.placed if outcome.is_placed else None
    purges = memory.purges | outcome.announced
    return replace(memory, delivered=outcome.delivered, purges=purges, placed=placed or memory.placed)


def _is_due(prefix: PrefixView, now: float) -> bool:
    last = prefix.compiled
    return last.running_since is None and (prefix.inputs != last.inputs or now >= last.retry_at)
