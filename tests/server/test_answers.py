"""Hits, misses and their reasons, over HTTP."""

import asyncio

import pytest

from groundedcache.client import AnswerRequest, Chunk, Query
from tests.doubles.examinee import sit_exam
from tests.harness import MESSAGES, config_map, eventually, policy, prefix, rag
from tests.server.samples import ANSWER, BODY, FACTS, PARAPHRASE, QUESTION, RETURNS, REWORDED


@pytest.fixture(autouse=True)
def _answer(model):
    model.script(ANSWER)


async def test_a_repeat_and_a_rewording_hit_the_same_entry(serve, model):
    cache = await serve()
    replies = [await cache.ask(body) for body in (BODY, BODY, rag(REWORDED, FACTS), rag(REWORDED, FACTS))]
    assert [(r.outcome, r.reason) for r in replies] == [
        ("miss", "no-entry"),
        ("hit", "exact"),
        ("hit", "gates-passed"),
        ("hit", "gates-passed"),
    ]
    assert {r.text for r in replies} == {ANSWER}
    assert len({r.headers["x-groundedcache-entry"] for r in replies}) == 1
    assert len(model.requests) == 1


async def test_a_failed_gate_is_named_with_its_score(serve):
    cache = await serve()
    await cache.ask(BODY)
    reply = await cache.ask(rag(QUESTION, [RETURNS, "Maps are waterproof."]))
    assert reply.headers["x-groundedcache-reason"] == "evidence-overlap; score=0.1667; threshold=1"
    assert (await cache.ask(rag("Who won the cup final?", FACTS))).reason == "query-similarity"
    edited = [fact.replace("45", "30") for fact in FACTS]
    assert (await cache.ask(rag(QUESTION, edited))).reason == "evidence-overlap"


async def test_a_source_with_a_new_version_misses(serve):
    def body(version):
        documents = [{"text": text, "source": f"doc-{n}", "version": version} for n, text in enumerate(FACTS)]
        return {"model": "m", "messages": [{"role": "user", "content": QUESTION}], "documents": documents}

    cache = await serve()
    assert [(await cache.ask(body(v))).reason for v in ("1", "1", "2")] == ["no-entry", "exact", "source-version"]


async def test_an_edited_threshold_overrules_an_earlier_pass(serve, model):
    model.script(ANSWER)
    cache = await serve()
    await cache.ask(BODY)
    assert (await cache.ask(rag(PARAPHRASE, FACTS))).outcome == "hit"
    await serve(gates={"querySimilarity": 0.999})
    assert (await cache.ask(BODY)).outcome == "hit"
    assert (await cache.ask(rag(PARAPHRASE, FACTS))).reason == "query-similarity"


@pytest.mark.parametrize(("profile", "reason"), [("Exact", "exact-only"), ("Paper", "gates-passed")])
async def test_profiles(serve, profile, reason):
    cache = await serve(gates={"profile": profile})
    await cache.ask(BODY)
    assert (await cache.ask(BODY)).reason == "exact"
    assert (await cache.ask(rag(QUESTION.lower(), FACTS))).reason == reason


async def test_without_evidence_only_a_repeat_hits(serve):
    def body(question):
        return {"model": "m", "messages": [{"role": "user", "content": question}]}

    cache = await serve()
    reasons = [(await cache.ask(body(question))).reason for question in (QUESTION, QUESTION, REWORDED)]
    assert reasons == ["no-evidence", "exact", "no-evidence"]


@pytest.mark.parametrize(
    "other",
    [
        {"key": "k2"},
        {"key": None},
        {"headers": {"x-groundedcache-tenant": "acme"}},
        {"headers": {"anthropic-beta": "new"}},
        {"headers": {"x-gateway-user": "someone-else"}},
        {"headers": {"cookie": "session=2"}},
        {"path": "/v1/chat/completions?api-version=2"},
    ],
)
async def test_nothing_is_reused_across_scopes(serve, other):
    cache = await serve()
    await cache.ask(BODY)
    assert (await cache.ask(BODY, **other)).reason == "no-entry"
    assert (await cache.ask(BODY, **other)).reason == "exact"


async def test_nothing_is_reused_across_protocols(serve):
    cache = await serve()
    body = {"model": "m", "max_tokens": 9, "messages": [{"role": "user", "content": QUESTION}]}
    await cache.ask(body, headers={"anthropic-version": "2026-10-21"})
    assert (await cache.ask(body, MESSAGES)).outcome == "miss"


async def test_headers_that_differ_on_every_request_do_not_prevent_hits(serve):
    cache = await serve()
    names = ("x-request-id", "user-agent", "x-stainless-retry-count", "x-forwarded-for", "x-amzn-trace-id")
    await cache.ask(BODY, headers=dict.fromkeys(names, "1"))
    assert (await cache.ask(BODY, headers=dict.fromkeys(names, "2"))).outcome == "hit"


async def test_raising_the_epoch_drops_entries(serve):
    cache = await serve(epoch=1)
    await cache.ask(BODY)
    await serve(epoch=2)
    assert (await cache.ask(BODY)).outcome == "miss"


async def test_a_shorter_ttl_applies_to_entries_that_exist(serve):
    cache = await serve()
    await cache.ask(BODY)
    assert (await cache.ask(rag(REWORDED, FACTS))).outcome == "hit"
    await serve(ttl="1ms")
    assert [(await cache.ask(body)).outcome for body in (rag(REWORDED, FACTS), BODY)] == ["miss", "miss"]


