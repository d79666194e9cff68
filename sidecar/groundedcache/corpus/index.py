"""One version of the corpus, with the embeddings that it has so far.

Search runs here and not in Qdrant, so a request keeps its evidence while Qdrant is down or empty, and can never get a
chunk of another version that some other replica stored.
"""

from collections.abc import Iterable, Mapping

import numpy as np

from groundedcache.domain.query import Chunk
from groundedcache.store.records import Vector
from groundedcache.text.chunking import chunk_document
from groundedcache.text.postings import Postings

_WORD_WEIGHT = 0.15 / 1000
"""What holding all of the question's words adds to a cosine. More helps quotations, and harms plain words."""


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
        if previous:
            kept = [chunk for chunk in self.chunks if previous.has(chunk)]
            self.add(previous.vectors(kept))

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
        return lacking if len(lacking) <= limit else [c for c in self.match(question, limit) if not self.has(c)]

    def match(self, question: str, top_k: int) -> tuple[Chunk, ...]:
        """Gives the best chunks by shared words alone. It blocks."""
        return tuple(self.chunks[row] for row in np.argsort(-self._words.coverage(question), kind="stable")[:top_k])

    def search(self, question: str, vector: Vector, top_k: int) -> tuple[Chunk, ...]:
        """Gives the best of the embedded chunks, by cosine and shared words together. It blocks."""
        if self._matrix is None:
            return ()
        embedded = np.flatnonzero(self._embedded)
        cosines = np.einsum("ij,j->i", self._matrix, vector)  # unlike BLAS, it starts no threads
        scores = (cosines + _WORD_WEIGHT * self._words.coverage(question))[embedded]
        return tuple(self.chunks[row] for row in embedded[np.argsort(-scores, kind="stable")[:top_k]])
