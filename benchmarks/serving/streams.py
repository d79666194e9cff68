"""What the sidecar adds to a miss's first token, and whether its own work stalls open streams.

python -m benchmarks.serving.streams [--streams 500]
"""

import argparse
import asyncio
import time
from collections import Counter
from itertools import count
from statistics import median, quantiles

import uvloop

from benchmarks.serving import world
from benchmarks.serving.rig import encoded, rig, timed

TICKS, TICK_SECONDS = 50, 0.2
_items = count()


def fresh(**fields):
    return encoded(world.row("prime", next(_items)), **fields)


async def first_token(server):
    data = fresh(stream=True, ticks=1, tick_seconds=0.01)
    started = time.perf_counter()
    async with server.post(data) as response:
        await response.content.readline()
        elapsed = time.perf_counter() - started
        await response.read()
    return elapsed * 1000


async def added_to_first_token(model, sidecar):
    samples = []
    for _ in range(200):
        await asyncio.sleep(0.02)
        _, bare = await timed(model.ask(fresh()))
        await asyncio.sleep(0.02)
        direct = await first_token(model)
        await asyncio.sleep(0.02)
        samples.append((bare, direct, await first_token(sidecar)))
    bare, direct, through = map(median, zip(*samples, strict=True))
    print(f"first token: {direct:.2f} ms direct, {through:.2f} ms through the sidecar; a bare round trip {bare:.2f} ms")
    print(f"  added: {(through - direct) / bare:.1f} bare round trips")


async def delays(server, streams):
    """How long after the model sent it each event arrived."""
    found = []

    async def follow(number):
        await asyncio.sleep(number / streams * 2)
        async with server.post(fresh(stream=True, ticks=TICKS, tick_seconds=TICK_SECONDS)) as response:
            async for line in response.content:
                if b"@" in line:
                    found.append((time.monotonic() - float(line.split(b"@")[1])) * 1000)

    await asyncio.gather(*map(follow, range(streams)))
    assert len(found) == streams * TICKS
    return f"median {median(found):.1f} ms, p99 {quantiles(found, n=100)[-1]:.1f} ms, worst {max(found):.0f} ms"


async def keep_busy(sidecar, reasons):
    """Each round is a write with its embedding, then a search that ends at the verifier."""
    while True:
        item = next(_items)
        for form in ("plain", "paraphrased"):
            async with sidecar.post(encoded(world.row("any", item, form=form))) as response:
                await response.read()
                reasons[response.headers["x-groundedcache-reason"].partition(";")[0]] += 1


async def main(streams):
    async with rig() as bench:
        model = await bench.stub()
        sidecar, _ = await bench.sidecar(model.url)
        await added_to_first_token(model, sidecar)
        print(f"delay of the events of {streams} open streams, each with {1 / TICK_SECONDS:.0f} events a second")
        print("  direct:", await delays(model, streams))
        print("  through the sidecar:", await delays(sidecar, streams))
        other, _ = await bench.sidecar(model.url, "other")
        # The second is the control: it takes as much of the machine, and shares nothing else with the streams.
        for name, worker in (("it", sidecar), ("another sidecar", other)):
            await asyncio.sleep(10)  # Lets the last round's entries be written.
            reasons = Counter()
            busy = [asyncio.create_task(keep_busy(worker, reasons)) for _ in range(4)]
            print(f"  while {name} embeds, verifies and stores:", await delays(sidecar, streams), dict(reasons))
            for task in busy:
                task.cancel()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--streams", type=int, default=500)
    uvloop.run(main(parser.parse_args().streams))
