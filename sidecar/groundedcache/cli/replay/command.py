"""The command reads the traces and the policy, and prints the tables and the advice."""

import asyncio
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
from tqdm import tqdm

from groundedcache.bundle.manifests import ManifestError, read_manifests
from groundedcache.cli.replay.playback import JudgeServer, replay, replay_spec
from groundedcache.cli.replay.regimes import classify
from groundedcache.cli.replay.results import Result, advise
from groundedcache.cli.replay.variants import variants
from groundedcache.cli.reports.replay import page, tables
from groundedcache.cli.terminal import INPUT_FILE, reported
from groundedcache.cli.trace import Row, read_traces
from groundedcache.models.folder import ModelError
from groundedcache.resources.gates import Gates

REPORT = click.Path(dir_okay=False, writable=True, path_type=Path)


def _share(text: str) -> float:
    share = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    if not 0 <= share <= 1:
        raise ValueError(f"{text} is not a share such as 0.001 or 0.1%")
    return share


@click.command()
@click.argument("traces", metavar="TRACE...", type=click.Path(exists=True, path_type=Path), nargs=-1, required=True)
@click.option("-f", "--file", "files", type=INPUT_FILE, multiple=True, help="A policy, for its templates and gates.")
@click.option("--budget", type=_share, default="0.1%", metavar="SHARE", help="The highest USR to recommend.")
@click.option("--report", type=REPORT, default="replay.html", help="Where to write the HTML report.")
@click.option("--limit", type=click.IntRange(min=1), help="Read only this many rows of each trace.")
@click.option("--quick", is_flag=True, help="Run the profiles only, with no sweep of thresholds.")
@click.option("--ablation", is_flag=True, help="Also switch off each gate in turn, and sweep Paper. It takes longer.")
@click.option("--judge", metavar="URL", help="A model server to use as the judge. It is sent requests of the trace.")
@click.option("--judge-model", metavar="NAME", help="The judge's model, in place of the one that each request names.")
@click.option("--judge-key", envvar="GROUNDEDCACHE_JUDGE_KEY", show_envvar=True, help="The judge's API key.")
@reported(ManifestError, ModelError, OSError)
def command(
    traces: tuple[Path, ...],
    files: tuple[Path, ...],
    budget: float,
    report: Path,
    limit: int | None,
    quick: bool,
    ablation: bool,
    judge: str | None,
    judge_model: str | None,
    judge_key: str | None,
) -> None:
    """Replay recorded requests through the cache, and count right and wrong hits.

    Each TRACE is a JSON Lines file, plain or gzipped, or a folder of them. A row is {"request": ..., "reply": ...}
    or {"question": ..., "evidence": [...], "reply": ...}. No server is called, except the --judge.
    """
    if not os.access(report.parent, os.W_OK):
        raise click.BadParameter(f"cannot write to {report.parent}", param_hint="--report")
    if report.exists() and any(map(report.samefile, traces + files)):
        raise click.BadParameter(f"{report} is one of the inputs", param_hint="--report")
    spec = replay_spec(read_manifests({str(path): path.read_bytes() for path in files}).policy.spec if files else None)
    rows, server = read_traces(traces, limit), JudgeServer(judge, judge_model, judge_key or "") if judge else None
    caches = variants(spec.gates, quick=quick, ablation=ablation, judged=bool(judge))
    with tqdm(rows, desc="Replaying", unit=" requests", mininterval=1) as counted:
        results = asyncio.run(replay(classify(counted, spec), caches, spec, server))
    warnings = list(_warnings(rows, results[0], spec.gates, judged=bool(judge)))
    for warning in warnings:
        click.echo(warning, err=True)
    advice = advise(results, budget)
    for table in tables(results):
        click.echo(f"{table.as_text()}\n")
    click.echo("\n# ".join([f"# Recommended for a USR budget of {budget * 100:g}%", *advice.notes]))
    click.echo(advice.policy)
    report.write_text(page(results, advice, budget, warnings), "utf-8", "replace")
    click.echo(f"The report is in {report}", err=True)


def _warnings(rows: Sequence[Row], result: Result, gates: Gates, *, judged: bool) -> Iterator[str]:
    """The terminal and the report both say what limits the figures."""
    if not any(one.case.query.evidence for one in result.served):
        yield "No evidence was recognised, so only exact repeats hit. See `groundedcache explain`."
    if borrowed := sum(row.recorded.is_borrowed for row in rows):
        yield (
            f"Recorded replies that the cache gave for another wording: {borrowed}. They agree with it whether or not "
            "it was right, so wrong hits are undercounted. Record in Shadow mode to count them."
        )
    if not judged and "Judge" in (gates.verifier, gates.support_check):
        yield "Without --judge, the scorer stands in for the judge."
