"""A test double for vLLM and Anthropic. It says what it is told to, keeps every request, and runs no model.

In a test:

    async with ModelServer() as model:            # or ModelServer("Anthropic", keys={"k1"})
        model.script("Within 14 days.", reasoning="The first source says so.")
        ...                                       # call model.url
        assert model.requests[0].body["model"] == "m"

In a pod: `python model_server.py --host 0.0.0.0 --port 8000`, with these routes to drive it:

    POST /control/script      the fields of Script as JSON
    POST /control/release     lets held replies go
    GET /control/requests     the requests for a reply, as JSON; DELETE forgets them

Its refusals follow the two upstreams' documentation. It is one file and needs only aiohttp, to fit in a ConfigMap.
"""

import argparse
import asyncio
import hashlib
import json
import signal
import time
from collections import deque
from dataclasses import asdict, dataclass, field

from aiohttp import web

CHAT, MESSAGES = "/v1/chat/completions", "/v1/messages"
PASS_THROUGH = {
    "/v1/completions": {"object": "text_completion", "choices": [{"index": 0, "text": "Hi", "finish_reason": "stop"}]},
    "/v1/embeddings": {"object": "list", "data": [{"object": "embedding", "index": 0, "embedding": [0.6, 0.8]}]},
    "/v1/responses": {"object": "response", "status": "completed", "output": []},
    "/v1/messages/count_tokens": {"input_tokens": 100},
    "/tokenize": {"count": 2, "tokens": [1, 2], "max_model_len": 8192},
    "/invocations": {"object": "chat.completion", "choices": []},
}
METRICS = """# TYPE process_open_fds gauge
process_open_fds 7.0
# HELP vllm:num_requests_waiting Number of requests waiting to be processed.
# TYPE vllm:num_requests_waiting gauge
vllm:num_requests_waiting{model_name="m"} 0.0
"""
STOP_REASONS = {"stop": "end_turn", "length": "max_tokens", "tool_calls": "tool_use"}


@dataclass
class Script:
    text: object = "A scripted answer."
    """The answer, or the message if the status is an error. In a test, also a function of the request's body."""
    status: int = 200
    headers: dict = field(default_factory=dict)
    finish: str = "stop"
    """In OpenAI's words. Anthropic's are derived, and any other value is sent as it is."""
    reasoning: str = ""
    """`reasoning` in a chat completion; a thinking block in a message, signed if `signed`."""
    signed: bool = True
    citations: list = field(default_factory=list)
    """`annotations` in a chat completion; the text block's `citations` in a message."""
    tool_call: dict | None = None
    """{"name": ..., "arguments": {...}}"""
    usage: dict | None = None
    """Replaces fields of the usage, in the protocol's own names."""
    delay: float = 0
    """Seconds before the reply starts."""
    pace: float = 0
    """Seconds between the events of a stream."""
    hold: bool = False
    """Wait for `release()`: a plain reply before it starts, a stream after its first piece of text."""
    cut: bool = False
    """End a stream cleanly, but before its closing events."""
    drop: bool = False
    """Close the connection: before a plain reply, or in place of a stream's closing events."""
    stream_error: str = ""
    """An error event in place of a stream's closing events."""
    once: bool = False
    """Use this for one request, in the order given, and then go back to the standing script."""


@dataclass
class Request:
    method: str
    path: str
    query: str
    headers: dict
    """With lower-case names."""
    body: object
    raw: bytes
    hung_up: bool = False


