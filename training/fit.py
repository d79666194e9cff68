"""This script fits the scorer on the files in this folder, and prints cross-validated figures.

python -m training.fit [--ablate]

Every figure comes from weights and probes that saw nothing of the pair's own file. It needs the `fit` extra.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from tqdm import tqdm

from groundedcache.answers.gates import scorer
from groundedcache.answers.gates.citations import without_marks
from groundedcache.answers.gates.differences import RULES
from groundedcache.answers.gates.edits import changes, exchange, is_pointed
from groundedcache.answers.gates.profile import Profile
from groundedcache.answers.gates.question import is_fragment
from groundedcache.answers.gates.reading import Reader, Reading
from groundedcache.answers.gates.runner import Trial, run
from groundedcache.answers.gates.scorer import PROBES
from groundedcache.answers.gates.signals import signals
from groundedcache.domain.verdict import Reason
from groundedcache.models.embedder import Embedder
from groundedcache.resources.gates import Gates
from groundedcache.text.lang.retyping import bare, question_key
from training.pairs import Group, read_groups

RESULT = Path(scorer.__file__).with_name("scorer.json")
FOLDS = 4
WEIGHTS = {"desks": 1.0, "chats": 0.3, "questions": 0.3, "threads": 0.1}
UNRIVALLED = 5
"""A wrong pair weighs this many times more if no rival passage could have drawn the new question away."""
PRIOR = {"written": 2.05, "quotation": 3.05}
"""This is added to the log odds, since people's own chats repeat themselves far more than written ones do."""
CONFIDENCE = 0.9
CONFIDENCES = (0, 0.8, 0.85, 0.9, 0.93, 0.95)
RIDGE = 1.0
IDLE_PAIRS, IDLE_SHARE = 12, 0.9
FIXED_RULES = (*RULES, "another passage")
"""These rules need nothing that is fitted."""
REFUSALS = (*FIXED_RULES, "a small edit", "own", "none")
BEFORE_SCORING = Profile.of(Gates(confidence=1)).without(Reason.SAME_QUESTION, Reason.UNSOUND_ANSWER).gates


@dataclass(frozen=True)
class Table:
    """A table has the pairs of one group that reach the same-question gate, with a row for each."""

    group: Group
    kinds: np.ndarray
    """Each answer is written or a quotation."""
    signals: dict[str, np.ndarray]
    """A signal that a kind of answer lacks is 0 there."""
    manner: np.ndarray
    rules: np.ndarray
    """A column says whether one of FIXED_RULES refuses the pair."""
    right: np.ndarray
    questions: list[tuple[Reading, Reading]]
    texts: dict[str, np.ndarray]
    """For each probe, each of the group's texts has a row: its manner, and then its label."""


def tabulate(group: Group, reader: Reader) -> Table:
    rows, questions = [], []
    for example in group.examples:
        entry, asked = example.cached, example.asked
        old, new = reader.question(entry.query.question), reader.question(asked.question)
        trial = Trial(entry, asked, float(old.vector @ new.vector), False, reader)
        if entry.question_key == question_key(asked.question) or run(BEFORE_SCORING, trial).failure:
            continue
        answer = without_marks(entry.answer)
        if not is_fragment(answer, len(reader.answer(answer).words)):
            rules = [differ(bare(entry.query.question), bare(asked.question)) for differ in RULES.values()]
            kind, found, elsewhere = signals(entry.query, answer, asked, reader)
            rows.append((found, kind, reader.answer(answer).manner, [*rules, elsewhere], example.right))
            questions.append((old, new))
    names = {name for row in rows for name in row[0]}
    columns = {name: np.array([row[0].get(name, 0) for row in rows], float) for name in names}
    texts = {
        name: np.array([np.append(reader.answer(text).manner, label) for text, label in found])
        for name, found in group.texts.items()
        if found
    }
    kinds, manners, refused, right = (np.array([row[column] for row in rows]) for column in (1, 2, 3, 4))
    return Table(group, kinds, columns, manners, refused, right, questions, texts)


class Probes:
    """The probes are ridge regressions. Each fold's sums are kept, so that a fit without some folds costs little."""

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
    """Idle words and exchanges nearly never change the need. A wrong pair blames its rarest word."""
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
                blamed = changed if right else [max(changed, key=weight.__getitem__)]
                for word in filter(None, [*blamed, exchange(old.words, new.words)]):
                    counts[word][not right] += 1
                    groups[word].add(table.group.name)
    harmless = {word: right for word, (right, wrong) in counts.items() if right >= IDLE_SHARE * (right + wrong)}
    idle = frozenset(word for word, right in harmless.items() if right >= IDLE_PAIRS and len(groups[word]) > 1)
    return idle | {pair for pair, right in harmless.items() if right > 1 and idle.issuperset(pair.split("/"))}


class Scored(NamedTuple):
    table: Table
    scores: np.ndarray
    refused: np.ndarray
    """It has a column for each of REFUSALS."""


