"""Decides which units fit in a prefix."""

from collections.abc import Iterable
from typing import NamedTuple

from groundedcache.prefix.outline import Outline, Role
from groundedcache.prefix.render import MARK, MARK_LENGTH, wrap
from groundedcache.text.tokens import PARTS, weight

_TAG = wrap("", "")
_MARK_WEIGHT = weight(f"{MARK}\n")


class Budget(NamedTuple):
    """Tokens are only estimated, so a prefix keeps to its share of the characters as well."""

    weight: int
    characters: int
    least_weight: int
    """This is the provider's floor, which overrides the other two."""
    marks: bool = False
    """If omissions are marked, the marks take room too."""

    def scaled(self, percent: int) -> "Budget":
        return self._replace(weight=self.weight * percent // 100, characters=self.characters * percent // 100)


class Selection:
    """Holds the required units and those added since, measured with the ancestors that they bring along."""

    def __init__(self, outline: Outline, candidates: Iterable[int] = (), budget: Budget | None = None) -> None:
        """Takes each candidate that fits. A budget of None takes them all."""
        self._outline, self._marks = outline, bool(budget and budget.marks)
        self._shown: set[int] = set()
        self._characters = 0
        self.weight = 0
        self.units: dict[int, None] = {}
        """They are in the order added."""
        self.take((at for at, unit in enumerate(outline.units) if unit.required and not outline.is_label(at)), None)
        self.take(candidates, budget)

    @property
    def tokens(self) -> int:
        return -(-self.weight // PARTS)

    def fills(self, budget: Budget) -> bool:
        return self.weight >= budget.least_weight and (
            self.weight >= budget.weight or self._characters >= budget.characters
        )

    def take(self, candidates: Iterable[int], budget: Budget | None) -> None:
        for at in candidates:
            self._add(at, budget)

    def _add(self, at: int, budget: Budget | None) -> None:
        outline, heavier, longer = self._outline, self.weight, self._characters
        path = outline.path(at, self._shown)
        for step in path:
            heavier, longer = heavier + outline.weights[step], longer + outline.lengths[step]
            if outline.units[step].role == Role.DOCUMENT:
                heavier, longer = heavier + weight(_TAG), longer + len(_TAG)
        if self._marks:
            marks = outline.gaps_opened(path, self._shown)
            heavier, longer = heavier + marks * _MARK_WEIGHT, longer + marks * MARK_LENGTH
        if (
            budget is None
            or not path
            or self.weight < budget.least_weight
            or (heavier <= budget.weight and longer <= budget.characters)
        ):
            self.units[at] = None
            self._shown.update(path)
            self.weight, self._characters = heavier, longer
