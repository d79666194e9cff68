"""Restores the versions of documents that releases 0.1.0 and 0.2.0 stored, with the very bytes that they gave.

Nothing compiles such a version any more. It stays in force until its source or spec is next edited, and after that for
the conversations that began with it. This is the only use of the English embedder.
"""

import threading
from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from groundedcache.prefix.outline import Outline
from groundedcache.prefix.paragraphs import odds_of, paragraphs_of, plain, price_of, titled
from groundedcache.prefix.restore import meanings
from groundedcache.prefix.restore.by_paragraph import QUOTATION, ParagraphRestorer, Ranking
from groundedcache.prefix.restore.memo import remembered
from groundedcache.prefix.restore.picks import Picks, dropped_from
from groundedcache.prefix.restore.word_index import WordIndex
from groundedcache.prefix.sources.kind import Restorer
from groundedcache.resources.prefix import StoredMatch
from groundedcache.text.postings import Numbers, best_first, standardised

_SHORTEST, _MOST_PARAGRAPHS = 25, 16_384


def legacy_restorer(match: StoredMatch, outline: Outline, kept: Sequence[int], characters: int) -> Restorer:
    if match == "Sentences":
        return _BySentence(outline, kept, characters)
    return _ByEnglishParagraph(outline, kept, characters, embeds=match == "Meaning")


class _BySentence(Restorer):
    """Restores the dropped sentences, items and rows that share most words with a turn."""

    def __init__(self, outline: Outline, kept: Sequence[int], characters: int) -> None:
        self._outline, self._characters, self._name = outline, characters, object()
        self._words, self._dropped = WordIndex(outline), dropped_from(outline, kept)

    def restore_each(self, turns: Iterable[str], without: Collection[str], route: int) -> Iterator[str]:
        return (remembered(self._name, self._restore, turn) for turn in turns)

    def _restore(self, turn: str) -> str:
        scores, picks = self._words.scores(turn) * self._dropped, Picks(self._outline)
        ranked = best_first(scores, scores != 0)
        picks.take_first(ranked[:1], self._characters)
        picks.take(([at] for at in ranked[1:]), self._characters)
        return picks.text


class _ByEnglishParagraph(Restorer):
    """Ranks only the paragraphs that have lost text. In scripts that the model cannot read, words alone decide."""

    def __init__(self, outline: Outline, kept: Sequence[int], characters: int, *, embeds: bool) -> None:
        dropped = dropped_from(outline, kept).tolist()
        self.paragraphs = paragraphs = [units for units in paragraphs_of(outline) if any(dropped[at] for at in units)]
        self._meanings = _EnglishMeanings(outline, paragraphs) if embeds else None
        self._words, self._owners = WordIndex(outline), np.array(outline.owners(paragraphs), np.int64)
        sections = np.array([outline.sections[units[0]] for units in paragraphs], np.int64)
        self._continues = sections[1:] == sections[:-1]
        self._priors = np.array([odds_of(outline, units) for units in paragraphs], np.int64)
        self._restorer = ParagraphRestorer(outline, kept, characters, self, price_of, marks=False)

    def index_some(self) -> bool:
        return self._meanings is not None and self._meanings.read_some()

    def restore_each(self, turns: Iterable[str], without: Collection[str], route: int) -> Iterator[str]:
        return self._restorer.restore_each(turns)

    def rank(self, question: str, dropped: NDArray[np.bool_]) -> Ranking:
        scores = self._words.scores(question)
        quoted = self._words.quoted(question, scores)
        nearness = self._meanings.nearness(question) if self._meanings else None
        if nearness is None:
            nearness, quoted = np.zeros_like(self._priors), QUOTATION if quoted else 0
        words = np.zeros(len(nearness) + 1, np.int64)
        np.maximum.at(words, self._owners, scores * dropped)
        before, after = nearness.copy(), nearness.copy()
        before[1:][self._continues] = nearness[:-1][self._continues]
        after[:-1][self._continues] = nearness[1:][self._continues]
        odds = self._priors + (145 * nearness + 35 * before + 10 * after + 3 * words[:-1]) // 100
        return Ranking(scores, quoted, np.append(nearness, 0)[self._owners], odds)


class _EnglishMeanings:
    def __init__(self, outline: Outline, paragraphs: Sequence[Sequence[int]]) -> None:
        texts = [titled(outline, units) for units in paragraphs]
        readable = [at for at, text in enumerate(texts) if len(text) >= _SHORTEST and _is_readable(text)]
        self._places = sorted(sorted(readable, key=lambda at: -len(texts[at]))[:_MOST_PARAGRAPHS])
        self._size, self._lock, self._is_centred = len(paragraphs), threading.Lock(), not self._places
        if self._places:
            self._vectors = meanings.Vectors([texts[at] for at in self._places], meanings.english_embedder().embed)

    def read_some(self) -> bool:
        with self._lock:
            if not (self._is_centred or self._vectors.read_some()):
                rows, self._is_centred = self._vectors.rows, True
                common = rows.sum(axis=0, dtype=np.int64) // (len(rows) + 1)
                for row in rows:
                    row[:] = meanings.of_unit_length(row - common)
            return not self._is_centred

    def nearness(self, turn: str) -> Numbers | None:
        while self.read_some():
            pass
        if not (self._places and _is_readable(text := plain(turn))):
            return None
        nearness = np.zeros(self._size, np.int64)
        nearness[self._places] = standardised(self._vectors.products(text))
        return nearness


def _is_readable(text: str) -> bool:
    return 4 * len(text.encode("ascii", "ignore")) > 3 * len(text)
