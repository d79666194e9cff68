"""The demo starts the servers that it needs, waits for them, and ends them."""

import asyncio
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import aiohttp
from click import ClickException

START_SECONDS = 1800
"""A first start downloads models."""
STOP_SECONDS = 20


def free_port() -> int:
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        port: int = listener.getsockname()[1]
        return port


@asynccontextmanager
async def running(name: str, command: Sequence[object], ready_url: str, folder: Path) -> AsyncIterator[None]:
    log = folder / f"{name}.log"
    with log.open("wb") as output:
        process = await asyncio.create_subprocess_exec(*map(str, command), stdout=output, stderr=output)
    try:
        if not await _became_ready(process, ready_url):
            tail = log.read_text(errors="replace")[-2000:]
            raise ClickException(f"{name} did not start. The end of its log:\n{tail}")
        yield
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
            try:
                await asyncio.wait_for(process.wait(), STOP_SECONDS)
            except TimeoutError:
                process.kill()


async def _became_ready(process: asyncio.subprocess.Process, url: str) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(START_SECONDS), aiohttp.ClientSession() as session:
            while process.returncode is None:
                with suppress(aiohttp.ClientError):
                    async with session.get(url) as response:
                        if response.ok:
                            return True
                await asyncio.sleep(0.1)
    return False
