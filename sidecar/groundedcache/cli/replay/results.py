"""A result is what one variant served. Its figures and the advice follow from that."""

from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field

import yaml

from groundedcache.answers.audit.estimate import Estimate, Samples
from groundedcache.answers.finding import Finding
from groundedcache.answers.gates.profile import PUBLIC_OVERLAP
from groundedcache.answers.gates.scorer import fitted
from groundedcache.cli.replay.regimes import Case
from groundedcache.cli.replay.variants import PUBLIC, Variant
from groundedcache.domain.lost_hits import Loss
from groundedcache.domain.verdict import Reason, Verdict

WORTHWHILE = 0.05
"""Below this share of right hits, a cache hardly pays for its memory and CPU."""
_CAUSES = {
    Reason.NO_ENTRY: "no earlier request with the same prompt and fields has enough of its chunks",
    Reason.NO_EVIDENCE: "no evidence was recognised; see `groundedcache explain`",
    Reason.EXACT_ONLY: "only an exact repeat could hit",
    Reason.UNCACHEABLE: "the request has a form that is not cached",
    Reason.QUERY_SIMILARITY: "no earlier question is like it",
    Reason.EVIDENCE_OVERLAP: "too few chunks are shared",
    Reason.SOURCE_VERSION: "a source has another version",
    Reason.EVIDENCE_SUPPORT: "too few of the answer's words are in the new evidence",
}


@dataclass(frozen=True, slots=True)
class Replayed:
    case: Case
    source: Case | None
    """On a hit, this is the request that the answer was made for."""
    seconds: float
    cause: tuple[str, str]
    """This is the reason, and the rule behind it."""
    grade: Future[bool] | None

    @property
    def right(self) -> bool:
        return bool(self.grade and self.grade.result())


def cause_of(finding: Finding, differs: Sequence[Loss]) -> tuple[str, str]:
    """`differs` names what alone kept the request from an earlier one, which counts only where no gate ran."""
    if differs and not finding.checks:
        return finding.reason.value, f"an earlier request differed in {', '.join(map(str, differs))}"
    failure = Verdict(finding.checks).failure
    rule = (f"refused {failure.detail}" if failure.estimated else failure.detail) if failure else ""
    return finding.reason.value, rule or _CAUSES.get(finding.reason, "")


@dataclass
class Result:
    """A result is what one variant served, to all the requests or to a group of them."""

    variant: Variant
    served: list[Replayed] = field(default_factory=list)

    @property
    def requests(self) -> int:
        return len(self.served)

    @property
    def right(self) -> int:
        return sum(one.right for one in self.served)

    @property
    def wrong_hits(self) -> list[Replayed]:
        return [one for one in self.served if one.source and not one.right]

    @property
    def wrong(self) -> int:
        return len(self.wrong_hits)

    @property
    def hit_rate(self) -> float:
        return (self.right + self.wrong) / self.requests

    @property
    def usr(self) -> Estimate:
        """This is the share of the requests that got a wrong hit."""
        rate = Samples(self.requests, self.wrong).rate()
        assert rate
        return rate


@dataclass(frozen=True)
class Advice:
    chosen: Result
    notes: list[str]

    @property
    def policy(self) -> str:
        """This is a merge patch for a GroundedCachePolicy."""
        return yaml.safe_dump({"spec": {"gates": self.chosen.variant.gates}}, sort_keys=False)


def _is_within(result: Result, budget: float) -> bool:
    """A short trace has no wrong hits by luck, so a confidence below the default needs its whole interval inside."""
    confidence = result.variant.profile.confidence
    is_bolder = confidence is not None and confidence < fitted().confidence
    return (result.usr.high if is_bolder else result.usr.value) <= budget


def advise(results: Sequence[Result], budget: float) -> Advice:
    """The most right hits within the budget win. Of equals the fewest wrong do, and then the plainest."""
    options = [result for result in results if result.variant.gates]
    within = [result for result in options if _is_within(result, budget)]
    if within:
        chosen = max(within, key=lambda result: (result.right, -result.wrong))
    else:
        chosen = next(result for result in options if not result.variant.profile.gates)
    usr = chosen.usr
    notes = [
        f"{chosen.variant.name}: aHR {chosen.hit_rate:.2%}, USR {usr.value:.2%} "
        f"(95% interval {usr.low:.2%} to {usr.high:.2%}) over {chosen.requests:,} requests."
    ]
    if not within:
        notes.append("No policy meets the budget: the trace's replies to identical requests disagree with each other.")
    elif usr.high > budget:
        notes.append("The interval reaches past the budget. Confirm with a longer trace, or in Shadow mode.")
    if (share := chosen.right / chosen.requests) < WORTHWHILE:
        notes.append(f"The cache would not help this traffic: it would answer {share:.1%} of it within the budget.")
    for public in results:
        if public.variant.name == PUBLIC and public.right > chosen.right:
            notes.append(
                f"If every user may read every passage, declare that with evidenceOverlap: {PUBLIC_OVERLAP}. "
                f"It gave {public.right:,} right and {public.wrong:,} wrong hits."
            )
    return Advice(chosen, notes)
