"""The same-question verifier, for rewordings that no rule settles.

An extractive reader answers both questions from the evidence. The entry is served if it marks the same words for
both, and the cached answer says those words and little else. A small reader finds an answer to almost anything, so
an entailment model must see no conflict between the questions, and each word that only one of them has must be
accounted for: by the evidence around the answer, or by the other question.

A span says little about a long answer or a yes or no. Those are reused only if the questions have the very same
terms and entail each other.
"""

from dataclasses import dataclass
from typing import Protocol

from groundedcache.domain.entry import Entry
from groundedcache.domain.query import Query
from groundedcache.domain.verdict import Check, Reason
from groundedcache.gates.agreement import is_negated
from groundedcache.gates.english import Reading, Sort, Term
from groundedcache.gates.english_rules import own_terms, read_pair
from groundedcache.gates.lexicon import FRAMING_STEMS, LIGHT_STEMS, with_synonyms
from groundedcache.gates.passage import passage, setting
from groundedcache.gates.published import answer_words
from groundedcache.gates.question import bare
from groundedcache.text.sentences import sentences
from groundedcache.text.words import Words, language, numbers, vocabulary

_COMPATIBLE = 0.8
_EQUIVALENT = 0.8
_IMPLIED = 0.5
_CONFIDENT = 0.3
_RIVAL = 0.5
_MOST_LOOSE_WORDS = 2
_LONGEST_ANSWER = 320
_MOST_ANSWER_SENTENCES = 2
_UNSOURCED_SHARE = 0.25


class Reader(Protocol):
    def read(self, question: str, passage: str) -> tuple[str, float]:
        """The words of the passage that answer the question, and their probability."""

    def relate(self, premise: str, hypothesis: str) -> tuple[float, float]:
        """The probabilities that the first question contradicts the second, and that it entails it."""


@dataclass(frozen=True)
class _Side:
    """One question, as it stands to the other."""

    text: str
    reading: Reading
    own: tuple[Term, ...]
    conflict: float
    implied: float
    """The probability that the other question entails this one."""

    @property
    def words(self) -> Words:
        return vocabulary(self.text)


def beyond_reader(entry: Entry, query: Query) -> str | None:
    """Why the reader could not settle this pair. Quick, so that such pairs never wait for it."""
    if language(query.question) != "English":
        return "the reader knows only English"
    one, other = read_pair(bare(entry.query.question), bare(query.question))
    return None if _same_terms(one, other) else _beyond_spans(entry.answer, other)


def verify(entry: Entry, query: Query, reader: Reader) -> Check:
    """Blocks for two comparisons of the questions and at most three readings of a passage of bounded length."""
    cached, asked = bare(entry.query.question), bare(query.question)
    one, other = read_pair(cached, asked)
    old = _Side(f"{cached}?", one, own_terms(one, other), *reader.relate(f"{asked}?", f"{cached}?"))
    new = _Side(f"{asked}?", other, own_terms(other, one), *reader.relate(f"{cached}?", f"{asked}?"))
    compatible = 1 - max(old.conflict, new.conflict)
    if compatible < _COMPATIBLE:
        return Check(Reason.SAME_QUESTION, False, compatible, _COMPATIBLE, "the questions conflict")
    if _same_terms(one, other) and min(old.implied, new.implied) >= _EQUIVALENT:
        return Check(Reason.SAME_QUESTION, True, compatible, _COMPATIBLE, "the questions entail each other")
    if objection := _beyond_spans(entry.answer, other) or _objection(old, new, entry.answer, query, reader):
        return Check(Reason.SAME_QUESTION, False, 0.0, _COMPATIBLE, objection)
    return Check(Reason.SAME_QUESTION, True, compatible, _COMPATIBLE, "both questions have the cached answer")


def _same_terms(one: Reading, other: Reading) -> bool:
    return one.keys == other.keys and one.kind == other.kind and one.persons == other.persons


