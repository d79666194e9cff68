"""Says how each model's prompt cache charges (CAPC, arXiv 2607.15516), in tokens at the uncached input price.

The prices and floors are as the providers documented them in December 2026. A resource can override any.
"""

import math

from pydantic import BaseModel, ConfigDict, Field

from groundedcache.domain.fault import Fault
from groundedcache.resources.policy import Provider
from groundedcache.resources.prefix import HitRate, Planner, Ttl
from groundedcache.resources.spec import seconds


class Pricing(BaseModel):
    """Says how one model's prompt cache charges and behaves."""

    model_config = ConfigDict(frozen=True)

    input_price: float | None = None
    """This is in US dollars for a million tokens, where known."""
    read_multiplier: float = 0.1
    write_multiplier: float = 1.0
    minimum_tokens: int = 0
    block_tokens: int = 1
    ttl_seconds: float | None = None
    hit_rates: tuple[HitRate, ...] = ()
    caches_unmarked: bool = False
    """If this is set, the source would be cached even if it were sent whole and with no marker."""
    served_context: int | None = Field(default=None, exclude_if=lambda tokens: tokens is None)
    """The model server last reported this context length. It is stored, so that a restart changes no prefix."""

    def hit_rate(self, tokens: float, requests_per_hour: float | None = None) -> float:
        """Gives the rate of the size's tier, times the chance that a Poisson arrival comes within the TTL."""
        tiers = sorted(self.hit_rates, key=lambda tier: tier.below_tokens)
        rate = next((tier.rate for tier in tiers if tokens < tier.below_tokens), 1.0)
        if requests_per_hour is None or self.ttl_seconds is None:
            return rate
        return rate * round(-math.expm1(-requests_per_hour * self.ttl_seconds / 3600), 9)

    def cached_cost(self, tokens: float, hit_rate: float) -> float:
        """What falls below the minimum, or outside whole blocks, is paid in full."""
        cached = 0 if tokens < self.minimum_tokens else tokens // self.block_tokens * self.block_tokens
        return cached * (hit_rate * self.read_multiplier + (1 - hit_rate) * self.write_multiplier) + tokens - cached

    def crossover(self, ratio: float) -> float:
        """Gives the hit rate above which caching the whole source beats compressing it for each query."""
        spread = self.write_multiplier - self.read_multiplier
        return (self.write_multiplier - 1 / ratio) / spread if spread else math.inf

    def tier_bound(self, tokens: int) -> float:
        """Gives the highest ratio that keeps the prefix out of the tiers where a warm cache misses."""
        top = max((tier.below_tokens for tier in self.hit_rates if tier.rate < 1), default=0)
        return max(1, tokens // top) if top else math.inf

    def dollars(self, tokens: float) -> float | None:
        return None if self.input_price is None else tokens * self.input_price / 1e6


_PAPER_TIERS = (HitRate.model_validate({"belowTokens": 3500, "rate": 0.83}),)
"""The paper saw these on Sonnet 4.6, and they are not documented. `groundedcache probe` finds other models'."""
_WRITE_MULTIPLIERS = {"5m": 1.25, "1h": 2.0}

CLAUDE = {
    "claude-fable-5-2": Pricing(input_price=8, read_multiplier=0.025, minimum_tokens=512),
    "claude-mythos-5-2": Pricing(input_price=8, read_multiplier=0.025, minimum_tokens=512),
    "claude-fable-5-1": Pricing(input_price=10, read_multiplier=0.025, minimum_tokens=512),
    "claude-mythos-5-1": Pricing(input_price=10, read_multiplier=0.025, minimum_tokens=512),
    "claude-fable-5": Pricing(input_price=10, minimum_tokens=512),
    "claude-mythos-5": Pricing(input_price=10, minimum_tokens=512),
    "claude-opus-5-6": Pricing(input_price=4, read_multiplier=0.05, minimum_tokens=512),
    "claude-sonnet-5-6": Pricing(input_price=2, read_multiplier=0.05, minimum_tokens=512),
    "claude-opus-5-5": Pricing(input_price=4, read_multiplier=0.05, minimum_tokens=512),
    "claude-sonnet-5-5": Pricing(input_price=2, read_multiplier=0.05, minimum_tokens=512),
    "claude-haiku-5-5": Pricing(input_price=0.1, minimum_tokens=512),
    "claude-opus-5": Pricing(input_price=5, minimum_tokens=512),
    "claude-sonnet-5": Pricing(input_price=2, minimum_tokens=1024),
    "claude-opus-4-8": Pricing(input_price=5, minimum_tokens=1024),
    "claude-opus-4-7": Pricing(input_price=5, minimum_tokens=2048),
    "claude-opus-4-6": Pricing(input_price=5, minimum_tokens=4096),
    "claude-opus-4-5": Pricing(input_price=5, minimum_tokens=4096),
    "claude-sonnet-4-6": Pricing(input_price=3, minimum_tokens=1024, hit_rates=_PAPER_TIERS),
    "claude-sonnet-4-5": Pricing(input_price=3, minimum_tokens=1024),
    "claude-haiku-4-5": Pricing(input_price=1, minimum_tokens=4096),
}
"""These are from Anthropic's pages on pricing and caching. Haiku 5.5's price is for up to 100,000 tokens a prompt.
The 5.6 models' reads and floors are not confirmed, and are taken to be those of 5.5."""
_OTHER_CLAUDE = Pricing(minimum_tokens=4096)
"""This has the highest floor of any, so that the prefix is cached whichever model reads it."""
_VLLM = Pricing(minimum_tokens=16, block_tokens=16)
"""A cached token is not free on vLLM: it holds memory and is attended to. A tenth is an assumption."""


def pricing_for(provider: Provider, model: str | None, ttl: Ttl, overrides: Planner) -> Pricing:
    known = _VLLM.model_dump()
    if provider == "Anthropic":
        listed = CLAUDE.get(listed_name(model), _OTHER_CLAUDE)
        known = dict(listed) | {"write_multiplier": _WRITE_MULTIPLIERS[ttl], "ttl_seconds": seconds(ttl)}
    given = {name: value for name, value in overrides if value is not None and name in Pricing.model_fields}
    return Pricing.model_validate(known | given)


def assumption(provider: str, model: str | None, overrides: Planner) -> Fault | None:
    """Says what the planner had to guess, because the table lacks the model and the spec does not make up for it."""
    guessed = {
        "readMultiplier": (overrides.read_multiplier, f"reads at {_OTHER_CLAUDE.read_multiplier:g} of the input price"),
        "minimumTokens": (overrides.minimum_tokens, f"no caching below {_OTHER_CLAUDE.minimum_tokens:,} tokens"),
    }
    missing = {f"planner.{field}": guess for field, (given, guess) in guessed.items() if given is None}
    if provider != "Anthropic" or listed_name(model) in CLAUDE or not missing:
        return None
    cause, cure = (f"there are no prices for {model}", "") if model else ("no model is named", "model, or ")
    guesses, fields = " and ".join(missing.values()), " and ".join(missing)
    return Fault("UnknownModel", f"{cause}, so the planner assumes {guesses}; set {cure}{fields}")


def listed_name(model: str | None) -> str:
    """Gives a model's name without the date of its snapshot."""
    name, _, date = (model or "").rpartition("-")
    return name if len(date) == 8 and date.isdigit() else model or ""
