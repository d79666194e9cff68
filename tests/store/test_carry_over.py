"""A policy moves from the embedded store to a server, which is the test double."""

import time

import pytest

from groundedcache.domain.query import Query
from groundedcache.resources.store import StoreSpec
from groundedcache.store.base import StoreError
from groundedcache.store.edge.embedded import LAYOUT
from groundedcache.store.open import open_store
from groundedcache.store.records import Record
from tests.forensics import recoverable
from tests.store.samples import DIMENSIONS, RETURNS, SHIPPING, answers, entry, eventually, pin, vector

NOW, TTL = time.time(), 3600
ENTRIES = [entry(f"Question {number}?", created=NOW - number) for number in range(70)]
PARCEL = entry("Where is my parcel?", [SHIPPING], created=NOW - 1)


@pytest.fixture
async def embedded(tmp_path):
    settings = {"owner": "shop/chat", "embedder": "e", "dimensions": DIMENSIONS, "api_key": None}
    store = await open_store(StoreSpec(), data_dir=tmp_path / "pod", **settings)
    await eventually(lambda: answers(store))
    for each in [*ENTRIES, PARCEL]:
        await store.put(each, vector(each.query.question))
    await store.put_pins({"talk": "v1"}, NOW + TTL, [(Record("text", NOW, b"carried"), Query("", (RETURNS,)))])
    await store.put_embeddings({"chunk": vector("chunk")}, NOW)
    await store.put_epoch(3, NOW - TTL)
    yield store
    await store.close()


async def moved(embedded, shared, epoch=3):
    await embedded.close()
    store = await shared(folder="pod")
    await store.put_epoch(epoch, NOW)
    await until_carried(store)
    return store


async def until_carried(store):
    async def is_done():
        await store.upkeep(TTL, 1000, NOW + 1)
        return store.carry_over.is_done

    await eventually(is_done)


async def test_everything_is_carried_over_and_the_folder_goes(embedded, shared, tmp_path):
    other, theirs = await shared(), entry(PARCEL.query.question, [SHIPPING], created=NOW, answer="Theirs.")
    await other.put(theirs, None)
    await moved(embedded, shared)
    assert [await other.get(each.id) for each in [*ENTRIES, PARCEL]] == [*ENTRIES, theirs]
    [found] = await other.nearest("scope", {RETURNS.digest}, vector("Question 7?"), 0, 1, 1)
    assert (found.entry, found.similarity) == (ENTRIES[7], 1)
    assert (await pin(other, "talk"), len(await other.get_embeddings(["chunk"]))) == ("v1", 1)
    assert [record.data for record in await other.get_additions(["text"])] == [b"carried"]
    assert not recoverable(tmp_path / "pod", RETURNS.text)


async def test_purges_hold_in_both_directions(embedded, shared, qdrant):
    other = await shared()
    await other.put(PARCEL, None)
    await other.purges.purge("source", RETURNS.source, NOW)
    await embedded.purges.purge("source", SHIPPING.source, NOW)
    await moved(embedded, shared)
    assert {payload["kind"] for payload in qdrant.payloads()} == {"pin", "chunk", "purge"}
    later = await shared()
    await later.watch(NOW)
    assert later.purges.hides(PARCEL)


async def test_a_purge_made_while_entries_wait_keeps_them_from_the_server(embedded, shared, qdrant):
    await embedded.close()
    store = await shared(folder="pod")
    await store.put_epoch(3, NOW)
    await store.purges.purge("source", RETURNS.source, NOW)
    await until_carried(store)
    texts = [payload["name"] for payload in qdrant.payloads() if payload["kind"] in ("entry", "addition")]
    assert texts == [PARCEL.id]


async def test_entries_of_another_epoch_are_left_behind(embedded, shared, qdrant):
    await moved(embedded, shared, epoch=4)
    assert qdrant.count("entry") == 0


async def test_while_the_server_is_down_entries_wait_expire_and_are_purged(embedded, shared, qdrant):
    await embedded.close()
    await qdrant.stop()
    store = await shared(folder="pod")
    for call in (store.purges.purge("source", SHIPPING.source, NOW), store.upkeep(9.5, 1000, NOW)):
        with pytest.raises(StoreError, match="cannot be reached"):
            await call
    await store.close()
    await qdrant.start()
    store = await shared(folder="pod")
    await store.put_epoch(3, NOW)
    await until_carried(store)
    assert {payload["name"] for payload in qdrant.payloads() if payload["kind"] == "entry"} == {
        each.id for each in ENTRIES[:10]
    }


@pytest.mark.slow
async def test_a_folder_that_another_process_uses_is_left_alone(embedded, shared, tmp_path):
    await (await shared(folder="pod")).upkeep(TTL, 1000, NOW)
    assert (tmp_path / "pod" / LAYOUT).exists()
    assert await embedded.get(PARCEL.id) == PARCEL
