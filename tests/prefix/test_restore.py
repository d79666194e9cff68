import pytest

from tests.prefix.samples import compiled, manual

PARTS = "".join(f"| part{n} | {n * 7} mm | steel |\n" for n in range(200))
EXTRAS = f"""## Spare parts

| Name | Size | Material |
| --- | --- | --- |
{PARTS}
## Software

### Backups

Run this every night:

```sh
# Not a heading. Not prose either.
plantctl snapshot --to /mnt/vault

plantctl verify
```

- Alarms
  - amber means that pressure is drifting
  - violet means that the coolant has run out

## Canteen

Lunch is served upstairs, next to the lockers.

The old kiln was the pride of the town and stood for many years by the east gate. It was
demolished in 1974 after a storm, when nobody could be found
who would pay for the repairs.

Marta Quill was the author of the safety handbook.

## 休暇

有給休暇は入社の六か月後に付与されます。申請は前日までに行ってください。忌引きは最長で五日間です。
"""


@pytest.fixture(scope="module")
def version():
    return compiled(
        manual(80) + EXTRAS,
        compression={"ratio": 50, "keep": {"headings": ["Station 0", "Station 1"]}},
        restore={"budget": 0.006},
    ).current


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("how big is part150", "## Spare parts\n\n| Name | Size | Material |\n| --- | --- | --- |\n"),
        ("how big is part150", "| part150 | 1050 mm | steel |"),
        ("take a snapshot", "Run this every night:\n\n```sh\n# Not a heading. Not prose either.\nplantctl snapshot"),
        ("take a snapshot", "\n\nplantctl verify\n```"),
        ("what is violet", "## Software\n\n### Backups\n"),
        ("what is violet", "- Alarms\n"),
        ("where is the canteen", "Lunch is served upstairs"),
        ("when did the kiln go", "It was\ndemolished in 1974 after a storm, when nobody could be found\nwho would pay"),
        ("who is the writer", "Marta Quill"),
        ("ＶＩＯＬＥＴ？", "the coolant has run out"),
        ("忌引きは何日ですか", "忌引きは最長で五日間です。"),
    ],
)
@pytest.mark.slow
def test_dropped_text_comes_back_readable(version, question, expected):
    assert expected not in version.text
    assert expected in version.restore(question)


def test_restore_keeps_to_its_budget_and_repeats_nothing_from_the_prefix(version):
    restored = version.restore("which valve is cleaned by the crew")
    assert 0.7 < len(restored) / version.stored.restore_characters <= 1.03
    assert not any(word in version.text for word in restored.split() if word.startswith("p0x"))


@pytest.mark.parametrize("turn", ["?", "", "\ud800", "what is the"])
def test_a_turn_that_asks_nothing_restores_nothing(version, turn):
    assert version.restore(turn) == ""


def test_the_question_is_found_at_the_end_of_a_huge_turn(version):
    assert "violet" in version.restore(" ".join(f"w{n}" for n in range(100_000)) + " what is violet?")


def test_a_long_block_of_code_is_fenced_in_each_part():
    code = "```py\n" + "".join(f"value_{n} = compute({n})\n" for n in range(2000)) + "```"
    version = compiled(code, restore={"match": "Words"}).current
    restored = version.restore("value_1990")
    assert "\nvalue_1990 = compute(1990)\n" in restored
    assert all(text.count("```py\n") == text.count("\n```\n") > 0 for text in (restored, version.text))
