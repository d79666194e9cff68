"""Server-side apply patches that add the sidecar to a user's workload, and take it away."""

from groundedcache_operator.manifests.frozen import Frozen
from groundedcache_operator.names import POLICY_LABEL
from groundedcache_operator.objects import KINDS, Object, manifest, name_of


def inject(workload: Object, policy: str, frozen: Frozen) -> Object:
    patch = release(workload)
    patch["metadata"] |= {"labels": {POLICY_LABEL: policy}, "annotations": frozen.annotations}
    return {**patch, "spec": {"template": frozen.template}}


def release(workload: Object) -> Object:
    """An empty patch removes every field that we own.

    The uid keeps it from creating a workload that was just deleted, and the version from acting on a stale reading.
    """
    found = workload["metadata"]
    return manifest(
        KINDS[workload["kind"]],
        found["namespace"],
        name_of(workload),
        uid=found["uid"],
        resourceVersion=found["resourceVersion"],
    )
