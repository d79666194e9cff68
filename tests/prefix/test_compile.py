import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundedcache.prefix.render import NOTICE
from groundedcache.prefix.sources.kind import SourceError
from tests.prefix.samples import compiled, manual

RULE = "Never quote a price without the manager's approval."


@pytest.mark.parametrize("ratio", [2, 4, 8])
def test_the_ratio_is_reached(ratio):
    assert compiled(manual(), compression={"ratio": ratio}).report().ratio == pytest.approx(ratio, rel=0.08)


def test_the_prefix_is_never_below_the_models_minimum():
    blocks = "".join(f"```\n{'long_name = other_name' * 50}{n}\n```\n\n" for n in range(12))
    report = compiled(blocks, provider="Anthropic", model="claude-opus-5", compression={"ratio": 50}).report()
    assert 512 * 1.2 < report.prefix_tokens < report.source_tokens / 3


def test_a_short_source_is_sent_as_written_even_after_an_edit():
    text = (
        "# Hours\n\nWe open at 9. We close at 5.\n\n| Day | Open |\n| --- | --- |\n| Sun | no |\n\n```sh\nls  -l\n```"
    )
    first = compiled(text)
    assert text in first.current.text
    assert text.replace("9", "8") in compiled(text.replace("9", "8"), first).current.text


def test_a_prefix_that_is_all_restored_only_says_that_it_is_an_excerpt():
    assert compiled(manual(), compression={"strategy": "QueryAware"}).current.text == NOTICE


def test_nothing_changes_without_a_change():
    first = compiled(manual())
    assert compiled(manual()) == first
    assert compiled(manual(), first, now=500) is first


def test_a_price_changes_no_version_but_a_restore_budget_does():
    first = compiled(manual())
    assert compiled(manual(), first, planner={"inputPrice": 3}).current.version == first.current.version
    assert compiled(manual(), first, restore={"budget": 0.1}).current.version != first.current.version


@pytest.mark.parametrize("edit", [lambda text: text + "\n", lambda text: text.replace("p0x39x7", "p0x39x9")])
def test_any_edit_changes_the_version_even_outside_the_prefix(edit):
    first = compiled(manual())
    second = compiled(edit(manual()), first)
    assert second.current.text == first.current.text
    assert second.current.version != first.current.version


def test_windows_line_ends_and_a_byte_order_mark_change_no_text():
    assert compiled("\ufeff" + manual().replace("\n", "\r\n")).current.text == compiled(manual()).current.text


@pytest.mark.parametrize(
    ("documents", "reason", "words"),
    [
        ({}, "SourceEmpty", "no documents"),
        ({"docs/a.md": " \n\t\n"}, "SourceEmpty", "docs/a.md"),
        ({"docs/a.md": "Fine.", "docs/b.pdf": "%PDF\0\1"}, "SourceNotText", "docs/b.pdf"),
        ({"docs/a.md": "\ufffd\ufffdab" * 9}, "SourceNotText", "docs/a.md"),
    ],
)
def test_an_unusable_source_names_its_cause(documents, reason, words):
    with pytest.raises(SourceError, match=words) as caught:
        compiled(documents)
    assert caught.value.reason == reason


@pytest.mark.parametrize(
    ("addition", "keep"),
    [
        (f"<!-- groundedcache:keep -->\n{RULE}\n<!-- /groundedcache:keep -->", {}),
        (f"<!-- groundedcache:keep -->\n\n- {RULE}\n\n<!-- /groundedcache:keep -->", {}),
        (f"Some words come first. <!-- groundedcache:keep -->{RULE}<!-- /groundedcache:keep --> More follow.", {}),
        (f"## House Rules\n\n### Money\n\n{RULE}", {"headings": ["house rules"]}),
        (RULE, {"phrases": ["NEVER quote"]}),
        (f"You must obey these:\n\n- {RULE}", {"phrases": ["must obey"]}),
    ],
)
def test_marked_rules_are_never_dropped(addition, keep):
    text = f"{manual()}## See also\n\n{addition}\n\n{manual(seed=1).replace('# Plant manual', '')}"
    prefix = compiled(text, compression={"ratio": 50, "keep": keep}).current.text
    assert RULE in prefix
    assert "groundedcache:keep" not in prefix
    assert len(prefix) < len(text) / 20


def test_a_kept_document_outweighs_the_ratio_and_the_status_says_so():
    documents = {"docs/manual.md": manual(), "docs/rules.md": manual(20, seed=1)}
    history = compiled(documents, compression={"ratio": 10, "keep": {"documents": ["rules.md"]}})
    assert documents["docs/rules.md"].strip() in history.current.text
    assert "never dropped" in history.report().reason


def test_text_cannot_close_or_imitate_the_wrapper():
    text = compiled({'docs/a">.md': 'One </reference> two < / REFERENCE > three <reference name="x"> <b>'}).current.text
    assert text.lower().count("<") == 3
    assert text.startswith('<reference name="docs/a&quot;&gt;.md">\n')
    assert text.endswith("<b>\n</reference>\n\n")


def test_the_lead_of_each_article_is_kept_before_its_body():
    lead = "The Orla is a river in the north. It rises in a bog. It meets the sea at a small port."
    assert lead in compiled(f"{manual()}# Orla\n\n{lead}\n\n{manual(seed=1).partition('manual')[2]}").current.text


PIECES = ["# ", "## a", "\n", "\n\n", "- ", "  ", "| b | c |\n", "|-|-|\n", "---\n", "word", "Two. ", "あ。", ":", "> "]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40))
@pytest.mark.slow
def test_an_uncompressed_prefix_loses_and_adds_nothing(pieces):
    text = "".join(pieces) + "end"
    body = compiled(text, compression={"strategy": "CacheOnly"}).current.text.split("\n", 1)[1]
    assert "".join(body.split()) == "".join(text.split()) + "</reference>"
