"""The scorer says how surely a cached answer serves a question in other words, in any language.

A logistic regression reads the signals. Linear probes over the embedder's vectors know a refusal, a reply that fits one
asker alone, and courtesy. `training/fit.py` writes them all to `scorer.json`.
"""

import json
import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Self

import numpy as np

from groundedcache.answers.gates.reading import Reading, Vector
from groundedcache.answers.gates.signals import Signals

PROBES = {"none": 0.35, "own": 0.6, "courtesy": 0.75}
"""From these outputs on, a reply is no answer, a reply fits one asker's wording alone, and an aside is courtesy."""


def probed(probes: Mapping[str, Vector], manner: Vector) -> dict[str, Any]:
    """These signals come from the probes. `manner` is one answer's, or has a row for each of many."""
    return {"own answer": manner @ probes["own"], "no answer": manner @ probes["none"], "constant": manner[..., -1]}


@dataclass(frozen=True)
class Scorer:
    confidence: float
    """This is the default of `gates.confidence`."""
    weights: Mapping[str, Mapping[str, float]]
    """For each kind of answer, one unit of each signal adds this to the log odds."""
    idle: Collection[str]
    """People put in or leave out these words, and exchange these pairs, without asking anything else."""
    probes: Mapping[str, Vector]

    @classmethod
    def parse(cls, data: str | bytes) -> Self:
        fields = json.loads(data)
        probes = {name: np.array(row, np.float32) for name, row in fields["probes"].items()}
        return cls(**fields | {"probes": probes, "idle": frozenset(fields["idle"])})

    def score(self, signals: Signals, answer: Reading) -> float:
        found = signals.values | probed(self.probes, answer.manner)
        return 1 / (1 + math.exp(-sum(weight * found[name] for name, weight in self.weights[signals.kind].items())))

    def finds(self, probe: str, text: Reading) -> bool:
        return bool(text.manner @ self.probes[probe] >= PROBES[probe])


@cache
def fitted() -> Scorer:
    return Scorer.parse(files(__package__).joinpath("scorer.json").read_bytes())
