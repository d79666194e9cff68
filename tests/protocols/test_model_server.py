"""Other tests lean on the double, so the real clients must accept it, and it must refuse what the upstreams refuse."""

import aiohttp
import anthropic
import openai
import pytest

from tests.doubles.model_server import ModelServer

HI = [{"role": "user", "content": "Hi"}]
DOCUMENT = {"type": "document", "source": {"type": "text", "media_type": "text/plain", "data": "A fact."}}


def marked(*ttls):
    return [{"type": "text", "text": "Rules.", "cache_control": {"type": "ephemeral", "ttl": ttl}} for ttl in ttls]


def claude(model):
    return anthropic.AsyncAnthropic(base_url=model.url, api_key="k", max_retries=0)


async def test_a_held_stream_notices_that_its_client_hung_up():
    async with ModelServer() as model, openai.AsyncOpenAI(base_url=f"{model.url}/v1", api_key="k") as client:
        model.script("Within 14 days.", hold=True)
        async with await client.chat.completions.create(model="m", messages=HI, stream=True) as stream:
            assert [(await anext(stream)).choices[0].delta.content for _ in range(2)] == ["", "Withi"]
            assert not model.requests[0].hung_up
        await model.until(lambda: model.requests[0].hung_up)


@pytest.mark.parametrize(
    ("provider", "fields", "cause"),
    [
        ("vLLM", {"messages": [{"role": "user", "content": [DOCUMENT]}]}, "document"),
        ("vLLM", {"max_tokens": 0}, "positive"),
        ("Anthropic", {"system": marked(*["5m"] * 5)}, "maximum of 4"),
        ("Anthropic", {"system": marked("5m", "1h")}, "must not come after"),
        ("Anthropic", {"extra_body": {"documents": ["A fact."]}}, "Extra inputs"),
    ],
)
async def test_refusals(provider, fields, cause):
    async with ModelServer(provider) as model, claude(model) as client:
        with pytest.raises(anthropic.BadRequestError, match=cause):
            await client.messages.create(**{"model": "m", "max_tokens": 9, "messages": HI, **fields})


async def test_thinking_is_bound_to_its_prefix_but_not_to_markers():
    async with ModelServer("Anthropic") as model, claude(model) as client:
        model.script("Hello.", reasoning="A greeting.")
        async with client.messages.stream(model="m", max_tokens=9, system="Rules.", messages=HI) as stream:
            first = await stream.get_final_message()
        turns = [*HI, {"role": "assistant", "content": first.content}, *HI]
        await client.messages.create(model="m", max_tokens=9, system=marked("5m"), messages=turns)
        with pytest.raises(anthropic.BadRequestError, match="prefix"):
            await client.messages.create(model="m", max_tokens=9, system="Other rules.", messages=turns)


async def test_control_routes_and_keys():
    async with ModelServer(keys={"k"}) as model, aiohttp.ClientSession(model.url) as http:
        await http.post("/control/script", json={"text": "Slow down.", "status": 429, "headers": {"retry-after": "7"}})
        refused = await http.post("/v1/chat/completions", json={"messages": HI})
        limited = await http.post("/v1/chat/completions", json={"messages": HI}, headers={"Authorization": "Bearer k"})
        assert (refused.status, limited.status, limited.headers["retry-after"]) == (401, 429, "7")
        seen = await (await http.get("/control/requests")).json()
        assert [request["headers"].get("authorization") for request in seen] == [None, "Bearer k"]
