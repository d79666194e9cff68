"""The Responses API: the real `openai` client, through the real sidecar, before a test double of vLLM."""

import asyncio
import json
from dataclasses import dataclass

import grpc
import openai
import pytest

from groundedcache.v1 import cache_pb2 as pb
from tests.doubles.examinee import sit_exam
from tests.doubles.responses_server import RESPONSES, ResponsesServer
from tests.harness import config_map, eventually, prefix, rag
from tests.prefix.agent_samples import as_openai, catalogue
from tests.prefix.samples import manual
from tests.server.samples import ANSWER, BODY, FACTS, PARAPHRASE, QUESTION, REWORDED

SEARCH = {"type": "function", "name": "search", "parameters": {"type": "object"}, "strict": False}


@pytest.fixture
async def model():
    async with ResponsesServer() as server:
        server.script(ANSWER)
        yield server


def sources(facts=FACTS):
    return rag("", facts)["messages"][0]["content"]


def in_instructions(question, facts=FACTS, **fields):
    return {"model": "m", "instructions": sources(facts), "input": question, **fields}


def in_a_developers_message(question, facts=FACTS):
    said = (("developer", sources(facts)), ("user", question))
    return {"model": "m", "input": [{"role": r, "content": [{"type": "input_text", "text": t}]} for r, t in said]}


def after_a_search(question, query, run, facts=FACTS):
    """As the Agents SDK sends it."""
    call = {"type": "function_call", "id": f"fc_{run}", "call_id": f"call_{run}", "name": "search"}
    items = [
        {"role": "user", "content": question},
        {"type": "reasoning", "id": f"rs_{run}", "summary": [], "content": [{"type": "reasoning_text", "text": "Hm."}]},
        call | {"arguments": json.dumps({"query": query}), "status": "completed"},
        {"type": "function_call_output", "call_id": f"call_{run}", "output": "\n\n".join(facts)},
    ]
    return {"model": "m", "instructions": "Search first.", "input": items, "tools": [SEARCH]}


@dataclass
class Got:
    response: object
    outcome: str
    reason: str


async def respond(cache, body, *, stream=False, **headers):
    seen = {}

    async def note(response):
        seen.update(response.headers)

    link = openai.DefaultAsyncHttpxClient(event_hooks={"response": [note]})
    options = {"api_key": "k1", "max_retries": 0, "http_client": link, "default_headers": headers}
    async with openai.AsyncOpenAI(base_url=f"{cache.url}/v1", **options) as client:
        if stream:
            async with client.responses.stream(**body) as events:
                text = "".join([event.delta async for event in events if event.type == "response.output_text.delta"])
                response = await events.get_final_response()
            assert text == response.output_text
        else:
            response = await client.responses.create(**body)
    return Got(response, seen["x-groundedcache"], seen["x-groundedcache-reason"].partition(";")[0])


@pytest.mark.parametrize("filled_by_stream", [False, True])
@pytest.mark.parametrize("write", [in_instructions, in_a_developers_message])
@pytest.mark.slow
async def test_a_reworded_question_hits_in_either_form_and_other_evidence_does_not(
    serve, model, write, filled_by_stream
):
    cache = await serve()
    asked = [(QUESTION, filled_by_stream), (QUESTION, True), (REWORDED, False), (REWORDED, True)]
    got = [await respond(cache, write(question), stream=stream) for question, stream in asked]
    assert [(g.outcome, g.response.output_text) for g in got] == [("miss", ANSWER)] + [("hit", ANSWER)] * 3
    assert len({g.response.id for g in got}) == len({g.response.output[0].id for g in got}) == 4
    assert model.asked == [write(QUESTION) | ({"stream": True} if filled_by_stream else {})]
    edited = [fact.replace("45", "10") for fact in FACTS]
    assert (await respond(cache, write(QUESTION, edited))).outcome == "miss"
    assert (await respond(cache, write("Are stoves sold with fuel?"))).outcome == "miss"


async def test_a_hit_repeats_its_own_request_and_says_that_it_is_not_stored(serve):
    cache = await serve()
    await respond(cache, in_instructions(QUESTION, tools=[SEARCH], store=False))
    body = in_instructions(PARAPHRASE, [FACTS[0], FACTS[1], FACTS[3], FACTS[2], FACTS[4]], tools=[SEARCH])
    hit = await cache.ask(body | {"request_id": "resp_mine"}, RESPONSES)
    assert hit.outcome == "hit"
    assert hit.json.items() >= {"id": "resp_mine", "store": False, "instructions": body["instructions"]}.items()
    assert hit.json["tools"] == [SEARCH]
    assert "groundedcache" not in hit.json


