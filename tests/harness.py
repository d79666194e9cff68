"""Runs the real `groundedcache serve` in a process of its own, and calls it as an app would."""

import asyncio
import inspect
import json
import os
import socket
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle, islice

import aiohttp
import grpc
import yaml
from prometheus_client.parser import text_string_to_metric_families

from groundedcache.client import CacheServiceStub, GetStatusRequest, bearer

CHAT, MESSAGES = "/v1/chat/completions", "/v1/messages"
API = "groundedcache.io/v1alpha1"
_PORT_BLOCK = 1000
_OUTAGES = ("Store", "PurgePending", "EpochUnsettled", "CorpusUnavailable", "Judge")
"""The faults that come and go with a server, and so do not show that an edit has been read."""


def policy(upstream_url, name="chat", **spec):
    """Audits are off unless asked for, so that the model sees only what the test sends."""
    spec = {"audit": {"sampleRate": 0}, **spec, "upstream": {"url": upstream_url, **spec.get("upstream", {})}}
    return {"apiVersion": API, "kind": "GroundedCachePolicy", "metadata": {"name": name}, "spec": spec}


def prefix(name, config_maps, **spec):
    spec = {"policyRef": {"name": "chat"}, "source": {"configMaps": config_maps}, **spec}
    return {"apiVersion": API, "kind": "CapcPrefix", "metadata": {"name": name}, "spec": spec}


def config_map(name, data):
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}, "data": data}


def secret(data, name="chat-cache"):
    return {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name}, "stringData": data}


def rag(question, evidence, **fields):
    sources = "\n".join(f'<source id="{n}">{text}</source>' for n, text in enumerate(evidence, 1))
    system = {"role": "system", "content": f"Use the sources.\n<context>\n{sources}\n</context>"}
    return {"model": "m", "messages": [system, {"role": "user", "content": question}], **fields}


def _own_ports():
    """A block that this process claims by holding its first port, so that suites can run side by side."""
    for first in range(20_000, 30_000, _PORT_BLOCK):
        with suppress(OSError), socket.create_server(("127.0.0.1", first)):
            yield from cycle(range(first + 1, first + _PORT_BLOCK))


_PORTS = _own_ports()


def free_port():
    """It stays free until it is used. One that the kernel chose might be given to another socket meanwhile."""
    for port in islice(_PORTS, _PORT_BLOCK):
        with suppress(OSError), socket.socket() as listener:
            listener.bind(("127.0.0.1", port))
            return port
    raise OSError("no port from 20000 to 29999 is free for the tests")


async def eventually(check, timeout=30):
    """The first true value of `check()`, which may be a coroutine function."""
    async with asyncio.timeout(timeout):
        while True:
            value = check()
            if value := await value if inspect.isawaitable(value) else value:
                return value
            await asyncio.sleep(0.03)


@dataclass
class Reply:
    status: int
    headers: object
    raw: bytes

    @property
    def outcome(self):
        return self.headers.get("x-groundedcache")

    @property
    def reason(self):
        return self.headers["x-groundedcache-reason"].partition(";")[0]

    @property
    def json(self):
        return json.loads(self.raw)

    @property
    def text(self):
        """The answer, in either protocol, plain or streamed."""
        if "event-stream" not in self.headers["content-type"]:
            body = self.json
            if "choices" in body:
                return body["choices"][0]["message"]["content"]
            return "".join(block.get("text", "") for block in body["content"])
        events = [json.loads(line[5:]) for line in self.raw.splitlines() if line.startswith(b"data: {")]
        deltas = [choice.get("delta", {}) for event in events for choice in event.get("choices", [event])]
        return "".join(delta.get("content") or delta.get("text") or "" for delta in deltas)


class Sidecar:
    def __init__(self, folder, *flags, env=None):
        """It follows `folder/manifests.yaml`, unless the flags have --bundle-dir."""
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.data_dir, self.manifests = folder, folder / "data", folder / "manifests.yaml"
        self.flags = [*flags] if "--bundle-dir" in flags else ["-f", self.manifests, *flags]
        self.env = {k: v for k, v in os.environ.items() if not k.startswith("OTEL_")} | (env or {})
        self.http_port, self.grpc_port, self.status_port = free_port(), free_port(), free_port()
        self.url, self.address = f"http://127.0.0.1:{self.http_port}", f"127.0.0.1:{self.grpc_port}"
        self.process = None

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def write(self, *manifests):
        draft = self.folder / "draft"
        draft.write_text(yaml.dump_all(manifests, Dumper=yaml.CSafeDumper, allow_unicode=True), "utf-8")
        draft.replace(self.manifests)

    async def apply(self, *manifests):
        """Writes manifests that differ from the last, and waits until the bundle or their faults have changed."""

        async def state():
            status = await self.status()
            return status.bundle, [fault.message for fault in status.faults if not fault.reason.startswith(_OUTAGES)]

        async def changed():
            return await state() != before

        before = await state()
        self.write(*manifests)
        await eventually(changed)

    async def start(self, *manifests):
        if manifests:
            self.write(*manifests)
        self._spawn()

        async def ready():
            assert self.process.poll() is None, self.log
            with suppress(grpc.RpcError):
                return await self.status() is not None

        await eventually(ready, timeout=240)  # The first start on a machine downloads the models.
        return self

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.terminate()
            try:
                self.process.wait(20)
            except subprocess.TimeoutExpired:
                self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    async def request(self, method, path, headers=None, **options):
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=120)) as session,
            session.request(method, self.url + path, headers=headers, **options) as response,
        ):
            return Reply(response.status, response.headers, await response.read())

    async def ask(self, body, path=CHAT, key="k1", headers=None):
        sent = {"authorization": f"Bearer {key}"} if key else {}
        if path == MESSAGES:
            sent["anthropic-version"] = "2026-10-21"
        return await self.request("POST", path, sent | (headers or {}), json=body)

    async def rpc(self, method, request, token=None, metadata=(), address=None):
        """A gRPC call by its name. StreamAnswer gives a list."""
        async with grpc.aio.insecure_channel(address or self.address, [("grpc.use_local_subchannel_pool", 1)]) as link:
            metadata = (*metadata, *(bearer(token) if token else ()))
            call = getattr(CacheServiceStub(link), method)(request, metadata=metadata, timeout=120)
            return [message async for message in call] if method == "StreamAnswer" else await call

    async def status(self):
        return await self.rpc("GetStatus", GetStatusRequest(), address=f"127.0.0.1:{self.status_port}")

    async def tokens_saved(self):
        totals = (await self.status()).totals
        return sum(saved.input_tokens + saved.output_tokens for saved in (totals.served, totals.shadow))

    async def faults(self):
        return {fault.reason: fault.message for fault in (await self.status()).faults}

    async def metric(self, name, **labels):
        """The sum of the samples with these labels, or None if there are none."""
        families = text_string_to_metric_families((await self.request("GET", "/metrics")).raw.decode())
        found = [s.value for f in families for s in f.samples if s.name == name and labels.items() <= s.labels.items()]
        return sum(found) if found else None

    def _spawn(self):
        ports = ["--http-port", self.http_port, "--grpc-port", self.grpc_port, "--status-port", self.status_port]
        command = [sys.executable, "-m", "groundedcache", "serve", *self.flags, "--data-dir", self.data_dir, *ports]
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(list(map(str, command)), stdout=log, stderr=log, env=self.env)
