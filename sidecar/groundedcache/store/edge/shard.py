"""`Shard` gives one Edge shard the back ends' terms. It runs in the worker."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from uuid import UUID

import qdrant_edge as q

from groundedcache.store.backend import FORMAT, VECTOR, Order, Point, Where
from groundedcache.store.edge.limits import weigh

_PAGE = 256
_BRIEF = ["time", "weight"]
_LOOKUP = q.IntegerIndexParams(lookup=True, range=False)
_INDEXES: dict[str, Any] = {
    "shelf": q.PayloadSchemaType.Keyword,
    "keys": _LOOKUP,
    "time": q.PayloadSchemaType.Float,
    "weight": _LOOKUP,
}


def labelled(point: Point) -> Point:
    """Adds the two fields that only Edge has. One `shelf` is smaller than three indexes, and quick to count."""
    payload = point.payload
    shelf = _shelf(payload["owner"], payload["kind"], payload["format"])
    return point._replace(payload=payload | {"shelf": shelf, "weight": weigh(point)})


class Shard:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._edge = q.EdgeShard.load(str(path))

    @staticmethod
    def create(path: Path, dimensions: int) -> None:
        """Builds it under another name, so that a kill leaves no shard without its indexes."""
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
        """Returns points in order of id. Without `fields`, they are whole."""
        return self._scroll(offset=start, limit=limit, with_payload=fields or True, with_vector=not fields)

    def first(self, where: Where, order: Order, limit: int, payloads: bool) -> list[Point]:
        by_time = q.OrderBy("time", q.Direction.Desc if order == "newest" else q.Direction.Asc)
        return self._scroll(limit=limit, filter=_filter(where), order_by=by_time, with_payload=payloads or _BRIEF)

    def oldest(self, shelf: str, limit: int) -> list[Point]:
        by_time, on_shelf = q.OrderBy("time", q.Direction.Asc), q.Filter(must=[_on(shelf)])
        return self._scroll(limit=limit, filter=on_shelf, order_by=by_time, with_payload=_BRIEF)

    def nearest(self, where: Where, vector: list[float], limit: int) -> list[tuple[float, Point]]:
        """Compares every vector that the filter leaves. Edge's search graph would take minutes to build."""
        query = q.Query.Nearest(vector, VECTOR)
        request = q.QueryRequest(limit, query=query, filter=_filter(where), with_payload=True, with_vector=True)
        found = self._edge.query(request)
        return [(scored.score, point) for scored, point in zip(found, _points(found), strict=True)]

    def count(self, where: Where) -> int:
        """For a whole shelf, the index's estimate is exact and takes no scan."""
        return self._edge.count(q.CountRequest(exact=where != Where(where.owner, where.kind), filter=_filter(where)))

    def shelves(self) -> list[str]:
        """Lists the shelves that are in this release's format."""
        hits = self._edge.facet(q.FacetRequest("shelf", limit=1 << 16, exact=False)).hits
        return [str(hit.value) for hit in hits if hit.count and str(hit.value).startswith(f"{FORMAT} ")]

    def weight(self, shelf: str | None = None) -> int:
        """Returns the sum of `weight`, read from its index."""
        within = q.Filter(must=[_on(shelf)]) if shelf else None
        hits = self._edge.facet(q.FacetRequest("weight", limit=1 << 16, exact=False, filter=within)).hits
        return sum(int(hit.value) * hit.count for hit in hits)

    def exercise(self, dimensions: int) -> Iterator[None]:
        """Reads every point and index and makes a write, a step at a time, so that damage shows."""
        start = None
        while len(page := self.page(start, _PAGE, None)) == _PAGE:
            start = page[-1].id
            yield
        for shelf in self.shelves():
            self.oldest(shelf, _PAGE)
            self.weight(shelf)
            yield
        probe, where = str(UUID(int=0)), Where("", "lease", keys=[[0]], since=0)
        payload = {"owner": where.owner, "kind": where.kind, "format": FORMAT, "keys": [0], "time": 0.0}
        self.upsert([labelled(Point(probe, payload, [1.0] * dimensions))])
        self.nearest(where, [1.0] * dimensions, 1)
        self.remove([probe])
        self.flush()

    def flush(self) -> None:
        self._edge.flush()

    def close(self) -> None:
        self._edge.close()

    def _scroll(self, **request: Any) -> list[Point]:
        return _points(self._edge.scroll(q.ScrollRequest(**request))[0])


def _shelf(owner: str, kind: str, version: int = FORMAT) -> str:
    return f"{version} {kind} {owner}"


def _on(shelf: str) -> q.FieldCondition:
    return q.FieldCondition("shelf", match=q.MatchValue(shelf))


def _filter(where: Where) -> q.Filter:
    must: list[Any] = [
        *(q.FieldCondition("keys", match=q.MatchAny(list(group))) for group in where.keys),
        _on(_shelf(where.owner, where.kind)),
    ]
    if where.ids is not None:
        must.append(q.HasIdCondition(set(where.ids)))
    if where.since is not None or where.before is not None:
        must.append(q.FieldCondition("time", range=q.RangeFloat(gte=where.since, lt=where.before)))
    if where.without is not None:
        return q.Filter(must=must, must_not=[q.FieldCondition("keys", match=q.MatchAny([where.without]))])
    return q.Filter(must=must)


def _points(found: Sequence[Any]) -> list[Point]:
    return [Point(str(point.id), point.payload or {}, (point.vector or {}).get(VECTOR)) for point in found]
