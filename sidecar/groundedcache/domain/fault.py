"""Something that does not work, in the form of a Kubernetes condition."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Fault:
    reason: str
    """CamelCase."""
    message: str
