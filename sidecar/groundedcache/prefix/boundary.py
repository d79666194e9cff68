"""Chooses the units of each route and their order, such that edits leave its start alone (AdaptiveCacheBoundary).

Each unit is followed from version to version by its content, to learn how often it changes.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from operator import add
from typing import Any, NamedTuple

from groundedcache.prefix.outline import Outline
from groundedcache.prefix.paragraphs import log, odds_of, paragraphs_of, salience
from groundedcache.prefix.render import render, skipped
from groundedcache.prefix.selection import Budget, Selection
from groundedcache.prefix.topics import affinities
from groundedcache.text.tokens import weight

Layout = tuple[list[int], list[int], list[int]]
"""A layout has the units of the static, quasi-static and dynamic parts, each in the order sent."""

_SLACK_PERCENT = 4
"""Edits may take a prefix this far over its budget before units that are cached have to go."""
_LAST = 10**9
_FEWEST_EDITS, WINDOW = 4, 40
"""A unit's rate of change is taken over this many edits, so that one change is no proof of a habit."""
_STATIC_PERCENT, _QUASI_PERCENT = 5, 30


class Mutations(NamedTuple):
    edits: int
    changes: Mapping[int, int]
    """Each unit that changed has a bit for each of the recent edits that changed it. The newest is the lowest."""

    def more_than(self, percent: int) -> set[int]:
        """Gives the units that have changed in more than this share of the edits."""
        edits = min(max(self.edits, _FEWEST_EDITS), WINDOW)
        return {at for at, record in self.changes.items() if 100 * record.bit_count() > percent * edits}

    def after_edit(self, matches: Mapping[int, int], old_size: int, new_size: int) -> "Mutations":
        """A new unit takes over the record of the one that it replaced: the removed unit after the same neighbour."""
        origins = {new: old for old, new in matches.items()}
        changes, before = {}, -1
        for at in range(new_size):
            if at in origins:
                before = origins[at]
                record = self.changes.get(before, 0) << 1
            elif before + 1 < old_size and before + 1 not in matches:
                before += 1
                record = self.changes.get(before, 0) << 1 | 1
            else:
                record = 1
            if record := record % (1 << WINDOW):
                changes[at] = record
        return Mutations(self.edits + 1, changes)


def lay_out(outline: Outline, budget: Budget | None, mutations: Mutations, routes: int = 1) -> list[Layout]:
    """Gives layouts that owe nothing to the last ones. A budget of None keeps every unit."""
    layouts, restless = list[Layout](), mutations.more_than(_QUASI_PERCENT)
    for ranked in _rankings(outline, mutations, routes):
        chosen = set(Selection(outline, ranked, budget).units)
        # What is never dropped opens every route, so that they share it in the cache.
        static = sorted(chosen - restless, key=lambda at: (not (budget and outline.units[at].required), at))
        layouts.append((static, [], sorted(chosen & restless)))
    return [layout for at, layout in enumerate(layouts) if layout not in layouts[:at]]


