"""Right hits against wrong ones for the Safe gates, the paper's gates and GPTCache, each over its thresholds."""

from collections import defaultdict
from pathlib import Path

import click
import uvloop
from matplotlib import pyplot, rc_context

from benchmarks.serving.peers import gptcache
from benchmarks.serving.rig import rig
from benchmarks.serving.tally import read_workloads, right_and_wrong
from groundedcache.answers.gates.scorer import fitted
from tests.harness import policy

SAFE, PAPER, GPTCACHE = "groundedcache", "The paper's gates", "GPTCache"
THRESHOLDS = {
    SAFE: (0.7, 0.8, 0.85, 0.9, 0.93, 0.95, 0.98),
    PAPER: (0.6, 0.7, 0.8, 0.85, 0.9, 0.93, 0.97),
    GPTCACHE: (0.8, 0.85, 0.9, 0.925, 0.95, 0.97, 0.99),
}
DEFAULTS = {SAFE: fitted().confidence, PAPER: 0.93, GPTCACHE: 0.8}
COLOURS = {SAFE: "#0072b2", PAPER: "#009e73", GPTCACHE: "#d55e00"}
FILE = click.Path(exists=True, path_type=Path)


async def measure(traces, venv):
    found = defaultdict(dict)
    async with rig() as bench:
        model = await bench.stub()
        (ours, sidecar), peer = await bench.sidecar(model.url), await gptcache(bench, model, venv)
        for cache, thresholds in THRESHOLDS.items():
            for value in thresholds:
                if cache != GPTCACHE:
                    gates = {"confidence": value} if cache == SAFE else {"profile": "Paper", "querySimilarity": value}
                    await sidecar.apply(policy(model.url, gates=gates | {"verifierBudget": "10s"}))
                counts = found[cache][value] = {}
                for name, rows in traces.items():
                    await peer.reset(value)
                    server, scope = peer if cache == GPTCACHE else ours, f"{cache} {value} {name}"
                    counts[name] = await right_and_wrong(model, server, scope, rows)
                cells = " | ".join(f"{right} / {wrong}" for right, wrong in counts.values())
                click.echo(f"| {cache}, {value}{' (default)' * (value == DEFAULTS[cache])} | {cells} |")
    return found


def draw(found, traces, path):
    """A workload that allows no right hit has no panel of its own, and shows in the sum."""
    sizes = {name: sum(row["expect"] != "prime" for row in rows) for name, rows in traces.items()}
    can_hit = [name for name, rows in traces.items() if any(row["expect"] in ("hit", "any") for row in rows)]
    panels = [[name] for name in can_hit] + [list(traces)]
    figure, axes = pyplot.subplots(
        1, len(panels), figsize=(3.7 * len(panels), 3.8), layout="constrained", squeeze=False
    )
    for plot, names in zip(axes[0], panels, strict=True):
        for cache, curve in found.items():
            points = {
                value: [sum(counts[name][side] for name in names) for side in (1, 0)] for value, counts in curve.items()
            }
            plot.plot(*zip(*points.values(), strict=True), ".-", color=COLOURS[cache], label=cache)
            plot.plot(*points[DEFAULTS[cache]], "o", color=COLOURS[cache], markersize=11, fillstyle="none")
        extra = [name for name in names if name not in can_hit]
        title = names[0] if len(names) == 1 else f"All, with {' and '.join(extra)}" if extra else "All"
        plot.set_xscale("symlog", linthresh=2)
        plot.set(xlabel="Wrong hits", xlim=(-0.3, None), ylim=(0, None))
        plot.set_title(f"{title.replace('_', ' ')}\n{sum(sizes[name] for name in names):,} requests", fontsize=10)
        plot.xaxis.set_major_formatter("{x:g}")
        plot.grid(alpha=0.25)
    axes[0][0].set_ylabel("Right hits")
    figure.legend(*axes[0][0].get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None} if path.suffix == ".svg" else None)


@click.command(help=__doc__)
@click.argument("workloads", type=FILE, nargs=-1, required=True)
@click.option("--gptcache", "venv", type=FILE, required=True, help="A virtual environment with GPTCache.")
@click.option("--plot", type=click.Path(path_type=Path), default="hits.svg", show_default=True)
def main(workloads, venv, plot):
    traces = read_workloads(workloads)
    click.echo(f"| Right / wrong hits | {' | '.join(traces)} |\n" + "| --- " * (len(traces) + 1) + "|")
    draw(uvloop.run(measure(traces, venv)), traces, plot)


if __name__ == "__main__":
    main()
