"""Replicas that share one Qdrant. It is the test double, unless QDRANT_URL names a server that pods can reach."""

import os
import time
from types import SimpleNamespace

import pytest

from e2e import manifests
from e2e.cluster import eventually, timed
from e2e.pods import lockers
from groundedcache.models.folder import EMBEDDER

TOKEN = "callers-token"
KEY = os.environ.get("QDRANT_API_KEY", "qdrants-key")
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def shared(module_space, app):
    space = module_space
    url = os.environ.get("QDRANT_URL")
    if not url:
        url = f"http://{space.host('qdrant')}:6333"
        space.apply(manifests.qdrant(f"--api-key={KEY}"), manifests.service("qdrant", 6333))
        space.rolled_out("deployment/qdrant")
    store = {"qdrant": {"url": url, "shards": 2, "replicas": 1, "timeout": "5s"}}
    space.apply(manifests.vllm(replicas=2), manifests.service("vllm", 8000))
    space.apply(manifests.secret(caller_token=TOKEN, qdrant_api_key=KEY), manifests.policy(store=store))
    space.wait()
    space.rolled_out()
    space.wait("AsExpected", kind="Degraded")
    collection = f"{url}/collections/groundedcache-{EMBEDDER.name.lower()}-384"
    one, other = space.addresses()

    def hits(address, name, **query):
        found = app.call(address, "Lookup", TOKEN, query=lockers.query(name, **query))
        return found["decision"]["outcome"] == "OUTCOME_HIT"

    def store_on_both(name):
        entry = app.call(one, "Store", TOKEN, query=lockers.query(name), text=lockers.fact(name, 4711))["entryId"]
        eventually(lambda: hits(other, name), within=5)
        return entry

    def stored():
        """As the server counts them."""
        owner = {"key": "owner", "match": {"value": f"{space.name}/chat"}}
        kind = {"key": "kind", "match": {"value": "entry"}}
        count = app.http(f"{collection}/points/count", {"filter": {"must": [owner, kind]}}, headers={"api-key": KEY})
        return count.json()["result"]["count"]

    return SimpleNamespace(**locals())


def test_an_answer_from_one_replica_is_a_hit_on_the_other(shared, app):
    assert app.chat(shared.one, lockers.rag()).outcome == "miss"
    eventually(lambda: shared.stored() == 1, within=5)
    assert app.chat(shared.other, lockers.rag(asked="Please, what is the locker code for Alice?")).outcome == "hit"
    assert shared.space.wait("AsExpected", kind="CacheSplit")["status"] == "False"


def test_the_collection_has_the_policys_shards_and_replicas(shared, app):
    parameters = app.http(shared.collection, headers={"api-key": KEY}).json()["result"]["config"]["params"]
    assert (parameters["shard_number"], parameters["replication_factor"]) == (2, 1)


def test_invalidation_and_epoch_reach_every_replica_within_five_seconds(shared, app):
    entry = shared.store_on_both("Bruno")
    app.call(shared.one, "Invalidate", TOKEN, entryId=entry)
    with timed("Invalidate by entry"):
        eventually(lambda: not shared.hits(shared.other, "Bruno"), within=5)

    shared.store_on_both("Chen")
    app.call(shared.one, "Invalidate", TOKEN, source="lockers/Chen")
    with timed("Invalidate by source"):
        eventually(lambda: not shared.hits(shared.other, "Chen"), within=5)

    shared.store_on_both("Dara")
    shared.space.edit(epoch=1)
    with timed("a new epoch"):
        eventually(lambda: not shared.hits(shared.one, "Dara") and not shared.hits(shared.other, "Dara"), within=5)


def test_two_policies_on_one_qdrant_share_nothing(shared, app):
    space = shared.space
    shared.store_on_both("Emeka")
    space.apply(
        manifests.secret("second", caller_token=TOKEN, qdrant_api_key=KEY),
        manifests.policy("second", upstream={"url": "http://vllm:8000"}, store=shared.store, epoch=1),
    )
    space.wait(what="gcpol/second")
    second = app.reaches(space.host("second-cache"))
    assert app.call(second, "Lookup", TOKEN, query=lockers.query("Emeka"))["decision"]["reason"] == "REASON_NO_ENTRY"
    assert app.call(second, "Invalidate", TOKEN, source="lockers/Emeka")["deleted"] == "0"
    assert shared.hits(shared.other, "Emeka")
    space.kubectl("delete", "gcpol/second")


def test_max_entries_and_ttl_hold_and_entries_are_really_deleted(shared):
    shared.space.edit(maxEntries=3)
    shared.space.wait()
    for name in ("Farah", "Goran", "Hana", "Imre", "Jun"):
        shared.store_on_both(name)
    eventually(lambda: shared.stored() == 3)
    eventually(lambda: not shared.hits(shared.other, "Farah"), within=5)
    assert shared.hits(shared.other, "Jun")

    shared.space.edit(ttl="8s")
    shared.space.wait()
    shared.store_on_both("Kofi")
    time.sleep(8)
    assert not shared.hits(shared.one, "Kofi")
    assert not shared.hits(shared.other, "Kofi")
    eventually(lambda: shared.stored() == 0)


def test_the_charts_qdrant_is_the_default_store(shared, release, app):
    """The official image is not run. Its pod must be admitted, and the double answers behind its Service."""
    space, lives = shared.space, shared.space.lives("groundedcache.io/policy=chat")
    release.apply(manifests.secret("qdrant", qdrant_api_key=KEY))
    release.install(qdrant={"enabled": True, "apiKeySecret": "qdrant-cache"})
    eventually(lambda: release.get("pod/groundedcache-qdrant-0") and release.get("pvc/storage-groundedcache-qdrant-0"))
    selector = release.get("service/groundedcache-qdrant")["spec"]["selector"]
    release.apply(manifests.qdrant(labels=selector | {"app": "qdrant"}))
    try:
        release.rolled_out("deployment/qdrant")
        space.edit(store=None, ttl="1h")
        space.wait()
        space.wait("AsExpected", kind="Degraded")
        shared.store_on_both("Lena")
        (address,) = release.addresses("app=qdrant")
        assert f"{space.name}/chat" in app.http(f"http://{address}:6333/double/points").text
        assert space.lives("groundedcache.io/policy=chat") == lives
    finally:
        release.kubectl("delete", "deployment/qdrant")
