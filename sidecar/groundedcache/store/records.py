"""This is the stored format: a value becomes a point, and a point is proved whole before it is believed."""

import base64
import json
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from groundedcache.domain.asker import Asker
from groundedcache.domain.digest import digest, digest_uuid
from groundedcache.domain.entry import Echo, Entry, Reuse
from groundedcache.domain.origin import Origin
from groundedcache.domain.query import Chunk, Query
from groundedcache.domain.usage import Usage
from groundedcache.store.backend import FORMAT, Backend, Kind, Point

Vector = NDArray[np.float32]


@dataclass(frozen=True)
class Record:
    name: str
    time: float
    data: bytes = b""
    vector: Vector | None = None


@dataclass(frozen=True)
class Shelf:
    """A shelf has one owner's records of one kind. The owner goes into every id, key and checksum."""

    owner: str
    kind: Kind
    embedder: str = ""
    """It goes into a vector's checksum, so that the vector of another embedder reads as damaged."""

    def point_id(self, name: str) -> str:
        return digest_uuid(self.owner, self.kind, name)

    def key(self, *parts: str) -> int:
        """Makes a search key. An integer takes less memory in Qdrant's index than a string."""
        return int(digest(self.owner, *parts)[:15], 16)

    def seal(self, record: Record, keys: Iterable[int] = ()) -> Point:
        point_id, data = self.point_id(record.name), base64.b64encode(record.data).decode()
        payload = {
            "format": FORMAT,
            "owner": self.owner,
            "kind": self.kind,
            "keys": sorted(set(keys)),
            "time": record.time,
            "name": record.name,
            "data": data,
            "check": self._check(record.name, record.time, data),
        }
        if record.vector is None:
            return Point(point_id, payload)
        halves = _halves(record.vector)
        return Point(point_id, payload | {"vector_check": self._vector_check(halves)}, halves.tolist())

    def unseal(self, point: Point) -> Record | None:
        """Returns None for a point that is damaged, someone else's or of a later format."""
        payload = point.payload
        halves = None if point.vector is None else _halves(point.vector)
        try:
            name, time, data = payload["name"], payload["time"], payload["data"]
            if payload["format"] != FORMAT or payload["check"] != self._check(name, time, data):
                return None
            if point.id != self.point_id(name):
                return None
            if halves is not None and payload["vector_check"] != self._vector_check(halves):
                return None
        except (KeyError, TypeError, ValueError):
            return None
        return Record(name, time, base64.b64decode(data), None if halves is None else halves.astype(np.float32))

    async def fetch(self, backend: Backend, names: Sequence[str], vectors: bool = False) -> list[Record]:
        points, wanted = await backend.fetch([self.point_id(name) for name in names], vectors), set(names)
        return [record for record in map(self.unseal, points) if record and record.name in wanted]

    def _vector_check(self, halves: NDArray[np.float16]) -> int:
        return zlib.crc32(self.embedder.encode() + halves.tobytes())

    def _check(self, name: str, time: float, data: str) -> str:
        # Whole seconds, because a server's JSON parser may round the last digit of a float.
        return digest(self.owner, self.kind, name, f"{time:.0f}", data)


def _halves(vector: ArrayLike) -> NDArray[np.float16]:
    """Qdrant keeps 16-bit floats. Rounding first lets the checksum cover what comes back; adding zero drops -0."""
    return np.asarray(np.asarray(vector, "<f2") + np.float16(0), "<f2")


def pack_entry(entry: Entry) -> bytes:
    """Compresses a line of JSON and the reply together, because the answer is in both."""
    fields = {
        "scope": entry.scope,
        "question": entry.query.question,
        "evidence": [[c.text, c.label, c.source, c.version, c.heading] for c in entry.query.evidence],
        "question_key": entry.question_key,
        "answer": entry.answer,
        "reuse": entry.reuse,
        "created": entry.created,
    }
    if entry.origin:  # 0.1.0 passes over a field that it does not know.
        fields["origin"] = vars(entry.origin) | {"usage": vars(entry.origin.usage)}
    if asker := entry.query.asker:
        fields["asker"] = [asker.tenant, *asker.users]
    if entry.echo:
        fields["echo"] = [entry.echo.digest, *entry.echo.words]
    return zlib.compress(json.dumps(fields, separators=(",", ":")).encode() + b"\n" + entry.reply, level=3)


def unpack_entry(record: Record) -> Entry:
    """An earlier release's entry may lack `asker`, `origin` and `echo`."""
    line, _, reply = zlib.decompress(record.data).partition(b"\n")
    fields = json.loads(line)
    asker = Asker(named[0], tuple(named[1:])) if (named := fields.get("asker")) else None
    return Entry(
        id=record.name,
        scope=fields["scope"],
        query=Query(fields["question"], tuple(Chunk(*chunk) for chunk in fields["evidence"]), asker),
        question_key=fields["question_key"],
        answer=fields["answer"],
        reply=reply,
        reuse=Reuse(fields["reuse"]),
        created=fields["created"],
        origin=Origin(**origin | {"usage": Usage(**origin["usage"])}) if (origin := fields.get("origin")) else None,
        echo=Echo(echo[0], tuple(echo[1:])) if (echo := fields.get("echo")) else None,
    )
