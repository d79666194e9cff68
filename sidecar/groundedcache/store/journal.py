"""The journal carries purges over a restart, as a line of JSON for each change."""

import asyncio
import json
import math
import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_MARK = re.compile(r"floor|all|unnamed|id:[-0-9a-f]{36}|key:\d{1,19}")


class Line(NamedTuple):
    mark: str
    time: float
    finished: bool


class Journal:
    def __init__(self, path: Path, max_lines: int) -> None:
        self._path, self._max_lines = path, max_lines
        self._lines, self._loss = 0, path.with_suffix(".lost")
        self.is_behind = False
        """The last write failed, as on a full volume, and so the next one writes everything."""
        self._writing = asyncio.Lock()

    def read(self) -> list[Line]:
        """Blocks, and passes over damaged lines. A purge that was lost hides all that is older."""
        lines = []
        with suppress(OSError):
            lines, self.is_behind = [Line("floor", self._loss.stat().st_mtime, True)], True
        with suppress(OSError):
            for raw in self._path.read_bytes().splitlines():
                self._lines += 1
                with suppress(ValueError, TypeError):
                    line = Line(*json.loads(raw))
                    if _MARK.fullmatch(line.mark) and math.isfinite(line.time):
                        lines.append(line)
        return lines

    async def add(self, lines: list[Line], everything: Callable[[], list[Line]]) -> None:
        """A file that is behind, or has grown too long, is replaced by `everything`."""
        async with self._writing:
            if afresh := self.is_behind or self._lines + len(lines) > self._max_lines:
                lines, self._lines = everything(), 0
            self._lines += len(lines)
            self.is_behind = True
            with suppress(OSError):
                await asyncio.to_thread(self._write, lines, afresh)
                self.is_behind = False

    async def note_loss(self, time: float) -> None:
        """Dates an empty file, which a full volume still takes, if a purge is neither here nor in the store."""
        with suppress(OSError):
            if self.is_behind:
                await asyncio.to_thread(self._loss.touch)
                await asyncio.to_thread(os.utime, self._loss, (time, time))

    def _write(self, lines: Iterable[Line], afresh: bool) -> None:
        """A line starts with its newline, so that one torn by a crash does not spoil the next."""
        self._path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        target = self._path.with_suffix(".new") if afresh else self._path
        with target.open("w" if afresh else "a") as file:
            file.writelines(f"\n{json.dumps(line)}" for line in lines)
        target.replace(self._path)
        if afresh:
            self._loss.unlink(missing_ok=True)
