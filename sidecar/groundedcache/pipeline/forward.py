"""The forwarder calls the model server. It passes a caller's request on unbuffered, and sends the cache's own."""

import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

from groundedcache.answers.pod_policy import Policy
from groundedcache.background import OverloadedError
from groundedcache.domain.origin import Origin
from groundedcache.domain.verdict import Reason
from groundedcache.pipeline.admission import Spool
from groundedcache.pipeline.call import Call, RefusedError
from groundedcache.pipeline.origins import Succession, origin_of_reply
from groundedcache.pipeline.plan import Plan, refusal
from groundedcache.pipeline.rewriters import rewrite
from groundedcache.protocols.anthropic import ANTHROPIC
from groundedcache.protocols.body import BadRequest, Body, encode_body, parse_body
from groundedcache.protocols.dialect import Dialect, Reply
from groundedcache.state.runtime import Runtime
from groundedcache.telemetry import attributes, tracing
from groundedcache.upstream.checks import Acceptance, Credentials, ResponseStores
from groundedcache.upstream.headers import VIA, Caller, returned
from groundedcache.upstream.transport import Request, Response, Transport, UpstreamError

log = logging.getLogger(__name__)

_UNCOUNTED_GROWTH = 16 * 1024
"""A rewritten body that has grown by more is held in a spool, where it counts against the budget."""
_GUESS_REFUSED = (
    "the model server answered 400, perhaps because this signed conversation needs text that the cache added to its "
    "earlier turns; the cache's store, which keeps that text, has a fault, so try again"
)


