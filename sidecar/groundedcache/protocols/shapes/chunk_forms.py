"""The evidence is cut into passages by a template's `chunk` and `separator`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from groundedcache.domain.query import Chunk
from groundedcache.protocols.shapes.passages import BARE, Passage, Region, described, is_title, under_titles
from groundedcache.protocols.shapes.placeholders import (
    UNESCAPED,
    Token,
    decoded,
    escaped,
    expression,
    hint,
    plain,
    tokens_of,
)

NUMBERED = (
    "{either:[|Document [|Document[|Document |Document|Source [|Source[|Source |Source|Passage [|Passage[|Passage "
    "|Passage}{rank}{either:]:|]|:}{either: |\n|\t}{space}{text}"
)
"""A leading `[2]` or `Document 2:` is a position, which changes when retrieval puts the passage elsewhere."""

_IN_FRAME = {"rank": "label", "id": "label", "version": "version", "score": "ignored", "ignore": "ignored"}
_IN_FRAME |= {"title": "title", "source": "title", "headers": "heading", "metadata": "heading", "text": "text"}
_IN_FRAME |= {"fields": "title"}
_INDENT = re.compile(r"\n[ \t]*")


class _Form:
    """A form is one way to write a chunk: its text, between a head and a tail."""

    def __init__(self, pattern: str) -> None:
        tokens = tokens_of(pattern.strip())
        at = next((at for at, token in enumerate(tokens) if token.name == "text"), len(tokens))
        self.head, self.tail = tokens[:at], tokens[at + 1 :]
        self.is_json = any(token.is_json for token in tokens[at : at + 1])
        self.is_plain = not (self.head or self.tail or self.is_json)
        self.holes = [token for token in (*self.head, Token("text", (), self.is_json), *self.tail) if token.name]
        self.opening = re.compile(expression(self.head, groups=True))

    def closing(self, gap: str, *, groups: bool = False) -> str:
        return UNESCAPED * self.is_json + expression(self.tail, groups=groups, until=gap)


class ChunkForms:
    def __init__(self, patterns: Sequence[str], separator: str | None) -> None:
        self.forms = [_Form(pattern) for pattern in patterns]
        self.has_head = all(form.head for form in self.forms)
        self.has_tail = all(form.tail for form in self.forms)
        self.is_bare = any(not form.head and not form.tail for form in self.forms)
        first = patterns[0]
        # White space around a pattern may be the app's, or only the end of a YAML block.
        self.leading, self.trailing = first[: -len(first.lstrip())], first[len(first.rstrip()) :]
        self.separator = separator
        self.head = "|".join(expression(form.head) for form in self.forms) if self.has_head else ""
        self.gap = self._gap(separator)
        self.tail = "|".join(form.closing(self.gap) for form in self.forms) if self.has_tail else ""
        self._boundaries = lru_cache(maxsize=16)(self._compile)

    @property
    def head_hint(self) -> tuple[str, ...]:
        return tuple({text for form in self.forms for text in hint(form.head)})

    def cut(self, shape: str, text: str, start: int, end: int, limit: int) -> Region | None:
        """It cuts at most one passage more than `limit`. Any surplus stays in the last of them."""
        separator = self.separator or (_indentation(text, start, end) if self.is_bare else None)
        boundaries, usual = self._boundaries(separator)
        loose = self.is_bare and not usual.strip()
        passages: list[Passage] = []
        gaps: list[str] = []
        at = start
        while True:
            for form in self.forms:
                if (head := form.opening.match(text, at, end)) and head.end() < end:
                    break
            if not head:
                return None
            between, last = boundaries[form]
            line = head.end()
            tail = between.search(text, line, end) if len(passages) < limit else None
            # A title stays with its paragraph. Apart, two prices that swapped sections would be the same chunks.
            while tail and loose and not usual.strip("\n") and is_title(text[line : tail.start()]):
                line, tail = tail.end(), between.search(text, tail.end(), end)
            ending = tail or last.search(text, head.end() if form.tail else end, end)
            if not ending or not (passage := _passage(form, head, ending)):
                return None
            passages.append(passage)
            if not tail:
                break
            gaps.append(tail["gap"])
            at = tail.end()
        gaps = gaps if len(set(gaps)) > 1 else gaps[:1] or [usual]
        return Region(shape, start, end, [*under_titles(passages)] if loose else passages, gaps, end, loose=loose)

    def _gap(self, separator: str | None) -> str:
        if separator is None and not self.is_bare:
            return r"\s{0,128}+" if self.has_tail else r"\n\n?[ \t]{0,32}+"
        tokens = tokens_of(separator or "\n\n")
        before, after = (f"(?:{re.escape(space)})?" if space else "" for space in (self.trailing, self.leading))
        # A passage keeps its own last newline, so that it is the same chunk wherever it stands.
        return before + expression(tokens) + after + ("" if plain(tokens).strip("\n") else r"(?!\n)")

    def _compile(self, separator: str | None) -> tuple[dict[_Form, tuple[re.Pattern[str], re.Pattern[str]]], str]:
        gap = self._gap(separator)
        follows = f"(?P<gap>{gap})" + (f"(?={self.head})" if self.head else "" if self.is_bare else r"(?!\Z)")
        tails = {form: form.closing(gap, groups=True) for form in self.forms}
        patterns = {
            form: (re.compile(tail + follows), re.compile(rf"{tail}(?P<gap>)\Z")) for form, tail in tails.items()
        }
        return patterns, self.trailing + plain(tokens_of(separator or "\n\n")) + self.leading


def _indentation(text: str, start: int, end: int) -> str | None:
    """A Jinja loop puts the same white space before each document, the first included."""
    before = text[max(0, start - 128) : start]
    space = before[len(before.rstrip()) :]
    if "\n" not in space or space.endswith("\n"):
        return None
    return escaped(space) if text.find(space, start, end) >= 0 or text.find("\n\n", start, end) < 0 else None


def _passage(form: _Form, head: re.Match[str], tail: re.Match[str]) -> Passage | None:
    """A chunk's heading is its titles and its source, a line each, and then its lines of metadata."""
    text = head.string
    if form.is_plain:
        return Passage(Chunk(text[head.end() : tail.start()]), BARE)
    places = (*head.regs[1:], (head.end(), tail.start()), *tail.regs[1:])
    values: dict[str, str] = {}
    titles: list[str] = []
    frame: list[str] = []
    ignored: list[str] = []
    at = head.start()
    for (name, _, is_json), (start, end) in zip(form.holes, places, strict=False):
        value = decoded(text[start:end]) if is_json else text[start:end]
        if value is None:
            return None
        role, value = _IN_FRAME.get(name), _INDENT.sub("", value).lstrip(", ") if name == "fields" else value
        if role == "title" and "\n" not in value:
            titles.append(value)
            values.setdefault(name, value)
        elif role == "ignored":
            ignored.append(value)
        elif role in (None, "title") or values.setdefault(role, value) != value:
            continue  # It stays in the frame, which must match exactly.
        frame += [text[at:start], role or ""]
        at = end
    about, version_key = described(values["text"], values.get("heading", ""), values.get("label", ""))
    if "version" in values:
        about, version_key = replace(about, version=values["version"], heading=values.get("heading", "")), ""
    if version_key:
        frame[1::2] = [f"heading {version_key}" if role == "heading" else role for role in frame[1::2]]
    if titles:
        heading = "\n".join([*titles, about.heading] if about.heading else titles)
        about = Chunk(about.text, about.label, values.get("source") or about.source, about.version, heading)
    return Passage(about, (*frame, text[at : tail.start("gap")]), "", tuple(ignored))
