import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.answers.gates.cases import entry, query, refusal


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("¿Cuánto cuesta el envío?", "cuánto cuesta el envío"),
        ("¿Cuánto cuesta el envío?", "¡Hola! ¿Cuánto cuesta el envío? ¡Gracias!"),
        ("¿Cuánto cuesta el envío?", "hola ¿cuánto cuesta el envío?"),
        ("Quel est le délai ?", "Bonjour, quel est le délai? Merci"),
        ("Сколько стоит доставка?", "Здравствуйте! сколько стоит доставка"),
        ("Πόσο κοστίζει η αποστολή;", "πόσο κοστίζει η αποστολή"),
        ("كم تكلفة الشحن؟", "مرحبا، كم تكلفة الشحن"),
        ("शिपिंग की कीमत बताइए।", "शिपिंग की कीमत बताइए"),
        ("İade süresi nedir?", "iade süresi nedir"),
        ("运费是多少？", "你好，运费是多少"),
        ("배송비는 얼마예요?", "안녕하세요, 배송비는  얼마예요"),
    ],
)
def test_every_language_gets_retyped_hits(clean, typed):
    assert refusal(entry(clean, ["…"], "…"), query(typed, ["…"])) is None


PIECES = st.sampled_from(
    ["what", "is", "Thanks", "not", "'s", "?", ".", "`", " ", "の", "何", "は", "5", "\ud800", "A"]
)
TEXT = st.lists(PIECES | st.text(max_size=4), max_size=10).map(" ".join)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(TEXT, TEXT, TEXT)
@pytest.mark.slow
def test_any_text_gets_a_verdict_and_spacing_does_not_change_it(one, other, text):
    stored = entry(one, [text, "a", "b", "c", "d"], text or "x")
    refusal(stored, query(other, [other, "a", "b", "c", "d"]))
    assert refusal(stored, query(f" {one}\n", [text, "a", "b", "c", "d"])) is None
