"""Replies that must not spread beyond their own wording."""

import pytest

from groundedcache.domain.verdict import Reason
from tests.answers.gates.cases import entry, query, refusal

QUESTION, ANSWER = "How soon are refunds paid?", "Refunds are paid within 14 days."
EVIDENCE = [f"{ANSWER} Apply at https://www.shop.example/form.", "Our warehouse is in Leeds."]


def failure(answer, asked="How soon are refunds paid out?"):
    return refusal(entry(QUESTION, EVIDENCE, answer), query(asked, EVIDENCE), confidence=0)


@pytest.mark.parametrize(
    "unsound",
    [
        "Refunds are paid within 90 days.",
        "Refunds are not paid within 14 days.",
        f"{ANSWER} Apply at refunds.example.",
        f"{ANSWER} Apply at Refunds.EXAMPLE.",
        f"{ANSWER} 请访问refunds.example申请。",
        "I'm afraid I can't assist with that.",
        "The documents I was given say nothing about how soon refunds are paid. Please contact support.",
        "Dazu habe ich in den Unterlagen leider nichts gefunden.",
        "Je n'ai pas trouvé cette information dans les sources.",
        "申し訳ありませんが、返金の時期についての情報は見つかりませんでした。",
        "抱歉，资料中没有关于退款时间的信息。",
        "К сожалению, я не нашёл ответа на этот вопрос.",
        "Üzgünüm, bu konuda bilgim yok.",
    ],
)
def test_an_unsound_answer_serves_its_own_words_only(unsound):
    assert failure(unsound).gate is Reason.UNSOUND_ANSWER
    assert failure(unsound, QUESTION.lower()) is None


@pytest.mark.parametrize("sound", [f"{ANSWER} Apply at Shop.Example.", f"Sorry for the wait! {ANSWER}"])
def test_an_address_from_the_evidence_and_an_apology_are_sound(sound):
    assert failure(sound) is None
