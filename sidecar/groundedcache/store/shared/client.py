"""Qdrant's REST API over aiohttp. qdrant-client would take 45 MiB of memory and over twice the CPU for each call."""

import urllib.request
from typing import Any

import aiohttp
import orjson
from yarl import URL

from groundedcache.store.shared.causes import QdrantFault, refusal

Json = dict[str, Any]

_IDLE_SECONDS = 3
"""Qdrant closes a connection after five idle seconds."""
_HEADERS = {"Accept-Encoding": "identity", "Content-Type": "application/json"}
"""On a busy connection, Qdrant's compressed replies wait 40 ms for a delayed acknowledgement."""


class Client:
    def __init__(self, url: str, api_key: str | None) -> None:
        self._url, self._key = url.rstrip("/"), (api_key or "").removeprefix("\ufeff").strip()
        self._session: aiohttp.ClientSession | None = None

    async def call(self, method: str, path: str, request: Json | None = None) -> Any:
        """Returns the reply's `result`. The caller bounds its time and how many are open."""
        body = None if request is None else orjson.dumps(request)
        try:
            return await self._send(method, path, body)
        except aiohttp.ClientConnectorError:
            raise
        except (aiohttp.ClientConnectionError, aiohttp.ClientPayloadError):
            return await self._send(method, path, body)  # A kept connection had closed. Every call can be repeated.

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    async def _send(self, method: str, path: str, body: bytes | None) -> Any:
        self._session = self._session or self._connect()
        async with self._session.request(method, self._url + path, data=body, allow_redirects=False) as reply:
            content = await reply.read()
        if reply.status != 200:
            raise refusal(reply.status, content, reply.headers.get("retry-after"))
        return orjson.loads(content)["result"]

    def _connect(self) -> aiohttp.ClientSession:
        """Reads the proxy once, because aiohttp's `trust_env` would read it in a thread for every call."""
        if not (self._key.isascii() and self._key.isprintable()):
            raise QdrantFault("needs an API key (qdrant-api-key in the policy's Secret) that is one line of ASCII")
        try:
            url = URL(self._url)
        except ValueError as error:
            raise QdrantFault(f"is no address that store.qdrant.url can have: {error}") from error
        proxies = {} if urllib.request.proxy_bypass(url.host or "") else urllib.request.getproxies()
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=_IDLE_SECONDS),
            headers=_HEADERS | ({"api-key": self._key} if self._key else {}),
            timeout=aiohttp.ClientTimeout(),
            cookie_jar=aiohttp.DummyCookieJar(),
            proxy=proxies.get(url.scheme) or proxies.get("all"),
        )
