"""How often a question's whole paragraph reaches the model, and at what cost. No model answers.

Cost counts cached characters at 0.1 and the rest at 1, as a share of caching the whole manual, with every route warm.
For the manuals and the questions, see benchmarks/manuals.py.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import accumulate
from pathlib import Path
from statistics import mean

import click

from benchmarks import manuals
from benchmarks.prefix_common import compiled, squeezed

SETS = {"tuned": ("manual", "more", "translated"), "held back": ("held_back",)}
COSTS = (0.5, 0.4, 0.33, 0.25)


def settings():
    """Gives the defaults, and then each method at each cost. Routes take four fifths of it, as they do by default."""
    yield "The defaults", {}
    yield "The defaults, after a greeting", {"opening": ["Hello!"]}
    yield "`routes: 1`", {"compression": {"routes": 1}}
    yield "`ratio: 4.7` and `restore.budget: 0.027`", {"compression": {"ratio": 4.7}, "restore": {"budget": 0.027}}
    for cost in COSTS:
        for name, routes, share in (("8 routes", 8, 0.8 * cost), ("Retrieval", 1, 0.01))[cost == 0.5 :]:
            restore = {"budget": (0.97 * cost - share) / 10}
            yield name, {"compression": {"ratio": 1 / share, "routes": routes}, "restore": restore}
        yield "The paper's method", {"compression": {"ratio": 1 / cost, "routes": 1}, "restore": {"budget": 0}}


def units_of(outline, passages):
    """Gives, for each passage, the places of the units that hold a part of it."""
    texts = ["".join(unit.text.split()) for unit in outline.units]
    whole, ends = "".join(texts), list(accumulate(map(len, texts)))
    for passage in ("".join(passage.split()) for passage in passages):
        start = whole.index(passage)
        yield range(bisect_right(ends, start), bisect_left(ends, start + len(passage)) + 1)


def outcomes(version, texts, asked, opening=()):
    """Says of each question whether all its passage was sent, and what its turn cost. `opening` turns come first."""
    outline, passages = version.source.outline, manuals.passages(texts)
    whole, prefixes = sum(len(squeezed(text)) for text in texts.values()), {r: squeezed(r.text) for r in version.routes}
    for question, places in zip(asked, units_of(outline, (passages[q.passage] for q in asked)), strict=True):
        turns = [*opening, question.text]
        prefix, restored = prefixes[version.route(turns)], squeezed(list(version.restore_each(turns))[-1])
        is_sent = all((text := squeezed(outline.units[at].text)) in prefix or text in restored for at in places)
        yield is_sent, (0.1 * len(prefix) + len(restored) + len(question.text)) / (0.1 * whole + len(question.text))


def measure(folder, sets, opening=(), **fields):
    """Gives the outcomes by group of questions."""
    groups, first = defaultdict(list), set(manuals.questions("manual"))
    for name in sets:
        questions = [question for file in SETS[name] for question in manuals.questions(file)]
        for manual in dict.fromkeys(question.manual for question in questions):
            texts, asked = manuals.documents(folder, manual), [q for q in questions if q.manual == manual]
            version = compiled(texts, **fields).current
            for question, found in zip(asked, outcomes(version, texts, asked, opening), strict=True):
                kind = {"": "English", "en": "English on translated manuals"}.get(question.language, "translated")
                groups[f"{name}, {kind}"].append(found)
                if question in first:
                    groups["of those, manual_questions.tsv"].append(found)
    return groups


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--held-back", is_flag=True, help="Also ask the questions that are held back. Never tune on them.")
def main(folder, held_back):
    for number, (name, fields) in enumerate(settings()):
        groups = measure(folder, list(SETS)[: 1 + held_back], **fields)
        if not number:
            titles = " | ".join(f"{title} ({len(found)})" for title, found in groups.items())
            print(f"| Sent | Cost | {titles} |\n|{' --- |' * (2 + len(groups))}")
        cost = mean(cost for found in groups.values() for _, cost in found)
        shares = " | ".join(f"{mean(sent for sent, _ in found):.1%}" for found in groups.values())
        print(f"| {name} | {cost:.2f} | {shares} |", flush=True)


if __name__ == "__main__":
    main()
