"""The circuit breaker by itself. The other tests of a shared store meet it through the test double."""

import asyncio

import pytest

from groundedcache.store.backend import StoreError, WriteError
from groundedcache.store.shared.breaker import CircuitBreaker
from groundedcache.store.shared.client import QdrantFault
from tests.store.samples import eventually


async def works():
    return True


def failing(**how):
    async def call():
        raise QdrantFault("is ill", **how)

    return call


async def test_after_its_pause_it_lets_one_trial_through_and_only_that_closes_it():
    breaker, gate = CircuitBreaker("url", 60, 8, is_probed=False), asyncio.Event()
    for call in (failing(), works):
        with pytest.raises(WriteError, match="is ill"):
            await breaker.run(call)

    async def pause_is_over():
        breaker.require_turn()
        return True

    await eventually(pause_is_over)
    assert await breaker.run(works, urgent=True) and not breaker.is_closed
    trial = asyncio.create_task(breaker.run(gate.wait))
    await asyncio.sleep(0)
    with pytest.raises(WriteError):
        await breaker.run(works)
    gate.set()
    assert await trial and breaker.is_closed


async def test_a_probed_one_outlasts_a_lone_failure_and_once_tripped_waits_for_the_probe():
    breaker = CircuitBreaker("url", 60, 8, is_probed=True)
    with pytest.raises(StoreError, match="not answered yet"):
        await breaker.run(works)
    breaker.reset()
    assert breaker.failure == ""
    with pytest.raises(StoreError):
        await breaker.run(failing(status=500))
    assert await breaker.run(works) and "is ill" in breaker.failure
    breaker.trip(QdrantFault("is down"))
    with pytest.raises(StoreError, match="is down"):
        await breaker.run(works)
    breaker.reset()
    assert await breaker.run(works)


@pytest.mark.parametrize("is_probed", [False, True])
async def test_not_even_a_reset_or_an_urgent_call_overrides_retry_after(is_probed):
    breaker = CircuitBreaker("url", 60, 8, is_probed=is_probed)
    breaker.reset()
    with pytest.raises(StoreError):
        await breaker.run(failing(status=429, pause=60))
    breaker.reset()
    for urgent in (False, True):
        with pytest.raises(StoreError, match="is ill"):
            await breaker.run(works, urgent=urgent)
