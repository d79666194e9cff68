"""`groundedcache record` saves live requests, and `groundedcache export` saves entries, in a private file."""

import json
import os
import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

import click
from tqdm import tqdm

from groundedcache.cli.replicas import Link, Replicas, targeted
from groundedcache.cli.terminal import OUTPUT_FILE
from groundedcache.resources.spec import seconds
from groundedcache.v1.warming_pb2 import ExportRequest, RecordRequest

_POLL_SECONDS = 0.25
_CALL_SECONDS = 10
_LONGEST = "24h"
_EXPORT_SECONDS = 3600


def _duration(_context: click.Context, _parameter: click.Parameter, text: str) -> float:
    if not re.fullmatch(r"([0-9]{1,6}[smh]){1,3}", text) or not 0 < seconds(text) <= seconds(_LONGEST):
        raise click.BadParameter(f"give a time such as 90s, 10m or 1h30m, up to {_LONGEST}")
    return seconds(text)


@click.command()
@click.argument("file", type=OUTPUT_FILE)
@click.option("--count", type=click.IntRange(1, 1_000_000), default=1000, help="Stop after this many requests.")
@click.option("--for", "duration", default="10m", callback=_duration, metavar="TIME", help="Stop after this long.")
@click.option("--rate", type=click.FloatRange(0, 1, min_open=True), default=1.0, help="The share of requests to take.")
@click.option("--tenant", help="Take this tenant's requests alone.")
@targeted
def record(replicas: Replicas, file: Path, count: int, duration: float, rate: float, tenant: str | None) -> None:
    """Write live requests and their replies to FILE, as a trace for replay, learn and warm.

    The file holds users' prompts, and no credentials. Ctrl-C ends it early.
    """
    written = left_out = 0

    def collect(*, stop: bool) -> None:
        nonlocal written, left_out
        asked = {name: RecordRequest(recording=reply.recording, stop=stop) for name, reply in begun.items()}
        for reply in replicas.ask(lambda link: link.admin.Record(asked[link.name], timeout=_CALL_SECONDS)).values():
            lines = reply.lines[: count - written]
            out.write(b"".join(line + b"\n" for line in lines))
            written, left_out = written + len(lines), left_out + reply.left_out
        out.flush()

    with _private_file(file) as out:
        if begun := replicas.ask(lambda link: link.admin.Record(RecordRequest(rate=rate, tenant=tenant))):
            click.echo(f"Recording on {len(begun)} of {len(replicas.links)} replicas. Ctrl-C ends it.", err=True)
        end = time.monotonic() + duration
        with suppress(KeyboardInterrupt), tqdm(total=count, unit=" requests", disable=None, leave=False) as progress:
            while len(replicas.missed) < len(replicas.links) and written < count and time.monotonic() < end:
                time.sleep(_POLL_SECONDS)
                collect(stop=False)
                progress.update(written - progress.n)
        collect(stop=True)
    click.echo(f"Requests recorded: {written}")
    if left_out:
        click.echo(f"Left out, as over 128 KiB or too many at once: {left_out}")
    replicas.require_all("these replicas were not recorded to the end")
    if not written:
        raise click.ClickException(f"no request that the cache takes part in came, so {file} was not written")


@click.command()
@click.argument("file", type=OUTPUT_FILE)
@click.option("--source", default="", help="Only the entries with a chunk from this document.")
@click.option("--tenant", default="", help="Only this tenant's entries.")
@targeted
def export(replicas: Replicas, file: Path, source: str, tenant: str) -> None:
    """Write the newest copy of every replica's entries to FILE, as JSON Lines that warm puts back.

    The file holds users' questions, and no credentials.
    """
    newest, writing = dict[str, tuple[float, int]](), threading.Lock()

    def save(link: Link) -> None:
        for page in link.admin.Export(ExportRequest(source=source, tenant=tenant), timeout=_EXPORT_SECONDS):
            with writing:
                for name, line in page.lines.items():
                    copy = json.loads(line)["created"], copies.tell()
                    newest[name] = max(copy, newest.get(name, copy))
                    copies.write(line + b"\n")
                progress.update(len(newest) - progress.n)

    with _private_file(file) as out, TemporaryFile(dir=file.parent) as copies:
        replicas.keep_one_for_each_store()
        with tqdm(unit=" entries", disable=None, leave=False) as progress:
            replicas.ask(save)
        for _, position in newest.values():
            copies.seek(position)
            out.write(copies.readline())
    click.echo(f"Entries exported: {len(newest)}" + ("" if newest else f", so {file} was not written"))
    replicas.require_all("the export lacks entries of these replicas")


@contextmanager
def _private_file(path: Path) -> Iterator[BinaryIO]:
    """Opens a new file that only its owner can read. If nothing is written to it, it is taken away again."""
    if path.suffix == ".gz":
        raise click.UsageError("the file is written as plain JSON Lines: leave out .gz, and compress it afterwards")
    try:
        with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            try:
                yield file
            finally:
                if not file.tell():
                    path.unlink()
    except FileExistsError as error:
        raise click.ClickException(f"{path} exists already: remove it, or name another file") from error
    except OSError as error:
        raise click.ClickException(f"{path} cannot be written: {error.strerror}") from error
