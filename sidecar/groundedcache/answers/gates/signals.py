"""The numbers from which the scorer judges whether a cached answer serves a question in other words.

None rests on a word list or a stemmer, so they mean the same in every language. Signals come in groups, which the
fitting drops one at a time to show that each earns its place. A name that starts with + can only raise the score and
one that starts with - can only lower it, which keeps a small model from learning accidents of its data. Any change
here needs a new fit.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from operator import itemgetter
from typing import Self

import numpy as np

from groundedcache.answers.gates.citations import without_marks
from groundedcache.answers.gates.reading import Reader, Reading, Vector
from groundedcache.domain.memo import text_memo
from groundedcache.domain.query import Query
from groundedcache.text.lang.terms import UNSPACED
from groundedcache.text.sentences import sentences

Signals = dict[str, float]

_NOT_A_WORD = re.compile(r"\W+")
_MOST_CHUNKS, _CHUNK_CHARACTERS, _MOST_SENTENCES, _ANSWER_CHARACTERS = 32, 4000, 200, 8000
_LEAST_STEM, _LONGEST_ENDING = 4, 3
_TINY = 1e-6


@dataclass(frozen=True)
class Passage:
    """A text in lower case with a space around each word, so that a stem is found in it as a substring."""

    text: str
    sentences: list[str]
    words: frozenset[str]


@dataclass(frozen=True)
class Side:
    """One of the two questions. Each array has a number for each of its words."""

    reading: Reading
    meanings: Vector
    stems: list[str]
    match: Vector
    """The cosine of the nearest word in the other question."""
    own: Vector
    """1 if the other question lacks the word, else 0."""
    in_answer: Vector
    in_evidence: Vector

    def share(self, values: Vector) -> float:
        """The mean over the words, with rare ones counting most."""
        return float(values @ self.reading.weights / self.reading.weights.sum())

    def total(self, values: Vector) -> float:
        return float(values @ self.reading.weights)

    def worst(self, values: Vector) -> float:
        return float((values * self.reading.weights).max())


@dataclass(frozen=True)
class Pair:
    old: Side
    new: Side
    answer: Reading
    said: Passage
    """The whole answer, where `answer` is its start."""
    meanings: Vector
    """Those of the answer's words."""
    chunks: list[Passage]
    evidence: str

    @classmethod
    def read(cls, cached: Query, answer: str, asked: Query, reader: Reader) -> Self:
        answer = without_marks(answer[:_ANSWER_CHARACTERS])
        old, new, reply = reader.question(cached.question), reader.question(asked.question), reader.answer(answer)
        chunks = [_passage(chunk.whole[:_CHUNK_CHARACTERS]) for chunk in asked.evidence[:_MOST_CHUNKS]]
        said, evidence = _passage(answer), "".join(chunk.text for chunk in chunks)
        olds, news = old.halves.astype(np.float32), new.halves.astype(np.float32)
        cosines = olds @ news.T

        def side(reading: Reading, meanings: Vector, match: Vector, other: Reading) -> Side:
            stems = _stems(reading.words)
            own = 1 - _found(stems, _joined(other.words))
            return Side(reading, meanings, stems, match, own, _found(stems, said.text), _found(stems, evidence))

        sides = side(old, olds, cosines.max(axis=1), new), side(new, news, cosines.max(axis=0), old)
        return cls(*sides, reply, said, reply.halves.astype(np.float32), chunks, evidence)

    @property
    def sides(self) -> tuple[tuple[str, Side], ...]:
        return ("old", self.old), ("new", self.new)


@text_memo(512)
def _passage(text: str) -> Passage:
    spaced = [f" {_NOT_A_WORD.sub(' ', sentence.lower())} " for sentence in sentences(text) or [""]]
    return Passage(whole := "".join(spaced), spaced, frozenset(whole.split()))


def _stems(words: Iterable[str]) -> list[str]:
    return list(map(_stem, words))


@text_memo(8192)
def _stem(word: str) -> str:
    if UNSPACED.match(word):
        return word
    is_whole = len(word) < _LEAST_STEM or not word.isalpha()
    return f" {word} " if is_whole else f" {word[: max(_LEAST_STEM, len(word) - _LONGEST_ENDING)]}"


def _joined(words: Sequence[str]) -> str:
    text = f" {' '.join(words)} "
    return text + "".join(words) if UNSPACED.search(text) else text


def _found(stems: Iterable[str], text: str) -> Vector:
    return np.array([stem in text for stem in stems], np.float32)


def likeness(pair: Pair) -> Signals:
    """How well each word of one question is matched in the other. One bad match is a small edit that matters."""
    found = {"+cosine": float(pair.old.reading.vector @ pair.new.reading.vector)}
    for name, side in pair.sides:
        found[f"+{name} mean match"] = side.share(side.match)
        found[f"+{name} worst match"] = float(side.match.min())
        found[f"-{name} largest loss"] = side.worst(1 - side.match)
        found[f"-{name} own loss"] = side.total((1 - side.match) * side.own)
    found["+first words"] = float(pair.old.meanings[0] @ pair.new.meanings[0])
    found["+last words"] = float(pair.old.meanings[-1] @ pair.new.meanings[-1])
    return found


