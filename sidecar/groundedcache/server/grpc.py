"""CacheService is the gRPC API for apps."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, ExitStack, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from operator import methodcaller
from typing import Any, TypeVar

import grpc
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message import DecodeError
from grpc import StatusCode

from groundedcache.pipeline.admission import Arrival, Spool
from groundedcache.pipeline.call import Answer, Call, RefusedError
from groundedcache.protocols.body import MAX_VALUES, TOO_MANY_VALUES, BadRequest, parse_body
from groundedcache.server.core import SidecarCore
from groundedcache.server.grpc_intake import Intake
from groundedcache.server.proto_messages import app_call, decision_message, model_call
from groundedcache.state.active import Active
from groundedcache.store.base import StoreError
from groundedcache.telemetry import tracing
from groundedcache.upstream.transport import UpstreamError
from groundedcache.v1 import cache_pb2 as pb

log = logging.getLogger(__name__)

_DESCRIPTOR = pb.DESCRIPTOR.services_by_name["CacheService"]
SERVICE = _DESCRIPTOR.full_name
MAX_CALLS = 4096
"""The calls are counted here, because gRPC's own limit slows an exact hit."""
MAX_REPLY_BYTES = 32 * 2**20
Context = grpc.aio.ServicerContext[Any, Any]
Handlers = dict[str, Any]
T = TypeVar("T")

_FIELD_STARTS = bytes(range(32)).replace(b"\n", b"")
_COUNTED = ("Answer", "StreamAnswer", "Lookup")
_OPEN_TO_ALL = ("Answer", "StreamAnswer")
_CODES = {
    400: StatusCode.INVALID_ARGUMENT,
    401: StatusCode.UNAUTHENTICATED,
    403: StatusCode.PERMISSION_DENIED,
    404: StatusCode.NOT_FOUND,
    409: StatusCode.FAILED_PRECONDITION,
    413: StatusCode.RESOURCE_EXHAUSTED,
    422: StatusCode.INVALID_ARGUMENT,
    429: StatusCode.RESOURCE_EXHAUSTED,
    502: StatusCode.UNAVAILABLE,
    503: StatusCode.UNAVAILABLE,
    504: StatusCode.DEADLINE_EXCEEDED,
    529: StatusCode.UNAVAILABLE,
}


@dataclass(frozen=True)
class _Rpc:
    active: Active
    headers: Mapping[str, str]
    context: Context
    spool: Spool
    """This holds the request's message, which is not yet parsed."""

    def arrival(self, convert: Callable[[bytes], T]) -> Arrival[T]:
        def parse(data: bytes) -> T:
            # A short field has a length below 32, and a longer one is paid for by its bytes.
            if len(data) > MAX_VALUES and len(data) - len(data.translate(None, _FIELD_STARTS)) > MAX_VALUES:
                raise BadRequest(TOO_MANY_VALUES)
            return convert(data)

        return Arrival(self.spool, parse)

    def for_model(self, message: type[pb.AnswerRequest | pb.StreamAnswerRequest], *, stream: bool) -> Arrival[Call]:
        provider = self.active.policy.provider
        return self.arrival(
            lambda data: model_call(message.FromString(data).query, self.headers, provider, stream=stream)
        )


