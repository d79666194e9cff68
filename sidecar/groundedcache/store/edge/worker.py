"""The worker answers calls in order, does upkeep between them, and ends when the sidecar is gone."""

import ctypes
import mmap
import pickle
import selectors
import shutil
import signal
import socket
import sys
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any

from groundedcache.store.backend import StoreError
from groundedcache.store.edge import LENGTH, Failure, frame
from groundedcache.store.edge.engine import Engine
from groundedcache.store.edge.limits import MIB, Bounds
from groundedcache.store.edge.shard import Shard

_TURNS_BETWEEN_RELEASES = 32
_MAX_MAPPED = 64 * MIB
_MADV_PAGEOUT = 21


def main() -> None:
    # A signal to the whole process group must leave the store up while the sidecar finishes its requests.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    channel = socket.socket(fileno=int(sys.argv[1]))
    try:
        with suppress(EOFError, ConnectionError):
            while True:
                action, arguments = _receive(channel)
                if action == "open":
                    with closing(Engine(*arguments)) as engine:
                        channel.sendall(frame(None))
                        _serve(channel, engine)
                (_test_volume if action == "test_volume" else _read_through)(*arguments)
                channel.sendall(frame(None))
    except BaseException as error:  # A panic in Edge is no Exception.
        with suppress(ConnectionError):
            channel.sendall(frame(Failure(str(error)[:300])))
        sys.exit(1)


def _serve(channel: socket.socket, engine: Engine) -> None:
    """Any error but a StoreError ends the worker."""
    selector = selectors.DefaultSelector()
    selector.register(channel, selectors.EVENT_READ)
    for turn in count():
        if turn % _TURNS_BETWEEN_RELEASES == 0:
            release_pages()
        if not selector.select(engine.next_step()):
            engine.step()
            continue
        method, arguments = _receive(channel)
        try:
            result = getattr(engine, method)(*arguments)
        except StoreError as refusal:
            result = refusal
        channel.sendall(frame(result))
        if engine.is_starved:
            engine.step()


def _test_volume(folder: Path, dimensions: int, limits: Bounds) -> None:
    """Raises unless the volume has room, every file on it can be read and written, and a new shard works."""
    if shutil.disk_usage(folder).free < limits.reserve:
        raise StoreError("its volume is full")
    for path in folder.rglob("*"):
        if path.is_file():
            with path.open("r+b") as file:
                while file.read(MIB):
                    pass
    control = folder / "control.old"
    shutil.rmtree(control, ignore_errors=True)
    Shard.create(control, dimensions)
    _read_through(control, dimensions)
    shutil.rmtree(control)


def _read_through(path: Path, dimensions: int) -> None:
    with closing(Shard(path)) as shard:
        for _ in shard.exercise(dimensions):
            release_pages()


def release_pages() -> None:
    """Unmaps the store's files on Linux, because Edge leaves mapped every page that it has touched.

    The pages stay in the kernel's page cache, which gives them up first when the pod nears its limit.
    """
    if sys.platform != "linux" or int(Path("/proc/self/statm").read_text().split()[2]) * mmap.PAGESIZE < _MAX_MAPPED:
        return
    madvise = ctypes.CDLL(None).madvise
    for line in Path("/proc/self/maps").read_bytes().splitlines():
        addresses, permissions, _ = line.split(maxsplit=2)
        if permissions.endswith(b"s") and b"/shard-" in line:
            start, end = (int(address, 16) for address in addresses.split(b"-"))
            # Another thread maps and unmaps the log, so that gets the advice that is harmless at any address.
            advice = _MADV_PAGEOUT if b"/wal/" in line else mmap.MADV_DONTNEED
            madvise(ctypes.c_void_p(start), ctypes.c_size_t(end - start), advice)


def _receive(channel: socket.socket) -> Any:
    (length,) = LENGTH.unpack(_read(channel, LENGTH.size))
    return pickle.loads(_read(channel, length))


def _read(channel: socket.socket, size: int) -> bytes:
    data = b""
    while len(data) < size:
        if not (more := channel.recv(size - len(data), socket.MSG_WAITALL)):
            raise EOFError
        data += more
    return data


if __name__ == "__main__":
    main()
