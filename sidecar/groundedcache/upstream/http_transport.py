"""This transport adds nothing to a proxied request, and never sends one twice."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import lru_cache
from importlib import import_module
from ipaddress import ip_address
from typing import Any

import aiohttp
from aiohttp.abc import AbstractStreamWriter
from yarl import URL

from groundedcache.upstream.headers import MAX_HEADER_BYTES
from groundedcache.upstream.network import Network
from groundedcache.upstream.transport import Request, Response, Spooled, UpstreamError

CONNECT_SECONDS = 10
# vLLM closes a connection that has been idle for 5 s, and a POST sent into that closing would be lost.
KEEPALIVE_SECONDS = 4
MAX_CONNECTIONS = 4096
READ_BUFFER_BYTES = 32 * 1024


class HttpTransport:
    def __init__(self) -> None:
        self.network = Network()
        self._sdk: Any = None
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=MAX_CONNECTIONS, keepalive_timeout=KEEPALIVE_SECONDS),
            cookie_jar=aiohttp.DummyCookieJar(),  # One caller's cookies must not reach the upstream as another's.
            headers={"accept-encoding": "identity"},
            max_field_size=MAX_HEADER_BYTES,
            read_bufsize=READ_BUFFER_BYTES,
        )

    @asynccontextmanager
    async def open(self, request: Request) -> AsyncIterator[Response]:
        if request.by_sdk:
            if not self._sdk:  # The SDK takes a second to import, and most sidecars never need it.
                module = await asyncio.to_thread(import_module, "groundedcache.upstream.anthropic_sdk")
                self._sdk = self._sdk or module.AnthropicClients()
            async with self._sdk.open(request, self.network) as answered:
                yield answered
            return
        with _translated():
            response = await self._send(request)
        async with response:
            if response.status == 407:
                raise UpstreamError(502, "the proxy answered 407")
            yield Response(response.status, list(response.headers.items()), _pieces(response))

    async def close(self) -> None:
        await self._session.close()
        if self._sdk:
            await self._sdk.close()

    async def _send(self, request: Request) -> aiohttp.ClientResponse:
        network, headers, body = self.network, request.headers, request.body
        for_proxy = network.proxy_headers
        if for_proxy and request.base_url.startswith("http:"):  # With no tunnel, the proxy reads the request itself.
            headers, for_proxy = {**headers, **for_proxy}, None
        if may_be_service(request.base_url):
            headers = {**headers, "connection": "close"}
        is_brief = body is None or (isinstance(body, bytes) and len(body) <= READ_BUFFER_BYTES)
        return await self._session.request(
            request.method,
            URL(request.base_url + request.path, encoded=True),
            headers=headers,
            data=body if is_brief or body is None else _Upload(body, request.timeout),
            allow_redirects=False,
            proxy=network.proxy or None,
            proxy_headers=for_proxy,
            ssl=network.trust or True,
            timeout=aiohttp.ClientTimeout(
                connect=request.timeout, sock_connect=CONNECT_SECONDS, sock_read=request.timeout
            ),
        )


@lru_cache(maxsize=16)
def may_be_service(base_url: str) -> bool:
    """A Service chooses a pod for each connection, so only a connection for each request spreads them over its pods.

    Connections are kept alive to this machine, which is no Service, and to a hosted API, where a handshake is dear.
    """
    url = URL(base_url)
    host = url.host or ""
    with suppress(ValueError):
        return not (address := ip_address(host)).is_loopback and (url.scheme == "http" or address.is_private)
    return host != "localhost" and (url.scheme == "http" or "." not in host or "svc" in host.split("."))


class _Upload(aiohttp.Payload):
    """A long upload gives up on a server that stops reading. aiohttp's own timeouts start only after it."""

    _autoclose = True

    def __init__(self, body: bytes | Spooled, timeout: float) -> None:
        super().__init__(body)
        self._size, self._timeout = len(body), timeout

    async def write(self, writer: AbstractStreamWriter) -> None:
        async for piece in _whole(self._value) if isinstance(self._value, bytes) else self._value:
            async with asyncio.timeout(self._timeout):
                await writer.write(piece)

    def decode(self, encoding: str = "utf-8", errors: str = "strict") -> str:
        raise TypeError("an upload is only written")


async def _whole(body: bytes) -> AsyncIterator[bytes]:
    yield body


async def _pieces(response: aiohttp.ClientResponse) -> AsyncIterator[bytes]:
    with _translated():
        async for piece in response.content.iter_any():
            yield piece


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except TimeoutError as error:
        raise UpstreamError(504, "the model server did not answer in time") from error
    except aiohttp.ClientHttpProxyError as error:
        raise UpstreamError(502, f"the proxy answered {error.status}") from None
    except aiohttp.ClientError as error:
        # aiohttp's other errors may quote the headers that it was reading.
        cause = error if isinstance(error, OSError) else type(error).__name__
        raise UpstreamError(502, f"the connection to the model server failed: {cause}") from None
