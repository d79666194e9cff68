import pytest

from groundedcache.text.markdown import blocks


@pytest.mark.parametrize(("mark", "level"), [("=", 1), ("*", 1), ("-", 2), ("~", 3), ("^", 4), ("+", 4)])
def test_an_underlined_title_is_a_heading(mark, level):
    found = list(blocks(f"Refunds\n{mark * 7}\n\nThey take a week.\n\nReturns\n{mark * 7}\nThey are free."))
    assert [block.kind for block in found] == ["heading", "prose"] * 2
    assert found[0].level == level


@pytest.mark.parametrize("lead", ["Run this command", "Run:"])
def test_a_fence_of_tildes_under_a_line_is_still_code(lead):
    assert [block.kind for block in blocks(f"{lead}\n~~~~\nls\n\npwd\n~~~~")] == ["prose", "code"]
