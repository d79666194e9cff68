"""Mean latency on a real vLLM, with and without the cache, when half the questions are repeated or reworded.

python -m benchmarks.serving.vllm_trace URL [--questions 12]

The two runs have their own `cache_salt`, so vLLM's prefix cache helps each alike and neither warms the other. That
cache makes a repeat cheap even without ours. Start vLLM with --no-enable-prefix-caching to see a server so busy that
a prompt has left the prefix cache by the time that it comes again.
"""

import argparse
import random
import secrets
from collections import defaultdict
from statistics import mean, median

import uvloop

from benchmarks.serving import world
from benchmarks.serving.rig import Server, encoded, rig, timed


def trace(questions):
    """Each question is asked once, and later again: as it was, with courtesy, or paraphrased, in equal shares."""
    order = random.Random(0).sample([*range(questions)] * 2, questions * 2)
    forms = list(world.FORMS)
    for position, item in enumerate(order):
        row = world.row("any", item, form=forms[item % 3] if item in order[:position] else "plain")
        yield {**row, "evidence": row["evidence"][:2]}


async def main(url, questions):
    async with rig() as bench:
        model = (await (await bench.session.get(f"{url}/v1/models")).json())["data"][0]["id"]
        servers = {"no cache": Server(url, 0, bench.session), "cache": (await bench.sidecar(url))[0]}
        salts, times = {name: secrets.token_hex(8) for name in servers}, defaultdict(list)

        async def ask(name, row):
            data = encoded(row, model=model, temperature=0, max_tokens=128, cache_salt=salts[name])
            async with servers[name].post(data) as response:
                response.raise_for_status()
                await response.read()
                return response.headers.get("x-groundedcache-reason", "").partition(";")[0]

        for row in trace(questions):
            for name in servers:
                reason, milliseconds = await timed(ask(name, row))
                times[name].append(milliseconds)
                if reason:
                    times[f"  {reason}"].append(milliseconds)
    for name, found in times.items():
        print(f"{name:20} {len(found):3} requests, mean {mean(found):8.1f} ms, median {median(found):8.1f} ms")
    print(f"{model}: mean latency is {mean(times['no cache']) / mean(times['cache']):.2f}x better with the cache")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    parser.add_argument("--questions", type=int, default=12)
    options = parser.parse_args()
    uvloop.run(main(options.url, options.questions))
