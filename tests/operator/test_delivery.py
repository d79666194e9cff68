"""Delivery against a dictionary that stands in for the API server's ConfigMaps."""

import base64
import random
from contextlib import suppress
from itertools import count

import pytest

from groundedcache.bundle import codec
from groundedcache.bundle.model import Bundle
from groundedcache.resources.policy import PolicySpec
from groundedcache_operator.cluster.api import ApiError
from groundedcache_operator.cluster.mirror import Mirror
from groundedcache_operator.delivery import Delivery
from groundedcache_operator.objects import CONFIG_MAP
from tests.operator.objects import policy

POLICY = policy()


class ConfigMaps:
    def __init__(self):
        self.stored, self.writes, self.fails_after = {}, 0, None
        self._versions = count(1)

    async def get(self, kind, namespace, name):
        return self.stored.get(name)

    async def create(self, wanted):
        self._write()
        wanted["metadata"]["resourceVersion"] = str(next(self._versions))
        self.stored[wanted["metadata"]["name"]] = wanted
        return wanted

    replace = create

    async def delete(self, found):
        self._write()
        del self.stored[found["metadata"]["name"]]

    async def restarted(self):
        mirror = Mirror()
        for found in self.stored.values():
            mirror.put(CONFIG_MAP, found)
        delivery = Delivery(self, mirror)
        await delivery.read_back(POLICY)
        return delivery

    def _write(self):
        if self.writes == self.fails_after:
            raise ApiError(0, "gone")
        self.writes += 1


@pytest.fixture(autouse=True)
def _small_parts(monkeypatch):
    monkeypatch.setattr(codec, "PART_BYTES", 1000)


def bundle(seed):
    corpus = {"docs/a": random.Random(seed).randbytes(2000).hex()}
    return Bundle(namespace="team", name="chat", spec=PolicySpec.model_validate(POLICY["spec"]), corpus=corpus)


@pytest.mark.parametrize("writes", range(8))
async def test_a_writer_that_stops_at_any_point_leaves_a_whole_bundle_and_the_next_finishes(writes):
    cluster = ConfigMaps()
    delivery = await cluster.restarted()
    await delivery.write(POLICY, bundle(1))
    slots = len(cluster.stored)
    cluster.fails_after = cluster.writes + writes
    with suppress(ApiError):
        await delivery.write(POLICY, bundle(2))

    cluster.fails_after = None
    delivery = await cluster.restarted()
    assert delivery.bundle.corpus == bundle(2 if writes >= slots else 1).corpus
    await delivery.write(POLICY, bundle(2))
    assert ((await cluster.restarted()).bundle.corpus, len(cluster.stored)) == (bundle(2).corpus, slots)


async def test_a_restart_writes_nothing_and_damage_is_repaired():
    cluster = ConfigMaps()
    await (await cluster.restarted()).write(POLICY, bundle(1))
    assert not await (await cluster.restarted()).write(POLICY, bundle(1))
    del cluster.stored["chat-bundle-01"]
    assert await (await cluster.restarted()).write(POLICY, bundle(1))


async def test_a_later_releases_bundle_is_not_overwritten():
    cluster = ConfigMaps()
    await (await cluster.restarted()).write(POLICY, bundle(1))
    cluster.stored["chat-bundle-00"]["binaryData"][codec.INDEX] = base64.b64encode(b'{"format": 2}').decode()
    with pytest.raises(codec.NewerBundleError):
        await cluster.restarted()
