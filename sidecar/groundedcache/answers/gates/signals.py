"""Signals are the numbers from which the scorer judges whether a cached answer serves a question in other words.

None rests on a word list or a stemmer, so they mean the same in every language. The fitting drops them one at a time,
to show that each earns its place. Any change here needs a new fit.
"""

import math
import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import reduce
from itertools import groupby
from operator import or_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from groundedcache.answers.gates.reading import Reader, Reading, Vector
from groundedcache.domain.memo import text_memo
from groundedcache.domain.query import Chunk, Query
from groundedcache.text.lang.terms import UNSPACED

_NOT_A_WORD = re.compile(r"\W+")
_WORD = re.compile(r"\S{1,40}\s*")
_MOST_CHUNKS, _MOST_PASSAGES, _MOST_CHARACTERS, _PASSAGE_BYTES = 32, 8, 8000, 1000
_LEAST_STEM, _LONGEST_ENDING = 4, 3
_TEMPERATURE, _PER_PLACE, _LAST_PLACE = 0.03, 0.5, 4
"""A passage is e times likelier to be the one asked about for this much cosine, or for two places in the ranking."""
_UNRELATED, _SIBLING = 0.72, 0.82
"""These are the cosines of two passages on different subjects, and of two on neighbouring ones."""
_VERBATIM, _LONGEST_EXTRACT = 0.9, 300
_MOST_COVER_LOST = 0.2


class Signals(NamedTuple):
    kind: str
    """An answer is "written" or a "quotation", and each kind has its own signals and weights."""
    values: dict[str, float]
    points_elsewhere: bool = False
    """The new question leans away from the passages that the answer was drawn from. That is a rule, with no weight."""


class Passage(NamedTuple):
    """A passage is a chunk, or a part of a long one."""

    text: str
    heading: str
    spaced: str
    """This is in lower case with a space around each word, so that a stem is found in it as a substring."""
    phrases: NDArray[np.uint64]


class _Retrieved(NamedTuple):
    passage: Passage
    old_place: int
    new_place: int
    told: NDArray[np.bool_]
    """This says which of the answer's phrases it has."""


def signals(cached: Query, answer: str, asked: Query, reader: Reader) -> Signals:
    """The answer must have no citation marks."""
    old, new, said = reader.question(cached.question), reader.question(asked.question), _said(answer)
    main, *others = evidence = _retrieved(cached, said, asked)
    stems = _stems(new.words)
    found = _wording(old, new, stems, said, "".join(one.passage.spaced for one in evidence))
    if _quotes(evidence):
        second = next((one.passage.heading for one in others if one.new_place != main.new_place), None)
        return Signals("quotation", found | {"one subject": main.passage.heading == second})
    if len(evidence) > _MOST_PASSAGES:  # The rivals of the answer's own passage have the most of the question's words.
        others.sort(key=lambda one: -(_found(stems, one.passage.spaced) @ new.weights))
    found |= _fit(old, new, reader.answer(answer)) | {"passage told": main.told.sum() / len(main.passage.phrases)}
    before, after, rival = _pointing(old, new, [main, *others[: _MOST_PASSAGES - 1]], reader)
    found |= {"cover": math.log(after + 0.05), "rival": rival}
    return Signals("written", found, points_elsewhere=before - after > _MOST_COVER_LOST)


def is_quotation(answer: str, query: Query) -> bool:
    """A quotation copies several passages, or much of one, word for word. It shows little of its question."""
    return _quotes(_retrieved(query, _said(answer), query))


def _retrieved(cached: Query, said: Passage, asked: Query) -> list[_Retrieved]:
    """The new request's passages are ordered by how much of each the answer has."""
    places = {chunk.digest: place for place, chunk in enumerate(cached.evidence)}
    found = [
        _Retrieved(passage, places.get(chunk.digest, _LAST_PLACE), place, _among(said.phrases, passage.phrases))
        for place, chunk in enumerate(asked.evidence[:_MOST_CHUNKS] or [Chunk("")])
        for passage in _passages(chunk.whole[:_MOST_CHARACTERS])
    ]
    return sorted(found, key=lambda one: -np.count_nonzero(one.told))


def _quotes(evidence: Sequence[_Retrieved]) -> bool:
    def is_verbatim(told: NDArray[np.bool_]) -> bool:
        return bool(np.count_nonzero(told) / len(told) > _VERBATIM)

    is_extract = len(evidence[0].told) <= _LONGEST_EXTRACT and is_verbatim(evidence[0].told)
    return not is_extract and is_verbatim(reduce(or_, (one.told for one in evidence)))


