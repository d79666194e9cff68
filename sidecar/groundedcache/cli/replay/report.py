"""The terminal and the report show the same tables. The report is one HTML file with no script."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from jinja2 import Environment, PackageLoader, StrictUndefined

from groundedcache.cli.replay.regimes import REGIMES, Case
from groundedcache.cli.replay.results import Advice, Result, Score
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
        if rows := [(r.variant.name, *_figures(r.total)) for r in results if r.variant.group == group]:
            yield Table(title, 1, ("cache", *_COLUMNS), rows)
    missed: list[tuple[str, ...]] = [
        ("" if position else result.variant.name, *cause, f"{count:,}", f"{count / result.total.requests:.1%}")
        for result in profiles
        if result.variant.family in ("Safe", "Yours")
        for position, (cause, count) in enumerate(result.misses)
    ]
    if missed:
        yield Table("Why requests missed", 3, ("cache", "reason", "cause", "requests", "share"), missed)
    yield _breakdown("regime", profiles, lambda case: case.regime, tuple(REGIMES))
    if len({one.case.row.trace for one in profiles[0].served}) > 1:
        yield _breakdown("trace", profiles, lambda case: case.row.trace, ())


def _breakdown(what: str, results: Sequence[Result], label: Callable[[Case], str], order: Sequence[str]) -> Table:
    scores = {result.variant.name: result.by(label) for result in results}
    found = scores[results[0].variant.name]
    rows = [
        ("" if position else group, name, *_figures(by_group[group]))
        for group in dict.fromkeys([*order, *found])
        if group in found
        for position, (name, by_group) in enumerate(scores.items())
    ]
    return Table(f"By {what}", 2, (what, "cache", *_COLUMNS), rows)


def _figures(score: Score) -> tuple[str, ...]:
    counts = (f"{count:,}" for count in (score.requests, score.right, score.wrong))
    rates = ("-" if rate is None else f"{rate:.2%}" for rate in (score.hit_rate, score.usr, score.false_hits))
    times = ("-" if time is None else f"{time * 1000:,.1f}" for time in (score.median, score.slow, score.median_hit))
    return (*counts, *rates, *times)


@dataclass(frozen=True)
class _Axes:
    """Positions run from 0 to 1. USR is on a square-root scale, since the policies worth having crowd near zero."""

    most_usr: float
    most_right: float

    def x(self, usr: float) -> float:
        return math.sqrt(usr / self.most_usr)

    def y(self, right: float) -> float:
        return right / self.most_right

    @property
    def usr_ticks(self) -> list[float]:
        return [tick for tick in _USR_TICKS if not tick or _CLOSEST_TICKS <= self.x(tick) <= 1]

    @property
    def right_ticks(self) -> list[float]:
        return [self.most_right * step / 4 for step in range(5)]


def render(results: Sequence[Result], advice: Advice, budget: float, warnings: Sequence[str]) -> str:
    most_usr = max(budget, _USR_TICKS[1], *(result.total.usr for result in results)) * 1.15
    best = max(result.total.right / result.total.requests for result in results)
    templates = Environment(loader=PackageLoader(__package__, ""), autoescape=True, undefined=StrictUndefined)
    return templates.get_template("report.html").render(
        traces=list(dict.fromkeys(one.case.row.trace for one in advice.chosen.served)),
        advice=advice,
        budget=budget,
        warnings=warnings,
        plotted=results,
        axes=_Axes(most_usr, min(1, (math.floor(best * 25) + 1) / 25)),
        tables=list(tables(results)),
        read=[result for result in results if result is advice.chosen or result.variant.group == "profile"],
        shown=_WRONG_HITS_SHOWN,
    )
