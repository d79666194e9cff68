"""AdaptiveCacheBoundary: the units of each route and their order, such that edits leave its start alone.

Each unit is followed from version to version by its content, to learn how often it changes.
"""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain

from groundedcache.prefix.outline import Outline
from groundedcache.prefix.paragraphs import log, odds_of, paragraphs_of
from groundedcache.prefix.render import render, skipped
from groundedcache.prefix.salience import salience
from groundedcache.prefix.selection import Budget, Selection
from groundedcache.prefix.topics import affinities
from groundedcache.text.tokens import weight

Layout = tuple[list[int], list[int], list[int]]
"""The units of the static, quasi-static and dynamic parts, each in the order sent."""

_SLACK_PERCENT = 4
"""How far edits may take a prefix over its budget before units that are cached have to go."""
_LAST = 10**9
WINDOW = 40
"""Edits that are remembered."""
_FEWEST_EDITS = 4
"""A rate is taken over at least this many edits, so that one change is no proof of a habit."""


class Tier(IntEnum):
    STATIC = 0
    QUASI = 1
    DYNAMIC = 2


@dataclass(frozen=True)
class Mutations:
    edits: int
    changes: Mapping[int, int]
    """For each unit that changed, a bit for each of the recent edits that changed it; the newest is the lowest."""

    def tier(self, at: int) -> Tier:
        percent = 100 * self.changes.get(at, 0).bit_count() / min(max(self.edits, _FEWEST_EDITS), WINDOW)
        return Tier.STATIC if percent <= 5 else Tier.QUASI if percent <= 30 else Tier.DYNAMIC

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
    layouts: list[Layout] = []
    for ranked in _rankings(outline, mutations, routes):
        chosen = sorted(Selection(outline, ranked, budget).units)
        if budget:  # What is never dropped opens every route, so that they share it in the cache.
            chosen.sort(key=lambda at: not outline.units[at].required)
        settled, dynamic = _parted(chosen, mutations)
        layouts.append((settled, [], dynamic))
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
    survivors = [_survivors(outline, layout, matches) for layout in before]
    has_new_rules = any(old.units[was].required != outline.units[at].required for was, at in matches.items())
    is_rewritten = 2 * sum(len(static) for static, _, _ in survivors) < sum(len(static) for static, _, _ in before)
    if is_rewritten or 2 * len(matches) < len(outline) or (budget and has_new_rules):
        return None
    rankings = _rankings(outline, mutations, len(before), [set(chain(*layout)) for layout in survivors])
    layouts = []
    for earlier, left, ranked in zip(before, survivors, rankings, strict=True):
        if budget is None:
            layouts.append(_ordered(outline, set(ranked), mutations, left, render(old, earlier[0])))
        elif _written(outline, left) == _written(old, earlier) and _needs_nothing(outline, left, budget, mutations):
            layouts.append(left)  # The edit is not in this route, so its cache and its answers all stay.
        else:
            shown = old.shown(chain(*earlier))
            marked = {matches.get(at) for at, gap in skipped(old, earlier[0]) if not shown.issuperset(gap)}
            layouts.append(_mended(outline, budget, mutations, left, ranked, marked, render(old, earlier[0])))
    return layouts


def _survivors(outline: Outline, layout: Layout, matches: Mapping[int, int]) -> Layout:
    static, quasi, dynamic = (
        [matches[at] for at in part if at in matches and not outline.is_label(matches[at])] for part in layout
    )
    return static, quasi, dynamic


def _written(outline: Outline, layout: Layout) -> list[str]:
    shown = outline.shown(chain(*layout))
    return [render(outline, part, shown) for part in layout]


def _needs_nothing(outline: Outline, layout: Layout, budget: Budget, mutations: Mutations) -> bool:
    """Says whether it has all that is required, about what the budget allows, and no dynamic unit that has settled."""
    held = set(chain(*layout))
    selection = Selection(outline, sorted(held), budget.scaled(100 + _SLACK_PERCENT))
    is_full = selection.units.keys() == held and selection.fills(budget.scaled(100 - 3 * _SLACK_PERCENT))
    return is_full and all(mutations.tier(at) == Tier.DYNAMIC for at in layout[2])


