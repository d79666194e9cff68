"""`open_store` chooses the back end that a policy asks for."""

import asyncio
from contextlib import suppress
from pathlib import Path

from groundedcache.domain.digest import digest
from groundedcache.resources.store import Qdrant, StoreSpec
from groundedcache.store.backend import Backend, StoreError
from groundedcache.store.base import Store
from groundedcache.store.carry_over import CarryOver
from groundedcache.store.edge.embedded import LAYOUT, Embedded
from groundedcache.store.journal import Journal
from groundedcache.store.migrations import collection_names
from groundedcache.store.purges import MAX_PURGES
from groundedcache.store.shared.client import Client, QdrantFault, within
from groundedcache.store.shared.collection import Collection
from groundedcache.store.shared.compaction import Compacting

_REACH_SECONDS = 2


async def require_answer(server: Qdrant, api_key: str) -> None:
    """Raises StoreError unless the server can be reached and takes the key."""
    client = Client(server.url, api_key)
    try:
        async with within(_REACH_SECONDS):
            await client.call("GET", "/collections")
    except QdrantFault as cause:
        raise StoreError(f"this replica keeps its embedded store, because Qdrant at {server.url} {cause}") from cause
    finally:
        await client.close()


async def open_store(
    spec: StoreSpec,
    *,
    owner: str,
    embedder: str,
    dimensions: int,
    data_dir: Path,
    api_key: str | None,
    volume: int | None = None,
) -> Store:
    """Opens even if Qdrant is down or the volume is full: calls then fail at once, until the store has healed.

    `volume` is the size in bytes of a server's volume, if it was stated. Raises StoreError only if another embedded
    store holds `data_dir`.
    """
    names = collection_names(embedder, dimensions)
    backend: Backend
    if spec.qdrant is None:
        backend = await Embedded.open(data_dir, names, dimensions)
    else:
        backend = await Compacting.open(Collection(spec.qdrant, api_key, names, dimensions, owner, volume))
    journal = Journal(data_dir / f"purges-{digest(owner)}.jsonl", 4 * MAX_PURGES)
    store = await asyncio.to_thread(Store, backend, owner, dimensions, journal, embedder)
    if store.shared and await asyncio.to_thread((data_dir / LAYOUT).exists):
        with suppress(StoreError):  # Another process is using it.
            store.carry_over = CarryOver(await Embedded.open(data_dir, names, dimensions), backend, owner, store.purges)
    return store
