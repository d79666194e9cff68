"""Starts the servers that the serving benchmarks compare, all on loopback, and measures them."""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import aiohttp
import psutil

from tests.harness import CHAT, Sidecar, eventually, free_port, policy, rag

KEY = "sk-benchmark"
HEADERS = {"authorization": f"Bearer {KEY}", "content-type": "application/json"}


def encoded(row, **fields):
    body = rag(row["question"], row["evidence"], **fields)
    body["messages"][1:1] = row.get("history", ())
    return json.dumps(body).encode()


@dataclass
class Server:
    url: str
    pid: int
    session: aiohttp.ClientSession

    def prepare(self, row, scope=""):
        return encoded(row, user=scope)

    async def ask(self, prepared):
        async with self.post(prepared) as response:
            response.raise_for_status()
            return json.loads(await response.read())["choices"][0]["message"]["content"]

    def post(self, data):
        return self.session.post(self.url + CHAT, data=data, headers=HEADERS)

    def cpu_seconds(self):
        return sum(sum(process.cpu_times()[:2]) for process in self._processes())

    def mebibytes(self):
        """Resident, with its child processes and its mapped files."""
        return sum(process.memory_info().rss for process in self._processes()) >> 20

    def _processes(self):
        process = psutil.Process(self.pid)
        return [process, *process.children(recursive=True)]


@dataclass
class Rig:
    stack: AsyncExitStack
    folder: Path
    session: aiohttp.ClientSession

    async def start(self, command, port, ready_path, env=None):
        log = self.stack.enter_context((self.folder / f"{port}.log").open("w+"))
        process = subprocess.Popen([*map(str, command)], stdout=log, stderr=log, env=env)  # noqa: ASYNC220
        self.stack.callback(process.wait)
        self.stack.callback(process.kill)
        url = f"http://127.0.0.1:{port}"

        async def ready():
            assert process.poll() is None, Path(log.name).read_text()[-2000:]  # noqa: ASYNC240
            with suppress(aiohttp.ClientError):
                return (await self.session.get(url + ready_path)).ok

        await eventually(ready, timeout=180)
        return Server(url, process.pid, self.session)

    async def stub(self):
        port = free_port()
        return await self.start([sys.executable, "-m", "benchmarks.serving.stub", port], port, "/v1/models")

    async def sidecar(self, upstream_url, name="sidecar", env=None, **spec):
        """Gives it as a Server, and as the tests' Sidecar."""
        sidecar = Sidecar(self.folder / name, env=env)
        self.stack.callback(sidecar.stop)
        await sidecar.start(policy(upstream_url, **spec))
        return Server(sidecar.url, sidecar.process.pid, self.session), sidecar


@asynccontextmanager
async def rig():
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), timeout=aiohttp.ClientTimeout(600))
        yield Rig(stack, folder, await stack.enter_async_context(session))


async def overloaded(sidecar):
    """How many requests have missed for want of CPU."""
    return int(await sidecar.metric("groundedcache_requests_total", reason="overloaded") or 0)


async def timed(call):
    """The result, and the milliseconds that it took."""
    started = time.perf_counter()
    return await call, (time.perf_counter() - started) * 1000
