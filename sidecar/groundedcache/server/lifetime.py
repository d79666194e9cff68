"""A sidecar's process tunes the interpreter, starts its parts, and stops them in the reverse order."""

import asyncio
import ctypes
import gc
import logging
import platform
import resource
import signal
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from groundedcache.answers.pod_policy import Pod
from groundedcache.server.core import SidecarCore
from groundedcache.server.listeners import Listeners, Ports
from groundedcache.state.loading import Loaded, Loader
from groundedcache.telemetry import tracing

log = logging.getLogger(__name__)

SWITCH_SECONDS = 0.0002
"""A busy thread may keep the interpreter this long from the event loop, which asks again after every system call.
At Python's own 5 ms, a hit beside any background work takes many times as long."""
COLLECTION_GAP_SECONDS = 10
OPEN_FILES = 2**16
"""An open request may hold two sockets and a file, and a container may start with a limit of 1,024."""
_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8
_GLIBC_SETTINGS = {_TRIM_THRESHOLD: 8 * 2**20, _MMAP_THRESHOLD: 2**20, _ARENA_MAX: 2}


async def run(source: Loader, seen: object, settings: Loaded, pod: Pod, ports: Ports, data_dir: Path) -> None:
    """Serves until SIGTERM or SIGINT, then finishes the open requests. `seen` is the stamps of `settings`' files."""
    _keep_heaps_small()
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):  # macOS has a lower ceiling than it reports.
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, OPEN_FILES)), hard))
    async with AsyncExitStack() as stack:
        stack.callback(tracing.shutdown)
        sidecar = SidecarCore(pod, data_dir)
        stack.push_async_callback(sidecar.close)
        await sidecar.apply(settings)
        await sidecar.fit_to_model(source)
        listeners = Listeners(sidecar, ports, data_dir)
        stack.push_async_callback(listeners.stop)
        stop = asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
        gc.freeze()  # What start-up made lives for ever, and a full collection over it would stall every stream.
        stack.enter_context(rare_full_collections(COLLECTION_GAP_SECONDS))
        sys.setswitchinterval(SWITCH_SECONDS)
        await listeners.start()
        log.info("serving HTTP on %s:%d and gRPC on port %d", ports.host, ports.http, ports.grpc)
        sidecar.runtime.start("follow", partial(sidecar.follow, source, seen, listeners.follow_policy))
        stack.callback(sidecar.runtime.start, "follow", None)
        await stop.wait()
        log.info("finishing the open requests")


def _keep_heaps_small() -> None:
    """Makes the C library give memory back. Call it before threads start.

    Once glibc has freed one large block, it serves blocks of that size from heaps that seldom shrink, and it gives
    each thread a heap of its own. After a few large bodies the process would hold hundreds of unused megabytes.
    """
    if platform.libc_ver()[0] == "glibc":
        for setting in _GLIBC_SETTINGS.items():
            ctypes.CDLL(None).mallopt(*setting)


@contextmanager
def rare_full_collections(gap: float) -> Iterator[None]:
    """A full collection stops every thread, and Python would start one for every second large body that is parsed."""
    loop, usual = asyncio.get_running_loop(), gc.get_threshold()

    def postpone_next(phase: str, about: dict[str, int]) -> None:
        if about["generation"] == 2 and phase == "stop":
            gc.set_threshold(usual[0], usual[1], 2**30)
            loop.call_soon_threadsafe(loop.call_later, gap, gc.set_threshold, *usual)

    gc.callbacks.append(postpone_next)
    try:
        yield
    finally:
        gc.callbacks.remove(postpone_next)
        gc.set_threshold(*usual)
