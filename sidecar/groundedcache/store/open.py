"""Chooses the back end that a policy asks for."""

import asyncio
from pathlib import Path

from groundedcache.domain.digest import digest
from groundedcache.resources.store import StoreSpec
from groundedcache.store.backend import Backend
from groundedcache.store.base import Store
from groundedcache.store.edge.embedded import Embedded, discard
from groundedcache.store.journal import Journal
from groundedcache.store.migrations import collection_names
from groundedcache.store.purges import MAX_PURGES
from groundedcache.store.shared.remote import Remote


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

    Raises StoreError only if another store holds `data_dir`.
    """
    names = collection_names(embedder, dimensions)
    backend: Backend
    if spec.qdrant is None:
        backend = await Embedded.open(data_dir, names, dimensions)
    else:
        await asyncio.to_thread(discard, data_dir)
        backend = await Remote.open(spec.qdrant, api_key, names, dimensions, owner)
    journal = Journal(data_dir / f"purges-{digest(owner)}.jsonl", 4 * MAX_PURGES)
    return await asyncio.to_thread(Store, backend, owner, dimensions, journal, embedder)
