from dataclasses import replace
from datetime import datetime

import pytest

from groundedcache.answers.freshness import has_lapsed
from tests.answers.gates.cases import entry


def lapsed(question, written, asked):
    made, now = (datetime.fromisoformat(time).timestamp() for time in (written, asked))
    return has_lapsed(replace(entry(question, [], "Until six."), created=made), question, now)


@pytest.mark.parametrize(
    "question",
    [
        "Are you open today?",
        "What time is it?",
        "Habt ihr heute auf?",
        "¿Abren mañana?",
        "今日は営業していますか",
        "现在营业吗",
    ],
)
@pytest.mark.parametrize("zone", ["+00:00", "-08:00", "+05:30", "+05:45"])
def test_an_answer_about_now_lasts_until_midnight_in_no_zone(question, zone):
    assert not lapsed(question, f"2027-03-01T23:50{zone}", f"2027-03-01T23:59{zone}")
    assert lapsed(question, f"2027-03-01T23:59{zone}", f"2027-03-02T00:00{zone}")


@pytest.mark.parametrize("question", ["When do you open?", "Do you know about snow?", "返品できますか"])
def test_other_answers_last(question):
    assert not lapsed(question, "2027-03-01T23:59Z", "2027-03-05T00:00Z")
