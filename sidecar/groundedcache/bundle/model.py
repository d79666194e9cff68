"""A bundle holds everything that a sidecar needs to know."""

from pydantic import BaseModel, ConfigDict

from groundedcache.prefix.history import PrefixHistory
from groundedcache.resources.policy import PolicySpec
from groundedcache.resources.store import Qdrant, bytes_in


class ModelScope(BaseModel):
    model_config = ConfigDict(frozen=True)

    model: str
    """The operator knows the same model again by this digest of what decides the answers."""
    scope: str
    """The sidecar puts this in its scopes, in place of its pod's template hash."""


class Bundle(BaseModel):
    model_config = ConfigDict(frozen=True)

    namespace: str
    name: str
    generation: int = 0
    spec: PolicySpec
    """The store is filled in where the user left it to the chart's default."""
    managed_store: Qdrant | None = None
    """This is the operator's Qdrant, from when it was first ready. Its key is `Secrets.managed_qdrant_key`.

    It is not in the spec, because a pod that cannot mount that key must go on with its embedded store.
    """
    chart_store_bytes: int | None = None
    """This is the size of the chart's Qdrant, when that is the store. Every policy that names none shares it."""
    upstream_urls: dict[str, str] = {}
    """This maps a pod template's hash to vLLM's address, when the spec gives none. Pods may differ in a rollout."""
    model_scopes: dict[str, ModelScope] = {}
    """The keys are pod templates' hashes. A sidecar that ignores them shares fewer answers."""
    exact_only: bool = False
    """A breach of `audit.maxFalseHitRate` stands. From here it reaches every replica, and outlives restarts."""
    split_stores: bool = False
    """The policy has several replicas, each with an embedded store, so a purge on one is partial."""
    otel: dict[str, str] = {}
    """These are `OTEL_*` variables."""
    corpus: dict[str, str] = {}
    """These are the documents of `spec.corpus`, by "configmap/key"."""
    prefixes: dict[str, PrefixHistory] = {}

    @property
    def owner(self) -> str:
        return f"{self.namespace}/{self.name}"

    @property
    def volume_bytes(self) -> int | None:
        """This is the size of the Qdrant server's volume, if anyone has stated it."""
        server = self.spec.store.qdrant or self.managed_store
        return bytes_in(server.size) if server and server.size else self.chart_store_bytes
