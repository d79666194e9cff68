"""A call is a request, and an answer is its reply, in terms that HTTP and gRPC share."""

import math
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, TypeVar

from groundedcache.domain.verdict import Decision
from groundedcache.protocols.body import Body, parse_request
from groundedcache.protocols.dialect import Dialect
from groundedcache.state.active import Active

T = TypeVar("T")

_LARGEST_LIGHT_BODY, _MOST_LIGHT_PARTS = 128 * 1024, 1024
_PART_STARTS = b"{" + bytes(range(32))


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
    """An entry that is more seconds old than this is not served."""


@dataclass(frozen=True)
class Call:
    dialect: Dialect
    body: Body
    raw: bytes
    """This is the body as it came. It goes upstream byte for byte unless something has to be added."""
    headers: Mapping[str, str]
    """The names are in lower case."""
    options: Options = Options()
    query_string: str = ""
    built: bool = False
    """The sidecar wrote the body, and its evidence is not yet in a form that a model reads."""

    @classmethod
    def parse(cls, dialect: Dialect, headers: Mapping[str, str], options: Options, query: str, raw: bytes) -> Self:
        """Raises BadRequest."""
        return cls(dialect, dialect.accept(parse_request(raw)), raw, headers, options, query)

    @property
    def model(self) -> str:
        return str(self.body.get("model", ""))[:256]

    @property
    def conversation(self) -> str:
        """This is the name that the caller gave the conversation, if any."""
        return self.headers.get("x-groundedcache-conversation", "")

    @cached_property
    def is_light(self) -> bool:
        return is_light(self.raw)

    async def work(self, active: Active, work: Callable[..., T], *args: Any) -> T:
        """Runs a function that takes time in proportion to the body, on a thread if the body is heavy."""
        return work(*args) if self.is_light else await active.runtime.threads.run(work, *args)


@dataclass(frozen=True)
class Answer:
    decision: Decision
    prefix_version: str
    dialect: Dialect
    status: int
    headers: Sequence[tuple[str, str]]
    body: bytes | AsyncIterator[bytes]
    """Reading the pieces may raise UpstreamError."""


def is_light(raw: bytes) -> bool:
    """Tells whether JSON or protobuf has so few bytes, objects and lines that the event loop may work on it."""
    if len(raw) <= 8 * _MOST_LIGHT_PARTS or len(raw) > _LARGEST_LIGHT_BODY:
        return len(raw) <= _LARGEST_LIGHT_BODY
    return len(raw) - len(raw.translate(None, _PART_STARTS)) + raw.count(b"\\n") <= _MOST_LIGHT_PARTS
