"""AdaptiveCacheBoundary: which units form the prefix, and in what order, so that edits leave its start alone."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile

from groundedcache.capc.mutation import Mutations, Tier
from groundedcache.capc.outline import Outline, Role
from groundedcache.capc.render import render, wrap
from groundedcache.capc.salience import salience
from groundedcache.capc.tokens import weight

Layout = tuple[list[int], list[int], list[int]]
"""The units of the static, quasi-static and dynamic parts, each in the order sent."""

_SLACK_PERCENT = 4
"""How far edits may take a prefix over its budget before units that are cached have to go."""


class _Selection:
    """Units chosen so far, and their weight with the ancestors that they bring along."""

    def __init__(self, outline: Outline, units: Iterable[int] = ()) -> None:
        self.outline = outline
        self.units: list[int] = []
        self.shown: set[int] = set()
        self.weight = 0
        for at in units:
            self.add(at)

    def add(self, at: int, limit: int | None = None) -> None:
        path = self.outline.path(at, self.shown)
        extra = sum(self.outline.weights[step] for step in path)
        if path and self.outline.units[path[0]].role == Role.DOCUMENT:
            extra += weight(wrap("", ""))
        if limit is None or self.weight + extra <= limit:
            self.units.append(at)
            self.shown.update(path)
            self.weight += extra


def required_weight(outline: Outline) -> int:
    return _Selection(outline, _required(outline)).weight


def lay_out(outline: Outline, budget: int | None, mutations: Mutations) -> Layout:
    """A layout that owes nothing to the last one. A budget of None keeps every unit."""
    chosen = sorted(_select(outline, budget, mutations))
    settled = [at for at in chosen if mutations.tier(at) != Tier.DYNAMIC]
    return settled, [], [at for at in chosen if mutations.tier(at) == Tier.DYNAMIC]


def lay_out_again(
    outline: Outline, budget: int | None, mutations: Mutations, old: Outline, before: Layout, matches: Mapping[int, int]
) -> Layout:
    """Survivors keep their place, and what is new or changes often goes last."""
    static, quasi, dynamic = ([matches[at] for at in part if at in matches] for part in before)
    if 2 * len(static) < len(before[0]) or 2 * len(matches) < len(outline):
        return lay_out(outline, budget, mutations)
    chosen = _reselect(outline, budget, mutations, [*static, *quasi, *dynamic])
    static = [at for at in static if at in chosen]
    survivors = [at for at in (*quasi, *dynamic) if at in chosen]
    if render(outline, static) == render(old, before[0]):
        rest = [*survivors, *sorted(chosen.difference(static, survivors))]
    else:
        # The cache is lost from the break onwards, so the tail can go back to source order, and settle, for nothing.
        rest = sorted(sorted(chosen.difference(static)), key=mutations.tier)
        settled = list(takewhile(lambda at: mutations.tier(at) == Tier.STATIC, rest))
        static, rest = static + settled, rest[len(settled) :]
    return (
        static,
        [at for at in rest if mutations.tier(at) != Tier.DYNAMIC],
        sorted(at for at in rest if mutations.tier(at) == Tier.DYNAMIC),
    )


def _required(outline: Outline) -> list[int]:
    return [at for at, unit in enumerate(outline.units) if unit.required and not outline.is_label(at)]


def _select(outline: Outline, budget: int | None, mutations: Mutations) -> Sequence[int]:
    """The required units, then the most salient that fit. What changes often is left to restore."""
    candidates = [at for at in range(len(outline)) if not outline.is_label(at)]
    if budget is None:
        return candidates
    selection = _Selection(outline, _required(outline))
    scores = salience(outline)
    seen = {outline.units[at].text for at in selection.units}
    # A repeated sentence says less the second time, so it waits for the others.
    for at in candidates:
        scores[at] //= 4 if outline.units[at].text in seen else 1
        scores[at] *= mutations.tier(at) != Tier.DYNAMIC
        seen.add(outline.units[at].text)
    for at in sorted(candidates, key=lambda at: -scores[at]):
        if not outline.units[at].required and selection.weight + outline.weights[at] <= budget:
            selection.add(at, budget)
    return selection.units


def _reselect(outline: Outline, budget: int | None, mutations: Mutations, survivors: list[int]) -> set[int]:
    wanted = _select(outline, budget, mutations)
    if budget is None:
        return set(wanted)
    limit = budget * (100 + _SLACK_PERCENT) // 100
    selection = _Selection(outline, _required(outline))
    for at in survivors:
        selection.add(at, limit)
    for at in wanted:
        if at not in selection.shown:
            selection.add(at, limit if mutations.changes.get(at, 0) & 1 else budget)
    return set(selection.units)
