"""The operator reports these on the two resources."""

from typing import Literal

from pydantic import Field

from groundedcache.resources.savings import PolicySavings
from groundedcache.resources.spec import Spec


class Condition(Spec):
    type: str
    """What the condition is about."""
    status: Literal["True", "False", "Unknown"]
    """Whether it holds."""
    reason: str
    """The cause, as one CamelCase word."""
    message: str
    """The cause, for people to read."""
    observed_generation: int
    """The generation of the spec that it describes."""
    last_transition_time: str = Field(json_schema_extra={"format": "date-time"})
    """When `status` last changed."""


class Status(Spec):
    observed_generation: int
    """The generation of the spec that this status describes."""
    conditions: list[Condition] = Field(
        json_schema_extra={"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["type"]}
    )
    """The state of the resource, one aspect each."""


class Endpoints(Spec):
    http: str
    """The base URL for OpenAI and Anthropic clients, without /v1."""
    grpc: str
    """The address for gRPC clients."""


class Sidecars(Spec):
    image: str
    """The image in the workload's pod template."""
    revision: int
    """The `spec.sidecar.revision` that the pod template was made for."""
    pods: int
    """Pods that have the sidecar."""
    current: int
    """Those that report the current bundle."""


class Traffic(Spec):
    requests: int
    """Requests to the cached routes and methods."""
    exact_hits: int
    """Hits on the same question and evidence. In Shadow mode, those that would have been served."""
    gated_hits: int
    """Hits that went through the gates. In Shadow mode, those that would have been served."""
    hit_rate: str
    """Hits as a percentage of requests, or `unknown` with no requests."""
    misses: dict[str, int]
    """Misses by the gate or other reason, as in the x-groundedcache-reason header."""
    passed_through: dict[str, int] | None = None
    """Requests to the routes that are not cached, by route."""
    tokens_saved: int
    """Input and output tokens of `savings.served`, or in Shadow mode of `savings.shadow`. It outlives the pods."""
    entries: int
    """Answers in the store."""


class LostHits(Spec):
    cause: str
    """`field`, `header`, `prompt` or `call` if requests differed in that alone; a miss's or bypass's reason; `route`
    for one that is not cached; or `no-traffic`."""
    name: str | None = None
    """The field, header, part of the prompt or route. Never a value."""
    requests: int
    """The requests that it kept from a possible hit. The gates might still have refused some."""
    share: str
    """The same as a percentage of all requests for an answer."""
    setting: str | None = None
    """The field of the policy that would mend it."""
    advice: str
    """What to do, for people to read."""


class Rate(Spec):
    estimate: str
    """A percentage, or `unknown` with no samples."""
    low: str | None = None
    """The lower end of the 95% confidence interval."""
    high: str | None = None
    """The upper end of the 95% confidence interval."""
    samples: int
    """How many hits were compared with a fresh answer."""


class LowerConfidence(Spec):
    confidence: str
    """A value for `gates.confidence`."""
    more_hits: int
    """The misses that it would have turned into hits."""
    false_hit_rate: Rate
    """The share of those that disagree with the answer that the model gave instead."""


class IfPublic(Spec):
    more_hits: int
    """An estimate of the misses that would have hit."""
    false_hit_rate: Rate
    """The share of those that disagree with the answer that the model gave instead."""
    advice: str
    """The setting, and what it declares."""


class AuditFindings(Spec):
    unsafe_served_rate: Rate
    """USR: hits that disagree with a fresh answer, as a share of all requests."""
    false_hit_rate: Rate
    """Gated hits that disagree with a fresh answer, as a share of gated hits. `maxFalseHitRate` applies to this."""
    self_disagreement: Rate
    """How often two answers to one request disagree: the part of the other two that is the model's own noise."""
    excess: Rate | None = None
    """`falseHitRate` less `selfDisagreement`: the part that is the cache's. It can be below zero."""
    lower_confidence: list[LowerConfidence] | None = None
    """What each lower `gates.confidence` would have changed, highest first."""
    if_public: IfPublic | None = None
    """What lowering `gates.evidenceOverlap` would have changed. Absent until a miss has been tried that way."""
    judge_false_accept_rate: Rate | None = None
    """Wrong answers that the model accepted in the judge's exam. Of several models, it is the worst one's."""


class PolicyStatus(Status):
    endpoints: Endpoints | None = None
    """Where to send requests."""
    bundle: str | None = None
    """The digest of the bundle of policy, prefixes and corpus that the sidecars were given."""
    sidecar: Sidecars | None = None
    """The sidecars."""
    traffic: Traffic | None = None
    """Counts of the running sidecars since each started, added up."""
    savings: PolicySavings | None = None
    """What the cache has saved since the policy was made, whatever has become of its pods."""
    lost_hits: list[LostHits] | None = None
    """The five commonest causes of lost hits since the spec last changed."""
    audit: AuditFindings | None = None
    """What the audit and Shadow mode have found since the spec last changed."""


class Live(Spec):
    requests: int
    """Requests that went to the model with this prefix."""
    input_tokens: int
    """Their prompt tokens, cached or not."""
    cache_read_tokens: int
    """Those that the provider read from its prompt cache."""
    cache_write_tokens: int
    """Those that the provider wrote to its prompt cache."""
    savings: str
    """The estimated share of input cost saved against sending the whole source uncached, or `unknown`."""
    saved_dollars: str | None = None
    """The same estimate in US dollars, where the model's price is known."""


class PrefixStatus(Status):
    """The rest of a CapcPrefix's status is its `Compilation`."""

    live: Live | None = None
    """What the provider reported to the running sidecars since each started, added up."""
