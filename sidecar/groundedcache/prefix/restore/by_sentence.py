"""Restores the dropped sentences, items and rows that share most words with a turn, as versions from 0.1.0 do."""

from collections.abc import Collection, Iterable, Iterator

import numpy as np

from groundedcache.prefix.outline import Outline
from groundedcache.prefix.restore.memo import remembered
from groundedcache.prefix.restore.picks import Picks
from groundedcache.prefix.restore.word_index import WordIndex


class SentenceRestorer:
    def __init__(self, outline: Outline, kept: Iterable[int], characters: int) -> None:
        self._outline, self._characters, self._name = outline, characters, object()
        self._words = WordIndex(outline, kept)

    def index_some(self) -> bool:
        return False

    def restore_each(self, turns: Iterable[str], without: Collection[str]) -> Iterator[str]:
        return (remembered(self._name, self._restore, turn) for turn in turns)

    def _restore(self, turn: str) -> str:
        scores, picks = self._words.scores(turn) * self._words.dropped, Picks(self._outline)
        ranked = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)].tolist()
        picks.take_first(ranked[:1], self._characters)
        picks.take(([at] for at in ranked[1:]), self._characters)
        return picks.text
