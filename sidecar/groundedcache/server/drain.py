"""Counts the open HTTP requests, and moves callers off their kept-alive connections before those are closed.

Closing an idle connection races with the caller's next request on it, and clients do not send a POST twice. So while
draining, every reply asks the caller to close, and only a connection that has been idle for a while is closed.
"""

import asyncio
import time
from contextlib import suppress

from aiohttp import web
from aiohttp.typedefs import Handler

MOST_OPEN = 8192
QUIET_SECONDS = 1.0


class Drain:
    def __init__(self, app: web.Application, most_open: int = MOST_OPEN) -> None:
        self._most_open, self._open, self._last_reply, self._draining = most_open, 0, 0.0, False
        app.middlewares.append(self._count)
        app.on_response_prepare.append(self._ask_to_close)

    async def run(self, runner: web.AppRunner, longest: float) -> None:
        """Stops listening, and returns when no caller is connected or none has been served for QUIET_SECONDS."""
        self._draining = True
        for site in runner.sites:
            await site.stop()
        with suppress(TimeoutError):
            async with asyncio.timeout(longest):
                while runner.server and runner.server.connections and self._is_busy():  # noqa: ASYNC110
                    await asyncio.sleep(0.05)

    def _is_busy(self) -> bool:
        return self._open > 0 or time.monotonic() - self._last_reply < QUIET_SECONDS

    @web.middleware
    async def _count(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if self._open >= self._most_open and request.method == "POST":
            error = {"type": "overloaded_error", "message": f"the sidecar has {self._most_open} requests open"}
            return web.json_response({"type": "error", "error": error}, status=503, headers={"retry-after": "1"})
        self._open += 1
        try:
            return await handler(request)
        finally:
            self._open, self._last_reply = self._open - 1, time.monotonic()

    async def _ask_to_close(self, _: web.Request, response: web.StreamResponse) -> None:
        if self._draining:
            response.headers["Connection"] = "close"
            response.force_close()
