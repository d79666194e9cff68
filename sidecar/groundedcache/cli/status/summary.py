"""The replicas' reports, added up. Its fields are those of `status --json`. No I/O."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import reduce
from typing import Any

from groundedcache.answers.audit.estimate import Estimate
from groundedcache.report import Report
from groundedcache.resources.savings import Prices, Saved, Totals
from groundedcache.telemetry.totals import joined, policy_savings, prices_in, savings_of, totals_in
from groundedcache.v1 import cache_pb2 as pb

_WARNINGS = ("ModelUnwatched", "CacheSplit")


@dataclass(frozen=True)
class Gain:
    hits: int
    estimated_hits: int
    input_tokens: int
    output_tokens: int
    model_seconds: float
    money: float | None


@dataclass(frozen=True)
class UnderSpec:
    """The time since the spec last changed, or since the replicas started if that is later."""

    since: str
    requests: int
    hits: int
    share_of_tokens: float | None
    """Both shares are net of the checks, so they can be below zero. They count what Shadow mode held back."""
    share_of_model_time: float | None
    check_tokens: int
    """What the judge, its exam and the audit took."""


@dataclass(frozen=True)
class Judge:
    model: str
    passed: bool
    false_accepts: Estimate | None


@dataclass(frozen=True)
class WrongHits:
    samples: int
    of_requests: Estimate | None
    of_gated_hits: Estimate | None
    self_disagreement: Estimate | None
    excess: Estimate | None


@dataclass(frozen=True)
class ConfidenceStep:
    confidence: float
    more_hits: int
    samples: int
    wrong: Estimate | None


@dataclass(frozen=True)
class IfPublic:
    more_hits: int
    tried: int
    wrong: Estimate | None
    advice: str


@dataclass(frozen=True)
class Summary:
    name: str
    time: str
    mode: str
    replicas: int
    entries: int
    since: str
    requests: int
    hit_rate: float | None
    """It counts the hits that Shadow mode held back."""
    under_spec: UnderSpec | None
    saved: Gain
    shadow: Gain
    currency: str | None
    days: list[dict[str, Any]]
    outcomes: dict[str, int]
    """The requests since each replica started, with hits by kind and misses by reason."""
    lost_hits: list[dict[str, Any]]
    wrong_hits: WrongHits
    confidence: float | None
    lower_confidence: list[ConfidenceStep]
    if_public: IfPublic | None
    judges: list[Judge]
    warnings: list[str]


def summarise(name: str, reports: Mapping[str, pb.GetStatusResponse], policy: Mapping[str, Any], now: str) -> Summary:
    """`reports` is by replica, and not empty. `policy` is the resource, or empty where there is no cluster."""
    every = list(reports.values())
    newest = max(every, key=lambda report: report.generation)
    added, totals, prices = Report.of(every, newest.generation), _totals(reports, policy, now), prices_in(newest)
    public = added.if_public
    lost = ("cause", "name", "requests", "share", "setting", "advice")
    return Summary(
        name=name,
        time=now,
        mode=newest.mode,
        replicas=len(every),
        entries=added.entries,
        since=totals.since,
        requests=totals.requests,
        hit_rate=min(1, (totals.served.hits + totals.shadow.hits) / totals.requests) if totals.requests else None,
        under_spec=_under_spec([each.balance for each in every if each.generation == newest.generation]),
        saved=_gain(totals.served, prices),
        shadow=_gain(totals.shadow, prices),
        currency=prices.currency if prices else None,
        days=[day.model_dump() for day in totals.days],
        outcomes=_outcomes(added),
        lost_hits=[{field: getattr(cause, field) for field in lost} for cause in added.lost_hits],
        wrong_hits=_wrong_hits(added),
        confidence=newest.confidence or None,
        lower_confidence=[
            ConfidenceStep(step, hits, samples.compared, samples.rate())
            for step, hits, samples in added.lower_confidence
        ],
        if_public=IfPublic(public.more_hits, public.tried, public.samples.rate(), public.advice) if public else None,
        judges=[Judge(exam.model, exam.passed, exam.unfit.rate()) for exam in added.exams],
        warnings=_warnings(reports, policy),
    )


def _totals(reports: Mapping[str, pb.GetStatusResponse], policy: Mapping[str, Any], now: str) -> Totals:
    """The operator's, brought up to date. A pod that it does not list may be one that it has counted and let go."""
    own = {name: totals_in(report) for name, report in reports.items()}
    if kept := savings_of(policy):
        return policy_savings(kept, {row.pod: own.get(row.pod) for row in kept.counted}, None, now)
    return reduce(joined, filter(None, own.values()), Totals(since=now))


def _under_spec(balances: Sequence[pb.Balance]) -> UnderSpec | None:
    """Gives None for sidecars of a release that keeps no balance."""

    def share(unit: str) -> float | None:
        net: float = sum(getattr(each.saved, unit) - getattr(each.checks, unit) for each in balances)
        unaided: float = sum(getattr(each.unaided, unit) for each in balances)
        return min(1, net / unaided) if unaided else None

    if not (since := min((each.since for each in balances if each.since), default=0)):
        return None
    return UnderSpec(
        since=datetime.fromtimestamp(since, UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        requests=sum(each.requests for each in balances),
        hits=sum(each.hits for each in balances),
        share_of_tokens=share("tokens"),
        share_of_model_time=share("seconds"),
        check_tokens=sum(each.checks.tokens for each in balances),
    )


def _gain(saved: Saved, prices: Prices | None) -> Gain:
    return Gain(**saved.model_dump(exclude={"cached_input_tokens"}), money=prices.of(saved) if prices else None)


def _outcomes(report: Report) -> dict[str, int]:
    misses = [(name, count) for name, count in report.misses.most_common() if name != "shadow"]  # Those are hits.
    bypassed = report.requests - report.hits - sum(count for _, count in misses)
    counts = (("exact hit", report.exact_hits), ("gated hit", report.gated_hits), *misses, ("bypassed", bypassed))
    return {name: count for name, count in counts if count > 0}


def _wrong_hits(report: Report) -> WrongHits:
    rates = report.unsafe_served, report.gated.rate(), report.of_noise.rate(), report.excess
    return WrongHits(report.of_hits.compared, *rates)


def _warnings(reports: Mapping[str, pb.GetStatusResponse], policy: Mapping[str, Any]) -> list[str]:
    conditions = (policy.get("status") or {}).get("conditions") or []
    found = [f"{c['reason']}: {c['message']}" for c in conditions if c["type"] in _WARNINGS and c["status"] == "True"]
    faults = {fault.reason: (name, fault.message) for name, report in reports.items() for fault in report.faults}
    found += [f"{reason} on {name}: {message}" for reason, (name, message) in faults.items()]
    if any(report.breached for report in reports.values()):
        found.append("FalseHitRateExceeded: only exact repeats hit until the spec changes")
    return found