def lay_out_again(
    outline: Outline,
    budget: Budget | None,
    mutations: Mutations,
    old: Outline,
    before: Sequence[Layout],
    matches: Mapping[int, int],
) -> list[Layout] | None:
    """Survivors keep their place, and what is new or changes often goes last. It gives None if too much has changed."""
    moved = {was: at for was, at in matches.items() if not outline.is_label(at)}
    survivors = [[[moved[at] for at in part if at in moved] for part in layout] for layout in before]
    has_new_rules = any(old.units[was].required != outline.units[at].required for was, at in matches.items())
    is_rewritten = 2 * sum(len(static) for static, _, _ in survivors) < sum(len(static) for static, _, _ in before)
    if is_rewritten or 2 * len(matches) < len(outline) or (budget and has_new_rules):
        return None
    rankings = _rankings(outline, mutations, len(before), [set(chain(*left)) for left in survivors])
    layouts = []
    for earlier, left, ranked in zip(before, survivors, rankings, strict=True):
        ordered = partial(_ordered, outline, mutations, left, render(old, earlier[0]))
        held = set(chain(*left) if budget else ranked)
        if not budget or (_written(outline, left) == _written(old, earlier) and _fills(outline, held, budget)):
            layouts.append(ordered(held))  # A route that did not hold the edit keeps its cache and its answers.
            continue
        shown = old.shown(chain(*earlier))
        marked = {matches.get(at) for at, gap in skipped(old, earlier[0]) if not shown.issuperset(gap)}
        layout = ordered(_refilled(outline, budget, mutations, left, ranked, marked))
        # Moved units repeat their headings, which selection cannot foresee.
        repeated = sum(weight(render(outline, part)) for part in layout) - Selection(outline, chain(*layout)).weight
        if (overhead := min(25, 100 * repeated // max(1, budget.weight))) > 0:
            layout = ordered(_refilled(outline, budget.scaled(100 - overhead), mutations, left, ranked, marked))
        layouts.append(layout)
    return layouts


def _ordered(outline: Outline, mutations: Mutations, left: list[list[int]], was: str, chosen: set[int]) -> Layout:
    unsettled, restless = mutations.more_than(_STATIC_PERCENT), mutations.more_than(_QUASI_PERCENT)
    static, quasi, dynamic = ([at for at in part if at in chosen] for part in left)
    rest = [*quasi, *dynamic, *sorted(chosen.difference(*left))]
    if render(outline, static) != was:
        # The cache is lost from the break onwards anyway, so this is when units that have settled move up.
        static, rest = static + sorted(set(rest) - unsettled), sorted(unsettled.intersection(rest))
    return static, [at for at in rest if at not in restless], sorted(restless.intersection(rest))


def _written(outline: Outline, layout: Sequence[list[int]]) -> list[str]:
    shown = outline.shown(chain(*layout))
    return [render(outline, part, shown) for part in layout]


def _fills(outline: Outline, held: set[int], budget: Budget) -> bool:
    """Says whether these units are all that is required, and about what the budget allows."""
    selection = Selection(outline, sorted(held), budget.scaled(100 + _SLACK_PERCENT))
    return selection.units.keys() == held and selection.fills(budget.scaled(100 - 3 * _SLACK_PERCENT))


def _refilled(
    outline: Outline, budget: Budget, mutations: Mutations, left: list[list[int]], ranked: list[int], marked: set[Any]
) -> set[int]:
    """A mark that came or went would lose the cache from there on. So of the static part's gaps, one that followed a
    `marked` unit keeps something left out, and any other has all its units sent later."""
    held, fillers, left_out = outline.shown(chain(*left)), [], set()
    for after, gap in skipped(outline, left[0]):
        units = [at for at in gap if not outline.is_label(at)]
        if after in marked:
            left_out.update([at for at in units if at not in held][-1:])
        else:
            fillers += units
    ranked = [at for at in ranked if at not in left_out]
    fresh = [at for at in Selection(outline, ranked, budget).units if mutations.changes.get(at, 0) & 1]
    selection = Selection(outline, chain(left[0], fillers, *left[1:], fresh), budget.scaled(100 + _SLACK_PERCENT))
    selection.take(ranked, budget.scaled(100 - _SLACK_PERCENT))
    return set(selection.units)


def _rankings(
    outline: Outline, mutations: Mutations, routes: int, before: Sequence[set[int]] = ()
) -> Iterator[list[int]]:
    """Ranks, for each route, every unit worth sending: by its odds of being asked about for its length, and its topic.

    The odds are weighed as restore weighs them. What changes often is left to restore.
    """
    scores, seen, merits = salience(outline), set(), [-_LAST // 2] * len(outline)
    restless = mutations.more_than(_QUASI_PERCENT)
    for units in paragraphs_of(outline):
        usual = log(sum(scores[at] for at in units) // len(units))
        odds = (5 * usual + 15 * odds_of(outline, units) - 4 * log(outline.length(units) + 40)) // 10
        for at in units:
            merits[at] = -_LAST if at in restless else odds - log(2) * (outline.units[at].text in seen)
            seen.add(outline.units[at].text)
    candidates = [at for at in range(len(outline)) if not outline.is_label(at)]
    for affinity in affinities(outline, routes, before):
        yield sorted(candidates, key=list(map(add, merits, affinity)).__getitem__, reverse=True)


def align(old: Outline, new: Outline) -> dict[int, int]:
    """Says where each surviving unit went. Twins are told apart by their parents, and a moved unit is found by text."""
    matches: dict[int, int] = {}
    for key in (_placed, lambda outline, at: outline.units[at].text):
        places = defaultdict(list)
        for at in sorted(set(range(len(new))).difference(matches.values()), reverse=True):
            places[key(new, at)].append(at)
        matches |= {at: free.pop() for at in range(len(old)) if at not in matches and (free := places[key(old, at)])}
    return matches


def _placed(outline: Outline, at: int) -> tuple[str, str]:
    return outline.units[outline.parents[at]].text if outline.parents[at] >= 0 else "", outline.units[at].text
