"""Measures the comparison of answers: how often it objects, and what it costs.

PAIRS is JSON lines, gzipped or not, of {kind, question, first, second}; pairs of the kind `same` should agree. Each
--replies file has {question, evidence, reply}; its replies are checked against their evidence as they are, and again
with one claim altered by script. Rows are halved by question, so that rules can be developed on one half alone.
"""

import gzip
import json
import random
import re
import statistics
import time
import zlib
from pathlib import Path

import click

from groundedcache.answers.claims import Models, agree, contradicts
from groundedcache.models.embedder import Embedder
from groundedcache.models.entailment import Entailment

HALVES = ("development", "held-back")
ALTERATIONS = {
    "unaltered": (r"^", lambda found: ""),
    "number": (r"(?<= )\d+(?=[ ,]|\.\s)", lambda found: str(int(found[0]) + 3)),
    "denied": (r"\b(?:is|are|was|were|can|will)(?= (?!not\b|no\b))", lambda found: f"{found[0]} not"),
    "name": (r"(?<=[a-z] )[A-Z][a-z]{2,}(?: [A-Z][a-z]+)*", lambda found: "Halden"),
}


class Counted:
    def __init__(self, model):
        self.model, self.calls = model, 0

    def relate(self, premise, hypothesis):
        self.calls += 1
        return self.model.relate(premise, hypothesis)


def rows(path, half):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as lines:
        return [row for row in map(json.loads, lines) if HALVES[zlib.crc32(row["question"].encode()) % 2] == half]


def report(name, cases, objects, models):
    objections, seconds, calls = 0, [], models.entailment.calls
    for case in cases:
        start = time.process_time()
        objections += objects(case, models)
        seconds.append(time.process_time() - start)
    if cases:
        click.echo(
            f"{name:32} {objections:3} of {len(cases):3} flagged ({objections / len(cases):6.1%}), "
            f"{(models.entailment.calls - calls) / len(cases):.1f} entailment calls each, "
            f"CPU median {statistics.median(seconds):.3f} s, most {max(seconds):.3f} s"
        )


def disagrees(pair, models):
    return not agree(pair["question"], pair["first"], pair["second"], models)


def is_contradicted(row, models):
    return contradicts(row["reply"], row["evidence"], models, row["question"])


@click.command(help=__doc__)
@click.argument("pairs", type=click.Path(exists=True, path_type=Path))
@click.option("--replies", multiple=True, type=click.Path(exists=True, path_type=Path))
@click.option("--half", type=click.Choice(HALVES), default="held-back", show_default=True)
@click.option("--sample", default=60, show_default=True, help="Replies to take from each file.")
def main(pairs, replies, half, sample):
    models = Models(Embedder.load(), Counted(Entailment.load()))
    chosen = rows(pairs, half)
    for kind in sorted({pair["kind"] for pair in chosen}):
        report(kind, [pair for pair in chosen if pair["kind"] == kind], disagrees, models)
    for path in replies:
        distinct = list({row["reply"]: row for row in rows(path, half) if row["evidence"]}.values())
        drawn = random.Random(0).sample(distinct, min(sample, len(distinct)))
        for name, (pattern, change) in ALTERATIONS.items():
            altered = [
                {**row, "reply": re.sub(pattern, change, row["reply"], count=1)}
                for row in drawn
                if re.search(pattern, row["reply"])
            ]
            report(f"{path.name.partition('.')[0]}, {name}", altered, is_contradicted, models)


if __name__ == "__main__":
    main()
