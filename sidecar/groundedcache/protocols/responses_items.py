"""These functions turn a Responses request into a chat request, and back.

The split, the prefixes, the corpus and the judge all work on `messages`, so a request is put into that form once, when
it is read. Each change here can be undone, so two requests that a model would read differently never come out alike.
An item that has no form in a chat travels whole, inside a message with the role "item".
"""

from collections.abc import Iterator
from typing import Any

from groundedcache.protocols.body import BadRequest, Body
from groundedcache.protocols.messages import REASONING_ITEMS, is_block

_ROLES = ("system", "developer", "user", "assistant")
_OURS = frozenset({REASONING_ITEMS, "tool_calls", "tool_call_id"})
_OF_A_CALL = ("type", "call_id", "name", "arguments")
_DEFAULTS: tuple[Any, ...] = (("type", "message"), ("status", "completed"), ("annotations", []), ("logprobs", []))


def as_chat(body: Body) -> Body:
    """It raises BadRequest only for what no upstream could accept."""
    said, instructions = body.get("input"), body.get("instructions")
    items = [{"role": "user", "content": said}] if isinstance(said, str) else [] if said is None else said
    if not (isinstance(items, list) and all(isinstance(item, dict) for item in items)):
        raise BadRequest("input must be a string or a list of objects")
    if not isinstance(instructions, str | None):
        raise BadRequest("instructions must be a string")
    messages: list[Body] = [{"role": "system", "content": instructions or ""}] if instructions or not items else []
    for item in items:
        message = _message(item)
        if messages and _continues(messages[-1], message):
            _join(messages[-1], message)
        else:
            messages.append(message)
    chat = _without(body, "input", "instructions") | {"messages": messages}
    if "messages" in body:  # It means nothing in this protocol, and changes places with the field that does.
        chat["input"] = body["messages"]
    if isinstance(tools := body.get("tools"), list):
        chat["tools"] = [
            {"type": "function", "function": _without(tool, "type")} if is_block(tool, "function") else tool
            for tool in tools
        ]
    return chat


def as_request(chat: Body) -> Body:
    """A system message that did not come from `input` is the instructions, which a later turn does not inherit."""
    body, messages = _without(chat, "input", "messages"), chat["messages"]
    if instructions := instructions_in(chat):
        body["instructions"] = instructions
    if items := [item for message in messages[instructions is not None :] for item in _items(message)]:
        body["input"] = items
    if "input" in chat:
        body["messages"] = chat["input"]
    if isinstance(chat.get("tools"), list):
        body["tools"] = tools_in(chat)
    return body


def instructions_in(chat: Body) -> str | None:
    first: Body = next(iter(chat.get("messages") or ()), {})
    content = first.get("content")
    return content if first.get("role") == "system" and "type" not in first and isinstance(content, str) else None


def tools_in(chat: Body) -> list[Any]:
    tools = chat.get("tools") or ()
    return [{"type": "function", **tool["function"]} if is_block(tool, "function") else tool for tool in tools]


def as_keyed(chat: Body) -> Body:
    """A key omits what reaches no prompt, and differs with the run or with how a client hands the model's items back.

    An item's id is random, and stays only where it is all that the item has to say.
    """

    def settled(message: Body) -> Body:
        if message["role"] not in ("user", "assistant", "tool"):
            return message
        message = _said(message)
        if isinstance(content := message.get("content"), list):
            message["content"] = [_said(part) if is_block(part, "text") else part for part in content]
        if REASONING_ITEMS in message:
            message[REASONING_ITEMS] = [
                _said(item) if item.get("content") else item for item in message[REASONING_ITEMS]
            ]
        if "tool_calls" in message:
            message["tool_calls"] = [call | {"item": _said(call["item"])} for call in message["tool_calls"]]
        return message

    return _without(chat, "store") | {"messages": [settled(message) for message in chat["messages"]]}


def _said(item: Body) -> Body:
    kept = (field for field in item.items() if field[0] != "id" and field[1] is not None and field not in _DEFAULTS)
    return dict(kept)


def _message(item: Body) -> Body:
    kind, role = item.get("type", "message"), item.get("role")
    if kind == "message" and role in _ROLES and item.get("content") is not None and _OURS.isdisjoint(item):
        typed = {"type": "message"} if role == "system" else {}
        return item | typed | {"content": _retyped(item["content"], role)}
    if kind == "reasoning":
        return {"role": "assistant", REASONING_ITEMS: [item]}
    if kind == "function_call" and all(key in item for key in _OF_A_CALL):
        function = {"name": item["name"], "arguments": item["arguments"]}
        call = {"id": item["call_id"], "type": "function", "function": function, "item": _without(item, *_OF_A_CALL)}
        return {"role": "assistant", "tool_calls": [call]}
    has_room = _OURS.isdisjoint(item) and not {"role", "content"} & item.keys()
    if kind == "function_call_output" and {"call_id", "output"} <= item.keys() and has_room:
        result = {"role": "tool", "tool_call_id": item["call_id"], "content": _retyped(item["output"], "tool")}
        return result | _without(item, "type", "call_id", "output")
    return {"role": "item", "item": item}


def _continues(earlier: Body, later: Body) -> bool:
    """One reply of the model is one message: its reasoning, then its text, then its calls."""
    if not earlier["role"] == later["role"] == "assistant":
        return False
    return "tool_calls" in later or not ("content" in earlier or "tool_calls" in earlier)


def _join(earlier: Body, later: Body) -> None:
    for key, value in later.items():
        if key in _OURS:
            earlier.setdefault(key, []).extend(value)
        else:
            earlier[key] = value


def _items(message: Body) -> Iterator[Body]:
    role = message["role"]
    if role == "item":
        yield message["item"]
    elif role == "tool":
        result = {"call_id": message["tool_call_id"], "output": _retyped(message["content"], role)}
        yield {"type": "function_call_output", **result, **_without(message, "role", "content", "tool_call_id")}
    else:
        yield from message.get(REASONING_ITEMS, ())
        if "content" in message:
            yield _without(message, *_OURS) | {"content": _retyped(message["content"], role)}
        for call in message.get("tool_calls", ()):
            yield {"type": "function_call", "call_id": call["id"], **call["function"], **call["item"]}


def _retyped(content: Any, role: str) -> Any:
    """The two protocols' names for a text part change places, so doing it again undoes it."""
    if not isinstance(content, list):
        return content
    own = "output_text" if role == "assistant" else "input_text"
    other = {own: "text", "text": own}
    return [part | {"type": other[part["type"]]} if is_block(part, *other) else part for part in content]


def _without(holder: Body, *names: str) -> Body:
    return {key: value for key, value in holder.items() if key not in names}
