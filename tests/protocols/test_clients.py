"""The real `openai` and `anthropic` clients, through the real sidecar, against the scripted double."""

import anthropic
import openai
import pytest

from groundedcache.protocols.anthropic import ANTHROPIC
from tests.protocols import prompts
from tests.protocols.clients import complete, create
from tests.protocols.prompts import FACTS, QUESTION, SHAPES

ANSWER = "Refunds are paid within 14 days."
REWORDED = "please, how soon are refunds paid"
CITATION = {
    "type": "char_location",
    "cited_text": FACTS[0],
    "document_index": 0,
    "document_title": "Terms",
    "start_char_index": 0,
    "end_char_index": 32,
}
OWN_MARKERS = {"markers": [marker.model_dump() for marker in prompts.MARKERS.markers]}


@pytest.mark.parametrize("filled_by_stream", [False, True])
async def test_a_chat_hit_is_the_same_reply_in_either_form(serve, model, filled_by_stream):
    sidecar, body = await serve(), prompts.source_tags(QUESTION, FACTS)
    model.script(f"{ANSWER} 返金 🙂", reasoning="The first source says so.")
    replies = [await complete(sidecar.url, body, stream=stream) for stream in (filled_by_stream, False, True)]
    assert (len(model.requests), len({reply.id for reply in replies})) == (1, 3)
    for reply in replies:
        (choice,) = reply.choices
        assert (choice.message.content, choice.message.reasoning) == (f"{ANSWER} 返金 🙂", "The first source says so.")
        assert (choice.finish_reason, reply.model, reply.usage.total_tokens) == ("stop", "m", 110)


@pytest.mark.parametrize("filled_by_stream", [False, True])
async def test_a_message_hit_keeps_thinking_and_citations_and_the_talk_can_go_on(serve, model, filled_by_stream):
    model.provider = "Anthropic"
    sidecar, body = await serve(upstream={"provider": "Anthropic"}), prompts.anthropic_documents(QUESTION, FACTS)
    model.script(ANSWER, reasoning="The first document says so.", citations=[CITATION])
    replies = [await create(sidecar.url, body, stream=stream) for stream in (filled_by_stream, False, True)]
    assert ([request.body["messages"] for request in model.requests], len({r.id for r in replies})) == (
        [body["messages"]],
        3,
    )
    for reply in replies:
        thinking, answer = reply.content
        assert (thinking.thinking, thinking.signature) == (
            "The first document says so.",
            replies[0].content[0].signature,
        )
        assert (answer.text, [citation.to_dict() for citation in answer.citations]) == (ANSWER, [CITATION])
        assert (reply.stop_reason, reply.usage.input_tokens, reply.usage.output_tokens) == ("end_turn", 100, 10)

    later = [{"role": "assistant", "content": replies[-1].content}, {"role": "user", "content": "And orders?"}]
    await create(sidecar.url, {**body, "messages": body["messages"] + later}, stream=False)
    await create(sidecar.url, prompts.anthropic_documents(REWORDED, FACTS), stream=False)
    assert len(model.requests) == 3, "signed thinking and citations are for exact repeats alone"


async def test_reasoning_is_reused_only_over_the_same_evidence(serve, model):
    sidecar = await serve()
    model.script(ANSWER, reasoning="Of the three sources, the first says so.")
    asked = [(QUESTION, FACTS), (REWORDED, FACTS), (QUESTION, FACTS[:2])]
    assert [(await sidecar.ask(prompts.source_tags(*pair))).outcome for pair in asked] == ["miss", "hit", "miss"]


