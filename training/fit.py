"""Fits the scorer, picks its default confidence by cross-validation, and prints the held-back figures.

python -m training.fit --workload FILE BUDGET [--workload ...] [--test FILE] [--memo FILE] [--ablate]

BUDGET is the highest share of a workload's requests that may get a wrong answer. Every figure comes from trees that saw
no request of the same group: a thread, a passage, or a domain of the written questions. Needs the `fit` extra.
"""

import argparse
import asyncio
import json
import shelve
import zlib
from collections import defaultdict
from collections.abc import Callable, MutableMapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import lightgbm
import numpy as np
from tqdm import tqdm

from groundedcache.answers.gates import scorer, signals
from groundedcache.answers.gates.differences import RULES
from groundedcache.answers.gates.profile import Profile
from groundedcache.answers.gates.published import QuerySimilarity
from groundedcache.answers.gates.question import Wording, by_rules
from groundedcache.answers.gates.runner import Aids, Trial, run
from groundedcache.answers.lookup import MOST_SCORED
from groundedcache.domain.verdict import Reason
from groundedcache.models.english import Embedder
from groundedcache.models.entailment import Entailment
from groundedcache.models.reader import Reader
from groundedcache.resources.gates import Gates
from groundedcache.text.lang.retyping import bare
from training.pairs import Example, Workload, read_workload, read_written

RESULT = Path(scorer.__file__).with_name("scorer.json")
FOLDS, ROUNDS = 5, 250
WRITTEN_WEIGHT = 0.4
CONFIDENCES = (0.5, 0.8, 0.9, 0.93, 0.95, 0.96, 0.965, 0.97, 0.98, 0.99)
TREES = {
    "objective": "binary",
    "learning_rate": 0.1,
    "num_leaves": 14,
    "min_data_in_leaf": 40,
    "lambda_l2": 5,
    "feature_fraction": 0.5,
    "max_bin": 63,
    "num_threads": 1,
    "verbose": -1,
}
SAFE = Profile.of(Gates.model_validate({"confidence": 1}))


@dataclass
class Row:
    """A pair that reaches the same-question gate."""

    workload: str
    example: Example
    similarity: float
    rules: set[str]
    """Those that refuse it."""
    found: signals.Signals
    """Empty if the question is only retyped."""
    fitted_on: bool
    is_slow: bool = False


def remembered(memo: MutableMapping[str, Any], work: Callable[..., Any]) -> Callable[..., Any]:
    def recall(*args: Any) -> Any:
        if (key := repr((work.__name__, args))) not in memo:
            memo[key] = work(*args)
        return memo[key]

    return recall


async def gather(workload: Workload, fitted_on: bool, model: scorer.Scorer, embed: Callable[..., Any]) -> list[Row]:
    """Runs the real gates up to the scorer. Whether a chunk is news depends on the order, so `serve` decides that."""

    async def think(work: Callable[..., Any], *args: Any) -> Any:
        return work(*args)

    async def long_known(digests: Any) -> dict[str, float]:
        return dict.fromkeys(digests, -1.0)

    aids, rows = Aids(think, long_known, None, None, None), []
    gates, lowest = SAFE.without(Reason.SAME_QUESTION, Reason.UNSOUND_ANSWER).gates, SAFE.gate(QuerySimilarity).lowest
    vector = cache(lambda text: embed([text])[0])
    for example in tqdm(workload.examples, workload.name, mininterval=5):
        entry, later = example.cached.entry, example.asked.entry
        retyped, query = entry.question_key == later.question_key, later.query
        similarity = 1.0 if retyped else float(vector(entry.query.question) @ vector(query.question))
        if similarity < lowest or (await run(gates, Trial(entry, query, similarity, retyped, aids))).failure:
            continue
        if retyped:
            rows.append(Row(workload.name, example, similarity, set(), {}, False))
        elif (wording := by_rules(entry.query.question, entry.answer, query)) is Wording.ENGLISH or wording in RULES:
            rules = {name for name, differ in RULES.items() if differ(bare(entry.query.question), bare(query.question))}
            found = model.quick_signals(model.pair(entry, query))
            rows.append(Row(workload.name, example, similarity, rules, found, fitted_on))
    return rows


