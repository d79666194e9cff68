"""Says how near in meaning texts are to a turn, whatever language either is in.

Embedding a source takes far longer than anything else about a prefix. So vectors are remembered by the text that they
were made from, and an edit costs only the paragraphs that it changed.
"""

import math
import threading
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from groundedcache.domain.digest import digest
from groundedcache.models.exact import DIMENSIONS, ExactEmbedder, ExactEnglishEmbedder
from groundedcache.prefix.restore.memo import remembered
from groundedcache.text.postings import Numbers

MOST_VECTORS = 32_768
"""A source with more pieces has only this many embedded, the longest."""
_LONGEST_TURN = 720
_AT_A_TIME = 8
_UNIT = 1024
"""Every vector has this length."""

embedder, english_embedder = cache(ExactEmbedder), cache(ExactEnglishEmbedder)
Embed = Callable[[str], NDArray[np.int8]]


class Vectors:
    """Embeds some texts, a few at a time. With `centred`, it then takes their mean off each. It is thread-safe."""

    def __init__(self, texts: Sequence[str], embed: Embed, *, centred: bool = False) -> None:
        self._unread, self._embed, self._centred, self._lock = list(texts), embed, centred, threading.Lock()
        self._rows = np.zeros((len(texts), DIMENSIONS), np.int16)

    def read_some(self) -> bool:
        """Embeds a few texts, the last first, and says whether any are left."""
        with self._lock:
            for _ in range(min(_AT_A_TIME, len(self._unread))):
                self._rows[len(self._unread) - 1] = _of_unit_length(_vector(self._embed, self._unread[-1]))
                self._unread.pop()
                if self._centred and not self._unread:
                    common = self._rows.sum(axis=0, dtype=np.int64) // (len(self._rows) + 1)
                    for row in self._rows:
                        row[:] = _of_unit_length(row - common)
            return bool(self._unread)

    def products(self, turn: str) -> Numbers:
        while self.read_some():
            pass
        text = turn if len(turn) <= _LONGEST_TURN else f"{turn[: _LONGEST_TURN // 3]} {turn[-_LONGEST_TURN // 2 :]}"
        products: Numbers = np.einsum("pd,d", self._rows, remembered(self._embed, self._embed, text), dtype=np.int64)
        return products


@cached(
    LRUCache[object, NDArray[np.int8]](MOST_VECTORS * 3 // 2),
    key=lambda embed, text: (embed, digest(text)),
    lock=threading.Lock(),
)
def _vector(embed: Embed, text: str) -> NDArray[np.int8]:
    return embed(text)


def _of_unit_length(vector: NDArray[np.signedinteger]) -> Numbers:
    wide = vector.astype(np.int64)
    length = max(1, math.isqrt(int(wide @ wide)))
    return (2 * _UNIT * wide + length) // (2 * length)
