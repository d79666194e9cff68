"""The embedded store as it grows: lookups at two sizes side by side, memory, disk, opening, and churn. Linux only.

python -m benchmarks.store_scale [--small 10000] [--large 100000] [--churn 0]

The entries are synthetic: five chunks of about 700 characters from five sources, and a reply of about 700 bytes.
No two share a chunk, which is the worst case for memory, except for one chunk that is in all of them.
"""

import argparse
import asyncio
import json
import random
import re
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
import uvloop

from groundedcache.domain.entry import Entry, Reuse, entry_id
from groundedcache.domain.query import Chunk, Query
from groundedcache.resources.store import StoreSpec
from groundedcache.store.edge.limits import MIB, disk_use
from groundedcache.store.open import open_store
from tests.store.samples import answers, eventually

DIMENSIONS = 384
SCOPE = "scope"
OVERLAP = 0.6
"""As for public documents. By default a lookup names its very set of chunks."""
_rng = random.Random(0)
_WORDS = ["".join(_rng.choices("etaoinshrdlucmfwyp", k=_rng.randint(2, 9))) for _ in range(20_000)]
_TEXT = " ".join(_rng.choices(_WORDS, [1 / rank for rank in range(1, len(_WORDS) + 1)], k=400_000))
COMMON = Chunk(_TEXT[:700], source="common")


def sample(number):
    rng = random.Random(number)

    def text(length):
        start = rng.randrange(len(_TEXT) - length)
        return f"{number} {_TEXT[start : start + length]}"

    chunks = [Chunk(text(700), source=f"document-{rng.randrange(2000)}") for _ in range(4)]
    query, answer = Query(text(60), (*chunks, COMMON)), text(400)
    reply = json.dumps({"content": answer, "rest": text(270)}).encode()
    vector = np.random.default_rng(number).normal(size=DIMENSIONS).astype(np.float32)
    entry = Entry(entry_id(SCOPE, query), SCOPE, query, query.question, answer, reply, Reuse.GATED, float(number))
    return entry, vector / np.linalg.norm(vector)


async def plain_miss(store, entry, vector):
    found = await store.glance(entry.id, SCOPE, entry.question_key, entry.query.digests, 0, 1)
    assert not found.entry
    if found.same_question is not False:  # Only a no is sure.
        assert not await store.same_question(SCOPE, entry.question_key, entry.query.digests, 0, 4)
    if found.shares_evidence is not False:
        assert not await store.nearest(SCOPE, entry.query.digests, vector, 0, 8, 1)


async def exact_hit(store, entry, _):
    assert await store.get(entry.id)


async def same_question(store, entry, _):
    assert await store.same_question(SCOPE, entry.question_key, entry.query.digests, 0, 4)


async def same_chunks(store, entry, vector):
    assert await store.nearest(SCOPE, entry.query.digests, vector, 0, 8, 1)


async def nearest(store, entry, vector):
    assert await store.nearest(SCOPE, entry.query.digests, vector, 0, 4, OVERLAP)


async def all_share_nearest(store, entry, vector):
    """The worst case: the request's only chunk is the one that every entry has."""
    assert (await store.nearest(SCOPE, {COMMON.digest}, vector, 0, 4, OVERLAP))[0].entry.id == entry.id


def memory(process):
    status = Path(f"/proc/{process}/status").read_text()
    return [int(re.search(rf"{field}:\s+(\d+)", status)[1]) >> 10 for field in ("RssAnon", "RssFile", "VmHWM")]


def footprint(store, folder):
    heap, mapped, peak = memory(store.backend._worker._process.pid)
    return f"worker: {heap} MiB heap, {mapped} MiB mapped files, {peak} MiB peak; disk {disk_use(folder) // MIB} MiB"


async def opened(folder):
    store = await open_store(
        StoreSpec(), owner="bench/mark", embedder="synthetic", dimensions=DIMENSIONS, data_dir=folder, api_key=None
    )
    await eventually(lambda: answers(store))
    return store


async def filled(folder, size):
    store, started = await opened(folder), time.perf_counter()
    for number in range(size):
        await store.put(*sample(number))
    print(f"{size} entries: made and put in {(time.perf_counter() - started) / size * 1e3:.2f} ms each")
    started = time.perf_counter()
    left = await store.sweep(0, size)
    print(f"  {left} kept; sweep {(time.perf_counter() - started) * 1e3:.0f} ms; {footprint(store, folder)}")
    await store.close()
    started = time.perf_counter()
    store = await opened(folder)
    print(f"  opened in {time.perf_counter() - started:.2f} s", end="")
    while store.backend._bloom is None:  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    print(f", filter built by {time.perf_counter() - started:.2f} s; {footprint(store, folder)}", flush=True)
    return store


async def compare(stores):
    print(f"{'median ms':20}", *(f"{size:>9}" for size in stores), "    ratio")
    for lookup in (plain_miss, exact_hit, same_question, same_chunks, nearest, all_share_nearest):
        times = {size: [] for size in stores}
        for _ in range(300):
            for size, store in stores.items():
                arguments = sample(_rng.randrange(size) + (size if lookup is plain_miss else 0))
                started = time.perf_counter()
                await lookup(store, *arguments)
                times[size].append((time.perf_counter() - started) * 1e3)
        small, large = map(statistics.median, times.values())
        print(f"{lookup.__name__:20} {small:9.3f} {large:9.3f} {large / small:9.2f}", flush=True)


async def churn(store, folder, size, count):
    for number in range(size, size + count):
        await store.put(*sample(number))
        if (number + 1) % 1000 == 0:
            await store.sweep(0, size)
        if (number + 1) % (size // 5) == 0:
            print(f"after {number + 1 - size} more: {footprint(store, folder)}", flush=True)


async def main(options):
    with tempfile.TemporaryDirectory() as root:
        stores = {size: await filled(Path(root, str(size)), size) for size in (options.small, options.large)}
        await compare(stores)
        await churn(stores[options.large], Path(root, str(options.large)), options.large, options.churn)
        for store in stores.values():
            await store.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", type=int, default=10_000)
    parser.add_argument("--large", type=int, default=100_000)
    parser.add_argument("--churn", type=int, default=0, help="entries to put afterwards, each evicting the oldest")
    uvloop.run(main(parser.parse_args()))
