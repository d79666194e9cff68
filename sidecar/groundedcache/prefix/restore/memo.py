"""Remembers what each turn was restored, since a conversation sends all its turns again with each request."""

import sys
import threading
from collections.abc import Callable
from typing import Any

from cachetools import LRUCache, cached

from groundedcache.domain.digest import digest

_TURN_ENDS = 2000
"""This many characters are read from each end of a long turn, which is where its question is."""
MEMO_BYTES = 32 * 2**20
_memo = LRUCache[object, Any](MEMO_BYTES, getsizeof=lambda found: sys.getsizeof(found) + 400)


def ends_of(turn: str) -> str:
    return turn if len(turn) <= 2 * _TURN_ENDS else f"{turn[:_TURN_ENDS]}\n{turn[-_TURN_ENDS:]}"


def remembered(owner: object, work: Callable[[str], Any], turn: str) -> Any:
    """Does `work` on the ends of a turn, once for each owner."""
    ends = ends_of(turn)
    return _once((owner, digest(ends)), work, ends)


@cached(_memo, key=lambda key, *_: key, lock=threading.Lock())
def _once(key: object, work: Callable[[str], Any], text: str) -> Any:
    return work(text)


def forget() -> None:
    _once.cache_clear()
