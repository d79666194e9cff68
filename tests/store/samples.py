"""Entries and vectors for the store's tests."""

import asyncio
import json
import zlib

import aiohttp
import numpy as np

from groundedcache.domain.entry import Entry, Reuse, entry_id
from groundedcache.domain.query import Chunk, Query
from groundedcache.store.base import StoreError

DIMENSIONS = 16
RETURNS = Chunk("Returns are accepted for 30 days.", "1", "handbook/returns.md", "v1", "Returns")
SHIPPING = Chunk("Parcels leave within two days.", "2", "handbook/shipping.md", "v7")
WARRANTY = Chunk("The warranty lasts two years.", "3", "handbook/warranty.md")


def entry(question="How long do I have?", chunks=(RETURNS,), scope="scope", created=1000.0, answer="30 days."):
    query = Query(question, tuple(chunks))
    reply = json.dumps({"text": answer}, indent=1).encode()
    return Entry(entry_id(scope, query), scope, query, question.lower(), answer, reply, Reuse.GATED, created)


def vector(text, dimensions=DIMENSIONS):
    values = np.random.default_rng(zlib.crc32(text.encode())).normal(size=dimensions).astype(np.float32)
    return values / np.linalg.norm(values)


async def eventually(attempt, seconds=30):
    """The first true result of `attempt`, which may raise StoreError until then."""
    async with asyncio.timeout(seconds):
        while True:
            try:
                if result := await attempt():
                    return result
            except StoreError:
                pass
            await asyncio.sleep(0.02)


async def works(store):
    probe = entry("Does it work?")
    await store.put(probe, vector("probe"))
    return await store.get(probe.id) == probe


async def answers(store):
    return await store.sweep(0, 1 << 30) >= 0


async def delete(store, by, name):
    """A purge dated before every entry, so that only its delete can make one absent."""
    return await store.purges.purge(by, name, -1e9)


async def pin(store, key):
    return (await store.get_pins([key])).get(key)


async def faults(entries):
    return {fault.reason: fault.message for fault in entries.store.faults}


class Place:
    """One collection on a Qdrant or its double, as an administrator reaches it."""

    def __init__(self, url, key, embedder="e"):
        self.url, self.key, self.name = url.rstrip("/"), key, f"groundedcache-{embedder}-{DIMENSIONS}"
        self.settings = {"url": url, "api_key": key, "embedder": embedder}
        """For the `shared` fixture."""

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.call("DELETE")

    async def call(self, method, path="", body=None):
        """The reply's status, headers and JSON."""
        async with (
            aiohttp.ClientSession(headers={"api-key": self.key} if self.key else {}) as session,
            session.request(method, f"{self.url}/collections/{self.name}{path}", json=body) as reply,
        ):
            return reply.status, reply.headers, await reply.json(content_type=None)

    async def restrict(self, **limits):
        assert (await self.call("PATCH", body={"strict_mode_config": {"enabled": True, **limits}}))[0] == 200

    async def count(self, kind):
        of_kind = {"must": [{"key": "kind", "match": {"value": kind}}]}
        return (await self.call("POST", "/points/count", {"filter": of_kind, "exact": True}))[2]["result"]["count"]
