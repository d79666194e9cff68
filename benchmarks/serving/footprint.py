"""Time from start to ready, and memory, of a sidecar whose embedded store is full of synthetic entries.

python -m benchmarks.serving.footprint [--entries 100000]
"""

import argparse
import asyncio

import uvloop

from benchmarks.serving import world
from benchmarks.serving.rig import encoded, rig, timed
from benchmarks.store_scale import DIMENSIONS, sample
from groundedcache.models.folder import EMBEDDER
from groundedcache.resources.store import StoreSpec
from groundedcache.store.edge.limits import disk_use
from groundedcache.store.open import open_store
from tests.harness import eventually
from tests.store.samples import answers


async def fill(data_dir, entries):
    data_dir.mkdir(parents=True)
    embedder = EMBEDDER.name
    store = await open_store(
        StoreSpec(), owner="default/chat", embedder=embedder, dimensions=DIMENSIONS, data_dir=data_dir, api_key=None
    )
    await eventually(lambda: answers(store))
    for number in range(entries):
        await store.put(*sample(number))
    await store.close()


async def main(entries):
    async with rig() as bench:
        model = await bench.stub()
        await fill(bench.folder / "sidecar" / "data", entries)
        (server, sidecar), milliseconds = await timed(bench.sidecar(model.url, ttl="36500d", maxEntries=entries))
        print(f"ready in {milliseconds / 1000:.1f} s, with {server.mebibytes()} MiB")
        await asyncio.sleep(20)  # Lets the store finish indexing what it opened.
        for item in range(200):
            for form in world.FORMS:
                await server.ask(encoded(world.row("any", item, form=form)))
        status = await sidecar.status()
        print(f"after {status.requests} requests, {status.gated_hits} of them gated hits: {server.mebibytes()} MiB")
        print(f"{status.entries} entries, {disk_use(sidecar.data_dir) >> 20} MiB on disk")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=100_000)
    uvloop.run(main(parser.parse_args().entries))
