"""Finds or makes the collection, and keeps its settings. It is never dropped, whatever is wrong with it."""

import logging
from collections import Counter
from collections.abc import Sequence
from typing import Any

from groundedcache.resources.store import Qdrant
from groundedcache.store import leases
from groundedcache.store.backend import VECTOR, Point
from groundedcache.store.shared.causes import QdrantFault
from groundedcache.store.shared.client import Client, Json

log = logging.getLogger(__name__)

_COPIES = 2
"""Unless the policy says otherwise. A single server accepts this, and keeps one."""
# Every search names an owner, so one graph for each owner serves them all. With no graph, a search among many entries
# that share a chunk misses the nearest; with one for every field, indexing takes four times the CPU or more.
_INDEXES: dict[str, Json] = {
    "owner": {"type": "keyword", "is_tenant": True},
    "kind": {"type": "keyword", "enable_hnsw": False},
    "format": {"type": "integer", "lookup": True, "range": True, "enable_hnsw": False},
    "keys": {"type": "integer", "lookup": True, "range": False, "enable_hnsw": False},
    "time": {"type": "float", "enable_hnsw": False},
    "weight": {"type": "integer", "lookup": True, "range": False, "enable_hnsw": False},
}
_SMALL_SEGMENTS = {"optimizers_config": {"max_segment_size": 8000}}
"""In KiB of vectors, which is about 10,000 entries. Such a segment needs little room to be rebuilt, and no graph."""
_LOG_MIB = 1
"""Erasure writes three times this. An existing collection keeps its size, which is 32 by default."""


