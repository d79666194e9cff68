"""This dialect is OpenAI's Responses API, plain and streamed, as vLLM serves it."""

import os
import time
from collections.abc import Iterator, Sequence
from typing import Any

from groundedcache.domain.query import Query
from groundedcache.protocols import responses_items
from groundedcache.protocols.body import BadRequest, Body, encode_body, parse_body
from groundedcache.protocols.dialect import Reply, is_bookkeeping, reuse_of
from groundedcache.protocols.messages import REASONING_ITEMS, is_block
from groundedcache.protocols.openai import OpenAI, usage_of
from groundedcache.protocols.split import Split
from groundedcache.protocols.sse import Assembler, encode_event, error_in

# These rest on what the server holds, ask for more than an answer, or ask for work that a hit would skip.
_NOT_REPLAYABLE = (
    *("previous_response_id", "conversation", "prompt", "previous_input_messages"),
    *("top_logprobs", "enable_response_messages"),
    *("background", "moderation", "kv_transfer_params", "ec_transfer_params"),
)
_CALLERS_TOOLS = ("function", "custom", "namespace")
_PERSONAL = ("metadata", "user", "safety_identifier", "prompt_cache_key", "store")
"""A reply repeats these, and requests that share an entry may differ in them."""
_USUAL = frozenset(
    {"id", "object", "created_at", "completed_at", "model", "status", "output", "output_text", "usage", "error"}
    | {"incomplete_details", "service_tier", "background", "truncation", "text", "reasoning", "tool_choice"}
    | {"temperature", "top_p", "top_logprobs", "presence_penalty", "frequency_penalty", "max_output_tokens"}
    | {"max_tool_calls", "parallel_tool_calls", "previous_response_id", "prompt", "prompt_cache_retention"}
)
_ID_PREFIXES = {"message": "msg", "reasoning": "rs", "function_call": "fc"}
_NO_USAGE = {
    "input_tokens": 0,
    "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
    "output_tokens": 0,
    "output_tokens_details": {"reasoning_tokens": 0},
    "total_tokens": 0,
}
_FEWEST_OUTPUT_TOKENS = 16
"""OpenAI refuses a lower limit."""
# For each kind of part: the name of its index, and the names of the events for the part and for its text.
_PARTS = {
    "output_text": ("content_index", "content_part", "output_text"),
    "reasoning_text": ("content_index", "content_part", "reasoning_text"),
    "summary_text": ("summary_index", "reasoning_summary_part", "reasoning_summary_text"),
}


class Responses(OpenAI):
    """Its requests are held as chat requests between `accept` and `encode`."""

    route = "/v1/responses"
    echoed = ("instructions", "tools", *_PERSONAL)

    def accept(self, body: Body) -> Body:
        return responses_items.as_chat(body)

    def encode(self, body: Body) -> bytes:
        return encode_body(responses_items.as_request(body))

    def build(
        self, model: str, instructions: str, history: Sequence[tuple[str, str]], query: Query, parameters: Body
    ) -> Body:
        for name in ("input", "instructions", "messages", "store", "background"):
            if name in parameters:
                raise BadRequest(f"parameters must not set {name}")
        fields = {key: value for key, value in self.accept(parameters).items() if key != "messages"}
        return super().build(model, instructions, history, query, fields)

    def split(self, body: Body, *settings: Any, **named: Any) -> Split | None:
        return super().split(responses_items.as_keyed(body), *settings, **named)

    def asks_to_store(self, body: Body) -> bool:
        return body.get("store") is not False

    def prompt(self, body: Body) -> bytes:
        return super().prompt(body) + encode_body([body.get(name) for name in ("request_id", *_PERSONAL)])

    def has_signed_thinking(self, body: Body) -> bool:
        return any(
            item.get("encrypted_content") for message in body["messages"] for item in message.get(REASONING_ITEMS, ())
        )

    def streamed(self, body: Body, stream: bool) -> Body:
        """Only the cache's own calls and gRPC's change form, and nobody could name their responses."""
        kept = {key: value for key, value in body.items() if key not in ("stream", "stream_options", "request_id")}
        return kept | {"store": False} | ({"stream": True} if stream else {})

    def limited(self, body: Body, tokens: int) -> Body:
        return body | {"max_output_tokens": max(tokens, _FEWEST_OUTPUT_TOKENS), "store": False}

    def assembler(self, max_bytes: int) -> Assembler:
        return ResponseAssembler(max_bytes)

    def replay(self, reply: bytes, request: Body) -> bytes:
        body, now, chosen = parse_body(reply), int(time.time()), request.get("request_id")
        body |= {name: request[name] for name in _PERSONAL if name in request} | {"store": False}
        body |= {
            "id": chosen if chosen and isinstance(chosen, str) else _new_id("resp"),
            "created_at": now,
            "instructions": responses_items.instructions_in(request),
            "tools": responses_items.tools_in(request),
            "output": [_renamed(item) for item in body["output"]],
            "usage": body.get("usage") or _NO_USAGE,
        }
        if body.get("completed_at"):
            body["completed_at"] = now
        return response_events(body) if request.get("stream") else encode_body(body)

    def written(self, text: str, model: str = "") -> Body:
        part = {"type": "output_text", "text": text, "annotations": []}
        message = {"id": "msg_0", "type": "message", "role": "assistant", "status": "completed", "content": [part]}
        return {"object": "response", "model": model, "status": "completed", "output": [message]}

    def _replayable(self, body: Body) -> bool:
        tools, include = body.get("tools") or [], body.get("include") or []
        others = (message["item"] for message in body["messages"] if message["role"] == "item")
        return (
            not any(body.get(name) for name in _NOT_REPLAYABLE)
            and isinstance(body.get("stream_options"), dict | None)
            and isinstance(include, list)
            and "message.output_text.logprobs" not in include
            and isinstance(tools, list)
            and all(is_block(tool, *_CALLERS_TOOLS) for tool in tools)
            and not any(item.get("type") in (None, "item_reference") for item in others)
        )

    def _read(self, reply: Body) -> Reply:
        items, status = reply["output"], str(reply.get("status") or "")
        said = [item for item in items if item["type"] != "reasoning"]
        parts = [part for item in said if item["type"] == "message" for part in item["content"]]
        text = "".join(part["text"] for part in parts if part["type"] == "output_text")
        added = {key for key, value in reply.items() if value and key not in _USUAL and key not in self.echoed}
        notes = {key for key in added if is_bookkeeping(key, reply[key])}
        reuse = None
        if (
            status == "completed"
            and all(item["type"] == "message" and item.get("status") in (None, "completed") for item in said)
            and all(part["type"] == "output_text" and not part.get("logprobs") for part in parts)
        ):
            reuse = reuse_of(text, bound_to_prompt=notes != added or any(part.get("annotations") for part in parts))
        bare = {key: value for key, value in reply.items() if key not in notes and key not in self.echoed}
        finish = (reply.get("incomplete_details") or {}).get("reason") or status
        usage = usage_of(reply, "input_tokens", "output_tokens", "cache_write_tokens")
        return Reply(text, usage, str(finish), str(reply.get("model") or ""), reuse, bare=bare | {"output": said})


