"""gRPC calls to Anthropic go through its SDK, which versions and retries them, since their callers have none."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from typing import Any

import anthropic
import httpx2

from groundedcache.upstream.http_transport import CONNECT_SECONDS, KEEPALIVE_SECONDS, MAX_CONNECTIONS
from groundedcache.upstream.network import Network
from groundedcache.upstream.transport import Request, Response, UpstreamError

RAW_RESPONSE_HEADER = "X-Stainless-Raw-Response"
"""With this, `with_streaming_response` tells the SDK to leave the reply unread."""


class AnthropicClients:
    """A client is bound to its proxy and authorities. One that an edit replaced is closed by a later call."""

    def __init__(self) -> None:
        self._clients: dict[Network, anthropic.AsyncAnthropic] = {}
        self._calls: list[Network] = []

    @asynccontextmanager
    async def open(self, request: Request, network: Network) -> AsyncIterator[Response]:
        async with AsyncExitStack() as stack:
            self._calls.append(network)
            stack.callback(self._calls.remove, network)
            await self.close(but_for=self._calls)
            if network not in self._clients:
                self._clients[network] = _new_client(network)
            try:
                with _translated():
                    # The SDK obeys retry-after without a cap, so its waits count against the timeout too.
                    async with asyncio.timeout(request.timeout):
                        response = await _post(self._clients[network].with_options(base_url=request.base_url), request)
            except anthropic.APIStatusError as error:
                response = error.response
            stack.push_async_callback(response.aclose)
            yield Response(response.status_code, response.headers.multi_items(), _pieces(response))

    async def close(self, but_for: Sequence[Network] = ()) -> None:
        for client in [self._clients.pop(old) for old in self._clients.keys() - but_for]:
            await client.close()


def _new_client(network: Network) -> anthropic.AsyncAnthropic:
    proxy = None
    if network.proxy:
        trust = network.trust if network.proxy.startswith("https:") else None
        proxy = httpx2.Proxy(network.proxy, headers=network.proxy_headers, ssl_context=trust)
    limits = httpx2.Limits(max_connections=MAX_CONNECTIONS, keepalive_expiry=KEEPALIVE_SECONDS)
    # With a transport given, httpx looks for no proxy in the environment, and with a key the SDK looks for no key.
    transport = httpx2.AsyncHTTPTransport(verify=network.trust or True, proxy=proxy, limits=limits)
    http = httpx2.AsyncClient(transport=transport)
    return anthropic.AsyncAnthropic(api_key="unused", open_telemetry=False, http_client=http)


async def _post(client: anthropic.AsyncAnthropic, request: Request) -> httpx2.Response:
    """The body goes as it is, since `messages.create` would hold several copies of it for the whole call."""
    body = request.body or b""
    headers = {"authorization": anthropic.omit, **request.headers, "content-length": str(len(body))}
    options: Any = {"headers": headers, "timeout": httpx2.Timeout(request.timeout, connect=CONNECT_SECONDS)}
    options["headers"][RAW_RESPONSE_HEADER] = "stream"
    reply: Any = await client.post(request.path, cast_to=object, content=body, options=options)
    response: httpx2.Response = reply.http_response
    return response


async def _pieces(response: httpx2.Response) -> AsyncIterator[bytes]:
    with _translated():
        async for piece in response.aiter_bytes():
            yield piece


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except (TimeoutError, anthropic.APITimeoutError, httpx2.TimeoutException) as error:
        raise UpstreamError(504, "Anthropic did not answer in time") from error
    except (anthropic.APIConnectionError, httpx2.HTTPError) as error:
        failure = error.__cause__ if isinstance(error, anthropic.APIConnectionError) else error
        # The other errors may quote a header.
        cause = failure if isinstance(failure, httpx2.NetworkError | httpx2.ProxyError) else type(failure).__name__
        raise UpstreamError(502, f"the connection to Anthropic failed: {cause}") from None
