"""Restores whole entries: all of a tool's descriptions, or the source code of a function with its neighbours."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from groundedcache.prefix.render import wrap
from groundedcache.prefix.restore.memo import remembered
from groundedcache.prefix.sources.kind import Restorer
from groundedcache.text.postings import Numbers, Postings, asked_in, log2, rarity_of, standing_for

_FIELD_WEIGHTS = (100, 80, 55)
"""These weigh a word in an entry's name, its summary and the rest."""
_SUMMARY_CHARACTERS = 400
_CANDIDATES = 200
_MATCHES_PERCENT = 75
"""Matches get this much of the budget, so that some is left for their neighbours."""
_NAME = re.compile(r"[\w$][\w$.-]{0,200}", re.ASCII)


class Definition(NamedTuple):
    name: str
    summary: str
    rest: str
    document: str
    text: str
    """This is sent. It is empty if the prefix holds it all."""
    neighbours: Sequence[int] = ()


class DefinitionRestorer(Restorer):
    def __init__(self, entries: Sequence[Definition], characters: int) -> None:
        self._entries, self._characters, self._name = entries, characters, object()
        names, summaries = (e.name for e in entries), (e.summary[:_SUMMARY_CHARACTERS] for e in entries)
        self._fields = Postings(names), Postings(summaries), Postings(entry.rest for entry in entries)
        # A long entry holds many words by chance.
        self._damping = np.array([log2(len(entry.rest) + 200) - log2(200) + 96 for entry in entries], np.int64)
        self._named: dict[str, list[int]] = defaultdict(list)
        for at, entry in enumerate(entries):
            name = entry.name.removesuffix("()")
            for spelling in {name, name.rpartition(".")[2]}:
                self._named[spelling].append(at)
        self._share = _MATCHES_PERCENT if any(entry.neighbours for entry in entries) else 100

    def restore_each(self, turns: Iterable[str], without: Collection[str], route: int) -> Iterator[str]:
        """What an earlier turn was given is still in the conversation, and is not sent again."""
        sent = {at for at, entry in enumerate(self._entries) if entry.name in without} if without else set()
        for turn in turns:
            fresh = sorted(set(remembered(self._name, self._choose, turn)) - sent)
            sent.update(fresh)
            documents = groupby((self._entries[at] for at in fresh), key=lambda entry: entry.document)
            yield "".join(wrap(name, "\n\n".join(entry.text for entry in group)) for name, group in documents)

    def _choose(self, turn: str) -> list[int]:
        """The best match is sent even if it alone is over the budget."""
        scores = self._scores(turn)
        matches = np.argsort(-scores, kind="stable")[: min(_CANDIDATES, np.count_nonzero(scores))].tolist()
        chosen: dict[int, None] = {}
        used = 0

        def take(candidates: Iterable[int], limit: int) -> None:
            nonlocal used
            for at in candidates:
                size = len(self._entries[at].text) + 2
                if at not in chosen and (used + size <= limit or not chosen):
                    chosen[at], used = None, used + size

        # Weak matches would only fill the gaps that strong ones leave.
        take((at for at in matches if 3 * scores[at] >= scores[matches[0]]), self._characters * self._share // 100)
        for match in list(chosen):
            take(sorted(self._entries[match].neighbours, key=lambda at: -scores[at]), self._characters)
        return [at for at in chosen if self._entries[at].text]

    def _scores(self, turn: str) -> Numbers:
        (terms, pairs), size = asked_in(turn), len(self._entries)
        total = np.zeros(size, np.int64)
        for term, divisor in terms.items():
            worths = [worth * self._presence(other) for other, worth in standing_for(term, self._rarity)]
            total += np.maximum.reduce(worths) // divisor
        for pair in pairs:
            presence = self._presence(*pair)
            total += presence * rarity_of(int(np.count_nonzero(presence)), size) // 4
        for word in {found.rstrip(".-") for found in _NAME.findall(turn)} & self._named.keys():
            # A name that is also a plain word, such as `search` or `URL`, may be there by chance, unless quoted.
            is_plain = word.isalpha() and (word[1:].islower() or word.isupper()) and f"`{word}`" not in turn
            total[self._named[word]] += (40 if is_plain else 300) * rarity_of(len(self._named[word]), size)
        return total

    def _rarity(self, term: str) -> int:
        return rarity_of(max(len(field.units(term)) for field in self._fields), len(self._entries))

    def _presence(self, term: str, followed_by: str | None = None) -> Numbers:
        """Gives, for each entry, the weight of the best field that holds the term."""
        name, summary, rest = (field.units(term, followed_by) for field in self._fields)
        presence = np.zeros(len(self._entries), np.int64)
        presence[rest] = _FIELD_WEIGHTS[2] * 112 // self._damping[rest]
        presence[summary] = _FIELD_WEIGHTS[1]
        presence[name] = _FIELD_WEIGHTS[0]
        return presence
