"""`record`, `warm` and `export` against the real sidecar, and then what HTTP callers get."""

import asyncio
import json
from contextlib import asynccontextmanager

import anthropic
import grpc
import openai
import pytest

from groundedcache.cli.trace import read_traces
from groundedcache.cli.warm.command import KEY_VARIABLE
from groundedcache.v1.admin_pb2_grpc import AdminServiceStub
from groundedcache.v1.warming_pb2 import RecordRequest
from tests.admin import OPEN, objects, run
from tests.doubles.qdrant_server import QdrantDouble
from tests.harness import CHAT, MESSAGES, config_map, eventually, policy, rag

RETURNS = ["Unworn shoes can be returned within 30 days of delivery.", "Gift cards cannot be returned."]
POSTAGE = ["Postage is free for orders over 50 euros.", "Parcels leave the depot at noon."]
QUESTION, ANSWER = "How long do I have to return shoes?", "You can return unworn shoes within 30 days of delivery."
CURATED = "Unworn shoes can be returned within 30 days of delivery. We are happy to help."
KEY, SHOP = "sk-first-secret-key", {"x-groundedcache-tenant": "shop"}


@asynccontextmanager
async def recording(cache, path, count, *flags):
    begun = cache.log.count("has begun")
    task = asyncio.create_task(run("record", path, "--count", count, "--for", "60s", *flags, on=[cache]))
    await eventually(lambda: task.done() or cache.log.count("has begun") > begun)
    yield
    await task


async def warm(cache, *words, **options):
    return (await objects("warm", *words, on=[cache], **options))[0]


async def test_a_recording_holds_no_credential_and_warms_only_its_own_callers(serve, model, tmp_path):
    cache, trace = await serve(**OPEN), tmp_path / "trace.jsonl"
    model.script(ANSWER)
    leaky = rag(f"Is {KEY} my key?", POSTAGE, api_key="in-the-body", extra_headers={"x-pin": "in-a-map"})
    async with recording(cache, trace, 4):
        await cache.ask(rag("Is this private?", RETURNS), key=KEY, headers={"cache-control": "no-store"})
        await cache.ask(rag(QUESTION, RETURNS, stream=True), key=KEY, headers=SHOP)
        await cache.ask(rag(QUESTION.lower(), RETURNS), key=KEY, headers=SHOP)
        await cache.ask(rag("Is postage free?", POSTAGE), key="another-key")
        await cache.ask(leaky, f"{CHAT}?code=in-the-url", key=KEY)
    assert trace.stat().st_mode & 0o777 == 0o600
    for secret in (KEY, "another-key", "in-the-body", "in-a-map", "in-the-url", "private"):
        assert secret not in trace.read_text()
    rows = read_traces([trace])
    assert [row.answer for row in rows] == [ANSWER] * 4
    assert len({row.owner for row in rows}) == 3

    await run("purge", "--all", on=[cache])
    refused = await warm(cache, trace, status=1)
    assert {tuple(each["lines"]): "purged" in each["cause"] for each in refused["skipped"]} == {
        (1, 3, 4): True,
        (2,): False,
    }
    assert (await warm(cache, trace, "--renew", "--tenant", "other"))["stored"] == 3
    model.script("Fresh.")
    asked = [
        (rag(QUESTION, RETURNS), KEY, SHOP),
        (rag("Please, " + QUESTION.lower(), RETURNS, stream=True), KEY, SHOP),
        (rag("Is postage free?", POSTAGE), "another-key", None),
        (rag(QUESTION, RETURNS), KEY, None),
        (rag(QUESTION, RETURNS), "another-key", SHOP),
        (rag("Is postage free?", POSTAGE), "another-key", {"x-groundedcache-tenant": "other"}),
        (rag(QUESTION, [RETURNS[0].replace("30", "14"), RETURNS[1]]), KEY, SHOP),
    ]
    texts = [(await cache.ask(body, key=key, headers=headers)).text for body, key, headers in asked]
    assert texts == [ANSWER] * 3 + ["Fresh."] * 4


async def test_a_purge_takes_what_a_recording_has_not_collected(serve, model):
    cache = await serve(**OPEN)
    async with grpc.aio.insecure_channel(cache.address) as channel:
        record = AdminServiceStub(channel).Record
        name = (await record(RecordRequest(rate=1))).recording
        await cache.ask(rag(QUESTION, RETURNS), headers=SHOP)
        await cache.ask(rag("Is postage free?", POSTAGE))
        await run("purge", "--tenant", "shop", on=[cache])
        (line,) = (await record(RecordRequest(recording=name, stop=True))).lines
        assert b"Is postage free?" in line
        with pytest.raises(grpc.RpcError, match="has ended"):
            await record(RecordRequest(recording=name))


