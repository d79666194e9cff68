"""What the embedded store's Bloom filter and its release of mapped pages are worth: with each, and without. Linux only.

python -m benchmarks.store_shortcuts [--entries 30000]

The entries are those of store_scale. Pages are measured in this process, on the worker's own engine.
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

import uvloop

from benchmarks.store_scale import DIMENSIONS, filled, memory, plain_miss, sample
from groundedcache.store.edge.engine import Engine
from groundedcache.store.edge.limits import Bounds, disk_use
from groundedcache.store.edge.worker import release_pages
from groundedcache.store.records import Shelf


async def bloom_filter(store, size):
    checks = {"with": store.backend._lacks, "without": lambda _: False}
    times = {case: [] for case in checks}
    for number in range(size, size + 500):
        arguments = sample(number)
        for case, taken in times.items():
            store.backend._lacks = checks[case]
            started = time.perf_counter()
            await plain_miss(store, *arguments)
            taken.append((time.perf_counter() - started) * 1e3)
    print("a plain miss:", ", ".join(f"{statistics.median(t):.2f} ms {case} the filter" for case, t in times.items()))


def mapped_pages(folder, size):
    """Reads every entry once."""
    ids = [Shelf("bench/mark", "entry").point_id(sample(number)[0].id) for number in range(size)]
    for case in ("with", "without"):
        before, peak = memory("self")[1], 0
        engine = Engine(next(folder.glob("*/groundedcache-*")), DIMENSIONS, Bounds())
        for start in range(0, size, 32):
            engine.fetch(ids[start : start + 32], True)
            peak = max(peak, memory("self")[1] - before)
            if case == "with":
                release_pages()
        engine.close()
        print(f"resident files {case} release: up to {peak} MiB, of {disk_use(folder) >> 20} MiB on disk")


async def main(size):
    with tempfile.TemporaryDirectory() as root:
        store = await filled(Path(root), size)
        await bloom_filter(store, size)
        await store.close()
        mapped_pages(Path(root), size)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=30_000)
    uvloop.run(main(parser.parse_args().entries))
