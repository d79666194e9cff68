"""The cost of each way to send a manual, with cold writes counted. SIMULATED by anthropic_simulation.py.

Real request bodies arrive at random at an empty cache. For the manual and its questions, see benchmarks/manuals.py.
"""

import random
from pathlib import Path
from statistics import mean

import click

from benchmarks import manuals
from benchmarks.anthropic_simulation import SimulatedAnthropic
from benchmarks.prefix_answers import outcomes
from benchmarks.prefix_common import asking, compiled

METHODS = {
    "Whole": {"strategy": "CacheOnly"},
    "Planned": {},
    "8 routes": {"routes": 8, "ratio": 2.5},
    "Retrieval": {"strategy": "QueryAware", "ratio": 20},
}
TRAFFIC = (10, 60, 300, 1000)


def dollars(bodies, model, calls, per_hour):
    cache, chance, now, bills = SimulatedAnthropic(model), random.Random(0), 0.0, []
    for body in chance.choices(bodies, k=calls):
        now += chance.expovariate(per_hour / 3600)
        bills.append(cache.bill(body, now).dollars)
    return mean(bills)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--manual", default="debian")
@click.option("--model", default="claude-sonnet-5")
@click.option("--calls", default=1000)
def main(folder, manual, model, calls):
    texts, asked = manuals.documents(folder, manual), [q for q in manuals.questions("manual") if q.manual == manual]
    print(f"Simulated US dollars for 1,000 calls to {model}, input only, and how often the paragraph was sent\n")
    print(f"| Requests an hour | {' | '.join(METHODS)} | The plan |\n|{' --- |' * (2 + len(METHODS))}")
    for per_hour in TRAFFIC:
        cells, reports = [], {}
        for name, compression in METHODS.items():
            fields = {"model": model, "compression": compression, "planner": {"requestsPerHour": per_hour}}
            history = compiled(texts, "Anthropic", **fields)
            bodies, reports[name] = [asking(question.text, history.current) for question in asked], history.report()
            sent = mean(is_sent for is_sent, _ in outcomes(history.current, texts, asked))
            cells.append(f"{1000 * dollars(bodies, model, calls, per_hour):.2f} ({sent:.0%})")
        plan = reports["Planned"]
        print(f"| {per_hour:,} | {' | '.join(cells)} | {plan.strategy}, {plan.routes or 1} |", flush=True)


if __name__ == "__main__":
    main()
