"""Rewordings meet the entries that are in memory, in the store, or still waiting to be written."""

import asyncio

import pytest

from groundedcache.answers.audit.auditor import PUBLIC_SAMPLE
from groundedcache.answers.search import MOST_AWAITED_WRITES
from groundedcache.pipeline.call import Options
from tests.harness import eventually
from tests.pipeline.searching import ASKED, OTHERS, PATIENT, PERMITS, REWORDED

pytestmark = pytest.mark.slow

ANOTHER_WORDING = "What do I have to pay for a parking permit?"


def asking(question, others=OTHERS[:3]):
    documents = [{"title": title, "text": text} for title, text in (PERMITS, *others)]
    return {"messages": [{"role": "user", "content": question}], "documents": documents}


@pytest.fixture
async def searches(rig, monkeypatch):
    """One answer is in memory and in the store. The list gains an item for each search of the store's vectors."""
    rig.apply(gates=PATIENT)
    await rig.models.load()
    await rig.miss(PERMITS[1], **asking(ASKED))
    await rig.entries.settle(lambda _: True)
    calls, nearest = [], rig.entries.store.nearest
    monkeypatch.setattr(rig.entries.store, "nearest", lambda *given: calls.append(given) or nearest(*given))
    return calls


@pytest.fixture
async def backlog(rig, searches, monkeypatch):
    """From now on, entries stay on their way to the store, and many unrelated ones already do."""
    may_write = asyncio.Event()
    monkeypatch.setattr(rig.entries.store, "put", lambda *_: may_write.wait())
    for n in range(MOST_AWAITED_WRITES + 1):
        await rig.miss("Yes.", messages=[{"role": "user", "content": f"Is room {n} free?"}])
    yield
    may_write.set()


async def test_an_entry_in_memory_serves_with_no_search(rig, searches):
    assert (await rig.ask(**asking(REWORDED)))[1] == "gates-passed"
    assert not searches


async def test_an_entry_that_a_search_found_is_in_memory_for_the_next_wording(rig, searches):
    await rig.entries.sweep(3600, 1)  # A full store empties the memory of entries.
    rig.models.forget()
    for question in (REWORDED, ANOTHER_WORDING):
        assert (await rig.ask(**asking(question)))[1] == "gates-passed"
        assert len(searches) == 1


async def test_a_nearer_entry_that_fails_hides_no_other(rig, searches):
    nearer = asking(REWORDED.replace("of a", "of the"))
    await rig.miss("I could not find that in the documents, sorry.", Options(no_cache=True), **nearer)
    await rig.entries.settle(lambda _: True)
    *_, body = await rig.ask(**asking(REWORDED))
    assert PERMITS[1].encode() in body
    assert len(searches) == 1


@pytest.mark.parametrize("cause", ["purged", "expired", "another tenant", "another passage"])
async def test_the_memory_serves_nothing_that_the_store_would_not(rig, searches, cause):
    if cause == "purged":
        [entry] = [entry async for page in rig.entries.store.scan(0) for entry in page]
        await rig.entries.purge("entry", entry.id)
    rig.now += rig.active.policy.ttl + 1 if cause == "expired" else 1
    options = Options(tenant="other" if cause == "another tenant" else "")
    others = OTHERS if cause == "another passage" else OTHERS[:3]
    assert (await rig.miss("Ask at the desk.", options, **asking(REWORDED, others)))[1] == "no-entry"


@pytest.mark.parametrize(("question", "hits"), [(REWORDED, PUBLIC_SAMPLE), ("When is the canteen open?", 0)])
async def test_a_sample_of_misses_shows_what_public_documents_would_gain(rig, searches, question, hits):
    for n in range(PUBLIC_SAMPLE - 2):
        await rig.miss("Yes.", **asking(f"Is room {n} free?", [("rooms.md", f"Room {n} is free.")]))
    await rig.miss(PERMITS[1], **asking(question, OTHERS[:2]))
    tuning = rig.active.auditor.tuning

    async def tried():
        return tuning.public_tried

    assert await eventually(tried, 60) == 1
    assert (tuning.public_hits, tuning.public_samples.disagreed) == (hits, 0)


async def test_a_lone_caller_is_not_shed(rig, backlog):
    assert (await rig.ask(**asking(REWORDED)))[1] == "gates-passed"


async def test_only_one_lookup_at_a_time_is_scored(rig, backlog):
    with rig.models.admission.permit():
        assert (await rig.miss(PERMITS[1], **asking(REWORDED)))[1] == "overloaded"
        assert (await rig.ask(**asking(ASKED.lower())))[1] == "gates-passed"


async def test_a_rewording_gives_up_on_a_stuck_write_and_a_retyping_needs_none(rig, backlog):
    await rig.miss(PERMITS[1], **asking(ASKED, OTHERS))
    assert (await rig.ask(**asking(ASKED.lower(), OTHERS)))[1] == "gates-passed"
    assert (await rig.miss(PERMITS[1], **asking(REWORDED, OTHERS)))[1] == "overloaded"
