"""This dialect is Anthropic's Messages API, plain and streamed, which vLLM serves too."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field

from groundedcache.domain.usage import Usage
from groundedcache.protocols.body import Body, count, encode_body, parse_body
from groundedcache.protocols.dialect import Dialect, Reply, error_type, reuse_of
from groundedcache.protocols.messages import is_block
from groundedcache.protocols.sse import Assembler, encode_event

DEFAULT_MAX_TOKENS = 4096
"""A gRPC caller that gives no limit gets this one, since the protocol requires it."""

_FINISHED = ("end_turn", "stop_sequence")
_THINKING = ("thinking", "redacted_thinking")
_NO_USAGE = {"input_tokens": 0, "output_tokens": 0}
_TEXT_OF_DELTA = {
    "text_delta": "text",
    "thinking_delta": "thinking",
    "signature_delta": "signature",
    "input_json_delta": "partial_json",
}
_ENDING = ("stop_reason", "stop_sequence", "stop_details")


class Anthropic(Dialect):
    route = "/v1/messages"

    def requires_thinking(self, body: Body) -> bool:
        """With a budget for it, Claude begins with thinking, and apps take the second block for the text."""
        return is_block(body.get("thinking"), "enabled")

    def streamed(self, body: Body, stream: bool) -> Body:
        return {**body, "stream": True} if stream else {key: value for key, value in body.items() if key != "stream"}

    def assembler(self, max_bytes: int) -> Assembler:
        return MessageAssembler(max_bytes)

    def replay(self, reply: bytes, request: Body) -> bytes:
        body = parse_body(reply)
        body["id"] = f"msg_{os.urandom(12).hex()}"
        body["usage"] = _NO_USAGE | (body.get("usage") or {})
        return message_events(body) if request.get("stream") else encode_body(body)

    def written(self, text: str, model: str = "") -> Body:
        message = {"type": "message", "role": "assistant", "model": model, "content": [{"type": "text", "text": text}]}
        return message | {"stop_reason": "end_turn", "stop_sequence": None}

    def error(self, status: int, message: str) -> bytes:
        return encode_body({"type": "error", "error": {"type": error_type(status), "message": message}})

    def _replayable(self, body: Body) -> bool:
        # Zero tokens is a call to warm the provider's cache. A container or an MCP server holds hidden state.
        return body.get("max_tokens") != 0 and not (body.get("container") or body.get("mcp_servers"))

    def _complete(self, body: Body, instructions: str) -> Body:
        return {"max_tokens": DEFAULT_MAX_TOKENS, **body, **({"system": instructions} if instructions else {})}

    def _read(self, reply: Body) -> Reply:
        blocks, finish = reply["content"], reply.get("stop_reason") or ""
        text = "".join(block["text"] for block in blocks if block["type"] == "text")
        said = [block for block in blocks if block["type"] not in _THINKING]
        reuse = None
        is_text = all(block["type"] == "text" for block in said)
        if finish in _FINISHED and is_text and isinstance(reply.get("usage"), dict | None):
            reuse = reuse_of(text, bound_to_prompt=any(block.get("citations") for block in said))
        bare = reply | {"content": said} if len(said) < len(blocks) else None
        usage, model = _usage(reply.get("usage") or {}), str(reply.get("model") or "")
        return Reply(text, usage, str(finish), model, reuse, bare=bare)


def _usage(counts: Body) -> Usage:
    read, written = count(counts, "cache_read_input_tokens"), count(counts, "cache_creation_input_tokens")
    return Usage(count(counts, "input_tokens") + read + written, count(counts, "output_tokens"), read, written)


@dataclass
class _Block:
    start: Body
    texts: dict[str, list[str]] = field(default_factory=dict)
    citations: list[Body] = field(default_factory=list)

    def whole(self) -> Body:
        block = self.start | {key: (self.start.get(key) or "") + "".join(text) for key, text in self.texts.items()}
        if arguments := block.pop("partial_json", ""):
            block["input"] = parse_body(arguments.encode())
        if self.citations:
            block["citations"] = [*(block.get("citations") or ()), *self.citations]
        return block


class MessageAssembler(Assembler):
    def __init__(self, max_bytes: int) -> None:
        super().__init__(max_bytes)
        self._message: Body = {}
        self._blocks: dict[int, _Block] = {}

    def _take(self, event: Body) -> str:
        match event["type"]:
            case "message_start":
                self._message = {"type": "message", "role": "assistant", **event["message"]}
            case "content_block_start":
                block = event["content_block"]
                if self._fits(block):
                    self._blocks[event["index"]] = _Block(block)
                return "" + (block.get("text") or "")
            case "content_block_delta":
                self._take_delta(event["index"], event["delta"])
                return "" + (event["delta"].get("text") or "")
            case "message_delta":
                counts = {key: value for key, value in (event.get("usage") or {}).items() if value is not None}
                self._message |= {**event["delta"], "usage": (self._message.get("usage") or {}) | counts}
            case "message_stop":
                self.ended = True
        return ""

    def _take_delta(self, index: int, delta: Body) -> None:
        if delta["type"] == "citations_delta":
            if self._fits(delta["citation"]):
                self._blocks[index].citations.append(delta["citation"])
            return
        key = _TEXT_OF_DELTA[delta["type"]]
        if delta[key] and self._fits(delta[key]):
            self._blocks[index].texts.setdefault(key, []).append(delta[key])

    def _assemble(self) -> Body | None:
        if not (self._message.get("type") and self._message.get("stop_reason")):
            return None
        return {**self._message, "content": [block.whole() for block in self._blocks.values()]}


def message_events(reply: Body) -> bytes:
    ending = {"stop_sequence": None} | {key: reply[key] for key in _ENDING if key in reply}
    opening = {**reply, **dict.fromkeys(ending), "content": [], "usage": {**reply["usage"], "output_tokens": 0}}
    events: list[Body] = [{"type": "message_start", "message": opening}]
    for index, block in enumerate(reply["content"]):
        events += ({**event, "index": index} for event in _block_events(block))
    events += ({"type": "message_delta", "delta": ending, "usage": reply["usage"]}, {"type": "message_stop"})
    return b"".join(encode_event(event, event["type"]) for event in events)


def _block_events(block: Body) -> Iterator[Body]:
    texts = [key for key in ("text", "thinking", "signature") if block.get(key)]
    citations = block.get("citations") or ()
    empty: Body = block | dict.fromkeys(texts, "") | ({"citations": []} if citations else {})
    yield {"type": "content_block_start", "content_block": empty | ({"input": {}} if "input" in block else {})}
    if "input" in block:
        delta = {"type": "input_json_delta", "partial_json": encode_body(block["input"]).decode()}
        yield {"type": "content_block_delta", "delta": delta}
    for citation in citations:
        yield {"type": "content_block_delta", "delta": {"type": "citations_delta", "citation": citation}}
    for key in texts:
        yield {"type": "content_block_delta", "delta": {"type": f"{key}_delta", key: block[key]}}
    yield {"type": "content_block_stop"}


ANTHROPIC = Anthropic()