class ModelServer:
    def __init__(self, provider="vLLM", *, keys=None, host="127.0.0.1", port=0, tls=None):
        self.provider, self.host, self.port, self.tls = provider, host, port, tls
        self.keys = keys
        """The accepted keys, or None to accept any caller. Change it to revoke one."""
        self.context_tokens = None
        """What /v1/models gives as max_model_len."""
        self.requests = []
        """Requests to the two routes that are cached, refused ones included."""
        self.others = []
        """Requests to any other route of the model's API."""
        self._standing, self._once = Script(), deque()
        self._released, self._changed = asyncio.Event(), asyncio.Event()

    @property
    def url(self):
        return f"{'https' if self.tls else 'http'}://{self.host}:{self.port}"

    def script(self, text=Script.text, **fields):
        script = Script(text, **fields)
        if script.hold:
            self._released.clear()
        if script.once:
            self._once.append(script)
        else:
            self._standing = script

    def release(self):
        self._released.set()

    async def until(self, condition, timeout=10):
        """Waits until `condition()` holds, looking again whenever a request arrives or a client hangs up."""
        async with asyncio.timeout(timeout):
            while not condition():
                self._changed.clear()
                await self._changed.wait()

    async def __aenter__(self):
        app = web.Application(client_max_size=256 * 2**20)
        app.router.add_route("*", "/control/{action}", self._control)
        app.router.add_route("*", "/{path:.*}", self._handle)
        self._runner = web.AppRunner(
            app, handler_cancellation=True, access_log=None, shutdown_timeout=0.1, max_field_size=2**17
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, self.host, self.port, ssl_context=self.tls).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def _control(self, request):
        match request.method, request.match_info["action"]:
            case "POST", "script":
                self.script(**await request.json())
            case "POST", "release":
                self.release()
            case "GET", "requests":
                return web.json_response([asdict(seen) | {"raw": None} for seen in self.requests])
            case "DELETE", "requests":
                self.requests.clear()
            case _:
                raise web.HTTPNotFound
        return web.json_response({})

    async def _handle(self, request):
        if request.path == "/health":
            return web.Response()
        if request.path == "/metrics" and self.provider == "vLLM":
            return web.Response(text=METRICS)
        raw = await request.read()
        try:
            body = json.loads(raw)
        except ValueError:
            body = None
        headers = {name.lower(): value for name, value in request.headers.items()}
        seen = Request(request.method, request.path, request.query_string, headers, body, raw)
        (self.requests if seen.path in (CHAT, MESSAGES) else self.others).append(seen)
        self._changed.set()
        try:
            refusal = self._refuse(seen)
            return await self._answer(request, seen) if refusal is None else refusal
        except (asyncio.CancelledError, ConnectionError):
            seen.hung_up = True
            self._changed.set()
            raise asyncio.CancelledError from None

    def _refuse(self, seen):
        key = seen.headers.get("authorization", "").removeprefix("Bearer ")
        if self.provider == "Anthropic":
            key = seen.headers.get("x-api-key", key)
        if self.keys is not None and key not in self.keys:
            if self.provider == "Anthropic":
                return self._error(seen, 401, "invalid x-api-key")
            return web.json_response({"error": "Unauthorized"}, status=401) if seen.path.startswith("/v1") else None
        if self.provider == "Anthropic" and seen.path != CHAT and "anthropic-version" not in seen.headers:
            return self._error(seen, 400, "anthropic-version: header is required")
        if seen.path in (CHAT, MESSAGES) and not (isinstance(seen.body, dict) and seen.body.get("messages")):
            return self._error(seen, 400, "messages: Field required")
        if seen.path == MESSAGES:
            faults = anthropic_faults(seen) if self.provider == "Anthropic" else vllm_faults(seen.body)
            if fault := next(faults, None):
                return self._error(seen, 400, fault)
        return None

    def _error(self, seen, status, message, headers=None):
        if self.provider == "Anthropic" or seen.path.startswith(MESSAGES):
            kinds = {400: "invalid_request_error", 401: "authentication_error", 429: "rate_limit_error"}
            error = {"type": kinds.get(status, "api_error"), "message": message}
            body = {"type": "error", "error": error, "request_id": "req_scripted"}
        else:
            body = {"error": {"message": message, "type": "ScriptedError", "param": None, "code": status}}
        return web.json_response(body, status=status, headers=headers)

    async def _answer(self, request, seen):
        if seen.path.startswith("/v1/models"):
            model = {"id": "m", "object": "model", "type": "model", "created": 0, "owned_by": "test-double"}
            model |= {"max_model_len": self.context_tokens} if self.context_tokens else {}
            return web.json_response({"object": "list", "data": [model]} if seen.path == "/v1/models" else model)
        if seen.path not in (CHAT, MESSAGES, *PASS_THROUGH):
            return self._error(seen, 404, "no such route")
        script, number = self._once.popleft() if self._once else self._standing, len(self.requests)
        text = script.text(seen.body) if callable(script.text) else script.text
        streams = script.status == 200 and seen.path not in PASS_THROUGH and seen.body.get("stream")
        await asyncio.sleep(script.delay)
        if script.hold and not streams:
            await self._released.wait()
        if script.status != 200:
            return self._error(seen, script.status, text, script.headers)
        if seen.path in PASS_THROUGH:
            return web.json_response(PASS_THROUGH[seen.path], headers=script.headers)
        reply = (completion if seen.path == CHAT else message)(seen.body, script, text, number)
        if streams:
            events = completion_events(reply, seen.body) if seen.path == CHAT else message_events(reply)
            return await self._stream(request, script, *events)
        if script.drop:
            request.transport.close()
        return web.json_response(reply, headers=script.headers)

    async def _stream(self, request, script, events, closing):
        response = web.StreamResponse(headers={"content-type": "text/event-stream; charset=utf-8", **script.headers})
        await response.prepare(request)
        if script.stream_error:
            closing = [{"type": "error", "error": {"type": "overloaded_error", "message": script.stream_error}}]
        for event in events if script.cut or script.drop else events + closing:
            name = f"event: {event['type']}\n" if request.path == MESSAGES else ""
            data = event if isinstance(event, str) else json.dumps(event, ensure_ascii=False)
            await response.write(f"{name}data: {data}\n\n".encode())
            if script.hold and ('"text_delta"' in data or '"delta": {"content"' in data):
                await self._released.wait()
            await asyncio.sleep(script.pace)
        if script.drop:
            request.transport.close()
        return response


