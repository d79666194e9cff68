"""What becomes of a policy's points on a shared Qdrant once its sidecars are gone. Qdrant is the test double."""

import pytest

from groundedcache.resources.store import StoreSpec
from groundedcache.store.leases import CLEAR_SECONDS, GRACE_SECONDS, RENEW_SECONDS
from groundedcache.store.open import open_store
from tests.store.samples import DIMENSIONS, entry, eventually, vector

START, TTL = 1000.0, 86400
LAPSED = START + TTL + GRACE_SECONDS + 1


@pytest.fixture
async def stores(qdrant, tmp_path):
    """Two policies, each with an entry, an embedding and a lease from START."""
    spec, stores = StoreSpec.model_validate({"qdrant": {"url": qdrant.url, "timeout": "10s"}}), []
    for owner in ("shop/gone", "shop/stays"):
        store = await open_store(
            spec, owner=owner, embedder="e", dimensions=DIMENSIONS, data_dir=tmp_path, api_key="secret"
        )
        stores.append(store)

        async def fill(store=store):
            await store.put(entry(created=START), vector("question"))
            await store.put_embeddings({"chunk": vector("chunk")}, START)
            await store.keep_lease(TTL, START)
            return True

        await eventually(fill)
    yield stores
    for store in stores:
        await store.close()


def kinds(qdrant, owner):
    points = [point for point in qdrant.payloads() if point["owner"] == owner]
    leases = [point for point in qdrant.payloads(leases=True) if point["name"] == owner]
    return {point["kind"] for point in points + leases}


async def test_another_policy_deletes_them_once_they_are_past_their_own_ttl(qdrant, stores):
    _, stays = stores
    await stays.keep_lease(1, LAPSED - CLEAR_SECONDS - 2)
    assert kinds(qdrant, "shop/gone") == {"entry", "chunk", "lease"}
    await stays.keep_lease(1, LAPSED)
    assert (kinds(qdrant, "shop/gone"), kinds(qdrant, "shop/stays")) == (set(), {"entry", "chunk", "lease"})


@pytest.mark.parametrize(("ttl", "when"), [(TTL, START + RENEW_SECONDS), (2 * TTL, START + 1)])
async def test_renewing_or_raising_the_ttl_keeps_them(stores, ttl, when):
    gone, stays = stores
    await gone.keep_lease(ttl, when)
    await stays.keep_lease(TTL, LAPSED)
    assert await gone.get(entry().id) == entry(created=START)


async def test_a_pin_stays_until_it_expires(qdrant, stores):
    gone, stays = stores
    await gone.put_pins({"talk": "v1"}, LAPSED + 10)
    await stays.keep_lease(TTL, LAPSED)
    assert kinds(qdrant, "shop/gone") == {"pin", "lease"}
    await stays.keep_lease(TTL, LAPSED + CLEAR_SECONDS)
    assert kinds(qdrant, "shop/gone") == set()


async def test_what_a_returning_policy_has_just_written_stays(stores):
    gone, stays = stores
    fresh = entry("Are you back?", created=LAPSED)
    await gone.put(fresh, None)
    await stays.keep_lease(TTL, LAPSED + 1)
    assert (await gone.get(entry().id), await gone.get(fresh.id)) == (None, fresh)
