"""Our part of a pod template is the sidecar's container, its volumes and two labels.

A template changes only when `sidecar.revision` is raised, so nothing that a user may want to change at once belongs
here. That travels in the bundle.
"""

from groundedcache.bundle.codec import SLOTS
from groundedcache.domain.digest import digest
from groundedcache.domain.secrets import MANAGED_QDRANT_KEY
from groundedcache.resources.policy import PolicySpec
from groundedcache.resources.workload import Resources
from groundedcache_operator.chart_values import ChartValues
from groundedcache_operator.manifests.host import model_container, model_url, qos_class
from groundedcache_operator.names import (
    CONTAINER,
    POLICY_LABEL,
    PORTS,
    WORKLOAD_LABEL,
    cache_name,
    slot_name,
    store_name,
)
from groundedcache_operator.objects import Object, contains, dig

TEMPLATE_HASH_LABELS = {"Deployment": "pod-template-hash", "StatefulSet": "controller-revision-hash"}
RESTRICTED = {
    "allowPrivilegeEscalation": False,
    "capabilities": {"drop": ["ALL"]},
    "readOnlyRootFilesystem": True,
    "runAsNonRoot": True,
    "seccompProfile": {"type": "RuntimeDefault"},
}

_MOUNTS = {
    "bundle": "/etc/groundedcache/bundle",
    "secrets": "/etc/groundedcache/secret",
    "data": "/var/lib/groundedcache",
    "tmp": "/tmp",
}
_UPSTREAM_FLAG = "--upstream-url="
_GUARANTEED_AMOUNTS = {"cpu": "500m", "memory": "2Gi"}
_ENDPOINT_REMOVAL_SECONDS = 5
"""In this time the pod leaves its Service, and its gRPC connections age out."""
_LONGEST_STREAM_SECONDS = 600


def pod_labels(policy: str, spec: PolicySpec) -> dict[str, str]:
    """The Service selects these. The second label keeps requests away from a former target's pods."""
    target = spec.target_ref
    return {POLICY_LABEL: policy, WORKLOAD_LABEL: digest(target.kind, target.name)[:16] if target else "standalone"}


def injected_template(policy: str, spec: PolicySpec, values: ChartValues, workload: Object) -> Object:
    host = workload["spec"]["template"]["spec"]
    container = _container(values, spec.upstream.url or model_url(host), _fitted_resources(spec, values, host))
    hash_label = TEMPLATE_HASH_LABELS[workload["kind"]]
    hash_field = f"metadata.labels['{hash_label}']"
    container["args"].append("--template-hash=$(TEMPLATE_HASH)")
    container["env"] = [{"name": "TEMPLATE_HASH", "valueFrom": {"fieldRef": {"fieldPath": hash_field}}}]
    container["restartPolicy"] = "Always"
    container["lifecycle"] = _pre_stop(_drain_before(model_container(host)))
    return _template(policy, spec, values, {"initContainers": [container]})


def standalone_template(policy: str, spec: PolicySpec, values: ChartValues) -> Object:
    container = _container(values, str(spec.upstream.url), _amounts(spec.sidecar.resources or values.resources))
    container["lifecycle"] = _pre_stop(f"sleep {_ENDPOINT_REMOVAL_SECONDS}")
    spread = {
        "maxSkew": 1,
        "topologyKey": "kubernetes.io/hostname",
        "whenUnsatisfiable": "ScheduleAnyway",
        "labelSelector": {"matchLabels": pod_labels(policy, spec)},
        "matchLabelKeys": [TEMPLATE_HASH_LABELS["Deployment"]],  # Otherwise a rollout can end with all on one node.
    }
    pod = {
        "containers": [container],
        "automountServiceAccountToken": False,
        "enableServiceLinks": False,
        "terminationGracePeriodSeconds": _LONGEST_STREAM_SECONDS,
        "topologySpreadConstraints": [spread],
    }
    return _template(policy, spec, values, pod)


def pull_secrets(spec: PolicySpec, values: ChartValues) -> Object:
    names = sorted({secret.name for secret in (*values.image_pull_secrets, *spec.sidecar.image_pull_secrets)})
    return {"imagePullSecrets": [{"name": name} for name in names]} if names else {}


def sidecar_in(template: Object) -> Object | None:
    """Returns our container in a pod or a pod template."""
    containers = [*(dig(template, "spec", "initContainers") or []), *(dig(template, "spec", "containers") or [])]
    return next((container for container in containers if container["name"] == CONTAINER), None)


