"""AdminService is the gRPC API for the person on call."""

import asyncio
import sys
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message_factory import GetMessageClass
from google.protobuf.timestamp_pb2 import Timestamp

from groundedcache.answers.served import QUESTION_CHARACTERS, Disagreement, Served
from groundedcache.domain.asker import Asker
from groundedcache.domain.entry import Entry
from groundedcache.domain.secrets import Secrets
from groundedcache.pipeline.call import RefusedError
from groundedcache.pipeline.recording import trace_line
from groundedcache.protocols.body import BadRequest, parse_body, strings_in
from groundedcache.server.core import SidecarCore
from groundedcache.server.grpc import Context, Handlers, handlers_of
from groundedcache.server.warming import export_line, warm
from groundedcache.state.active import Active
from groundedcache.v1 import admin_pb2 as pb
from groundedcache.v1 import warming_pb2

_DESCRIPTOR = pb.DESCRIPTOR.services_by_name["AdminService"]
ADMIN_SERVICE = _DESCRIPTOR.full_name
_FETCHED_AT_ONCE = 32
_ON_HOST_NETWORK = b"# Kubernetes-managed hosts file (host network)"


class Reach(Enum):
    """This says who can connect to a listener. A peer's address does not, since a mesh's proxy calls from loopback."""

    POD = auto()
    """Only the pod's own containers can connect, and whoever Kubernetes lets forward a port to it."""
    NODE = auto()
    """Every process of the node can connect, and every pod on it that has `hostNetwork` too."""
    MACHINE = auto()
    NETWORK = auto()


def reach_of(host: str) -> Reach:
    try:
        is_loopback = host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        is_loopback = False
    return Reach.MACHINE if is_loopback else Reach.NETWORK


def reach_in_pod(hosts_file: Path) -> Reach:
    """Under `hostNetwork` a pod's loopback is the node's. Kubelet says so at the top of the pod's hosts file."""
    is_shared = hosts_file.exists() and hosts_file.read_bytes().startswith(_ON_HOST_NETWORK)
    return Reach.NODE if is_shared else Reach.POD


def is_admin(reach: Reach, headers: Mapping[str, str], secrets: Secrets, require_token: bool) -> bool:
    if reach is Reach.POD or (reach is Reach.MACHINE and not require_token and not secrets.admin_token):
        return True
    return secrets.is_admin_token(headers.get("authorization", "").rpartition(" ")[2])


