"""These functions read Kubernetes objects, which stay the plain dictionaries that the API sends."""

from collections.abc import Mapping
from typing import Any

from groundedcache_operator.names import DEPLOYMENT, MANAGED_BY, MANAGER, POLICY_LABEL, Kind

Object = dict[str, Any]


def dig(found: Any, *path: str) -> Any:
    """Returns the value at a path of keys, or None."""
    for key in path:
        found = found.get(key) if found else None
    return found


def name_of(found: Object) -> str:
    return str(found["metadata"]["name"])


def uid_of(found: Object) -> str:
    return str(found["metadata"]["uid"])


def version_of(found: Object) -> int:
    """Versions of one kind of object are ordered, and may be compared as numbers."""
    return int(found["metadata"]["resourceVersion"])


def labels_of(found: Object) -> dict[str, str]:
    return found["metadata"].get("labels") or {}


def has_labels(found: Object, wanted: Mapping[str, str]) -> bool:
    return wanted.items() <= labels_of(found).items()


def policy_of(found: Object) -> str | None:
    """Names the policy that made this object, or whose sidecar it has."""
    return labels_of(found).get(POLICY_LABEL)


def is_managed(found: Object) -> bool:
    return labels_of(found).get(MANAGED_BY) == MANAGER


def is_made_for(found: Object, policy: str) -> bool:
    return is_managed(found) and policy_of(found) == policy


def is_deleting(found: Object) -> bool:
    return "deletionTimestamp" in found["metadata"]


def has_ended(pod: Object) -> bool:
    return dig(pod, "status", "phase") in ("Succeeded", "Failed")


def target_of(policy: Object) -> tuple[str, str] | None:
    """Returns the kind and name in a policy's targetRef."""
    target = dig(policy, "spec", "targetRef")
    return (target.get("kind", DEPLOYMENT.name), target["name"]) if target else None


def served_by(prefix: Object) -> str:
    return str(prefix["spec"]["policyRef"]["name"])


def identity(found: Object) -> tuple[str, str]:
    return found["kind"], name_of(found)


def title_of(found: Object) -> str:
    return f"{found['kind']} {found['metadata']['namespace']}/{name_of(found)}"


def manifest(kind: Kind, namespace: str, name: str, **metadata: Any) -> Object:
    return {
        "apiVersion": kind.api_version,
        "kind": kind.name,
        "metadata": {"namespace": namespace, "name": name, **metadata},
    }


def contains(found: Any, wanted: Any) -> bool:
    """Says whether `found` has everything in `wanted`. It may have more keys, since the API server adds defaults."""
    if isinstance(wanted, dict):
        return isinstance(found, dict) and all(contains(found.get(key), value) for key, value in wanted.items())
    if isinstance(wanted, list):
        return isinstance(found, list) and all(any(contains(item, value) for item in found) for value in wanted)
    return bool(found == wanted)
