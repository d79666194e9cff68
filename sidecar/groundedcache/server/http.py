"""The HTTP API serves the cached routes, the probes and the metrics, and passes the rest of the model's API on."""

import asyncio
import logging
import math
import re
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import ExitStack, nullcontext, suppress
from functools import partial

from aiohttp import web
from aiohttp.http import HttpProcessingError
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from groundedcache.answers.pod_policy import Policy
from groundedcache.domain.verdict import Decision
from groundedcache.pipeline.admission import Arrival, Spool
from groundedcache.pipeline.call import Call, Options, RefusedError
from groundedcache.pipeline.forward import request_to
from groundedcache.protocols.anthropic import ANTHROPIC
from groundedcache.protocols.body import BadRequest, encode_body, parse_request
from groundedcache.protocols.dialect import Dialect
from groundedcache.protocols.openai import OPENAI
from groundedcache.protocols.responses import RESPONSES
from groundedcache.resources.policy import Provider
from groundedcache.server.core import SidecarCore
from groundedcache.server.exposition import exposition
from groundedcache.server.routes import COUNT_TOKENS, GENERATING, open_route, refusal
from groundedcache.state.active import Active
from groundedcache.telemetry import attributes, tracing
from groundedcache.upstream.checks import fetch
from groundedcache.upstream.headers import VIA, Caller, returned, would_change
from groundedcache.upstream.transport import UpstreamError

log = logging.getLogger(__name__)

CLIENT_SILENCE_SECONDS = 120
MODEL_METRICS_SECONDS = 1.0
_UNBUFFERED_BYTES = 16 * 1024
"""Only a longer reply can have to wait for its reader."""
_MAX_AGE = re.compile(r'(?<![\w-])max-age\s*=\s*"?([0-9]+)')
_VLLM_METRIC = re.compile(rb"^(?:# [A-Z]+ )?vllm:.*\n", re.MULTILINE)


def routes(sidecar: SidecarCore, *, with_api: bool) -> list[web.RouteDef]:
    """The probes depend on nothing, since a sidecar that is not ready takes vLLM's pod out of service."""

    async def alive(_: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    found = [web.get("/healthz", alive), web.get("/readyz", alive)]
    found.append(web.get("/metrics", partial(_metrics, sidecar, with_api)))
    if with_api:
        found += (web.post(each.route, partial(_answer, sidecar, each)) for each in (OPENAI, ANTHROPIC, RESPONSES))
        found.append(web.route("*", "/{path:.*}", partial(_pass_through, sidecar)))
    return found


async def _answer(sidecar: SidecarCore, dialect: Dialect, request: web.Request) -> web.StreamResponse:
    state, pipeline = sidecar.state, sidecar.pipeline
    with tracing.span(f"POST {dialect.route}", kind=tracing.SpanKind.SERVER, parent=request.headers) as span:
        try:
            with ExitStack() as stack:
                with pipeline.receiving(state.active):
                    spool = await _receive(request, state.active, stack)
                    headers = _headers(request, state.active.policy)
                headers["content-type"] = "application/json"
                parse = partial(Call.parse, dialect, headers, _options(headers), request.rel_url.raw_query_string)
                async with pipeline.answer(state.active, Arrival(spool, parse)) as answer:
                    labelled = [*answer.headers, *_labels(answer.decision, answer.prefix_version)]
                    response = await _respond(request, answer.status, labelled, answer.body)
        except (BadRequest, RefusedError) as error:
            response = _error(dialect, error.status if isinstance(error, RefusedError) else 400, str(error))
        span.set_attribute("http.response.status_code", response.status)
        return response


async def _pass_through(sidecar: SidecarCore, request: web.Request) -> web.StreamResponse:
    active, stats, asked = sidecar.state.active, sidecar.runtime.stats, request.rel_url.raw_path
    dialect = ANTHROPIC if "anthropic-version" in request.headers or asked.startswith(ANTHROPIC.route) else OPENAI
    if not (route := open_route(request.method, asked, active.policy.spec.routes.pass_through)):
        stats.refused_routes += 1
        return _error(dialect, 404, refusal(request.method, asked))
    stats.passed_through[route] += 1
    if route in GENERATING:
        stats.losses.note_route(route)
    with tracing.span(route, kind=tracing.SpanKind.SERVER, parent=request.headers), ExitStack() as stack:
        try:
            body = await _receive(request, active, stack)
            if route == COUNT_TOKENS and not active.policy.disabled:
                async with Arrival(body, partial(_as_sent, active.policy.provider)).parsed() as data:
                    body.close()
                    await body.write(data)
                del data
            caller, path = active.identify(_headers(request, active.policy)), request.rel_url.raw_path_qs
            sent = request_to(active.policy, caller, request.method, path, body or None)
            async with sidecar.http.open(sent.traced()) as response:
                return await _respond(request, response.status, returned(response.headers), response.pieces)
        except (RefusedError, UpstreamError) as error:
            return _error(dialect, error.status, str(error))


async def _metrics(sidecar: SidecarCore, with_models: bool, request: web.Request) -> web.StreamResponse:
    """Routers that balance by load scrape vLLM's metrics on the port that they call, so that port has those too."""
    policy, theirs = sidecar.state.active.policy, b""
    if with_models and "GET /metrics" in policy.spec.routes.pass_through:
        return await _pass_through(sidecar, request)
    if with_models and policy.provider == "vLLM" and policy.upstream_url and VIA not in request.headers:
        scrape = request_to(policy, Caller({}, "", False), "GET", "/metrics")
        theirs = b"".join(_VLLM_METRIC.findall((await fetch(sidecar.http, scrape, MODEL_METRICS_SECONDS)).body))
    return web.Response(body=theirs + exposition(sidecar), headers={"content-type": CONTENT_TYPE_PLAIN_0_0_4})


async def _receive(request: web.Request, active: Active, stack: ExitStack) -> Spool:
    """aiohttp decompresses as it goes, so the limit holds after decompression too."""
    content, size, limit = request.content, request.content_length or 0, active.policy.limits.request_bytes
    spool = Spool(active.runtime, stack)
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


def _as_sent(provider: Provider, raw: bytes) -> bytes:
    """Evidence is counted in the form that it is sent in. What does not parse is the upstream's to refuse."""
    with suppress(BadRequest):
        body = ANTHROPIC.accept(parse_request(raw))
        if (changed := ANTHROPIC.write_evidence(body, provider)) is not body:
            return encode_body(changed)
    return raw


async def _respond(
    request: web.Request, status: int, headers: Iterable[tuple[str, str]], body: bytes | AsyncIterator[bytes]
) -> web.StreamResponse:
    """Writes the whole reply before it returns, so that the request's bookkeeping comes after it."""
    kind = partial(web.Response, body=body) if isinstance(body, bytes) else web.StreamResponse
    response = kind(status=status, headers=headers)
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


def _error(dialect: Dialect, status: int, message: str) -> web.Response:
    return web.Response(status=status, body=dialect.error(status, message), content_type="application/json")
