"""A hit skips the upstream's authentication, so a caller gets hits only while the upstream is known to accept it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from cachetools import LRUCache

from groundedcache.telemetry import attributes, tracing
from groundedcache.upstream.transport import Request, Response, Transport, UpstreamError

MAX_CALLERS = 50_000
CHECK_SECONDS = 3


@dataclass(frozen=True)
class Acceptance:
    time: float
    cors: tuple[tuple[str, str], ...]
    """The upstream's CORS headers for this caller. A browser needs them on a hit too."""


class Credentials:
    """Knows callers by hash only.

    Some servers list their models to anyone. So once a caller is refused, only a model's answer restores its hits.
    """

    def __init__(self, transport: Transport, clock: Callable[[], float]) -> None:
        self._transport, self._clock = transport, clock
        self._accepted: LRUCache[tuple[str, str], Acceptance | None] = LRUCache(MAX_CALLERS)
        """None stands for a caller that was refused."""
        self._checks: dict[tuple[str, str], asyncio.Task[Acceptance | None]] = {}

    def observe(self, base_url: str, identity: str, response: Response) -> None:
        if response.status == 200:
            cors = tuple(header for header in response.headers if header[0].lower().startswith("access-control-"))
            self._accepted[base_url, identity] = Acceptance(self._clock(), cors)
        elif response.status in (401, 403):
            self._accepted[base_url, identity] = None

    def fresh(self, base_url: str, identity: str, max_age: float) -> Acceptance | None:
        accepted = self._accepted.get((base_url, identity))
        return accepted if accepted and self._clock() - accepted.time < max_age else None

    async def renew(self, identity: str, request: Request) -> Acceptance | None:
        """Asks the upstream with a request that costs nothing. Concurrent checks of one caller share a call."""
        key = (request.base_url, identity)
        if self._is_refused(key):
            return None
        if key not in self._checks:
            self._checks[key] = asyncio.create_task(self._check(identity, request))
            self._checks[key].add_done_callback(lambda _: self._checks.pop(key))
        return await asyncio.shield(self._checks[key])

    async def _check(self, identity: str, request: Request) -> Acceptance | None:
        with tracing.span("GET /v1/models", kind=tracing.SpanKind.CLIENT) as span:
            try:
                async with asyncio.timeout(CHECK_SECONDS), self._transport.open(request.traced()) as response:
                    await response.read(2**20)
            except (UpstreamError, TimeoutError):
                return None
            span.set_attributes(attributes.of_model_status(response.status))
            if response.status != 200 or self._is_refused((request.base_url, identity)):
                return None
            self.observe(request.base_url, identity, response)
            return self._accepted[request.base_url, identity]

    def _is_refused(self, key: tuple[str, str]) -> bool:
        return key in self._accepted and not self._accepted[key]
