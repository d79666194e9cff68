"""Holds one version of a prefix, as it is stored and as it is opened for use.

Its units are stored in pages that end where their content says so, not at a count. An edit therefore changes one page,
and every other page is shared with the versions before.
"""

import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, takewhile
from os.path import commonprefix
from typing import Any

import orjson
from pydantic import BaseModel, ConfigDict, Field, field_validator

from groundedcache.domain.digest import digest
from groundedcache.prefix.boundary import Layout
from groundedcache.prefix.outline import Unit
from groundedcache.prefix.render import NOTICE, render
from groundedcache.prefix.sources import KINDS
from groundedcache.prefix.sources.catalogue import Catalogue
from groundedcache.prefix.sources.kind import AnySource, Restorer
from groundedcache.resources.prefix import FIRST_MATCH, ROUTED, SourceKind, StoredMatch, Ttl

Page = tuple[Unit, ...]
Runs = tuple[tuple[int, int], ...]
"""Runs hold whole numbers as (start, count) pairs."""

BY_WORDS = "-words"
"""This ends the name of a version as it is served by a replica whose embedder could not be opened."""
_WITHOUT_MODEL = {"RoutedProse": "RoutedWords", "Meaning": "Words"}
_USUAL_UNITS, _MOST_UNITS = 48, 512


