"""What the first release stored must open in every later one. The samples are never regenerated."""

import json
import tarfile
from pathlib import Path

import numpy as np
import pytest

from groundedcache.store.backend import Point
from groundedcache.store.base import Store
from tests.store.crash import open_small
from tests.store.samples import RETURNS, SHIPPING, answers, delete, entry, eventually, pin

FORMATS = Path(__file__).parents[1] / "formats"
VECTOR = np.full(16, 0.25, np.float32)


async def require_whole(store):
    expected = entry("返品の期限は?", [RETURNS, SHIPPING])
    assert await store.get(expected.id) == expected
    assert await store.same_question("scope", expected.question_key, {RETURNS.digest}, 0, 1) == [expected]
    assert [(c.entry, c.similarity) for c in await store.nearest("scope", None, VECTOR, 0, 1)] == [(expected, 1)]
    assert await pin(store, "talk") == "v1"
    assert [record.vector.tolist() for record in await store.get_embeddings(["chunk"])] == [VECTOR.tolist()]
    assert await delete(store, "source", SHIPPING.source) == 1


@pytest.mark.parametrize("sample", ["store-points-v1.jsonl", "store-folder-v1.tar.gz"])
async def test_a_stored_sample_opens(tmp_path, sample):
    points = []
    if sample.endswith(".jsonl"):
        points = [Point(**json.loads(line)) for line in (FORMATS / sample).read_text().splitlines()]
    else:
        with tarfile.open(FORMATS / sample) as archive:
            archive.extractall(tmp_path, filter="data")
    store = await open_small(tmp_path)
    try:
        await eventually(lambda: answers(store))
        await store.backend.upsert(points)
        await require_whole(store)
    finally:
        await store.close()


async def test_the_first_releases_collection_opens_whole_and_sheds_its_spare_graphs(anywhere, shared):
    vectors = {"text": {"size": 16, "distance": "Dot", "datatype": "float16"}}
    await anywhere.call("PUT", "", {"vectors": vectors, "hnsw_config": {"m": 0, "payload_m": 16}})
    indexes = {
        "owner": {"type": "keyword", "is_tenant": True},
        "kind": "keyword",
        "format": "integer",
        "keys": {"type": "integer", "lookup": True, "range": False},
        "time": "float",
    }
    for field, schema in indexes.items():
        await anywhere.call("PUT", "/index?wait=true", {"field_name": field, "field_schema": schema})
    points = [json.loads(line) for line in (FORMATS / "store-points-v1.jsonl").read_text().splitlines()]
    points = [point | {"vector": {"text": point["vector"]} if point.get("vector") else {}} for point in points]
    await anywhere.call("PUT", "/points?wait=true", {"points": points})
    store = await shared(owner="a/b", **anywhere.settings)

    async def one_graph():
        found = (await anywhere.call("GET"))[2]["result"]["payload_schema"]
        spare = {field for field, index in found.items() if (index.get("params") or {}).get("enable_hnsw") is False}
        return spare == indexes.keys() - {"owner"} | {"weight"}

    await eventually(one_graph, 10)
    await require_whole(Store(store.backend, "a/b", 16))
