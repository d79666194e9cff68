import asyncio
import threading
from contextlib import closing

import pytest

from groundedcache.background import Worker


@pytest.mark.parametrize(("yields", "patience"), [(True, 0.1), (False, 60)])
async def test_a_worker_that_yields_starts_no_more_work_while_the_event_loop_is_busy(yields, patience):
    submitted, second = threading.Event(), threading.Event()
    with closing(Worker("test", threads=1, backlog=1, yields=yields)) as worker:
        both = asyncio.gather(worker.run(submitted.wait, 60), worker.run(second.set))
        await asyncio.sleep(0)
        submitted.set()
        assert second.wait(patience) is not yields
        await both
    assert second.is_set()
