"""A shared store erases what it deletes, and makes room. Qdrant is the test double, and the clock is the test's."""

import asyncio
import random
import time
from contextlib import suppress
from dataclasses import replace

import pytest

from groundedcache.store.base import StoreError
from groundedcache.store.records import Record, Shelf, pack_entry
from tests.forensics import recoverable
from tests.store.samples import DIMENSIONS, SHIPPING, Place, answers, entry, eventually

MIB, NAME = 1 << 20, "groundedcache-e-16"
SECRET, KEPT = "Is my biopsy from Tuesday back?", "Where do I park?"


class Fleet:
    def __init__(self, qdrant, shared, folder):
        self.qdrant, self.shared, self.folder = qdrant, shared, folder
        self.replicas, self.now, self.ttl = [], time.time(), 1e6

    async def start(self, **settings):
        store = await self.shared(**settings)
        await eventually(lambda: answers(store))
        self.replicas.append(store)
        return store

    async def stocked(self, **settings):
        store, secret = await self.start(**settings), entry(SECRET, created=self.now - 1000)
        await store.put(secret, None)
        await store.put(entry(KEPT, [SHIPPING], created=self.now + 1e5), None)
        return store, secret

    async def run(self, seconds, step=30):
        for _ in range(seconds // step):
            self.now += step
            for store in self.replicas:
                await store.watch(self.now)
                await store.upkeep(self.ttl, 100_000, self.now)
            await asyncio.gather(*(store.backend.finish() for store in self.replicas))

    def on_disk(self):
        return recoverable(self.qdrant.dump(self.folder), SECRET, KEPT)

    @property
    def faults(self):
        return {fault.reason: fault.message for store in self.replicas for fault in store.faults}

    @property
    def rebuilds(self):
        return self.qdrant.files[NAME].rebuilds

    def large(self, number, size):
        return replace(
            entry(f"q{number}", created=self.now + number / 1e3), reply=random.Random(number).randbytes(size)
        )


@pytest.fixture
def fleet(qdrant, shared, tmp_path):
    (tmp_path / "files").mkdir()
    return Fleet(qdrant, shared, tmp_path / "files")


@pytest.mark.parametrize("nodes", [1, pytest.param(3, marks=pytest.mark.slow)])
async def test_a_purged_entry_leaves_the_files_at_once_and_one_replica_sees_to_it(qdrant, fleet, nodes):
    qdrant.nodes = nodes
    await fleet.start()
    await fleet.start(owner="shop/other")
    store, secret = await fleet.stocked()
    await fleet.run(3600, step=900)
    assert fleet.rebuilds == 0
    await store.purges.purge("entry", secret.id, fleet.now)
    assert fleet.on_disk() == {SECRET, KEPT}
    await fleet.run(6, step=3)
    assert fleet.on_disk() == {KEPT}
    await store.purges.purge("entry", secret.id, fleet.now)
    await fleet.run(3600, step=900)
    assert (fleet.rebuilds, fleet.faults) == (1, {})


async def test_an_expired_entry_leaves_the_files_though_the_replica_that_deleted_it_is_gone(fleet):
    await fleet.stocked()
    fleet.ttl = 500
    await fleet.run(30)
    await fleet.replicas.pop().close()
    assert fleet.on_disk() == {SECRET, KEPT}
    await fleet.start(owner="shop/other")
    await fleet.run(1800, step=300)
    assert fleet.on_disk() == {KEPT}


async def test_a_purged_entry_leaves_the_files_though_its_replica_is_killed_at_once(fleet):
    store, secret = await fleet.stocked()
    await store.purges.purge("entry", secret.id, fleet.now)
    fleet.replicas.clear()  # It neither sweeps nor closes.
    await fleet.start()
    await fleet.run(30)
    assert fleet.on_disk() == {KEPT}


@pytest.mark.slow
async def test_lookups_go_on_during_a_rebuild_and_what_is_purged_meanwhile_gets_another(qdrant, fleet):
    store, secret = await fleet.stocked()
    await store.put(other := entry("other", created=fleet.now), None)
    await store.purges.purge("entry", other.id, fleet.now)
    qdrant.rebuild_seconds = 3600
    await store.upkeep(fleet.ttl, 100, fleet.now)

    async def is_rebuilding():
        return not qdrant.files[NAME].on_disk

    await eventually(is_rebuilding)
    await store.put(secret, None)
    assert await store.get(secret.id) == secret
    await store.purges.purge("entry", secret.id, fleet.now)
    qdrant.rebuild_seconds = qdrant.files[NAME].rebuilt_at = 0
    await fleet.run(30)
    assert SECRET in fleet.on_disk()
    await fleet.run(240, step=120)
    assert fleet.on_disk() == {KEPT}


async def test_a_rebuild_whose_replica_stopped_is_done_again(qdrant, fleet):
    store, secret = await fleet.stocked()
    await store.purges.purge("entry", secret.id, fleet.now)
    qdrant.latency = 0.01
    await store.upkeep(fleet.ttl, 100, fleet.now)

    async def has_begun():
        return "PATCH /" in qdrant.log

    await eventually(has_begun)
    await fleet.replicas.pop().close()
    qdrant.latency = 0
    await fleet.start()
    await fleet.run(30)
    assert SECRET in fleet.on_disk(), "the lock holds"
    await fleet.run(240, step=120)
    assert fleet.on_disk() == {KEPT}


async def test_a_key_that_may_not_rebuild_is_reported_until_it_may(qdrant, fleet):
    store, secret = await fleet.stocked()
    qdrant.may_manage = False
    await store.purges.purge("entry", secret.id, fleet.now)
    await fleet.run(600, step=120)
    assert "may manage the collection" in fleet.faults["StoreErasureFailing"]
    assert qdrant.used < MIB, "no filler is written in vain"
    qdrant.may_manage = True
    await fleet.run(240, step=120)
    assert (fleet.on_disk(), fleet.faults) == ({KEPT}, {})


@pytest.mark.slow
async def test_an_optimizer_that_has_stopped_is_reported_with_its_remedy(qdrant, fleet):
    store, secret = await fleet.stocked()
    qdrant.files[NAME].dead.append("x" * 8 * MIB)
    qdrant.volume = 24 * MIB
    await store.purges.purge("entry", secret.id, fleet.now)
    await fleet.run(30)
    assert "optimizer" in fleet.faults["StoreErasureFailing"]
    await fleet.start()

    async def reported():
        return fleet.faults.get("StoreOptimizerStopped")

    assert "Not enough space" in await eventually(reported)
    assert not any("maxEntries" in message for message in fleet.faults.values())
    qdrant.volume, qdrant.files[NAME].error = 1024 * MIB, None  # It is enlarged and restarted.
    await fleet.run(240, step=120)
    assert fleet.on_disk() == {KEPT}
    assert "StoreErasureFailing" not in fleet.faults


async def test_a_volume_at_its_quota_still_serves_and_says_what_helps(qdrant, fleet):
    _, secret = await fleet.stocked()
    del qdrant.indexes[NAME]["weight"]  # As 0.2.0 made it.
    qdrant.other_files = 0.85 * qdrant.volume
    fleet.replicas.clear()
    store = await fleet.start()
    assert await store.get(secret.id) == secret
    await store.purges.purge("entry", secret.id, fleet.now)
    await fleet.run(30)
    assert "whole filesystem" in fleet.faults["StoreWritesFailing"]
    assert {"StoreErasureFailing", "StoreUnbounded"} <= fleet.faults.keys()


async def test_a_server_that_will_not_add_up_sizes_still_purges_and_erases(qdrant, fleet):
    store, secret = await fleet.stocked()
    await fleet.run(30)
    del qdrant.indexes[NAME]["weight"]
    assert await store.purges.purge("entry", secret.id, fleet.now) == 1
    await fleet.run(30)
    assert (fleet.on_disk(), list(fleet.faults)) == ({KEPT}, ["StoreUnbounded"])


async def test_a_volume_of_unknown_size_is_reported(qdrant, fleet):
    await fleet.start()
    qdrant.may_manage = False
    stated, unknown = await fleet.start(volume=1024 * MIB), await fleet.start()

    async def reported():
        return unknown.faults

    assert "store.qdrant.size" in (await eventually(reported))[0].message
    assert stated.faults == []


@pytest.mark.slow
async def test_answers_are_still_stored_after_twice_the_volume_has_been_written(qdrant, fleet):
    volume = qdrant.volume = 24 * MIB
    quiet = await fleet.start(owner="shop/quiet")
    await quiet.put(oldest := entry(KEPT, created=fleet.now - 1000), None)
    writers, written, peak, number = [await fleet.start() for _ in range(2)], 0, 0, 0
    while written < 2 * volume:
        number += 1
        assert number < 1000
        made = fleet.large(number, random.Random(number).choice([20_000, 300_000, 700_000]))
        try:
            await writers[number % 2].put(made, None)
            written += len(made.reply) * 4 // 3
        except StoreError:
            await fleet.run(6, step=3)
        peak = max(peak, qdrant.used)
    await fleet.run(6, step=3)
    await writers[0].put(last := fleet.large(1000, 100_000), None)
    assert (await writers[1].get(last.id), await writers[1].get(fleet.large(1, 1).id)) == (last, None)
    assert await quiet.get(oldest.id) == oldest
    assert (peak < volume / 2, qdrant.files[NAME].error, fleet.faults) == (True, None, {})


async def test_writes_stop_short_of_a_stated_size_when_nothing_makes_room(qdrant, fleet):
    store = await fleet.start(volume=24 * MIB)
    for number in range(40):
        with suppress(StoreError):
            await store.put(fleet.large(number, 400_000), None)
    assert 0.2 < qdrant.files[NAME].segment_bytes / (24 * MIB) < 1 / 3
    await store.put_pins({"talk": "v1"}, fleet.now + 600)


@pytest.mark.slow
async def test_an_earlier_releases_collection_is_erased_once_and_loses_no_point(qdrant, fleet):
    place, shelf = Place(qdrant.url, "secret"), Shelf("shop/chat", "entry")
    await place.call("PUT", "", {"vectors": {"text": {"size": DIMENSIONS, "distance": "Dot"}}})
    secret, kept = (entry(question, created=fleet.now) for question in (SECRET, KEPT))
    points = [shelf.seal(Record(each.id, each.created, pack_entry(each))) for each in (secret, kept)]
    await place.call("PUT", "/points", {"points": [{"id": p.id, "payload": p.payload, "vector": {}} for p in points]})
    await place.call("POST", "/points/delete", {"points": [points[0].id]})
    store = await fleet.start()
    await fleet.run(3600, step=900)
    assert (fleet.on_disk(), fleet.rebuilds, await store.get(kept.id)) == ({KEPT}, 1, kept)
    assert qdrant.settings[NAME].optimizers_config.max_segment_size


async def test_a_server_takes_both_steps_of_a_rebuild(anywhere, fleet):
    store, secret = await fleet.stocked(**anywhere.settings)

    async def placement():
        params = (await anywhere.call("GET"))[2]["result"]["config"]["params"]
        return params.get("on_disk_payload"), params.get("payload")

    before = await placement()
    await store.purges.purge("entry", secret.id, fleet.now)
    await fleet.run(30)
    assert (await placement() != before, fleet.faults) == (True, {})
    assert (await anywhere.count("entry"), await anywhere.count("erasure")) == (1, 1)