def fit(rows: Sequence[Row], names: Sequence[str]) -> lightgbm.Booster:
    directions = [{"+": 1, "-": -1}.get(name[0], 0) for name in names]
    rows = [row for row in rows if not row.rules]
    data = lightgbm.Dataset(table(rows, names), [row.example.right for row in rows], weight=list(map(weight, rows)))
    return lightgbm.train({**TREES, "monotone_constraints": directions}, data, ROUNDS)


def weight(row: Row) -> float:
    """The written pairs outnumber the real ones. Long answers get the most hits, so a wrong one there counts double."""
    is_costly = not row.example.right and row.found["answer length"] > signals.SHORT_ANSWER_WORDS
    return (WRITTEN_WEIGHT if row.workload == "written" else 1) * (2 if is_costly else 1)


def table(rows: Sequence[Row], names: Sequence[str]) -> np.ndarray:
    return np.array([[row.found[name] for name in names] for row in rows], float).reshape(len(rows), len(names))


def held_back(rows: Sequence[Row], names: Sequence[str]) -> np.ndarray:
    """Each row's score from trees that saw neither of the groups in its fold."""
    asked, cached = (
        np.array([zlib.crc32(getattr(row.example, side).group.encode()) % FOLDS for row in rows])
        for side in ("asked", "cached")
    )
    scores, values = np.zeros(len(rows)), table(rows, names)
    for fold in range(FOLDS):
        others = [row for row, a, c in zip(rows, asked, cached, strict=True) if row.fitted_on and fold not in (a, c)]
        scores[asked == fold] = fit(others, names).predict(values[asked == fold])
    return scores


class Validation:
    """Held-back scores of both sets of trees, and what a cache would serve by them."""

    def __init__(self, rows: list[Row], without: Sequence[str] = ()) -> None:
        self.rows = rows
        self.scored, self.slow = [row for row in rows if row.found], [row for row in rows if row.is_slow]
        self.names = [name for name in self.slow[0].found if name not in without]
        self.quick_names = [name for name in self.names if all(name in row.found for row in self.scored)]
        self._quick = dict(zip(map(id, self.scored), held_back(self.scored, self.quick_names), strict=True))
        self._thorough = dict(zip(map(id, self.slow), held_back(self.slow, self.names), strict=True))

    def score(self, row: Row, confidence: float) -> float:
        quick = self._quick.get(id(row), 1.0)
        return self._thorough.get(id(row), quick) if scorer.DOUBTFUL <= quick < max(scorer.SURE, confidence) else quick

    def loss(self) -> float:
        """The mean over the workloads of the scores' log loss."""
        losses = defaultdict(list)
        for row in self.scored:
            chance = self.score(row, 0)
            if row.fitted_on:
                losses[row.workload].append(-np.log(chance if row.example.right else 1 - chance))
        return float(np.mean([np.mean(each) for each in losses.values()]))

    def serve(self, workload: Workload, confidence: float, ignored: str = "") -> tuple[int, int]:
        """Right and wrong hits, with a workload's requests in order. The written pairs each stand alone."""
        rows = [row for row in self.rows if row.workload == workload.name and not row.rules - {ignored}]
        if not workload.requests:
            hits = [row for row in rows if self.score(row, confidence) >= confidence]
            return sum(row.example.right for row in hits), sum(not row.example.right for row in hits)
        by_request, stored, seen, right, wrong = defaultdict(list), set(), {}, 0, 0
        for row in sorted(rows, key=lambda row: -row.similarity):
            by_request[row.example.asked].append(row)
        for request in workload.requests:
            entry = request.entry
            newest = max(seen.setdefault((entry.scope, digest), entry.created) for digest in entry.query.digests)
            found = [row for row in by_request[request] if row.example.cached in stored]
            found = [row for row in found if newest <= row.example.cached.entry.created][:MOST_SCORED]
            if hit := next((row for row in found if self.score(row, confidence) >= confidence), None):
                right, wrong = right + hit.example.right, wrong + (not hit.example.right)
            else:
                stored.add(request)
        return right, wrong


def export(rows: Sequence[Row], names: Sequence[str]) -> dict[str, Any]:
    def node(tree: dict[str, Any]) -> Any:
        if "leaf_value" in tree:
            return round(tree["leaf_value"], 4)
        return [tree["split_feature"], round(tree["threshold"], 5), node(tree["left_child"]), node(tree["right_child"])]

    model = fit([row for row in rows if row.fitted_on], names).dump_model()
    return {"signals": list(names), "trees": [node(tree["tree_structure"]) for tree in model["tree_info"]]}


