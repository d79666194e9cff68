"""Markdown is cut into the blocks that must be kept readable: headings, tables, lists, code and prose.

Blocks hold the author's own characters, since they are sent to a model and not rendered. Plain text comes out as
prose. A CommonMark parser would cut elsewhere (it knows no "・" bullets, and takes indented prose for code), which
would change every compiled prefix and every chunk of a corpus. This is one pass over the lines, so it stays linear.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

Kind = Literal["metadata", "heading", "code", "header", "row", "item", "prose"]

_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_RST_UNDERLINE = re.compile(r"""([~^*+#"'])\1{3,}+""")
_UNDERLINE_LEVELS = {"=": 1, "#": 1, "*": 1, "-": 2, "~": 3}
_FENCE = re.compile(r"[ \t]*+(`{3,}+(?=[^`]*+$)|~{3,}+)")
_ITEM = re.compile(r"[ \t]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]|[・•])")
_RULE_CHARACTERS = "|-: \t"
_METADATA_LINES = 60


class Block(NamedTuple):
    kind: Kind
    text: str
    level: int
    """This is a heading's level, or another block's indentation."""
    spaced: bool
    """It is true if a blank line comes before the block."""


def blocks(text: str) -> Iterator[Block]:
    lines = [line.rstrip() for line in text.split("\n")]
    at, spaced, in_table = 0, True, False
    while at < len(lines):
        line = lines[at]
        if not line:
            at, spaced, in_table = at + 1, True, False
            continue
        kind, end = _extent(lines, at, in_table, spaced)
        level = _heading_level(lines, at) if kind == "heading" else len(line) - len(line.lstrip())
        yield Block(kind, "\n".join(lines[at:end]), level, spaced)
        at, spaced, in_table = end, False, kind in ("header", "row")


def spans(text: str) -> list[tuple[Block, str]]:
    """Each block comes with its slice of the text, which runs up to the next block."""
    found, starts, at = list(blocks(text)), [], 0
    for block in found:
        first, *rest = block.text.split("\n")
        starts.append(text.index(first, at))
        at = starts[-1] + len(first)
        for line in rest:
            at = text.index(line, at) + len(line)
    return [(block, text[start:end]) for block, start, end in zip(found, starts, [*starts[1:], None], strict=False)]


def title(heading: str) -> str:
    """A title is a heading's words, without its marks."""
    return heading.partition("\n")[0].strip("#*_ \t")


def fence(code: str) -> str:
    """These marks close a block of code."""
    opening = _FENCE.match(code.partition("\n")[0])
    return opening[0] if opening else ""


def _extent(lines: list[str], at: int, in_table: bool, spaced: bool) -> tuple[Kind, int]:
    line = lines[at]
    if at == 0 and line == "---" and "---" in lines[2:_METADATA_LINES] and ":" in lines[1]:
        return "metadata", lines.index("---", 2) + 1
    if opening := _FENCE.match(line):
        return "code", _code_end(lines, at, opening[1])
    if _HEADING.match(line):
        return "heading", at + 1
    if in_table and "|" in line:
        return "row", at + 1
    if _starts_table(lines, at):
        return "header", at + 2
    is_item = bool(_ITEM.match(line))
    if spaced and not is_item and at + 1 < len(lines) and len(line) < 200 and _underlines(lines[at + 1], line):
        return "heading", at + 2
    end = at + 1
    while end < len(lines) and not _interrupts(lines, end):
        end += 1
    return "item" if is_item else "prose", end


def _underlines(marks: str, line: str) -> bool:
    """Marks that only reStructuredText knows must be as long as the title, which tells them from a fence or a rule."""
    is_as_long = len(marks) >= len(line) and not line.endswith(":")
    return bool(_UNDERLINE.fullmatch(marks) or (is_as_long and _RST_UNDERLINE.fullmatch(marks)))


def _code_end(lines: list[str], at: int, marks: str) -> int:
    for end in range(at + 1, len(lines)):
        line = lines[end].lstrip()
        if line.startswith(marks) and not line.strip(marks[0]):
            return end + 1
    return len(lines)


def _starts_table(lines: list[str], at: int) -> bool:
    if "|" not in lines[at] or at + 1 == len(lines):
        return False
    rule = lines[at + 1]
    return "|" in rule and "-" in rule and not rule.strip(_RULE_CHARACTERS)


def _interrupts(lines: list[str], at: int) -> bool:
    line = lines[at]
    return not line or bool(_HEADING.match(line) or _FENCE.match(line) or _ITEM.match(line)) or _starts_table(lines, at)


def _heading_level(lines: list[str], at: int) -> int:
    if marks := _HEADING.match(lines[at]):
        return len(marks[1])
    return _UNDERLINE_LEVELS.get(lines[at + 1][0], 4)
