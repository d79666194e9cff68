"""The Qdrant that the operator runs, and a standalone cache's replicas, against the Kubernetes double."""

import json
from pathlib import Path

import pytest

from groundedcache.resources.store import Qdrant
from groundedcache.v1.cache_pb2 import GetStatusResponse
from groundedcache_operator.chart_values import ManagedQdrant
from groundedcache_operator.manifests.injection import Frozen
from tests.doubles.kubernetes_api import Refusal
from tests.operator.objects import policy, running_pod, stored, workload

URL = {"url": "http://vllm:8000"}
RELEASED = Path(__file__).parents[1] / "formats/injected-workload-1.json"


def bundle(operator):
    return operator.states["chat"].memory.delivered.bundle


def qdrant(cluster):
    return cluster.get("Deployment", "chat-store")


def scale(cluster, name, replicas):
    found = cluster.get("Deployment", name)
    found["spec"]["replicas"] = replicas
    cluster.save(found)


async def become(cluster, operator, **status):
    cluster.save(qdrant(cluster) | {"status": status})
    await operator.settle()


@pytest.fixture
async def _ready(cluster, operator):
    cluster.save(workload(replicas=3))
    cluster.save(policy())
    await operator.settle()
    await become(cluster, operator, readyReplicas=1)


async def test_a_second_replica_starts_a_qdrant_with_a_key_and_rolls_nothing(cluster, operator):
    cluster.save(workload(replicas=1))
    cluster.save(policy())
    await operator.settle()
    before = cluster.get("Deployment", "vllm")["spec"]["template"]
    assert (qdrant(cluster), cluster.all("Secret")) == (None, [])

    scale(cluster, "vllm", 3)
    await operator.settle()
    assert cluster.get("Deployment", "vllm")["spec"]["template"] == before
    assert (bundle(operator).managed_store, bundle(operator).split_stores) == (None, True)
    assert (operator.reason(type="CacheSplit"), operator.reason(type="Degraded")) == ("StoreStarting", "AsExpected")
    ((name, key),) = cluster.get("Secret", "chat-store")["stringData"].items()
    (container,) = qdrant(cluster)["spec"]["template"]["spec"]["containers"]
    demanded = {"name": "QDRANT__SERVICE__API_KEY", "valueFrom": {"secretKeyRef": {"name": "chat-store", "key": name}}}
    assert (len(key), demanded in container["env"]) == (64, True)
    assert key not in json.dumps([cluster.all(kind) for kind in ("Deployment", "Event", "GroundedCachePolicy")])

    await become(cluster, operator, readyReplicas=1)
    assert bundle(operator).managed_store.url == "http://chat-store.team.svc:6333"
    assert (bundle(operator).split_stores, operator.reason(type="CacheSplit")) == (False, "AsExpected")
    assert operator.events() == ["SidecarInjected"]


@pytest.mark.usefixtures("_ready")
async def test_it_is_held_to_the_size_that_the_sidecars_are_told(cluster, operator):
    def storage():
        return qdrant(cluster)["spec"]["template"]["spec"]["volumes"][0]

    requests = qdrant(cluster)["spec"]["template"]["spec"]["containers"][0]["resources"]["requests"]
    assert (storage()["emptyDir"], requests["ephemeral-storage"]) == ({"sizeLimit": "4Gi"}, "4Gi")
    assert bundle(operator).volume_bytes == 4 * 2**30
    cluster.save(policy(store={"managed": {"size": "9Gi", "claimName": "answers"}}))
    await operator.settle()
    assert storage()["persistentVolumeClaim"] == {"claimName": "answers"}
    assert bundle(operator).volume_bytes == 9 * 2**30
    assert [each for each in operator.states["chat"].memory.delivered.index.features if "managed" in each] == []


