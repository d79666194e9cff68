"""The three methods, as a part of AdminService."""

import asyncio
from collections.abc import AsyncIterator

from groundedcache.protocols.body import BadRequest
from groundedcache.server.core import SidecarCore
from groundedcache.server.warming.exported import export_line
from groundedcache.server.warming.keeping import warm
from groundedcache.server.warming.trace_lines import trace_line
from groundedcache.v1 import warming_pb2 as pb


class WarmingMethods:
    _sidecar: SidecarCore

    async def Record(self, request: pb.RecordRequest, _: object) -> pb.RecordResponse:
        recorders, name = self._sidecar.pipeline.recorders, request.recording
        if not name and not 0 < request.rate <= 1:
            raise BadRequest("rate must be above 0, and at most 1")
        name = name or recorders.begin(request.rate, request.tenant if request.HasField("tenant") else None)
        samples, left_out = recorders.collect(name)
        if request.stop:
            recorders.end(name)
        lines = await asyncio.to_thread(lambda: [trace_line(sample) for sample in samples])
        return pb.RecordResponse(recording=name, lines=lines, left_out=left_out)

    async def Export(self, request: pb.ExportRequest, _: object) -> AsyncIterator[pb.ExportResponse]:
        active = self._sidecar.state.active
        entries, policy = active.entries, active.policy
        await entries.settle(lambda _: True)
        async for page in entries.store.scan(
            entries.clock() - policy.ttl, source=request.source, tenant=request.tenant
        ):
            lines = await asyncio.to_thread(dict, ((entry.id, export_line(entry, policy.identity)) for entry in page))
            yield pb.ExportResponse(lines=lines)

    async def Warm(self, request: pb.WarmRequest, _: object) -> pb.WarmResponse:
        return await warm(self._sidecar.state.active, self._sidecar.pipeline.admission, request)
