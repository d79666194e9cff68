"""Right hits against wrong ones for the sidecar, the paper's gates, GPTCache and plain cosine, over their thresholds.

tally.py describes a workload. The cases of leaks.yaml are always run too. Counts are added to the file of results as
they come, so a later run with --only measures one cache again and keeps the others.
"""

import json
import uuid
from functools import cache
from pathlib import Path

import click
import numpy as np
import uvloop
from matplotlib import pyplot, rc_context

from benchmarks.serving.peers import gptcache
from benchmarks.serving.rig import overloaded, rig
from benchmarks.serving.tally import leaks, observe, read_workload, right_and_wrong
from groundedcache.answers.gates.scorer import fitted
from groundedcache.models.embedder import Embedder
from tests.harness import policy

CONFIDENCE = fitted().confidence
CACHES = {  # The label, the colour, the default threshold and the other thresholds.
    "defaults": ("groundedcache", "#0072b2", CONFIDENCE, (0.8, 0.97)),
    "public": ("groundedcache, public documents", "#56b4e9", CONFIDENCE, (0.8, 0.97)),
    "paper": ("The paper's gates", "#009e73", 0.93, (0.8, 0.85, 0.9, 0.97)),
    "gptcache": ("GPTCache", "#d55e00", 0.8, (0.9, 0.925, 0.95, 0.97, 0.99)),
    "cosine": ("Plain cosine", "#cc79a7", None, (0.85, 0.9, 0.93, 0.95, 0.97, 0.99)),
}
GATES = {
    "defaults": lambda value: {"confidence": value},
    "public": lambda value: {"confidence": value, "evidenceOverlap": 0.3},
    "paper": lambda value: {"profile": "Paper", "querySimilarity": value},
}
JUDGE = "groundedcache with a judge (given: recorded verdicts)"
FILE = click.Path(exists=True, path_type=Path)


class Proxy:
    """A cache in front of the scripted model. For the sidecar, a new user is as good as an empty cache."""

    def __init__(self, model, server, reset=None):
        self.model, self.server, self.reset = model, server, reset

    async def empty(self):
        self.scope = uuid.uuid4().hex
        if self.reset:
            await self.reset()

    async def ask(self, row):
        text, _, hit = await observe(self.model, self.server, row, self.scope)
        return text if hit else None


class Cosine:
    """Serves the nearest earlier question's answer, by the sidecar's own embedder and nothing else."""

    def __init__(self, threshold):
        self.threshold = threshold

    async def empty(self):
        self.vectors, self.replies = [], []

    async def ask(self, row):
        vector = embedded(row["question"])
        if self.vectors and (cosines := np.dot(self.vectors, vector)).max() >= self.threshold:
            return self.replies[cosines.argmax()]
        self.vectors.append(vector)
        self.replies.append(row["reply"])
        return None


@cache
def embedded(text):
    return Embedder.load().embed([text])[0]


async def measure(name, workloads, venv):
    """Gives the counts by threshold and workload."""
    *_, default, others = CACHES[name]
    async with rig() as bench:
        model, curve = await bench.stub(), {}
        if name in GATES:
            server, sidecar = await bench.sidecar(model.url)
        elif name == "gptcache":
            server = await gptcache(bench, model, venv)
        for value in sorted({default, *others} - {None}):
            if name in GATES:
                await sidecar.apply(policy(model.url, gates=GATES[name](value) | {"verifierBudget": "10s"}))
                tried = Proxy(model, server)
            elif name == "gptcache":
                tried = Proxy(model, server, lambda value=value: server.reset(value))
            else:
                tried = Cosine(value)
            curve[str(value)] = {title: await right_and_wrong(tried, rows) for title, rows in workloads.items()}
        if name in GATES and (shed := await overloaded(sidecar)):
            click.echo(f"{name}: {shed} requests missed for want of CPU, so run it again on a quiet machine", err=True)
    return curve


def tabulate(found, titles):
    click.echo(f"| Right / wrong hits | {' | '.join(titles)} |\n" + "| --- " * (len(titles) + 1) + "|")
    for name, (label, _, default, _) in CACHES.items():
        for value, counts in found.get(name, {}).items():
            cells = " | ".join("{} / {}".format(*counts[title]) for title in titles)
            click.echo(f"| {label}, {value}{' (default)' * (value == str(default))} | {cells} |")


def draw(found, workloads, judged, path):
    """A workload that allows no right hit shows only in the sum. A ring marks each cache's default."""
    can_hit = [name for name, rows in workloads.items() if any(r.get("expect") not in ("prime", "miss") for r in rows)]
    panels = {name: [name] for name in can_hit} | {f"all {len(workloads)} workloads": list(workloads)}
    figure, axes = pyplot.subplots(1, len(panels), figsize=(3.2 * len(panels), 4), layout="constrained", squeeze=False)
    for plot, (title, parts) in zip(axes[0], panels.items(), strict=True):
        for name, (label, colour, default, _) in CACHES.items():
            curve = found.get(name, {})
            points = {value: np.sum([curve[value][part] for part in parts], axis=0)[::-1] for value in curve}
            plot.plot(*zip(*points.values(), strict=True), ".-", color=colour, label=label)
            if str(default) in points:
                plot.plot(*points[str(default)], "o", color=colour, markersize=11, fillstyle="none")
        if title in judged:
            plot.plot(*judged[title][::-1], "*", color="black", markersize=11, label=JUDGE)
        plot.set_xscale("symlog", linthresh=2)
        plot.set(xlabel="Wrong hits", xlim=(-0.3, None), ylim=(0, None))
        size = sum(row.get("expect") != "prime" for part in parts for row in workloads[part])
        plot.set_title(f"{title.replace('_', ' ')}, {size:,} requests", fontsize=10)
        plot.xaxis.set_major_formatter("{x:g}")
        plot.grid(alpha=0.25)
    axes[0][0].set_ylabel("Right hits")
    lines = {line.get_label(): line for plot in axes[0] for line in plot.get_legend_handles_labels()[0]}
    figure.legend(handles=lines.values(), loc="outside lower center", ncols=3, frameon=False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "hits"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None} if path.suffix == ".svg" else None)


@click.command(help=__doc__)
@click.argument("paths", type=FILE, nargs=-1, required=True, metavar="WORKLOAD...")
@click.option("--only", type=click.Choice([*CACHES, "none"]), multiple=True, help="Measure these, and not all.")
@click.option("--gptcache", "venv", type=Path, default=".venv-gptcache", help="A virtual environment with GPTCache.")
@click.option("--judge", type=(str, int, int), multiple=True, metavar="WORKLOAD RIGHT WRONG", help="A given point.")
@click.option("--results", type=Path, default="build/hits.json", show_default=True)
@click.option("--plot", type=Path, default="build/hits.svg", show_default=True)
def main(paths, only, venv, judge, results, plot):
    workloads = {path.name.split(".")[0]: read_workload(path) for path in paths} | {"leaks": leaks()}
    found = json.loads(results.read_bytes()) if only and results.exists() else {}
    for path in (results, plot):
        path.parent.mkdir(parents=True, exist_ok=True)
    for name in CACHES:
        if name in (only or CACHES):
            found[name] = uvloop.run(measure(name, workloads, venv))
            results.write_text(json.dumps(found))
    tabulate(found, list(workloads))
    draw(found, workloads, {title: counts for title, *counts in judge}, plot)


if __name__ == "__main__":
    main()