@pytest.mark.usefixtures("_ready")
async def test_it_stays_the_store_with_one_replica_while_it_is_down_and_under_a_new_operator(cluster, operator):
    key, before = cluster.get("Secret", "chat-store"), qdrant(cluster)["spec"]
    scale(cluster, "vllm", 1)
    operator.restart(qdrant=Qdrant(url="http://charts:6333"))
    cluster.delete("Deployment", "chat-store")
    await operator.settle()
    assert (qdrant(cluster)["spec"], cluster.get("Secret", "chat-store")) == (before, key)
    assert (bundle(operator).spec.store.qdrant, bundle(operator).managed_store.size) == (None, "4Gi")
    assert operator.reason(type="Degraded") == "StoreStarting"


@pytest.mark.usefixtures("_ready")
async def test_a_new_image_restarts_it_only_if_it_is_not_ready_or_the_revision_is_raised(cluster, operator):
    async def image_after(tag):
        operator.restart(managed_qdrant=ManagedQdrant(image=tag))
        await operator.settle()
        return qdrant(cluster)["spec"]["template"]["spec"]["containers"][0]["image"]

    assert await image_after("qdrant:2") == "qdrant:1"
    cluster.save(policy(sidecar={"revision": 1}))
    assert await image_after("qdrant:2") == "qdrant:2"
    await become(cluster, operator)
    assert await image_after("qdrant:3") == "qdrant:3"


@pytest.mark.usefixtures("_ready")
async def test_a_deleted_key_is_replaced_and_qdrant_restarts_with_it(cluster, operator, status_port):
    key, uid = cluster.get("Secret", "chat-store")["stringData"], qdrant(cluster)["metadata"]["uid"]
    cluster.save(running_pod(cluster.get("Deployment", "vllm")))
    faults = "JudgeFailedExam", "StoreErasureFailing", "StoreUnbounded", "StoreUnavailable"
    status_port.report = GetStatusResponse(shared_store=True, faults=[{"reason": each} for each in faults])
    operator.now += 60
    assert ("create", "secrets") not in await operator.settle()

    cluster.delete("Secret", "chat-store")
    status_port.report = GetStatusResponse(shared_store=False)
    await operator.settle()
    assert bundle(operator).split_stores
    assert cluster.get("Secret", "chat-store")["stringData"] != key
    assert qdrant(cluster)["metadata"]["uid"] != uid


@pytest.mark.usefixtures("_ready")
@pytest.mark.parametrize("store", [{"managed": {"mode": "Never"}}, {"qdrant": {"url": "http://own:6333"}}])
async def test_choosing_another_store_removes_it(cluster, operator, store):
    cluster.save(policy(store=store))
    await operator.settle()
    assert (qdrant(cluster), cluster.get("Service", "chat-store"), bundle(operator).managed_store) == (None, None, None)
    assert operator.reason(type="CacheSplit") == ("AsExpected" if "qdrant" in store else "EmbeddedStoreOnReplicas")


@pytest.mark.parametrize(
    ("mode", "replicas", "runs", "url"),
    [("Auto", 3, False, "http://charts:6333"), ("Always", 1, True, "http://charts:6333"), ("Never", 3, False, None)],
)
async def test_the_charts_qdrant_serves_until_a_policy_has_another_store(cluster, operator, mode, replicas, runs, url):
    operator.restart(qdrant=Qdrant(url="http://charts:6333"), qdrant_size="20G")
    cluster.save(workload(replicas=replicas))
    cluster.save(policy(store={"managed": {"mode": mode}}))
    await operator.settle()
    named = bundle(operator).spec.store.qdrant
    assert (bool(qdrant(cluster)), named and named.url, bundle(operator).volume_bytes) == (runs, url, url and 20e9)


PULL = {"containerStatuses": [{"image": "qdrant:1", "state": {"waiting": {"reason": "ImagePullBackOff"}}}]}
FULL = {"conditions": [{"type": "PodScheduled", "reason": "Unschedulable", "message": "Insufficient memory"}]}


@pytest.mark.parametrize(("status", "words"), [(PULL, "cannot pull qdrant:1"), (FULL, "Insufficient memory")])
async def test_the_embedded_stores_serve_while_it_cannot_start_and_a_condition_says_why(
    cluster, operator, status, words
):
    cluster.save(workload(replicas=3))
    cluster.save(policy())
    await operator.settle()
    cluster.save(running_pod(qdrant(cluster), "chat-store-1", **status))
    await operator.settle()
    split = operator.condition(type="CacheSplit")
    assert (split["status"], split["reason"], bundle(operator).managed_store) == ("True", "StoreCannotStart", None)
    assert words in split["message"]


