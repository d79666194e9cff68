"""Sends whole threads of a workload to a real model, directly and through the cache, and prints every hit to be read.

    python -m benchmarks.real_answers URL WORKLOAD.jsonl.gz [--threads 6] [--max-tokens 300]

A thread is the rows with one `topic` or `accept`. Each hit is sent to the model as well, so the model sees just what it
would with no cache, and a miss is timed once for both.
"""

import argparse
import asyncio
import time
from pathlib import Path
from statistics import mean

from benchmarks.serving.rig import rig
from benchmarks.serving.tally import read_workload
from tests.harness import CHAT, rag

INSTRUCTION = "\nAnswer the user's question from the sources above, in two or three sentences."


def thread_of(row):
    return row.get("topic") or row["accept"][0]


async def ask(session, url, body):
    """Gives the seconds, the tokens, the headers and the text."""
    started = time.perf_counter()
    async with session.post(url + CHAT, json=body, raise_for_status=True) as response:
        reply = await response.json()
    text = reply["choices"][0]["message"]["content"]
    return time.perf_counter() - started, reply["usage"]["total_tokens"], response.headers, text


async def main(args):
    rows = read_workload(args.workload)
    threads = list(dict.fromkeys(map(thread_of, rows)))[: args.threads]
    direct, cached, made, hits = [], [], {}, 0
    async with rig() as bench:
        cache, sidecar = await bench.sidecar(args.url)
        model = (await sidecar.request("GET", "/v1/models")).json["data"][0]["id"]
        for row in (row for row in rows if thread_of(row) in threads):
            body = rag(row["question"], row["evidence"], model=model, temperature=0, max_tokens=args.max_tokens)
            body["messages"][0]["content"] += INSTRUCTION
            seconds, tokens, headers, text = await ask(bench.session, cache.url, body)
            print(f"{seconds:.2f} s, {headers['x-groundedcache-reason']}: {row['question']}\n    {text!r}", flush=True)
            is_hit, entry = headers["x-groundedcache"] == "hit", headers.get("x-groundedcache-entry")
            cached.append((seconds, 0 if is_hit else tokens))
            if is_hit:
                hits += 1
                seconds, tokens, _, text = await ask(bench.session, args.url, body)
                print(f"    made for: {made[entry]}\n    fresh: {text!r}")
            direct.append((seconds, tokens))
            made.setdefault(entry, row["question"])
    print(f"| {len(cached)} requests | Hits | Mean latency | Tokens at the model |\n| --- | --- | --- | --- |")
    for name, count, calls in (("No cache", 0, direct), ("Through the sidecar", hits, cached)):
        seconds, tokens = zip(*calls, strict=True)
        print(f"| {name} | {count} | {mean(seconds):.1f} s | {sum(tokens):,} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("url")
    parser.add_argument("workload", type=Path)
    parser.add_argument("--threads", type=int, default=6)
    parser.add_argument("--max-tokens", type=int, default=300)
    asyncio.run(main(parser.parse_args()))
