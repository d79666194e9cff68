"""Calls to the model server: a caller's request, passed on unbuffered, and the cache's own small ones."""

import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from groundedcache.answers.pod_policy import Policy
from groundedcache.background import OverloadedError
from groundedcache.domain.origin import Origin
from groundedcache.domain.verdict import Reason
from groundedcache.pipeline.admission import Admission, Spool
from groundedcache.pipeline.call import Call, RefusedError
from groundedcache.pipeline.origins import Succession, origin_of_reply
from groundedcache.pipeline.plan import Plan
from groundedcache.pipeline.rewriters import Conversation, rewrite
from groundedcache.protocols.body import BadRequest, Body, encode_body, parse_body
from groundedcache.protocols.dialect import Dialect, Reply
from groundedcache.telemetry import attributes, tracing
from groundedcache.telemetry.stats import Stats
from groundedcache.upstream.credentials import Acceptance, Credentials
from groundedcache.upstream.headers import VIA, Caller, returned
from groundedcache.upstream.response_store import ResponseStores, store_check
from groundedcache.upstream.transport import Request, Response, Transport, UpstreamError

log = logging.getLogger(__name__)

_UNCOUNTED_GROWTH = 16 * 1024
"""A rewritten body that has grown by more is held in a spool, where it counts against the budget."""