def edit(pair: Pair) -> Signals:
    """A question that keeps all but a word or two was changed on purpose. A free rewording keeps little."""
    old, new = pair.old, pair.new
    matcher = SequenceMatcher(None, old.stems, new.stems, autojunk=False)
    in_order = sum(block.size for block in matcher.get_matching_blocks())
    own = float(old.own.sum()), float(new.own.sum())
    steps = [step for step in matcher.get_opcodes() if step[0] != "equal"]
    inside = ends = replaced = 0.0
    for kind, start, stop, other_start, other_stop in steps:
        weight = float(old.reading.weights[start:stop].sum() + new.reading.weights[other_start:other_stop].sum())
        if kind == "replace":
            replaced = max(
                replaced, float(1 - min(old.match[start:stop].min(), new.match[other_start:other_stop].min()))
            )
        elif start and stop < len(old.stems):
            inside += weight
        else:
            ends += weight
    found = {
        "inserted inside": inside,
        "inserted at the ends": ends,
        "-worst replacement": replaced,
        "+shared letters": SequenceMatcher(None, _joined(old.reading.words), _joined(new.reading.words)).quick_ratio(),
        "shared order": matcher.ratio(),
        "edits": len(steps),
        "own words": sum(own),
        "fewer own words": min(own),
        "moved words": min(len(old.stems) - own[0], len(new.stems) - own[1]) - in_order,
        "-numbers": sum(any(map(str.isdigit, word)) for word in {*old.reading.words} ^ {*new.reading.words}),
    }
    for name, side in pair.sides:
        found[f"{name} length"] = float(side.reading.weights.sum())
        found[f"{name} own"], found[f"{name} own share"] = side.total(side.own), side.share(side.own)
    return found


def answer_fit(pair: Pair) -> Signals:
    """A long answer covers a neighbouring question if it is as near to that as to its own."""
    opening = pair.meanings[: pair.answer.opening].mean(axis=0)
    opening /= np.linalg.norm(opening)
    found: Signals = {"answer length": min(len(pair.answer.words), 40)}
    for name, side in pair.sides:
        match = (side.meanings @ pair.meanings.T).max(axis=1)
        found[f"{name} answer match"] = side.share(match)
        found[f"{name} answer loss"] = side.worst(1 - np.maximum(match, side.match))
        found[f"{name} answer cosine"] = float(pair.answer.vector @ side.reading.vector)
        found[f"{name} opening cosine"] = float(opening @ side.reading.vector)
        found[f"{name} in answer"] = side.share(side.in_answer)
        found[f"-{name} unanswered loss"] = side.worst(side.own * (1 - side.in_answer) * (1 - side.match))
    for name in ("answer match", "answer cosine", "opening cosine", "in answer"):
        found[f"+{name} lost"] = min(0, found[f"new {name}"] - found[f"old {name}"])
    return found


def evidence_fit(pair: Pair) -> Signals:
    """Whether both questions point at the same sentences, and whether the evidence has anything else to ask about."""
    lines = [line for chunk in pair.chunks for line in chunk.sentences][:_MOST_SENTENCES] or [""]
    found, matches = {}, []
    for name, side in pair.sides:
        held = np.array([[stem in line for stem in side.stems] for line in lines], np.float32)
        matches.append(held / np.maximum(held.sum(axis=0), 1) @ side.reading.weights + _TINY)
        unanswered = side.own * (1 - side.in_answer)
        found[f"{name} in evidence"] = side.share(side.in_evidence)
        found[f"-{name} own in evidence alone"] = side.total(unanswered * side.in_evidence)
        found[f"{name} own nowhere"] = side.total(unanswered * (1 - side.in_evidence))
    old, new = matches
    # An answer that draws on two chunks with one subject covers that subject, however it is asked about.
    ranked = sorted(
        ((len(c.words & pair.said.words) / (len(c.words) or 1), c.words) for c in pair.chunks), key=itemgetter(0)
    )
    (told, one), (_, other) = ranked[-2:] if len(ranked) > 1 else [(0, frozenset[str]())] * 2
    subject = _joined(sorted(one & other))
    return found | {
        "+same sentences": float(old @ new / (np.linalg.norm(old) * np.linalg.norm(new))),
        "+same best sentence": float(new[old.argmax()] / new.max()),
        "second chunk told": told,
        "+subject's words": min(sum(len(word) >= _LEAST_STEM for word in one & other - pair.said.words), 4),
        "+old on the subject": pair.old.share(_found(pair.old.stems, subject)),
        "+new on the subject": pair.new.share(_found(pair.new.stems, subject)),
        "+shared heading": len({chunk.sentences[0] for chunk in pair.chunks}) < len(pair.chunks),
    }


def echo(pair: Pair) -> Signals:
    """How far the answer was cut to fit its own question, as by repeating it or by opening with Yes or No."""
    answer, old, opening = pair.answer, pair.old, slice(pair.answer.opening)
    lead = (pair.meanings @ old.meanings.T).max(axis=1) - (pair.meanings @ pair.new.meanings.T).max(axis=1)
    grounded = _found(_stems(answer.words), pair.evidence) * answer.weights
    found = {
        "-largest echo": float((lead * answer.weights).max()),
        "-opening echo": float(lead[opening].max()),
        "-mean echo": float(lead @ answer.weights / answer.weights.sum()),
        "first clause": min(answer.first_clause, 8),
        "grounded": float(grounded.sum() / answer.weights.sum()),
        "opening grounded": float(grounded[opening].sum() / answer.weights[opening].sum()),
    }
    for name, side in ("-old", old), ("new", pair.new):
        found[f"{name} own in answer"] = side.total(side.own * side.in_answer)
        found[f"{name} own in opening"] = side.total(side.own * _found(side.stems, _joined(answer.words[opening])))
    return found


GROUPS = (likeness, edit, answer_fit, evidence_fit, echo)


def manner(answer: Reading) -> Vector:
    """How a text opens and goes on, which is what the probes read."""
    meanings = answer.halves.astype(np.float32)
    parts = meanings[0], meanings[: answer.opening].mean(axis=0), meanings.mean(axis=0), [1]
    return np.concatenate(parts, dtype=np.float32)
