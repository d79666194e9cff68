"""Two real sidecars on one Qdrant: the test double, or for the tests that need no faults, QDRANT_URL if it is set."""

import asyncio
import os
import uuid

import grpc
import pytest
import yaml

from groundedcache.v1 import cache_pb2 as pb
from tests.forensics import recoverable
from tests.harness import Sidecar, config_map, eventually, policy, secret

EVIDENCE = "Returns are accepted within 30 days of delivery."
QUESTION = "How many days do I have to return an item?"
REWORDED = "Please, how many days do I have to return an item"


def asking(question=QUESTION):
    documents = [{"text": EVIDENCE, "source": "returns.md"}]
    return {"model": "m", "messages": [{"role": "user", "content": question}], "documents": documents}


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    sidecars = [Sidecar(tmp_path_factory.mktemp("replica")) for _ in range(2)]
    yield sidecars
    for sidecar in sidecars:
        sidecar.stop()


@pytest.fixture
async def configure(pair, model, qdrant):
    """Gives both replicas, or those named, a policy whose name no other test has."""
    model.script(EVIDENCE)
    own_name = f"p{uuid.uuid4().hex}"

    async def configure(*others, on=pair, name=own_name, real=False, key=qdrant.api_key, **spec):
        url = qdrant.url
        if real and "QDRANT_URL" in os.environ:
            url, key = os.environ["QDRANT_URL"], os.environ.get("QDRANT_API_KEY", "")
        store = {"qdrant": {"url": url, "timeout": "2s"}}
        manifests = (
            policy(model.url, name, store=store, auth={"requireToken": False}, **spec),
            secret({"qdrant-api-key": key}, f"{name}-cache"),
            *others,
        )
        await asyncio.gather(*(each.apply(*manifests) if each.process else each.start(*manifests) for each in on))
        return pair

    return configure


async def hits(sidecar, body):
    """Without storing anything on a miss."""
    reply = await sidecar.rpc("Lookup", pb.LookupRequest(query=body))
    return reply.decision.outcome == pb.OUTCOME_HIT


def query(question=QUESTION):
    return pb.Query(question=question, evidence=[pb.Chunk(text=EVIDENCE, source="returns.md")], model="m")


async def store(sidecar, question=QUESTION):
    return (await sidecar.rpc("Store", pb.StoreRequest(query=query(question), text=EVIDENCE))).entry_id


async def misses(sidecar, body):
    return not await hits(sidecar, body)


async def share(one, other):
    """Whether a new answer of one replica becomes a hit on the other."""
    body = asking() | {"user": uuid.uuid4().hex}
    first = await one.ask(body)
    await asyncio.sleep(0.3)
    second = await other.ask(body)
    assert [(reply.status, reply.text) for reply in (first, second)] == [(200, EVIDENCE)] * 2
    return second.outcome == "hit"


@pytest.mark.slow
async def test_an_answer_of_one_replica_is_a_hit_on_the_other(configure):
    one, other = await configure(real=True)
    await eventually(lambda: share(one, other))
    await store(one)
    await eventually(lambda: hits(other, query(REWORDED)))


@pytest.mark.parametrize("by", ["entry_id", "source"])
@pytest.mark.slow
async def test_invalidate_reaches_the_other_replica_within_five_seconds(configure, by):
    one, other = await configure(real=True)
    target = {"entry_id": await store(one), "source": "returns.md"}[by]
    await eventually(lambda: hits(other, query()))
    assert (await other.rpc("Invalidate", pb.InvalidateRequest(**{by: target}))).deleted == 1
    assert await misses(other, query())
    await eventually(lambda: misses(one, query()), timeout=5)
    assert await misses(one, query(REWORDED))


async def test_a_new_epoch_drops_the_entries_on_both(configure):
    one, other = await configure(real=True)
    await store(one)
    await eventually(lambda: hits(other, query()))
    await configure(real=True, epoch=1)
    assert [await hits(each, query()) for each in (one, other)] == [False, False]


