"""Everything that a sidecar needs to know, as one value."""

from pydantic import BaseModel, ConfigDict

from groundedcache.prefix.history import PrefixHistory
from groundedcache.resources.policy import PolicySpec
from groundedcache.resources.store import Qdrant, bytes_in


class ModelScope(BaseModel):
    model_config = ConfigDict(frozen=True)

    model: str
    """A digest of what decides the answers, by which the operator knows the same model again."""
    scope: str
    """What the sidecar puts in its scopes, in place of its pod's template hash."""


class Bundle(BaseModel):
    model_config = ConfigDict(frozen=True)

    namespace: str
    name: str
    generation: int = 0
    spec: PolicySpec
    """With the store filled in where the user left it to the chart's default."""
    managed_store: Qdrant | None = None
    """The Qdrant that the operator runs, from when it was first ready. Its key is `Secrets.managed_qdrant_key`.

    It is not in the spec, because a pod that cannot mount that key must go on with its embedded store.
    """
    chart_store_bytes: int | None = None
    """The size of the chart's Qdrant, when that is the store. Every policy that names none shares it."""
    upstream_urls: dict[str, str] = {}
    """vLLM's address by pod template hash, when the spec gives none. Old and new pods may differ in a rollout."""
    model_scopes: dict[str, ModelScope] = {}
    """By pod template hash. A sidecar that ignores them shares fewer answers."""
    exact_only: bool = False
    """Set while a breach of `audit.maxFalseHitRate` stands, so that it reaches every replica and outlives restarts."""
    split_stores: bool = False
    """The policy has several replicas, each with an embedded store, so a purge on one is partial."""
    otel: dict[str, str] = {}
    """`OTEL_*` variables."""
    corpus: dict[str, str] = {}
    """The documents of `spec.corpus`, by "configmap/key"."""
    prefixes: dict[str, PrefixHistory] = {}

    @property
    def owner(self) -> str:
        return f"{self.namespace}/{self.name}"

    @property
    def volume_bytes(self) -> int | None:
        """The size of the Qdrant server's volume, if anyone has stated it."""
        server = self.spec.store.qdrant or self.managed_store
        return bytes_in(server.size) if server and server.size else self.chart_store_bytes