@pytest.mark.parametrize("stream", [False, True])
async def test_where_the_server_stores_every_id_that_is_handed_out_can_be_followed(serve, model, stream):
    cache, model.stores = await serve(), True
    unstored = [await respond(cache, in_instructions(QUESTION, store=False), stream=stream) for _ in range(2)]
    assert [got.outcome for got in unstored] == ["miss", "hit"]
    for fields in ({}, {"store": True}):
        first = await respond(cache, in_instructions(QUESTION, **fields), stream=stream)
        assert (first.outcome, first.reason) == ("bypass", "stored-response")
        follow = in_instructions("And poles?", previous_response_id=first.response.id, store=False)
        assert (await respond(cache, follow)).outcome == "bypass"
    assert sum(bool(seen.body and seen.body.get("background")) for seen in model.others) == 1


async def test_one_callers_bad_key_does_not_stop_anothers_hits(serve, model):
    cache, model.keys = await serve(), {"k1"}
    assert (await cache.ask(in_instructions(QUESTION), RESPONSES, key="bad")).status == 401
    assert [(await respond(cache, in_instructions(QUESTION))).outcome for _ in range(2)] == ["miss", "hit"]


@pytest.mark.parametrize(
    "fields",
    [
        {"conversation": "conv_1"},
        {"include": ["message.output_text.logprobs"]},
        {"tools": [{"type": "web_search_preview"}]},
        {"input": [{"type": "item_reference", "id": "msg_1"}, {"role": "user", "content": QUESTION}]},
    ],
)
async def test_what_rests_on_the_servers_state_or_asks_for_more_is_passed_on_as_it_came(serve, model, fields):
    reply = await (await serve()).ask(body := in_instructions(QUESTION) | fields, RESPONSES)
    assert (reply.status, reply.outcome, reply.reason, model.asked) == (200, "bypass", "uncacheable", [body])


@pytest.mark.parametrize(
    "script",
    [{"finish": "length"}, {"cut": True}, {"stream_error": "Lost"}, {"tool_call": {"name": "pay", "arguments": {}}}],
)
async def test_an_unfinished_reply_or_a_call_is_not_stored(serve, model, script):
    cache = await serve()
    model.script(ANSWER, **script)
    body = in_instructions(QUESTION, stream=True)
    assert [(await cache.ask(body, RESPONSES)).outcome for _ in range(2)] == ["miss", "miss"]


async def test_broken_json_is_not_stored(serve):
    cache, body = await serve(), in_instructions(QUESTION, text={"format": {"type": "json_object"}})
    assert [(await cache.ask(body, RESPONSES)).outcome for _ in range(2)] == ["miss", "miss"]


@pytest.mark.parametrize("stream", [False, True])
async def test_reasoning_goes_only_to_its_own_prompt(serve, model, stream):
    cache = await serve()
    model.script(ANSWER, reasoning="The second source says so.")
    got = [await respond(cache, in_instructions(q), stream=stream) for q in (QUESTION, QUESTION, REWORDED)]
    assert [g.outcome for g in got] == ["miss", "hit", "hit"]
    assert [[item.type for item in g.response.output] for g in got] == [["reasoning", "message"]] * 2 + [["message"]]


async def test_the_ids_of_items_and_calls_do_not_split_the_cache(serve):
    cache = await serve()
    got = [await respond(cache, after_a_search(QUESTION, QUESTION, run)) for run in range(2)]
    got.append(await respond(cache, after_a_search(QUESTION, QUESTION, 3, FACTS[:1])))
    assert [g.outcome for g in got] == ["miss", "hit", "miss"]


async def test_a_retrievers_query_may_be_worded_otherwise(serve):
    cache = await serve(evidence={"retrievers": [{"name": "search"}]})
    asked = [(QUESTION, "tent returns", FACTS), (REWORDED, "return period", FACTS)]
    asked.append((QUESTION, "tent returns", [fact.replace("45", "10") for fact in FACTS]))
    got = [await respond(cache, after_a_search(q, query, run, facts)) for run, (q, query, facts) in enumerate(asked)]
    assert [g.outcome for g in got] == ["miss", "hit", "miss"]


