"""Reads tools as a source. Every tool stays, and only its prose is compressed.

The units are each tool without its prose, then each description, sentence by sentence. Stored versions hold units, so
the way that they are written as tools again is part of the stored format.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, reduce
from operator import getitem
from typing import Any, NamedTuple, Self

from groundedcache.prefix.outline import Gap, Outline, Role, Unit
from groundedcache.prefix.planner import PrefixPlan, SourceSize
from groundedcache.prefix.pricing import Pricing
from groundedcache.prefix.sources.kind import AnySource, Restorer, SourceError, compact, folded, is_kept_whole
from groundedcache.prefix.sources.tool_forms import REASON, Path, Tool, parameter_name, tools_in, without_prose
from groundedcache.resources.prefix import PrefixSpec, StoredMatch

PURPOSE: Path = ("description",)
_SENTENCE_START = re.compile(
    r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)(?=\s)|(?<=[。！？])|(?<=\S)(?=\r?\n\s?\n|\n\s{0,12}[-*A-Z])"
)
_SHORTEST_LEAD, _LONGEST_LEAD = 40, 400
"""This many characters of a tool's own description always stay, in whole sentences unless the first runs on."""
_LEAST_RESTORE = 300
"""Descriptions come back whole, and this many tokens hold those of two or three tools."""


class ToolSource(AnySource):
    in_tools = True

    @classmethod
    def read(cls, spec: PrefixSpec, documents: Mapping[str, str]) -> Self:
        """Tools are read in order of name, so that the bytes do not depend on how the files are arranged."""
        keep = spec.compression.keep
        found: dict[str, tuple[str, Tool, bool]] = {}
        for file, text in documents.items():
            for place, tool in tools_in(file, text):
                name = tool["name"]
                earlier, first, _ = found.setdefault(
                    name, (place, tool, is_kept_whole(file, keep) or name in keep.tools)
                )
                if first is not tool and identity(first) != identity(tool):
                    raise SourceError(REASON, f"{place} and {earlier} are different tools named {name[:200]}")
        if not found:
            files = ", ".join(list(documents)[:5])
            raise SourceError("SourceEmpty", f"the source is empty: there are no tools in {files}")
        phrases = list(map(folded, keep.phrases))
        return cls([unit for _, (_, tool, whole) in sorted(found.items()) for unit in _units(tool, phrases, whole)])

    def by_merit(self) -> list[int]:
        """Puts every description's first sentence before any second one, the short before the long, and titles last."""
        merits = {}
        for slot, unit in enumerate(self.outline.units):
            if unit.role == Role.SLOT:
                is_title = json.loads(unit.text)[-1] != "description"
                for order, at in enumerate(self.outline.subtree(slot)[1:]):
                    merits[at] = is_title, order, self.outline.weights[at]
        return sorted(merits, key=merits.__getitem__)

    def write(self, order: Iterable[int]) -> str:
        """It stands for the array, which is sent as JSON."""
        return "".join(compact(tool) + "\n" for tool in Catalogue(self.outline, order).tools.values())

    def size(self) -> SourceSize:
        return replace(super().size(), definitions=(_LEAST_RESTORE, sys.maxsize))

    def restorer(self, match: StoredMatch, routes: Sequence[Sequence[int]], characters: int) -> Restorer:
        from groundedcache.prefix.restore.by_definition import Definition, DefinitionRestorer

        catalogue, definitions = Catalogue(self.outline, routes[0]), []
        for name, tool in catalogue.described.items():
            words, text = " ".join([tool.bare, *tool.prose.values()]), catalogue.restored.get(name, "")
            definitions.append(Definition(name, tool.prose.get(PURPOSE, ""), words, "tools", text))
        return DefinitionRestorer(definitions, characters)


class RequestToolSource(ToolSource):
    """Stands for each request's tools. It has none itself, only the settings under which a sidecar compiles them.

    A conversation keeps its settings as it keeps a version. They are stored as the version's only unit because that is
    where sidecars of every release look for them, and sidecars are not restarted when the operator is upgraded.
    """

    per_request = True

    @classmethod
    def read(cls, spec: PrefixSpec, documents: Mapping[str, str]) -> Self:
        as_catalogue = spec.source.model_copy(update={"kind": "Tools", "config_maps": ["request"]})
        text = spec.model_copy(update={"source": as_catalogue}).model_dump_json(by_alias=True, exclude_defaults=True)
        return cls([Unit(text, Role.DATA, 0, Gap.NONE)])

    @property
    def spec(self) -> PrefixSpec:
        return PrefixSpec.model_validate_json(self.outline.units[0].text)

    def plan(self, size: SourceSize, pricing: Pricing, spec: PrefixSpec) -> PrefixPlan:
        planned = super().plan(size, pricing, spec)
        chosen = planned.options[spec.compression.strategy or "CAPC"]
        return replace(planned, chosen=chosen, reason="each request's tools are planned when a sidecar first sees them")


