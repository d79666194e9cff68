"""The test double of the model, with the Responses API as vLLM serves it. It runs no model."""

import json

from aiohttp import web

from tests.doubles.model_server import ModelServer, pieces

RESPONSES = "/v1/responses"
STORE_IS_OFF = {"message": "Background mode is not supported.", "param": "background"}


class ResponsesServer(ModelServer):
    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.stores = False
        self.stored = set()
        self.asked = []
        """The bodies of the Responses requests that it answered."""

    async def _answer(self, request, seen):
        if seen.path != RESPONSES:
            return await super()._answer(request, seen)
        body = seen.body
        if body.get("background") and not self.stores:
            return web.json_response({"error": STORE_IS_OFF}, status=400)
        if (previous := body.get("previous_response_id")) and previous not in self.stored:
            return self._error(seen, 404, f"Response with id '{previous}' not found.")
        self.asked.append(body)
        script = self._once.popleft() if self._once else self._standing
        reply = response(body, script, script.text(body) if callable(script.text) else script.text, len(self.asked))
        if self.stores and body.get("store", True):
            self.stored.add(reply["id"])
        if not body.get("stream"):
            return web.json_response(reply)
        stream = web.StreamResponse(headers={"content-type": "text/event-stream; charset=utf-8"})
        await stream.prepare(request)
        for at, event in enumerate(response_events(reply, script)):
            await stream.write(
                f"event: {event['type']}\ndata: {json.dumps(event | {'sequence_number': at})}\n\n".encode()
            )
            if script.hold and "delta" in event:
                await self._released.wait()
        return stream


def response(body, script, text, number):
    status, output = "completed" if script.finish == "stop" else "incomplete", []
    if script.reasoning:
        thought = {"type": "reasoning_text", "text": script.reasoning}
        output.append({"type": "reasoning", "id": f"rs_{number}", "summary": [], "content": [thought]})
    if text:
        part = {"type": "output_text", "text": text, "annotations": script.citations, "logprobs": None}
        output.append(
            {"type": "message", "id": f"msg_{number}", "role": "assistant", "status": status, "content": [part]}
        )
    if call := script.tool_call:
        named = {"id": f"fc_{number}", "call_id": f"call_{number}", "name": call["name"], "status": "completed"}
        output.append({"type": "function_call", **named, "arguments": json.dumps(call["arguments"])})
    details = {"input_tokens_details": {"cached_tokens": 64}, "output_tokens_details": {"reasoning_tokens": 0}}
    return {
        **{name: body.get(name) for name in ("model", "instructions", "metadata", "user", "previous_response_id")},
        "id": body.get("request_id", f"resp_{number}"),
        "object": "response",
        "created_at": 1,
        "status": status,
        "incomplete_details": None if status == "completed" else {"reason": "max_output_tokens"},
        "output": output,
        "tools": body.get("tools", []),
        "tool_choice": "auto",
        "parallel_tool_calls": True,
        "input_messages": None,
        "usage": {"input_tokens": 100, "output_tokens": 10, "total_tokens": 110, **details},
    }


def response_events(reply, script):
    yield {"type": "response.created", "response": reply | {"status": "in_progress", "output": [], "usage": None}}
    for index, item in enumerate(reply["output"]):
        yield {"type": "response.output_item.added", "output_index": index, "item": item | {"content": []}}
        for part in item.get("content", ()):
            place = {"output_index": index, "content_index": 0, "item_id": item["id"]}
            yield {"type": "response.content_part.added", **place, "part": part | {"text": ""}}
            for piece in pieces(part["text"]):
                yield {"type": f"response.{part['type']}.delta", **place, "delta": piece, "logprobs": []}
        yield {"type": "response.output_item.done", "output_index": index, "item": item}
    if script.stream_error:
        yield {
            "type": "response.failed",
            "response": reply | {"status": "failed", "error": {"message": script.stream_error}},
        }
    elif not script.cut:
        yield {"type": "response.completed", "response": reply}
