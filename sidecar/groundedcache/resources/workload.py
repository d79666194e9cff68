"""These parts of a GroundedCachePolicy say where the sidecar runs."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, WithJsonSchema

from groundedcache.resources.spec import Name, Spec

_QUANTITY = r"^[0-9]+(\.[0-9]+)?(m|k|M|G|T|Ki|Mi|Gi|Ti)?$"


def _as_text(value: Any) -> Any:
    return str(value) if type(value) is int else value


Quantity = Annotated[
    str,
    Field(max_length=32, pattern=_QUANTITY),
    BeforeValidator(_as_text),
    WithJsonSchema({"x-kubernetes-int-or-string": True, "maxLength": 32, "minimum": 0, "pattern": _QUANTITY}),
]


class TargetRef(Spec):
    kind: Literal["Deployment", "StatefulSet"] = "Deployment"
    """The kind of the workload that runs vLLM."""
    name: Name
    """Its name, in this namespace."""
    allow_controlled: bool = False
    """Add the sidecar even if another controller, such as KServe, owns the workload and may take it out again."""


class Amounts(Spec):
    cpu: Quantity | None = None
    """Cores, such as 2 or 500m."""
    memory: Quantity | None = None
    """Bytes, such as 1Gi."""


class Resources(Spec):
    requests: Amounts = Amounts()
    """What the scheduler reserves."""
    limits: Amounts = Amounts()
    """The most that the container may use."""


class PullSecret(Spec):
    name: Name
    """A Secret in this namespace."""


class Sidecar(Spec):
    revision: int = Field(default=0, ge=0)
    """Raise it to take a new sidecar image, resources or pull secrets. This restarts the workload's pods."""
    replicas: int | None = Field(default=None, ge=0, le=1000)
    """Pods of the standalone Deployment, 2 if unset. It is applied when it changes, so an autoscaler may take over."""
    resources: Resources | None = None
    """CPU and memory, used as written. Without it, the chart's, adjusted to keep the pod's QoS class."""
    image_pull_secrets: list[PullSecret] = Field(default=[], max_length=16)
    """Credentials for pulling the sidecar's image, besides those that the chart names."""
