"""Figures as people read them, on the screen and on the page alike."""

from groundedcache.answers.audit.estimate import Estimate
from groundedcache.cli.status.summary import Gain, Summary


def percent(share: float | None) -> str:
    return "unknown" if share is None else f"{100 * share:.{2 if 0 < share < 0.01 else 1}f}%"


def interval(estimate: Estimate | None) -> str:
    return f"{percent(estimate.value)} ({percent(estimate.low)} to {percent(estimate.high)})" if estimate else "unknown"


def duration(seconds: float) -> str:
    unit, size = ("h", 3600) if seconds >= 7200 else ("min", 60) if seconds >= 120 else ("s", 1)
    return f"{seconds / size:,.1f} {unit}"


def money(gain: Gain, currency: str | None) -> str:
    if gain.money is None:
        return "no spec.prices"
    return f"{gain.money:,.{4 if 0 < gain.money < 0.1 else 2}f} {currency}"


def gains(summary: Summary) -> dict[str, Gain]:
    """Gives, by title, the gains that there is something to say of."""
    shadows = summary.mode == "Shadow"
    found = {"Saved": summary.saved} if summary.saved.hits or not shadows else {}
    return found | ({"Shadow would have saved": summary.shadow} if summary.shadow.hits or shadows else {})
