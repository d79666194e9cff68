"""The models judge a few claims. Where they are None, the text is not English and the wording decides."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from groundedcache.answers.claims.parsing import Claim, Claims
from groundedcache.answers.claims.wording import denies, flips, likeness, nearest, rules_out

CONTRADICTED = 0.8
_DENIED = 0.5
_ENTAILED = 0.5
_ALIKE_IN_MEANING = 0.6
_MAX_PAIRS = 4


class Embeds(Protocol):
    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Each text gets one unit row."""


class Relates(Protocol):
    def relate(self, premise: str, hypothesis: str) -> tuple[float, float]:
        """The result is the probabilities of contradiction and of entailment."""


@dataclass(frozen=True)
class Models:
    embedder: Embeds
    entailment: Relates


def alike_in_meaning(ours: Claims, theirs: Claims, embedder: Embeds) -> list[tuple[Claim, Claim]]:
    """In each pair, either claim is the other's nearest."""
    cosines = embedder.embed([claim.text for claim in ours]) @ embedder.embed([claim.text for claim in theirs]).T
    return [
        (ours[row], theirs[column])
        for row, column in enumerate(cosines.argmax(axis=1))
        if cosines[:, column].argmax() == row and cosines[row, column] >= _ALIKE_IN_MEANING
    ]


def likeliest(pairs: list[tuple[Claim, Claim]]) -> list[tuple[Claim, Claim]]:
    """Only a few pairs are worth a model call, and each only once."""
    distinct = {frozenset(pair): pair for pair in pairs}.values()
    return sorted(distinct, key=lambda pair: (not flips(*pair), -likeness(*pair)))[:_MAX_PAIRS]


def opposed(claim: Claim, source: Claim, models: Models | None) -> bool:
    """Without a denial to point to, the model must find the contradiction both ways round."""
    if rules_out(claim, source) or rules_out(source, claim):
        return True
    if not models:
        return denies(claim, source)
    orders = ((source.text, claim.text), (claim.text, source.text))
    found = (models.entailment.relate(*order)[0] for order in orders)
    if denies(claim, source):
        return any(chance >= _DENIED for chance in found)
    return all(chance >= CONTRADICTED for chance in found)


def entailed(claim: Claim, sources: Claims, models: Models | None) -> bool:
    if not models:
        return False
    closest = nearest(claim, sources)[:2]
    premise = " ".join(source.text for source in sorted(closest, key=sources.index))
    return models.entailment.relate(premise, claim.text)[1] >= _ENTAILED
