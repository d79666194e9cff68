"""Memos of functions that read users' text. None knows which entry its text came from, so erasure empties them all."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_CLEARS: list[Callable[[], None]] = []


def text_memo(size: int) -> Callable[[F], F]:
    """Takes the place of `lru_cache` on a module's function whose arguments may hold a request's text."""

    def remember(function: F) -> F:
        memo = lru_cache(maxsize=size)(function)
        _CLEARS.append(memo.cache_clear)
        return cast(F, memo)

    return remember


def forget_texts() -> None:
    for clear in _CLEARS:
        clear()
