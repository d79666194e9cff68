import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundedcache.text.chunking import MAX_BYTES, chunk_document

GUIDE = """\
# Handbook

## Returns

Returns are accepted for 30 days.

```sh
# not a heading
refund --order 7
```

## The shop is closed on Friday

## Shipping

Parcels leave within two days.
"""


def shown(text):
    return [(chunk.heading, chunk.text) for chunk in chunk_document("docs/a.md", text)]


def prose(separator, count=400, japanese=False):
    rng = random.Random(1)
    if japanese:
        return [
            f"第{n}倉庫の在庫は{rng.randrange(999)}個で{'とても' * rng.randrange(5)}多い{separator}"
            for n in range(count)
        ]
    return [
        f"Depot {n} holds {rng.randrange(999)} {'very ' * rng.randrange(9)}big crates{separator}" for n in range(count)
    ]


def test_chunks_carry_their_heading_path_and_keep_code_whole():
    assert shown(GUIDE) == [
        ("Handbook > Returns", "Returns are accepted for 30 days.\n\n```sh\n# not a heading\nrefund --order 7\n```"),
        ("Handbook", "## The shop is closed on Friday"),
        ("Handbook > Shipping", "Parcels leave within two days."),
    ]
    assert {(chunk.source, chunk.version) for chunk in chunk_document("docs/a.md", GUIDE)} == {("docs/a.md", "")}


@pytest.mark.parametrize("text", ["", " \n\n\t\n", "\u3000"])
def test_an_empty_document_has_no_chunks(text):
    assert shown(text) == []


def test_every_part_of_a_long_table_names_its_columns():
    rows = [f"| part {n} | {n * 7} euros |" for n in range(200)]
    first, *rest = shown("# Prices\n| Part | Price |\n|---|---|\n" + "\n".join(rows))
    assert first[1].startswith("| Part | Price |\n|---|---|\n| part 0 |")
    assert {heading for heading, _ in rest} == {"Prices > | Part | Price |"}
    assert [line for _, text in [first, *rest] for line in text.split("\n")][2:] == rows


def test_a_question_stays_with_its_answer():
    faq = "".join(f"Can depot {n} ship abroad?\n\nDepot {n} ships to {n + 2} countries.\n\n" for n in range(100))
    assert all(text.startswith("Can") and text.endswith("countries.") for _, text in shown(faq))


@pytest.mark.parametrize(
    ("text", "end"), [("".join(prose("。", japanese=True)), "。"), ("".join(prose(" and\nmore. ")), ".")]
)
def test_long_prose_is_cut_between_sentences(text, end):
    chunks = shown(text)
    assert len(chunks) > 10
    assert all(text.endswith(end) for _, text in chunks)


@pytest.mark.parametrize(
    "pieces",
    [prose(". "), prose(".\n\n"), prose("\n"), prose(" "), prose("。", japanese=True), prose("", japanese=True)],
    ids=["one paragraph", "paragraphs", "lines", "no punctuation", "Japanese", "Japanese with no punctuation"],
)
def test_an_edit_changes_only_chunks_near_it(pieces):
    before = set(shown("".join(pieces)))
    changed = []
    for at in range(0, len(pieces), 13):
        edited = [*pieces[:at], pieces[at].replace(str(at), "9999"), *pieces[at:]]
        changed.append(len(before - set(shown("".join(edited)))))
    assert len(before) > 20
    assert max(changed) <= 4
    assert sum(changed) / len(changed) < 1.6


@pytest.mark.slow
@pytest.mark.parametrize("unit", ["a", "あ", "a ", "| a ", "#", "😀", ". ", "- a\n"])
def test_a_very_long_repetitive_document_loses_nothing(unit):
    text = unit * 30_000
    assert "".join("".join(text for _, text in shown(text)).split()) == "".join(text.split())


PARTS = [
    "word ",
    "End. ",
    "\n",
    "\n\n",
    "  ",
    "```\n",
    "| a | b |\n",
    "|-|-|\n",
    "- ",
    "日本語。",
    "x" * 700,
    "\x0c",
    "\ud800",
]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PARTS), max_size=60).map("".join))
def test_chunks_are_bounded_slices_that_cover_the_text(text):
    bodies = [body for _, body in shown(text)]
    assert all(body in text and len(body.encode("utf-8", "surrogatepass")) <= MAX_BYTES for body in bodies)
    assert "".join("".join(bodies).split()) == "".join(text.split())
