"""Reads a graph in graphify's format into a cached skeleton, and source code for each question.

The first document is the skeleton: each file's nodes, with their summaries and edges. It holds no line numbers, so that
most edits to the code leave the cached bytes alone. Each file follows as a document, cut into definitions. What can be
restored has a DATA unit that lists its node's id and its neighbours'.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Self

from groundedcache.prefix.outline import Gap, Role, Unit
from groundedcache.prefix.planner import SourceSize
from groundedcache.prefix.selection import Selection
from groundedcache.prefix.sources.graph_files import Stretch, match_files, stretches
from groundedcache.prefix.sources.graph_nodes import REASON, Node, read_nodes
from groundedcache.prefix.sources.kind import AnySource, Restorer, SourceError, compact, is_kept_whole
from groundedcache.resources.prefix import PrefixSpec, StoredMatch

GRAPH_KEY = "graph.json"
_SHOWN_BY_PLACE = ("contains", "method")
"""The order and the names already show these relations."""
_RESTORE_TOKENS = 1000
"""This holds a few definitions and their neighbours, however large the code base."""


class GraphSource(AnySource):
    @classmethod
    def read(cls, spec: PrefixSpec, documents: Mapping[str, str]) -> Self:
        parts = {name: text for name, text in documents.items() if name.endswith(GRAPH_KEY)}
        if not parts:
            keys = ", ".join(list(documents)[:5])
            raise SourceError(REASON, f"no key's name ends in {GRAPH_KEY}; there are: {keys}")
        if not (nodes := read_nodes(parts)):
            raise SourceError("SourceEmpty", f"the source is empty: there are no nodes in {', '.join(list(parts)[:5])}")
        by_file: dict[str, list[Node]] = defaultdict(list)
        for node in sorted(nodes.values(), key=lambda node: (not node.file, node.file, node.line, node.id)):
            by_file[node.file].append(node)

        code: list[Unit] = []
        with_source: set[str] = set()
        keep = spec.compression.keep
        files = match_files({name: text for name, text in documents.items() if name not in parts}, by_file)
        for path, (name, text) in sorted(files.items()):
            found = list(stretches(name, text, by_file.get(path, ())))
            with_source.update(stretch.node.id for stretch in found if stretch.node)
            code.extend(_file_units(path, found, required=path in keep.documents or is_kept_whole(name, keep)))

        skeleton = [Unit("graph", Role.DOCUMENT, 0, Gap.PARAGRAPH)]
        for path, members in by_file.items():
            skeleton.append(Unit(f"## {path or 'Defined elsewhere'}", Role.HEADING, 1, Gap.LINE))
            for node in members:
                restorable = node.id not in with_source and not (path in files or (not path and files))
                skeleton.extend(_node_units(node, nodes, restorable=restorable))
        return cls([*skeleton, *code])

    def by_merit(self) -> list[int]:
        """The best connected nodes come first. A summary is worth a quarter of its node, and its edges a sixteenth."""
        outline, merits = self.outline, {}
        for at in outline.subtree(0):
            if outline.units[at].role == Role.ITEM:
                degree, *_ = json.loads(outline.units[at + 1].text)
                merits[at] = 16 * (degree + 1)
                for line in outline.subtree(at)[2:]:
                    merits[line] = (degree + 1) * (4 if outline.units[line].role == Role.TEXT else 1)
        return sorted(merits, key=lambda at: -merits[at])

    def size(self) -> SourceSize:
        skeleton = Selection(self.outline, self.by_merit()).tokens
        return replace(super().size(), skeleton=skeleton, definitions=(_RESTORE_TOKENS, _RESTORE_TOKENS))

    def restorer(self, match: StoredMatch, routes: Sequence[Sequence[int]], characters: int) -> Restorer:
        from groundedcache.prefix.restore.by_definition import Definition, DefinitionRestorer

        units, parents = self.outline.units, self.outline.parents
        data = ((parents[at], unit) for at, unit in enumerate(units) if unit.role == Role.DATA)
        heads = {head: ids for head, unit in data if (ids := json.loads(unit.text)[1:])}
        places = {ids[0]: at for at, ids in reversed(list(enumerate(heads.values())))}
        shown, definitions = set(routes[0]), []
        for head, (_, *neighbours) in heads.items():
            lines = self.outline.subtree(head)[2:]
            title, body = units[head].text, "\n".join(units[at].text for at in lines)
            name = title.removeprefix("- ") if units[head].role == Role.ITEM else title.partition(":")[2].strip()
            document = units[parents[head]].text.removeprefix("## ")
            text = "" if shown.issuperset(lines or [head]) else f"{title}\n{body}".rstrip()
            near = [places[key] for key in neighbours if key in places]
            definitions.append(Definition(name, body, f"{document} {body}", document, text, near))
        return DefinitionRestorer(definitions, characters)


def _node_units(node: Node, nodes: Mapping[str, Node], *, restorable: bool) -> Iterator[Unit]:
    # A name from outside, such as `str`, has many edges and says little about this code.
    degree = len(node.neighbours) if node.file and not node.is_file else 0
    yield Unit(f"- {node.name}", Role.ITEM, 2, Gap.LINE)
    yield _data(degree, node if restorable else None, 3)
    if node.summary:
        yield Unit(f"  {node.summary}", Role.TEXT, 3, Gap.LINE)
    for relation, targets in sorted(node.links.items()):
        if relation not in _SHOWN_BY_PLACE:
            yield Unit(f"  {relation}: {', '.join(nodes[key].name for key in targets)}", Role.METADATA, 3, Gap.LINE)


def _file_units(path: str, found: Sequence[Stretch], *, required: bool) -> Iterator[Unit]:
    if found:
        yield Unit(path, Role.DOCUMENT, 0, Gap.PARAGRAPH)
    for node, line, text in found:
        yield Unit(f"Line {line}: {node.name}" if node else f"Line {line}:", Role.HEADING, 1, Gap.PARAGRAPH)
        yield _data(0, node, 2) if node else Unit(compact([0, ""]), Role.DATA, 2, Gap.NONE)
        yield Unit(text, Role.CODE, 2, Gap.LINE, required)


def _data(degree: int, node: Node | None, depth: int) -> Unit:
    """Holds the degree that ranks a node for the skeleton and, if restore sends this node, its id and neighbours."""
    ids = [node.id, *sorted(node.neighbours)] if node else []
    return Unit(compact([degree, *ids]), Role.DATA, depth, Gap.NONE)
