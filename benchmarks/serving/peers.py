"""The sidecar over HTTP and gRPC, beside GPTCache, the LiteLLM proxy's cache and a bare aiohttp server, in one run.

python -m benchmarks.serving.peers [--gptcache VENV] [--litellm VENV] [--workload TRACE.jsonl.gz ...]

Without workloads the requests are synthetic. Their questions are much alike, which is hard on a similarity cache.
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
from benchmarks.serving.tally import observe, read_workloads, right_and_wrong
from groundedcache import client
from tests.doubles.collector import Collector
from tests.harness import free_port

ROWS = 100
"""LiteLLM's local cache holds 200 entries."""
PAUSE_SECONDS = 0.1
"""Before each timed request. A sidecar's work after a miss would otherwise be charged to the server that is next."""
LOAD_SECONDS, LOAD_CLIENTS = 5, 16
LITELLM_DOWNLOADS = ("MODEL_COST_MAP", "ANTHROPIC_BETA_HEADERS", "AUTOROUTER_PRESETS", "BLOG_POSTS", "POLICY_TEMPLATES")
"""What the proxy would fetch from the internet, unless told to use its own copy."""
PHASES = {"miss": "{}", "exact hit": "{}", "retyped hit": "Could you tell me: {}"}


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
    servers = {"bare aiohttp": await bench.stub(), "bare gRPC": await bare_grpc(bench)}
    servers["ours, HTTP"], _ = await bench.sidecar(model.url, "http")
    ours, sidecar = await bench.sidecar(model.url, "grpc")
    channel = await bench.stack.enter_async_context(grpc.aio.insecure_channel(sidecar.address))
    servers["ours, gRPC"] = GrpcServer(**vars(ours), stub=client.CacheServiceStub(channel))
    collector = await bench.stack.enter_async_context(Collector())
    tracing = {"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url}
    servers["ours, HTTP, traced"], _ = await bench.sidecar(model.url, "traced", tracing)
    if options.gptcache:
        servers["GPTCache"] = await gptcache(bench, model, options.gptcache)
    if options.litellm:
        servers["LiteLLM"] = await litellm(bench, model, options.litellm)
    await bench.session.post(f"{servers['bare aiohttp'].url}/say", json={"reply": "ok"})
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


async def latencies(model, servers, rows):
    """The servers are asked in turn, so that noise hits them alike."""
    found = {name: {} for name in servers}
    for phase, form in PHASES.items():
        times = {name: [] for name in servers}
        for row in rows:
            for name, server in servers.items():
                await asyncio.sleep(PAUSE_SECONDS)
                asked = {**row, "question": form.format(row["question"])}
                _, milliseconds, hit = await observe(model, server, asked, "latency")
                if hit == (phase != "miss") or name.startswith("bare"):
                    times[name].append(milliseconds)
        for name, kept in times.items():
            ratio = len(kept) >= 10 and median(kept) / median(times["bare aiohttp"])
            found[name][phase] = f"{median(kept):.2f} ms ({ratio:.1f}x)" if ratio else "none"
    return found


async def hits_per_cpu_second(server, rows):
    requests, done = [server.prepare(row, "load") for row in rows[:LOAD_CLIENTS]], 0
    for prepared in requests:
        await server.ask(prepared)
    await asyncio.sleep(0.5)

    async def load(prepared):
        nonlocal done
        while time.monotonic() < deadline:
            await server.ask(prepared)
            done += 1

    before, deadline = server.cpu_seconds(), time.monotonic() + LOAD_SECONDS
    await asyncio.gather(*map(load, requests))
    return round(done / (server.cpu_seconds() - before))


def workloads(paths):
    if paths:
        return read_workloads(paths)
    primes = [world.row("prime", item) for item in range(ROWS)]
    return {
        "retyped": primes + [world.row("hit", item, form="courteous") for item in range(ROWS)],
        "look-alike": primes + [world.row("miss", item, "price") for item in range(ROWS)],
        "edited": primes + [world.row("miss", item, edition=1) for item in range(ROWS)],
    }


async def main(options):
    traces = workloads(options.workload)
    rows = [row for row in next(iter(traces.values())) if row["expect"] == "prime"][:ROWS]
    async with rig() as bench:
        model = await bench.stub()
        servers = await contenders(bench, model, options)
        table = await latencies(model, servers, rows)
        for name, server in servers.items():
            table[name]["hits per CPU-second"] = await hits_per_cpu_second(server, rows)
            table[name]["MiB"] = server.mebibytes()
            for scope, trace in traces.items():
                if isinstance(server, GptCacheServer):
                    await server.reset()
                counts = () if name.startswith("bare") else await right_and_wrong(model, server, scope, trace)
                table[name][scope] = " / ".join(map(str, counts))
            table[name]["MiB after the workloads"] = server.mebibytes()
    print("Latencies are medians, beside the bare server's. Each workload gives right / wrong hits.\n")
    print("| |", " | ".join(table), "|\n|", "--- | " * (len(table) + 1))
    for figure in table["bare aiohttp"]:
        print(f"| {figure} |", " | ".join(str(column[figure]) for column in table.values()), "|")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--gptcache", type=Path, help="a virtual environment with GPTCache")
    parser.add_argument("--litellm", type=Path, help="a virtual environment with the LiteLLM proxy")
    parser.add_argument("--workload", type=Path, nargs="*", help="gzipped traces; latency uses the first one's primes")
    uvloop.run(main(parser.parse_args()))
