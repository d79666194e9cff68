"""Living with a user's workload: what rolls it, and above all what does not."""

import json
import os
import random
import string

import pytest

from e2e import manifests
from e2e.cluster import condition, eventually, run
from e2e.pods import lockers


def rollouts(space, name="vllm"):
    """How many pod templates a Deployment has had."""
    deployment = f"deployment/{name}"
    eventually(lambda: (d := space.get(deployment))["metadata"]["generation"] == d["status"].get("observedGeneration"))
    return int(space.get(deployment)["metadata"]["annotations"]["deployment.kubernetes.io/revision"])


def with_init_container(workload):
    pod = workload["spec"]["template"]["spec"]
    main = pod["containers"][0]
    pod["initContainers"] = [
        {"name": "fetch", "command": ["true"]} | {k: main[k] for k in ("image", "securityContext")}
    ]
    return workload


def test_kubectl_server_side_apply_and_helm_keep_the_sidecar_and_roll_nothing(space, tmp_path):
    def helm_upgrade(workload):
        (tmp_path / "templates/vllm.yaml").write_text(json.dumps(workload))
        run("helm", "upgrade", "--install", "theirs", tmp_path, "-n", space.name)

    def as_flux_does(workload):
        space.apply(
            workload, verb=("apply", "--server-side", "--force-conflicts", "--field-manager=kustomize-controller")
        )

    (tmp_path / "templates").mkdir()
    (tmp_path / "Chart.yaml").write_text("{apiVersion: v2, name: theirs, version: 1.0.0}")
    for name, deploy in (("by-kubectl", space.apply), ("by-flux", as_flux_does), ("by-helm", helm_upgrade)):
        workload = with_init_container(manifests.vllm(name, replicas=0))
        deploy(workload)
        space.apply(manifests.policy(name, targetRef={"name": name}))
        space.wait("ScaledToZero", f"gcpol/{name}")
        injected = space.template(f"deployment/{name}")
        deploy(workload)
        workload["metadata"]["labels"]["team"] = "search"
        deploy(workload)
        space.edit(name, ttl="1h", epoch=3, sidecar={"resources": {"limits": {"memory": "1Gi"}}})
        space.wait("SidecarSettingsChanged", f"gcpol/{name}", "SidecarUpToDate")
        assert (space.template(f"deployment/{name}"), rollouts(space, name)) == (injected, 2)

        workload["spec"]["template"]["spec"]["containers"][0]["env"] = [{"name": "THEIRS", "value": "1"}]
        deploy(workload)
        assert space.sidecar(f"deployment/{name}") in injected["spec"]["initContainers"]
        assert rollouts(space, name) == 3


def test_a_sidecar_that_its_owner_drops_comes_back_as_it_was(space):
    space.apply(with_init_container(manifests.vllm(replicas=0)), manifests.policy())
    space.wait("ScaledToZero")
    sidecar = space.sidecar()
    space.edit(sidecar={"resources": {"limits": {"memory": "1Gi"}}})
    for verb in ("apply", "replace"):
        eventually(lambda verb=verb: space.apply(manifests.vllm(replicas=0), verb=(verb,), check=False).returncode == 0)
        assert eventually(space.sidecar) == sidecar


def test_raising_the_revision_takes_new_resources_and_pull_secrets(space):
    space.apply(manifests.vllm(replicas=0), manifests.policy())
    space.wait("ScaledToZero")
    resources = {"requests": {"cpu": "250m"}, "limits": {"cpu": "2", "memory": "1Gi"}}
    space.edit(sidecar={"revision": 1, "resources": resources, "imagePullSecrets": [{"name": "registry"}]})
    space.wait("AsExpected", kind="SidecarUpToDate")
    assert space.sidecar()["resources"] == resources
    assert space.template()["spec"]["imagePullSecrets"] == [{"name": "registry"}]
    assert rollouts(space) == 3


