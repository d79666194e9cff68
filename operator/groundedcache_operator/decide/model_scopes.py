"""A model's scope says which pods may share answers.

A sidecar's container is frozen, and knows only the hash of its pod's template, which any rollout changes. So the bundle
gives each hash a scope: that of the first template which ran the same model. A hash that the bundle lacks is its own
scope, so a new pod misses until the operator has looked at it, and entries from before this table keep their scope.
A standalone sidecar has no hash, and gets the scope that is kept under the empty one.
"""

from collections.abc import Mapping, Sequence

from groundedcache.bundle.model import ModelScope
from groundedcache.domain.fault import Fault
from groundedcache.resources.policy import PolicySpec
from groundedcache_operator import reasons
from groundedcache_operator.decide.snapshot import Snapshot
from groundedcache_operator.manifests.model_identity import model_identity
from groundedcache_operator.manifests.pod_template import TEMPLATE_HASH_LABELS
from groundedcache_operator.objects import Object, dig, labels_of

_RETIRED_KEPT = 16
_ROLLING = "rolling-"


def model_scopes(spec: PolicySpec, snapshot: Snapshot) -> dict[str, ModelScope]:
    known = snapshot.delivered.bundle.model_scopes if snapshot.delivered.bundle else {}
    if spec.target_ref:
        pods = [replica.pod for replica in snapshot.replicas]
        # Given a URL, the sidecar may call any of the pod's containers.
        return _of_pods(pods, known, snapshot.config_maps, whole_pod=bool(spec.upstream.url))
    found = _of_upstream(snapshot.upstream_workloads, known.get(""))
    return {"": found} if found else {}


def unwatched_model(snapshot: Snapshot) -> Fault | None:
    """Anthropic's replies name the snapshot that wrote them, which the sidecar follows by itself."""
    spec = snapshot.spec
    if not isinstance(spec, PolicySpec) or spec.target_ref or spec.upstream.provider == "Anthropic":
        return None
    message = (
        "upstream.url is not a Service of a workload that the operator can read, so a new model is noticed only if "
        "its replies have another model or system_fingerprint; raise spec.epoch whenever the model changes"
    )
    return None if _upstream_model(snapshot.upstream_workloads) else Fault(reasons.UPSTREAM_NOT_VISIBLE, message)


def _of_pods(
    pods: Sequence[Object], known: Mapping[str, ModelScope], config_maps: Mapping[str, int], *, whole_pod: bool
) -> dict[str, ModelScope]:
    """A hash is judged once, by its first pod: a later edit of a ConfigMap says nothing of a model that is loaded."""
    scopes = {name: found for name, found in known.items() if name}
    oldest_first = sorted(pods, key=lambda pod: pod["metadata"]["creationTimestamp"])
    live = [(name, pod) for pod in oldest_first for name in map(labels_of(pod).get, TEMPLATE_HASH_LABELS.values())]
    for name, pod in live:
        if name and name not in scopes and (model := model_identity(pod, config_maps, whole_pod=whole_pod)):
            scope = next((found.scope for found in scopes.values() if found.model == model), name)
            scopes[name] = ModelScope(model=model, scope=scope)
    running = {name for name, _ in live}
    forgotten = [name for name in scopes if name not in running][:-_RETIRED_KEPT]
    return {name: found for name, found in scopes.items() if name not in forgotten}


def _of_upstream(workloads: Sequence[Object], known: ModelScope | None) -> ModelScope | None:
    """While old and new pods both answer, entries go into a scope that is given up when the rollout ends."""
    if not (model := _upstream_model(workloads)):
        return known
    if not known:
        return ModelScope(model=model, scope="")
    if model == known.model and not known.scope.startswith(_ROLLING):
        return known
    if all(map(_has_rolled, workloads)):
        return ModelScope(model=model, scope=model)
    generations = "-".join(str(workload["metadata"]["generation"]) for workload in workloads)
    return known if model == known.model else ModelScope(model=model, scope=f"{_ROLLING}{model}-{generations}")


def _upstream_model(workloads: Sequence[Object]) -> str | None:
    """ConfigMaps are left out: a template does not say whether its pods have read an edit."""
    models = {model_identity(workload["spec"]["template"], {}) for workload in workloads}
    return None if None in models else "+".join(sorted(filter(None, models))) or None


def _has_rolled(workload: Object) -> bool:
    observed, pods, updated, ending = (
        dig(workload, "status", key) or 0
        for key in ("observedGeneration", "replicas", "updatedReplicas", "terminatingReplicas")
    )
    return bool(observed >= workload["metadata"]["generation"] and updated >= pods and not ending)
