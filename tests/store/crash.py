"""Kills a writing store with SIGKILL, and checks what is left. Run as a program, this is the writer."""

import asyncio
import os
import random
import signal
import sys
from itertools import count
from pathlib import Path

from groundedcache.domain.query import Chunk
from groundedcache.store.base import Store
from groundedcache.store.edge.embedded import Embedded
from groundedcache.store.edge.limits import MIB, Bounds
from tests.store.samples import DIMENSIONS, answers, delete, entry, eventually, vector

KEPT = 300
"""The writer deletes each entry this many puts later."""
LIMITS = Bounds(live=16 * MIB, dead_points=100)
"""Small, so that kills also land in flushes and compactions."""


def numbered(number):
    rng = random.Random(number)
    return entry(f"q{number}", [Chunk(rng.randbytes(rng.randrange(1, 4000)).hex())], created=number)


async def open_small(folder, limits=LIMITS):
    return Store(await Embedded.open(Path(folder), ["groundedcache-test"], DIMENSIONS, limits), "a/b", DIMENSIONS)


async def write(folder, start):
    store = await open_small(folder)
    await eventually(lambda: answers(store))
    for number in count(start):
        await store.put(numbered(number), vector(f"q{number}"))
        await delete(store, "entry", numbered(number - KEPT).id)
        print(number, flush=True)


async def crash(folder, start, seconds):
    """Kills the writer and its worker. Returns the last number whose put and delete had both returned."""
    program = [sys.executable, "-m", "tests.store.crash", str(folder), str(start)]
    writer = await asyncio.create_subprocess_exec(
        *program, stdout=asyncio.subprocess.PIPE, start_new_session=True, cwd=Path(__file__).parents[2]
    )
    try:
        first = await asyncio.wait_for(writer.stdout.readline(), 60)
        await asyncio.sleep(seconds)
    finally:
        os.killpg(writer.pid, signal.SIGKILL)
    rest, _ = await writer.communicate()
    return int((first + rest).split()[-1])


async def inspect(folder, last):
    """Counts entries that are torn, lost though their put returned, or back though their delete returned."""
    store = await open_small(folder)
    try:
        await eventually(lambda: answers(store))
        faults = {"torn": 0, "lost": 0, "undeleted": 0}
        kept = 0
        for number in range(max(0, last - 2 * KEPT), last + 2):
            expected = numbered(number)
            found = await store.get(expected.id)
            kept += bool(found)
            near = await store.nearest("scope", expected.query.digests, vector(f"q{number}"), 0, 1)
            copies = [each for each in (found, *(candidate.entry for candidate in near)) if each]
            faults["torn"] += any(each != expected for each in copies) or any(c.similarity < 1 for c in near)
            faults["lost"] += last - KEPT + 1 < number <= last and len(copies) < 2
            faults["undeleted"] += number <= last - KEPT and bool(copies)
        return faults | {"miscounted": await store.sweep(0, 1 << 30) != kept}
    finally:
        await store.close()


if __name__ == "__main__":
    asyncio.run(write(sys.argv[1], int(sys.argv[2])))
