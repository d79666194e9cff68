"""Safe's gate on the question. Rules settle the clear cases either way, and the scorer or the judge takes the rest."""

import re
from dataclasses import dataclass

from groundedcache.answers.gates.differences import RULES, case_matters
from groundedcache.answers.gates.edits import asides, is_pointed
from groundedcache.answers.gates.runner import Gate, Trial
from groundedcache.answers.gates.scorer import Scorer, fitted
from groundedcache.answers.gates.signals import Pair
from groundedcache.domain.query import Query
from groundedcache.domain.verdict import Check, Reason
from groundedcache.resources.gates import Verifier
from groundedcache.text.lang.retyping import bare
from groundedcache.text.lang.terms import term_set

LONGEST_COMPARED = 400
SHORTLISTED = 0.1
"""The lowest score at which the judge is asked."""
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
        scorer, reader, judged = fitted(), trial.reader, self.verifier == "Judge"
        old, new = (reader.question(each.question).words for each in (entry.query, query))
        if (added := asides(old, new)) and all(scorer.finds("courtesy", reader.answer(words)) for words in added):
            return self.ruled(True, "only courtesy differs, by the scorer")
        pair = Pair.read(entry.query, trial.answer, query, reader)
        score = scorer.score(pair)
        appealable = judged and score >= SHORTLISTED
        if self.confidence and (doubt := _doubt(pair, trial.answer, scorer)):
            return self.ruled(False, doubt, appealable=appealable)
        passed = score >= self.confidence
        return Check(self.name, passed, score, self.confidence, "by the scorer", True, appealable and not passed)


def _doubt(pair: Pair, answer: str, scorer: Scorer) -> str | None:
    """Why no score can be trusted for this pair, if none can."""
    if is_pointed(pair.old.reading.words, pair.new.reading.words, scorer.idle):
        return "a small edit may change what is asked"
    if is_fragment(answer, len(pair.answer.words)):
        return "the answer is too brief to show what it answers"
    return "the answer opens with a Yes or No, or speaks to its asker" if scorer.finds("own", pair.answer) else None


def is_fragment(answer: str, words: int) -> bool:
    """A bare name, date or phrase looks as fit for a neighbouring question as for its own."""
    return words < _LEAST_WORDS or (words < _LEAST_UNPUNCTUATED and not _SENTENCE_END.search(answer))


def refusal(old: Query, new: Query) -> str | None:
    """The rule that keeps two wordings apart whatever their score, if there is one."""
    one, other = bare(old.question), bare(new.question)
    if max(len(one), len(other)) > LONGEST_COMPARED or "`" in one + other:
        return "long questions and code must match word for word"
    return next((rule for rule, differ in RULES.items() if differ(one, other)), None)
