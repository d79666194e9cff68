"""The embedder reads a question or an answer word by word, which is the costly part of scoring."""

import re
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol, TypeVar

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from groundedcache.domain.digest import digest
from groundedcache.text.lang.retyping import bare
from groundedcache.text.lang.terms import UNSPACED
from groundedcache.text.sentences import sentences

Vector = NDArray[np.float32]
T = TypeVar("T")

MEMORY_BYTES = 32 * 2**20
LONGEST_COMPARED = 400
_MOST_TOKENS, _MOST_CHARACTERS, _MOST_SENTENCES = 128, 2048, 32
_COMMONEST, _RAREST = 7.0, 16.0
"""A word weighs nothing at the surprisal of "the", and no more than an ordinary rare word however it is misspelt."""
_SENTENCE_END = re.compile(r"[.!?。]")
_LEAST_OPENING = 6


class Model(Protocol):
    def embed(self, texts: Sequence[str]) -> Vector: ...
    def tokens(self, text: str) -> list[int]: ...
    def piece(self, token: int) -> str: ...
    def surprisal(self, token: int) -> float: ...
    def states(self, tokens: Sequence[int]) -> Vector: ...


@dataclass(frozen=True)
class Reading:
    vector: Vector
    """This is the whole text's unit vector."""
    words: list[str]
    """They are in lower case. In a script without spaces, each of the tokenizer's pieces is a word."""
    halves: NDArray[np.float16]
    """Each word has a unit row, as it is used there."""
    weights: Vector
    """A weight says how rare its word is, from 0 to 1."""
    opening: int
    """Its first sentences have this many words, taking as many sentences as say anything."""

    @cached_property
    def manner(self) -> Vector:
        """A text's manner is how it opens and goes on, which is what the probes read."""
        meanings = self.halves.astype(np.float32)
        parts = meanings[0], meanings[: self.opening].mean(axis=0), meanings.mean(axis=0), self.vector, [1]
        return np.concatenate(parts, dtype=np.float32)


class Reader:
    """A reader remembers what it has read. It is thread-safe, and blocks while it reads anything new."""

    def __init__(self, model: Callable[[], Model], memory: int = MEMORY_BYTES) -> None:
        """`model` is called only to read, so what needs no reading works while it cannot be loaded."""
        self._model = model
        self._memory: LRUCache[tuple[str, str], Any] = LRUCache(memory, _size)
        self._lock = threading.Lock()

    def question(self, text: str) -> Reading:
        """Case and courtesy are left out, since they sway the embedder and say nothing."""
        return self._recall(_read, bare(text).lower())

    def vector(self, question: str) -> Vector:
        """Entries are found by this. The scorer's reading gives it too, so a question is embedded once."""
        return self.question(question).vector if len(question) <= LONGEST_COMPARED else self.passage(question)

    def answer(self, text: str) -> Reading:
        return self._recall(_read, text[:_MOST_CHARACTERS])

    def has_read(self, answer: str) -> bool:
        return (_read.__name__, answer[:_MOST_CHARACTERS]) in self._memory

    def has_read_question(self, text: str) -> bool:
        return (_read.__name__, bare(text).lower()) in self._memory

    def passage(self, text: str) -> Vector:
        return self._recall(_passage_vector, text)

    def sentences(self, text: str) -> Vector:
        """Each sentence gets a unit row. Those of a long text are taken several at a time."""
        return self._recall(_sentence_vectors, text)

    def surprisal(self, word: str) -> float:
        model = self._model()
        return sum(model.surprisal(token) for token in model.tokens(word[:64]) if model.piece(token) != "▁")

    def forget(self) -> None:
        with self._lock:
            self._memory.clear()

    def _recall(self, work: Callable[[str, Model], T], text: str) -> T:
        key = (work.__name__, text if len(text) <= _MOST_CHARACTERS else digest(text))
        with self._lock:
            found: T | None = self._memory.get(key)
        if found is None:
            found = work(text, self._model())
            with self._lock:
                self._memory[key] = found
        return found


def _size(found: Reading | Vector) -> int:
    """A reading's manner takes four vectors."""
    size = found.halves.nbytes + 4 * found.vector.nbytes if isinstance(found, Reading) else found.nbytes
    return 2 * _MOST_CHARACTERS + size


def _passage_vector(text: str, model: Model) -> Vector:
    return np.asarray(model.embed([text])[0])


def _sentence_vectors(text: str, model: Model) -> Vector:
    found = [sentence for sentence in sentences(text) if any(map(str.isalpha, sentence))] or [text]
    step = -(-len(found) // _MOST_SENTENCES)
    return model.embed(["".join(found[start : start + step]).strip() for start in range(0, len(found), step)])


def _read(text: str, model: Model) -> Reading:
    """Of a long text only the start is read."""
    tokens = model.tokens(text[:_MOST_CHARACTERS])[:_MOST_TOKENS]
    states = model.states(tokens)
    words: list[str] = []
    surprisals: list[float] = []
    members = np.zeros((len(tokens) or 1, len(tokens)), np.float32)
    in_word, opening = False, 0
    for place, token in enumerate(tokens):
        piece = model.piece(token)
        letters = piece.removeprefix("▁")
        if not any(map(str.isalnum, letters)):
            in_word = False
            if not opening and len(words) >= _LEAST_OPENING and _SENTENCE_END.search(letters):
                opening = len(words)
            continue
        if not in_word or letters != piece or UNSPACED.search(letters):
            words.append("")
            surprisals.append(0)
        words[-1] += letters.lower()
        surprisals[-1] += model.surprisal(token)
        members[len(words) - 1, place] = 1
        in_word = not UNSPACED.search(letters)
    if not words:
        return Reading(states[0].copy(), [""], states[:1].astype(np.float16), np.ones(1, np.float32), 1)
    meanings = members[: len(words)] @ states[1:]
    meanings /= np.linalg.norm(meanings, axis=1, keepdims=True)
    weights = np.clip((np.array(surprisals, np.float32) - _COMMONEST) / (_RAREST - _COMMONEST), 0.02, 1)
    return Reading(states[0].copy(), words, meanings.astype(np.float16), weights, opening or len(words))