def _mended(
    outline: Outline,
    budget: Budget,
    mutations: Mutations,
    left: Layout,
    ranked: list[int],
    marked: Container[int | None],
    old_static: str,
) -> Layout:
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

    def within(percent: int) -> Layout:
        selection = Selection(
            outline, chain(left[0], fillers, *left[1:], fresh), budget.scaled(percent + _SLACK_PERCENT)
        )
        room = budget.scaled(percent - _SLACK_PERCENT)
        for at in ranked:
            selection.add(at, room)
        return _ordered(outline, set(selection.units), mutations, left, old_static)

    layout = within(100)
    # Moved units repeat their headings, which selection cannot foresee.
    repeated = sum(weight(render(outline, part)) for part in layout) - Selection(outline, chain(*layout)).weight
    overhead = min(25, 100 * repeated // max(1, budget.weight))
    return within(100 - overhead) if overhead > 0 else layout


def _rankings(
    outline: Outline, mutations: Mutations, routes: int, before: Sequence[set[int]] = ()
) -> Iterator[list[int]]:
    """Gives, for each route, every unit worth sending: the likeliest paragraphs on its topic first."""
    merits = _merits(outline, mutations)
    for affinity in affinities(outline, routes, before):
        worth = {at: merit + affinity[at] for at, merit in merits.items()}
        yield sorted(worth, key=worth.__getitem__, reverse=True)


def _merits(outline: Outline, mutations: Mutations) -> dict[int, int]:
    """Gives the odds that each unit is asked about, for its length. What changes often is left to restore."""
    scores, seen = salience(outline), set()
    merit = [-_LAST // 2] * len(outline)
    for units in paragraphs_of(outline):
        usual, length = sum(scores[at] for at in units) // len(units), sum(outline.lengths[at] for at in units)
        odds = (5 * log(usual) + 15 * odds_of(outline, units) - 4 * log(length + 40)) // 10
        merit[units[0] : units[-1] + 1] = [odds] * len(units)
    candidates = [at for at in range(len(outline)) if not outline.is_label(at)]
    for at in candidates:
        text = outline.units[at].text
        if mutations.tier(at) == Tier.DYNAMIC:
            merit[at] = -_LAST
        elif text in seen:
            merit[at] -= log(2)
        seen.add(text)
    return {at: merit[at] for at in candidates}


def _ordered(outline: Outline, chosen: set[int], mutations: Mutations, before: Layout, old_static: str) -> Layout:
    static, quasi, dynamic = ([at for at in part if at in chosen] for part in before)
    if render(outline, static) == old_static:
        rest = [*quasi, *dynamic, *sorted(chosen.difference(static, quasi, dynamic))]
    else:
        # The cache is lost from the break onwards anyway, so this is when units that have settled move up.
        static += sorted(at for at in chosen.difference(static) if mutations.tier(at) == Tier.STATIC)
        rest = sorted(chosen.difference(static))
    return static, *_parted(rest, mutations)


def _parted(units: Iterable[int], mutations: Mutations) -> tuple[list[int], list[int]]:
    """Gives those worth caching, in the order given, and the dynamic ones, in the source's."""
    tiers = {at: mutations.tier(at) for at in units}
    cached = [at for at, tier in tiers.items() if tier != Tier.DYNAMIC]
    return cached, sorted(at for at, tier in tiers.items() if tier == Tier.DYNAMIC)


def align(old: Outline, new: Outline) -> dict[int, int]:
    """Where each surviving unit went. Twins are told apart by their parents; a moved unit is found by its text."""
    matches: dict[int, int] = {}
    _match(matches, enumerate(_placed(old)), enumerate(_placed(new)))
    taken = set(matches.values())
    _match(
        matches,
        ((at, unit.text) for at, unit in enumerate(old.units) if at not in matches),
        ((at, unit.text) for at, unit in enumerate(new.units) if at not in taken),
    )
    return matches


def _placed(outline: Outline) -> Iterable[tuple[str, str]]:
    for unit, parent in zip(outline.units, outline.parents, strict=True):
        yield outline.units[parent].text if parent >= 0 else "", unit.text


def _match(matches: dict[int, int], old: Iterable[tuple[int, Hashable]], new: Iterable[tuple[int, Hashable]]) -> None:
    places = defaultdict(list)
    for at, key in reversed(list(new)):
        places[key].append(at)
    for at, key in old:
        if free := places.get(key):
            matches[at] = free.pop()
