"""A store of 0.1.0 or 0.2.0 under today's embedder. A Store with no embedder's name keeps their keys and checksums."""

import asyncio
import json
import tarfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from groundedcache.resources.store import Qdrant, StoreSpec
from groundedcache.store.backend import Point, Where
from groundedcache.store.base import Store
from groundedcache.store.edge.embedded import LAYOUT, Embedded
from groundedcache.store.migrations import RELEASED_EMBEDDERS, Migration, collection_names
from groundedcache.store.open import open_store
from groundedcache.store.records import Record, Shelf
from groundedcache.store.shared.collection import Collection
from groundedcache.store.shared.compaction import Compacting
from tests.store.samples import DIMENSIONS, RETURNS, SHIPPING, answers, entry, eventually, pin, vector

FORMATS = Path(__file__).parents[1] / "formats"
OWNER = "a/b"
TODAY, ENGLISH, MULTILINGUAL = collection_names("today", DIMENSIONS)


class Releases:
    """Opens one place as an earlier release and as this one."""

    def __init__(self, stack, folder, server):
        self.stack, self.folder, self.server = stack, folder, server

    async def old(self, name=ENGLISH):
        if self.server:
            backend = await Compacting.open(Collection(self.server, "secret", [name], DIMENSIONS, OWNER))
        else:
            backend = await Embedded.open(self.folder, [name], DIMENSIONS)
        return await self._ready(Store(backend, OWNER, DIMENSIONS))

    async def new(self, owner=OWNER):
        settings = {"embedder": "today", "dimensions": DIMENSIONS, "data_dir": self.folder, "api_key": "secret"}
        return await self._ready(await open_store(StoreSpec(qdrant=self.server), owner=owner, **settings))

    async def _ready(self, store):
        self.stack.push_async_callback(store.close)
        await eventually(lambda: answers(store))
        return store


@pytest.fixture(params=["embedded", "shared"])
async def releases(request, tmp_path, qdrant):
    async with AsyncExitStack() as stack:
        yield Releases(stack, tmp_path, Qdrant(url=qdrant.url, timeout="10s") if request.param == "shared" else None)


on_a_server = pytest.mark.parametrize("releases", ["shared"], indirect=True)


async def embed(question):
    return vector(f"today: {question}")


async def migrate(store, embed=embed):
    await Migration(store, embed).keep_up()


async def reworded(store, question, overlap=1, chunks=(RETURNS,)):
    digests = None if overlap is None else {chunk.digest for chunk in chunks}
    found = await store.nearest("scope", digests, await embed(question), 0, 1, overlap or 0)
    return [(each.entry, each.similarity) for each in found]


async def upgraded(releases, count, name=ENGLISH):
    old, entries = await releases.old(name), [entry(f"q{number}", created=1000 + number) for number in range(count)]
    for each in entries:
        await old.put(each, vector(each.query.question))
    await old.close()
    return await releases.new(), entries


@pytest.mark.parametrize("embedder", RELEASED_EMBEDDERS)
async def test_the_first_releases_sample_hits_exactly_at_once_and_in_other_words_afterwards(releases, embedder):
    name = f"groundedcache-{embedder}-{DIMENSIONS}"
    if releases.server:
        lines = (FORMATS / "store-points-v1.jsonl").read_text().splitlines()
        await (await releases.old(name)).backend.upsert([Point(**json.loads(line)) for line in lines])
    else:
        with tarfile.open(FORMATS / "store-folder-v1.tar.gz") as archive:
            archive.extractall(releases.folder, filter="data")
        (releases.folder / LAYOUT / "groundedcache-test").rename(releases.folder / LAYOUT / name)
    store, expected = await releases.new(), entry("返品の期限は?", [RETURNS, SHIPPING])
    question, chunks = expected.query.question, expected.query.evidence
    assert (await store.get(expected.id), await pin(store, "talk")) == (expected, "v1")
    assert [await reworded(store, question, overlap, chunks) for overlap in (1, 0.5, None)] == [[]] * 3
    assert await store.get_embeddings(["chunk"]) == []
    await migrate(store)
    assert [await reworded(store, question, overlap, chunks) for overlap in (1, 0.5, None)] == [[(expected, 1)]] * 3
    assert await store.same_question("scope", expected.question_key, expected.query.digests, 0, 1) == [expected]
    assert await store.purges.purge("user", "anyone", time.time()) == 1


