"""A request and its answer, in terms that HTTP and gRPC share."""

import math
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, TypeVar

from groundedcache.background import Worker
from groundedcache.domain.verdict import Decision
from groundedcache.protocols.body import Body, parse_request
from groundedcache.protocols.dialect import Dialect

T = TypeVar("T")

_LARGEST_LIGHT_BODY, _MOST_LIGHT_PARTS = 128 * 1024, 1024
_PART_STARTS = b"{" + bytes(range(32))
# More threads would only share the interpreter. With two, a long chat does not wait for someone's 100,000 chunks.
_HEAVY_BODIES = Worker("heavy bodies", 2, 2**16)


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
    """The parsed body, as the dialect accepted it."""
    raw: bytes
    """The body as it came. It goes upstream byte for byte unless something has to be added."""
    headers: Mapping[str, str]
    """The names are in lower case."""
    options: Options = Options()
    query_string: str = ""
    by_sdk: bool = False
    """The upstream is reached through Anthropic's SDK."""
    built: bool = False
    """The sidecar wrote the body, and its evidence is not yet in a form that a model reads."""

    @classmethod
    def parse(cls, dialect: Dialect, headers: Mapping[str, str], options: Options, query: str, raw: bytes) -> Self:
        """Raises BadRequest."""
        return cls(dialect, dialect.accept(parse_request(raw)), raw, headers, options, query)

    @property
    def model(self) -> str:
        return str(self.body.get("model", ""))[:256]

    @cached_property
    def is_light(self) -> bool:
        return is_light(self.raw)

    async def work(self, work: Callable[..., T], *args: Any) -> T:
        """Runs a function that takes time in proportion to the body, on a thread if the body is heavy."""
        return work(*args) if self.is_light else await on_thread(work, *args)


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


async def on_thread(work: Callable[..., T], *args: Any) -> T:
    return await _HEAVY_BODIES.run(work, *args)