class AdminService:
    """Each of the proto's methods is the method of that name here."""

    def __init__(self, sidecar: SidecarCore, reach: Reach) -> None:
        self._sidecar, self._reach = sidecar, reach

    def handlers(self) -> Handlers:
        return handlers_of(_DESCRIPTOR, self._serve)

    async def ListEntries(self, wanted: pb.ListEntriesRequest, context: Context) -> None:
        """Those that were served come first, by their ids, so the hottest are found without reading the whole store."""
        if wanted.limit < 0:
            raise BadRequest("limit must not be negative")
        entries, since, listed = self._active.entries, self._since, set[str]()

        async def write(found: list[Entry], scanned: int) -> None:
            listed.update(entry.id for entry in found)
            summaries = [_summary(entry, entries.served) for entry in found]
            await context.write(pb.ListEntriesResponse(entries=summaries, scanned=scanned))

        await entries.settle(lambda _: True, hurried=False)
        served, ids, limit = entries.served, entries.served.entry_ids, wanted.limit or sys.maxsize
        for start in range(0, len(ids), _FETCHED_AT_ONCE):
            page = await entries.store.get_many(ids[start : start + _FETCHED_AT_ONCE])
            hot = (entry for entry in page if entry.created >= since and served.hits(entry))
            await write([entry for entry in hot if _matches(entry, wanted)], len(page))
        if len(listed) >= limit:
            return
        async for page in entries.store.scan(since, source=wanted.source, tenant=wanted.tenant, user=wanted.user):
            found = [entry for entry in page if entry.id not in listed and _matches(entry, wanted)]
            await write(found[: limit - len(listed)], len(page))
            if len(listed) >= limit:
                return

    async def GetEntry(self, request: pb.GetEntryRequest, _: Context) -> pb.GetEntryResponse:
        served, entry = self._active.entries.served, await self._active.entries.get(request.id)
        if not entry or entry.created < self._since:
            raise RefusedError(404, "there is no such entry")
        return pb.GetEntryResponse(
            summary=_summary(entry, served, longest=None),
            answer=_valid(entry.answer),
            evidence=[
                pb.Passage(text=_valid(chunk.whole), source=_valid(chunk.source), version=_valid(chunk.version))
                for chunk in entry.query.evidence
            ],
            wordings=[pb.Wording(question=_valid(text), hits=hits) for text, hits in served.wordings(entry).items()],
        )

    async def ListDisagreements(self, request: pb.ListDisagreementsRequest, _: Context) -> pb.ListDisagreementsResponse:
        found = self._active.entries.served.disagreements(self._since)
        return pb.ListDisagreementsResponse(disagreements=map(_disagreement, found))

    async def FindText(self, request: pb.FindTextRequest, _: Context) -> pb.FindTextResponse:
        if not (wanted := request.text.casefold()).strip():
            raise BadRequest("text is required")
        entries = self._active.entries

        def holders(named: Iterable[tuple[str, Iterable[str]]]) -> set[str]:
            return {name for name, texts in named if any(wanted in text.casefold() for text in texts)}

        ids = holders(entries.served.texts(self._since))
        async for page in entries.scan(self._since):
            ids |= await asyncio.to_thread(holders, ((entry.id, _texts_of(entry)) for entry in page))
        additions = set[str]()
        async for kept in self._active.pins.scan(entries.store):
            additions |= await asyncio.to_thread(holders, ((it.name, strings_in(parse_body(it.data))) for it in kept))
        return pb.FindTextResponse(entry_ids=ids, additions=additions)

    async def Purge(self, request: pb.PurgeRequest, _: Context) -> pb.PurgeResponse:
        deleted = await self._sidecar.purges.purge(request, request.purge_id)
        shared, split = self._active.entries.store.shared, self._active.policy.bundle.split_stores
        return pb.PurgeResponse(deleted=deleted, shared_store=shared, partial=split)

    async def Record(self, request: warming_pb2.RecordRequest, _: Context) -> warming_pb2.RecordResponse:
        recorders, name = self._sidecar.pipeline.recorders, request.recording
        if not name and not 0 < request.rate <= 1:
            raise BadRequest("rate must be above 0, and at most 1")
        name = name or recorders.begin(request.rate, request.tenant if request.HasField("tenant") else None)
        samples, left_out = recorders.collect(name)
        if request.stop:
            recorders.end(name)
        lines = await asyncio.to_thread(lambda: [trace_line(sample) for sample in samples])
        return warming_pb2.RecordResponse(recording=name, lines=lines, left_out=left_out)

    async def Export(self, request: warming_pb2.ExportRequest, context: Context) -> None:
        entries, identity = self._active.entries, self._active.policy.identity
        await entries.settle(lambda _: True)
        async for page in entries.store.scan(self._since, source=request.source, tenant=request.tenant):
            lines = await asyncio.to_thread(dict, ((entry.id, export_line(entry, identity)) for entry in page))
            await context.write(warming_pb2.ExportResponse(lines=lines))

    async def Warm(self, request: warming_pb2.WarmRequest, _: Context) -> warming_pb2.WarmResponse:
        return await warm(self._active, request)

    @property
    def _active(self) -> Active:
        return self._sidecar.state.active

    @property
    def _since(self) -> float:
        return self._active.entries.clock() - self._active.policy.ttl

    async def _serve(self, method: MethodDescriptor, headers: Mapping[str, str], context: Context) -> Any:
        """A stranger's message is never taken in."""
        policy = self._active.policy
        if not is_admin(self._reach, headers, self._active.secrets, policy.spec.auth.require_token):
            who = "a pod with hostNetwork" if self._reach is Reach.NODE else "this"
            raise RefusedError(403, f"{who} needs the admin-token of the Secret {policy.bundle.name}-cache")
        if not self._active.has_policy:
            raise RefusedError(503, "this replica has no policy yet")
        if not isinstance(message := await context.read(), bytes):
            raise BadRequest("the call has no request")
        return await getattr(self, method.name)(GetMessageClass(method.input_type).FromString(message), context)


def _disagreement(found: Disagreement) -> pb.Disagreement:
    return pb.Disagreement(
        entry_id=found.entry_id,
        compare_time=_timestamp(found.time),
        question=_valid(found.question),
        cached_question=_valid(found.cached_question),
        cached_answer=_valid(found.cached_answer),
        fresh_answer=_valid(found.fresh_answer),
    )


def _matches(entry: Entry, wanted: pb.ListEntriesRequest) -> bool:
    text, asker = wanted.text.casefold(), entry.query.asker or Asker()
    return (
        (not wanted.source or wanted.source in entry.query.sources)
        and (not wanted.tenant or wanted.tenant == asker.tenant)
        and (not wanted.user or wanted.user in asker.users)
        and (not text or any(text in each.casefold() for each in (entry.query.question, entry.answer)))
    )


def _texts_of(entry: Entry) -> Iterator[str]:
    """The reply may hold more than the answer, such as the model's thinking."""
    yield from (entry.query.question, entry.answer, *entry.query.sources)
    yield from (chunk.whole for chunk in entry.query.evidence)
    yield from strings_in(parse_body(entry.reply))


def _summary(entry: Entry, served: Served, longest: int | None = QUESTION_CHARACTERS) -> pb.EntrySummary:
    asker = entry.query.asker or Asker()
    return pb.EntrySummary(
        id=entry.id,
        question=_valid(entry.query.question[:longest]),
        sources=map(_valid, sorted(entry.query.sources)),
        tenant=_valid(asker.tenant),
        users=map(_valid, asker.users),
        create_time=_timestamp(entry.created),
        hits=served.hits(entry),
    )


def _timestamp(time: float) -> Timestamp:
    return Timestamp(seconds=int(time), nanos=int(time % 1 * 1e9))


def _valid(text: str) -> str:
    """JSON and headers can carry half of a surrogate pair, and protobuf cannot."""
    return text.encode(errors="replace").decode()
