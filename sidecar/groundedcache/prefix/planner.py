"""Chooses the strategy, the routes, the ratio and the restore budget from the source, traffic, prices and memory."""

import math
import sys
from dataclasses import dataclass, replace

from groundedcache.prefix.pricing import Pricing
from groundedcache.prefix.window import MARGIN, Window, is_whole, window_of
from groundedcache.resources.prefix import MOST_ROUTES, Goal, PrefixSpec, Restore, Strategy

DEFAULT_RATIO = 4
"""The planner compresses no further by itself, since cost alone would drop everything."""
_PROSE_SHARE, _PROSE_RESTORE, _PROSE_RESTORE_TOKENS = 0.4, 0.0085, 500
"""Restore gets at least this share of the documents, and room for a few paragraphs. A cached token finds more answers
than its price in restored text would, so a route grows to its share as far as the cost allows."""
_WARM_REQUESTS = 5
"""A route stays warm if this many requests come in the cache's lifetime: under 1% of them then find it cold."""
_VLLM_LIFETIME = 3600
"""vLLM keeps a prefix until it needs the memory, so these seconds are an assumption."""
_USUAL_CACHE = 1_000_000
"""A cache of unknown size is taken to hold this many tokens. That also bounds the text that each sidecar holds."""
_CHEAP_READS, _LEAST_SAVING = 0.06, 0.4
"""Documents are left whole if a cached token costs less than the first, or compressing saves less than the second."""
SHORTEST_PREFIX = 256
"""Below this many tokens there is nothing worth saving, whatever the provider caches."""

_USUAL_RESTORE, _USUAL_PROSE_RESTORE, _MOST_RESTORE = 0.02, 0.014, 0.0235
_RESTORE_TOKENS = (80, 8000)
_COST_CEILING = 0.5 * 0.97
"""Restored text finds more answers the more there is of it, but it is paid in full on every call. So it grows past its
usual share only while a call costs under half of plain caching, which is the saving that CAPC's paper reports. 3% is
held back because tokens are estimated. `_MOST_RESTORE` is what this leaves at the default ratio and usual prices."""
_USUAL_SKELETON = 2000
_RESTORE_OF_ROOM = 5
"""Where the context is short, restored text gets one part in this many. Each turn of a conversation adds it again."""


@dataclass(frozen=True)
class Option:
    strategy: Strategy
    prefix_tokens: int
    restore_tokens: int
    hit_rate: float | None
    """It is None if the prefix is not cached."""
    cost: float
    """This is for one call, in tokens at the uncached input price."""
    routes: int = 1

    @property
    def tokens(self) -> int:
        return self.prefix_tokens + self.restore_tokens

    def spends(self, goal: Goal) -> float:
        """Time to the first token goes with the tokens that are not cached. Memory is that of two requests or turns."""
        computed = self.prefix_tokens * (1 - (self.hit_rate or 0)) + self.restore_tokens
        return {"Cost": self.cost, "Latency": computed, "Memory": self.tokens + self.restore_tokens}[goal]


