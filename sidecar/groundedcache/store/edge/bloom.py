"""A Bloom filter of the ids and search keys in the embedded store, so that a plain miss never leaves the sidecar.

At 30,000 entries such a miss takes 0.09 ms with it and 1.0 ms without (benchmarks/store_shortcuts.py).
"""

import mmap
from collections.abc import Iterable

_BITS = 26
_MASK = (1 << _BITS) - 1


class BloomFilter:
    """It holds 8 MiB. With a million keys, it takes about one absent key in a thousand for present."""

    def __init__(self) -> None:
        self._bits = mmap.mmap(-1, 1 << (_BITS - 3), mmap.MAP_PRIVATE)  # A page takes memory once it is used.
        self.points = 0

    def add(self, point_id: str, keys: Iterable[int]) -> None:
        self.points += 1
        for key in (id_key(point_id), *keys):
            for bit in (key & _MASK, key >> _BITS & _MASK):
                self._bits[bit >> 3] |= 1 << (bit & 7)

    def __contains__(self, key: int) -> bool:
        low, high = key & _MASK, key >> _BITS & _MASK
        return bool(self._bits[low >> 3] >> (low & 7) & self._bits[high >> 3] >> (high & 7) & 1)


def id_key(point_id: str) -> int:
    return int(point_id[:8] + point_id[-7:], 16)
