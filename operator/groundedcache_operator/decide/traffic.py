"""The sidecars' report, in the form of a policy's status."""

from groundedcache.answers.audit.estimate import Estimate, Samples, breached
from groundedcache.report import Report
from groundedcache.resources.savings import Saved
from groundedcache.resources.status import AuditFindings, IfPublic, LowerConfidence, Rate, Traffic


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
