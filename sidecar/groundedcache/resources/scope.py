"""A policy's `spec.scope` and `spec.routes` loosen what the sidecar keeps apart or out, but never for these names."""

import re
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import Field

from groundedcache.resources.spec import Rule, Spec

# Python and the API server both read these patterns, so they use only what RE2 has.
CREDENTIAL = (
    r"(?i)(^|[-_.])(auth|authorization|authentication|(api|access)?key|token|secret|cookie|credentials?|password"
    r"|jwt|signature|assertion|cert|tenant|tenantid|salt)([-_.]|$)"
)
"""This is found in the name of a header that says who is calling."""
NEVER_IGNORED = f"{CREDENTIAL}|^origin$"
"""A hit repeats the CORS headers that were made for its origin."""
CREDENTIAL_FIELDS = ("api_key", "cache_salt")
"""LiteLLM takes a key in the body, and vLLM keeps tenants apart by a salt."""
PROMPT_FIELD = (
    r"^(model|messages|system|input|instructions|prompt|documents|tools|functions|previous_response_id|conversation"
    rf"|{'|'.join(CREDENTIAL_FIELDS)})([.]|$)"
)
ADMIN_ROUTE = (
    r"(?i)/((un)?load_lora_adapter|adapters|sleep|wake_up|pause|resume|abort_requests|collective_rpc|server_info"
    r"|(reset|release)_[a-z_]*cache[a-z_]*|(start|stop)_profile|[a-z_]*(_weights?|weight_)[a-z_]*|scale_elastic_ep"
    r"|fault_tolerance)(/|$)"
)
"""This is found in the path of a route of vLLM's that changes the server, or shows its settings."""


def _none_matches(field: str, values: Callable[[Any], list[str]], pattern: str, message: str) -> Rule:
    return Rule(
        f"!has(self.{field}) || !self.{field}.exists(name, name.matches('{pattern}'))",
        lambda spec: not any(re.search(pattern, name) for name in values(spec)),
        message,
    )


class Scope(Spec):
    ignore_fields: list[Annotated[str, Field(max_length=128, pattern=r"^[^.\s]+(\.[^.\s]+)*$")]] = Field(
        default=[], max_length=32
    )
    """Fields of the body that do not keep requests apart, such as `user` or `metadata.trace`. They still go upstream.
    If anything behind the sidecar answers by one of them, callers get each other's answers."""
    ignore_headers: list[Annotated[str, Field(max_length=128, pattern=r"^[A-Za-z0-9_.-]+$")]] = Field(
        default=[], max_length=32
    )
    """Headers that do not keep requests apart, in upper or lower case. They still go upstream. Whatever checks one of
    them behind the sidecar does not see it on a hit."""

    @property
    def field_paths(self) -> tuple[tuple[str, ...], ...]:
        return tuple(sorted({tuple(name.split(".")) for name in self.ignore_fields}))

    @property
    def header_names(self) -> frozenset[str]:
        return frozenset(map(str.lower, self.ignore_headers))

    rules = (
        _none_matches(
            "ignoreFields",
            lambda scope: scope.ignore_fields,
            PROMPT_FIELD,
            "ignoreFields cannot list the model, a part of the prompt, api_key or cache_salt",
        ),
        _none_matches(
            "ignoreHeaders",
            lambda scope: scope.ignore_headers,
            NEVER_IGNORED,
            "ignoreHeaders cannot list Origin, or a header that is named like a credential or a tenant",
        ),
    )


class Routes(Spec):
    pass_through: list[
        Annotated[str, Field(max_length=128, pattern=r"^(GET|POST|PUT|PATCH|DELETE) (/[A-Za-z0-9_.:~-]+)+(/\*)?$")]
    ] = Field(default=[], max_length=32)
    """More routes to pass to the model server uncached, such as `POST /invocations`, or `GET /v1/files/*` for all below
    it. With `GET /metrics`, the API's port gives the model server's metrics in place of the sidecar's."""

    rules = (
        _none_matches(
            "passThrough",
            lambda routes: routes.pass_through,
            ADMIN_ROUTE,
            "passThrough cannot open an admin route of vLLM",
        ),
    )
