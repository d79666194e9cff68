"""The drain counts the open HTTP requests, and moves callers off their kept-alive connections when the sidecar stops.

The model server stops a fixed time later, so no connection may bring a request late. But closing an idle connection
races with the caller's next request on it, and clients do not send a POST twice. So while draining, every reply asks
the caller to close, and idle connections are closed only once no reply has ended for a while. A live stream always
asks, since its headers leave before anyone knows whether a drain will have begun by its end.
"""

import asyncio
import time
from contextlib import suppress

from aiohttp import web
from aiohttp.typedefs import Handler


class Drain:
    def __init__(self, app: web.Application, most_open: int = 8192, quiet_seconds: float = 1.0) -> None:
        self._most_open, self._quiet_seconds, self._open = most_open, quiet_seconds, set[web.RequestHandler]()
        self._last_use, self._draining = 0.0, False
        app.middlewares.append(self._count)
        app.on_response_prepare.append(self._ask_to_close)

    async def run(self, runner: web.BaseRunner, longest: float) -> None:
        """Stops listening, and returns when no caller is connected."""
        self._draining = True
        for site in runner.sites:
            await site.stop()
        with suppress(TimeoutError):
            async with asyncio.timeout(longest):
                while connected := runner.server and [each for each in runner.server.connections if each.transport]:
                    if time.monotonic() - self._last_use >= self._quiet_seconds:
                        for connection in set(connected) - self._open:
                            connection.force_close()
                    await asyncio.sleep(0.05)

    @web.middleware
    async def _count(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if len(self._open) >= self._most_open and request.method == "POST":
            error = {"type": "overloaded_error", "message": f"the sidecar has {self._most_open} requests open"}
            return web.json_response({"type": "error", "error": error}, status=503, headers={"retry-after": "1"})
        self._open.add(request.protocol)
        try:
            return await handler(request)
        finally:
            self._open.discard(request.protocol)
            self._last_use = time.monotonic()

    async def _ask_to_close(self, _: web.Request, response: web.StreamResponse) -> None:
        is_stream = not isinstance(response, web.Response) and "event-stream" in response.content_type
        if self._draining or is_stream:
            response.headers["Connection"] = "close"
            response.force_close()