class Collection:
    def __init__(self, client: Client, spec: Qdrant, names: Sequence[str], dimensions: int, owner: str) -> None:
        """The first of the `names` is for a new collection."""
        self._client, self._spec, self._names, self._dimensions, self._owner = client, spec, names, dimensions, owner
        self.name, self.log_mib, self.has_weights = names[0], _LOG_MIB, False

    @property
    def is_inherited(self) -> bool:
        """Tells whether an earlier release made the collection. None of them erased what it deleted."""
        return self.log_mib != _LOG_MIB

    async def call(self, method: str, path: str = "", request: Json | None = None) -> Any:
        return await self._client.call(method, f"/collections/{self.name}{path}", request)

    async def find(self) -> bool:
        """Settles the name, and returns whether that collection exists.

        A policy stays where it last was, since a collection that it left has missed its purges. A new policy joins
        any that exists, so that one budget covers the volume.
        """
        listed = {each["name"] for each in (await self._client.call("GET", "/collections"))["collections"]}
        found = [name for name in self._names if name in listed]
        ranks = {name: await self._rank(name) for name in found} if len(found) > 1 else {}
        self.name = max(found, key=lambda name: ranks.get(name, ()), default=self._names[0])
        return bool(found)

    async def create(self) -> None:
        settings = {
            "vectors": {VECTOR: {"size": self._dimensions, "distance": "Dot", "datatype": "float16"}},
            "shard_number": self._spec.shards,
            "replication_factor": self._spec.replicas or _COPIES,
            "hnsw_config": {"m": 0, "payload_m": 16},
            "wal_config": {"wal_capacity_mb": _LOG_MIB},
            **_SMALL_SEGMENTS,
        }
        try:
            await self.call("PUT", "", settings)
        except QdrantFault:
            if not await self.find():  # Otherwise another replica was first.
                raise
        else:
            log.info("made the collection %s in Qdrant at %s", self.name, self._spec.url)
            await self._index("weight")

    async def set_up(self) -> None:
        """Writes nothing to a collection that has its indexes. Raises QdrantFault if it has another shape."""
        info = await self.call("GET")
        if flaw := self._flaw(info["config"]["params"]):
            raise QdrantFault(
                f"has a collection {self.name} of another shape: {flaw}. It is left as it is; "
                "delete it, and it will be made again"
            )
        self.log_mib = info["config"]["wal_config"]["wal_capacity_mb"]
        self.has_weights = "weight" in info["payload_schema"]
        for field, wanted in _INDEXES.items():
            if field != "weight" and info["payload_schema"].get(field, {}).get("data_type") != wanted["type"]:
                await self._index(field)

    async def tune(self, info: Json) -> None:
        """Gives an earlier release's collection today's settings, in place. Lookups work without them."""
        if "weight" not in info["payload_schema"]:
            await self._index("weight")
        self.has_weights = True
        for field, found in info["payload_schema"].items():
            has_graph = (found.get("params") or {}).get("enable_hnsw") is not False
            if has_graph and _INDEXES.get(field, {}).get("enable_hnsw") is False:
                await self._index(field)
        if not info["config"]["optimizer_config"].get("max_segment_size"):
            await self.call("PATCH", "", _SMALL_SEGMENTS)

    async def volume(self) -> int:
        """Returns the size in bytes of the filesystem that holds Qdrant's storage, or 0 if Qdrant does not say."""
        app = (await self._client.call("GET", "/telemetry?details_level=1")).get("app") or {}
        return 1024 * int((app.get("system") or {}).get("disk_size") or 0)

    async def lone_shards(self) -> str:
        """Says so if losing one node of a cluster would lose a shard, unless the policy asks for one copy."""
        if self._spec.replicas == 1:
            return ""
        placed = await self.call("GET", "/cluster")
        copies = Counter(shard["shard_id"] for shard in [*placed["local_shards"], *placed["remote_shards"]])
        lone = sum(count < 2 for count in copies.values())
        if not lone or not (placed["remote_shards"] or len((await self._cluster()).get("peers", ())) > 1):
            return ""
        return (
            f"the collection {self.name} has one copy of {lone} of its {len(copies)} shards, so no lookup would work "
            "with a node down. Copy each with Qdrant's replicate_shard, or delete the collection to have it made "
            "again; raising its replication_factor makes no copies. store.qdrant.replicas: 1 accepts the risk"
        )

    async def is_cut_off(self) -> bool:
        """Tells whether the node that answers is in a cluster whose leader it does not know."""
        status = await self._cluster()
        return "raft_info" in status and not status["raft_info"].get("leader")

    async def _cluster(self) -> Any:
        return await self._client.call("GET", "/cluster")

    async def _index(self, field: str) -> None:
        await self.call("PUT", "/index?wait=true", {"field_name": field, "field_schema": _INDEXES[field]})

    async def _rank(self, name: str) -> tuple[float, ...]:
        """A policy that has used the newest name keeps it, even while an old replica renews its lease elsewhere."""
        path, owned = f"/collections/{name}/points", {"must": [{"key": "owner", "match": {"value": self._owner}}]}
        lease = await self._client.call("POST", path, {"ids": [leases.lease_id(self._owner)], "with_payload": True})
        is_used = bool(lease or (await self._client.call("POST", f"{path}/count", {"filter": owned}))["count"])
        return is_used, name == self._names[0], *leases.recency(points_of(lease))

    def _flaw(self, params: Json) -> str:
        if not (vector := (params.get("vectors") or {}).get(VECTOR)):
            return f'it has no vector named "{VECTOR}"'
        if (vector["size"], vector["distance"]) != (self._dimensions, "Dot"):
            return f"its vectors are {vector['size']} by {vector['distance']}, and not {self._dimensions} by Dot"
        if vector.get("multivector_config") or vector.get("datatype") not in (None, "float16", "float32"):
            return "its vectors are not plain floats"
        return "it has custom sharding" if params.get("sharding_method") == "custom" else ""


def optimizer_error(info: Json) -> str:
    status = info["optimizer_status"]
    return " ".join(status["error"].split())[:200] if isinstance(status, dict) else ""


def points_of(found: Sequence[Json]) -> list[Point]:
    return [
        Point(str(point["id"]), point.get("payload") or {}, (point.get("vector") or {}).get(VECTOR)) for point in found
    ]
