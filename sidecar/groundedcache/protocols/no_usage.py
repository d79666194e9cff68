"""A hit can report no tokens, for gateways that bill by a reply's usage."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from groundedcache.protocols.body import BadRequest, Body, encode_body, parse_body
from groundedcache.protocols.sse import whole_lines


def without_usage(reply: bytes | AsyncIterator[bytes]) -> bytes | AsyncIterator[bytes]:
    """The reply may be plain, the events of a whole stream, or a stream that is still arriving."""
    if not isinstance(reply, bytes):
        return (_lines(lines) async for lines in whole_lines(reply))
    return _json(reply) if reply.startswith(b"{") else _lines(reply)


def _json(data: bytes) -> bytes:
    return encode_body(_cleared(parse_body(data)))


def _lines(lines: bytes) -> bytes:
    return b"".join(map(_line, lines.splitlines(keepends=True))) if b'"usage"' in lines else lines


def _line(line: bytes) -> bytes:
    data = line.rstrip(b"\r\n")
    with suppress(BadRequest):
        if data.startswith(b"data:") and b'"usage"' in data:
            return b"data: " + _json(data[5:]) + line[len(data) :]
    return line


def _cleared(holder: Body) -> Body:
    """An event has its usage at the top, or in the message or response that it carries."""
    inner = {name: _cleared(holder[name]) for name in ("message", "response") if isinstance(holder.get(name), dict)}
    return holder | inner | ({"usage": _zeroed(holder["usage"])} if "usage" in holder else {})


def _zeroed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _zeroed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_zeroed(item) for item in value]
    return 0 if type(value) in (int, float) else value