def test_the_older_policy_wins_and_the_other_takes_over_in_one_rollout(space):
    space.apply(manifests.vllm(replicas=0), manifests.policy("older"))
    space.wait("ScaledToZero", "gcpol/older")
    space.apply(manifests.policy("a-newer"))
    assert "older policy older" in space.wait("TargetConflict", "gcpol/a-newer")["message"]
    assert rollouts(space) == 2
    space.kubectl("delete", "gcpol/older")
    space.wait("ScaledToZero", "gcpol/a-newer")
    assert (space.template()["metadata"]["labels"]["groundedcache.io/policy"], rollouts(space)) == ("a-newer", 3)


def test_changing_the_target_cleans_up_the_old_one(space):
    space.apply(manifests.vllm(replicas=0), manifests.vllm("other", kind="StatefulSet", replicas=0))
    before = space.template(), space.template("statefulset/other")
    space.apply(manifests.policy())
    space.wait("ScaledToZero")
    space.edit(targetRef={"kind": "StatefulSet", "name": "other"})
    space.wait("ScaledToZero")
    assert (space.template(), bool(space.sidecar("statefulset/other"))) == (before[0], True)
    space.edit(targetRef=None, upstream={"url": "http://vllm:8000"}, sidecar={"replicas": 0})
    space.wait("ScaledToZero")
    assert space.template("statefulset/other") == before[1]
    assert space.get("deployment/chat-cache")
    space.edit(targetRef={"name": "vllm"})
    eventually(lambda: not space.get("deployment/chat-cache") and not space.get("pdb/chat-cache"))


def test_the_sidecar_asks_for_nothing_in_a_best_effort_pod(space):
    space.apply(manifests.vllm(replicas=0, resources={}), manifests.policy())
    space.wait("ScaledToZero")
    assert space.sidecar()["resources"] == {}


def test_a_port_clash_is_refused(space):
    space.apply(manifests.vllm(port=28471, replicas=0), manifests.policy())
    assert "container vllm uses port 28471" in space.wait("PortClash")["message"]
    assert rollouts(space) == 1


def test_a_refused_write_is_a_condition_in_the_api_servers_words(space):
    space.apply(manifests.vllm(replicas=0))
    space.apply(manifests.policy(sidecar={"resources": {"requests": {"cpu": 2}, "limits": {"cpu": 1}}}))
    assert "must be less than or equal to cpu limit" in space.wait("WriteRefused")["message"]


def test_a_controlled_workload_is_refused_and_a_fight_is_given_up(space):
    owner = space.get("configmap/scripts")["metadata"]
    workload = manifests.vllm(replicas=0)
    reference = {"apiVersion": "v1", "kind": "ConfigMap", "name": "scripts", "uid": owner["uid"], "controller": True}
    workload["metadata"]["ownerReferences"] = [reference]
    space.apply(workload, manifests.policy())
    assert "standalone" in space.wait("TargetControlled")["message"]
    assert rollouts(space) == 1
    space.edit(targetRef={"allowControlled": True})
    for _ in range(3):
        eventually(space.sidecar)
        # A replace names the version that it read, so it fails if the controller writes status just then.
        eventually(lambda: space.apply(workload, verb=("replace",), check=False).returncode == 0)
    space.wait("SidecarRemoved")
    assert not space.sidecar()


def test_a_pod_that_pod_security_would_refuse_is_not_rolled(space):
    lax = manifests.RESTRICTED | {"runAsNonRoot": False}
    space.apply(manifests.vllm(replicas=0, securityContext=lax), manifests.policy())
    assert "violates PodSecurity" in space.wait("PodRefused")["message"]
    assert rollouts(space) == 1


def test_under_a_quota_vllm_is_stopped_only_if_its_new_pod_will_be_admitted(space):
    def limit(cpu):
        space.edit(sidecar={"resources": {"requests": {"cpu": "100m"}, "limits": {"cpu": cpu}}})

    space.apply(manifests.resource("v1", "ResourceQuota", "team", spec={"hard": {"limits.cpu": "2"}}))
    eventually(lambda: space.status("resourcequota/team").get("used"))
    space.apply(manifests.vllm(resources={"requests": {"cpu": "50m"}, "limits": {"cpu": "1"}}))
    space.rolled_out()
    lives = space.lives("app=vllm")
    space.apply(manifests.policy())
    assert "must specify limits.cpu for: groundedcache" in space.wait("PodRefused")["message"]
    limit("1")
    assert "starts a new pod before an old one goes" in space.wait("PodRefused")["message"]
    limit("1001m")
    space.patch("deployment/vllm", strategy={"type": "Recreate", "rollingUpdate": None})
    eventually(lambda: space.wait("PodRefused")["message"].endswith("limits.cpu=2 of quota team"))
    assert (space.lives("app=vllm"), rollouts(space)) == (lives, 1)
    limit("1")
    space.wait()


