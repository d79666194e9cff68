"""Passages with nothing around them but a separator."""

import re
from functools import lru_cache

from groundedcache.domain.query import Chunk
from groundedcache.protocols.shapes.passage import BARE, Passage, Region, described

_METADATA = re.compile(r"(?:[a-z][a-z0-9_]{0,63}+: [^\n]{0,512}+(?:\n|\Z)){1,32}+")
_RAGFLOW_HEAD = re.compile(r"(\s{0,8}+ID: )([\w-]{1,64}+)\n((?:├── [^\n]{0,2048}+\n){0,32}+)(└── Content:\s?)")


def cut(shape: str, text: str, start: int, end: int, separator: str, limit: int) -> Region:
    """Cuts `text[start:end]` into at most one passage more than `limit`. Any surplus stays in the last of them."""
    pieces = _splitter(separator).split(text[start:end], limit)
    if shape == "ragflow":
        passages = [_ragflow_passage(piece) for piece in pieces]
    elif shape.startswith("llamaindex") and len(pieces) <= limit:
        passages = _under_metadata(pieces, separator)
    else:
        passages = [Passage(Chunk(piece), BARE) for piece in pieces]
    return Region(shape, start, end, passages, [separator], end)


@lru_cache
def _splitter(separator: str) -> re.Pattern[str]:
    """A passage keeps its own last newline, so that it is the same chunk wherever it stands."""
    return re.compile(re.escape(separator) + ("" if separator.strip("\n") else r"(?!\n)"))


def _under_metadata(pieces: list[str], separator: str) -> list[Passage]:
    """LlamaIndex writes a node's metadata as a paragraph of `key: value` lines before its text."""
    passages, heading = [], ""
    for position, piece in enumerate(pieces, 1):
        if heading:
            chunk, version_key = described(piece, heading)
            passages.append(Passage(chunk, ("", f"heading {version_key}".strip(), separator, "text", "")))
            heading = ""
        elif position < len(pieces) and _METADATA.fullmatch(piece):
            heading = piece
        else:
            passages.append(Passage(Chunk(piece), BARE))
    return passages


def _ragflow_passage(piece: str) -> Passage:
    if not (head := _RAGFLOW_HEAD.match(piece)):
        return Passage(Chunk(piece), BARE)
    before, label, heading, after = head.groups()
    about, _ = described("", heading.replace("├── ", ""))
    chunk = Chunk(piece[head.end() :], label, about.source, about.version, heading)
    return Passage(chunk, (before, "label", "\n", "heading", after, "text", ""))
