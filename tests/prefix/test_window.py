"""A prefix within the model's context, planned for what the user wants to save."""

import json
from typing import get_args

import pytest
from anthropic.types import Model
from pydantic import ValidationError

from groundedcache.bundle.build import build
from groundedcache.bundle.model import Bundle
from groundedcache.domain.config_map import ConfigMap
from groundedcache.prefix.pricing import assumption
from groundedcache.resources.policy import PolicySpec
from groundedcache.resources.prefix import Planner
from groundedcache.text.tokens import estimate_tokens
from tests.prefix.agent_samples import catalogue
from tests.prefix.samples import compiled, manual, spec

LONG = manual(300)
POLICY = Bundle(namespace="a", name="chat", spec=PolicySpec.model_validate({"upstream": {"url": "http://model"}}))


def built(text, served=None, previous=None, **fields):
    """The history in force, and the fault."""
    docs, before = {"docs": ConfigMap(data={"manual.md": text})}, {"p": previous} if previous else {}
    done = build(POLICY, {"p": spec(**fields)}, docs, before, 0, served)
    return done.bundle.prefixes["p"], done.prefix_faults.get("p")


@pytest.mark.parametrize("context", [1024, 4096, 16384])
@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"compression": {}},
        {"compression": {"strategy": "QueryAware"}},
        {"compression": {}, "planner": {"optimize": "Latency"}},
        {"restore": {"budget": 0.5}},
    ],
)
@pytest.mark.slow
def test_the_prefix_and_a_turns_text_leave_a_quarter_of_the_context(context, fields):
    fields = fields | {"restore": fields.get("restore", {}) | {"match": "Words"}}  # LONG is slow to embed.
    history, fault = built(LONG, {"m": context}, **fields)
    restored = history.current.restore("Who checks the part marked p0x217x6?")
    assert (fault, history.report().context_tokens) == (None, context)
    assert "p0x217x6" in history.current.text + restored
    assert estimate_tokens(history.current.text + restored) < context * 0.75
    assert history.report().prefix_tokens + history.report().restore_tokens > context / 2


def test_the_spec_overrides_the_server_and_a_named_model_has_its_own_context():
    served = {"small": 2048, "large": 8192}
    choices = [{}, {"model": "large"}, {"model": "an adapter"}, {"planner": {"contextTokens": 4096}}]
    assert [built(LONG, served, **c)[0].report().context_tokens for c in choices] == [2048, 8192, 2048, 4096]
    history, _ = built(LONG, served, model="large", planner={"reserveTokens": 7000})
    assert history.report().prefix_tokens < 1192


def test_neither_a_context_that_is_long_enough_nor_a_silent_server_changes_a_version():
    edited = compiled(LONG.replace("p0x3x0", "q"), compiled(LONG))
    assert built(LONG.replace("p0x3x0", "q"), {"m": 131072}, edited)[0].current.text == edited.current.text
    fitted, _ = built(LONG, {"m": 4096})
    assert built(LONG, {}, fitted)[0] is fitted
    assert built(LONG, {"m": 8192}, fitted)[0].report().prefix_tokens > 1.8 * fitted.report().prefix_tokens


@pytest.mark.parametrize(
    ("compression", "remedy"),
    [
        ({"strategy": "CacheOnly"}, "remove compression.strategy"),
        ({"ratio": 1}, "remove compression.strategy"),
        ({"keep": {"documents": ["manual.md"]}}, "mark less text"),
    ],
)
def test_what_must_stay_whole_is_never_cut_and_the_last_version_that_fits_stays(compression, remedy):
    tight, fault = built(manual(20), {"m": 4096}, compression=compression)
    assert (fault, tight.report().ratio) == (None, 1)
    assert "it leaves about" in tight.report().reason

    history, fault = built(manual(30), {"m": 4096}, tight, compression=compression)
    assert (history, fault.reason) == (tight, "ContextTooSmall")
    assert remedy in fault.message
    assert "4,096" in fault.message

    first, fault = built(manual(30), {"m": 4096}, compression=compression)
    assert (first.report().ratio, built(manual(30), {}, first, compression=compression)[1]) == (1, fault)


def test_a_catalogue_is_cut_to_fit_but_keeps_every_tool():
    text, source = json.dumps(catalogue()), {"kind": "Tools", "configMaps": ["docs"]}
    whole = built(text, source=source, compression={"ratio": 1})[0].report().prefix_tokens
    history, fault = built(text, {"m": whole}, source=source, compression={"ratio": 1.1})
    assert (fault, len(history.current.catalogue.tools)) == (None, len(catalogue()))
    assert history.report().prefix_tokens < 0.75 * whole
    assert built(text, {"m": 256}, source=source)[1].reason == "ContextTooSmall"


@pytest.mark.parametrize(
    ("provider", "model", "planner", "strategy"),
    [
        ("vLLM", None, {}, "CAPC"),
        ("vLLM", None, {"optimize": "Latency"}, "CacheOnly"),
        ("vLLM", None, {"optimize": "Latency", "contextTokens": 32768}, "CAPC"),
        ("Anthropic", "claude-fable-5-2", {}, "CacheOnly"),
        ("Anthropic", "claude-fable-5-2", {"optimize": "Memory"}, "CAPC"),
        ("Anthropic", "claude-fable-5-2", {"optimize": "Latency", "requestsPerHour": 6}, "CAPC"),
    ],
)
def test_the_planner_chooses_by_what_is_to_be_saved(provider, model, planner, strategy):
    history = compiled(LONG, provider=provider, model=model, compression={}, planner=planner)
    assert history.report().strategy == strategy


def test_settings_that_an_older_sidecar_would_have_to_read_are_refused():
    with pytest.raises(ValidationError, match="RequestTools takes no"):
        spec(source={"kind": "RequestTools"}, planner={"optimize": "Latency"})


def test_each_model_in_the_sdk_is_priced_and_another_is_named_as_unknown():
    assert not any(assumption("Anthropic", model, Planner()) for model in get_args(get_args(Model)[0]))
    assert all(words in assumption("Anthropic", "claude-next", Planner()).message for words in ("claude-next", "4,096"))
    given = Planner.model_validate({"readMultiplier": 0.05, "minimumTokens": 512})
    assert assumption("Anthropic", "claude-next", given) is assumption("vLLM", "qwen", Planner()) is None


def test_a_prefix_follows_the_table_when_a_release_prices_its_model():
    fields = {"provider": "Anthropic", "model": "claude-mythos-5"}
    new = compiled(manual(), **fields)
    guessed = new.model_copy(update={"pricing": new.pricing.model_copy(update={"minimum_tokens": 4096})})
    assert compiled(manual(), guessed, **fields).pricing.minimum_tokens == 512
