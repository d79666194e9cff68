"""What every back end must do. Set QDRANT_URL (and QDRANT_API_KEY) to include a real server."""

import asyncio
import math
import os
import random
import time
import uuid
from contextlib import AsyncExitStack
from dataclasses import replace

import numpy as np
import pytest

from groundedcache.domain.query import Chunk
from groundedcache.resources.store import Qdrant
from groundedcache.store.backend import FORMAT, Where
from groundedcache.store.base import MAX_ENTRY_BYTES, Store, StoreError
from groundedcache.store.edge.embedded import Embedded
from groundedcache.store.records import Record, Shelf
from groundedcache.store.shared.collection import Collection
from groundedcache.store.shared.compaction import Compacting
from tests.doubles.qdrant_server import QdrantDouble
from tests.store.samples import (
    DIMENSIONS,
    RETURNS,
    SHIPPING,
    WARRANTY,
    Place,
    delete,
    entry,
    eventually,
    pin,
    vector,
    works,
)

OWNER = "shop/chat"


@pytest.fixture(params=["edge", "test double", "server"])
async def backend(request, tmp_path):
    async with AsyncExitStack() as stack:
        if request.param == "edge":
            opened = await Embedded.open(tmp_path, ["groundedcache-test"], DIMENSIONS)
        else:
            if request.param == "test double":
                url, key = (await stack.enter_async_context(QdrantDouble("key"))).url, "key"
            else:
                url = os.environ.get("QDRANT_URL") or pytest.skip("QDRANT_URL is not set")
                key = os.environ.get("QDRANT_API_KEY")
            place = await stack.enter_async_context(Place(url, key, f"test{uuid.uuid4().hex}"))
            opened = await Compacting.open(
                Collection(Qdrant(url=url, timeout="10s"), key, [place.name], DIMENSIONS, OWNER)
            )
        stack.push_async_callback(opened.close)
        await eventually(lambda: works(Store(opened, "probe", DIMENSIONS)))
        yield opened


@pytest.fixture
def store(backend):
    return Store(backend, OWNER, DIMENSIONS)


async def put(store, *entries):
    for each in entries:
        await store.put(each, vector(each.query.question))


async def tamper(backend, stored, **changes):
    [point] = await backend.fetch([Shelf(OWNER, "entry").point_id(stored.id)], True)
    point = point._replace(vector=changes.pop("vector", point.vector), payload=point.payload | changes)
    await backend.upsert([point])
    return (await backend.fetch([point.id], True))[0]


async def test_an_entry_comes_back_as_it_was_put(store):
    odd = entry("返品は\n\x00 \ud83d?", [RETURNS, Chunk("\udc00", source="\udc00")], created=1798230000.1234567)
    odd = replace(odd, reply=b"\xff\n{}")
    large = entry("large", [Chunk(os.urandom(200_000).hex())])
    assert await store.get(odd.id) is None
    for each in (odd, large):
        await store.put(each, None)
        assert await store.get(each.id) == each


async def test_a_second_put_replaces_the_first(store):
    await put(store, entry(answer="old"), entry(answer="new"))
    assert (await store.get(entry().id)).answer == "new"
    assert await store.sweep(0, 10) == 1


async def may_share(store, scope, digests, since, overlap=0):
    return (await store.glance("absent", scope, "", digests, since, overlap)).shares_evidence is not False


async def test_shared_evidence_is_sought_within_scope_and_age(store):
    await put(store, entry(chunks=[RETURNS, SHIPPING]))
    assert await may_share(store, "scope", {SHIPPING.digest, WARRANTY.digest}, 1000)
    assert not await may_share(store, "scope", {WARRANTY.digest}, 0)
    assert not await may_share(store, "other", {RETURNS.digest}, 0)
    assert not await store.nearest("scope", {RETURNS.digest}, vector("any"), 1001, 1)
    assert not (store.shared and await may_share(store, "scope", {RETURNS.digest}, 1001))


