"""A replica notes what it has done with its entries, for the person on call. That is in memory alone, and bounded.

Whatever holds a user's text goes when its entry expires, or when a purge names the entry or the request.
"""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import astuple, dataclass

from cachetools import Cache, LRUCache

from groundedcache.domain.asker import Asker
from groundedcache.domain.entry import Entry
from groundedcache.domain.query import Query
from groundedcache.store.purges import Purges

COUNTED_ENTRIES = 20_000
WORDING_BYTES = 2 * 2**20
MAX_DISAGREEMENTS = 50
QUESTION_CHARACTERS, ANSWER_CHARACTERS = 2000, 8000


@dataclass(slots=True)
class _Count:
    created: float
    hits: int = 0


@dataclass(slots=True)
class _Provenance:
    created: float
    marks: set[str]
    evicted: float = -math.inf


@dataclass(slots=True)
class _Wording:
    provenance: _Provenance
    size: int
    hits: int = 0


@dataclass(frozen=True)
class Disagreement:
    entry_id: str
    time: float
    question: str
    cached_question: str
    cached_answer: str
    fresh_answer: str


class Served:
    def __init__(self, purges: Purges) -> None:
        self._purges = purges
        self._counts: LRUCache[str, _Count] = LRUCache(COUNTED_ENTRIES)
        self._wordings: LRUCache[tuple[str, float, str, Asker | None], _Wording] = LRUCache(
            WORDING_BYTES, lambda w: w.size
        )
        self._disagreements: deque[tuple[_Provenance, Disagreement]] = deque(maxlen=MAX_DISAGREEMENTS)

    def hit(self, entry: Entry, query: Query) -> None:
        count = self._counts.get(entry.id)
        if not count or count.created != entry.created:
            count = self._counts[entry.id] = _Count(entry.created)
        count.hits += 1
        if query.question != entry.query.question:
            question = query.question[:QUESTION_CHARACTERS]
            key = (entry.id, entry.created, question, query.asker)
            if not (wording := self._wordings.get(key)):
                provenance = self._provenance(entry, query)
                size = 400 + len(question) + 100 * len(provenance.marks) + (query.asker.size if query.asker else 0)
                wording = _Wording(provenance, size)
                if size < WORDING_BYTES // 8:
                    self._wordings[key] = wording
            wording.hits += 1

    def disagreed(self, entry: Entry, query: Query, fresh: str, now: float) -> None:
        texts = (query.question, entry.query.question, entry.answer, fresh)
        found = Disagreement(entry.id, now, *(text[:ANSWER_CHARACTERS] for text in texts))
        self._disagreements.appendleft((self._provenance(entry, query), found))

    def evicting(self, entry: Entry, now: float) -> None:
        """The audit's own purge, made at that time, must leave its grounds to be reviewed."""
        for provenance, found in self._disagreements:
            if found.entry_id == entry.id and not self._is_purged(provenance):
                provenance.evicted = now

    @property
    def entry_ids(self) -> list[str]:
        return list(self._counts)

    def hits(self, entry: Entry) -> int:
        count = self._counts.get(entry.id)
        return count.hits if count and count.created == entry.created else 0

    def wordings(self, entry: Entry) -> dict[str, int]:
        found: dict[str, int] = {}
        for key in [key for key in self._wordings if key[:2] == (entry.id, entry.created)]:
            if not self._is_purged((wording := self._wordings[key]).provenance):
                found[key[2]] = found.get(key[2], 0) + wording.hits
        return found

    def disagreements(self, since: float) -> list[Disagreement]:
        return [found for provenance, found in self._disagreements if not self._is_gone(provenance, since)]

    def texts(self, since: float) -> list[tuple[str, Sequence[str]]]:
        """Gives users' words that no entry holds, each under the id of the entry whose purge takes them."""
        held = [(key, Cache.__getitem__(self._wordings, key)) for key in self._wordings]
        return [
            *((key[0], [key[2]]) for key, wording in held if not self._is_gone(wording.provenance, since)),
            *((found.entry_id, astuple(found)[2:]) for found in self.disagreements(since)),
        ]

    def forget(self, since: float) -> None:
        """It reads without counting as a use, so that the order of eviction stays."""
        for key in list(self._wordings):
            if self._is_gone(Cache.__getitem__(self._wordings, key).provenance, since):
                del self._wordings[key]
        kept = [pair for pair in self._disagreements if not self._is_gone(pair[0], since)]
        self._disagreements = deque(kept, MAX_DISAGREEMENTS)

    def _provenance(self, entry: Entry, query: Query) -> _Provenance:
        marks = self._purges.marks
        return _Provenance(entry.created, {*marks(entry.id, entry.query), *marks(entry.id, query)})

    def _is_gone(self, provenance: _Provenance, since: float) -> bool:
        return provenance.created < since or self._is_purged(provenance)

    def _is_purged(self, provenance: _Provenance) -> bool:
        last = self._purges.last_of(provenance.marks)
        return last >= provenance.created and last > provenance.evicted
