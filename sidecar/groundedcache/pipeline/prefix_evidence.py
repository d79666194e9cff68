"""The evidence of a request that has nothing but a prefix.

The prefix's version is part of the scope, so any edit retires every answer. Within a version the gates need what they
have for any other request: the few passages that bear on the question. They are chosen, by shared words, from all that
the model reads, which is the prefix and the text that is restored for the question. They are never sent anywhere.
"""

import html
import re
from weakref import WeakKeyDictionary

import numpy as np
from cachetools import LRUCache

from groundedcache.domain.digest import digest
from groundedcache.domain.query import Chunk
from groundedcache.prefix.serve.workers import INDEXING, RESTORING, indexed
from groundedcache.prefix.version import PrefixVersion
from groundedcache.text.chunking import chunk_document
from groundedcache.text.lang.overlap import fold, overlap
from groundedcache.text.lang.retyping import bare

PASSAGES = 4
_REFERENCE = re.compile(r'<reference name="([^"]*+)">\n(.*?)\n</reference>', re.DOTALL)
_cached_passages = WeakKeyDictionary[PrefixVersion, list[tuple[Chunk, str]]]()
_chosen = LRUCache[str, tuple[Chunk, ...]](1024)


async def prefix_evidence(version: PrefixVersion, question: str) -> tuple[Chunk, ...]:
    """The same however the question is typed, and empty if it shares no word. Raises OverloadedError."""
    words = bare(question).lower()
    if (found := _chosen.get(key := digest(version.version, words))) is None:
        if version not in _cached_passages:
            await indexed(version)
            await INDEXING.run(_index, version)
        found = _chosen[key] = await RESTORING.run(_choose, version, words)
    return found


def _index(version: PrefixVersion) -> None:
    if version not in _cached_passages:
        _cached_passages[version] = _passages(version.text)


def _choose(version: PrefixVersion, question: str) -> tuple[Chunk, ...]:
    passages = [*_passages(version.restore(question)), *_cached_passages[version]]
    scores = overlap(question, [folded for _, folded in passages])
    return tuple(passages[at][0] for at in np.argsort(-scores, kind="stable")[:PASSAGES] if scores[at] > 0)


def _passages(text: str) -> list[tuple[Chunk, str]]:
    chunks = (chunk for name, body in _REFERENCE.findall(text) for chunk in chunk_document(html.unescape(name), body))
    return [(chunk, fold(chunk.whole)) for chunk in chunks]
