"""This replica's counts: the one source of both `GetStatus` and `/metrics`."""

import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from prometheus_client import Histogram

from groundedcache.domain.origin import Origin
from groundedcache.domain.usage import Usage
from groundedcache.domain.verdict import Decision, Outcome, Reason
from groundedcache.resources.savings import Counts, Saved
from groundedcache.telemetry.balance import Balance
from groundedcache.telemetry.losses import Losses

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300)
_HUNG_UP = Decision(Outcome.BYPASS, Reason.HUNG_UP)
_UNKNOWN_COST = Origin(Usage(), 0.0, True)


@dataclass
class PrefixUse:
    requests: int = 0
    usage: Usage = field(default_factory=Usage)


@dataclass(slots=True)
class Event:
    """The one record of a request, from which its counts, its metrics and its span's attributes are made."""

    gated: bool = True
    """The policy allows more than exact repeats."""
    decision: Decision = _HUNG_UP
    saved: Origin | None = None
    """What the answer that was served, or that Shadow mode held back, had cost."""
    shadow_hit: Reason | None = None
    """The reason that the hit would have had, if Shadow mode held one back."""
    runner_up: tuple[str, float] | None = None
    """The id and the score of the entry that a miss was compared with."""
    prefix_version: str = ""
    started: float = field(default_factory=time.perf_counter)


class Stats:
    def __init__(self) -> None:
        self.decisions: Counter[tuple[Outcome, Reason]] = Counter()
        self.shadow_hits: Counter[Reason] = Counter()
        """What Shadow mode would have served, by the reason that the hit would have had."""
        self.upstream_statuses: Counter[int] = Counter()
        self._savings: dict[bool, Counter[str]] = {False: Counter(), True: Counter()}
        self.passed_through: Counter[str] = Counter()
        """The counts are by the listed route, so that callers cannot add names."""
        self.refused_routes = 0
        self.losses, self.balance = Losses(), Balance()
        self.prefixes: defaultdict[str, PrefixUse] = defaultdict(PrefixUse)
        self.durations = Histogram(
            "groundedcache_request_duration_seconds",
            "Time from a received request to the end of its reply.",
            ["outcome"],
            buckets=_BUCKETS,
            registry=None,
        )
        self._durations = {outcome: self.durations.labels(outcome.value) for outcome in Outcome}

    def observe(self, event: Event) -> None:
        decision = event.decision
        self.decisions[decision.outcome, decision.reason] += 1
        self._durations[decision.outcome].observe(time.perf_counter() - event.started)
        self.losses.note(decision, gated=event.gated)
        self.balance.request()
        if event.shadow_hit:
            self.shadow_hits[event.shadow_hit] += 1
        if event.shadow_hit or decision.outcome is Outcome.HIT:
            origin, saved = event.saved or _UNKNOWN_COST, self._savings[bool(event.shadow_hit)]
            saved.update(self.balance.hit(origin, served=not event.shadow_hit), hits=1, estimatedHits=+origin.estimated)

    def record_prefix(self, name: str, usage: Usage) -> None:
        self.prefixes[name].requests += 1
        self.prefixes[name].usage += usage

    @property
    def requests(self) -> int:
        return self.decisions.total()

    @property
    def counts(self) -> Counts:
        return Counts(requests=self.requests, served=_saved(self._savings[False]), shadow=_saved(self._savings[True]))

    @property
    def exact_hits(self) -> int:
        return self._hits(Reason.EXACT) + self._hits(Reason.TWIN)

    @property
    def gated_hits(self) -> int:
        return self._hits(Reason.GATES_PASSED) + self._hits(Reason.IGNORED_TEXT)

    @property
    def misses(self) -> dict[str, int]:
        return {reason.value: count for (outcome, reason), count in self.decisions.items() if outcome is Outcome.MISS}

    def _hits(self, reason: Reason) -> int:
        return self.decisions[Outcome.HIT, reason] + self.shadow_hits[reason]


def _saved(counts: Counter[str]) -> Saved:
    return Saved.model_validate({**counts, "modelSeconds": counts["milliseconds"] / 1000}, extra="ignore")
