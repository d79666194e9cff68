"""Which rollouts keep a policy's entries, seen as a sidecar would: by the identity that the bundle gives its pod."""

import copy

import pytest

from groundedcache.answers.pod_policy import Pod, Policy
from groundedcache_operator.manifests.model_identity import model_identity
from tests.operator.objects import injected, policy, running_pod, stored, workload

SERVER = {
    "image": "vllm/vllm-openai:latest",
    "args": ["--model", "/weights/small"],
    "envFrom": [{"configMapRef": {"name": "flags"}}],
    "volumeMounts": [{"name": "weights", "mountPath": "/weights"}],
}


def pod(template_hash, name=None, image_id="sha256:1", **changes):
    """With what admission adds under a new name each time."""
    found = running_pod(
        injected(policy(), workload(**copy.deepcopy(SERVER | changes))), name or f"vllm-{template_hash}"
    )
    name, spec = found["metadata"]["name"], found["spec"]
    found["metadata"]["labels"]["pod-template-hash"] = template_hash
    token = f"kube-api-access-{name}"
    spec["volumes"] += [{"name": "weights", "persistentVolumeClaim": {"claimName": f"weights-{name}"}}, {"name": token}]
    spec["containers"][0]["volumeMounts"].append({"name": token, "mountPath": "/var/run/secrets/kubernetes.io/sa"})
    found["status"] |= {"podIP": "", "containerStatuses": [{"name": "server", "imageID": image_id}]}
    return found


def put(cluster, *objects):
    for found in objects:
        cluster.save(found)


def identity(operator, template_hash=""):
    return Policy.of(
        operator.states["chat"].memory.delivered.bundle, Pod("http://127.0.0.1:8000", template_hash)
    ).identity


def released_identity(operator, template_hash=""):
    """What 0.1.0 stored its entries under."""
    bundle = operator.states["chat"].memory.delivered.bundle.model_copy(update={"model_scopes": {}})
    return Policy.of(bundle, Pod("http://127.0.0.1:8000", template_hash)).identity


@pytest.mark.parametrize(
    ("change", "same"),
    [
        ({}, True),
        ({"readinessProbe": {"periodSeconds": 1}, "resources": {"limits": {"memory": "9Gi"}}}, True),
        ({"image_id": "mirror.example/vllm@sha256:1"}, True),
        ({"image_id": "sha256:2"}, False),
        ({"image": "vllm/vllm-openai:v2"}, False),
        ({"args": ["--model", "/weights/large"]}, False),
        ({"env": [{"name": "VLLM_DTYPE", "value": "half"}]}, False),
        ({"volumeMounts": [{"name": "weights", "mountPath": "/weights", "subPath": "v2"}]}, False),
    ],
)
def test_only_what_decides_the_answers_makes_another_model(change, same):
    assert (model_identity(pod("a"), {}) == model_identity(pod("b", **change), {})) is same


def test_a_container_that_fetches_the_weights_counts_and_one_that_ships_logs_does_not():
    def beside(**container):
        found = pod("a")
        found["spec"]["initContainers"].append({"name": "other", **container})
        found["status"]["initContainerStatuses"] = [{"name": "other", "imageID": "sha256:9"}]
        return model_identity(found, {})

    mounts = [{"name": "weights", "mountPath": "/to"}]
    assert beside(args=["s3://v1"], volumeMounts=mounts) != beside(args=["s3://v2"], volumeMounts=mounts)
    assert beside(image="logs:1") == beside(image="logs:2") == model_identity(pod("a"), {})


def test_a_model_that_cannot_be_told_has_no_identity():
    named = {"name": "MODEL", "valueFrom": {"fieldRef": {"fieldPath": "metadata.annotations['model']"}}}
    assert model_identity(pod("a", env=[named]), {}) is None
    assert model_identity(pod("a", image_id=""), {}) is None


async def test_a_restart_keeps_the_scope_that_the_first_release_used_and_a_new_model_does_not(cluster, operator):
    put(cluster, policy(), workload(**SERVER), stored("ConfigMap", "flags", data={"A": "1"}), pod("first"))
    await operator.settle()
    template = copy.deepcopy(cluster.get("Deployment", "vllm")["spec"]["template"])
    assert identity(operator, "first") == released_identity(operator, "first") != identity(operator, "restarted")

    cluster.delete("Pod", "vllm-first")
    operator.restart()
    put(cluster, pod("restarted"), pod("upgraded", image_id="sha256:2"))
    await operator.settle()
    assert identity(operator, "restarted") == identity(operator, "first") != identity(operator, "upgraded")

    put(cluster, stored("ConfigMap", "flags", data={"A": "2"}), pod("reconfigured"))
    await operator.settle()
    assert identity(operator, "restarted") == identity(operator, "first") != identity(operator, "reconfigured")
    assert cluster.get("Deployment", "vllm")["spec"]["template"] == template
    assert operator.reason(type="ModelUnwatched") == "AsExpected"


@pytest.mark.parametrize("host", ["llm", "llm.team", "llm.team.svc.cluster.local"])
async def test_a_standalone_cache_follows_the_workload_behind_its_url(cluster, operator, host):
    async def roll(image, updated, note=""):
        target = workload(image=image)
        target["spec"]["template"]["metadata"]["annotations"] = {"restartedAt": note}
        put(cluster, target | {"status": {"observedGeneration": 99, "replicas": 2, "updatedReplicas": updated}})
        await operator.settle()
        return identity(operator)

    put(
        cluster,
        policy(upstream={"url": f"http://{host}:8000"}),
        stored("Service", "llm", spec={"selector": {"app": "vllm"}}),
    )
    first = await roll("vllm:1", 2)
    assert first == released_identity(operator) == await roll("vllm:1", 1, "now") == await roll("vllm:1", 2, "now")
    mixed, second = await roll("vllm:2", 1), await roll("vllm:2", 2)
    assert len({first, mixed, second}) == 3
    assert operator.reason(type="ModelUnwatched") == "AsExpected"

    cluster.delete("Deployment", "vllm")
    await operator.settle()
    assert (identity(operator), operator.reason(type="ModelUnwatched")) == (second, "UpstreamNotVisible")


async def test_a_model_outside_the_cluster_is_warned_of_once(cluster, operator):
    put(cluster, policy(upstream={"url": "https://models.example.com"}))
    await operator.settle()
    assert "spec.epoch" in operator.condition(type="ModelUnwatched")["message"]
    assert operator.events().count("UpstreamNotVisible") == 1
