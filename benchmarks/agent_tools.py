"""A pooled catalogue of real tools: the ratio reached, the cost, and how well tools are selected before and after.

DATA holds tools.jsonl.gz, of {name, description, input_schema}, and queries.jsonl.gz, of {query} with either tools[]
(LiveMCPBench) or tool and offered_tool_ids[] (BFCL). Costs are SIMULATED, by anthropic_simulation.py.

No language model selects. Two retrievers stand in for one, each ranking the tools by the names and descriptions in
the request: BM25, and cosine by all-MiniLM-L6-v2. A query with k labelled tools scores the share of them in the top k.
"""

import json
import math
import re
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from statistics import mean, stdev

import click
import numpy as np

from benchmarks.prefix_common import asking, compiled, dollars_a_call, prose_of, rows
from groundedcache.models.embedder import Embedder
from groundedcache.prefix.sources.kind import compact
from groundedcache.text.tokens import estimate_tokens

RATIO = 3
PRICED_CALLS = 95


def words(text):
    return re.findall(r"[a-z0-9]+|[^\W\x00-\x7f]", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())


def text_of(tool):
    """What a definition says, without JSON's punctuation."""
    parameters = tool["input_schema"].get("properties") or {}
    return " ".join([*words(tool["name"]), *prose_of(tool), *words(" ".join(parameters))])


class Bm25:
    def __init__(self, texts):
        counts = [Counter(words(text)) for text in texts]
        self._usual, self._postings = mean(count.total() for count in counts), defaultdict(list)
        self._size = len(counts)
        for at, count in enumerate(counts):
            for word, times in count.items():
                self._postings[word].append((at, times / (times + 0.3 + 0.9 * count.total() / self._usual)))

    def scores(self, query):
        scores = np.zeros(self._size)
        for word in sorted(set(words(query)) & self._postings.keys()):
            found, weights = zip(*self._postings[word], strict=True)
            scores[list(found)] += np.array(weights) * math.log(
                1 + (self._size - len(found) + 0.5) / (len(found) + 0.5)
            )
        return scores


def scorers(full, short):
    """By selector: a function of the query that scores each tool's full text, then each one's short text.

    Both kinds of text share one index, so that a restored tool and a compressed one are scored on one scale.
    """
    embedder, texts = Embedder.load(), [*full, *short]
    vectors = embedder.embed(texts)
    return {"BM25": Bm25(texts).scores, "Cosine": cache(lambda query: vectors @ embedder.embed([query])[0])}


def pruned(scores, sizes, tokens):
    """Query-aware pruning: the nearest tools by cosine, whole, as far as they fit."""
    order = np.argsort(-scores, kind="stable")
    return np.isin(np.arange(len(sizes)), order[np.cumsum(sizes[order]) <= tokens])


def accuracy(scores, offered, right):
    best = np.argsort(-np.where(offered, scores, -np.inf), kind="stable")[: min(len(right), offered.sum())]
    return len(right.intersection(best.tolist())) / len(right)


