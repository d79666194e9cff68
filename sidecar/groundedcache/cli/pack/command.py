"""The command checks the names and labels, and prints or writes the ConfigMaps."""

import re
from collections.abc import Callable
from pathlib import Path

import click

from groundedcache.bundle.packs import pack_documents
from groundedcache.cli.pack.output import as_yaml, write_folder
from groundedcache.cli.pack.walking import default_name, read_folder
from groundedcache.resources.spec import GROUP

_NAME = r"[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?"
_WORD = r"[A-Za-z0-9]([-._A-Za-z0-9]{0,61}[A-Za-z0-9])?"
_LABEL = rf"(?!{GROUP}/)([a-z0-9]([-.a-z0-9]{{0,251}}[a-z0-9])?/)?{_WORD}=({_WORD})?"
_MOST_LABELS = 16


def _like(pattern: str, rule: str) -> Callable[[str], str]:
    def check(value: str) -> str:
        if not re.fullmatch(pattern, value):
            raise click.BadParameter(f"{value!r} must be {rule}")
        return value

    return check


NAME = _like(_NAME, "at most 63 lower-case letters, digits and inner hyphens")
_PAIR = _like(_LABEL, f"KEY=VALUE as Kubernetes allows, and not under {GROUP}/")


@click.command(name="pack")
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option("--name", type=NAME, metavar="NAME", help="What to list under configMaps. Else the folder's name.")
@click.option("-n", "--namespace", type=NAME, metavar="NAME", help="Else it is left to kubectl.")
@click.option("-l", "--label", "labels", type=_PAIR, metavar="KEY=VALUE", multiple=True, help="For a selector.")
@click.option("--exclude", metavar="GLOB", multiple=True, help="Leave out files and folders, by path or by name.")
@click.option("--include", metavar="GLOB", multiple=True, help="Also read these files, as plain text.")
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder to keep up to date, with a file for each ConfigMap. Else they go to standard output.",
)
def command(
    folder: Path,
    name: str | None,
    namespace: str | None,
    labels: tuple[str, ...],
    exclude: tuple[str, ...],
    include: tuple[str, ...],
    output: Path | None,
) -> None:
    """Write a folder of documents as ConfigMaps, for a prefix or a corpus.

    It reads Markdown, text, reStructuredText, HTML and, with the pdf extra, PDF.

    \b
        groundedcache pack docs/ --name handbook | kubectl apply -f -
    """
    if len(labels) > _MOST_LABELS:
        raise click.UsageError(f"give at most {_MOST_LABELS} labels")
    if output and output.suffix in (".yaml", ".yml"):
        raise click.UsageError(f"--output takes a folder; for one file, use > {output}")
    name = name or default_name(folder)
    documents, remarks = read_folder(folder, include, exclude)
    text = "".join(documents.values()).encode()
    pairs = {key: value for key, _, value in (label.partition("=") for label in labels)}
    parts = pack_documents(name, documents)
    manifests = {title: as_yaml(name, title, part, namespace, pairs) for title, part in parts.items()}
    if output:
        remarks.append(write_folder(output, name, manifests))
    else:
        click.echo("---\n".join(manifests.values()).encode(), nl=False)
    counts = f"Documents: {len(documents):,}. Text: {len(text):,} bytes. ConfigMaps: {len(manifests):,}."
    usage = f"Use them with `configMaps: [{name}]`, under a prefix's `source` or a policy's `corpus`."
    click.echo("\n".join([*remarks, counts, usage]), err=True)
