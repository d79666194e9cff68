"""The sidecar asks a model server three things of its own accord, and none of them makes it generate a token."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache, TTLCache
from opentelemetry import trace
from pydantic import BaseModel, Field, ValidationError

from groundedcache.protocols.body import encode_body, parse_body
from groundedcache.protocols.sse import MALFORMED
from groundedcache.telemetry import attributes, tracing
from groundedcache.upstream.transport import Request, Response, Transport, UpstreamError

CHECK_SECONDS, RETRY_SECONDS, RECHECK_SECONDS = 3, 5, 60
MAX_CALLERS, _MOST_MODELS = 50_000, 256
_MOST_BYTES = 8 * 2**20
_STORE_SWITCH = b"VLLM_ENABLE_RESPONSES_API_STORE"


class Fetched(NamedTuple):
    status: int
    headers: Sequence[tuple[str, str]] = ()
    body: bytes = b""


async def fetch(transport: Transport, request: Request, seconds: float = CHECK_SECONDS) -> Fetched:
    """Makes a small call under the current span. A server that gives no reply in time counts as answering 503."""
    with suppress(UpstreamError, TimeoutError):
        async with asyncio.timeout(seconds), transport.open(request.traced()) as response:
            trace.get_current_span().set_attributes(attributes.of_model_status(response.status))
            return Fetched(response.status, response.headers, (await response.read(_MOST_BYTES))[0])
    return Fetched(503)


class Acceptance(NamedTuple):
    time: float
    cors: tuple[tuple[str, str], ...]
    """These are the upstream's CORS headers for this caller, which a browser needs on a hit too."""


class Credentials:
    """A hit skips the upstream's authentication, so a caller gets hits only while the upstream is known to accept it.

    Some servers list their models to anyone. So once a caller is refused, only a model's answer restores its hits.
    """

    def __init__(self, transport: Transport, clock: Callable[[], float]) -> None:
        self._transport, self._clock = transport, clock
        self._accepted: LRUCache[tuple[str, str], Acceptance | None] = LRUCache(MAX_CALLERS)
        """The key is the upstream's URL and the caller's hash. None stands for a caller that was refused."""
        self._checks: dict[tuple[str, str], asyncio.Task[Acceptance | None]] = {}

    def observe(self, key: tuple[str, str], response: Response | Fetched) -> None:
        if response.status == 200:
            cors = tuple(header for header in response.headers if header[0].lower().startswith("access-control-"))
            self._accepted[key] = Acceptance(self._clock(), cors)
        elif response.status in (401, 403):
            self._accepted[key] = None

    async def accepts(self, key: tuple[str, str], max_age: float, check: Callable[[], Request]) -> Acceptance | None:
        """Sends `check` if the last acceptance is too old. Concurrent checks of one caller share a call."""
        if (accepted := self._accepted.get(key)) and self._clock() - accepted.time < max_age:
            return accepted
        if self._is_refused(key):
            return None
        if key not in self._checks:
            self._checks[key] = asyncio.create_task(self._check(key, check()))
            self._checks[key].add_done_callback(lambda _: self._checks.pop(key))
        return await asyncio.shield(self._checks[key])

    async def _check(self, key: tuple[str, str], request: Request) -> Acceptance | None:
        with tracing.span("GET /v1/models", kind=tracing.SpanKind.CLIENT):
            response = await fetch(self._transport, request)
        if response.status != 200 or self._is_refused(key):
            return None
        self.observe(key, response)
        return self._accepted[key]

    def _is_refused(self, key: tuple[str, str]) -> bool:
        return key in self._accepted and not self._accepted[key]


class ResponseStores:
    """A server that stores responses lets a caller name one's id later, and the id of a hit names nothing there.

    vLLM says that it stores nothing only when it refuses a background request, so that is what it is sent. The request
    also follows a response that does not exist, so a server that does store refuses it too.
    """

    def __init__(self, transport: Transport, clock: Callable[[], float]) -> None:
        self._transport = transport
        self._checks: TTLCache[tuple[str, str], asyncio.Task[bool]] = TTLCache(_MOST_MODELS, RECHECK_SECONDS, clock)

    async def may_store(self, base_url: str, model: str, post: Callable[[bytes], Request]) -> bool:
        """Gives True unless the server has lately said otherwise. `post` makes a request of a body."""
        if not (task := self._checks.get(key := (base_url, model))):
            task = self._checks[key] = asyncio.create_task(self._check(key, post))
        return await asyncio.shield(task)

    async def _check(self, key: tuple[str, str], post: Callable[[bytes], Request]) -> bool:
        unanswerable = {"store": True, "background": True, "previous_response_id": "resp_groundedcache_store_check"}
        body = encode_body({"model": key[1], "input": ".", "max_output_tokens": 16, **unanswerable})
        with tracing.span("check response store", kind=tracing.SpanKind.CLIENT):
            response = await fetch(self._transport, post(body))
        if response.status in (401, 403):  # One caller's bad key says nothing to the others.
            self._checks.pop(key, None)
        return not (response.status == 400 and _refuses_background(response.body))


def _refuses_background(refusal: bytes) -> bool:
    """Both of vLLM's frontends name the field in `param`. A gateway drops that, but quotes the switch's name."""
    with suppress(*MALFORMED):
        if parse_body(refusal)["error"]["param"] == "background":
            return True
    return _STORE_SWITCH in refusal


class _Listed(BaseModel):
    id: str = Field(max_length=512)
    max_model_len: int | None = Field(default=None, gt=0, lt=2**31)
    """It is None for a LoRA adapter, and from a server that is not vLLM."""


class _Listing(BaseModel):
    data: list[_Listed] = Field(max_length=4096)


async def context_lengths(transport: Transport, request: Request) -> AsyncIterator[dict[str, int]]:
    """Keeps asking a vLLM for its models' context lengths, which prefixes are planned to fit.

    A sidecar starts before its vLLM, and may outlive it. A key that was refused is not offered again.
    """
    by_model: dict[str, int] = {}
    while True:
        response = await fetch(transport, request)
        with suppress(ValidationError):
            listed = _Listing.model_validate_json(response.body).data
            by_model = {model.id: model.max_model_len for model in listed if model.max_model_len}
        yield by_model
        if response.status in (401, 403):
            return
        await asyncio.sleep(RETRY_SECONDS if response.status >= 500 else RECHECK_SECONDS)
