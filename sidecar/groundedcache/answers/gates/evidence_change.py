"""Safe's gates on the evidence.

No small model or word list can tell whether a new paragraph overturns an answer, so nothing here tries. News is a miss,
and so are the same words with other evidence. Only a retriever's noise passes: other words that bring other known
chunks, while those that the answer needs stay.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import product

from groundedcache.answers.gates.citations import citations_hold, references_hold
from groundedcache.answers.gates.published import answer_words, chunk_words
from groundedcache.answers.gates.runner import Gate, Trial
from groundedcache.domain.entry import Reuse
from groundedcache.domain.query import Chunk, Query
from groundedcache.domain.verdict import Check, Reason
from groundedcache.text.lang.english import SUPERLATIVE, SURVEY
from groundedcache.text.lang.retyping import same_words
from groundedcache.text.lang.words import numbers, vocabulary
from groundedcache.text.sentences import sentences

_EDIT_SHARE = 0.75
_MOST_SENTENCES = 200
_LIST_NUMBER = re.compile(r"^[ *#]{0,8}\d{1,2}[.)] ", re.MULTILINE)
_CITATION = re.compile(r"\b(?:source|document|passage)s? #?\d+", re.IGNORECASE)
_ADDRESS = re.compile(r"(?<![\w-])(?:www\.)?((?:[a-z0-9-]{2,63}\.){1,8}[a-z]{2,24})\b")


class Reusable(Gate):
    """Some replies are bound to their request, or may quote any of its chunks."""

    name = Reason.EXACT_ONLY

    async def check(self, trial: Trial) -> Check | None:
        entry = trial.entry
        if entry.reuse is Reuse.EXACT:
            return self.ruled(False, "only an identical request may reuse this entry")
        if entry.reuse is Reuse.SEARCH and not (trial.retyped and entry.query.evidence == trial.query.evidence):
            return self.ruled(False, "a search is reused only for the same words and evidence")
        if entry.reuse is Reuse.SAME_EVIDENCE and entry.query.evidence != trial.query.evidence:
            return Check(Reason.EVIDENCE_CHANGE, False, 0.0, 1.0, "reasoning needs identical evidence")
        return None


class EvidenceChange(Gate):
    name = Reason.EVIDENCE_CHANGE

    async def check(self, trial: Trial) -> Check:
        old, new = trial.entry.query, trial.query
        if old.evidence == new.evidence:
            return self.ruled(True)
        if trial.retyped and same_words(old.question, new.question) and not same_chunks(old, new):
            return self.ruled(False, "the same words brought other evidence")
        if lost := await trial.aids.think(what_is_lost, trial.answer, old, new):
            return self.ruled(False, lost)
        if new.digests - old.digests:
            return self.ruled(False, "a chunk has arrived")
        return self.ruled(True, "only chunks that the answer does not need differ")


class SoundAnswer(Gate):
    """A model's mistake, or an answer that a crafted question planted, must not spread to other people's wordings."""

    name = Reason.UNSOUND_ANSWER

    async def check(self, trial: Trial) -> Check | None:
        if trial.retyped:
            return None
        if await trial.aids.think(_has_foreign_address, trial.answer, trial.entry.query):
            return self.ruled(False, "the answer gives an address that its evidence lacks")
        unsound = await trial.aids.contradicts_evidence(trial.entry)
        return self.ruled(not unsound, "the answer contradicts its own evidence" if unsound else "")


def same_chunks(old: Query, new: Query) -> bool:
    """In number and order too."""
    return [chunk.digest for chunk in old.evidence] == [chunk.digest for chunk in new.evidence]


def what_is_lost(answer: str, old: Query, new: Query) -> str | None:
    """Why the answer cannot do with the new evidence, or None if it can."""
    answer = _LIST_NUMBER.sub("", answer)
    if not citations_hold(answer, old, new) or not references_hold(old.question, old, new):
        return "a citation points at other text"
    if same_chunks(old, new):
        return None
    before, after = (Counter(chunk.digest for chunk in query.evidence) for query in (old, new))
    needed = rests_on(answer, old)
    if _surveys(old, needed) or (before != after and len(needed) in (0, len(before))):
        return "the answer may draw on every chunk"
    if any(before[chunk.digest] != after[chunk.digest] for chunk in (old.evidence[0], *needed)):
        return "a chunk that the answer rests on is gone"
    departed = [chunk for chunk in old.evidence if chunk.digest not in after]
    arrived = [chunk for chunk in new.evidence if chunk.digest not in before]
    return "a chunk was edited" if has_edit(departed, arrived) else None


def rests_on(answer: str, query: Query) -> set[Chunk]:
    """The fewest chunks that hold the words of each sentence. A number that none holds was worked out from them all."""
    held = {chunk: chunk_words(chunk) for chunk in query.evidence}
    given = vocabulary(query.question).union(*held.values())
    needed: set[Chunk] = set()
    for sentence in sentences(_CITATION.sub("", answer))[:_MOST_SENTENCES]:
        claimed = left = answer_words(sentence)
        if numbers(claimed) - given:
            return set(held)
        while left and held:
            best = max(held, key=lambda chunk: len(left & held[chunk]))
            found = left & held[best]
            if len(found) < 2 and not numbers(found) and 4 * len(found) < len(claimed):
                break  # One word of a long sentence is chance.
            needed.add(best)
            left -= found
    return needed


def has_edit(departed: Iterable[Chunk], arrived: Iterable[Chunk]) -> bool:
    """Whether one of each are two versions of one text, or two records of one kind."""
    before, after = ({chunk.text: chunk_words(chunk) for chunk in chunks} for chunks in (departed, arrived))
    pairs = product(before.values(), after.values())
    alike = (len(one & other) >= _EDIT_SHARE * max(len(one), len(other)) for one, other in pairs)
    return not before.keys().isdisjoint(after) or any(alike)


def _surveys(query: Query, needed: set[Chunk]) -> bool:
    """It asks about the chunks themselves, or for an extreme that no chunk names, so the model had to compare them."""
    question = query.question.lower()
    named = " ".join(chunk.text for chunk in needed).lower()
    return bool(SURVEY.search(question)) or any(extreme not in named for extreme in SUPERLATIVE.findall(question))


def _has_foreign_address(answer: str, query: Query) -> bool:
    given = " ".join(f"{chunk.source} {chunk.label} {chunk.heading} {chunk.text}" for chunk in query.evidence).lower()
    return not set(_ADDRESS.findall(answer)) <= set(_ADDRESS.findall(given))
