import pytest

from groundedcache.text.tokens import estimate_tokens
from tests.doubles.model_server import ModelServer
from tests.harness import config_map, eventually, policy, prefix, secret
from tests.prefix.samples import manual

DOCS = config_map("docs", {"manual.md": manual(100)})
BODY = {"model": "m", "messages": [{"role": "user", "content": "Who checks p0x31x6?"}]}


async def test_the_first_request_fits_the_model_and_a_later_model_is_followed(spawn, model):
    async def sent(to):
        await cache.ask(BODY, headers={"x-groundedcache-prefix": "docs", "cache-control": "no-cache"})
        return estimate_tokens("".join(message["content"] for message in to.requests[-1].body["messages"]))

    model.context_tokens, model.keys = 2048, {"k1", "own"}
    cache = await spawn(policy(model.url), DOCS, prefix("docs", ["docs"]), secret({"upstream-api-key": "own"}))
    assert 1024 < await sent(model) < 1536
    assert (await cache.status()).context_tokens == {"m": 2048}

    async with ModelServer() as other:
        other.context_tokens = 1024
        await cache.apply(policy(other.url), DOCS, prefix("docs", ["docs"], compression={"strategy": "CacheOnly"}))

        async def named():
            return "context of 1,024" in (await cache.faults()).get("ContextTooSmall", "")

        await eventually(named)


@pytest.mark.slow
async def test_an_unknown_model_is_named_with_no_cluster_too(serve, model):
    cache = await serve(DOCS, prefix("docs", ["docs"], model="claude-next"), upstream={"provider": "Anthropic"})
    assert "claude-next" in (await cache.faults())["UnknownModel"]
    assert not model.others
