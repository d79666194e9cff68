"""This dialect is OpenAI's chat completions, plain and streamed, as vLLM serves them."""

import os
import time

from groundedcache.domain.usage import Usage
from groundedcache.protocols.body import Body, count, encode_body, parse_body
from groundedcache.protocols.dialect import Dialect, Reply, error_type, is_bookkeeping, reuse_of
from groundedcache.protocols.messages import REASONING
from groundedcache.protocols.sse import Assembler, encode_event

# These ask for more than an answer, or for work on the server that a hit would skip.
_NOT_REPLAYABLE = frozenset(
    {"logprobs", "prompt_logprobs", "return_token_ids", "echo", "audio", "web_search_options", "kv_transfer_params"}
)
_STORABLE = frozenset({"role", "content", "annotations"})
_NEVER_STORED = frozenset({"tool_calls", "function_call", "refusal", "audio"})
_USUAL = frozenset({"id", "object", "created", "model", "choices", "usage", "system_fingerprint", "service_tier"})
_NO_USAGE = {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}
_PROSE = REASONING | {"content", "refusal"}
_OF_THE_CHUNK = frozenset({"object", "choices", "obfuscation"})


class OpenAI(Dialect):
    route = "/v1/chat/completions"

    def streamed(self, body: Body, stream: bool) -> Body:
        plain = {key: value for key, value in body.items() if key not in ("stream", "stream_options")}
        return {**plain, "stream": True, "stream_options": {"include_usage": True}} if stream else plain

    def assembler(self, max_bytes: int) -> Assembler:
        return ChatAssembler(max_bytes)

    def replay(self, reply: bytes, request: Body) -> bytes:
        body = parse_body(reply)
        body["id"] = f"chatcmpl-{os.urandom(12).hex()}"
        body["created"] = int(time.time())
        body["usage"] = body.get("usage") or _NO_USAGE
        if not request.get("stream"):
            return encode_body(body)
        return chat_events(body, with_usage=bool((request.get("stream_options") or {}).get("include_usage")))

    def written(self, text: str, model: str = "") -> Body:
        choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
        return {"object": "chat.completion", "model": model, "choices": [choice]}

    def error(self, status: int, message: str) -> bytes:
        return encode_body({"error": {"message": message, "type": error_type(status), "param": None, "code": status}})

    def _replayable(self, body: Body) -> bool:
        return (
            body.get("n") in (None, 1)
            and isinstance(body.get("stream_options"), dict | None)
            and all(body[key] is None or body[key] is False for key in _NOT_REPLAYABLE.intersection(body))
        )

    def _complete(self, body: Body, instructions: str) -> Body:
        system = [{"role": "system", "content": instructions}] if instructions else []
        return {**body, "messages": system + body["messages"]}

    def _read(self, reply: Body) -> Reply:
        choice, *others = reply["choices"]
        message, finish = choice["message"], choice.get("finish_reason") or ""
        text = "" + (message.get("content") or "")
        parts = {key for key, value in message.items() if value and key not in _STORABLE}
        added = {key for key, value in reply.items() if value and key not in _USUAL}
        asides = {key for key in parts - _NEVER_STORED if key in REASONING or _is_note(key, message[key])}
        notes = {key for key in added if is_bookkeeping(key, reply[key])}
        reuse = bare = None
        if finish == "stop" and parts == asides and not (others or choice.get("logprobs")):
            reuse = reuse_of(text, bound_to_prompt=notes != added or bool(message.get("annotations")))
        if asides or notes:
            said = {key: None if key in asides else value for key, value in message.items()}
            bare = {key: value for key, value in reply.items() if key not in notes}
            bare["choices"] = [choice | {"message": said}]
        usage = usage_of(reply, "prompt_tokens", "completion_tokens", "created_cache_tokens")
        model, fingerprint = (str(reply.get(name) or "") for name in ("model", "system_fingerprint"))
        return Reply(text, usage, str(finish), model, reuse, bare, fingerprint)


def _is_note(name: str, value: object) -> bool:
    """LiteLLM repeats the reasoning among its `provider_specific_fields`."""
    if isinstance(value, dict):
        value = {key: inner for key, inner in value.items() if key not in REASONING}
    return is_bookkeeping(name, value)


