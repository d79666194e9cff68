"""A graph of httpx's source: the cost beside caching the whole skeleton, and how often the right definition is sent.

FOLDER holds a copy of the httpx package, and graphify-out/graph.json from `graphify extract . --code-only` run there.
A definition counts if all its source, as Python's own parser bounds it, is in the request. No model answers. Costs are
SIMULATED, by anthropic_simulation.py.
"""

import ast
from pathlib import Path
from statistics import mean

import click
import yaml

from benchmarks.prefix_common import asking, compiled, dollars_a_call

QUESTIONS = Path(__file__).with_name("httpx_questions.yaml")
WHOLE_SKELETON = "Whole skeleton"


def definitions(text):
    """The source of each function and method, by name. Of a property it is the getter."""
    lines, tree = text.split("\n"), ast.parse(text)
    scopes = [("", tree), *((f"{node.name}.", node) for node in tree.body if isinstance(node, ast.ClassDef))]
    for owner, scope in scopes:
        for node in reversed(scope.body):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                yield owner + node.name, "\n".join(lines[node.lineno - 1 : node.end_lineno])


def found(version, questions, sources):
    sent = ((version.text + version.restore(question), names) for question, names in questions.items())
    return mean(any(sources[name] in text for name in names) for text, names in sent)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--model", default="claude-sonnet-4-6")
@click.option("--requests-per-hour", default=60.0)
def main(folder, model, requests_per_hour):
    files = {
        f"code/{'.'.join(p.relative_to(folder).parts)}": p.read_text("utf-8") for p in sorted(folder.rglob("*.py"))
    }
    sources = {name: source for text in files.values() for name, source in definitions(text)}
    files["graph/graph.json"] = (folder / "graphify-out/graph.json").read_text("utf-8")
    sets = yaml.safe_load(QUESTIONS.read_text("utf-8"))
    priced = [question for questions in sets.values() for question in questions]
    sets["Named"] = {f"What does `{name}` do?": [name] for name in sources}
    skeleton = {"skeletonTokens": 50_000}
    settings = {
        "Everything, uncached": {"compression": {"strategy": "Vanilla"}},
        "Everything, cached": {"compression": {"strategy": "CacheOnly"}},
        "Whole skeleton, no source": {"compression": skeleton, "restore": {"budget": 0}},
        WHOLE_SKELETON: {"compression": skeleton},
        "CAPC, as planned": {"compression": {}},
        "CAPC, skeleton of 2,000": {"compression": {"skeletonTokens": 2000}},
        "CAPC, skeleton of 2,000, restoring 2%": {"compression": {"skeletonTokens": 2000}, "restore": {"budget": 0.02}},
    }
    results = {}
    for name, fields in settings.items():
        history = compiled(files, "Anthropic", kind="Graph", model=model, **fields)
        bodies = (asking(question, history.current) for question in priced)
        results[name] = history, dollars_a_call(bodies, model, requests_per_hour)
    columns = " | ".join(f"{name} ({len(questions)})" for name, questions in sets.items())
    print(f"| Sent | Prefix | Restore | $ for 1,000 | Of whole skeleton | {columns} |\n|{' --- |' * 8}")
    for name, (history, dollars) in results.items():
        sizes = f"{history.report().prefix_tokens:,} | {history.report().restore_tokens:,}"
        shares = " | ".join(f"{found(history.current, questions, sources):.1%}" for questions in sets.values())
        print(f"| {name} | {sizes} | {1000 * dollars:.2f} | {dollars / results[WHOLE_SKELETON][1]:.2f} | {shares} |")


if __name__ == "__main__":
    main()