class Fitting:
    def __init__(self, tables: Sequence[Table]) -> None:
        self.tables = tables
        self._folds = [tables[fold::FOLDS] for fold in range(FOLDS)]
        self.probes = Probes(self._folds)
        self._rows = cache(self._read)

    def _read(self, fold: int, held: frozenset[int]) -> list[tuple[Table, dict[str, np.ndarray], np.ndarray]]:
        """The signals and refusals of each table come from probes and idle words that saw no fold of those held."""
        probes = self.probes.without(held)
        idle = idle_words(table for at, tables in enumerate(self._folds) if at not in held for table in tables)

        def refusals(table: Table) -> np.ndarray:
            pointed = [is_pointed(old.words, new.words, idle) for old, new in table.questions]
            own, none = (table.manner @ probes[name] >= PROBES[name] for name in ("own", "none"))
            return np.column_stack([table.rules, pointed, own, none & (table.kinds == "written")])

        tables = (table for table in self._folds[fold] if len(table.right))
        return [(table, table.signals | scorer.probed(probes, table.manner), refusals(table)) for table in tables]

    def fit(self, held: Collection[int] = (), without: str = "") -> dict[str, dict[str, float]]:
        """The weights learn from the pairs that no rule refuses, as read by probes that have not seen them."""
        folds = (fold for fold in range(FOLDS) if fold not in held)
        seen = [row for fold in folds for row in self._rows(fold, frozenset({fold, *held}))]
        names = sorted({name for _, found, _ in seen for name in found} - {without})
        parts = [
            (_matrix(found, names), table.kinds, table.right, _costs(table), refused.any(axis=1))
            for table, found, refused in seen
        ]
        rows, kinds, right, costs, refused = map(np.concatenate, zip(*parts, strict=True))
        weights = {}
        for kind in map(str, sorted(set(kinds))):
            kept = (kinds == kind) & ~refused
            regression = LogisticRegression(C=100, fit_intercept=False, solver="newton-cholesky")
            [fitted] = regression.fit(rows[kept], right[kept], costs[kept]).coef_
            fitted[names.index("constant")] += PRIOR[kind]
            weights[kind] = {name: round(float(one), 3) for name, one in zip(names, fitted, strict=True) if one}
        return weights

    def validate(self, without: str = "") -> list[Scored]:
        """Each pair's score comes from a fit that did not see its fold."""
        scores = []
        for fold in range(FOLDS):
            weights = self.fit({fold}, without)
            for table, found, refused in self._rows(fold, frozenset({fold})):
                odds = [(table.kinds == kind) * (_matrix(found, by) @ [*by.values()]) for kind, by in weights.items()]
                scores.append(Scored(table, 1 / (1 + np.exp(-sum(odds))), refused))
        return scores

    def export(self) -> str:
        fields = {
            "confidence": CONFIDENCE,
            "weights": self.fit(),
            "idle": sorted(idle_words(self.tables)),
            "probes": {name: row.astype(float).round(4).tolist() for name, row in self.probes.without(()).items()},
        }
        return json.dumps(fields, ensure_ascii=False, separators=(",", ":")) + "\n"


def _costs(table: Table) -> np.ndarray:
    found = table.signals
    unrivalled = np.where(table.kinds == "written", 1 - found.get("rival", 1), found.get("one subject", 0))
    return np.asarray(WEIGHTS[table.group.kind] * (1 + (UNRIVALLED - 1) * unrivalled * ~table.right))


def _matrix(columns: Mapping[str, np.ndarray], names: Iterable[str]) -> np.ndarray:
    return np.column_stack([columns.get(name, 0 * columns["constant"]) for name in names])


def served(scores: Sequence[Scored], confidence: float, without: str = "") -> dict[str, np.ndarray]:
    """The right and the wrong pairs that pass are counted for each column of the report."""
    found: dict[str, np.ndarray] = {}
    for table, chances, refused in scores:
        passed = (chances >= confidence) & ~refused[:, [name != without for name in REFUSALS]].any(axis=1)
        folder = table.group.kind + (", not English" if table.group.language != "en" else "")
        for kind in set(table.kinds):
            column = "threads" if table.group.kind == "threads" else folder if kind == "written" else "quotations"
            right = table.right[passed & (table.kinds == kind)]
            found[column] = found.get(column, 0) + np.bincount(~right, minlength=2)
    return dict(sorted(found.items()))


def report(label: object, counts: Mapping[str, np.ndarray]) -> None:
    print(f"| {label} | {' | '.join(f'{right:,} / {wrong:,}' for right, wrong in counts.values())} |", flush=True)


def ranking(scores: Sequence[Scored]) -> float:
    """This is the chance that a right pair outscores a wrong one of the same file: the area under the ROC curve."""
    return float(np.mean([roc_auc_score(table.right, found) for table, found, _ in scores]))


def ablate(fitting: Fitting, scores: Sequence[Scored]) -> None:
    for rule in REFUSALS:
        report(f'without "{rule}"', served(scores, CONFIDENCE, rule))
    for name in sorted({name for table in fitting.tables for name in table.signals}):
        fewer = fitting.validate(name)
        report(f'without "{name}": AUC {ranking(fewer) - ranking(scores):+.3f}', served(fewer, CONFIDENCE))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--ablate", action="store_true", help="shows what each rule and signal is worth")
    parser.add_argument("--output", type=Path, default=RESULT)
    args, reader = parser.parse_args(), Reader(Embedder.load, 2**28)
    fitting = Fitting([tabulate(group, reader) for group in tqdm(read_groups(reader), unit=" files", mininterval=5)])
    scores = fitting.validate()
    print(f"| Right / wrong pairs that pass | {' | '.join(served(scores, 0))} |")
    for value in CONFIDENCES:
        report(value, served(scores, value))
    fitting.probes.report()
    args.output.write_text(fitting.export(), "utf-8")
    if args.ablate:
        ablate(fitting, scores)


if __name__ == "__main__":
    main()
