"""Several replicas at the default settings. The tests run in order, and `pytest -rP` says which Qdrant they met.

Where the cluster cannot pull Qdrant's image, the test double takes its place in the operator's pod.
"""

import base64
import json
import os
import random
from types import SimpleNamespace

import pytest

from e2e import manifests
from e2e.cluster import condition, eventually
from e2e.pods import lockers

pytestmark = pytest.mark.slow
QUESTIONS = 15


def share_a_qdrant(space):
    """Returns once every sidecar uses the policy's Qdrant."""

    def cannot_pull():
        return "cannot pull" in condition(space.get("gcpol/chat"), "CacheSplit").get("message", "")

    eventually(
        lambda: cannot_pull() or (space.get("deployment/chat-store") or {}).get("status", {}).get("readyReplicas")
    )
    if is_double := cannot_pull():
        container = {
            "name": "qdrant",
            "image": os.environ["E2E_IMAGE"],
            "command": ["python", "/scripts/qdrant_server.py", "--host=0.0.0.0"],
            "volumeMounts": [{"name": "scripts", "mountPath": "/scripts"}],
        }
        pod = {"containers": [container], "volumes": [{"name": "scripts", "configMap": {"name": "scripts"}}]}
        space.kubectl("patch", "deployment/chat-store", "-p", json.dumps({"spec": {"template": {"spec": pod}}}))
    print("Qdrant is the test double." if is_double else "Qdrant is the real server.")
    space.rolled_out("deployment/chat-store")
    wait_until_shared(space)


def wait_until_shared(space):
    space.wait()  # CacheSplit knows only of pods that have answered.
    space.wait("AsExpected", kind="CacheSplit")
    space.wait()
    space.wait("AsExpected", kind="Degraded")


def requests_about(people):
    return [lockers.rag(f"{people}{n}", 1000 + n) for n in range(QUESTIONS)]


def hits_in_three_rounds(app, hosts, people):
    """Each request goes to a host at random, as a Service would send it."""
    chance = random.Random(1)
    return sum(app.chat(chance.choice(hosts), body).outcome == "hit" for body in requests_about(people) * 3)


def outcomes(space, app, people):
    return {app.chat(address, body).outcome for address in space.addresses() for body in requests_about(people)}


@pytest.fixture(scope="module")
def fleet(module_space, app):
    """One replica that has served some requests, and has then been scaled to three."""
    space = module_space
    space.apply(manifests.vllm(replicas=0), manifests.policy())
    space.wait("ScaledToZero")  # So that the pods start once, with the sidecar.
    space.kubectl("scale", "deployment/vllm", "--replicas=1")
    space.rolled_out()
    space.wait()
    hits_alone, lives = hits_in_three_rounds(app, space.addresses(), "Guest"), space.lives()
    space.kubectl("scale", "deployment/vllm", "--replicas=3")
    space.rolled_out()
    share_a_qdrant(space)
    return SimpleNamespace(space=space, hits_alone=hits_alone, first_lives=lives)


def test_scaling_restarts_no_pod_and_carries_the_entries_over(fleet):
    assert fleet.first_lives < fleet.space.lives()
    eventually(lambda: fleet.space.status()["traffic"]["entries"] == QUESTIONS)


def test_three_replicas_hit_as_often_as_one(fleet, app):
    assert hits_in_three_rounds(app, fleet.space.addresses(), "Visitor") == fleet.hits_alone == 2 * QUESTIONS


def test_qdrant_refuses_a_pod_that_lacks_the_key(fleet, app):
    url = f"http://{fleet.space.host('chat-store')}:6333/collections"
    key = base64.b64decode(fleet.space.get("secret/chat-store")["data"]["managed-qdrant-api-key"]).decode()
    assert [app.http(url, headers=headers).status for headers in ({}, {"api-key": "a-guess"})] == [401, 401]
    assert app.http(url, headers={"api-key": key}).status != 401


def test_a_routers_headers_do_not_split_the_cache_and_its_scraper_finds_the_models_metrics(fleet, app):
    for address in fleet.space.addresses():
        routed = {"x-gateway-destination-endpoint": f"{address}:28470", "x-prefiller-host-port": f"{address}:8000"}
        assert app.chat(address, requests_about("Visitor")[0], headers=routed).outcome == "hit"
        assert "vllm:" in app.chat(address, None, route="/metrics").text


def test_no_entry_is_lost_in_a_rollout(fleet, app):
    space, bundle = fleet.space, fleet.space.status()["bundle"]
    old = {pod["metadata"]["name"] for pod in space.pods()}
    space.patch("deployment/vllm", strategy={"rollingUpdate": {"maxSurge": "100%", "maxUnavailable": "100%"}})
    space.kubectl("rollout", "restart", "deployment/vllm")
    space.rolled_out()
    eventually(lambda: space.status()["bundle"] != bundle)  # It then says that the new pods run the same model.
    wait_until_shared(space)
    assert old.isdisjoint(pod["metadata"]["name"] for pod in space.pods())
    assert (outcomes(space, app, "Guest"), outcomes(space, app, "Visitor")) == ({"hit"}, {"hit"})
    space.kubectl("delete", "gcpol/chat", "deployment/vllm")
    eventually(lambda: not space.get("deployment/chat-store") and not space.get("secret/chat-store"))


def evict(space, pod):
    name = pod["metadata"]["name"]
    eviction = json.dumps({"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": name}})
    path = f"/api/v1/namespaces/{space.name}/pods/{name}/eviction"
    return space.kubectl("create", "--raw", path, "-f", "-", stdin=eviction, check=False)


def test_a_standalone_cache_spreads_its_misses_outlives_an_eviction_and_can_be_scaled(space, app):
    space.apply(manifests.vllm(replicas=2), manifests.service("vllm", 8000))
    space.apply(manifests.policy(upstream={"url": "http://vllm:8000"}, sidecar={}))
    space.rolled_out()
    space.wait()
    space.rolled_out("deployment/chat-cache")
    app.answers(space.host())
    share_a_qdrant(space)
    one, other = space.pods()
    misses = requests_about("Guest") + requests_about("Visitor")
    assert {app.chat(one["status"]["podIP"], body).outcome for body in misses} == {"miss"}
    assert ["locker code" in str(app.model_requests(address)) for address in space.addresses("app=vllm")] == [True] * 2

    eventually(lambda: space.get("pdb/chat-cache")["status"]["disruptionsAllowed"] == 1)
    with app.steady_traffic(space.host()):
        assert evict(space, one).returncode == 0
        assert "disruption budget" in evict(space, other).stderr
        eventually(lambda: not space.get(f"pod/{one['metadata']['name']}"), every=1)
        space.rolled_out("deployment/chat-cache")
    wait_until_shared(space)
    assert outcomes(space, app, "Guest") == {"hit"}

    space.kubectl("scale", "deployment/chat-cache", "--replicas=1")
    space.edit(ttl="1h")
    space.wait()
    assert space.get("deployment/chat-cache")["spec"]["replicas"] == 1
