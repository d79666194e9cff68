"""The script that fits the scorer, and its agreement with the code that serves."""

from dataclasses import replace

import numpy as np
import pytest

from groundedcache.answers.gates import scorer
from groundedcache.answers.gates.signals import signals
from tests.answers.gates.cases import query, reader
from training import fit
from training.pairs import Group

EVIDENCE = ["Refunds are paid within 14 days of the parcel's arrival.", "Gift cards cannot be returned or exchanged."]


@pytest.mark.parametrize(("answer", "kind"), [("You get it in 14 days.", "written"), (" ".join(EVIDENCE), "quotation")])
def test_the_fitted_weights_are_for_just_the_signals_that_the_code_gives(answer, kind):
    found = signals(query("How soon are refunds paid?", EVIDENCE), answer, query("When?", EVIDENCE), reader())
    probed = scorer.probed(scorer.fitted().probes, reader().answer(answer).manner)
    assert (kind, set(scorer.fitted().weights[kind])) == (found.kind, set(found.values | probed))


def table(seed, rows=300):
    """Random rows, of which one signal tells the right from the wrong."""
    chance, (old, new) = (
        np.random.default_rng(seed),
        map(reader().question, ("When is it due?", "Who pays for a tent?")),
    )
    right, vectors = chance.random(rows) < 0.5, np.column_stack([chance.normal(size=(rows, 2)), np.ones(rows)])
    texts = dict.fromkeys(scorer.PROBES, np.column_stack([vectors, vectors[:, 0] > 1]))
    group, rules = Group("chats", str(seed), "en", [], {}), np.zeros((rows, len(fit.FIXED_RULES)), bool)
    kinds, found = np.full(rows, "written"), {"telling": chance.normal(right), "idle": chance.normal(size=rows)}
    return fit.Table(group, kinds, found, vectors, rules, right, [(old, new)] * rows, texts)


def test_a_held_back_file_is_scored_without_its_own_labels():
    tables = [table(seed) for seed in range(fit.FOLDS)]
    before = fit.Fitting(tables).validate()
    after = fit.Fitting([replace(tables[0], right=~tables[0].right), *tables[1:]]).validate()
    assert np.array_equal(before[0].scores, after[0].scores)
    assert not np.array_equal(before[1].scores, after[1].scores)


def test_the_export_weighs_the_signal_that_tells_and_not_the_other():
    exported = fit.Fitting([table(seed) for seed in range(fit.FOLDS)]).export()
    weights = scorer.Scorer.parse(exported).weights["written"]
    assert (weights["telling"], weights["idle"]) == pytest.approx((1, 0), abs=0.2)
