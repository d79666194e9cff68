"""What becomes of a body when memory is short, and how requests that end early are counted."""

import asyncio
import json
from contextlib import ExitStack
from functools import partial

import pytest

from groundedcache.pipeline.admission import Arrival, Spool
from groundedcache.pipeline.call import Call, Options, RefusedError
from groundedcache.protocols.body import MAX_VALUES, BadRequest, parse_request
from groundedcache.protocols.openai import OPENAI
from groundedcache.state.runtime import Budget, Permit, Runtime

BODY = {"model": "m", "messages": [{"role": "user", "content": "When do parcels leave?"}]}


async def arrive(rig, raw):
    with ExitStack() as stack:
        arrival = Arrival(await Spool(rig.runtime, stack).write(raw), partial(Call.parse, OPENAI, {}, Options(), ""))
        async with rig.pipeline.answer(rig.active, arrival) as answer:
            return answer.decision.outcome, answer.decision.reason


def test_large_holders_leave_space_for_small_ones():
    budget = Budget(1000)
    while Permit(budget).grow(100):
        pass
    assert budget.free == 300 and Permit(budget).grow(50)


async def test_a_spool_moves_to_a_file_and_gives_back_all_that_it_took():
    runtime, pieces = Runtime(memory_bytes=400_000), [bytes([n]) * 70_000 for n in range(5)]
    with ExitStack() as stack:
        spool = Spool(runtime, stack)
        for piece in pieces:
            await spool.write(piece)
        assert spool.read() == b"".join([piece async for piece in spool]) == b"".join(pieces)
        assert (runtime.memory.free, runtime.disk.size - runtime.disk.free) == (400_000, 350_000)
    assert runtime.disk.free == runtime.disk.size


async def test_a_body_that_fits_nowhere_is_refused():
    with ExitStack() as stack, pytest.raises(RefusedError, match="no space") as refusal:
        await Spool(Runtime(memory_bytes=1000, disk_bytes=1000), stack).write(bytes(2000))
    assert refusal.value.status == 503


async def test_with_no_memory_requests_reach_the_model_whole_and_wait_for_no_answer(rig):
    rig.runtime.memory.free = 0
    bodies = [BODY | {"documents": [{"text": f"Van {n}. " * size}]} for n, size in enumerate((1, 50_000, 1, 1))]
    tasks = []
    for body in bodies:
        tasks.append(asyncio.create_task(arrive(rig, json.dumps(body).encode())))
        await asyncio.sleep(0)
    calls = [await rig.model.calls.get() for _ in bodies]
    sent = [json.loads(call.body)["messages"][0]["content"] for call in calls]
    assert sorted(n for n in range(4) for text in sent if f"Van {n}." in text) == [0, 1, 2, 3]
    for call in calls:
        call.reply("At four.")
    assert await asyncio.gather(*tasks) == [("bypass", "overloaded")] * 4
    assert rig.runtime.disk.free == rig.runtime.disk.size


def test_values_are_counted_outside_strings():
    assert len(parse_request(json.dumps({"text": '\\",' * (MAX_VALUES + 1)}).encode())["text"]) > MAX_VALUES
    with pytest.raises(BadRequest, match="too many"):
        parse_request(b'{"a\\\\": [%s0]}' % (b"0," * MAX_VALUES))


async def test_every_request_is_counted_however_it_ends(rig):
    await rig.miss("At four.")
    await rig.ask()
    with pytest.raises(BadRequest):
        await arrive(rig, b"{")
    with pytest.raises(RefusedError):
        await rig.ask(Options(prefix="unknown"))
    leader, _ = await rig.lead(seed=1)
    for task in (await rig.follow(seed=1), leader):
        task.cancel()
        await asyncio.wait([task])
    counts = {f"{outcome} {reason}": n for (outcome, reason), n in rig.runtime.stats.decisions.items()}
    assert counts == {"miss no-evidence": 2, "hit exact": 1, "bypass refused": 2, "bypass hung-up": 1}
    assert (rig.runtime.stats.counts.requests, rig.runtime.stats.counts.served.hits) == (6, 1)


@pytest.mark.parametrize("step", ["plan.scoped", "plan.carry", "forward.rewrite", "cache.origin_of_entry"])
@pytest.mark.slow
async def test_a_fault_before_the_model_is_called_fails_open(rig, monkeypatch, step):
    await rig.miss("At four.", seed=1)
    rig.active.recent_keys.clear()
    monkeypatch.setattr(f"groundedcache.pipeline.{step}", None)
    _, _, status, body = await rig.miss("At five.", seed=1 + (step == "forward.rewrite"))
    assert status == 200 and b"At five." in body
