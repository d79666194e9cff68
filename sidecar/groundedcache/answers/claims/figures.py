"""The numbers of a text are written one way, so that "two weeks" and "14 days" compare equal."""

import re
from dataclasses import dataclass

from groundedcache.text.lang.words import content_words

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: n for n, word in enumerate(_SMALL.split())} | {w: 10 * n for n, w in enumerate(_TENS.split(), 2)}
# Each unit of time, with the larger ones that it makes and how many of it they take.
_LARGER = {
    "second": (("minute", 60),),
    "minute": (("hour", 60),),
    "hour": (("day", 24),),
    "day": (("year", 365), ("month", 30), ("week", 7)),
    "week": (),
    "month": (("year", 12),),
    "year": (),
}
_UNIT = rf"({'|'.join(_LARGER)})s?\b"
_SPELLED = re.compile(
    rf"\b(?:({_TENS.replace(' ', '|')})[- ](?=(?:{'|'.join(_SMALL.split()[1:10])})\b))?({'|'.join(_VALUES)})\b", re.I
)
_ONE_UNIT = re.compile(rf"\b(within|for|in|after|to|than|about|takes?) an? (?={_UNIT})", re.I)
_DURATION = re.compile(rf"(?<![\d.,])(\d{{1,6}})[- ]{_UNIT}", re.I)
_RANGE_START = re.compile(r"\d ?(?:[-–]|to|or|and) ?$")
_PADDING = re.compile(r"(?<=\d),(?=\d{3}(?!\d))|(?<=\d)[.:]00(?!\d)")
_TOKEN = re.compile(r"\d+(?:[.,:]\d+)*|[a-zà-ɏа-я]+|[^\s'\"-]")
_UNIT_AHEAD = re.compile(_UNIT, re.I)
# As in "5 days", "5 working days" and "5 to 7 days", but not "$5 per day".
_UNIT_AFTER = re.compile(rf"(?:(?:to |or |and |– )?\d+ )?(?:(?!each |every )[a-z]{{4,}} )?{_UNIT}")
TIME_UNITS = frozenset(content_words(" ".join(_LARGER)))


@dataclass(frozen=True)
class Figure:
    value: str
    """A length of time includes its unit."""
    place: frozenset[str]
    """This stands on each side of it. Two figures that share some of this may be figures for the same thing."""


def standardised(text: str) -> str:
    """Numbers become digits, and each length of time takes the largest unit that divides it."""
    text = _SPELLED.sub(_digits, _ONE_UNIT.sub(r"\1 1 ", _PADDING.sub("", text)))
    return _DURATION.sub(_largest_unit, text)


def figures(text: str) -> tuple[Figure, ...]:
    """The text must be standardised. Its figures come in order."""
    tokens = ["", *_TOKEN.findall(text.lower()), ""]
    found = []
    for at, token in enumerate(tokens):
        if token[:1].isdigit():
            unit = _UNIT_AFTER.match(" ".join(tokens[at + 1 : at + 5]))
            before, after = tokens[at - 1], "time" if unit else tokens[at + 1]
            place = {f"{side} {word}" for side, word in (("<", before), (">", after)) if word not in ",.()"}
            if not unit and len(token) == 4 and token.isdigit() and token[0] in "12":
                place.add("year")
            found.append(Figure(_duration(token, unit[1]) if unit else token, frozenset(place)))
    return tuple(found)


def _digits(found: re.Match[str]) -> str:
    value = sum(_VALUES.get(word.lower(), 0) for word in found.groups(""))
    is_pronoun = value == 1 and not _UNIT_AHEAD.match(found.string, found.end() + 1)
    return found[0] if is_pronoun else str(value)


def _largest_unit(found: re.Match[str]) -> str:
    ends_range = _RANGE_START.search(found.string[max(0, found.start() - 7) : found.start()])
    return found[0] if ends_range else _duration(found[1], found[2].lower())


def _duration(number: str, unit: str) -> str:
    if not number.isdecimal() or len(number) > 6:
        return f"{number} {unit}s"
    count = int(number)
    while larger := [(name, size) for name, size in _LARGER.get(unit, ()) if count and count % size == 0]:
        unit, count = larger[0][0], count // larger[0][1]
    return f"{count} {unit}{'' if count == 1 else 's'}"
