import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.anthropic_simulation import SimulatedAnthropic
from groundedcache.prefix.serve.prewarm import warm_requests
from groundedcache.prefix.serve.workers import add_prefix
from groundedcache.protocols.anthropic import ANTHROPIC
from groundedcache.protocols.openai import OPENAI
from tests.prefix.at_once import apply_prefix
from tests.prefix.samples import compiled, manual

MODEL = "claude-sonnet-5"
QUESTION = {"role": "user", "content": "What about p0x30x5?"}


def edited(**fields):
    """The history before and after an edit that gives the prefix a quasi-static part."""
    first = compiled(manual(), provider="Anthropic", model=MODEL, **fields)
    text = manual().replace("## Station 0\n\n", "## Station 0\n\nThe Harbour Gate closes at 21:30. ")
    return first, compiled(text, first, provider="Anthropic", model=MODEL, **fields)


HISTORIES = {ttl: edited(promptCache={"ttl": ttl}) for ttl in ("5m", "1h")}
VERSION = HISTORIES["5m"][1].current


def block(text, ttl=None):
    return {"type": "text", "text": text} | ({"cache_control": {"type": "ephemeral", "ttl": ttl}} if ttl else {})


def test_the_prefix_joins_the_callers_system_message_and_comes_first():
    body = {"messages": [{"role": "system", "content": "Be brief."}, QUESTION]}
    before = copy.deepcopy(body)
    system, user = apply_prefix(VERSION, OPENAI, body, "vLLM")["messages"]
    assert system["content"] == VERSION.text + "Be brief."
    assert "marked p0x30x5" in user["content"]
    assert user["content"].endswith(QUESTION["content"])
    assert body == before


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(["5m", "1h"]), st.sets(st.integers(0, 5), max_size=4), st.integers(0, 6))
@pytest.mark.slow
def test_any_valid_markers_stay_valid_and_untouched(ours, places, last_hour):
    ttls = [("1h" if at < last_hour else "5m") if at in places else None for at in range(6)]
    marked = [block(f"t{at}", ttl) for at, ttl in enumerate(ttls)]
    body = {"tools": marked[:2], "system": marked[2:4], "messages": [{"role": "user", "content": [marked[4]]}]}
    body |= {"cache_control": marked[5]["cache_control"]} if ttls[5] else {}
    sent = apply_prefix(HISTORIES[ours][1].current, ANTHROPIC, copy.deepcopy(body), "Anthropic")
    SimulatedAnthropic(MODEL).bill(sent, 0)
    del sent["messages"][0]["content"][0]  # The restored text.
    assert sent | {"system": sent["system"][2:]} == body
    assert ["cache_control" in part for part in sent["system"][:2]] == [len(places) < 3, len(places) < 4]


def test_markers_inside_tool_results_count_and_tool_results_stay_first():
    result = {"type": "tool_result", "tool_use_id": "a", "content": [block(str(n), "5m") for n in range(4)]}
    body = {"messages": [{"role": "user", "content": [result, block("p0x30x5?")]}]}
    sent = apply_prefix(VERSION, ANTHROPIC, body, "Anthropic")
    assert not any("cache_control" in part for part in sent["system"])
    first, restored, _ = sent["messages"][0]["content"]
    assert first == result
    assert "marked p0x30x5" in restored["text"]


def test_a_string_and_a_block_of_the_same_words_are_sent_alike():
    bodies = [{"messages": [QUESTION | {"content": content}]} for content in ("p0x30x5?", [block("p0x30x5?")])]
    assert apply_prefix(VERSION, ANTHROPIC, bodies[0], "Anthropic") == apply_prefix(
        VERSION, ANTHROPIC, bodies[1], "Anthropic"
    )


@pytest.mark.parametrize(
    ("strategy", "provider"), [("Vanilla", "Anthropic"), ("QueryAware", "Anthropic"), ("CAPC", "vLLM")]
)
@pytest.mark.slow
def test_no_marker_where_none_is_wanted(strategy, provider):
    version = compiled(manual(), provider=provider, model=MODEL, compression={"strategy": strategy}).current
    sent = str(apply_prefix(version, ANTHROPIC, {"messages": [QUESTION]}, provider))
    assert "marked p0x30x5" in sent
    assert "cache_control" not in sent


def test_in_the_simulation_warming_and_the_static_part_save_the_write():
    first, second = edited(promptCache={"prewarm": True, "inferenceGeo": "us"})
    cache = SimulatedAnthropic(MODEL)

    def usage(history, now):
        return cache.bill(apply_prefix(history.current, ANTHROPIC, {"messages": [QUESTION]}, "Anthropic"), now).usage

    [(_, warming)] = warm_requests(first, "Anthropic")
    static = first.report().static_tokens
    assert warming["max_tokens"] == 0
    assert cache.bill(warming, 0).usage.cache_write_tokens == static
    assert usage(first, 200).cache_read_tokens == static
    after_edit = usage(second, 400)
    assert (after_edit.cache_read_tokens, after_edit.cache_write_tokens) == (static, second.report().quasi_tokens)
    assert usage(second, 701).cache_read_tokens == 0


def test_nothing_is_warmed_unless_asked_for_and_cacheable():
    assert not warm_requests(HISTORIES["5m"][0], "vLLM")
    short = compiled("Too short.", provider="Anthropic", model=MODEL, promptCache={"prewarm": True})
    assert not warm_requests(short, "vLLM")


def test_what_is_restored_to_one_request_is_bounded(monkeypatch):
    monkeypatch.setattr("groundedcache.prefix.serve.apply.MOST_RESTORED_CHARACTERS", 1000)
    _, *turns = apply_prefix(VERSION, OPENAI, {"messages": [QUESTION] * 5000}, "vLLM")["messages"]
    assert turns[0] != QUESTION
    assert turns[20:] == [QUESTION] * 4980


async def test_on_anthropic_a_version_is_warmed_only_where_callers_have_sent_it():
    def edit(number, previous):
        fields = {"promptCache": {"prewarm": True}, "compression": {"routes": 2}, "restore": {"match": "Words"}}
        return compiled(f"{manual()}Edition {number}.", previous, provider="Anthropic", model=MODEL, **fields)

    def regions(history):
        return [body.get("inference_geo") for _, body in warm_requests(history, "Anthropic")]

    async def ask(history, **fields):
        body = {"messages": [QUESTION], **fields}
        await add_prefix(history.current, ANTHROPIC, body, "Anthropic", body)

    first = edit(1, None)
    assert regions(first) == []
    await ask(first)
    second = edit(2, first)
    assert regions(second) == [None, None]
    await ask(second, inference_geo="us")
    await ask(second)
    third = edit(3, second)
    assert regions(third) == ["us", "us"]
    del first, second
    assert regions(edit(4, third)) == ["us", "us"]


def test_the_block_that_vllm_drops_stays_first():
    system = [block("x-anthropic-billing-header: cch=1f2e"), block("Be brief.")]
    sent = apply_prefix(VERSION, ANTHROPIC, {"system": system, "messages": [QUESTION]}, "vLLM")["system"]
    assert [sent[0], sent[-1]] == system
    assert "".join(part["text"] for part in sent[1:-1]) == VERSION.text
