"""Prefixes and the corpus share this lexical index. Words tell apart what embeddings blur: years, codes and names.

Scores are whole numbers, so that every replica ranks alike. A BM25 library's are floats, whose last digits, and so the
order of near ties, may differ between CPUs and releases. Stored prefixes are restored by them, so they never change.
"""

import math
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import count, pairwise

import numpy as np
from numpy.typing import NDArray

from groundedcache.text.lang.frozen import VAGUE_TERMS, related, terms_of

Numbers = NDArray[np.int64]
_NONE: Numbers = np.zeros(0, np.int64)
_MOST_TERMS = 96
_LONGEST_QUESTION = 4000


class Postings:
    """This is an inverted index of the texts that hold each term, and each pair of neighbouring terms."""

    def __init__(self, texts: Iterable[str]) -> None:
        numbering, numbers, lengths = defaultdict[str, int](count().__next__), array("q"), []
        for found in terms_of(texts):
            numbers.extend(map(numbering.__getitem__, found))
            lengths.append(len(found))
        self._numbers, self.size = dict(numbering), len(lengths)
        sequence = np.array(numbers, np.int64)
        owners = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
        order = np.argsort(sequence, kind="stable")
        self._starts = np.searchsorted(sequence[order], np.arange(len(numbering) + 1))
        self._owners = owners[order]
        followers = np.append(np.where(owners[1:] == owners[:-1], sequence[1:], -1), -1)
        self._followers = followers[order].astype(np.int32)

    def units(self, term: str, followed_by: str | None = None) -> Numbers:
        """These are the places of the texts that hold the term, in order and each once."""
        if (number := self._numbers.get(term)) is None:
            return _NONE
        places = slice(self._starts[number], self._starts[number + 1])
        owners = self._owners[places]
        if followed_by is not None:
            owners = owners[self._followers[places] == self._numbers.get(followed_by, -2)]
        return owners[np.diff(owners, prepend=-1) > 0].astype(np.int64)

    def coverage(self, question: str) -> Numbers:
        """Coverage is the thousandths of the question's terms that each text holds, the rare ones counting most."""
        held, whole = np.zeros(self.size, np.int64), 1
        for term, divisor in asked_in(question[-_LONGEST_QUESTION:])[0].items():
            found = self.units(term)
            worth = rarity_of(len(found), self.size) // divisor
            held[found] += worth
            whole += worth
        return 1000 * held // whole


def asked_in(turn: str) -> tuple[dict[str, int], list[tuple[str, str]]]:
    """A turn asks its last terms, each with what its score is divided by, and its last pairs of terms."""
    [terms] = terms_of([turn])
    last = list(dict.fromkeys(reversed(terms)))[:_MOST_TERMS]
    return {term: 2 if term in VAGUE_TERMS else 1 for term in last}, list(dict.fromkeys(pairwise(terms)))[-_MOST_TERMS:]


def standing_for(term: str, rarity: Callable[[str], int]) -> Iterator[tuple[str, int]]:
    """A term and those of like meaning stand for it, each with its worth."""
    own = rarity(term)
    return (
        (other, min(own, rarity(other)) * (likeness - 40) // 60) for other, likeness in (*related(term), (term, 100))
    )


def rarity_of(found: int, size: int) -> int:
    """Rarity is the inverse document frequency, in sixteenths of a bit."""
    return max(1, log2(2 * size + 2) - log2(2 * found + 1))


def log2(number: int) -> int:
    """The logarithm is in sixteenths."""
    return (number**16).bit_length() - 1


def best_first(values: Numbers, among: NDArray[np.bool_]) -> list[int]:
    """The places that are `among` the wanted come with the highest value first, and the earlier of equals."""
    places = np.flatnonzero(among)
    best: list[int] = places[np.argsort(-values[places], kind="stable")].tolist()
    return best


def standardised(values: Numbers) -> Numbers:
    """Each value is given in thousandths of a standard deviation from the mean."""
    centred: Numbers = values - values.sum() // max(1, len(values))
    return 1000 * centred // max(1, math.isqrt(int(centred @ centred) // max(1, len(values))))
