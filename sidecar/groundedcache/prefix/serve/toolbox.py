"""Puts a catalogue into a request's `tools`, or compresses the tools that the request brings.

The caller's own tools keep their order, their cache markers and every field but their prose. One that is not a plain
function, or that differs from the catalogue's tool of that name, goes upstream as it came.
"""

import logging
import threading
from collections import Counter
from typing import Any

from cachetools import LRUCache, cached

from groundedcache.domain.digest import digest
from groundedcache.prefix.compile import compile_prefix
from groundedcache.prefix.serve.markers import free_markers
from groundedcache.prefix.sources.catalogue import RequestToolSource, identity
from groundedcache.prefix.sources.kind import SourceError, compact
from groundedcache.prefix.sources.tool_forms import NotATool, Tool, definition, for_anthropic, for_openai
from groundedcache.prefix.version import PrefixVersion
from groundedcache.protocols.anthropic import ANTHROPIC
from groundedcache.protocols.body import Body, encode_body
from groundedcache.protocols.dialect import Dialect
from groundedcache.resources.policy import Provider

log = logging.getLogger(__name__)

MOST_CHARACTERS = 2 * 2**20
"""A request's tools that are longer than this as JSON go upstream unchanged."""
_LEAST_CHARGE = 16 * 1024
_MOST_BYTES = 4 * MOST_CHARACTERS
"""An array of tools that is larger than this, counting what is not a plain function, is not even read."""

COMPILED = LRUCache[str, tuple[PrefixVersion | None, int]](2 * MOST_CHARACTERS, getsizeof=lambda value: value[1])


def catalogue_key(version: PrefixVersion, dialect: Dialect, body: Body, provider: Provider) -> str | None:
    """Gives the key of the request's tools in `COMPILED`, or None if they are too large."""
    raw = encode_body(body.get("tools"))
    return digest(version.version, dialect.route, provider, raw) if len(raw) <= _MOST_BYTES else None


@cached(COMPILED, key=lambda key, *_: key, lock=threading.Lock())
def compile_tools(
    key: str, version: PrefixVersion, dialect: Dialect, body: Body, provider: Provider
) -> tuple[PrefixVersion | None, int]:
    """Gives the request's own tools as a prefix, or None if they are best left alone; and the room that it takes."""
    assert isinstance(version.source, RequestToolSource)
    tools = [tool for tool in _definitions(dialect, body.get("tools")) if tool]
    if not tools or len(text := compact(tools)) > MOST_CHARACTERS:
        return None, _LEAST_CHARGE
    try:
        history = compile_prefix(version.source.spec, {"request/tools": text}, provider, None, now=0)
    except (SourceError, ValueError) as error:
        log.warning("a request's tools go upstream unchanged: %s", type(error).__name__)
        return None, _LEAST_CHARGE
    sizes, compiled = history.compilation, history.current
    is_marked = provider == "Anthropic" and compiled.ttl and sizes.prefix_tokens >= history.pricing.minimum_tokens
    if not (is_marked or sizes.prefix_tokens < sizes.source_tokens):
        return None, _LEAST_CHARGE
    compiled.prepare()
    return compiled, max(len(text), _LEAST_CHARGE)


def with_tools(version: PrefixVersion, dialect: Dialect, body: Body, provider: Provider) -> tuple[Body, set[str]]:
    """Puts the catalogue's tools before the request's, and names those whose definition in the request stands."""
    catalogue, own = version.catalogue, body.get("tools") or []
    if not isinstance(own, list):
        return body, set(catalogue.tools)
    names = {_name(item) for item in own}
    form = for_anthropic if dialect is ANTHROPIC else for_openai
    tools = [form(tool) for name, tool in catalogue.tools.items() if name not in names]
    ours = [at for at, tool in enumerate(tools) if not tool.get("defer_loading")]
    overridden = names & catalogue.tools.keys()
    for item, tool in zip(own, _definitions(dialect, own), strict=True):
        if tool and catalogue.identities.get(tool["name"]) == identity(tool):
            overridden.discard(tool["name"])
            ours.append(len(tools))
            tools.append(_reworded(dialect, item, catalogue.tools[tool["name"]]))
        else:
            tools.append(item)
    is_marked = any(isinstance(item, dict) and item.get("cache_control") for item in own)
    if dialect is ANTHROPIC and provider == "Anthropic" and version.ttl and ours and not is_marked:
        free, marker = free_markers(body, version.ttl)
        if free:
            tools[ours[-1]] = tools[ours[-1]] | {"cache_control": marker}
    return body | {"tools": tools}, overridden


def forced_tool(dialect: Dialect, body: Body) -> str:
    """Gives the tool that `tool_choice` names, but not with thinking, which is bound to unchanged instructions."""
    thinking = body.get("thinking")
    if (isinstance(thinking, dict) and thinking.get("type") != "disabled") or dialect.has_signed_thinking(body):
        return ""
    return _name(body.get("tool_choice"))


def _definitions(dialect: Dialect, items: Any) -> list[Tool | None]:
    """Gives None for each that must be left alone. Tools that share a name could not be told apart when restored."""
    items = items if isinstance(items, list) else []
    counts = Counter(map(_name, items))
    return [_definition(dialect, item) if counts[_name(item)] == 1 else None for item in items]


def _definition(dialect: Dialect, item: Any) -> Tool | None:
    try:
        tool = definition(item)
        compact(tool).encode()
    except (NotATool, ValueError):
        return None
    fields, schema = _layout(dialect, item)
    is_native = ("function" in item) != (dialect is ANTHROPIC) and isinstance(fields, dict)
    if not is_native or tool.get("defer_loading") or fields.get(schema) is not tool.get("input_schema"):
        return None
    return tool if dialect is not ANTHROPIC or "input_schema" in tool else None


def _layout(dialect: Dialect, item: Body) -> tuple[Any, str]:
    """Says where a protocol has a tool's fields, and what it calls the schema."""
    return (item, "input_schema") if dialect is ANTHROPIC else (item.get("function"), "parameters")


def _reworded(dialect: Dialect, item: Body, tool: Tool) -> Body:
    fields, schema = _layout(dialect, item)
    names = {"name": "name", "description": "description", "input_schema": schema}
    ours = {theirs: tool[key] for key, theirs in names.items() if key in tool}
    fields = ours | {key: fields[key] for key in sorted(fields) if key not in ours}
    return fields if dialect is ANTHROPIC else item | {"function": fields}


def _name(item: Any) -> str:
    fields = item.get("function", item) if isinstance(item, dict) else None
    name = fields.get("name") if isinstance(fields, dict) else None
    return name if isinstance(name, str) else ""
