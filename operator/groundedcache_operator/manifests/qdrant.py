"""The Qdrant that the operator runs for a policy is a Deployment of one pod, a Service, and a Secret with its key."""

from groundedcache.domain.digest import digest
from groundedcache.domain.secrets import MANAGED_QDRANT_KEY
from groundedcache.resources.policy import PolicySpec
from groundedcache.resources.store import Qdrant
from groundedcache_operator.chart_values import ChartValues
from groundedcache_operator.manifests.owned import owned_by
from groundedcache_operator.manifests.pod_template import RESTRICTED, pull_secrets
from groundedcache_operator.names import (
    DEPLOYMENT,
    SECRET,
    SERVICE,
    SETTINGS_ANNOTATION,
    STORE_LABEL,
    TEMPLATE_DIGEST_ANNOTATION,
    store_name,
)
from groundedcache_operator.objects import Object, name_of

_PORT = 6333
_IMAGES_USER = {"runAsUser": 1000, "runAsGroup": 1000, "fsGroup": 1000, "fsGroupChangePolicy": "OnRootMismatch"}


def address(policy: Object, spec: PolicySpec) -> Qdrant:
    host = f"{store_name(name_of(policy))}.{policy['metadata']['namespace']}.svc"
    return Qdrant(url=f"http://{host}:{_PORT}", size=spec.store.managed.size)


def service(policy: Object) -> Object:
    spec = {"selector": {STORE_LABEL: name_of(policy)}, "ports": [{"name": "http", "port": _PORT}]}
    return {**owned_by(SERVICE, policy, store_name(name_of(policy))), "spec": spec}


def secret(policy: Object, key: str) -> Object:
    return {**owned_by(SECRET, policy, store_name(name_of(policy))), "stringData": {MANAGED_QDRANT_KEY: key}}


def deployment(policy: Object, spec: PolicySpec, values: ChartValues) -> Object:
    """Its two annotations tell a change to the policy's own settings from a change to the chart's."""
    made, labels = owned_by(DEPLOYMENT, policy, store_name(name_of(policy))), {STORE_LABEL: name_of(policy)}
    settings = digest(spec.store.managed.model_dump_json(exclude_defaults=True), str(spec.sidecar.revision))
    pod = _pod(name_of(policy), spec, values)
    made["metadata"]["annotations"] = {SETTINGS_ANNOTATION: settings, TEMPLATE_DIGEST_ANNOTATION: digest(repr(pod))}
    made["spec"] = {
        "replicas": 1,
        "selector": {"matchLabels": labels},
        # Two pods behind one Service would be two stores, and a purge would reach only one.
        "strategy": {"type": "Recreate"},
        "template": {"metadata": {"labels": labels}, "spec": pod},
    }
    return made


def _pod(policy: str, spec: PolicySpec, values: ChartValues) -> Object:
    managed, server = spec.store.managed, values.managed_qdrant
    resources = managed.resources.model_dump(exclude_defaults=True) if managed.resources else dict(server.resources)
    if managed.claim_name:
        storage = {"persistentVolumeClaim": {"claimName": managed.claim_name}}
    else:
        # The scheduler finds a node with this much room, and kubelet replaces a pod that takes more.
        storage = {"emptyDir": {"sizeLimit": managed.size}}
        resources["requests"] = {**resources.get("requests", {}), "ephemeral-storage": managed.size}
    settings = {
        "QDRANT__SERVICE__HOST": server.host,
        "QDRANT__TELEMETRY_DISABLED": "true",
        "QDRANT__STORAGE__SNAPSHOTS_PATH": "/tmp/snapshots",
        "QDRANT_INIT_FILE_PATH": "/tmp/.qdrant-initialized",
    }
    key = {"secretKeyRef": {"name": store_name(policy), "key": MANAGED_QDRANT_KEY}}
    container = {
        "name": "qdrant",
        "image": server.image,
        "env": [
            *({"name": name, "value": value} for name, value in settings.items()),
            {"name": "QDRANT__SERVICE__API_KEY", "valueFrom": key},
        ],
        "ports": [{"name": "http", "containerPort": _PORT}],
        "readinessProbe": {
            "httpGet": {"path": "/readyz", "port": _PORT},
            "periodSeconds": 2,
            "timeoutSeconds": 3,
            "failureThreshold": 10,
        },
        "resources": resources,
        "securityContext": RESTRICTED,
        "volumeMounts": [{"name": "storage", "mountPath": "/qdrant/storage"}, {"name": "tmp", "mountPath": "/tmp"}],
    }
    return {
        "containers": [container],
        "volumes": [{"name": "storage", **storage}, {"name": "tmp", "emptyDir": {"sizeLimit": "256Mi"}}],
        "automountServiceAccountToken": False,
        "enableServiceLinks": False,
        **server.model_dump(by_alias=True, include={"node_selector", "tolerations"}, exclude_defaults=True),
        **({"securityContext": _IMAGES_USER} if values.run_as_user else {}),
        **pull_secrets(spec, values),
    }
