"""Scores how surely a cached answer serves a question in other words, in any language.

Boosted trees read the signals. Linear probes over the embedder's vectors know a refusal, a reply that fits one asker
alone, and courtesy. `training/fit.py` writes them all to `scorer.json`.
"""

import json
import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from groundedcache.answers.gates.reading import Reading, Vector
from groundedcache.answers.gates.signals import GROUPS, Pair, Signals, manner

DEPTH = 6
PROBES = {"none": 0.4, "own": 0.6, "courtesy": 0.75}
"""The outputs from which a reply is no answer, a reply fits one asker's wording alone, and an aside is courtesy."""


def signals(pair: Pair) -> Signals:
    return {name: value for group in GROUPS for name, value in group(pair).items()}


def probed(probes: Mapping[str, Vector], manner: Vector) -> dict[str, Any]:
    """It takes one answer's manner, or a row for each of many."""
    return {"-own answer": manner @ probes["own"], "-no answer": manner @ probes["none"]}


@dataclass(frozen=True)
class Scorer:
    confidence: float
    """The default of `gates.confidence`."""
    probes: Mapping[str, Vector]
    idle: Collection[str]
    """The words that people put in, leave out and exchange without asking anything else."""
    signals: Sequence[str]
    trees: Sequence[Any]
    """A tree is a number, or [signal's index, threshold, tree for at most that, tree for more]."""

    @classmethod
    def parse(cls, data: str | bytes) -> Self:
        fields = json.loads(data)
        probes = {name: np.array(row, np.float32) for name, row in fields["probes"].items()}
        return cls(**fields | {"probes": probes, "idle": frozenset(fields["idle"])})

    def score(self, pair: Pair) -> float:
        return self.chance(signals(pair) | probed(self.probes, manner(pair.answer)))

    def chance(self, found: Signals) -> float:
        signal, threshold, children, node = self._nodes
        goes_right = np.array([found[name] for name in self.signals], float)[signal] > threshold
        following = np.where(goes_right, children[1], children[0])
        for _ in range(DEPTH):
            node = following[node]
        return 1 / (1 + math.exp(-threshold[node].sum()))

    @cached_property
    def _nodes(self) -> tuple[NDArray[Any], ...]:
        """All nodes as arrays, so that the trees are walked together. A leaf has its value for a threshold."""
        rows: list[tuple[int, float, int, int]] = []

        def add(tree: Any) -> int:
            if isinstance(tree, list):
                rows.append((tree[0], tree[1], add(tree[2]), add(tree[3])))
            else:
                rows.append((0, tree, len(rows), len(rows)))
            return len(rows) - 1

        roots = [add(tree) for tree in self.trees]
        signal, threshold, *children = map(np.array, zip(*rows, strict=True))
        return signal, threshold, np.array(children), np.array(roots)

    def finds(self, probe: str, text: Reading) -> bool:
        return bool(manner(text) @ self.probes[probe] >= PROBES[probe])


@cache
def fitted() -> Scorer:
    return Scorer.parse(files(__package__).joinpath("scorer.json").read_bytes())
