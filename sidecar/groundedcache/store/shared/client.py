"""This client speaks Qdrant's REST API over aiohttp, and says why a call failed in words that name the remedy.

qdrant-client would take 45 MiB of memory and over twice the CPU for each call. A known cause has fixed words, since
Qdrant's own change from one reply to the next and each change would be logged.
"""

import asyncio
import re
import urllib.request
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any

import aiohttp
import orjson
from yarl import URL

Json = dict[str, Any]

CHORE_SECONDS = 12.0
"""A call that no request waits for may take this long. A hung node holds a write for 9.5 s, and it then succeeds."""
_STEPS = 10
_KEY = "the API key (qdrant-api-key in the policy's Secret)"
_LONGEST_PAUSE = 600.0
_MAX_CHARACTERS = 200
_IDLE_SECONDS = 3
"""Qdrant closes a connection after five idle seconds."""
_HEADERS = {"Accept-Encoding": "identity", "Content-Type": "application/json"}
"""On a busy connection, Qdrant's compressed replies wait 40 ms for a delayed acknowledgement."""


class QdrantFault(Exception):
    """Its text completes "Qdrant at URL ..."."""

    def __init__(self, text: str, status: int = 0, pause: float = 0) -> None:
        super().__init__(text)
        self.status = status
        self.pause = pause
        """Qdrant asked to be left alone for this many seconds."""

    @property
    def timed_out(self) -> bool:
        return isinstance(self.__cause__, TimeoutError)

    @property
    def is_about_setup(self) -> bool:
        """Tells whether the collection, or its vector or an index, may be missing."""
        return self.status == 404 or (self.status == 400 and bool(re.search("(?i)vector|index", str(self))))

    def limit_below(self, asked: int) -> int | None:
        """Returns the server's limit, if the call was refused for asking this many."""
        found = re.search(rf"\b{asked} > ([1-9]\d*)", str(self)) if self.status == 400 else None
        return int(found[1]) if found and int(found[1]) < asked else None


def _refusal(status: int, body: bytes, retry_after: str | None) -> QdrantFault:
    said = body.decode(errors="replace")
    with suppress(ValueError, KeyError, TypeError):
        said = str(orjson.loads(body)["status"]["error"])
    said, pause = " ".join(said.split())[:_MAX_CHARACTERS], 0.0
    if retry_after and retry_after.isdecimal():
        pause = min(float(retry_after), _LONGEST_PAUSE)
    if status == 401:
        text = f"refused {_KEY}. It compares keys exactly, so its own must not end in a newline"
    elif status == 403:
        text = f"does not allow this to {_KEY}, which may be read-only, expired or for another collection: {said}"
    elif status == 429:
        text = "is over its rate limit (write_rate_limit or read_rate_limit in the collection's strict mode)"
    elif "No space left" in said:
        text = "says that its disk is full, which stops deletes too: enlarge its volume"
    elif status == 507 and "memory" in said:
        text = "has reached its quota of memory: give it more"
    elif status == 507:
        text = (
            "has reached its quota of disk, which counts the whole filesystem. Deleting entries does not lift it: "
            "enlarge the volume until it is 5 points below the quota, or raise the quota"
        )
    else:
        text = f"answered {status}: {said}"
    return QdrantFault(text, status, pause)


def _explain(error: Exception) -> QdrantFault:
    if isinstance(error, TimeoutError):
        return QdrantFault("did not answer in time")
    if isinstance(error, aiohttp.ClientResponseError):
        return QdrantFault(
            "does not speak HTTP/1.1: store.qdrant.url needs the REST port, 6333, and not the gRPC port, 6334"
        )
    if isinstance(error, ValueError | KeyError | TypeError):
        return QdrantFault("gave a reply that is not Qdrant's: check store.qdrant.url")
    return QdrantFault(f"cannot be reached: {str(error)[:_MAX_CHARACTERS] or type(error).__name__}")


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
            raise _refusal(reply.status, content, reply.headers.get("retry-after"))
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


@contextmanager
def after(seconds: float, callback: Callable[[], object]) -> Iterator[None]:
    """Counts the time in steps, each a turn of the event loop, so that our own stall is not held against Qdrant."""
    loop = asyncio.get_running_loop()
    timer: asyncio.TimerHandle

    def step(left: int) -> None:
        nonlocal timer
        if left:
            timer = loop.call_later(seconds / _STEPS, step, left - 1)
        else:
            callback()

    timer = loop.call_later(seconds / _STEPS, step, _STEPS - 1)
    try:
        yield
    finally:
        timer.cancel()


@asynccontextmanager
async def within(seconds: float) -> AsyncIterator[None]:
    """Whatever goes wrong inside, it raises a QdrantFault."""
    try:
        async with asyncio.timeout(None) as deadline:
            with after(seconds, lambda: deadline.reschedule(0)):
                yield
    except QdrantFault:
        raise
    except Exception as error:  # aiohttp, asyncio and a reply that is not Qdrant's each raise their own kinds.
        raise _explain(error) from error
