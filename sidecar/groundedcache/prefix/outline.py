"""Every kind of source is read into an outline, which is a tree of units, each sent whole or not at all.

A unit is never shown without its ancestors (its document, headings, table header or parent item). All that follows
reading, from selection to restore, knows only this tree.
"""

from collections.abc import Collection, Container, Iterable, Sequence
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from groundedcache.text.tokens import weight


class Role(IntEnum):
    DOCUMENT = 0
    HEADING = 1
    TEXT = 2
    ITEM = 3
    TABLE = 4
    ROW = 5
    CODE = 6
    METADATA = 7
    TOOL = 8
    """This is a tool's definition without its prose, as JSON."""
    SLOT = 9
    """This is the path, as JSON, at which the sentences below it go into the tool above it."""
    DATA = 10
    """This is JSON for the sidecar's own use, and is never sent."""


class Gap(IntEnum):
    NONE = 0
    SPACE = 1
    LINE = 2
    PARAGRAPH = 3


class Unit(NamedTuple):
    text: str
    role: Role
    depth: int
    """Its parent is the nearest earlier unit that is less deep. Documents are at 0."""
    gap: Gap
    """This separates it from the unit before."""
    required: bool = False
    """A required unit is never dropped."""


class Outline:
    def __init__(self, units: Sequence[Unit]) -> None:
        self.units = units
        self.gaps = bytes(unit.gap for unit in units)
        self.parents: list[int] = []
        """A document's parent is -1."""
        self.sections: list[int] = []
        """Each unit has the heading or document that it stands under, and those have themselves."""
        for at, unit in enumerate(units):
            parent = at - 1
            while parent >= 0 and units[parent].depth >= unit.depth:
                parent = self.parents[parent]
            self.parents.append(parent)
            self.sections.append(at if unit.role <= Role.HEADING or parent < 0 else self.sections[parent])

    def __len__(self) -> int:
        return len(self.units)

    @cached_property
    def weights(self) -> list[int]:
        return [weight(_as_sent(unit)) for unit in self.units]

    @cached_property
    def lengths(self) -> list[int]:
        """They are in characters, with a separator. Padding counts as one space, as it costs few tokens."""
        return [len(" ".join(_as_sent(unit).split())) + (unit.role != Role.DATA) for unit in self.units]

    def length(self, units: Iterable[int]) -> int:
        return sum(self.lengths[at] for at in units)

    def path(self, at: int, shown: Container[int] = ()) -> list[int]:
        """Gives a unit after its ancestors, leaving out those from the nearest shown one upwards."""
        path = []
        while at >= 0 and at not in shown:
            path.append(at)
            at = self.parents[at]
        return path[::-1]

    def shown(self, units: Iterable[int]) -> set[int]:
        """Gives these units and their ancestors."""
        return {step for at in units for step in self.path(at)}

    def gaps_opened(self, added: Collection[int], shown: Container[int]) -> int:
        """Says how many more stretches of omitted units follow shown ones once these are `added`. It may be fewer."""
        opened = sum(at + 1 not in added and at + 1 not in shown and not self.ends_document(at) for at in added)
        return opened - sum(at - 1 in shown and not self.ends_document(at - 1) for at in added)

    def ends_document(self, at: int) -> bool:
        return at + 1 == len(self) or self.parents[at + 1] < 0

    def owners(self, groups: Iterable[Iterable[int]]) -> list[int]:
        """Gives the number of the group that each unit is in, or -1."""
        owners = [-1] * len(self)
        for number, units in enumerate(groups):
            for at in units:
                owners[at] = number
        return owners

    def is_label(self, at: int) -> bool:
        """Says whether a unit only introduces others, and so is not worth sending alone."""
        has_children = at + 1 < len(self) and self.parents[at + 1] == at
        return has_children and self.units[at].role in (Role.DOCUMENT, Role.HEADING, Role.TABLE, Role.SLOT)

    def subtree(self, at: int) -> range:
        end = at + 1
        while end < len(self) and self.units[end].depth > self.units[at].depth:
            end += 1
        return range(at, end)


def _as_sent(unit: Unit) -> str:
    """Gives what a unit adds to a prompt, for measuring it."""
    if unit.role == Role.DATA:
        return ""
    return '"description":"",' if unit.role == Role.SLOT else unit.text + "\n"
