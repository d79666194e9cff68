"""The sidecars' counts, added up for a policy's status."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from groundedcache.answers.audit.estimate import Estimate, Samples, breached, excess, unsafe_served_rate
from groundedcache.resources.savings import Saved
from groundedcache.resources.status import AuditFindings, LowerConfidence, Rate, Traffic
from groundedcache.v1 import cache_pb2

Reports = Sequence[cache_pb2.GetStatusResponse]


def percent(share: float | None) -> str:
    return "unknown" if share is None else f"{100 * share:.3g}%"


def traffic(reports: Reports, saved: Saved) -> Traffic:
    requests, hits = _requests_and_hits(reports)
    misses = sum((Counter(report.misses) for report in reports), Counter[str]())
    shared = max((report.entries for report in reports if report.shared_store), default=0)
    return Traffic(
        requests=requests,
        exactHits=sum(report.exact_hits for report in reports),
        gatedHits=sum(report.gated_hits for report in reports),
        hitRate=percent(hits / requests if requests else None),
        misses=dict(misses),
        passedThrough=dict(sum((Counter(report.passed_through) for report in reports), Counter[str]())) or None,
        tokensSaved=saved.tokens,
        entries=shared + sum(report.entries for report in reports if not report.shared_store),
    )


def audit_findings(reports: Reports, generation: int) -> AuditFindings:
    current = _under(generation, reports)
    gated, exact = _sum(report.gated_samples for report in current), _sum(report.exact_samples for report in current)
    both, own = gated + exact, exact + _sum(report.fresh_samples for report in current)
    return AuditFindings(
        unsafeServedRate=_rate(unsafe_served_rate(*_requests_and_hits(reports), both), both),
        falseHitRate=_rate(gated.rate(), gated),
        selfDisagreement=_rate(own.rate(), own),
        excess=_rate(excess(gated, own), gated),
        lowerConfidence=list(_lower_confidence(current)) or None,
    )


def is_breached(reports: Reports, generation: int, limit: float | None) -> bool:
    """One replica's own samples can breach the limit, and so can those of all together."""
    current = _under(generation, reports)
    return breached(_sum(report.gated_samples for report in current), limit) or any(r.breached for r in current)


def _lower_confidence(reports: Reports) -> Iterator[LowerConfidence]:
    steps = [step for report in reports for step in report.lower_confidence if step.hits]
    for confidence in sorted({step.confidence for step in steps}, reverse=True):
        alike = [step for step in steps if step.confidence == confidence]
        samples, hits = _sum(step.samples for step in alike), sum(step.hits for step in alike)
        yield LowerConfidence(confidence=f"{confidence:g}", moreHits=hits, falseHitRate=_rate(samples.rate(), samples))


def _requests_and_hits(reports: Reports) -> tuple[int, int]:
    return sum(report.requests for report in reports), sum(report.exact_hits + report.gated_hits for report in reports)


def _under(generation: int, reports: Reports) -> Reports:
    """Samples taken under an earlier spec say nothing about this one."""
    return [report for report in reports if report.generation == generation]


def _sum(counts: Iterable[cache_pb2.Samples]) -> Samples:
    return sum((Samples(count.compared, count.disagreed) for count in counts), Samples())


def _rate(estimate: Estimate | None, samples: Samples) -> Rate:
    if estimate is None:
        return Rate(estimate=percent(None), samples=samples.compared)
    low, high = percent(estimate.low), percent(estimate.high)
    return Rate(estimate=percent(estimate.value), low=low, high=high, samples=samples.compared)
