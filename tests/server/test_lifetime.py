import gc
import os
import re
import signal
import sys
from pathlib import Path

import pytest

from groundedcache.server.lifetime import rare_full_collections
from tests.harness import Sidecar, eventually


async def test_a_full_collection_puts_off_the_next_one_but_not_for_ever():
    usual = gc.get_threshold()
    with rare_full_collections(0):
        gc.collect()
        assert gc.get_threshold() != usual
        await eventually(lambda: gc.get_threshold() == usual)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
async def test_a_sidecar_that_is_stopped_while_it_starts_exits(tmp_path):
    """Status 0 shows a handler at work. With none the signal would kill it here, and be lost in a container."""
    sidecar = Sidecar(tmp_path)
    os.mkfifo(sidecar.manifests)  # Nothing writes to it, so the start never ends.
    sidecar._spawn()

    def catches_sigterm():
        caught = re.search(r"SigCgt:\s+(\w+)", Path(f"/proc/{sidecar.process.pid}/status").read_text())[1]
        return int(caught, 16) >> signal.SIGTERM - 1 & 1

    try:
        await eventually(catches_sigterm)
    finally:
        sidecar.stop()
    assert (sidecar.process.returncode, "serving HTTP" in sidecar.log) == (0, False)
