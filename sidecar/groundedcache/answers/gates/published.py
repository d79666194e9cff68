"""These are the four gates of the GroundedCache paper: similarity, overlap, source version and support."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from groundedcache.answers.gates.citations import without_marks
from groundedcache.answers.gates.runner import Gate, Trial
from groundedcache.domain.query import Query
from groundedcache.domain.verdict import Check, Reason
from groundedcache.text.lang.words import STOP_WORDS, vocabulary

_PUBLISHED_TOKEN = re.compile(r"[a-z0-9]{3,}")
_PUBLISHED_STOP_WORDS = STOP_WORDS - {"yes"}


@dataclass(frozen=True)
class QuerySimilarity(Gate):
    name = Reason.QUERY_SIMILARITY
    lowest: float

    def check(self, trial: Trial) -> Check:
        return self.scored(trial.similarity, self.lowest)


@dataclass(frozen=True)
class EvidenceOverlap(Gate):
    name = Reason.EVIDENCE_OVERLAP
    lowest: float

    def check(self, trial: Trial) -> Check:
        return self.scored(overlap(trial.entry.query, trial.query), self.lowest)


class SourceVersion(Gate):
    name = Reason.SOURCE_VERSION

    def check(self, trial: Trial) -> Check:
        return self.ruled(versions_agree(trial.entry.query, trial.query))


@dataclass(frozen=True)
class EvidenceSupport(Gate):
    name = Reason.EVIDENCE_SUPPORT
    lowest: float
    share: Callable[[str, Query], float] | None
    """This counts the answer's words, if they are counted."""
    judged: bool
    trusts_same_evidence: bool

    def check(self, trial: Trial) -> Check:
        if self.trusts_same_evidence and trial.entry.query.digests == trial.query.digests:
            return self.scored(1.0, self.lowest, "the same evidence")
        counted = self.scored(self.share(trial.answer, trial.query) if self.share else 1.0, self.lowest)
        return self.ruled(False, "it is for the judge", appealable=True) if counted.passed and self.judged else counted


def overlap(old: Query, new: Query) -> float:
    """This is the Jaccard index of the two sets of chunks."""
    either = old.digests | new.digests
    return len(old.digests & new.digests) / len(either) if either else 0.0


def versions_agree(old: Query, new: Query) -> bool:
    """Every source in both has the same version tags. A chunk that names no source stands for itself."""
    if not any(chunk.version for chunk in (*old.evidence, *new.evidence)):
        return True
    before, after = _versions(old), _versions(new)
    return all(before[source] == after[source] for source in before.keys() & after.keys())


def _versions(query: Query) -> dict[str, set[str]]:
    versions = defaultdict(set)
    for chunk in query.evidence:
        versions[chunk.source or chunk.digest].add(chunk.version)
    return versions


def published_support(answer: str, query: Query) -> float:
    """Support is the share of the answer's tokens that the evidence holds. An answer with no tokens passes."""
    claimed = set(_PUBLISHED_TOKEN.findall(answer.lower())) - _PUBLISHED_STOP_WORDS
    given = {token for chunk in query.evidence for token in _PUBLISHED_TOKEN.findall(chunk.text.lower())}
    return len(claimed & given) / len(claimed) if claimed else 1.0


def support(answer: str, query: Query) -> float:
    """This is the same share over stems and numbers in any script."""
    claimed, given = vocabulary(without_marks(answer)), (vocabulary(chunk.whole) for chunk in query.evidence)
    return 1 - len(claimed.difference(*given)) / len(claimed) if claimed else 1.0
