"""These functions guess how one chunk is written, from what recurs in the evidence, and then name its fields.

In doubt a field is a title, which must match.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise, starmap
from typing import NamedTuple

from groundedcache.cli.learn.alignment import (
    BREAKS,
    NUMBER,
    Cell,
    align,
    is_markup,
    is_most,
    keys_of,
    shared,
    widened,
    with_whole_addresses,
    words_of,
)
from groundedcache.domain.query import Chunk
from groundedcache.protocols.shapes.placeholders import PART, escaped

FIELD = "{title}"
"""Every field is a title until its values are known."""

_MOST_BOUNDARIES, _MOST_PIECES, _LONGEST_FIELD = 24, 120, 200
_STOPS = (".", "。")
_DELIMITERS = (*BREAKS, ": ", " - ", " — ", " | ", "] ", ") ", "：")
_CONSTANT = re.compile(r"""(?:(?<=[=:]["'])|(?<=: ["']))[^"'\n{}]+(?=["'])|(?<=\w: )[^\r\n"'{}]+(?=\r?\n)""")
_FIELD = re.compile(r"\{title(:json)?\}")
_SCORE_LABEL = re.compile(r"(?:score|similarity|relevance|relevancy|distance|certainty)\w*\W*$", re.IGNORECASE)
_VERSION_LABEL = re.compile(r"(?:version|revision|\brev|etag)\W*$", re.IGNORECASE)
_SOURCE_LABEL = re.compile(
    r"(?:source|file|path|url|uri|link|doc|document|(?:doc|file|source)\w*(?:id|name))\W*$", re.I
)
_ADDRESS = re.compile(r"\w+://\S+|.*\w\.[a-z][a-z0-9]{1,4}(?:#\S*)?")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e-?\d+)?")
_FRACTION = re.compile(r"0\.\d{3,}")
_FEWEST_CHANGES = 3


class Guess(NamedTuple):
    chunk: str | None
    separator: str | None
    head: int = 0
    """This many cells before the evidence's gap are really the first chunk's."""
    tail: int = 0
    weight: int = 0
    """It explains this much of the text around a chunk."""


def guesses(before: Sequence[Cell], evidence: Cell, after: Sequence[Cell]) -> Iterator[Guess]:
    rows = [words_of(value) for value in evidence.values]
    keys = [keys_of(row) for row in rows]
    for boundary in _boundaries(keys):
        found = (piece for row, its in zip(rows, keys, strict=True) for piece in _pieces(row, its, boundary))
        if len(pieces := list(islice(found, _MOST_PIECES))) >= 3:
            yield from _cuts(_between_texts(pieces), before, after)
    for separator in (PART, *BREAKS):
        if is_most(sum(separator in value for value in evidence.values), len(rows)):
            yield Guess(None, escaped(separator))
            return
    yield Guess(None, None)


def _boundaries(keys: list[list[str]]) -> list[tuple[str, ...]]:
    """Boundaries are runs of markup that most requests have, commonest first. Runs that always meet count once."""
    counts = [
        Counter(run for size in (1, 2, 3) for run in zip(*(row[at:] for at in range(size)), strict=False))
        for row in keys
    ]
    held = Counter(run for count in counts for run in count)
    common = [run for run, n in held.items() if is_most(n, len(keys)) and is_markup(run)]
    times = {run: tuple(count[run] for count in counts) for run in common}
    common.sort(key=lambda run: (-held[run], -sum(times[run]), -len("".join(run).strip())))
    alike: dict[tuple[int, ...], list[tuple[str, ...]]] = {}
    for run in common:
        alike.setdefault(times[run], []).append(run)
    return [runs[0] for runs in alike.values()][:_MOST_BOUNDARIES]


def _pieces(words: list[str], keys: list[str], boundary: tuple[str, ...]) -> list[str]:
    places = [at for at, key in enumerate(keys) if key == boundary[0] and (*keys[at : at + len(boundary)],) == boundary]
    return ["".join(words[start:end]) for start, end in pairwise(places)]


def _between_texts(pieces: list[str]) -> list[Cell]:
    """These cells run from the end of one chunk's text to the start of the next one's."""
    cells = align(pieces)
    if not any(cell.key is None for cell in cells):
        return []
    at = _largest(cells)
    cells[at : at + 1] = _with_field(cells[at], backwards=False)
    at = _largest(cells)
    text, *_ = widened([*cells[at:], *cells[:at]])  # With the full stop that all share, which is outside the gap.
    if not text.values[0].endswith(_STOPS):
        cells[at : at + 1] = _with_field(cells[at], backwards=True)
    at = _largest(cells)
    return widened([cells[at], *cells[at + 1 :], *cells[:at], cells[at]])[1:-1]


def _largest(cells: list[Cell]) -> int:
    return max((at for at, cell in enumerate(cells) if cell.key is None), key=lambda at: cells[at].size)


def _with_field(gap: Cell, *, backwards: bool) -> list[Cell]:
    """It parts a short field from one end of the text, where too little stands between them to line up on."""
    for delimiter in BREAKS if backwards else _DELIMITERS:
        parts = [value.rpartition(delimiter)[::-1] if backwards else value.partition(delimiter) for value in gap.values]
        is_field = (
            found and 0 < len(field) <= _LONGEST_FIELD and "\n" not in field and not field.endswith(_STOPS)
            for field, found, _ in parts
        )
        fields, texts = (Cell(None, tuple(part[at] for part in parts)) for at in (0, 2))
        is_wrapped = delimiter in BREAKS and 2 * sum(text[:1].islower() for text in texts.values) > len(parts)
        if all(is_field) and fields.size < texts.size and (backwards or not is_wrapped):
            middle = [Cell(word, (word,) * len(parts)) for word in words_of(delimiter)]
            return [texts, *middle, *align(fields.values)] if backwards else [*align(fields.values), *middle, texts]
    return [gap]


def _cuts(cells: list[Cell], before: Sequence[Cell], after: Sequence[Cell]) -> Iterator[Guess]:
    """Somewhere one chunk ends and the next begins. The first has no end before it, and the last no start after it."""
    edges = [-1, *(at for at, cell in enumerate(cells) if cell.key is None), len(cells)]
    for start, end in ((first + 1, last) for first, last in pairwise(edges)):
        run = cells[start:end]
        head, tail = end - _alike(run[::-1], before[::-1]), start + _alike(run, after)
        if head <= tail:
            near = [at for at in range(max(start, head - 1), min(end, tail + 1)) if _parts_chunks(cells[at])]
            tail = max(near, key=lambda at: len(cells[at].key or ""), default=head)
            head = tail + bool(near)
        while tail > start and _is_blank(cells[tail - 1]):
            tail -= 1
        while head < end and _is_blank(cells[head]):
            head += 1
        separator = "".join(cell.values[0] for cell in cells[tail:head])
        is_framed = tail > 0 and head < len(cells)
        stands_alone = re.fullmatch(rf"[ \t\r]*[\n{PART}](?:.*\n)?\s*| ([|;#*=~-])\1* ", separator, re.DOTALL)
        if (is_framed or stands_alone) and not any(cell.key == NUMBER for cell in cells[tail:head]):
            chunk = _in_json(f"{_written(cells[head:])}{{text}}{_written(cells[:tail])}")
            if weight := sum(map(_weight, cells)) or int(not all(map(_is_blank, cells))):
                plain = chunk == "{text}"
                yield Guess(None if plain else chunk, escaped(separator) or None, end - head, tail - start, weight)


def _weight(cell: Cell) -> int:
    """Fields and markup count. Words do not, since passages may share one by chance."""
    if cell.key is None or cell.key == NUMBER:
        return 1
    return len(cell.key.strip()) if is_markup([cell.key]) else 0


def _alike(*runs: Sequence[Cell]) -> int:
    return shared([[cell.key or "" for cell in run] for run in runs])


def _is_blank(cell: Cell) -> bool:
    return bool(cell.key) and not str(cell.key).strip().strip(PART)


def _parts_chunks(cell: Cell) -> bool:
    return cell.key in (",", PART) or "\n" in (cell.key or "")


def _written(cells: Sequence[Cell]) -> str:
    """A value that every sample shares, such as the name of the only file, may be another tomorrow."""
    cells = with_whole_addresses(cells)
    texts = ["", *(cell.values[0] for cell in cells), ""]

    def written(at: int, cell: Cell) -> str:
        if cell.key is None:
            return "\0\n\1" if any("\n" in value for value in cell.values) else "\0"
        is_in_word = len(set(cell.values)) == 1 and (texts[at][-1:].isalpha() or texts[at + 2][:1].isalpha())
        return "\2" if cell.counts else "\0" if cell.key == NUMBER and not is_in_word else cell.values[0]

    marked = "".join(starmap(written, enumerate(cells)))
    marked = _CONSTANT.sub(lambda found: found[0] if {"\0", "\2"} & {*found[0]} else "\0", marked)
    fields = escaped(re.sub("\0(?:[-/:.,]\0)+", "\0", marked))
    return re.sub("\1(?:\r?\n)?", "{headers}", re.sub("[\0\2]", FIELD, fields))


def _in_json(chunk: str) -> str:
    """A field that fills a JSON string is read as one."""
    if '"{text}"' not in chunk or not (chunk == '"{text}"' or re.search(r'":\s*"\{text\}"', chunk)):
        return chunk
    return re.sub(r'"\{(text|title)\}"', r'"{\1:json}"', chunk)


def named(pattern: str, samples: Sequence[Sequence[Chunk]]) -> str:
    """A pattern's fields, which are all titles so far, are named by their labels and by their values in `samples`."""
    places = list(_FIELD.finditer(pattern))
    columns = [[[_title(chunk, at) for chunk in chunks] for chunks in samples] for at in range(len(places))]
    labels = [pattern[: place.start()].rpartition("{title")[2] for place in places]
    texts = [chunk.text for chunks in samples for chunk in chunks]
    names = [_name(label, column, texts) for label, column in zip(labels, columns, strict=True)]
    addresses = [at for at, column in enumerate(columns) if all(_ADDRESS.fullmatch(v) for row in column for v in row)]
    labelled = [at for at, label in enumerate(labels) if _SOURCE_LABEL.search(label)]
    if (source := next((at for at in (*addresses, *labelled) if names[at] == "title"), None)) is not None:
        names[source] = "source"
    left = iter(names)
    return _FIELD.sub(
        lambda at: f"{{{(name := next(left))}{(at[1] or '') * (name not in ('rank', 'score'))}}}", pattern
    )


def _title(chunk: Chunk, at: int) -> str:
    """A retriever's chunk stands under its call."""
    lines = chunk.heading.split("\n")
    return "".join(lines[lines[0].startswith("> ") :][at : at + 1])


def _name(label: str, column: list[list[str]], texts: list[str]) -> str:
    if any(all(row == [str(n) for n in range(first, first + len(row))] for row in column) for first in (0, 1)):
        return "rank"
    if _VERSION_LABEL.search(label):
        return "version"
    if not all(_NUMBER.fullmatch(value) for row in column for value in row):
        return "title"
    is_ranking = all(
        all(map(_FRACTION.fullmatch, row)) and row in (sorted(row), sorted(row, reverse=True)) for row in column
    )
    is_score = _SCORE_LABEL.search(label) or (is_ranking and not re.search(r"[a-z]{3}", label))
    return "score" if is_score or _follows_the_question(list(chain(*column)), texts) else "title"


def _follows_the_question(values: list[str], texts: list[str]) -> bool:
    """Whatever its label, a score is a fraction that one passage has anew for each question. A price stays put."""
    by_text = defaultdict(list)
    for text, value in zip(texts, values, strict=True):
        by_text[text].append(value)
    changes = [one != other for seen in by_text.values() for one, other in pairwise(seen)]
    return sum(changes) >= max(_FEWEST_CHANGES, 0.75 * len(changes)) and any("." in value for value in values)
