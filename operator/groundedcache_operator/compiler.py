"""Each prefix is compiled in a process of its own, so that it holds up nothing else and its memory goes back."""

import asyncio
import pickle
import sys
from collections.abc import Callable
from subprocess import PIPE
from typing import cast

from groundedcache.bundle.build import Built

_LARGE_CHARACTERS = 256 * 1024


class Compiler:
    """One small source and one large one compile at a time, so a small one never waits behind a large one."""

    def __init__(self, seconds: float = 600) -> None:
        self.seconds, self._small, self._large = seconds, asyncio.Lock(), asyncio.Lock()

    async def run(self, job: Callable[[], Built], characters: int) -> Built:
        """Raises TimeoutError if the job, not counting its wait, takes over `seconds`, and OSError if it crashes."""
        async with self._large if characters > _LARGE_CHARACTERS else self._small:
            process = await asyncio.create_subprocess_exec(sys.executable, "-Pm", __name__, stdin=PIPE, stdout=PIPE)
            try:
                built, _ = await asyncio.wait_for(process.communicate(pickle.dumps(job)), self.seconds)
            finally:
                if process.returncode is None:
                    process.kill()
                    await process.communicate()
        if process.returncode:
            raise ChildProcessError(f"the compiler ended with code {process.returncode}")
        return cast(Built, await asyncio.to_thread(pickle.loads, built))


if __name__ == "__main__":
    result, sys.stdout = sys.stdout.buffer, sys.stderr
    pickle.dump(pickle.load(sys.stdin.buffer)(), result)