@pytest.mark.parametrize(
    ("asked", "same_question", "shares_evidence"),
    [
        (entry("Why?", [RETURNS, WARRANTY]), True, False),
        (entry("How?", [RETURNS, SHIPPING]), False, True),
        (entry("How?", [RETURNS, WARRANTY]), False, False),
        (entry("Why?", [RETURNS, SHIPPING], scope="other"), False, False),
        (entry("Why?", [RETURNS, SHIPPING]), True, True),
    ],
)
async def test_a_glance_agrees_with_the_searches_or_does_not_know(store, asked, same_question, shares_evidence):
    stored = entry("Why?", [RETURNS, SHIPPING])
    await put(store, stored)
    found = await store.glance(asked.id, asked.scope, asked.question_key, asked.query.digests, 0, 0.6)
    assert found.entry == (stored if asked == stored else None)
    for told, right in zip(found[1:], (same_question, shares_evidence), strict=True):
        assert told is right or (told is None and not store.shared)


@pytest.mark.slow
@pytest.mark.parametrize(("size", "overlap"), [(2, 0.6), (5, 0.6), (5, 1), (10, 0.6), (10, 0.3), (30, 0.6), (40, 1)])
async def test_an_entry_that_just_reaches_the_overlap_is_found(store, size, overlap):
    rng, chunks = random.Random(size), [Chunk(f"Fact {n}.") for n in range(3 * size)]
    asked = {chunk.digest for chunk in chunks[:size]}
    smallest, largest = rng.sample(chunks[:size], math.ceil(overlap * size)), chunks[: int(size / overlap)]
    for scope, held in (("smallest", smallest), ("largest", largest)):
        await put(store, entry(chunks=held, scope=scope))
        assert await may_share(store, scope, asked, 0, overlap)
        assert await store.nearest(scope, asked, vector("any"), 0, 1, overlap)


@pytest.mark.parametrize("size", [5, 10])
async def test_an_overlap_of_one_finds_only_the_very_set_of_chunks(store, size):
    chunks = [Chunk(f"Fact {n}.") for n in range(8 * size)]
    same, digests = entry("q", chunks[:0:-1]), {chunk.digest for chunk in chunks[1:]}
    await put(store, entry("q", chunks), entry("q", chunks[2:]), entry("q", chunks[1:], scope="other"))
    assert not await may_share(store, "scope", digests, 0, 1)
    await put(store, same)
    assert await may_share(store, "scope", digests, 0, 1)
    assert await store.same_question("scope", "q", digests, 0, 8, 1) == [same]
    assert [found.entry for found in await store.nearest("scope", digests, vector("any"), 0, 8, 1)] == [same]


@pytest.mark.parametrize("size", [5, 10])
async def test_one_common_chunk_makes_no_candidate(store, size):
    await put(store, entry(chunks=[RETURNS, SHIPPING]))
    asked = {RETURNS.digest, *(Chunk(f"Fact {n}.").digest for n in range(size - 1))}
    assert not await may_share(store, "scope", asked, 0, 0.6)
    assert not await store.nearest("scope", asked, vector("any"), 0, 1, 0.6)


async def test_an_entry_with_many_chunks_is_found_by_most_of_them(store):
    chunks = [Chunk(f"Fact {n}.", source=f"doc{n}") for n in range(200)]
    await put(store, entry(chunks=chunks))
    assert await store.nearest("scope", {chunk.digest for chunk in chunks[100:]}, vector("any"), 0, 1)
    assert await delete(store, "source", max(chunks, key=lambda chunk: chunk.digest).source) == 1


