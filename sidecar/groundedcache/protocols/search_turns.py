"""A search turn is a reply that does nothing but call retrievers, in any of the protocols.

The app runs the searches afresh, so reusing it saves a call to the model and can make no answer stale. It is kept
without its thinking, whose signature was made for the ids of its own calls, and each reuse gets new ids.
"""

import os
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from groundedcache.protocols.body import Body, encode_body, parse_body
from groundedcache.protocols.dialect import Reply
from groundedcache.protocols.sse import MALFORMED, error_in

_FINISHED = ("tool_calls", "tool_use", "stop", "completed")
"""vLLM says "stop" when the request named the tool."""
_BESIDE_CALLS = ("text", "message")
_OF_A_CHAT_MESSAGE = ("role", "content", "tool_calls")
_OF_A_CHAT_CALL = ("id", "type", "function", "index")


class SearchTurn(NamedTuple):
    text: str
    """These are the turn's calls, written for people to read."""
    body: bytes


def search_turn(reply: Reply, raw: bytes, retrievers: Collection[str]) -> SearchTurn | None:
    """There is none unless the reply is whole, and every call in it is a well-formed one to a retriever."""
    if reply.finish_reason not in _FINISHED:
        return None
    try:
        body = reply.bare or parse_body(raw)
        calls = [(call.get("function") or call) for call, _ in _calls(body)]
        if not (calls and all(call["name"] in retrievers for call in calls) and _has_nothing_else(body)):
            return None
        given = [call["input"] if "input" in call else parse_body(call["arguments"].encode()) for call in calls]
        lines = (f"{call['name']} {encode_body({**own}).decode()}" for call, own in zip(calls, given, strict=True))
        return None if error_in(body) else SearchTurn("\n".join(lines), encode_body(body))
    except MALFORMED:
        return None


def under_new_call_ids(stored: bytes) -> bytes:
    body = parse_body(stored)
    for call, key in _calls(body):
        call[key] = _new_id(call.get(key))
    return encode_body(body)


def _new_id(old: Any) -> str:
    """The id has the form of the old one. Mistral's templates take nothing but nine letters and digits."""
    if isinstance(old, str) and len(old) == 9 and old.isalnum():
        return os.urandom(5).hex()[:9]
    return f"{'toolu' if str(old).startswith('toolu') else 'call'}_{os.urandom(12).hex()}"


def _calls(reply: Body) -> Iterator[tuple[Body, str]]:
    """Each call comes with the name of the field that holds its id."""
    for choice in reply.get("choices") or ():
        yield from ((call, "id") for call in choice["message"].get("tool_calls") or ())
    yield from ((block, "id") for block in reply.get("content") or () if block["type"] == "tool_use")
    yield from ((item, "call_id") for item in reply.get("output") or () if item["type"] == "function_call")


def _has_nothing_else(reply: Body) -> bool:
    """The reply may have only calls and words, which may say that it will search."""
    if "choices" in reply:
        [choice] = reply["choices"]
        message = choice["message"]
        holders = [(message, _OF_A_CHAT_MESSAGE), *((call, _OF_A_CHAT_CALL) for call in message["tool_calls"])]
        return not any(value for holder, known in holders for key, value in holder.items() if key not in known)
    parts = reply.get("content") or reply["output"]
    return all(part["type"] in ("tool_use", "function_call", *_BESIDE_CALLS) for part in parts)
