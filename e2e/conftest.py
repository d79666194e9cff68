"""The tests install the chart in the cluster that E2E_KUBECONFIG names, and remove it afterwards."""

import os
from contextlib import contextmanager
from uuid import uuid4

import pytest

from e2e import manifests
from e2e.app import App
from e2e.cluster import SYSTEM, Namespace, Release, run

REQUIRED = {
    "E2E_KUBECONFIG": "the kubeconfig of a cluster that the tests may change; no default one is ever used",
    "E2E_IMAGE": "an image built from the Dockerfile that the cluster can run, as NAME:TAG",
}


@pytest.fixture(scope="session", autouse=True)
def _named_cluster():
    if missing := [f"{name} to {what}" for name, what in REQUIRED.items() if not os.environ.get(name)]:
        pytest.exit(f"Set {'; and '.join(missing)}.", returncode=2)


def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith("e2e"):
            item.add_marker(pytest.mark.timeout(900))


@contextmanager
def fresh_namespace(name=None):
    """At the `restricted` Pod Security level, with the test doubles' scripts in it."""
    space = Namespace(name or f"{SYSTEM}-{uuid4().hex[:6]}")
    space.apply(manifests.namespace(space.name), manifests.scripts(), verb=("create",))
    try:
        yield space
    finally:
        run("kubectl", "delete", "namespace", space.name, "--ignore-not-found", f"--wait={bool(name)}")


@pytest.fixture(scope="session")
def system(_named_cluster):
    """The chart, an OTLP receiver and an app, all running."""
    with fresh_namespace(SYSTEM):
        release = Release(SYSTEM)
        release.apply(
            manifests.workload("caller", "caller.py", port=8080),
            manifests.workload("collector", "collector.py", "--host=0.0.0.0", port=4318),
            manifests.service("collector", 4318),
        )
        try:
            release.notes = release.install()
            release.rolled_out("deployment/caller")
            release.rolled_out("deployment/collector")
            yield release
        finally:
            release.uninstall()


@pytest.fixture
def release(system):
    """For a test that changes the installation. It is put back afterwards."""
    yield system
    system.install()


@pytest.fixture(scope="session")
def app(system):
    app = App()
    yield app
    app.close()


@pytest.fixture
def space(system, request):
    with fresh_namespace() as space:
        failures = request.session.testsfailed
        yield space
        if request.session.testsfailed > failures:
            print(space.kubectl("get", "groundedcache,pods", "-o", "wide", check=False).stdout)
            print(
                space.kubectl("logs", "-l", "groundedcache.io/policy", "-c", "groundedcache", "--tail=40", check=False)
            )
            print(system.kubectl("logs", "-l", "app.kubernetes.io/component=operator", "--tail=40", check=False).stdout)


@pytest.fixture(scope="module")
def module_space(system):
    with fresh_namespace() as space:
        yield space
