"""Restores the dropped paragraphs that mean what a turn asks, and the sentences, items and rows that it quotes.

The budget is spent in three steps. Units that hold the turn's words go first, and get more of it the more completely
the best of them holds those words. Then come whole paragraphs, the likeliest for their length first. Single units fill
what is left. What is far less likely than the best is not sent, so a clear match costs less than a doubtful one.

A short turn may lean on the one before it ("and why?"), so a part of its budget goes to the two read together.
"""

import logging
import sys
from array import array
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from groundedcache.domain.digest import digest
from groundedcache.models.folder import ModelError
from groundedcache.prefix.outline import Outline
from groundedcache.prefix.paragraphs import odds_of, paragraphs_of, price_of
from groundedcache.prefix.restore.meanings import Meanings
from groundedcache.prefix.restore.memo import remembered
from groundedcache.prefix.restore.picks import Picks
from groundedcache.prefix.restore.word_index import WordIndex
from groundedcache.text.postings import Numbers, asked_in, best_first

log = logging.getLogger(__name__)

_PARAPHRASE, _QUOTATION = 70, 120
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


class MeaningRestorer:
    def __init__(self, outline: Outline, kept: Iterable[int], characters: int, *, embeds: bool) -> None:
        """Without `embeds`, and in scripts that the model cannot read, words alone decide."""
        self._outline, self._characters, self._name = outline, characters, object()
        self._words = WordIndex(outline, kept)
        dropped, paragraphs = self._words.dropped.tolist(), paragraphs_of(outline)
        paragraphs = [units for units in paragraphs if any(dropped[at] for at in units)]
        self._paragraphs = [[at for at in units if dropped[at]] for units in paragraphs]
        self._owners = np.full(len(outline), -1, np.int64)
        for number, units in enumerate(self._paragraphs):
            self._owners[units] = number
        sections = np.array([outline.sections[units[0]] for units in paragraphs], np.int64)
        self._continues = sections[1:] == sections[:-1]
        prices = (price_of(sum(outline.lengths[at] for at in units)) for units in self._paragraphs)
        self._odds = np.array(
            [odds_of(outline, p) - price for p, price in zip(paragraphs, prices, strict=True)], np.int64
        )
        self._meanings: Meanings | None = None
        try:
            self._meanings = Meanings(outline, paragraphs) if embeds else None
        except ModelError as error:  # A poorer choice of text is better than no reply.
            log.error("a prefix is restored by words alone, unlike on replicas that have the model: %s", error)

    def index_some(self) -> bool:
        return self._meanings is not None and self._meanings.read_some()

    def restore_each(self, turns: Iterable[str], without: Collection[str]) -> Iterator[str]:
        last = _Restored()
        for turn in turns:
            owner = self._name, digest(last.topic, last.aside, last.units)
            last = remembered(owner, partial(self._restore, last), turn)
            yield last.text

    def _restore(self, last: _Restored, turn: str) -> _Restored:
        divisors = list(asked_in(turn)[0].values())
        telling, picks = divisors.count(1), Picks(self._outline)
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
        """Up to `limit` in all. Of what the last turn was `sent`, only the best match is repeated."""
        scores = self._words.scores(question)
        quoted = 100 * int(scores.max()) // max(1, self._words.plain_match(question))
        scores *= self._words.dropped
        nearness = self._meanings.nearness(question) if self._meanings else None
        if nearness is None:
            nearness, quoted = np.zeros(len(self._paragraphs), np.int64), _QUOTATION if quoted else 0
        odds = self._paragraph_odds(scores, nearness)
        is_likely = odds > odds.max(initial=-(2**40)) - _HOPELESS
        paragraphs = [self._paragraphs[at] for at in best_first(odds, is_likely)]
        # A heading with nothing under it belongs to no paragraph, and takes the value after the last.
        merit = scores + 4 * np.append(nearness, 0)[self._owners]
        units = best_first(merit, (scores > 0) & np.append(is_likely, True)[self._owners])

        room = limit - picks.length
        for_words = room * min(max(quoted, _PARAPHRASE), _QUOTATION) - room * _PARAPHRASE
        nearest = sorted(paragraphs[0], key=lambda at: -merit[at]) if paragraphs else []
        leading = units if for_words and units else nearest
        # The model makes little of a code or a rare name, so the best match by words alone is always among the first.
        by_words = [int(scores.argmax())] if scores.any() else []
        picks.take_first([*leading[:1], *by_words], limit)
        if not for_words:
            picks.take(([at] for at in nearest), limit)
        picks.take(_unsent(([at] for at in units), sent), limit - room + for_words // (_QUOTATION - _PARAPHRASE))
        picks.take(_unsent(paragraphs, sent), limit)
        picks.take(_unsent(([at] for at in units), sent), limit)

    def _paragraph_odds(self, scores: Numbers, nearness: Numbers) -> Numbers:
        """A paragraph often goes on about the subject of the one before, so its neighbours count as well."""
        words, found = np.zeros(len(nearness) + 1, np.int64), np.flatnonzero(scores)
        np.maximum.at(words, self._owners[found], scores[found])
        before, after = nearness.copy(), nearness.copy()
        before[1:][self._continues] = nearness[:-1][self._continues]
        after[:-1][self._continues] = nearness[1:][self._continues]
        return self._odds + (145 * nearness + 35 * before + 10 * after + 3 * words[:-1]) // 100


def _unsent(groups: Iterable[Sequence[int]], sent: Collection[int]) -> Iterator[list[int]]:
    return ([at for at in units if at not in sent] for units in groups)
