"""These models are the spec of a GroundedCachePolicy."""

from typing import Literal

from pydantic import Field

from groundedcache.resources.evidence import Evidence
from groundedcache.resources.gates import Gates
from groundedcache.resources.savings import Prices
from groundedcache.resources.scope import Routes, Scope
from groundedcache.resources.spec import Duration, Rule, Share, Spec, Url
from groundedcache.resources.store import Corpus, StoreSpec
from groundedcache.resources.workload import Sidecar, TargetRef

Provider = Literal["vLLM", "Anthropic"]


class Upstream(Spec):
    provider: Provider = "vLLM"
    """What answers at the URL."""
    url: Url | None = None
    """The model server's address, without /v1. With a targetRef, the default is vLLM's port in the same pod."""
    timeout: Duration = "10m"
    """The longest silence from the model server before a request fails with 504."""
    proxy: Url | None = None
    """A proxy for calls to the model server. Its `user:password` goes in the Secret, as `proxy-credentials`."""
    ca_bundle: str | None = Field(default=None, max_length=65536)
    """PEM certificates of authorities to trust for the model server and the proxy, beside the system's."""


class Audit(Spec):
    sample_rate: Share = 0.01
    """The share of hits that are asked of the model again in the background, to estimate how many are wrong."""
    max_false_hit_rate: Share | None = None
    """When gated hits are wrong more often than this, only exact reuse remains until the spec changes."""


class Auth(Spec):
    require_token: bool = True
    """Whether Lookup, Store, Invalidate and use of the Secret's upstream key need the Secret's `caller-token`."""


class Tls(Spec):
    enabled: bool = False
    """Serve HTTP and gRPC over TLS, with `tls.crt` and `tls.key` from the policy's Secret."""


class Limits(Spec):
    request_bytes: int = Field(default=32 * 2**20, ge=1024, le=128 * 2**20)
    """The largest request body, after decompression. A larger one is refused with 413."""
    reply_bytes: int = Field(default=2**20, ge=1024, le=16 * 2**20)
    """The largest reply that is stored. A larger one is delivered but not stored."""
    chunks: int = Field(default=256, ge=1, le=4096)
    """The most chunks that the gates compare. A request with more is reused only when it repeats exactly."""
    carried_bytes: int = Field(default=64 * 1024, ge=0, le=4 * 2**20)
    """The most evidence from earlier turns that is sent again. Past it all is dropped, unless thinking is signed."""


class Telemetry(Spec):
    capture_content: bool = False
    """Put questions and answers in spans."""


class PolicySpec(Spec):
    target_ref: TargetRef | None = None
    """The vLLM workload that gets the sidecar. Without it, the operator runs the sidecar as a Deployment."""
    upstream: Upstream = Upstream()
    """The model server."""
    mode: Literal["Enforce", "Shadow", "Disabled"] = "Enforce"
    """Enforce serves hits. Shadow decides and records, but always asks the model. Disabled passes through."""
    gates: Gates = Gates()
    """The checks that a cached answer must pass."""
    evidence: Evidence = Evidence()
    """How evidence is recognised in a prompt."""
    scope: Scope = Scope()
    """What may differ between requests that share an answer. After an edit to it, earlier answers no longer hit."""
    routes: Routes = Routes()
    """What reaches the model server besides the cached routes."""
    usage_on_hit: Literal["Original", "Zero"] = "Original"
    """The token counts that a hit reports: those of the call that made the answer, or zeros, for gateways that bill."""
    audit: Audit = Audit()
    """How wrong hits are measured."""
    prices: Prices | None = None
    """What the model costs, so that savings are shown as money too."""
    ttl: Duration = "24h"
    """How long an answer may be served."""
    max_entries: int = Field(default=100_000, ge=1, le=100_000_000)
    """The most answers kept. The oldest go first."""
    credential_recheck: Duration = "5m"
    """How long after the upstream last accepted a credential it may still get hits without another check."""
    epoch: int = Field(default=0, ge=0)
    """Raise it to drop every entry. Any change deletes them, so setting it back brings none back."""
    store: StoreSpec = StoreSpec()
    """Where entries are kept."""
    corpus: Corpus | None = None
    """Documents to retrieve from, for callers that bring no evidence."""
    sidecar: Sidecar = Sidecar()
    """The sidecar's container."""
    auth: Auth = Auth()
    """Who may call the methods that read or change the cache directly."""
    tls: Tls = Tls()
    """Encryption of the sidecar's ports."""
    limits: Limits = Limits()
    """Bounds on requests and replies."""
    telemetry: Telemetry = Telemetry()
    """What traces may hold."""

    rules = (
        Rule(
            "has(self.targetRef) || (has(self.upstream) && has(self.upstream.url))",
            lambda spec: bool(spec.target_ref or spec.upstream.url),
            "targetRef or upstream.url is required",
        ),
    )