def _wording(old: Reading, new: Reading, stems: list[str], said: Passage, evidence: str) -> dict[str, float]:
    """These say how like the questions are, and what the new one names that neither the old one nor the answer does."""
    old_stems, old_text = _stems(old.words), f" {' '.join(old.words)} {''.join(old.words)}"
    unanswered = new.weights * (1 - _found(stems, old_text)) * (1 - _found(stems, said.spaced))
    return {
        "likeness": -math.log(1.01 - float(old.vector @ new.vector)),
        "unanswered word": float((unanswered * (1 - _matches(new, old)[0])).max()),
        "unanswered words of the evidence": float(unanswered @ _found(stems, evidence)),
        # A question that keeps most of another's words, and is no more like it, was changed on purpose.
        "shared order": SequenceMatcher(None, old_stems, stems, autojunk=False).ratio(),
    }


def _fit(old: Reading, new: Reading, answer: Reading) -> dict[str, float]:
    """These say how far the answer was cut to fit its own question, as a whole and by echoing its words."""
    lead = np.subtract(*_matches(answer, old, new))
    return {
        "nearness to the answer lost": min(0.0, float(answer.vector @ (new.vector - old.vector))),
        "echo": float(lead @ answer.weights / answer.weights.sum()),
    }


def _pointing(old: Reading, new: Reading, evidence: Sequence[_Retrieved], reader: Reader) -> tuple[float, float, float]:
    """A question's cover is how far it points at the passages that the answer was drawn from, the first of which leads.

    The result is the old question's cover, the new one's, and how like the first passage its nearest rival is. Cover
    tells much only where there was a choice: a neighbouring need would then have pointed at the rival.
    """
    vectors = np.array([reader.passage(one.passage.text) for one in evidence])
    drawn = (np.array([one.told.sum() for one in evidence]) + 0.1) ** 2

    def covered(question: Reading, places: list[int]) -> float:
        odds = np.exp(vectors @ question.vector / _TEMPERATURE - _PER_PLACE * np.minimum(places, _LAST_PLACE))
        return float(odds @ drawn / odds.sum() / drawn[0])

    before = covered(old, [one.old_place for one in evidence])
    after = covered(new, [one.new_place for one in evidence])
    return before, after, float(np.interp((vectors[1:] @ vectors[0]).max(initial=0), (_UNRELATED, _SIBLING), (0, 1)))


@text_memo(512)
def _passages(chunk: str) -> list[Passage]:
    """A chunk is cut between words, into equal parts that the embedder reads whole."""
    words, heading = _WORD.findall(chunk) or [""], chunk.partition("\n")[0]
    count = len(chunk.encode(errors="replace")) // _PASSAGE_BYTES + 1
    parts = groupby(enumerate(words), lambda word: word[0] * count // len(words))
    return [_passage("".join(word for _, word in part), heading) for _, part in parts]


@text_memo(256, longest=4000)
def _said(answer: str) -> Passage:
    return _passage(answer, "")


def _passage(text: str, heading: str) -> Passage:
    """A phrase is a run of eight bytes, which is about as much in any script: eight Latin letters, or three Chinese."""
    spaced = f" {_NOT_A_WORD.sub(' ', text[:_MOST_CHARACTERS].lower()).strip()} "
    data = spaced.encode().ljust(8)
    return Passage(text, heading, spaced, np.unique(np.ndarray(len(data) - 7, np.uint64, data, strides=(1,))))


def _matches(text: Reading, *others: Reading) -> list[Vector]:
    """A word's match is its cosine with the nearest word of another text."""
    meanings = text.halves.astype(np.float32)
    return [(meanings @ other.halves.astype(np.float32).T).max(axis=1) for other in others]


def _among(phrases: NDArray[np.uint64], ordered: NDArray[np.uint64]) -> NDArray[np.bool_]:
    return np.asarray(ordered.take(ordered.searchsorted(phrases), mode="clip") == phrases)


def _stems(words: Sequence[str]) -> list[str]:
    def stem(word: str) -> str:
        if UNSPACED.match(word):
            return word
        is_whole = len(word) < _LEAST_STEM or not word.isalpha()
        return f" {word} " if is_whole else f" {word[: max(_LEAST_STEM, len(word) - _LONGEST_ENDING)]}"

    return list(map(stem, words))


def _found(stems: Sequence[str], text: str) -> Vector:
    return np.array([stem in text for stem in stems], np.float32)
