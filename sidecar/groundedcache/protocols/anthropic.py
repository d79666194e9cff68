"""Anthropic's Messages, which vLLM serves too."""

import os

from groundedcache.domain.usage import Usage
from groundedcache.protocols.anthropic_stream import MessageAssembler, message_events
from groundedcache.protocols.assembler import Assembler
from groundedcache.protocols.body import Body, count, encode_body, parse_body
from groundedcache.protocols.dialect import Dialect, Reply, error_type, reuse_of
from groundedcache.protocols.messages import is_block

DEFAULT_MAX_TOKENS = 4096
"""A gRPC caller that gives no limit gets this one, since the protocol requires it."""

_FINISHED = ("end_turn", "stop_sequence")
_THINKING = ("thinking", "redacted_thinking")
_NO_USAGE = {"input_tokens": 0, "output_tokens": 0}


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


ANTHROPIC = Anthropic()
