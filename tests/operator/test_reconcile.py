"""Whole reconciles against the Kubernetes double."""

import asyncio

import kopf
import pytest

from groundedcache.v1.cache_pb2 import GetStatusResponse
from groundedcache_operator.cluster.api import ApiError
from groundedcache_operator.cluster.watches import Watches
from groundedcache_operator.decide import decide
from groundedcache_operator.gather import gather
from groundedcache_operator.main import operate
from groundedcache_operator.manifests.pod_template import sidecar_in
from groundedcache_operator.names import POLICY
from tests.doubles.kubernetes_api import Refusal
from tests.operator.objects import handbook, policy, prefix, running_pod, stored, workload

STATUS = ("update", "groundedcachepolicies/status")


def template(cluster, name="vllm"):
    return cluster.get("Deployment", name)["spec"]["template"]


async def test_one_reconcile_writes_the_bundle_first_and_status_last_and_the_next_makes_no_call(cluster, operator):
    cluster.save(workload(replicas=0))
    cluster.save(policy())
    assert await operator.once() == [("create", "configmaps"), ("patch", "services"), ("patch", "deployments"), STATUS]
    assert (operator.reason(), operator.events()) == ("ScaledToZero", ["SidecarInjected"])

    cluster.calls.clear()
    await operator.once(watch=False)
    assert cluster.calls == []


async def test_deciding_changes_neither_the_snapshot_nor_the_memory_and_gives_the_same_twice(cluster, operator):
    for found in (workload(replicas=3), policy(corpus={"configMaps": ["handbook"]}), prefix(), handbook()):
        cluster.save(found)
    await operator.settle()
    cluster.save(running_pod(cluster.get("Deployment", "vllm"), podIP=None))
    cluster.save(policy(sidecar={"revision": 1}))
    await Watches(operator.api, operator.shared.mirror, None).fill()
    state = operator.states["chat"]
    given = await gather(operator.shared, state), state.memory
    before = repr(given)
    actions, memory = decide(*given)
    assert actions.placement.patch and actions.delivery.write and actions.nudge and actions.store.make
    assert (decide(*given), repr(given)) == ((actions, memory), before)
    assert memory.nudges != state.memory.nudges


async def test_a_new_operator_with_a_new_image_writes_only_status(cluster, operator):
    for found in (workload(replicas=0), policy(), prefix(), handbook()):
        cluster.save(found)
    await operator.settle()
    operator.restart()
    assert await operator.settle() == []
    operator.restart(image="cache:2")
    assert await operator.settle() == [STATUS]
    assert operator.reason(type="SidecarUpToDate") == "NewerSidecarAvailable"


async def test_deleting_the_policy_restores_the_template_but_not_on_the_mirrors_word_alone(cluster, operator):
    before = cluster.save(workload(replicas=0))["spec"]["template"]
    for found in (policy(), prefix(), handbook()):
        cluster.save(found)
    await operator.settle()
    operator.shared.mirror.drop(POLICY, cluster.get(POLICY.name, "chat"))
    await operator.once(watch=False)
    assert sidecar_in(template(cluster))

    cluster.delete(POLICY.name, "chat")
    await operator.settle()
    assert (template(cluster), operator.reason("handbook", "CapcPrefix")) == (before, "PolicyNotFound")


async def test_a_replaced_workload_gets_back_the_sidecar_that_it_had(cluster, operator):
    cluster.save(workload(replicas=0))
    cluster.save(policy())
    await operator.settle()
    before = template(cluster)
    operator.restart(image="cache:2")
    await operator.settle()
    cluster.save(workload(replicas=0))
    await operator.settle()
    assert template(cluster) == before


@pytest.mark.parametrize(("kind", "name"), [("Service", "chat-cache"), ("ConfigMap", "chat-bundle-07")])
async def test_nothing_rolls_while_a_user_has_one_of_our_names(cluster, operator, kind, name):
    theirs = cluster.save(stored(kind, name))
    cluster.save(workload(replicas=0))
    cluster.save(policy())
    await operator.settle()
    assert (operator.reason(), cluster.get(kind, name), sidecar_in(template(cluster))) == ("NameTaken", theirs, None)
    cluster.delete(kind, name)
    await operator.settle()
    assert operator.reason() == "ScaledToZero"


