"""Reads graphify's graph.json: NetworkX's node-link form, in which a node has a label, a file and a first line."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from groundedcache.prefix.sources.kind import SourceError, parse_json

REASON = "GraphInvalid"
_LINE = re.compile(r"L?([0-9]{1,9})")
_LONGEST_LABEL = 300


@dataclass
class Node:
    id: str
    label: str
    file: str
    line: int
    """It counts from 1, and is 0 if it is not known."""
    kind: str
    owner: str = ""
    """A method is owned by its class."""
    summary: str = ""
    links: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """It points to these ids, by relation."""
    neighbours: set[str] = field(default_factory=set)
    """These ids are at the other end of its edges, in either direction."""

    @property
    def name(self) -> str:
        return self.owner + self.label if self.label.startswith(".") else self.label

    @property
    def is_file(self) -> bool:
        return f"/{self.file}".endswith(f"/{self.label}")


def read_nodes(parts: Mapping[str, str]) -> dict[str, Node]:
    """A graph may come in parts, since a ConfigMap holds 1 MiB. Edges to nodes that it lacks are passed over."""
    graphs = {name: parse_json(name, text, REASON) for name, text in parts.items()}
    nodes: dict[str, Node] = {}
    for name, graph in graphs.items():
        if not isinstance(graph, dict) or graph.keys().isdisjoint(("nodes", "links", "edges")):
            raise SourceError(REASON, f"{name} at $ must be an object with nodes and links")
        for place, item in _items(name, graph, "nodes"):
            node = _node(place, item)
            nodes.setdefault(node.id, node)
    edges = {
        tuple(_text(place, item, end, needed=end != "relation") for end in ("source", "target", "relation"))
        for name, graph in graphs.items()
        for key in ("links", "edges")
        for place, item in _items(name, graph, key)
    }
    # graphify makes a node of each docstring. Here it is the summary of what it explains.
    notes = {source for source, target, relation in edges if relation == "rationale_for" and target in nodes}
    for source, target, relation in sorted(edges):
        if source not in nodes or target not in nodes or source == target:
            continue
        if relation == "rationale_for":
            nodes[target].summary = nodes[target].summary or nodes[source].label
        elif notes.isdisjoint((source, target)):
            _link(nodes[source], nodes[target], relation or "related")
    return {key: node for key, node in nodes.items() if key not in notes}


def _link(source: Node, target: Node, relation: str) -> None:
    if relation == "method":
        target.owner = source.label
    source.links[relation].append(target.id)
    source.neighbours.add(target.id)
    target.neighbours.add(source.id)


def _items(name: str, graph: dict[str, Any], key: str) -> Iterator[tuple[str, dict[str, Any]]]:
    items = graph.get(key, [])
    if not isinstance(items, list):
        raise SourceError(REASON, f"{name} at $.{key} must be a list")
    for at, item in enumerate(items):
        place = f"{name} at $.{key}[{at}]"
        if not isinstance(item, dict):
            raise SourceError(REASON, f"{place} must be an object")
        yield place, item


def _node(place: str, item: dict[str, Any]) -> Node:
    key = _text(place, item, "id", needed=True)
    label = " ".join((_text(place, item, "label") or key).split())[:_LONGEST_LABEL]
    line = _LINE.match(_text(place, item, "source_location"))
    file = _text(place, item, "source_file").replace("\\", "/")
    return Node(key, label, file, int(line[1]) if line else 0, _text(place, item, "file_type"))


def _text(place: str, item: dict[str, Any], key: str, *, needed: bool = False) -> str:
    value = item.get(key)
    if value is None and not needed:
        return ""
    if not isinstance(value, str | int):
        raise SourceError(REASON, f"{place}.{key} must be a string")
    return str(value)
