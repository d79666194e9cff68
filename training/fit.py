"""Fits the scorer on the files in this folder, picks its default confidence, and prints cross-validated figures.

python -m training.fit [--ablate]

Every figure comes from trees and probes that saw nothing of the pair's own file. It needs the `fit` extra.
"""

import argparse
import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np
from tqdm import tqdm

from groundedcache.answers.gates import scorer
from groundedcache.answers.gates.differences import RULES
from groundedcache.answers.gates.profile import Profile
from groundedcache.answers.gates.reading import Reader
from groundedcache.answers.gates.runner import Trial, run
from groundedcache.answers.gates.signals import GROUPS, Pair, drift, manner
from groundedcache.domain.verdict import Reason
from groundedcache.models.embedder import Embedder
from groundedcache.resources.gates import Gates
from groundedcache.text.lang.retyping import bare, question_key
from training.pairs import Group, read_groups

RESULT = Path(scorer.__file__).with_name("scorer.json")
FOLDS, ROUNDS = 4, 300
WEIGHTS = {"chats": 1.0, "threads": 0.5, "questions": 0.4, "replies": 0.0}
RIDGE = {"drift": 3.0, "own": 1.0, "none": 1.0}
CONFIDENCES = (0.5, 0.7, 0.8, 0.85, 0.88, 0.9, 0.92, 0.94, 0.96, 0.98)
MOST_WRONG = 0.03
"""The default confidence is the lowest at which no more of the chats' hits than this are wrong."""
TREES = {
    "objective": "binary",
    "learning_rate": 0.07,
    "num_leaves": 16,
    "max_depth": 6,
    "min_data_in_leaf": 60,
    "lambda_l2": 10,
    "feature_fraction": 0.4,
    "max_bin": 63,
    "num_threads": 1,
    "verbose": -1,
}
BEFORE_SCORING = Profile.of(Gates(confidence=1)).without(Reason.SAME_QUESTION, Reason.UNSOUND_ANSWER).gates


@dataclass(frozen=True)
class Table:
    """The pairs of one group that reach the same-question gate, with a row for each."""

    group: Group
    signals: dict[str, np.ndarray]
    drift: np.ndarray
    manner: np.ndarray
    rules: np.ndarray
    """Whether each of the rules refuses it."""
    right: np.ndarray
    replies: np.ndarray
    """The manner of each of the group's replies."""


def tabulate(group: Group, reader: Reader) -> Table:
    rows = []
    for example in group.examples:
        entry, asked = example.cached, example.asked
        similarity = float(reader.question(entry.query.question).vector @ reader.question(asked.question).vector)
        is_retyped = entry.question_key == question_key(asked.question)
        if not (is_retyped or run(BEFORE_SCORING, Trial(entry, asked, similarity, False, reader)).failure):
            pair, questions = (
                Pair.read(entry.query, entry.answer, asked, reader),
                (entry.query.question, asked.question),
            )
            rules = [differ(*map(bare, questions)) for differ in RULES.values()]
            rows.append((scorer.signals(pair), drift(pair), manner(pair.answer), rules, example.right))
    signals = {name: np.array([row[0][name] for row in rows]) for name in (rows[0][0] if rows else ())}
    replies = np.array([manner(reader.answer(reply.text)) for reply in group.replies])
    return Table(group, signals, *(np.array([row[column] for row in rows]) for column in range(1, 5)), replies)


class Probes:
    """Ridge regressions. Their sums are kept for each fold, so that a fit without any folds costs little."""

    def __init__(self, folds: Sequence[Sequence[Table]]) -> None:
        self._sums = [{name: self._sum(tables, name) for name in RIDGE} for tables in folds]

    def without(self, held: Collection[int]) -> dict[str, np.ndarray]:
        found = {}
        for name, ridge in RIDGE.items():
            total = sum(sums[name] for fold, sums in enumerate(self._sums) if fold not in held)
            found[name] = np.linalg.solve(total[:, :-1] + ridge * np.eye(len(total)), total[:, -1]).astype(np.float32)
        return found

    @staticmethod
    def _sum(tables: Sequence[Table], name: str) -> np.ndarray:
        total = 0
        for table in tables:
            rows, labels, weight = table.drift, table.right, WEIGHTS[table.group.kind]
            if name != "drift":
                rows, labels, weight = table.replies, [getattr(reply, name) for reply in table.group.replies], 1
            if len(rows):
                total += weight * (rows.T @ np.column_stack([rows, np.array(labels, np.float32)])).astype(float)
        return total


