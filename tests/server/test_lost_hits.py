"""What keeps requests apart is named, counted, and can be ignored."""

import asyncio
import json

import pytest

from groundedcache.client import AnswerRequest, Chunk, Query
from groundedcache.telemetry.losses import MOST_NAMES
from tests.harness import CHAT, MESSAGES, policy, rag

NOTES = ["The pool opens at six on weekdays.", "Towels cost two euros.", "Lockers take a coin."]
ASKED = "When does the pool open?"


def pool(question=ASKED, notes=NOTES, **fields):
    return rag(question, notes, **fields)


def with_system(text):
    body = pool()
    body["messages"][0]["content"] = f"{text}\n{body['messages'][0]['content']}"
    return body


def after(said, question=ASKED):
    system, user = pool(question)["messages"]
    earlier = [{"role": "user", "content": said}, {"role": "assistant", "content": "Yes."}]
    return {"model": "m", "messages": [system, *earlier, user]}


def differs(reply):
    assert reply.outcome == "miss"
    return reply.headers["x-groundedcache-reason"].partition("; differs=")[2]


async def lost(cache):
    return {(found.cause, found.name): found for found in (await cache.status()).lost_hits}


@pytest.mark.parametrize(
    ("first", "second", "named"),
    [
        (pool(user="ann"), pool(user="bo"), "field:user"),
        (pool(), pool(seed=1), "field:seed"),
        (pool(user="ann"), pool("what time does the pool open", NOTES[::-1], user="bo"), "field:user"),
        (pool(metadata={"app": "a", "run": "1"}), pool(metadata={"app": "a", "run": "2"}), "field:metadata.run"),
        (pool(metadata={"ann@pool.example": 1}), pool(metadata={"bo@pool.example": 1}), "field:metadata"),
        (pool(), pool(**{"a\r\nset-cookie: é": 1}), "field:(other)"),
        (pool(user="ann", seed=1), pool(user="bo", seed=2), "field:seed,field:user"),
        (with_system("It is 09:15."), with_system("It is 09:16."), "prompt:system"),
        (after("Is it heated?"), after("Is it salt water?"), "prompt:history"),
        (after("Is it heated?"), after("Is it salt water?", "What do towels cost?"), ""),
        (pool(user="ann"), pool(notes=["Squash is booked online."], user="bo"), ""),
        (pool(cache_salt="a"), pool(cache_salt="b"), ""),
        (pool(), pool(**dict.fromkeys("abcde", 1)), ""),
    ],
)
async def test_a_miss_names_the_part_of_the_body_that_kept_it_from_a_candidate(serve, first, second, named):
    cache = await serve()
    assert differs(await cache.ask(first)) == ""
    assert differs(await cache.ask(second)) == named


async def test_it_names_a_header_or_a_query_string_but_nothing_across_credentials_or_tenants(serve):
    cache = await serve()
    await cache.ask(pool(), headers={"X-Gym-Visit": "1"})
    assert differs(await cache.ask(pool(), headers={"X-Gym-Visit": "2"})) == "header:x-gym-visit"
    assert differs(await cache.ask(pool(), f"{CHAT}?v=2", headers={"X-Gym-Visit": "2"})) == "call:query-string"
    assert differs(await cache.ask(pool(), key="k2")) == ""
    for own in ({"x-groundedcache-tenant": "t"}, {"cookie": "a=1"}, {"x-gym-api-key": "1"}):
        assert differs(await cache.ask(pool(), headers=own)) == ""


async def test_every_protocol_names_it(serve):
    cache, system = await serve(), pool()["messages"][0]["content"]
    message = {"model": "m", "max_tokens": 9, "system": system, "messages": pool()["messages"][1:]}
    replies = [await cache.ask({**message, "metadata": {"user_id": user}}, MESSAGES) for user in "ab"]
    assert differs(replies[1]) == "field:metadata.user_id"
    query = {"model": "m", "question": ASKED, "evidence": [Chunk(text=text) for text in NOTES]}
    answers = [await cache.rpc("Answer", AnswerRequest(query=Query(**query, parameters={"user": u}))) for u in "ab"]
    assert answers[1].decision.differs == ["field:user"]


async def test_the_advice_in_status_and_metrics_mends_it(serve, model):
    cache = await serve()

    async def ask(n):
        return await cache.ask(pool(metadata={"run": f"secret-{n}"}), headers={"x-gym-visit": f"secret-{n}"})

    replies = [await ask(n) for n in range(4)]
    causes = await lost(cache)
    assert {key: (found.requests, found.share, found.setting) for key, found in causes.items()} == {
        ("field", "metadata.run"): (3, 0.75, "spec.scope.ignoreFields"),
        ("header", "x-gym-visit"): (3, 0.75, "spec.scope.ignoreHeaders"),
    }
    assert await cache.metric("groundedcache_lost_hits_total", cause="header") == 3
    shown = [await cache.status(), (await cache.request("GET", "/metrics")).raw, *(r.headers for r in replies)]
    assert "secret-" not in repr(shown)

    await serve(scope={"ignoreFields": ["metadata.run"], "ignoreHeaders": ["X-Gym-Visit"]})
    assert [(await ask(n)).outcome for n in (5, 6)] == ["miss", "hit"]
    sent = model.requests[-1]
    assert (sent.body["metadata"], sent.headers["x-gym-visit"]) == ({"run": "secret-5"}, "secret-5")
    assert (await cache.ask(pool())).outcome == "hit"
    assert await lost(cache) == {}
    assert differs(await cache.ask(pool(metadata={"run": "7", "plan": "gold"}))) == "field:metadata.plan"


