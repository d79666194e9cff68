"""What replay passes in place of the sidecar's own parts: the upstream, and a memo so that no model works twice."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, replace
from typing import cast

from groundedcache.protocols.body import Body, encode_body, parse_body
from groundedcache.resources.spec import server_root
from groundedcache.upstream.transport import Request, Response, Transport, UpstreamError


class RecordedTransport:
    """Gives `reply` to whatever it is asked, and calls no server. With no reply, it is a server that is down."""

    reply: Body | None = None

    @asynccontextmanager
    async def open(self, request: Request) -> AsyncIterator[Response]:
        if self.reply is None:
            raise UpstreamError(502, "the trace holds no reply to this request")
        yield Response(200, [], self._pieces())

    async def _pieces(self) -> AsyncIterator[bytes]:
        yield encode_body(self.reply)


@dataclass(frozen=True)
class JudgeServer:
    url: str
    model: str | None
    """In place of the one that each request names."""
    key: str | None


class JudgeTransport:
    """Sends the judge's calls, and no others, to a real server."""

    def __init__(self, server: JudgeServer, transport: Transport) -> None:
        self._server, self._transport = server, transport

    def open(self, request: Request) -> AbstractAsyncContextManager[Response]:
        server, body = self._server, parse_body(cast(bytes, request.body))  # The judge's body is never spooled.
        key = {"authorization": f"Bearer {server.key}"} if server.key else {}
        headers = {**request.headers, "content-type": "application/json", **key}
        url, sent = server_root(server.url), body | {"model": server.model or body.get("model")}
        return self._transport.open(replace(request, base_url=url, headers=headers, body=encode_body(sent)))
