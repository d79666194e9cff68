"""A decision about one policy may depend only on a snapshot and the memory."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from groundedcache.bundle import codec
from groundedcache.bundle.config_maps import Documents
from groundedcache.bundle.model import Bundle
from groundedcache.domain.fault import Fault
from groundedcache.prefix.history import PrefixHistory
from groundedcache.resources.policy import PolicySpec
from groundedcache.resources.prefix import PrefixSpec
from groundedcache_operator.chart_values import ChartValues
from groundedcache_operator.decide.placement import Placed, Surroundings
from groundedcache_operator.decide.replica import Replica
from groundedcache_operator.objects import Object

Nudges = Mapping[tuple[str, str], tuple[int, float]]


@dataclass(frozen=True)
class Delivered:
    """The bundle's ConfigMaps hold this. Through them, the prefixes' history outlives the operator."""

    slots: Mapping[int, Object] = field(default_factory=dict)
    bundle: Bundle | None = None
    """This is the last good bundle that was written or read."""
    index: codec.Index | None = None
    """The index is None if the ConfigMaps must be written afresh."""
    fault: Fault | None = None
    """The ConfigMaps must not be written if they are a user's, or a later release's."""
    too_large: tuple[Bundle, Fault] | None = None
    """`bundle` stands in for this one, which is kept so that it is not packed again."""

    @property
    def digest(self) -> str | None:
        return self.index.digest if self.index else None


@dataclass(frozen=True)
class CorpusText:
    inputs: object = None
    """These are the source and the versions of its ConfigMaps that the documents were read for."""
    documents: Documents | Fault = field(default_factory=lambda: Documents({}, ()))


class PrefixInputs(NamedTuple):
    spec: PrefixSpec
    provider: str
    versions: Mapping[str, int]
    """This has the version of each of the source's ConfigMaps."""
    served_context: int | None = None


@dataclass(frozen=True)
class Compiled:
    """This records how a prefix's last compilation ended."""

    history: PrefixHistory | None
    """The last good history stays through a failure."""
    inputs: PrefixInputs | None = None
    fault: Fault | None = None
    text: str | None = None
    """This digest of what was compiled keeps an edit to metadata from compiling anything."""
    crashes: int = 0
    retry_at: float = inf
    running_since: float | None = None


class PrefixView(NamedTuple):
    name: str
    resource: Object
    inputs: PrefixInputs | Fault
    """The inputs are a fault if this release cannot read the spec, as when the CRDs are upgraded first."""
    compiled: Compiled


@dataclass(frozen=True)
class Snapshot:
    name: str
    policy: Object | None
    spec: PolicySpec | Fault | None
    around: Surroundings
    prefixes: Sequence[PrefixView]
    corpus: CorpusText
    replicas: Sequence[Replica]
    delivered: Delivered
    values: ChartValues
    environment: Mapping[str, str]
    now: float
    timestamp: str
    config_maps: Mapping[str, int] = field(default_factory=dict)
    """This has the version of each ConfigMap in the namespace."""
    upstream_workloads: Sequence[Object] = ()
    """These workloads are behind a standalone policy's `upstream.url`, as far as the operator can see them."""
    store_service: Object | None = None
    store_pods: Sequence[Object] = ()
    """The pods of the operator's Qdrant are read only while it is not ready, to say why."""


@dataclass(frozen=True)
class Memory:
    """One reconcile hands this to the next. A new operator starts without it, and reads the cluster again."""

    # `gather` reuses these three for as long as they are current, to spare itself calls.
    delivered: Delivered = field(default_factory=Delivered)
    corpus: CorpusText = field(default_factory=CorpusText)
    replicas: Sequence[Replica] = ()

    placed: Placed = field(default_factory=Placed)
    nudges: Nudges = field(default_factory=dict)
    """This maps a pod's uid and a bundle to how often the pod was told of it, and when it may be told again."""
    purges: frozenset[str] = frozenset()
    """These are the names of the Events that were made for the purges which the sidecars still report."""
    key_checked_at: float = -inf
    """This is when the operator last made sure that its Qdrant has a key."""
