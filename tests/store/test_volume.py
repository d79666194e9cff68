"""A real sidecar whose data folder is damaged, full or taken."""

import asyncio
import os
import shutil
from itertools import count

import pytest

from tests.harness import Sidecar, eventually, policy, rag

_numbers = count()


async def stores(sidecar, model):
    """Whether a new answer is found for its question with one more chunk, which only the store can do."""
    number = next(_numbers)
    fact = f"Depot {number} holds {number * 7} crates."
    model.script(fact)
    first = await sidecar.ask(rag(f"How many crates does depot {number} hold?", [fact]))
    second = await sidecar.ask(rag(f"How many crates does depot {number} hold?", [fact, "Crates are blue."]))
    assert [(reply.status, reply.text) for reply in (first, second)] == [(200, fact)] * 2
    return second.headers["x-groundedcache-reason"].startswith("evidence-overlap")


async def test_files_cut_short_under_traffic_and_a_second_sidecar_cost_no_request(spawn, model, tmp_path):
    sidecar = await spawn(policy(model.url))
    await eventually(lambda: stores(sidecar, model))
    for path in sidecar.data_dir.rglob("*"):
        if path.is_file():
            os.truncate(path, 0)
    for _ in range(10):
        await stores(sidecar, model)
    await eventually(lambda: stores(sidecar, model))

    second = Sidecar(tmp_path / "second")
    second.data_dir = sidecar.data_dir
    second.write(policy(model.url))
    second._spawn()
    try:
        assert await asyncio.to_thread(second.process.wait, 60) != 0
    finally:
        second.stop()
    assert "is in use by another process" in second.log
    assert "Traceback" not in second.log
    assert await stores(sidecar, model)


@pytest.mark.slow
async def test_a_volume_that_is_full_from_the_start_or_later_costs_no_request(small_volume, model, tmp_path):
    def fill():
        with (small_volume / "filler").open("wb") as filler:
            os.posix_fallocate(filler.fileno(), 0, shutil.disk_usage(small_volume).free)

    async def healthy():
        return not await sidecar.faults()

    sidecar = Sidecar(tmp_path / "sidecar")
    sidecar.data_dir = small_volume
    fill()
    try:
        await sidecar.start(policy(model.url))
        for _ in range(2):
            assert "is full" in (await eventually(sidecar.faults))["StoreUnavailable"]
            assert not await stores(sidecar, model)
            (small_volume / "filler").unlink()
            await eventually(lambda: stores(sidecar, model))
            await eventually(healthy)
            fill()
    finally:
        sidecar.stop()
