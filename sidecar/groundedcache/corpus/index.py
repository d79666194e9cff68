"""Holds one version of the corpus, with the embeddings that it has so far.

Search runs here and not in Qdrant, so a request keeps its evidence while Qdrant is down or empty, and can never get a
chunk of another version that some other replica stored.
"""

from collections.abc import Iterable, Mapping

import numpy as np
from cachetools import LRUCache

from groundedcache.domain.query import Chunk
from groundedcache.store.records import Vector
from groundedcache.text.chunking import chunk_document
from groundedcache.text.postings import Postings

_WORD_WEIGHT = 0.15 / 1000
"""Holding all of the question's words adds this to a cosine. More helps quotations, and harms plain words."""


class ChunkIndex:
    def __init__(self, documents: Mapping[str, str], previous: "ChunkIndex | None") -> None:
        """This blocks. It takes what has not changed, both chunks and embeddings, from `previous`."""
        known = previous._documents if previous else {}
        self._documents: dict[str, tuple[str, list[Chunk]]] = {
            name: known[name] if name in known and known[name][0] == text else (text, chunk_document(name, text))
            for name, text in sorted(documents.items())
        }
        distinct: dict[str, Chunk] = {}
        for _, chunks in self._documents.values():
            for chunk in chunks:
                distinct.setdefault(chunk.digest, chunk)
        self.chunks = list(distinct.values())
        self._rows = {digest: row for row, digest in enumerate(distinct)}
        self._words = Postings(chunk.whole for chunk in self.chunks)
        self._embedded = np.zeros(len(self.chunks), bool)
        self._matrix: Vector | None = None
        self.found = LRUCache[tuple[str, int], tuple[Chunk, ...]](2048)
        """This gives a retyped question the same chunks, and so the same cached answer. The paper also reuses them
        within a cosine of 0.92, but questions that differ in a year or a name are often closer."""
        self.add(previous.vectors(self.chunks) if previous else {})

    @property
    def complete(self) -> bool:
        return bool(self._embedded.all())

    def has(self, chunk: Chunk) -> bool:
        """Says whether it holds this chunk's embedding."""
        return chunk.digest in self._rows and bool(self._embedded[self._rows[chunk.digest]])

    def add(self, vectors: Mapping[str, Vector]) -> None:
        for digest, vector in vectors.items():
            if self._matrix is None:
                self._matrix = np.zeros((len(self.chunks), len(vector)), np.float32)
            # Rounded as the store rounds, so that a replica that embedded it ranks like one that loaded it.
            self._matrix[self._rows[digest]] = vector.astype(np.float16)
            self._embedded[self._rows[digest]] = True

    def vectors(self, chunks: Iterable[Chunk]) -> dict[str, Vector]:
        matrix = self._matrix
        return {} if matrix is None else {c.digest: matrix[self._rows[c.digest]] for c in chunks if self.has(c)}

    def promising(self, question: str, limit: int) -> list[Chunk]:
        """Gives the chunks with no embedding yet among those that share most words with the question. It blocks."""
        lacking = [self.chunks[row] for row in np.flatnonzero(~self._embedded)]
        best = lacking if len(lacking) <= limit else self.search(question, None, limit)
        return [chunk for chunk in best if not self.has(chunk)]

    def search(self, question: str, vector: Vector | None, top_k: int) -> tuple[Chunk, ...]:
        """Ranks the embedded chunks by cosine and shared words, or with no vector all by words alone. It blocks."""
        scores, among = _WORD_WEIGHT * self._words.coverage(question), self._embedded | (vector is None)
        if vector is not None and self._matrix is not None:
            scores += np.einsum("ij,j->i", self._matrix, vector)  # Unlike BLAS, it starts no threads.
        rows = np.flatnonzero(among)
        return tuple(self.chunks[row] for row in rows[np.argsort(-scores[rows], kind="stable")[:top_k]])
