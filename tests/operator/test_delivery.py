"""A policy's bundle, in the Kubernetes double's ConfigMaps."""

import base64
import random
from contextlib import suppress

import pytest

from groundedcache.bundle import codec
from groundedcache_operator.cluster.api import ApiError
from tests.doubles.kubernetes_api import Refusal
from tests.operator.objects import handbook, policy, prefix, workload

CORPUS = {"configMaps": ["handbook"]}


def noise(seed, size=2000):
    return random.Random(seed).randbytes(size).hex()


def slots(cluster):
    return [found for found in cluster.all("ConfigMap") if "binaryData" in found]


def mounted(cluster):
    """The bundle, as a sidecar would read it."""
    files = {name: base64.b64decode(data) for slot in slots(cluster) for name, data in slot["binaryData"].items()}
    return codec.unpack(codec.read_index(files[codec.INDEX]), files)


@pytest.fixture(autouse=True)
async def _delivered_in_small_parts(monkeypatch, cluster, operator):
    monkeypatch.setattr(codec, "PART_BYTES", 1000)
    monkeypatch.setattr(codec, "MAX_PACKED_BYTES", 16_000)
    for found in (workload(replicas=0), handbook(noise(1)), policy(corpus=CORPUS)):
        cluster.save(found)
    await operator.settle()


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("writes", range(7))
@pytest.mark.slow
async def test_a_writer_that_stops_anywhere_leaves_a_whole_bundle_and_the_next_ends(cluster, operator, writes, restart):
    def admit(call):
        if sum(call.is_write for call in cluster.calls) > writes:
            raise Refusal(503)

    cluster.save(handbook(noise(2)))
    cluster.calls.clear()
    cluster.admit = admit
    with suppress(ApiError):
        await operator.once()
    meanwhile = mounted(cluster).corpus["handbook/a.md"]

    cluster.admit = lambda call: None
    if restart:
        operator.restart()
    await operator.settle()
    assert noise(2) in mounted(cluster).corpus["handbook/a.md"]
    parts = len(operator.states["chat"].memory.delivered.index.parts)
    assert len(slots(cluster)) == parts > 1
    assert noise(2 if writes >= parts else 1) in meanwhile


async def test_damage_is_repaired(cluster, operator):
    before = mounted(cluster)
    cluster.delete("ConfigMap", "chat-bundle-01")
    await operator.settle()
    assert mounted(cluster) == before


async def test_a_later_releases_bundle_is_not_overwritten(cluster, operator):
    slot = cluster.get("ConfigMap", "chat-bundle-00")
    slot["binaryData"][codec.INDEX] = base64.b64encode(b'{"format": 2}').decode()
    cluster.save(slot)
    cluster.save(policy(epoch=1))
    assert await operator.settle() == [("update", "groundedcachepolicies/status")]
    assert operator.reason() == "BundleTooNew"


async def test_text_that_is_too_large_stays_out_and_edits_to_the_policy_still_arrive(cluster, operator):
    cluster.save(handbook(noise(2, 20_000)))
    cluster.save(policy(corpus=CORPUS, mode="Disabled"))
    await operator.settle()
    assert (operator.reason(), mounted(cluster).spec.mode) == ("BundleTooLarge", "Disabled")
    assert noise(1) in mounted(cluster).corpus["handbook/a.md"]


@pytest.mark.slow
async def test_a_prefixs_history_outlives_the_operator_and_a_spec_that_it_cannot_read(cluster, operator):
    cluster.save(prefix("terms"))
    for text in ("Refunds take five days.", "Refunds take nine days."):
        operator.restart()
        cluster.save(handbook(text, "terms"))
        await operator.settle()
    history = mounted(cluster).prefixes["terms"]
    assert len(history.versions) == 2

    operator.restart()
    cluster.save(prefix("terms", later=True))
    await operator.settle()
    assert (operator.reason("terms", "CapcPrefix"), mounted(cluster).prefixes) == ("InvalidSpec", {"terms": history})
    cluster.delete("CapcPrefix", "terms")
    await operator.settle()
    assert mounted(cluster).prefixes == {}
