"""The HTTP API: the cached routes, the rest of the model's API passed through, and the probes and metrics."""

import asyncio
import logging
import math
import re
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import ExitStack, nullcontext, suppress
from functools import partial

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from groundedcache.answers.pod_policy import Policy
from groundedcache.domain.verdict import Decision
from groundedcache.pipeline.admission import Arrival, Spool
from groundedcache.pipeline.call import Call, Options, RefusedError
from groundedcache.protocols.anthropic import ANTHROPIC
from groundedcache.protocols.body import BadRequest, encode_body, parse_request
from groundedcache.protocols.dialect import Dialect
from groundedcache.protocols.openai import OPENAI
from groundedcache.protocols.responses import RESPONSES
from groundedcache.resources.policy import Provider
from groundedcache.server.core import SidecarCore
from groundedcache.server.routes import COUNT_TOKENS, GENERATING, open_route, refusal
from groundedcache.telemetry import attributes, tracing
from groundedcache.upstream.headers import VIA, Caller, returned, would_change
from groundedcache.upstream.transport import UpstreamError

log = logging.getLogger(__name__)

CLIENT_SILENCE_SECONDS = 120
MODEL_METRICS_SECONDS, MODEL_METRICS_BYTES = 1.0, 8 * 2**20
_UNBUFFERED_BYTES = 16 * 1024
"""Only a longer reply can have to wait for its reader."""
_MAX_AGE = re.compile(r'(?<![\w-])max-age\s*=\s*"?([0-9]+)')
_VLLM_METRIC = re.compile(rb"^(?:# [A-Z]+ )?vllm:.*\n", re.MULTILINE)


def admin_routes(sidecar: SidecarCore) -> list[web.RouteDef]:
    async def metrics(_: web.Request) -> web.Response:
        return _metrics(sidecar.metrics())

    return [*_probes(), web.get("/metrics", metrics)]


def api_routes(sidecar: SidecarCore) -> list[web.RouteDef]:
    api = _Api(sidecar)
    return [
        *_probes(),
        web.get("/metrics", api.metrics),
        *(web.post(dialect.route, api.answering(dialect)) for dialect in (OPENAI, ANTHROPIC, RESPONSES)),
        web.route("*", "/{path:.*}", api.forward),
    ]


