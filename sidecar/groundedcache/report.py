"""The replicas' reports, added up once for both a policy's status and `groundedcache status`. No I/O."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from groundedcache.answers.audit.estimate import Estimate, Samples, excess, unsafe_served_rate
from groundedcache.domain.lost_hits import Cause
from groundedcache.v1 import cache_pb2 as pb

MOST_CAUSES = 5


class Step(NamedTuple):
    """What a lower `gates.confidence` would have added."""

    confidence: float
    more_hits: int
    samples: Samples


class IfPublic(NamedTuple):
    """What a lower `gates.evidenceOverlap` would have added."""

    more_hits: int
    tried: int
    samples: Samples

    @property
    def advice(self) -> str:
        return (
            f"evidenceOverlap: 0.3 would have given about {self.more_hits:,} more hits (estimated from {self.tried:,} "
            "misses). Setting it declares that every user may read every passage."
        )


class Exam(NamedTuple):
    model: str
    passed: bool
    unfit: Samples
    """The cases that deserve a No, and the false accepts among them."""


@dataclass(frozen=True)
class Report:
    requests: int
    exact_hits: int
    gated_hits: int
    misses: Counter[str]
    passed_through: Counter[str]
    entries: int
    # The rest is of the replicas that have the spec in force. What was seen under another says nothing about this one.
    gated: Samples
    exact: Samples
    fresh: Samples
    breached: bool
    lower_confidence: list[Step]
    if_public: IfPublic | None
    lost_hits: list[pb.LostHits]
    exams: list[Exam]

    @classmethod
    def of(cls, replicas: Sequence[pb.GetStatusResponse], generation: int) -> Self:
        current = [replica for replica in replicas if replica.generation == generation]
        shared = max((replica.entries for replica in replicas if replica.shared_store), default=0)
        return cls(
            requests=sum(replica.requests for replica in replicas),
            exact_hits=sum(replica.exact_hits for replica in replicas),
            gated_hits=sum(replica.gated_hits for replica in replicas),
            misses=sum((Counter(replica.misses) for replica in replicas), Counter[str]()),
            passed_through=sum((Counter(replica.passed_through) for replica in replicas), Counter[str]()),
            entries=shared + sum(replica.entries for replica in replicas if not replica.shared_store),
            gated=_added(replica.gated_samples for replica in current),
            exact=_added(replica.exact_samples for replica in current),
            fresh=_added(replica.fresh_samples for replica in current),
            breached=any(replica.breached for replica in current),
            lower_confidence=_steps([step for replica in current for step in replica.lower_confidence]),
            if_public=_if_public([replica.if_public for replica in current]),
            lost_hits=_top_causes(current),
            exams=_exams(current),
        )

    @property
    def hits(self) -> int:
        return self.exact_hits + self.gated_hits

    @property
    def of_hits(self) -> Samples:
        """The comparisons of a cached answer with a fresh one."""
        return self.gated + self.exact

    @property
    def of_noise(self) -> Samples:
        """The comparisons of two of the model's own answers to one request."""
        return self.exact + self.fresh

    @property
    def unsafe_served(self) -> Estimate | None:
        return unsafe_served_rate(self.requests, self.hits, self.of_hits)

    @property
    def excess(self) -> Estimate | None:
        return excess(self.gated, self.of_noise)


def _added(counts: Iterable[pb.Samples]) -> Samples:
    return sum((Samples(count.compared, count.disagreed) for count in counts), Samples())


def _steps(steps: Sequence[pb.LowerConfidence]) -> list[Step]:
    found = []
    for confidence in sorted({step.confidence for step in steps if step.hits}, reverse=True):
        alike = [step for step in steps if step.confidence == confidence]
        found.append(Step(confidence, sum(step.hits for step in alike), _added(step.samples for step in alike)))
    return found


def _if_public(found: Sequence[pb.IfPublic]) -> IfPublic | None:
    tried = sum(each.tried for each in found)
    return IfPublic(sum(each.hits for each in found), tried, _added(each.samples for each in found)) if tried else None


def _exams(replicas: Sequence[pb.GetStatusResponse]) -> list[Exam]:
    """Gives each model's worst result, and the worst first. Replicas sit the same cases, so theirs do not add up."""
    worst: dict[str, Exam] = {}
    exams = (exam for replica in replicas for exam in replica.exams)
    for exam in sorted(exams, key=lambda exam: (exam.passed, -exam.unfit.disagreed)):
        worst.setdefault(exam.model, Exam(exam.model, exam.passed, _added([exam.unfit])))
    return list(worst.values())


def _top_causes(replicas: Sequence[pb.GetStatusResponse]) -> list[pb.LostHits]:
    """Gives the commonest first. There is no traffic only if no replica has any."""
    total = sum(replica.requests_under_spec for replica in replicas)
    merged: dict[tuple[str, str], pb.LostHits] = {}
    for lost in (lost for replica in replicas for lost in replica.lost_hits):
        blank = pb.LostHits(cause=lost.cause, name=lost.name, setting=lost.setting, advice=lost.advice)
        together = merged.setdefault((lost.cause, lost.name), blank)
        together.requests += lost.requests
        together.share = together.requests / max(total, 1)
    if total or any(replica.requests for replica in replicas):
        merged.pop((Cause.NO_TRAFFIC, ""), None)
    return sorted(merged.values(), key=lambda lost: (-lost.requests, lost.cause, lost.name))[:MOST_CAUSES]
