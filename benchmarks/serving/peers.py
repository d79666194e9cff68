"""The sidecar over HTTP and gRPC, beside GPTCache, the LiteLLM proxy's cache and a bare aiohttp server, in one run.

python -m benchmarks.serving.peers [--gptcache VENV] [--litellm VENV] [--workload ROWS.jsonl.gz]

Latencies are medians. Misses and hits in other words are the workload's, if one is given. The rest is synthetic.
"""

import argparse
import asyncio
import json
import os
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import grpc
import uvloop

from benchmarks.serving import world
from benchmarks.serving.rig import KEY, Server, rig
from benchmarks.serving.tally import observe, read_workload
from groundedcache import client
from tests.doubles.collector import Collector
from tests.harness import free_port

ROWS, REPEATS, FEWEST_TIMED = 160, 40, 10
PAUSE_SECONDS = 0.04
"""Before each timed request. A sidecar's work after a miss would otherwise be charged to the server that is next."""
LOAD_ROUNDS, LOAD_SECONDS, LOAD_CLIENTS = 5, 1.5, 16
LITELLM_DOWNLOADS = ("MODEL_COST_MAP", "ANTHROPIC_BETA_HEADERS", "AUTOROUTER_PRESETS", "BLOG_POSTS", "POLICY_TEMPLATES")
"""What the proxy would fetch from the internet, unless told to use its own copy."""


@dataclass
class GrpcServer(Server):
    stub: client.CacheServiceStub

    def prepare(self, row, scope=""):
        roles = {"user": client.Role.ROLE_USER, "assistant": client.Role.ROLE_ASSISTANT}
        history = [client.Turn(role=roles[turn["role"]], text=turn["content"]) for turn in row.get("history", ())]
        evidence = [client.Chunk(text=text) for text in row["evidence"]]
        query = client.Query(model="m", question=row["question"], evidence=evidence, history=history, tenant=scope)
        return client.AnswerRequest(query=query)

    async def ask(self, prepared):
        return (await self.stub.Answer(prepared, timeout=60)).text


class GptCacheServer(Server):
    async def reset(self, threshold=None):
        (await self.session.get(f"{self.url}/reset", params={"threshold": threshold} if threshold else {})).release()


async def gptcache(bench, model, venv):
    port, module = free_port(), "benchmarks.serving.gptcache_server"
    server = await bench.start([venv / "bin/python", "-m", module, port, model.url, bench.folder], port, "/reset")
    return GptCacheServer(**vars(server))


async def bare_grpc(bench):
    port = free_port()
    process = await asyncio.create_subprocess_exec(sys.executable, "-m", "benchmarks.serving.grpc_stub", str(port))
    bench.stack.push_async_callback(process.wait)
    bench.stack.callback(process.kill)
    channel = await bench.stack.enter_async_context(grpc.aio.insecure_channel(f"127.0.0.1:{port}"))
    await asyncio.wait_for(channel.channel_ready(), 60)
    return GrpcServer("", process.pid, bench.session, client.CacheServiceStub(channel))


