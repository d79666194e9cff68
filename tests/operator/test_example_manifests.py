"""The examples, applied together as the README has it. e2e/test_examples.py sends requests through them."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import yaml

from groundedcache.server.listeners import DRAIN_SECONDS
from groundedcache_operator.objects import dig, has_labels

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text()


def example(name):
    return list(yaml.safe_load_all((ROOT / "examples" / name).read_text()))


@pytest.mark.parametrize("name", ["vllm-gpu.yaml", "shadow.yaml"])
async def test_either_start_gives_the_readmes_address_and_takes_every_prefix(cluster, operator, name):
    vllm = [found for found in example("vllm-gpu.yaml") if has_labels(found, {"app": "vllm"})]
    for found in (*vllm, *example(name), *example("prefix.yaml"), *example("tools.yaml"), *example("graph.yaml")):
        cluster.save(found)
    writes = await operator.settle()
    (address,) = {urlsplit(url) for url in re.findall(r"`(http://[\w-]+-cache:\S+?)`", README)}
    assert address.port in [port["port"] for port in cluster.get("Service", address.hostname)["spec"]["ports"]]
    assert [bool(found["status"].get("version")) for found in cluster.all("CapcPrefix")] == [True] * 3
    assert ("patch", "deployments") in writes
    assert (cluster.get("Deployment", "vllm")["metadata"]["generation"] == 1) == (name == "shadow.yaml")


def test_every_address_in_the_cluster_is_a_service_that_an_example_makes():
    everything = [found for file in (ROOT / "examples").glob("*.yaml") for found in example(file.name)]
    pods = [found["spec"]["template"] for found in everything if found["kind"] == "Deployment"]
    services = {
        f"{found['metadata']['name']}:{port['port']}"
        for found in everything
        if found["kind"] == "Service" and any(has_labels(pod, found["spec"]["selector"]) for pod in pods)
        for port in found["spec"]["ports"]
    }
    urls = [dig(found, "spec", *path, "url") for found in everything for path in (["upstream"], ["store", "qdrant"])]
    hosts = {urlsplit(url).netloc for url in urls if url and "." not in url and "localhost" not in url}
    assert hosts == services


def test_the_examples_vllm_takes_tools():
    (container,) = example("vllm-gpu.yaml")[0]["spec"]["template"]["spec"]["containers"]
    assert {"--enable-auto-tool-choice", "--tool-call-parser"} <= {arg.partition("=")[0] for arg in container["args"]}


@pytest.mark.parametrize("page", ["README.md", "docs/install.md"])
def test_an_image_for_a_registry_is_built_for_a_named_platform(page):
    (build,) = re.findall(r"docker build .*docker push", (ROOT / page).read_text())
    assert "--platform" in build


def test_the_examples_vllm_may_end_its_replies_before_the_sidecar_or_kubelet_gives_up():
    pod = example("vllm-gpu.yaml")[0]["spec"]["template"]["spec"]
    (container,) = pod["containers"]
    flags = dict(argument.partition("=")[::2] for argument in container["args"])
    sleep = int(container["lifecycle"]["preStop"]["exec"]["command"][1])
    assert sleep < sleep + int(flags["--shutdown-timeout"]) <= DRAIN_SECONDS < pod["terminationGracePeriodSeconds"]
