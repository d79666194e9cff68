"""The entry that serves a request is picked from its candidates here."""

from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest

from groundedcache.answers.gates.citations import renumbered, without_marks
from groundedcache.answers.gates.profile import Profile
from groundedcache.answers.gates.reading import Reader, Vector
from groundedcache.answers.gates.runner import Trial, run
from groundedcache.domain.entry import Candidate, Entry
from groundedcache.domain.query import Query
from groundedcache.domain.verdict import Check, Reason, Verdict

MOST_SCORED = 5
MOST_UNREAD = 2
"""Reading an answer for the first time costs several times more than all the rest of its trial."""
_UNCITABLE = Check(Reason.EVIDENCE_CHANGE, False, 0.0, 1.0, "the reply's citations cannot be rewritten")


@dataclass(frozen=True)
class Tried:
    entry: Entry
    """If no failure is final, its citations have been rewritten for the request."""
    verdict: Verdict

    @property
    def rank(self) -> tuple[bool, bool, float, int, float]:
        """A pass ranks highest, then what the judge could pass, and then what came closest."""
        failure, estimate = self.verdict.failure, self.verdict.estimate
        if not failure:
            return True, True, 1, 0, 0
        score = estimate.score if estimate else float(failure.appealable)
        return False, failure.appealable, score, len(self.verdict.checks), failure.score


def choose(profile: Profile, query: Query, key: str, candidates: Sequence[Candidate], reader: Reader) -> list[Tried]:
    """The candidates are tried in order until one passes. `key` is the query's question key. It blocks."""
    tried: list[Tried] = []
    scored = unread = 0
    for candidate in candidates:
        entry = candidate.entry
        retyped = entry.question_key == key
        is_new = not (retyped or reader.has_read(without_marks(entry.answer)))
        if is_new and unread == MOST_UNREAD:
            continue
        similarity = 1.0 if retyped and profile.trusts_retyping else candidate.similarity
        verdict = run(profile.gates, Trial(entry, query, similarity, retyped, reader, candidates))
        if profile.renumbers and not (verdict.failure and not verdict.failure.appealable):
            served = renumbered(entry, query)
            entry, verdict = (served, verdict) if served else (entry, Verdict((*verdict.checks, _UNCITABLE)))
        tried.append(Tried(entry, verdict))
        scored += verdict.estimate is not None
        unread += is_new and reader.has_read(without_marks(entry.answer))
        if not verdict.failure or scored == MOST_SCORED:
            break
    return tried


def nearest_read(entries: Sequence[Entry], asked: Vector, reader: Reader) -> list[Candidate]:
    """Of the entries whose questions need no embedding again, this is the nearest, if there is any."""
    read = (entry for entry in entries if reader.has_read_question(entry.query.question))
    found = (Candidate(entry, float(asked @ reader.question(entry.query.question).vector)) for entry in read)
    return nlargest(1, found, lambda one: one.similarity)
