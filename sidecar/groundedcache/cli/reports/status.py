"""The screen and the page of `groundedcache status` show one summary, in the same words for its figures."""

import textwrap
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from groundedcache.answers.audit.estimate import Estimate
from groundedcache.cli.reports import render
from groundedcache.cli.terminal import aligned, printable

Summary = dict[str, Any]
"""This is what `status --json` prints, or a part of it."""

_WIDTH, _MARGIN, _MOST_OUTCOMES = 100, 12, 6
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


def screen(summary: Summary) -> str:
    wrap = textwrap.TextWrapper(_WIDTH - _MARGIN, subsequent_indent="  ", break_on_hyphens=False).wrap
    sections: dict[str, list[str]] = {}
    for name, shown in _sections(summary):
        sections.setdefault(name, []).extend(wrap(printable(shown)) if isinstance(shown, str) else aligned(shown, 1))
    title = printable("{name}: mode {mode}, replicas {replicas}, entries {entries:,}".format_map(summary))
    blocks = (f"{name:{_MARGIN}}" + f"\n{'':{_MARGIN}}".join(lines) for name, lines in sections.items())
    return "\n\n".join((title, *blocks))


def page(summary: Summary) -> str:
    """The plot has every day up to today, so that one with no requests leaves a gap."""
    known, today = {day["date"]: day for day in summary["days"]}, date.fromisoformat(summary["time"][:10])
    span = (today - date.fromisoformat(min(known, default=str(today)))).days + 1
    dates = (today - timedelta(ago) for ago in reversed(range(min(max(span, _FEWEST_DAYS), _MOST_DAYS))))
    days = [{"requests": 0, "hits": 0, "shadow_hits": 0, **known.get(str(day), {}), "date": day} for day in dates]
    round_tops = (4 * digit * 10**power for power in range(18) for digit in (1, 2, 3, 5))
    return render(
        "status.html",
        summary=summary,
        say={phrase.__name__: phrase for phrase in (percent, interval, duration, money, gains)},
        days=days,
        top=next(top for top in round_tops if all(day["requests"] <= top for day in days)),
        outcomes=[(_IN_PLAIN_WORDS.get(name, f"Model: {name}"), n) for name, n in summary["outcomes"].items()],
    )


def _sections(summary: Summary) -> Iterator[tuple[str, str | list[tuple[str, ...]]]]:
    """Each sentence or table of the screen comes with the name of its section."""
    yield from _benefit(summary)
    yield from _risk(summary)
    for lost in summary["lost_hits"] or [{"share": 0, "advice": "no cause has been found"}]:
        yield "Lost hits", f"{percent(lost['share'])}: {lost['advice']}" if lost["share"] else lost["advice"]
    yield from (("Warnings", warning) for warning in summary["warnings"])


def _benefit(summary: Summary) -> Iterator[tuple[str, str | list[tuple[str, ...]]]]:
    if (recent := summary["under_spec"]) and recent["requests"]:
        verb = "would have saved" if summary["mode"] == "Shadow" else "saved"
        tokens, time = percent(recent["share_of_tokens"]), percent(recent["share_of_model_time"])
        yield "This spec", f"{verb} {tokens} of tokens and {time} of model time"
        hit = f"{recent['hits']:,} of {recent['requests']:,} requests hit"
        yield "This spec", f"{hit} since the last change or restart, at {_minute(recent['since'])}"
        if recent["check_tokens"]:
            yield "This spec", f"the judge and the audit took {recent['check_tokens']:,} tokens, which are taken off"
    held_back = ", with what Shadow mode held back" if summary["shadow"]["hits"] else ""
    rate = f"{percent(summary['hit_rate'])} of {summary['requests']:,}" if summary["requests"] else "no"
    yield "Hit rate", f"{rate} requests since {_minute(summary['since'])}{held_back}"
    if outcomes := list(summary["outcomes"].items())[:_MOST_OUTCOMES]:
        yield "Hit rate", "since the replicas started: " + ", ".join(f"{name} {count:,}" for name, count in outcomes)
    rows: list[tuple[str, ...]] = [("", "hits", "tokens in", "tokens out", "model time", "money")]
    for title, gain in gains(summary).items():
        counts = (f"{gain[name]:,}" for name in ("hits", "input_tokens", "output_tokens"))
        rows.append((title, *counts, duration(gain["model_seconds"]), money(gain, summary["currency"])))
    yield "Savings", rows
    if estimated := sum(gain["estimated_hits"] for gain in gains(summary).values()):
        yield "Savings", f"hits whose tokens are estimated from the text: {estimated:,}"


def _risk(summary: Summary) -> Iterator[tuple[str, str | list[tuple[str, ...]]]]:
    if (wrong := summary["wrong_hits"])["samples"]:
        compared = f"by {wrong['samples']:,} compared with a fresh answer"
        yield "Wrong hits", f"{interval(wrong['of_requests'])} of requests, at 95%, {compared}"
        yield "Wrong hits", f"gated hits differ from the model: {interval(wrong['of_gated_hits'])}"
        yield "Wrong hits", f"the model differs from itself: {interval(wrong['self_disagreement'])}"
    else:
        yield "Wrong hits", "unknown: no hit has been compared with a fresh answer yet (audit.sampleRate)"
    if (now := summary["confidence"]) and (lower := summary["lower_confidence"]):
        rows = ((f"{step['confidence']:g}", f"{step['more_hits']:,}", interval(step["wrong"])) for step in lower)
        yield "Confidence", [(f"now {now:g}", "more hits", "of which wrong"), *rows]
    elif now:
        yield "Confidence", f"{now:g}; a lower one would have added no hits"
    if public := summary["if_public"]:
        yield "Evidence", public["advice"]
        yield "Evidence", f"of which wrong: {interval(public['wrong'])}"
    for judge in summary["judges"]:
        result = "passed" if judge["passed"] else "failed"
        yield "Judge", f"{judge['model']} {result} the exam; false accepts: {interval(judge['false_accepts'])}"


def _minute(time: str) -> str:
    return f"{time[:10]} {time[11:16]} UTC"


def percent(share: float | None) -> str:
    return "unknown" if share is None else f"{100 * share:.{2 if 0 < share < 0.01 else 1}f}%"


def interval(estimate: Estimate | None) -> str:
    return f"{percent(estimate.value)} ({percent(estimate.low)} to {percent(estimate.high)})" if estimate else "unknown"


def duration(seconds: float) -> str:
    unit, size = ("h", 3600) if seconds >= 7200 else ("min", 60) if seconds >= 120 else ("s", 1)
    return f"{seconds / size:,.1f} {unit}"


def money(gain: Summary, currency: str | None) -> str:
    amount = gain["money"]
    return "no spec.prices" if amount is None else f"{amount:,.{4 if 0 < amount < 0.1 else 2}f} {currency}"


def gains(summary: Summary) -> Summary:
    """Only the gains that there is something to say of are given, by title."""
    saved, shadow, shadows = summary["saved"], summary["shadow"], summary["mode"] == "Shadow"
    found = {"Saved": saved} if saved["hits"] or not shadows else {}
    return found | ({"Shadow would have saved": shadow} if shadow["hits"] or shadows else {})