def usage_of(reply: Body, read: str, written: str, cached: str) -> Usage:
    """OpenAI's two protocols name the counts differently."""
    counts = reply.get("usage") or {}
    details = counts.get(f"{read}_details")
    return Usage(count(counts, read), count(counts, written), count(details, "cached_tokens"), count(details, cached))


class ChatAssembler(Assembler):
    ends_with_done = True

    def __init__(self, max_bytes: int) -> None:
        super().__init__(max_bytes)
        self._reply: Body = {}
        self._choice: Body = {"index": 0, "logprobs": None}
        self._calls: dict[int, tuple[Body, list[str]]] = {}
        self._texts: dict[str, list[str]] = {}
        self._message: Body = {"role": "assistant", "content": None}

    def _take(self, event: Body) -> str:
        self._reply |= {key: value for key, value in event.items() if value and key not in _OF_THE_CHUNK}
        text = ""
        for choice in event.get("choices") or ():
            if choice.get("index"):
                raise ValueError("more than one choice")
            self._choice |= {key: value for key, value in choice.items() if value is not None and key != "delta"}
            delta = choice.get("delta") or {}
            text += delta.get("content") or ""
            self._take_delta(delta)
        return text

    def _take_delta(self, delta: Body) -> None:
        for key, value in delta.items():
            if key == "role" or not value or not self._fits(value):
                continue
            if isinstance(value, str):
                pieces = self._texts.setdefault(key, [])
                if key in _PROSE or pieces[-1:] != [value]:  # Some servers put a label on every piece.
                    pieces.append(value)
            elif key in REASONING:
                continue  # A signed block comes in pieces, and is valid only if it is joined as its gateway would.
            elif key == "tool_calls":
                for piece in value:
                    self._take_call(piece)
            elif isinstance(value, list):
                self._message.setdefault(key, []).extend(value)
            elif isinstance(value, dict):
                whole = {name: inner for name, inner in value.items() if inner and name not in REASONING}
                self._message[key] = self._message.get(key, {}) | whole
            else:
                self._message[key] = value

    def _take_call(self, piece: Body) -> None:
        """Its arguments come in pieces. All else comes once, or the same each time."""
        call, arguments = self._calls.setdefault(piece.get("index") or 0, ({"type": "function", "function": {}}, []))
        function = piece.get("function") or {}
        arguments.append(function.get("arguments") or "")
        for holder, fields in ((call, piece), (call["function"], function)):
            for key, value in fields.items():
                if value and key not in ("index", "function", "arguments") and holder.setdefault(key, value) != value:
                    call["ambiguous"] = True  # A field that no reusable call has.

    def _assemble(self) -> Body | None:
        if not self._choice.get("finish_reason"):
            return None
        message = self._message | {key: "".join(pieces) for key, pieces in self._texts.items()}
        for call, arguments in self._calls.values():
            whole = call | {"function": call["function"] | {"arguments": "".join(arguments)}}
            message["tool_calls"] = [*message.get("tool_calls", ()), whole]
        return {**self._reply, "object": "chat.completion", "choices": [{**self._choice, "message": message}]}


def chat_events(reply: Body, *, with_usage: bool) -> bytes:
    """A stored reply streams as role and reasoning, then the answer, the finish reason and the usage."""
    head = {key: value for key, value in reply.items() if value is not None and key != "usage"}
    head["object"] = "chat.completion.chunk"
    ending = dict(reply["choices"][0])
    opening = {key: value for key, value in ending.pop("message").items() if value}
    answer = {key: opening.pop(key) for key in ("content", "annotations") if key in opening}
    if calls := opening.pop("tool_calls", None):
        answer["tool_calls"] = [call | {"index": index} for index, call in enumerate(calls)]
    unfinished = {"index": 0, "logprobs": None, "finish_reason": None}
    choices = (
        {**unfinished, "delta": {"role": "assistant", "content": "", **opening}},
        {**unfinished, "delta": answer},
        {**ending, "delta": {}},
    )
    chunks = [{**head, "choices": [choice]} for choice in choices]
    if with_usage:
        chunks.append({**head, "choices": [], "usage": reply["usage"]})
    return b"".join(map(encode_event, chunks)) + b"data: [DONE]\n\n"


OPENAI = OpenAI()
