"""The spec of a CapcPrefix, and what its status shows of a compilation."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from groundedcache.resources.source import Source
from groundedcache.resources.spec import Duration, Name, Rule, Share, Spec

Strategy = Literal["CAPC", "CacheOnly", "QueryAware", "Vanilla"]
SourceKind = Literal["Documents", "Tools", "RequestTools", "Graph"]
Goal = Literal["Cost", "Latency", "Memory"]
Match = Literal["Meaning", "Words", "Sentences"]
StoredMatch = Literal["RoutedProse", "RoutedWords", "Meaning", "Words", "Sentences"]
"""This says how a stored version is written and restored. Documents now compile to RoutedProse or RoutedWords."""
ROUTED = ("RoutedProse", "RoutedWords")
FIRST_MATCH: StoredMatch = "Sentences"
"""That of a version which names none: tools, a graph, documents that are sent whole, and all that 0.1.0 stored."""
MOST_ROUTES = 8
Ttl = Literal["5m", "1h"]
Phrase = Annotated[str, Field(min_length=1, max_length=512)]


class PolicyRef(Spec):
    name: Name
    """A GroundedCachePolicy in this namespace."""


class PrefixSource(Source):
    kind: SourceKind = "Documents"
    """Documents, a catalogue of Tools, or a graphify Graph with its files. RequestTools takes each request's own."""

    rules = (
        Rule(
            "((has(self.configMaps) && size(self.configMaps) > 0) || has(self.selector))"
            " != (has(self.kind) && self.kind == 'RequestTools')",
            lambda source: bool(source.config_maps or source.selector) != (source.kind == "RequestTools"),
            "configMaps or selector is required, except with kind RequestTools, which takes neither",
        ),
    )


class Keep(Spec):
    documents: list[Phrase] = Field(default=[], max_length=64)
    """Whole documents, as `key` or `configmap/key`. In a pack, the key is the path or the file's name."""
    headings: list[Phrase] = Field(default=[], max_length=64)
    """Sections with one of these titles, in any case, and their subsections."""
    phrases: list[Phrase] = Field(default=[], max_length=64)
    """Sentences that contain one of these, in any case."""
    tools: list[Phrase] = Field(default=[], max_length=64)
    """Tools, by name, that keep all their descriptions."""


class Compression(Spec):
    ratio: float | None = Field(default=None, ge=1, le=100)
    """Source tokens for each token of the prefix, as far as the model's floor and context allow. Else it is planned."""
    strategy: Strategy | None = None
    """CAPC compresses and caches, CacheOnly and QueryAware do one each, Vanilla neither. Else the planner chooses."""
    routes: int | None = Field(default=None, ge=1, le=MOST_ROUTES)
    """How many prefixes to compile from documents, each on its own topics. Else as many as can stay cached."""
    keep: Keep = Keep()
    """Rules and instructions that are never dropped, whatever the ratio."""
    skeleton_tokens: int | None = Field(default=None, ge=64, le=100_000_000)
    """For a Graph, the most tokens in its cached skeleton. Else by the ratio, or 2,000 if that caches well."""


class Restore(Spec):
    budget: Share | None = None
    """The share of the source that may be added back to each user turn; 0 adds none. Else about 0.01 to 0.024."""
    match: Match | None = None
    """How a turn finds text in documents. Meaning also finds other words and other languages, but each sidecar must
    first embed the source. Words needs no model, and Sentences is another name for it. Else Meaning up to a million
    characters, and Words above."""


class HitRate(Spec):
    model_config = ConfigDict(serialize_by_alias=True)

    below_tokens: int = Field(ge=1, le=100_000_000)
    """The prefix size at which this tier ends."""
    rate: Share
    """How often a warm prefix in this tier is read from the cache."""