async def test_the_same_question_is_found_newest_first(store):
    old, new = entry("Why?", [RETURNS], created=1), entry("WHY?", [RETURNS, SHIPPING], created=2)
    await put(store, new, old, entry("Why?", [WARRANTY]), entry("How?"), entry("Why?", scope="other"))
    assert await store.same_question("scope", "why?", {RETURNS.digest}, 0, 5) == [new, old]
    assert await store.same_question("scope", "why?", {RETURNS.digest}, 0, 1) == [new]
    assert await store.same_question("scope", "why?", {RETURNS.digest}, 2, 5) == [new]
    assert await store.same_question("scope", "why?", set(), 0, 5) == []


async def test_candidates_come_nearest_first_with_their_cosine(store):
    entries = [entry(f"q{n}") for n in range(8)]
    await put(store, *entries, entry("q3", scope="other"), entry("q3", [RETURNS, SHIPPING], created=1))
    await store.put(entry("no vector"), None)
    cosines = {each.id: float(vector("q3") @ vector(each.query.question)) for each in entries}
    found = await store.nearest("scope", {RETURNS.digest}, vector("q3"), 500, 20)
    assert [c.entry.id for c in found] == sorted(cosines, key=cosines.get, reverse=True)
    assert [c.similarity for c in found] == pytest.approx(sorted(cosines.values(), reverse=True), abs=1e-3)
    assert found[0].similarity == 1
    assert await store.nearest("scope", {RETURNS.digest}, vector("q3"), 500, 2) == found[:2]


async def test_candidates_need_a_shared_chunk_unless_told_otherwise(store):
    await put(store, entry("q"), entry("q", scope="other"))
    assert await store.nearest("scope", {SHIPPING.digest}, vector("q"), 0, 5) == []
    assert await store.nearest("scope", set(), vector("q"), 0, 5) == []
    assert [c.entry for c in await store.nearest("scope", None, vector("q"), 0, 5)] == [entry("q")]


async def test_deleting_by_id_and_by_source(store):
    one, two, three = entry("1"), entry("2", [RETURNS, SHIPPING], scope="other"), entry("3", [SHIPPING])
    await put(store, one, two, three)
    assert await delete(store, "entry", "not an id") == 0
    assert await delete(store, "source", RETURNS.source) == 2
    assert [await store.get(each.id) for each in (one, two, three)] == [None, None, three]
    assert [await delete(store, "entry", three.id), await delete(store, "entry", three.id)] == [1, 0]
    assert not await store.nearest("scope", {RETURNS.digest, SHIPPING.digest}, vector("any"), 0, 1)


async def test_a_sweep_deletes_the_expired_and_then_the_oldest(store):
    entries = [entry(f"q{n}", created=n) for n in range(12)]
    await put(store, *reversed(entries))
    assert await store.sweep(3, 100) == 9
    await asyncio.gather(store.sweep(3, 5), store.sweep(3, 5))
    assert [await store.get(each.id) for each in entries] == [None] * 7 + entries[7:]


async def test_pins_expire_and_are_no_entries(store, backend):
    await store.put_pins({"talk": "v1"}, time.time() + 600)
    await store.put_pins({"over": "v0"}, time.time() - 1)
    assert [await pin(store, key) for key in ("talk", "over", "unknown")] == ["v1", None, None]
    assert await store.sweep(time.time(), 5) == 0
    assert await pin(store, "talk") == "v1"
    assert await backend.count(Where(OWNER, "pin")) == 1


async def test_pins_past_max_entries_go_soonest_to_expire_first(store):
    await put(store, entry())
    for number in range(6):
        await store.put_pins({f"talk {number}": "v1"}, time.time() + 600 + number)
    assert await store.sweep(0, 2) == 1
    assert [await pin(store, f"talk {number}") for number in range(6)] == [None] * 4 + ["v1"] * 2


async def test_embeddings_outlive_sweeps_until_they_are_deleted(store):
    await store.put_embeddings({"a": vector("a")}, 10)
    await store.put_embeddings({"b": vector("b")}, 20)
    await store.sweep(time.time(), 0)
    assert await store.delete_embeddings(15) == 1
    [found] = await store.get_embeddings(["a", "b", "c"])
    assert (found.name, found.time) == ("b", 20)
    assert found.vector == pytest.approx(vector("b"), abs=1e-3)


