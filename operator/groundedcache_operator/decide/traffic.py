"""The sidecars' report becomes the figures in a policy's status, and a condition when many hits are lost."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from groundedcache.answers.audit.estimate import Estimate, Samples, breached
from groundedcache.domain.fault import Fault
from groundedcache.domain.lost_hits import Cause
from groundedcache.report import Report
from groundedcache.resources.savings import Saved
from groundedcache.resources.status import AuditFindings, IfPublic, LostHits, LowerConfidence, Rate, Traffic
from groundedcache.v1 import cache_pb2
from groundedcache_operator import reasons
from groundedcache_operator.decide.conditions import READY, condition_of
from groundedcache_operator.objects import Object

LOSING_HITS = "LosingHits"
FEWEST_REQUESTS = 20
LOWEST_SHARE = 0.1
IDLE_FOR = timedelta(minutes=10)

_DIFFERING = (Cause.FIELD, Cause.HEADER, Cause.PROMPT)
# What callers ask for, such as no-cache, is listed and raises nothing.
_REASONS: dict[str, str] = {
    **dict.fromkeys(_DIFFERING, reasons.REQUESTS_DIFFER),
    **dict.fromkeys((Cause.NO_EVIDENCE, Cause.EXACT_ONLY), reasons.EVIDENCE_NOT_RECOGNISED),
    **dict.fromkeys((Cause.ROUTE, Cause.UNCACHEABLE, Cause.STORED_RESPONSE), reasons.REQUESTS_NOT_CACHED),
}


def percent(share: float | None) -> str:
    return "unknown" if share is None else f"{100 * share:.3g}%"


def traffic(report: Report, saved: Saved) -> Traffic:
    return Traffic(
        requests=report.requests,
        exactHits=report.exact_hits,
        gatedHits=report.gated_hits,
        hitRate=percent(report.hits / report.requests if report.requests else None),
        misses=dict(report.misses),
        passedThrough=dict(report.passed_through) or None,
        tokensSaved=saved.tokens,
        entries=report.entries,
    )


def audit_findings(report: Report) -> AuditFindings:
    steps = [
        LowerConfidence(confidence=f"{confidence:g}", moreHits=hits, falseHitRate=_share(samples))
        for confidence, hits, samples in report.lower_confidence
    ]
    public = report.if_public
    return AuditFindings(
        unsafeServedRate=_rate(report.unsafe_served, report.of_hits),
        falseHitRate=_share(report.gated),
        selfDisagreement=_share(report.of_noise),
        excess=_rate(report.excess, report.gated),
        lowerConfidence=steps or None,
        judgeFalseAcceptRate=_share(report.exams[0].unfit) if report.exams else None,
        ifPublic=IfPublic(moreHits=public.more_hits, falseHitRate=_share(public.samples), advice=public.advice)
        if public
        else None,
    )


def is_breached(report: Report, limit: float | None) -> bool:
    """The limit is breached by one replica's own samples, or by those of all together."""
    return report.breached or breached(report.gated, limit)


def _share(samples: Samples) -> Rate:
    return _rate(samples.rate(), samples)


def _rate(estimate: Estimate | None, samples: Samples) -> Rate:
    if estimate is None:
        return Rate(estimate=percent(None), samples=samples.compared)
    low, high = percent(estimate.low), percent(estimate.high)
    return Rate(estimate=percent(estimate.value), low=low, high=high, samples=samples.compared)


def listed(causes: Sequence[cache_pb2.LostHits]) -> list[LostHits]:
    return [
        LostHits(
            cause=lost.cause,
            name=lost.name or None,
            requests=lost.requests,
            share=percent(lost.share),
            setting=lost.setting or None,
            advice=lost.advice,
        )
        for lost in causes
    ]


def losing_hits(policy: Object, causes: Sequence[cache_pb2.LostHits], now: str) -> Fault | None:
    """A reason stands until its share has halved, so that one near the limit does not give an Event each time."""
    if causes and causes[0].cause == Cause.NO_TRAFFIC:
        return Fault(reasons.NO_TRAFFIC, causes[0].advice) if _has_long_served(policy, now) else None
    standing = condition_of(policy, LOSING_HITS).get("reason")
    large = [
        (reason, lost)
        for lost in causes
        if (reason := _REASONS.get(lost.cause)) and (lost.setting or lost.cause not in _DIFFERING)
        if lost.requests >= FEWEST_REQUESTS and lost.share >= LOWEST_SHARE / (2 if reason == standing else 1)
    ]
    if not large:
        return None
    message = ". ".join(f"{percent(lost.share)} of requests: {lost.advice}" for _, lost in large[:3])
    return Fault(next((reason for reason, _ in large if reason == standing), large[0][0]), message)


def _has_long_served(policy: Object, now: str) -> bool:
    ready = condition_of(policy, READY)
    if ready.get("reason") != reasons.SERVING:
        return False
    return datetime.fromisoformat(now) - datetime.fromisoformat(ready["lastTransitionTime"]) >= IDLE_FOR
