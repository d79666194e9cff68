"""A hit skips the upstream's authentication, so a caller gets hits only while the upstream is known to accept it."""

import asyncio
import time

from cachetools import LRUCache

from groundedcache.telemetry import attributes, tracing
from groundedcache.upstream.transport import Request, Transport, UpstreamError

MAX_CALLERS = 50_000
CHECK_SECONDS = 3


class Credentials:
    """Knows callers by hash only."""

    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._accepted: LRUCache[tuple[str, str], float] = LRUCache(MAX_CALLERS)
        self._checks: dict[tuple[str, str], asyncio.Task[bool]] = {}

    def observe(self, base_url: str, identity: str, status: int) -> None:
        if status == 200:
            self._accepted[base_url, identity] = time.monotonic()
        elif status in (401, 403):
            self._accepted.pop((base_url, identity), None)

    def is_fresh(self, base_url: str, identity: str, max_age: float) -> bool:
        accepted = self._accepted.get((base_url, identity))
        return accepted is not None and time.monotonic() - accepted < max_age

    async def renew(self, identity: str, request: Request) -> bool:
        """Asks the upstream with a request that costs nothing. Concurrent checks of one caller share a call."""
        key = (request.base_url, identity)
        if key not in self._checks:
            self._checks[key] = asyncio.create_task(self._check(identity, request))
            self._checks[key].add_done_callback(lambda _: self._checks.pop(key))
        return await asyncio.shield(self._checks[key])

    async def _check(self, identity: str, request: Request) -> bool:
        with tracing.span("GET /v1/models", kind=tracing.SpanKind.CLIENT) as span:
            try:
                async with asyncio.timeout(CHECK_SECONDS), self._transport.open(request.traced()) as response:
                    await response.read(2**20)
            except (UpstreamError, TimeoutError):
                return False
            span.set_attributes(attributes.of_model_status(response.status))
            self.observe(request.base_url, identity, response.status)
            return response.status == 200
