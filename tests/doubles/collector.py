"""An OTLP receiver for tests, over HTTP and gRPC, that keeps the spans it is sent. It stands in for a collector.

In a test: `async with Collector() as collector:`, then `.url`, `.grpc_url` and `.spans`.
In a pod: `python collector.py --host 0.0.0.0 --port 4318 --grpc-port 4317`; `GET /spans` gives them as JSON.
"""

import argparse
import asyncio
import signal
from collections import deque

import grpc
from aiohttp import web
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2 as otlp
from opentelemetry.proto.collector.trace.v1.trace_service_pb2_grpc import add_TraceServiceServicer_to_server


class Collector:
    def __init__(self, host="127.0.0.1", port=0, grpc_port=0):
        self.host, self.port, self.grpc_port = host, port, grpc_port
        self.spans = deque(maxlen=100_000)
        self.headers = {}
        """Of the last export over HTTP."""

    @property
    def url(self):
        return f"http://{self.host}:{self.port}"

    @property
    def grpc_url(self):
        return f"http://{self.host}:{self.grpc_port}"

    def trace(self, trace_id):
        """One trace's spans, by name."""
        return {span["name"]: span for span in self.spans if span["trace_id"] == trace_id}

    async def Export(self, request, context=None):
        for batch in request.resource_spans:
            resource = _attributes(batch.resource.attributes)
            self.spans += (_span(span, resource) for scope in batch.scope_spans for span in scope.spans)
        return otlp.ExportTraceServiceResponse()

    async def __aenter__(self):
        app = web.Application(client_max_size=64 * 2**20)
        app.add_routes([web.post("/v1/traces", self._export), web.get("/spans", self._list)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, self.host, self.port).start()
        self.port = self._runner.addresses[0][1]
        self._server = grpc.aio.server()
        add_TraceServiceServicer_to_server(self, self._server)
        self.grpc_port = self._server.add_insecure_port(f"{self.host}:{self.grpc_port}")
        await self._server.start()
        return self

    async def __aexit__(self, *_):
        await self._server.stop(0)
        await self._runner.cleanup()

    async def _export(self, request):
        self.headers = dict(request.headers)
        reply = await self.Export(otlp.ExportTraceServiceRequest.FromString(await request.read()))
        return web.Response(body=reply.SerializeToString(), content_type="application/x-protobuf")

    async def _list(self, _):
        return web.json_response(list(self.spans))


def _span(span, resource):
    return {
        "name": span.name,
        "trace_id": span.trace_id.hex(),
        "span_id": span.span_id.hex(),
        "parent_id": span.parent_span_id.hex(),
        "kind": span.SpanKind.Name(span.kind).removeprefix("SPAN_KIND_"),
        "failed": span.status.code == span.status.STATUS_CODE_ERROR,
        "attributes": _attributes(span.attributes),
        "resource": resource,
    }


def _attributes(pairs):
    return {pair.key: _value(pair.value) for pair in pairs}


def _value(value):
    kind = value.WhichOneof("value")
    return [_value(item) for item in value.array_value.values] if kind == "array_value" else getattr(value, kind)


async def _main(options):
    stop = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    async with Collector(options.host, options.port, options.grpc_port):
        await stop.wait()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="An OTLP receiver for tests.")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=4318)
    parser.add_argument("--grpc-port", type=int, default=4317)
    asyncio.run(_main(parser.parse_args()))
