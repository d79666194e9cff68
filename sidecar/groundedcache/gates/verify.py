"""The same-question verifier, for rewordings that no rule settles.

An extractive reader answers both questions from the evidence. The entry is served if it marks the same words for
both, and the cached answer says those words and little else. A small reader will find an answer to almost anything,
so each word that only one question has must also be accounted for.
"""

from collections import Counter
from typing import Protocol

from groundedcache.domain.entry import Entry
from groundedcache.domain.query import Query
from groundedcache.domain.verdict import Check, Reason
from groundedcache.gates.agreement import is_negated
from groundedcache.gates.english import read_english
from groundedcache.gates.english_rules import keys
from groundedcache.gates.lexicon import LIGHT_STEMS, with_synonyms
from groundedcache.gates.published import answer_words, chunk_words
from groundedcache.gates.question import bare
from groundedcache.text.sentences import sentences
from groundedcache.text.words import language, vocabulary

Words = frozenset[str]

CONFIDENCE = 0.3
_RIVAL_CONFIDENCE = 0.5
_LONGEST_ANSWER = 320
_MOST_ANSWER_SENTENCES = 2
_MOST_DIFFERING_WORDS = 4
_PASSAGE_CHARACTERS = 1200
_CHUNKS_READ = 4
_GROUNDED_SHARE = 0.75
_ABOUT_SOURCES = vocabulary("according based provided source document context passage states says answer")


class SpanReader(Protocol):
    def read(self, question: str, passage: str) -> tuple[str, float]:
        """The words of the passage that answer the question, and their probability."""
        ...


def beyond_reader(entry: Entry, query: Query) -> str | None:
    """Why no span could settle this pair. Quick, so that such pairs never wait for the reader."""
    if language(query.question) != "English":
        return "the reader knows only English"
    one, other = read_english(bare(entry.query.question)), read_english(bare(query.question))
    if one.kind in ("truth", "statement"):
        return "no span answers this kind of question"
    if len(entry.answer) > _LONGEST_ANSWER or len(sentences(entry.answer.strip())) > _MOST_ANSWER_SENTENCES:
        return "the answer is too long for one span to vouch for"
    if len((keys(one) ^ keys(other)) - LIGHT_STEMS) > _MOST_DIFFERING_WORDS:
        return "too many words differ"
    return None


def verify(entry: Entry, query: Query, reader: SpanReader) -> Check:
    """Blocks for up to three readings of a passage of bounded length."""
    score, objection = _examine(entry, query, reader)
    detail = objection or "both questions have the cached answer"
    return Check(Reason.SAME_QUESTION, not objection, score, CONFIDENCE, detail)


def _examine(entry: Entry, query: Query, reader: SpanReader) -> tuple[float, str | None]:
    cached, asked = bare(entry.query.question), bare(query.question)
    old, new = keys(read_english(cached)), keys(read_english(asked))
    known = frozenset().union(*map(chunk_words, query.evidence))
    if not (old ^ new) - LIGHT_STEMS <= with_synonyms(known | (old & new)) | _paired(old, new):
        return 0.0, "a word that differs is not in the evidence"
    lines = _passage(query, old | new)
    passage = " ".join(lines)
    span, confidence = reader.read(f"{asked}?", passage)
    if confidence < CONFIDENCE:
        return confidence, "the reader is unsure"
    home = max((line for line in lines if span in line), key=lambda line: len(vocabulary(line) & new), default=span)
    if objection := _unfit_answer(entry.answer, span, home, new) or _stray_word(old, new, span, home, known):
        return 0.0, objection
    other_span, other_confidence = reader.read(f"{cached}?", passage)
    if not _same_span(span, other_span):
        return 0.0, "the questions have different answers"
    if other_confidence < CONFIDENCE:
        return other_confidence, "the reader is unsure"
    if old - with_synonyms(new) - LIGHT_STEMS:
        # The new question leaves a qualifier out, so it may have more answers than the one that was cached.
        rival, rival_confidence = reader.read(f"{asked}?", passage.replace(span, ""))
        if rival_confidence >= _RIVAL_CONFIDENCE and not _same_span(span, rival):
            return 0.0, "the broader question has another answer too"
    return min(confidence, other_confidence), None


def _paired(old: Words, new: Words) -> Words:
    """The differing words that have a synonym among the other question's."""
    return (old - new) & with_synonyms(new - old) | (new - old) & with_synonyms(old - new)


def _passage(query: Query, asked: Words) -> list[str]:
    """The sentences that share the rarest words with the questions, as many as the reader takes, in their order."""
    shared = [chunk_words(chunk) & asked for chunk in query.evidence]
    spread = Counter(word for words in shared for word in words)

    def weight(words: Words) -> float:
        return sum(1 / spread[word] for word in sorted(words) if word in spread)

    ranked = sorted(range(len(shared)), key=lambda index: -weight(shared[index]))[:_CHUNKS_READ]
    lines = [(line.strip(), index) for index in sorted(ranked) for line in sentences(query.evidence[index].text)]
    scores = [weight(vocabulary(line) & asked) + weight(shared[index]) / 2 for line, index in lines]
    chosen, room = [], _PASSAGE_CHARACTERS
    for position in sorted(range(len(lines)), key=lambda position: -scores[position]):
        if 0 < len(lines[position][0]) <= room:
            chosen.append(position)
            room -= len(lines[position][0])
    return [lines[position][0] for position in sorted(chosen)]


def _same_span(one: str, other: str) -> bool:
    shorter, longer = sorted((vocabulary(one), vocabulary(other)), key=len)
    return bool(shorter) and shorter <= longer and 2 * len(shorter) >= len(longer) and not _numbers(longer - shorter)


def _numbers(words: Words) -> Words:
    return frozenset(word for word in words if word[0].isdigit())


def _unfit_answer(answer: str, span: str, home: str, asked: Words) -> str | None:
    """The cached answer must be the span, in words from the span's sentence and from the new question."""
    said, marked = answer_words(answer), vocabulary(span)
    if not marked or not (marked <= said or _same_span(answer, span)):
        return "the reader's answer is not the cached one"
    extra = said - with_synonyms(vocabulary(home) | asked) - LIGHT_STEMS - _ABOUT_SOURCES
    if _numbers(extra) or len(extra) > (1 - _GROUNDED_SHARE) * len(said) or is_negated(answer) > is_negated(home):
        return "the answer says more than one span can vouch for"
    return None


def _stray_word(old: Words, new: Words, span: str, home: str, known: Words) -> str | None:
    """A word that only one question has must describe the answer's own sentence, and not stand in for another."""
    nearby = vocabulary(home)
    paired = _paired(old, new)
    if len(paired & known) > 1 and not paired <= nearby:
        return "the evidence tells two near synonyms apart"
    dropped, added = (words - LIGHT_STEMS - paired for words in (old - new, new - old))
    if not (dropped | added) <= nearby | (with_synonyms(nearby) - known):
        return "a word that differs points elsewhere in the evidence"
    if dropped and added:
        return "one term stands in for another"
    return None