class Head(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes | None
    """It is None if the body follows in pieces."""


class Piece(NamedTuple):
    data: bytes
    advances: bool = False
    """It ends an event of the answer. A ping or a comment does not."""
    failed: bool = False


@dataclass(frozen=True)
class Fresh:
    """This is a whole, successful reply. It is read only when asked, which is usually after the caller has it."""

    plan: Plan
    """This is the plan as it was sent, which may have lost its earlier evidence or its key on the way."""
    parsed: Body
    body: bytes
    """This is plain JSON, even if it was streamed."""
    seconds: float

    @cached_property
    def reply(self) -> Reply:
        return self.plan.call.dialect.read(self.parsed, self.plan.call.body)

    @cached_property
    def origin(self) -> Origin:
        return origin_of_reply(self.reply, self.seconds, self.plan)


Emit = Callable[[Head | Piece], Awaitable[None]]


class Forwarder:
    def __init__(self, runtime: Runtime, transport: Transport, own: Transport | None = None) -> None:
        """`own` carries the calls of `ask`, such as the judge's."""
        self.runtime, self.succession, self._stats = runtime, Succession(), runtime.stats
        self._transport, self._own = transport, own or transport
        self._credentials = Credentials(transport, runtime.clock)
        self._stores = ResponseStores(transport, runtime.clock)

    async def send(self, plan: Plan, emit: Emit, on_whole: Callable[[Fresh], Awaitable[None]]) -> None:
        """Sends the caller's request and emits the reply. Cancelling hangs up. Raises RefusedError and UpstreamError.

        `on_whole` is awaited before the last part of a whole reply is emitted. A request that gets 400
        is sent once more without the evidence of its earlier turns, which may have made it too long. If those turns
        were signed and their added text was guessed, it gets 503 instead, since a later try can succeed.
        """
        call, policy = plan.call, plan.policy
        with ExitStack() as stack:
            plan, payload = await self.payload(plan, stack)
            started = time.perf_counter()
            async with _opened(self._transport, policy, plan.caller, call, payload) as (response, span):

                async def whole(body: Body, as_json: bytes) -> None:
                    fresh = Fresh(plan, body, as_json, time.perf_counter() - started)
                    if span.is_recording():
                        _describe(fresh, span)
                    await on_whole(fresh)

                self._stats.upstream_statuses[response.status] += 1
                self._credentials.observe((policy.upstream_url, plan.caller.identity), response)
                if response.status == 400 and plan.is_guessed:
                    raise UpstreamError(503, _GUESS_REFUSED)
                lighter = response.status == 400 and not plan.payload and plan.carried and plan.carried.lightened()
                last = None if lighter else await _relay(response, call, policy.limits.reply_bytes, emit, whole, span)
        if lighter:
            await self.send(replace(plan, carried=lighter), emit, on_whole)
        elif last:
            await emit(last)  # By now the connection is back in its pool.

    async def payload(self, plan: Plan, stack: ExitStack) -> tuple[Plan, bytes | Spool]:
        """Gives the bytes for the model, and the plan that they follow. Raises RefusedError.

        If rewriting fails, the request goes as it came, unless the model would then lack its prefix or evidence.
        """
        call = plan.call
        if plan.payload or (plan.policy.disabled and not call.built):
            return plan, plan.payload or call.raw
        try:
            if (body := await rewrite(plan)) is call.body:
                return plan, call.raw
            data = await call.work(plan.active, call.dialect.encode, body)
            is_counted = len(data) <= len(call.raw) + _UNCOUNTED_GROWTH
            return plan, data if is_counted else await Spool(self.runtime, stack).write(data)
        except Exception as error:
            has_evidence = call.built or call.body.get("documents") or (plan.carried and plan.carried.additions)
            if has_evidence or call.options.prefix or isinstance(error, OverloadedError | RefusedError):
                raise refusal(error) from error
            log.exception("a request goes to the model as it came")
            return replace(plan.without_key(Reason.INTERNAL_ERROR), prefixes=(), carried=None), call.raw

    async def regenerate(self, plan: Plan) -> str | None:
        """Gives the model's answer now, if it is one that could have been cached. Only `stream` is changed."""
        call, replies = plan.call, list[Reply]()

        async def on_whole(fresh: Fresh) -> None:
            self.note(fresh, is_audit=True)
            replies.append(fresh.reply)

        try:
            body = call.dialect.streamed(call.body, False)
            plain = replace(call, body=body, raw=await call.work(plan.active, call.dialect.encode, body))
            await self.send(replace(plan, call=plain), _to_nobody, on_whole)
        except (RefusedError, UpstreamError) as error:
            log.info("an audit sample was lost: %s", error)
        return replies[0].text if replies and replies[0].reuse else None

    async def ask(self, policy: Policy, caller: Caller, dialect: Dialect, body: Body, query: str = "") -> Reply:
        """Sends a plain request of the cache's own, whose text no span holds. Raises UpstreamError unless it works."""
        call = Call(dialect, body, dialect.encode(body), {}, query_string=query)
        async with _opened(self._own, policy, caller.versioned(), call, call.raw) as (response, span):
            data, _ = await response.read(policy.limits.reply_bytes)
            if response.status != 200 or not (answered := _parsed(data)):
                raise UpstreamError(response.status, f"the model server answered {response.status}")
            reply = dialect.read(answered)
            span.set_attributes(attributes.of_model_reply(reply.model, reply.finish_reason, reply.usage))
            return reply

    async def accepts(self, plan: Plan) -> Acceptance | None:
        """Tells whether the model server is known to accept the caller's credential, and asks it if need be."""
        policy, caller = plan.policy, plan.caller
        return await self._credentials.accepts(
            (policy.upstream_url, caller.identity),
            policy.credential_recheck,
            lambda: request_to(policy, caller.versioned(), "GET", "/v1/models"),
        )

    async def would_store(self, plan: Plan) -> bool:
        """Tells whether the model server might keep this reply under its id, which it cannot do for a hit."""
        call, policy = plan.call, plan.policy
        return call.dialect.asks_to_store(call.body) and await self._stores.may_store(
            policy.upstream_url, call.model, partial(request_to, policy, plan.caller, "POST", _path(call))
        )

    def note(self, fresh: Fresh, *, is_audit: bool = False) -> None:
        """Learns from a reply what it cost, which model answers now, and what its prefix saved."""
        (self._stats.balance.checked if is_audit else self._stats.balance.answered)(fresh.origin)
        self.succession.see(fresh.plan.model_route, fresh.origin)
        if prefixes := fresh.plan.prefixes:
            self._stats.record_prefix(prefixes[0].name, fresh.reply.usage)


def _describe(fresh: Fresh, span: tracing.Span) -> None:
    call, reply = fresh.plan.call, fresh.reply
    span.set_attributes(attributes.of_model_reply(reply.model, reply.finish_reason, reply.usage))
    if fresh.plan.policy.captures_content and (turns := call.dialect.user_turns(call.body)):
        span.set_attributes(attributes.of_content(turns[-1][1], reply.text))


@asynccontextmanager
async def _opened(
    transport: Transport, policy: Policy, caller: Caller, call: Call, body: bytes | Spool
) -> AsyncIterator[tuple[Response, tracing.Span]]:
    request = request_to(policy, caller, "POST", _path(call), body, by_sdk=call.built and call.dialect is ANTHROPIC)
    described = attributes.of_model_request(policy.provider, call.model, bool(call.body.get("stream")))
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


def request_to(
    policy: Policy, caller: Caller, method: str, path: str, body: bytes | Spool | None = None, *, by_sdk: bool = False
) -> Request:
    if not policy.upstream_url:
        raise UpstreamError(503, "this sidecar has no policy yet, and no --upstream-url to pass requests to")
    headers = {**caller.headers, VIA: policy.mark} if policy.mark else caller.headers
    return Request(method, policy.upstream_url, path, headers, policy.upstream_timeout, body, by_sdk)
