"""One HTML file with no script and nothing to fetch. The template escapes all that it is given."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from jinja2 import Environment, PackageLoader, StrictUndefined

from groundedcache.cli.replay.results import Advice, Result
from groundedcache.cli.replay.tables import tables

_WRONG_HITS_SHOWN = 50
_USR_TICKS = (0, 0.001, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1)
_CLOSEST_TICKS = 0.07


@dataclass(frozen=True)
class _Axes:
    """Positions from 0 to 1. USR is on a square-root scale, since the policies worth having crowd near zero."""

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
