"""What is particular to the embedded store: its bounds, its folder, and its worker's faults."""

import asyncio
import os
import random
import shutil
import signal
from contextlib import asynccontextmanager

import pytest

from groundedcache.resources.store import StoreSpec
from groundedcache.store.base import StoreError
from groundedcache.store.edge import embedded
from groundedcache.store.edge.limits import MIB, Bounds, disk_use
from groundedcache.store.open import open_store
from tests.store.crash import crash, inspect, numbered, open_small
from tests.store.samples import DIMENSIONS, RETURNS, answers, entry, eventually, pin, vector, works


@pytest.fixture
async def opened(tmp_path):
    stores = []

    async def open_(folder=tmp_path, usable=True, **limits):
        stores.append(await open_small(folder, Bounds(**limits)))
        if usable:
            await eventually(lambda: answers(stores[-1]))
        return stores[-1]

    yield open_
    for store in stores:
        await store.close()


@asynccontextmanager
async def with_journal(folder):
    store = await open_store(StoreSpec(), owner="a/b", embedder="e", dimensions=DIMENSIONS, data_dir=folder, api_key="")
    try:
        await eventually(lambda: answers(store))
        yield store
    finally:
        await store.close()


def worker_id(store):
    return store.backend._worker._process.pid


async def fill(store, numbers):
    for number in numbers:
        await store.put(numbered(number), vector(f"q{number}"))


async def right_or_absent(store, numbers):
    for number in numbers:
        try:
            assert await store.get(numbered(number).id) in (numbered(number), None)
            for found in await store.nearest("scope", numbered(number).query.digests, vector(f"q{number}"), 0, 3):
                assert found.entry == numbered(int(found.entry.created))
        except StoreError:
            pass


@pytest.mark.slow
async def test_entries_outlive_a_restart(opened):
    store = await opened()
    await store.put(entry(), vector("q"))
    await store.close()
    with pytest.raises(StoreError, match="closed"):
        await store.get(entry().id)
    store = await opened()
    for _ in range(10):  # before and after the filter of keys is built
        assert await store.get(entry().id) == entry()
        assert (await store.glance("absent", "scope", "", {RETURNS.digest}, 0, 0)).shares_evidence is not False
        await asyncio.sleep(0.02)


@pytest.mark.slow
async def test_a_folder_in_use_is_refused_and_its_holder_goes_on(opened, tmp_path, monkeypatch):
    monkeypatch.setattr(embedded, "_LOCK_SECONDS", 0.05)
    store = await opened()
    with pytest.raises(StoreError, match=f"{tmp_path} is in use by another process"):
        await opened()
    assert await works(store)


@pytest.mark.slow
async def test_a_later_releases_folder_is_left_alone(opened, tmp_path):
    later = tmp_path / "store-v2/groundedcache-test"
    later.mkdir(parents=True)
    assert await works(await opened())
    assert later.exists()


@pytest.mark.slow
async def test_bytes_are_bounded_without_a_sweep_and_embeddings_are_spared(opened):
    store = await opened(live=1 * MIB)
    await store.put_embeddings({"chunk": vector("chunk")}, 0)
    await fill(store, range(600))
    assert 100 < await store.sweep(0, 1000) < 300
    assert [await store.get(numbered(n).id) for n in (0, 599)] == [None, numbered(599)]
    assert len(await store.get_embeddings(["chunk"])) == 1


@pytest.mark.slow
async def test_the_folder_never_stays_past_its_limit(opened, tmp_path):
    store = await opened(disk=2 * MIB, live=16 * MIB)
    for start in range(0, 500, 100):
        await fill(store, range(start, start + 100))
        assert disk_use(tmp_path) < 3 * MIB
    assert await works(store)


