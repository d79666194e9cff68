import asyncio
import json

import pytest

from groundedcache.v1.cache_pb2 import GetStatusResponse
from groundedcache_operator.manifests.host import flagged_context
from tests.operator.objects import handbook, policy, prefix, running_pod, workload
from tests.packing import run, write
from tests.prefix.samples import manual

PREFIX = ("handbook", "CapcPrefix")


def status(cluster):
    return cluster.get("CapcPrefix", "handbook")["status"]


@pytest.mark.parametrize(
    ("container", "tokens"),
    [
        ({"args": ["--max-model-len=16384"]}, 16384),
        ({"args": ["--max_model_len", "25.6k"]}, 25600),
        ({"command": ["sh", "-c", 'vllm serve m --max-model-len "32K" --port 80']}, 32768),
        ({"args": ["--max-model-len=$(LEN)"], "env": [{"name": "LEN", "value": "4096"}]}, 4096),
        ({"args": ["--max-model-len=4096", "--max-model-len=auto"]}, None),
        ({"args": ["--max-model-len", "-1"]}, None),
        ({}, None),
    ],
)
def test_vllms_flag_is_read_as_vllm_reads_it(container, tokens):
    assert flagged_context({"containers": [{"name": "vllm", **container}]}) == tokens


async def test_the_first_version_fits_the_workloads_flag_and_one_that_cannot_says_so(cluster, operator):
    for found in (workload(replicas=0, args=["--max-model-len=2048"]), policy(), prefix(), handbook(manual(100))):
        cluster.save(found)
    await operator.settle()
    fitted = status(cluster)
    assert (fitted["contextTokens"], operator.reason(*PREFIX), operator.compiler.runs) == (2048, "ScaledToZero", 1)
    assert fitted["prefixTokens"] + fitted["restoreTokens"] < 1536

    cluster.save(prefix(compression={"strategy": "CacheOnly"}))
    await operator.settle()
    assert (operator.reason(*PREFIX), status(cluster)["version"]) == ("ContextTooSmall", fitted["version"])
    assert "ContextTooSmall" in operator.events()


async def test_a_context_that_a_sidecar_reported_outlives_it_and_the_operator(cluster, operator, status_port):
    for found in (workload(replicas=0), policy(), prefix(), handbook(manual(100))):
        cluster.save(found)
    await operator.settle()
    assert "contextTokens" not in status(cluster)
    cluster.save(running_pod(cluster.get("Deployment", "vllm")))
    status_port.report = GetStatusResponse(context_tokens={"m": 2048})
    await operator.settle()
    fitted = status(cluster)
    assert fitted["prefixTokens"] < 1536

    status_port.report = GetStatusResponse()
    operator.restart()
    await operator.settle()
    assert (status(cluster)["version"], status(cluster)["contextTokens"]) == (fitted["version"], 2048)


async def test_an_unknown_model_is_named_in_status_until_the_spec_gives_its_figures(cluster, operator):
    claude = policy(upstream={"provider": "Anthropic", "url": "https://claude.example"})
    for found in (claude, prefix(model="claude-next"), handbook()):
        cluster.save(found)
    await operator.settle()
    assumed = operator.condition(*PREFIX, type="PricesAssumed")
    assert (assumed["status"], assumed["reason"]) == ("True", "UnknownModel")
    assert "claude-next" in assumed["message"]

    cluster.save(prefix(model="claude-next", planner={"readMultiplier": 0.05, "minimumTokens": 512}))
    await operator.settle()
    assert operator.condition(*PREFIX, type="PricesAssumed")["status"] == "False"


@pytest.mark.slow
async def test_show_reads_what_the_operator_delivered(cluster, operator, tmp_path):
    for found in (workload(replicas=0), policy(), prefix(), handbook()):
        cluster.save(found)
    await operator.settle()
    cluster.save(handbook("Refunds take ten days."))
    await operator.settle()
    contexts = [{"name": "c", "context": {"cluster": "c", "namespace": "team"}}]
    clusters = [{"name": "c", "cluster": {"server": cluster.url}}]
    (tmp_path / "config").write_text(json.dumps({"current-context": "c", "contexts": contexts, "clusters": clusters}))
    shown = await asyncio.to_thread(run, "show", "--policy=chat", "--kubeconfig", tmp_path / "config", "--changes")
    assert shown.stdout == "handbook/a.md\n  - prefix   Refunds take five days.\n  + prefix   Refunds take ten days.\n"
    assert status(cluster)["version"] in shown.stderr

    docs = write(tmp_path / "docs", {"a.md": "# Returns\n\nRefunds take two days."})
    run("pack", docs, "--name=handbook", "-o", tmp_path / "manifests")
    words = ("--policy=chat", "--kubeconfig", tmp_path / "config", "-f", tmp_path / "manifests", "--changes")
    shown = await asyncio.to_thread(run, "show", *words)
    assert shown.stdout == "handbook/a.md\n  - prefix   Refunds take ten days.\n  + prefix   Refunds take two days.\n"
