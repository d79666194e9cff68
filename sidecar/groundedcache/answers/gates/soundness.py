"""A refusal, a model's mistake, or an answer that a crafted question planted must not spread to other wordings."""

import re

from groundedcache.answers import claims
from groundedcache.answers.gates.citations import without_marks
from groundedcache.answers.gates.runner import Gate, Trial
from groundedcache.answers.gates.scorer import fitted
from groundedcache.answers.gates.signals import is_quotation
from groundedcache.domain.memo import text_memo
from groundedcache.domain.query import Query
from groundedcache.domain.verdict import Check, Reason

_ADDRESS = re.compile(r"(?<![a-z0-9-])(?:www\.)?((?:[a-z0-9-]{2,63}\.){1,8}[a-z]{2,24})(?![a-z0-9])")


class SoundAnswer(Gate):
    name = Reason.UNSOUND_ANSWER

    def check(self, trial: Trial) -> Check | None:
        if trial.retyped:
            return None
        answer = without_marks(trial.answer)
        if fitted().finds("none", trial.reader.answer(answer)) and not is_quotation(answer, trial.entry.query):
            return self.ruled(False, "the reply declines, or found nothing")
        fault = fault_of(trial.answer, trial.entry.query)
        return self.ruled(not fault, fault)


def fault_of(answer: str, query: Query) -> str:
    """A fault says how the answer is at odds with its own evidence. It is "" if there is none."""
    given = tuple(f"{chunk.whole.strip()}\n{chunk.source} {chunk.label}" for chunk in query.evidence)
    return _fault(answer, given)


@text_memo(1024, longest=16_000)
def _fault(answer: str, given: tuple[str, ...]) -> str:
    if not set(_ADDRESS.findall(answer.lower())) <= set(_ADDRESS.findall(" ".join(given).lower())):
        return "the answer gives an address that its evidence lacks"
    passages = [text.rpartition("\n")[0] for text in given]
    return "the answer contradicts its own evidence" if claims.plainly_contradicts(answer, passages) else ""
