"""Finds each node's source among the ConfigMaps' keys.

A key cannot hold a slash, and the graph gives only the line on which a definition starts. So a key is matched to a path
by its spelling, and a definition runs until the next one starts.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from groundedcache.prefix.sources.graph_nodes import REASON, Node
from groundedcache.prefix.sources.kind import SourceError

_FOR_A_SLASH = ("__", ".", "-", "_")
_NOT_IN_A_KEY = re.compile(r"[^-._a-zA-Z0-9]")
_IDENTIFIER = re.compile(r"\.?([\w$]+)(?:\(\))?")
_PREAMBLE = ("@", "#", "//", "/*", "*")
"""Decorators and comments start like this. They belong to the definition below them."""
_NAME_WITHIN = 4
"""A name may stand this many lines on, as some languages count a definition from its first annotation."""
_LONGEST = 8000
"""Source with more characters is cut between lines, and each part is restored by itself."""


class Stretch(NamedTuple):
    node: Node | None
    """It is None for what stands before the first definition."""
    line: int
    text: str


def match_files(texts: Mapping[str, str], by_file: Mapping[str, Sequence[Node]]) -> dict[str, tuple[str, str]]:
    """Gives the key and text for each path. A key that spells no path in the graph is a file of its own."""
    spellings: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for path in filter(None, by_file):
        steps = [_NOT_IN_A_KEY.sub("_", step) for step in path.strip("/").split("/")]
        for left_out in range(len(steps)):
            for spelling in {slash.join(steps[left_out:]) for slash in _FOR_A_SLASH}:
                spellings[spelling].append((left_out, path))
    claims = []
    for name, text in texts.items():
        lines = text.split("\n")
        for left_out, path in spellings.get(name.rpartition("/")[2], ()):
            found = sum(_start(node, lines) is not None for node in _named(by_file[path]))
            claims.append((-found, left_out, path, name))
    paths: dict[str, str] = {}
    files: dict[str, tuple[str, str]] = {}
    for *_, path, name in sorted(claims):
        if name not in paths and path not in files:
            paths[name], files[path] = path, (name, texts[name])
    return files | {name: (name, text) for name, text in texts.items() if name not in paths}


def stretches(name: str, text: str, nodes: Sequence[Node]) -> Iterator[Stretch]:
    """Covers the whole file, in order. It raises SourceError if it is not the file that the graph was made from."""
    lines = text.split("\n")
    named = _named(nodes)
    lost = [node for node in named if _start(node, lines) is None]
    if len(lost) > max(1, len(named) // 2):
        where = f"{name}, line {lost[0].line}: the graph has {lost[0].label} here and the file does not"
        raise SourceError(REASON, f"{where}; extract the graph again from these files")
    starts: dict[int, Node | None] = {0: None} | dict(_starts(nodes, lines))
    for (start, node), end in zip(starts.items(), [*list(starts)[1:], len(lines)], strict=True):
        for first, part in _bounded(lines, start, end):
            if part.strip():
                yield Stretch(node, first + 1, part.rstrip())


def _named(nodes: Iterable[Node]) -> list[Node]:
    """Gives those whose name must stand in the source. A concept that a model has named need not."""
    return [n for n in nodes if n.line and n.kind == "code" and not n.is_file and _IDENTIFIER.fullmatch(n.label)]


def _start(node: Node, lines: Sequence[str]) -> int | None:
    if not 0 < node.line <= len(lines) or node.is_file:
        return None
    if not _named([node]):
        return node.line - 1
    name = node.label.strip(".()")
    return next((at for at in range(node.line - 1, len(lines))[:_NAME_WITHIN] if name in lines[at]), None)


def _starts(nodes: Iterable[Node], lines: Sequence[str]) -> Iterator[tuple[int, Node]]:
    """A function inside a function stays with it."""
    last, inside = -1, None
    found = ((at, node) for node in nodes if (at := _start(node, lines)) is not None)
    for at, node in sorted(found, key=lambda pair: pair[0]):
        indent = len(lines[at]) - len(lines[at].lstrip())
        if at == last or (inside is not None and indent > inside and not node.owner):
            continue
        start = at
        while node.kind == "code" and start - 1 > last and lines[start - 1].lstrip().startswith(_PREAMBLE):
            start -= 1
        last, inside = at, indent if node.label.endswith("()") else None
        yield start, node


def _bounded(lines: Sequence[str], start: int, end: int) -> Iterator[tuple[int, str]]:
    size = 0
    for at in range(start, end):
        if size and size + len(lines[at]) > _LONGEST:
            yield from _cut(start, "\n".join(lines[start:at]))
            start, size = at, 0
        size += len(lines[at]) + 1
    yield from _cut(start, "\n".join(lines[start:end]))


def _cut(start: int, text: str) -> Iterator[tuple[int, str]]:
    """Minified code is one line."""
    return ((start, text[at : at + _LONGEST]) for at in range(0, len(text), _LONGEST))
