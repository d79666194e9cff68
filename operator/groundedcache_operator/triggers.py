"""A change to an object triggers a reconcile of the policies that it concerns."""

from collections.abc import Iterator

from groundedcache.bundle.packs import root_name
from groundedcache_operator.cluster.mirror import Mirror
from groundedcache_operator.names import CONFIG_MAP, POLICY, PREFIX, WORKLOADS, Kind
from groundedcache_operator.objects import (
    Object,
    dig,
    has_labels,
    identity,
    is_deleting,
    labels_of,
    name_of,
    policy_of,
    served_by,
    target_of,
)


def concerned(kind: Kind, old: Object | None, new: Object | None, mirror: Mirror) -> set[tuple[str, str]]:
    """Returns the policies' namespaces and names, with any that is gone and that something still refers to."""
    if kind in (POLICY, PREFIX) and old and new and _edition(old) == _edition(new):
        return set()
    return {
        (found["metadata"]["namespace"], policy)
        for found in (old, new)
        if found
        for policy in _policies(kind, found, mirror)
        if policy
    }


def _edition(resource: Object) -> tuple[str, int, Object | None, bool]:
    """Returns what our own status writes leave unchanged."""
    return resource["metadata"]["uid"], resource["metadata"]["generation"], resource.get("spec"), is_deleting(resource)


def _policies(kind: Kind, found: Object, mirror: Mirror) -> Iterator[str | None]:
    namespace = found["metadata"]["namespace"]
    policies = mirror.within(POLICY, namespace)
    if kind is PREFIX:
        yield served_by(found)
    elif kind is POLICY:
        yield name_of(found)
        if target := target_of(found):
            yield from (name_of(rival) for rival in policies if target_of(rival) == target)
            holders = (mirror.get(workload, namespace, target[1]) for workload in WORKLOADS)
            yield from (policy_of(holder) for holder in holders if holder)
    else:
        yield policy_of(found)
    if kind in WORKLOADS:
        yield from (name_of(policy) for policy in policies if target_of(policy) == identity(found))
    if kind is CONFIG_MAP:
        yield from (name_of(policy) for policy in policies if _draws_on(policy["spec"].get("corpus"), found))
        prefixes = mirror.within(PREFIX, namespace)
        yield from (served_by(prefix) for prefix in prefixes if _draws_on(prefix["spec"]["source"], found))


def _draws_on(source: Object | None, config_map: Object) -> bool:
    if not source:
        return False
    wanted = dig(source, "selector", "matchLabels")
    names = {name_of(config_map), root_name(name_of(config_map), labels_of(config_map))}
    return bool(wanted and has_labels(config_map, wanted)) or not names.isdisjoint(source.get("configMaps", ()))
