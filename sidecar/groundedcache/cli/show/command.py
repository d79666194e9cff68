"""Defines the command line of `groundedcache show`."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from groundedcache.cli.pack.command import NAME
from groundedcache.cli.pack.walking import default_name
from groundedcache.cli.prefix_options import FILE_OR_FOLDER, prefix_options
from groundedcache.cli.show import obtaining
from groundedcache.cli.show.changes import changed_lines
from groundedcache.cli.terminal import INPUT_FILE, printable
from groundedcache.domain.fault import Fault
from groundedcache.models.folder import ModelError
from groundedcache.prefix.history import PrefixHistory
from groundedcache.prefix.version import PrefixVersion, still_cached
from groundedcache.text.tokens import estimate_tokens

_MANIFESTS = click.Path(exists=True, allow_dash=True, path_type=Path)


@click.command(name="show")
@click.argument("paths", metavar="[FOLDER|FILE...]", nargs=-1, type=FILE_OR_FOLDER)
@click.option("-f", "--file", "manifests", type=_MANIFESTS, multiple=True, help="Manifests, as for `serve`, or -.")
@click.option("--policy", type=NAME, metavar="NAME", help="Start from what this policy has in force in the cluster.")
@click.option("--data-dir", type=FILE_OR_FOLDER, help="Start from what `serve -f` has in force.")
@click.option("--name", help="Which prefix, if there are several. For a folder, the name of its pack.")
@click.option("--ask", "turns", metavar="TEXT", multiple=True, help="Show what it restores. Repeat for later turns.")
@click.option("--route", type=click.IntRange(1), metavar="N", help="Print this route's prefix. Else the first.")
@click.option("--changes", is_flag=True, help="Show what changed since the version before.")
@click.option("--before", type=FILE_OR_FOLDER, multiple=True, help="The documents or manifests before an edit.")
@prefix_options
@click.option("-n", "--namespace", help="The policy's. The default is the context's.")
@click.option("--context", help="The kubeconfig's context. The default is the current one.")
@click.option("--kubeconfig", type=INPUT_FILE, help="The default is kubectl's.")
def command(
    paths: tuple[Path, ...],
    manifests: tuple[Path, ...],
    policy: str | None,
    data_dir: Path | None,
    name: str | None,
    turns: tuple[str, ...],
    route: int | None,
    changes: bool,
    before: tuple[Path, ...],
    namespace: str | None,
    context: str | None,
    kubeconfig: Path | None,
    **given: Any,
) -> None:
    """Print a compiled prefix, what a question would restore, or what an edit changed. No model is called.

    \b
        groundedcache show docs/ --ask "How long do refunds take?"
        groundedcache show docs/ --before old-docs/
        groundedcache show --policy chat --changes
        groundedcache show --policy chat -f manifests/ --changes
    """
    _check(bool(paths), bool(manifests), [policy, data_dir, before], given)

    def compiled(source: Sequence[Path], previous: obtaining.Histories) -> tuple[str, PrefixHistory, list[Fault]]:
        if paths:
            return obtaining.from_documents(source, name or default_name(paths[0]), given, previous)
        return obtaining.from_manifests(source, name, given["context_tokens"], previous, cluster)

    previous: obtaining.Histories = {}
    cluster = None
    if policy:
        from groundedcache.cli.cluster import Cluster  # Its client takes a second to import.

        previous = obtaining.in_cluster(cluster := Cluster(policy, namespace, context, kubeconfig))
    elif data_dir:
        previous = obtaining.in_data_dir(data_dir)
    elif before:
        previous = dict([compiled(before, {})[:2]])
    if paths or manifests:
        name, history, faults = compiled(paths or manifests, previous)
        old = previous[name].current if name in previous else None
    else:
        (name, history), faults = obtaining.one_of(previous, name), []
        old = PrefixVersion(history.versions[1], history.pages) if history.versions[1:] else None
    if history.current.per_request:
        raise click.ClickException(f"{name} compresses each request's own tools: save them, and give --kind Tools FILE")

    notes = [*_summary(name, history), *(f"{fault.reason}: {fault.message}." for fault in faults)]
    if changes or before:
        notes.append(_show_changes(old, history.current))
    if turns:
        try:
            notes += _show_restored(history.current, turns)
        except ModelError as error:
            raise click.ClickException(str(error)) from error
    if route or not (changes or before or turns):
        notes += _show_prefix(history.current, route or 1)
    click.echo("\n".join(map(printable, notes)), err=True)


def _check(has_paths: bool, has_manifests: bool, starts: Sequence[object], given: dict[str, Any]) -> None:
    policy, data_dir, _ = starts
    if has_paths and (has_manifests or policy or data_dir):
        raise click.UsageError("documents cannot go with -f, --policy or --data-dir: pipe `pack` into -f - instead")
    if not (has_paths or has_manifests or policy or data_dir):
        raise click.UsageError("give a folder of documents, -f MANIFESTS, --policy or --data-dir")
    if sum(map(bool, starts)) > 1:
        raise click.UsageError("give only one of --policy, --data-dir and --before")
    unused = [
        key
        for key, value in given.items()
        if value not in (None, ()) and (key, has_manifests) != ("context_tokens", True)
    ]
    if unused and not has_paths:
        flag = unused[0].removesuffix("_file").replace("_", "-")
        raise click.UsageError(f"--{flag} is for documents; a CapcPrefix has its own settings")


def _summary(name: str, history: PrefixHistory) -> Iterator[str]:
    sizes = history.report()
    prefixes = f"each of {sizes.routes} routes" if sizes.routes else "the prefix"
    yield f"{name}, version {sizes.version}: {sizes.strategy}, because {sizes.reason}."
    yield (
        f"Estimated tokens: {sizes.source_tokens:,} in the source, {sizes.prefix_tokens:,} in {prefixes}, "
        f"and a budget of {sizes.restore_tokens:,} for each turn."
    )


def _show_changes(old: PrefixVersion | None, new: PrefixVersion) -> str:
    if old is None:
        return "There is no earlier version to compare it with."
    if old.version == new.version:
        return "Nothing changed."
    _write("".join(f"{line}\n" for line in changed_lines(old, new)))
    kept = still_cached(old, new)
    if len(new.routes) > 1:
        same = sum(any(route.text == earlier.text for earlier in old.routes) for route in new.routes)
        unchanged = f"{same} of {len(new.routes)} routes are unchanged"
        return f"Since version {old.version}, {unchanged}, and {int(100 * kept)}% of their text stays cached."
    return f"Since version {old.version}, the first {int(100 * kept)}% of the prefix is unchanged."


def _show_restored(version: PrefixVersion, turns: Sequence[str]) -> Iterator[str]:
    if len(version.routes) > 1:
        number = version.routes.index(version.route(turns)) + 1
        yield f"The conversation gets route {number}, which --route {number} prints."
    for number, (turn, text) in enumerate(zip(turns, version.restore_each(turns), strict=True), 1):
        _write(f"{text}{turn}\n\n")
        yield f"Turn {number} restores " + (f"about {estimate_tokens(text):,} tokens." if text else "nothing.")


def _show_prefix(version: PrefixVersion, number: int) -> Iterator[str]:
    count = len(version.routes)
    if number > count:
        raise click.ClickException(f"there is no route {number}: this prefix has {count}")
    if version.in_tools:
        _write("".join(json.dumps(tool, ensure_ascii=False) + "\n" for tool in version.catalogue.tools.values()))
    else:
        _write(version.routes[number - 1].text)
    if count > 1:
        yield f"This is route {number} of {count}. Give --route for another."


def _write(text: str) -> None:
    """A file or a pipe gets the very bytes. A terminal gets none that it would obey."""
    if sys.stdout.isatty():
        text = "\n".join(printable(line.expandtabs()) for line in text.split("\n"))
    click.echo(text.encode(errors="replace"), nl=False)
