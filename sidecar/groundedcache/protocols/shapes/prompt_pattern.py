"""A template's pattern is fitted to a text here.

A pattern is long placeholders, which take any text, and the anchors between them. Each anchor is put at the first
place that it can go. If one that bounds the question or ends the chunks could also go later, the text reads two ways.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from groundedcache.domain.query import Chunk
from groundedcache.protocols.shapes.asking import ANSWER_CUE, INSTRUCTION, find_label
from groundedcache.protocols.shapes.chunk_forms import ChunkForms
from groundedcache.protocols.shapes.clock import time_of_day
from groundedcache.protocols.shapes.placeholders import (
    PART,
    UNESCAPED,
    Token,
    decoded,
    expression,
    hint,
    is_loose,
    plain,
    strength,
    tokens_of,
)

_LONG = ("...", "sources", "question", "chunks")
_ANY, _SPACE = Token("..."), Token("space")
_MOST_MENTIONS = 16
_LONGEST_GAP = 64


class Span(NamedTuple):
    """A span is a part of a text that is taken out of the rest."""

    start: int
    end: int
    name: str
    value: str = ""


class Fit(NamedTuple):
    spans: list[Span]
    ambiguous: bool
    opened: int = 0
    """The anchor before the chunks starts here."""
    closed: int = 0
    """The anchor after them ends here."""
    open_ended: bool = False

    def first(self, name: str) -> Span | None:
        return next((span for span in self.spans if span.name == name), None)


class _Anchor:
    def __init__(self, tokens: list[Token], before: Token, after: Token, forms: ChunkForms, edges: str) -> None:
        """`edges` has ^ if it starts the pattern, and $ if it ends one that ended in white space."""
        self.trims = tokens[:1] == [_SPACE] and not (before.name == "chunks" and forms.has_tail)
        tokens = tokens[self.trims :]
        self.holes = [token.name for token in tokens if token.name]
        self.hint, fixed = hint(tokens), plain(tokens)
        self.in_line = "\n" not in fixed
        # What also stands between chunks is the first of many, or the last, and that is no doubt.
        self.repeats = forms.has_head and fixed.strip() in ("", plain(tokens_of(forms.separator or "")).strip())
        lead, trail = UNESCAPED * before.is_json, r"(?!\S)" * ("$" in edges)
        if before.name == "chunks":
            lead = f"(?:{forms.tail})" if forms.has_tail else ""
            # With no word of its own, it ends the chunks only where no other chunk follows.
            if forms.has_head and (tokens or lead) and not any(map(str.isalpha, fixed)):
                lead += f"(?!{forms.gap}(?:{forms.head}))"
            lead += "()" + (r"\s{0,128}?" if forms.has_tail and tokens else "")
        elif (tokens and is_loose(tokens[0])) or (
            not tokens and after.name == "chunks" and forms.head.startswith("(?>")
        ):
            lead += r"(?<![^\n])"
        if after.name == "chunks" and forms.has_head:
            trail = r"\s{0,128}?" * bool(fixed) + f"(?={forms.head})"
        if after.name == "question" and PART in fixed:
            trail = f"(?![^{PART}]*+{PART})" * ("last" in edges)
        self.offset = int(before.name == "chunks")
        self.is_empty = not tokens and lead in ("", "()") and not trail
        self.pattern = re.compile(lead + expression(tokens, groups=True) + trail)
        self.at_start = None
        if "^" in edges and tokens and any(text.startswith("\n") for text in tokens[0].texts):
            texts = tuple(text.lstrip("\n") for text in tokens[0].texts if text.startswith("\n"))
            self.at_start = re.compile(expression([Token("", texts), *tokens[1:]], groups=True) + trail)

    def search(self, text: str, at: int) -> re.Match[str] | None:
        return (self.at_start.match(text) if self.at_start and not at else None) or self.pattern.search(text, at)

    def marks(self, match: re.Match[str]) -> Iterator[Span]:
        for group, name in enumerate(self.holes, 1 + self.offset):
            if name == "ignore":
                yield Span(*match.span(group), "ignored")
            elif name == "clock" and (time := time_of_day(match.string, *match.span(group))):
                yield Span(*time, "time")


class PromptPattern:
    def __init__(self, pattern: str, forms: ChunkForms, *, literal: bool = False) -> None:
        """White space at its ends is optional, as a YAML block adds some, unless it is `literal`."""
        kept = pattern if literal else pattern.rstrip()
        tokens, self.trailing = tokens_of(kept), pattern[len(kept) :]
        self.holes: list[Token] = [] if tokens and tokens[0].name in _LONG else [_ANY]
        runs: list[list[Token]] = [[] for _ in self.holes]
        for token in tokens:
            if token.name in _LONG:
                self.holes.append(token)
                runs.append([])
            else:
                runs[-1].append(token)
        self.trims = runs[-1] == [_SPACE]
        last = "" if literal or not self.trailing else "$"
        if runs[-1] and not self.trims:
            self.holes.append(_ANY)
        else:
            runs.pop()
            last = ""
        names = [hole.name for hole in self.holes]
        self.only_marks = set(names) == {"..."}
        self.chunks = names.index("chunks") if "chunks" in names else None
        # With nothing to end them, the chunks end where a line reads as a question's label or an instruction.
        self.ends_by_sense = False
        if (at := self.chunks) is not None and names[at + 1 : at + 2] == ["..."] and not (runs[at] or forms.has_tail):
            self.ends_by_sense = True
            del self.holes[at + 1], runs[at]
        self.anchors = []
        for at, run in enumerate(runs):
            edges = "^" * (not at and self.holes[0] == _ANY and not literal) + ("last" + last) * (at == len(runs) - 1)
            self.anchors.append(_Anchor(run, self.holes[at], self.holes[at + 1], forms, edges))
        self.forms = forms
        opening = [self.anchors[self.chunks - 1].hint] if self.chunks else []
        early = max([*opening, forms.head_hint if self.chunks is not None else ("",)], key=strength)
        self.any_hint = max([early, *(anchor.hint for anchor in self.anchors)], key=strength)
        self.hint = early if strength(early) else self.any_hint
        """One of these comes before the first chunk's text, if anything does."""

    def fit(self, text: str) -> Fit | None:
        if not any(map(f"\n{text}".__contains__, self.any_hint)) or (matches := self._place(text, 0, 0)) is None:
            return None
        spans = [mark for at, anchor in enumerate(self.anchors) if anchor.holes for mark in anchor.marks(matches[at])]
        opened, closed, open_ended = 0, 0, False
        for at, hole in enumerate(self.holes):
            if hole == _ANY:
                continue
            start, end = self._bounds(text, matches, at)
            value = "" if hole.name != "question" else decoded(text[start:end]) if hole.is_json else text[start:end]
            if hole.name == "chunks":
                open_ended = self.ends_by_sense or at == len(matches)
                end = self._end_of_chunks(text, start, end)
                opened, closed = matches[at - 1].start() if at else 0, end if open_ended else matches[at].end()
                if not text[start:end].strip():
                    return None
            if value is None or PART in value:
                return None
            spans.append(Span(start, end, hole.name, value))
        ambiguous = any(self._moves(text, matches, at, open_ended) for at in range(len(matches)))
        return Fit(spans, ambiguous, opened, closed, open_ended)

    def _place(self, text: str, first: int, at: int) -> list[re.Match[str]] | None:
        """Each anchor from `first` on is placed as early as it can go."""
        matches = []
        for index, anchor in enumerate(self.anchors[first:], first):
            if not (match := anchor.search(text, at)):
                return None
            if (
                anchor.in_line
                and not anchor.is_empty
                and not at
                and index + 1 == self.chunks == 1
                and not anchor.repeats
            ):
                match = _at_edge(anchor.pattern, match) if self.holes[0].name != "question" else match
            matches.append(match)
            at = match.end()
        return matches

    def _bounds(self, text: str, matches: list[re.Match[str]], at: int) -> tuple[int, int]:
        start = matches[at - 1].end() if at else 0
        if at == len(matches):
            end, trims = len(text) - len(self.trailing) * text.endswith(self.trailing), self.trims
        else:
            end, trims = matches[at].start(self.anchors[at].offset), self.anchors[at].trims
        return start, start + len(text[start:end].rstrip()) if trims else max(start, end)

    def _end_of_chunks(self, text: str, start: int, end: int) -> int:
        if self.ends_by_sense:
            signs = (find(text, start, end) for find in (find_label, ANSWER_CUE.search, INSTRUCTION.search))
            end = min((sign.start() for sign in signs if sign), default=end)
        if self.ends_by_sense or self.forms.has_tail:
            return start + len(text[start:end].rstrip())
        return end - len(self.forms.trailing) * text.endswith(self.forms.trailing, start, end)

    def _moves(self, text: str, matches: list[re.Match[str]], at: int, open_ended: bool) -> bool:
        """An anchor moves if it matters and could also go later."""
        anchor, match = self.anchors[at], matches[at]
        before, after = self.holes[at].name, self.holes[at + 1].name
        if after == "chunks":
            matters = not anchor.repeats and (open_ended or before == "question")
        else:
            skips = "ignore" in anchor.holes or "clock" in anchor.holes
            matters = before in ("question", "chunks") or after == "question" or skips
        if not matters or (anchor.is_empty and after == "chunks") or (before == "question" and PART in match[0]):
            return False
        blank = len(match[0]) - len(match[0].lstrip())
        later = match.end() if anchor.offset and self.forms.has_tail else match.start() + blank + bool(match[0].strip())
        return anchor.is_empty or self._place(text, at, max(later, match.start() + 1)) is not None


