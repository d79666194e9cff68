"""Sends whole threads of a workload to a real model, directly and through the cache, and prints every hit to be read.

    python -m benchmarks.real_answers URL WORKLOAD.jsonl.gz [--threads 6] [--audit]

A thread is the rows with one `topic` or `accept`. Each hit is sent to the model as well, so the model sees just what it
would with no cache, and a miss is timed once for both. `--audit` instead asks at temperature 0.7, audits every hit, and
prints what the audit reports.
"""

import argparse
import asyncio
import gzip
import json
import tempfile
import time
from pathlib import Path
from statistics import mean

import aiohttp

from tests.harness import CHAT, Sidecar, eventually, policy, rag

INSTRUCTION = "\nAnswer the user's question from the sources above, in two or three sentences."


def thread_of(row):
    return row.get("topic") or row["accept"][0]


async def timed(session, url, body):
    started = time.perf_counter()
    async with session.post(url + CHAT, json=body) as response:
        choice = (await response.json())["choices"][0]
    return time.perf_counter() - started, response.headers, choice


async def main(args, folder):
    with gzip.open(args.workload, "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    threads = list(dict.fromkeys(thread_of(row) for row in rows))[: args.threads]
    cache = await Sidecar(folder).start(policy(args.url, audit={"sampleRate": int(args.audit)}))
    direct, cached, made, hits = [], [], {}, 0
    try:
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=1200), raise_for_status=True) as session:
            model = (await cache.request("GET", "/v1/models")).json["data"][0]["id"]
            fields = {"model": model, "temperature": 0.7 if args.audit else 0, "max_tokens": 300}
            for row in (row for row in rows if thread_of(row) in threads):
                body = rag(row["question"], row["evidence"], **fields)
                body["messages"][0]["content"] += INSTRUCTION
                seconds, headers, choice = await timed(session, cache.url, body)
                cached.append(seconds)
                print(
                    f"{seconds:.2f} s, {headers['x-groundedcache-reason']}, {choice['finish_reason']}:", row["question"]
                )
                if is_hit := headers["x-groundedcache"] == "hit":
                    hits += 1
                    print(f"    made for: {made[headers['x-groundedcache-entry']]}")
                print(f"    {choice['message']['content']!r}")
                if is_hit and args.audit:
                    await audited(args.url)
                elif is_hit:
                    seconds, _, choice = await timed(session, args.url, body)
                    print(f"    fresh: {choice['message']['content']!r}")
                direct.append(seconds)
                made.setdefault(headers["x-groundedcache-entry"], row["question"])
        print(f"{hits} hits in {len(cached)}")
        if not args.audit:
            print(f"mean {mean(cached):.2f} s, and {mean(direct):.2f} s with no cache")
        metrics = (await cache.request("GET", "/metrics")).raw.decode().splitlines()
        print(
            *(line for line in metrics if line.startswith(REPORTED)), f"{cache.log.count('evicted')} evicted", sep="\n"
        )
    finally:
        cache.stop()


async def audited(url):
    """Waits for the model to fall idle, since a sample that finds the audit busy is skipped."""

    async def idle():
        async with aiohttp.ClientSession() as session, session.get(f"{url}/metrics") as response:
            running = [
                line for line in (await response.text()).splitlines() if line.startswith("vllm:num_requests_running")
            ]
        return all(line.endswith(" 0.0") for line in running)

    for _ in range(2):
        await asyncio.sleep(3)
        await eventually(idle, timeout=600)


REPORTED = tuple(f"groundedcache_{name}" for name in ("audit_samples", "self_dis", "excess", "lower_confidence"))

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("url")
    parser.add_argument("workload", type=Path)
    parser.add_argument("--threads", type=int, default=6)
    parser.add_argument("--audit", action="store_true")
    with tempfile.TemporaryDirectory() as name:
        asyncio.run(main(parser.parse_args(), Path(name)))