class CacheService:
    """Each of the proto's methods is the method of that name here."""

    def __init__(self, sidecar: SidecarCore, most_calls: int = MAX_CALLS) -> None:
        self._sidecar, self._pipeline, self._intake = sidecar, sidecar.pipeline, Intake()
        self._places = asyncio.Semaphore(most_calls)

    def handlers(self) -> Handlers:
        return handlers_of(_DESCRIPTOR, self._serve) | self.status_handler()

    def status_handler(self) -> Handlers:
        async def status(request: pb.GetStatusRequest, context: Context) -> pb.GetStatusResponse:
            return self._sidecar.status()

        codec = (pb.GetStatusRequest.FromString, pb.GetStatusResponse.SerializeToString)
        return {"GetStatus": grpc.unary_unary_rpc_method_handler(status, *codec)}

    async def Answer(self, rpc: _Rpc) -> pb.AnswerResponse:
        async with self._pipeline.answer(rpc.active, rpc.for_model(pb.AnswerRequest, stream=False)) as answer:
            await _require_success(answer, rpc.context)
            try:
                reply = answer.dialect.read(parse_body(await _whole(answer)))
            except BadRequest as error:
                raise UpstreamError(502, "the model server's reply is not a JSON object") from error
        decision, usage = decision_message(answer.decision, answer.prefix_version), pb.Usage(**vars(reply.usage))
        return pb.AnswerResponse(text=reply.text, decision=decision, usage=usage, finish_reason=reply.finish_reason)

    async def StreamAnswer(self, rpc: _Rpc) -> None:
        arrival, context = rpc.for_model(pb.StreamAnswerRequest, stream=True), rpc.context
        async with self._pipeline.answer(rpc.active, arrival) as answer:
            assembler = answer.dialect.assembler(MAX_REPLY_BYTES)
            await _require_success(answer, context)
            decision = decision_message(answer.decision, answer.prefix_version)
            await context.write(pb.StreamAnswerResponse(decision=decision))
            async for piece in _pieces(answer):
                if text := assembler.feed(piece):
                    await context.write(pb.StreamAnswerResponse(text=text))
        if assembler.error or not assembler.ended:
            raise UpstreamError(502, f"the model's stream broke off: {assembler.error or 'it has no end'}")
        reply = answer.dialect.read(assembler.result() or {})
        finish = pb.Finish(usage=pb.Usage(**vars(reply.usage)), finish_reason=reply.finish_reason)
        await context.write(pb.StreamAnswerResponse(finish=finish))

    async def Lookup(self, rpc: _Rpc) -> pb.LookupResponse:
        arrival = rpc.arrival(lambda data: app_call(pb.LookupRequest.FromString(data).query, rpc.headers))
        async with AsyncExitStack() as stack:
            with self._pipeline.receiving(rpc.active):
                call = await stack.enter_async_context(arrival.parsed())
            decision, text = await self._pipeline.lookup(rpc.active, call)
        return pb.LookupResponse(text=text, decision=decision_message(decision))

    async def Store(self, rpc: _Rpc) -> pb.StoreResponse:
        def convert(data: bytes) -> tuple[Call, str]:
            request, limit = pb.StoreRequest.FromString(data), rpc.active.policy.limits.reply_bytes
            if not request.text.strip():
                raise BadRequest("text is required")
            if len(request.text.encode()) > limit:
                raise BadRequest(f"text is larger than the limit of {limit} bytes (spec.limits.replyBytes)")
            return app_call(request.query, rpc.headers), request.text

        async with rpc.arrival(convert).parsed() as (call, text):
            return pb.StoreResponse(entry_id=await self._pipeline.store(rpc.active, call, text))

    async def Invalidate(self, rpc: _Rpc) -> pb.InvalidateResponse:
        async with rpc.arrival(pb.InvalidateRequest.FromString).parsed() as request:
            deleted = await self._sidecar.purges.purge(request)
        if is_partial := self._sidecar.state.active.policy.bundle.split_stores:
            log.warning("Invalidate reached this replica's store alone; `groundedcache purge` reaches them all")
        return pb.InvalidateResponse(deleted=deleted, partial=is_partial)

    async def _serve(self, method: MethodDescriptor, headers: Mapping[str, str], context: Context) -> Any:
        """Checks who makes a call, and takes its message in."""
        active, name = self._sidecar.state.active, method.name
        if name not in _OPEN_TO_ALL and not active.identify(headers).trusted:
            secret = f"{active.policy.bundle.name}-cache"
            raise RefusedError(401, f"{name} needs the caller-token of the Secret {secret}, as a Bearer")
        if self._places.locked():
            raise RefusedError(429, "the sidecar has too many gRPC calls open")
        with ExitStack() as stack:
            await self._places.acquire()
            stack.callback(self._places.release)
            spool = Spool(active.runtime, stack)
            with self._pipeline.receiving(active) if name in _COUNTED else nullcontext():
                await self._intake.receive(context, active.policy.limits.request_bytes, spool)
            return await getattr(self, name)(_Rpc(active, headers, context, spool))


def handlers_of(service: ServiceDescriptor, serve: Callable[..., Awaitable[Any]]) -> Handlers:
    """Makes a handler for each method, which traces the call and turns our errors into status codes.

    A request is declared a stream, which is the same on the wire, so that gRPC takes it in only when `serve` reads it.
    Replies are written, not yielded, so that a cancelled call unwinds in its own task and hangs up on the model.
    """

    async def handle(method: MethodDescriptor, _: object, context: Context) -> Any:
        headers, name = _headers(context), f"{service.full_name}/{method.name}"
        described = {"rpc.system": "grpc", "rpc.service": service.full_name, "rpc.method": method.name}
        with tracing.span(name, described, kind=tracing.SpanKind.SERVER, parent=headers):
            try:
                return await serve(method, headers, context)
            except (BadRequest, DecodeError) as error:
                await context.abort(StatusCode.INVALID_ARGUMENT, str(error))
            except (RefusedError, UpstreamError) as error:
                await context.abort(_CODES.get(error.status, StatusCode.INTERNAL), str(error)[:2000])
            except StoreError as error:
                await context.abort(StatusCode.UNAVAILABLE, str(error))

    kinds: Any = {False: grpc.stream_unary_rpc_method_handler, True: grpc.stream_stream_rpc_method_handler}
    return {
        method.name: kinds[method.server_streaming](partial(handle, method), None, methodcaller("SerializeToString"))
        for method in service.methods
    }


def _headers(context: Context) -> dict[str, str]:
    metadata = context.invocation_metadata() or ()
    sent = {name: value for name, value in metadata if isinstance(value, str) and not name.startswith("grpc-")}
    sent.pop("user-agent", None)
    return {**sent, "content-type": "application/json"}


async def _pieces(answer: Answer) -> AsyncIterator[bytes]:
    if isinstance(answer.body, bytes):
        yield answer.body
    else:
        async for piece in answer.body:
            yield piece


async def _whole(answer: Answer) -> bytes:
    if isinstance(answer.body, bytes):
        return answer.body
    body = bytearray()
    async for piece in answer.body:
        body += piece
        if len(body) > MAX_REPLY_BYTES:
            raise UpstreamError(502, f"the model server's reply is larger than {MAX_REPLY_BYTES} bytes")
    return bytes(body)


async def _require_success(answer: Answer, context: Context) -> None:
    if answer.status == 200:
        return
    context.set_trailing_metadata([("retry-after", v) for name, v in answer.headers if name.lower() == "retry-after"])
    body = await _whole(answer)
    cause: Any = body.decode(errors="replace")
    with suppress(BadRequest, KeyError, TypeError):
        cause = parse_body(body)["error"]["message"]
    raise UpstreamError(answer.status, f"the model server answered {answer.status}: {cause}")
