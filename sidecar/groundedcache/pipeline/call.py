"""A request and its answer, in terms that HTTP and gRPC share."""

import math
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass
from typing import Any, TypeVar

from groundedcache.domain.verdict import Decision
from groundedcache.pipeline.large_body import LargeBody, work_on
from groundedcache.protocols.body import Body
from groundedcache.protocols.dialect import Dialect

T = TypeVar("T")


class RefusedError(Exception):
    """The request cannot be served as it stands. The message is for the caller."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Options:
    tenant: str = ""
    prefix: str = ""
    prefix_version: str = ""
    no_cache: bool = False
    no_store: bool = False
    max_age: float = math.inf
    """In seconds. An older entry is not served."""


@dataclass(frozen=True)
class Call:
    dialect: Dialect
    parsed: Body
    """As the dialect accepted it. Empty for a large body."""
    raw: bytes | LargeBody
    """The body as it came. It goes upstream byte for byte unless something has to be added."""
    headers: Mapping[str, str]
    """With lower-case names."""
    options: Options = Options()
    query_string: str = ""
    by_sdk: bool = False
    """Reach the upstream through Anthropic's SDK."""
    built: bool = False
    """We wrote the body, and its evidence is not yet in a form that a model reads."""

    @property
    def body(self) -> Body:
        """Of a large one, only the outline, unless it is `opened`."""
        return self.parsed if isinstance(self.raw, bytes) else self.raw.body

    @property
    def model(self) -> str:
        return str(self.body.get("model", ""))[:256]

    def opened(self) -> AbstractAsyncContextManager[None]:
        """Holds room that others wait for, so nothing inside may wait for a caller or for the model's answer."""
        return nullcontext() if isinstance(self.raw, bytes) else self.raw.opened()

    async def work(self, work: Callable[..., T], *args: Any) -> T:
        """Whatever takes time in proportion to the body."""
        return work(*args) if isinstance(self.raw, bytes) else await work_on(self.raw.spool, work, *args)


@dataclass(frozen=True)
class Answer:
    decision: Decision
    prefix_version: str
    status: int
    headers: Sequence[tuple[str, str]]
    body: bytes | AsyncIterator[bytes]
    """Pieces may end in an UpstreamError."""
