import json
from pathlib import Path

import pytest

from groundedcache_operator.decide.placement import Surroundings, releases
from groundedcache_operator.manifests.injection import Frozen
from tests.operator.objects import SETTINGS, injected, placed, policy, workload

NEWER = SETTINGS.model_copy(update={"image": "cache:2"})
LATER = "2026-01-02T00:00:00Z"
URL = {"url": "http://vllm:8000"}


def test_a_patch_names_the_workloads_uid_and_no_container_but_ours():
    target = workload()
    (patch,) = placed(policy(), target).patch
    assert patch["metadata"]["uid"] == target["metadata"]["uid"]
    assert set(patch["spec"]["template"]["spec"]) == {"initContainers", "volumes"}
    assert "startupProbe" not in patch["spec"]["template"]["spec"]["initContainers"][0]


@pytest.mark.parametrize(
    "edit",
    [
        {"mode": "Disabled", "tls": {"enabled": True}},
        {"upstream": {"url": "http://localhost:1"}, "targetRef": {"name": "vllm"}},
        {"sidecar": {"resources": {"limits": {"cpu": 1}}, "imagePullSecrets": [{"name": "registry"}]}},
    ],
)
def test_neither_an_edit_nor_a_new_image_touches_the_workload(edit):
    assert placed(policy(**edit), injected(policy(), workload()), settings=NEWER).patch == []


@pytest.mark.parametrize("name", ["injected-workload-1.json", "injected-workload-0.3.0.json"])
def test_a_workload_injected_by_a_release_is_left_alone(name):
    sample = json.loads((Path(__file__).parents[2] / "formats" / name).read_text())
    placement = placed(policy(), sample, settings=NEWER)
    assert (placement.patch, placement.frozen.image) == ([], "cache:1")


def test_raising_the_revision_takes_the_new_image_and_lowering_it_does_not():
    running = injected(policy(sidecar={"revision": 5}), workload())
    assert placed(policy(sidecar={"revision": 6}), running, settings=NEWER).frozen.image == "cache:2"
    lowered = placed(policy(sidecar={"revision": 0}), running, settings=NEWER)
    assert lowered.frozen == Frozen(0, Frozen.of(running).template)


def test_a_dropped_sidecar_comes_back_as_it_was():
    running = injected(policy(), workload())
    frozen = Frozen.of(running)
    del running["spec"]["template"]["spec"]["initContainers"]
    (patch,) = placed(policy(), running, settings=NEWER).patch
    assert patch["spec"]["template"] == frozen.template
    replaced = placed(policy(), workload(), settings=NEWER, remembered={running["metadata"]["uid"]: frozen})
    assert replaced.frozen == frozen


@pytest.mark.parametrize("record", ["{", "[1]", "{}", '{"spec": {"initContainers": 3}}'])
def test_a_damaged_record_is_written_afresh(record):
    running = injected(policy(), workload())
    running["metadata"]["annotations"]["groundedcache.io/template"] = record
    assert len(placed(policy(), running).patch) == 1


def test_the_older_policy_wins_and_in_a_tie_the_holder():
    older, newer, twin = policy("old"), policy("a-new", LATER), policy("a-twin")
    held_by_newer = injected(newer, workload())
    assert (
        placed(older, held_by_newer, others=[newer]).patch[0]["metadata"]["labels"]["groundedcache.io/policy"] == "old"
    )
    loser = placed(newer, held_by_newer, others=[older])
    assert (loser.fault.reason, loser.patch) == ("TargetConflict", [])
    assert placed(twin, injected(older, workload()), others=[older]).fault.reason == "TargetConflict"


def test_an_old_target_is_released_unless_another_policy_names_it():
    running = injected(policy(), workload())
    moved = placed(policy(targetRef={"name": "other"}), running, workload("other"))
    assert [(patch["metadata"]["name"], "spec" in patch) for patch in moved.patch] == [("other", True), ("vllm", False)]
    assert len(releases("chat", Surroundings([], [running]))) == 1
    assert releases("chat", Surroundings([policy("heir")], [running])) == []


def test_a_port_clash_is_refused_and_takes_out_a_sidecar_that_is_there():
    clash = {"ports": [{"containerPort": 28473}]}
    refused = placed(policy(), workload(**clash))
    assert (refused.fault.reason, refused.patch) == ("PortClash", [])
    running = injected(policy(), workload())
    running["spec"]["template"]["spec"]["containers"][0] |= clash
    (release,) = placed(policy(), running).patch
    assert "spec" not in release


def test_a_standalone_sidecar_is_made_once_and_then_only_scaled():
    made = {found["kind"]: found for found in placed(policy(upstream=URL)).make}
    made["Deployment"]["metadata"]["resourceVersion"] = "1"
    assert made["Deployment"]["spec"]["replicas"] == 2
    around = {"service": made["Service"], "budget": made["PodDisruptionBudget"], "settings": NEWER}
    assert placed(policy(upstream=URL), made["Deployment"], **around).make == []
    (scaled,) = placed(policy(upstream=URL, sidecar={"replicas": 3}), made["Deployment"], **around).make
    assert scaled["spec"] == made["Deployment"]["spec"] | {"replicas": 3}


def test_a_users_deployment_under_our_name_is_neither_written_nor_deleted():
    theirs = workload("chat-cache")
    refused = placed(policy(upstream=URL), theirs)
    assert (refused.fault.reason, [found["kind"] for found in refused.make]) == ("NameTaken", ["Service"])
    assert placed(policy(), workload(), theirs).delete == []
