"""One request, followed through a real OTLP receiver."""

import json
import secrets
from functools import partial

import pytest

from groundedcache.v1 import cache_pb2 as pb
from tests.doubles.collector import Collector
from tests.harness import CHAT, eventually, free_port, policy, rag
from tests.server.samples import ANSWER, BODY, FACTS, PARAPHRASE, QUESTION

SERVER = "POST /v1/chat/completions"
CALLER_SPAN = "b7ad6b7169203331"


@pytest.fixture
async def collector():
    async with Collector() as receiver:
        yield receiver


def environment(endpoint, **more):
    return {"OTEL_EXPORTER_OTLP_ENDPOINT": endpoint, "OTEL_BSP_SCHEDULE_DELAY": "20", **more}


async def traced(collector, call, *names):
    """Makes a call under a new trace, and gives the trace once it has the named spans."""
    trace_id = secrets.token_hex(16)
    await call({"traceparent": f"00-{trace_id}-{CALLER_SPAN}-01"})
    await eventually(lambda: set(names) <= collector.trace(trace_id).keys())
    return collector.trace(trace_id)


async def test_a_miss_and_a_hit_from_caller_to_model(spawn, model, collector):
    model.script(ANSWER)
    headers = {"OTEL_EXPORTER_OTLP_HEADERS": "x-team=rag", "OTEL_SERVICE_NAME": "shop-cache"}
    cache = await spawn(policy(model.url), env=environment(collector.url, **headers))

    miss = await traced(collector, lambda sent: cache.ask(BODY, headers=sent), SERVER, "chat m", "qdrant put")
    server, chat = miss[SERVER], miss["chat m"]
    assert (server["parent_id"], chat["parent_id"]) == (CALLER_SPAN, server["span_id"])
    assert model.requests[0].headers["traceparent"] == f"00-{chat['trace_id']}-{chat['span_id']}-01"
    assert (chat["kind"], chat["attributes"]["gen_ai.provider.name"]) == ("CLIENT", "vllm")
    assert chat["attributes"]["gen_ai.response.finish_reasons"] == ["stop"]
    assert chat["attributes"]["gen_ai.usage.input_tokens"] > 0
    assert (server["resource"]["service.name"], collector.headers["x-team"]) == ("shop-cache", "rag")

    reworded = rag(PARAPHRASE, FACTS[::-1])
    hit = await traced(collector, lambda sent: cache.ask(reworded, headers=sent), SERVER, "lookup")
    assert hit[SERVER]["attributes"]["groundedcache.reason"] == "gates-passed"
    gates = hit["lookup"]["attributes"]
    assert gates["groundedcache.gate.evidence_overlap.score"] == 1
    assert gates["groundedcache.gate.evidence_overlap.threshold"] == 1
    assert gates["groundedcache.gate.same_question.threshold"] <= gates["groundedcache.gate.same_question.score"] < 1
    assert sum(name.endswith(".score") for name in gates) == 7
    assert "tents" not in json.dumps(list(collector.spans)) + cache.log

    await cache.apply(policy(model.url, telemetry={"captureContent": True}))
    shown = await traced(collector, lambda sent: cache.ask(BODY, headers=sent), SERVER)
    assert QUESTION in shown[SERVER]["attributes"]["gen_ai.input.messages"]

    model.script(drop=True)
    broken = await traced(collector, lambda sent: cache.ask(rag("Why?", FACTS), headers=sent), "chat m")
    assert (broken["chat m"]["failed"], broken["chat m"]["attributes"]["error.type"]) == (True, "connection")


async def test_grpc_calls_are_traced_over_grpc_and_logs_carry_the_trace(spawn, model, collector):
    env = environment(collector.grpc_url, OTEL_EXPORTER_OTLP_PROTOCOL="grpc")
    cache = await spawn(policy(model.url, audit={"sampleRate": 1}), env=env)
    request = pb.AnswerRequest(query=pb.Query(model="m", question=QUESTION))
    model.script("Within 45 days.", once=True)
    model.script("Within 90 days.")
    await cache.rpc("Answer", request)
    name = "groundedcache.v1.CacheService/Answer"
    trace = await traced(collector, lambda sent: cache.rpc("Answer", request, metadata=sent.items()), name, "audit")
    assert trace[name]["parent_id"] == CALLER_SPAN
    assert trace["compare"]["attributes"]["groundedcache.audit.agreed"] is False
    lines = [json.loads(line) for line in cache.log.splitlines() if "evicted" in line]
    assert [line["trace_id"] for line in lines] == [trace[name]["trace_id"]]


@pytest.mark.parametrize(("protocol", "faults"), [("http/protobuf", set()), ("smoke", {"TelemetryInvalid"})])
async def test_requests_do_not_depend_on_telemetry(spawn, model, protocol, faults):
    env = environment(f"http://127.0.0.1:{free_port()}", OTEL_EXPORTER_OTLP_PROTOCOL=protocol)
    cache = await spawn(policy(model.url), env=env)
    assert [(await cache.ask(BODY)).outcome for _ in range(2)] == ["miss", "hit"]
    assert set(await cache.faults()) == faults
    cache.kill()


async def test_a_streams_span_has_no_counts_that_were_not_given_and_names_its_error(spawn, model, collector):
    cache = await spawn(policy(model.url), env=environment(collector.url))
    spans = []
    for seed, error in enumerate(("", "full")):
        model.script(ANSWER, stream_error=error)
        ask = partial(cache.ask, BODY | {"stream": True, "seed": seed}, CHAT, "k1")
        spans.append((await traced(collector, ask, "chat m"))["chat m"]["attributes"])
    assert [(span["gen_ai.request.stream"], span.get("error.type")) for span in spans] == [
        (True, None),
        (True, "stream_error"),
    ]
    assert not [name for name in spans[0] if name.startswith("gen_ai.usage")]


async def test_a_hit_gives_its_score_and_a_miss_the_entry_that_it_was_compared_with(spawn, model, collector):
    model.script(ANSWER)
    cache = await spawn(
        policy(model.url, gates={"confidence": 0.5, "verifierBudget": "30s"}), env=environment(collector.url)
    )
    entry, replies = (await cache.ask(BODY)).headers["x-groundedcache-entry"], []

    async def ask(headers):
        replies.append(await cache.ask(rag(PARAPHRASE, FACTS), headers=headers))

    hit = (await traced(collector, ask, SERVER))[SERVER]["attributes"]
    score = hit["groundedcache.score"]
    assert replies[0].headers["x-groundedcache-reason"] == f"gates-passed; score={score:.4g}; threshold=0.5"
    await cache.apply(policy(model.url, gates={"confidence": (1 + score) / 2, "verifierBudget": "30s"}))
    miss = (await traced(collector, ask, SERVER))[SERVER]["attributes"]
    assert (miss["groundedcache.runner_up.entry"], miss["groundedcache.runner_up.score"]) == (
        entry,
        pytest.approx(score),
    )
