"""Models that think, through the real sidecar, before a test double that refuses a signature made for other bytes."""

import pytest

from tests.doubles.model_server import ModelServer
from tests.harness import MESSAGES, config_map, prefix, rag
from tests.protocols.clients import complete, create
from tests.server.samples import ANSWER, FACTS, QUESTION, REWORDED

THOUGHT = "The second source says so."
BUDGET = {"thinking": {"type": "enabled", "budget_tokens": 1024}}


@pytest.fixture
async def model():
    async with ModelServer("Anthropic") as server:
        server.script(ANSWER, reasoning=THOUGHT)
        yield server


@pytest.fixture
async def cache(serve):
    return await serve(upstream={"provider": "Anthropic"})


def asking(question, **fields):
    system, user = rag(question, FACTS)["messages"]
    return {"model": "m", "max_tokens": 2000, "system": system["content"], "messages": [user], **fields}


def after_a_search(call_id, **fields):
    call = {"type": "tool_use", "id": call_id, "name": "search", "input": {"query": "tents"}}
    result = {"type": "tool_result", "tool_use_id": call_id, "content": FACTS[1]}
    turns = [("user", QUESTION), ("assistant", [call]), ("user", [result])]
    return asking("", **fields) | {"system": "Search.", "messages": [{"role": r, "content": c} for r, c in turns]}


def continued(body, content, question="And poles?"):
    more = [{"role": "assistant", "content": content}, {"role": "user", "content": question}]
    return body | {"messages": body["messages"] + more}


def kinds(content):
    return [block["type"] for block in content]


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("fields", [{}, {"thinking": {"type": "adaptive"}}])
async def test_other_words_get_the_text_alone_and_every_conversation_can_go_on(cache, model, fields, stream):
    bodies = [asking(question, **fields) for question in (QUESTION, QUESTION, QUESTION.lower(), REWORDED)]
    replies = [(await create(cache.url, body, stream=stream)).to_dict(exclude_none=True)["content"] for body in bodies]
    assert [kinds(content) for content in replies] == [["thinking", "text"]] * 2 + [["text"]] * 2
    assert (len(model.requests), {content[-1]["text"] for content in replies}) == (1, {ANSWER})
    for body, content in zip(bodies, replies, strict=True):
        reply = await cache.ask(continued(body, content), MESSAGES, headers={"cache-control": "no-store"})
        assert reply.status == 200, reply.raw


async def test_a_signature_is_not_replayed_after_calls_with_other_ids(cache):
    replies = [await cache.ask(after_a_search(name), MESSAGES) for name in ("toolu_a", "toolu_a", "toolu_b")]
    assert [reply.outcome for reply in replies] == ["miss", "hit", "hit"]
    assert [kinds(reply.json["content"]) for reply in replies] == [["thinking", "text"]] * 2 + [["text"]]
    assert replies[0].json["content"][0]["signature"].encode() not in replies[2].raw


async def test_a_request_with_a_budget_for_thinking_always_gets_some(cache):
    bodies = [asking(question, **BUDGET) for question in (QUESTION, QUESTION, REWORDED)]
    bodies += [after_a_search(name, **BUDGET) for name in ("toolu_a", "toolu_b", "toolu_b")]
    replies = [await cache.ask(body, MESSAGES) for body in bodies]
    assert [reply.outcome for reply in replies] == ["miss", "hit", "miss", "miss", "miss", "hit"]
    for body, reply in zip(bodies, replies, strict=True):
        assert kinds(reply.json["content"]) == ["thinking", "text"]
        assert (await cache.ask(continued(body, reply.json["content"]), MESSAGES)).status == 200


async def test_a_conversation_over_a_corpus_goes_on_after_a_hit_without_thinking(serve):
    handbook = config_map("facts", {"facts.md": "\n\n".join(FACTS)})
    cache = await serve(handbook, upstream={"provider": "Anthropic"}, corpus={"configMaps": ["facts"]})
    await cache.ask(asking(QUESTION, system="Be brief."), MESSAGES)
    body, seen = asking(QUESTION.lower(), system="Be brief."), []
    for question in ("Are poles repaired?", "Do stoves come with fuel?", "Do boots come in half sizes?", ""):
        reply = await cache.ask(body, MESSAGES)
        assert reply.status == 200, reply.raw
        seen.append(kinds(reply.json["content"]))
        body = continued(body, reply.json["content"], question)
    assert seen == [["text"]] + [["thinking", "text"]] * 3


@pytest.mark.parametrize("stream", [False, True])
async def test_a_chat_completions_reasoning_goes_only_to_its_own_prompt(cache, model, stream):
    replies = [await complete(cache.url, rag(q, FACTS), stream=stream) for q in (QUESTION, QUESTION, REWORDED)]
    said = [reply.choices[0].message for reply in replies]
    assert [getattr(message, "reasoning", None) for message in said] == [THOUGHT, THOUGHT, None]
    assert (len(model.requests), {message.content for message in said}) == (1, {ANSWER})


@pytest.mark.parametrize(("provider", "status"), [("Anthropic", 400), ("vLLM", 200)])
async def test_only_anthropics_signature_binds_a_conversation_to_a_lost_prefix(serve, model, provider, status):
    model.provider = provider
    manifests = prefix("docs", ["docs"]), config_map("docs", {"a.md": "Maps are free."})
    cache = await serve(*manifests, upstream={"provider": provider})
    said = [{"type": "thinking", "thinking": "Hm.", "signature": "0f3a"}, {"type": "text", "text": "Yes."}]
    headers = {"x-groundedcache-prefix": "docs", "x-groundedcache-prefix-version": "gone"}
    assert (await cache.ask(continued(asking(QUESTION), said), MESSAGES, headers=headers)).status == status
