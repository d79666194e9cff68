"""What is purged or has expired leaves the embedded store's files. They are scanned as someone with the disk would."""

import asyncio
import tarfile
import time
from dataclasses import replace
from pathlib import Path

import pytest

from groundedcache.answers.entries import Entries
from groundedcache.domain.asker import Asker
from groundedcache.domain.query import Query
from groundedcache.store.backend import AFTER_EXPIRY, BETWEEN_PURGES, Where
from groundedcache.store.edge import engine
from groundedcache.store.edge.limits import Bounds
from groundedcache.store.records import Record, Shelf, pack_entry
from tests.forensics import recoverable
from tests.store.crash import open_small
from tests.store.samples import DIMENSIONS, RETURNS, SHIPPING, answers, entry, eventually, pin, vector

SHELF = Shelf("a/b", "entry")
ENTRIES = Where("a/b", "entry")
SECRET, KEPT = "Is my biopsy from Tuesday back?", "Where do I park?"


class Worker:
    """The engine, with the worker's loop and a clock that jumps over its idle time."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.now = folder, 0.0
        monkeypatch.setattr(engine, "time", self)
        self.engine = engine.Engine(folder, DIMENSIONS, Bounds())

    def monotonic(self):
        return self.now

    def put(self, made):
        self.engine.upsert([SHELF.seal(Record(made.id, made.created, pack_entry(made), vector(made.id)))])

    def idle(self, seconds):
        end = self.now + seconds
        while (wait := self.engine.next_step()) is not None and self.now + wait <= end:
            self.now += wait
            self.engine.step()
        self.now = end

    def restart(self):
        self.engine.close()
        self.engine = engine.Engine(self.folder, DIMENSIONS, Bounds())

    def holds(self, *texts):
        return recoverable(self.folder, *texts)

    @property
    def shards(self):
        return [path.name for path in self.folder.glob("shard-*")]


@pytest.fixture
def worker(tmp_path, monkeypatch):
    worker = Worker(tmp_path, monkeypatch)
    worker.put(entry(SECRET, created=1))
    worker.put(entry(KEPT, created=2))
    yield worker
    worker.engine.close()


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.slow
def test_an_expired_entry_leaves_the_files(worker, restarts):
    assert worker.engine.delete(ENTRIES._replace(before=2), 128) == 1
    worker.idle(6)
    assert worker.holds(SECRET, KEPT) == {SECRET, KEPT}, "a delete and a flush alone leave it readable"
    if restarts:
        worker.restart()
    worker.idle(AFTER_EXPIRY.shortest)
    assert worker.holds(SECRET, KEPT) == {KEPT}
    assert worker.engine.count(ENTRIES) == 1


def test_expired_evidence_of_a_conversation_leaves_the_files(worker):
    carried = "What an earlier turn of this conversation retrieved."
    worker.engine.upsert([Shelf("a/b", "addition").seal(Record("talk", 5, carried.encode()))])
    assert worker.engine.delete(Where("a/b", "addition", before=6), 128) == 1
    assert worker.holds(carried)
    worker.idle(AFTER_EXPIRY.shortest + 1)
    assert worker.holds(carried, KEPT) == {KEPT}


def test_a_replaced_answer_leaves_the_files(worker):
    for answer in ("Level nine, bay forty.", "In the yard."):
        worker.put(entry(KEPT, answer=answer))
    worker.idle(AFTER_EXPIRY.shortest + 1)
    assert worker.holds("Level nine", "In the yard") == {"In the yard"}


def test_what_is_purged_during_a_compaction_gets_another(worker):
    for number in range(40):
        worker.put(entry(f"filler {number}", created=3))
    worker.engine.delete(ENTRIES._replace(before=2), 128)
    while len(worker.shards) < 2:
        worker.idle(worker.engine.next_step())
    worker.put(entry("A late secret", created=0))
    worker.engine.delete(ENTRIES._replace(before=1), 128)
    worker.engine.scrub()
    worker.idle(BETWEEN_PURGES.shortest + 2)
    assert worker.holds(SECRET, "A late secret", KEPT) == {KEPT}


def test_a_worker_that_is_never_idle_erases_too(worker):
    worker.engine.delete(ENTRIES._replace(before=2), 128)
    worker.engine.scrub()
    for _ in range(1200):
        worker.now += 0.01
        if worker.engine.is_starved:
            worker.engine.step()
    assert worker.holds(SECRET, KEPT) == {KEPT}


def test_a_store_that_has_deleted_nothing_is_not_rewritten(worker):
    before = worker.shards
    worker.restart()
    worker.engine.scrub()
    worker.idle(86400)
    assert worker.shards == before


@pytest.mark.slow
async def test_the_first_releases_entries_are_listed_and_go_with_any_users_purge(tmp_path):
    with tarfile.open(Path(__file__).parents[1] / "formats/store-folder-v1.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    old = entry("返品の期限は?", [RETURNS, SHIPPING])
    entries = Entries(await open_small(tmp_path))
    try:
        await eventually(lambda: answers(entries.store))
        assert [found async for page in entries.store.scan(0) for found in page] == [old]
        assert recoverable(tmp_path, RETURNS.text)
        assert await entries.purge("user", "anyone") == 1

        async def erased():
            await asyncio.sleep(0.5)
            return not recoverable(tmp_path, RETURNS.text)

        await eventually(erased, 90)
        assert await pin(entries.store, "talk") == "v1"
    finally:
        await entries.close()


@pytest.fixture(params=["embedded", "shared"])
async def entries(request, tmp_path, shared):
    store = await (open_small(tmp_path) if request.param == "embedded" else shared())
    await eventually(lambda: answers(store))
    yield Entries(store)
    await store.close()


def asked_by(question, asker):
    made = entry(question, created=time.time())
    return replace(made, query=replace(made.query, asker=asker))


async def stored(entries, **named):
    return [found.query.question async for page in entries.store.scan(0, **named) for found in page]


async def test_a_purge_takes_those_that_it_names_and_those_that_name_nobody(entries):
    askers = {"ax": Asker("a", ("x",)), "bx": Asker("b", ("w", "x")), "by": Asker("b", ("y",)), "-": Asker()}
    made = {name: asked_by(name, asker) for name, asker in (askers | {"0.1.0": None}).items()}
    for each in made.values():
        await entries.store.put(each, None)
    assert sorted(await stored(entries, tenant="b", user="x")) == ["bx"]
    assert (await entries.store.get(made["bx"].id)).query.asker == askers["bx"]
    for by, name, deleted, left in (
        ("tenant", "a", 2, ["-", "bx", "by"]),
        ("tenant", "x", 0, ["-", "bx", "by"]),
        ("user", "x", 1, ["-", "by"]),
        ("all", "", 2, []),
    ):
        assert await entries.purge(by, name) == deleted
        assert sorted(await stored(entries)) == left
        late = [name for name, each in made.items() if each.created > entries.last_purge(each.id, each.query)]
        assert sorted(late) == left


async def test_the_evidence_that_conversations_carry_is_purged_and_expires_like_entries(entries):
    about = {
        "source": Query("", (RETURNS,), Asker()),
        "tenant": Query("", (), Asker("a")),
        "user": Query("", (), Asker("b", ("x",))),
        "old": Query("", (), Asker()),
        "all": Query("", (), Asker()),
    }
    now = time.time()
    texts = [(Record(name, now - 100 * (name == "old"), b"{}"), query) for name, query in about.items()]
    await entries.store.put_pins({}, 0, texts)
    for gone, name in (("source", RETURNS.source), ("tenant", "a"), ("user", "x"), ("old", ""), ("all", "")):
        await (entries.store.sweep(now - 50, 10) if gone == "old" else entries.purge(gone, name))
        found = await entries.store.get_additions(list(about))
        del about[gone]
        assert {record.name for record in found} == about.keys()


async def test_a_scan_gives_each_entry_once_however_many_share_a_time(entries):
    for number in range(150):
        await entries.store.put(entry(f"q{number}", created=1.8e9 + (number if number % 3 == 0 else 70)), None)
    found = await stored(entries)
    assert (len(found), len(set(found)), found[0], found[-1]) == (150, 150, "q147", "q0")
