"""Restores the versions of documents that releases 0.1.0 and 0.2.0 stored, with the very bytes that they gave.

Nothing compiles such a version any more. It stays in force until its source or spec is next edited, and after that for
the conversations that began with it. This is the only use of the English embedder.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy as np

from groundedcache.prefix.outline import Outline
from groundedcache.prefix.paragraphs import odds_of, paragraphs_of, plain, price_of, titled
from groundedcache.prefix.restore import meanings
from groundedcache.prefix.restore.by_paragraph import QUOTATION, Flags, ParagraphRestorer, Picks, dropped_from
from groundedcache.prefix.restore.memo import remembered
from groundedcache.prefix.restore.word_index import WordIndex
from groundedcache.prefix.sources.kind import Restorer
from groundedcache.text.postings import Numbers, best_first, standardised

_SHORTEST, _MOST_PARAGRAPHS = 25, 16_384


class SentenceRestorer(Restorer):
    """Restores the dropped sentences, items and rows that share most words with a turn."""

    def __init__(self, outline: Outline, kept: Sequence[int], characters: int) -> None:
        self._outline, self._characters, self._name = outline, characters, object()
        self._words, self._dropped = WordIndex(outline), dropped_from(outline, kept)

    def restore_each(self, turns: Iterable[str], without: Collection[str], route: int) -> Iterator[str]:
        return (remembered(self._name, self._restore, turn) for turn in turns)

    def _restore(self, turn: str) -> str:
        scores, picks = self._words.scores(turn)[0] * self._dropped, Picks(self._outline)
        ranked = best_first(scores, scores != 0)
        picks.take_first(ranked[:1], self._characters)
        picks.take(([at] for at in ranked[1:]), self._characters)
        return picks.text


class EnglishRestorer(ParagraphRestorer):
    """Ranks only the paragraphs that have lost text. In scripts that the model cannot read, words alone decide."""

    marks = False

    def __init__(self, outline: Outline, kept: Sequence[int], characters: int, *, embeds: bool) -> None:
        dropped = dropped_from(outline, kept).tolist()
        paragraphs = [units for units in paragraphs_of(outline) if any(dropped[at] for at in units)]
        texts = [titled(outline, units) for units in paragraphs if embeds]
        readable = [at for at, text in enumerate(texts) if len(text) >= _SHORTEST and _is_readable(text)]
        self._places = sorted(sorted(readable, key=lambda at: -len(texts[at]))[:_MOST_PARAGRAPHS])
        if embedded := [texts[at] for at in self._places]:
            self.vectors = meanings.Vectors(embedded, meanings.english_embedder().embed, centred=True)
        super().__init__(outline, [kept], characters, paragraphs)
        self._continues = np.diff([outline.sections[units[0]] for units in paragraphs]) == 0
        self._priors = np.array([odds_of(outline, units) for units in paragraphs], np.int64)

    def price(self, length: int) -> int:
        return price_of(length)

    def rank(self, question: str, dropped: Flags) -> tuple[Numbers, int, Numbers, Numbers]:
        (scores, quoted), nearness = self.words.scores(question), np.zeros_like(self._priors)
        if self.vectors and _is_readable(text := plain(question)):
            nearness[self._places] = standardised(self.vectors.products(text))
        elif quoted:
            quoted = QUOTATION
        before, after = nearness.copy(), nearness.copy()
        before[1:][self._continues] = nearness[:-1][self._continues]
        after[:-1][self._continues] = nearness[1:][self._continues]
        odds = self._priors + (145 * nearness + 35 * before + 10 * after + 3 * self.best_of(scores * dropped)) // 100
        return scores, quoted, np.append(nearness, 0)[self.owners], odds


def _is_readable(text: str) -> bool:
    return 4 * len(text.encode("ascii", "ignore")) > 3 * len(text)
