"""Every gRPC method."""

import asyncio
import subprocess
import sys

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase

from groundedcache import client
from groundedcache.answers.pod_policy import Pod
from groundedcache.domain.verdict import Outcome, Reason
from groundedcache.server.core import SidecarCore
from groundedcache.server.grpc import SERVICE, CacheService
from groundedcache.state.loading import Loaded
from groundedcache.v1 import cache_pb2 as pb
from tests.harness import eventually, secret
from tests.server.samples import ANSWER, FACTS, QUESTION, RETURNS, REWORDED

TOKEN = secret({"caller-token": "team-token"})


def query(question=QUESTION, facts=FACTS, **fields):
    evidence = [pb.Chunk(text=text, source=f"doc-{n}", version="1") for n, text in enumerate(facts)]
    return pb.Query(**{"model": "m", "question": question, "evidence": evidence, **fields})


async def refusal(call):
    with pytest.raises(grpc.aio.AioRpcError) as caught:
        await call
    return caught.value


@pytest.fixture(params=["vLLM", "Anthropic"])
async def cache(request, serve, model):
    model.provider = request.param
    model.script(ANSWER)
    return await serve(TOKEN, upstream={"provider": request.param})


def test_the_proto_has_every_reason_and_outcome():
    assert {f"REASON_{reason.name}" for reason in Reason} == set(pb.Reason.keys()[1:])
    assert [f"OUTCOME_{outcome.name}" for outcome in Outcome] == pb.Outcome.keys()[1:]


@pytest.mark.slow
async def test_answer_misses_then_hits(cache, model):
    asked = query(instructions="Be brief.", parameters={"max_tokens": 64})
    miss = await cache.rpc("Answer", pb.AnswerRequest(query=asked), "k1")
    asked.question = REWORDED
    hit = await cache.rpc("Answer", pb.AnswerRequest(query=asked), "k1")
    assert (miss.text, miss.decision.outcome, miss.decision.reason) == (ANSWER, pb.OUTCOME_MISS, pb.REASON_NO_ENTRY)
    assert (hit.text, hit.decision.reason, hit.usage) == (ANSWER, pb.REASON_GATES_PASSED, miss.usage)
    assert hit.usage.input_tokens > 0
    assert len(hit.decision.gates) == 6
    (request,) = model.requests
    assert all(text in request.raw.decode() for text in (*FACTS, "Be brief.", '"max_tokens":64'))
    assert request.headers["authorization"] == "Bearer k1"
    assert request.headers.get("user-agent", "").startswith("AsyncAnthropic") == (model.provider == "Anthropic")


async def test_the_callers_token_gets_the_upstream_key(serve, model):
    model.provider = "Anthropic"
    cache = await serve(secret({"caller-token": "t", "upstream-api-key": "real"}), upstream={"provider": "Anthropic"})
    await cache.rpc("Answer", pb.AnswerRequest(query=query()), "t")
    assert model.requests[0].headers["authorization"] == "Bearer real"


async def test_a_miss_gives_each_gates_score(cache):
    await cache.rpc("Answer", pb.AnswerRequest(query=query()))
    miss = await cache.rpc("Answer", pb.AnswerRequest(query=query(facts=FACTS[:1])))
    assert miss.decision.reason == pb.REASON_EVIDENCE_OVERLAP
    failed = miss.decision.gates[-1]
    assert (failed.gate, failed.passed, failed.score, failed.threshold) == (pb.REASON_EVIDENCE_OVERLAP, False, 0.2, 1)


async def test_stream_answer(cache, model):
    for outcome in (pb.OUTCOME_MISS, pb.OUTCOME_HIT):
        first, *texts, last = await cache.rpc("StreamAnswer", pb.StreamAnswerRequest(query=query()), "k1")
        assert first.decision.outcome == outcome
        assert "".join(message.text for message in texts) == ANSWER
        assert last.finish.usage.output_tokens > 0
    assert (await cache.rpc("Answer", pb.AnswerRequest(query=query()), "k1")).decision.outcome == pb.OUTCOME_HIT


@pytest.mark.parametrize("fault", [{"cut": True}, {"drop": True}, {"stream_error": "overloaded"}])
async def test_a_broken_stream_is_an_error_and_is_not_stored(cache, model, fault):
    model.script(ANSWER, once=True, **fault)
    error = await refusal(cache.rpc("StreamAnswer", pb.StreamAnswerRequest(query=query())))
    assert error.code() == grpc.StatusCode.UNAVAILABLE
    assert (await cache.rpc("Answer", pb.AnswerRequest(query=query()))).decision.outcome == pb.OUTCOME_MISS


async def test_cancelling_a_stream_hangs_up_on_the_model(cache, model):
    model.script(ANSWER, hold=True)
    task = asyncio.create_task(cache.rpc("StreamAnswer", pb.StreamAnswerRequest(query=query())))
    await model.until(lambda: model.requests)
    task.cancel()
    await model.until(lambda: model.requests[0].hung_up)


async def test_an_upstream_refusal_keeps_its_meaning(cache, model):
    model.script("slow down", status=429, headers={"retry-after": "7", "x-should-retry": "false"})
    error = await refusal(cache.rpc("Answer", pb.AnswerRequest(query=query())))
    assert (error.code(), error.trailing_metadata()["retry-after"]) == (grpc.StatusCode.RESOURCE_EXHAUSTED, "7")
    assert error.details() == "the model server answered 429: slow down"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"question": " "}, "query.question is required"),
        ({"model": ""}, "query.model is required"),
        ({"history": [pb.Turn(text="hi")]}, "query.history[0].role"),
        ({"parameters": {"messages": []}}, "must not set messages"),
        ({"parameters": {"top_p": float("nan")}}, "not JSON"),
        ({"prefix": "absent"}, "no compiled CapcPrefix named 'absent'"),
    ],
)
async def test_a_malformed_request_is_told_its_cause(serve, fields, cause):
    error = await refusal((await serve()).rpc("Answer", pb.AnswerRequest(query=query(**fields))))
    assert error.code() == grpc.StatusCode.INVALID_ARGUMENT
    assert cause in error.details()