@pytest.mark.slow
async def test_compaction_removes_the_old_shard_and_keeps_what_is_live(opened, tmp_path):
    store = await opened(live=16 * MIB, dead_points=50)
    await store.put_pins({"talk": "v1"}, 1e12)
    await fill(store, range(200))
    [first] = tmp_path.glob("*/*/shard-*")
    for number in range(200, 400):
        await fill(store, [number])
        assert await store.sweep(0, 200) == 200
        assert await store.get(numbered(number - 199).id) == numbered(number - 199)
        assert await store.get(numbered(number - 200).id) is None
    assert not first.exists()
    assert await pin(store, "talk") == "v1"
    assert (await store.nearest("scope", None, vector("q310"), 0, 1))[0].entry == numbered(310)


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGBUS, signal.SIGABRT, "a bug"])
async def test_a_worker_that_keeps_ending_is_replaced_and_loses_nothing(opened, ending):
    store = await opened()
    await store.put(entry(), None)
    for _ in range(2):
        worker = store.backend._worker
        if ending == "a bug":
            with pytest.raises(StoreError):
                await store.backend.count(None)
        else:
            os.kill(worker_id(store), ending)
        await worker.ended
        assert await eventually(lambda: store.get(entry().id)) == entry()


@pytest.mark.slow
async def test_only_the_first_call_waits_for_a_hung_worker_which_is_then_replaced(opened, monkeypatch):
    store = await opened()
    await store.put(entry(), None)
    with monkeypatch.context() as patch:
        patch.setattr(embedded, "_CALL_SECONDS", 0.1)
        os.kill(worker_id(store), signal.SIGSTOP)
        with pytest.raises(StoreError, match="in time"):
            await store.get(entry().id)
        await asyncio.sleep(0.01)
        with pytest.raises(StoreError, match="busy"):
            store.get(entry().id).send(None)  # fails before it ever waits
    monkeypatch.setattr(embedded, "_HUNG_SECONDS", 1.0)
    assert await eventually(lambda: store.get(entry().id)) == entry()


def truncate(path, _):
    os.truncate(path, 0)


def scribble(path, rng):
    with path.open("r+b") as file:
        for _ in range(20):
            file.seek(rng.randrange(min(path.stat().st_size, 200_000) + 1))
            file.write(rng.randbytes(8))


def remove(path, _):
    path.unlink()


@pytest.mark.parametrize("running", [True, False], ids=["running", "closed"])
@pytest.mark.parametrize("damage", [truncate, scribble, remove])
@pytest.mark.slow
async def test_damaged_files_cost_only_the_cache(opened, tmp_path, damage, running):
    store, rng = await opened(), random.Random(0)
    await fill(store, range(50))
    if not running:
        await store.close()
    for path in sorted(path for path in tmp_path.rglob("*") if path.is_file()):
        damage(path, rng)
    if not running:
        store = await opened(usable=False)
    await right_or_absent(store, range(50))
    assert await eventually(lambda: works(store))
    await right_or_absent(store, range(50))


@pytest.mark.slow
async def test_a_file_in_the_folders_place_is_reported_and_it_heals(opened, tmp_path):
    (tmp_path / "data").touch()
    store = await opened(tmp_path / "data", usable=False)
    with pytest.raises(StoreError, match="File exists"):
        await store.get("id")
    (tmp_path / "data").unlink()
    assert await eventually(lambda: works(store))


async def test_it_opens_on_a_volume_with_no_room_and_says_so(opened):
    store = await opened(usable=False, reserve=1 << 60)
    with pytest.raises(StoreError, match="is full"):
        await store.put(entry(), None)


async def test_a_volume_that_fills_up_still_serves_and_takes_writes_again_later(small_volume, opened):
    store = await opened(small_volume)
    await fill(store, range(20))
    with (small_volume / "filler").open("wb") as filler:
        os.posix_fallocate(filler.fileno(), 0, shutil.disk_usage(small_volume).free)
    with pytest.raises(StoreError, match="is full"):
        await store.put(entry(), None)
    with pytest.raises(StoreError, match="is full"):
        await store.sweep(0, 100)
    assert await store.get(numbered(3).id) == numbered(3)
    (small_volume / "filler").unlink()
    assert await works(store)


