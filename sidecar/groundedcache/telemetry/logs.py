"""Logs go to standard error, as plain lines on a terminal, and else as JSON with the current trace's ids."""

import logging
import sys

from aiohttp.http import HttpProcessingError
from opentelemetry import trace
from pythonjsonlogger.json import JsonFormatter

_CHATTY = ("httpx", "httpx2", "httpcore", "httpcore2", "anthropic", "urllib3")
_QUOTE_HEADERS = ("opentelemetry.baggage", "opentelemetry.trace.span", "opentelemetry.propagators")


def configure(level: str = "INFO") -> None:
    handler = logging.StreamHandler()
    handler.addFilter(_add_trace_ids)
    handler.addFilter(_hide_malformed_request)
    handler.setFormatter(
        logging.Formatter("%(asctime)s %(levelname)s %(message)s", "%H:%M:%S")
        if sys.stderr.isatty()
        else JsonFormatter(
            ["levelname", "name", "message"], rename_fields={"levelname": "level", "name": "logger"}, timestamp=True
        )
    )
    logging.basicConfig(level=level.upper(), handlers=[handler], force=True)
    for name in _CHATTY:  # These log every call, and at DEBUG its prompt.
        logging.getLogger(name).setLevel(logging.WARNING)
    for name in _QUOTE_HEADERS:  # These warn of a trace header that they cannot read, with its value.
        logging.getLogger(name).setLevel(logging.CRITICAL)


def _hide_malformed_request(record: logging.LogRecord) -> bool:
    """aiohttp's error quotes the line that it could not read, which may be a credential."""
    cause = record.exc_info[1] if record.exc_info else None
    while cause and not isinstance(cause, HttpProcessingError):
        cause = cause.__cause__
    if cause:
        record.msg, record.args, record.exc_info = "an HTTP message cannot be read: %s", (type(cause).__name__,), None
    return True


def _add_trace_ids(record: logging.LogRecord) -> bool:
    context = trace.get_current_span().get_span_context()
    if context.is_valid:
        record.trace_id = trace.format_trace_id(context.trace_id)
        record.span_id = trace.format_span_id(context.span_id)
    return True
