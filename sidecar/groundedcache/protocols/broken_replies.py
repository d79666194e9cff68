"""A reply may end normally and still be no answer. Such a reply is never stored, so a retry can mend it.

A reply that is wrongly taken for broken only costs a miss, so whatever cannot be checked counts as broken.
"""

import re
import time
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from functools import cache, partial
from typing import Any

import orjson
from jsonschema import ValidationError, validators
from pydantic_core import SchemaValidator, core_schema
from referencing import Registry

from groundedcache.domain.memo import text_memo
from groundedcache.protocols.body import Body, encode_body
from groundedcache.protocols.messages import is_block

SCHEMA_CPU_SECONDS = 0.1
_PROBE, _LONGEST_UNIT, _FEWEST_REPEATS, _SHORTEST_LOOP, _LONGEST_RULE = 24, 1024, 5, 64, 1024
_LAYOUT = " \t\n-=_*|:+.#~─━═"
"""Tables and rules repeat these on purpose."""
_CALL_MARKUP = re.compile(r"<[^<>\s]{0,16}?(?:(?:tool|function)[_▁]call|python_tag|function=)|\[TOOL_CALLS\]")
_CALLED_NAME = re.compile(
    r"""(?:["']name["']\s?:\s?["']|name=["']|[=>\]])(?:functions\.)?([\w-]{1,128}+)|(?<![\w-])([\w-]{1,128}+)[({]"""
)
_deadline = ContextVar[float]("deadline")


def is_broken(text: str, request: Body) -> bool:
    """`text` is all that a reply with no tool calls says."""
    return is_loop(text) or _lost_its_tool_call(text, request) or _breaks_format(text, request)


def is_loop(text: str) -> bool:
    """In a loop, some stretch of the text is one unit, written again and again."""
    for at in range(0, len(text) - _SHORTEST_LOOP + 1, _PROBE):
        if (again := text.find(text[at : at + _PROBE], at + 1, at + _LONGEST_UNIT)) > 0:
            unit = text[at:again]
            least = _SHORTEST_LOOP if unit.strip(_LAYOUT) else min(_LONGEST_RULE, len(text))
            if text.startswith(unit * max(_FEWEST_REPEATS, least // len(unit)), at):
                return True
    return False


def _lost_its_tool_call(text: str, request: Body) -> bool:
    """A server with no parser for the model's tool calls, or the wrong one, leaves them in the text."""
    if _CALL_MARKUP.search(text):
        return True
    if not (tools := request.get("tools")) or not isinstance(tools, list):
        return False
    choice = request.get("tool_choice")
    if choice == "required" or is_block(choice, "any", "tool", "function", "custom"):
        return True
    names = {str(_map(_map(tool).get("function") or tool).get("name")) for tool in tools}
    return any(match[1] in names or match[2] in names for match in _CALLED_NAME.finditer(text))


def _breaks_format(text: str, request: Body) -> bool:
    if not (schemas := list(_schemas(request))):
        return False
    try:
        answer = orjson.loads(text)
        return not all(_conforms(answer, schema) for schema in schemas if schema is not None)
    except Exception:  # The schema is the caller's, and jsonschema raises whatever an invalid one runs into.
        return True


def _schemas(request: Body) -> Iterator[Any]:
    """Each field of OpenAI, vLLM or Anthropic that asks for JSON gives its schema, or None if it has none."""
    config, text, vllm = (_map(request.get(name)) for name in ("output_config", "text", "structured_outputs"))
    for form in (
        request.get("response_format"),
        request.get("output_format"),
        config.get("format"),
        text.get("format"),
    ):
        if is_block(form, "json_object", "json_schema"):
            yield _map(_map(form).get("json_schema") or form).get("schema")
    yield from (schema for schema in (request.get("guided_json"), vllm.get("json")) if schema is not None)
    if vllm.get("json_object"):
        yield None


def _conforms(answer: Any, schema: Any) -> bool:
    """The empty registry keeps jsonschema from fetching references."""
    schema = orjson.loads(schema) if isinstance(schema, str) else schema
    validator = _bounded(validators.validator_for(schema, validators.Draft202012Validator))
    checked = _checkable(schema)
    _deadline.set(time.thread_time() + SCHEMA_CPU_SECONDS)
    return bool(validator(checked, registry=Registry()).is_valid(answer))


def _checkable(schema: Any) -> Any:
    """`$schema` is dropped, since it would select a validator with no bounds."""
    if isinstance(schema, list):
        return [_checkable(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    if "patternProperties" in schema:
        raise ValueError("jsonschema matches these with an engine that backtracks")
    return {key: _checkable(value) for key, value in schema.items() if key != "$schema" or not isinstance(value, str)}


@cache
def _bounded(validator: Any) -> Any:
    """Every keyword looks at the deadline first, and none takes long by itself."""
    keywords = {**validator.VALIDATORS, "pattern": _pattern, "uniqueItems": _unique_items}
    return validators.extend(validator, {name: partial(_in_time, check) for name, check in keywords.items()})


def _in_time(check: Callable[..., Any], *args: Any) -> Any:
    if time.thread_time() > _deadline.get():
        raise TimeoutError
    return check(*args)


def _pattern(_: object, pattern: str, value: Any, __: object) -> Iterator[ValidationError]:
    if isinstance(value, str) and not _linear(pattern).isinstance_python(value):
        yield ValidationError("the text does not match its pattern")


@text_memo(16)
def _linear(pattern: str) -> SchemaValidator:
    return SchemaValidator(core_schema.str_schema(pattern=pattern, regex_engine="rust-regex"))


def _unique_items(_: object, wanted: bool, value: Any, __: object) -> Iterator[ValidationError]:
    if wanted and isinstance(value, list) and len({encode_body(item, sort_keys=True) for item in value}) < len(value):
        yield ValidationError("an item is repeated")


def _map(value: Any) -> Body:
    return value if isinstance(value, dict) else {}
