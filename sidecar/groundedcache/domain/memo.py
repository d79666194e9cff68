"""No memo of users' text knows which entry its text came from, so erasure empties them all."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_CLEARS: list[Callable[[], None]] = []


def text_memo(size: int, *, longest: int | None = None) -> Callable[[F], F]:
    """Takes the place of `lru_cache` on a module's function whose arguments may hold a request's text.

    With `longest`, each argument is a text or a tuple of texts, and a call with more characters is not remembered.
    """

    def remember(function: F) -> F:
        memo = lru_cache(maxsize=size)(function)
        _CLEARS.append(memo.cache_clear)
        if longest is None:
            return cast(F, memo)

        @wraps(function)
        def bounded(*texts: str | tuple[str, ...]) -> Any:
            length = 0
            for text in texts:
                length += len(text) if isinstance(text, str) else sum(map(len, text))
            return (memo if length <= longest else function)(*texts)

        return cast(F, bounded)

    return remember


def forget_texts() -> None:
    for clear in _CLEARS:
        clear()
