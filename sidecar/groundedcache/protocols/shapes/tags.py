"""Passages may stand in tags: `<source id="1">…</source>`, as Open WebUI writes them, `<document>` or `<doc>`."""

import re
from itertools import islice

from groundedcache.domain.memo import text_memo
from groundedcache.domain.query import Chunk
from groundedcache.protocols.shapes.passages import (
    NAME_KEYS,
    SOURCE_KEYS,
    VERSION_KEYS,
    Passage,
    Region,
    in_sentence,
    source_named_by,
)

# Every repeat is bounded and possessive, so that an attempt that fails has cost little.
_VALUE = r"""(?:"[^"]{0,2048}+"|'[^']{0,2048}+'|[\w.-]{1,64}+)"""
_ATTRIBUTES = rf"((?:\s{{1,8}}+[\w:.-]{{1,64}}+={_VALUE}){{0,16}}+\s{{0,8}}+)"
_SPACE = r"\s{0,64}+"
_NAME = "(source|document|doc)"
_WRAPPER = "(context|sources|documents|docs)"

_ATTRIBUTE = re.compile(rf"\s++([\w:.-]++)=({_VALUE})")
_WRAPPED = re.compile(rf"<{_WRAPPER}>{_SPACE}<{_NAME}{_ATTRIBUTES}>")
_OPEN = re.compile(rf"<{_NAME}{_ATTRIBUTES}>")
_CLOSE = re.compile(rf"</{_NAME}>")
_MOST_MENTIONS = 4


def find_tags(text: str, limit: int) -> Region | None:
    """The first run of tags is taken. Instructions may mention or show a tag, so one inside a wrapper is preferred."""
    if "</" not in text:
        return None
    if wrapped := _WRAPPED.search(text):
        wrapper, name, attributes = wrapped.groups()
        if region := _run(text, wrapped.start(2) - 1, name, attributes, wrapper, limit):
            return region
    for close in islice(_CLOSE.finditer(text), _MOST_MENTIONS):
        if (opening := _opening(text, close)) and not in_sentence(text, opening.start()):
            return _run(text, opening.start(), opening[1], opening[2], "", limit)
    return None


def _opening(text: str, close: re.Match[str]) -> re.Match[str] | None:
    """This tag opens the passage. A `<document>` may hold a `<source>` that only names it."""
    for name in ("document", close[1]):
        start = max(text.rfind(f"<{name}>", 0, close.start()), text.rfind(f"<{name} ", 0, close.start()))
        if start >= 0 and text.find(f"</{name}>", start) >= close.start():
            return _OPEN.match(text, start)
    return None


def _run(text: str, start: int, name: str, attributes: str, wrapper: str, limit: int) -> Region | None:
    """Inside a wrapper, a closing tag is text unless the next passage or the wrapper's end follows it."""
    last = f"{_SPACE}</{wrapper}>" if wrapper else ""
    boundary, passages = re.compile(f"</{name}>(?:({_SPACE})<{name}{_ATTRIBUTES}>|{last})"), []
    gaps: list[str] = []
    at = start + len(name) + len(attributes) + 2
    while match := boundary.search(text, at):
        label, source, version, heading, frame = _read_tag(name, attributes)
        passages.append(Passage(Chunk(text[at : match.start()], label, source, version, heading), frame))
        gap, attributes = match.groups()
        at = match.end()
        if attributes is None or len(passages) > limit:
            end = match.start() + len(name) + 3
            gaps = gaps if len(set(gaps)) > 1 else gaps[:1] or ["\n"]
            return Region("tags", start, end, passages, gaps, at, text.find(f"</{name}>", end) >= 0)
        gaps.append(gap)
    return None


@text_memo(256)
def _read_tag(name: str, attributes: str) -> tuple[str, str, str, str, tuple[str, ...]]:
    """The result is the label, source, version, heading and frame. The heading is the first attributes with no role."""
    matches = list(_ATTRIBUTE.finditer(attributes))
    by_key = {match[1].lower(): match for match in matches}
    spans: dict[str, tuple[int, int]] = {}
    for role, keys in (("label", ("id", "index")), ("source", SOURCE_KEYS), ("version", VERSION_KEYS)):
        if match := next((by_key[key] for key in keys if key in by_key), None):
            spans[role] = _value_span(match)
    others: list[re.Match[str]] = []
    for match in matches:
        if _value_span(match) not in spans.values():
            others.append(match)
        elif others:
            break
    if others:
        only_title = len(others) == 1 and others[0][1] in ("title", "name")
        spans["heading"] = _value_span(others[0]) if only_title else (others[0].start(1), others[-1].end())

    values, frame, at = dict.fromkeys(("label", "source", "version", "heading"), ""), [], 0
    for role, (start, end) in sorted(spans.items(), key=lambda item: item[1]):
        values[role] = attributes[start:end]
        frame += [attributes[at:start], role]
        at = end
    frame += [f"{attributes[at:]}>", "text", f"</{name}>"]
    frame[0] = f"<{name}{frame[0]}"
    named = next((attributes[slice(*_value_span(by_key[key]))] for key in NAME_KEYS if key in by_key), "")
    source = values["source"] or source_named_by(values["label"]) or named
    return values["label"], source, values["version"], values["heading"], tuple(frame)


def _value_span(attribute: re.Match[str]) -> tuple[int, int]:
    quoted = attribute[2][0] in "\"'"
    return attribute.start(2) + quoted, attribute.end(2) - quoted
