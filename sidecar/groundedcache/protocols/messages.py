"""These functions read a conversation, in which a message's content is a string or a list of typed blocks."""

import re
from typing import Any, NamedTuple

from groundedcache.protocols.body import Body, Path, value_at

REASONING = frozenset({"reasoning", "reasoning_content", "reasoning_details", "thinking_blocks", "thought_signatures"})
"""Servers and gateways put a chat message's reasoning in these fields."""
REASONING_ITEMS = "reasoning_items"
"""This field of an assistant's message holds the Responses API's reasoning items that came before it."""

_BILLING_HEADER = re.compile(r"x-anthropic-billing-header:(?: ?[\w-]++=[^\s;]*+;?)*+\s*+")


class Slot(NamedTuple):
    """A slot is a text with its place in the body."""

    path: Path
    text: str


def blocks_of(holder: Body) -> list[Body]:
    content = holder.get("content")
    return [block for block in content if isinstance(block, dict)] if isinstance(content, list) else []


def texts_of(holder: Body, path: Path, key: str = "content") -> list[Slot]:
    content = holder.get(key)
    if isinstance(content, str):
        return [Slot((*path, key), content)]
    if not isinstance(content, list):
        return []
    return [Slot((*path, key, index, "text"), block["text"]) for index, block in enumerate(content) if is_text(block)]


def is_text(block: Any) -> bool:
    return is_block(block, "text") and isinstance(block.get("text"), str)


def is_block(block: Any, *kinds: str) -> bool:
    return isinstance(block, dict) and block.get("type") in kinds


def block_holders(body: Body) -> list[tuple[Path, Body]]:
    """A holder is a message or a tool result that has blocks. A result comes before its message."""
    holders: list[tuple[Path, Body]] = []
    for index, message in enumerate(body["messages"]):
        if isinstance(message.get("content"), list):
            holders += [(path, result) for path, result in tool_results(message, index) if blocks_of(result)]
            holders.append((("messages", index), message))
    return holders


def tool_results(message: Body, index: int) -> list[tuple[Path, Body]]:
    content = message.get("content")
    if not isinstance(content, list):
        return []
    return [(("messages", index, "content", at), it) for at, it in enumerate(content) if is_block(it, "tool_result")]


def is_tool_result(body: Body, path: Path) -> bool:
    """The path may lead to, or into, what a tool returned."""
    if path[0] == "messages" and len(path) > 3 and is_block(value_at(body, path[:4]), "tool_result"):
        return True
    return path[0] == "messages" and value_at(body, path[:2]).get("role") in ("tool", "function")


def last_user_turn(body: Body) -> tuple[int, list[Slot]]:
    """The user must speak in it, and tool results are not the user's words. With no such message the index is -1."""
    messages = body["messages"]
    for index in range(len(messages) - 1, -1, -1):
        message = messages[index]
        if message.get("role") == "user" and (slots := texts_of(message, ("messages", index))):
            return index, slots
    return -1, []


def without_billing_header(body: Body) -> Body:
    """A first system block may be only Claude Code's per-request hash, which vLLM keeps out of the prompt."""
    system = body.get("system")
    if isinstance(system, list) and system and is_text(system[0]) and _BILLING_HEADER.fullmatch(system[0]["text"]):
        return body | {"system": system[1:]}
    return body


def instructions_of(body: Body) -> list[Slot]:
    slots = texts_of(body, (), "system")
    for index, message in enumerate(body["messages"]):
        if message.get("role") in ("system", "developer"):
            slots += texts_of(message, ("messages", index))
    return slots
