"""What a gate is, what it is given, and the loop that runs a profile's gates."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from groundedcache.domain.entry import Entry
from groundedcache.domain.query import Query
from groundedcache.domain.verdict import Check, Reason, Verdict

# Scores are floats, and a cosine of 0.9999999 must meet a threshold of 1.
_ROUNDING = 1e-6


class UndecidedError(Exception):
    """A gate needs something that only a running sidecar has. `explain` shows the message."""


@dataclass(frozen=True)
class Aids:
    think: Callable[..., Awaitable[Any]]
    """Calls a function with its arguments where it holds up no other request."""
    score: Callable[[Entry, Query, float], Awaitable[float]]
    """The scorer's estimate, worked out as closely as it takes to compare it with the given confidence."""
    contradicts_evidence: Callable[[Entry], Awaitable[bool]]
    judge: Callable[[str], Awaitable[bool]]
    """Puts a yes-or-no question about the request to the upstream model."""


@dataclass(frozen=True)
class Trial:
    """One entry, tried for one request."""

    entry: Entry
    query: Query
    similarity: float
    """The cosine of the two questions."""
    retyped: bool
    """Whether the two questions differ only in case, spacing and courtesy."""
    aids: Aids

    @property
    def answer(self) -> str:
        if not self.entry.answer:
            raise UndecidedError("it depends on the cached answer: give that with --answer")
        return self.entry.answer


class Gate:
    name: ClassVar[Reason]

    async def check(self, trial: Trial) -> Check | None:
        """None if the gate does not apply."""
        raise NotImplementedError

    def scored(self, score: float, threshold: float, detail: str = "") -> Check:
        return Check(self.name, threshold == 0 or score >= threshold - _ROUNDING, score, threshold, detail)

    def ruled(self, passed: bool, detail: str = "") -> Check:
        return Check(self.name, passed, float(passed), 1.0, detail)


async def run(gates: Iterable[Gate], trial: Trial) -> Verdict:
    """Stops at the first gate that fails."""
    checks = []
    for gate in gates:
        if check := await gate.check(trial):
            checks.append(check)
            if not check.passed:
                break
    return Verdict(tuple(checks))
