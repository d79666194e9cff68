"""Retrieves the best chunks of the current documents, and keeps their embeddings in the store."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import suppress

from groundedcache.corpus.index import ChunkIndex
from groundedcache.domain.digest import digest
from groundedcache.domain.query import Chunk
from groundedcache.store.base import Store, StoreError
from groundedcache.store.records import Vector
from groundedcache.text.lang.retyping import question_key

log = logging.getLogger(__name__)

Embed = Callable[[Sequence[str]], Awaitable[Vector]]

_LONGEST_RETYPED = 4096
KEEP_SECONDS = 24 * 3600
"""An embedding that left the corpus stays for at least half of this, for replicas on another version."""
_WAIT_SECONDS = 10.0
"""A request waits this long for the documents to be chunked."""
_STORE_BATCH = 64
_EMBED_BATCH = 4
"""A batch is small, because questions wait for the same embedder."""
_ON_DEMAND = 16


class CorpusNotReady(Exception):
    """There is no current version of the corpus to retrieve from yet."""


class Retriever:
    def __init__(self, store: Store, embed: Embed) -> None:
        self._store, self._embed = store, embed
        self._index: ChunkIndex | None = None
        self._syncs = 0
        self._current = asyncio.Event()
        """This is set while `_index` is of the documents last given to `sync`."""
        self._saved: dict[str, float] = {}
        """This says when each chunk's embedding was written to the store, as far as we know."""

    async def sync(self, documents: Mapping[str, str]) -> None:
        """Retrieval leaves the old documents at once. It returns when all is embedded, or a later sync takes over."""
        self._syncs += 1
        turn = self._syncs
        self._current.clear()
        index = await asyncio.to_thread(ChunkIndex, dict(documents), self._index)
        if turn != self._syncs:
            return
        self._index = index
        self._current.set()
        await self._fill(index)

    async def retrieve(self, question: str, top_k: int) -> tuple[Chunk, ...]:
        """Gives the best first. While a sync is embedding, chunks that share the question's words go first."""
        deadline = time.monotonic() + _WAIT_SECONDS
        while True:
            if not self._current.is_set():
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._current.wait(), deadline - time.monotonic())
            if (index := self._index) and self._current.is_set():
                chunks = await self._search(index, question, top_k)
                if index is self._index and self._current.is_set():
                    return chunks
            if time.monotonic() >= deadline:
                raise CorpusNotReady("the corpus is still being read; try again shortly")

    async def _search(self, index: ChunkIndex, question: str, top_k: int) -> tuple[Chunk, ...]:
        key = question_key(question) if len(question) <= _LONGEST_RETYPED else digest(question), top_k
        if (chunks := index.found.get(key)) is not None:
            return chunks
        try:
            [vector] = await self._embed([question])
            if not index.complete:
                promising = await asyncio.to_thread(index.promising, question, max(top_k, _ON_DEMAND))
                await self._load(index, promising)
                await self._compute(index, promising)
        except Exception as error:  # whatever ails the embedder, the model must not answer without evidence
            log.warning("retrieving by words alone: %s", error)
            return await asyncio.to_thread(index.search, question, None, top_k)
        complete = index.complete
        chunks = await asyncio.to_thread(index.search, question, vector, top_k)
        return index.found.setdefault(key, chunks) if complete else chunks

    async def _fill(self, index: ChunkIndex) -> None:
        """Gives the index and the store each what it lacks, then deletes the embeddings that have long been unused."""
        started = time.time()
        self._saved = {c.digest: self._saved[c.digest] for c in index.chunks if c.digest in self._saved}

        def due(chunks: Sequence[Chunk]) -> list[Chunk]:
            return [chunk for chunk in chunks if self._saved.get(chunk.digest, 0) < started - KEEP_SECONDS / 2]

        lacking = [chunk for chunk in index.chunks if not index.has(chunk)]
        for batch in _batches([*lacking, *filter(index.has, due(index.chunks))], _STORE_BATCH):
            reachable = await self._load(index, batch)
            await self._compute(index, batch)
            await asyncio.sleep(0)  # neither may have waited
            if index is not self._index:
                return
            with suppress(StoreError):
                if reachable and (vectors := index.vectors(due(batch))):
                    await self._store.put_embeddings(vectors, started)
                    self._saved.update(dict.fromkeys(vectors, started))
        if index is self._index and not due(index.chunks):
            with suppress(StoreError):
                await self._store.delete_embeddings(started - KEEP_SECONDS)

    async def _load(self, index: ChunkIndex, chunks: Sequence[Chunk]) -> bool:
        """Gives the index those of their embeddings that are stored, and says whether the store answered."""
        try:
            records = await self._store.get_embeddings([chunk.digest for chunk in chunks]) if chunks else []
        except StoreError:
            return False
        vectors = {record.name: record.vector for record in records if record.vector is not None}
        index.add(vectors)
        if index is self._index:
            self._saved.update({record.name: record.time for record in records if record.name in vectors})
        return True

    async def _compute(self, index: ChunkIndex, chunks: Sequence[Chunk]) -> None:
        for batch in _batches(chunks, _EMBED_BATCH):
            if lacking := [chunk for chunk in batch if not index.has(chunk)]:
                vectors = await self._embed([chunk.whole for chunk in lacking])
                index.add({chunk.digest: vector for chunk, vector in zip(lacking, vectors, strict=True)})


def _batches(chunks: Sequence[Chunk], size: int) -> Iterator[Sequence[Chunk]]:
    return (chunks[at : at + size] for at in range(0, len(chunks), size))
