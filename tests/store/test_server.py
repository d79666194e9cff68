"""The server back end over the wire, against the test double."""

import asyncio
import logging
import os
import time
from contextlib import suppress

import grpc
import pytest

from groundedcache.answers.entries import Entries
from groundedcache.store.base import StoreError
from tests.doubles.qdrant_server import READ_ONLY_KEY
from tests.store.samples import DIMENSIONS, Place, answers, entry, eventually, faults, vector, works


async def test_replicas_that_start_together_make_one_collection_for_each_embedder(qdrant, shared):
    one, two, other = await asyncio.gather(
        *(shared(embedder="all-MiniLM/v2", shards=3, replicas=3) for _ in range(2)), shared(embedder="other")
    )
    await eventually(lambda: works(one))
    await one.put(entry(), None)
    assert await eventually(lambda: two.get(entry().id)) == entry()
    await eventually(lambda: works(other))
    assert await other.get(entry().id) is None
    name = "groundedcache-all-minilm-v2-16"
    assert set(qdrant.settings) == {name, "groundedcache-other-16"}
    assert (qdrant.settings[name].shard_number, qdrant.settings[name].replication_factor) == (3, 3)
    assert qdrant.indexes[name]["owner"].is_tenant


async def test_a_key_saved_with_a_newline_and_a_url_with_a_slash_work(qdrant, shared):
    store = await shared(api_key="secret\r\n", url=f"{qdrant.url}/")
    assert await eventually(lambda: works(store))


@pytest.mark.parametrize("api_key", [None, "hunter2", "hunter2\nmore", "hunter2é"])
async def test_a_wrong_key_is_named_but_not_shown(shared, api_key, caplog):
    with pytest.raises(StoreError, match="API key") as raised:
        await (await shared(api_key=api_key)).get("id")
    assert "hunter2" not in str(raised.value) + caplog.text


async def test_it_opens_while_qdrant_is_stopped_and_heals_each_time(qdrant, shared):
    await qdrant.stop()
    store = await shared()
    for _ in range(2):
        with pytest.raises(StoreError, match="cannot be reached"):
            await store.get("id")
        await qdrant.start()
        await eventually(lambda: works(store))
        await qdrant.stop()


async def test_only_the_first_call_waits_for_a_hung_qdrant(qdrant, shared):
    store = await shared(timeout="300ms")
    await eventually(lambda: works(store))
    qdrant.hang()
    with pytest.raises(StoreError, match="in time"):
        await store.get("id")
    with pytest.raises(StoreError, match="in time"):
        store.get("id").send(None)  # fails before it ever waits
    qdrant.resume()
    await eventually(lambda: works(store))


async def test_a_qdrant_that_comes_back_empty_gets_its_collection_and_indexes_again(qdrant, shared):
    store = await shared()
    await eventually(lambda: works(store))
    qdrant.empty()
    await eventually(lambda: works(store))
    assert await store.sweep(0, 0) == 0
    assert qdrant.payloads() == []


async def test_a_url_that_cannot_be_used_is_named(shared):
    with pytest.raises(StoreError, match=r"store\.qdrant\.url"):
        await (await shared(url="http://127.0.0.1:port")).get("id")


async def test_the_grpc_port_is_named(shared):
    server = grpc.aio.server()
    port = server.add_insecure_port("127.0.0.1:0")
    await server.start()
    try:
        with pytest.raises(StoreError, match="gRPC port"):
            await (await shared(url=f"http://127.0.0.1:{port}")).get("id")
    finally:
        await server.stop(None)


async def stocked(store, count=10):
    await eventually(lambda: answers(store))
    entries = [entry(f"q{number}", created=time.time()) for number in range(count)]
    for each in entries:
        await store.put(each, None)
    return entries


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("full disk", "disk is full"),
        ("write rate", "rate limit"),
        ("point count", "Max points count"),
        ("read-only key", "read-only"),
        ("hung node", "in time"),
    ],
)
async def test_a_failed_write_costs_no_hit_and_its_cause_is_named(qdrant, shared, caplog, fault, cause):
    stored, place = await stocked(await shared()), Place(qdrant.url, "secret")
    store = await shared(READ_ONLY_KEY if fault == "read-only key" else "secret", timeout="2s")
    await eventually(lambda: store.get(stored[0].id))
    qdrant.disk_full = fault == "full disk"
    await place.restrict(
        **{"write rate": {"write_rate_limit": 1}, "point count": {"max_points_count": 1}}.get(fault, {})
    )
    if fault == "hung node":
        qdrant.hang_node()
    entries = Entries(store)
    qdrant.log.clear()
    with caplog.at_level(logging.INFO, "groundedcache"):
        for number in range(200):
            entries.put(entry(f"new {number}"), no_vector)
            assert await store.get(stored[number % 10].id) == stored[number % 10]
        assert cause in (await eventually(lambda: faults(entries)))["StoreWritesFailing"]
        assert await store.get(stored[0].id) == stored[0]
    assert qdrant.log.count("PUT /points") < 30
    assert len(caplog.records) <= 2
    qdrant.resume()
    await entries.close()


async def no_vector():
    return None


async def test_no_write_is_sent_before_retry_after(qdrant, shared):
    store = await shared()
    [stored] = await stocked(store, 1)
    qdrant.latency = 0.005
    await Place(qdrant.url, "secret").restrict(write_rate_limit=1)
    await store.put(entry("the last token"), None)
    qdrant.log.clear()
    for _ in range(100):  # Long enough for the shortest pauses to end.
        for write in (store.put(entry(), None), store.put_pins({"a": "b"}, 0), store.keep_lease(1, 0)):
            with suppress(StoreError):
                await write
        assert await store.get(stored.id) == stored
    with pytest.raises(StoreError, match="rate limit"):
        await Entries(store).purge("entry", stored.id)
    assert [call for call in qdrant.log if call in ("PUT /points", "POST /points/delete")] == ["PUT /points"]