async def test_an_faq_takes_the_prompt_and_the_evidence_of_recorded_requests(serve, model, tmp_path):
    cache = await serve(**OPEN, gates={"verifierBudget": "30s"})
    trace, faq = tmp_path / "trace.jsonl", tmp_path / "faq.csv"
    async with recording(cache, trace, 2):
        await cache.ask(rag(QUESTION.lower(), RETURNS, temperature=0), key=KEY)
        await cache.ask(rag(QUESTION.lower(), RETURNS, temperature=0), key="another-key")
    faq.write_text(
        f"Question;Answer;Evidence 1;Evidence 2\n{QUESTION};{CURATED}\n"
        f"Is postage free?;Over 50 euros it is.;{';'.join(POSTAGE)}\nDo you sell hats?;No.\nDelivery;\n"
    )
    assert "--like" in (await run("warm", faq, on=[cache], status=2)).output
    assert "--caller" in (await run("warm", faq, "--like", trace, on=[cache], status=1)).output
    result = await warm(cache, faq, "--like", trace, "--caller", read_traces([trace])[0].recorded.caller)
    assert (result["stored"], [each["lines"] for each in result["skipped"]]) == (2, [[4], [5]])

    async def text(question, evidence, key=KEY, **options):
        return (await cache.ask(rag(question, evidence, temperature=0), key=key, **options)).text

    assert await text(QUESTION, RETURNS) == await text("How long do I have to return my shoes?", RETURNS) == CURATED
    assert await text("Is postage free?", POSTAGE) == "Over 50 euros it is."
    assert {
        await text("Is postage free?", POSTAGE, key="another-key"),
        await text("Is postage free?", POSTAGE, headers=SHOP),
        await text("Is postage free?", ["Postage always costs 5 euros.", POSTAGE[1]]),
        await text("Can I return gift cards?", RETURNS),
    } == {"A scripted answer."}


@pytest.mark.slow
async def test_with_a_corpus_an_faq_needs_only_a_request_and_every_sdk_reads_it(serve, model, tmp_path, monkeypatch):
    def handbook(days):
        return config_map("handbook", {"a.md": f"# Returns\n\n{RETURNS[0].replace('30', days)}\n", "b.md": POSTAGE[0]})

    spec, turns = {**OPEN, "corpus": {"configMaps": ["handbook"], "topK": 1}}, [{"role": "user", "content": QUESTION}]
    cache, faq, like = await serve(handbook("30"), **spec), tmp_path / "faq.jsonl", tmp_path / "like.json"
    faq.write_text(json.dumps({"question": QUESTION, "answer": CURATED}))
    other = [{"role": "user", "content": "Is postage free?"}]

    async def ready():
        return (await cache.ask({"model": "m", "messages": other})).status == 200

    await eventually(ready)
    monkeypatch.setenv(KEY_VARIABLE, KEY)
    for body, flags in (
        ({"model": "m", "messages": other}, []),
        ({"model": "m", "input": other, "store": False}, []),
        ({"model": "m", "max_tokens": 99, "messages": other}, ["-H", "anthropic-version: 2023-10-21"]),
    ):
        like.write_text(json.dumps(body, indent=2))
        assert (await warm(cache, faq, "--like", like, *flags))["stored"] == 1
    model.requests.clear()
    async with openai.AsyncOpenAI(base_url=f"{cache.url}/v1", api_key=KEY) as client:
        assert (await client.chat.completions.create(model="m", messages=turns)).choices[0].message.content == CURATED
        async with client.responses.stream(model="m", input=turns, store=False) as stream:
            assert (await stream.get_final_response()).output_text == CURATED
    version = {"anthropic-version": "2023-10-21"}
    async with (
        anthropic.AsyncAnthropic(base_url=cache.url, auth_token=KEY, default_headers=version) as client,
        client.messages.stream(model="m", max_tokens=99, messages=turns) as stream,
    ):
        assert await stream.get_final_text() == CURATED
    assert not model.requests

    async with recording(cache, trace := tmp_path / "trace.jsonl", 1):
        await cache.ask({"model": "m", "max_tokens": 9, "messages": turns}, MESSAGES)
    await serve(handbook("14"), **spec)

    async def refused():
        return "the corpus" in (await run("warm", trace, "--renew", on=[cache], status=1)).output

    await eventually(refused)


