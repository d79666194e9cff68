"""`Collection` finds or makes the collection, and watches its health. It never drops one, whatever is wrong."""

import asyncio
import logging
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from groundedcache.domain.fault import Fault
from groundedcache.resources.spec import seconds
from groundedcache.resources.store import Qdrant
from groundedcache.store import leases
from groundedcache.store.backend import VECTOR, Point
from groundedcache.store.shared.client import CHORE_SECONDS, Client, Json, QdrantFault, within

log = logging.getLogger(__name__)

UNBOUNDED = "only maxEntries bounds the shared store, because"
_COPIES = 2
"""Each shard has this many, unless the policy says otherwise. A single server accepts this, and keeps one."""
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
"""This many KiB of vectors are about 10,000 entries. Such a segment needs no graph, and little room to be rebuilt."""
_LOG_MIB = 1
"""Erasure writes three times this. An existing collection keeps its size, which is 32 by default."""
_INSPECT_SECONDS = 60.0


class Collection:
    def __init__(
        self, spec: Qdrant, key: str | None, names: Sequence[str], dimensions: int, owner: str, size: int | None = None
    ) -> None:
        """The first of the `names` is for a new collection. `size` is the volume's in bytes, if it was stated."""
        self.spec, self.timeout, self.client = spec, seconds(spec.timeout), Client(spec.url, key)
        self._names, self._dimensions, self._owner, self._stated_size = names, dimensions, owner, size
        self.name, self.log_mib, self.volume = names[0], _LOG_MIB, size
        self._findings: dict[str, str] = {}
        self._was_set_up = asyncio.Event()

    @property
    def faults(self) -> list[Fault]:
        return [Fault(reason, message) for reason, message in self._findings.items() if message]

    @property
    def is_inherited(self) -> bool:
        """Tells whether an earlier release made the collection. None of them erased what it deleted."""
        return self.log_mib != _LOG_MIB

    async def call(self, method: str, path: str = "", request: Json | None = None) -> Any:
        result = await self.client.call(method, f"/collections/{self.name}{path}", request)
        if path.startswith("/points") and path.endswith("wait=true") and result["status"] != "completed":
            raise QdrantFault("did not finish a write in time, and has only queued it")
        return result

    async def search(self, path: str, request: Json, limit: int) -> Any:
        """Asks for `limit` results, or for as many as strict mode's refusal of that allows."""
        try:
            return await self.call("POST", path, request | {"limit": limit})
        except QdrantFault as cause:
            if not (allowed := cause.limit_below(limit)):
                raise
        return await self.call("POST", path, request | {"limit": allowed})

    async def set_up(self) -> None:
        """Writes nothing to a collection that has what lookups need. Raises QdrantFault if it has another shape."""
        async with within(self.timeout):
            exists = await self._find()
        async with within(max(self.timeout, CHORE_SECONDS)):
            if not exists:
                await self._create()
            info = await self.call("GET")
            if flaw := self._flaw(info["config"]["params"]):
                advice = "It is left as it is; delete it, and it will be made again"
                raise QdrantFault(f"has a collection {self.name} of another shape: {flaw}. {advice}")
            self.log_mib = info["config"]["wal_config"]["wal_capacity_mb"]
            for field, wanted in _INDEXES.items():
                if field != "weight" and info["payload_schema"].get(field, {}).get("data_type") != wanted["type"]:
                    await self._index(field)
        self._was_set_up.set()

    async def is_cut_off(self) -> bool:
        """Tells whether the node that answers is in a cluster whose leader it does not know."""
        with suppress(QdrantFault):  # The key may not be allowed to see the cluster.
            async with within(self.timeout):
                status = await self.client.call("GET", "/cluster")
                return "raft_info" in status and not status["raft_info"].get("leader")
        return False

    async def keep_inspecting(self) -> None:
        """Looks after what lookups do not depend on. The key may be refused any of it."""
        await self._was_set_up.wait()
        while True:
            self._was_set_up.clear()
            for step in (self._measure_volume, self._count_copies, self._check_settings):
                with suppress(QdrantFault):
                    async with within(_INSPECT_SECONDS):
                        await step()
            with suppress(TimeoutError):
                async with asyncio.timeout(_INSPECT_SECONDS):
                    await self._was_set_up.wait()

    async def _measure_volume(self) -> None:
        try:
            app = (await self.client.call("GET", "/telemetry?details_level=1")).get("app") or {}
            filesystem = 1024 * int((app.get("system") or {}).get("disk_size") or 0)
            self.volume = min(filter(None, (self._stated_size, filesystem)), default=None)
        finally:
            unknown = f"{UNBOUNDED} the volume's size is unknown: set store.qdrant.size"
            self._findings["StoreUnbounded"] = "" if self.volume else unknown

    async def _count_copies(self) -> None:
        """It is a fault if losing one node of a cluster would lose a shard, unless the policy asks for one copy."""
        if self.spec.replicas == 1:
            return
        placed = await self.call("GET", "/cluster")
        copies = Counter(shard["shard_id"] for shard in [*placed["local_shards"], *placed["remote_shards"]])
        lone = sum(count < 2 for count in copies.values())
        is_cluster = placed["remote_shards"] or len((await self.client.call("GET", "/cluster")).get("peers", ())) > 1
        message = (
            f"the collection {self.name} has one copy of {lone} of its {len(copies)} shards, so no lookup would work "
            "with a node down. Copy each with Qdrant's replicate_shard, or delete the collection to have it made "
            "again; raising its replication_factor makes no copies. store.qdrant.replicas: 1 accepts the risk"
        )
        self._findings["StoreNotReplicated"] = message if lone and is_cluster else ""

    async def _check_settings(self) -> None:
        """Reports a stopped optimizer, and gives an earlier release's collection today's settings in place."""
        error = optimizer_error(info := await self.call("GET"))
        self._findings["StoreOptimizerStopped"] = error and (
            f"Qdrant's optimizer has stopped, and deleting entries frees no space without it: {error}. Enlarge the "
            f"volume and restart Qdrant, or delete the collection {self.name} to start again empty"
        )
        for field, wanted in reversed(_INDEXES.items()):  # Eviction waits for the last.
            found = info["payload_schema"].get(field, {}).get("params") or {}
            if "enable_hnsw" in wanted and found.get("enable_hnsw") is not False:
                await self._index(field)
        if not info["config"]["optimizer_config"].get("max_segment_size"):
            await self.call("PATCH", "", _SMALL_SEGMENTS)

    async def _find(self) -> bool:
        """Settles the name, and returns whether that collection exists.

        A policy stays where it last was, since a collection that it left has missed its purges. A new policy joins
        any that exists, so that one budget covers the volume.
        """
        listed = {each["name"] for each in (await self.client.call("GET", "/collections"))["collections"]}
        found = [name for name in self._names if name in listed]
        ranks = {name: await self._rank(name) for name in found} if len(found) > 1 else {}
        self.name = max(found, key=lambda name: ranks.get(name, ()), default=self._names[0])
        return bool(found)

    async def _rank(self, name: str) -> tuple[float, ...]:
        """A policy that has used the newest name keeps it, even while an old replica renews its lease elsewhere."""
        path, owned = f"/collections/{name}/points", {"must": [{"key": "owner", "match": {"value": self._owner}}]}
        found = await self.client.call("POST", path, {"ids": [leases.lease_id(self._owner)], "with_payload": True})
        is_used = bool(found or (await self.client.call("POST", f"{path}/count", {"filter": owned}))["count"])
        lease = leases.read(points_of(found))
        return is_used, name == self._names[0], lease.renewed, lease.lapses

    async def _create(self) -> None:
        settings = {
            "vectors": {VECTOR: {"size": self._dimensions, "distance": "Dot", "datatype": "float16"}},
            "shard_number": self.spec.shards,
            "replication_factor": self.spec.replicas or _COPIES,
            "hnsw_config": {"m": 0, "payload_m": 16},
            "wal_config": {"wal_capacity_mb": _LOG_MIB},
            **_SMALL_SEGMENTS,
        }
        try:
            await self.call("PUT", "", settings)
        except QdrantFault:
            if not await self._find():  # Otherwise another replica was first.
                raise
        else:
            log.info("made the collection %s in Qdrant at %s", self.name, self.spec.url)
            await self._index("weight")

    async def _index(self, field: str) -> None:
        await self.call("PUT", "/index?wait=true", {"field_name": field, "field_schema": _INDEXES[field]})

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
