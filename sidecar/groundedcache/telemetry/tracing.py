"""Tracing can be set up again while the process runs, since its settings travel in the bundle.

With no endpoint there is no SDK at all, and a span costs one function call.
"""

import os
import threading
from collections.abc import Mapping, MutableMapping
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

from opentelemetry import propagate, trace
from opentelemetry.trace import Span as Span
from opentelemetry.trace import SpanKind as SpanKind
from opentelemetry.trace import StatusCode as StatusCode
from opentelemetry.util.types import Attributes

from groundedcache import __version__

if TYPE_CHECKING:
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import SpanExporter

_NO_SPAN = nullcontext(trace.INVALID_SPAN)
_FLUSH_SECONDS = 3

_provider: "TracerProvider | None" = None
_tracer: trace.Tracer | None = None
_added: dict[str, str] = {}


def configure(service: str, variables: Mapping[str, str] | None = None, resource: Attributes = None) -> None:
    """Follows the process's `OTEL_*` variables, then `variables`. Raises ValueError for a setting that is not valid."""
    global _provider, _tracer, _added
    # The SDK and its exporters read their settings from the environment only.
    for name in _added:
        os.environ.pop(name, None)
    _added = {k: v for k, v in (variables or {}).items() if k.startswith("OTEL_") and k not in os.environ}
    os.environ.update(_added)
    _retire()
    if exporter := _exporter():
        _provider = _new_provider(service, resource, exporter)
        _tracer = _provider.get_tracer("groundedcache", __version__)


def shutdown() -> None:
    """Sends what is left, without waiting long for a collector that is down."""
    if flushing := _retire():
        flushing.join(_FLUSH_SECONDS)


def span(
    name: str,
    attributes: Attributes = None,
    *,
    kind: SpanKind = SpanKind.INTERNAL,
    parent: Mapping[str, str] | None = None,
) -> AbstractContextManager[Span]:
    """Opens the current span. `parent` is a caller's headers. An exception marks it failed, with no stack trace."""
    if _tracer is None:
        return _NO_SPAN
    context = None if parent is None else propagate.extract(parent)
    return _tracer.start_as_current_span(name, context, kind, attributes, record_exception=False)


def fail(span: Span, kind: str) -> None:
    span.set_attribute("error.type", kind)
    span.set_status(StatusCode.ERROR)


def inject(headers: MutableMapping[str, str]) -> None:
    """Points outgoing headers at the current span. With tracing off, the caller's own `traceparent` goes on."""
    if _tracer is not None:
        propagate.inject(headers)


def _retire() -> threading.Thread | None:
    global _provider, _tracer
    old, _provider, _tracer = _provider, None, None
    if old is None:
        return None
    flushing = threading.Thread(target=old.shutdown, daemon=True)
    flushing.start()
    return flushing


def _setting(name: str) -> str | None:
    return os.environ.get(f"OTEL_EXPORTER_OTLP_TRACES_{name}") or os.environ.get(f"OTEL_EXPORTER_OTLP_{name}")


def _exporter() -> "SpanExporter | None":
    kind = os.environ.get("OTEL_TRACES_EXPORTER") or ("otlp" if _setting("ENDPOINT") else "none")
    protocol = _setting("PROTOCOL") or "http/protobuf"
    match kind, protocol:
        case "none", _:
            return None
        case "console", _:
            from opentelemetry.sdk.trace.export import ConsoleSpanExporter

            return ConsoleSpanExporter()
        case "otlp", "grpc":
            from opentelemetry.exporter.otlp.proto.grpc import trace_exporter as over_grpc

            return over_grpc.OTLPSpanExporter()
        case "otlp", "http/protobuf":
            from opentelemetry.exporter.otlp.proto.http import trace_exporter as over_http

            return over_http.OTLPSpanExporter()
    raise ValueError(f"cannot export traces to {kind} by {protocol}: use otlp (grpc or http/protobuf), console or none")


def _new_provider(service: str, attributes: Attributes, exporter: "SpanExporter") -> "TracerProvider":
    from opentelemetry.sdk.resources import OTELResourceDetector, Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    ours = Resource.create({"service.name": service, "service.version": __version__, **(attributes or {})})
    provider = TracerProvider(resource=ours.merge(OTELResourceDetector().detect()), shutdown_on_exit=False)
    provider.add_span_processor(BatchSpanProcessor(exporter))
    return provider
