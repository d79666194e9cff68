"""`groundedcache explain`."""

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
from groundedcache.cli.explain.parts import describe, read_request
from groundedcache.cli.terminal import INPUT_FILE
from groundedcache.models.folder import ModelError
from groundedcache.protocols.body import BadRequest, parse_body
from groundedcache.protocols.scoping import ignored_values, scoped
from groundedcache.protocols.split import Split
from groundedcache.resources.policy import PolicySpec

DEFAULTS = {"upstream": {"url": "http://localhost:8000"}}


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
    try:
        manifests = {str(path): path.read_bytes() for path in files}
        spec = read_manifests(manifests).policy.spec if files else PolicySpec.model_validate(DEFAULTS)
        both = read_headers(given)
        before, after = ({k: v for k, v in sent.items() if v} for sent in (both, both | read_headers(changed)))
        first = _show(request.name, raw := request.read(), "Request", before, spec)
        if other or changed:
            second = _show((other or request).name, other.read() if other else raw, "\nOther request", after, spec)
            click.echo("\nWith the first one's answer cached")
            apart = list(header_differences(before, after, spec.scope))
            for line in list(opted_out(before, after)) or compare(first, second, spec.gates, answer, apart):
                click.echo(f"  {line}")
    except (ManifestError, ModelError, OSError) as error:
        raise click.ClickException(str(error)) from error


def _show(name: str, raw: bytes, title: str, headers: Headers, spec: PolicySpec) -> Split | None:
    try:
        split = read_request(raw, spec)
    except BadRequest as error:
        raise click.ClickException(f"{name}: {error}") from error
    if split:
        body, fields = parse_body(raw), spec.scope.field_paths
        values = (headers[name] for name in sorted(spec.scope.header_names) if name in headers)
        query = replace(split.query, ignored="\n".join([split.query.ignored, *ignored_values(body, fields), *values]))
        split = replace(split, rest=scoped(split.rest, body, fields), query=query)
    click.echo("\n  ".join([title, *describe(split, spec), *describe_headers(headers, spec.scope)]))
    return split