def line(label: str, validation: Validation, workloads: Sequence[Workload], confidence: float, rule: str = "") -> str:
    cells = (" / ".join(map(str, validation.serve(workload, confidence, rule))) for workload in workloads)
    return f"| {label} | {' | '.join(cells)} |"


def ablate(validation: Validation, workloads: Sequence[Workload], confidence: float, model: scorer.Scorer) -> None:
    for rule in RULES:
        for value in (confidence, CONFIDENCES[0]):  # A rule must hold wherever a user turns the knob.
            print(line(f'{value}, without "{rule}"', validation, workloads, value, rule), flush=True)
    example = validation.slow[0].example
    pair = model.pair(example.cached.entry, example.asked.entry.query)
    groups = {group.__name__: group(pair) for group in signals.QUICK}
    groups["entailment"] = signals.entailment(pair, lambda *_: (0, 0))
    groups["same_span"] = signals.same_span(pair, lambda *_: ("", 0))
    for name, found in groups.items():
        less = Validation(validation.rows, list(found))
        print(line(f"without {name}, loss {less.loss() / validation.loss() - 1:+.1%}", less, workloads, confidence))


def main(args: argparse.Namespace, memo: MutableMapping[str, Any]) -> None:
    embedder, entailment, reader = Embedder.load("English"), Entailment.load(), Reader.load()
    calls = (embedder.embed, embedder.embed_words, entailment.relate, reader.read)
    models = SimpleNamespace(**{call.__name__: remembered(memo, call) for call in calls})
    model = scorer.Scorer(models, models, models)
    budgets = [(read_workload(Path(path)), float(budget)) for path, budget in args.workload]
    training, tests = [*(workload for workload, _ in budgets), read_written()], list(map(read_workload, args.test))
    workloads = training + tests
    rows = [row for each in workloads for row in asyncio.run(gather(each, each in training, model, models.embed))]
    scored = [row for row in rows if row.found]
    estimates = zip(scored, held_back(scored, list(scored[0].found)), strict=True)
    for row in tqdm([row for row, chance in estimates if chance >= scorer.DOUBTFUL], "doubtful", mininterval=5):
        row.found |= model.slow_signals(model.pair(row.example.cached.entry, row.example.asked.entry.query))
        row.is_slow = True

    validation = Validation(rows)
    allowed = [(workload, budget * _size(workload)) for workload, budget in budgets]
    confidence = min(
        (value for value in CONFIDENCES if all(validation.serve(each, value)[1] <= most for each, most in allowed)),
        default=CONFIDENCES[-1],
    )
    print(f"| Right / wrong hits | {' | '.join(workload.name for workload in workloads)} |")
    print(f"| Requests or pairs | {' | '.join(str(_size(workload)) for workload in workloads)} |")
    for value in CONFIDENCES:
        print(line(f"{value}{' (chosen)' if value == confidence else ''}", validation, workloads, value), flush=True)
    quick, thorough = export(validation.scored, validation.quick_names), export(validation.slow, validation.names)
    result = {"confidence": confidence, "quick": quick, "thorough": thorough}
    args.output.write_text(json.dumps(result, separators=(",", ":")) + "\n")
    if args.ablate:
        ablate(validation, workloads, confidence, model)


def _size(workload: Workload) -> int | str:
    right = sum(example.right for example in workload.examples)
    return sum(request.counted for request in workload.requests) or f"{right} / {len(workload.examples) - right}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--workload", nargs=2, metavar=("FILE", "BUDGET"), action="append", required=True)
    parser.add_argument("--test", type=Path, action="append", default=[], help="a workload that is only reported on")
    parser.add_argument("--memo", help="keeps the models' outputs here, for the next run")
    parser.add_argument("--ablate", action="store_true", help="shows what each rule and group of signals is worth")
    parser.add_argument("--output", type=Path, default=RESULT)
    arguments = parser.parse_args()
    with shelve.open(arguments.memo) if arguments.memo else shelve.Shelf({}) as kept:
        main(arguments, kept)
