"""The units chosen for one turn, measured with the headings and tags that they bring along."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from groundedcache.prefix.outline import Outline, Role
from groundedcache.prefix.render import MARK_LENGTH, render, wrap

_MOST_MISFITS = 40
"""Candidates passed over for being too long, before the budget counts as spent."""


def dropped_from(outline: Outline, kept: Iterable[int]) -> NDArray[np.bool_]:
    """Says of each unit whether it is worth restoring to a prefix that holds those `kept`."""
    dropped = np.array([not outline.is_label(at) for at in range(len(outline))])
    dropped[list(outline.shown(kept))] = False
    return dropped


class Picks:
    def __init__(self, outline: Outline, *, marks: bool = False) -> None:
        self._outline, self._marks = outline, marks
        self._shown: set[int] = set()
        self.length = 0

    @property
    def units(self) -> list[int]:
        return sorted(self._shown)

    @property
    def text(self) -> str:
        return render(self._outline, self.units, self._shown if self._marks else None)

    def take(self, candidates: Iterable[Sequence[int]], limit: float) -> None:
        """Each candidate whole or not at all, while the length of all the picks stays within the limit."""
        misfits = 0
        for units in candidates:
            added = {step for at in units for step in self._outline.path(at, self._shown)}
            length = self.length + sum(map(self._length, added))
            length += MARK_LENGTH * self._outline.gaps_opened(added, self._shown) if self._marks else 0
            if length <= limit:
                self._shown |= added
                self.length = length
            elif (misfits := misfits + 1) == _MOST_MISFITS:
                break

    def take_first(self, units: Sequence[int], limit: int) -> None:
        """As many as fit. If nothing has been picked, the first is taken even if it alone is over."""
        if not self._shown:
            self.take([units[:1]], float("inf"))
        self.take(([at] for at in units), limit)

    def _length(self, at: int) -> int:
        unit = self._outline.units[at]
        return len(wrap(unit.text, "")) if unit.role == Role.DOCUMENT else self._outline.lengths[at]
