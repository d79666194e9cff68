"""One version of a prefix: as it is stored, and opened for use."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel, ConfigDict

from groundedcache.capc.boundary import Layout
from groundedcache.capc.outline import Outline
from groundedcache.capc.pages import Page, Runs, from_runs
from groundedcache.capc.render import render
from groundedcache.resources.prefix import Ttl

if TYPE_CHECKING:
    from groundedcache.capc.restore import Restorer


class StoredVersion(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    version: str
    kind: Literal["Documents"] = "Documents"
    """The kind of source. A release that does not know it refuses the history."""
    pages: tuple[str, ...]
    parts: tuple[Runs, Runs, Runs]
    restore_characters: int
    ttl: Ttl | None
    """Of its cache markers. None asks for no markers."""
    replaced: float | None = None
    """When the next version took over."""


@dataclass(frozen=True)
class PrefixVersion:
    """All but `version` and `ttl` is worked out on first use, which blocks for a large source."""

    stored: StoredVersion
    pages: Mapping[str, Page] = field(compare=False, repr=False)
    _indexing: threading.Lock = field(default_factory=threading.Lock, compare=False, repr=False)

    @property
    def version(self) -> str:
        return self.stored.version

    @property
    def ttl(self) -> Ttl | None:
        return self.stored.ttl

    @cached_property
    def outline(self) -> Outline:
        return Outline([unit for page in self.stored.pages for unit in self.pages[page]])

    @cached_property
    def layout(self) -> Layout:
        static, quasi, dynamic = map(from_runs, self.stored.parts)
        return static, quasi, dynamic

    @cached_property
    def parts(self) -> tuple[str, ...]:
        """The static, quasi-static and dynamic text. Any may be empty."""
        return tuple(render(self.outline, part) for part in self.layout)

    @cached_property
    def text(self) -> str:
        return "".join(self.parts)

    def prepare(self) -> None:
        """Does now what the first request would otherwise wait for."""
        _ = self.text, self.restore("warm")

    def restore(self, turn: str) -> str:
        """The dropped text that best matches a user's turn, or nothing. Always the same for the same turn."""
        if not self.stored.restore_characters:
            return ""
        with self._indexing:
            restorer = self._restorer
        return restorer.restore(turn)

    @cached_property
    def _restorer(self) -> "Restorer":
        from groundedcache.capc.restore import Restorer  # numpy, which the operator has no use for

        return Restorer(self.outline, [at for part in self.layout for at in part], self.stored.restore_characters)
