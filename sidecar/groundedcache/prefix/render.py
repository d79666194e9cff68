"""Writes units as the text that the model reads.

Stored versions hold units and not text, so these bytes are part of the stored format and must never change.
"""

import html
import re
from collections.abc import Container, Iterable, Iterator
from itertools import pairwise, takewhile

from groundedcache.prefix.outline import Gap, Outline, Role

MARK = "[…]"
MARK_LENGTH = len(MARK) + 1
NOTICE = (
    f"The references are excerpts: {MARK} marks text that was left out, and whole documents may be missing. "
    "If a count, a full list or an absence depends on what you cannot see, say so.\n\n"
)
_SEPARATORS = ("", " ", "\n", "\n\n")
_OWN_TAG = re.compile(r"<(?=[\s/]*+reference)", re.IGNORECASE)


def render(outline: Outline, order: Iterable[int], shown: Container[int] | None = None) -> str:
    """Writes the units in the order given, each under its own document, headings and table header.

    With `shown`, which is all that the model is sent, a mark stands wherever other units are left out.
    """
    return "".join(wrap(outline.units[run[0]].text, _body(outline, run, shown)) for run in _runs(outline, order))


def wrap(name: str, text: str) -> str:
    """Puts one document's text in a tag that neither the text nor the name can close or imitate."""
    return f'<reference name="{html.escape(name)}">\n{_OWN_TAG.sub("&lt;", text)}\n</reference>\n\n'


def _runs(outline: Outline, order: Iterable[int]) -> Iterator[list[int]]:
    """Gives stretches that go forwards through one document. A step back starts afresh, with all its headings."""
    run: list[int] = []
    shown: set[int] = set()
    for at in order:
        path = outline.path(at, shown)
        if run and path and (path[0] < run[-1] or outline.parents[path[0]] < 0):
            yield run
            run, shown, path = [], set(), outline.path(at)
        run.extend(path)
        shown.update(path)
    if run:
        yield run


def _body(outline: Outline, run: list[int], shown: Container[int] | None) -> str:
    parts: list[str] = []
    for before, at in pairwise(run):
        gap = max(outline.gaps[before + 1 : at + 1])
        if outline.units[before].role == Role.ROW and outline.units[at].role != Role.ROW:
            gap = Gap.PARAGRAPH
        if shown is not None and _omits(outline, before, at, shown):
            # It takes a line of its own, except between two sentences of one paragraph.
            gap = max(gap, Gap.SPACE)
            parts += ("\n" if gap >= Gap.LINE else " ", MARK)
        parts += (_SEPARATORS[gap], outline.units[at].text)
    if shown is not None and _omits(outline, run[-1], len(outline), shown):
        parts += ("\n", MARK)
    return "".join(parts[1:])


def _omits(outline: Outline, after: int, before: int, shown: Container[int]) -> bool:
    return any(at not in shown for at in _between(outline, after, before))


def _between(outline: Outline, after: int, before: int) -> Iterator[int]:
    """Gives the units between these two, as far as the end of the first one's document."""
    return takewhile(lambda at: outline.parents[at] >= 0, range(after + 1, before))


def skipped(outline: Outline, order: Iterable[int]) -> Iterator[tuple[int, list[int]]]:
    """Gives each unit that `render` writes, with those that it then passes over. A mark stands for any not shown."""
    for run in _runs(outline, order):
        for after, before in pairwise([*run, len(outline)]):
            yield after, list(_between(outline, after, before))
