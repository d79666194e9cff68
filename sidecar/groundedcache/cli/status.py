"""`groundedcache status` shows what a running cache does and has saved.

The replicas' reports become one summary, with no I/O, which the screen, the JSON and the page all show. So the three
cannot disagree. It holds counts and names only, never a prompt, and may be passed on freely.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from functools import reduce
from pathlib import Path
from typing import Any

import click

from groundedcache.cli.replicas import Link, Replicas, targeted
from groundedcache.cli.reports.status import Summary, page, screen
from groundedcache.cli.terminal import AS_JSON, OUTPUT_FILE
from groundedcache.report import Report
from groundedcache.resources.savings import Prices, Saved, Totals
from groundedcache.telemetry.totals import joined, policy_savings, prices_in, savings_of, totals_in
from groundedcache.v1 import cache_pb2 as pb

_TIME = "%Y-%m-%dT%H:%M:%SZ"
_WARNINGS = ("ModelUnwatched", "CacheSplit")


@click.command()
@AS_JSON
@click.option("--report", type=OUTPUT_FILE, help="Also write an HTML page with plots.")
@targeted
def command(replicas: Replicas, as_json: bool, report: Path | None) -> None:
    """Show the hit rate, the savings, the wrong hits and what costs hits."""
    policy = replicas.cluster.policy() if replicas.policy else {}  # First, so that the replicas' counts are later.
    if reports := replicas.ask(Link.status):
        name = f"{replicas.cluster.namespace}/{replicas.policy}" if replicas.policy else ", ".join(reports)
        summary = summarise(name, reports, policy, datetime.now(UTC).strftime(_TIME))
        summary["warnings"] += (f"{name} did not answer, so these figures may be too low" for name in replicas.missed)
        click.echo(json.dumps(summary, default=asdict) if as_json else screen(summary))
        try:
            if report:
                report.write_text(page(summary), "utf-8")
        except OSError as error:
            raise click.ClickException(f"{report} cannot be written: {error.strerror}") from error
    replicas.require_all()


def summarise(name: str, reports: Mapping[str, pb.GetStatusResponse], policy: Mapping[str, Any], now: str) -> Summary:
    """`reports` is by replica, and not empty. `policy` is the resource, or empty where there is no cluster."""
    every = list(reports.values())
    newest = max(every, key=lambda report: report.generation)
    added, totals, prices = Report.of(every, newest.generation), _totals(reports, policy, now), prices_in(newest)
    lost, tried = ("cause", "name", "requests", "share", "setting", "advice"), ("more_hits", "tried", "advice")
    public = added.if_public
    return {
        "name": name,
        "time": now,
        "mode": newest.mode,
        "replicas": len(every),
        "entries": added.entries,
        "since": totals.since,
        "requests": totals.requests,
        "hit_rate": min(1, (totals.served.hits + totals.shadow.hits) / totals.requests) if totals.requests else None,
        "under_spec": _under_spec([each.balance for each in every if each.generation == newest.generation]),
        "saved": _gain(totals.served, prices),
        "shadow": _gain(totals.shadow, prices),
        "currency": prices.currency if prices else None,
        "days": [day.model_dump() for day in totals.days],
        "outcomes": _outcomes(added),
        "lost_hits": [{field: getattr(cause, field) for field in lost} for cause in added.lost_hits],
        "wrong_hits": {
            "samples": added.of_hits.compared,
            "of_requests": added.unsafe_served,
            "of_gated_hits": added.gated.rate(),
            "self_disagreement": added.of_noise.rate(),
            "excess": added.excess,
        },
        "confidence": newest.confidence or None,
        "lower_confidence": [
            {"confidence": step, "more_hits": hits, "samples": samples.compared, "wrong": samples.rate()}
            for step, hits, samples in added.lower_confidence
        ],
        "if_public": public and {name: getattr(public, name) for name in tried} | {"wrong": public.samples.rate()},
        "judges": [{"model": it.model, "passed": it.passed, "false_accepts": it.unfit.rate()} for it in added.exams],
        "warnings": _warnings(reports, policy),
    }


def _totals(reports: Mapping[str, pb.GetStatusResponse], policy: Mapping[str, Any], now: str) -> Totals:
    """The operator's totals are brought up to date. It may have counted and let go a pod that it does not list."""
    own = {name: totals_in(report) for name, report in reports.items()}
    if kept := savings_of(policy):
        return policy_savings(kept, {row.pod: own.get(row.pod) for row in kept.counted}, None, now)
    return reduce(joined, filter(None, own.values()), Totals(since=now))


def _under_spec(balances: Sequence[pb.Balance]) -> Summary | None:
    """This covers the time since the last restart or change of the spec. The shares are net of the judge and audit."""

    def share(unit: str) -> float | None:
        net: float = sum(getattr(each.saved, unit) - getattr(each.checks, unit) for each in balances)
        unaided: float = sum(getattr(each.unaided, unit) for each in balances)
        return min(1, net / unaided) if unaided else None

    if not (since := min((each.since for each in balances if each.since), default=0)):
        return None
    return {
        "since": datetime.fromtimestamp(since, UTC).strftime(_TIME),
        "requests": sum(each.requests for each in balances),
        "hits": sum(each.hits for each in balances),
        "share_of_tokens": share("tokens"),
        "share_of_model_time": share("seconds"),
        "check_tokens": sum(each.checks.tokens for each in balances),
    }


def _gain(saved: Saved, prices: Prices | None) -> Summary:
    return saved.model_dump(exclude={"cached_input_tokens"}) | {"money": prices.of(saved) if prices else None}


def _outcomes(report: Report) -> dict[str, int]:
    misses = [(name, count) for name, count in report.misses.most_common() if name != "shadow"]  # Those are hits.
    bypassed = report.requests - report.hits - sum(count for _, count in misses)
    counts = (("exact hit", report.exact_hits), ("gated hit", report.gated_hits), *misses, ("bypassed", bypassed))
    return {name: count for name, count in counts if count > 0}


def _warnings(reports: Mapping[str, pb.GetStatusResponse], policy: Mapping[str, Any]) -> list[str]:
    conditions = (policy.get("status") or {}).get("conditions") or []
    found = [f"{c['reason']}: {c['message']}" for c in conditions if c["type"] in _WARNINGS and c["status"] == "True"]
    faults = {fault.reason: (name, fault.message) for name, report in reports.items() for fault in report.faults}
    found += [f"{reason} on {name}: {message}" for reason, (name, message) in faults.items()]
    if any(report.breached for report in reports.values()):
        found.append("FalseHitRateExceeded: only exact repeats hit until the spec changes")
    return found
