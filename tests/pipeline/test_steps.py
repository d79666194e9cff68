"""Twins, cancellation and expiry, each in an order that the test sets."""

import asyncio

import pytest

from groundedcache.pipeline.call import Options
from groundedcache.upstream.transport import UpstreamError

plain_and_streamed = pytest.mark.parametrize("stream", [False, True])


async def hang_up(task):
    task.cancel()
    await asyncio.wait([task])


@plain_and_streamed
@pytest.mark.slow
async def test_twins_share_one_call_and_a_repeat_hits(rig, stream):
    leader, call = await rig.lead(stream=stream)
    twins = [await rig.follow(stream=True), await rig.follow()]
    call.reply("At four.")
    replies = [*await asyncio.gather(leader, *twins), await rig.ask()]
    assert [reply[:2] for reply in replies] == [("miss", "no-evidence"), *[("hit", "twin")] * 2, ("hit", "exact")]
    assert all(b"At four." in reply[3] for reply in replies)
    assert rig.model.calls.empty()


@pytest.mark.parametrize(
    ("fail", "status"),
    [
        (lambda call: call.reply("Broken.", 500), 500),
        (lambda call: call.reply(" "), 200),
        (lambda call: call.outcome.set_exception(UpstreamError(504, "silent")), 504),
    ],
)
@pytest.mark.slow
async def test_a_twin_makes_its_own_call_if_the_reply_is_not_kept(rig, fail, status):
    leader, call = await rig.lead()
    twin = await rig.follow()
    fail(call)
    (await rig.model.calls.get()).reply("At four.")
    assert [(await task)[::2] for task in (leader, twin)] == [("miss", status), ("miss", 200)]


@plain_and_streamed
async def test_the_call_goes_on_for_a_twin_when_the_leader_hangs_up(rig, stream):
    leader, call = await rig.lead(stream=stream)
    twin = await rig.follow()
    await hang_up(leader)
    call.reply("At four.")
    assert (await twin)[:2] == ("hit", "twin")


@pytest.mark.parametrize("order", [1, -1])
async def test_the_call_ends_when_the_last_caller_hangs_up(rig, order):
    leader, call = await rig.lead()
    first, last = [leader, await rig.follow()][::order]
    await hang_up(first)
    assert not call.outcome.cancelled()
    await hang_up(last)
    await call.closed.wait()
    assert call.outcome.cancelled()
    assert (await rig.miss("At four."))[0] == "miss"


async def test_no_cache_waits_for_no_twin_and_no_store_leaves_no_entry(rig):
    leader, _ = await rig.lead()
    assert (await rig.miss("At five.", Options(no_cache=True)))[:2] == ("miss", "no-cache")
    assert (await rig.miss("At six.", Options(no_store=True)))[:2] == ("bypass", "no-store")
    assert b"At five." in (await rig.ask())[3]
    await hang_up(leader)


async def test_an_entry_expires_with_the_ttl(rig):
    await rig.miss("At four.")
    rig.now += 3599
    assert (await rig.ask())[:2] == ("hit", "exact")
    rig.now += 2
    await rig.miss("At five.")
    assert b"At five." in (await rig.ask())[3]


async def test_a_revoked_credential_hits_only_until_it_is_checked_again(rig):
    await rig.miss("At four.")
    rig.model.check_status = 401
    rig.now += 59
    assert (await rig.ask())[0] == "hit"
    rig.now += 2
    assert (await rig.miss("At four."))[:2] == ("miss", "credential-unchecked")


async def test_shadow_mode_fills_the_cache_and_serves_nothing(rig):
    rig.apply(mode="Shadow")
    assert [(await rig.miss("At four."))[1] for _ in range(2)] == ["no-evidence", "shadow"]
    rig.apply()
    assert (await rig.ask())[:2] == ("hit", "exact")


@plain_and_streamed
async def test_a_retry_after_broken_json_reaches_the_model(rig, stream):
    fields = {"response_format": {"type": "json_object"}, "stream": stream}
    await rig.miss('{"hour": 4,', **fields)
    await rig.miss('{"hour": 4}', **fields)
    assert (await rig.ask(**fields))[0] == "hit"


@pytest.mark.slow
async def test_large_entries_do_not_pile_up_before_a_slow_store(rig, monkeypatch):
    written, slow = [], asyncio.Event()

    async def put(entry, _):
        written.append(entry.id)
        await slow.wait()

    monkeypatch.setattr(rig.entries.store, "put", put)
    for n in range(20):
        await rig.miss("Yes.", messages=[{"role": "user", "content": f"{n} " + "a" * 3_000_000}])
    slow.set()
    await rig.entries.settle(lambda _: True)
    assert len(written) == 12  # The first that pass 32 MiB together.
