"""The spec of a CapcPrefix."""

from pydantic import Field

from groundedcache.resources.base import Name, Spec
from groundedcache.resources.source import Source


class PolicyRef(Spec):
    name: Name
    """A GroundedCachePolicy in this namespace."""


class Compression(Spec):
    ratio: float | None = Field(default=None, ge=1, le=100)
    """Source tokens for each token of the prefix, obeyed down to the provider's floor. Else the planner chooses."""


class PrefixSpec(Spec):
    policy_ref: PolicyRef
    """The policy whose sidecars serve this prefix."""
    source: Source
    """The documents to compress."""
    compression: Compression = Compression()
    """How far to compress."""
