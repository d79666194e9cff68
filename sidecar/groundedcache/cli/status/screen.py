"""A summary as one screen of text."""

import textwrap
from collections.abc import Iterator

from groundedcache.cli.status.phrases import duration, gains, interval, money, percent
from groundedcache.cli.status.summary import Summary
from groundedcache.cli.terminal import aligned, printable

_WIDTH, _MARGIN = 100, 12
_MOST_OUTCOMES = 6


def screen(summary: Summary) -> str:
    title = f"{summary.name}: mode {summary.mode}, replicas {summary.replicas}, entries {summary.entries:,}"
    sections = {
        "This spec": _wrapped(*_under_spec(summary)),
        "Hit rate": _wrapped(*_hit_rate(summary)),
        "Savings": _savings(summary),
        "Wrong hits": _wrapped(*_wrong_hits(summary)),
        "Confidence": _confidence(summary),
        "Evidence": _wrapped(*_if_public(summary)),
        "Judge": _wrapped(*_judges(summary)),
        "Lost hits": _wrapped(*map(_loss, summary.lost_hits)) or ["no cause has been found"],
        "Warnings": _wrapped(*summary.warnings),
    }
    blocks = (
        "\n".join(f"{'' if at else name:{_MARGIN}}{line}".rstrip() for at, line in enumerate(lines))
        for name, lines in sections.items()
        if lines
    )
    return "\n\n".join((printable(title), *blocks))


def _under_spec(summary: Summary) -> Iterator[str]:
    if (recent := summary.under_spec) and recent.requests:
        verb = "would have saved" if summary.mode == "Shadow" else "saved"
        tokens, time = percent(recent.share_of_tokens), percent(recent.share_of_model_time)
        yield f"{verb} {tokens} of tokens and {time} of model time"
        since = recent.since[:16].replace("T", " ")
        yield f"{recent.hits:,} of {recent.requests:,} requests hit since the last change or restart, at {since} UTC"
        if recent.check_tokens:
            yield f"the judge and the audit took {recent.check_tokens:,} tokens, which are taken off"


def _judges(summary: Summary) -> Iterator[str]:
    for judge in summary.judges:
        result = "passed" if judge.passed else "failed"
        yield f"{judge.model} {result} the exam; false accepts: {interval(judge.false_accepts)}"


def _hit_rate(summary: Summary) -> Iterator[str]:
    held_back = ", with what Shadow mode held back" if summary.shadow.hits else ""
    since = summary.since[:16].replace("T", " ")
    rate = f"{percent(summary.hit_rate)} of {summary.requests:,} requests" if summary.requests else "no requests"
    yield f"{rate} since {since} UTC{held_back}"
    if outcomes := list(summary.outcomes.items())[:_MOST_OUTCOMES]:
        yield "since the replicas started: " + ", ".join(f"{name} {count:,}" for name, count in outcomes)


def _savings(summary: Summary) -> list[str]:
    shown = gains(summary)
    rows: list[tuple[str, ...]] = [("", "hits", "tokens in", "tokens out", "model time", "money")]
    for title, gain in shown.items():
        counts = (f"{count:,}" for count in (gain.hits, gain.input_tokens, gain.output_tokens))
        rows.append((title, *counts, duration(gain.model_seconds), money(gain, summary.currency)))
    estimated = sum(gain.estimated_hits for gain in shown.values())
    return aligned(rows, 1) + ([f"hits whose tokens are estimated from the text: {estimated:,}"] if estimated else [])


def _wrong_hits(summary: Summary) -> Iterator[str]:
    wrong = summary.wrong_hits
    if not wrong.samples:
        yield "unknown: no hit has been compared with a fresh answer yet (audit.sampleRate)"
        return
    yield f"{interval(wrong.of_requests)} of requests, at 95%, by {wrong.samples:,} compared with a fresh answer"
    yield f"gated hits differ from the model: {interval(wrong.of_gated_hits)}"
    yield f"the model differs from itself: {interval(wrong.self_disagreement)}"


def _confidence(summary: Summary) -> list[str]:
    if summary.confidence is None:
        return []
    if not summary.lower_confidence:
        return [f"{summary.confidence:g}; a lower one would have added no hits"]
    rows = [(f"{s.confidence:g}", f"{s.more_hits:,}", interval(s.wrong)) for s in summary.lower_confidence]
    return aligned([(f"now {summary.confidence:g}", "more hits", "of which wrong"), *rows], 1)


def _if_public(summary: Summary) -> Iterator[str]:
    if public := summary.if_public:
        yield public.advice
        yield f"of which wrong: {interval(public.wrong)}"


def _loss(lost: dict[str, object]) -> str:
    share = lost["share"]
    return f"{percent(share)}: {lost['advice']}" if isinstance(share, float) and share else str(lost["advice"])


def _wrapped(*texts: str) -> list[str]:
    wrap = textwrap.TextWrapper(_WIDTH - _MARGIN, subsequent_indent="  ", break_on_hyphens=False).wrap
    return [line for text in texts for line in wrap(printable(text))]
