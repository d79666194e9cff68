"""Says what a prefix gives one request, as the answer cache must know it.

An answer is cached under the text that its model was given, and not under the version. So an edit retires only the
answers that held the edited text.
"""

import html
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from groundedcache.domain.digest import digest
from groundedcache.domain.query import Chunk
from groundedcache.prefix.serve.apply import restored_for
from groundedcache.prefix.serve.workers import INDEXING, RESTORING, in_slices, indexed
from groundedcache.prefix.version import PrefixVersion, Route
from groundedcache.text.chunking import chunk_document
from groundedcache.text.lang.retyping import bare
from groundedcache.text.postings import Postings, best_first

PASSAGES = 4
_REFERENCE = re.compile(r'<reference name="([^"]*+)">\n(.*?)\n</reference>', re.DOTALL)
_indexes = WeakKeyDictionary[Route, tuple[str, list[Chunk], Postings]]()


class Given(NamedTuple):
    scope: str
    """This is a digest of the text that the model is given, apart from what the evidence holds."""
    evidence: tuple[Chunk, ...] = ()


async def given(version: PrefixVersion, turns: Sequence[str], question: str | None = None) -> Given:
    """Takes the text of the request's user turns, and its question if it has no other evidence. Raises OverloadedError.

    The evidence is then the text that is restored for the last turn, and the few passages of the cached prefix that
    share most words with the question. It is empty if there are none.
    """
    if version.in_tools:
        return Given(version.version)
    await indexed(version)
    route = await RESTORING.run(version.route, turns)
    if route not in _indexes:
        await INDEXING.run(_index, route)
    return await in_slices(_steps(version, route, turns, question))


def _index(route: Route) -> None:
    if route not in _indexes:
        chunks = _passages(route.text)
        _indexes[route] = digest(route.text), chunks, Postings(chunk.whole for chunk in chunks)


def _steps(version: PrefixVersion, route: Route, turns: Sequence[str], question: str | None) -> Iterator[Given | None]:
    (scope, chunks, words), last = _indexes[route], ""
    for restored in restored_for(version, turns):
        scope, last = digest(scope, last), restored
        yield None
    if question is None:
        yield Given(digest(scope, last))
    else:
        scores = words.coverage(bare(question).lower())
        cached = (chunks[at] for at in sorted(best_first(scores, scores > 0)[:PASSAGES]))
        yield Given(scope, (*cached, *_passages(last)))


def _passages(text: str) -> list[Chunk]:
    return [chunk for name, body in _REFERENCE.findall(text) for chunk in chunk_document(html.unescape(name), body)]
