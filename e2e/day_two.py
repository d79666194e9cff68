"""Three replicas, each with a store of its own, and the `groundedcache` command as the person on call runs it."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass

import pytest

from e2e import manifests
from e2e.cluster import SLACK, Namespace

TOKEN = "callers-token"


def command(space, *words, status=0, kubeconfig=None):
    """`groundedcache WORDS`, for which the caller names the policy. Gives the finished process."""
    where = ["--kubeconfig", kubeconfig or os.environ["E2E_KUBECONFIG"], "--namespace", space.name]
    program = [sys.executable, "-m", "groundedcache", *map(str, (*words, *where))]
    done = subprocess.run(program, capture_output=True, text=True, timeout=120 * SLACK)
    assert done.returncode == status, done.stdout + done.stderr
    return done


@dataclass
class Trio:
    space: Namespace

    @property
    def names(self):
        return [pod["metadata"]["name"] for pod in self.space.pods()]

    @property
    def addresses(self):
        return self.space.addresses()

    def run(self, *words, **options):
        """With the policy's name after the words."""
        return command(self.space, *words, "chat", **options)

    def objects(self, *words, **options):
        return [json.loads(line) for line in self.run(*words, "--json", **options).stdout.splitlines()]


@pytest.fixture(scope="module")
def trio(module_space, app):
    policy = manifests.policy(store=manifests.EMBEDDED)
    module_space.apply(manifests.secret(caller_token=TOKEN), manifests.vllm(replicas=0), policy)
    module_space.wait("ScaledToZero")  # So that the pods start once, with the sidecar.
    module_space.kubectl("scale", "deployment/vllm", "--replicas=3")
    module_space.rolled_out()
    module_space.wait()
    module_space.wait("AsExpected", kind="Degraded")
    return Trio(module_space)
