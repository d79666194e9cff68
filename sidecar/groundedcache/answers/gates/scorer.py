"""Estimates the chance that a cached answer serves a question in other words, in any language.

Boosted trees read the signals, and the outputs of three linear probes over the embedder's vectors. `training/fit.py`
writes them all to `scorer.json`.
"""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Self

import numpy as np

from groundedcache.answers.gates.reading import Reading, Vector
from groundedcache.answers.gates.signals import GROUPS, Pair, Signals, drift, manner

NO_ANSWER = 0.5


def signals(pair: Pair) -> Signals:
    return {name: value for group in GROUPS for name, value in group(pair).items()}


def probed(probes: Mapping[str, Vector], drift: Vector, manner: Vector) -> dict[str, Any]:
    """It takes one pair's vectors, or a row for each of many."""
    return {
        "+harmless drift": drift @ probes["drift"],
        "-own answer": manner @ probes["own"],
        "-no answer": manner @ probes["none"],
    }


@dataclass(frozen=True)
class Scorer:
    confidence: float
    """The default of `gates.confidence`."""
    probes: Mapping[str, Vector]
    signals: Sequence[str]
    trees: Sequence[Any]
    """A tree is a number, or [signal's index, threshold, tree for at most that, tree for more]."""

    @classmethod
    def parse(cls, data: str | bytes) -> Self:
        fields = json.loads(data)
        return cls(**fields | {"probes": {name: np.array(row, np.float32) for name, row in fields["probes"].items()}})

    def score(self, pair: Pair) -> float:
        return self.chance(signals(pair) | probed(self.probes, drift(pair), manner(pair.answer)))

    def chance(self, found: Signals) -> float:
        values, total = [float(found[name]) for name in self.signals], 0.0
        for node in self.trees:
            while type(node) is list:
                node = node[2] if values[node[0]] <= node[1] else node[3]
            total += node
        return 1 / (1 + math.exp(-total))

    def is_no_answer(self, answer: Reading) -> bool:
        return bool(manner(answer) @ self.probes["none"] >= NO_ANSWER)


@cache
def fitted() -> Scorer:
    return Scorer.parse(files(__package__).joinpath("scorer.json").read_bytes())
