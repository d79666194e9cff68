"""How many calls to a shared store a lookup waits for. Qdrant is the test double, and the models are real."""

import time

import pytest

from groundedcache.answers.entries import Entries
from groundedcache.answers.finding import Key
from groundedcache.answers.local_models import LocalModels
from groundedcache.answers.lookup import Answers
from groundedcache.answers.pod_policy import Pod, Policy
from groundedcache.bundle.model import Bundle
from groundedcache.domain.entry import Reuse
from groundedcache.domain.query import Chunk, Query
from groundedcache.resources.policy import PolicySpec
from groundedcache.store.open import open_store
from tests.store.samples import answers, eventually

QUESTION, ANSWER = "How many days do I have to return an item?", "Returns are accepted within 30 days."
CHUNKS = (Chunk(ANSWER), *(Chunk(f"Depot {number} opens at nine.") for number in range(4)))
OTHERS = tuple(Chunk(f"Locker {number} is blue.") for number in range(5))


@pytest.fixture
async def replicas(qdrant, tmp_path):
    spec = {"upstream": {"url": "http://model"}, "store": {"qdrant": {"url": qdrant.url, "timeout": "10s"}}}
    policy = Policy.of(Bundle(namespace="n", name="p", spec=PolicySpec.model_validate(spec)), Pod())
    models, both = LocalModels(), []
    await models.load()
    for name in "ab":
        store = await open_store(
            policy.spec.store, owner="n/p", embedder="e", dimensions=384, data_dir=tmp_path / name, api_key="secret"
        )
        await eventually(lambda store=store: answers(store))
        await store.watch(time.time())
        both.append(Answers(policy, Entries(store), models))
    yield both
    for each in both:
        await each.entries.close()
    models.close()


def keep(replica):
    replica.keep(Key("scope", Query(QUESTION, CHUNKS)), ANSWER, b"{}", Reuse.GATED, time.time())


async def hits(replica, question, chunks):
    return bool((await replica.find(Key("scope", Query(question, chunks)), None, exact_only=False)).entry)


@pytest.mark.parametrize(
    ("question", "chunks", "hit", "calls"),
    [
        (QUESTION, CHUNKS, True, 1),
        ("Which locker is mine?", OTHERS, False, 1),
        ("Which locker is mine?", (CHUNKS[0], *OTHERS[:4]), False, 1),
        ("Which locker is mine?", (), False, 1),
        (QUESTION.lower(), CHUNKS, True, 2),
        ("Which locker is mine?", CHUNKS, False, 2),
    ],
    ids=["exact hit", "plain miss", "one common chunk", "no evidence", "retyped", "another question on the evidence"],
)
async def test_calls(qdrant, replicas, question, chunks, hit, calls):
    one, other = replicas
    keep(one)
    await one.entries.settle(lambda _: True, hurried=False)
    qdrant.log.clear()
    assert await hits(other, question, chunks) == hit
    assert sum("/points" in call for call in qdrant.log) == calls


async def test_an_entry_that_is_still_being_written_is_found(qdrant, replicas, monkeypatch):
    monkeypatch.setattr("groundedcache.answers.entries.SHARED_SETTLE_SECONDS", 60)
    one, _ = replicas
    glance = one.entries.store.glance

    async def glance_and_let_the_write_go(*arguments):
        found = await glance(*arguments)
        qdrant.resume()
        return found

    monkeypatch.setattr(one.entries.store, "glance", glance_and_let_the_write_go)
    qdrant.hang_node()
    keep(one)
    assert await hits(one, QUESTION.lower(), CHUNKS)


async def test_an_entry_that_was_here_before_is_fetched_with_no_search(qdrant, replicas):
    one, _ = replicas
    keep(one)
    await one.entries.settle(lambda _: True, hurried=False)
    await one.entries.sweep(3600, 1)  # A full store empties the memory of entries.
    qdrant.log.clear()
    assert await hits(one, QUESTION, CHUNKS)
    (call,) = (call for call in qdrant.log if "/points" in call)
    assert call.endswith("/points")