def _at_edge(pattern: re.Pattern[str], first: re.Match[str]) -> re.Match[str]:
    """Instructions may name a marker in a sentence, so one that starts or ends a line is preferred to the first."""
    text = first.string
    matches = islice(pattern.finditer(text, first.start()), _MOST_MENTIONS)
    at_edge = (m for m in matches if not m.start() or text[m.start() - 1] == "\n" or text.startswith("\n", m.end()))
    return next(at_edge, first)


def find_mention(text: str, within: Span, pattern: str, chunks: Sequence[Chunk]) -> Span | None:
    """The text for `{sources}` is a list that names every chunk and nothing else, in any order."""
    tokens, names = tokens_of(pattern.strip()), set[str]()
    for position, chunk in enumerate(chunks, 1):
        fields = {
            "source": chunk.source,
            "title": chunk.heading.partition("\n")[0],
            "rank": chunk.label or str(position),
        }
        if not all(fields.get(token.name, True) for token in tokens):
            return None
        names.add("".join(fields.get(token.name) or "".join(token.texts[:1]) for token in tokens))
    longest_first = sorted(names, key=len, reverse=True)
    start = min((text.find(name, within.start, within.end) for name in names), default=-1)
    if start < 0:
        return None

    def name_at(at: int) -> str:
        return next((name for name in longest_first if text.startswith(name, at, within.end)), "")

    named = [name_at(start)]
    end = start + len(named[0])
    gap = next((text[end : end + size] for size in range(_LONGEST_GAP) if name_at(end + size)), "")
    while len(named) < len(chunks) and text.startswith(gap, end) and (name := name_at(end + len(gap))):
        named.append(name)
        end += len(gap) + len(name)
    return Span(start, end, f"sources{gap}") if {*named} == names else None
