"""This file finds what kept a miss from an answer that the same credential and tenant just got in another scope.

It keeps hashes of the parts of recent requests, in this replica's memory alone, and decides nothing about any hit.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from cachetools import LRUCache

from groundedcache.domain.lost_hits import Cause, Loss
from groundedcache.domain.query import Query

MOST_NAMED = 4
"""A request that differs in more parts is another request."""
MOST_PARTS = 128
REMEMBERED_PARTS = 20_000
_FOR_EACH_ANCHOR = 4
_REMEMBERED_SCOPES = 128
_CHUNKS_TRIED = 16
_LAYOUT, _HISTORY = Loss(Cause.PROMPT, "layout"), Loss(Cause.PROMPT, "history")


class Setting(NamedTuple):
    """A setting is what the requests of one scope share, in hashes."""

    owner: int
    """An owner is the credential, tenant and route. Requests of two owners are never compared."""
    parts: dict[Loss, int]


@dataclass(frozen=True, slots=True)
class Sketch:
    """A sketch is a request, in hashes."""

    parts: dict[Loss, int]
    question: int
    chunks: frozenset[int]
    anchors: tuple[int, ...]
    """It is remembered under the first, and looks under all. Each includes its owner, so none finds another's."""
    time: float


def hashed(parts: Iterable[tuple[Loss, str | bytes]]) -> dict[Loss, int]:
    hashes: dict[Loss, int] = {}
    for name, value in parts:
        hashes[name] = hash((hashes.get(name), value))
    return hashes


def sketch(setting: Setting, query: Query, question_key: str | None, time: float) -> Sketch:
    """With no `question_key`, only the very same question and evidence could have been served."""
    owner, parts = setting
    if question_key is None:
        return Sketch(parts, 0, frozenset(), (hash((owner, query)),), time)
    anchors = tuple(hash((owner, chunk.digest)) for chunk in islice(query.evidence, _CHUNKS_TRIED))
    return Sketch(parts, hash(question_key), frozenset(map(hash, query.digests)), anchors, time)


def differences(old: dict[Loss, int], new: dict[Loss, int]) -> tuple[Loss, ...]:
    """Where the holes are follows from the prompt's other parts, so the layout is named only if those are equal."""
    if old is new:
        return ()
    names = {name for name, _ in old.items() ^ new.items()}
    if sum(name.cause is Cause.PROMPT for name in names) > 1:
        names.discard(_LAYOUT)
    return tuple(sorted(names))


class Neighbours:
    def __init__(self) -> None:
        self._recent: LRUCache[int, tuple[Sketch, ...]] = LRUCache(REMEMBERED_PARTS, getsizeof=_size)
        self.settings: LRUCache[str, Setting] = LRUCache(_REMEMBERED_SCOPES)
        """They are kept by scope, so that an app whose requests share one has it taken apart once."""

    def remember(self, stored: Sketch | None) -> None:
        if not stored:
            return
        anchor = stored.anchors[0]
        if _size(kept := (stored, *self._recent.get(anchor, ())[: _FOR_EACH_ANCHOR - 1])) <= REMEMBERED_PARTS:
            self._recent[anchor] = kept

    def blame(self, miss: Sketch, since: float, overlap: float) -> tuple[Loss, ...]:
        """It blames the fewest parts that stood between the miss and an entry that the gates would have tried."""
        found = []
        for old in (old for anchor in miss.anchors for old in self._recent.get(anchor, ())):
            if old.time >= since and len(old.chunks & miss.chunks) >= overlap * len(old.chunks | miss.chunks):
                names, reworded = differences(old.parts, miss.parts), old.question != miss.question
                # The next question of a conversation often brings the same chunks, and has lost nothing.
                if len(names) <= MOST_NAMED and not (reworded and _HISTORY in names):
                    found.append((len(names), reworded, -old.time, names))
        return min(found)[-1] if found else ()


def _size(sketches: tuple[Sketch, ...]) -> int:
    return sum(4 + len(kept.parts) + len(kept.chunks) // 2 for kept in sketches)
