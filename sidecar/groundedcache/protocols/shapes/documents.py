"""Some evidence comes in fields of its own, and needs no template.

vLLM and Cohere have a top-level `documents`, whose items are strings, maps, or a `data` map with an id. Anthropic has
`document` and `search_result` blocks.
"""

from typing import Any

from groundedcache.domain.query import Chunk
from groundedcache.protocols.body import Body, encode_body
from groundedcache.protocols.messages import is_text
from groundedcache.protocols.shapes.passages import (
    NAME_KEYS,
    SOURCE_KEYS,
    VERSION_KEYS,
    Passage,
    described,
    source_named_by,
)

EVIDENCE_BLOCKS = ("document", "search_result")
_TEXT_KEYS = ("text", "snippet", "content", "page_content", "data")
_NESTS = ("data", "metadata", "meta")

Fields = dict[tuple[str, str], Any]
"""These are a document's values, by the map that they are nested in (if any) and their key."""


def read_document(document: Any) -> Passage | None:
    if isinstance(document, str):
        return Passage(Chunk(document), "string")
    if not isinstance(document, dict):
        return None
    fields = _flatten(document)
    frame: dict[str, Any] = {}

    def take(role: str, keys: tuple[str, ...]) -> str:
        key = _find(fields, keys)
        if key is None:
            return ""
        frame[role] = [*key, type(fields[key]).__name__]
        return str(fields.pop(key))

    text, label = take("text", _TEXT_KEYS), take("label", ("label",))
    source, version = take("source", SOURCE_KEYS), take("version", VERSION_KEYS)
    if not label:
        label, name = take("label", ("id",)), _find(fields, NAME_KEYS)
        source = source or source_named_by(label) or (str(fields[name]) if name else "")
    title = take("heading", ("title",)) if len(fields) == 1 else ""
    others = "\n".join(_line(key, fields[key]) for key in sorted(fields))
    if "text" not in frame:
        return Passage(Chunk(others, label, source, version, title), frame)
    return Passage(Chunk(text, label, source, version, title or others), frame)


def _flatten(document: dict[str, Any]) -> Fields:
    fields: Fields = {}
    for key, value in document.items():
        if key in _NESTS and isinstance(value, dict) and value:
            fields |= {(key, inner): item for inner, item in value.items()}
        else:
            fields["", key] = value
    return fields


def _find(fields: Fields, keys: tuple[str, ...]) -> tuple[str, str] | None:
    usable = [key for key, value in fields.items() if key[1] in keys and type(value) in (str, int, float)]
    return min(usable, key=lambda key: (keys.index(key[1]), key[0]), default=None)


def _line(key: tuple[str, str], value: Any) -> str:
    """The model reads each field as a line. No key or value can pass for another line."""
    nest, name = key
    shown = (f"{nest}." if nest else "") + (name if name.isidentifier() else encode_body(name).decode())
    if isinstance(value, str):
        return f"{shown}: " + value.replace("\n", "\n  ")
    return f"{shown} = {encode_body(value).decode()}"


def read_block(block: Body, position: int) -> list[Passage]:
    """Each text of the block is a passage, labelled with the block's position. A PDF, a URL or a file has none."""
    title, context, source = block.get("title") or "", block.get("context") or "", block.get("source")
    if not (isinstance(title, str) and isinstance(context, str)):
        return []
    # Where a marker for the provider's cache sits has no bearing on the answer.
    frame = {key: value for key, value in block.items() if key not in ("title", "context", "cache_control")}
    heading = f"{title}\n{context}" if context else title
    frame["title"] = title.count("\n")
    if block["type"] == "search_result" and isinstance(source, str):
        frame |= {"source": None, "content": None}
        texts = _texts(block.get("content"))
        return [Passage(Chunk(text, str(position), source, "", heading), frame) for text in texts]
    if block["type"] != "document" or not isinstance(source, dict) or source.get("type") not in ("text", "content"):
        return []
    key = "data" if source["type"] == "text" else "content"
    about, version_key = described("", heading)
    frame |= {"source": {**source, key: None}}
    return [
        Passage(Chunk(text, str(position), about.source, about.version, about.heading), [frame, version_key])
        for text in _texts(source.get(key))
    ]


def text_count(block: Body) -> int:
    """It counts the passages that `read_block` could give, without reading them."""
    source = block.get("source")
    content = (source if isinstance(source, dict) else block).get("content")
    return len(content) if isinstance(content, list) else 1


def _texts(content: Any) -> list[str]:
    if isinstance(content, str):
        return [content]
    if isinstance(content, list) and all(is_text(part) and not part.get("citations") for part in content):
        return [part["text"] for part in content]
    return []
