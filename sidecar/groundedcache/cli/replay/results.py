"""A result is what one variant served. Its figures and the advice follow from that."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import yaml

from groundedcache.answers import claims
from groundedcache.answers.audit.estimate import Samples
from groundedcache.answers.gates.profile import PUBLIC_OVERLAP
from groundedcache.answers.gates.scorer import fitted
from groundedcache.answers.lookup import Finding
from groundedcache.cli.replay.regimes import Case, same_answer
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
    right: bool = False


def cause_of(finding: Finding, differs: Sequence[Loss]) -> tuple[str, str]:
    """`differs` names what alone kept the request from an earlier one, which counts only where no gate ran."""
    if differs and not finding.checks:
        return finding.reason.value, f"an earlier request differed in {', '.join(map(str, differs))}"
    failure = Verdict(finding.checks).failure
    rule = (f"refused {failure.detail}" if failure.estimated else failure.detail) if failure else ""
    return finding.reason.value, rule or _CAUSES.get(finding.reason, "")


@dataclass(frozen=True)
class Score:
    requests: int
    right: int
    wrong: int
    median: float
    slow: float
    """This is the 95th percentile of the seconds that a request took."""
    median_hit: float | None

    @property
    def hit_rate(self) -> float:
        return (self.right + self.wrong) / self.requests

    @property
    def usr(self) -> float:
        return self.wrong / self.requests

    @property
    def false_hits(self) -> float | None:
        return self.wrong / hits if (hits := self.right + self.wrong) else None


def score(served: Sequence[Replayed]) -> Score:
    hits = [one for one in served if one.source]
    right = sum(one.right for one in hits)
    median, slow = map(float, np.percentile([one.seconds for one in served], [50, 95]))
    median_hit = float(np.median([one.seconds for one in hits])) if hits else None
    return Score(len(served), right, len(hits) - right, median, slow, median_hit)


@dataclass(frozen=True)
class Result:
    variant: Variant
    served: list[Replayed]

    @cached_property
    def total(self) -> Score:
        return score(self.served)

    @property
    def wrong_hits(self) -> list[Replayed]:
        return [one for one in self.served if one.source and not one.right]

    @property
    def misses(self) -> list[tuple[tuple[str, str], int]]:
        """Counts the misses by cause, commonest first."""
        return Counter(one.cause for one in self.served if not one.source).most_common()

    def by(self, label: Callable[[Case], str]) -> dict[str, Score]:
        groups = defaultdict(list)
        for one in self.served:
            groups[label(one.case)].append(one)
        return {name: score(group) for name, group in groups.items()}


class Grader:
    """It tells right hits from wrong ones as the audit would, on the cores that the playback leaves free."""

    def __init__(self, models: claims.Models) -> None:
        self._models, self._pool = models, ThreadPoolExecutor(max(1, (os.cpu_count() or 1) - 1))
        self._verdicts: dict[tuple[int, int], tuple[Replayed, Future[bool]]] = {}

    def submit(self, hit: Replayed) -> None:
        """Each pair of rows is compared once, however many variants served it."""
        if (key := (id(hit.case), id(hit.source))) not in self._verdicts:
            self._verdicts[key] = hit, self._pool.submit(self._is_right, hit)

    def graded(self, results: Sequence[Result], shown: Callable[[list[Any]], Iterable[Any]]) -> list[Result]:
        """This thread works through what is left from the other end. `shown` wraps that list to show progress."""
        right = {
            key: self._is_right(hit) if verdict.cancel() else verdict.result()
            for key, (hit, verdict) in shown(list(reversed(self._verdicts.items())))
        }

        def marked(one: Replayed) -> Replayed:
            return replace(one, right=right[id(one.case), id(one.source)]) if one.source else one

        return [Result(result.variant, list(map(marked, result.served))) for result in results]

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _is_right(self, hit: Replayed) -> bool:
        assert hit.source
        question, row = hit.case.query.question, hit.case.row
        return row.expect != "miss" and same_answer(question, hit.source.row, row, self._models)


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
    confidence, total = result.variant.profile.confidence, result.total
    interval = Samples(total.requests, total.wrong).rate()
    is_bolder = confidence is not None and confidence < fitted().confidence
    return (interval.high if interval and is_bolder else total.usr) <= budget


def advise(results: Sequence[Result], budget: float) -> Advice:
    """Chooses the most right hits within the budget. Of equals it takes the fewest wrong, then the plainest."""
    options = [result for result in results if result.variant.gates]
    within = [result for result in options if _is_within(result, budget)]
    if within:
        chosen = max(within, key=lambda result: (result.total.right, -result.total.wrong))
    else:
        chosen = next(result for result in options if not result.variant.profile.gates)
    total = chosen.total
    interval = Samples(total.requests, total.wrong).rate()
    assert interval
    notes = [
        f"{chosen.variant.name}: aHR {total.hit_rate:.2%}, USR {total.usr:.2%} "
        f"(95% interval {interval.low:.2%} to {interval.high:.2%}) over {total.requests:,} requests."
    ]
    if not within:
        notes.append("No policy meets the budget: the trace's replies to identical requests disagree with each other.")
    elif interval.high > budget:
        notes.append("The interval reaches past the budget. Confirm with a longer trace, or in Shadow mode.")
    if (share := total.right / total.requests) < WORTHWHILE:
        notes.append(f"The cache would not help this traffic: it would answer {share:.1%} of it within the budget.")
    for public in (result.total for result in results if result.variant.name == PUBLIC):
        if public.right > total.right:
            notes.append(
                f"If every user may read every passage, declare that with evidenceOverlap: {PUBLIC_OVERLAP}. "
                f"It gave {public.right:,} right and {public.wrong:,} wrong hits."
            )
    return Advice(chosen, notes)
