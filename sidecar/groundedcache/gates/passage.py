"""The part of the evidence that a verifier reads, and what stands around an answer in it."""

import re
from collections import Counter
from dataclasses import dataclass

from groundedcache.domain.query import Query
from groundedcache.gates.published import chunk_words
from groundedcache.text.sentences import sentences
from groundedcache.text.words import Words, vocabulary

_CHARACTERS = 1200
_CHUNKS = 4
_EXCEPTION = re.compile(
    r"\b(?:not|no|never|cannot|except|exclu\w+|exempt|unlike|only|instead)\b|n['’]t\b", re.IGNORECASE
)


@dataclass(frozen=True)
class Line:
    text: str
    chunk: int
    position: int


def passage(query: Query, asked: Words) -> list[Line]:
    """The sentences that share the rarest words with the questions, as many as the reader takes, in their order."""
    shared = [chunk_words(chunk) & asked for chunk in query.evidence]
    spread = Counter(word for words in shared for word in words)

    def weight(words: Words) -> float:
        return sum(1 / spread[word] for word in sorted(words) if word in spread)

    best = sorted(range(len(shared)), key=lambda chunk: -weight(shared[chunk]))[:_CHUNKS]
    lines = [
        Line(text.strip(), chunk, position)
        for chunk in best
        for position, text in enumerate(sentences(query.evidence[chunk].text))
    ]
    lines.sort(key=lambda line: -weight(vocabulary(line.text) & asked) - weight(shared[line.chunk]) / 2)
    chosen, room = [], _CHARACTERS
    for line in lines:
        if 0 < len(line.text) <= room:
            chosen.append(line)
            room -= len(line.text)
    return sorted(chosen, key=lambda line: (line.chunk, line.position))


def setting(query: Query, line: Line) -> Words:
    """What a sentence is about: its own words, its chunk's, and those that most chunks have.

    A neighbour that makes an exception sets its subject apart, so it does not count.
    """
    chunk = query.evidence[line.chunk]
    neighbours = [text for text in sentences(chunk.text) if not _EXCEPTION.search(text)]
    spread = Counter(word for other in query.evidence for word in chunk_words(other))
    common = (word for word, count in spread.items() if count > max(2, len(query.evidence) / 3))
    return frozenset(common).union(*map(vocabulary, (chunk.heading, line.text, *neighbours)))
