"""Fits the scorer on the files in this folder, and prints cross-validated figures.

python -m training.fit [--ablate]

Every figure comes from trees and probes that saw nothing of the pair's own file. It needs the `fit` extra.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import lightgbm
import numpy as np
from tqdm import tqdm

from groundedcache.answers.gates import scorer
from groundedcache.answers.gates.differences import RULES
from groundedcache.answers.gates.edits import changes, is_pointed
from groundedcache.answers.gates.profile import Profile
from groundedcache.answers.gates.question import is_fragment
from groundedcache.answers.gates.reading import Reader, Reading
from groundedcache.answers.gates.runner import Trial, run
from groundedcache.answers.gates.scorer import PROBES
from groundedcache.answers.gates.signals import GROUPS, Pair, manner
from groundedcache.domain.verdict import Reason
from groundedcache.models.embedder import Embedder
from groundedcache.resources.gates import Gates
from groundedcache.text.lang.retyping import bare, question_key
from training.pairs import Group, read_groups

RESULT = Path(scorer.__file__).with_name("scorer.json")
FOLDS, ROUNDS = 4, 400
WEIGHTS = {"chats": 1.0, "threads": 5.0, "questions": 1.0}
CLOSE, DISCOUNT = 0.95, 35
PRIOR = 3.7
"""Added to every score's log odds, since the written pairs have far more look-alikes than people's own chats."""
CONFIDENCE = 0.9
CONFIDENCES = (0, 0.7, 0.8, 0.85, 0.9, 0.93, 0.95, 0.98)
RIDGE = 1.0
IDLE_PAIRS, IDLE_SHARE = 12, 0.9
REFUSALS = (*RULES, "a small edit", "own", "none")
TREES = {
    "objective": "binary",
    "learning_rate": 0.05,
    "num_leaves": 16,
    "max_depth": scorer.DEPTH,
    "min_data_in_leaf": 100,
    "lambda_l2": 10,
    "feature_fraction": 0.25,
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
    manner: np.ndarray
    rules: np.ndarray
    """Whether each of the rules refuses it."""
    right: np.ndarray
    questions: list[tuple[Reading, Reading]]
    texts: dict[str, np.ndarray]
    """For each probe, a row for each of the group's texts: its manner, and then its label."""


def tabulate(group: Group, reader: Reader) -> Table:
    rows, questions = [], []
    for example in group.examples:
        entry, asked = example.cached, example.asked
        old, new = reader.question(entry.query.question), reader.question(asked.question)
        trial = Trial(entry, asked, float(old.vector @ new.vector), False, reader)
        if entry.question_key == question_key(asked.question) or run(BEFORE_SCORING, trial).failure:
            continue
        pair = Pair.read(entry.query, entry.answer, asked, reader)
        if not is_fragment(entry.answer, len(pair.answer.words)):
            rules = [differ(bare(entry.query.question), bare(asked.question)) for differ in RULES.values()]
            rows.append((scorer.signals(pair), manner(pair.answer), rules, example.right))
            questions.append((old, new))
    signals = {name: np.array([row[0][name] for row in rows]) for name in (rows[0][0] if rows else ())}
    texts = {
        name: np.array([np.append(manner(reader.answer(text)), label) for text, label in found])
        for name, found in group.texts.items()
        if found
    }
    return Table(group, signals, *(np.array([row[column] for row in rows]) for column in (1, 2, 3)), questions, texts)


class Probes:
    """Ridge regressions. Their sums are kept for each fold, so that a fit without some folds costs little."""

    def __init__(self, folds: Sequence[Sequence[Table]]) -> None:
        rows = [{name: np.vstack([t.texts[name] for t in ts if name in t.texts]) for name in PROBES} for ts in folds]
        self._sums = [{name: each[:, :-1].T.astype(float) @ each for name, each in fold.items()} for fold in rows]
        self.rows = rows

    def without(self, held: Collection[int]) -> dict[str, np.ndarray]:
        found = {}
        for name in PROBES:
            total = sum(sums[name] for fold, sums in enumerate(self._sums) if fold not in held)
            found[name] = np.linalg.solve(total[:, :-1] + RIDGE * np.eye(len(total)), total[:, -1]).astype(np.float32)
        return found

    def report(self) -> None:
        probes = [self.without({fold}) for fold in range(FOLDS)]
        for name, least in PROBES.items():
            found = np.concatenate(
                [rows[name][:, :-1] @ fit[name] for rows, fit in zip(self.rows, probes, strict=True)]
            )
            labels = np.concatenate([rows[name][:, -1] for rows in self.rows]) > 0
            counts = (f"{(found[kept] >= least).sum()} of {kept.sum()}" for kept in (labels, ~labels))
            print(f"The probe for {name!r} finds {', and wrongly '.join(counts)}.")


def idle_words(tables: Iterable[Table]) -> frozenset[str]:
    """The words whose change alone nearly never changes the need. A wrong pair blames only its rarest changed word."""
    counts: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    groups = defaultdict(set)
    for table in tables:
        pairs: dict[tuple[str, ...], tuple[bool, Reading, Reading]] = {}
        for (old, new), right in zip(table.questions, table.right, strict=True):
            key = (*old.words, "", *new.words)
            pairs[key] = max((right, old, new), pairs.get(key, (False, old, new)), key=lambda found: found[0])
        for right, old, new in pairs.values():
            removed, added = changes(old.words, new.words)
            if 0 < len(changed := removed + added) <= 2:
                weight = dict(zip(old.words + new.words, [*old.weights, *new.weights], strict=True))
                for word in changed if right else [max(changed, key=weight.__getitem__)]:
                    counts[word][not right] += 1
                    groups[word].add(table.group.name)
    return frozenset(
        word
        for word, (right, wrong) in counts.items()
        if right >= max(IDLE_PAIRS, IDLE_SHARE * (right + wrong)) and len(groups[word]) > 1
    )