@pytest.mark.parametrize(
    ("only", "held", "left"),
    [
        ("absent", None, b"new"),
        ("absent", 1.8e9, b"old"),
        ("unchanged", None, None),
        ("unchanged", 1.8e9, b"new"),
        ("unchanged", 1.8e9 + 0.001, b"old"),
    ],
)
async def test_a_conditional_write(backend, only, held, left):
    shelf = Shelf(OWNER, "entry")
    if held:
        await backend.upsert([shelf.seal(Record("a", held, b"old"))])
    await backend.upsert([shelf.seal(Record("a", 1.8e9, b"new"))], only=only)
    found = await backend.fetch([shelf.point_id("a")], False)
    assert [shelf.unseal(point).data for point in found] == ([left] if left else [])


async def test_an_owner_neither_sees_nor_deletes_anothers_records(store, backend):
    other, ours = Store(backend, "shop/other", DIMENSIONS), entry("q")
    await put(store, ours)
    await store.put_pins({"talk": "v1"}, time.time() + 600)
    await store.put_embeddings({"a": vector("a")}, 10)
    assert await other.get(ours.id) is None
    assert await pin(other, "talk") is None
    assert await other.get_embeddings(["a"]) == []
    assert await other.nearest("scope", None, vector("q"), 0, 5) == []
    assert not await may_share(other, "scope", {RETURNS.digest}, 0)
    assert await delete(other, "entry", ours.id) + await delete(other, "source", RETURNS.source) == 0
    assert await other.delete_embeddings(100) == 0
    await put(other, entry("q", answer="theirs"))
    assert await other.sweep(5000, 0) == 0
    assert await store.get(ours.id) == ours


async def test_a_later_format_is_not_read_overwritten_or_deleted(store, backend):
    stored = entry("q")
    await put(store, stored)
    later = await tamper(backend, stored, format=FORMAT + 1)
    assert await store.get(stored.id) is None
    assert await store.nearest("scope", None, vector("q"), 0, 5) == []
    await put(store, entry("q", answer="overwritten"))
    assert await delete(store, "entry", stored.id) + await delete(store, "source", RETURNS.source) == 0
    await store.sweep(5000, 0)
    assert await backend.fetch([later.id], True) == [later]


@pytest.mark.parametrize("damage", [{"data": "AAAA"}, {"name": None}, {"time": 2000.0}])
async def test_a_damaged_entry_is_a_miss_until_it_is_put_again(store, backend, damage):
    stored = entry("q")
    await put(store, stored)
    await tamper(backend, stored, **damage)
    assert await store.get(stored.id) is None
    assert await store.nearest("scope", None, vector("q"), 0, 5) == []
    await put(store, stored)
    assert await store.get(stored.id) == stored


async def test_an_entry_under_anothers_vector_keys_or_id_is_a_miss(store, backend):
    ours, theirs = entry("q"), entry("secret", scope="other")
    await put(store, ours, theirs)
    point = await tamper(backend, ours, vector=vector("secret").tolist())
    foreign = await tamper(backend, theirs, keys=point.payload["keys"])
    assert await store.nearest("scope", None, vector("secret"), 0, 5) == []
    await backend.upsert([foreign._replace(id=point.id)])
    assert await store.get(ours.id) is None


async def test_what_cannot_be_stored_is_refused_and_costs_nothing_else(store):
    await put(store, entry())
    with pytest.raises(StoreError, match="limit"):
        await store.put(replace(entry("huge"), reply=os.urandom(MAX_ENTRY_BYTES + 1)), None)
    for bad in (np.ones(DIMENSIONS + 1, np.float32), np.full(DIMENSIONS, np.nan, np.float32)):
        with pytest.raises(StoreError, match="finite numbers"):
            await store.put(entry("bad"), bad)
    assert await store.get(entry().id) == entry()
