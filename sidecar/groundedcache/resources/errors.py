"""A refusal is worded as the Kubernetes API server words it, so that `serve -f` and `kubectl apply` say the same."""

import json
import re
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

_BOUNDS = {
    "greater_than": "should be greater than {gt:.12g}",
    "greater_than_equal": "should be greater than or equal to {ge:.12g}",
    "less_than": "should be less than {lt:.12g}",
    "less_than_equal": "should be less than or equal to {le:.12g}",
    "string_pattern_mismatch": "should match '{pattern}'",
    "string_too_short": "should be at least {min_length} chars long",
}
_EXPECTED_TYPES = {
    "bool": "boolean",
    "dict": "object",
    "float": "number",
    "int": "integer",
    "list": "array",
    "model": "object",
    "string": "string",
    "tuple": "array",
}
_JSON_TYPES = {bool: "boolean", dict: "object", float: "number", int: "integer", list: "array", type(None): "null"}


def describe(error: ValidationError, prefix: str = "spec") -> list[str]:
    """Returns one line for each fault, starting with the field's path."""
    return [_word(_path(prefix, fault["loc"]), fault) for fault in error.errors()]


def _path(prefix: str, location: tuple[int | str, ...]) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in location)
    return (prefix + "".join(steps)).lstrip(".")


def _word(path: str, fault: ErrorDetails) -> str:
    kind, value, context = fault["type"], fault["input"], fault.get("ctx", {})
    match kind:
        case "missing":
            return f"{path}: Required value"
        case "extra_forbidden":
            return f'unknown field "{path}"'
        case "literal_error":
            supported = ", ".join(f'"{choice}"' for choice in re.findall(r"'([^']*)'", context["expected"]))
            return f"{path}: Unsupported value: {_show(value)}: supported values: {supported}"
        case "string_too_long":
            return f"{path}: Too long: may not be more than {context['max_length']} bytes"
        case "too_long":
            return f"{path}: Too many: {len(value)}: must have at most {context['max_length']} items"
        case "too_short":
            unit = "properties" if isinstance(value, dict) else "items"
            return _in_body(path, len(value), f"should have at least {context['min_length']} {unit}")
        case "value_error":
            return f"{path}: Invalid value: {context['error']}"
    if kind in _BOUNDS:
        return _in_body(path, value, _BOUNDS[kind].format(**context))
    if expected := _EXPECTED_TYPES.get(kind.partition("_")[0]):
        found = _JSON_TYPES.get(type(value), "string")
        return _in_body(path, found, f'must be of type {expected}: "{found}"')
    return f"{path}: Invalid value: {_show(value)}: {fault['msg']}"


def _in_body(path: str, value: Any, complaint: str) -> str:
    return f"{path}: Invalid value: {_show(value)}: {path} in body {complaint}"


def _show(value: Any) -> str:
    """A URL is refused if it holds a password, which must not reach a log or a status."""
    return re.sub(r"://.*@", "://***@", json.dumps(value, ensure_ascii=False, default=str))