class Scored(NamedTuple):
    table: Table
    scores: np.ndarray
    refused: np.ndarray
    """A column for each of REFUSALS."""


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
                weights.append(_weights(table)[kept])
        data = lightgbm.Dataset(np.vstack(columns), np.concatenate(labels), weight=np.concatenate(weights))
        directions = [{"+": 1, "-": -1}.get(name[0], 0) for name in found]
        return lightgbm.train({**TREES, "monotone_constraints": directions}, data, ROUNDS), list(found)

    def validate(self, without: Collection[str] = ()) -> list[Scored]:
        """Each pair's score from a fit that did not see its fold."""
        scores = []
        for fold, tables in enumerate(self._folds):
            (trees, names), probes = self.fit({fold}, without), self.probes.without({fold})
            idle = idle_words(table for other in self._folds if other is not tables for table in other)
            for table in (table for table in tables if len(table.right)):
                found = _signals(table, probes)
                odds = trees.predict(np.column_stack([found[name] for name in names]), raw_score=True) + PRIOR
                pointed = [is_pointed(old.words, new.words, idle) for old, new in table.questions]
                refused = np.column_stack(
                    [table.rules, pointed, *(table.manner @ probes[name] >= PROBES[name] for name in ("own", "none"))]
                )
                scores.append(Scored(table, 1 / (1 + np.exp(-odds)), refused))
        return scores

    def export(self) -> str:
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
            "confidence": CONFIDENCE,
            "probes": {name: row.astype(float).round(4).tolist() for name, row in self.probes.without(()).items()},
            "idle": sorted(idle_words(self.tables)),
            "signals": names,
            "trees": [PRIOR] + [node(tree["tree_structure"]) for tree in trees.dump_model()["tree_info"]],
        }
        return json.dumps(fields, ensure_ascii=False, separators=(",", ":")) + "\n"


def _weights(table: Table) -> np.ndarray:
    """In written chats a distant wording has the same need far more often than in people's own, so it counts less."""
    weights = np.full(len(table.right), WEIGHTS[table.group.kind])
    if table.group.kind == "threads":
        return weights
    distance = np.maximum(CLOSE - table.signals["+cosine"], 0)
    return np.where(table.right, weights * np.exp(-DISCOUNT * distance), weights)


def _signals(table: Table, probes: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    return table.signals | scorer.probed(probes, table.manner)


def served(scores: Sequence[Scored], confidence: float, without: str = "") -> dict[str, np.ndarray]:
    """The right and the wrong pairs that pass, for each column of the report."""
    found: dict[str, np.ndarray] = {}
    for table, chances, refused in sorted(
        scores, key=lambda one: (one.table.group.kind, one.table.group.language != "en")
    ):
        passed = (chances >= confidence) & ~refused[:, [name != without for name in REFUSALS]].any(axis=1)
        column = table.group.kind + (
            " in other languages" if table.group.kind == "chats" and table.group.language != "en" else ""
        )
        found[column] = found.get(column, 0) + np.bincount(~table.right[passed], minlength=2)
    return found


def report(label: object, counts: Mapping[str, np.ndarray]) -> None:
    print(f"| {label} | {' | '.join(f'{right:,} / {wrong:,}' for right, wrong in counts.values())} |", flush=True)


def ranking(scores: Sequence[Scored]) -> float:
    """The chance that a right pair outscores a wrong one of the same file, which is the area under the ROC curve."""
    return float(np.mean([np.mean(found[table.right, None] > found[~table.right]) for table, found, _ in scores]))


def ablate(fitting: Fitting, scores: Sequence[Scored], reader: Reader) -> None:
    for rule in REFUSALS:
        report(f'without "{rule}"', served(scores, CONFIDENCE, rule))
    example = fitting.tables[0].group.examples[0]
    pair = Pair.read(example.cached.query, example.cached.answer, example.asked, reader)
    for group in GROUPS:
        fewer = fitting.validate(list(group(pair)))
        report(f"without {group.__name__}: AUC {ranking(fewer) - ranking(scores):+.3f}", served(fewer, CONFIDENCE))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--ablate", action="store_true", help="shows what each rule and group of signals is worth")
    parser.add_argument("--output", type=Path, default=RESULT)
    args, reader = parser.parse_args(), Reader(Embedder.load)
    fitting = Fitting([tabulate(group, reader) for group in tqdm(read_groups(reader), unit=" files", mininterval=5)])
    scores = fitting.validate()
    print(f"| Right / wrong pairs that pass | {' | '.join(served(scores, 0))} |")
    for value in CONFIDENCES:
        report(value, served(scores, value))
    fitting.probes.report()
    args.output.write_text(fitting.export(), "utf-8")
    if args.ablate:
        ablate(fitting, scores, reader)


if __name__ == "__main__":
    main()