async def contenders(bench, model, options):
    servers = {"Bare HTTP": await bench.stub(), "Bare gRPC": await bare_grpc(bench)}
    servers["HTTP"], _ = await bench.sidecar(model.url, "http")
    ours, sidecar = await bench.sidecar(model.url, "grpc")
    channel = await bench.stack.enter_async_context(grpc.aio.insecure_channel(sidecar.address))
    servers["gRPC"] = GrpcServer(**vars(ours), stub=client.CacheServiceStub(channel))
    collector = await bench.stack.enter_async_context(Collector())
    tracing = {"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url}
    servers["HTTP, traced"], _ = await bench.sidecar(model.url, "traced", tracing)
    if options.gptcache:
        servers["GPTCache"] = await gptcache(bench, model, options.gptcache)
    if options.litellm:
        servers["LiteLLM"] = await litellm(bench, model, options.litellm)
    await bench.session.post(f"{servers['Bare HTTP'].url}/say", json={"*": "ok"})
    return servers


async def litellm(bench, model, venv):
    upstream = {"model": "hosted_vllm/m", "api_base": f"{model.url}/v1", "api_key": "unused"}
    settings = {
        "model_list": [{"model_name": "m", "litellm_params": upstream}],
        "litellm_settings": {"cache": True, "cache_params": {"type": "local"}, "telemetry": False},
        "general_settings": {"master_key": KEY},
    }
    config, port = bench.folder / "litellm.yaml", free_port()
    config.write_text(json.dumps(settings))
    command = [venv / "bin/litellm", "--config", config, "--host", "127.0.0.1", "--port", port]
    offline = {f"LITELLM_LOCAL_{name}": "True" for name in LITELLM_DOWNLOADS}
    return await bench.start(command, port, "/health/liveliness", os.environ | offline)


async def timings(model, servers, rows, scope):
    """Gives each server's milliseconds by whether it hit. The servers are asked in turn, so noise hits them alike."""
    found = {name: {True: [], False: []} for name in servers}
    for row in rows:
        for name, server in servers.items():
            await asyncio.sleep(PAUSE_SECONDS)
            _, milliseconds, hit = await observe(model, server, row, scope)
            for outcome in (True, False) if name.startswith("Bare") else (hit,):
                found[name][outcome].append(milliseconds)
    return found


async def latencies(model, servers, rows):
    repeats = [world.row("any", item) for item in range(REPEATS)]
    retyped = [row | {"question": f"Could you tell me: {row['question']}"} for row in repeats]
    traffic = await timings(model, servers, rows, "traffic")
    await timings(model, servers, repeats, "repeats")
    cases = {
        "Exact hit": (await timings(model, servers, repeats, "repeats"), True),
        "Retyped hit": (await timings(model, servers, retyped, "repeats"), True),
        "Hit in other words": (traffic, True),
        "Miss": (traffic, False),
    }
    return {
        name: {
            case: f"{median(kept):.1f} ms" if len(kept := times[name][hit]) >= FEWEST_TIMED else "too few"
            for case, (times, hit) in cases.items()
        }
        for name in servers
    }


async def hits_per_cpu_second(server):
    requests, done = [server.prepare(world.row("any", item), "load") for item in range(LOAD_CLIENTS)], 0
    for prepared in requests:
        await server.ask(prepared)
    await asyncio.sleep(0.2)

    async def load(prepared):
        nonlocal done
        while time.monotonic() < deadline:
            await server.ask(prepared)
            done += 1

    before, deadline = server.cpu_seconds(), time.monotonic() + LOAD_SECONDS
    await asyncio.gather(*map(load, requests))
    return round(done / (server.cpu_seconds() - before))


async def main(options):
    made_up = [world.row("any", -1 - item, form=form) for item in range(REPEATS) for form in ("plain", "paraphrased")]
    rows = read_workload(options.workload)[:ROWS] if options.workload else made_up
    async with rig() as bench:
        model = await bench.stub()
        servers = await contenders(bench, model, options)
        table = await latencies(model, servers, rows)
        rounds = [{name: await hits_per_cpu_second(s) for name, s in servers.items()} for _ in range(LOAD_ROUNDS)]
        rates = {name: median(found[name] for found in rounds) for name in servers}
        better_peer = max(rates.get(name, 0) for name in ("GPTCache", "LiteLLM"))
        for name, server in servers.items():
            table[name]["Exact hits per CPU-second"] = f"{rates[name]:,}"
            if better_peer:
                table[name]["Times the better peer's"] = f"{rates[name] / better_peer:.3g}"
            table[name]["Resident memory"] = f"{server.mebibytes()} MiB"
    print(f"| | {' | '.join(table)} |\n" + "| --- " * (len(table) + 1) + "|")
    for figure in table["Bare HTTP"]:
        print(f"| {figure} |", " | ".join(str(column[figure]) for column in table.values()), "|")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--gptcache", type=Path, help="a virtual environment with GPTCache")
    parser.add_argument("--litellm", type=Path, help="a virtual environment with the LiteLLM proxy")
    parser.add_argument("--workload", type=Path, help="rows as tally.py describes them")
    uvloop.run(main(parser.parse_args()))
