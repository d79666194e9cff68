"""One Edge shard, in the back-end boundary's terms. Runs in the worker."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import qdrant_edge as q

from groundedcache.store.backend import FORMAT, VECTOR, Kind, Order, Point, Where

_KNOWN_FORMAT = q.FieldCondition("format", range=q.RangeFloat(lte=FORMAT))
_LOOKUP = q.IntegerIndexParams(lookup=True, range=False)
_INDEXES: dict[str, Any] = {
    "owner": q.PayloadSchemaType.Keyword,
    "kind": q.PayloadSchemaType.Keyword,
    "format": q.IntegerIndexParams(lookup=False, range=True),
    "keys": _LOOKUP,
    "time": q.PayloadSchemaType.Float,
    "weight": _LOOKUP,
}


class Shard:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._edge = q.EdgeShard.load(str(path))

    @staticmethod
    def create(path: Path, dimensions: int) -> None:
        """Built under another name, so that a kill leaves no shard without its indexes."""
        vectors = q.EdgeVectorParams(dimensions, q.Distance.Dot, datatype=q.VectorStorageDatatype.Float16, on_disk=True)
        config = q.EdgeConfig(vectors={VECTOR: vectors}, on_disk_payload=True, max_search_threads=1, wal_enabled=True)
        draft = path.with_suffix(".new")
        edge = q.EdgeShard.create(str(draft), config)
        for field, schema in _INDEXES.items():
            edge.update(q.UpdateOperation.create_field_index(field, schema))
        edge.flush()
        edge.close()
        draft.rename(path)

    def __len__(self) -> int:
        return self._edge.info().points_count

    def upsert(self, points: Sequence[Point]) -> None:
        structs = [q.Point(p.id, {VECTOR: p.vector} if p.vector else {}, p.payload) for p in points]
        self._edge.update(q.UpdateOperation.upsert_points(structs))

    def remove(self, ids: Sequence[str]) -> None:
        if ids:
            self._edge.update(q.UpdateOperation.delete_points(list(ids)))

    def fetch(self, ids: Sequence[str], vectors: bool) -> list[Point]:
        return _points(self._edge.retrieve(list(ids), True, vectors))

    def ids(self, where: Where, limit: int) -> list[str]:
        return [point.id for point in self._scroll(limit=limit, filter=_filter(where), with_payload=False)]

    def page(self, start: str | None, limit: int, fields: list[str] | None) -> list[Point]:
        """In order of id. Without `fields`, whole points."""
        return self._scroll(offset=start, limit=limit, with_payload=fields or True, with_vector=not fields)

    def first(self, where: Where, order: Order, limit: int, payloads: bool) -> list[Point]:
        by_time = q.OrderBy("time", q.Direction.Desc if order == "newest" else q.Direction.Asc)
        return self._scroll(limit=limit, filter=_filter(where), order_by=by_time, with_payload=payloads or ["time"])

    def oldest(self, kind: Kind, limit: int) -> list[Point]:
        """Of any owner, with their weights."""
        by_time = q.OrderBy("time", q.Direction.Asc)
        return self._scroll(limit=limit, filter=_of_kind(kind), order_by=by_time, with_payload=["time", "weight"])

    def nearest(self, where: Where, vector: list[float], limit: int) -> list[tuple[float, Point]]:
        query = q.Query.Nearest(vector, VECTOR)
        request = q.QueryRequest(limit, query=query, filter=_filter(where), with_payload=True, with_vector=True)
        found = self._edge.query(request)
        return [(scored.score, point) for scored, point in zip(found, _points(found), strict=True)]

    def count(self, where: Where) -> int:
        return self._edge.count(q.CountRequest(filter=_filter(where)))

    def weight(self, kind: Kind | None = None) -> int:
        """The sum of `weight`, read from its index."""
        request = q.FacetRequest("weight", limit=1 << 16, exact=False, filter=_of_kind(kind) if kind else None)
        return sum(int(hit.value) * hit.count for hit in self._edge.facet(request).hits)

    def flush(self) -> None:
        self._edge.flush()

    def close(self) -> None:
        self._edge.close()

    def _scroll(self, **request: Any) -> list[Point]:
        return _points(self._edge.scroll(q.ScrollRequest(**request))[0])


def _of_kind(kind: Kind) -> q.Filter:
    return q.Filter(must=[q.FieldCondition("kind", match=q.MatchValue(kind)), _KNOWN_FORMAT])


def _filter(where: Where) -> q.Filter:
    must: list[Any] = [
        *(q.FieldCondition("keys", match=q.MatchAny(list(group))) for group in where.keys),
        q.FieldCondition("owner", match=q.MatchValue(where.owner)),
        q.FieldCondition("kind", match=q.MatchValue(where.kind)),
        _KNOWN_FORMAT,
    ]
    if where.ids is not None:
        must.append(q.HasIdCondition(set(where.ids)))
    if where.since is not None or where.before is not None:
        must.append(q.FieldCondition("time", range=q.RangeFloat(gte=where.since, lt=where.before)))
    return q.Filter(must=must)


def _points(found: Sequence[Any]) -> list[Point]:
    return [Point(str(point.id), point.payload or {}, (point.vector or {}).get(VECTOR)) for point in found]
