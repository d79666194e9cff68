"""The cases are model-labelled."""

import pytest

from groundedcache.answers.claims import contradicts

EVIDENCE = [
    "Standard shipping takes 5 days and costs $4. Express shipping takes 2 days and costs $12.",
    "Refunds are paid within 14 days. The refund goes to your card. Gift cards cannot be returned.",
    "Returns are handled by our warehouse in Leeds. You can return a tent within 45 days.",
]


@pytest.mark.parametrize(
    "answer",
    [
        "Express shipping takes 2 days and costs $12.",
        "Sure!\n- **Express** shipping costs $12 [1]\n- **Standard** shipping costs $4 [1]",
        "Refunds are paid within two weeks.",
        "No, gift cards can't be returned.",
        "The sources do not say.",
        "",
    ],
)
def test_what_the_evidence_says_costs_no_model_call(models, calls, answer):
    assert not contradicts(answer, EVIDENCE, models)
    assert (calls.embedded, calls.related) == (0, 0)


@pytest.mark.parametrize(
    "answer",
    [
        "You will get your money back on your card in 14 days at most.",
        "Express delivery arrives in two days, while the standard service needs five.",
        "No, you can't return gift cards.",
        "Gift cards are non-returnable.",
        "Our shop opens at 9.",
    ],
)
def test_a_paraphrase_or_an_addition_is_no_contradiction(models, answer):
    assert not contradicts(answer, EVIDENCE, models)


@pytest.mark.parametrize(
    "answer",
    [
        "Refunds are paid within 30 days.",
        "Express shipping takes 5 days.",
        "Gift cards can be returned.",
        "Refunds are paid within 14 days. You cannot return a tent.",
        "Returns are handled by our warehouse in Bristol.",
    ],
)
def test_a_changed_claim_is_contradicted(models, answer):
    assert contradicts(answer, EVIDENCE, models)
    assert not contradicts(answer, [], models)


def test_japanese_is_checked_without_the_model(models, calls):
    evidence = ["返金は14日以内に支払われます。テントは返品できます。"]
    assert not contradicts("返金は14日以内です。", evidence, models)
    assert contradicts("返金は30日以内です。", evidence, models)
    assert contradicts("テントは返品できません。", evidence, models)
    assert calls.related == 0


def test_model_calls_are_bounded(models, calls):
    answer = "".join(f"The parcel is sent quickly to depot {n}. " for n in range(5000))
    contradicts(answer, ["The parcel is sent promptly to the depot. " * 5000] * 500, models)
    assert 0 < calls.related <= 12
