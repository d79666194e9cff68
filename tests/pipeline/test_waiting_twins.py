"""Twins of calls that stream, stall, hang and fail. Time passes only when a test moves it."""

import asyncio

import pytest

from groundedcache.pipeline.flights import PATIENCE_SECONDS
from groundedcache.upstream.transport import UpstreamError

LONG = "".join(f"word{n % 997} " for n in range(10_000))


@pytest.fixture(autouse=True)
def passes(rig):
    """`await passes(seconds)` moves the twins' clock, and lets them act on it."""

    async def passes(seconds):
        await settle()
        rig.now += seconds
        for twins in rig.pipeline.flights.twins.values():
            twins.changed.set()
            twins.changed.clear()
        await settle()

    return passes


async def settle():
    """Nothing here does I/O, so a task that can go on has done so after a few turns of the loop."""
    for _ in range(100):
        await asyncio.sleep(0)


async def test_a_hung_call_costs_a_crowd_one_wait_and_the_model_one_call(rig, passes):
    leader, hung = await rig.lead()
    twins = [await rig.follow() for _ in range(40)]
    leader.cancel()
    await passes(PATIENCE_SECONDS - 0.1)
    assert rig.model.calls.empty()
    await passes(0.2)
    rig.model.calls.get_nowait().reply("At four.")
    assert sorted(reply[0] for reply in await asyncio.gather(*twins)) == ["hit"] * 39 + ["miss"]
    await hung.closed.wait()
    assert rig.model.calls.empty()


async def test_a_slow_call_is_hedged_ever_more_rarely_and_still_serves_those_who_wait(rig, passes):
    leader, slow = await rig.lead()
    twins, calls = [await rig.follow() for _ in range(40)], []
    for _ in range(7):
        await passes(PATIENCE_SECONDS)
        calls.append(rig.model.calls.qsize())
    assert calls == [1, 1, 2, 2, 2, 2, 3]
    slow.reply("At four.")
    assert (await leader)[0] == "miss"
    for _ in range(3):
        rig.model.calls.get_nowait().reply("At four.")
    assert sorted(reply[0] for reply in await asyncio.gather(*twins)) == ["hit"] * 37 + ["miss"] * 3


async def test_tokens_keep_a_plain_twin_waiting_and_pings_do_not(rig, passes):
    leader, call = await rig.lead(stream=True)
    twin = await rig.follow()
    for _ in range(5):
        call.say("At ")
        await passes(PATIENCE_SECONDS * 0.6)
    assert rig.model.calls.empty()
    call.say(b": keep-alive\n\n", b'event: ping\ndata: {"type": "ping"}\n\n')
    await passes(PATIENCE_SECONDS * 0.6)
    rig.model.calls.get_nowait().reply("At five.")
    assert b"At five." in (await twin)[3]
    leader.cancel()


async def test_a_streaming_twin_gets_tokens_as_they_come_under_its_own_id(rig):
    leader, call = await rig.lead(stream=True)
    call.say("At ")
    twin = await rig.follow(stream=True, into=(pieces := asyncio.Queue()))
    assert b"At " in await pieces.get()
    call.say("four.")
    assert b"four." in await pieces.get()
    call.say(None)
    (*_, led), (outcome, reason, _, followed) = await leader, await twin
    assert (outcome, reason, followed.count(b"data:")) == ("hit", "twin", led.count(b"data:"))
    assert (b"chatcmpl-leader" in led, b"chatcmpl-leader" in followed) == (True, False)


@pytest.mark.parametrize("fields", [{}, {"stream": True, "stream_options": {"include_usage": True}}])
@pytest.mark.slow
async def test_a_streaming_twin_does_not_wait_long_for_a_reply_that_it_cannot_read(rig, passes, fields):
    leader, call = await rig.lead(**fields)
    twin = await rig.follow(stream=True)
    for _ in range(2):
        if fields:
            call.say("At ")
        await passes(PATIENCE_SECONDS * 0.6)
    rig.model.calls.get_nowait().reply("At five.")
    assert (await twin)[0] == "miss"
    leader.cancel()


async def test_a_twin_does_not_join_a_stream_that_has_fallen_silent(rig, passes):
    leader, call = await rig.lead(stream=True)
    call.say("At ")
    await passes(PATIENCE_SECONDS / 2)
    twin = await rig.follow(stream=True)
    await passes(PATIENCE_SECONDS / 2)
    rig.model.calls.get_nowait().reply("At five.")
    assert b"At five." in (await twin)[3]
    leader.cancel()


@pytest.mark.parametrize("failure", [UpstreamError(502, "gone"), b'data: {"error": {"message": "full"}}\n\n'])
@pytest.mark.slow
async def test_a_twin_with_no_byte_of_a_failed_stream_makes_its_own_call(rig, failure):
    leader, call = await rig.lead(stream=True)
    twin = await rig.follow(stream=True)
    call.say(failure, None)
    (await rig.model.calls.get()).reply("At five.")
    assert (await twin)[0] == "miss"
    await asyncio.gather(leader, return_exceptions=True)


async def test_a_stream_that_breaks_is_broken_for_a_twin_that_reads_it(rig):
    leader, call = await rig.lead(stream=True)
    call.say("At ")
    twin = await rig.follow(stream=True, into=(pieces := asyncio.Queue()))
    await pieces.get()
    call.say(UpstreamError(502, "gone"))
    assert [type(end) for end in await asyncio.gather(leader, twin, return_exceptions=True)] == [UpstreamError] * 2


async def test_a_twin_gets_no_token_once_its_credential_is_refused(rig):
    leader, call = await rig.lead(stream=True)
    call.say("At ")
    await settle()
    rig.now, rig.model.check_status = rig.now + 61, 401
    twin, own = await rig.lead(stream=True)
    own.reply("No.", 401)
    assert (await twin)[2] == 401
    leader.cancel()


async def test_a_twin_gets_no_token_of_a_call_that_a_purge_overtook(rig):
    fields = {"stream": True, "documents": [{"text": "Parcels leave at four.", "source": "depot"}]}
    leader, call = await rig.lead(**fields)
    twin = await rig.follow(**fields)
    rig.now += 1
    await rig.entries.purge("source", "depot")
    call.say("At four.")
    (await rig.model.calls.get()).reply("At five.")
    assert b"At four." not in (await twin)[3]
    leader.cancel()


@pytest.mark.parametrize("stream", [False, True])
async def test_a_reader_that_stalls_slows_no_twin_and_loses_nothing(rig, stream):
    leader, call = await rig.lead(stream=True, into=(stalled := asyncio.Queue(1)))
    call.say(*[LONG] * 4)
    twin = await rig.follow(stream=stream)
    call.say(*[LONG] * 4, None)
    outcome, _, _, body = await twin
    assert (outcome, body.count(b"word")) == ("hit", 80_000)
    draining = asyncio.create_task(drain(stalled))
    assert (await leader)[3].count(b"word") == 80_000
    draining.cancel()
    assert rig.runtime.memory.free == rig.runtime.memory.size


async def test_a_stream_with_no_memory_to_record_it_goes_at_its_readers_pace(rig):
    rig.runtime.memory.free = 1000
    leader, call = await rig.lead(stream=True, into=(stalled := asyncio.Queue(1)))
    call.say(*["word " * 100] * 100, None)
    await settle()
    assert call.said.qsize() > 50
    draining = asyncio.create_task(drain(stalled))
    assert (await leader)[3].count(b"word") == 10_000
    draining.cancel()


async def drain(queue):
    while True:
        await queue.get()
