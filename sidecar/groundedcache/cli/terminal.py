"""Several commands take their files and print their text in the same way."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

INPUT_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
OUTPUT_FILE = click.Path(dir_okay=False, path_type=Path)
AS_JSON = click.option("--json", "as_json", is_flag=True, help="Print JSON, with one object on each line.")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


@contextmanager
def reported(*kinds: type[Exception]) -> Iterator[None]:
    """An error of these kinds ends the command with its message, and no traceback."""
    try:
        yield
    except kinds as error:
        raise click.ClickException(str(error)) from error


def printable(text: str) -> str:
    """Someone else's text goes on one line. What a terminal would obey, or would reorder the line for, is escaped."""
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def aligned(rows: Sequence[Sequence[str]], labels: int) -> list[str]:
    """The table's first `labels` columns are words, set to the left, and the rest are figures."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    pads = [str.ljust] * labels + [str.rjust] * (len(widths) - labels)
    return ["  ".join(pad(cell, width) for pad, cell, width in zip(pads, row, widths, strict=True)) for row in rows]
