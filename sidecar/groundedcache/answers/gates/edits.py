"""These functions find small edits between two questions, each given as its words.

A question that keeps all but a word of another was changed on purpose: "restart" for "reset", or "on Android" added.
No small model tells such a word from a synonym, so only the edits that are known to be idle are let through.
"""

from collections import Counter
from collections.abc import Collection, Sequence

Words = Sequence[str]

_FEW, _LEAST_MISSPELT = 3, 6


def asides(one: Words, other: Words) -> list[str]:
    """If one question is the other with words put before or after it, those words are its asides."""
    short, long = sorted((list(one), list(other)), key=len)
    for start in range(len(long) - len(short) + 1):
        if long[start : start + len(short)] == short:
            return [" ".join(words) for words in (long[:start], long[start + len(short) :]) if words]
    return []


def changes(one: Words, other: Words) -> tuple[list[str], list[str]]:
    """Each question has these words that the other lacks, slips of the keyboard aside."""
    removed, added = (list((Counter(a) - Counter(b)).elements()) for a, b in ((one, other), (other, one)))
    for word in list(removed):
        if twin := next((new for new in added if _is_slip(word, new)), None):
            removed.remove(word)
            added.remove(twin)
    return removed, added


def exchange(one: Words, other: Words) -> str:
    """If they differ only by one word in the place of another, the two are written as "can/do"."""
    removed, added = changes(one, other)
    return "/".join(sorted(removed + added)) if len(removed) == len(added) == 1 else ""


def is_pointed(one: Words, other: Words, idle: Collection[str]) -> bool:
    """An edit is pointed if, idle words apart, it changes only a few words or their order, or puts words around all."""
    first, second = ([word for word in words if word not in idle] for words in (one, other))
    if len(first) == len(second) and all(a == b or _is_slip(a, b) for a, b in zip(first, second, strict=True)):
        exchanged = exchange(one, other)  # "For" and "on" may each come and go, and yet not stand for each other.
        return bool(exchanged) and exchanged not in idle
    # A lone letter is the end of a contraction, such as the t of "didn't".
    fewer, more = sorted(
        sum(not (word.isascii() and len(word) == 1) for word in words) for words in changes(first, second)
    )
    return fewer + more <= _FEW or bool(asides(first, second))


def _is_slip(one: str, other: str) -> bool:
    """They differ by a closing s or, if they are long, by one inner letter more or by two that changed places."""
    if one[:1] != other[:1]:
        return False
    short, long = sorted((one, other), key=len)
    if long == f"{short}s":
        return len(short) > 2
    if len(long) < _LEAST_MISSPELT or not long.isalpha() or short[-1:] != long[-1]:
        return False
    inner = range(1, len(long) - 1)
    return any(
        short in (long[:at] + long[at + 1 :], long[:at] + long[at + 1] + long[at] + long[at + 2 :]) for at in inner
    )
