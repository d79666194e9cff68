"""`groundedcache plan` shows what each way of sending a source would cost, as a table and as a plot."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from groundedcache.cli.endpoint import Endpoint
from groundedcache.cli.prefix_options import FILE_OR_FOLDER, documents_in, prefix_options, spec_from
from groundedcache.cli.terminal import aligned
from groundedcache.prefix.planner import Option, PrefixPlan, SourceSize, plan
from groundedcache.prefix.pricing import CLAUDE, Pricing, listed_name
from groundedcache.prefix.sources import KINDS
from groundedcache.prefix.sources.kind import SourceError

_HOURS_A_MONTH = 730
_RATES = [10 ** (step / 20) for step in range(-20, 61)]


@click.command(name="plan")
@click.argument("paths", metavar="FOLDER|FILE...", nargs=-1, required=True, type=FILE_OR_FOLDER)
@prefix_options
@click.option("--upstream", metavar="URL", help="Count tokens there, with ANTHROPIC_API_KEY or VLLM_API_KEY.")
@click.option("--plot", "picture", type=click.Path(dir_okay=False, path_type=Path), help="Draw it, as PNG, SVG or PDF.")
def command(paths: tuple[Path, ...], upstream: str | None, picture: Path | None, **given: Any) -> None:
    """Compare what the files cost as a prefix under each strategy. A Graph is graph.json and its files."""
    spec, provider = spec_from(given)
    if provider == "Anthropic" and listed_name(spec.model) not in CLAUDE:
        click.echo(f"No prices for {spec.model or 'an unnamed model'}. There are for: {', '.join(CLAUDE)}", err=True)
    try:
        source = KINDS[spec.source.kind].read(spec, documents_in(paths, given))
    except SourceError as error:
        raise click.ClickException(str(error)) from error
    size, context, rate = source.size(), None, spec.planner.requests_per_hour
    if upstream:
        text = source.write(range(len(source.outline)))
        tokens, context = asyncio.run(Endpoint(upstream, provider, spec.model).count_tokens(text))
        size = size.counted(tokens)
    pricing = source.pricing(spec, provider, context)
    click.echo(f"Source:  {size.tokens:,} tokens ({'counted upstream' if upstream else 'estimated'})")
    click.echo(_describe(plan(size, pricing, spec, rate), size, pricing, rate))
    if picture:
        _plot(partial(plan, size, pricing, spec), size.tokens, rate, picture)


def _describe(planned: PrefixPlan, size: SourceSize, pricing: Pricing, requests_per_hour: float | None) -> str:
    traffic = f"{requests_per_hour:g} requests an hour" if requests_per_hour else "enough to keep the cache warm"
    price = "" if pricing.input_price is None else f"${pricing.input_price:g} a million tokens, "
    header = ["Strategy", "Routes", "Prefix", "Restored", "Hit rate", "Cost a call", "Of vanilla"]
    if pricing.input_price is not None:
        header.append("$ a month" if requests_per_hour else "$ a 1,000")
    calls = requests_per_hour * _HOURS_A_MONTH if requests_per_hour else 1000
    vanilla, options = planned.options["Vanilla"].cost, sorted(planned.options.values(), key=lambda o: -o.cost)
    rows = [header, *(_row(option, pricing, vanilla, calls) for option in options)]
    crossover, window = pricing.crossover(planned.ratio), planned.window
    beats = f"above a hit rate of {crossover:.1%}" if crossover < 1 else "at no hit rate"
    return "\n".join(
        [
            *([f"         of which the whole skeleton is {size.skeleton:,}"] if size.skeleton else []),
            f"Traffic: {traffic}",
            *([f"Context: {window.context:,} tokens, of which a prefix is given {window.room:,}"] if window else []),
            f"Prices:  {price}reads at {pricing.read_multiplier:g}, writes at {pricing.write_multiplier:g}, "
            f"cached from {pricing.minimum_tokens:,} tokens",
            "",
            *aligned(rows, labels=1),
            "",
            "Costs are estimates, for the source's part of the input. A call's is in tokens at the uncached price.",
            *([f"At ratio {planned.ratio:g}, CacheOnly beats QueryAware {beats}."] if not size.definitions else []),
            f"Choice: {planned.chosen.strategy}, because {planned.reason}.",
        ]
    )


def _row(option: Option, pricing: Pricing, vanilla: float, calls: float) -> list[str]:
    dollars = pricing.dollars(option.cost * calls)
    return [
        option.strategy,
        str(option.routes),
        f"{option.prefix_tokens:,}",
        f"{option.restore_tokens:,}",
        "-" if option.hit_rate is None else f"{option.hit_rate:.1%}",
        f"{option.cost:,.0f}",
        f"{option.cost / vanilla:.1%}",
        *([] if dollars is None else [f"{dollars:,.2f}"]),
    ]


def _plot(plan_at: Callable[[float], PrefixPlan], tokens: int, requests_per_hour: float | None, path: Path) -> None:
    try:
        from matplotlib.figure import Figure
    except ImportError as error:
        raise click.ClickException("--plot needs matplotlib: pip install 'groundedcache[plot]'") from error
    rates = sorted([*_RATES, requests_per_hour or 1])
    plans = list(map(plan_at, rates))
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for strategy in plans[0].options:
        shares = [100 * each.options[strategy].cost / each.options["Vanilla"].cost for each in plans]
        axes.plot(rates, shares, label=strategy)
    if requests_per_hour:
        axes.axvline(requests_per_hour, color="grey", linestyle=":", label="your traffic")
    axes.set(xscale="log", xlabel="Requests an hour", ylabel="Cost of a call, % of vanilla", ylim=(0, None))
    axes.set_title(f"Estimated cost of {tokens:,} tokens at ratio {plans[0].ratio:g}")
    axes.legend()
    try:
        figure.savefig(path, dpi=150)
    except (OSError, ValueError) as error:
        raise click.ClickException(f"cannot write {path}: {error}") from error
