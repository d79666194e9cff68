"""Real sidecars, before doubles of Anthropic and of a Qdrant server."""

import asyncio

import pytest

from tests.doubles.model_server import ModelServer
from tests.doubles.qdrant_server import QdrantDouble
from tests.harness import MESSAGES, config_map, eventually, policy, prefix
from tests.prefix.samples import manual

VERSION = "x-groundedcache-prefix-version"
OLD_LINE = "The Harbour Gate closes at 21:30."


def source(line, **fields):
    text = manual().replace("## Station 0\n\n", f"## Station 0\n\n{line} ")
    return config_map("docs", {"manual.md": text}), prefix("docs", ["docs"], **{"compression": {"ratio": 4}} | fields)


@pytest.mark.parametrize("by", ["pin", "echo"])
async def test_a_conversation_keeps_its_bytes_across_replicas_and_an_edit(spawn, by):
    async with ModelServer("Anthropic") as model, QdrantDouble() as qdrant:
        store = {"store": {"qdrant": {"url": qdrant.url}}} if by == "pin" else {}
        chat = policy(model.url, upstream={"provider": "Anthropic"}, **store)
        replicas = await asyncio.gather(*(spawn(chat, *source(OLD_LINE, model="claude-sonnet-5")) for _ in range(2)))
        model.script("Noted.", reasoning="Let me look.")
        messages, headers, versions = [], {"x-groundedcache-prefix": "docs"}, set()

        async def say(replica, turns):
            body = {"model": "m", "max_tokens": 9, "system": "Be brief.", "messages": turns}
            reply = await replica.ask(body, MESSAGES, headers=headers)
            assert reply.status == 200, reply.raw
            return reply

        for turn in range(4):
            if turn == 1:
                for replica in replicas:
                    await replica.apply(chat, *source("The gate never closes.", model="claude-sonnet-5"))
            messages.append({"role": "user", "content": f"What about p0x3{turn}x5?"})
            reply = await say(replicas[turn % 2], messages)
            messages.append({"role": "assistant", "content": reply.json["content"]})
            versions.add(reply.headers[VERSION])
            headers |= {VERSION: reply.headers[VERSION]} if by == "echo" else {}

        *earlier, last = (request.body for request in model.requests)
        assert len(versions) == 1
        assert len(earlier) == 3
        assert OLD_LINE in last["system"][0]["text"]
        assert all(f"marked p0x3{turn}x5" in str(last["messages"][2 * turn]) for turn in range(4))
        for body in earlier:
            assert body["system"] == last["system"]
            assert body["messages"] == last["messages"][: len(body["messages"])]

        fresh = await say(replicas[0], [{"role": "user", "content": "When does the Harbour Gate close?"}])
        assert fresh.headers[VERSION] not in versions
        assert OLD_LINE not in str(model.requests[-1].body)


@pytest.mark.slow
async def test_each_new_version_is_warmed_with_the_bytes_that_callers_will_send(serve, model):
    for count, line in enumerate((OLD_LINE, "The gate never closes."), 1):
        sidecar = await serve(*source(line, model="m", promptCache={"prewarm": True}, compression={"routes": 1}))
        await eventually(lambda count=count: len(model.requests) == count)
    body = {"model": "m", "messages": [{"role": "user", "content": "Hi"}]}
    await sidecar.ask(body, headers={"x-groundedcache-prefix": "docs"})
    first, second, asked = (request.body["messages"][0] for request in model.requests)
    assert first != second == asked