class Planner(Spec):
    optimize: Goal = "Cost"
    """What to save: the Cost of a call, the Latency to its first token, or the Memory and context that it takes."""
    context_tokens: int | None = Field(default=None, ge=256, le=100_000_000)
    """The model's context length, which the prefix is made to fit. Else what vLLM reports; on Anthropic, no limit."""
    reserve_tokens: int | None = Field(default=None, ge=0, le=100_000_000)
    """The part of the context left to the caller's messages and the answer. Else a quarter, up to 32,768."""
    requests_per_hour: float | None = Field(default=None, gt=0, le=1e9)
    """The expected traffic. Else it is taken to keep one prefix warm on Anthropic, and any number on vLLM."""
    cache_tokens: int | None = Field(default=None, ge=256, le=1_000_000_000)
    """The tokens of KV cache that the routes may fill together. Else vLLM's context length, or a million."""
    input_price: float | None = Field(default=None, ge=0, le=1e6)
    """US dollars for a million uncached input tokens. Overrides the model's."""
    read_multiplier: Share | None = None
    """The price of a cached token, as a multiple of the input price. Overrides the model's."""
    write_multiplier: float | None = Field(default=None, ge=1, le=100)
    """The price of writing a token to the cache, as a multiple of the input price. Overrides the model's."""
    minimum_tokens: int | None = Field(default=None, ge=0, le=100_000_000)
    """The shortest prefix that the provider caches. Overrides the model's."""
    block_tokens: int | None = Field(default=None, ge=1, le=1_000_000)
    """The provider caches whole blocks of this many tokens. Overrides the model's."""
    hit_rates: list[HitRate] | None = Field(default=None, max_length=16)
    """Sizes at which a warm cache still misses, as `groundedcache probe` prints them. Overrides the model's."""
    implicit_tool_caching: bool = False
    """Assume that Anthropic caches a large `tools` array with no marker. This has been seen but is not documented."""


class PromptCache(Spec):
    ttl: Ttl = "5m"
    """How long Anthropic keeps the prefix after its last use. vLLM keeps it until it needs the memory."""
    prewarm: bool = False
    """Send each new version to the model once, so that the first caller finds it cached."""
    inference_geo: Phrase | None = None
    """The `inference_geo` of pre-warming on Anthropic. Else that of the prefix's callers, and with none yet no version
    is pre-warmed."""


class PrefixSpec(Spec):
    policy_ref: PolicyRef
    """The policy whose sidecars serve this prefix."""
    source: PrefixSource
    """What to compress."""
    model: Phrase | None = None
    """The model that will read the prefix. It selects the planner's prices and floor, and is the one pre-warmed."""
    compression: Compression = Compression()
    """How far to compress."""
    restore: Restore = Restore()
    """How much dropped text comes back for each question."""
    planner: Planner = Planner()
    """The traffic and prices that the planner assumes."""
    prompt_cache: PromptCache = PromptCache()
    """How the provider's prompt cache is used."""
    keep_versions_for: Duration = "24h"
    """How long a replaced version is still served to the conversations that began with it."""

    rules = (
        Rule(
            "has(self.model) || !has(self.promptCache) || !has(self.promptCache.prewarm) || !self.promptCache.prewarm",
            lambda spec: bool(spec.model or not spec.prompt_cache.prewarm),
            "promptCache.prewarm needs model",
        ),
        Rule(
            "!has(self.planner) || !has(self.source.kind) || self.source.kind != 'RequestTools'"
            " || (!has(self.planner.contextTokens) && !has(self.planner.reserveTokens)"
            " && (!has(self.planner.optimize) || self.planner.optimize == 'Cost'))",
            lambda spec: (
                spec.source.kind != "RequestTools"
                or (spec.planner.optimize, spec.planner.context_tokens, spec.planner.reserve_tokens)
                == ("Cost", None, None)
            ),
            "kind RequestTools takes no planner.optimize, contextTokens or reserveTokens",
        ),
    )


class Compilation(Spec):
    model_config = ConfigDict(serialize_by_alias=True)

    version: str
    """A hash of the source, the compiled text and the restore settings."""
    strategy: Strategy
    """The strategy in force."""
    reason: str
    """Why the planner chose it."""
    ratio: float
    """Source tokens for each token of the prefix, as reached."""
    source_tokens: int
    """Estimated tokens in the source."""
    prefix_tokens: int
    """Estimated tokens in the prefix, or in the longest of the routes."""
    routes: int | None = Field(default=None, exclude_if=lambda routes: routes is None)
    """How many prefixes a conversation's first question chooses among, if there are several."""
    static_tokens: int
    """Estimated tokens in its first part, which hardly ever changes."""
    quasi_tokens: int
    """Estimated tokens in its second part, which is new or changes now and then."""
    dynamic_tokens: int
    """Estimated tokens in its last part, which changes often and gets no cache marker."""
    restore_tokens: int
    """Estimated tokens that may be added to each user turn."""
    reused: float
    """The share of the prefix that was a prefix of the version before, on average over the routes."""
    context_tokens: int | None = Field(default=None, exclude_if=lambda tokens: tokens is None)
    """The model's context length that it was planned for, if that is known."""
