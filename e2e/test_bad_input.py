"""Invalid resources, missing references and damaged bundles."""

import base64
import json
import subprocess
import sys

import pytest

from e2e import manifests
from e2e.cluster import eventually
from e2e.pods import lockers
from groundedcache.bundle import codec
from tests.resources.refusals import REFUSALS


@pytest.mark.parametrize(("spec", "words"), REFUSALS, ids=[words.partition(":")[0] for _, words in REFUSALS])
def test_the_api_server_refuses_in_the_words_that_we_use(system, spec, words):
    refused = system.apply({**manifests.policy(), "spec": spec}, verb=("create", "--dry-run=server"), check=False)
    # Before Kubernetes 1.34, a rule's message names the type as the value.
    assert words in refused.stderr.replace('Invalid value: "object": ', "Invalid value: ")


def test_serve_refuses_the_same_file_in_the_same_words(system, tmp_path):
    file = tmp_path / "policy.yaml"
    file.write_text(json.dumps(manifests.policy(gates={"evidenceOverlap": 60})))
    words = system.kubectl("apply", "-f", file, check=False).stderr.partition("is invalid: ")[2].strip()
    serve = [sys.executable, "-m", "groundedcache", "serve", "-f", file, "--data-dir", tmp_path]
    assert words.startswith("spec.gates.evidenceOverlap: ")
    assert words in subprocess.run(serve, capture_output=True, text=True, timeout=60).stderr


def test_a_name_that_cannot_name_a_service_is_refused(system):
    assert "metadata.name must start with a letter" in system.apply(manifests.policy("7b.chat"), check=False).stderr


def test_the_examples_are_valid(system):
    """The cluster lacks the Gateway API's kinds, so their examples are left out."""
    left_out = ("httproute", "inference-pool")
    files = [f"--filename={path}" for path in manifests.ROOT.glob("examples/*.yaml") if path.stem not in left_out]
    assert "groundedcachepolicy" in system.kubectl("apply", "--dry-run=server", *files).stdout


def test_missing_references_are_conditions_and_events_and_heal(space):
    space.apply(manifests.prefix())
    space.wait("PolicyNotFound", "capc/handbook")
    space.apply(manifests.policy(corpus={"configMaps": ["handbook"]}))
    assert "Deployment vllm" in space.wait("TargetNotFound")["message"]
    space.apply(manifests.vllm(replicas=0))
    for what in ("gcpol/chat", "capc/handbook"):
        assert "ConfigMap handbook" in space.wait("ConfigMapNotFound", what)["message"]
    eventually(lambda: {"TargetNotFound", "ConfigMapNotFound"} <= space.events("chat"))
    eventually(lambda: {"PolicyNotFound", "ConfigMapNotFound"} <= space.events("handbook"))
    space.apply(manifests.config_map("handbook", {"a.md": manifests.handbook()}))
    for what in ("gcpol/chat", "capc/handbook"):
        assert space.wait("ScaledToZero", what, within=10)["status"] == "True"


def test_a_source_that_goes_bad_leaves_the_last_good_prefix_in_force(space):
    source = manifests.config_map("handbook", {"a.md": manifests.handbook()})
    space.apply(manifests.vllm(replicas=0), manifests.policy(), manifests.prefix(), source)
    space.wait("ScaledToZero", "capc/handbook")
    version, bundle = space.status("capc/handbook")["version"], space.status()["bundle"]
    binary = {"data": {}, "binaryData": {"a.pdf": base64.b64encode(b"%PDF\xff\x00").decode()}}
    for fields, reason in ((binary, "NotText"), ({"data": {"a.md": " \n"}}, "SourceEmpty")):
        space.apply(source | fields)
        space.wait(reason, "capc/handbook")
        assert (space.status("capc/handbook")["version"], space.status()["bundle"]) == (version, bundle)


def test_a_prefix_with_a_field_of_a_later_release_stays_in_force(space):
    """An upgrade changes the CRDs while the old operator still runs."""

    def change_crd(**operation):
        path = "/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/later"
        patch = json.dumps([{"path": path, **operation}])
        space.kubectl("patch", "crd/capcprefixes.groundedcache.io", "--type=json", "-p", patch)

    def delivered():
        slot = space.get("configmap/chat-bundle-00")["binaryData"]
        files = {name: base64.b64decode(data) for name, data in slot.items()}
        return codec.unpack(codec.read_index(files[codec.INDEX]), files).prefixes

    source = manifests.config_map("handbook", {"a.md": manifests.handbook()})
    space.apply(manifests.vllm(replicas=0), manifests.policy(), manifests.prefix(), source)
    space.wait("ScaledToZero", "capc/handbook")
    before = delivered()
    change_crd(op="add", value={"type": "boolean"})
    try:
        eventually(lambda: space.apply(manifests.prefix(later=True), check=False).returncode == 0)
        assert "later" in space.wait("InvalidSpec", "capc/handbook")["message"]
        space.edit(epoch=1)
        space.wait("ScaledToZero")
        assert delivered() == before != {}
        space.apply(manifests.prefix())
        space.wait("ScaledToZero", "capc/handbook")
    finally:
        change_crd(op="remove")


def test_what_a_user_made_under_one_of_our_names_is_never_written(space):
    theirs = (manifests.service("chat-cache", 80), manifests.config_map("chat-bundle-07", {"mine": "yes"}))
    space.apply(manifests.vllm(replicas=0), *theirs)
    space.apply(manifests.policy())
    for what in ("ConfigMap/chat-bundle-07", "Service/chat-cache"):
        eventually(lambda what=what: what.replace("/", " ") in space.wait("NameTaken")["message"])
        assert not space.get(what)["metadata"].get("labels")
        assert not space.sidecar()
        space.kubectl("delete", what)
    space.wait("ScaledToZero")


def test_a_bad_bundle_leaves_the_last_good_one_in_force_and_is_repaired(space, release, app):
    def damage(index):
        patch = {"binaryData": {"index.json": base64.b64encode(index).decode()}}
        space.kubectl("patch", "configmap/chat-bundle-00", "-p", json.dumps(patch))

    space.apply(manifests.vllm(), manifests.policy())
    space.wait()
    host, digest = app.reaches(space.host()), space.status()["bundle"]
    app.chat(host, lockers.rag())
    release.stop()
    damage(b"{not json")
    space.kubectl("annotate", "pods", "--all", "refresh=now")
    status = eventually(lambda: (found := app.call(host, "GetStatus"))["faults"] and found)
    assert (status["faults"][0]["reason"], status["bundle"]) == ("BundleInvalid", digest)
    assert app.chat(host, lockers.rag()).outcome == "hit"

    release.start()
    eventually(lambda: not app.call(host, "GetStatus")["faults"])
    damage(b'{"format": 99}')
    space.wait("BundleTooNew")
    assert base64.b64decode(space.get("configmap/chat-bundle-00")["binaryData"]["index.json"]) == b'{"format": 99}'