class Described(NamedTuple):
    bare: str
    """This is the definition without its prose, as JSON."""
    prose: dict[Path, str]
    kept: dict[Path, str]


class Catalogue:
    def __init__(self, outline: Outline, kept: Iterable[int]) -> None:
        shown = outline.shown(kept)
        self.described: dict[str, Described] = {}
        for at, unit in enumerate(outline.units):
            if unit.role == Role.TOOL and at in shown:
                self.described[json.loads(unit.text)["name"]] = _described(outline, at, shown)

    @cached_property
    def tools(self) -> dict[str, Tool]:
        """These are compressed, and by name. Requests share these, so they must not be changed."""
        return {name: _joined(tool.bare, tool.kept) for name, tool in self.described.items()}

    @cached_property
    def identities(self) -> dict[str, str]:
        """These are of the tools as they were."""
        return {name: identity(_joined(tool.bare, tool.prose)) for name, tool in self.described.items()}

    @cached_property
    def restored(self) -> dict[str, str]:
        """These are the full descriptions of each tool that has lost any."""
        texts = {name: _full_text(name, tool) for name, tool in self.described.items()}
        return {name: text for name, text in texts.items() if text}


def identity(tool: Tool) -> str:
    """It is equal only for definitions that a model would be sent alike. Python's own equality takes 1 for true."""
    bare, prose = _parted(tool)
    return compact([bare, list(prose.items())])


def _parted(tool: Tool) -> tuple[Tool, dict[Path, str]]:
    bare, prose = dict(tool), {}
    if tool.get("description"):
        prose[PURPOSE] = bare.pop("description")
    if "input_schema" in tool:
        bare["input_schema"] = without_prose(tool["input_schema"], ("input_schema",), prose)
    return bare, prose


def _units(tool: Tool, phrases: list[str], whole: bool) -> Iterator[Unit]:
    bare, prose = _parted(tool)
    yield Unit(compact(bare), Role.TOOL, 0, Gap.LINE, required=True)
    # A deferred tool is found by its descriptions, and costs nothing until then.
    whole = whole or bool(tool.get("defer_loading"))
    for path, text in prose.items():
        yield Unit(compact(path), Role.SLOT, 1, Gap.NONE)
        for at, sentence in enumerate(_sentences(text, _SHORTEST_LEAD if path == PURPOSE else 1)):
            required = whole or (path == PURPOSE and at == 0) or any(phrase in folded(sentence) for phrase in phrases)
            # Below the first, since a later sentence says little without it.
            yield Unit(sentence, Role.TEXT, 3 if at else 2, Gap.NONE, required)


def _sentences(text: str, shortest_lead: int) -> list[str]:
    """They join to the text again."""
    pieces = [piece for piece in _SENTENCE_START.split(text) if piece]
    count, length = 0, 0
    while count < len(pieces) and length < shortest_lead:
        count, length = count + 1, length + len(pieces[count].strip())
    lead, rest = "".join(pieces[:count]), pieces[count:]
    if len(lead) <= _LONGEST_LEAD:
        return [lead, *rest]
    cut = max(lead.rfind(" ", 0, _LONGEST_LEAD), _LONGEST_LEAD // 2)
    return [lead[:cut], lead[cut:], *rest]


def _described(outline: Outline, tool: int, shown: set[int]) -> Described:
    described = Described(outline.units[tool].text, {}, {})
    for slot in outline.subtree(tool):
        if outline.units[slot].role == Role.SLOT:
            path, sentences = tuple(json.loads(outline.units[slot].text)), outline.subtree(slot)[1:]
            described.prose[path] = "".join(outline.units[at].text for at in sentences)
            if slot in shown:
                described.kept[path] = "".join(outline.units[at].text for at in sentences if at in shown)
    return described


def _joined(bare: str, prose: dict[Path, str]) -> Tool:
    tool: Any = json.loads(bare)
    for path, text in prose.items():
        reduce(getitem, path[:-1], tool)[path[-1]] = text
    first = {key: tool[key] for key in ("name", "description") if key in tool}
    return first | dict(tool)


def _full_text(name: str, tool: Described) -> str:
    lost = {path: text for path, text in tool.prose.items() if tool.kept.get(path) != text and _informs(path, text)}
    if not lost:
        return ""
    purpose = lost.pop(PURPOSE, "").strip()
    parameters = (f"- {parameter_name(path)}: {text.strip()}" for path, text in lost.items())
    return "\n".join([f"Tool {name}: {purpose}".rstrip(), *parameters])


def _informs(path: Path, text: str) -> bool:
    """Generated schemas give each property its own name again as a title, and the whole the function's."""
    if path[-1] != "title":
        return True
    said, named = ("".join(filter(str.isalnum, str(words).casefold())) for words in (text, path[-2]))
    return said != named and not (len(path) == 2 and " " not in text)
