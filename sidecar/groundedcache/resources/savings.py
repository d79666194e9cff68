"""These models count what the cache has saved, and prices turn that into money."""

from typing import Self

from pydantic import Field

from groundedcache.resources.spec import Spec


class Prices(Spec):
    currency: str = Field(default="USD", pattern=r"^[A-Z]{3}$")
    """The code that amounts are shown with."""
    input_per_million: float = Field(default=0, ge=0, le=1e9)
    """The price of a million prompt tokens."""
    cached_input_per_million: float | None = Field(default=None, ge=0, le=1e9)
    """The price of a million that the provider reads from its own prompt cache. The default is `inputPerMillion`."""
    output_per_million: float = Field(default=0, ge=0, le=1e9)
    """The price of a million generated tokens."""

    def of(self, saved: "Saved") -> float:
        cached = self.input_per_million if self.cached_input_per_million is None else self.cached_input_per_million
        prompts = (saved.input_tokens - saved.cached_input_tokens) * self.input_per_million
        return (prompts + saved.cached_input_tokens * cached + saved.output_tokens * self.output_per_million) / 1e6


class Saved(Spec):
    hits: int = 0
    """Each counts what the call that made its entry took."""
    estimated_hits: int = 0
    """Those whose tokens are estimated from the text, since the model reported none."""
    input_tokens: int = 0
    """Prompt tokens."""
    cached_input_tokens: int = 0
    """Those of them that the provider's own prompt cache held."""
    output_tokens: int = 0
    """Generated tokens."""
    model_seconds: float = 0
    """How long the model took, its queue included. A server runs many calls at once, so this is not GPU time."""

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def plus(self, other: Self, sign: int = 1) -> Self:
        """No count goes below zero."""
        return self.model_copy(update={name: max(0, round(n + sign * getattr(other, name), 3)) for name, n in self})


class Counts(Spec):
    requests: int = 0
    """Requests to the cached routes and methods."""
    served: Saved = Saved()
    """What the hits saved."""
    shadow: Saved = Saved()
    """What the hits that Shadow mode held back would have saved."""


class Day(Spec):
    date: str
    """In UTC."""
    requests: int = 0
    """Requests on that day."""
    hits: int = 0
    """Those served from the cache."""
    shadow_hits: int = 0
    """Those that Shadow mode would have served."""


class Totals(Counts):
    since: str = Field(json_schema_extra={"format": "date-time"})
    """When counting began."""
    days: list[Day] = Field(default=[])
    """The last 30 days that had requests, oldest first."""


class Counted(Counts):
    pod: str
    """The pod."""
    since: str
    """When its sidecar began to count."""


class PolicySavings(Totals):
    money: str | None = None
    """`served` at today's `spec.prices`, if there are any."""
    shadow_money: str | None = None
    """The same for `shadow`."""
    counted: list[Counted] = Field(default=[])
    """How much of each running pod's own totals is in these, so that nothing is added twice."""
