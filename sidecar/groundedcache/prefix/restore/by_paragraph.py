"""Restores the dropped paragraphs that mean what a turn asks, and the sentences, items and rows that it quotes.

The budget is spent in three steps. Units that hold the turn's words go first, and get more of it the more completely
the best of them holds those words. Then come whole paragraphs, the likeliest for their length first. Single units fill
what is left. What is far less likely than the best is not sent, so a clear match costs less than a doubtful one.

A short turn may lean on the one before it ("and why?"), so a part of its budget goes to the two read together.
"""

import sys
from abc import abstractmethod
from array import array
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from groundedcache.domain.digest import digest
from groundedcache.prefix.outline import Outline, Role
from groundedcache.prefix.render import MARK_LENGTH, render, wrap
from groundedcache.prefix.restore.meanings import Vectors
from groundedcache.prefix.restore.memo import remembered
from groundedcache.prefix.restore.word_index import WordIndex
from groundedcache.prefix.sources.kind import Restorer
from groundedcache.text.lang.frozen import is_courtesy
from groundedcache.text.postings import Numbers, asked_in, best_first

_PARAPHRASE, QUOTATION = 70, 120
"""Words gain the budget as the best unit's score goes between these percentages of a plain match on every word."""
_HOPELESS = 10_000
"""This far below the best paragraph, the odds are about one in twenty thousand."""
_OWN_PERCENT = (0, 35, 50, 65, 80)
"""A turn with so many telling words gets this share of its budget for itself. With more, it stands alone."""
_FEWEST_FOR_A_TOPIC, _LONGEST_TOPIC = 3, 300
_MOST_MISFITS = 40
"""When this many candidates have been passed over for being too long, the budget counts as spent."""
Flags = NDArray[np.bool_]


class _Restored(NamedTuple):
    """Holds what a turn got, and what the next may lean on."""

    text: str = ""
    units: bytes = b""
    topic: str = ""
    """This is the last turn that named its subject."""
    aside: str = ""
    """This is the turn itself, if it did not."""

    def __sizeof__(self) -> int:
        return sum(map(sys.getsizeof, self))


class Lack(NamedTuple):
    """Says which units a route lacks, how long that text is in each paragraph, and what the length costs in odds."""

    units: Flags
    lengths: Numbers
    prices: Numbers


def dropped_from(outline: Outline, kept: Iterable[int]) -> Flags:
    """Says of each unit whether it is worth restoring to a prefix that holds those `kept`."""
    dropped = np.array([not outline.is_label(at) for at in range(len(outline))])
    dropped[list(outline.shown(kept))] = False
    return dropped


def quoted_percent(quoted: int) -> int:
    """Gives 0 for a paraphrase and 100 for a quotation."""
    return 100 * (min(max(quoted, _PARAPHRASE), QUOTATION) - _PARAPHRASE) // (QUOTATION - _PARAPHRASE)


class Picks:
    """Holds the units chosen for one turn, measured with the headings and tags that they bring along."""

    def __init__(self, outline: Outline, *, marks: bool = False) -> None:
        self._outline, self._marks = outline, marks
        self._shown: set[int] = set()
        self.length = 0

    @property
    def units(self) -> list[int]:
        return sorted(self._shown)

    @property
    def text(self) -> str:
        return render(self._outline, self.units, self._shown if self._marks else None)

    def take(self, candidates: Iterable[Sequence[int]], limit: float) -> None:
        """Takes each candidate whole or not at all, while the length of all the picks stays within the limit."""
        misfits = 0
        for units in candidates:
            added = {step for at in units for step in self._outline.path(at, self._shown)}
            length = self.length + sum(map(self._length, added))
            length += MARK_LENGTH * self._outline.gaps_opened(added, self._shown) if self._marks else 0
            if length <= limit:
                self._shown |= added
                self.length = length
            elif (misfits := misfits + 1) == _MOST_MISFITS:
                break

    def take_first(self, units: Sequence[int], limit: int) -> None:
        """Takes as many as fit. If nothing has been picked, the first is taken even if it alone is over."""
        if not self._shown:
            self.take([units[:1]], float("inf"))
        self.take(([at] for at in units), limit)

    def _length(self, at: int) -> int:
        unit = self._outline.units[at]
        return len(wrap(unit.text, "")) if unit.role == Role.DOCUMENT else self._outline.lengths[at]