def is_responses_request(body: Body) -> bool:
    """A body that came with no route shows its protocol by its fields."""
    return "input" in body and "messages" not in body


def _renamed(item: Body) -> Body:
    """Encrypted reasoning is bound to the id of its item."""
    keeps_id = item.get("encrypted_content") and item.get("id")
    return item if keeps_id else item | {"id": _new_id(_ID_PREFIXES.get(item["type"], "item"))}


def _new_id(prefix: str) -> str:
    return f"{prefix}_{os.urandom(12).hex()}"


class ResponseAssembler(Assembler):
    """The last event holds the whole reply, so nothing before it is kept."""

    def __init__(self, max_bytes: int) -> None:
        super().__init__(max_bytes)
        self._response: Body | None = None

    def _take(self, event: Body) -> str:
        match event["type"]:
            case "response.output_text.delta":
                return "".join([event["delta"]])
            case "response.completed" | "response.incomplete":
                self.ended = True
                if self._fits(event["response"]):
                    self._response = {**event["response"]}
            case "response.failed":
                self.error = error_in(event.get("response")) or "the response failed"
        return ""

    def _assemble(self) -> Body | None:
        return self._response


def response_events(reply: Body) -> bytes:
    """A stored reply streams with each text in one event."""
    opening: Body = {**reply, "status": "in_progress", "output": [], "usage": None}
    opening |= {"completed_at": None} if "completed_at" in reply else {}
    events = [_event(name, response=opening) for name in ("created", "in_progress")]
    for index, item in enumerate(reply["output"]):
        events += ({**event, "output_index": index} for event in _item_events(item))
    events.append(_event("completed", response=reply))
    return b"".join(encode_event({**event, "sequence_number": at}, event["type"]) for at, event in enumerate(events))


def _item_events(item: Body) -> Iterator[Body]:
    blank: Body = {"content": [], "summary": [], "arguments": ""}
    opening = item | {key: empty for key, empty in blank.items() if item.get(key)} | {"status": "in_progress"}
    yield _event("output_item.added", item=opening)
    for field in ("summary", "content"):
        for index, part in enumerate(item.get(field) or ()):
            yield from ({**event, "item_id": item["id"]} for event in _part_events(part, index))
    if "arguments" in item:
        call = {"item_id": item["id"], "name": item["name"], "arguments": item["arguments"]}
        yield _event("function_call_arguments.delta", item_id=item["id"], delta=item["arguments"])
        yield _event("function_call_arguments.done", **call)
    yield _event("output_item.done", item=item)


def _part_events(part: Body, index: int) -> Iterator[Body]:
    if part.get("type") not in _PARTS:
        return
    counter, holder, text = _PARTS[part["type"]]
    place: Body = {counter: index}
    is_answer = part["type"] == "output_text"
    logprobs: Body = {"logprobs": []} if is_answer else {}
    yield _event(f"{holder}.added", **place, part=part | {"text": ""} | ({"annotations": []} if is_answer else {}))
    yield _event(f"{text}.delta", **place, **logprobs, delta=part.get("text", ""))
    for at, annotation in enumerate(part.get("annotations") or ()):
        yield _event(f"{text}.annotation.added", **place, annotation_index=at, annotation=annotation)
    yield _event(f"{text}.done", **place, **logprobs, text=part.get("text", ""))
    yield _event(f"{holder}.done", **place, part=part)


def _event(kind: str, /, **fields: object) -> Body:
    return {"type": f"response.{kind}", **fields}


RESPONSES = Responses()
