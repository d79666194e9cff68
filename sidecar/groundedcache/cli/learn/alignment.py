"""Several texts are lined up, into what they share and the gaps where they differ."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from groundedcache.protocols.shapes.placeholders import PART

NUMBER = "0"
"""Every number has this key, so that `[1]` and `[2]` line up, and `file1` and `file2`."""

BREAKS = ("\r\n\r\n", "\n\n", "\r\n", "\n")
"""These may part two passages, or a passage and a question. The likeliest comes first."""

_ESCAPE = r"\\(?:u(?!00[0-7])[0-9a-fA-F]{4}|[nrt])"
"""JSON writes a line break or a letter outside ASCII so. It is part of the text, though it looks like markup."""

_TOKEN = re.compile(
    rf"(?:[A-Za-z]*{_ESCAPE})+[A-Za-z]*"
    r"|\d+(?:\.\d+)?(?:e-?\d+)?|[^\W\d]+|\s+|([-=*#_~`])\1*|.",
    re.DOTALL,
)
_NUMERAL = re.compile(r"\d+(?:\.\d+)?(?:e-?\d+)?")
_PROSE = re.compile(rf"(?:[\w .,;!?'’%$€£/。、！？]|{_ESCAPE}|(?<!-)-(?!-))*")
_ENDS_A_VALUE = re.compile(rf"""(?!{_ESCAPE})[\s<>\[\](){{}}"'«»“”|*`,;:：\\【】「」†{PART}]""")
_RULE = re.compile(r"--|==|##|~~")
_ADDRESS = re.compile(r"""\w+://[^\s<>\[\](){}"'|*`,;\\]*[\w/]|\w[\w/.-]*\.[a-z][a-z0-9]{1,4}\b""")
_DATE = re.compile(r"(?<!\d)(?:20\d\d(?!\d)|\d\d?([./-])\d\d?\1\d\d)(?:[^\n\d]{0,16}\d+){0,6}(?: [^\W\d]+)?")
_MOST_ANCHORS, LONGEST_DATE = 64, 48


class Cell(NamedTuple):
    key: str | None
    """Every text has this token here. None stands for a gap."""
    values: tuple[str, ...]
    """This is what each text has here."""

    @property
    def size(self) -> float:
        return sum(map(len, self.values)) / len(self.values)

    @property
    def counts(self) -> bool:
        """The texts are chunks in their order, and this number goes up by one until the next request starts again."""
        if self.key != NUMBER or len({*self.values}) < 2 or not all(len(v) < 5 and v.isdecimal() for v in self.values):
            return False
        numbers = list(map(int, self.values))
        return all(later in (number + 1, min(numbers)) for number, later in pairwise(numbers))


def words_of(text: str) -> list[str]:
    return [match[0] for match in _TOKEN.finditer(text)]


def keys_of(words: Sequence[str]) -> list[str]:
    return [NUMBER if word[0].isdigit() and _NUMERAL.fullmatch(word) else word for word in words]


def is_markup(keys: Sequence[str]) -> bool:
    """Markup is what an app must have written, since prose has no such run by chance."""
    return not _PROSE.fullmatch("".join(keys))


def align(texts: Sequence[str]) -> list[Cell]:
    return _aligned([words_of(text) for text in texts], _MOST_ANCHORS)