def mounts_store_key(template: Object) -> bool:
    """Says whether these pods can use the operator's Qdrant. A template that was frozen without its key cannot."""
    source = {"secret": {"items": [{"key": MANAGED_QDRANT_KEY}]}}
    return contains(template["spec"], {"volumes": [{"projected": {"sources": [source]}}]})


def frozen_upstream(pod: Object) -> str | None:
    arguments = dig(sidecar_in(pod), "args") or []
    return next((flag.removeprefix(_UPSTREAM_FLAG) for flag in arguments if flag.startswith(_UPSTREAM_FLAG)), None)


def _template(policy: str, spec: PolicySpec, values: ChartValues, pod: Object) -> Object:
    pod = {**pod, "volumes": _volumes(policy), **pull_secrets(spec, values)}
    return {"metadata": {"labels": pod_labels(policy, spec)}, "spec": pod}


def _container(values: ChartValues, upstream_url: str, resources: Object) -> Object:
    return {
        "name": CONTAINER,
        "image": values.image,
        "imagePullPolicy": values.image_pull_policy,
        "command": ["groundedcache", "serve"],
        "args": [
            f"--bundle-dir={_MOUNTS['bundle']}",
            f"--secret-dir={_MOUNTS['secrets']}",
            f"--data-dir={_MOUNTS['data']}",
            "--host=::",
            *(f"--{name}-port={port}" for name, port in PORTS.items()),
            _UPSTREAM_FLAG + upstream_url,
        ],
        "ports": [{"name": f"gc-{name}", "containerPort": port, "protocol": "TCP"} for name, port in PORTS.items()],
        "resources": resources,
        "volumeMounts": [
            {"name": f"groundedcache-{name}", "mountPath": path, "readOnly": name in ("bundle", "secrets")}
            for name, path in _MOUNTS.items()
        ],
        # There is no startup probe, since vLLM would wait for it. The others are slow to fail: they take vLLM's pod
        # out of service, or cut its streams.
        "readinessProbe": _probe("/readyz", period=2, failures=10),
        "livenessProbe": _probe("/healthz", period=10, failures=12),
        "securityContext": {**RESTRICTED, **({"runAsUser": values.run_as_user} if values.run_as_user else {})},
    }


def _volumes(policy: str) -> list[Object]:
    slots = [{"configMap": {"name": slot_name(policy, slot), "optional": True}} for slot in range(SLOTS)]
    items = [{"key": MANAGED_QDRANT_KEY, "path": MANAGED_QDRANT_KEY}]
    store_key = {"secret": {"name": store_name(policy), "items": items, "optional": True}}
    sources: dict[str, Object] = {
        "bundle": {"projected": {"sources": slots}},
        # The store's key is mounted before there is one, so that a second replica later on rolls nothing.
        "secrets": {"projected": {"sources": [{"secret": {"name": cache_name(policy), "optional": True}}, store_key]}},
        # No sizeLimit: passing one evicts the whole pod. The store bounds its own bytes.
        "data": {"emptyDir": {}},
        "tmp": {"emptyDir": {}},
    }
    return [{"name": f"groundedcache-{name}", **source} for name, source in sources.items()]


def _fitted_resources(spec: PolicySpec, values: ChartValues, host: Object) -> Object:
    if spec.sidecar.resources:
        return _amounts(spec.sidecar.resources)
    qos, defaults = qos_class(host), _amounts(values.resources)
    if qos == "BestEffort" or host.get("resources"):
        return {}
    if qos == "Guaranteed":
        amounts = {**_GUARANTEED_AMOUNTS, **defaults.get("limits", {})}
        return {"requests": amounts, "limits": amounts}
    return defaults


def _amounts(resources: Resources) -> Object:
    return resources.model_dump(exclude_defaults=True)


def _drain_before(model: Object) -> str:
    """Kubelet stops a native sidecar last, but callers with open connections must move on before vLLM stops."""
    delay = _ENDPOINT_REMOVAL_SECONDS if dig(model, "lifecycle", "preStop") else 0
    # In a pod that shares its processes, process 1 is not ours.
    return f"sleep {delay}; if grep -q groundedcache /proc/1/cmdline; then kill 1; fi"


def _pre_stop(script: str) -> Object:
    return {"preStop": {"exec": {"command": ["sh", "-c", script]}}}


def _probe(path: str, period: int, failures: int) -> Object:
    return {
        "httpGet": {"path": path, "port": PORTS["admin"]},
        "periodSeconds": period,
        "timeoutSeconds": 3,
        "failureThreshold": failures,
    }
