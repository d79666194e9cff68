"""Small talk is a turn that says nothing: a greeting, "I have a question", or a reply in kind.

Each clause must be one of the examples, or be like some of them both as a whole and in every word. A name, a topic or
an instruction adds a word that those examples lack, however little it moves the whole. In doubt, a turn says something.
"""

import re
import threading
import unicodedata
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import numpy as np
import yaml

from groundedcache.answers.gates.reading import Reader, Reading, Vector

LONGEST_TURN = 160
LIKE_AS_A_WHOLE, LIKE_IN_EACH_WORD = 0.93, 0.925
_NEAREST = 8
_BREAKS = re.compile(r"(?:[:;]-?\)|[.,!?;:…¡¿~\n。、，！？～،؟।—–👋🙂😊😀😃😄☺🙏\ufe0f]| - )+")
_JOINERS = re.compile(r"[\s'’-]")

Examples = Mapping[str, Mapping[str, str]]
"""These are clauses parted by "|", by language and then by role."""


class SmallTalk:
    """It is thread-safe. The examples are embedded when a clause first needs that."""

    def __init__(self, examples: Examples) -> None:
        user, own = (" | ".join(by[role] for by in examples.values()).split(" | ") for role in ("user", "assistant"))
        self._clauses = {"user": user, "assistant": user + own}
        self._known = {role: set(map(_spelling, clauses)) for role, clauses in self._clauses.items()}
        self._stock = self._known["assistant"] - self._known["user"]
        self._readings: list[Reading] = []
        self._vectors: Vector | None = None
        self._lock = threading.Lock()

    def doubts(self, role: str, turn: str) -> list[str] | None:
        """Only the embedder can clear these clauses. None means that the turn surely says something."""
        if len(turn) > LONGEST_TURN or role not in self._known:
            return None
        if not (clauses := _clauses(turn)) or not all(map(_is_only_words, clauses)):
            return None
        return [clause for clause in clauses if _spelling(clause) not in self._known[role]]

    def says_nothing(self, role: str, turn: str, reader: Reader) -> bool:
        """It blocks while the embedder reads."""
        if (doubts := self.doubts(role, turn)) is None:
            return False
        found = (self.likeness(role, clause, reader) for clause in doubts)
        return all(whole >= LIKE_AS_A_WHOLE and word >= LIKE_IN_EACH_WORD for whole, word in found)

    def particulars(self, role: str, turn: str) -> list[str]:
        """Any clause may be one asker's own, but for an assistant's stock phrases."""
        return [clause for clause in _clauses(turn) if role == "user" or _spelling(clause) not in self._stock]

    def likeness(self, role: str, clause: str, reader: Reader) -> tuple[float, float]:
        """The result is the cosine with the nearest example, and that of the word which the nearest few match worst."""
        with self._lock:
            if self._vectors is None:
                self._readings = [reader.answer(example.lower()) for example in self._clauses["assistant"]]
                self._vectors = np.array([example.vector for example in self._readings])
        reading = reader.answer(clause.lower())
        wholes = self._vectors[: len(self._clauses[role])] @ reading.vector
        words = np.concatenate([self._readings[at].halves for at in np.argsort(-wholes)[:_NEAREST]], dtype=np.float32)
        return float(wholes.max()), float((reading.halves.astype(np.float32) @ words.T).max(axis=1).min())


def shipped_examples() -> Examples:
    examples: Examples = yaml.load(files(__package__).joinpath("small_talk.yaml").read_text("utf-8"), yaml.CSafeLoader)
    return examples


@cache
def shipped() -> SmallTalk:
    return SmallTalk(shipped_examples())


def _clauses(turn: str) -> list[str]:
    return [clause.strip() for clause in _BREAKS.split(turn) if clause.strip()]


def _spelling(clause: str) -> str:
    return _JOINERS.sub("", clause).casefold()


def _is_only_words(clause: str) -> bool:
    """A digit, a flag or an invisible character may say something that the embedder does not read as a word."""
    return all(unicodedata.category(letter)[0] in "LM" for letter in _JOINERS.sub("", clause))