@pytest.mark.slow
async def test_writes_resume_and_an_idle_sidecar_notices(qdrant, shared):
    entries = Entries(await shared())
    await stocked(entries.store, 1)
    qdrant.disk_full = True
    with pytest.raises(StoreError):
        await entries.store.put(entry(), None)
    assert await faults(entries)
    qdrant.disk_full = False

    async def healed():
        await entries.sweep(1e9, 100)
        return not await faults(entries)

    await eventually(healed, 60)
    assert await works(entries.store)


@pytest.mark.slow
async def test_waiting_for_a_connection_is_no_fault_of_qdrants(qdrant, shared):
    """Each reply is well within the timeout, and the queue as a whole is far longer."""
    store = await shared(timeout="1s")
    [stored] = await stocked(store, 1)
    qdrant.latency = 0.15
    assert await asyncio.gather(*(store.get(stored.id) for _ in range(512))) == [stored] * 512


async def test_a_stalled_sidecar_does_not_blame_qdrant(qdrant, shared):
    store = await shared(timeout="500ms")
    [stored] = await stocked(store, 1)
    qdrant.hang()
    calls, reading = qdrant.calls, asyncio.create_task(store.get(stored.id))
    while qdrant.calls == calls:  # noqa: ASYNC110
        await asyncio.sleep(0)
    time.sleep(0.6)  # noqa: ASYNC251 (the stall)
    qdrant.resume()
    assert await reading == stored


async def test_replies_are_not_compressed(qdrant, shared):
    store, large = await shared(), entry(answer=os.urandom(3000).hex())
    await eventually(lambda: answers(store))
    await store.put(large, None)
    assert [await store.get(large.id) for _ in range(20)] == [large] * 20
    assert qdrant.stalls == 0


async def test_it_works_within_the_servers_limits(anywhere, shared):
    store = await shared(**anywhere.settings)
    stored = await stocked(store, 25)
    await anywhere.restrict(max_query_limit=7, upsert_max_batchsize=4, search_max_batchsize=1)
    assert (await store.glance(stored[0].id, "scope", "", stored[0].query.digests, 0, 0.6)).entry == stored[0]
    assert await store.sweep(0, 5) == 5
    assert [each for each in stored if await store.get(each.id)] == stored[-5:]
    names = [str(number) for number in range(20)]
    await store.put_embeddings({name: vector(name) for name in names}, 1)
    assert {record.name for record in await store.get_embeddings(names)} == set(names)


@pytest.mark.parametrize(
    "vectors",
    [
        {"size": DIMENSIONS, "distance": "Dot"},
        {"text": {"size": DIMENSIONS + 1, "distance": "Dot"}},
        {"text": {"size": DIMENSIONS, "distance": "Cosine"}},
        {"text": {"size": DIMENSIONS, "distance": "Dot", "datatype": "uint8"}},
    ],
)
async def test_a_collection_of_another_shape_is_named_and_left_alone(anywhere, shared, vectors):
    await anywhere.call("PUT", "", {"vectors": vectors})
    await anywhere.call(
        "PUT", "/points?wait=true", {"points": [{"id": 1, "vector": {}, "payload": {"kind": "theirs"}}]}
    )
    before = await anywhere.count("theirs")
    store = await shared(**anywhere.settings)
    with pytest.raises(StoreError, match=f"{anywhere.name}.*another shape"):
        await store.get("id")
    assert await anywhere.count("theirs") == before
    assert (await anywhere.call("GET"))[2]["result"]["payload_schema"] == {}
    await anywhere.call("DELETE")
    await eventually(lambda: works(store))


async def test_a_new_collection_survives_a_node_and_has_one_graph(qdrant, shared):
    qdrant.nodes = 3
    store = await shared()
    [stored] = await stocked(store, 1)
    qdrant.node_down = True
    assert await store.get(stored.id) == stored
    assert qdrant.graphs("groundedcache-e-16") == {"owner"}


async def test_a_collection_that_would_not_survive_a_node_is_reported(qdrant, shared):
    qdrant.nodes = 3
    await stocked(await shared(replicas=1), 1)
    entries = Entries(await shared())
    assert "replicate_shard" in (await eventually(lambda: faults(entries)))["StoreNotReplicated"]
    assert await works(entries.store)


async def test_the_sweeps_load_does_not_grow_with_the_replicas(qdrant, shared):
    now = time.time()
    replicas = [Entries(await shared(), lambda: now) for _ in range(4)]
    await stocked(replicas[0].store, 3)

    async def calls(running, rounds):
        nonlocal now
        qdrant.log.clear()
        for _ in range(rounds):
            now += 3
            for each in running:
                await each.watch()
                await each.sweep(1e6, 100)
        return [call for call in qdrant.log if "/points" in call]

    await calls(replicas, 1)
    assert len(await calls(replicas, 8)) <= len(await calls(replicas[-1:], 8)) + 3 * 8 + 2  # One read each, a round.
    await calls(replicas, 2)
    assert [each.count for each in replicas] == [3] * 4
    await replicas[0].store.put(entry("expired", created=0), None)
    await calls(replicas[:1], 6)
    assert len(qdrant.payloads()) == 3
