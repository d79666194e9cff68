"""The paper's retrieval cache: the same question, or else one within a cosine of 0.92, gets the same chunks.

Questions that differ in a year or a name are often closer than that, so the two must also have the same words in the
same order, apart from case, punctuation and filler.
"""

import re
from collections import OrderedDict
from typing import TypeVar

from groundedcache.corpus.terms import fold
from groundedcache.domain.digest import digest
from groundedcache.domain.query import Chunk
from groundedcache.store.records import Vector

T = TypeVar("T")

MIN_COSINE = 0.92
_CAPACITY = 2048
_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|\w+|[^\w\s?!.,;:'’\"。、]")
_FILLER = frozenset(["the", "please", "kindly", "hi", "hello", "thanks", "tell", "me", "could", "you", "is", "s"])


class RetrievalCache:
    """For one version of the corpus."""

    def __init__(self) -> None:
        self._exact: OrderedDict[str, tuple[Chunk, ...]] = OrderedDict()
        self._similar: OrderedDict[str, tuple[Vector, tuple[Chunk, ...]]] = OrderedDict()

    def exact(self, question: str, top_k: int) -> tuple[Chunk, ...] | None:
        return _get(self._exact, digest(question, str(top_k)))

    def similar(self, question: str, vector: Vector, top_k: int) -> tuple[Chunk, ...] | None:
        found = _get(self._similar, _wording(question, top_k))
        return found[1] if found and float(found[0] @ vector) >= MIN_COSINE else None

    def put(self, question: str, vector: Vector, top_k: int, chunks: tuple[Chunk, ...]) -> None:
        _put(self._exact, digest(question, str(top_k)), chunks)
        _put(self._similar, _wording(question, top_k), (vector, chunks))


def _wording(question: str, top_k: int) -> str:
    if len(question) > 4096:  # too long to read on the event loop
        return digest(str(top_k), question)
    return digest(str(top_k), *(token for token in _TOKEN.findall(fold(question)) if token not in _FILLER))


def _get(table: OrderedDict[str, T], key: str) -> T | None:
    if key in table:
        table.move_to_end(key)
    return table.get(key)


def _put(table: OrderedDict[str, T], key: str, value: T) -> None:
    table.setdefault(key, value)
    if len(table) > _CAPACITY:
        table.popitem(last=False)
