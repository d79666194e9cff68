"""Scores each sentence, item and row by the words that it shares with a turn.

An answer's sentence rarely repeats the whole question: the subject is in the title, the topic in a heading or in the
sentence before. So each of the question's terms counts for a unit by how near it is found, in itself or in a word of
like meaning.
"""

import re

import numpy as np

from groundedcache.prefix.outline import Gap, Outline, Role
from groundedcache.prefix.paragraphs import paragraph_numbers, salience
from groundedcache.text.lang.frozen import ANSWER_KINDS
from groundedcache.text.postings import Numbers, Postings, asked_in, log2, rarity_of, standing_for


class WordIndex:
    def __init__(self, outline: Outline) -> None:
        units, self._size = outline.units, len(outline)
        self._postings = Postings(u.text.rpartition("/")[2] if u.role == Role.DOCUMENT else u.text for u in units)
        self._ends = _subtree_ends(outline)
        self._passages = np.array(paragraph_numbers(outline), np.int64)
        self._sections = np.array(outline.sections, np.int64)
        self._articles = np.cumsum([unit.depth <= 1 for unit in units], dtype=np.int64)
        self._follows = np.array([unit.role == Role.TEXT and unit.gap < Gap.LINE for unit in units])
        priors = zip(salience(outline), outline.lengths, strict=True)
        self._prior = np.array([150 * log2(score) - 80 * log2(length + 60) for score, length in priors], np.int64)
        self._kinds = [
            (re.compile(asked), np.array([bool(holds(unit.text)) for unit in units]))
            for asked, holds in ((asked, re.compile(held).search) for asked, held in ANSWER_KINDS)
        ]

    def scores(self, turn: str) -> tuple[Numbers, int]:
        """Gives each unit's score, which is zero if it has nothing to do with the turn.

        It also gives the best as a percentage of about what a unit would get that held each of the turn's words.
        """
        terms, pairs = asked_in(turn)
        total = np.zeros(self._size, np.int64)
        for term, divisor in terms.items():
            total += self._term_scores(term) // divisor
        for pair in pairs:
            found = self._postings.units(*pair)
            total[found] += 25 * rarity_of(len(found), self._size)
        bonus = self._prior - self._prior.min()
        for asked, holds in self._kinds:
            if asked.search(turn.lower()):
                bonus = bonus + 5000 * holds
        scores = np.where(total > 0, total + bonus, 0)
        plain_match = sum(150 * self._rarity(term) // divisor for term, divisor in terms.items())
        return scores, 100 * int(scores.max()) // max(1, plain_match)

    def _term_scores(self, term: str) -> Numbers:
        own = np.zeros(self._size, np.int64)
        for other, worth in standing_for(term, self._rarity):
            alike = self._postings.units(other)
            own[alike] = np.maximum(own[alike], worth)
        above = self._from_ancestors(own)
        beside = np.zeros_like(own)
        beside[1:] = 50 * own[:-1] * self._follows[1:]
        beside[:-1] = np.maximum(beside[:-1], 25 * own[1:] * self._follows[1:])
        passage = np.maximum(_best_in(self._passages, own), above)
        found = self._postings.units(term)
        counts = np.bincount(self._articles[found], minlength=self._articles[-1] + 1)[self._articles]
        topic = rarity_of(len(found), self._size) * 100 * counts // (counts + 6)
        near = np.maximum.reduce([100 * own, 75 * above, beside, topic // 2])
        wide = 40 * passage + 10 * np.maximum(_best_in(self._sections, own), above) + topic * 3 // 10
        return np.asarray(near + wide, np.int64)

    def _from_ancestors(self, own: Numbers) -> Numbers:
        above = np.zeros_like(own)
        for at in np.flatnonzero((own > 0) & (self._ends > np.arange(1, self._size + 1))).tolist():
            below = above[at + 1 : self._ends[at]]
            np.maximum(below, own[at], out=below)
        return above

    def _rarity(self, term: str) -> int:
        return rarity_of(len(self._postings.units(term)), self._size)


def _best_in(groups: Numbers, values: Numbers) -> Numbers:
    """Gives, for each unit, the highest value in its group."""
    best = np.zeros(len(groups) + 1, np.int64)
    found = np.flatnonzero(values)
    np.maximum.at(best, groups[found], values[found])
    return best[groups]


def _subtree_ends(outline: Outline) -> Numbers:
    ends = list(range(1, len(outline) + 1))
    for at in reversed(range(len(outline))):
        if (parent := outline.parents[at]) >= 0:
            ends[parent] = max(ends[parent], ends[at])
    return np.array(ends, np.int64)
