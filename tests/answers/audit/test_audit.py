"""Shadow mode, the background audit, and what they report."""

import pytest

from tests.harness import eventually, policy, rag
from tests.server.samples import ANSWER, BODY, FACTS, PARAPHRASE, REWORDED

OTHER = "Unused tents may be returned within 90 days."
PAID, CARD, CREDIT = (
    "How is my refund paid?",
    "Your refund is paid to your card.",
    "Your refund is paid as store credit.",
)
ALWAYS = {"sampleRate": 1}
BOUNDS = ("low", "value", "high")


async def samples(cache, count, timeout=30):
    """Waits for `count` comparisons. Gives (compared, disagreed) for exact hits and for gated hits."""

    async def found():
        status = await cache.status()
        pairs = [(s.compared, s.disagreed) for s in (status.exact_samples, status.gated_samples)]
        return pairs if pairs[0][0] + pairs[1][0] == count else None

    return await eventually(found, timeout)


@pytest.fixture(autouse=True)
def _answer(model):
    model.script(ANSWER)


async def test_shadow_always_asks_the_model_and_counts_what_it_would_have_served(spawn, model):
    cache = await spawn(policy(model.url, mode="Shadow"))
    assert await cache.metric("groundedcache_unsafe_served_rate") is None
    replies = [await cache.ask(BODY), await cache.ask({**BODY, "stream": True})]
    await samples(cache, 1)
    model.script(OTHER)
    replies.append(await cache.ask(rag(REWORDED, FACTS)))
    assert [(r.outcome, r.reason, r.text) for r in replies] == [
        ("miss", "no-entry", ANSWER),
        ("miss", "shadow", ANSWER),
        ("miss", "shadow", OTHER),
    ]
    assert await samples(cache, 2) == [(1, 0), (1, 1)]
    status = await cache.status()
    assert (status.requests, status.exact_hits, status.gated_hits) == (3, 1, 1)
    assert await cache.tokens_saved() > 0
    assert dict(status.misses) == {"no-entry": 1, "shadow": 2}
    assert await cache.metric("groundedcache_unsafe_served_rate", bound="value") == pytest.approx(1 / 3)
    assert await cache.metric("groundedcache_self_disagreement_rate", bound="value") == 0


@pytest.mark.slow
async def test_an_audit_that_agrees_keeps_the_entry(serve, model):
    cache = await serve(audit=ALWAYS)
    usage = (await cache.ask(BODY)).json["usage"]
    assert (await cache.ask({**BODY, "stream": True})).outcome == "hit"
    assert await samples(cache, 1) == [(1, 0), (0, 0)]
    assert not model.requests[1].body.get("stream")
    assert model.requests[1].headers["authorization"] == "Bearer k1"
    assert (await cache.ask(BODY)).outcome == "hit"
    balance = (await cache.status()).balance
    assert balance.saved.tokens == 2 * usage["total_tokens"] and balance.checks.tokens >= usage["total_tokens"]


async def test_a_poor_sample_counts_but_the_evidence_keeps_the_entry(serve, model):
    cache = await serve(audit=ALWAYS)
    await cache.ask(BODY)
    model.script(OTHER)
    assert (await cache.ask(BODY)).text == ANSWER
    assert await samples(cache, 1) == [(1, 1), (0, 0)]
    assert len(model.requests) == 2
    assert (await cache.ask(BODY)).text == ANSWER


async def test_an_entry_that_its_evidence_is_against_is_evicted_at_once(serve, model):
    cache = await serve(audit=ALWAYS)
    model.script(OTHER, once=True)
    await cache.ask(BODY)
    assert (await cache.ask(rag(REWORDED, FACTS))).text == OTHER
    assert await samples(cache, 1) == [(0, 0), (1, 1)]
    assert model.requests[1].body == rag(REWORDED, FACTS)
    assert (await cache.ask(BODY)).text == ANSWER