def _probes() -> list[web.RouteDef]:
    """The probes depend on nothing: a sidecar that is not ready takes vLLM's pod out of service."""

    async def alive(_: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    return [web.get("/healthz", alive), web.get("/readyz", alive)]


class _Api:
    def __init__(self, sidecar: SidecarCore) -> None:
        self._sidecar, self._pipeline, self._admission = sidecar, sidecar.pipeline, sidecar.pipeline.admission

    def answering(self, dialect: Dialect) -> Handler:
        async def answer(request: web.Request) -> web.StreamResponse:
            with tracing.span(f"POST {dialect.route}", kind=tracing.SpanKind.SERVER, parent=request.headers) as span:
                try:
                    response = await self._answer(dialect, request)
                except BadRequest as error:
                    response = _error(dialect, 400, str(error))
                except RefusedError as error:
                    response = _error(dialect, error.status, str(error))
                span.set_attribute("http.response.status_code", response.status)
                return response

        return answer

    async def forward(self, request: web.Request) -> web.StreamResponse:
        active, stats, asked = self._sidecar.state.active, self._sidecar.stats, request.rel_url.raw_path
        if not (route := open_route(request.method, asked, active.policy.spec.routes.pass_through)):
            stats.refused_routes += 1
            return _error(_dialect_of(request), 404, refusal(request.method, asked))
        stats.passed_through[route] += 1
        if route in GENERATING:
            stats.losses.note_route(route)
        with tracing.span(route, kind=tracing.SpanKind.SERVER, parent=request.headers), ExitStack() as stack:
            try:
                body = await self._receive(request, active.policy.limits.request_bytes, stack)
                if route == COUNT_TOKENS and not active.policy.disabled:
                    body = await self._as_sent(body, active.policy.provider, stack)
                caller, path = active.identify(_headers(request, active.policy)), request.rel_url.raw_path_qs
                sent = self._sidecar.forwarder.pass_through(active.policy, caller, request.method, path, body or None)
                async with sent as response:
                    return await _respond(request, response.status, returned(response.headers), response.pieces)
            except (RefusedError, UpstreamError) as error:
                return _error(_dialect_of(request), error.status, str(error))

    async def metrics(self, request: web.Request) -> web.StreamResponse:
        """Routers that balance by load scrape vLLM's metrics on the port that they call, so this one has those too."""
        policy, theirs = self._sidecar.state.active.policy, b""
        if "GET /metrics" in policy.spec.routes.pass_through:
            return await self.forward(request)
        if policy.provider == "vLLM" and VIA not in request.headers:
            with suppress(UpstreamError, TimeoutError):
                scrape = self._sidecar.forwarder.pass_through(policy, Caller({}, "", False), "GET", "/metrics", None)
                async with asyncio.timeout(MODEL_METRICS_SECONDS), scrape as response:
                    theirs = b"".join(_VLLM_METRIC.findall((await response.read(MODEL_METRICS_BYTES))[0]))
        return _metrics(theirs + self._sidecar.metrics())

    async def _answer(self, dialect: Dialect, request: web.Request) -> web.StreamResponse:
        state = self._sidecar.state
        with ExitStack() as stack:
            with self._pipeline.receiving(state.active):
                spool = await self._receive(request, state.active.policy.limits.request_bytes, stack)
                headers = _headers(request, state.active.policy)
            headers["content-type"] = "application/json"
            parse = partial(Call.parse, dialect, headers, _options(headers), request.rel_url.raw_query_string)
            async with self._pipeline.answer(state.active, Arrival(spool, parse)) as answer:
                labelled = [*answer.headers, *_labels(answer.decision, answer.prefix_version)]
                return await _respond(request, answer.status, labelled, answer.body)

    async def _receive(self, request: web.Request, limit: int, stack: ExitStack) -> Spool:
        """aiohttp decompresses as it goes, so the limit holds after decompression too."""
        content, size, spool = request.content, request.content_length or 0, self._admission.spool(stack)
        try:
            while size <= limit and not content.at_eof():
                if not (piece := content.read_nowait()):
                    async with asyncio.timeout(CLIENT_SILENCE_SECONDS):
                        piece = await content.readany()
                if (size := max(size, len(spool) + len(piece))) <= limit:
                    await spool.write(piece)
        except (web.RequestPayloadError, HttpProcessingError) as error:
            raise RefusedError(400, f"the body cannot be read: {' '.join(str(error).split())}") from error
        except TimeoutError as error:
            raise RefusedError(408, "the body did not arrive in time") from error
        if size > limit:
            raise RefusedError(413, f"the body is larger than the limit of {limit} bytes (spec.limits.requestBytes)")
        return spool

    async def _as_sent(self, spool: Spool, provider: Provider, stack: ExitStack) -> Spool:
        """Evidence is counted in the form that it is sent in. What does not parse is the upstream's to refuse."""

        def written(raw: bytes) -> bytes:
            with suppress(BadRequest):
                body = ANTHROPIC.accept(parse_request(raw))
                if (changed := ANTHROPIC.write_evidence(body, provider)) is not body:
                    return encode_body(changed)
            return raw

        async with self._admission.parsed(Arrival(spool, written)) as data:
            spool.close()
            return await self._admission.spooled(data, stack)


def _metrics(text: bytes) -> web.Response:
    return web.Response(body=text, headers={"content-type": CONTENT_TYPE_PLAIN_0_0_4})


async def _respond(
    request: web.Request, status: int, headers: Iterable[tuple[str, str]], body: bytes | AsyncIterator[bytes]
) -> web.StreamResponse:
    """Writes the whole reply before it returns, so that the request's bookkeeping comes after it."""
    is_whole = isinstance(body, bytes)
    response = (
        web.Response(status=status, headers=headers, body=body)
        if is_whole
        else web.StreamResponse(status=status, headers=headers)
    )
    try:
        await response.prepare(request)
        if isinstance(body, bytes):
            async with asyncio.timeout(CLIENT_SILENCE_SECONDS) if len(body) > _UNBUFFERED_BYTES else nullcontext():
                await response.write_eof()
            return response
        async for piece in body:
            async with asyncio.timeout(CLIENT_SILENCE_SECONDS):
                await response.write(piece)
    except (UpstreamError, TimeoutError) as error:
        # The status has been sent. Closing with no last chunk is what tells the caller that the reply is not whole.
        log.warning("a stream broke off: %s", str(error) or "the caller stopped reading")
        if request.transport:
            request.transport.close()
    except ConnectionError:
        log.debug("a caller hung up")
    return response


def _headers(request: web.Request, policy: Policy) -> dict[str, str]:
    if policy.mark and request.headers.get(VIA) == policy.mark:
        raise RefusedError(508, "spec.upstream.url leads back to this cache; with a targetRef, leave it out")
    headers: dict[str, str] = {}
    for name, value in request.headers.items():
        key = name.lower()
        if not value.isascii() and would_change(key, value):
            raise RefusedError(400, f"the header {key} is not UTF-8, so it cannot be passed on unchanged")
        headers[key] = f"{headers[key]}, {value}" if key in headers else value
    return headers


def _options(headers: Mapping[str, str]) -> Options:
    directives = headers.get("cache-control", "").lower()
    return Options(
        tenant=headers.get("x-groundedcache-tenant", ""),
        prefix=headers.get("x-groundedcache-prefix", ""),
        prefix_version=headers.get("x-groundedcache-prefix-version", ""),
        no_cache="no-cache" in directives,
        no_store="no-store" in directives,
        max_age=min(map(float, _MAX_AGE.findall(directives)), default=math.inf),
    )


def _labels(decision: Decision, prefix_version: str) -> list[tuple[str, str]]:
    reason = decision.reason.value
    if decision.checks and (check := attributes.telling_check(decision)):
        reason += f"; score={check.score:.4g}; threshold={check.threshold:.4g}"
    if decision.differs:
        reason += f"; differs={','.join(map(str, decision.differs))}"
    labels = (
        ("x-groundedcache", decision.outcome.value),
        ("x-groundedcache-reason", reason),
        ("x-groundedcache-entry", decision.entry_id),
        ("x-groundedcache-prefix-version", prefix_version),
    )
    return [(name, value) for name, value in labels if value]


def _dialect_of(request: web.Request) -> Dialect:
    return ANTHROPIC if "anthropic-version" in request.headers or request.path.startswith(ANTHROPIC.route) else OPENAI


def _error(dialect: Dialect, status: int, message: str) -> web.Response:
    return web.Response(status=status, body=dialect.error(status, message), content_type="application/json")
