"""Every test's pods, the operator's included, already run at the `restricted` Pod Security level."""

import subprocess

import pytest

from e2e import manifests
from e2e.cluster import SYSTEM, as_flag, eventually
from e2e.pods import lockers


def may(space, *action):
    operator = f"system:serviceaccount:{SYSTEM}:groundedcache-operator"
    return space.kubectl("auth", "can-i", *action, f"--as={operator}", check=False).stdout.strip() == "yes"


def names(pods):
    assert pods
    return {pod["metadata"]["name"] for pod in pods}


def test_the_operator_cannot_read_secrets_or_enter_pods(space):
    assert may(space, "list", "configmaps")
    for action in ("get secrets", "list secrets", "watch secrets", "create pods --subresource=exec"):
        assert not may(space, *action.split())


def test_references_stay_inside_a_namespace(space, system):
    """The Deployment and the ConfigMap exist, but in the operator's namespace."""
    space.kubectl("delete", "configmap/scripts")
    space.apply(manifests.policy(targetRef={"name": "caller"}), manifests.prefix("scripts"))
    space.wait("TargetNotFound")
    space.wait("ConfigMapNotFound", "capc/scripts")
    assert not system.sidecar("deployment/caller")
    elsewhere = manifests.policy(targetRef={"name": "caller", "namespace": SYSTEM})
    assert 'unknown field "spec.targetRef.namespace"' in space.apply(elsewhere, check=False).stderr


@pytest.mark.slow
def test_a_one_namespace_install_needs_only_roles(space, release):
    release.install(namespaced=True, crds={"install": False}, operator={"replicas": 2})
    assert not release.get("clusterroles,clusterrolebindings", "-l", "app.kubernetes.io/name=groundedcache")
    assert not may(space, "list", "configmaps")
    inside = (manifests.vllm(), manifests.policy(), manifests.prefix("scripts"))
    try:
        release.apply(*inside)
        space.apply(manifests.vllm(replicas=0), manifests.policy())
        release.wait()
        release.wait(what="capc/scripts")
        release.edit(epoch=1)
        release.wait(within=10)
        assert not space.status()
    finally:
        release.apply(*inside, verb=("delete",))


@pytest.mark.slow
def test_the_network_policies_select_our_pods_and_let_the_operator_and_callers_in(space, release, app):
    """That anything else is kept out depends on the cluster's network plugin, and is not checked."""
    release.install(networkPolicy={"enabled": True, "namespaces": [space.name], "clients": [{"namespaceSelector": {}}]})
    space.apply(manifests.vllm(), manifests.policy())
    space.wait()
    assert app.chat(app.reaches(space.host()), lockers.rag()).status == 200
    (sidecars, store), (operator,) = (each.get("networkpolicies") for each in (space, release))
    assert store["spec"]["ingress"][0]["from"] == [{"podSelector": sidecars["spec"]["podSelector"]}]
    assert names(space.pods(as_flag(sidecars["spec"]["podSelector"]))) == names(space.pods("app=vllm"))
    for selector in (operator["spec"]["podSelector"], sidecars["spec"]["ingress"][-1]["from"][0]["podSelector"]):
        assert names(release.pods(as_flag(selector))) == names(release.operators())


@pytest.mark.slow
def test_both_ports_move_to_tls_with_no_restart(space, app, tmp_path):
    host, key, certificate = space.host(), tmp_path / "tls.key", tmp_path / "tls.crt"
    subject = ("-subj", "/CN=chat-cache", "-addext", f"subjectAltName=DNS:{host}")
    make = ("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", certificate, *subject)
    subprocess.run(make, check=True, capture_output=True)
    ca = certificate.read_text()
    space.apply(manifests.vllm(), manifests.policy())
    space.wait()
    lives = space.lives()
    space.apply(manifests.secret(tls_crt=ca, tls_key=key.read_text()))
    space.edit(tls={"enabled": True})
    eventually(lambda: app.chat(host, lockers.rag(), ca=ca).status == 200)
    assert app.call(host, "Answer", ca=ca, query=lockers.query())["text"] == lockers.fact("Alice", 4711)
    assert app.chat(host, lockers.rag()).status == 0
    assert app.grpc(host, "GetStatus")["code"] == "UNAVAILABLE"
    space.wait()
    assert (space.status()["endpoints"]["http"], space.lives()) == (f"https://{host}:8000", lives)
