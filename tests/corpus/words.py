"""A stand-in embedder: a bag of words. Like a real one, it barely tells one number from another."""

import asyncio
import re

import numpy as np

from tests.store.samples import vector

DIMENSIONS = 128


class BagOfWords:
    def __init__(self):
        self.texts = []

    async def __call__(self, texts):
        self.texts += texts
        await asyncio.sleep(0)
        return np.array([self._one(text) for text in texts], np.float32)

    def _one(self, text):
        words = re.findall(r"\w+", text.lower()) or [""]
        total = sum(vector(word, DIMENSIONS) * (0.05 if word.isdigit() else 1) for word in words)
        return total / np.linalg.norm(total)