@pytest.mark.slow
async def test_it_goes_on_where_it_stopped_and_embeds_each_question_once(releases):
    store, entries = await upgraded(releases, 70, MULTILINGUAL)
    asked = []

    async def until_busy(question):
        if len(asked) == limit:
            return None
        asked.append(question)
        return await embed(question)

    limit = 30
    await migrate(store, until_busy)
    await store.close()
    store, limit = await releases.new(), 1000
    assert [await store.get(each.id) for each in entries] == entries
    for _ in range(2):
        await migrate(store, until_busy)
    assert sorted(asked) == sorted(each.query.question for each in entries)
    assert [await reworded(store, each.query.question) for each in entries] == [[(each, 1)] for each in entries]


@pytest.mark.parametrize("meanwhile", ["purged", "answered again"])
async def test_an_entry_that_changes_while_it_is_embedded_is_not_brought_back(releases, meanwhile):
    store, [old] = await upgraded(releases, 1)
    newer = entry(old.query.question, created=5000, answer="14 days.")

    async def slowly(question):
        await (store.purges.purge("entry", old.id, 0) if meanwhile == "purged" else store.put(newer, None))
        return await embed(question)

    await migrate(store, slowly)
    assert await store.get(old.id) == (None if meanwhile == "purged" else newer)


async def test_sightings_go_and_the_epoch_and_an_entry_for_exact_hits_stay(releases):
    old = await releases.old()
    await old.put(entry(), None)
    await old.put_epoch(7, 1000)
    await old.backend.upsert([Shelf(OWNER, "sighting").seal(Record("chunk", 1000))])
    await old.close()
    store = await releases.new()
    await migrate(store, None)
    assert (await store.get(entry().id), await store.get_epoch()) == (entry(), 7)
    assert await store.backend.count(Where(OWNER, "sighting")) == 0


@on_a_server
async def test_old_and_new_replicas_share_exact_hits_pins_and_purges_but_no_vector(releases, qdrant):
    old = await releases.old()
    new, theirs, ours = await releases.new(), entry("theirs"), entry("ours")
    for store, made in ((old, theirs), (new, ours)):
        await store.put(made, vector("the same"))
        await store.put_embeddings({made.id: vector("the same")}, 1)
        await store.put_pins({made.id: "v1"}, time.time() + 600)
    for store, own, other in ((old, theirs, ours), (new, ours, theirs)):
        assert (await store.get(other.id), await pin(store, other.id)) == (other, "v1")
        for digests in ({RETURNS.digest}, None):
            assert [each.entry for each in await store.nearest("scope", digests, vector("the same"), 0, 8)] == [own]
        assert [each.name for each in await store.get_embeddings([own.id, other.id])] == [own.id]
    assert await old.purges.purge("entry", ours.id, time.time()) == 1
    assert await new.purges.purge("source", RETURNS.source, time.time()) == 1
    assert list(qdrant.settings) == [ENGLISH]


@on_a_server
async def test_what_an_old_replica_stores_later_is_brought_along_too(releases):
    old, now = await releases.old(), 0
    store = await releases.new()
    migration = Migration(store, embed, lambda: now)
    await migration.keep_up()
    await old.put(entry("late"), vector("late"))
    now += 600
    await migration.keep_up()
    assert await reworded(store, "late") == [(entry("late"), 1)]


@on_a_server
async def test_replicas_share_the_work(releases):
    one, entries = await upgraded(releases, 40)
    asked = []

    async def counted(question):
        asked.append(question)
        return await embed(question)

    await asyncio.gather(migrate(one, counted), migrate(await releases.new(), counted))
    assert len(set(asked)) == len(entries) > len(asked) / 1.5


@on_a_server
@pytest.mark.parametrize("names", [(ENGLISH, MULTILINGUAL), (MULTILINGUAL, ENGLISH)])
async def test_a_collection_that_the_policy_had_left_is_not_used_again(releases, qdrant, names):
    for name, renewed, ttl in zip(names, (1000, 2000), (1e6, 60), strict=True):
        old = await releases.old(name)
        await old.put(entry(name), None)
        await old.keep_lease(ttl, renewed)
    store = await releases.new()
    assert [await store.get(entry(name).id) for name in names] == [None, entry(names[1])]
    await releases.new("a/newcomer")
    assert TODAY not in qdrant.settings
