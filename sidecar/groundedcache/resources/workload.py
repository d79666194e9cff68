"""The parts of a GroundedCachePolicy that say where the sidecar runs."""

from typing import Literal

from pydantic import Field

from groundedcache.resources.base import Name, Spec


class TargetRef(Spec):
    kind: Literal["Deployment", "StatefulSet"] = "Deployment"
    """The kind of the workload that runs vLLM."""
    name: Name
    """Its name, in this namespace."""


class Sidecar(Spec):
    revision: int = Field(default=0, ge=0)
    """Raise it to take a new sidecar image or new resources. This restarts the workload's pods."""