def load(data):
    """A request holds one tool of a name: the one that most queries mean. Those that mean another are left out."""
    listed, asked, tools = rows(data / "tools.jsonl.gz"), rows(data / "queries.jsonl.gz"), {}
    meant = Counter(row["tool_id"] for row in asked if "tool_id" in row)
    for row in sorted(listed, key=lambda row: -meant[row.get("id")]):
        tools.setdefault(row["name"], row)
    # Ties between scores go to the earlier tool, so the order must owe nothing to the labels.
    tools = dict(sorted(tools.items()))
    places = {name: at for at, name in enumerate(tools)}
    names, queries = {row.get("id"): row["name"] for row in listed}, []
    for row in asked:
        if "tool" in row and tools[row["tool"]]["id"] != row["tool_id"]:
            continue
        if right := {places[name] for name in row.get("tools", [row.get("tool")]) if name in places}:
            queries.append((row["query"], right, {places[names[key]] for key in row.get("offered_tool_ids", ())}))
    fields = ("name", "description", "input_schema")
    return [{key: tool[key] for key in fields if tool[key] is not None} for tool in tools.values()], queries


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--model", default="claude-sonnet-4-6")
@click.option("--requests-per-hour", default=60.0)
def main(data, model, requests_per_hour):
    tools, queries = load(data)
    source, count = {"tools/tools.json": json.dumps(tools)}, len(tools)
    histories = {
        name: compiled(source, "Anthropic", kind="Tools", model=model, compression={"strategy": name, "ratio": RATIO})
        for name in ("Vanilla", "CacheOnly", "CAPC")
    }
    capc, sizes = histories["CAPC"].current, np.array([estimate_tokens(compact(tool)) for tool in tools])
    selectors = scorers(map(text_of, tools), (text_of(capc.catalogue.tools[tool["name"]]) for tool in tools))
    priced = [query for query, *_ in queries[:: max(1, len(queries) // PRICED_CALLS)]][:PRICED_CALLS]

    def cost(request):
        return dollars_a_call(map(request, priced), model, requests_per_hour)

    def kept(query, tokens):
        return pruned(selectors["Cosine"](query)[:count], sizes, tokens)

    costs = {name: cost(lambda query, h=history: asking(query, h.current)) for name, history in histories.items()}
    budgets = {f"Pruned, ratio {RATIO}": sizes.sum() / RATIO}
    budgets["Pruned to CAPC's cost"] = sizes.sum() * costs["CAPC"] / costs["Vanilla"]
    for name, tokens in budgets.items():
        costs[name] = cost(lambda q, t=tokens: asking(q, tools=[tools[at] for at in np.flatnonzero(kept(q, t))]))

    results, everything = defaultdict(lambda: defaultdict(list)), np.ones(count, bool)
    whole = np.array([tool["name"] not in capc.catalogue.restored for tool in tools])
    for query, right, candidates in queries:
        restored = set(re.findall(r"^Tool (.+?):", capc.restore(query), re.MULTILINE))
        # Which tools are offered, and which of those are described in full.
        views = {"Vanilla": (everything, everything), "CacheOnly": (everything, everything)}
        views["CAPC"] = everything, whole | [tool["name"] in restored for tool in tools]
        views["CAPC without restore"] = everything, whole
        views |= {name: (kept(query, tokens),) * 2 for name, tokens in budgets.items()}
        scored = {selector: scores(query) for selector, scores in selectors.items()}
        for name, (offered, described) in views.items():
            results[name]["Offered"].append(offered[list(right)].mean())
            results[name]["In full"].append(described[list(right)].mean())
            for selector, scores in scored.items():
                seen = np.where(described, scores[:count], scores[count:])
                results[name][selector].append(accuracy(seen, offered, right))
                if len(candidates) > 1:
                    among = offered & np.isin(np.arange(count), list(candidates))
                    results[name][f"{selector}, few"].append(accuracy(seen, among, right))

    sized, columns = histories["CAPC"].report(), list(results["CAPC"])
    print(f"{count} tools, {len(queries)} queries; {sized.source_tokens:,} tokens to {sized.prefix_tokens:,}, ", end="")
    print(f"ratio {sized.ratio}, and up to {sized.restore_tokens:,} restored\n")
    print(f"| Sent | $ for 1,000 | Beside vanilla | {' | '.join(columns)} |\n|{' --- |' * (3 + len(columns))}")
    for name, result in results.items():
        price = f"{1000 * costs[name]:.1f} | {costs[name] / costs['Vanilla'] - 1:+.1%}" if name in costs else "- | -"
        print(f"| {name} | {price} | {' | '.join(f'{mean(result[column]):.1%}' for column in columns)} |")
    for column in columns[2:]:
        changes = 100 * (np.array(results["CAPC"][column]) - results["Vanilla"][column])
        margin = 1.96 * stdev(changes) / math.sqrt(len(changes))
        print(f"{column}: CAPC changes accuracy by {changes.mean():+.1f} ± {margin:.1f} points, on {len(changes)}")


if __name__ == "__main__":
    main()
