"""A purged answer is never served, whatever the store says. Qdrant is the test double."""

import asyncio
import math
import time
from dataclasses import replace

import pytest

from groundedcache.answers.entries import Entries
from groundedcache.domain.asker import Asker
from groundedcache.domain.query import Query
from groundedcache.state.pins import Pins
from groundedcache.store import purges
from groundedcache.store.base import StoreError
from groundedcache.store.records import Record
from groundedcache.v1 import cache_pb2 as pb
from tests.store.crash import open_small
from tests.store.samples import RETURNS, SHIPPING, Place, answers, entry, eventually, faults, vector

DAY = 86400


class Clock:
    """Never gives the same time twice."""

    def __init__(self):
        self.now = time.time()

    def __call__(self):
        self.now += 0.001
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def replica(shared, clock):
    async def start(**settings):
        entries = Entries(await shared(**settings), clock)
        await eventually(lambda: answers(entries.store))
        return entries

    return start


async def stored(entries, question="q", chunks=(RETURNS,)):
    made = entry(question, chunks, created=entries.clock())
    await entries.store.put(made, vector(question))
    return made


async def purge(entries, by, target):
    return await (entries.purge("entry", target.id) if by == "entry" else entries.purge("source", RETURNS.source))


async def serves(entries, target):
    """By any of the ways in which a lookup finds an entry."""
    store, digests = entries.store, target.query.digests
    near = await store.nearest("scope", digests, vector("q"), 0, 5)
    same = await store.same_question("scope", target.question_key, digests, 0, 5)
    return target in [await entries.get(target.id), *same, *(candidate.entry for candidate in near)]


def held(qdrant):
    return [payload["name"] for payload in qdrant.payloads() if payload["kind"] == "entry"]


@pytest.mark.parametrize("by", ["entry", "source"])
async def test_a_node_that_missed_a_purge_gets_nothing_served(qdrant, replica, by):
    told, other = await replica(), await replica()
    doomed, spared = await stored(told), await stored(told, "other", [SHIPPING])
    assert await serves(other, doomed)
    before = qdrant.snapshot()
    assert await purge(told, by, doomed) == 1
    await other.watch()
    later = await replica(folder="later")
    await later.watch()
    qdrant.cut_off(before)
    await later.close()
    for each in (told, other, await replica(folder="later")):
        assert (await serves(each, doomed), await serves(each, spared)) == (False, True)


async def test_the_purge_of_one_addition_reaches_other_replicas_and_outlives_a_restart(qdrant, replica, clock):
    told, other = await replica(folder="same"), await replica()
    texts = [(Record(name, clock(), b"{}"), Query("", (RETURNS,), Asker())) for name in ("doomed", "spared")]
    await told.store.put_pins({}, 0, texts)
    answer, before = await stored(told), qdrant.snapshot()
    await told.purge("addition", "doomed")
    assert [text.name for text in await other.store.get_additions(["doomed", "spared"])] == ["spared"]
    await other.watch()
    await told.close()
    qdrant.cut_off(before)
    for each in (other, await replica(folder="same")):
        assert [each.store.purges.covers(*text) for text in texts] == [True, False]
        assert await serves(each, answer)


async def test_pins_that_an_outage_kept_out_are_stored_after_it_but_not_what_was_purged_or_replaced(
    qdrant, replica, clock
):
    entries, pins, expires = await replica(), Pins(), time.time() + 600
    store, about = entries.store, Query("", (), Asker())
    texts = [(Record(name, clock(), b'{"documents":[]}'), about) for name in ("doomed", "spared")]
    await qdrant.stop()
    await pins.put(store, {"a": "old", "b": "kept"}, expires, texts)
    pins.forget(math.inf)
    assert {text.name for text in await anext(pins.scan(store))} == {"doomed", "spared"}
    await qdrant.start()
    await eventually(lambda: answers(store))
    await entries.purge("addition", "doomed")
    await pins.put(store, {"a": "new"}, expires, [])

    async def written():
        await pins.retry(store)
        return await store.get_pins(["a", "b"]) == {"a": "new", "b": "kept"}

    await eventually(written)
    assert [text.name for text in await store.get_additions(["doomed", "spared"])] == ["spared"]


async def test_a_sidecar_that_was_never_told_does_not_use_a_node_that_is_cut_off(qdrant, replica, shared):
    qdrant.nodes = 3
    told = await replica()
    doomed = await stored(told)
    before = qdrant.snapshot()
    await told.purge("entry", doomed.id)
    qdrant.cut_off(before)
    with pytest.raises(StoreError, match="cut off"):
        await (await shared()).get(doomed.id)


async def test_a_sidecar_that_starts_later_learns_every_purge_before_it_serves(qdrant, replica, clock):
    first = await replica()
    doomed = [await stored(first, f"q{number}") for number in range(12)]
    for each in doomed:
        await first.purge("entry", each.id)
    for each in doomed:  # As on a node that had the purges and then lost their deletes.
        await first.store.put(each, None)
    await Place(qdrant.url, "secret").restrict(max_query_limit=5)
    clock.now += 3600
    later = await replica()
    assert [await later.get(each.id) for each in doomed] == [None] * 12


