"""The commands of the person on call, against real sidecars."""

import asyncio
import json
from types import SimpleNamespace

import pytest

from groundedcache.client import AnswerRequest, Chunk, Query
from tests.admin import OPEN, objects, run
from tests.forensics import recoverable
from tests.harness import MESSAGES, eventually, free_port, policy, rag
from tests.server.samples import ANSWER, BODY, FACTS, REWORDED

QUESTION = BODY["messages"][-1]["content"]
OTHER = "Unused tents may be returned within 90 days."


@pytest.fixture(autouse=True)
def _answer(model):
    model.script(ANSWER)


def entry_of(reply):
    return reply.headers["x-groundedcache-entry"]


def tenant(name):
    return {"x-groundedcache-tenant": name}


async def from_source(cache, source, question=QUESTION):
    query = Query(model="m", question=question, evidence=[Chunk(text=FACTS[0], source=source, version="3")])
    return (await cache.rpc("Answer", AnswerRequest(query=query))).decision.entry_id


async def test_an_entry_is_shown_with_the_wordings_that_it_served(serve):
    cache = await serve(**OPEN)
    for question in (QUESTION, QUESTION, REWORDED, REWORDED):
        reply = await cache.ask(rag(question, FACTS, user="ines"), headers=tenant("köln"))
    assert reply.outcome == "hit"
    [shown] = await objects("entries", "show", entry_of(reply), on=[cache])
    assert [shown[key] for key in ("question", "answer", "hits", "tenant")] == [QUESTION, ANSWER, 3, "köln"]
    assert (shown["users"], shown["wordings"]) == (["ines"], [{"question": REWORDED, "hits": 2}])
    assert [passage["text"] for passage in shown["evidence"]] == list(FACTS)
    page = (await run("entries", "show", entry_of(reply), on=[cache])).stdout
    assert all(text in page for text in (QUESTION, ANSWER, REWORDED, FACTS[-1]))
    assert "there is no entry nonsense" in (await run("entries", "show", "nonsense", on=[cache], status=1)).stderr


async def test_the_list_is_hottest_first_and_can_be_narrowed(serve):
    cache = await serve(**OPEN)
    for question, times, who in (("Is parking free?", 2, "a"), ("Who signs a Straße permit?", 4, "b")):
        for _ in range(times):
            await cache.ask(rag(question, [], user=f"user-{who}"), headers=tenant(who))
    await from_source(cache, "terms.md", "May I return a tent?")

    async def listed(*words):
        return [(row["question"][:3], row["hits"]) for row in await objects("entries", "list", *words, on=[cache])]

    assert await listed() == [("Who", 3), ("Is ", 1), ("May", 0)]
    assert await listed("--limit=1") == await listed("--text=STRASSE") == await listed("--user=user-b") == [("Who", 3)]
    assert (await listed("--tenant=a"), await listed("--source=terms.md")) == ([("Is ", 1)], [("May", 0)])
    assert await listed("--tenant=a", "--source=terms.md") == []
    table = await run("entries", "list", "--limit=2", on=[cache])
    assert [line.split()[1] for line in table.stdout.splitlines()] == ["HITS", "3", "1"]
    assert "There are more" in table.stderr


