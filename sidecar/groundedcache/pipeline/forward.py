"""Calls to the model server: a caller's request, passed on unbuffered, and the cache's own small ones."""

import logging
import time
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, ExitStack, aclosing, suppress
from typing import NamedTuple

from groundedcache.answers.pod_policy import Policy
from groundedcache.domain.origin import Origin
from groundedcache.pipeline.call import Call
from groundedcache.pipeline.origins import Succession, origin_of_reply
from groundedcache.pipeline.prepare import Prepared, upstream_body
from groundedcache.pipeline.room import LARGEST_CACHED
from groundedcache.pipeline.shared_call import Head, Piece
from groundedcache.pipeline.spool import Spool
from groundedcache.protocols.body import BadRequest, Body, encode_body, parse_body
from groundedcache.protocols.dialect import Dialect, Reply
from groundedcache.telemetry import attributes, tracing
from groundedcache.telemetry.stats import Stats
from groundedcache.upstream.credentials import Acceptance, Credentials
from groundedcache.upstream.headers import VIA, Caller, returned
from groundedcache.upstream.response_store import ResponseStores, store_check
from groundedcache.upstream.transport import Request, Response, Transport, UpstreamError

log = logging.getLogger(__name__)

UNCOUNTED_BYTES = 16 * 1024
"""A rewritten body up to this size needs no room of its own."""


class Fresh(NamedTuple):
    """A whole, successful reply, and its plain JSON. It comes before the last part, so an instant repeat hits."""

    reply: Reply
    body: bytes
    origin: Origin | None = None
    """Set for a caller's request."""


