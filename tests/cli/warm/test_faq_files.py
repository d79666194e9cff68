import gzip
import json

import pytest
from click import ClickException

from groundedcache.cli.warm.faq import Columns
from groundedcache.cli.warm.items import read_answers

PAIRS = [("How much is postage?", 'It is 4,50 € for a "small" parcel;\nmore abroad.'), ("返品できますか", "14")]
OBJECTS = [{"Question": PAIRS[0][0], "answer": PAIRS[0][1], "owner": "ops"}, {"q": PAIRS[1][0], "a": 14}]
QUOTED = '"It is 4,50 € for a ""small"" parcel;\nmore abroad."'
CLEAN = f"question,answer\nHow much is postage?,{QUOTED}\n返品できますか,14\n"


def read(tmp_path, data, name="faq.csv", **columns):
    (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return read_answers(tmp_path / name, Columns(**columns))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r").rstrip(),
        f'sep=;\nOur "FAQ, 2026;;\n\n Answer: ;No.;QUESTION\n'
        f"{QUOTED};1; How much is postage?\u00a0\n;;\n14;2;返品できますか;\n",
        f"Q\tA\nHow much is postage?\t{QUOTED}\nQ\tA\n返品できますか\t14\n\n",
        f'"question", "answer"\n"How much is postage?", {QUOTED}\n"返品できますか", "14"\n',
        "\r\n\r\n".join(map(json.dumps, OBJECTS)),
        json.dumps(OBJECTS, indent=2),
        CLEAN.replace("much is", "much\u00a0is"),
        f",question,answer,notes,,\n0,How much is postage?, {QUOTED}, ours,,\n1,返品できますか,14\n",
        f"question, answer, year\nHow much is postage?, {QUOTED}, 2025\n返品できますか, 14, 2026\n",
        f"question,answer,year\nHow much is postage?,{QUOTED},2025\n返品できますか,14,2026\n",
    ],
)
def test_an_faq_reads_the_same_however_it_was_saved(tmp_path, text):
    assert [(pair.question, pair.answer) for pair in read(tmp_path, text)] == PAIRS


def test_columns_may_be_named_and_evidence_comes_in_order(tmp_path):
    text = "Frage;Antwort;Evidence 1;Evidence 2;evidence_3;Tenant\nWann?;Mittags.;Eins.;;Drei.;shop\n"
    (pair,) = read(tmp_path, gzip.compress(text.encode()), "faq.csv.gz", question="frage", answer="Antwort")
    assert (pair.line, pair.answer, pair.tenant) == (2, "Mittags.", "shop")
    assert [chunk.text for chunk in pair.evidence] == ["Eins.", "Drei."]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "holds no answers"),
        ("question,answer\n", "holds no answers"),
        ("Frage,Antwort\na,b\n", "--question-column"),
        (CLEAN + "When?,At noon, on weekdays\n", "line 5: it has more cells"),
        ("question,answer,,\nWhen?,Within 14 days,unless it was a gift", "line 2: it has more cells"),
        ("question,answer,notes\nWhen?,Within 14 days, unless it was a gift", "meant, at 'unless it was a gift'"),
        ("question,answer,tenant\nHi, when?,Within 14 days\n", "line 2: it has more cells"),
        ("question, answer, notes\nWho?, Ann\nWhen?, In 14 days, unless a gift\n", "line 3: it has more cells"),
        ("question,answer,notes\nWho?,Ann,\nHow much?,Some 1,000 euros,\n", "line 3: it has more cells"),
        (CLEAN + 'When?,"At noon\nWhere?,Here\n', "line 5: its quotes do not pair up"),
        (CLEAN + "how much is postage,Nothing.\n", "lines 2 and 5 give one question two answers"),
        ("question,answer,reply\na,b,c\n", "two columns could be the answer"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        ('{"q": "a", "a": "b"}\n{"q": "c", "a": }\n', "line 2: it is not JSON"),
        ('{"q": "a", "a": ["b"]}', "line 1: the answer must be text"),
        ('{"title": "a"}', "line 1: it has neither"),
        ('{"request": {"messages": []}, "reply": "b"}', "line 1: messages must be"),
        ("[" * 100_000, "not JSON"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_file_that_could_be_misread_is_refused_with_the_cause(tmp_path, data, cause):
    with pytest.raises(ClickException, match=cause):
        read(tmp_path, data)
