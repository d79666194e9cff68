"""The two resources share their naming, durations, and rules that hold in the API server and here alike."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel

GROUP = "groundedcache.io"
VERSION = "v1alpha1"
API_VERSION = f"{GROUP}/{VERSION}"

_UNITS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": 86400}

Name = Annotated[str, Field(max_length=253, pattern=r"^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$")]
Share = Annotated[float, Field(ge=0, le=1)]
Url = Annotated[str, Field(max_length=2048, pattern=r"^https?://[^\s/?#@]+(/[^\s?#]*)?$")]
Duration = Annotated[str, Field(max_length=32, pattern=r"^([0-9]+(ms|s|m|h|d))+$")]


def seconds(duration: str) -> float:
    return sum(int(count) * _UNITS[unit] for count, unit in re.findall(r"([0-9]+)(ms|s|m|h|d)", duration))


def server_root(url: str) -> str:
    """Returns a model server's address without the /v1, which people paste because OpenAI's clients want it."""
    return url.rstrip("/").removesuffix("/v1")


@dataclass(frozen=True)
class Rule:
    """A rule across fields is written twice: in CEL for the API server, and in Python for `serve -f`."""

    cel: str
    holds: Callable[[Any], bool]
    message: str


class Spec(BaseModel):
    """A part of a resource. Attribute docstrings become the descriptions that `kubectl explain` prints."""

    # Strict, because the API server does not take "3" for 3 either.
    model_config = ConfigDict(
        alias_generator=to_camel, extra="forbid", frozen=True, strict=True, use_attribute_docstrings=True
    )
    rules: ClassVar[tuple[Rule, ...]] = ()

    @model_validator(mode="before")
    @classmethod
    def _drop_nulls(cls, fields: Any) -> Any:
        """A YAML key with nothing after it counts as absent, as it does in the API server."""
        if isinstance(fields, dict):
            return {name: value for name, value in fields.items() if value is not None}
        return fields

    @model_validator(mode="after")
    def _obey_rules(self) -> Self:
        for rule in self.rules:
            if not rule.holds(self):
                raise ValueError(rule.message)
        return self
