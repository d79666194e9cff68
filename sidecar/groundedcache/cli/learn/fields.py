"""Names a chunk's fields by their labels and values. In doubt a field is a title, which must match."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, pairwise

from groundedcache.domain.query import Chunk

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


def named(pattern: str, samples: Sequence[Sequence[Chunk]]) -> str:
    """`samples` are each request's chunks, as a pattern whose fields are all titles reads them."""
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
