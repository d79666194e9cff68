"""Objects as the API server would send them."""

import copy
from itertools import count

from groundedcache.resources.policy import PolicySpec
from groundedcache_operator.chart_values import ChartValues
from groundedcache_operator.decide.placement import Placed, Surroundings, place

SETTINGS = ChartValues.model_validate(
    {"image": "cache:1", "resources": {"requests": {"cpu": "100m", "memory": "512Mi"}, "limits": {"memory": "2Gi"}}}
    | {"managedQdrant": {"image": "qdrant:1"}, "runAsUser": 65532}
)
_versions = count(1)


def stored(kind, name, created="2026-01-01T00:00:00Z", labels=None, generation=1, **fields):
    metadata = {
        "namespace": "team",
        "name": name,
        "uid": f"{kind}/{name}",
        "resourceVersion": str(next(_versions)),
        "generation": generation,
        "creationTimestamp": created,
        "labels": labels or {},
    }
    return {"apiVersion": "v1", "kind": kind, "metadata": metadata, **fields}


def policy(name="chat", created="2026-01-01T00:00:00Z", generation=1, **spec):
    where = {} if "upstream" in spec else {"targetRef": {"name": "vllm"}}
    return stored("GroundedCachePolicy", name, created, generation=generation, spec=where | spec)


def workload(name="vllm", kind="Deployment", replicas=1, **container):
    template = {"metadata": {"labels": {"app": name}}, "spec": {"containers": [{"name": "server", **container}]}}
    return stored(kind, name, spec={"replicas": replicas, "template": template})


def placed(resource, *workloads, others=(), settings=SETTINGS, remembered=None, **around):
    spec = PolicySpec.model_validate(resource["spec"])
    return place(
        resource, spec, Surroundings([resource, *others], workloads, **around), settings, Placed(remembered or {})
    )


def injected(resource, target):
    """The workload after the API server has merged our patch into it."""
    (patch,) = placed(resource, target).patch
    merged = copy.deepcopy(target)
    merged["metadata"] |= copy.deepcopy(patch["metadata"])
    ours = copy.deepcopy(patch["spec"]["template"])
    merged["spec"]["template"]["metadata"]["labels"] |= ours["metadata"]["labels"]
    merged["spec"]["template"]["spec"] |= ours["spec"]
    return merged


def prefix(name="handbook", **spec):
    return stored("CapcPrefix", name, spec={"policyRef": {"name": "chat"}, "source": {"configMaps": [name]}, **spec})


def handbook(text="Refunds take five days.", name="handbook"):
    return stored("ConfigMap", name, data={"a.md": f"# Returns\n\n{text}\n"})


def running_pod(workload, name="vllm-1", **status):
    """As the workload's controller and kubelet would leave it."""
    template = workload["spec"]["template"]
    status = {"podIP": "127.0.0.1", "conditions": [{"type": "Ready", "status": "True"}], **status}
    return stored("Pod", name, labels=template["metadata"]["labels"], spec=template["spec"], status=status)
