"""The first guarantee is that an answer serves only a request that holds the passages which the model read.

No small model can tell whether a new paragraph overturns an answer, so nothing here tries. Where the policy declares
its documents public, other chunks may come and go, but only as the model has been seen to allow.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from groundedcache.answers import claims
from groundedcache.answers.gates.citations import references_hold, renumbering, without_marks
from groundedcache.answers.gates.personal import borrows
from groundedcache.answers.gates.reading import Reader
from groundedcache.answers.gates.runner import Gate, Trial
from groundedcache.domain.entry import Entry, Reuse
from groundedcache.domain.query import Chunk, Query
from groundedcache.domain.verdict import Check, Reason
from groundedcache.text.lang.retyping import same_words

NEAR_QUESTION, SAME_SUBSTANCE = 0.75, 0.88
RELATED, RESTATED, DOUBT = 0.58, 0.75, 0.06
"""These are cosines of an answer's sentence with a chunk's. Below the first it came from elsewhere, as apologies do.
Unless a chunk that stays reaches the second, one that is gone is blamed if it comes within the third of that."""


class Reusable(Gate):
    """Some replies are bound to their request, or may quote any of its chunks."""

    name = Reason.EXACT_ONLY

    def check(self, trial: Trial) -> Check | None:
        entry = trial.entry
        if entry.reuse is Reuse.EXACT:
            return self.ruled(False, "only an identical request may reuse this entry")
        if entry.reuse is Reuse.SEARCH and not (trial.retyped and entry.query.evidence == trial.query.evidence):
            return self.ruled(False, "a search is reused only for the same words and evidence")
        if entry.reuse is Reuse.SAME_EVIDENCE and entry.query.evidence != trial.query.evidence:
            return Check(Reason.EVIDENCE_CHANGE, False, 0.0, 1.0, "reasoning needs identical evidence")
        return None


class EvidenceChange(Gate):
    """The chunks that both requests have must be as the model read them, but for an order that other words brought."""

    name = Reason.EVIDENCE_CHANGE

    def check(self, trial: Trial) -> Check:
        old, new = trial.entry.query, trial.query
        if old.evidence == new.evidence:
            return self.ruled(True)
        before, after = ([chunk.digest for chunk in query.evidence] for query in (old, new))
        if before != after and trial.retyped and same_words(old.question, new.question):
            return self.ruled(False, "the same words brought other evidence")
        if (old.digests & new.digests) & dict(Counter(before).items() ^ Counter(after).items()).keys():
            return self.ruled(False, "a chunk is there more or less often")
        if renumbering(trial.answer, old, new) is None or not references_hold(old, new):
            return self.ruled(False, "a citation would point at other text")
        return self.ruled(True, "the chunks that both have are the same")


@dataclass(frozen=True)
class Witnessed(Gate):
    """A chunk that is gone gave the answer nothing, and one that arrives has a witness.

    A witness is a near entry that held the chunk, took nothing from it, and gave the same answer in substance. A new
    notice, a user's own record and today's date have none.
    """

    name = Reason.NO_WITNESS
    judged: bool

    def check(self, trial: Trial) -> Check | None:
        old, new = trial.entry.query, trial.query
        if old.digests == new.digests:
            return None
        if new.open_ended:
            detail = "a chunk that differs may be an instruction, since no template says where the evidence ends"
            return Check(Reason.EVIDENCE_CHANGE, False, 0.0, 1.0, detail)
        arrived = [chunk for chunk in new.evidence if chunk.digest not in old.digests]
        near = [found.entry for found in trial.neighbours if found.similarity >= NEAR_QUESTION]
        witnessed = all(any(_is_witness(other, chunk, trial) for other in near) for chunk in arrived)
        if (witnessed or self.judged) and _draws_on(trial.answer, old, old.digests - new.digests, trial.reader):
            return Check(Reason.EVIDENCE_CHANGE, False, 0.0, 1.0, "the answer draws on a chunk that is gone")
        if witnessed:
            return self.ruled(True, "the model has been seen to need none of the chunks that differ")
        return self.ruled(False, "a chunk has arrived that no like answer has seen", appealable=self.judged)


def _is_witness(other: Entry, chunk: Chunk, trial: Trial) -> bool:
    if chunk.digest not in other.query.digests or other.reuse is not Reuse.GATED:
        return False
    one, two = (trial.reader.answer(without_marks(answer)).vector for answer in (trial.answer, other.answer))
    if one @ two < SAME_SUBSTANCE or claims.plainly_contradicts(trial.answer, [other.answer]):
        return False
    return not _draws_on(other.answer, other.query, {chunk.digest}, trial.reader)


def _draws_on(answer: str, query: Query, digests: Collection[str], reader: Reader) -> bool:
    """The answer took something from these chunks that the others could not give, by words or by meaning."""
    some = [chunk for chunk in query.evidence if chunk.digest in digests]
    rest = Query(query.question, tuple(chunk for chunk in query.evidence if chunk.digest not in digests))
    if not some:
        return False
    if not rest.evidence or borrows(answer, (chunk.whole for chunk in some), rest, reader.surprisal):
        return True
    said = reader.sentences(answer)

    def likeness(chunks: Sequence[Chunk]) -> np.ndarray:
        return np.asarray(np.max([(said @ reader.sentences(chunk.whole).T).max(axis=1) for chunk in chunks], axis=0))

    kept = likeness(rest.evidence)
    return bool((likeness(some) > np.maximum(kept - DOUBT * (kept < RESTATED), RELATED)).any())
