"""This replica's counts are the one source of both `GetStatus` and `/metrics`."""

import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from operator import add
from typing import NamedTuple

from prometheus_client import Histogram

from groundedcache.domain.origin import Origin
from groundedcache.domain.usage import Usage
from groundedcache.domain.verdict import Decision, Outcome, Reason
from groundedcache.resources.savings import Counts, Saved
from groundedcache.telemetry.losses import Losses
from groundedcache.v1 import cache_pb2 as pb

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300)
_HUNG_UP = Decision(Outcome.BYPASS, Reason.HUNG_UP)
_UNKNOWN_COST = Origin(Usage(), 0.0, True)


@dataclass
class PrefixUse:
    requests: int = 0
    usage: Usage = field(default_factory=Usage)

    def report(self, name: str, version: str) -> pb.PrefixStatus:
        return pb.PrefixStatus(name=name, version=version, requests=self.requests, usage=pb.Usage(**vars(self.usage)))


@dataclass(slots=True)
class Event:
    """An event is the one record of a request. Its counts, metrics and span's attributes are made from it."""

    gated: bool = True
    """The policy allows more than exact repeats."""
    decision: Decision = _HUNG_UP
    saved: Origin | None = None
    """This is what the answer that was served, or that Shadow mode held back, had cost."""
    shadow_hit: Reason | None = None
    """This is the reason that the hit would have had, if Shadow mode held one back."""
    runner_up: tuple[str, float] | None = None
    """These are the id and the score of the entry that a miss was compared with."""
    prefix_version: str = ""
    started: float = field(default_factory=time.perf_counter)


class Work(NamedTuple):
    """This is an amount of a model's work."""

    input_tokens: int = 0
    cached_input_tokens: int = 0
    output_tokens: int = 0
    milliseconds: int = 0

    @classmethod
    def of(cls, origin: Origin) -> "Work":
        """A repeat would have read from the provider's cache what the first call wrote to it."""
        usage = origin.usage
        cached = min(usage.cache_read_tokens + usage.cache_write_tokens, usage.input_tokens)
        return cls(usage.input_tokens, cached, usage.output_tokens, round(1000 * origin.seconds))

    def plus(self, other: "Work") -> "Work":
        return Work(*map(add, self, other))

    def beyond(self, other: "Work") -> "Work":
        return Work(*(max(0, mine - theirs) for mine, theirs in zip(self, other, strict=True)))

    def report(self) -> pb.ModelWork:
        return pb.ModelWork(tokens=self.input_tokens + self.output_tokens, seconds=self.milliseconds / 1000)


class Balance:
    """The balance sets what hits have saved since the spec last changed beside the model's work and the checks."""

    def __init__(self) -> None:
        self._since, self.requests, self._hits = time.time(), 0, 0
        self._saved = self._unaided = self._checks = self._debt = Work()

    def answered(self, origin: Origin) -> None:
        """Notes a reply that the model wrote for a caller."""
        self._unaided = self._unaided.plus(Work.of(origin))

    def checked(self, origin: Origin) -> None:
        """Notes a call of the judge, its exam or the audit."""
        self._checks, self._debt = self._checks.plus(work := Work.of(origin)), self._debt.plus(work)

    def hit(self, origin: Origin, *, served: bool) -> Work:
        """Gives what is left of a hit's saving once it has paid for the checks so far, so that no total ever falls."""
        self._hits, self._saved = self._hits + 1, self._saved.plus(work := Work.of(origin))
        if served:  # A hit that Shadow mode holds back is answered by the model, and counted then.
            self._unaided = self._unaided.plus(work)
        if not any(self._debt):
            return work
        left, self._debt = work.beyond(self._debt), self._debt.beyond(work)
        return left._replace(cached_input_tokens=min(left.cached_input_tokens, left.input_tokens))

    def report(self) -> pb.Balance:
        saved, unaided, checks = map(Work.report, (self._saved, self._unaided, self._checks))
        return pb.Balance(
            since=self._since, requests=self.requests, hits=self._hits, saved=saved, unaided=unaided, checks=checks
        )


class _Savings:
    hits = estimated_hits = 0
    work = Work()

    def report(self) -> Saved:
        counts = {"hits": self.hits, "estimated_hits": self.estimated_hits, **self.work._asdict()}
        return Saved().model_copy(update={"model_seconds": counts.pop("milliseconds") / 1000, **counts})


class Stats:
    def __init__(self) -> None:
        self.decisions: Counter[tuple[Outcome, Reason]] = Counter()
        self.shadow_hits: Counter[Reason] = Counter()
        """This counts what Shadow mode would have served, by the reason that the hit would have had."""
        self.upstream_statuses: Counter[int] = Counter()
        self._served, self._shadow = _Savings(), _Savings()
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

    def follow_spec(self, version: str) -> None:
        if self.losses.spec_version != version:
            self.losses, self.balance = Losses(version), Balance()

    def observe(self, event: Event) -> None:
        decision = event.decision
        self.decisions[decision.outcome, decision.reason] += 1
        self._durations[decision.outcome].observe(time.perf_counter() - event.started)
        self.losses.note(decision, gated=event.gated)
        self.balance.requests += 1
        if event.shadow_hit:
            self.shadow_hits[event.shadow_hit] += 1
        if event.shadow_hit or decision.outcome is Outcome.HIT:
            origin, saved = event.saved or _UNKNOWN_COST, self._shadow if event.shadow_hit else self._served
            saved.hits, saved.estimated_hits = saved.hits + 1, saved.estimated_hits + origin.estimated
            saved.work = saved.work.plus(self.balance.hit(origin, served=not event.shadow_hit))

    def record_prefix(self, name: str, usage: Usage) -> None:
        self.prefixes[name].requests += 1
        self.prefixes[name].usage += usage

    @property
    def requests(self) -> int:
        return self.decisions.total()

    @property
    def counts(self) -> Counts:
        return Counts(requests=self.requests, served=self._served.report(), shadow=self._shadow.report())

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