async def test_an_earlier_answer_may_come_back_with_or_without_its_defaults(serve):
    cache, part = await serve(), {"type": "output_text", "text": "Hello."}
    whole = {"type": "message", "id": "m1", "status": "completed", "content": [part | {"annotations": []}]}
    forms = [whole, {"content": [part | {"logprobs": None}]}, whole | {"status": "incomplete"}]
    said = [[{"role": "assistant", **form}, {"role": "user", "content": QUESTION}] for form in forms]
    assert [(await respond(cache, in_instructions(items))).outcome for items in said] == ["miss", "hit", "miss"]


@pytest.mark.parametrize("stream", [False, True])
async def test_a_hit_may_report_no_usage_and_still_counts_as_saved(serve, stream):
    cache = await serve(usageOnHit="Zero")
    before = await cache.tokens_saved()
    got = [await respond(cache, in_instructions(QUESTION), stream=stream) for _ in range(2)]
    usages = [g.response.usage for g in got]
    assert [(u.total_tokens, u.input_tokens_details.cached_tokens) for u in usages] == [(110, 64), (0, 0)]
    assert await cache.tokens_saved() - before == 110


async def test_a_field_that_splits_is_named_and_once_ignored_is_not_shown_to_another_caller(serve):
    cache = await serve()
    replies = [await cache.ask(in_instructions(QUESTION, user=name), RESPONSES) for name in ("ana", "bo")]
    assert "user" in replies[1].headers["x-groundedcache-reason"]
    cache = await serve(scope={"ignoreFields": ["user", "metadata"]})
    await cache.ask(in_instructions(QUESTION, user="cyril", metadata={"mail": "cyril@example.com"}), RESPONSES)
    hit = await cache.ask(in_instructions(QUESTION, user="di"), RESPONSES)
    assert (hit.outcome, hit.json["user"], b"cyril" in hit.raw) == ("hit", "di", False)


async def test_a_chat_completion_is_never_served_as_a_response(serve):
    cache = await serve()
    await cache.ask(BODY)
    assert (await respond(cache, in_instructions(QUESTION))).outcome == "miss"


async def test_twins_share_a_stream_under_ids_of_their_own(serve, model):
    cache = await serve()
    model.script(ANSWER, hold=True)
    tasks = [asyncio.create_task(respond(cache, in_instructions(QUESTION), stream=True)) for _ in range(2)]
    await eventually(lambda: model.asked)
    for _ in range(5):
        await cache.request("GET", "/v1/models")
    model.release()
    got = await asyncio.gather(*tasks)
    assert sorted((g.outcome, g.response.output_text) for g in got) == [("hit", ANSWER), ("miss", ANSWER)]
    assert (len(model.asked), len({g.response.id for g in got})) == (1, 2)


async def test_a_large_request_hits_and_is_repeated_whole(serve):
    cache, facts = await serve(), [*FACTS, "Tents are green. " * 30_000]
    got = [await respond(cache, in_instructions(QUESTION, facts)) for _ in range(2)]
    assert [(g.outcome, g.response.instructions) for g in got] == [("miss", sources(facts)), ("hit", sources(facts))]


async def test_the_audit_asks_again_in_the_same_protocol_and_stores_nothing_on_the_server(serve, model):
    cache = await serve(audit={"sampleRate": 1})
    for question in (QUESTION, REWORDED):
        await respond(cache, in_instructions(question), stream=True)
    await eventually(lambda: len(model.asked) > 1)
    assert model.asked[1] == in_instructions([{"role": "user", "content": REWORDED}], store=False)


@pytest.mark.slow
async def test_the_judge_asks_in_the_same_protocol(serve, model):
    cache, facts = (
        await serve(gates={"verifier": "Judge", "verifierBudget": "30s", "confidence": 1}),
        ["Die Erstattung dauert 14 Tage."],
    )
    questions = ("Wie lange dauert die Erstattung?", "Wie lange braucht die Erstattung?")

    async def ask_both(**fields):
        return [(await respond(cache, in_instructions(q, facts, **fields))).outcome for q in questions]

    assert (await sit_exam(cache, model, facts[0], lambda: ask_both(top_p=0.5))).passed
    model.script(lambda body: "Yes" if "Yes or No" in str(body["input"]) else facts[0])
    assert await ask_both() == ["miss", "hit"]
    assert model.asked[-1].keys() == {"model", "instructions", "input", "max_output_tokens", "store", "temperature"}


