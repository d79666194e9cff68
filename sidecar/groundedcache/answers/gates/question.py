"""Safe's gate on the question. Rules settle the clear cases either way, and the scorer or the judge takes the rest."""

from dataclasses import dataclass

from groundedcache.answers.gates.differences import RULES, case_matters
from groundedcache.answers.gates.runner import Gate, Trial
from groundedcache.answers.gates.scorer import fitted
from groundedcache.answers.gates.signals import Pair
from groundedcache.domain.query import Query
from groundedcache.domain.verdict import Check, Reason
from groundedcache.resources.gates import Verifier
from groundedcache.text.lang.retyping import bare

LONGEST_COMPARED = 400
SHORTLISTED = 0.1
"""The lowest score at which the judge is asked."""


@dataclass(frozen=True)
class SameQuestion(Gate):
    name = Reason.SAME_QUESTION
    confidence: float
    verifier: Verifier

    def check(self, trial: Trial) -> Check:
        entry, query = trial.entry, trial.query
        if case_matters(bare(entry.query.question), bare(query.question), query):
            return self.ruled(False, "case tells two terms apart")
        if trial.retyped:
            return self.ruled(True, "only case, spacing or courtesy differs")
        if rule := refusal(entry.query, query):
            return self.ruled(False, rule)
        if self.verifier == "None":
            return self.ruled(False, "the wording differs, and there is no verifier")
        score = fitted().score(Pair.read(entry.query, trial.answer, query, trial.reader))
        passed = score >= self.confidence
        appealable = not passed and self.verifier == "Judge" and score >= SHORTLISTED
        return Check(self.name, passed, score, self.confidence, "by the scorer", estimated=True, appealable=appealable)


def refusal(old: Query, new: Query) -> str | None:
    """The rule that keeps two wordings apart whatever their score, if there is one."""
    one, other = bare(old.question), bare(new.question)
    if max(len(one), len(other)) > LONGEST_COMPARED or "`" in one + other:
        return "long questions and code must match word for word"
    return next((rule for rule, differ in RULES.items() if differ(one, other)), None)