class ParagraphRestorer(Restorer):
    """Spends a turn's budget. A subclass ranks the paragraphs, and says what length costs and if gaps are marked."""

    marks: ClassVar[bool]
    vectors: Vectors | None = None
    saves_greeting = False
    """If this is set, an opening greeting gets nothing. It chose the route blindly, so the next turn has its share."""

    def __init__(
        self, outline: Outline, routes: Sequence[Sequence[int]], characters: int, paragraphs: list[list[int]]
    ) -> None:
        self.outline, self.routes, self.characters, self.paragraphs = outline, routes, characters, paragraphs
        self.name, self.words = object(), WordIndex(outline)
        self.owners = np.array(outline.owners(paragraphs), np.int64)
        self._lacks: dict[int, Lack] = {}

    @abstractmethod
    def rank(self, question: str, dropped: Flags) -> tuple[Numbers, int, Numbers, Numbers]:
        """Gives the units' word scores, how far the question quotes, the units' nearness and the paragraphs' odds."""

    @abstractmethod
    def price(self, length: int) -> int: ...

    def best_of(self, scores: Numbers) -> Numbers:
        """Gives each paragraph the best of its units' scores."""
        best = np.zeros(len(self.paragraphs) + 1, np.int64)
        np.maximum.at(best, self.owners, scores)
        return best[:-1]

    def lack(self, route: int) -> Lack:
        if route not in self._lacks:
            dropped = dropped_from(self.outline, self.routes[route])
            sizes = (dropped * self.outline.lengths).tolist()
            lengths = [sum(sizes[at] for at in units) for units in self.paragraphs]
            prices = np.fromiter(map(self.price, lengths), np.int64)
            self._lacks[route] = Lack(dropped, np.array(lengths, np.int64), prices)
        return self._lacks[route]

    def index_some(self) -> bool:
        if len(self._lacks) < len(self.routes):
            return bool(self.lack(len(self._lacks)))
        return self.vectors is not None and self.vectors.read_some()

    def restore_each(self, turns: Iterable[str], without: Collection[str], route: int) -> Iterator[str]:
        last, budget = _Restored(), self.characters
        for number, turn in enumerate(turns):
            if self.saves_greeting and not number and is_courtesy(turn):
                budget *= 2
            else:
                owner = self.name, route, budget, digest(last.topic, last.aside, last.units)
                last, budget = remembered(owner, partial(self._restore, route, budget, last), turn), self.characters
            yield last.text

    def _restore(self, route: int, budget: int, last: _Restored, turn: str) -> _Restored:
        lack, divisors = self.lack(route), list(asked_in(turn)[0].values())
        telling, picks = divisors.count(1), Picks(self.outline, marks=self.marks)
        leans = bool(last.topic) and telling < len(_OWN_PERCENT)
        own = budget * _OWN_PERCENT[telling] // 100 if leans else budget
        if divisors and own:
            self._spend(lack, picks, turn, own, ())
        if leans:
            self._spend(lack, picks, f"{last.topic} {last.aside} {turn}", budget, set(array("i", last.units)))
        said, units = turn[-_LONGEST_TOPIC:], array("i", picks.units).tobytes()
        if telling >= _FEWEST_FOR_A_TOPIC or (divisors and not last.topic):
            return _Restored(picks.text, units, said)
        return _Restored(picks.text, units, last.topic, said if divisors else last.aside)

    def _spend(self, lack: Lack, picks: Picks, question: str, limit: int, sent: Collection[int]) -> None:
        """Picks up to `limit` in all. Of what the last turn was `sent`, only the best match is repeated."""

        def lacking(paragraph: int) -> list[int]:
            return [at for at in self.paragraphs[paragraph] if lack.units[at]]

        def unsent(groups: Iterable[Sequence[int]]) -> Iterator[list[int]]:
            return ([at for at in units if at not in sent] for units in groups)

        scores, quoted, nearness, odds = self.rank(question, lack.units)
        scores, odds = scores * lack.units, odds - lack.prices
        is_likely = (odds > odds.max(initial=-(2**40)) - _HOPELESS) & (lack.lengths > 0)
        likeliest, merit = best_first(odds, is_likely), scores + 4 * nearness
        # A heading with nothing under it belongs to no paragraph, and takes the value after the last.
        units = best_first(merit, (scores > 0) & np.append(is_likely, True)[self.owners])

        room = limit - picks.length
        for_words = room * quoted_percent(quoted)
        nearest = sorted(lacking(likeliest[0]), key=lambda at: -merit[at]) if likeliest else []
        leading = units if for_words and units else nearest
        # The model makes little of a code or a rare name, so the best match by words alone is always among the first.
        by_words = [int(scores.argmax())] if scores.any() else []
        picks.take_first([*leading[:1], *by_words], limit)
        if not for_words:
            picks.take(([at] for at in nearest), limit)
        picks.take(unsent([at] for at in units), limit - room + for_words // 100)
        picks.take(unsent(map(lacking, likeliest)), limit)
        picks.take(unsent([at] for at in units), limit)
