"""Kubernetes objects as the API sends them, and the kinds that the operator works with."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from groundedcache.resources.base import API_VERSION
from groundedcache_operator.names import MANAGED_BY, MANAGER, POLICY_LABEL

Object = dict[str, Any]


@dataclass(frozen=True)
class Kind:
    api_version: str
    name: str
    plural: str
    selector: str | None = None
    """Only objects with this label are watched."""


POLICY = Kind(API_VERSION, "GroundedCachePolicy", "groundedcachepolicies")
PREFIX = Kind(API_VERSION, "CapcPrefix", "capcprefixes")
DEPLOYMENT = Kind("apps/v1", "Deployment", "deployments")
STATEFUL_SET = Kind("apps/v1", "StatefulSet", "statefulsets")
POD = Kind("v1", "Pod", "pods", POLICY_LABEL)
SERVICE = Kind("v1", "Service", "services", POLICY_LABEL)
BUDGET = Kind("policy/v1", "PodDisruptionBudget", "poddisruptionbudgets", POLICY_LABEL)
CONFIG_MAP = Kind("v1", "ConfigMap", "configmaps")
EVENT = Kind("v1", "Event", "events")
LEASE = Kind("coordination.k8s.io/v1", "Lease", "leases")

WORKLOADS = (DEPLOYMENT, STATEFUL_SET)
KINDS = {kind.name: kind for kind in (POLICY, PREFIX, *WORKLOADS, POD, SERVICE, BUDGET, CONFIG_MAP, EVENT, LEASE)}


def dig(found: Any, *path: str) -> Any:
    """The value at a path of keys, or None."""
    for key in path:
        found = found.get(key) if found else None
    return found


def name_of(found: Object) -> str:
    return str(found["metadata"]["name"])


def labels_of(found: Object) -> dict[str, str]:
    return found["metadata"].get("labels") or {}


def has_labels(found: Object, wanted: Mapping[str, str]) -> bool:
    return wanted.items() <= labels_of(found).items()


def policy_of(found: Object) -> str | None:
    """The policy that made this object, or whose sidecar it has."""
    return labels_of(found).get(POLICY_LABEL)


def is_managed(found: Object) -> bool:
    return labels_of(found).get(MANAGED_BY) == MANAGER


def is_made_for(found: Object, policy: str) -> bool:
    return is_managed(found) and policy_of(found) == policy


def is_deleting(found: Object) -> bool:
    return "deletionTimestamp" in found["metadata"]


def target_of(policy: Object) -> tuple[str, str] | None:
    """The kind and name in a policy's targetRef."""
    target = dig(policy, "spec", "targetRef")
    return (target.get("kind", DEPLOYMENT.name), target["name"]) if target else None


def served_by(prefix: Object) -> str:
    return str(prefix["spec"]["policyRef"]["name"])


def identity(found: Object) -> tuple[str, str]:
    return found["kind"], name_of(found)


def manifest(kind: Kind, namespace: str, name: str, **metadata: Any) -> Object:
    return {
        "apiVersion": kind.api_version,
        "kind": kind.name,
        "metadata": {"namespace": namespace, "name": name, **metadata},
    }


def contains(found: Any, wanted: Any) -> bool:
    """Whether `found` has everything in `wanted`. It may have more keys: the API server adds defaults."""
    if isinstance(wanted, dict):
        return isinstance(found, dict) and all(contains(found.get(key), value) for key, value in wanted.items())
    if isinstance(wanted, list):
        return isinstance(found, list) and all(any(contains(item, value) for item in found) for value in wanted)
    return bool(found == wanted)
