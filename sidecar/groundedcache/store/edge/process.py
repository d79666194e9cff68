"""The sidecar runs and calls its worker from here, and finds out after a crash whether a shard is damaged."""

import asyncio
import errno
import os
import pickle
import signal
import socket
import sys
import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from groundedcache.store.backend import StoreError
from groundedcache.store.edge import LENGTH, Failure, frame
from groundedcache.store.edge.limits import Bounds

_MAX_WAITING = 4096
EXIT_SECONDS, _TRIAL_SECONDS = 5.0, 300.0
_NOT_DAMAGE = (errno.ENOSPC, errno.EDQUOT, errno.EIO, errno.EROFS, errno.EACCES, errno.EMFILE, errno.ENOMEM)


class WorkerProcess:
    def __init__(
        self, process: asyncio.subprocess.Process, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        self._process, self._writer = process, writer
        self._waiting: deque[asyncio.Future[Any]] = deque()
        self._progress = 0.0
        self.ended = asyncio.create_task(self._read(reader))
        """This gives the cause when the worker is gone."""

    @classmethod
    async def start(cls, lock: int) -> Self:
        """The worker inherits the folder's lock, so that it holds until both processes are gone."""
        ours, theirs = socket.socketpair()
        with theirs:
            program = [sys.executable, "-P", "-m", "groundedcache.store.edge.worker", str(theirs.fileno())]
            try:
                process = await asyncio.create_subprocess_exec(
                    *program, stdin=asyncio.subprocess.DEVNULL, pass_fds=(theirs.fileno(), lock)
                )
            except BaseException:
                ours.close()
                raise
        return cls(process, *await asyncio.open_unix_connection(sock=ours))

    @property
    def silence(self) -> float:
        """Returns the seconds for which calls have waited with no answer to any."""
        return time.monotonic() - self._progress if self._waiting else 0.0

    async def ask(self, message: object, timeout: float) -> Any:
        if self.ended.done():
            raise StoreError("the embedded store is restarting")
        if self.silence > timeout or len(self._waiting) >= _MAX_WAITING:
            raise StoreError("the embedded store is too busy")
        if not self._waiting:
            self._progress = time.monotonic()
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append(answer)
        self._writer.write(frame(message))
        try:
            async with asyncio.timeout(timeout):
                result = await answer
        except TimeoutError:
            raise StoreError("the embedded store did not answer in time") from None
        if isinstance(result, StoreError):
            raise result
        return result

    async def stop(self, patience: float) -> int:
        """Lets it finish its calls and close its files, then kills it. Returns its exit code."""
        with suppress(OSError, RuntimeError):
            self._writer.write_eof()
        try:
            await asyncio.wait_for(self._process.wait(), patience)
        except TimeoutError:
            with suppress(ProcessLookupError):
                self._process.kill()
        await asyncio.wait([self.ended])
        self._writer.close()
        return await self._process.wait()

    async def _read(self, reader: asyncio.StreamReader) -> str:
        cause = "its worker ended"
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while True:
                (length,) = LENGTH.unpack(await reader.readexactly(LENGTH.size))
                result = pickle.loads(await reader.readexactly(length))
                if isinstance(result, Failure):
                    cause = str(result)
                    break
                self._progress = time.monotonic()
                self._answer(result)
        while self._waiting:
            self._answer(StoreError(f"the embedded store failed: {cause}"))
        return cause

    def _answer(self, result: object) -> None:
        answer = self._waiting.popleft()
        if not answer.done():
            answer.set_result(result)


def is_crash(code: int, cause: str) -> bool:
    """Tells whether a worker ended in a way that damage can explain. One that hangs is killed, which is no crash."""
    return code not in (0, -signal.SIGKILL) and not any(os.strerror(number) in cause for number in _NOT_DAMAGE)


async def is_damaged(shard: Path, dimensions: int, limits: Bounds, lock: int) -> bool:
    """A full or failing volume, a lack of memory and a bug all end a worker as damage does, so this is a trial.

    In each of two new workers, the volume must have room, give back every byte and take a new shard, or this raises
    StoreError. The shard must then crash the worker that reads it through.
    """
    for _ in range(2):
        worker = await WorkerProcess.start(lock)
        try:
            await worker.ask(("test_volume", (shard.parent, dimensions, limits)), _TRIAL_SECONDS)
            try:
                await worker.ask(("read_through", (shard, dimensions)), _TRIAL_SECONDS)
                return False
            except StoreError as error:
                if not is_crash(await worker.stop(EXIT_SECONDS), str(error)):
                    return False
        finally:
            await worker.stop(0)
    return True
