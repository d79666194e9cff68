"""Groups a source's paragraphs by topic, so that each route can hold the paragraphs on one.

This is k-means over the paragraphs' weighted words. Embeddings grouped them no better, and words need no model in the
operator. All sums are of whole numbers, so that every replica that compiles the source gets the same routes.
"""

import math
from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from groundedcache.prefix.outline import Outline
from groundedcache.prefix.paragraphs import odds_of, paragraphs_of, titled
from groundedcache.text.lang.frozen import terms_of
from groundedcache.text.postings import Numbers, rarity_of, standardised

_ROUNDS = 8


def affinities(outline: Outline, count: int, before: Sequence[Collection[int]] = ()) -> list[list[int]]:
    """Gives, for each topic, how far each unit belongs to it, in thousandths of a standard deviation.

    With the units that each route held `before` an edit, the topics are those routes' own.
    """
    paragraphs = paragraphs_of(outline)
    if count == 1 or not paragraphs:
        return [[0] * len(outline)] * count
    words = _Words(outline, paragraphs)
    if before:
        scores = [words.likeness(np.array([units[0] in held for units in paragraphs])) for held in before]
    else:
        # Writers keep a subject together, so equal stretches of the source are a good start.
        topics = (np.cumsum(words.worth) - 1) * count // words.worth.sum()
        for _ in range(_ROUNDS):
            scores = [words.likeness(topics == topic) for topic in range(count)]
            topics = np.argmax(scores, axis=0)
    owners = outline.owners(paragraphs)
    return [np.append(of_paragraphs, 0)[owners].tolist() for of_paragraphs in scores]


class _Words:
    """Holds a sparse matrix with a row for each paragraph, of length 256, in which rare words weigh most."""

    def __init__(self, outline: Outline, paragraphs: Sequence[Sequence[int]]) -> None:
        terms = [dict.fromkeys(found) for found in terms_of(titled(outline, units) for units in paragraphs)]
        counts = Counter(term for found in terms for term in found)
        shared = (term for term, holders in counts.items() if holders > 1)
        columns = {term: (number, rarity_of(counts[term], len(terms))) for number, term in enumerate(shared)}
        cells = []
        for row, found in enumerate(terms):
            own = [columns[term] for term in found if term in columns]
            length = math.isqrt(sum(rarity**2 for _, rarity in own))
            cells += [(row, column, 256 * rarity // length) for column, rarity in own]
        self._rows, self._columns, self._values = np.array(cells, np.int64).reshape(-1, 3).T
        self._width = len(columns)
        self.worth = np.array([1 << max(0, odds_of(outline, units) // 500) for units in paragraphs], np.int64)
        """Each paragraph counts this much. Prose, which is what people ask about, outweighs markup."""
        self._usual = self._centre(self.worth)

    def likeness(self, members: NDArray[np.bool_]) -> Numbers:
        """Gives each paragraph's likeness to these, with half of that of each neighbour."""
        telling = self._centre(self.worth * members) - self._usual
        own = _sums(self._rows, self._values * telling[self._columns], len(self.worth)) // 256
        beside = np.concatenate([own[:1], own, own[-1:]])
        return standardised(2 * own + beside[:-2] + beside[2:])

    def _centre(self, weights: Numbers) -> Numbers:
        return 1024 * _sums(self._columns, self._values * weights[self._rows], self._width) // max(1, weights.sum())


def _sums(groups: Numbers, values: Numbers, size: int) -> Numbers:
    """The library adds floats, which hold whole numbers of this size exactly."""
    return np.bincount(groups, values, size).astype(np.int64)
