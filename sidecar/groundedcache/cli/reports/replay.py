"""The terminal and the page of `groundedcache replay` show the same tables."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from groundedcache.cli.replay.regimes import REGIMES, Case
from groundedcache.cli.replay.results import Advice, Result
from groundedcache.cli.reports import render
from groundedcache.cli.terminal import aligned

_WRONG_HITS_SHOWN = 50
_USR_TICKS = (0, 0.001, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1)
_CLOSEST_TICKS = 0.07
_COLUMNS = ("requests", "right", "wrong", "aHR", "USR", "FH", "p50 ms", "p95 ms", "hit p50 ms")
_GROUPS = {"profile": "Profiles", "ablation": "Ablation: one gate switched off", "sweep": "Other thresholds"}


@dataclass(frozen=True)
class Table:
    title: str
    labels: int
    """This many of the first columns are words. The rest are figures."""
    head: tuple[str, ...]
    rows: list[tuple[str, ...]]

    def as_text(self) -> str:
        return "\n".join([self.title, *aligned([self.head, *self.rows], self.labels)])


def tables(results: Sequence[Result]) -> Iterator[Table]:
    profiles = [result for result in results if result.variant.group == "profile"]
    for group, title in _GROUPS.items():
        if rows := [(r.variant.name, *_figures(r)) for r in results if r.variant.group == group]:
            yield Table(title, 1, ("cache", *_COLUMNS), rows)
    missed: list[tuple[str, ...]] = [
        ("" if position else result.variant.name, *cause, f"{count:,}", f"{count / result.requests:.1%}")
        for result in profiles
        if result.variant.family in ("Safe", "Yours")
        for position, (cause, count) in enumerate(
            Counter(it.cause for it in result.served if not it.source).most_common()
        )
    ]
    if missed:
        yield Table("Why requests missed", 3, ("cache", "reason", "cause", "requests", "share"), missed)
    yield _breakdown("regime", profiles, lambda case: case.regime, REGIMES)
    if len({one.case.row.trace for one in profiles[0].served}) > 1:
        yield _breakdown("trace", profiles, lambda case: case.row.trace, ())


def page(results: Sequence[Result], advice: Advice, budget: float, warnings: Sequence[str]) -> str:
    """USR is plotted on a square-root scale, since the policies worth having crowd near zero."""
    most_usr = max(budget, _USR_TICKS[1], *(result.usr.value for result in results)) * 1.15
    best = max(result.right / result.requests for result in results)
    return render(
        "replay.html",
        traces=list(dict.fromkeys(one.case.row.trace for one in advice.chosen.served)),
        advice=advice,
        budget=budget,
        warnings=warnings,
        plotted=results,
        most_usr=most_usr,
        most_right=min(1, (int(best * 25) + 1) / 25),
        usr_ticks=[tick for tick in _USR_TICKS if not tick or _CLOSEST_TICKS**2 <= tick / most_usr <= 1],
        tables=list(tables(results)),
        shown=_WRONG_HITS_SHOWN,
    )


def _breakdown(what: str, results: Sequence[Result], label: Callable[[Case], str], order: Iterable[str]) -> Table:
    groups: dict[str, list[int]] = {name: [] for name in order}
    for at, one in enumerate(results[0].served):
        groups.setdefault(label(one.case), []).append(at)
    rows = [
        ("" if position else group, its.variant.name, *_figures(Result(its.variant, [its.served[at] for at in places])))
        for group, places in groups.items()
        if places
        for position, its in enumerate(results)
    ]
    return Table(f"By {what}", 2, (what, "cache", *_COLUMNS), rows)


def _figures(result: Result) -> tuple[str, ...]:
    every, hits = [one.seconds for one in result.served], [one.seconds for one in result.served if one.source]
    counts = (f"{count:,}" for count in (result.requests, result.right, result.wrong))
    rates = f"{result.hit_rate:.2%}", f"{result.usr.value:.2%}", f"{result.wrong / len(hits):.2%}" if hits else "-"
    times = (f"{1000 * np.percentile(of, at):,.1f}" if of else "-" for of, at in ((every, 50), (every, 95), (hits, 50)))
    return (*counts, *rates, *times)