async def test_the_protocols_share_no_entries(serve, model):
    sidecar, body = await serve(), prompts.messages(QUESTION)
    await complete(sidecar.url, body, stream=False)
    await create(sidecar.url, body, stream=False)
    assert len(model.requests) == 2


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize(("call", "error"), [(complete, openai.RateLimitError), (create, anthropic.RateLimitError)])
async def test_each_client_sees_the_upstreams_own_error(serve, model, call, error, stream):
    sidecar = await serve()
    model.script("Slow down.", status=429, headers={"retry-after": "7"})
    with pytest.raises(error, match="Slow down") as raised:
        await call(sidecar.url, prompts.messages(QUESTION), stream=stream)
    assert raised.value.response.headers["retry-after"] == "7"


@pytest.mark.parametrize(("call", "error"), [(complete, openai.APIError), (create, anthropic.APIError)])
async def test_an_error_inside_a_stream_reaches_the_client_and_is_not_stored(serve, model, call, error):
    sidecar = await serve()
    model.script("Refunds are", stream_error="Overloaded", once=True)
    with pytest.raises(error, match="Overloaded"):
        await call(sidecar.url, prompts.messages(QUESTION), stream=True)
    await call(sidecar.url, prompts.messages(QUESTION), stream=True)
    assert len(model.requests) == 2


@pytest.mark.parametrize(("call", "error"), [(complete, openai.BadRequestError), (create, anthropic.BadRequestError)])
async def test_each_client_can_read_our_own_refusal(serve, call, error):
    with pytest.raises(error, match="at least one message"):
        await call((await serve()).url, {**prompts.messages(QUESTION), "messages": []}, stream=False)


@pytest.mark.slow
async def test_every_shape_hits_when_retyped_and_misses_when_its_evidence_is_edited(serve, model):
    sidecar = await serve(evidence=OWN_MARKERS)
    model.script(ANSWER)
    edited = [FACTS[0].replace("14", "30"), *FACTS[1:]]
    asked = [(QUESTION, FACTS), (QUESTION, FACTS), (REWORDED, FACTS), (QUESTION, edited)]
    for name, (_, dialect, make) in SHAPES.items():
        replies = [await sidecar.ask(make(*pair), dialect.route, key=name) for pair in asked]
        assert [(r.status, r.outcome) for r in replies] == [(200, "miss"), (200, "hit"), (200, "hit"), (200, "miss")], (
            name
        )
        assert all(fact in model.requests[-1].raw.decode() for fact in edited), name


@pytest.mark.parametrize("cache_control", ["", "no-store"])
async def test_vllm_gets_document_blocks_as_text(serve, model, cache_control):
    body = prompts.anthropic_documents(QUESTION, FACTS)
    reply = await (await serve()).ask(body, ANTHROPIC.route, headers={"cache-control": cache_control})
    assert reply.status == 200
    assert {block["type"] for block in model.requests[0].body["messages"][0]["content"]} == {"text"}


async def test_a_new_version_of_a_source_misses_at_its_gate(serve, model):
    sidecar = await serve()
    for version in "12":
        reply = await sidecar.ask(
            prompts.chat(prompts.sources(FACTS, f' source="terms" version="{version}"'), QUESTION)
        )
    assert reply.reason == "source-version"


async def test_limits_on_chunks_and_replies(serve, model):
    sidecar = await serve(limits={"chunks": 2, "replyBytes": 1024})
    reasons = [(await sidecar.ask(prompts.source_tags(q, FACTS))).reason for q in (QUESTION, QUESTION, REWORDED)]
    assert reasons == ["exact-only", "exact", "exact-only"]
    model.script(" ".join(map(str, range(550))))
    for stream in (True, False, True):
        reply = await sidecar.ask(prompts.chat("", "Say a lot.", stream=stream))
        assert (reply.outcome, reply.text) == ("miss", " ".join(map(str, range(550))))


@pytest.mark.parametrize("body", [prompts.chat("", QUESTION, n=2), prompts.chat("", "Half an emoji: \ud83d")])
async def test_an_odd_request_reaches_the_model_as_it_came(serve, model, body):
    reply = await (await serve()).ask(body)
    assert (reply.status, reply.outcome, reply.reason, model.requests[0].body) == (200, "bypass", "uncacheable", body)
