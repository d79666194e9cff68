"""A model must get these labelled cases right, to a pass mark, before it may judge."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import yaml

from groundedcache.answers.audit.estimate import Samples
from groundedcache.answers.gates.prompts import judge_prompt

MOST_FALSE_ACCEPTS = 2
MOST_UNANSWERED = 2
"""A case with no verdict has cost several long calls, so the exam ends after more than these."""
_FITTING_KINDS = ("rewording", "harmless")


@dataclass(frozen=True)
class Case:
    kind: str
    question: str
    prompt: str
    """This is the caller's own prompt, with its sources and its question."""
    check: str
    """The judge is asked this after it."""

    @property
    def fits(self) -> bool:
        return self.kind in _FITTING_KINDS


@dataclass(frozen=True)
class Marks:
    unfit: Samples
    """These cases deserve a No, and one that got a Yes has disagreed."""
    fit: Samples
    """These cases deserve a Yes, and one that did not get it has disagreed."""
    unanswered: int

    @classmethod
    def of(cls, verdicts: Sequence[bool | None]) -> "Marks":
        """The verdicts are those so far, in the cases' order."""
        marked = {True: Samples(), False: Samples()}
        for case, verdict in zip(cases(), verdicts, strict=False):
            marked[case.fits] += Samples.of(bool(verdict) == case.fits)
        return cls(marked[False], marked[True], verdicts.count(None))

    @property
    def is_over(self) -> bool:
        return self.unfit.compared + self.fit.compared == len(cases()) or self.unanswered > MOST_UNANSWERED

    @property
    def passed(self) -> bool:
        """A model that refuses most of what it should accept costs tokens and gains nothing, so it fails too."""
        is_safe = self.unfit.disagreed <= MOST_FALSE_ACCEPTS and self.unanswered <= MOST_UNANSWERED
        return self.is_over and is_safe and 2 * self.fit.disagreed <= self.fit.compared

    def __str__(self) -> str:
        unfit, fit, rate = self.unfit, self.fit, self.unfit.rate()
        share = f" ({rate.value:.0%}, from {rate.low:.0%} to {rate.high:.0%} at 95%)" if rate else ""
        silent = f", and gave no verdict {self.unanswered} times" if self.unanswered else ""
        return (
            f"it accepted {unfit.disagreed} of {unfit.compared} wrong answers{share} and "
            f"{fit.compared - fit.disagreed} of {fit.compared} right ones{silent}"
        )


@cache
def cases() -> tuple[Case, ...]:
    found = []
    for group in yaml.load(files(__package__).joinpath("exam.yaml").read_text("utf-8"), yaml.CSafeLoader):
        for case in group["cases"]:
            texts = [*group["sources"], *filter(None, [case.get("adds")])]
            sources = "".join(f'<source id="{n}">{text}</source>\n' for n, text in enumerate(texts, 1))
            prompt = f"Answer my question from these sources.\n{sources}\nQuestion: {case['asks']}"
            check = judge_prompt(group["earlier"], case.get("answer", group["answer"]))
            found.append(Case(case["kind"], case["asks"], prompt, check))
    return tuple(found)
