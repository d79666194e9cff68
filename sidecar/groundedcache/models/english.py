"""Sentence embeddings, for the query-similarity gate, candidate search and corpus retrieval."""

from collections.abc import Sequence
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from groundedcache.models.encoder import Encoder
from groundedcache.models.folder import MODELS

# The lengths that the makers set, less the opening and closing tokens.
_WINDOWS = {"English": 254, "Multilingual": 126}
_MAX_CHARACTERS = 4096


class Embedder:
    """Text past the model's window is read in several windows and averaged, so the end of a long question counts.

    Of a very long text only the start and the end are read, which bounds the time. Similarity therefore never shows
    that two long texts are the same: the same-question gate compares them whole.
    """

    dimensions = 384

    def __init__(self, name: str, encoder: Encoder, window: int) -> None:
        self.name = name
        self._encoder, self._window = encoder, window

    @classmethod
    def load(cls, name: Literal["English", "Multilingual"]) -> Self:
        """Blocks, and downloads the model if it is absent. Raises ModelError."""
        return cls(MODELS[name].name, Encoder(MODELS[name]), _WINDOWS[name])

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit row for each text, whatever else is in the batch."""
        return np.array([self._vector(text) for text in texts], np.float32).reshape(len(texts), self.dimensions)

    def embed_words(self, words: Sequence[str]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The unit vector of a short text, and a row for each word as it is used there: zeros past the window."""
        pieces = [(index, token) for index, word in enumerate(words) for token in self._encoder.tokens(word)]
        pieces = pieces[: self._window]
        states = self._encoder.run([token for _, token in pieces])
        rows, total = np.zeros((len(words), self.dimensions), np.float32), states.sum(axis=0)
        np.add.at(rows, np.array([index for index, _ in pieces], int), states[1:-1])
        return total / np.linalg.norm(total), rows

    def _vector(self, text: str) -> NDArray[np.float32]:
        if len(text) > _MAX_CHARACTERS:
            text = f"{text[: _MAX_CHARACTERS // 2]} {text[-_MAX_CHARACTERS // 2 :]}"
        tokens = self._encoder.tokens(text)
        windows = (tokens[start : start + self._window] for start in range(0, len(tokens) or 1, self._window))
        total = np.concatenate([self._encoder.run(window) for window in windows]).sum(axis=0)
        vector: NDArray[np.float32] = total / np.linalg.norm(total)
        return vector