class Forwarder:
    def __init__(
        self,
        transport: Transport,
        stats: Stats,
        *,
        sdk: Callable[[], Awaitable[Transport]] | None = None,
        own: Transport | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`sdk` gives the way to Anthropic's SDK. `own` carries the calls of `ask`, such as the judge's."""
        self._transport, self._sdk, self._own, self._stats = transport, sdk, own or transport, stats
        self._credentials, self._stores = Credentials(transport, clock), ResponseStores(transport, clock)
        self.succession = Succession()

    async def send(self, request: Prepared, *, plain: bool = False) -> AsyncGenerator[Head | Piece | Fresh]:
        """The caller's request, with whatever preparing it added. Closing hangs up. Raises UpstreamError.

        If it is refused, the evidence of earlier turns may have made it too long, and it is sent once more without.
        """
        async with aclosing(self._send(request, plain)) as parts:
            async for part in parts:
                if isinstance(part, Head) and part.status == 400 and request.carried and request.carried.lighten():
                    break
                yield part
            else:
                return
        request.outgoing = None
        async with aclosing(self._send(request, plain)) as parts:
            async for part in parts:
                yield part

    async def _send(self, request: Prepared, plain: bool) -> AsyncGenerator[Head | Piece | Fresh]:
        call, policy = request.call, request.policy
        transport = await self._sdk() if call.by_sdk and self._sdk else self._transport
        with ExitStack() as stack:
            body = (not plain and request.outgoing) or await outgoing(request, stack, plain=plain)
            if isinstance(body, Spool):  # No audit or retry will want these bytes again.
                body.sent_once = len(body) > LARGEST_CACHED and not (request.key or request.carried or call.by_sdk)
            sent, started = _request(policy, request.caller, "POST", _path(call), body), time.perf_counter()
            async with aclosing(_exchange(transport, sent, policy, call)) as parts:
                async for part in parts:
                    if isinstance(part, Response):
                        self._stats.upstream_statuses[part.status] += 1
                        self._credentials.observe(policy.upstream_url, request.caller.identity, part)
                        continue
                    if isinstance(part, Fresh):
                        origin = origin_of_reply(request, part.reply, time.perf_counter() - started)
                        self.succession.see(request.route_to_model, origin)
                        part = Fresh(part.reply, part.body, origin)
                        if request.prefix:
                            self._stats.record_prefix(call.options.prefix, part.reply.usage)
                    yield part

    async def regenerate(self, request: Prepared) -> str | None:
        """The model's answer now, if it gives one that could have been cached."""
        try:
            replies = [part.reply async for part in self.send(request, plain=True) if isinstance(part, Fresh)]
        except UpstreamError as error:
            log.info("an audit sample was lost: %s", error)
            return None
        return replies[0].text if replies and replies[0].reuse else None

    async def ask(self, policy: Policy, caller: Caller, dialect: Dialect, body: Body) -> Reply:
        """A plain request of the cache's own. Raises UpstreamError unless it succeeds."""
        call = Call(dialect, body, raw := dialect.encode(body), {})
        sent = _request(policy, caller.versioned(), "POST", dialect.route, raw)
        parts = _exchange(self._own, sent, policy, call, private=True)
        response, *rest = [part async for part in parts if isinstance(part, Response | Fresh)]
        assert isinstance(response, Response)
        if rest and isinstance(rest[0], Fresh):
            return rest[0].reply
        raise UpstreamError(response.status, f"the model server answered {response.status}")

    async def accepts(self, request: Prepared) -> Acceptance | None:
        policy, caller = request.policy, request.caller
        if accepted := self._credentials.fresh(policy.upstream_url, caller.identity, policy.credential_recheck):
            return accepted
        return await self._credentials.renew(caller.identity, _request(policy, caller.versioned(), "GET", "/v1/models"))

    async def would_store(self, request: Prepared) -> bool:
        """Whether the model server might keep this reply under its id, which it cannot do for a hit."""
        call, policy = request.call, request.policy
        return call.dialect.asks_to_store(call.body) and await self._stores.may_store(
            policy.upstream_url,
            call.model,
            lambda: _request(policy, request.caller, "POST", _path(call), store_check(call.model)),
        )

    def pass_through(
        self, policy: Policy, caller: Caller, method: str, path: str, body: bytes | Spool | None
    ) -> AbstractAsyncContextManager[Response]:
        """For routes that are never cached."""
        return self._transport.open(_request(policy, caller, method, path, body).traced())


async def outgoing(request: Prepared, stack: ExitStack, *, plain: bool = False) -> bytes | Spool:
    """The bytes for the model. New ones hold their room until `stack` closes. Raises UpstreamError."""
    call = request.call
    if not request.untouched:
        async with call.opened():
            body = await upstream_body(request, plain=plain)
            if body is not call.body:
                encoded = await call.work(call.dialect.encode, body)
                return encoded if len(encoded) <= UNCOUNTED_BYTES else await Spool.of(encoded, stack)
    return call.raw if isinstance(call.raw, bytes) else call.raw.spool


async def _exchange(
    transport: Transport, sent: Request, policy: Policy, call: Call, *, private: bool = False
) -> AsyncGenerator[Response | Head | Piece | Fresh]:
    """The response as it opens, then a head and any pieces, in a span that never holds the text of a `private` call."""
    dialect, limit = call.dialect, policy.limits.reply_bytes
    described = attributes.of_model_request(policy.provider, call.model)

    def fresh(body: Body, plain: bytes) -> Fresh:
        reply = dialect.read(body, call.body)
        span.set_attributes(attributes.of_model_reply(reply.model, reply.finish_reason, reply.usage))
        if policy.captures_content and not private and (turns := dialect.user_turns(call.body)):
            span.set_attributes(attributes.of_content(turns[-1][1], reply.text))
        return Fresh(reply, plain)

    with tracing.span(f"chat {call.model}", described, kind=tracing.SpanKind.CLIENT) as span:
        try:
            async with transport.open(sent.traced()) as response:
                yield response
                span.set_attributes(attributes.of_model_status(response.status))
                if response.status >= 400:
                    span.set_status(tracing.StatusCode.ERROR)
                start, whole = (b"", False) if response.is_stream else await response.read(limit)
                if not whole:
                    yield Head(response.status, returned(response.headers), None)
                    if start:
                        yield Piece(start)
                    assembler = dialect.assembler(limit) if response.is_stream and response.status == 200 else None
                    async for piece in response.pieces:
                        if not assembler:
                            yield Piece(piece)
                            continue
                        before = assembler.events
                        assembler.feed(piece)
                        passed = Piece(piece, assembler.events > before, assembler.error is not None)
                        if body := assembler.result():
                            assembler = None
                            yield fresh(body, encode_body(body))
                        yield passed
                    return
        except UpstreamError as error:
            span.set_attribute("error.type", "timeout" if error.status == 504 else "connection")
            raise
        with suppress(BadRequest):
            if response.status == 200 and (body := parse_body(start)):
                yield fresh(body, start)
    yield Head(response.status, returned(response.headers), start)  # By now the connection is back in its pool.


def _path(call: Call) -> str:
    return f"{call.dialect.route}?{call.query_string}" if call.query_string else call.dialect.route


def _request(policy: Policy, caller: Caller, method: str, path: str, body: bytes | Spool | None = None) -> Request:
    if not policy.upstream_url:
        raise UpstreamError(503, "this sidecar has no policy yet, and no --upstream-url to pass requests to")
    headers = {**caller.headers, VIA: policy.mark} if policy.mark else caller.headers
    return Request(method, policy.upstream_url, path, headers, policy.upstream_timeout, body)