@pytest.mark.slow
def test_a_stateful_set_keeps_its_qos_class_scales_and_moves_its_port(space, app):
    def vllm(port):
        limits = {"limits": {"cpu": "200m", "memory": "256Mi"}}
        workload = manifests.vllm(port=port, kind="StatefulSet", resources=limits)
        del workload["spec"]["replicas"]
        return workload

    what = "statefulset/vllm"
    space.apply(
        vllm(9000), manifests.policy(targetRef={"kind": "StatefulSet", "name": "vllm"}, store=manifests.EMBEDDED)
    )
    space.wait()
    assert space.pods()[0]["status"]["qosClass"] == "Guaranteed"
    assert [app.chat(app.reaches(space.host()), lockers.rag()).outcome for _ in range(2)] == ["miss", "hit"]

    lives, sidecar = space.lives(), space.sidecar(what)
    space.kubectl("scale", what, "--replicas=2")
    space.rolled_out(what)
    assert lives < space.lives()
    assert "Never" in space.wait("EmbeddedStoreOnReplicas", kind="CacheSplit")["message"]
    space.kubectl("scale", what, "--replicas=1")

    space.apply(vllm(9100))
    space.rolled_out(what)
    space.wait()
    moved = app.chat(app.reaches(space.host()), lockers.rag())
    assert (moved.status, moved.outcome, space.sidecar(what)) == (200, "miss", sidecar)


@pytest.mark.slow
def test_a_standalone_cache_in_front_of_anthropic_restarts_no_model_pod(space, app):
    """Anthropic is the scripted double, behind a Service."""
    space.apply(manifests.vllm("claude", "--provider=Anthropic"), manifests.service("claude", 8000))
    space.rolled_out("deployment/claude")
    lives = space.lives("app=claude")
    upstream = {"provider": "Anthropic", "url": "http://claude:8000"}
    space.apply(manifests.policy(upstream=upstream, sidecar={"replicas": 2}, store=manifests.EMBEDDED))
    space.wait()
    space.rolled_out("deployment/chat-cache")
    eventually(lambda: space.get("pdb/chat-cache")["status"]["disruptionsAllowed"] == 1)
    system, user = lockers.rag()["messages"]
    body = {"model": "m", "max_tokens": 64, "system": system["content"], "messages": [user]}
    call = {"route": "/v1/messages", "headers": {"anthropic-version": "2023-06-01", "x-api-key": "k"}}
    replies = [app.chat(space.addresses()[0], body, **call) for _ in range(2)]
    assert [reply.outcome for reply in replies] == ["miss", "hit"]
    assert replies[1].json()["content"][0]["text"] == lockers.fact("Alice", 4711)
    space.edit(sidecar={"replicas": 1})
    eventually(lambda: len(space.pods()) == 1)
    assert (space.lives("app=claude"), rollouts(space, "chat-cache")) == (lives, 1)


