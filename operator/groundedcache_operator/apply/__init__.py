"""The last step of a reconcile carries out the actions in order, and `status.py` then says how that went.

The mirror is told of each write at once, so that the next reconcile does not repeat it.
"""

import logging
import secrets
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from groundedcache.domain.fault import Fault
from groundedcache_operator import reasons
from groundedcache_operator.apply.compilations import start_compiling
from groundedcache_operator.apply.status import announce
from groundedcache_operator.cluster.api import Api, ApiError
from groundedcache_operator.cluster.mirror import slim
from groundedcache_operator.decide import Actions, Outcome
from groundedcache_operator.decide.delivery import Delivery
from groundedcache_operator.decide.managed_store import ManagedStore
from groundedcache_operator.decide.placement import Placement, name_taken
from groundedcache_operator.decide.quota import EXCEEDED, shortfall
from groundedcache_operator.decide.snapshot import Delivered, Snapshot
from groundedcache_operator.manifests import qdrant
from groundedcache_operator.manifests.injection import sample_pod
from groundedcache_operator.names import BUNDLE_ANNOTATION, CONFIG_MAP, KINDS, POD, QUOTA
from groundedcache_operator.objects import Object, dig, has_ended, labels_of, title_of
from groundedcache_operator.policy_state import PolicyState, Shared

logger = logging.getLogger(__name__)


async def execute(
    shared: Shared, state: PolicyState, snapshot: Snapshot, actions: Actions
) -> tuple[Outcome, ApiError | None]:
    """Stops at the first write that fails. A refusal becomes a fault, and any other failure is returned."""
    start_compiling(shared, state, snapshot, actions)
    outcome = Outcome(snapshot.delivered, await _create_events(shared, actions.announce))
    try:
        if delivery := actions.delivery:
            outcome = replace(outcome, delivered=await _write_bundle(shared, snapshot.delivered, delivery))
            for pod in actions.nudge:
                with suppress(ApiError):
                    await shared.api.annotate(pod, {BUNDLE_ANNOTATION: f"{delivery.index.digest}@{snapshot.now:.1f}"})
        if snapshot.policy:
            outcome = replace(outcome, store_fault=await _run_store(shared, snapshot.policy, actions.store))
        if fault := actions.blocked or (shared.values.dry_run_pods and await _dry_run(shared.api, actions.placement)):
            return replace(outcome, fault=fault), None
        await _place(shared, snapshot, actions.placement)
    except ApiError as error:
        if error.is_refusal and snapshot.policy:
            return replace(outcome, fault=Fault(reasons.WRITE_REFUSED, str(error))), None
        return outcome, error
    return replace(outcome, is_placed=True), None


async def _create_events(shared: Shared, events: Mapping[str, Object]) -> frozenset[str]:
    """Returns the names of those that need no further try."""
    done = set()
    for name, event in events.items():
        try:
            await shared.api.create(event)
        except ApiError as error:
            if not (error.is_refusal or error.status == 409):
                break
        done.add(name)
    return frozenset(done)


async def _write_bundle(shared: Shared, last: Delivered, delivery: Delivery) -> Delivered:
    slots = dict(last.slots)
    for number, wanted in delivery.write.items():
        slots[number] = slim(CONFIG_MAP, await (shared.api.replace if number in slots else shared.api.create)(wanted))
        shared.mirror.put(CONFIG_MAP, slots[number])
    await _delete(shared, [slots.pop(number) for number in list(slots) if number not in delivery.index.parts])
    return Delivered(slots, delivery.bundle, delivery.index, too_large=delivery.too_large)


async def _run_store(shared: Shared, policy: Object, store: ManagedStore) -> Fault | None:
    try:
        for wanted in store.create:
            if not (made := await _create(shared, wanted)):
                return name_taken(wanted)
            shared.mirror.put(KINDS[wanted["kind"]], made)
        is_new_key = store.check_key and await _create(shared, qdrant.secret(policy, secrets.token_hex(32)))
        if is_new_key and store.restart:
            await _delete(shared, [store.restart])  # The next reconcile makes it again.
        else:
            await _apply(shared, store.make)
        await _delete(shared, store.delete)
    except ApiError as error:
        if not error.is_refusal:
            raise
        return Fault(reasons.STORE_CANNOT_START, f"the policy's Qdrant was refused: {error}")
    return None


async def _place(shared: Shared, snapshot: Snapshot, placement: Placement) -> None:
    """Users' workloads come last: no pod is rolled for a policy that cannot have its Service."""
    await _apply(shared, placement.make)
    await _delete(shared, placement.delete)
    for patch in placement.patch:
        await _apply(shared, [patch])
        if snapshot.policy and "spec" in patch:
            message = f"put the sidecar in {title_of(patch)}"
            await announce(shared.api, snapshot.policy, reasons.SIDECAR_INJECTED, message, snapshot.timestamp)


async def _create(shared: Shared, wanted: Object) -> Object | None:
    """Returns None if the name is in use."""
    try:
        return await shared.api.create(wanted)
    except ApiError as error:
        if error.status != 409:
            raise
        return None


async def _apply(shared: Shared, objects: Iterable[Object]) -> None:
    for wanted in objects:
        shared.mirror.put(KINDS[wanted["kind"]], await shared.api.apply(wanted))
        logger.info("Applied %s", title_of(wanted))


async def _delete(shared: Shared, objects: Iterable[Object]) -> None:
    for found in objects:
        await shared.api.delete(found)
        shared.mirror.drop(KINDS[found["kind"]], found)


async def _dry_run(api: Api, placement: Placement) -> Fault | None:
    """Asks the API server whether it would admit the pods with the sidecar, before any pod is stopped for it."""
    workload, patch = placement.workload, next((patch for patch in placement.patch if "spec" in patch), None)
    if not workload or not patch:
        return None
    patched = await api.apply(patch, dryRun="All")
    if patched["spec"]["template"] == workload["spec"]["template"]:
        return None
    pod, namespace, refusal = sample_pod(patched), workload["metadata"]["namespace"], ""
    try:
        pod = await api.create(pod, dryRun="All")
    except ApiError as error:
        # A webhook that is down answers 500, and would do so for the real pod.
        if not (error.is_refusal or error.status == 500):
            raise
        refusal = str(error)
    if not refusal or EXCEEDED.search(refusal):
        labels = dig(workload, "spec", "selector", "matchLabels") or labels_of(workload["spec"]["template"])
        selector = ",".join(f"{key}={value}" for key, value in labels.items())
        old = [found for found in await api.items(POD, namespace, selector) if not has_ended(found)]
        refusal = shortfall(workload, pod, old, await api.items(QUOTA, namespace, ""), refusal)
    message = f"{title_of(workload)} was left as it is, because its pods would be refused with the sidecar: {refusal}"
    return Fault(reasons.POD_REFUSED, message) if refusal else None
