"""The command's options, and its I/O."""

import json
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path

import click

from groundedcache.cli.replicas import Link, Target, ask_each, require_all, targeted
from groundedcache.cli.status.page import page
from groundedcache.cli.status.screen import screen
from groundedcache.cli.status.summary import summarise
from groundedcache.v1.cache_pb2 import GetStatusRequest, GetStatusResponse


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--report", type=click.Path(dir_okay=False, path_type=Path), help="Also write an HTML page with plots.")
@targeted
def command(target: Target, as_json: bool, report: Path | None) -> None:
    """Show the hit rate, the savings, the wrong hits and what costs hits."""
    cluster = target.cluster()
    policy = cluster.policy() if cluster else {}  # First, so that the replicas' counts are the later ones.
    with target.replicas() as replicas:
        reports, missed = ask_each(replicas, _status)
    if reports:
        name = f"{cluster.namespace}/{cluster.name}" if cluster else ", ".join(reports)
        summary = summarise(name, reports, policy, datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"))
        summary.warnings.extend(f"{replica} did not answer, so these figures may be too low" for replica in missed)
        click.echo(json.dumps(asdict(summary)) if as_json else screen(summary))
        try:
            if report:
                report.write_text(page(summary), "utf-8")
        except OSError as error:
            raise click.ClickException(f"{report} cannot be written: {error.strerror}") from error
    require_all(missed)


def _status(link: Link) -> GetStatusResponse:
    report: GetStatusResponse = link.cache.GetStatus(GetStatusRequest())
    return report
