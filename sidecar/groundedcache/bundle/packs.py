"""A pack is a folder of documents as ConfigMaps, small enough for `kubectl apply`. This is a stored format.

The root has the pack's name, and holds the documents if they fit. Otherwise they are halved by the next bit of a hash
of their paths until each part fits, so no document moves because another grew, unless their own part splits. The root
lists the parts in force, each with its edition. `kubectl apply` deletes nothing and writes one object at a time, so
that list is what keeps a removed file from lingering, and half of an edit from being served.
"""

import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pydantic import TypeAdapter

from groundedcache.domain.config_map import ConfigMap
from groundedcache.domain.digest import digest
from groundedcache.domain.fault import Fault
from groundedcache.resources.spec import GROUP

PACK_LABEL, PART_LABEL = f"{GROUP}/pack", f"{GROUP}/part"
FORMAT_NOTE, PARTS_NOTE, EDITION_NOTE, PATHS_NOTE = (f"{GROUP}/{n}" for n in ("format", "parts", "edition", "paths"))
FORMAT = "1"
INCOMPLETE, INVALID = "PackIncomplete", "PackInvalid"

MOST_BYTES = 224 * 1024
"""This bounds a ConfigMap's documents and their paths. `kubectl apply` copies the whole object into an annotation,
and all annotations together may hold 256 KiB. The rest is for labels, and for what other tools add."""
_PIECE_BYTES = MOST_BYTES // 3
"""A longer document is cut, so that parts can be filled evenly."""
_ESCAPED_BY_GO = ("<", ">", "&", "\u2028", "\u2029", "\b", "\f")
"""kubectl writes these in JSON with up to five more bytes than Python does."""
_PIECE = "#"
"""In the paths' annotation, a value is a path, then this, then the piece's place. Places sort into their order."""
_NOT_IN_A_KEY = re.compile(r"[^-._a-zA-Z0-9]+")
_LONGEST_KEY = 100
_PLACES = TypeAdapter(dict[str, str])


class _PackPiece(NamedTuple):
    key: str
    place: str
    text: str
    size: int
    bits: str


def pack_documents(name: str, documents: Mapping[str, str]) -> dict[str, ConfigMap]:
    """Packs texts by path. The root comes last, so that it is applied when all that it lists is there."""
    pieces = [_piece(path, *found) for path, text in sorted(documents.items()) for found in _cut(text, "")]
    parts = dict(_spread(pieces, ""))
    root = parts.pop("", [])
    config_maps, listed = {}, ""
    for bits, held in parts.items():
        part, edition = f"p{int('1' + bits, 2)}", digest(*(text for p in held for text in (p.place, p.text)))[:12]
        config_maps[f"{name}-{part}"] = _holding(held, {PACK_LABEL: name, PART_LABEL: part}, {EDITION_NOTE: edition})
        listed += f"{part}={edition}\n"
    return config_maps | {name: _holding(root, {PACK_LABEL: name}, {FORMAT_NOTE: FORMAT, PARTS_NOTE: listed})}


def is_root(config_map: ConfigMap) -> bool:
    return PARTS_NOTE in config_map.annotations


def root_name(name: str, labels: Mapping[str, str]) -> str:
    """Returns the name of the pack that a ConfigMap is a part of, or else the ConfigMap's own."""
    return name.removesuffix(f"-{labels[PART_LABEL]}") if PART_LABEL in labels else name


def parts_of(name: str, root: ConfigMap) -> dict[str, str]:
    """Maps each part's name to the edition that it must have. A ConfigMap that is no pack has no parts."""
    listed = (line.partition("=") for line in root.annotations.get(PARTS_NOTE, "").split())
    return {f"{name}-{part}": edition for part, _, edition in listed}


def fault_of(name: str, config_maps: Mapping[str, ConfigMap]) -> Fault | None:
    """Says why a pack cannot be read now. It looks only at metadata."""
    root = config_maps[name]
    if is_root(root) and (found := root.annotations.get(FORMAT_NOTE)) != FORMAT:
        return Fault(INVALID, f"the pack {name} has format {found}, and this release reads {FORMAT}")
    for part, edition in parts_of(name, root).items():
        if part not in config_maps or config_maps[part].annotations.get(EDITION_NOTE) != edition:
            state = "is from another run of `groundedcache pack`" if part in config_maps else "does not exist"
            return Fault(INCOMPLETE, f"ConfigMap {part} {state}; apply all of the pack {name}")
    return None


def unpack_documents(name: str, config_maps: Mapping[str, ConfigMap]) -> dict[str, str]:
    """Returns the texts by path. A key that was added by hand is its own path. Raises ValueError."""
    texts = defaultdict(list)
    for holder in (name, *parts_of(name, config_maps[name])):
        places = _PLACES.validate_json(config_maps[holder].annotations.get(PATHS_NOTE, "{}"))
        for key, text in config_maps[holder].data.items():
            path, _, order = places.get(key, key + _PIECE).rpartition(_PIECE)
            texts[path].append((order, text))
    return {path: "".join(text for _, text in sorted(found)) for path, found in texts.items()}


def _holding(pieces: Sequence[_PackPiece], labels: dict[str, str], notes: dict[str, str]) -> ConfigMap:
    places = json.dumps({piece.key: piece.place for piece in pieces}, ensure_ascii=False, indent=0) + "\n"
    notes = notes | ({PATHS_NOTE: places} if pieces else {})
    return ConfigMap(labels, {piece.key: piece.text for piece in pieces}, annotations=notes)


def _piece(path: str, order: str, text: str) -> _PackPiece:
    """A key cannot hold a path, so it is only a hint of one. It gets a hash wherever two paths could share it."""
    place, key = f"{path}{_PIECE}{order}", _NOT_IN_A_KEY.sub("-", path.replace("/", "__"))
    hashed = digest(place)
    if order or key.replace("__", "/") != path or len(key) > _LONGEST_KEY or key.startswith("."):
        key = f"{key[-_LONGEST_KEY:].lstrip('.')}.{hashed[:10]}"
    note = json.dumps({key: place}, ensure_ascii=False, indent=0)
    size = _as_json(key) + _as_json(text) + 2 + _as_json(note) + len(note.encode())
    return _PackPiece(key, place, text, size, f"{int(hashed[:16], 16):064b}")


def _as_json(text: str) -> int:
    return len(json.dumps(text, ensure_ascii=False).encode()) + 5 * sum(map(text.count, _ESCAPED_BY_GO))


def _cut(text: str, order: str) -> Iterator[tuple[str, str]]:
    """Halves a long text at the line near its middle that has the least hash, which few edits will change."""
    if len(text) <= _PIECE_BYTES and _as_json(text) <= _PIECE_BYTES:
        yield order, text
        return
    starts = (line.end() for line in re.compile(r"\n(?=.)").finditer(text, len(text) // 4, len(text) * 3 // 4))
    cut = min(starts, key=lambda at: zlib.crc32(text[at : at + 64].encode()), default=len(text) // 2)
    yield from _cut(text[:cut], order + "0")
    yield from _cut(text[cut:], order + "1")


def _spread(pieces: list[_PackPiece], bits: str) -> Iterator[tuple[str, list[_PackPiece]]]:
    if sum(piece.size for piece in pieces) > MOST_BYTES:
        for bit in "01":
            yield from _spread([piece for piece in pieces if piece.bits[len(bits)] == bit], bits + bit)
    elif pieces:
        yield bits, pieces
