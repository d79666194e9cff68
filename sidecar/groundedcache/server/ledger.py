"""The ledger keeps this replica's savings in the data folder, so that they outlive its process."""

import asyncio
import logging
import threading
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from groundedcache.resources.savings import Counts, Totals
from groundedcache.telemetry.stats import Stats
from groundedcache.telemetry.totals import grown

log = logging.getLogger(__name__)

SAVE_SECONDS = 5
FILE = "savings-1.json"
"""A later format gets another name, so that no release overwrites what it cannot read."""


class _Stored(BaseModel):
    format: Literal[1] = 1
    totals: Totals


class Ledger:
    def __init__(self, stats: Stats, data_dir: Path) -> None:
        """Blocks while it reads the file."""
        self._stats, self._path, self._added = stats, data_dir / FILE, Counts()
        self._totals = Totals(since=_now())
        try:
            self._totals = _Stored.model_validate_json(self._path.read_bytes()).totals
        except FileNotFoundError:
            pass
        except (OSError, ValidationError):
            log.warning("%s cannot be read, so savings are counted afresh", self._path)
        self._saved, self._writing = self._totals, threading.Lock()

    @property
    def totals(self) -> Totals:
        if (counts := self._stats.counts) != self._added:
            self._totals, self._added = grown(self._totals, counts, self._added, _now()), counts
        return self._totals

    async def save(self) -> None:
        """On a full volume the counts go on in memory."""
        if (totals := self.totals) is not self._saved:
            with suppress(OSError):
                await asyncio.to_thread(self._write, totals)
                self._saved = totals

    def _write(self, totals: Totals) -> None:
        draft = self._path.with_suffix(".new")
        with self._writing:
            draft.write_text(_Stored(totals=totals).model_dump_json(by_alias=True))
            draft.replace(self._path)


def _now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
