import asyncio
import os
import time
from dataclasses import replace
from functools import partial

import psutil
import pytest

from groundedcache_operator.compiler import Compiler
from tests.operator.objects import handbook, policy, prefix, workload

PREFIX = ("handbook", "CapcPrefix")


@pytest.fixture
def _prefixed(cluster):
    for found in (workload(replicas=0), policy(), prefix(), handbook()):
        cluster.save(found)


@pytest.mark.usefixtures("_prefixed")
@pytest.mark.parametrize(("mishap", "words"), [(ChildProcessError("code -9"), "code -9"), (TimeoutError(), "600 s")])
async def test_a_compilation_that_dies_is_tried_again_ever_less_often(operator, mishap, words):
    operator.compiler.mishaps = [mishap, mishap]
    await operator.settle()
    assert operator.reason(*PREFIX) == "CompilationFailed"
    assert words in operator.condition(*PREFIX)["message"]
    runs = []
    for wait in (9, 1, 19, 1, 9999):
        operator.now += wait
        await operator.settle()
        runs.append(operator.compiler.runs)
    assert (runs, operator.reason(*PREFIX)) == ([1, 2, 2, 3, 3], "ScaledToZero")
    assert operator.events().count("CompilationFailed") == 1


@pytest.mark.usefixtures("_prefixed")
async def test_only_new_text_compiles_and_a_bad_source_keeps_the_last_good_version(cluster, operator):
    await operator.settle()
    version = cluster.get("CapcPrefix", "handbook")["status"]["version"]
    labelled = handbook()
    labelled["metadata"]["labels"] = {"team": "search"}
    cluster.save(labelled)
    assert (await operator.settle(), operator.compiler.runs) == ([], 1)

    cluster.save(handbook("\0"))
    await operator.settle()
    operator.now += 9999
    await operator.settle()
    assert (operator.reason(*PREFIX), operator.compiler.runs) == ("NotText", 2)
    assert cluster.get("CapcPrefix", "handbook")["status"]["version"] == version


@pytest.mark.usefixtures("_prefixed")
async def test_a_prefix_compiles_in_a_process_of_its_own(cluster, operator):
    operator.shared = replace(operator.shared, compiler=Compiler())
    await operator.settle()
    assert operator.reason(*PREFIX) == "ScaledToZero"
    assert cluster.get("CapcPrefix", "handbook")["status"]["version"]


@pytest.mark.slow
async def test_a_job_that_hangs_crashes_or_is_cancelled_leaves_no_process():
    before, compiler = psutil.Process().children(), Compiler(0.5)
    with pytest.raises(TimeoutError):
        await compiler.run(partial(time.sleep, 9999), 0)
    compiler.seconds = 600
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(compiler.run(partial(time.sleep, 9999), 0), 0.5)
    for crash in (partial(os._exit, 1), partial(int, "x")):
        with pytest.raises(ChildProcessError, match="code 1"):
            await compiler.run(crash, 0)
    assert await compiler.run(partial(print, "noise"), 0) is None
    assert set(psutil.Process().children()) <= set(before)
