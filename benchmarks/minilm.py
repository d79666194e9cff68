"""all-MiniLM-L6-v2 as its makers pool it, for the table of related words and for GPTCache, whose thresholds suit it."""

import numpy as np

from groundedcache.models.encoder import Encoder
from groundedcache.models.folder import ENGLISH


class MiniLM:
    dimensions = 384

    def __init__(self):
        self._encoder = Encoder(ENGLISH)

    def embed(self, texts):
        totals = np.array([self._encoder.run(self._encoder.tokens(text)[:254]).sum(axis=0) for text in texts])
        return totals / np.linalg.norm(totals, axis=1, keepdims=True)
