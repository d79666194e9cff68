"""The operator makes these objects for a policy. An owner reference on each removes it with the policy."""

import base64
from collections.abc import Mapping

from groundedcache_operator.manifests.injection import Frozen
from groundedcache_operator.names import (
    BUDGET,
    CONFIG_MAP,
    DEPLOYMENT,
    MANAGED_BY,
    MANAGER,
    POLICY,
    POLICY_LABEL,
    PORTS,
    REPLICAS_ANNOTATION,
    SERVICE,
    SERVICE_PORTS,
    Kind,
    cache_name,
    slot_name,
)
from groundedcache_operator.objects import Object, labels_of, manifest, name_of


def service(policy: Object, pod_labels: Mapping[str, str]) -> Object:
    # Target ports are numbers, because before Kubernetes 1.33 a Service cannot name a native sidecar's port.
    ports = [{"name": name, "port": port, "targetPort": PORTS[name]} for name, port in SERVICE_PORTS.items()]
    return {**owned_by(SERVICE, policy), "spec": {"selector": dict(pod_labels), "ports": ports}}


def deployment(policy: Object, replicas: int, frozen: Frozen) -> Object:
    made = owned_by(DEPLOYMENT, policy)
    made["metadata"]["annotations"] = frozen.annotations | {REPLICAS_ANNOTATION: str(replicas)}
    made["spec"] = {
        "replicas": replicas,
        "selector": {"matchLabels": labels_of(frozen.template)},
        "strategy": {"type": "RollingUpdate", "rollingUpdate": {"maxUnavailable": 0, "maxSurge": "25%"}},
        "template": frozen.template,
    }
    return made


def budget(policy: Object, pod_labels: Mapping[str, str]) -> Object:
    """Pods are evicted one at a time, so one of two always serves, and a lone one never blocks a node's drain."""
    spec = {
        "maxUnavailable": 1,
        "selector": {"matchLabels": dict(pod_labels)},
        "unhealthyPodEvictionPolicy": "AlwaysAllow",
    }
    return {**owned_by(BUDGET, policy), "spec": spec}


def slot(policy: Object, number: int, files: Mapping[str, bytes], replacing: Object | None) -> Object:
    """Builds a whole ConfigMap, so that nothing that someone else put in it survives."""
    made = owned_by(CONFIG_MAP, policy, slot_name(name_of(policy), number))
    if replacing:
        made["metadata"]["resourceVersion"] = replacing["metadata"]["resourceVersion"]
    return {**made, "binaryData": {name: base64.b64encode(content).decode() for name, content in files.items()}}


def ownership(policy: Object) -> Object:
    """Returns the metadata that everything made for a policy has."""
    owner = {
        "apiVersion": POLICY.api_version,
        "kind": POLICY.name,
        "name": name_of(policy),
        "uid": policy["metadata"]["uid"],
        "controller": True,
    }
    return {"labels": {POLICY_LABEL: name_of(policy), MANAGED_BY: MANAGER}, "ownerReferences": [owner]}


def owned_by(kind: Kind, policy: Object, name: str | None = None) -> Object:
    return manifest(kind, policy["metadata"]["namespace"], name or cache_name(name_of(policy)), **ownership(policy))