def _aligned(rows: list[list[str]], depth: int) -> list[Cell]:
    """It aligns what starts and ends them all, and then whatever stands around markup that each has just once."""
    keys = [keys_of(row) for row in rows]
    lead = shared(keys)
    trail = shared([row[lead:][::-1] for row in keys])
    first = [Cell(keys[0][at], tuple(row[at] for row in rows)) for at in range(lead)]
    last = [Cell(keys[0][at], tuple(row[at] for row in rows)) for at in range(-trail, 0)]
    rows, keys = ([row[lead : len(row) - trail] for row in each] for each in (rows, keys))
    if not any(rows):
        return first + last
    if parted := _with_shared_space_apart(rows):
        return first + _aligned(parted, depth) + last
    if depth and (places := _anchor(keys)):
        before = _aligned([row[:at] for row, at in zip(rows, places, strict=True)], depth // 2)
        return first + before + _aligned([row[at:] for row, at in zip(rows, places, strict=True)], depth - 1) + last
    return [*first, Cell(None, tuple(map("".join, rows))), *last]


def _with_shared_space_apart(rows: list[list[str]]) -> list[list[str]] | None:
    """A space that a user typed joins the app's own beside it, which the other texts have alone."""
    if not all(rows):
        return None
    if all(row[0].isspace() for row in rows) and (size := shared([row[0] for row in rows])):
        return [[*filter(None, (row[0][:size], row[0][size:])), *row[1:]] for row in rows]
    if all(row[-1].isspace() for row in rows) and (size := shared([row[-1][::-1] for row in rows])):
        return [[*row[:-1], *filter(None, (row[-1][:-size], row[-1][-size:]))] for row in rows]
    return None


def shared(rows: Sequence[Sequence[str]]) -> int:
    """It measures the opening that all the rows have."""
    columns = enumerate(zip(*rows, strict=False))
    return next((at for at, column in columns if len(set(column)) > 1), min(map(len, rows)))


def is_most(count: int, whole: int) -> bool:
    """A few odd requests, such as those for which nothing was retrieved, must not hide what the others show."""
    return 4 * count >= 3 * whole


def _anchor(keys: list[list[str]]) -> list[int] | None:
    triples = [list(zip(row, row[1:], row[2:], strict=False)) for row in keys]
    once = set.intersection(*({triple for triple, n in Counter(row).items() if n == 1} for row in triples))
    found = next((triple for triple in triples[0] if triple in once and is_markup(triple)), None)
    return [row.index(found) for row in triples] if found else None


def merged(cells: Sequence[Cell]) -> Cell:
    return Cell(None, tuple(map("".join, zip(*(cell.values for cell in cells), strict=True))))


def _merged_where(cells: Sequence[Cell], chosen: Sequence[bool]) -> list[Cell]:
    runs = groupby(zip(cells, chosen, strict=True), lambda pair: pair[1])
    return [c for is_gap, run in runs for c in ([merged([c for c, _ in run])] if is_gap else [c for c, _ in run])]


def widened(cells: Sequence[Cell]) -> list[Cell]:
    """Each gap takes what only happens to be shared: the full stop of every passage, the `.pdf` of every name."""
    free = [cell.key is None for cell in cells]
    keys = ["|" if cell.counts else cell.key or "" for cell in cells] + ["", ""]  # A position ends a value too.
    for at in range(1, len(cells)):
        free[at] |= free[at - 1] and not _ENDS_A_VALUE.match(keys[at]) and not _RULE.match(keys[at])
    for at in reversed(range(len(cells) - 1)):
        in_url = keys[at : at + 3] == [":", "/", "/"]
        free[at] |= free[at + 1] and (in_url or not (_ENDS_A_VALUE.match(keys[at]) or keys[at][:1] in "=#-"))
    return _merged_where(cells, free)


def with_whole_addresses(cells: Sequence[Cell]) -> list[Cell]:
    """A file's name or a URL is one gap, however little of it varies, since a purge names it whole."""
    starts, joined = [0, *accumulate(len(cell.values[0]) for cell in cells)], list(cells)
    for found in reversed(list(_ADDRESS.finditer("".join(cell.values[0] for cell in cells)))):
        if found.start() in starts and found.end() in starts:
            span = slice(starts.index(found.start()), starts.index(found.end()))
            whole = merged(cells[span])
            if len(set(whole.values)) > 1 and all(map(_ADDRESS.fullmatch, whole.values)):
                joined[span] = [whole]
    return joined


def without_dates(cells: Sequence[Cell]) -> list[Cell]:
    """Each date in the shared text becomes a gap. All the samples may be of one day, which a template must outlive."""
    texts = [cell.values[0] if cell.key is not None and cell.values else "\0" for cell in cells]
    text, starts = "".join(texts), [0, *accumulate(map(len, texts))]
    dates = [range(start_of_date(text, found.start()), found.end()) for found in _DATE.finditer(text)]
    is_date = [
        bool(cell.key and cell.values) and any(at in date for date in dates)
        for cell, at in zip(cells, starts, strict=False)
    ]
    return _merged_where(cells, is_date)


def start_of_date(text: str, within: int) -> int:
    """In any language, a date starts at its first number or at most two words before: a weekday and a month."""
    line = max(text.rfind("\n", 0, within) + 1, within - LONGEST_DATE)
    number = re.compile(r"(?<![\d:])\d(?!\d?:)").search(text, line, within)
    start = number.start() if number else within
    before = re.split(r"[\n:：。\0]|(?<=\w{5})[.!?] ", text[max(0, start - LONGEST_DATE) : start])[-1]
    words = re.findall(r"\S+ *", before) if " " in before else []
    # The first word of a sentence is the app's own, unless a comma or the number follows it.
    own = len(words) > 1 and not words[0].rstrip().endswith(",")
    return start - len("".join(words[own:][-2:]))
