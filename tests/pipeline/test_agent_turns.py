"""An agent's two turns through the real sidecar: the one that searches, and the one that answers.

`agent_requests.json` has what Pydantic AI 2.84 and LangGraph 1.3 sent, as `benchmarks.agent_frameworks` recorded it.
"""

import json
import re
from pathlib import Path

import pytest

from groundedcache.v1 import cache_pb2 as pb
from tests.harness import CHAT, MESSAGES
from tests.pipeline.searching import ASKED, PATIENT, RETRIEVERS, STORY, SearchingModel
from tests.protocols.clients import complete

RECORDED = json.loads(Path(__file__).with_name("agent_requests.json").read_text())
SEARCH = {"name": "search_handbook", "arguments": {"query": "permit price"}}
TOOLS = [{"type": "function", "function": {"name": name}} for name in ("search_handbook", "buy_permit")]


def written(found):
    return json.dumps("\n\n".join(f"source: {source}\n{text}" for source, text in found))


def asking(question=ASKED, **fields):
    return {
        "model": "m",
        "max_tokens": 9,
        "tools": TOOLS,
        "messages": [{"role": "user", "content": question}],
        **fields,
    }


@pytest.mark.parametrize("name", RECORDED)
@pytest.mark.slow
async def test_a_frameworks_requests_hit_and_miss_as_they_should(serve, name):
    async def run(step, question, found):
        for call in RECORDED[name]:
            body = json.dumps(call["body"]).replace(STORY[0][1], question).replace(written(STORY[0][2]), written(found))
            body = re.sub(r"try \d+|(call|toolu|fc)_\d+", rf"\g<0> {step}", body)
            yield (await cache.ask(json.loads(body), call["path"])).outcome

    async with SearchingModel() as model:
        sourced = name.startswith("langgraph")
        template = {"name": "handbook", "tool": "{chunks}", "chunk": "source: {source}\n{text}", "separator": "\n\n"}
        evidence = RETRIEVERS | {"templates": [template] if sourced else []}
        cache = await serve(upstream={"url": model.url}, evidence=evidence, gates=PATIENT, auth={"requireToken": False})
        for step, question, found, expected in STORY:
            assert [outcome async for outcome in run(step, question, found)] == expected, step
        await cache.rpc("Invalidate", pb.InvalidateRequest(source="parking.md" if sourced else "tool:search_handbook"))
        assert [outcome async for outcome in run(*STORY[1][:3])] == ["hit", "miss"]


@pytest.mark.parametrize(("fills", "reads"), [(False, True), (True, False)])
async def test_a_search_is_reused_under_new_ids_plain_or_streamed(serve, model, fills, reads):
    cache = await serve(evidence=RETRIEVERS)
    model.script("Let me look.", tool_call=SEARCH, reasoning="I should search.")
    replies = [await complete(cache.url, asking(), stream=stream) for stream in (fills, reads, reads)]
    calls = [call for reply in replies for call in reply.choices[0].message.tool_calls]
    assert (len(model.requests), len({call.id for call in calls})) == (1, 3)
    assert [json.loads(call.function.arguments) for call in calls] == [SEARCH["arguments"]] * 3
    assert {reply.choices[0].finish_reason for reply in replies} == {"tool_calls"}


async def test_a_signature_is_never_served_beside_other_ids(serve, model):
    cache = await serve(evidence=RETRIEVERS)
    model.script("", tool_call=SEARCH, reasoning="I should search.")
    replies = [await cache.ask(asking(), MESSAGES) for _ in range(2)]
    assert [[block["type"] for block in reply.json["content"]] for reply in replies] == [
        ["thinking", "tool_use"],
        ["tool_use"],
    ]
    budget = asking(thinking={"type": "enabled", "budget_tokens": 1024})
    assert [(await cache.ask(budget, MESSAGES)).outcome for _ in range(2)] == ["miss", "miss"]


@pytest.mark.parametrize("path", [CHAT, MESSAGES])
@pytest.mark.parametrize(
    ("spec", "script"),
    [
        ({}, {"tool_call": SEARCH}),
        ({"evidence": RETRIEVERS}, {"tool_call": SEARCH | {"name": "buy_permit"}}),
        ({"evidence": RETRIEVERS}, {"tool_call": SEARCH | {"arguments": "no object"}}),
        ({"evidence": RETRIEVERS, "mode": "Shadow"}, {"tool_call": SEARCH}),
    ],
    ids=["no list", "another tool", "broken arguments", "shadow"],
)
async def test_no_other_call_is_reused(serve, model, path, spec, script):
    cache = await serve(**spec)
    model.script("", **script)
    assert [(await cache.ask(asking(), path)).outcome for _ in range(3)] == ["miss"] * 3


async def test_a_tool_that_leaves_the_list_is_no_longer_replayed(serve, model):
    model.script("", tool_call=SEARCH)
    await (await serve(evidence=RETRIEVERS)).ask(asking())
    assert (await (await serve(evidence={"retrievers": [{"name": "other"}]})).ask(asking())).outcome == "miss"


async def test_an_answer_given_without_a_search_serves_only_its_exact_repeat(serve):
    cache = await serve(evidence=RETRIEVERS)
    assert [(await cache.ask(asking(q))).outcome for q in (ASKED, ASKED, ASKED.lower())] == ["miss", "hit", "miss"]
