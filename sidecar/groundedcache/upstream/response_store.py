"""Finds out whether the model server stores responses, in which case a caller may name a response's id later.

The id of a hit names nothing on the server. That is no loss where the server's own ids name nothing either, as on vLLM
unless it is told to store. vLLM says so only when it refuses a background request, so that is what it is sent. The
request also follows a response that does not exist, so a server that does store refuses it too, and generates nothing.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from cachetools import TTLCache

from groundedcache.protocols.body import encode_body, parse_body
from groundedcache.protocols.sse import MALFORMED
from groundedcache.telemetry import attributes, tracing
from groundedcache.upstream.credentials import CHECK_SECONDS
from groundedcache.upstream.transport import Request, Transport, UpstreamError

RECHECK_SECONDS = 60
_MOST_MODELS = 256
_STORE_SWITCH = b"VLLM_ENABLE_RESPONSES_API_STORE"


def store_check(model: str) -> bytes:
    unanswerable = {"store": True, "background": True, "previous_response_id": "resp_groundedcache_store_check"}
    return encode_body({"model": model, "input": ".", "max_output_tokens": 16, **unanswerable})


class ResponseStores:
    def __init__(self, transport: Transport, clock: Callable[[], float]) -> None:
        self._transport = transport
        self._checks: TTLCache[tuple[str, str], asyncio.Task[bool]] = TTLCache(_MOST_MODELS, RECHECK_SECONDS, clock)

    async def may_store(self, base_url: str, model: str, check: Callable[[], Request]) -> bool:
        """Gives True unless the server has lately said otherwise. `check` makes the request with `store_check`."""
        key = (base_url, model)
        if not (task := self._checks.get(key)):
            task = self._checks[key] = asyncio.create_task(self._check(key, check))
        return await asyncio.shield(task)

    async def _check(self, key: tuple[str, str], check: Callable[[], Request]) -> bool:
        with tracing.span("check response store", kind=tracing.SpanKind.CLIENT) as span:
            try:
                async with asyncio.timeout(CHECK_SECONDS), self._transport.open(check().traced()) as response:
                    refusal, _ = await response.read(2**16)
            except (UpstreamError, TimeoutError):
                return True
            span.set_attributes(attributes.of_model_status(response.status))
            if response.status in (401, 403):  # One caller's bad key says nothing to the others.
                self._checks.pop(key, None)
            return not (response.status == 400 and _refuses_background(refusal))


def _refuses_background(refusal: bytes) -> bool:
    """Both of vLLM's frontends name the field in `param`. A gateway drops that, but quotes the switch's name."""
    with suppress(*MALFORMED):
        if parse_body(refusal)["error"]["param"] == "background":
            return True
    return _STORE_SWITCH in refusal