@pytest.mark.parametrize("restart", [False, True])
async def test_a_refused_delete_says_so_holds_and_is_tried_again(qdrant, replica, restart):
    entries, other = await replica(folder="same"), await replica()
    doomed = await stored(entries)
    qdrant.disk_full = True
    with pytest.raises(StoreError, match=r"not been deleted.*disk is full"):
        await entries.purge("source", RETURNS.source)
    if restart:
        await entries.close()
        entries = await replica(folder="same")
    await entries.sweep(DAY, 100)
    assert not await serves(entries, doomed)
    assert "PurgePending" in await faults(entries)
    qdrant.disk_full = False
    fresh = await stored(other, "asked after the purge")
    await entries.sweep(DAY, 100)
    assert held(qdrant) == [fresh.id]
    assert "PurgePending" not in await faults(entries)
    assert await serves(entries, fresh)


async def test_a_purge_works_on_a_collection_that_takes_no_more_points(qdrant, replica):
    entries = await replica()
    doomed, _ = await stored(entries), await stored(entries, "other")
    await Place(qdrant.url, "secret").restrict(max_points_count=1)
    assert await entries.purge("entry", doomed.id) == 1
    assert "PurgePending" in await faults(entries)


async def test_a_late_write_of_another_replica_is_hidden_and_then_deleted(qdrant, replica, clock):
    told, other = await replica(), await replica()
    late = entry(created=clock())
    await told.purge("source", RETURNS.source)
    await other.store.put(late, None)
    await other.watch()
    assert [await serves(each, late) for each in (told, other)] == [False, False]
    clock.now += 60
    await told.sweep(DAY, 100)
    assert held(qdrant) == []


@pytest.mark.parametrize("backend", ["embedded", "shared"])
async def test_past_their_bound_purges_still_hold(qdrant, replica, tmp_path, clock, monkeypatch, backend):
    monkeypatch.setattr(purges, "MAX_PURGES", 3)
    entries = await replica() if backend == "shared" else Entries(await open_small(tmp_path), clock)
    try:
        await eventually(lambda: answers(entries.store))
        doomed, bystander = await stored(entries), await stored(entries, "other", [SHIPPING])
        await entries.purge("entry", doomed.id)
        for number in range(9):
            await entries.purge("source", f"source {number}")
        await entries.sweep(DAY, 100)
        assert entries.put(doomed, None) is False
        assert await serves(entries, await stored(entries, "asked afterwards"))
        if backend == "embedded":
            assert await serves(entries, bystander)
        else:
            await entries.store.put(doomed, None)
            assert [await serves(each, doomed) for each in (entries, await replica())] == [False, False]
            assert sum(payload["kind"] == "purge" for payload in qdrant.payloads()) == 3
    finally:
        await entries.close()


async def test_a_purge_is_forgotten_after_the_ttl_and_a_longer_ttl_revives_nothing(qdrant, replica, clock):
    entries = await replica()
    doomed = await stored(entries)
    await entries.purge("entry", doomed.id)
    clock.now += DAY + 1
    await entries.sweep(DAY, 100)
    assert qdrant.payloads() == []
    await entries.store.put(doomed, None)
    await entries.sweep(7 * DAY, 100)
    assert not await serves(entries, doomed)
    again = replace(doomed, created=clock())
    await entries.store.put(again, None)
    assert await serves(entries, again)


async def test_a_store_says_since_when_it_knows_every_purge(replica, clock):
    first, made = await replica(), clock()
    assert await first.store.knows_purges_since(clock()) == math.inf
    await first.store.put_epoch(0, made)
    await first.purge("source", RETURNS.source)
    assert await (await replica()).store.knows_purges_since(clock()) == made
    clock.now += DAY + 1
    await first.sweep(DAY, 100)
    assert made < await (await replica()).store.knows_purges_since(clock()) < made + 1


async def test_a_damaged_journal_loses_only_its_damaged_lines(qdrant, replica, tmp_path):
    entries = await replica(folder="same")
    doomed, before = await stored(entries), qdrant.snapshot()
    await entries.purge("entry", doomed.id)
    await entries.close()
    [journal] = (tmp_path / "same").iterdir()
    journal.write_bytes(b'\xff\n["key:x", 1, false]\n[1]\n' + journal.read_bytes() + b'\n["torn')
    qdrant.cut_off(before)
    entries = await replica(folder="same")
    await entries.sweep(DAY, 100)
    assert not await serves(entries, doomed)


@pytest.mark.parametrize("backend", ["embedded", "shared"])
@pytest.mark.parametrize("with_twin", [False, True])
@pytest.mark.slow
async def test_a_purge_beats_a_miss_in_flight(serve, model, qdrant, backend, with_twin):
    qdrant.api_key = None
    store = {"qdrant": {"url": qdrant.url, "timeout": "10s"}} if backend == "shared" else {}
    sidecar = await serve(store=store, auth={"requireToken": False})

    async def has_opened():
        return not await sidecar.faults()

    await eventually(has_opened, 60)
    documents = [{"text": RETURNS.text, "source": f"in-flight-{backend}"}]
    body = {"model": "m", "messages": [{"role": "user", "content": "How long do I have?"}], "documents": documents}
    model.script("The old answer.", hold=True, once=True)
    model.script("The new answer.")
    slow = asyncio.create_task(sidecar.ask(body))
    await model.until(lambda: model.requests, 30)
    await sidecar.rpc("Invalidate", pb.InvalidateRequest(source=documents[0]["source"]))
    twin = asyncio.create_task(sidecar.ask(body | {"stream": True})) if with_twin else None
    try:
        await model.until(lambda: len(model.requests) == 1 + with_twin)
    finally:
        model.release()
    assert (await slow).text == "The old answer."
    assert not twin or (await twin).text == "The new answer."
    assert [(await sidecar.ask(body)).text for _ in range(2)] == ["The new answer."] * 2
    assert len(model.requests) == 2
    await serve()  # The sidecar outlives this test's Qdrant.
