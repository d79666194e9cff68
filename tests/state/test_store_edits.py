"""An edit that replaces the store closes the old one before the new one is in force. Qdrant is the test double."""

import asyncio

import pytest

from groundedcache.answers.pod_policy import Pod
from groundedcache.bundle.model import Bundle
from groundedcache.domain.secrets import Secrets
from groundedcache.pipeline.call import Call
from groundedcache.protocols.body import encode_body
from groundedcache.protocols.openai import OPENAI
from groundedcache.server.core import SidecarCore
from groundedcache.state import state
from groundedcache.state.loading import Loaded
from groundedcache.store.base import StoreError
from groundedcache.v1.admin_pb2 import PurgeRequest
from tests.harness import eventually, policy
from tests.server.samples import BODY

EVERYTHING = PurgeRequest(all=True)


@pytest.fixture
def settings(model, qdrant):
    def settings(timeout):
        store = {"qdrant": {"url": qdrant.url, "timeout": timeout}} if timeout else {}
        return Loaded(Bundle(namespace="a", name="b", spec=policy(model.url, store=store)["spec"]), f"digest {timeout}")

    return settings


@pytest.fixture
async def sidecar(tmp_path):
    sidecar = SidecarCore(Pod(), tmp_path)
    yield sidecar
    await sidecar.close()


async def is_hit(sidecar):
    async with sidecar.pipeline.answer(sidecar.state.active, Call(OPENAI, BODY, encode_body(BODY), {})) as answer:
        if not isinstance(answer.body, bytes):
            assert [piece async for piece in answer.body]
        return answer.decision.outcome.name == "HIT"


@pytest.mark.parametrize(("before", "after"), [("9s", "8s"), (None, "8s"), ("9s", None)])
async def test_a_purge_between_two_stores_is_carried_out_on_the_new_one(sidecar, settings, monkeypatch, before, after):
    await sidecar.apply(settings(before))
    assert not await is_hit(sidecar)
    old = sidecar.state.active.entries
    await eventually(lambda: not old.pending)
    assert await is_hit(sidecar)
    opened, go_on, open_store = asyncio.Event(), asyncio.Event(), state.open_store

    async def open_and_wait(*args, **named):
        store = await open_store(*args, **named)
        opened.set()
        await go_on.wait()
        return store

    monkeypatch.setattr(state, "open_store", open_and_wait)
    editing = asyncio.create_task(sidecar.apply(settings(after)))
    await opened.wait()
    purging = asyncio.create_task(sidecar.purges.purge(EVERYTHING))
    await eventually(lambda: old.store.purges.faults)
    go_on.set()
    await editing
    assert await purging == (1 if before and after else 0)  # What is yet to be carried over is not counted.
    assert sidecar.state.active.entries.store.purges.made
    assert not await is_hit(sidecar)


async def test_a_purge_that_the_store_in_force_refuses_still_fails(sidecar, settings, qdrant):
    await sidecar.apply(settings("9s"))
    await qdrant.stop()
    with pytest.raises(StoreError, match="keeps trying"):
        await sidecar.purges.purge(EVERYTHING)


@pytest.mark.slow
async def test_the_embedded_store_serves_until_the_operators_qdrant_has_answered(sidecar, model, qdrant):
    bundle = Bundle(namespace="a", name="b", spec=policy(model.url)["spec"], managed_store={"url": qdrant.url})
    await qdrant.stop()
    await sidecar.apply(Loaded(bundle, "digest"))
    assert not await is_hit(sidecar)
    await sidecar.apply(Loaded(bundle, "digest", secrets=Secrets(managed_qdrant_key="key")))
    assert "StoreUnreachable" in [fault.reason for fault in sidecar.runtime.faults]
    assert await is_hit(sidecar)
    await qdrant.start()
    await eventually(lambda: qdrant.count("entry"))
    assert sidecar.state.active.entries.store.shared
    assert await is_hit(sidecar)
    assert "StoreUnreachable" not in [fault.reason for fault in sidecar.runtime.faults]
