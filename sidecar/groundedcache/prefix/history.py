"""Holds a prefix's current version, those that conversations may still need, and how its source has been changing.

This is a stored format: it travels in the bundle, which is also how it outlives the operator.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any
from weakref import WeakValueDictionary

from pydantic import BaseModel, ConfigDict, Field, model_validator

from groundedcache.domain.usage import Usage
from groundedcache.prefix.pricing import Pricing
from groundedcache.prefix.version import BY_WORDS, Page, PrefixVersion, StoredVersion
from groundedcache.resources.prefix import Compilation

FORMAT = 1

OPEN_VERSIONS = WeakValueDictionary[str, PrefixVersion]()
"""A version's name is a digest of its content, so it stays indexed through the new histories that edits bring."""


@dataclass(frozen=True)
class Savings:
    """Compares with sending the whole source uncached with each request, in tokens at the uncached input price."""

    cache_tokens: float
    """This is the discount on reads less the premium on writes, by the provider's usage fields. It may be negative."""
    compression_tokens: float
    """This estimates the dropped tokens, less a full restore budget for each request."""
    dollars: float | None
    """This is both together, where the model's price is known."""
    share: float
    """This is both together, as a share of what the input would have cost."""

    @property
    def tokens(self) -> float:
        return self.cache_tokens + self.compression_tokens


class PrefixHistory(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    format: int = FORMAT
    source: str
    """This is a digest of the documents."""
    settings: str
    """This is a digest of all else that the compilation depends on."""
    versions: tuple[StoredVersion, ...] = Field(min_length=1)
    """The newest comes first."""
    pages: dict[str, Page] = Field(repr=False)
    edits: int
    changes: tuple[tuple[int, int], ...] = Field(repr=False)
    """These are the `Mutations.changes` of the current version."""
    keep_seconds: float
    prewarm_model: str | None
    prewarm_region: str | None = Field(default=None, exclude_if=lambda region: region is None)
    routes: int = Field(default=1, exclude_if=lambda routes: routes == 1)
    """This many were planned. A short source may have fewer, as those that come out alike are one."""
    pricing: Pricing
    compilation: Compilation

    @model_validator(mode="before")
    @classmethod
    def _refuse_newer(cls, data: Any) -> Any:
        if isinstance(data, dict) and isinstance(found := data.get("format"), int) and found > FORMAT:
            raise ValueError(f"the prefix history has format {found}, and this release reads up to {FORMAT}")
        return data

    @cached_property
    def current(self) -> PrefixVersion:
        return self._open(self.versions[0])

    def find(self, version: str, now: float) -> PrefixVersion | None:
        """Gives the version of that name, unless it was replaced too long ago."""
        if (name := version.removesuffix(BY_WORDS)) != version and not name.endswith(BY_WORDS):
            found = self.find(name, now)
            return found and found.by_words
        for stored in self.versions:
            if stored.version == version and is_kept(stored, self.keep_seconds, now):
                return self.current if stored.replaced is None else _held(self._open(stored))
        return None

    def _open(self, stored: StoredVersion) -> PrefixVersion:
        return OPEN_VERSIONS.setdefault(stored.version, PrefixVersion(stored, self.pages))

    def report(self) -> Compilation:
        return self.compilation

    def savings(self, usage: Usage, requests: int) -> Savings:
        """Gives what `requests` calls to the model saved, given their usage added up."""
        pricing, sizes = self.pricing, self.compilation
        cache = usage.cache_read_tokens * (1 - pricing.read_multiplier)
        cache -= usage.cache_write_tokens * (pricing.write_multiplier - 1)
        compression: float = requests * max(0, sizes.source_tokens - sizes.prefix_tokens - sizes.restore_tokens)
        vanilla: float = usage.input_tokens + compression
        if pricing.caches_unmarked:
            # The whole source would have been cached too, so the discount is no saving and dropped tokens were cheap.
            dropped = max(0, sizes.source_tokens - sizes.prefix_tokens) * pricing.read_multiplier
            compression = requests * (dropped - sizes.restore_tokens)
            cache, vanilla = 0, max(1, usage.input_tokens - cache + compression)
        saved = cache + compression
        return Savings(cache, compression, pricing.dollars(saved), saved / vanilla if usage.input_tokens else 0.0)


def is_kept(stored: StoredVersion, keep_seconds: float, now: float) -> bool:
    return stored.replaced is None or now < stored.replaced + keep_seconds


@lru_cache(maxsize=8)
def _held(version: PrefixVersion) -> PrefixVersion:
    """Keeps the replaced versions that were last asked for open. The others hold no memory."""
    return version
