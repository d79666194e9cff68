"""The demo's stand-in for a model replies with the prompt's words that best match the question."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from groundedcache.text.lang.words import vocabulary
from groundedcache.text.sentences import sentences

NAME = "extractive-answerer"
BRIEFLY = "Answer in one short sentence, from the sources."
FULLY = "Answer in full, from the sources."
CUSTOMER = "Customer: "


def answer(prompt: str) -> str:
    """The answer is a sentence, or a paragraph if a full one is asked for. The question is the last with its mark."""
    text = re.sub(r"<[^<>]*>", "\n", prompt)
    pieces = [piece.strip() for piece in sentences(text)]
    question = vocabulary(next((piece for piece in reversed(pieces) if piece.endswith("?")), ""))
    statements = [piece.strip() for piece in (text.splitlines() if FULLY in text else pieces) if piece.endswith(".")]
    best = max(statements, key=lambda piece: len(question & vocabulary(piece)), default="I do not know.")
    return f"Hello {name[1]}! {best}" if (name := re.search(rf"{CUSTOMER}(\w+)", text)) else best


@asynccontextmanager
async def answerer() -> AsyncIterator[str]:
    """It serves chat completions on a free loopback port, and gives its URL."""
    app = web.Application()
    app.add_routes([web.post("/v1/chat/completions", _chat), web.get("/v1/models", _models)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()


async def _chat(request: web.Request) -> web.Response:
    contents = [message["content"] for message in (await request.json())["messages"]]
    prompt = "\n".join(c if isinstance(c, str) else "\n".join(part["text"] for part in c) for c in contents)
    choice = {"index": 0, "message": {"role": "assistant", "content": answer(prompt)}, "finish_reason": "stop"}
    return web.json_response({"id": "demo", "object": "chat.completion", "model": NAME, "choices": [choice]})


async def _models(_: web.Request) -> web.Response:
    return web.json_response({"object": "list", "data": [{"id": NAME, "object": "model"}]})
