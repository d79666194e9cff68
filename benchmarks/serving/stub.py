"""A test double for the model that answers at once, and the bare aiohttp server that is the benchmarks' floor.

`POST /say` gives it replies by question, where `*` is any question. Otherwise it gives the catalogue's right answer. A
stream with `ticks` sends that many events, `tick_seconds` apart, each holding the time at which it was sent, and
followed by a comment of `tick_padding` bytes if that is given.
"""

import asyncio
import json
import sys
import time

from aiohttp import web

from benchmarks.serving.world import right_answer

HEAD = {"id": "stub", "created": 0, "model": "m"}
USAGE = {"prompt_tokens": 900, "completion_tokens": 12, "total_tokens": 912}
state = {"calls": 0, "replies": {}}


async def say(request):
    state["replies"].update(await request.json())
    return web.json_response(state["calls"])


async def chat(request):
    body = await request.json()
    state["calls"] += 1
    context, question = body["messages"][0]["content"], body["messages"][-1]["content"]
    text = state["replies"].get(question) or state["replies"].get("*") or right_answer(question, context)
    if not body.get("stream"):
        choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
        return web.json_response({**HEAD, "object": "chat.completion", "choices": [choice], "usage": USAGE})
    response = web.StreamResponse(headers={"content-type": "text/event-stream"})
    await response.prepare(request)
    await response.write(event({"role": "assistant", "content": text}))
    comment = b": %s\n\n" % (b"." * body["tick_padding"]) if "tick_padding" in body else b""
    for _ in range(body.get("ticks", 0)):
        await asyncio.sleep(body["tick_seconds"])
        await response.write(event({"content": f"@{time.monotonic()}@"}) + comment)
    await response.write(event({}, "stop") + b"data: [DONE]\n\n")
    return response


def event(delta, finish=None):
    chunk = {
        **HEAD,
        "object": "chat.completion.chunk",
        "choices": [{"index": 0, "delta": delta, "finish_reason": finish}],
    }
    return f"data: {json.dumps(chunk)}\n\n".encode()


async def models(_):
    return web.json_response({"object": "list", "data": [{"id": "m", "object": "model"}]})


if __name__ == "__main__":
    app = web.Application(client_max_size=64 * 2**20)
    app.add_routes([web.post("/say", say), web.post("/v1/chat/completions", chat), web.get("/v1/models", models)])
    web.run_app(app, host="127.0.0.1", port=int(sys.argv[1]), access_log=None, print=None, backlog=1024)