@pytest.mark.parametrize("resource", ["configmaps", "services", "deployments"])
async def test_a_refused_write_is_reported_once_in_the_servers_words_and_heals(cluster, operator, resource):
    def admit(call):
        if call.is_write and call.resource == resource:
            raise Refusal(403, "not on a Friday")

    cluster.save(workload(replicas=0))
    cluster.save(policy())
    cluster.admit = admit
    await operator.once()
    assert STATUS not in await operator.once()
    assert (operator.condition()["message"], operator.events()) == ("not on a Friday", ["WriteRefused"])
    assert not sidecar_in(template(cluster))
    assert operator.states["chat"].memory.placed.injections.times == 0
    assert "sidecar" not in cluster.get(POLICY.name, "chat")["status"]
    cluster.admit = lambda call: None
    await operator.once()
    assert operator.reason() == "ScaledToZero"


async def test_a_workload_that_changed_since_it_was_read_is_not_patched(cluster, operator):
    cluster.save(workload(replicas=0))
    await operator.once()
    operator.shared.mirror.put(POLICY, cluster.save(policy()))
    cluster.save(workload(replicas=0, ports=[{"containerPort": 28470}]))
    with pytest.raises(ApiError, match="has changed"):
        await operator.once(watch=False)
    await operator.once()
    assert (operator.reason(), sidecar_in(template(cluster))) == ("PortClash", None)


async def test_a_spec_of_a_later_release_changes_nothing_but_status(cluster, operator):
    cluster.save(workload(replicas=0))
    cluster.save(policy())
    await operator.settle()
    cluster.save(policy(later=True))
    assert (await operator.settle(), operator.reason()) == ([STATUS], "InvalidSpec")


async def test_status_follows_the_sidecar_and_a_pod_that_is_behind_is_nudged(cluster, operator, status_port):
    cluster.save(workload())
    cluster.save(policy())
    await operator.settle()
    cluster.save(running_pod(cluster.get("Deployment", "vllm")))
    await operator.settle()
    assert operator.reason() == "WaitingForPods"

    status_port.report = GetStatusResponse(bundle="older")
    nudged_at, began = [], operator.now
    for second in range(9):
        operator.now = began + second
        nudged_at += [second] * (await operator.once(watch=False)).count(("patch", "pods"))
    assert (operator.reason(), nudged_at) == ("Delivering", [0, 1, 3, 7])

    digest = cluster.get(POLICY.name, "chat")["status"]["bundle"]
    status_port.report = GetStatusResponse(bundle=digest, requests=4, exact_hits=1)
    await operator.settle()
    assert (operator.reason(), cluster.get(POLICY.name, "chat")["status"]["traffic"]["hitRate"]) == ("Serving", "25%")

    status_port.report = None
    assert await operator.settle() == []
    operator.now += 31
    await operator.settle()
    assert operator.reason() == "WaitingForPods"


SIDECAR_READY = {"initContainerStatuses": [{"name": "groundedcache", "ready": True}]}


@pytest.mark.parametrize(
    ("status", "annotations", "reason"),
    [
        (SIDECAR_READY | {"containerStatuses": [{"name": "istio-proxy"}]}, {}, "BlockedByMesh"),
        (SIDECAR_READY, {"ambient.istio.io/redirection": "enabled"}, "BlockedByMesh"),
        ({"containerStatuses": [{"name": "istio-proxy"}]}, {}, "WaitingForPods"),
        (SIDECAR_READY, {}, "WaitingForPods"),
    ],
)
async def test_a_silent_sidecar_in_a_mesh_names_the_cause(cluster, operator, status_port, status, annotations, reason):
    cluster.save(workload())
    cluster.save(policy())
    await operator.settle()
    pod = running_pod(cluster.get("Deployment", "vllm"), **status)
    pod["metadata"]["annotations"] = annotations
    cluster.save(pod)
    await operator.settle()
    assert operator.reason() == reason
    status_port.report = GetStatusResponse(bundle=cluster.get(POLICY.name, "chat")["status"]["bundle"])
    await operator.settle()
    assert operator.reason() == "Serving"


async def test_the_whole_operator_follows_changes_through_its_watches(cluster, operator):
    def version():
        return cluster.get("CapcPrefix", "handbook").get("status", {}).get("version")

    before = cluster.save(workload(replicas=0))["spec"]["template"]
    running = asyncio.create_task(operate(operator.shared, lambda **_: kopf.ConnectionInfo(server=cluster.url)))
    try:
        cluster.save(policy())
        await cluster.until(lambda: operator.reason() == "ScaledToZero")
        cluster.save(handbook())
        cluster.save(prefix())
        first = await cluster.until(version)
        cluster.save(handbook("Refunds take nine days."))
        await cluster.until(lambda: version() != first)
        cluster.delete(POLICY.name, "chat")
        await cluster.until(lambda: template(cluster) == before)
    finally:
        running.cancel()
        await asyncio.wait([running])
    assert running.cancelled()
