"""This replica's counts: the one source of both `GetStatus` and `/metrics`."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from prometheus_client import Histogram

from groundedcache.domain.usage import Usage
from groundedcache.domain.verdict import Decision, Outcome, Reason

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300)


@dataclass
class PrefixUse:
    requests: int = 0
    usage: Usage = field(default_factory=Usage)


class Stats:
    def __init__(self) -> None:
        self.decisions: Counter[tuple[Outcome, Reason]] = Counter()
        self.shadow_hits: Counter[Reason] = Counter()
        """What Shadow mode would have served, by the reason that the hit would have had."""
        self.upstream_statuses: Counter[int] = Counter()
        self.tokens_saved = 0
        self.prefixes: defaultdict[str, PrefixUse] = defaultdict(PrefixUse)
        self.durations = Histogram(
            "groundedcache_request_duration_seconds",
            "Time from a parsed request to the end of its reply.",
            ["outcome"],
            buckets=_BUCKETS,
            registry=None,
        )
        self._durations = {outcome: self.durations.labels(outcome.value) for outcome in Outcome}

    def record(self, decision: Decision, seconds: float) -> None:
        self.decisions[decision.outcome, decision.reason] += 1
        self._durations[decision.outcome].observe(seconds)

    def record_prefix(self, name: str, usage: Usage) -> None:
        self.prefixes[name].requests += 1
        self.prefixes[name].usage += usage

    @property
    def requests(self) -> int:
        return self.decisions.total()

    @property
    def exact_hits(self) -> int:
        return self._hits(Reason.EXACT) + self._hits(Reason.TWIN)

    @property
    def gated_hits(self) -> int:
        return self._hits(Reason.GATES_PASSED)

    @property
    def misses(self) -> dict[str, int]:
        return {reason.value: count for (outcome, reason), count in self.decisions.items() if outcome is Outcome.MISS}

    def _hits(self, reason: Reason) -> int:
        return self.decisions[Outcome.HIT, reason] + self.shadow_hits[reason]