def pieces(text):
    return [text[at : at + 5] for at in range(0, len(text), 5)]


def completion(body, script, text, number):
    said = {"role": "assistant", "content": text, "refusal": None, "reasoning": script.reasoning or None}
    if script.citations:
        said["annotations"] = script.citations
    if call := script.tool_call:
        function = {"name": call["name"], "arguments": json.dumps(call["arguments"])}
        said["tool_calls"] = [{"id": f"call_{number}", "type": "function", "function": function}]
    finish = "tool_calls" if script.tool_call else script.finish
    return {
        "id": f"chatcmpl-{number}",
        "object": "chat.completion",
        "created": int(time.time()),
        "model": body.get("model", "m"),
        "choices": [{"index": 0, "message": said, "logprobs": None, "finish_reason": finish}],
        "usage": {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110, **(script.usage or {})},
    }


def completion_events(reply, body):
    head = {key: reply[key] for key in ("id", "created", "model")} | {"object": "chat.completion.chunk"}
    said, finish = reply["choices"][0]["message"], reply["choices"][0]["finish_reason"]
    deltas = [{"role": "assistant", "content": ""}]
    deltas += [{key: piece} for key in ("reasoning", "content") for piece in pieces(said[key] or "")]
    deltas += [{"annotations": said["annotations"]}] if "annotations" in said else []
    deltas += [{"tool_calls": [{"index": 0, **call}]} for call in said.get("tool_calls", ())]
    events = [head | {"choices": [{"index": 0, "delta": delta, "finish_reason": None}]} for delta in deltas]
    closing = [head | {"choices": [{"index": 0, "delta": {}, "finish_reason": finish}]}]
    if (body.get("stream_options") or {}).get("include_usage"):
        closing.append(head | {"choices": [], "usage": reply["usage"]})
    return events, [*closing, "[DONE]"]


def message(body, script, text, number):
    content = []
    if script.reasoning:
        signature = signature_of(body, len(body["messages"])) if script.signed else ""
        content.append({"type": "thinking", "thinking": script.reasoning, "signature": signature})
    if text:
        content.append({"type": "text", "text": text} | ({"citations": script.citations} if script.citations else {}))
    if call := script.tool_call:
        content.append({"type": "tool_use", "id": f"toolu_{number}", "name": call["name"], "input": call["arguments"]})
    finish = "tool_calls" if script.tool_call else script.finish
    if body["max_tokens"] == 0:
        content, finish = [], "length"
    usage = {"input_tokens": 100, "output_tokens": 10, "cache_creation_input_tokens": 0, "cache_read_input_tokens": 0}
    return {
        "id": f"msg_{number}",
        "type": "message",
        "role": "assistant",
        "model": body.get("model", "m"),
        "content": content,
        "stop_reason": STOP_REASONS.get(finish, finish),
        "stop_sequence": None,
        "usage": usage | (script.usage or {}),
    }