class StoredVersion(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    version: str
    kind: SourceKind = "Documents"
    """A release that does not know this kind of source refuses the history."""
    pages: tuple[str, ...]
    parts: tuple[Runs, Runs, Runs]
    restore_characters: int
    ttl: Ttl | None
    """Its cache markers last this long. None asks for no markers."""
    replaced: float | None = None
    """The next version took over at this time."""
    match: StoredMatch = Field(default=FIRST_MATCH, exclude_if=lambda match: match == FIRST_MATCH)
    """This says how documents are written and restored. A sidecar that does not know it refuses the bundle."""
    other_routes: tuple[tuple[Runs, Runs, Runs], ...] = Field(default=(), exclude_if=lambda routes: not routes)
    """These are the `parts` of each route after the first."""

    @field_validator("kind", mode="before")
    @classmethod
    def _refuse_unknown(cls, kind: Any) -> Any:
        if kind not in tuple(KINDS):
            raise ValueError(f"this release does not know prefixes of kind {kind}; raise spec.sidecar.revision")
        return kind


class Route:
    """Holds one of a version's prefixes, which is the text that a conversation starts with."""

    def __init__(self, source: AnySource, layout: Layout, *, is_excerpt: bool) -> None:
        self.layout, self.units = layout, list(chain(*layout))
        self.opening = ""
        """The static part starts with this text that is never dropped, which every route shares."""
        if is_excerpt:
            outline, (static, quasi, dynamic) = source.outline, layout
            kept = list(takewhile(lambda at: outline.units[at].required, static))
            opening, shown = NOTICE + render(outline, kept, outline.shown(kept)), outline.shown(self.units)
            rest, *later = (render(outline, part, shown) for part in (static[len(kept) :], quasi, dynamic))
            self.opening, parts = opening if kept else "", [opening + rest, *later]
        else:
            parts = list(map(source.write, layout))
        self.parts = tuple(parts)
        """These are the static, quasi-static and dynamic text. Any may be empty."""

    @cached_property
    def text(self) -> str:
        return "".join(self.parts)


class PrefixVersion:
    """What is not set here is worked out on first use, which blocks for a large source."""

    def __init__(self, stored: StoredVersion, pages: Mapping[str, Page]) -> None:
        self.stored, self._pages = stored, pages
        self.version, self.kind, self.ttl = stored.version, stored.kind, stored.ttl
        self.in_tools, self.per_request = KINDS[self.kind].in_tools, KINDS[self.kind].per_request
        self.is_prepared = False
        self.regions: dict[str, None] = {}
        """Callers have sent it to Anthropic with each `inference_geo` here, or "" for none. Pre-warming follows it."""
        self._restorer: Restorer | None = None

    @cached_property
    def source(self) -> AnySource:
        return KINDS[self.kind]([unit for page in self.stored.pages for unit in self._pages[page]])

    @cached_property
    def routes(self) -> list[Route]:
        stored = self.stored
        layouts = ((_from_runs(a), _from_runs(b), _from_runs(c)) for a, b, c in (stored.parts, *stored.other_routes))
        return [Route(self.source, layout, is_excerpt=stored.match in ROUTED) for layout in layouts]

    @property
    def text(self) -> str:
        """This is that of the first route, which is the only one unless documents are routed."""
        return self.routes[0].text

    @cached_property
    def catalogue(self) -> Catalogue:
        """These are the tools of a prefix of tools."""
        return Catalogue(self.source.outline, self.routes[0].units)

    @cached_property
    def by_words(self) -> "PrefixVersion":
        """This chooses and restores the same routes with no model. A conversation that begins with it must keep it."""
        match = _WITHOUT_MODEL.get(self.stored.match, self.stored.match)
        stored = self.stored.model_copy(update={"version": self.version + BY_WORDS, "match": match})
        twin = PrefixVersion(stored, self._pages)
        twin.regions = self.regions
        return twin

    def index_some(self) -> bool:
        """Does a short part of what makes `prepare` long, and says whether more is left. It raises ModelError."""
        return bool(self.stored.restore_characters or self.stored.other_routes) and self._indexed().index_some()

    def prepare(self) -> None:
        """Does now what the first request would otherwise wait for."""
        while self.index_some():
            pass
        _ = (self.catalogue.tools, self.catalogue.identities) if self.in_tools else self.text, self.restore("warm")
        self.is_prepared = True

    def route(self, turns: Sequence[str]) -> Route:
        """Gives the prefix of the conversation that has these user turns. Only the first of them counts."""
        return self.routes[self._number(turns)]

    def restore(self, turn: str) -> str:
        """Gives the dropped text that best matches a user's first turn, which is always the same for the same turn."""
        return next(self.restore_each([turn]))

    def restore_each(self, turns: Sequence[str], without: Collection[str] = ()) -> Iterator[str]:
        """Restores the turns of one conversation. What a turn gets never depends on those after it.

        `without` names tools that are not to be described.
        """
        if not self.stored.restore_characters:
            return ("" for _ in turns)
        return self._indexed().restore_each(turns, without, self._number(turns))

    def _number(self, turns: Sequence[str]) -> int:
        return self._indexed().route(turns[0]) if turns and self.stored.other_routes else 0

    def _indexed(self) -> Restorer:
        # Not a cached_property, which on Python 3.11 would hold one lock for all versions while this one is indexed.
        if not self._restorer:
            routes = [route.units for route in self.routes]
            self._restorer = self.source.restorer(self.stored.match, routes, self.stored.restore_characters)
        return self._restorer


def still_cached(old: PrefixVersion, new: PrefixVersion) -> float:
    """Gives the share of the new routes' text that starts an old one. A cache is lost from the first changed byte."""
    olds = [route.text for route in old.routes]
    shared = (max(len(commonprefix([text, route.text])) for text in olds) for route in new.routes)  # noqa: RUF071
    return sum(shared) / max(1, sum(len(route.text) for route in new.routes))


def paginate(units: Sequence[Unit]) -> list[tuple[str, Page]]:
    """Gives the pages in order, each with its id."""
    pages, start = [], 0
    for end, unit in enumerate(units, 1):
        if end == len(units) or end - start == _MOST_UNITS or zlib.crc32(unit.text.encode()) % _USUAL_UNITS == 0:
            page = tuple(units[start:end])
            pages.append((digest(orjson.dumps(page, default=tuple))[:20], page))
            start = end
    return pages


def to_runs(numbers: Iterable[int]) -> Runs:
    runs: list[tuple[int, int]] = []
    for number in numbers:
        if runs and sum(runs[-1]) == number:
            runs[-1] = (runs[-1][0], runs[-1][1] + 1)
        else:
            runs.append((number, 1))
    return tuple(runs)


def _from_runs(runs: Runs) -> list[int]:
    return [at for start, count in runs for at in range(start, start + count)]
