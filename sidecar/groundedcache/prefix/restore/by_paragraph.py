"""Restores the dropped paragraphs that mean what a turn asks, and the sentences, items and rows that it quotes.

The budget is spent in three steps. Units that hold the turn's words go first, and get more of it the more completely
the best of them holds those words. Then come whole paragraphs, the likeliest for their length first. Single units fill
what is left. What is far less likely than the best is not sent, so a clear match costs less than a doubtful one.

A short turn may lean on the one before it ("and why?"), so a part of its budget goes to the two read together.
"""

import sys
from array import array
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from groundedcache.domain.digest import digest
from groundedcache.prefix.outline import Outline
from groundedcache.prefix.restore.memo import remembered
from groundedcache.prefix.restore.picks import Picks, dropped_from
from groundedcache.text.postings import Numbers, asked_in, best_first

_PARAPHRASE, QUOTATION = 70, 120
"""The best unit's word score, as a percentage of a plain match on every word. Between these, words gain the budget."""
_HOPELESS = 10_000
"""This far below the best paragraph, the odds are about one in twenty thousand."""
_OWN_PERCENT = (0, 35, 50, 65, 80)
"""By a turn's number of telling words, the share of its budget that goes to it alone. With more, it stands alone."""
_FEWEST_FOR_A_TOPIC, _LONGEST_TOPIC = 3, 300


@dataclass(frozen=True)
class _Restored:
    """What a turn got, and what the next may lean on."""

    text: str = ""
    units: bytes = b""
    topic: str = ""
    """The last turn that named its subject."""
    aside: str = ""
    """This turn, if it did not."""

    def __sizeof__(self) -> int:
        return sum(map(sys.getsizeof, vars(self).values()))


class Ranking(NamedTuple):
    words: Numbers
    """Each unit's score by the words that it shares with the turn."""
    quoted: int
    """The best of those, as a percentage of a plain match on every word."""
    nearness: Numbers
    """Each unit's nearness in meaning."""
    odds: Numbers
    """The odds that each paragraph holds the answer."""


class Ranker(Protocol):
    paragraphs: list[list[int]]

    def rank(self, question: str, dropped: NDArray[np.bool_]) -> Ranking: ...


def quoted_percent(quoted: int) -> int:
    """Gives 0 for a paraphrase and 100 for a quotation."""
    return 100 * (min(max(quoted, _PARAPHRASE), QUOTATION) - _PARAPHRASE) // (QUOTATION - _PARAPHRASE)


class ParagraphRestorer:
    """Restores what one prefix lacks. `price` is what a paragraph's length takes off its odds."""

    def __init__(
        self,
        outline: Outline,
        kept: Iterable[int],
        characters: int,
        ranker: Ranker,
        price: Callable[[int], int],
        *,
        marks: bool,
    ) -> None:
        self._outline, self._characters, self._name = outline, characters, object()
        self._ranker, self._marks, self._dropped = ranker, marks, dropped_from(outline, kept)
        self._owners, is_dropped = np.array(outline.owners(ranker.paragraphs), np.int64), self._dropped.tolist()
        lengths = [sum(outline.lengths[at] for at in units if is_dropped[at]) for units in ranker.paragraphs]
        self.lengths, self.prices = np.array(lengths, np.int64), np.fromiter(map(price, lengths), np.int64)

    def restore_each(self, turns: Iterable[str]) -> Iterator[str]:
        last = _Restored()
        for turn in turns:
            owner = self._name, digest(last.topic, last.aside, last.units)
            last = remembered(owner, partial(self._restore, last), turn)
            yield last.text

    def _restore(self, last: _Restored, turn: str) -> _Restored:
        divisors = list(asked_in(turn)[0].values())
        telling, picks = divisors.count(1), Picks(self._outline, marks=self._marks)
        leans = bool(last.topic) and telling < len(_OWN_PERCENT)
        own = self._characters * _OWN_PERCENT[telling] // 100 if leans else self._characters
        if divisors and own:
            self._spend(picks, turn, own, ())
        if leans:
            self._spend(picks, f"{last.topic} {last.aside} {turn}", self._characters, set(array("i", last.units)))
        said, units = turn[-_LONGEST_TOPIC:], array("i", picks.units).tobytes()
        if telling >= _FEWEST_FOR_A_TOPIC or (divisors and not last.topic):
            return _Restored(picks.text, units, said)
        return _Restored(picks.text, units, last.topic, said if divisors else last.aside)

    def _spend(self, picks: Picks, question: str, limit: int, sent: Collection[int]) -> None:
        """Picks up to `limit` in all. Of what the last turn was `sent`, only the best match is repeated."""
        scores, quoted, nearness, odds = self._ranker.rank(question, self._dropped)
        scores, odds = scores * self._dropped, odds - self.prices
        is_likely = (odds > odds.max(initial=-(2**40)) - _HOPELESS) & (self.lengths > 0)
        likeliest, merit = best_first(odds, is_likely), scores + 4 * nearness
        # A heading with nothing under it belongs to no paragraph, and takes the value after the last.
        units = best_first(merit, (scores > 0) & np.append(is_likely, True)[self._owners])

        room = limit - picks.length
        for_words = room * quoted_percent(quoted)
        nearest = sorted(self._lacking(likeliest[0]), key=lambda at: -merit[at]) if likeliest else []
        leading = units if for_words and units else nearest
        # The model makes little of a code or a rare name, so the best match by words alone is always among the first.
        by_words = [int(scores.argmax())] if scores.any() else []
        picks.take_first([*leading[:1], *by_words], limit)
        if not for_words:
            picks.take(([at] for at in nearest), limit)
        picks.take(_unsent(([at] for at in units), sent), limit - room + for_words // 100)
        picks.take(_unsent(map(self._lacking, likeliest), sent), limit)
        picks.take(_unsent(([at] for at in units), sent), limit)

    def _lacking(self, paragraph: int) -> list[int]:
        return [at for at in self._ranker.paragraphs[paragraph] if self._dropped[at]]


def _unsent(groups: Iterable[Sequence[int]], sent: Collection[int]) -> Iterator[list[int]]:
    return ([at for at in units if at not in sent] for units in groups)
