"""These functions parse, encode and edit JSON bodies.

orjson does the usual case. What it would refuse or round although a model server takes it (huge integers, lone
surrogates, NaN, a byte order mark) goes through the standard library, which is what vLLM reads with.
"""

import json
import math
from collections.abc import Callable, Iterator
from typing import Any

import orjson

Body = dict[str, Any]
Path = tuple[str | int, ...]

MAX_DEPTH = 200
MAX_VALUES = 2_000_000
TOO_MANY_VALUES = f"the request has more than {MAX_VALUES} values, too many to read"

_VALUES_AT_ONCE = 20_000
_VALUE_STARTS = b",{[" + bytes(range(32))
_SLICE = 2**18
_OUTLINE = bytes.maketrans(b"123456789{", b"000000000[")
_MAYBE_PAST_64_BITS = b"0" * 19
_TOO_DEEP = f"the body is nested more than {MAX_DEPTH} levels deep"


class BadRequest(Exception):
    """No upstream could accept the request. The text is the cause, for the caller."""


class _NotFinite(float):
    """orjson writes NaN as null but refuses subclasses, so this sends `encode_body` the slow way."""


def parse_body(raw: bytes) -> Body:
    outline = raw.translate(_OUTLINE)
    try:
        body = _parse_slowly(raw) if _MAYBE_PAST_64_BITS in outline else orjson.loads(raw)
    except orjson.JSONDecodeError:
        body = _parse_slowly(raw)
    return _checked(body, may_be_deep=outline.count(b"[") > MAX_DEPTH)


def parse_request(raw: bytes) -> Body:
    """A caller's body may be of any size.

    A parser keeps the interpreter to itself until it is done, unless it has Python code to call. So a body of many
    values is given a hook, which lets the event loop run beside the thread that parses it.
    """
    if len(raw) <= _VALUES_AT_ONCE or (values := most_values(raw)) <= _VALUES_AT_ONCE:
        return parse_body(raw)
    if values > MAX_VALUES and _values_outside_strings(raw) > MAX_VALUES:
        raise BadRequest(TOO_MANY_VALUES)
    return _checked(_parse_slowly(raw, lambda parsed: parsed), may_be_deep=True)


def most_values(raw: bytes) -> int:
    """This is an upper bound on the values in JSON, or on the short fields in protobuf, found without parsing."""
    return len(raw) - len(raw.translate(None, _VALUE_STARTS))


def encode_body(body: Any, *, sort_keys: bool = False) -> bytes:
    try:
        return orjson.dumps(body, option=orjson.OPT_SORT_KEYS if sort_keys else 0)
    except TypeError:
        return json.dumps(body, separators=(",", ":"), sort_keys=sort_keys).encode()


def strings_in(value: Any) -> Iterator[str]:
    """It yields every text and number in a JSON value, without the keys."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item)
    elif value is not None and not isinstance(value, bool):
        yield str(value)


def value_at(node: Any, path: Path) -> Any:
    for step in path:
        node = node[step]
    return node


def replaced(node: Any, path: Path, value: Any) -> Any:
    """`node` is not changed. Only the containers on the way to `path` are copied."""
    if not path:
        return value
    copy = node.copy()
    copy[path[0]] = replaced(node[path[0]], path[1:], value)
    return copy


def count(counts: Any, name: str) -> int:
    """Any part of an upstream's usage may be missing or null, and then counts as 0."""
    value = counts.get(name) if isinstance(counts, dict) else None
    return value if isinstance(value, int) and value > 0 else 0


def _values_outside_strings(raw: bytes) -> int:
    """It counts a slice at a time, so that it neither holds the interpreter nor makes millions of objects."""
    bare, values, in_string = raw.replace(b"\\\\", b"").replace(b'\\"', b""), 0, False
    for at in range(0, len(bare), _SLICE):
        parts = bare[at : at + _SLICE].split(b'"')
        values += sum(map(b"".join(parts[in_string::2]).count, (b",", b"{", b"[")))
        in_string ^= len(parts) % 2 == 0
    return values


def _checked(body: Any, *, may_be_deep: bool) -> Body:
    if not isinstance(body, dict):
        raise BadRequest("the body must be a JSON object")
    if may_be_deep and _too_deep(body):
        raise BadRequest(_TOO_DEEP)
    return body


def _parse_slowly(raw: bytes, on_object: Callable[[Body], Body] | None = None) -> Any:
    try:
        return json.loads(raw, object_hook=on_object, parse_float=_number, parse_constant=_number)
    except RecursionError:
        raise BadRequest(_TOO_DEEP) from None
    except ValueError as error:
        raise BadRequest(f"the body is not valid JSON: {error}") from None


def _number(text: str) -> float:
    value = float(text)
    return value if math.isfinite(value) else _NotFinite(value)


def _too_deep(body: Body) -> bool:
    level: list[Any] = [body]
    for _ in range(MAX_DEPTH):
        level = [
            child
            for node in level
            for child in (node.values() if type(node) is dict else node)
            if child and type(child) in (dict, list)
        ]
    return bool(level)