class Fitting:
    def __init__(self, tables: Sequence[Table]) -> None:
        self.tables = tables
        self._folds = [tables[fold::FOLDS] for fold in range(FOLDS)]
        self.probes = Probes(self._folds)

    def fit(self, held: Collection[int] = (), without: Collection[str] = ()) -> tuple[lightgbm.Booster, list[str]]:
        """The trees learn from probes that did not see the row's fold, as no probe will have seen a user's chat."""
        columns, labels, weights = [], [], []
        for fold in set(range(FOLDS)) - set(held):
            probes = self.probes.without({fold, *held})
            for table in (table for table in self._folds[fold] if len(table.right)):
                kept = ~table.rules.any(axis=1)
                found = {name: row[kept] for name, row in _signals(table, probes).items() if name not in without}
                columns.append(np.column_stack(list(found.values())))
                labels.append(table.right[kept])
                weights.append(np.full(kept.sum(), WEIGHTS[table.group.kind]))
        data = lightgbm.Dataset(np.vstack(columns), np.concatenate(labels), weight=np.concatenate(weights))
        directions = [{"+": 1, "-": -1}.get(name[0], 0) for name in found]
        return lightgbm.train({**TREES, "monotone_constraints": directions}, data, ROUNDS), list(found)

    def validate(self, without: Collection[str] = ()) -> list[tuple[Table, np.ndarray]]:
        """Each pair's score from a fit that did not see its fold."""
        scores = []
        for fold, tables in enumerate(self._folds):
            (trees, names), probes = self.fit({fold}, without), self.probes.without({fold})
            for table in (table for table in tables if len(table.right)):
                found = _signals(table, probes)
                chances = trees.predict(np.column_stack([found[name] for name in names]))
                scores.append((table, chances * (found["-no answer"] < scorer.NO_ANSWER)))
        return scores

    def non_answers(self) -> str:
        pairs = [
            (reply.none, chance >= scorer.NO_ANSWER)
            for fold, tables in enumerate(self._folds)
            for probe in [self.probes.without({fold})["none"]]
            for table in tables
            if table.group.replies
            for reply, chance in zip(table.group.replies, table.replies @ probe, strict=True)
        ]
        none, answers = ([caught for label, caught in pairs if label is wanted] for wanted in (True, False))
        return f"{sum(none)} of {len(none)} non-answers are known as such, and {sum(answers)} of {len(answers)} answers"

    def export(self, confidence: float) -> str:
        def node(tree: dict[str, Any]) -> Any:
            if "leaf_value" in tree:
                return round(tree["leaf_value"], 4)
            return [
                tree["split_feature"],
                round(tree["threshold"], 5),
                node(tree["left_child"]),
                node(tree["right_child"]),
            ]

        trees, names = self.fit()
        fields = {
            "confidence": confidence,
            "probes": {name: row.astype(float).round(4).tolist() for name, row in self.probes.without(()).items()},
            "signals": names,
            "trees": [node(tree["tree_structure"]) for tree in trees.dump_model()["tree_info"]],
        }
        return json.dumps(fields, separators=(",", ":")) + "\n"


def _signals(table: Table, probes: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    return table.signals | scorer.probed(probes, table.drift, table.manner)


def served(scores: Sequence[tuple[Table, np.ndarray]], confidence: float, rule: str = "") -> dict[str, np.ndarray]:
    """The right and the wrong pairs that pass, for each column of the report. `rule` is left out."""
    found: dict[str, np.ndarray] = {}
    for table, chances in sorted(scores, key=lambda pair: (pair[0].group.kind, pair[0].group.language != "en")):
        passed = (chances >= confidence) & ~table.rules[:, [name != rule for name in RULES]].any(axis=1)
        column = table.group.kind + ("" if table.group.language == "en" else " in other languages")
        found[column] = found.get(column, 0) + np.bincount(~table.right[passed], minlength=2)
    return found


def report(label: object, counts: Mapping[str, np.ndarray]) -> None:
    print(f"| {label} | {' | '.join(f'{right:,} / {wrong:,}' for right, wrong in counts.values())} |", flush=True)


def loss(scores: Sequence[tuple[Table, np.ndarray]]) -> float:
    chances = np.concatenate([np.where(table.right, found, 1 - found) for table, found in scores])
    return float(-np.log(chances.clip(0.001)).mean())


def ablate(fitting: Fitting, scores: Sequence[tuple[Table, np.ndarray]], confidence: float, reader: Reader) -> None:
    for rule in RULES:
        report(f'without "{rule}"', served(scores, confidence, rule))
    example = fitting.tables[0].group.examples[0]
    pair = Pair.read(example.cached.query, example.cached.answer, example.asked, reader)
    groups = {group.__name__: list(group(pair)) for group in GROUPS}
    for name, signals in (groups | {"probes": ["+harmless drift", "-own answer"]}).items():
        fewer = fitting.validate(signals)
        report(f"without {name}: loss {loss(fewer) / loss(scores) - 1:+.1%}", served(fewer, confidence))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--ablate", action="store_true", help="shows what each rule and group of signals is worth")
    parser.add_argument("--output", type=Path, default=RESULT)
    args, reader = parser.parse_args(), Reader(Embedder.load())
    fitting = Fitting([tabulate(group, reader) for group in tqdm(read_groups(reader), unit=" files", mininterval=5)])
    scores = fitting.validate()
    print(f"| Right / wrong pairs that pass | {' | '.join(served(scores, 0))} |")
    safe = [CONFIDENCES[-1]]
    for value in (0, *CONFIDENCES):
        report(value, counts := served(scores, value))
        right, wrong = sum(count for column, count in counts.items() if column.startswith("chats"))
        if wrong <= MOST_WRONG * (right + wrong):
            safe.append(value)
    print(f"The default confidence is {min(safe)}. {fitting.non_answers()}.")
    args.output.write_text(fitting.export(min(safe)))
    if args.ablate:
        ablate(fitting, scores, min(safe), reader)


if __name__ == "__main__":
    main()
