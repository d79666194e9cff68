"""Reads a tool's definition as MCP, OpenAI and Anthropic write it. Inside this package it is in Anthropic's form.

To take the prose out of its JSON Schema, only keywords that are known to hold schemas are entered. So a property named
"description", and anything inside `enum`, `const`, `default`, `examples` or an unknown keyword, is left as it is.
"""

from collections.abc import Iterator
from typing import Any

from groundedcache.prefix.sources.kind import SourceError, parse_json

Tool = dict[str, Any]
Path = tuple[str | int, ...]

REASON = "CatalogueInvalid"
DEEPEST = 100
_SCHEMA_KEYS = ("input_schema", "inputSchema", "parameters")
_SETTINGS = ("strict", "input_examples", "allowed_callers", "defer_loading", "eager_input_streaming")
"""A model provider also reads these. MCP's annotations and output schema are for the client."""
_PROSE = frozenset({"description", "title", "$comment"})
_NAMED_SCHEMAS = frozenset(
    {"properties", "patternProperties", "$defs", "definitions", "dependentSchemas", "dependencies"}
)
_SCHEMAS = frozenset(
    {"items", "prefixItems", "additionalItems", "unevaluatedItems", "contains", "contentSchema"}
    | {"additionalProperties", "unevaluatedProperties", "propertyNames"}
    | {"allOf", "anyOf", "oneOf", "not", "if", "then", "else"}
)


class NotATool(Exception):
    """The text continues the place of the definition, as in `tools[3]` + `.name must be a string`."""


def tools_in(name: str, text: str) -> Iterator[tuple[str, Tool]]:
    """Gives each tool and its place. A file has a list, one tool, `{"tools": [...]}` or MCP's `tools/list` reply."""
    found, place = parse_json(name, text, REASON), "$"
    for key in ("result", "tools"):
        if isinstance(found, dict) and key in found:
            found, place = found[key], f"{place}.{key}"
    items = {f"{place}[{at}]": item for at, item in enumerate(found)} if isinstance(found, list) else {place: found}
    for place, item in items.items():
        try:
            yield f"{name} at {place}", definition(item)
        except NotATool as error:
            raise SourceError(REASON, f"{name} at {place}{error}") from error


def definition(item: Any) -> Tool:
    """Raises NotATool."""
    if not isinstance(item, dict):
        raise NotATool(" must be a tool's definition, which is an object")
    if item.get("type") not in (None, "function", "custom"):
        raise NotATool(".type is not that of a function; send a provider's own tools in the request")
    inner, fields = (".function", item["function"]) if isinstance(item.get("function"), dict) else ("", item)
    if not (isinstance(fields.get("name"), str) and fields["name"]):
        raise NotATool(f"{inner}.name must be a string that is not empty")
    tool = {"name": fields["name"]}
    if fields.get("description") is not None:
        if not isinstance(fields["description"], str):
            raise NotATool(f"{inner}.description must be a string")
        tool["description"] = fields["description"]
    if key := next((key for key in _SCHEMA_KEYS if fields.get(key) is not None), None):
        if not isinstance(fields[key], dict):
            raise NotATool(f"{inner}.{key} must be a JSON Schema, which is an object")
        if _deeper(fields[key], DEEPEST):
            raise NotATool(f"{inner}.{key} is nested more than {DEEPEST} levels deep")
        tool["input_schema"] = fields[key]
    elif stray := next((key for key, value in fields.items() if value is not None and _names_a_schema(key)), None):
        raise NotATool(f"{inner}.{stray} is not known: a schema goes under {', '.join(_SCHEMA_KEYS)}")
    return tool | {key: fields[key] for key in _SETTINGS if fields.get(key) is not None}


def for_anthropic(tool: Tool) -> Tool:
    return tool if "input_schema" in tool else tool | {"input_schema": {"type": "object", "properties": {}}}


def for_openai(tool: Tool) -> Tool:
    names = {"name": "name", "description": "description", "input_schema": "parameters", "strict": "strict"}
    return {"type": "function", "function": {theirs: tool[ours] for ours, theirs in names.items() if ours in tool}}


def without_prose(schema: Any, path: Path, prose: dict[Path, str]) -> Any:
    """Adds what it takes out to `prose`. Keywords come out sorted; properties keep their order, as models follow it."""
    if isinstance(schema, list):
        return [without_prose(item, (*path, at), prose) for at, item in enumerate(schema)]
    if not isinstance(schema, dict):
        return schema
    bare = {}
    for key, value in sorted(schema.items(), key=lambda item: (item[0] != "type", item[0])):
        if key in _PROSE and isinstance(value, str) and value:
            prose[(*path, key)] = value
        elif key in _NAMED_SCHEMAS and isinstance(value, dict):
            bare[key] = {name: without_prose(item, (*path, key, name), prose) for name, item in value.items()}
        else:
            bare[key] = without_prose(value, (*path, key), prose) if key in _SCHEMAS else value
    return bare


def parameter_name(path: Path) -> str:
    """Says how a model would call the place that a path leads to, such as `flights.date`."""
    names, steps = [], iter(path[1:-1])
    for step in steps:
        if step in _NAMED_SCHEMAS:
            names.append(str(next(steps)))
        elif isinstance(step, int):
            names.append(f"option {step + 1}")
    return ".".join(names) or "input"


def _names_a_schema(key: str) -> bool:
    return "schema" in key.lower() and "output" not in key.lower()


def _deeper(node: Any, levels: int) -> bool:
    if not isinstance(node, dict | list):
        return False
    return levels == 0 or any(_deeper(item, levels - 1) for item in (node.values() if isinstance(node, dict) else node))
