"""The real clients, through the real sidecar, against a real vLLM. These run when VLLM_URL is set."""

import os

import openai
import pytest

from tests.protocols import prompts
from tests.protocols.clients import complete, create

URL, KEY = os.environ.get("VLLM_URL", ""), os.environ.get("VLLM_API_KEY", "none")
pytestmark = pytest.mark.skipif(not URL, reason="VLLM_URL is not set")

# No model knows this, so an answer that has it shows that the evidence arrived.
FACTS = ["The Quillon kettle weighs 731 grams.", "Orders ship from Leeds."]
QUESTION, REWORDED = "How much does the Quillon kettle weigh?", "how much does the Quillon kettle weigh, please"


@pytest.fixture
async def vllm(serve):
    """The sidecar, and the fields that name the model as it lists them through the sidecar."""
    sidecar = await serve(upstream={"url": URL})
    async with openai.AsyncOpenAI(base_url=f"{sidecar.url}/v1", api_key=KEY) as client:
        return sidecar, {"model": (await client.models.list()).data[0].id, "max_tokens": 100}


async def hits(sidecar):
    status = await sidecar.status()
    return status.exact_hits + status.gated_hits


@pytest.mark.parametrize("filled_by_stream", [False, True])
@pytest.mark.parametrize("make", [prompts.source_tags, prompts.vllm_documents])
async def test_chat_completions(vllm, make, filled_by_stream):
    sidecar, fields = vllm
    before, asked = await hits(sidecar), [(QUESTION, filled_by_stream), (QUESTION, False), (REWORDED, True)]
    fields |= {"temperature": 0}
    replies = [await complete(sidecar.url, make(q, FACTS) | fields, stream=stream, key=KEY) for q, stream in asked]
    assert "731" in replies[0].choices[0].message.content
    assert len({(r.choices[0].message.content, r.choices[0].finish_reason, r.usage.total_tokens) for r in replies}) == 1
    assert (await hits(sidecar) - before, len({reply.id for reply in replies})) == (2, 3)


@pytest.mark.parametrize("filled_by_stream", [False, True])
@pytest.mark.parametrize("make", [prompts.anthropic_documents, prompts.anthropic_search_results])
async def test_messages_with_blocks_that_vllm_itself_refuses(vllm, make, filled_by_stream):
    sidecar, fields = vllm
    before, asked = await hits(sidecar), [(QUESTION, filled_by_stream), (QUESTION, False), (REWORDED, True)]
    fields |= {"extra_body": {"temperature": 0}}
    replies = [await create(sidecar.url, make(q, FACTS) | fields, stream=stream, key=KEY) for q, stream in asked]
    assert "731" in replies[0].content[-1].text
    assert len({(reply.content[-1].text, reply.stop_reason, reply.usage.output_tokens) for reply in replies}) == 1
    assert (await hits(sidecar) - before, len({reply.id for reply in replies})) == (2, 3)


async def test_a_reply_that_ran_out_of_tokens_is_not_stored(vllm):
    sidecar, fields = vllm
    body = prompts.source_tags(QUESTION, FACTS) | fields | {"max_tokens": 1}
    assert [(await sidecar.ask(body, key=KEY)).outcome for _ in range(2)] == ["miss", "miss"]


async def test_vllms_own_error_arrives(vllm):
    with pytest.raises(openai.NotFoundError, match="does not exist"):
        await complete(vllm[0].url, prompts.chat("", QUESTION, model="no-such-model"), stream=False, key=KEY)
