import pytest

from groundedcache.prefix.planner import SourceSize, plan
from groundedcache.prefix.pricing import pricing_for
from groundedcache.resources.prefix import Planner
from tests.prefix.samples import spec


def claude(model="claude-sonnet-4-6", ttl="5m", **overrides):
    return pricing_for("Anthropic", model, ttl, Planner.model_validate(overrides))


def planned(tokens, pricing, per_hour=None, budget=None, required=0, **compression):
    return plan(
        SourceSize(tokens, required), pricing, spec(compression=compression, restore={"budget": budget}), per_hour
    )


@pytest.mark.parametrize(("ratio", "rate"), [(2, 0.652), (3, 0.797), (4, 0.870), (6, 0.942)])
def test_crossover_is_the_papers(ratio, rate):
    pricing = claude()
    assert pricing.crossover(ratio) == pytest.approx(rate, abs=5e-4)
    assert pricing.cached_cost(24_000, pricing.crossover(ratio)) == pytest.approx(24_000 / ratio)


def test_the_four_costs_are_the_papers():
    options = planned(24_000, claude(), budget=0, ratio=4).options
    costs = {name: option.cost for name, option in options.items()}
    assert costs == pytest.approx({"Vanilla": 24_000, "CacheOnly": 2400, "QueryAware": 6000, "CAPC": 600})


@pytest.mark.parametrize(("tokens", "bound"), [(3000, 1), (6999, 1), (7000, 2), (12_000, 3), (94_000, 26)])
def test_tier_bound_is_the_papers(tokens, bound):
    assert claude().tier_bound(tokens) == bound


def test_the_planner_stays_above_the_tier_but_a_given_ratio_is_obeyed():
    assert planned(12_000, claude()).chosen.prefix_tokens == 4000
    obeyed = planned(12_000, claude(), ratio=6).chosen
    assert (obeyed.prefix_tokens, obeyed.hit_rate) == (2000, 0.83)


def test_a_ratio_stops_above_the_models_minimum():
    result = planned(12_000, claude("claude-haiku-4-5-20251001"), ratio=10)
    assert result.chosen.prefix_tokens == 5120
    assert "floor" in result.reason


def test_a_short_source_is_left_whole():
    result = planned(1100, claude(), ratio=4)
    assert (result.chosen.prefix_tokens, result.chosen.restore_tokens) == (1100, 0)
    assert "left whole" in result.reason


def test_plain_caching_wins_where_reads_are_very_cheap():
    result = planned(50_000, claude("claude-fable-5-2"))
    assert result.chosen.strategy == "CacheOnly"
    assert "plain caching is cheaper" in result.reason


def test_rare_traffic_is_not_worth_caching_unless_the_ttl_covers_it():
    assert planned(50_000, claude(), per_hour=3).chosen.strategy == "QueryAware"
    assert planned(50_000, claude(ttl="1h"), per_hour=3).chosen.strategy == "CAPC"


def test_vllm_caches_whole_blocks_with_no_premium_tier_or_ttl():
    pricing = pricing_for("vLLM", "claude-sonnet-4-6", "5m", Planner())
    assert pricing.cached_cost(100, 1) == pytest.approx(96 * 0.1 + 4)
    assert pricing.cached_cost(100, 0) == 100
    assert planned(4000, pricing, per_hour=0.1).chosen.hit_rate == 1


def test_overrides_replace_the_models_data():
    pricing = claude(inputPrice=7, minimumTokens=0, hitRates=[], readMultiplier=0.5)
    assert (pricing.dollars(1e6), pricing.hit_rate(2000), pricing.cached_cost(10, 1)) == (7, 1, 5)


def routed(pricing, per_hour=None, tokens=100_000, **fields):
    return plan(SourceSize(tokens, is_prose=True), pricing, spec(compression={"routes": None}, **fields), per_hour)


def test_there_are_as_many_routes_as_the_traffic_keeps_warm():
    plans = [routed(claude("claude-sonnet-5"), per_hour) for per_hour in (None, 30, 60, 200, 400, 2000)]
    assert [each.chosen.routes for each in plans] == [1, 1, 1, 3, 6, 8]
    assert all(each.chosen.cost <= each.options["CacheOnly"].cost / 2 for each in plans)
    assert "planner.requestsPerHour" in plans[0].reason
    assert routed(claude("claude-sonnet-5", ttl="1h"), 100).chosen.routes == 8


@pytest.mark.parametrize(
    ("planner", "per_hour", "routes"),
    [
        ({}, None, 8),
        ({}, 4, 1),
        ({"contextTokens": 131_072}, None, 3),
        ({"contextTokens": 131_072, "cacheTokens": 500_000}, None, 8),
        ({"cacheTokens": 30_000}, None, 1),
        ({"optimize": "Memory"}, None, 1),
    ],
)
def test_on_vllm_the_routes_fit_the_cache(planner, per_hour, routes):
    assert routed(pricing_for("vLLM", None, "5m", Planner()), per_hour, planner=planner).chosen.routes == routes


@pytest.mark.parametrize("model", ["claude-sonnet-5-6", "claude-opus-5-6", "claude-opus-5-5"])
def test_documents_are_cached_whole_where_compressing_would_save_little(model):
    assert routed(claude(model), 1000).chosen.strategy == "CacheOnly"
    assert routed(claude(model), 1000, planner={"contextTokens": 64_000}).chosen.strategy == "CAPC"


@pytest.mark.parametrize(
    ("tokens", "prefix", "restored"), [(200_000, 80_000, 1700), (30_000, 9550, 500), (15_000, 3750, 500)]
)
def test_a_route_grows_as_far_as_that_leaves_restore_a_few_paragraphs(tokens, prefix, restored):
    chosen = routed(claude("claude-sonnet-5"), tokens=tokens).chosen
    assert (chosen.prefix_tokens, chosen.restore_tokens) == pytest.approx((prefix, restored), abs=1)


def test_short_documents_are_cached_whole_unless_they_do_not_fit_or_a_ratio_is_set():
    vllm, size = pricing_for("vLLM", None, "5m", Planner()), SourceSize(13_000, is_prose=True)
    free = {"ratio": None, "routes": None}
    specs = (
        spec(compression=free),
        spec(compression=free, planner={"contextTokens": 8192}),
        spec(compression={"ratio": 4}),
    )
    assert [plan(size, vllm, each, None).chosen.strategy for each in specs] == ["CacheOnly", "CAPC", "CAPC"]
