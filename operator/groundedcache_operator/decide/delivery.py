"""A delivery is the bundle that a policy's sidecars should have, with the writes that put it in its ConfigMaps."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from kubernetes.utils import parse_quantity

from groundedcache.bundle import codec
from groundedcache.bundle.model import Bundle
from groundedcache.domain.fault import Fault
from groundedcache.report import Report
from groundedcache.resources.policy import PolicySpec
from groundedcache.resources.store import Qdrant
from groundedcache_operator.chart_values import ChartValues
from groundedcache_operator.decide.conditions import EXACT_ONLY, condition_of
from groundedcache_operator.decide.replica import Replica, reports_of
from groundedcache_operator.decide.snapshot import Nudges, Snapshot
from groundedcache_operator.decide.traffic import is_breached
from groundedcache_operator.manifests import owned
from groundedcache_operator.manifests.host import model_url
from groundedcache_operator.manifests.pod_template import TEMPLATE_HASH_LABELS, frozen_upstream
from groundedcache_operator.objects import Object, labels_of, name_of, uid_of

_MOST_NUDGES = 7


@dataclass(frozen=True)
class Delivery:
    bundle: Bundle
    index: codec.Index
    write: Mapping[int, Object] = field(default_factory=dict)
    """Written in this order, the slots hold one whole bundle wherever the writer stops."""
    fault: Fault | None = None
    """This says what is wrong with the corpus, or with the size of the text."""
    too_large: tuple[Bundle, Fault] | None = None


def deliver(policy: Object, bare: Bundle, snapshot: Snapshot) -> Delivery:
    """If the text is too large, the policy itself still goes out, with the text that was last delivered."""
    corpus, too_large = snapshot.corpus.documents, None
    if isinstance(corpus, Fault):
        fault = corpus
    else:
        histories = {prefix.name: prefix.compiled.history for prefix in snapshot.prefixes if prefix.compiled.history}
        whole = bare.model_copy(update={"corpus": corpus.texts, "prefixes": histories})
        too_large = snapshot.delivered.too_large
        if not too_large or too_large[0] != whole:
            try:
                return replace(_packed(policy, whole, snapshot), fault=next(iter(corpus.faults), None))
            except codec.BundleError as error:
                too_large = whole, error.fault
        fault = too_large[1]
    last, names = snapshot.delivered.bundle or bare, {prefix.name for prefix in snapshot.prefixes}
    kept = {name: history for name, history in last.prefixes.items() if name in names}
    bundle = bare.model_copy(update={"corpus": last.corpus if bare.spec.corpus else {}, "prefixes": kept})
    return replace(_packed(policy, bundle, snapshot), fault=fault, too_large=too_large)


def nudges(delivery: Delivery, replicas: Sequence[Replica], before: Nudges, now: float) -> tuple[list[Object], Nudges]:
    """Returns the pods to annotate: those that are behind, ever less often while they stay so.

    Kubelet refreshes a mounted ConfigMap about once a minute, but at once when anything about the pod changes.
    """
    digest, pods, after = delivery.index.digest, [], {}
    for replica in replicas:
        key = uid_of(replica.pod), digest
        count, due = after[key] = (0, now) if delivery.write else before.get(key, (0, now))
        is_behind = replica.report and (replica.refusal or not replica.has(digest))
        if (delivery.write or is_behind) and now >= due and count < _MOST_NUDGES:
            after[key] = count + 1, now + 2**count
            pods.append(replica.pod)
    return pods, after


def _packed(policy: Object, bundle: Bundle, snapshot: Snapshot) -> Delivery:
    delivered = snapshot.delivered
    if delivered.index and (bundle == delivered.bundle or codec.bundle_digest(bundle) == delivered.index.digest):
        return Delivery(bundle, delivered.index)
    slots = codec.pack(bundle, delivered.index).slots
    write = {n: owned.slot(policy, n, files, delivered.slots.get(n)) for n, files in slots.items()}
    return Delivery(bundle, codec.read_index(slots[0][codec.INDEX]), write)


def bare_bundle(
    policy: Object,
    spec: PolicySpec,
    replicas: Sequence[Replica],
    values: ChartValues,
    managed: Qdrant | None,
    environment: Mapping[str, str],
) -> Bundle:
    """Returns the bundle without its corpus and prefixes. `managed` is the operator's Qdrant, if that is in use."""
    generation = policy["metadata"]["generation"]
    standing = condition_of(policy, EXACT_ONLY)
    charts = None if spec.store.qdrant or managed or spec.store.managed.mode == "Never" else values.qdrant
    store = spec.store.model_copy(update={"qdrant": spec.store.qdrant or charts})
    return Bundle(
        namespace=policy["metadata"]["namespace"],
        name=name_of(policy),
        generation=generation,
        spec=spec.model_copy(update={"store": store}),
        managed_store=managed,
        chart_store_bytes=int(parse_quantity(values.qdrant_size)) if charts and values.qdrant_size else None,
        exact_only=(standing.get("status") == "True" and standing["observedGeneration"] == generation)
        or is_breached(Report.of(reports_of(replicas), generation), spec.audit.max_false_hit_rate),
        otel={name: value for name, value in sorted(environment.items()) if _is_for_sidecars(name)},
        upstream_urls={} if spec.upstream.url else _moved_upstreams(replicas),
    )


def _is_for_sidecars(variable: str) -> bool:
    return variable.startswith("OTEL_") and variable != "OTEL_SERVICE_NAME"


def _moved_upstreams(replicas: Sequence[Replica]) -> dict[str, str]:
    """Maps a template hash to vLLM's address, if that has moved since the sidecar's container was frozen."""
    return {
        labels_of(pod)[label]: model_url(pod["spec"])
        for pod in (replica.pod for replica in replicas)
        for label in TEMPLATE_HASH_LABELS.values()
        if label in labels_of(pod) and model_url(pod["spec"]) != frozen_upstream(pod)
    }