@dataclass(frozen=True)
class SourceSize:
    """Holds all that the planner knows of a source, in tokens."""

    tokens: int
    required: int = 0
    """This much is never dropped."""
    skeleton: int | None = None
    """Where it is set, only this much may be cached. The rest is sent by restore alone."""
    definitions: tuple[int, int] | None = None
    """If restore sends whole definitions and not sentences, these are the least and the most that it needs."""
    is_prose: bool = False
    """Only prose can be routed."""

    def counted(self, tokens: int) -> "SourceSize":
        """Scales the sizes to a real tokenizer's count of the whole."""
        skeleton = self.skeleton and self.skeleton * tokens // self.tokens
        return replace(self, tokens=tokens, required=self.required * tokens // self.tokens, skeleton=skeleton)


@dataclass(frozen=True)
class PrefixPlan:
    chosen: Option
    reason: str
    ratio: float
    """`QueryAware` was priced at this ratio, and `CAPC` is at no higher one unless the context demands it."""
    floor: int
    """A compressed prefix has at least this many tokens."""
    options: dict[Strategy, Option]
    window: Window | None


def plan(size: SourceSize, pricing: Pricing, spec: PrefixSpec, requests_per_hour: float | None) -> PrefixPlan:
    """Gives documents as many routes as stay warm and fit the memory."""
    single = _plan(size, pricing, spec, requests_per_hour, 1)
    if not size.is_prose or single.chosen.strategy != "CAPC" or single.chosen.prefix_tokens >= size.tokens:
        return single
    if spec.compression.routes:
        return _plan(size, pricing, spec, requests_per_hour, spec.compression.routes)
    assured = single.window.context if single.window and not pricing.ttl_seconds else _USUAL_CACHE
    memory = spec.planner.cache_tokens or assured
    routes = (memory - size.required) // max(1, single.chosen.prefix_tokens - size.required)
    bounds = {f"more would not fit in {memory:,} tokens of cache (planner.cacheTokens)": routes}
    if spec.planner.optimize == "Memory":
        bounds["more would take more memory"] = 0
    elif requests_per_hour:
        in_lifetime = requests_per_hour * (pricing.ttl_seconds or _VLLM_LIFETIME) / 3600
        bounds["more would not stay warm at this traffic"] = int(in_lifetime / _WARM_REQUESTS)
    elif pricing.ttl_seconds:  # Cold writes are charged for, so a wrong guess would cost more than not compressing.
        bounds["more need planner.requestsPerHour"] = 0
    limit = min(bounds, key=bounds.__getitem__)
    routes = min(max(1, bounds[limit]), MOST_ROUTES)
    routed = _plan(size, pricing, spec, requests_per_hour, routes)
    if routed.chosen.strategy != "CAPC":
        routed, routes, limit = single, 1, "more would cost too much in cold writes"
    count = f"{routes} routes" if routes > 1 else "one route"
    return replace(routed, reason=f"{routed.reason}; it has {count}, as {limit}") if routes < MOST_ROUTES else routed


def _plan(
    size: SourceSize, pricing: Pricing, spec: PrefixSpec, requests_per_hour: float | None, routes: int
) -> PrefixPlan:
    def option(strategy: Strategy, prefix: int, restored: int) -> Option:
        count = routes if strategy == "CAPC" else 1
        rate = pricing.hit_rate(prefix, requests_per_hour and requests_per_hour / count)
        is_marked = strategy in ("CAPC", "CacheOnly")
        is_cached = is_marked or (strategy == "Vanilla" and pricing.caches_unmarked)
        cost = pricing.cached_cost(prefix, rate) if is_cached else prefix
        return Option(strategy, prefix, restored, rate if is_marked else None, cost + restored, count)

    tokens, compression, window = size.tokens, spec.compression, window_of(spec, pricing)
    room = window.room if window and not is_whole(spec) else sys.maxsize
    floor = max(SHORTEST_PREFIX, math.ceil(pricing.minimum_tokens * MARGIN))
    ratio = compression.ratio or min(DEFAULT_RATIO, pricing.tier_bound(tokens))
    cache_only, share = option("CacheOnly", tokens, 0), math.ceil(tokens / ratio)
    prefix, ceiling = min(tokens, max(share, floor, size.required)), _COST_CEILING * cache_only.cost
    least_restored = tokens * (_USUAL_PROSE_RESTORE if size.is_prose else _USUAL_RESTORE)
    if size.is_prose and not compression.ratio and spec.planner.optimize == "Cost":
        least_restored = max(tokens * _PROSE_RESTORE, _PROSE_RESTORE_TOKENS)
        affordable = tokens * (ceiling - least_restored) / (option("CAPC", tokens, 0).cost or 1)
        if (grown := int(min(affordable, tokens * _PROSE_SHARE, room - room // _RESTORE_OF_ROOM))) > prefix:
            share = prefix = grown
    if size.skeleton:
        floor = min(floor, compression.skeleton_tokens or floor)
        usual = max(floor, _USUAL_SKELETON)
        # A longer skeleton is cheaper if it gets out of a size at which the cache misses.
        sizes = [usual, *(max(usual, math.ceil(tier.below_tokens * MARGIN)) for tier in pricing.hit_rates)]
        cheapest = min(sizes, key=lambda length: option("CAPC", length, 0).cost)
        wanted = compression.skeleton_tokens or (prefix if compression.ratio else cheapest)
        share = prefix = tokens if tokens <= wanted else min(wanted, size.skeleton)
    headroom = min(ceiling - option("CAPC", prefix, 0).cost, tokens * _MOST_RESTORE)
    restored = _restore_tokens(tokens, spec.restore, max(headroom, least_restored)) if prefix < tokens else 0
    if size.definitions and restored and spec.restore.budget is None:
        least, most = size.definitions
        restored = min(max(restored, least), most, tokens - prefix)
    if is_cut := prefix + restored > room:
        restored = restored or _restore_tokens(tokens, spec.restore, least_restored)
        prefix, restored = _fitted(size, prefix, restored, room)
    query_aware = option("QueryAware", tokens, 0)
    if ratio > 1 and tokens > SHORTEST_PREFIX:
        least = restored if size.definitions and not size.skeleton else 0  # Schemas alone may be over the share.
        wanted = min(max(math.ceil(tokens / ratio) - size.required, least), room - size.required)
        query_aware = option("QueryAware", size.required, max(wanted, _RESTORE_TOKENS[0]))
    # The first of equals wins, and a source that is cached anyway needs none of the request's markers.
    whole = [cache_only, option("Vanilla", tokens, 0)][:: -1 if pricing.caches_unmarked else 1]
    options = {each.strategy: each for each in (*whole, option("CAPC", prefix, restored), query_aware)}
    chosen, reason = _choose(options, spec, floor, room, is_prose=size.is_prose)
    if size.skeleton and compression.skeleton_tokens and prefix < tokens and not compression.strategy:
        chosen, reason = options["CAPC"], "the skeleton's budget is set in the spec"
    if window and chosen.tokens > window.room:
        left = max(0, window.context - chosen.tokens)
        reason += f"; it leaves about {left:,} of the model's {window.context:,} tokens"
    elif window and chosen.strategy == "CAPC" and is_cut:
        reason += f"; it is cut to fit the model's context of {window.context:,} tokens"
    elif chosen.strategy == "CAPC" and prefix > share:
        held_by = "the text that is never dropped" if size.required > floor else f"the floor of {floor:,} tokens"
        reason += f"; {held_by} holds the ratio at {tokens / prefix:.1f}"
    return PrefixPlan(chosen, reason, ratio, floor, options, window)


def _fitted(size: SourceSize, prefix: int, restored: int, room: int) -> tuple[int, int]:
    """Gives a prefix and a restore budget within `room`, unless what is never dropped forbids it."""
    restored = min(restored, max(min(room // _RESTORE_OF_ROOM, room - size.required), _RESTORE_TOKENS[0]))
    prefix = max(min(prefix, room - restored), size.required, 1)
    return prefix, restored if prefix < size.tokens else 0


def _restore_tokens(tokens: int, restore: Restore, wanted: float) -> int:
    if restore.budget is not None:
        return math.ceil(tokens * restore.budget)
    return min(max(int(wanted), _RESTORE_TOKENS[0]), _RESTORE_TOKENS[1])


def _choose(
    options: dict[Strategy, Option], spec: PrefixSpec, floor: int, room: int, *, is_prose: bool
) -> tuple[Option, str]:
    capc, cache_only = options["CAPC"], options["CacheOnly"]
    compression, goal, tokens = spec.compression, spec.planner.optimize, cache_only.tokens
    if compression.strategy:
        return options[compression.strategy], "the strategy is set in the spec"
    if tokens <= min(floor, room):
        cheaper = cache_only if compression.ratio else min(cache_only, options["Vanilla"], key=lambda o: o.cost)
        return cheaper, f"the source is left whole: at about {tokens:,} tokens it is within the floor of {floor:,}"
    if compression.ratio or (is_prose and (compression.routes or 1) > 1):
        setting = "the ratio is" if compression.ratio else "the routes are"
        return capc if capc.prefix_tokens < tokens else cache_only, f"{setting} set in the spec"
    fitting = [option for option in options.values() if option.tokens <= room] or [capc]
    best = min(fitting, key=lambda option: option.spends(goal))
    if goal != "Cost" or tokens > room:
        aim = {"Cost": "costs least", "Latency": "leaves the fewest tokens to compute", "Memory": "takes least memory"}
        return best, f"{'the whole source is too long, and of the rest ' * (tokens > room)}it {aim[goal]}"
    if is_prose and best is capc and cache_only.cost < _CHEAP_READS * tokens:
        return cache_only, "cached tokens are so cheap that compressing would save little, and could drop an answer"
    if is_prose and best is capc and capc.cost > (1 - _LEAST_SAVING) * cache_only.cost:
        return cache_only, "at this size compressing would save little, and could drop an answer"
    if best.strategy == "Vanilla" and best.cost == cache_only.cost and best.cost < tokens:
        return best, "the tools are taken to be cached with no marker, and compressing them would cost more"
    share = f"an estimated {best.cost / cache_only.cost:.0%} of the cost of plain caching"
    reasons = {
        "CAPC": f"compressing and caching is cheapest, at {share}",
        "CacheOnly": "plain caching is cheaper than compressing at this size and these prices",
        "QueryAware": f"the cache would miss too often, so compressing for each query is cheapest, at {share}",
        "Vanilla": f"the cache would miss too often, so sending the source uncached is cheapest, at {share}",
    }
    return best, reasons[best.strategy]
