"""The journal carries purges over a restart, as a line of JSON for each change.

A full volume takes no line, but still takes an empty file. So an unfinished purge then becomes the name of one.
"""

import asyncio
import json
import math
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_MARK = re.compile(r"floor|all|unnamed|(id|addition):[-0-9a-f]{36}|key:\d{1,19}")


class Line(NamedTuple):
    mark: str
    time: float
    finished: bool


class Journal:
    def __init__(self, path: Path, max_lines: int) -> None:
        self._path, self._max_lines = path, max_lines
        self._lines = 0
        self.is_behind = False
        """The last write failed, as on a full volume, and so the next one writes everything."""
        self._writing = asyncio.Lock()

    def read(self) -> list[Line]:
        """Blocks, and passes over damaged lines."""
        written, named, lines = list[bytes](), list[bytes](), []
        with suppress(OSError):
            named = [path.name.removeprefix(self._path.name).encode() for path in self._named()]
            written = self._path.read_bytes().splitlines()
        self._lines, self.is_behind = len(written), bool(named)
        for raw in (*written, *named):
            with suppress(ValueError, TypeError):
                line = Line(*json.loads(raw))
                if _MARK.fullmatch(line.mark) and math.isfinite(line.time):
                    lines.append(line)
        return lines

    async def add(self, lines: list[Line], everything: Callable[[], list[Line]]) -> None:
        """A file that is behind, or has grown too long, is replaced by `everything`."""
        async with self._writing:
            afresh = self.is_behind or self._lines + len(lines) > self._max_lines
            wanted = everything() if afresh else lines
            self._lines, self.is_behind = len(wanted) + (0 if afresh else self._lines), True
            try:
                await asyncio.to_thread(self._write, wanted, afresh)
                self.is_behind = False
            except OSError:
                for line in (line for line in lines if not line.finished):
                    with suppress(OSError):
                        await asyncio.to_thread(Path(f"{self._path}{json.dumps(line)}").touch)

    def _write(self, lines: Iterable[Line], afresh: bool) -> None:
        """A line starts with its newline, so that one torn by a crash does not spoil the next."""
        self._path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        target = self._path.with_suffix(".new") if afresh else self._path
        with target.open("w" if afresh else "a") as file:
            file.writelines(f"\n{json.dumps(line)}" for line in lines)
        target.replace(self._path)
        for path in self._named() if afresh else ():
            path.unlink()

    def _named(self) -> list[Path]:
        return list(self._path.parent.glob(f"{self._path.name}?*"))
