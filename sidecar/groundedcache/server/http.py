"""The HTTP API: the cached routes, the rest of the model's API passed through, and the probes and metrics."""

import asyncio
import logging
import math
import re
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import ExitStack, suppress
from functools import partial

from aiohttp import web
from aiohttp.http import HttpProcessingError
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from groundedcache.answers.pod_policy import Policy
from groundedcache.domain.verdict import Decision
from groundedcache.pipeline.call import Call, Options, RefusedError
from groundedcache.pipeline.large_body import LargeBody, small_body, work_on
from groundedcache.pipeline.room import LARGEST_CACHED
from groundedcache.pipeline.spool import Spool
from groundedcache.protocols.anthropic import ANTHROPIC
from groundedcache.protocols.body import BadRequest, encode_body, parse_body
from groundedcache.protocols.dialect import Dialect
from groundedcache.protocols.openai import OPENAI
from groundedcache.protocols.responses import RESPONSES
from groundedcache.resources.policy import Provider
from groundedcache.server.core import SidecarCore
from groundedcache.server.routes import COUNT_TOKENS, GENERATING, open_route, refusal
from groundedcache.telemetry import tracing
from groundedcache.upstream.headers import VIA, returned, would_change
from groundedcache.upstream.transport import UpstreamError

log = logging.getLogger(__name__)

CLIENT_SILENCE_SECONDS = 120
_MAX_AGE = re.compile(r'(?<![\w-])max-age\s*=\s*"?([0-9]+)')
_OTHER_ROUTES = "other"
"""Names a route that the API has and the admin port lacks."""


def admin_routes(sidecar: SidecarCore) -> list[web.RouteDef]:
    """The probes depend on nothing: a sidecar that is not ready takes vLLM's pod out of service."""

    async def alive(_: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def metrics(request: web.Request) -> web.StreamResponse:
        added = sidecar.state.active.policy.spec.routes.pass_through
        if "GET /metrics" in added and _OTHER_ROUTES in request.app.router:
            return await _Api(sidecar).forward(request)
        return web.Response(body=sidecar.metrics(), headers={"content-type": CONTENT_TYPE_PLAIN_0_0_4})

    return [web.get("/healthz", alive), web.get("/readyz", alive), web.get("/metrics", metrics)]


def api_routes(sidecar: SidecarCore) -> list[web.RouteDef]:
    api = _Api(sidecar)
    return [
        *(web.post(dialect.route, partial(api.answer, dialect)) for dialect in (OPENAI, ANTHROPIC, RESPONSES)),
        web.route("*", "/{path:.*}", api.forward, name=_OTHER_ROUTES),
    ]


class _Api:
    def __init__(self, sidecar: SidecarCore) -> None:
        self._sidecar = sidecar

    async def answer(self, dialect: Dialect, request: web.Request) -> web.StreamResponse:
        with tracing.span(f"POST {dialect.route}", kind=tracing.SpanKind.SERVER, parent=request.headers) as span:
            try:
                with ExitStack() as stack:
                    call = await self._call(dialect, request, stack)
                    async with self._sidecar.pipeline.answer(self._sidecar.state.active, call) as answer:
                        headers = [*answer.headers, *_labels(answer.decision, answer.prefix_version)]
                        response = await _respond(request, answer.status, headers, answer.body)
            except BadRequest as error:
                response = _error(dialect, 400, str(error))
            except RefusedError as error:
                response = _error(dialect, error.status, str(error))
            span.set_attribute("http.response.status_code", response.status)
            return response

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
                body = await _read(request, active.policy.limits.request_bytes, stack)
                if route == COUNT_TOKENS and not active.policy.disabled:
                    body = await _as_sent(body, active.policy.provider, stack)
                body.sent_once = len(body) > LARGEST_CACHED
                caller, path = active.identify(_headers(request, active.policy)), request.rel_url.raw_path_qs
                sent = self._sidecar.forwarder.pass_through(active.policy, caller, request.method, path, body or None)
                async with sent as response:
                    return await _respond(request, response.status, returned(response.headers), response.pieces)
            except (RefusedError, UpstreamError) as error:
                return _error(_dialect_of(request), error.status, str(error))

    async def _call(self, dialect: Dialect, request: web.Request, stack: ExitStack) -> Call:
        spool = await _read(request, self._sidecar.state.active.policy.limits.request_bytes, stack)
        headers = _headers(request, self._sidecar.state.active.policy)
        headers["content-type"] = "application/json"
        rest = (headers, _options(headers), request.rel_url.raw_query_string)
        if (raw := small_body(spool)) is None:
            return Call(dialect, {}, LargeBody(dialect, spool), *rest)
        return Call(dialect, dialect.accept(parse_body(raw)), raw, *rest)


async def _read(request: web.Request, limit: int, stack: ExitStack) -> Spool:
    """aiohttp decompresses as it goes, so the limit holds after decompression too."""
    content, declared = request.content, request.content_length or 0
    spool = stack.enter_context(Spool(limit if "content-encoding" in request.headers else declared or limit))
    try:
        while declared <= limit and not content.at_eof():
            if not (piece := content.read_nowait()):
                async with asyncio.timeout(CLIENT_SILENCE_SECONDS):
                    piece = await content.readany()
            if (declared := max(declared, len(spool) + len(piece))) <= limit and piece:
                await spool.write(piece)
    except (web.RequestPayloadError, HttpProcessingError) as error:
        raise RefusedError(400, f"the body cannot be read: {' '.join(str(error).split())}") from error
    except TimeoutError as error:
        raise RefusedError(408, "the body did not arrive in time") from error
    if declared > limit:
        raise RefusedError(413, f"the body is larger than the limit of {limit} bytes (spec.limits.requestBytes)")
    spool.end()
    return spool


async def _as_sent(spool: Spool, provider: Provider, stack: ExitStack) -> Spool:
    """Evidence is counted in the form that it is sent in. What does not parse is the upstream's to refuse."""
    large = LargeBody(ANTHROPIC, spool)
    with suppress(BadRequest):
        (await large.survey()).check()
        async with large.opened():
            written = await work_on(spool, ANTHROPIC.write_evidence, large.body, provider)
            if written is not large.body:
                return await Spool.of(await work_on(spool, encode_body, written), stack)
    return spool


async def _respond(
    request: web.Request, status: int, headers: Iterable[tuple[str, str]], body: bytes | AsyncIterator[bytes]
) -> web.StreamResponse:
    if isinstance(body, bytes):
        return web.Response(status=status, headers=headers, body=body)
    response = web.StreamResponse(status=status, headers=headers)
    try:
        await response.prepare(request)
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
    if failed := next((check for check in decision.checks if not check.passed), None):
        reason += f"; score={failed.score:.4g}; threshold={failed.threshold:.4g}"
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