class Head(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes | None
    """Is None if the body follows in pieces."""


class Piece(NamedTuple):
    data: bytes
    advances: bool = False
    """It ends an event of the answer. A ping or a comment does not."""
    failed: bool = False


@dataclass(frozen=True)
class Fresh:
    """A whole, successful reply. It is read only when asked, which is usually after the caller has it."""

    plan: Plan
    """The plan as it was sent, which may have lost its earlier evidence or its key on the way."""
    parsed: Body
    body: bytes
    """The reply as plain JSON, even if it was streamed."""
    seconds: float

    @cached_property
    def reply(self) -> Reply:
        return self.plan.call.dialect.read(self.parsed, self.plan.call.body)

    @cached_property
    def origin(self) -> Origin:
        return origin_of_reply(self.plan, self.reply, self.seconds)


Emit = Callable[[Head | Piece], Awaitable[None]]
OnWhole = Callable[[Fresh], Awaitable[None]]


class Forwarder:
    def __init__(
        self,
        transport: Transport,
        stats: Stats,
        *,
        sdk: Callable[[], Awaitable[Transport]] | None = None,
        own: Transport | None = None,
        admission: Admission | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`sdk` gives the way to Anthropic's SDK. `own` carries the calls of `ask`, such as the judge's."""
        self._transport, self._sdk, self._own, self._stats = transport, sdk, own or transport, stats
        self._credentials, self._stores = Credentials(transport, clock), ResponseStores(transport, clock)
        self.admission, self.succession = admission or Admission(), Succession()

    async def send(self, plan: Plan, emit: Emit, on_whole: OnWhole, *, plain: bool = False) -> None:
        """Sends the caller's request and emits the reply. Cancelling hangs up. Raises UpstreamError.

        `on_whole` is awaited before the last part of a whole reply is emitted. A request that gets 400
        is sent once more without the evidence of its earlier turns, which may have made it too long.
        """
        call, policy = plan.call, plan.policy
        transport = await self._sdk() if call.by_sdk and self._sdk else self._transport
        with ExitStack() as stack:
            plan, payload = await self.payload(plan, stack, plain=plain)
            request, started = _request(policy, plan.caller, "POST", _path(call), payload), time.perf_counter()
            async with _opened(transport, request, policy, call, plain=plain) as (response, span):

                async def whole(body: Body, as_json: bytes) -> None:
                    fresh = Fresh(plan, body, as_json, time.perf_counter() - started)
                    if span.is_recording():
                        _describe(fresh, span)
                    await on_whole(fresh)

                self._stats.upstream_statuses[response.status] += 1
                self._credentials.observe(policy.upstream_url, plan.caller.identity, response)
                lighter = response.status == 400 and not plan.payload and plan.conversation.lightened()
                last = None if lighter else await _relay(response, call, policy.limits.reply_bytes, emit, whole, span)
        if lighter:
            await self.send(replace(plan, conversation=lighter), emit, on_whole, plain=plain)
        elif last:
            await emit(last)  # By now the connection is back in its pool.

    async def payload(self, plan: Plan, stack: ExitStack, *, plain: bool = False) -> tuple[Plan, bytes | Spool]:
        """Gives the bytes for the model, and the plan that they follow. Raises UpstreamError.

        If rewriting fails, the request goes as it came, unless the model would then lack its prefix or evidence.
        """
        if plan.payload:
            return plan, plan.payload
        call = plan.call
        if plan.policy.disabled and not call.built:
            return plan, call.raw
        try:
            body = call.dialect.streamed(call.body, False) if plain else call.body
            if (body := await rewrite(plan.active, call, plan.conversation, body)) is call.body:
                return plan, call.raw
            data = await call.work(call.dialect.encode, body)
            is_counted = len(data) <= len(call.raw) + _UNCOUNTED_GROWTH
            return plan, data if is_counted else await self.admission.spooled(data, stack)
        except (OverloadedError, RefusedError) as error:
            raise UpstreamError(503, str(error)) from error
        except Exception as error:
            log.exception("a request was not rewritten")
            if plain or call.built or call.options.prefix or call.body.get("documents"):
                raise UpstreamError(502, "the sidecar could not add this request's prefix or evidence") from error
            return replace(plan.without_key(Reason.INTERNAL_ERROR), conversation=Conversation()), call.raw

    async def regenerate(self, plan: Plan) -> str | None:
        """Gives the model's answer now, if it is one that could have been cached. Only `stream` is changed."""
        replies: list[Reply] = []

        async def on_whole(fresh: Fresh) -> None:
            self.note(fresh, is_audit=True)
            replies.append(fresh.reply)

        try:
            await self.send(plan, _to_nobody, on_whole, plain=True)
        except UpstreamError as error:
            log.info("an audit sample was lost: %s", error)
        return replies[0].text if replies and replies[0].reuse else None

    async def ask(self, policy: Policy, caller: Caller, dialect: Dialect, body: Body, query: str = "") -> Reply:
        """Sends a plain request of the cache's own, whose text no span holds. Raises UpstreamError unless it works."""
        call = Call(dialect, body, dialect.encode(body), {}, query_string=query)
        request = _request(policy, caller.versioned(), "POST", _path(call), call.raw)
        async with _opened(self._own, request, policy, call) as (response, span):
            data, _ = await response.read(policy.limits.reply_bytes)
            if response.status != 200 or not (answered := _parsed(data)):
                raise UpstreamError(response.status, f"the model server answered {response.status}")
            reply = dialect.read(answered)
            span.set_attributes(attributes.of_model_reply(reply.model, reply.finish_reason, reply.usage))
            return reply

    def charge(self, origin: Origin) -> None:
        """Takes a call of the cache's own off the savings."""
        self._stats.balance.checked(origin)

    async def accepts(self, plan: Plan) -> Acceptance | None:
        """Tells whether the model server is known to accept the caller's credential, and asks it if need be."""
        policy, caller = plan.policy, plan.caller
        if accepted := self._credentials.fresh(policy.upstream_url, caller.identity, policy.credential_recheck):
            return accepted
        return await self._credentials.renew(caller.identity, _request(policy, caller.versioned(), "GET", "/v1/models"))

    async def would_store(self, plan: Plan) -> bool:
        """Tells whether the model server might keep this reply under its id, which it cannot do for a hit."""
        call, policy = plan.call, plan.policy
        return call.dialect.asks_to_store(call.body) and await self._stores.may_store(
            policy.upstream_url,
            call.model,
            lambda: _request(policy, plan.caller, "POST", _path(call), store_check(call.model)),
        )

    def pass_through(
        self, policy: Policy, caller: Caller, method: str, path: str, body: bytes | Spool | None
    ) -> AbstractAsyncContextManager[Response]:
        """Opens a call to a route that is never cached."""
        return self._transport.open(_request(policy, caller, method, path, body).traced())

    def note(self, fresh: Fresh, *, is_audit: bool = False) -> None:
        """Learns from a reply what it cost, which model answers now, and what its prefix saved."""
        (self.charge if is_audit else self._stats.balance.answered)(fresh.origin)
        self.succession.see(fresh.plan.model_route, fresh.origin)
        if prefixes := fresh.plan.conversation.prefixes:
            self._stats.record_prefix(prefixes[0].name, fresh.reply.usage)


def _describe(fresh: Fresh, span: tracing.Span) -> None:
    call, reply = fresh.plan.call, fresh.reply
    span.set_attributes(attributes.of_model_reply(reply.model, reply.finish_reason, reply.usage))
    if fresh.plan.policy.captures_content and (turns := call.dialect.user_turns(call.body)):
        span.set_attributes(attributes.of_content(turns[-1][1], reply.text))


@asynccontextmanager
async def _opened(
    transport: Transport, request: Request, policy: Policy, call: Call, *, plain: bool = False
) -> AsyncIterator[tuple[Response, tracing.Span]]:
    described = attributes.of_model_request(policy.provider, call.model, not plain and bool(call.body.get("stream")))
    with tracing.span(f"chat {call.model}", described, kind=tracing.SpanKind.CLIENT) as span:
        try:
            async with transport.open(request.traced()) as response:
                span.set_attribute("http.response.status_code", response.status)
                if response.status >= 400:
                    tracing.fail(span, str(response.status))
                yield response, span
        except UpstreamError as error:
            if error.status in (502, 504):
                tracing.fail(span, "timeout" if error.status == 504 else "connection")
            raise


async def _relay(
    response: Response,
    call: Call,
    limit: int,
    emit: Emit,
    on_whole: Callable[[Body, bytes], Awaitable[None]],
    span: tracing.Span,
) -> Head | None:
    """Emits a stream, or a body past the limit, as it arrives. Any other reply is given back whole."""
    head = Head(response.status, returned(response.headers), None)
    start, is_whole = (b"", False) if response.is_stream else await response.read(limit)
    if is_whole:
        if response.status == 200 and (body := _parsed(start)):
            await on_whole(body, start)
        return head._replace(body=start)
    await emit(head)
    if start:
        await emit(Piece(start))
    assembler = call.dialect.assembler(limit) if response.is_stream and response.status == 200 else None
    async for data in response.pieces:
        piece = Piece(data)
        if assembler:
            before = assembler.events
            assembler.feed(data)
            piece = Piece(data, assembler.events > before, assembler.error is not None)
            if piece.failed:
                tracing.fail(span, "stream_error")
            if body := assembler.result():
                assembler = None
                await on_whole(body, encode_body(body))
        await emit(piece)
    return None


async def _to_nobody(_: Head | Piece) -> None:
    """Drops the parts of a reply that no caller waits for."""


def _parsed(data: bytes) -> Body | None:
    with suppress(BadRequest):
        return parse_body(data)
    return None


def _path(call: Call) -> str:
    return f"{call.dialect.route}?{call.query_string}" if call.query_string else call.dialect.route


def _request(policy: Policy, caller: Caller, method: str, path: str, body: bytes | Spool | None = None) -> Request:
    if not policy.upstream_url:
        raise UpstreamError(503, "this sidecar has no policy yet, and no --upstream-url to pass requests to")
    headers = {**caller.headers, VIA: policy.mark} if policy.mark else caller.headers
    return Request(method, policy.upstream_url, path, headers, policy.upstream_timeout, body)
