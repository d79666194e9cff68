"""The bundle that a policy's sidecars should have, before its corpus and prefixes are put in."""

from collections.abc import Mapping, Sequence

from groundedcache.bundle.model import Bundle
from groundedcache.resources.policy import PolicySpec
from groundedcache.resources.store import Qdrant
from groundedcache_operator.decide.conditions import condition_of
from groundedcache_operator.decide.replica import Replica, reports_of
from groundedcache_operator.decide.traffic import is_breached
from groundedcache_operator.manifests.host import model_url
from groundedcache_operator.manifests.sidecar import TEMPLATE_HASH_LABELS, frozen_upstream
from groundedcache_operator.objects import Object, labels_of, name_of

EXACT_ONLY = "ExactOnly"


def bare_bundle(
    policy: Object,
    spec: PolicySpec,
    replicas: Sequence[Replica],
    default_store: Qdrant | None,
    environment: Mapping[str, str],
) -> Bundle:
    generation = policy["metadata"]["generation"]
    standing = condition_of(policy, EXACT_ONLY)
    return Bundle(
        namespace=policy["metadata"]["namespace"],
        name=name_of(policy),
        generation=generation,
        spec=spec.model_copy(
            update={"store": spec.store.model_copy(update={"qdrant": spec.store.qdrant or default_store})}
        ),
        exact_only=(standing.get("status") == "True" and standing["observedGeneration"] == generation)
        or is_breached(reports_of(replicas), generation, spec.audit.max_false_hit_rate),
        otel={name: value for name, value in sorted(environment.items()) if _is_for_sidecars(name)},
        upstream_urls={} if spec.upstream.url else _moved_upstreams(replicas),
    )


def _is_for_sidecars(variable: str) -> bool:
    return variable.startswith("OTEL_") and variable != "OTEL_SERVICE_NAME"


def _moved_upstreams(replicas: Sequence[Replica]) -> dict[str, str]:
    """By template hash, where vLLM no longer is where the frozen container was told."""
    return {
        labels_of(pod)[label]: model_url(pod["spec"])
        for pod in (replica.pod for replica in replicas)
        for label in TEMPLATE_HASH_LABELS.values()
        if label in labels_of(pod) and model_url(pod["spec"]) != frozen_upstream(pod)
    }
