"""Workloads that someone else writes too."""

import pytest

from groundedcache_operator.manifests.pod_template import sidecar_in
from tests.operator.objects import policy, workload

KSERVE = [{"kind": "InferenceService", "name": "qwen", "uid": "theirs", "controller": True}]


def has_sidecar(cluster):
    return bool(sidecar_in(cluster.get("Deployment", "vllm")["spec"]["template"]))


def owned(found, owners=KSERVE):
    found["metadata"]["ownerReferences"] = owners
    return found


async def test_a_controlled_workload_is_refused_unless_the_policy_insists(cluster, operator):
    cluster.save(owned(workload(replicas=0)))
    cluster.save(policy(upstream={"url": "http://vllm:8000"}))
    await operator.settle()
    standalone = cluster.get("Deployment", "chat-cache"), cluster.get("Service", "chat-cache")
    cluster.save(policy())
    await operator.settle()
    assert (operator.reason(), has_sidecar(cluster)) == ("TargetControlled", False)
    assert all(words in operator.condition()["message"] for words in ("InferenceService qwen", "standalone"))
    assert (cluster.get("Deployment", "chat-cache"), cluster.get("Service", "chat-cache")) == standalone

    cluster.save(policy(targetRef={"name": "vllm", "allowControlled": True}))
    await operator.settle()
    assert (operator.reason(), has_sidecar(cluster)) == ("ScaledToZero", True)


async def test_an_owner_that_is_no_controller_or_has_let_the_sidecar_stay_is_no_obstacle(cluster, operator):
    cluster.save(owned(workload(replicas=0), [KSERVE[0] | {"controller": False}]))
    cluster.save(policy())
    await operator.settle()
    cluster.save(owned(cluster.get("Deployment", "vllm")))
    operator.restart()
    assert (await operator.settle(), has_sidecar(cluster)) == ([], True)


async def revert(cluster, operator, recreate=False):
    """As a GitOps tool would. Returns whether the sidecar came back at once."""
    if recreate:
        cluster.delete("Deployment", "vllm")
        await operator.settle()
    cluster.save(workload(replicas=0))
    await operator.settle()
    return has_sidecar(cluster)


@pytest.mark.slow
async def test_a_sidecar_that_keeps_being_removed_is_put_back_ever_less_often(cluster, operator):
    cluster.save(policy())
    assert [await revert(cluster, operator, recreate=n == 2) for n in range(4)] == [True, True, True, False]
    for minutes in (5, 20, 80, 320, 1280, 1440):
        operator.now += 60 * minutes - 1
        await operator.settle()
        assert (operator.reason(), has_sidecar(cluster)) == ("SidecarRemoved", False)
        assert f" {minutes} minutes" in operator.condition()["message"]
        operator.now += 1
        await operator.settle()
        assert has_sidecar(cluster)
        assert not await revert(cluster, operator)

    cluster.save(policy(epoch=1))
    await operator.settle()
    assert (operator.reason(), has_sidecar(cluster)) == ("ScaledToZero", True)


async def test_a_workload_that_is_replaced_now_and_then_always_gets_its_sidecar_back(cluster, operator):
    cluster.save(policy())
    for _ in range(6):
        assert await revert(cluster, operator)
        operator.now += 3 * 3600
        await operator.settle()
