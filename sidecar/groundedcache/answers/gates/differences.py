"""A few differences between two questions always matter, in any language, and a small model reads past them.

Each takes two questions without their courtesy. Fitting the scorer reports what dropping each would cost.
"""

import re
from collections.abc import Callable, Iterable

from groundedcache.domain.query import Query
from groundedcache.text.lang.detect import language
from groundedcache.text.lang.words import STOP_WORDS

# With its sign and marks, as in -5, 3/4, 6' and Q1. A Roman numeral names one of a series too.
_NUMBER = re.compile(
    r"(?:(?<!\S)-)?[a-z]*\d[a-z\d]*(?:[.,:/]\d+)*(?:['\"](?!\w))?|(?<![\w'.])[ivx]{2,5}(?![\w'.])|[〇二三四五六七八九十百千万]+"
)
_UNIT = re.compile(r"(?<![\w.])(\d[\d.,]*) ?([^\W\d]{1,3})(?![A-Za-z])")
_INVISIBLE = "\u202a-\u202e\u2060-\u206f\U000e0000-\U000e007f"
_SYMBOL = re.compile(rf"[$¢-¥₠-₿#%&*+<=>@\\^_|°±²³×÷‰←-⋿{_INVISIBLE}]|(?<!\S)--?[A-Za-z][\w-]*")
_LETTER_AS_NAME = re.compile(r"(?<=[a-z] )[A-HJ-Z]\b(?! [A-Z])")
_CASED_WORD = re.compile(r"(?<![\w-])-{0,2}[^\W\d_]+")
_MOST_RECASED = 32


def _exchanged(one: Iterable[object], other: Iterable[object]) -> bool:
    first, second = set(one), set(other)
    return bool(first - second and second - first)


def _numbers(one: str, other: str) -> bool:
    """One number stands for another, or the same numbers come in another order."""
    first, second = ([number.replace(",", "") for number in _NUMBER.findall(text.lower())] for text in (one, other))
    return _exchanged(first, second) or (first != second and sorted(first) == sorted(second))


def _units(one: str, other: str) -> bool:
    return _exchanged(_UNIT.findall(one), _UNIT.findall(other))


def _symbols(one: str, other: str) -> bool:
    first, second = ({*_SYMBOL.findall(text), *_LETTER_AS_NAME.findall(text)} for text in (one, other))
    return first != second


def _language(one: str, other: str) -> bool:
    return len({language(one), language(other)} - {None}) > 1


RULES: dict[str, Callable[[str, str], bool]] = {
    "the language differs": _language,
    "numbers differ": _numbers,
    "units differ": _units,
    "symbols differ": _symbols,
}


def case_matters(one: str, other: str, query: Query) -> bool:
    """Case is mostly style. It is not in `-r` and `-R`, in `mW` and `MW`, or where the evidence has both spellings."""
    if one == other or one.isupper() or other.isupper():
        return False
    first, second = (set(_CASED_WORD.findall(text)) for text in (one, other))
    theirs = {word.lower(): word for word in second - first}
    recased = [(word, theirs[word.lower()]) for word in sorted(first - second) if word.lower() in theirs]
    restyled = any(text.islower() or text == text.title() for text in (one, other)) or len(recased) > 2
    for pair in recased[:_MOST_RECASED]:
        if pair[0].startswith("-") or not (restyled or any(word.islower() for word in pair)):
            return True
        inner = pair[0][1:] != pair[1][1:]
        telling = inner or not (
            restyled or pair[0].lower() in STOP_WORDS or _ends_name(max(pair, key=str.istitle), one, other)
        )
        if telling and all(_occurs_mid_sentence(word, query) for word in pair):
            return True
    return False


def _ends_name(word: str, *texts: str) -> bool:
    """People often drop the later capitals of a name, as in "Data Protection act"."""
    return any(re.search(rf" [A-Z]\w* {word}\b|\b{word} [A-Z]", text) for text in texts)


def _occurs_mid_sentence(word: str, query: Query) -> bool:
    return any(word in chunk.text and re.search(rf"[\w,] {word}\b", chunk.text) for chunk in query.evidence)
