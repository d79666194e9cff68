"""One embedder reads questions, answers, corpus chunks and prefixes in any language."""

import threading
from collections.abc import Sequence
from functools import cache

import numpy as np

from groundedcache.models.encoder import Rows, open_session
from groundedcache.models.folder import EMBEDDER, opened

_OPENING, _CLOSING, _UNKNOWN = 0, 2, 3
_WINDOW = 254
_MAX_CHARACTERS = 4096
_loading = threading.Lock()


class Embedder:
    """It is thread-safe. Text past the window is read in several windows, so the end of a long question counts.

    Of a very long text only the start and the end are read, which bounds the time. Similarity therefore never shows
    that two long texts are the same: the same-question gate compares them whole.
    """

    name = EMBEDDER.name
    dimensions = 384

    def __init__(self) -> None:
        from sentencepiece import SentencePieceProcessor

        with opened(EMBEDDER) as folder:
            self._tokenizer = SentencePieceProcessor(model_file=str(folder / EMBEDDER.tokenizer))
            self._run = open_session(folder, helpers=1)

    @staticmethod
    def load() -> "Embedder":
        """A process has one. Loading it blocks, downloads the model if it is absent, and raises ModelError."""
        with _loading:
            return _shared()

    def embed(self, texts: Sequence[str]) -> Rows:
        """Each text gets one unit row, whatever else is in the batch."""
        return np.array([self._vector(text) for text in texts], np.float32).reshape(len(texts), self.dimensions)

    def tokens(self, text: str) -> list[int]:
        """A lone surrogate, which JSON allows, reads as a question mark."""
        tokens: list[int] = self._tokenizer.encode(text.encode(errors="replace").decode())
        return tokens

    def piece(self, token: int) -> str:
        piece: str = self._tokenizer.id_to_piece(token)
        return piece

    def surprisal(self, token: int) -> float:
        """This is minus the log of the token's frequency in the hundred languages that the vocabulary came from."""
        return float(-self._tokenizer.get_score(token)) or 20.0  # The unknown token has no frequency.

    def states(self, tokens: Sequence[int]) -> Rows:
        """The first unit row is the whole text's. Then each token has one, up to the window."""
        # The model numbers the tokenizer's pieces from one higher, and has the unknown one elsewhere.
        rows = self._run([_OPENING, *(token + 1 if token else _UNKNOWN for token in tokens[:_WINDOW]), _CLOSING])[:-1]
        rows /= np.linalg.norm(rows, axis=1, keepdims=True)
        return rows

    def _vector(self, text: str) -> Rows:
        if len(text) > _MAX_CHARACTERS:
            text = f"{text[: _MAX_CHARACTERS // 2]} {text[-_MAX_CHARACTERS // 2 :]}"
        tokens = self.tokens(text)
        windows = [tokens[start : start + _WINDOW] for start in range(0, len(tokens) or 1, _WINDOW)]
        total = np.sum([self.states(window)[0] * (len(window) + 1) for window in windows], axis=0)
        vector: Rows = total / np.linalg.norm(total)
        return vector


_shared = cache(Embedder)