def message_events(reply):
    opening = reply | {"content": [], "stop_reason": None, "usage": reply["usage"] | {"output_tokens": 1}}
    events = [{"type": "message_start", "message": opening}, {"type": "ping"}]
    for index, block in enumerate(reply["content"]):
        blank = {"text": "", "thinking": "", "signature": "", "citations": [], "input": {}}
        deltas = [{"type": "citations_delta", "citation": citation} for citation in block.get("citations", ())]
        deltas += [{"type": f"{k}_delta", k: piece} for k in ("text", "thinking") for piece in pieces(block.get(k, ""))]
        if block.get("signature"):
            deltas.append({"type": "signature_delta", "signature": block["signature"]})
        if "input" in block:
            deltas += [{"type": "input_json_delta", "partial_json": p} for p in pieces(json.dumps(block["input"]))]
        empty = {key: blank.get(key, value) for key, value in block.items()}
        events.append({"type": "content_block_start", "index": index, "content_block": empty})
        events += [{"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas]
        events.append({"type": "content_block_stop", "index": index})
    ending = {"stop_reason": reply["stop_reason"], "stop_sequence": None}
    usage = {"output_tokens": reply["usage"]["output_tokens"]}
    return events, [{"type": "message_delta", "delta": ending, "usage": usage}, {"type": "message_stop"}]


def as_blocks(content):
    return [{"type": "text", "text": content}] if isinstance(content, str) else content or []


def all_blocks(body):
    """In the order in which Anthropic caches them."""
    yield from body.get("tools") or ()
    for content in (body.get("system"), *(turn.get("content") for turn in body["messages"])):
        for block in as_blocks(content):
            if block.get("type") == "tool_result":
                yield from as_blocks(block.get("content"))
            yield block


def signature_of(body, turn):
    """Binds a thinking block to all that came before its message, except cache markers."""

    def unmarked(content):
        return [{key: value for key, value in block.items() if key != "cache_control"} for block in as_blocks(content)]

    earlier = [[earlier["role"], unmarked(earlier["content"])] for earlier in body["messages"][:turn]]
    prefix = [unmarked(body.get("tools")), unmarked(body.get("system")), earlier]
    return hashlib.sha256(json.dumps(prefix, sort_keys=True).encode()).hexdigest()


def vllm_faults(body):
    if not body.get("max_tokens"):
        yield "max_tokens must be positive"
    for block in all_blocks(body):
        if block.get("type") in ("document", "search_result"):
            yield f"content: Input tag '{block['type']}' does not match any of the expected tags"


def anthropic_faults(seen):
    body = seen.body
    removed = ("temperature", "top_p", "top_k") if seen.headers["anthropic-version"] >= "2026-10-21" else ()
    yield from (
        f"{key}: Extra inputs are not permitted" for key in ("documents", "cache_salt", *removed) if key in body
    )
    if "max_tokens" not in body:
        yield "max_tokens: Field required"
    forced = (body.get("tool_choice") or {}).get("type") in ("any", "tool")
    thinks = (body.get("thinking") or {}).get("type") == "enabled"
    if body["max_tokens"] == 0 and (body.get("stream") or thinks or forced):
        yield "max_tokens: 0 cannot be used with streaming, thinking or forced tools"
    yield from marker_faults(body)
    for turn, said in enumerate(body["messages"]):
        for block in as_blocks(said["content"]):
            if block.get("type") == "thinking" and block.get("signature") != signature_of(body, turn):
                yield f"messages.{turn}: the prefix of this thinking block has changed"


def marker_faults(body):
    marked = [block for block in (*all_blocks(body), body) if block.get("cache_control")]
    if len(marked) > 4:
        yield f"A maximum of 4 blocks with cache_control may be provided. Found {len(marked)}."
    ttls = [block["cache_control"].get("ttl", "5m") for block in marked]
    if ttls != sorted(ttls):
        yield "a ttl='1h' cache_control block must not come after a ttl='5m' cache_control block"
    if any(block.get("type") in ("thinking", "redacted_thinking") or block.get("text") == "" for block in marked):
        yield "cache_control cannot be set on thinking or on empty text"


async def main():
    parser = argparse.ArgumentParser(description="A scripted test double for vLLM and Anthropic. It runs no model.")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--provider", choices=("vLLM", "Anthropic"), default="vLLM")
    parser.add_argument("--key", action="append", help="an accepted key; with none, any caller is accepted")
    args = parser.parse_args()
    async with ModelServer(args.provider, keys=args.key, host=args.host, port=args.port) as model:
        print(f"test double listening on {model.url}", flush=True)
        stop = asyncio.Event()
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
        await stop.wait()


if __name__ == "__main__":
    asyncio.run(main())
