"""A gate checks one thing about a trial, and `run` takes a trial through a profile's gates."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from groundedcache.answers.gates.reading import Reader
from groundedcache.domain.entry import Candidate, Entry
from groundedcache.domain.query import Query
from groundedcache.domain.verdict import Check, Reason, Verdict

# Scores are floats, and a cosine of 0.9999999 must meet a threshold of 1.
_ROUNDING = 1e-6


class UndecidedError(Exception):
    """A gate needs something that only a running sidecar has. `explain` shows the message."""


@dataclass(frozen=True)
class Trial:
    """A trial is one entry, tried for one request."""

    entry: Entry
    query: Query
    similarity: float
    """This is the cosine of the two questions."""
    retyped: bool
    """The two questions differ only in case, spacing and courtesy."""
    reader: Reader
    neighbours: Sequence[Candidate] = ()
    """Witnesses are sought among these, which are the entries nearest to the request."""

    @property
    def answer(self) -> str:
        if not self.entry.answer:
            raise UndecidedError("it depends on the cached answer: give that with --answer")
        return self.entry.answer


class Gate:
    name: ClassVar[Reason]

    def check(self, trial: Trial) -> Check | None:
        """A gate that does not apply gives None. It may block while the embedder reads."""
        raise NotImplementedError

    def scored(self, score: float, threshold: float, detail: str = "") -> Check:
        return Check(self.name, threshold == 0 or score >= threshold - _ROUNDING, score, threshold, detail)

    def ruled(self, passed: bool, detail: str = "", *, appealable: bool = False) -> Check:
        return Check(self.name, passed, float(passed), 1.0, detail, appealable=appealable)


def run(gates: Iterable[Gate], trial: Trial) -> Verdict:
    """Only a final failure ends the run, so that an appeal is made only for an entry that is otherwise fit."""
    checks = []
    for gate in gates:
        if check := gate.check(trial):
            checks.append(check)
            if not (check.passed or check.appealable):
                break
    return Verdict(tuple(checks))
