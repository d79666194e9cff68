"""In Safe's gate on the question, rules settle the clear cases either way. The scorer or the judge takes the rest."""

import re
from dataclasses import dataclass

from groundedcache.answers.gates.citations import without_marks
from groundedcache.answers.gates.differences import RULES, case_matters
from groundedcache.answers.gates.edits import asides, is_pointed
from groundedcache.answers.gates.personal import RARE
from groundedcache.answers.gates.reading import LONGEST_COMPARED, Reader
from groundedcache.answers.gates.runner import Gate, Trial
from groundedcache.answers.gates.scorer import fitted
from groundedcache.answers.gates.signals import signals
from groundedcache.domain.query import Query
from groundedcache.domain.verdict import Check, Reason
from groundedcache.resources.gates import Verifier
from groundedcache.text.lang.retyping import bare
from groundedcache.text.lang.terms import term_set, terms
from groundedcache.text.sentences import sentences

SHORTLISTED = 0.1
"""The judge is asked from this score on."""
_STEM = 5
_LEAST_WORDS, _LEAST_UNPUNCTUATED = 6, 30
_SENTENCE_END = re.compile(r"[.!?।۔](?!\w)(?! [a-z\d])|[。！？\n]")


@dataclass(frozen=True)
class SameQuestion(Gate):
    name = Reason.SAME_QUESTION
    confidence: float
    verifier: Verifier

    def check(self, trial: Trial) -> Check:
        entry, query = trial.entry, trial.query
        # In a free rewording, another case is only another writer's style.
        is_close = trial.retyped or len(term_set(entry.query.question) - term_set(query.question)) <= 1
        if is_close and case_matters(bare(entry.query.question), bare(query.question), query):
            return self.ruled(False, "case tells two terms apart")
        if trial.retyped:
            return self.ruled(True, "only case, spacing or courtesy differs")
        if rule := refusal(entry.query, query):
            return self.ruled(False, rule)
        if self.verifier == "None":
            return self.ruled(False, "the wording differs, and there is no verifier")
        scorer, reader = fitted(), trial.reader
        added = asides(*(reader.question(each.question).words for each in (entry.query, query)))
        if added and all(scorer.finds("courtesy", reader.answer(words)) for words in added):
            return self.ruled(True, "only courtesy differs, by the scorer")
        return self._estimate(entry.query, without_marks(trial.answer), query, reader)

    def _estimate(self, cached: Query, answer: str, asked: Query, reader: Reader) -> Check:
        doubt = _doubt(cached.question, asked.question, answer, reader) if self.confidence else None
        if doubt and self.verifier != "Judge":
            return self.ruled(False, doubt)
        found = signals(cached, answer, asked, reader)
        score = fitted().score(found, reader.answer(answer))
        appealable = self.verifier == "Judge" and score >= SHORTLISTED
        if doubt or (self.confidence and found.points_elsewhere):
            return self.ruled(False, doubt or "the question points at another passage", appealable=appealable)
        passed = score >= self.confidence
        return Check(self.name, passed, score, self.confidence, "by the scorer", True, appealable and not passed)


def _doubt(old: str, new: str, answer: str, reader: Reader) -> str | None:
    """A doubt is a reason why no score can be trusted for this pair."""
    scorer, reading = fitted(), reader.answer(answer)
    if is_pointed(reader.question(old).words, reader.question(new).words, scorer.idle):
        return "a small edit may change what is asked"
    if is_fragment(answer, len(reading.words)):
        return "the answer is too brief to show what it answers"
    if has_stray_sentence(old, new, answer, reader):
        return "one question has a sentence that the other and the answer pass over"
    return "the answer opens with a Yes or No, or speaks to its asker" if scorer.finds("own", reading) else None


def has_stray_sentence(old: str, new: str, answer: str, reader: Reader) -> bool:
    """An instruction or a second question may be too short to move any score, as "Reply in Polish." is."""
    for question, other in ((old, new), (new, old)):
        parts, elsewhere = sentences(bare(question)), f"{other} {answer}".lower()
        for part in parts if len(parts) > 1 else ():
            rare = [word for word in terms(part.lower()) if reader.surprisal(word) >= RARE]
            is_stray = rare and not any(word[:_STEM] in elsewhere for word in rare)
            if is_stray and not fitted().finds("courtesy", reader.answer(" ".join(reader.question(part).words))):
                return True
    return False


def is_fragment(answer: str, words: int) -> bool:
    """A bare name, date or phrase looks as fit for a neighbouring question as for its own."""
    return words < _LEAST_WORDS or (words < _LEAST_UNPUNCTUATED and not _SENTENCE_END.search(answer))


def refusal(old: Query, new: Query) -> str | None:
    """A refusal is a rule that keeps two wordings apart whatever their score."""
    one, other = bare(old.question), bare(new.question)
    if max(len(one), len(other)) > LONGEST_COMPARED or "`" in one + other:
        return "long questions and code must match word for word"
    return next((rule for rule, differ in RULES.items() if differ(one, other)), None)
