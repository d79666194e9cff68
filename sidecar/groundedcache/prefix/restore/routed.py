"""Chooses a conversation's prefix by its first turn, and restores what that prefix lacks.

One estimate serves both: the odds that each paragraph holds the answer. Its weights were fitted by softmax regression
to the working half of `benchmarks/manual_questions.tsv`, with translations of some. The chosen prefix is the one that
leaves the least of those odds unsent, once restore has done its part.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from groundedcache.prefix.outline import Outline
from groundedcache.prefix.paragraphs import log, odds_of, paragraphs_of, price_of
from groundedcache.prefix.restore.by_paragraph import QUOTATION, ParagraphRestorer, Ranking, quoted_percent
from groundedcache.prefix.restore.meanings import Meanings
from groundedcache.prefix.restore.memo import ends_of, remembered
from groundedcache.prefix.restore.word_index import WordIndex
from groundedcache.prefix.sources.kind import Restorer
from groundedcache.text.lang.frozen import as_asked
from groundedcache.text.postings import Numbers, asked_in, best_first

_HEADINGS = 60
"""About how many characters of headings and tags a restored paragraph brings along."""
_HALVINGS = np.array([1024, 861, 724, 609], np.int64) << 20
"""Odds that fall by half, in four steps of `_STEP` thousandths of their logarithm."""
_STEP = 173


class RoutedRestorer(Restorer):
    def __init__(self, outline: Outline, routes: Sequence[Sequence[int]], characters: int, *, embeds: bool) -> None:
        """Without `embeds`, words alone decide. With it, this blocks to open the model, and raises ModelError."""
        self._outline, self._kept, self._characters, self._name = outline, routes, characters, object()
        self.paragraphs = paragraphs = paragraphs_of(outline)
        self._meanings = Meanings(outline, paragraphs) if embeds else None
        self._words, self._owners = WordIndex(outline), np.array(outline.owners(paragraphs), np.int64)
        lengths = (sum(outline.lengths[at] for at in units) for units in paragraphs)
        priors = (3 * odds_of(outline, p) // 2 + price_of(n) for p, n in zip(paragraphs, lengths, strict=True))
        self._priors = np.fromiter(priors, np.int64)
        self._routes: dict[int, ParagraphRestorer] = {}

    def index_some(self) -> bool:
        if len(self._routes) < len(self._kept):
            return bool(self._restorer(len(self._routes)))
        return self._meanings is not None and self._meanings.vectors.read_some()

    def route(self, turn: str) -> int:
        number: int = remembered(self._name, self._choose, as_asked(ends_of(turn)))
        return number

    def restore_each(self, turns: Iterable[str], without: Collection[str], route: int) -> Iterator[str]:
        return self._restorer(route).restore_each(as_asked(ends_of(turn)) for turn in turns)

    def rank(self, question: str, dropped: NDArray[np.bool_] | None = None) -> Ranking:
        scores = self._words.scores(question)
        quoted = self._words.quoted(question, scores)
        words = np.zeros(len(self.paragraphs) + 1, np.int64)
        np.maximum.at(words, self._owners, scores)
        if self._meanings:
            nearness, of_units = self._meanings.nearness(question)
        else:
            nearness, of_units, quoted = np.zeros_like(self._priors), np.zeros_like(scores), QUOTATION if quoted else 0
        # A paragraph often goes on about the subject of the one before. Words count for more the more a turn quotes.
        before, worth = np.append(nearness[:1], nearness[:-1]), 21 + quoted_percent(quoted)
        odds = self._priors + 2 * nearness + before // 4 + worth * words[:-1] // 1000
        return Ranking(scores, quoted, of_units, odds)

    def _restorer(self, route: int) -> ParagraphRestorer:
        if route not in self._routes:
            self._routes[route] = ParagraphRestorer(
                self._outline, self._kept[route], self._characters, self, lambda length: log(length + 40), marks=True
            )
        return self._routes[route]

    def _choose(self, turn: str) -> int:
        if not (asked_in(turn)[0] and self.paragraphs):
            return 0
        odds = self.rank(turn).odds
        steps = np.minimum((odds.max() - odds) // _STEP, 160)
        chances = _HALVINGS[steps % 4] >> steps // 4
        return min(range(len(self._kept)), key=lambda route: self._unsent(self._restorer(route), odds, chances))

    def _unsent(self, route: ParagraphRestorer, odds: Numbers, chances: Numbers) -> int:
        lacking = np.array(best_first(odds - route.prices, route.lengths > 0), np.int64)
        is_left = np.cumsum(route.lengths[lacking] + _HEADINGS) > self._characters
        # Restore may pass over a paragraph that it has room for, so one in the prefix is a little safer.
        return int(16 * chances[lacking[is_left]].sum() + chances[lacking].sum())
