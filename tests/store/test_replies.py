"""The replies that the store relies on. With QDRANT_URL set, a real server must give them as the double does."""

import uuid

from tests.store.samples import eventually

NAMED = {"vectors": {"text": {"size": 2, "distance": "Dot"}}}
IDS = [str(uuid.UUID(int=number)) for number in range(1, 4)]


def points(*ids):
    return {"points": [{"id": each, "vector": {"text": [1.0, 0.0]}, "payload": {"n": 1}} for each in ids]}


async def refusal(place, *call):
    status, _, body = await place.call(*call)
    assert isinstance(body["time"], float)
    return status, body["status"]["error"]


async def test_a_collection_that_is_absent_or_there_already(anywhere):
    status, error = await refusal(anywhere, "POST", "/points", {"ids": IDS})
    assert status == 404 and "doesn't exist" in error
    await anywhere.call("PUT", "", NAMED)
    assert (await refusal(anywhere, "PUT", "", NAMED))[0] == 409


async def test_a_batch_of_queries_by_id_and_by_filter(anywhere):
    await anywhere.call("PUT", "", NAMED)
    assert (await anywhere.call("PUT", "/points?wait=true", points(*IDS)))[2]["result"]["status"] == "completed"
    filters = [{"must": [{"has_id": [each]}]} for each in (IDS[1], str(uuid.uuid4()))]
    searches = [{"filter": each, "limit": 1, "with_payload": True} for each in filters]
    found, nothing = (await anywhere.call("POST", "/points/query/batch", {"searches": searches}))[2]["result"]
    assert [(point["id"], point["payload"]) for point in found["points"]] == [(IDS[1], {"n": 1})]
    assert nothing["points"] == []


async def test_a_limit_on_size_is_named_with_both_numbers(anywhere):
    await anywhere.call("PUT", "", NAMED)
    await anywhere.restrict(max_query_limit=100, upsert_max_batchsize=2)
    status, error = await refusal(anywhere, "POST", "/points/scroll", {"limit": 512})
    assert status == 400 and "512 > 100" in error
    status, error = await refusal(anywhere, "PUT", "/points?wait=true", points(*IDS))
    assert status == 400 and "3 > 2" in error


async def test_a_limit_on_the_rate_of_writes_says_when_to_come_back(anywhere):
    """On a cluster the limit may reach the shard's node a little after the call that sets it has returned."""
    await anywhere.call("PUT", "", NAMED | {"shard_number": 1})
    await anywhere.restrict(write_rate_limit=2)

    async def is_refused():
        status, headers, _ = await anywhere.call("PUT", "/points?wait=true", points(IDS[0]))
        assert status in (200, 429)
        return status == 429 and headers

    assert 0 < int((await eventually(is_refused, 10))["retry-after"]) <= 30
    assert (await anywhere.call("POST", "/points", {"ids": IDS}))[0] == 200


async def test_a_facet_counts_the_values_of_the_points_that_are_left(anywhere):
    await anywhere.call("PUT", "", NAMED)
    schema = {"type": "integer", "lookup": True, "range": False}
    await anywhere.call("PUT", "/index?wait=true", {"field_name": "n", "field_schema": schema})
    await anywhere.call("PUT", "/points?wait=true", points(*IDS))
    await anywhere.call("POST", "/points/delete?wait=true", {"points": IDS[:1]})
    request = {"key": "n", "limit": 100, "filter": {"must": [{"has_id": IDS}]}}
    assert (await anywhere.call("POST", "/facet", request))[2]["result"]["hits"] == [{"value": 1, "count": 2}]


async def test_a_vector_with_no_name_refuses_ours(anywhere):
    await anywhere.call("PUT", "", {"vectors": NAMED["vectors"]["text"]})
    status, error = await refusal(anywhere, "PUT", "/points?wait=true", points(IDS[0]))
    assert status == 400 and "Not existing vector name" in error


async def test_two_copies_are_accepted_whatever_the_number_of_nodes(anywhere):
    assert (await anywhere.call("PUT", "", NAMED | {"replication_factor": 2}))[0] == 200
    placed = (await anywhere.call("GET", "/cluster"))[2]["result"]
    shards = [shard["shard_id"] for shard in placed["local_shards"] + placed["remote_shards"]]
    assert sorted(set(shards)) == list(range(placed["shard_count"]))
    assert len(shards) == placed["shard_count"] * (2 if placed["remote_shards"] else 1)


async def test_an_index_can_be_made_again_without_graph_links(anywhere):
    await anywhere.call("PUT", "", NAMED)
    for schema in ("float", {"type": "float", "enable_hnsw": False}):
        await anywhere.call("PUT", "/index?wait=true", {"field_name": "n", "field_schema": schema})
    assert (await anywhere.call("GET"))[2]["result"]["payload_schema"]["n"]["params"]["enable_hnsw"] is False
