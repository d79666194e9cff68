"""Rewordings while entries are waiting to be written."""

import asyncio

import pytest

from groundedcache.answers.lookup import MOST_AWAITED_WRITES
from tests.pipeline.searching import ASKED, OTHERS, PATIENT, PERMITS, REWORDED

pytestmark = pytest.mark.slow


def asking(question):
    documents = [{"title": title, "text": text} for title, text in (PERMITS, *OTHERS[:3])]
    return {"messages": [{"role": "user", "content": question}], "documents": documents}


@pytest.fixture
async def backlog(rig, monkeypatch):
    """One answer is in the store, and many unrelated ones stay on their way to it."""
    rig.apply(gates=PATIENT)
    await rig.models.load()
    await rig.miss(PERMITS[1], **asking(ASKED))
    await rig.entries.settle(lambda _: True)
    may_write = asyncio.Event()
    monkeypatch.setattr(rig.entries.store, "put", lambda *_: may_write.wait())
    for n in range(MOST_AWAITED_WRITES + 1):
        await rig.miss("Yes.", messages=[{"role": "user", "content": f"Is room {n} free?"}])
    yield
    may_write.set()


async def test_a_lone_caller_is_not_shed(rig, backlog):
    assert (await rig.ask(**asking(REWORDED)))[1] == "gates-passed"


async def test_only_one_lookup_at_a_time_is_scored(rig, backlog):
    with rig.models.admission.permit():
        assert (await rig.miss(PERMITS[1], **asking(REWORDED)))[1] == "overloaded"
        assert (await rig.ask(**asking(ASKED.lower())))[1] == "gates-passed"
