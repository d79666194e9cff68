"""The paper's query-conditioned compression sends only the retrieved sentences that are nearest to the question."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from groundedcache.corpus.retriever import Embed
from groundedcache.domain.query import Chunk
from groundedcache.text.markdown import spans
from groundedcache.text.sentences import wrapped_sentences

KEPT_SHARE = 0.6
_EMBED_BATCH = 8


class _Sentence(NamedTuple):
    chunk: int
    text: str
    header: str = ""
    """A table's row has the header that must come before it."""


async def compress(question: str, chunks: Sequence[Chunk], embed: Embed) -> tuple[Chunk, ...]:
    """Keeps 60% of the sentences, at least one of each chunk, in their order.

    Every chunk keeps its place, since citations are positional, and `Retriever` gives no chunk twice. Code is kept or
    dropped whole, and a table's rows keep their header.
    """
    units = [unit for at, chunk in enumerate(chunks) for unit in _units(at, chunk.text)]
    if len(units) == len({unit.chunk for unit in units}):
        return tuple(chunks)
    texts = [question, *(unit.text.strip() for unit in units)]
    vectors = np.concatenate([await embed(texts[at : at + _EMBED_BATCH]) for at in range(0, len(texts), _EMBED_BATCH)])
    ranked = np.argsort(-(vectors[1:] @ vectors[0]), kind="stable").tolist()
    firsts = set({units[at].chunk: at for at in reversed(ranked)}.values())
    room = max(0, math.ceil(KEPT_SHARE * len(units)) - len(firsts))
    kept = [units[at] for at in sorted([*firsts, *[at for at in ranked if at not in firsts][:room]])]
    return tuple(
        replace(chunk, text=_join([unit for unit in kept if unit.chunk == at]) or chunk.text)
        for at, chunk in enumerate(chunks)
    )


def _units(chunk: int, text: str) -> Iterator[_Sentence]:
    header = ""
    for block, piece in spans(text):
        if block.kind == "header":
            header = piece
        elif block.kind == "prose":
            yield from (_Sentence(chunk, sentence) for sentence in wrapped_sentences(piece))
        else:
            yield _Sentence(chunk, piece, header if block.kind == "row" else "")


def _join(units: Sequence[_Sentence]) -> str:
    text, header = "", ""
    for unit in units:
        if unit.header and unit.header != header:
            text = f"{text.rstrip()}\n\n{unit.header}"
        text, header = text + unit.text, unit.header
    return text.strip()
