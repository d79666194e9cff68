"""The rate of requests up to which the scorer keeps up, with the sidecar and its store on one core. It needs Linux.

python -m benchmarks.serving.throughput WORKLOAD.jsonl.gz [--rates 50 100 200]

The workload is sent at a steady rate, whatever the replies do. Each rate gets a new sidecar, which remembers nothing.
"""

import argparse
import asyncio
import os
import time
from pathlib import Path
from statistics import quantiles

import uvloop

from benchmarks.serving import world
from benchmarks.serving.rig import encoded, overloaded, rig, timed
from benchmarks.serving.tally import read_workload

OWN_CORE, *OTHER_CORES = os.sched_getaffinity(0)


async def at_rate(rows, rate):
    async with rig() as bench:
        os.sched_setaffinity(0, OTHER_CORES)
        model = await bench.stub()
        await bench.session.post(f"{model.url}/say", json={row["question"]: row["reply"] for row in rows})
        os.sched_setaffinity(0, [OWN_CORE])  # A process inherits its parent's cores.
        server, sidecar = await bench.sidecar(model.url)
        os.sched_setaffinity(0, OTHER_CORES)
        for form in world.FORMS:  # This loads the models.
            await server.ask(encoded(world.row("any", 0, form=form)))
            await asyncio.sleep(1)

        async def ask(number, data):
            await asyncio.sleep(started + number / rate - time.monotonic())
            return await timed(outcome(data))

        async def outcome(data):
            async with server.post(data) as response:
                response.raise_for_status()
                await response.read()
                return response.headers["x-groundedcache"]

        bodies, shed, cpu = [*map(encoded, rows)], await overloaded(sidecar), server.cpu_seconds()
        started = time.monotonic()
        outcomes, times = zip(*await asyncio.gather(*map(ask, range(len(rows)), bodies)), strict=True)
        busy = (server.cpu_seconds() - cpu) / (time.monotonic() - started)
        shed, slowest = await overloaded(sidecar) - shed, quantiles(times, n=20)[-1]
        print(f"| {rate} | {outcomes.count('hit')} | {shed} | {busy:.0%} | {slowest:.0f} ms |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("workload", type=Path)
    parser.add_argument("--rates", type=int, nargs="+", default=[25, 50, 75, 100, 150])
    options = parser.parse_args()
    print("| Requests a second | Hits | `overloaded` | Core in use | 95th percentile |\n" + "| --- " * 5 + "|")
    for each in options.rates:
        uvloop.run(at_rate(read_workload(options.workload), each))