@pytest.mark.slow
def test_upgrading_the_chart_upgrades_the_crds_and_rolls_no_pod(space, release, app):
    older_image, older_chart = (os.environ.get(name) for name in ("E2E_OLDER_IMAGE", "E2E_OLDER_CHART"))
    if not (older_image and older_chart):
        pytest.skip("set E2E_OLDER_IMAGE and E2E_OLDER_CHART to those of release 0.2.0")
    release.install(older_image, older_chart)
    later = manifests.policy(store={"managed": {"size": "2Gi"}})
    eventually(lambda: "unknown field" in space.apply(later, verb=("create", "--dry-run=server"), check=False).stderr)
    space.apply(manifests.config_map("handbook", {"a.md": manifests.handbook()}), manifests.prefix())
    alone = manifests.policy("alone", upstream={"url": "http://vllm:8000"})
    del alone["spec"]["sidecar"]
    space.apply(manifests.vllm(), manifests.policy(), alone)
    space.wait()
    space.wait(what="gcpol/alone")
    lives, host = space.lives(), space.host()

    with app.steady_traffic(host):
        assert "No workload was restarted" in release.install()
        assert os.environ["E2E_IMAGE"] in space.wait("NewerSidecarAvailable", kind="SidecarUpToDate")["message"]
        eventually(lambda: space.apply(later, check=False).returncode == 0)
        space.edit(epoch=1)
        space.wait()
        space.wait(what="capc/handbook")
        app.sees(host, "hit")
        space.edit(store={"qdrant": {"url": "http://qdrant:6333", "size": "2Gi"}})
        assert "qdrant.size" in space.wait("FeatureMissing")["message"]
        app.sees(host, "hit")
        space.wait("NewerSidecarAvailable", "gcpol/alone", "SidecarUpToDate")
    assert (space.lives(), space.sidecar()["image"]) == (lives, older_image)

    space.kubectl("delete", "gcpol/alone")
    space.edit(sidecar={"revision": 1}, store=None)
    space.wait("AsExpected", kind="SidecarUpToDate")
    space.wait()
    assert space.sidecar()["image"] == os.environ["E2E_IMAGE"]


@pytest.mark.slow
def test_a_corpus_of_ten_mebibytes_by_selector_and_one_past_the_limit(space, app):
    chance, team = random.Random(1), {"corpus": "team"}
    words = ["".join(chance.choices(string.ascii_lowercase, k=chance.randint(3, 9))) for _ in range(5000)]

    def prose():
        return "\n\n".join(" ".join(chance.choices(words, k=14)).capitalize() + "." for _ in range(9200))

    documents = [manifests.config_map(f"part-{n}", {"text.md": prose()}, team) for n in range(12)]
    assert sum(len(document["data"]["text.md"]) for document in documents) > 10 * 2**20
    documents.append(manifests.config_map("lockers", {"codes.md": lockers.fact("Alice", 4711)}, team))
    space.apply(*documents, verb=("create",))
    space.apply(manifests.vllm(), manifests.policy(corpus={"selector": {"matchLabels": team}}))
    space.wait()
    host, query = app.reaches(space.host()), {"model": "m", "question": lockers.question("Alice")}
    assert len(space.get("configmaps", "-l", "groundedcache.io/policy")) > 1

    def answers(code):
        replies = app.grpc(host, "Answer", query=query)["replies"]
        return replies and replies[0]["text"] == lockers.fact("Alice", code)

    eventually(lambda: answers(4711), every=2)
    space.apply(manifests.config_map("lockers", {"codes.md": lockers.fact("Alice", 8080)}, team), verb=("replace",))
    eventually(lambda: answers(8080), every=2)

    # Compiling all of it as a prefix must not hold up an edit to the policy.
    space.apply(manifests.prefix(source={"selector": {"matchLabels": team}}, compression={"ratio": 8}))
    space.wait("Compiling", "capc/handbook")
    space.apply(manifests.vllm("idle", replicas=0), manifests.policy("idle", targetRef={"name": "idle"}))
    space.wait("ScaledToZero", "gcpol/idle", within=10)
    assert condition(space.get("capc/handbook"))["reason"] == "Compiling"
    space.wait(what="capc/handbook", within=300)

    noise = [manifests.config_map(f"noise-{n}", {"text": chance.randbytes(500_000).hex()}, team) for n in range(20)]
    space.kubectl("delete", "capc/handbook")
    space.apply(
        *noise,
        *(n | {"metadata": {"name": f"more-{i}", "labels": team}} for i, n in enumerate(noise)),
        verb=("create",),
    )
    assert "16,000,000" in space.wait("BundleTooLarge")["message"]
    space.edit(mode="Disabled")
    eventually(lambda: app.chat(host, lockers.rag()).reason == "disabled", every=1)
