"""Puts a prefix into a request: its text before the caller's instructions, and restored text before each user turn.

A catalogue goes into `tools` instead. Earlier turns get their restored text again, so a conversation's bytes
only ever grow.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from groundedcache.prefix.render import wrap
from groundedcache.prefix.serve.markers import free_markers
from groundedcache.prefix.serve.toolbox import forced_tool, with_tools
from groundedcache.prefix.version import PrefixVersion, Route
from groundedcache.protocols.anthropic import ANTHROPIC
from groundedcache.protocols.body import Body
from groundedcache.protocols.dialect import Dialect
from groundedcache.protocols.writing import preceded
from groundedcache.resources.policy import Provider

Content = str | list[Any]

MOST_TURNS, MOST_RESTORED_CHARACTERS = 1000, 4_000_000
"""Later turns get nothing restored, so that a small request cannot grow without bound. No context window holds more."""


def steps(
    version: PrefixVersion, dialect: Dialect, body: Body, provider: Provider, asked: Body
) -> Iterator[Body | None]:
    """Yields None after each turn, then a new body. `asked` is the caller's own, before any other prefix went in."""
    overridden: set[str] = set()
    if version.in_tools:
        body, overridden = with_tools(version, dialect, body, provider)
    messages = list(body["messages"])
    turns = [text for _, text in dialect.user_turns(asked)]
    texts = restored_for(version, turns, overridden)
    for (index, _), restored in zip(dialect.user_turns(body), texts, strict=False):
        if restored:
            content = messages[index]["content"]
            # Clients turn a string into a block to mark it, and back a turn later. Both must come out alike.
            content = [_text(content)] if dialect is ANTHROPIC and isinstance(content, str) else content
            messages[index] = messages[index] | {"content": preceded(content, restored)}
        yield None
    body = body | {"messages": messages}
    yield (
        _with_forced_tool(version, dialect, body, overridden)
        if version.in_tools
        else with_prefix(version, version.route(turns), dialect, body, provider)
    )


def restored_for(version: PrefixVersion, turns: Sequence[str], without: Collection[str] = ()) -> Iterator[str]:
    """Gives each turn's restored text, until the conversation reaches a limit."""
    room = MOST_RESTORED_CHARACTERS
    for restored in version.restore_each(turns[:MOST_TURNS], without):
        yield restored
        if (room := room - len(restored)) <= 0:
            return


def _with_forced_tool(version: PrefixVersion, dialect: Dialect, body: Body, overridden: set[str]) -> Body:
    """The tool that `tool_choice` names is described after the instructions, which changes no cached tool or turn."""
    forced = forced_tool(dialect, body)
    described = version.catalogue.restored.get(forced) if forced and forced not in overridden else None
    if not described:
        return body
    if dialect is ANTHROPIC:
        return body | {"system": _followed(body.get("system") or [], wrap("tools", described))}
    return _in_system_message(dialect, body, wrap("tools", described), _followed)


def with_prefix(version: PrefixVersion, route: Route, dialect: Dialect, body: Body, provider: Provider) -> Body:
    """Puts in the cached part alone."""
    if version.in_tools:
        return with_tools(version, dialect, body, provider)[0]
    if not route.text:
        return body
    if dialect is ANTHROPIC:
        system = body.get("system") or []
        own = system if isinstance(system, list) else [_text(system)]
        # vLLM drops this block, which differs in each request, but only where it comes first.
        skip = int(provider == "vLLM" and any(_is_billing_header(block) for block in own[:1]))
        return body | {"system": [*own[:skip], *_system_blocks(version, route, body, provider), *own[skip:]]}
    return _in_system_message(dialect, body, route.text, preceded)


def _is_billing_header(block: Any) -> bool:
    return isinstance(block, dict) and str(block.get("text")).startswith("x-anthropic-billing-header")


def _in_system_message(dialect: Dialect, body: Body, text: str, join: Callable[[Content, str], Content]) -> Body:
    """Joins the caller's own if there is one, as many chat templates allow only one.

    The next turn inherits a stored response's developer message, and would have the text twice.
    """
    roles = ("system",) if dialect.asks_to_store(body) else ("system", "developer")
    first, *rest = messages = body["messages"]
    if first.get("role") in roles and isinstance(first.get("content"), str | list):
        return body | {"messages": [first | {"content": join(first["content"], text)}, *rest]}
    return body | {"messages": [{"role": "system", "content": text}, *messages]}


def _system_blocks(version: PrefixVersion, route: Route, body: Body, provider: Provider) -> list[Body]:
    """Gives a block for each part. With one marker free it goes after the last stable part, which caches the most."""
    static, quasi, dynamic = route.parts
    stable = [_text(part) for part in (route.opening, static.removeprefix(route.opening), quasi) if part]
    if provider == "Anthropic" and version.ttl:
        free, marker = free_markers(body, version.ttl)
        for block in stable[::-1][:free]:
            block["cache_control"] = marker
    return [*stable, _text(dynamic)] if dynamic else stable


def _followed(content: Content, text: str) -> Content:
    return f"{content}\n\n{text}" if isinstance(content, str) else [*content, _text(text)]


def _text(text: str) -> Body:
    return {"type": "text", "text": text}
