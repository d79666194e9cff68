"""The operator serves these Prometheus metrics."""

from collections.abc import Iterator

from prometheus_client import Counter, Gauge, Histogram
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from groundedcache_operator.cluster.mirror import Mirror
from groundedcache_operator.names import POLICY, PREFIX
from groundedcache_operator.objects import dig, name_of

LEADER = Gauge("groundedcache_operator_leader", "1 on the replica that is acting.")
RECONCILES = Counter("groundedcache_operator_reconciles", "Reconciles, by result: ok, conflict or error.", ["result"])
RECONCILE_SECONDS = Histogram("groundedcache_operator_reconcile_duration_seconds", "How long a reconcile takes.")
COMPILATIONS = Counter(
    "groundedcache_operator_compilations",
    "Compilations of a prefix, by result: changed, unchanged, refused or failed.",
    ["result"],
)


class Conditions(Collector):
    def __init__(self, mirror: Mirror) -> None:
        self._mirror = mirror

    def collect(self) -> Iterator[GaugeMetricFamily]:
        family = GaugeMetricFamily(
            "groundedcache_operator_condition",
            "1 if a resource's condition is True, else 0.",
            labels=["kind", "resource_namespace", "name", "type"],
        )
        for kind in (POLICY, PREFIX):
            for found in self._mirror.everywhere(kind):
                for condition in dig(found, "status", "conditions") or []:
                    labels = [kind.name, found["metadata"]["namespace"], name_of(found), condition["type"]]
                    family.add_metric(labels, condition["status"] == "True")
        yield family