@pytest.mark.parametrize("resource", ["secrets", "services", "deployments"])
async def test_a_refused_qdrant_stops_nothing_else(cluster, operator, resource):
    def admit(call):
        if call.is_write and call.resource == resource and call.body["metadata"]["name"] == "chat-store":
            raise Refusal(403, "over quota")

    cluster.admit = admit
    cluster.save(workload(replicas=0))
    cluster.save(policy(store={"managed": {"mode": "Always"}}))
    for _ in range(3):
        await operator.once()
    assert (operator.reason(), qdrant(cluster)) == ("ScaledToZero", None)
    assert "over quota" in operator.condition(type="Degraded")["message"]


@pytest.mark.parametrize("theirs", [stored("Service", "chat-store"), workload("chat-store")])
@pytest.mark.slow
async def test_no_prompt_goes_to_a_users_object_of_its_name(cluster, operator, theirs):
    theirs = cluster.save(theirs | {"status": {"readyReplicas": 1}})
    cluster.save(workload(replicas=3))
    cluster.save(policy())
    for _ in range(3):
        await operator.once()
    assert (operator.reason(type="CacheSplit"), bundle(operator).managed_store) == ("NameTaken", None)
    cluster.save(policy(store={"managed": {"mode": "Never"}}))
    await operator.settle()
    assert cluster.get(theirs["kind"], "chat-store") == theirs


@pytest.mark.slow
async def test_an_earlier_releases_workload_changes_store_only_with_its_revision(cluster, operator):
    cluster.save(json.loads(RELEASED.read_text()))
    scale(cluster, "vllm", 3)
    cluster.save(policy())
    assert ("patch", "deployments") not in await operator.settle()
    assert "sidecar.revision to 1" in operator.condition(type="CacheSplit")["message"]
    cluster.save(policy(sidecar={"revision": 1}))
    await operator.settle()
    assert qdrant(cluster)


@pytest.mark.slow
async def test_a_standalone_cache_has_two_pods_and_then_whatever_count_an_autoscaler_gives_it(cluster, operator):
    async def count_after(**sidecar):
        cluster.save(policy(upstream=URL, sidecar=sidecar))
        await operator.settle()
        return cluster.get("Deployment", "chat-cache")["spec"]["replicas"]

    assert (await count_after(), bool(qdrant(cluster))) == (2, True)
    scale(cluster, "chat-cache", 7)
    operator.restart(image="cache:2")
    assert [await count_after(), await count_after(revision=1), await count_after(revision=1, replicas=3)] == [7, 7, 3]
    scale(cluster, "chat-cache", 0)
    assert (await count_after(revision=1, replicas=3), operator.reason()) == (0, "ScaledToZero")


async def test_an_earlier_releases_standalone_cache_stays_one_pod_until_it_can_share(cluster, operator):
    cluster.save(policy(upstream=URL, sidecar={"replicas": 1}))
    await operator.settle()
    old = cluster.get("Deployment", "chat-cache")
    notes, template = old["metadata"]["annotations"], old["spec"]["template"]
    template["spec"]["volumes"] = json.loads(RELEASED.read_text())["spec"]["template"]["spec"]["volumes"]
    notes["groundedcache.io/template"] = json.dumps(template)
    del notes["groundedcache.io/replicas"]
    cluster.save(old)
    cluster.save(policy(upstream=URL))
    await operator.settle()
    new = cluster.get("Deployment", "chat-cache")
    assert (new["spec"]["replicas"], Frozen.of(new), qdrant(cluster)) == (1, Frozen.of(old), None)
    cluster.save(policy(upstream=URL, sidecar={"revision": 1}))
    await operator.settle()
    assert cluster.get("Deployment", "chat-cache")["spec"]["replicas"] == 2