async def test_stored_answers_are_for_lookup_alone(serve, model):
    cache = await serve(TOKEN)

    async def lookup(asked):
        return await cache.rpc("Lookup", pb.LookupRequest(query=asked), "team-token")

    stored = await cache.rpc("Store", pb.StoreRequest(query=query(), text=ANSWER), "team-token")
    found = await lookup(query(REWORDED))
    assert (found.text, found.decision.entry_id) == (ANSWER, stored.entry_id)
    edited = await lookup(query(facts=[fact.replace("45", "30") for fact in FACTS]))
    assert (edited.text, edited.decision.outcome) == ("", pb.OUTCOME_MISS)
    assert (await lookup(query(tenant="other"))).decision.outcome == pb.OUTCOME_MISS
    assert not model.requests
    answered = await cache.rpc("Answer", pb.AnswerRequest(query=query()), "team-token")
    assert answered.decision.outcome == pb.OUTCOME_MISS
    assert (await lookup(query())).text == ANSWER != answered.text


@pytest.mark.parametrize("by", ["entry_id", "source"])
async def test_invalidate(serve, model, by):
    cache = await serve(TOKEN)
    model.script(ANSWER)

    def ask(question=QUESTION, source=f"returns-{by}"):
        asked = query(question, evidence=[pb.Chunk(text=RETURNS, source=source)], tenant=source)
        return cache.rpc("Answer", pb.AnswerRequest(query=asked))

    await ask(source="kept")
    target = {"entry_id": (await ask()).decision.entry_id, "source": f"returns-{by}"}[by]
    assert (await ask(REWORDED)).decision.outcome == pb.OUTCOME_HIT
    assert (await cache.rpc("Invalidate", pb.InvalidateRequest(**{by: target}), "team-token")).deleted == 1
    assert (await ask(REWORDED)).decision.outcome == pb.OUTCOME_MISS
    assert (await ask(source="kept")).decision.outcome == pb.OUTCOME_HIT


async def test_direct_access_needs_the_token_unless_the_policy_opts_out(serve):
    calls = {
        "Lookup": pb.LookupRequest(query=query()),
        "Store": pb.StoreRequest(query=query(), text=ANSWER),
        "Invalidate": pb.InvalidateRequest(source="none"),
    }
    cache = await serve(TOKEN)
    for method, request in calls.items():
        for token in (None, "wrong"):
            assert (await refusal(cache.rpc(method, request, token))).code() == grpc.StatusCode.UNAUTHENTICATED
    await serve(auth={"requireToken": False})
    assert (await cache.rpc("Store", calls["Store"])).entry_id
    assert (await cache.rpc("Lookup", calls["Lookup"])).text == ANSWER


async def test_the_status_port_answers_nothing_but_status(serve):
    cache = await serve()
    error = await refusal(
        cache.rpc("Answer", pb.AnswerRequest(query=query()), address=f"127.0.0.1:{cache.status_port}")
    )
    assert error.code() == grpc.StatusCode.UNIMPLEMENTED
    assert (await cache.rpc("GetStatus", pb.GetStatusRequest())).bundle == (await cache.status()).bundle != ""


async def test_health_reflection_and_the_client(serve, model):
    cache = await serve(TOKEN)

    def call():
        with grpc.insecure_channel(cache.address) as channel:
            health = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(), timeout=10)
            assert health.status == health.SERVING
            assert "groundedcache.v1.CacheService" in ProtoReflectionDescriptorDatabase(channel).get_services()
        with client.connect(cache.address, token="team-token") as stub:
            assert stub.Store(client.StoreRequest(query=query(), text=ANSWER)).entry_id
            return "".join(message.text for message in stub.StreamAnswer(client.StreamAnswerRequest(query=query())))

    model.script(ANSWER)
    assert await asyncio.to_thread(call) == ANSWER


def test_the_client_imports_none_of_the_servers_libraries():
    heavy = {"numpy", "onnxruntime", "tokenizers", "pydantic", "aiohttp", "qdrant_edge"}
    code = "import sys, groundedcache.client; print(*sys.modules)"
    assert not heavy & set(subprocess.check_output([sys.executable, "-c", code], text=True).split())


async def test_a_call_past_the_limit_is_refused_until_another_ends(tmp_path):
    core, server = SidecarCore(Pod(), tmp_path), grpc.aio.server()
    await core.apply(Loaded())
    server.add_registered_method_handlers(SERVICE, CacheService(core, most_calls=1).handlers())
    port = server.add_insecure_port("127.0.0.1:0")
    await server.start()
    try:
        async with grpc.aio.insecure_channel(f"127.0.0.1:{port}") as link:

            async def ends_with(code):
                return (await refusal(client.CacheServiceStub(link).Answer(pb.AnswerRequest()))).code() == code

            stalled = []

            async def is_full():  # A stalled call is itself refused if the probe came first.
                stalled.append(link.stream_unary(f"/{SERVICE}/Answer")())
                return await ends_with(grpc.StatusCode.RESOURCE_EXHAUSTED)

            await eventually(is_full)
            for call in stalled:
                call.cancel()
            await eventually(lambda: ends_with(grpc.StatusCode.INVALID_ARGUMENT))
    finally:
        await server.stop(0)
        await core.close()
