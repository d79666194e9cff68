import json
from pathlib import Path

import pytest
from pydantic import ValidationError

from groundedcache.domain.usage import Usage
from groundedcache.prefix import compile as compiler
from groundedcache.prefix.history import PrefixHistory
from tests.prefix.samples import compiled, manual

SAMPLE = json.loads((Path(__file__).parents[1] / "formats" / "prefix-history-1.json").read_text("utf-8"))


def test_the_first_format_opens_and_gives_the_bytes_that_it_always_gave():
    history = PrefixHistory.model_validate(SAMPLE["history"])
    for sent in SAMPLE["sent"]:
        version = history.find(sent["version"], now=1)
        assert list(version.routes[0].parts) == sent["parts"]
        assert {turn: version.restore(turn) for turn in sent["restored"]} == sent["restored"]
    assert len(compiled(manual(), history).versions) == 3


def test_a_newer_format_is_refused():
    with pytest.raises(ValidationError, match="format 2"):
        PrefixHistory.model_validate(SAMPLE["history"] | {"format": 2})


@pytest.mark.slow
def test_old_versions_share_the_source():
    history = first = compiled(manual(400))
    for edit in range(5):
        history = compiled(manual(400).replace(f"p0x{edit * 50}x3", "changed"), history)
    assert len(history.versions) == 6
    assert len(history.model_dump_json()) < 1.4 * len(first.model_dump_json())
    assert history.find(first.current.version, 0).text == first.current.text


def test_old_versions_expire_and_take_their_text_along():
    first = compiled(manual() + "The gate code is 4711.")
    second = compiled(manual(), first, now=100, keepVersionsFor="1m")
    assert second.find(first.current.version, now=159)
    assert not second.find(first.current.version, now=160)
    assert "4711" in second.model_dump_json()
    assert "4711" not in compiled(manual(), second, now=160, keepVersionsFor="1m").model_dump_json()


def test_old_versions_are_bounded_in_bytes(monkeypatch):
    monkeypatch.setattr(compiler, "MOST_OLD_BYTES", 70_000)
    history = None
    for seed in range(6):
        history = compiled(manual(seed=seed), history)
    assert len(history.versions) == 3


def test_savings_count_reads_writes_and_dropped_tokens():
    history = compiled(manual(), provider="Anthropic", model="claude-sonnet-5")
    sizes = history.report()
    dropped = sizes.source_tokens - sizes.prefix_tokens - sizes.restore_tokens
    savings = history.savings(Usage(input_tokens=5000, cache_read_tokens=2000, cache_write_tokens=2000), requests=2)
    assert (savings.cache_tokens, savings.compression_tokens) == (1800 - 500, 2 * dropped)
    assert savings.dollars == pytest.approx((1300 + 2 * dropped) * 2 / 1e6)
    assert savings.share == pytest.approx(1 - (1000 + 200 + 2500) / (5000 + 2 * dropped))
    assert history.savings(Usage(), 0).share == 0
