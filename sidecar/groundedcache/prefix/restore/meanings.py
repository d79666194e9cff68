"""How near in meaning each of a source's paragraphs is to a turn, whatever language either is in.

Embedding a source takes far longer than anything else about a prefix. So vectors are remembered by the text that they
were made from, and an edit costs only the paragraphs that it changed.
"""

import math
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from groundedcache.domain.digest import digest
from groundedcache.models.exact import DIMENSIONS, ExactEmbedder, ExactEnglishEmbedder
from groundedcache.prefix.outline import Outline
from groundedcache.prefix.paragraphs import plain, titled
from groundedcache.prefix.restore.memo import remembered
from groundedcache.text.postings import Numbers, standardised

MOST_VECTORS = 32_768
"""Of a source with more pieces, the longest are embedded."""
_PIECE, _SHORTEST_PIECE = 130, 60
"""Characters. The mean of a paragraph's pieces finds it more often than one vector of the whole does."""
_LONGEST_TURN = 720
_AT_A_TIME = 8
_UNIT = 1024
"""The length of a vector."""

embedder, english_embedder = cache(ExactEmbedder), cache(ExactEnglishEmbedder)
Embed = Callable[[str], NDArray[np.int8]]


class Vectors:
    """The vectors of some texts, made a few at a time. It is thread-safe."""

    def __init__(self, texts: Sequence[str], embed: Embed) -> None:
        self._unread, self._embed, self._lock = list(texts), embed, threading.Lock()
        self.rows = np.zeros((len(texts), DIMENSIONS), np.int16)

    def read_some(self) -> bool:
        """Embeds a few texts, the last first, and says whether any are left."""
        with self._lock:
            for _ in range(min(_AT_A_TIME, len(self._unread))):
                self.rows[len(self._unread) - 1] = of_unit_length(_vector(self._embed, self._unread[-1]))
                self._unread.pop()
            return bool(self._unread)

    def products(self, turn: str) -> Numbers:
        text = turn if len(turn) <= _LONGEST_TURN else f"{turn[: _LONGEST_TURN // 3]} {turn[-_LONGEST_TURN // 2 :]}"
        products: Numbers = np.einsum("pd,d->p", self.rows, remembered(self._embed, self._embed, text), dtype=np.int64)
        return products


class Meanings:
    """Making it blocks while the model is opened, and raises ModelError."""

    def __init__(self, outline: Outline, paragraphs: Sequence[Sequence[int]]) -> None:
        embed = embedder().embed
        pieces = [(number, piece) for number, units in enumerate(paragraphs) for piece in _pieces(outline, units)]
        pieces = sorted(pieces, key=lambda found: -sum(outline.lengths[at] for at in found[1]))[:MOST_VECTORS]
        self.vectors = Vectors([titled(outline, piece) for _, piece in pieces], embed)
        self._owners = np.array([number for number, _ in pieces], np.int64)
        self._counts = np.bincount(self._owners, minlength=len(paragraphs))
        self._piece_of = np.full(len(outline), -1, np.int64)
        for number, (_, piece) in enumerate(pieces):
            self._piece_of[piece] = number

    def nearness(self, turn: str) -> tuple[Numbers, Numbers]:
        """Gives each paragraph's and each unit's, in thousandths of a standard deviation from the mean."""
        while self.vectors.read_some():
            pass
        products, is_embedded = self.vectors.products(plain(turn)), self._counts > 0
        of_paragraphs = np.zeros(len(self._counts), np.int64)
        np.add.at(of_paragraphs, self._owners, products)
        of_paragraphs[is_embedded] = standardised(of_paragraphs[is_embedded] // self._counts[is_embedded])
        return of_paragraphs, np.append(standardised(products), 0)[self._piece_of]


def _pieces(outline: Outline, units: Sequence[int]) -> Iterator[list[int]]:
    piece: list[int] = []
    length, left = 0, sum(outline.lengths[at] for at in units)
    for at in units:
        if length >= _PIECE and left >= _SHORTEST_PIECE:
            yield piece
            piece, length = [], 0
        piece.append(at)
        length, left = length + outline.lengths[at], left - outline.lengths[at]
    yield piece


@cached(
    LRUCache[object, NDArray[np.int8]](MOST_VECTORS * 3 // 2),
    key=lambda embed, text: (embed, digest(text)),
    lock=threading.Lock(),
)
def _vector(embed: Embed, text: str) -> NDArray[np.int8]:
    return embed(text)


def of_unit_length(vector: NDArray[np.signedinteger]) -> Numbers:
    wide = vector.astype(np.int64)
    length = max(1, math.isqrt(int(wide @ wide)))
    return (2 * _UNIT * wide + length) // (2 * length)