async def test_an_answer_made_while_a_field_was_ignored_goes_with_the_setting(serve):
    cache = await serve(scope={"ignoreFields": ["user"]})
    await cache.ask(pool(user="ann"))
    await serve()
    assert (await cache.ask(pool())).outcome == "miss"


async def test_ignoring_a_field_does_not_make_a_request_cacheable(serve):
    cache = await serve(scope={"ignoreFields": ["n"]})
    await cache.ask(pool())
    assert (await cache.ask(pool(n=2))).reason == "uncacheable"


async def test_the_order_of_keys_matters_only_where_it_can_reach_the_prompt(serve):
    cache = await serve()

    def form(properties, order):
        schema = {"name": "r", "schema": {"properties": {name: {} for name in properties}}}
        return {"type": "text", "json_schema": dict([*schema.items()][::order])}

    await cache.ask(pool(response_format=form("ab", 1), chat_template_kwargs={"x": 1, "y": {"a": 1, "b": 2}}))
    for properties, inner, outcome in (("ab", "ab", "hit"), ("ba", "ab", "miss"), ("ab", "ba", "miss")):
        kwargs = {"y": {name: " ab".index(name) for name in inner}, "x": 1}
        reply = await cache.ask(pool(response_format=form(properties, -1), chat_template_kwargs=kwargs))
        assert reply.outcome == outcome


async def test_callers_cannot_add_names_without_bound(serve):
    cache = await serve()
    for n in range(MOST_NAMES + 6):
        await cache.ask(pool(**{f"f{n}": 1}))
    assert len(causes := await lost(cache)) == MOST_NAMES + 1
    assert ("field", "(other)") in causes


async def test_no_traffic_unread_evidence_and_an_uncached_route_are_causes(spawn, model):
    cache = await spawn(policy(model.url))
    await cache.request("GET", "/health")
    assert [*await lost(cache)] == [("no-traffic", "")]
    assert await cache.metric("groundedcache_no_traffic") == 1
    await cache.ask({"model": "m", "prompt": ASKED}, "/v1/completions")
    await cache.ask({"model": "m", "input": ASKED}, "/v1/embeddings")
    await cache.ask({"model": "m", "messages": [{"role": "user", "content": ASKED}]})
    assert {key: (found.share, found.setting) for key, found in (await lost(cache)).items()} == {
        ("route", "POST /v1/completions"): (0.5, ""),
        ("no-evidence", ""): (0.5, "spec.evidence.templates"),
    }
    assert await cache.metric("groundedcache_no_traffic") == 0


def counts(reply):
    """Every number under a `usage`, in a plain reply or in events."""
    found = []

    def note(fields):
        found.extend(n for n in (fields.get("usage") or {}).values() if isinstance(n, int))
        return fields

    for line in reply.raw.splitlines():
        if line.startswith((b"{", b"data: {")):
            json.loads(line.removeprefix(b"data: "), object_hook=note)
    return found


@pytest.mark.parametrize("path", [CHAT, MESSAGES])
async def test_a_hit_can_report_no_usage_and_still_count_as_saved(serve, path):
    cache = await serve(usageOnHit="Zero")
    body = {"model": "m", "max_tokens": 9, "messages": [{"role": "user", "content": ASKED}]}
    saved, miss = await cache.tokens_saved(), await cache.ask(body, path)
    assert any(counts(miss))
    for form in ({}, {"stream": True, "stream_options": {"include_usage": True}}):
        hit = await cache.ask(body | form, path)
        assert (hit.outcome, hit.text, set(counts(hit))) == ("hit", miss.text, {0})
    assert await cache.tokens_saved() > saved
    await serve()
    assert counts(await cache.ask(body, path)) == counts(miss)


async def test_of_two_that_share_a_stream_only_one_is_billed(serve, model):
    cache, body = await serve(usageOnHit="Zero"), pool(stream=True, stream_options={"include_usage": True})
    model.script(pace=0.05)
    miss, twin = sorted(await asyncio.gather(cache.ask(body), cache.ask(body)), key=lambda r: r.outcome == "hit")
    assert (twin.outcome, twin.text, set(counts(twin)), any(counts(miss))) == ("hit", miss.text, {0}, True)
