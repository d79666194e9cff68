"""The gRPC API for the person on call."""

from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import aclosing, asynccontextmanager
from enum import Enum, auto
from functools import partial
from ipaddress import ip_address
from typing import Any

import grpc
from google.protobuf.message_factory import GetMessageClass
from grpc import StatusCode

from groundedcache.answers.entries import Entries
from groundedcache.domain.secrets import Secrets
from groundedcache.pipeline.call import RefusedError
from groundedcache.protocols.body import BadRequest
from groundedcache.server import entry_views
from groundedcache.server.core import SidecarCore
from groundedcache.server.grpc import Context, headers_of, status_codes
from groundedcache.server.warming.methods import WarmingMethods
from groundedcache.v1 import admin_pb2 as pb

_DESCRIPTOR = pb.DESCRIPTOR.services_by_name["AdminService"]
ADMIN_SERVICE = _DESCRIPTOR.full_name


class Reach(Enum):
    """Who can connect to a listener. A peer's address would not tell, since a mesh's proxy calls from loopback."""

    POD = auto()
    """Only the pod's own containers, and whoever Kubernetes lets forward a port to it."""
    MACHINE = auto()
    NETWORK = auto()


def reach_of(host: str) -> Reach:
    try:
        is_loopback = host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        is_loopback = False
    return Reach.MACHINE if is_loopback else Reach.NETWORK


def is_admin(reach: Reach, headers: Mapping[str, str], secrets: Secrets, require_token: bool) -> bool:
    if reach is Reach.POD or (reach is Reach.MACHINE and not require_token and not secrets.admin_token):
        return True
    return secrets.is_admin_token(headers.get("authorization", "").rpartition(" ")[2])


class AdminService(WarmingMethods):
    """Each of the proto's methods is the method of that name here: a coroutine, or a generator if it streams."""

    def __init__(self, sidecar: SidecarCore) -> None:
        self._sidecar = sidecar

    async def ListEntries(self, request: pb.ListEntriesRequest, _: Context) -> AsyncIterator[pb.ListEntriesResponse]:
        if request.limit < 0:
            raise BadRequest("limit must not be negative")
        async for page in entry_views.listing(self._entries, self._since, request):
            yield page

    async def GetEntry(self, request: pb.GetEntryRequest, _: Context) -> pb.GetEntryResponse:
        entry = await self._entries.get(request.id)
        if not entry or entry.created < self._since:
            raise RefusedError(404, "there is no such entry")
        return entry_views.whole(entry, self._entries.served)

    async def ListDisagreements(self, request: pb.ListDisagreementsRequest, _: Context) -> pb.ListDisagreementsResponse:
        found = self._entries.served.disagreements(self._since)
        return pb.ListDisagreementsResponse(disagreements=map(entry_views.disagreement, found))

    async def Purge(self, request: pb.PurgeRequest, _: Context) -> pb.PurgeResponse:
        deleted = await self._sidecar.purges.purge(request, request.purge_id)
        active = self._sidecar.state.active
        shared, split = active.entries.store.shared, active.policy.bundle.split_stores
        return pb.PurgeResponse(deleted=deleted, shared_store=shared, partial=split)

    def handlers(self, reach: Reach) -> dict[str, Any]:
        """A request is declared a stream, which is the same on the wire, so that a stranger's is never taken in."""
        handlers = {}
        for method in _DESCRIPTOR.methods:
            kind: Any = grpc.stream_unary_rpc_method_handler
            serve: Any = self._reply
            if method.server_streaming:
                kind, serve = grpc.stream_stream_rpc_method_handler, self._stream
            answer, parse = getattr(self, method.name), GetMessageClass(method.input_type).FromString
            handlers[method.name] = kind(partial(serve, reach, answer), parse, lambda r: r.SerializeToString())
        return handlers

    @property
    def _entries(self) -> Entries:
        return self._sidecar.state.active.entries

    @property
    def _since(self) -> float:
        return self._entries.clock() - self._sidecar.state.active.policy.ttl

    async def _reply(self, reach: Reach, answer: Callable[..., Any], _: object, context: Context) -> Any:
        async with self._admitted(reach, context) as request:
            return await answer(request, context)

    async def _stream(self, reach: Reach, answer: Callable[..., Any], _: object, context: Context) -> None:
        async with self._admitted(reach, context) as request, aclosing(answer(request, context)) as replies:
            async for reply in replies:
                await context.write(reply)

    @asynccontextmanager
    async def _admitted(self, reach: Reach, context: Context) -> AsyncIterator[Any]:
        active = self._sidecar.state.active
        if not is_admin(reach, headers_of(context), active.secrets, active.policy.spec.auth.require_token):
            secret = f"{active.policy.bundle.name}-cache"
            await context.abort(StatusCode.PERMISSION_DENIED, f"this needs the admin-token of the Secret {secret}")
        async with status_codes(context):
            if not active.has_policy:
                raise RefusedError(503, "this replica has no policy yet")
            if (request := await context.read()) is grpc.aio.EOF:
                raise BadRequest("the call has no request")
            yield request
