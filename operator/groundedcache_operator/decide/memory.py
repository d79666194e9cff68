"""What one reconcile of a policy hands to the next. A new operator starts without it, and reads the cluster again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import inf

from groundedcache_operator.decide.placement import Placed
from groundedcache_operator.decide.replica import Replica
from groundedcache_operator.decide.snapshot import CorpusText, Delivered, UpstreamService

Nudges = Mapping[tuple[str, str], tuple[int, float]]


@dataclass(frozen=True)
class Memory:
    # `gather` reuses these four for as long as they are current, to spare itself calls.
    delivered: Delivered = field(default_factory=Delivered)
    corpus: CorpusText = field(default_factory=CorpusText)
    upstream_service: UpstreamService = field(default_factory=UpstreamService)
    replicas: Sequence[Replica] = ()

    placed: Placed = field(default_factory=Placed)
    nudges: Nudges = field(default_factory=dict)
    """This maps a pod's uid and a bundle to how often the pod was told of it, and when it may be told again."""
    purges: frozenset[str] = frozenset()
    """These are the names of the Events that were made for the purges which the sidecars still report."""
    key_checked_at: float = -inf
    """This is when the operator last made sure that its Qdrant has a key."""