async def test_no_cache_replaces_the_answer_for_rewordings_too(serve, model):
    cache = await serve()
    await cache.ask(BODY)
    await cache.ask(rag(REWORDED, FACTS))
    model.script("Within 45 days.")
    assert (await cache.ask(BODY, headers={"cache-control": "no-cache"})).reason == "no-cache"
    assert [(await cache.ask(body)).text for body in (BODY, rag(REWORDED, FACTS))] == ["Within 45 days."] * 2
    assert len(model.requests) == 2


async def test_no_store_neither_reads_nor_writes(serve):
    cache = await serve()
    headers = {"cache-control": "no-store"}
    outcomes = [(await cache.ask(BODY, headers=sent)).outcome for sent in (headers, None, headers)]
    assert outcomes == ["bypass", "miss", "bypass"]


async def test_disabled_passes_through(serve, model):
    cache = await serve(mode="Disabled")
    assert [(await cache.ask(BODY)).reason for _ in range(2)] == ["disabled"] * 2
    assert [request.body for request in model.requests] == [BODY] * 2


@pytest.mark.parametrize("padding", [0, 200_000])
async def test_disabled_changes_no_request(serve, model, padding):
    sources = config_map("docs", {"a.md": ANSWER}), prefix("docs", ["docs"])
    cache = await serve(*sources, mode="Disabled", corpus={"configMaps": ["docs"]})
    bare = {"model": "m", "messages": [{"role": "user", "content": QUESTION}], "user": "u" * padding}
    bodies = [bare, bare, {**bare, "documents": [{"text": ANSWER}]}]
    for body, headers in zip(bodies, ({}, {"x-groundedcache-prefix": "docs"}, {}), strict=True):
        assert (await cache.ask(body, headers=headers)).reason == "disabled"
    await cache.ask(bodies[-1], "/v1/messages/count_tokens")
    assert [request.body for request in model.requests + model.others] == [*bodies, bodies[-1]]
    query = Query(model="m", question=QUESTION, evidence=[Chunk(text=ANSWER + " " * padding)])
    await cache.rpc("Answer", AnswerRequest(query=query))
    assert ANSWER in model.requests[-1].body["messages"][0]["content"]


@pytest.mark.parametrize("stream", [False, True])
async def test_a_reply_past_the_limit_is_delivered_but_not_stored(serve, model, stream):
    cache = await serve(limits={"replyBytes": 1024})
    model.script(" ".join(map(str, range(1200))))
    replies = [await cache.ask({**BODY, "stream": stream}) for _ in range(2)]
    assert [(r.outcome, r.text) for r in replies] == [("miss", " ".join(map(str, range(1200))))] * 2


async def test_a_credential_is_checked_again_before_it_hits(serve, model):
    cache = await serve(credentialRecheck="0s")
    model.keys = {"k1"}
    await cache.ask(BODY)
    assert (await cache.ask(BODY)).outcome == "hit"
    assert [(r.path, r.headers["authorization"]) for r in model.others] == [("/v1/models", "Bearer k1")]
    model.keys = set()
    refused = await cache.ask(BODY)
    assert (refused.status, refused.reason) == (401, "credential-unchecked")


async def test_a_refusal_by_the_upstream_ends_a_credentials_hits_at_once(serve, model):
    cache = await serve()
    await cache.ask(BODY)
    model.keys = set()
    assert (await cache.ask(rag("Is fuel included?", FACTS))).status == 401
    assert (await cache.ask(BODY)).status == 401


async def with_support_judge(serve, model, **gates):
    cache = await serve(gates={"supportCheck": "Judge", "evidenceOverlap": 0.3, "confidence": 0.5, **gates})

    async def appeal():
        for body in (BODY, rag(PARAPHRASE, FACTS[:4])):
            await cache.ask(body, key="k2")

    await sit_exam(cache, model, ANSWER, appeal)
    await cache.ask(BODY)
    model.requests.clear()
    return cache


@pytest.mark.parametrize(("token", "reason"), [("Yes", "gates-passed"), ("No", "evidence-support")])
@pytest.mark.slow
async def test_the_upstream_can_judge_support(serve, model, token, reason):
    cache = await with_support_judge(serve, model)
    model.script(token, finish="length", once=True)
    assert (await cache.ask(rag(PARAPHRASE, FACTS[:4]))).reason == reason
    assert model.requests[0].body["max_tokens"] < 5
    assert model.requests[0].headers["authorization"] == "Bearer k1"


@pytest.mark.slow
async def test_a_judge_that_fails_or_is_slow_is_a_miss(serve, model):
    cache = await with_support_judge(serve, model, verifierBudget="2s")
    model.script("broken", status=500, once=True)
    model.script("cut short", finish="length", once=True)
    changed = rag(PARAPHRASE, FACTS[:4])
    assert (await cache.ask(changed)).reason == "model-unavailable"
    model.script("Yes", hold=True, once=True)
    reply = await cache.ask(changed)
    assert (reply.reason, reply.text) == ("overloaded", ANSWER)


async def test_entries_outlive_the_process_and_need_the_credential_confirmed(spawn, model):
    cache = await spawn(policy(model.url))
    await cache.ask(BODY)

    async def stored():
        return (await cache.status()).entries == 1

    await eventually(stored)
    cache.kill()
    await cache.start()
    replies = await asyncio.gather(cache.ask(BODY), cache.ask(rag(REWORDED, FACTS)))
    assert [(r.outcome, r.text) for r in replies] == [("hit", ANSWER)] * 2
    assert {request.path for request in model.others} == {"/v1/models"}
