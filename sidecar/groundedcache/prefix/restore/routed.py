"""Chooses a conversation's prefix by its first turn, and restores what that prefix lacks.

One estimate serves both: the odds that each paragraph holds the answer. Its weights were fitted by softmax regression
to the tuning questions that `benchmarks/manuals.py` describes. The chosen prefix is the one that
leaves the least of those odds unsent, once restore has done its part.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy as np

from groundedcache.prefix.outline import Outline, Role
from groundedcache.prefix.paragraphs import log, odds_of, paragraphs_of, plain, price_of, titled
from groundedcache.prefix.restore import meanings
from groundedcache.prefix.restore.by_paragraph import QUOTATION, Flags, Lack, ParagraphRestorer, quoted_percent
from groundedcache.prefix.restore.memo import ends_of, remembered
from groundedcache.text.lang.frozen import as_asked
from groundedcache.text.postings import Numbers, asked_in, best_first, standardised

_PIECE, _SHORTEST_PIECE, _SHORTEST_PROSE = 130, 60, 100
"""These are characters. The mean of a paragraph's pieces finds it more often than one vector of the whole does."""
_NEIGHBOURS = 3
_HEADINGS = 60
"""A restored paragraph brings along about this many characters of headings and tags."""
_HALVINGS = np.array([1024, 861, 724, 609], np.int64) << 20
"""These odds fall by half, in four steps of `_STEP` thousandths of their logarithm."""
_STEP = 173


class RoutedRestorer(ParagraphRestorer):
    marks = saves_greeting = True

    def __init__(self, outline: Outline, routes: Sequence[Sequence[int]], characters: int, match: str) -> None:
        """Unless words alone decide, this blocks to open the model, and raises ModelError."""
        embed = None if match == "RoutedWords" else meanings.embedder().embed
        super().__init__(outline, routes, characters, paragraphs := paragraphs_of(outline))
        priors = (4 * odds_of(outline, units) // 3 + price_of(outline.length(units)) // 2 for units in paragraphs)
        self._priors = np.fromiter(priors, np.int64)
        if embed:
            pieces = [piece for units in paragraphs for piece in _pieces(outline, units)]
            pieces = sorted(pieces, key=lambda piece: -outline.length(piece))[: meanings.MOST_VECTORS]
            self._piece_of, self._paragraph_of = np.array(outline.owners(pieces)), self.owners[[p[0] for p in pieces]]
            # Headings make a section's paragraphs look alike, so prose that can stand alone is embedded without them.
            alone = [_stands_alone(outline, units) for units in paragraphs]
            texts = [titled(outline, piece, bare=alone[self.owners[piece[0]]]) for piece in pieces]
            self.vectors = meanings.Vectors(texts, embed)

    def price(self, length: int) -> int:
        return log(length + 40)

    def route(self, turn: str) -> int:
        number: int = remembered(self.name, self._choose, as_asked(ends_of(turn)))
        return number

    def restore_each(self, turns: Iterable[str], without: Collection[str], route: int) -> Iterator[str]:
        return super().restore_each((as_asked(ends_of(turn)) for turn in turns), without, route)

    def rank(self, question: str, dropped: Flags | None = None) -> tuple[Numbers, int, Numbers, Numbers]:
        """Nearness is in thousandths of a standard deviation from the mean."""
        scores, quoted = self.words.scores(question)
        nearness, of_units = np.zeros_like(self._priors), np.zeros_like(scores)
        if self.vectors:
            nearness = self._nearness(products := self.vectors.products(plain(question)))
            of_units = np.append(standardised(products), 0)[self._piece_of]
        elif quoted:
            quoted = QUOTATION
        # Words count for more the more a turn quotes.
        odds = self._priors + nearness + (21 + quoted_percent(quoted)) * self.best_of(scores) // 1000
        return scores, quoted, of_units, odds

    def _nearness(self, products: Numbers) -> Numbers:
        """A paragraph counts by its best piece, by the mean of its pieces, and by the paragraphs around it."""
        mean, best, counts = np.zeros_like(self._priors), np.zeros_like(self._priors), np.bincount(self._paragraph_of)
        np.add.at(mean, self._paragraph_of, products)
        np.maximum.at(best, self._paragraph_of, products - products.min())
        embedded = np.flatnonzero(counts)
        mean[embedded], best[embedded] = standardised(mean[embedded] // counts[embedded]), standardised(best[embedded])
        around = np.convolve(np.pad(mean, _NEIGHBOURS, "edge"), np.ones(2 * _NEIGHBOURS + 1, np.int64), "valid") - mean
        nearness: Numbers = best + 3 * mean // 4 + around // (2 * _NEIGHBOURS)
        return nearness

    def _choose(self, turn: str) -> int:
        if not (asked_in(turn)[0] and self.paragraphs):
            return 0
        *_, odds = self.rank(turn)
        steps = np.minimum((odds.max() - odds) // _STEP, 160)
        chances = _HALVINGS[steps % 4] >> steps // 4
        return min(range(len(self.routes)), key=lambda route: self._unsent(self.lack(route), odds, chances))

    def _unsent(self, lack: Lack, odds: Numbers, chances: Numbers) -> int:
        lacking = np.array(best_first(odds - lack.prices, lack.lengths > 0), np.int64)
        is_left = np.cumsum(lack.lengths[lacking] + _HEADINGS) > self.characters
        # Restore may pass over a paragraph that it has room for, so one in the prefix is a little safer.
        return int(16 * chances[lacking[is_left]].sum() + chances[lacking].sum())


def _stands_alone(outline: Outline, units: Sequence[int]) -> bool:
    return outline.units[units[0]].role == Role.TEXT and outline.length(units) >= _SHORTEST_PROSE


def _pieces(outline: Outline, units: Sequence[int]) -> Iterator[list[int]]:
    piece: list[int] = []
    length, left = 0, outline.length(units)
    for at in units:
        if length >= _PIECE and left >= _SHORTEST_PIECE:
            yield piece
            piece, length = [], 0
        piece.append(at)
        length, left = length + outline.lengths[at], left - outline.lengths[at]
    yield piece