async def test_users_text_stays_text_in_a_terminal(serve, model, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    cache, hostile = await serve(**OPEN), "Hi\x1b]0;x\x07\x9b2J\u202e\rthere\nAnswer: forged"
    model.script(hostile)
    made = entry_of(await cache.ask(rag(hostile, [], user=hostile)))
    for words in (("list",), ("show", made), ("show", made, "--json")):
        printed = (await run("entries", *words, on=[cache])).stdout
        assert "there" in printed and not set(printed) & set("\x1b\x07\x9b\u202e\r")
        assert "\nAnswer: forged" not in printed
    assert json.loads(printed)["question"] == hostile


async def test_each_kind_of_purge_takes_only_its_own(serve):
    cache = await serve(**OPEN)
    calls = [
        (rag(QUESTION, FACTS, user="x"), {"headers": tenant("a")}),
        (rag(QUESTION, FACTS, safety_identifier="y"), {"headers": tenant("b")}),
        ({**BODY, "messages": BODY["messages"][1:], "max_tokens": 9, "metadata": {"user_id": "y"}}, {"path": MESSAGES}),
        (BODY, {}),
    ]

    async def missed():
        return [n for n, (body, how) in enumerate(calls) if (await cache.ask(body, **how)).outcome != "hit"]

    await missed()
    await from_source(cache, "terms.md")
    for words, deleted, gone in (
        (["--tenant=a"], 1, [0]),
        (["--user=y"], 2, [1, 2]),
        (["--source=terms.md"], 1, []),
        (["--entry", entry_of(await cache.ask(BODY))], 1, [3]),
        (["--user=nobody"], 0, []),
        (["--all"], 4, [0, 1, 2, 3]),
    ):
        [result] = await objects("purge", *words, on=[cache])
        assert (result["deleted"], result["complete"], await missed()) == (deleted, True, gone)
        assert result["id"] in cache.log
        assert result["id"] in [record.id for record in (await cache.status()).purges]
    assert "nobody" not in cache.log


@pytest.mark.parametrize("words", ["--user=x", "--tenant=a", "--all"])
async def test_a_purge_beats_a_miss_in_flight(serve, model, words):
    cache, body = await serve(**OPEN), rag(QUESTION, FACTS, user="x")
    model.script(OTHER, hold=True, once=True)
    slow = asyncio.create_task(cache.ask(body, headers=tenant("a")))
    await model.until(lambda: model.requests)
    await run("purge", words, on=[cache])
    model.release()
    assert (await slow).text == OTHER
    assert (await cache.ask(body, headers=tenant("a"))).text == ANSWER


@pytest.mark.parametrize("words", [(), ("--user=",), ("--text= ",), ("--all", "--tenant=a"), ("--all", "chat")])
async def test_a_purge_that_is_unclear_is_refused(words):
    await run("purge", *words, on=[SimpleNamespace(address="127.0.0.1:1")], status=2)


async def test_a_purge_by_text_reads_questions_answers_and_evidence_on_every_replica(serve, spawn, model):
    one, other = await serve(**OPEN), await spawn(policy(model.url, **OPEN))
    asked = [(one, "Where is Marta Straße?", ANSWER), (other, "Who is in?", "MARTA STRASSE is."), (one, "Why?", OTHER)]
    for cache, question, answer in asked:
        model.script(answer)
        await cache.ask(rag(question, []))
    await other.ask(rag("Is the lift working?", ["Marta Straße reported the lift."]))
    assert len(await objects("entries", "list", "--text=marta", on=[one, other])) == 2
    for deleted in (3, 0):
        [result] = await objects("purge", "--text=marta strasse", on=[one, other])
        assert (result["deleted"], result["complete"], len(result["reached"])) == (deleted, True, 2)
    assert [row["question"] for row in await objects("entries", "list", on=[one, other])] == ["Why?"]
    assert "marta" not in (one.log + other.log).lower()
    gone = SimpleNamespace(address=f"127.0.0.1:{free_port()}")
    assert gone.address in (await run("purge", "--text=Why", on=[one, gone], status=1)).stderr
    assert (await one.ask(rag("Why?", []))).outcome == "miss"


async def test_a_purge_by_text_reads_thinking_other_wordings_and_disagreements(serve, model):
    cache = await serve(**OPEN)
    model.script(ANSWER, reasoning="This must be Marta.", once=True)
    await cache.ask(rag("Who am I?", []))
    assert [(await cache.ask(rag(asked, FACTS))).outcome for asked in (QUESTION, REWORDED)] == ["miss", "hit"]
    for text in ("marta", REWORDED):
        assert (await objects("purge", "--text", text, on=[cache]))[0]["deleted"] == 1
    await serve(**OPEN, audit={"sampleRate": 1})
    model.script(OTHER, once=True)
    made = [entry_of(await cache.ask(BODY)) for _ in range(2)][-1]
    await eventually(lambda: objects("entries", "disagreements", on=[cache]))
    await run("purge", "--text", ANSWER, on=[cache])
    assert made not in [found["id"] for found in await objects("entries", "disagreements", on=[cache])]


async def test_replicas_are_added_up_and_a_missed_one_is_named(serve, spawn, model):
    one, other = await serve(**OPEN, epoch=7), await spawn(policy(model.url, **OPEN, epoch=7))
    for cache, answer, times in ((one, ANSWER, 2), (other, OTHER, 3)):
        model.script(answer)
        made = [entry_of(await cache.ask(BODY)) for _ in range(times)][-1]
    [shown] = await objects("entries", "show", made, on=[one, other])
    assert (shown["hits"], shown["answer"]) == (3, OTHER)
    assert shown["other_answers"] == [{"answer": ANSWER, "replicas": [one.address]}]
    away = SimpleNamespace(address=f"127.0.0.1:{free_port()}")
    failed = await run("purge", "--entry", made, on=[one, away, other], status=1)
    assert "reached 2 of 3 replicas. Entries deleted: 2" in failed.stdout
    assert away.address in failed.stderr and one.address not in failed.stderr


async def test_a_disagreement_outlasts_the_audits_eviction_but_not_a_purge(serve, model):
    cache, body = await serve(**OPEN, audit={"sampleRate": 1}), rag(QUESTION, FACTS, user="x")
    model.script(OTHER, once=True)
    made = [entry_of(await cache.ask(body)) for _ in range(2)][-1]
    await eventually(lambda: made in cache.log)
    await run("entries", "show", made, on=[cache], status=1)
    [found] = await objects("entries", "disagreements", on=[cache])
    assert (found["id"], found["cached_answer"], found["fresh_answer"]) == (made, OTHER, ANSWER)
    assert OTHER in (await run("entries", "disagreements", on=[cache])).stdout
    await run("purge", "--user=x", on=[cache])
    assert await objects("entries", "disagreements", on=[cache]) == []


async def test_an_erased_user_is_in_no_file(spawn, model):
    cache = await spawn(policy(model.url, **OPEN, audit={"sampleRate": 1}))
    private = ("Is my biopsy from Tuesday back?", "It came back benign.", "marta@example.org")
    model.script(private[1])
    for _ in range(2):
        await cache.ask(rag(private[0], FACTS, user=private[2]))
    await model.until(lambda: len(model.requests) == 2)
    model.script(ANSWER)
    await cache.ask(BODY)
    await run("entries", "list", on=[cache])
    assert recoverable(cache.folder, *private) == set(private)
    await run("purge", "--user", private[2], on=[cache])

    async def erased():
        await asyncio.sleep(1)
        return not recoverable(cache.folder, *private)

    await eventually(erased, 90)
    assert recoverable(cache.folder, QUESTION) and (await cache.ask(BODY)).outcome == "hit"


async def test_a_reverted_epoch_brings_nothing_back(spawn, model):
    def at(epoch, **spec):
        return policy(model.url, **OPEN, epoch=epoch, **spec)

    cache = await spawn(at(0))
    await cache.ask(BODY)
    await cache.apply(at(1))
    await cache.apply(at(0))
    assert [(await cache.ask(BODY)).outcome for _ in range(2)] == ["miss", "hit"]
    await cache.apply(at(0, ttl="2h"))
    assert len(await objects("entries", "list", on=[cache])) == 1
    cache.stop()
    await cache.start(at(1))

    async def dropped():
        return not await objects("entries", "list", on=[cache])

    await eventually(dropped)
