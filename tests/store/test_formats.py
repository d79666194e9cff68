"""What the first release stored must open in every later one. The samples are never regenerated."""

import json
import tarfile
from pathlib import Path

import numpy as np
import pytest

from groundedcache.store.backend import Point
from tests.store.crash import open_small
from tests.store.samples import RETURNS, SHIPPING, answers, entry, eventually

FORMATS = Path(__file__).parents[1] / "formats"
VECTOR = np.full(16, 0.25, np.float32)


@pytest.mark.parametrize("sample", ["store-points-v1.jsonl", "store-folder-v1.tar.gz"])
async def test_a_stored_sample_opens(tmp_path, sample):
    points = []
    if sample.endswith(".jsonl"):
        points = [Point(**json.loads(line)) for line in (FORMATS / sample).read_text().splitlines()]
    else:
        with tarfile.open(FORMATS / sample) as archive:
            archive.extractall(tmp_path, filter="data")
    store, expected = await open_small(tmp_path), entry("返品の期限は?", [RETURNS, SHIPPING])
    try:
        await eventually(lambda: answers(store))
        await store._backend.upsert(points)
        assert await store.get(expected.id) == expected
        assert await store.same_question("scope", expected.question_key, {RETURNS.digest}, 0, 1) == [expected]
        assert [(c.entry, c.similarity) for c in await store.nearest("scope", None, VECTOR, 0, 1)] == [(expected, 1)]
        assert await store.get_pin("talk") == "v1"
        assert [record.vector.tolist() for record in await store.get_embeddings(["chunk"])] == [VECTOR.tolist()]
        assert await store.delete_source(SHIPPING.source) == 1
    finally:
        await store.close()
