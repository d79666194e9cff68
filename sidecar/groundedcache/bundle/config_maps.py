"""A corpus or a prefix draws its documents from ConfigMaps."""

import base64
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from groundedcache.bundle import packs
from groundedcache.domain.config_map import ConfigMap
from groundedcache.domain.fault import Fault
from groundedcache.resources.source import Source

PAGE_ENDINGS = (".html", ".htm", ".xhtml")
_PAGE_START = re.compile(r"\s*+(<\?xml[^>]*+>\s*+)?<(!doctype\s+html|html)[\s>]", re.IGNORECASE)


@dataclass(frozen=True)
class Documents:
    texts: dict[str, str]
    """The keys are "configmap/key" or "pack/path". A text has no BOM and has LF line ends, and none is empty."""
    faults: tuple[Fault, ...]
    pages: frozenset[str] = frozenset()
    """These documents are in HTML."""

    def as_prose(self) -> "Documents":
        """Turns each page into the text that a browser shows, in about a second for each megabyte of HTML."""
        if not self.pages:
            return self
        from groundedcache.text.web_page import page_text

        texts = ((name, page_text(text) if name in self.pages else text) for name, text in self.texts.items())
        return replace(self, texts={name: text for name, text in texts if text}, pages=frozenset())


def selected(source: Source, config_maps: Mapping[str, ConfigMap]) -> list[str]:
    """Names the ConfigMaps that a source uses, in order. A pack is used whole, by the name of its root."""
    wanted = source.selector.match_labels.items() if source.selector else None
    matching = sorted(
        name
        for name, found in config_maps.items()
        if wanted and wanted <= found.labels.items() and packs.PART_LABEL not in found.labels
    )
    named = (packs.root_name(name, config_maps.get(name, ConfigMap()).labels) for name in source.config_maps)
    return list(dict.fromkeys([*named, *matching]))


def read_documents(source: Source, config_maps: Mapping[str, ConfigMap]) -> Documents:
    texts: dict[str, str] = {}
    faults, pages = [], set()
    names = selected(source, config_maps)
    if source.selector and not names:
        faults.append(Fault("ConfigMapNotFound", "no ConfigMap matches the selector"))
    for name in names:
        if isinstance(found := _contents(name, config_maps), Fault):
            faults.append(found)
            continue
        for key, text in sorted(found.items()):
            if text is None or "\0" in text:
                faults.append(Fault("NotText", f"key {key} of ConfigMap {name} is not UTF-8 text"))
            elif text.strip():
                texts[f"{name}/{key}"] = re.sub(r"\r\n?", "\n", text)
                if not packs.is_root(config_maps[name]) and is_page(key, text):  # Those of a pack are text already.
                    pages.add(f"{name}/{key}")
    return Documents(texts, tuple(faults), frozenset(pages))


def is_page(name: str, text: str) -> bool:
    return name.lower().endswith(PAGE_ENDINGS) or bool(_PAGE_START.match(text))


def _contents(name: str, config_maps: Mapping[str, ConfigMap]) -> Mapping[str, str | None] | Fault:
    if name not in config_maps:
        return Fault("ConfigMapNotFound", f"ConfigMap {name} does not exist")
    if not packs.is_root(config_maps[name]):
        return dict(_decoded(config_maps[name]))
    try:
        return packs.fault_of(name, config_maps) or packs.unpack_documents(name, config_maps)
    except ValueError:
        return Fault(packs.INVALID, f"the annotation {packs.PATHS_NOTE} in the pack {name} is damaged; pack it again")


def _decoded(config_map: ConfigMap) -> Iterator[tuple[str, str | None]]:
    for key, text in config_map.data.items():
        yield key, text.removeprefix("\ufeff")
    for key, encoded in config_map.binary_data.items():
        try:
            yield key, base64.b64decode(encoded).decode("utf-8-sig")
        except ValueError:
            yield key, None
