"""The script that fits the scorer, and its agreement with the code that serves."""

from dataclasses import replace

import numpy as np
import pytest

from groundedcache.answers.gates import scorer
from groundedcache.answers.gates.signals import Pair, manner
from tests.answers.gates.cases import query, reader
from training import fit
from training.pairs import Group


def test_the_fitted_trees_read_just_the_signals_that_the_code_gives():
    evidence = ["Refunds are paid within 14 days."]
    pair = Pair.read(query("How soon are refunds paid?", evidence), evidence[0], query("When?", evidence), reader())
    fitted = scorer.fitted()
    assert set(fitted.signals) == set(scorer.signals(pair) | scorer.probed(fitted.probes, manner(pair.answer)))


def table(seed, rows=300):
    """Random rows, of which one signal tells the right from the wrong."""
    chance, question = np.random.default_rng(seed), reader().question("When?")
    right, vectors = chance.random(rows) < 0.5, chance.normal(size=(rows, 3))
    signals = {"+cosine": np.ones(rows), "+x": chance.normal(right).round(2)}
    texts = dict.fromkeys(scorer.PROBES, np.column_stack([vectors, vectors[:, 0] > 0]))
    group, rules = Group("chats", str(seed), "en", [], {}), np.zeros((rows, len(fit.RULES)), bool)
    return fit.Table(group, signals, vectors, rules, right, [(question, question)] * rows, texts)


def test_a_held_back_file_is_scored_without_its_own_labels():
    tables = [table(seed) for seed in range(fit.FOLDS)]
    before = fit.Fitting(tables).validate()
    after = fit.Fitting([replace(tables[0], right=~tables[0].right), *tables[1:]]).validate()
    assert np.array_equal(before[0].scores, after[0].scores)
    assert not np.array_equal(before[1].scores, after[1].scores)


def test_exported_trees_score_as_the_library_does():
    fitting = fit.Fitting([table(seed) for seed in range(fit.FOLDS)])
    exported, (trees, names) = scorer.Scorer.parse(fitting.export()), fitting.fit()
    rows = np.random.default_rng(9).normal(size=(50, len(names)))
    expected = 1 / (1 + np.exp(-trees.predict(rows, raw_score=True) - fit.PRIOR))
    assert [exported.chance(dict(zip(names, row, strict=True))) for row in rows] == pytest.approx(expected, abs=0.005)