@pytest.mark.slow
async def test_surplus_and_expired_entries_are_really_deleted(configure, qdrant):
    one, other = await configure(maxEntries=2)
    questions = [f"What does rule {n} say?" for n in range(4)]
    for question, each in zip(questions, (one, other, one, other), strict=True):
        await store(each, question)
    await eventually(lambda: hits(one, query(questions[3])))
    await eventually(lambda: len(qdrant.payloads()) == 2)
    await eventually(lambda: misses(one, query(questions[0])), timeout=5)
    assert await hits(other, query(questions[2]))
    await configure(ttl="1ms")
    assert await misses(other, query(questions[3]))
    await eventually(lambda: not qdrant.payloads())


async def test_two_policies_neither_share_nor_delete_each_others_entries(configure, pair, qdrant):
    one, other = await configure()
    await configure(on=[other], name="another")
    await store(one)
    await eventually(qdrant.payloads)
    assert await misses(other, query())
    assert (await other.rpc("Invalidate", pb.InvalidateRequest(source="returns.md"))).deleted == 0
    assert [payload["kind"] for payload in qdrant.payloads()].count("entry") == 1
    await eventually(lambda: any(lease["name"].endswith("/another") for lease in qdrant.payloads(leases=True)))


async def test_a_wrong_key_is_a_fault_until_the_secret_is_corrected(configure, qdrant):
    one, other = await configure(key="wrong")

    async def is_reported():
        return "API key" in (await one.faults()).get("StoreUnavailable", "")

    await eventually(is_reported)
    assert not await share(one, other)
    for each in (one, other):
        each.write(*yaml.safe_load_all(each.manifests.read_text().replace("wrong", qdrant.api_key)))
    await eventually(lambda: share(one, other))


@pytest.mark.slow
async def test_a_full_disk_costs_no_hit_and_is_logged_once_with_its_cause(configure, qdrant):
    one, other = await configure()
    await store(one)
    await eventually(lambda: hits(other, query()))

    async def reported():
        await store(other, f"What is {uuid.uuid4().hex}?")
        assert await hits(other, query(REWORDED))
        return (await other.faults()).get("StoreWritesFailing")

    qdrant.disk_full, logged = True, len(other.log)
    assert "disk is full" in await eventually(reported)
    with pytest.raises(grpc.RpcError, match="have not been deleted"):
        await other.rpc("Invalidate", pb.InvalidateRequest(source="returns.md"))
    assert [await hits(other, query(each)) for each in (QUESTION, REWORDED)] == [False, False]
    assert other.log[logged:].count("disk is full") == 1
    qdrant.disk_full = False
    await eventually(lambda: misses(one, query()))


@pytest.mark.parametrize("fault", ["stopped", "hung", "empty"])
@pytest.mark.slow
async def test_no_request_is_lost_while_qdrant_fails_and_sharing_resumes(configure, qdrant, model, fault):
    handbook = config_map("handbook", {"shipping.md": "Parcels leave from Leeds."})
    one, other = await configure(handbook, corpus={"configMaps": ["handbook"]})
    await eventually(lambda: share(one, other))
    await qdrant.stop() if fault == "stopped" else qdrant.hang() if fault == "hung" else qdrant.empty()
    shared = await asyncio.gather(*(share(one, other) for _ in range(4)))
    assert fault == "empty" or not any(shared)
    assert (await one.ask({"model": "m", "messages": [{"role": "user", "content": "Parcels?"}]})).status == 200
    assert b"Leeds" in model.requests[-1].raw
    await qdrant.start() if fault == "stopped" else qdrant.resume()
    await eventually(lambda: share(one, other))


@pytest.mark.slow
async def test_a_purged_answer_leaves_the_servers_files(configure, qdrant, tmp_path):
    one, _ = await configure()
    doomed, kept = "Is my biopsy from Tuesday back?", "Where do I park?"
    entry_id, _ = await store(one, doomed), await store(one, kept)
    await eventually(lambda: len(qdrant.payloads()) == 2)
    await one.rpc("Invalidate", pb.InvalidateRequest(entry_id=entry_id))

    async def is_erased():
        await asyncio.sleep(1)
        return recoverable(qdrant.dump(tmp_path), doomed, kept) == {kept}

    await eventually(is_erased, timeout=60)
