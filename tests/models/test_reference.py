"""The graphs that this project builds, against what the same weights give in transformers (see make_reference.py).

The graphs hold 8-bit weights, so their results are near the reference and not equal to it.
"""

import json
from pathlib import Path

import numpy as np
import pytest

from groundedcache.models.embedder import Embedder
from groundedcache.models.encoder import Encoder
from groundedcache.models.folder import MODELS

REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_bytes())


def test_the_embedder_gives_the_makers_vectors():
    expected = np.array([case["vector"] for case in REFERENCE["Multilingual"]])
    vectors = Embedder.load().embed([case["text"] for case in REFERENCE["Multilingual"]])
    assert (vectors * expected).sum(axis=1).min() > 0.98
    assert vectors @ vectors.T == pytest.approx(expected @ expected.T, abs=0.04)


def test_the_entailment_model_gives_the_makers_probabilities():
    """Rounding to 8 bits moves one pair by 0.14. With its layers in floats, the graph is within 0.003 of them all."""
    model, errors = Encoder(MODELS["Entailment"]), []
    for case in REFERENCE["Entailment"]:
        first, second = map(model.tokens, case["pair"])
        weights = np.exp(model.run([*first, model.closing, model.closing, *second])[0])
        expected = [case[label] for label in ("contradiction", "entailment", "neutral")]
        errors.append(np.abs(weights / weights.sum() - expected).max())
    assert np.median(errors) < 0.03 and max(errors) < 0.25
