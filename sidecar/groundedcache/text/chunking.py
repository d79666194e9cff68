"""A document is cut into chunks whose boundaries depend only on the text near them.

Packing from the top would move every later boundary after an edit. Here a heading always starts a chunk, as does the
end of a sizeable paragraph. What is still too long is cut at its best break, and among equally good breaks a hash of
the following text chooses. So an edit changes its own chunk, and now and then a neighbour.
"""

import re
import zlib
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from groundedcache.domain.query import Chunk
from groundedcache.text.markdown import Block, spans, title
from groundedcache.text.sentences import sentences

MAX_BYTES = 1000
"""UTF-8 tracks tokens better than characters do. This is about 220 tokens of English or 330 Japanese characters."""
_MIN_BYTES = 160
_MAX_TITLE = 200
_MAX_COLUMNS = 400
_PHRASE = re.compile(r"(?=.)[^\sぁ-ん、，,;]{0,64}[ぁ-ん]{0,16}[\s、，,;]{0,64}", re.DOTALL)
_SENTENCE_ENDS = tuple('.!?。！？」"”)')
_LEAD_INS = tuple(":：?？")


class _Break(IntEnum):
    """These run from the best place to cut to the worst."""

    PARAGRAPH = 0
    BLOCK = 1
    SENTENCE = 2
    LINE = 3
    PHRASE = 4


class _Piece(NamedTuple):
    text: str
    before: _Break
    columns: str = ""
    """This is the header of the table that it is a row of."""


def chunk_document(source: str, text: str) -> list[Chunk]:
    """The chunks have no version. Their text is their identity, so an edit leaves the rest of its document valid."""
    chunks = []
    for path, passage in _passages(text):
        for pieces in _divide(list(_pieces(passage))):
            if body := "".join(piece.text for piece in pieces).strip():
                heading = " > ".join(filter(None, [*path, pieces[0].columns]))
                chunks.append(Chunk(body, source=source, heading=heading))
    return chunks


def _passages(text: str) -> Iterator[tuple[list[str], list[tuple[Block, str]]]]:
    """The blocks of a run may share a chunk. Each run comes with the titles above it."""
    found = spans(text)
    titles: dict[int, str] = {}
    run: list[tuple[Block, str]] = []
    for at, (block, piece) in enumerate(found):
        following = found[at + 1][0] if at + 1 < len(found) else None
        if _is_title(block):
            titles = {level: words for level, words in titles.items() if level < block.level}
            # A heading with nothing under it is in no chunk's path, so it becomes a chunk.
            if following and not (_is_title(following) and following.level <= block.level):
                titles[block.level] = title(block.text)
                continue
        run.append((block, piece))
        if following is None or _is_title(following) or (following.spaced and _stands_alone(block)):
            yield list(titles.values()), run
            run = []


def _is_title(block: Block) -> bool:
    return block.kind == "heading" and len(block.text) <= _MAX_TITLE


def _stands_alone(block: Block) -> bool:
    return block.kind == "prose" and len(_utf8(block.text)) >= _MIN_BYTES and not block.text.endswith(_LEAD_INS)


def _pieces(passage: Sequence[tuple[Block, str]]) -> Iterator[_Piece]:
    columns, led_in = "", False
    for block, text in passage:
        before = _Break.LINE if led_in else _Break.PARAGRAPH if block.spaced else _Break.BLOCK
        parts = [text] if _fits(text) else text.splitlines(keepends=True) if block.kind == "code" else sentences(text)
        for part in parts:
            for phrase in [part] if _fits(part) else _PHRASE.findall(part):
                yield _Piece(phrase, before, columns if block.kind == "row" else "")
                before = _Break.PHRASE
            before = _Break.SENTENCE if part.rstrip().endswith(_SENTENCE_ENDS) else _Break.LINE
        if block.kind == "header":
            columns = block.text.partition("\n")[0].strip()[:_MAX_COLUMNS]
        led_in = block.kind == "header" or block.text.endswith(_LEAD_INS)


def _divide(pieces: list[_Piece]) -> Iterator[list[_Piece]]:
    encoded = [_utf8(piece.text) for piece in pieces]
    if sum(map(len, encoded)) <= MAX_BYTES:
        yield pieces
        return
    offsets = np.cumsum([0, *map(len, encoded)])
    ranks = np.array([piece.before << 32 | zlib.crc32(data) for piece, data in zip(pieces, encoded, strict=True)])
    ranges = [(0, len(pieces))]
    while ranges:
        start, end = ranges.pop()
        if offsets[end] - offsets[start] <= MAX_BYTES:
            yield pieces[start:end]
            continue
        low, high = np.searchsorted(offsets, [offsets[start] + _MIN_BYTES, offsets[end] - _MIN_BYTES])
        if low >= high:  # every cut leaves a scrap
            low, high = start + 1, end
        best = np.flatnonzero(ranks[low:high] == ranks[low:high].min())
        cut = int(low + best[len(best) // 2])
        ranges += [(cut, end), (start, cut)]


def _fits(text: str) -> bool:
    return len(_utf8(text)) <= MAX_BYTES


def _utf8(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")
