"""How near in meaning each of a source's paragraphs is to a turn.

Embedding a source takes far longer than anything else about a prefix. So vectors are remembered by the text that they
were made from, and an edit costs only the paragraphs that it changed.
"""

import math
import re
import threading
from collections.abc import Sequence
from functools import cache

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from groundedcache.domain.digest import digest
from groundedcache.models.exact import DIMENSIONS, ExactEnglishEmbedder
from groundedcache.prefix.outline import Outline, Role
from groundedcache.text.markdown import title
from groundedcache.text.postings import Numbers

_MARKUP = re.compile(r"https?://[!-~]+|[`*=~#|_]+|[-+^]{3,}")
_SHORTEST = 25
"""Characters. A shorter paragraph is found by its words alone."""
_LONGEST_TITLES, _LONGEST_TEXT, _LONGEST_TURN = 150, 1500, 720
_MOST_PARAGRAPHS = 16_384
"""Of a source with more, the longest are embedded. Two such sources fit in the memory of vectors."""
_AT_A_TIME = 8
_UNIT = 1024
"""The length of a vector."""

embedder = cache(ExactEnglishEmbedder)


class Meanings:
    """Blocks while the model is opened, and raises ModelError."""

    def __init__(self, outline: Outline, paragraphs: Sequence[Sequence[int]]) -> None:
        texts = [_text(outline, units) for units in paragraphs]
        self._size, self._lock = len(paragraphs), threading.Lock()
        readable = [at for at, text in enumerate(texts) if len(text) >= _SHORTEST and _is_readable(text)]
        self._places = sorted(sorted(readable, key=lambda at: -len(texts[at]))[:_MOST_PARAGRAPHS])
        self._unread = [texts[at] for at in self._places]
        self._vectors = np.zeros((len(self._places), DIMENSIONS), np.int16)
        if self._places:
            embedder()

    def read_some(self) -> bool:
        """Embeds a few paragraphs, the last first, and says whether any are left."""
        with self._lock:
            if self._unread:
                start = max(0, len(self._unread) - _AT_A_TIME)
                self._vectors[start : len(self._unread)] = [_of_unit_length(_vector(t)) for t in self._unread[start:]]
                del self._unread[start:]
                if not self._unread:
                    self._centre()
            return bool(self._unread)

    def nearness(self, turn: str) -> Numbers | None:
        """For each paragraph, in thousandths of a standard deviation from the mean. None if the model cannot say."""
        while self.read_some():
            pass
        if not (self._places and _is_readable(text := _plain(turn))):
            return None
        text = text if len(text) <= _LONGEST_TURN else f"{text[: _LONGEST_TURN // 3]} {text[-_LONGEST_TURN // 2 :]}"
        products = np.einsum("pd,d->p", self._vectors, embedder().embed(text), dtype=np.int64)
        products -= products.sum() // len(products)
        nearness = np.zeros(self._size, np.int64)
        nearness[self._places] = 1000 * products // max(1, math.isqrt(int(products @ products) // len(products)))
        return nearness

    def _centre(self) -> None:
        """What all of a manual's paragraphs have in common, such as the product's name, tells none of them apart."""
        common = self._vectors.sum(axis=0, dtype=np.int64) // (len(self._vectors) + 1)
        for vector in self._vectors:
            vector[:] = _of_unit_length(vector - common)


def _text(outline: Outline, units: Sequence[int]) -> str:
    """After its last two headings, which often hold its subject."""
    above = [outline.units[at].text for at in outline.path(units[0]) if outline.units[at].role == Role.HEADING]
    titles = " ".join(map(title, above[-2:]))[-_LONGEST_TITLES:]
    return _plain(" ".join([titles, *(outline.units[at].text for at in units)]))[:_LONGEST_TEXT]


def _is_readable(text: str) -> bool:
    """Whether it is mostly in the embedder's script."""
    return 4 * len(text.encode("ascii", "ignore")) > 3 * len(text)


def _plain(text: str) -> str:
    return " ".join(_MARKUP.sub(" ", text).split())


@cached(LRUCache[str, NDArray[np.int8]](2 * _MOST_PARAGRAPHS), key=digest, lock=threading.Lock())
def _vector(text: str) -> NDArray[np.int8]:
    return embedder().embed(text)


def _of_unit_length(vector: NDArray[np.signedinteger]) -> Numbers:
    wide = vector.astype(np.int64)
    length = max(1, math.isqrt(int(wide @ wide)))
    return (2 * _UNIT * wide + length) // (2 * length)
