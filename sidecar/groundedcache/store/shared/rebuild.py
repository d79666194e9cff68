"""`rebuild` makes a Qdrant server rewrite a collection's files, which erases deleted points and frees their space.

Qdrant has no call for that, and its vacuum leaves text behind. These two steps left none on Qdrant 1.19.0: writing
filler until the write-ahead log has turned over, and moving payloads between disk and memory, which rebuilds every
segment. Lookups and writes go on meanwhile.
"""

import asyncio
import os
import uuid
from typing import Any

from groundedcache.store.backend import FORMAT
from groundedcache.store.shared.client import CHORE_SECONDS, Json, QdrantFault, within
from groundedcache.store.shared.collection import Collection, optimizer_error

_MIB = 1 << 20
_POLL_SECONDS = 0.5
_LONGEST_SECONDS = 1500
"""With the longest wait after an expiry, this is within the hour."""
_FILLER = {"owner": "filler", "kind": "erasure", "format": FORMAT}


async def rebuild(collection: Collection) -> None:
    """Raises QdrantFault unless all that was deleted before the call has left the files."""
    try:
        async with asyncio.timeout(_LONGEST_SECONDS):
            await _rebuild(collection)
    except TimeoutError:
        raise QdrantFault(f"has not finished a rebuild in {_LONGEST_SECONDS // 60} minutes") from None


async def _rebuild(collection: Collection) -> None:
    # A segment that still waits for an earlier move would match the settings after this one, and be passed over.
    config = (await _settled(collection))["config"]
    await _call(collection, "PATCH", "", _placement(config["params"], moved=False))  # A key that may not stops here.
    await _turn_log_over(collection, config)
    await _call(collection, "PATCH", "", _placement(config["params"], moved=True))
    await asyncio.sleep(_POLL_SECONDS)
    info = await _settled(collection)
    if optimizer_error(info):
        raise QdrantFault("has an optimizer that has stopped")
    if _placement(info["config"]["params"], moved=False) != _placement(config["params"], moved=True):
        raise QdrantFault("did not take the change of on_disk_payload that makes it rebuild its segments")


def _placement(params: Json, moved: bool) -> Json:
    """Returns the settings that keep payloads where they are, or move them. `payload.memory` overrides the flag."""
    if memory := (params.get("payload") or {}).get("memory"):
        return {"params": {"payload": {"memory": "cold" if (memory == "cold") != moved else "cached"}}}
    return {"params": {"on_disk_payload": (params.get("on_disk_payload") is not False) != moved}}


async def _turn_log_over(collection: Collection, config: Json) -> None:
    """Each shard has its own log, and an id's shard cannot be chosen. So a cluster gets thrice as much, at random."""
    log, shards = config["wal_config"], config["params"].get("shard_number") or 1
    capacity = log["wal_capacity_mb"] * _MIB
    piece = min(capacity // 4, 4 * _MIB)
    pieces = (2 + (log.get("wal_retain_closed") or 1)) * capacity // piece + 1
    payload = _FILLER | {"data": os.urandom(piece // 2).hex()}
    filler = {"filter": {"must": [{"key": "owner", "match": {"value": _FILLER["owner"]}}]}}
    for _ in range(pieces if shards == 1 else 3 * shards * pieces):
        point = {"id": str(uuid.UUID(int=0) if shards == 1 else uuid.uuid4()), "vector": {}, "payload": payload}
        await _call(collection, "PUT", "/points?wait=true", {"points": [point]})
        if shards > 1:
            await _call(collection, "POST", "/points/delete?wait=true", filler)
    await _call(collection, "POST", "/points/delete?wait=true", filler)


async def _settled(collection: Collection) -> Any:
    """Returns the collection's description, once its optimizer has finished or failed."""
    while True:
        if (info := await _call(collection, "GET"))["status"] in ("green", "red"):
            return info
        await asyncio.sleep(_POLL_SECONDS)


async def _call(collection: Collection, method: str, path: str = "", request: Json | None = None) -> Any:
    """Waits out a rate limit, because the log turns over only if every piece is written."""
    while True:
        try:
            async with within(CHORE_SECONDS):
                return await collection.call(method, path, request)
        except QdrantFault as cause:
            if not cause.pause:
                raise
            await asyncio.sleep(cause.pause)
