"""What a one-line edit costs: the share of the routes' text that stays cached, and of the answers that stay valid.

Each edit adds a word to one line, drawn at random, of a manual from benchmarks/manuals.py. An answer stays valid if its
question is given the same text as before, which is tried for 20 questions after every tenth edit.
"""

import random
import re
from operator import eq
from pathlib import Path
from statistics import mean

import click

from benchmarks import manuals
from benchmarks.prefix_common import compiled
from groundedcache.prefix.version import still_cached

SETTINGS = {
    "The defaults": {},
    "`ratio: 4.7`": {"ratio": 4.7},
    "`strategy: CacheOnly`": {"strategy": "CacheOnly"},
}


def edited(texts, chance):
    lines = [(name, line.end()) for name, text in texts.items() for line in re.finditer(r"(?m)^.*?\w(?=\W)", text)]
    name, at = chance.choice(lines)
    return texts | {name: f"{texts[name][:at]} also{texts[name][at:]}"}


def given(version, questions):
    return [(version.route([question]).text, version.restore(question)) for question in questions]


def measure(texts, questions, compression, edits, results):
    first, chance = compiled(texts, compression=compression), random.Random(0)
    old = first.current
    before, untouched = given(old, questions), {route.text for route in old.routes}
    for number in range(edits):
        new = compiled(edited(texts, chance), previous=first, compression=compression).current
        results["text"].append(still_cached(old, new))
        results["routes"] += (route.text in untouched for route in new.routes)
        if number % 10 == 0:
            results["answers"] += map(eq, before, given(new, questions))


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--edits", default=60, help="For each manual.")
def main(folder, edits):
    print(f"| Compression | Text still cached | Routes untouched | Answers still valid |\n|{' --- |' * 4}")
    questions = manuals.questions("more")
    for name, compression in SETTINGS.items():
        results = {"text": [], "routes": [], "answers": []}
        for manual in dict.fromkeys(question.manual for question in questions):
            asked = [question.text for question in questions if question.manual == manual][:20]
            measure(manuals.documents(folder, manual), asked, compression, edits, results)
        print(f"| {name} | {' | '.join(f'{mean(column):.0%}' for column in results.values())} |", flush=True)


if __name__ == "__main__":
    main()
