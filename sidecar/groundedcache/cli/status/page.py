"""A summary as one HTML file, with no script and nothing to fetch. The template escapes all that it is given."""

from datetime import date, timedelta
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from groundedcache.cli.status import phrases
from groundedcache.cli.status.summary import Summary

_FEWEST_DAYS, _MOST_DAYS = 7, 60
_IN_PLAIN_WORDS = {
    "exact hit": "Cache: the same request again",
    "gated hit": "Cache: the same question, asked another way",
    "no-entry": "Model: nothing like it was asked before",
    "no-evidence": "Model: no documents were recognised in it",
    "same-question": "Model: it may be another question",
    "query-similarity": "Model: it is another question",
    "evidence-overlap": "Model: it came with other documents",
    "evidence-change": "Model: its documents had changed",
    "source-version": "Model: a document has a new version",
    "evidence-support": "Model: its documents do not bear the answer out",
    "personal-answer": "Model: the cached answer repeats its first asker's own words",
    "no-witness": "Model: it came with a document that is not known to be harmless",
    "too-old": "Model: the cached answer was too old",
    "model-changed": "Model: the cached answer is an earlier model's",
    "no-cache": "Model: the app asked for a fresh answer",
    "bypassed": "Model: the cache took no part",
}


def page(summary: Summary) -> str:
    templates = Environment(loader=PackageLoader(__package__, ""), autoescape=True, undefined=StrictUndefined)
    days = _calendar(summary)
    return templates.get_template("page.html").render(
        summary=summary,
        say=phrases,
        days=days,
        top=_round_top(max(day["requests"] for day in days)),
        outcomes=[(_IN_PLAIN_WORDS.get(name, f"Model: {name}"), n) for name, n in summary.outcomes.items()],
    )


def _calendar(summary: Summary) -> list[dict[str, Any]]:
    """Every day up to today, so that one with no requests leaves a gap."""
    known, today = {day["date"]: day for day in summary.days}, date.fromisoformat(summary.time[:10])
    span = (today - date.fromisoformat(min(known, default=str(today)))).days + 1
    dates = (today - timedelta(ago) for ago in reversed(range(min(max(span, _FEWEST_DAYS), _MOST_DAYS))))
    return [{"requests": 0, "hits": 0, "shadow_hits": 0, **known.get(str(day), {}), "date": day} for day in dates]


def _round_top(highest: int) -> int:
    """An axis's end, whose quarters are round numbers."""
    steps: list[int] = [digit * 10**power for power in range(18) for digit in (1, 2, 3, 5)]
    return 4 * next(step for step in steps if 4 * step >= highest)