@pytest.mark.parametrize(("second", "evicted"), [(CREDIT, True), (CARD, False), ("Ask at the help desk.", False)])
async def test_where_the_evidence_is_silent_two_samples_must_agree_against_the_entry(serve, model, second, evicted):
    cache = await serve(audit=ALWAYS)
    for text in (CARD, CREDIT, second):
        model.script(text, once=True)
    await cache.ask(rag(PAID, FACTS))
    await cache.ask(rag(PAID.lower(), FACTS))

    async def settled():
        return (await cache.status()).fresh_samples.compared

    await eventually(settled)
    model.script("busy", status=503)
    assert (await cache.ask(rag(PAID, FACTS))).outcome == ("miss" if evicted else "hit")


async def test_in_shadow_the_next_request_is_the_second_sample(serve, model):
    cache, reasons = await serve(mode="Shadow"), []
    for count, text in enumerate((CARD, CREDIT, CREDIT)):
        model.script(text)
        reasons.append((await cache.ask(rag(PAID, FACTS))).reason)
        await samples(cache, count)
    assert [*reasons, (await cache.ask(rag(PAID, FACTS))).reason] == ["no-entry", "shadow", "shadow", "no-entry"]
    assert len(model.requests) == 4


async def test_the_excess_is_the_gated_hits_disagreement_less_the_models_own(serve, model):
    cache = await serve(audit=ALWAYS)
    await cache.ask(BODY)
    model.script(OTHER, once=True)
    await cache.ask(rag(REWORDED, FACTS))
    await eventually(lambda: cache.metric("groundedcache_self_disagreement_rate", bound="value"))
    low, value, high = [await cache.metric("groundedcache_excess_disagreement_rate", bound=b) for b in BOUNDS]
    assert low < value == 0 < high


@pytest.mark.parametrize(("fresh", "result"), [(ANSWER, "agreed"), (OTHER, "disagreed")])
async def test_a_near_miss_shows_what_a_lower_confidence_would_have_done(serve, model, fresh, result):
    cache = await serve(gates={"confidence": 1})
    await cache.ask(BODY)
    model.script(fresh)
    reply = await cache.ask(rag(PARAPHRASE, FACTS))
    score = float(reply.headers["x-groundedcache-reason"].split("score=")[1].split(";")[0])
    await eventually(lambda: cache.metric("groundedcache_lower_confidence_samples_total", result=result))
    steps = (await cache.status()).lower_confidence
    assert [(s.hits, s.samples.compared) for s in steps] == [(int(s.confidence <= score),) * 2 for s in steps]
    assert await cache.metric("groundedcache_lower_confidence_hits_total", confidence="0.5") == 1
    assert len(model.requests) == 2


async def test_audits_are_bounded_and_hold_up_no_hit(serve, model):
    cache = await serve(audit=ALWAYS)
    await cache.ask(BODY)
    model.script(ANSWER, hold=True)
    assert [(await cache.ask(BODY)).outcome for _ in range(10)] == ["hit"] * 10
    await model.until(lambda: len(model.requests) == 3)
    model.release()
    await samples(cache, 2)
    assert len(model.requests) == 3


async def test_a_failed_regeneration_is_no_sample(serve, model):
    cache = await serve(audit=ALWAYS)
    await cache.ask(BODY)
    model.script("busy", status=503, once=True)
    await cache.ask(BODY)
    await model.until(lambda: len(model.requests) == 2)
    assert (await cache.ask(BODY)).outcome == "hit"
    assert await samples(cache, 1) == [(1, 0), (0, 0)]


async def test_a_breach_leaves_exact_reuse_until_the_spec_changes(spawn, model):
    cache = await spawn(policy(model.url, audit={**ALWAYS, "maxFalseHitRate": 0.05}))
    await cache.ask(BODY)
    model.script(OTHER)
    await cache.ask(rag(REWORDED, FACTS))
    await samples(cache, 1)
    assert await cache.metric("groundedcache_audit_breached") == 1
    cache.stop()
    await cache.start()
    reasons = [(await cache.ask(body)).reason for body in (BODY, BODY, rag(REWORDED, FACTS))]
    assert reasons == ["exact", "exact", "exact-only"]
    await cache.apply(policy(model.url, audit={"sampleRate": 0, "maxFalseHitRate": 0.05}))
    assert not (await cache.status()).breached
    assert (await cache.ask(rag(REWORDED.lower(), FACTS))).reason == "gates-passed"