@pytest.mark.slow
@pytest.mark.parametrize("mishap", ["a purge", "a crash", "a restart"])
async def test_a_full_volume_costs_no_entry(small_volume, opened, mishap):
    store = await opened(small_volume)
    await fill(store, range(200))
    with (small_volume / "filler").open("wb") as filler:
        os.posix_fallocate(filler.fileno(), 0, shutil.disk_usage(small_volume).free)
    if mishap == "a purge":
        with pytest.raises(StoreError, match=r"keeps trying.*is full"):
            await store.purges.purge("entry", numbered(0).id, 0)
    elif mishap == "a crash":
        os.kill(worker_id(store), signal.SIGBUS)
    else:
        await store.close()
        store = await opened(small_volume, usable=False)
    await asyncio.sleep(2.5)  # The supervisor gets two more tries.
    (small_volume / "filler").unlink()
    await eventually(lambda: store.upkeep(1000, 1000, 0))
    assert [n for n in range(200) if not await store.get(numbered(n).id)] == ([0] if mishap == "a purge" else [])
    assert await store.sweep(0, 1000) == 200 - (mishap == "a purge")


@pytest.mark.slow
async def test_a_purge_that_failed_on_a_full_volume_holds_after_a_restart(small_volume):
    async with with_journal(small_volume) as store:
        await fill(store, [1, 3])
        with (small_volume / "filler").open("wb") as filler:
            os.posix_fallocate(filler.fileno(), 0, shutil.disk_usage(small_volume).free)
        with pytest.raises(StoreError, match="is full"):
            await store.purges.purge("entry", numbered(1).id, 4)
    (small_volume / "filler").unlink()
    async with with_journal(small_volume) as store:
        assert [await store.get(numbered(n).id) for n in (1, 3)] == [None, numbered(3)]
        assert await store.upkeep(1000, 1000, 5) == 1


async def test_a_purge_that_the_journal_could_not_take_is_written_later(tmp_path, shared, qdrant):
    (tmp_path / "pod").touch()
    store = await shared(folder="pod")
    await store.put(entry(), None)
    qdrant.disk_full = True
    with pytest.raises(StoreError):
        await store.purges.purge("all", "", 2000)
    (tmp_path / "pod").unlink()
    await store.upkeep(1e6, 100, 2001)
    assert await (await shared(folder="pod")).get(entry().id) is None


async def test_a_purge_that_neither_the_journal_nor_the_store_took_holds_after_a_restart(tmp_path, shared, qdrant):
    store = await shared(folder="pod")
    await store.put(entry(), None)
    await store.put(spared := entry("Another?"), None)
    await store.purges.purge("entry", "another", 500)
    [journal] = (tmp_path / "pod").iterdir()
    journal.unlink()
    journal.mkdir()  # It takes no line, while the folder still takes an empty file, as on a full volume.
    qdrant.disk_full = True
    with pytest.raises(StoreError):
        await store.purges.purge("entry", entry().id, 2000)
    journal.rmdir()
    qdrant.disk_full = False
    for _ in range(2):  # The second start finds the journal written again.
        await store.close()
        store = await shared(folder="pod")
        assert [await store.get(each.id) for each in (entry(), spared)] == [None, spared]
        await store.upkeep(1e6, 100, 2001)
        assert list((tmp_path / "pod").iterdir()) == [journal]


@pytest.mark.slow
async def test_a_kill_at_any_moment_tears_loses_and_revives_nothing(tmp_path):
    last = -1
    for seconds in (0.05, 0.6, 0.3):
        last = await crash(tmp_path, last + 1, seconds)
        assert await inspect(tmp_path, last) == {"torn": 0, "lost": 0, "undeleted": 0, "miscounted": 0}
