"""A transport is the narrow boundary to a model server."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, replace
from typing import Protocol, Self

from groundedcache.telemetry import tracing


class UpstreamError(Exception):
    """The model server could not be reached, fell silent, or broke off."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Spooled(Protocol):
    """This body is too large to hold in one piece. Each reading starts at its beginning."""

    def __len__(self) -> int: ...

    def __aiter__(self) -> AsyncIterator[bytes]: ...


@dataclass(frozen=True)
class Request:
    method: str
    base_url: str
    path: str
    """The path has its query string, and is already encoded."""
    headers: Mapping[str, str]
    timeout: float
    """The server may be silent for this long."""
    body: bytes | Spooled | None = None
    by_sdk: bool = False
    """The caller has no SDK of its own, so Anthropic's versions and retries the call."""

    def traced(self) -> Self:
        """Gives the request with headers that continue the current trace."""
        headers = dict(self.headers)
        tracing.inject(headers)
        return self if headers == self.headers else replace(self, headers=headers)


@dataclass(frozen=True)
class Response:
    status: int
    headers: Sequence[tuple[str, str]]
    pieces: AsyncIterator[bytes]

    @property
    def is_stream(self) -> bool:
        return any(name.lower() == "content-type" and "event-stream" in value for name, value in self.headers)

    async def read(self, limit: int) -> tuple[bytes, bool]:
        """Gives the body and True. Past `limit`, it gives the start and False, and leaves the rest in `pieces`."""
        body = bytearray()
        async for piece in self.pieces:
            body += piece
            if len(body) > limit:
                return bytes(body), False
        return bytes(body), True


class Transport(Protocol):
    def open(self, request: Request) -> AbstractAsyncContextManager[Response]:
        """Any status is a Response. Leaving before the body's end hangs up, which stops the model."""
