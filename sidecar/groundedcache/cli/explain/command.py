"""The command reads the requests and the policy, and prints each split and then the comparison."""

from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import click

from groundedcache.bundle.manifests import ManifestError, read_manifests
from groundedcache.cli.explain.comparison import compare
from groundedcache.cli.explain.header_lines import (
    Headers,
    describe_headers,
    header_differences,
    opted_out,
    read_headers,
)
from groundedcache.cli.explain.parts import DEFAULTS, describe, first_wordings, read_request, split_of
from groundedcache.cli.terminal import INPUT_FILE, reported
from groundedcache.models.folder import ModelError
from groundedcache.protocols.body import BadRequest, Body
from groundedcache.protocols.dialect import Dialect
from groundedcache.protocols.scoping import ignored_values, scoped
from groundedcache.protocols.split import Split
from groundedcache.resources.policy import PolicySpec


@click.command()
@click.argument("request", metavar="REQUEST.json", type=click.File("rb"))
@click.argument("other", metavar="[OTHER.json]", type=click.File("rb"), required=False)
@click.option(
    "-f", "--file", "files", type=INPUT_FILE, multiple=True, help="A policy, for its templates and thresholds."
)
@click.option("--answer", help="The cached answer to REQUEST.json, which some gates read.")
@click.option("-H", "--header", "given", multiple=True, help="A header of both requests: 'name: value', or @FILE.")
@click.option(
    "-O", "--other-header", "changed", multiple=True, help="The same for the second alone. 'name:' drops one."
)
@reported(ManifestError, ModelError, OSError)
def command(
    request: BinaryIO,
    other: BinaryIO | None,
    files: tuple[Path, ...],
    answer: str | None,
    given: tuple[str, ...],
    changed: tuple[str, ...],
) -> None:
    """Show how a request is split and, for two, whether the second would get the first one's answer.

    Each file is a body for /v1/chat/completions or /v1/messages. No server is called.
    """
    spec = read_manifests({str(path): path.read_bytes() for path in files}).policy.spec if files else DEFAULTS
    both = read_headers(given)
    before, after = ({k: v for k, v in sent.items() if v} for sent in (both, both | read_headers(changed)))
    body, dialects = _read(request)
    first = _show("Request", body, split_of(body, dialects, {}, spec), before, spec)
    if not (other or changed):
        return
    later, dialects = _read(other) if other else (body, dialects)
    wordings = first_wordings(body, later) if spec.gates.profile != "Exact" else {}
    second = _show("\nOther request", later, split_of(later, dialects, wordings, spec), after, spec)
    click.echo("\nWith the first one's answer cached")
    for at in wordings:
        click.echo(f"  messages[{at}] is read in the first one's words, which holds only if it hit on the same replica")
    apart = list(header_differences(before, after, spec.scope))
    for line in list(opted_out(before, after)) or compare(first, second, spec.gates, answer, apart):
        click.echo(f"  {line}")


def _read(file: BinaryIO) -> tuple[Body, list[Dialect]]:
    try:
        return read_request(file.read())
    except BadRequest as error:
        raise click.ClickException(f"{file.name}: {error}") from error


def _show(title: str, body: Body, split: Split | None, headers: Headers, spec: PolicySpec) -> Split | None:
    if split:
        fields = spec.scope.field_paths
        values = (headers[name] for name in sorted(spec.scope.header_names) if name in headers)
        query = replace(split.query, ignored="\n".join([split.query.ignored, *ignored_values(body, fields), *values]))
        split = replace(split, rest=scoped(split.rest, body, fields), query=query)
    click.echo("\n  ".join([title, *describe(split, spec), *describe_headers(headers, spec.scope)]))
    return split
