"""`groundedcache export`."""

import threading
from pathlib import Path

import click
from tqdm import tqdm

from groundedcache.cli.private_file import OUTPUT_FILE, private_file
from groundedcache.cli.replicas import Link, Target, ask_each, one_for_each_store, require_all, targeted
from groundedcache.v1.warming_pb2 import ExportRequest

_LONGEST_SECONDS = 3600


@click.command()
@click.argument("file", type=OUTPUT_FILE)
@click.option("--source", default="", help="Only the entries with a chunk from this document.")
@click.option("--tenant", default="", help="Only this tenant's entries.")
@targeted
def command(target: Target, file: Path, source: str, tenant: str) -> None:
    """Write every replica's entries to FILE, as JSON Lines that warm puts back.

    The file holds users' questions, and no credentials.
    """
    written, writing = set[str](), threading.Lock()

    def export(link: Link) -> None:
        for page in link.admin.Export(ExportRequest(source=source, tenant=tenant), timeout=_LONGEST_SECONDS):
            with writing:
                out.writelines(line + b"\n" for name, line in page.lines.items() if name not in written)
                written.update(page.lines)
                progress.update(len(written) - progress.n)

    with (
        private_file(file) as out,
        target.replicas() as replicas,
        tqdm(unit=" entries", disable=None, leave=False) as progress,
    ):
        stores, missed = one_for_each_store(replicas)
        missed |= ask_each(stores, export)[1]
    click.echo(f"Entries exported: {len(written)}" + ("" if written else f", so {file} was not written"))
    require_all(missed, "the export lacks entries of these replicas")
