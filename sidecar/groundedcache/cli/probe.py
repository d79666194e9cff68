"""`groundedcache probe` measures how often an endpoint's warm prompt cache hits, by the size of the prefix."""

import asyncio
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import click
import yaml

from groundedcache.cli.endpoint import Endpoint, provider_of
from groundedcache.prefix.pricing import Pricing, pricing_for
from groundedcache.protocols.body import Body
from groundedcache.resources.policy import Provider
from groundedcache.resources.prefix import Planner

_COMMON = "time year people way day man thing world life hand part child eye place work week case point group fact"
_WORDS = _COMMON.split()
"""These are one token each in the usual tokenizers."""
_MOST_SIZES = 16
_SIZE = click.IntRange(64, 200_000)


def _sizes(context: click.Context, parameter: click.Parameter, text: str) -> list[int]:
    sizes = sorted({int(_SIZE(size, parameter, context)) for size in text.split(",")})
    if len(sizes) > _MOST_SIZES:
        raise click.BadParameter(f"give at most {_MOST_SIZES}")
    return sizes


@click.command(name="probe")
@click.option("--upstream", metavar="URL", required=True, help="The model server itself, not a sidecar.")
@click.option("--model", required=True)
@click.option("--provider", type=click.Choice(["vLLM", "Anthropic"], case_sensitive=False), help="Else by the model.")
@click.option("--sizes", default="600,1100,2100,3100,4200,6000", callback=_sizes, help="Prefix sizes, in tokens.")
@click.option("--calls", type=click.IntRange(1, 200), default=12, help="For each size, after the one that writes.")
@click.option("--pause", type=click.IntRange(0, 3600), default=0, help="Seconds between calls.")
@click.option("--yes", is_flag=True, help="Do not ask before spending money.")
def command(
    upstream: str, model: str, provider: Provider | None, sizes: list[int], calls: int, pause: int, yes: bool
) -> None:
    """Measure the prompt cache's hit rate by prefix size, and print the settings for a CapcPrefix's planner.

    The key comes from ANTHROPIC_API_KEY or VLLM_API_KEY. Only the settings go to standard output.
    """
    endpoint = Endpoint(upstream, provider or provider_of(model), model)
    if endpoint.provider == "Anthropic":
        click.echo(likely_cost(sizes, calls, pricing_for("Anthropic", model, "5m", Planner())), err=True)
        if not yes:
            click.confirm("Go on?", abort=True, err=True)
    measurements = []
    for size in sizes:
        found = asyncio.run(measure(endpoint, size, calls, pause))
        measurements.append(found)
        click.echo(f"{found.tokens:>7,} tokens: {len(found.hits)} of {calls} calls hit", err=True)
    click.echo(yaml.safe_dump({"planner": planner_settings(measurements)}, sort_keys=False), nl=False)


@dataclass(frozen=True)
class Measurement:
    tokens: int
    """This is the size of the whole prompt, by the endpoint's count."""
    reads: tuple[int, ...]
    """Each call after the first read this many tokens from the cache."""

    @property
    def hits(self) -> list[int]:
        """A chat template's opening is cached for every prompt, so a small read is no hit."""
        return [read for read in self.reads if 2 * read >= self.tokens]

    @property
    def rate(self) -> float:
        return len(self.hits) / len(self.reads)


def likely_cost(sizes: Sequence[int], calls: int, pricing: Pricing) -> str:
    likely = sum(
        pricing.cached_cost(size, 0) + calls * pricing.cached_cost(size, pricing.hit_rate(size)) for size in sizes
    )
    most = sum(sizes) * (calls + 1) * pricing.write_multiplier
    sent = f"This sends {len(sizes) * (calls + 1)} requests with about {sum(sizes) * (calls + 1):,} input tokens."
    if pricing.input_price is None:
        return f"{sent} The model's price is not known; expect to pay for about {likely:,.0f} of them."
    return f"{sent} It should cost about ${pricing.dollars(likely):.2f}, or ${pricing.dollars(most):.2f} if all miss."


async def measure(endpoint: Endpoint, size: int, calls: int, pause: float) -> Measurement:
    """Writes a prefix that no cache has seen, then asks about it `calls` times, one at a time."""
    prefix = " ".join(random.choices(_WORDS, k=size))
    first, reads = await endpoint.ask(prefix, "Say 0."), []
    for call in range(1, calls + 1):
        await asyncio.sleep(pause)
        reads.append((await endpoint.ask(prefix, f"Say {call}.")).cache_read_tokens)
    return Measurement(first.input_tokens, tuple(reads))


def planner_settings(measurements: Sequence[Measurement]) -> Body:
    """Gives the fields of `spec.planner`. Between two measured sizes, the worse result is assumed."""
    ordered = sorted(measurements, key=lambda measurement: measurement.tokens)
    cached = next((ordered[at:] for at, measurement in enumerate(ordered) if measurement.hits), None)
    if cached is None:
        raise click.ClickException(
            "no call read from the cache. Try larger --sizes; vLLM needs --enable-prompt-tokens-details"
        )
    settings: Body = {"minimumTokens": cached[0].tokens} if len(cached) < len(ordered) else {}
    reads = {read for measurement in cached for read in measurement.hits}
    if len(reads) >= 3 and (block := math.gcd(*reads, 4096)) >= 8:
        settings["blockTokens"] = block
    limits = [*(larger.tokens for _, larger in pairwise(cached)), 100_000_000]
    tiers = [{"belowTokens": limit, "rate": round(found.rate, 3)} for found, limit in zip(cached, limits, strict=True)]
    while tiers and tiers[-1]["rate"] == 1:
        tiers.pop()
    return settings | {"hitRates": tiers}