async def test_an_export_goes_back_whole_to_every_replica_and_nowhere_else(spawn, model, tmp_path):
    one, two = await asyncio.gather(spawn(policy(model.url, **OPEN)), spawn(policy(model.url, **OPEN)))
    model.script(ANSWER)
    await one.ask(rag(QUESTION, RETURNS, user="ann"), headers=SHOP)
    await two.ask(rag("Is postage free?", POSTAGE))
    await two.ask({"model": "m", "messages": [{"role": "user", "content": "Hello\u2028there"}]})
    export = tmp_path / "export.jsonl"
    assert "exported: 3" in (await run("export", export, on=[one, two])).output
    assert "exists already" in (await run("export", export, on=[one], status=1)).output
    assert (await objects("warm", export, on=[one, two]))[0] == {"stored": 3, "skipped": []}

    model.script("Fresh.")
    assert (await one.ask(rag("is postage free", POSTAGE))).text == ANSWER
    assert (await two.ask(rag(QUESTION, RETURNS, user="ann"), headers=SHOP)).reason == "exact"
    assert (await two.ask(rag(QUESTION, RETURNS, user="ann"), key="k2", headers=SHOP)).outcome == "miss"
    await run("purge", "--user", "ann", on=[two])
    assert "purged" in (await warm(two, export))["skipped"][0]["cause"]
    assert (await two.ask(rag(QUESTION, RETURNS, user="ann"), headers=SHOP)).outcome == "miss"

    (edited := tmp_path / "edited.jsonl").write_text(export.read_text().replace("30 days", "90 days"))
    assert "edited" in (await warm(one, edited, status=1))["skipped"][0]["cause"]
    await one.apply(policy(model.url, epoch=1, **OPEN))
    assert "another policy" in (await warm(one, export, "--renew", status=1))["skipped"][0]["cause"]


async def test_an_export_has_the_newest_copy_of_each_entry_whichever_replica_holds_it(spawn, model, tmp_path):
    one, two = await asyncio.gather(spawn(policy(model.url, **OPEN)), spawn(policy(model.url, **OPEN)))
    for answer, order in (("The old answer.", (one, two)), ("The new answer.", (two, one))):
        model.script(answer)
        for cache, question in zip(order, (QUESTION, "Is postage free?"), strict=True):
            await cache.ask(rag(question, []))
    await run("export", export := tmp_path / "export.jsonl", on=[one, two])
    assert [json.loads(line)["answer"] for line in export.read_text().splitlines()] == ["The new answer."] * 2


@pytest.mark.slow
@pytest.mark.parametrize("is_shared", [True, False])
async def test_a_purge_outlives_its_pod_or_warm_says_that_it_cannot_know(spawn, model, tmp_path, is_shared):
    model.script(ANSWER)
    async with QdrantDouble() as qdrant:
        store = {"qdrant": {"url": qdrant.url, "timeout": "10s"}} if is_shared else {}
        first, export = await spawn(policy(model.url, store=store, **OPEN)), tmp_path / "export.jsonl"
        for user in ("ann", "bob"):
            await first.ask(rag(QUESTION, RETURNS, user=user))
        await run("export", export, on=[first])
        await run("purge", "--user", "ann", on=[first])
        assert "cannot know" not in (await run("warm", export, on=[first])).stderr
        await asyncio.to_thread(first.stop)
        result = await run("warm", export, on=[await spawn(policy(model.url, store=store, **OPEN))])
    if is_shared:
        assert ("stored: 1" in result.stdout, "purged" in result.stdout, result.stderr) == (True, True, "")
    else:
        assert "cannot know whether 2 of these answers were purged" in result.stderr


async def test_renewing_brings_back_nobody_who_was_erased(serve, model, tmp_path):
    cache, export = await serve(**OPEN), tmp_path / "export.jsonl"
    model.script(ANSWER)
    for user in ("erased", "kept"):
        await cache.ask(rag(QUESTION, RETURNS, user=user))
    await run("export", export, on=[cache])
    for words in (("--user", "erased"), ("--all",)):
        await run("purge", *words, on=[cache])
    assert (await warm(cache, export, "--renew"))["stored"] == 1
    outcomes = [(await cache.ask(rag(QUESTION, RETURNS, user=user))).outcome for user in ("erased", "kept")]
    assert outcomes == ["miss", "hit"]


async def test_an_answer_with_its_askers_ignored_words_stays_theirs_through_an_export(serve, model, tmp_path):
    cache, export = await serve(**OPEN, scope={"ignoreFields": ["user"]}), tmp_path / "export.jsonl"
    model.script(f"Hello Mirabel! {ANSWER}", once=True)
    await cache.ask(rag(QUESTION, RETURNS, user="Mirabel"))
    await run("export", export, on=[cache])
    assert (await warm(cache, export, "--renew"))["stored"] == 1
    assert (await cache.ask(rag(QUESTION, RETURNS, user="Mirabel"))).reason == "exact"
    assert "Mirabel" not in (await cache.ask(rag(QUESTION, RETURNS, user="Jo"))).text
