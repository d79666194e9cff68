"""What a one-line edit costs: the share of the routes' text that stays cached, and of the answers that stay valid.

Each edit adds a word to one line, drawn at random, of a manual from benchmarks/manuals.py. An answer stays valid if its
question is given the same text as before.
"""

import random
import re
from pathlib import Path
from statistics import mean

import click

from benchmarks import manuals
from benchmarks.prefix_common import compiled
from groundedcache.prefix.version import still_cached

SETTINGS = {
    "The defaults": {},
    "`ratio: 4`": {"ratio": 4},
    "`ratio: 5`": {"ratio": 5},
    "`strategy: CacheOnly`": {"strategy": "CacheOnly"},
}


def edited(texts, chance):
    lines = [(name, line.end()) for name, text in texts.items() for line in re.finditer(r"(?m)^.*?\w(?=\W)", text)]
    name, at = chance.choice(lines)
    return texts | {name: f"{texts[name][:at]} also{texts[name][at:]}"}


def costs(texts, questions, compression, edits):
    first, chance = compiled(texts, compression=compression), random.Random(0)
    old = first.current
    before = [(old.route([question]).text, old.restore(question)) for question in questions]
    for _ in range(edits):
        new = compiled(edited(texts, chance), previous=first, compression=compression).current
        after = [(new.route([question]).text, new.restore(question)) for question in questions]
        untouched = {route.text for route in old.routes}
        yield (
            still_cached(old, new),
            mean(route.text in untouched for route in new.routes),
            mean(one == other for one, other in zip(before, after, strict=True)),
        )


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--edits", default=20, help="For each manual.")
def main(folder, edits):
    print(f"| Compression | Text still cached | Routes untouched | Answers still valid |\n|{' --- |' * 4}")
    questions = manuals.questions("manual")
    for name, compression in SETTINGS.items():
        results = []
        for manual in dict.fromkeys(question.manual for question in questions):
            asked = [question.text for question in questions if question.manual == manual][:20]
            results += costs(manuals.documents(folder, manual), asked, compression, edits)
        print(f"| {name} | {' | '.join(f'{mean(column):.0%}' for column in zip(*results, strict=True))} |", flush=True)


if __name__ == "__main__":
    main()
