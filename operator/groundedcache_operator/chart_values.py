"""The chart gives the operator its settings as one JSON value."""

from typing import Any

from pydantic import Field

from groundedcache.resources.spec import Spec
from groundedcache.resources.store import Qdrant
from groundedcache.resources.workload import PullSecret, Resources


class LeaseRef(Spec):
    namespace: str
    name: str


class ManagedQdrant(Spec):
    """The operator runs each policy's Qdrant with these settings."""

    image: str
    host: str = "::"
    resources: dict[str, Any] = Field(default={})
    node_selector: dict[str, str] = Field(default={})
    tolerations: list[dict[str, Any]] = Field(default=[])


class ChartValues(Spec):
    image: str
    image_pull_policy: str = "IfNotPresent"
    image_pull_secrets: list[PullSecret] = Field(default=[])
    resources: Resources = Resources()
    run_as_user: int | None = None
    qdrant: Qdrant | None = None
    """The chart's Qdrant is the store of policies that name none."""
    qdrant_size: str | float | None = None
    managed_qdrant: ManagedQdrant
    namespace: str | None = None
    """The operator watches only this namespace, or all if it is None."""
    lease: LeaseRef | None = None
    """The chart names a lease when the operator has several replicas."""
    dry_run_pods: bool = True
    port: int = 8080
    log_level: str = "INFO"