def _beyond_spans(answer: str, asked: Reading) -> str | None:
    if asked.kind in ("truth", "statement"):
        return "no span answers this kind of question"
    if len(answer) > _LONGEST_ANSWER or len(sentences(answer.strip())) > _MOST_ANSWER_SENTENCES:
        return "the answer is too long for one span to vouch for"
    return None


def _objection(old: _Side, new: _Side, answer: str, query: Query, reader: Reader) -> str | None:
    lines = passage(query, old.words | new.words)
    text = " ".join(line.text for line in lines)
    span, confidence = reader.read(new.text, text)
    homes = [line for line in lines if span in line.text]
    if not homes or not _nested(vocabulary(span), answer_words(answer)):
        return "the reader's answer is not the cached one"
    home = max(homes, key=lambda line: len(vocabulary(line.text) & new.words))
    if _says_more(answer, home.text, new):
        return "the answer says more than one span can vouch for"
    around = with_synonyms(setting(query, home))
    if _narrows(old, new, around) or _narrows(new, old, around) or _splits_synonyms(old, new, home.text, text):
        return "one question asks for something that the other does not"
    other_span, other_confidence = reader.read(old.text, text)
    if not _same_span(span, other_span):
        return "the questions have different answers"
    narrower, broader = sorted((old, new), key=lambda side: side.implied)
    anchored = all(_is_among(term, around) for term in old.own + new.own) and len(broader.reading.keys) > 1
    if not anchored and min(confidence, other_confidence) < _CONFIDENT:
        return "the reader is unsure"
    if narrower.own and not broader.own and narrower.implied < _IMPLIED:
        rival, rival_confidence = reader.read(broader.text, text.replace(span, ""))
        if rival_confidence >= _RIVAL and not _same_span(span, rival):
            return "the broader question has another answer too"
    return None


def _narrows(side: _Side, other: _Side, around: Words) -> bool:
    """Whether a term that only this question has makes it another question, as "for students" does.

    A number or a name does unless the evidence ties it to the answer. Another word may also be implied by the other
    question, or be part of a rewording, where it stands in for something and qualifies nothing.
    """
    loose = [term for term in side.own if not _is_among(term, around)]
    explanatory = side.reading.kind in ("reason", "manner")
    if any(explanatory or term.sort is not Sort.WORD for term in loose):
        return True
    if side.implied >= _IMPLIED or not side.own:
        return False
    added = [term for term in side.own if term.typed != side.reading.focus]
    if explanatory or (not other.own and any(term in loose or term.owner in other.reading.keys for term in added)):
        return True
    qualifiers = [term for term in added if term.before in other.reading.keys or term.link in ("in", "with", "as")]
    return len(loose) > _MOST_LOOSE_WORDS or any(term in loose for term in qualifiers)


def _splits_synonyms(old: _Side, new: _Side, home: str, text: str) -> bool:
    """Words that are synonyms in general may be two things here, as a price and a fee often are."""
    dropped, added = (
        words & vocabulary(text) - LIGHT_STEMS for words in (old.words - new.words, new.words - old.words)
    )
    return bool((with_synonyms(dropped) & added | with_synonyms(added) & dropped) - vocabulary(home))


def _is_among(term: Term, words: Words) -> bool:
    typed = vocabulary(term.typed)
    return term.key in words or (bool(typed) and typed <= words)


def _nested(one: Words, other: Words) -> bool:
    return bool(one and other) and (one <= other or other <= one)


def _same_span(first: str, second: str) -> bool:
    one, other = vocabulary(first), vocabulary(second)
    return _nested(one, other) and numbers(one) == numbers(other)


def _says_more(answer: str, home: str, new: _Side) -> bool:
    """The cached answer must keep to the words of the span's sentence and of the new question."""
    said = answer_words(answer)
    extra = said - with_synonyms(vocabulary(home) | new.words) - FRAMING_STEMS
    return bool(numbers(extra)) or len(extra) > _UNSOURCED_SHARE * len(said) or is_negated(answer) > is_negated(home)
