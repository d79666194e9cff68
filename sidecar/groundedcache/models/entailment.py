"""This model says whether one English statement follows from another, or contradicts it."""

from typing import Self

import numpy as np

from groundedcache.models.encoder import Encoder
from groundedcache.models.folder import ENTAILMENT

_MAX_CHARACTERS = 2000
_MAX_PREMISE_TOKENS = 160
_MAX_HYPOTHESIS_TOKENS = 96


class Entailment:
    """It is thread-safe. The model often calls two unrelated statements a contradiction, so give it related ones."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    @classmethod
    def load(cls) -> Self:
        """Loading blocks, downloads the model if it is absent, and raises ModelError."""
        return cls(Encoder(ENTAILMENT))

    def relate(self, premise: str, hypothesis: str) -> tuple[float, float]:
        """The result is the probabilities of contradiction and of entailment. Of a long text only the start is read."""
        model = self._encoder
        first = model.tokens(premise[:_MAX_CHARACTERS])[:_MAX_PREMISE_TOKENS]
        second = model.tokens(hypothesis[:_MAX_CHARACTERS])[:_MAX_HYPOTHESIS_TOKENS]
        # RoBERTa parts a pair of texts with two closing tokens.
        logits = model.run([*first, model.closing, model.closing, *second])[0]
        weights = np.exp(logits - logits.max())
        contradiction, entailment, _ = weights / weights.sum()
        return float(contradiction), float(entailment)