async def test_a_prefix_goes_into_the_instructions_and_restored_text_before_the_question(serve, model):
    cache = await serve(
        config_map("docs", {"manual.md": manual()}), prefix("docs", ["docs"], compression={"routes": 1, "ratio": 4})
    )
    said = [{"role": "user", "content": [{"type": "input_text", "text": "What about p0x31x5?"}]}]
    body, named = {"model": "m", "instructions": "Be brief.", "input": said}, {"x-groundedcache-prefix": "docs"}
    assert [(await respond(cache, body, **named)).outcome for _ in range(2)] == ["miss", "hit"]
    (sent,) = model.asked
    assert "Station 0" in sent["instructions"]
    assert sent["instructions"].endswith("Be brief.")
    restored, question = sent["input"][0]["content"]
    assert (restored["type"], question) == ("input_text", said[0]["content"][0])
    assert "marked p0x31x5" in restored["text"]


async def test_a_prefix_stays_out_of_the_input_that_a_stored_response_passes_on(serve, model):
    cache = await serve(config_map("docs", {"manual.md": manual()}), prefix("docs", ["docs"]))
    await respond(cache, body := in_a_developers_message(QUESTION), **{"x-groundedcache-prefix": "docs"})
    assert "## Station" in model.asked[0]["instructions"]
    assert model.asked[0]["input"][0] == body["input"][0]


async def test_a_requests_tools_are_compressed_in_their_own_form(serve, model):
    cache = await serve(prefix("own", [], source={"kind": "RequestTools"}, compression={"ratio": 3}))
    tools = [{"type": "function", "strict": False, **as_openai(tool)["function"]} for tool in catalogue()]
    await respond(cache, {"model": "m", "input": "Archive the invoice.", "tools": tools})
    sent = model.asked[0]["tools"]
    assert [(tool["name"], tool.keys()) for tool in sent] == [(tool["name"], tool.keys()) for tool in tools]
    assert len(json.dumps(sent)) < 0.8 * len(json.dumps(tools))
    assert "To archive the invoice takes 14 seconds." in model.asked[0]["input"][0]["content"]


async def test_a_corpus_gives_a_bare_question_its_evidence(serve, model):
    cache = await serve(config_map("facts", {"facts.md": FACTS[1]}), corpus={"configMaps": ["facts"]})
    got = [await respond(cache, {"model": "m", "input": question}) for question in (QUESTION, QUESTION.lower())]
    assert [g.outcome for g in got] == ["miss", "hit"]
    assert FACTS[1] in model.asked[0]["input"][0]["content"]


@pytest.mark.parametrize("fields", [{"input": 3}, {"input": ["text"]}, {"instructions": ["Be brief."]}])
async def test_a_malformed_request_is_refused_by_the_name_of_its_field(serve, fields):
    reply = await (await serve()).ask(in_instructions(QUESTION) | fields, RESPONSES)
    assert (reply.status, reply.json["error"]["message"].split()[0]) == (400, *fields)


def over_grpc(question, **parameters):
    evidence = [pb.Chunk(text=fact) for fact in FACTS]
    fields = {"model": "m", "instructions": "Be brief.", "evidence": evidence, "parameters": parameters}
    return pb.Query(question=question, use_responses_api=True, **fields)


async def test_grpc_can_ask_the_model_by_it(serve, model):
    cache, model.stores = await serve(), True
    parameters = {"max_output_tokens": 64, "tools": [SEARCH]}
    first, *pieces, last = await cache.rpc(
        "StreamAnswer", pb.StreamAnswerRequest(query=over_grpc(QUESTION, **parameters))
    )
    assert (first.decision.outcome, "".join(piece.text for piece in pieces)) == (pb.OUTCOME_MISS, ANSWER)
    assert (last.finish.finish_reason, last.finish.usage.cache_read_tokens) == ("completed", 64)
    hit = await cache.rpc("Answer", pb.AnswerRequest(query=over_grpc(REWORDED, **parameters)))
    assert (hit.decision.outcome, hit.text) == (pb.OUTCOME_HIT, ANSWER)
    (sent,) = model.asked
    assert FACTS[1] in sent.pop("input")[0]["content"]
    assert sent == {"model": "m", "instructions": "Be brief.", "store": False, "stream": True, **parameters}
    with pytest.raises(grpc.RpcError, match="parameters must not set input"):
        await cache.rpc("Answer", pb.AnswerRequest(query=over_grpc(QUESTION, input="Hello")))
