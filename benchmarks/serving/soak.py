"""Mixed load with a short TTL and constant eviction. Memory and disk should level off, and no answer may be wrong.

python -m benchmarks.serving.soak [--minutes 15] [--rate 60]

Requests are new questions, repeats, rewordings, look-alikes and edited evidence, plain and streamed. Each minute ends
with a burst of questions that all need the verifier, which overloads it.
"""

import argparse
import asyncio
import random
import sys
import time
from collections import Counter

import uvloop

from benchmarks.serving import world
from benchmarks.serving.rig import encoded, rig, timed
from groundedcache.store.edge.limits import disk_use
from tests.harness import Reply

BURST = 100
MOST_OPEN = 500


def next_row(rng, newest):
    if rng.random() < 0.5:
        return world.row("any", newest)
    item = max(0, newest - int(rng.expovariate(1 / 300)))
    attribute = rng.choices(list(world.ATTRIBUTES), [12, 1, 1, 1])[0]
    form = rng.choices(list(world.FORMS), [10, 10, 1])[0]
    return world.row("any", item, attribute, form, edition=rng.choices([0, 1, 2], [8, 1, 1])[0])


async def check(server, row, stream, counts):
    async with server.post(encoded(row, stream=stream)) as response:
        reply = Reply(response.status, response.headers, await response.read())
    counts[reply.reason] += 1
    counts["FAILED"] += reply.status != 200
    counts["WRONG"] += reply.status == 200 and reply.text != row["reply"]


async def burst(server, items, counts):
    """Gives the slowest request's milliseconds."""
    await asyncio.gather(*(check(server, world.row("any", item), False, counts) for item in items))
    rows = [world.row("any", item, form="paraphrased") for item in items]
    return max(ms for _, ms in await asyncio.gather(*(timed(check(server, row, False, counts)) for row in rows)))


async def main(minutes, rate):
    rng, counts, newest, room = random.Random(0), Counter(), 0, asyncio.Semaphore(MOST_OPEN)
    async with rig() as bench:
        model = await bench.stub()
        server, sidecar = await bench.sidecar(model.url, ttl="30s", maxEntries=500, audit={"sampleRate": 0.01})
        print("minute  requests  entries  memory MiB  disk MiB  slowest in burst ms")
        for minute in range(1, minutes + 1):
            deadline = time.monotonic() + 60
            async with asyncio.TaskGroup() as requests:
                while time.monotonic() < deadline:
                    newest += 1
                    await room.acquire()
                    task = requests.create_task(check(server, next_row(rng, newest), rng.random() < 0.3, counts))
                    task.add_done_callback(lambda _: room.release())
                    await asyncio.sleep(rng.expovariate(rate))
            slowest = await burst(server, range(newest - BURST, newest), counts)
            status, disk = await sidecar.status(), disk_use(sidecar.data_dir) >> 20
            print(f"{minute:6} {status.requests:9} {status.entries:8} {server.mebibytes():11} {disk:9} {slowest:20.0f}")
    print(dict(counts))
    return counts["WRONG"] + counts["FAILED"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=15)
    parser.add_argument("--rate", type=float, default=60, help="requests a second")
    options = parser.parse_args()
    sys.exit(bool(uvloop.run(main(options.minutes, options.rate))))
