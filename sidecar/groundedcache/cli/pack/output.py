"""A pack's ConfigMaps are written as YAML that reads well in a diff, or as a folder of files for Git."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml
from click import ClickException

from groundedcache.domain.config_map import ConfigMap

_NOT_LITERAL = re.compile(r"\A\s|[^\t\n -~\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd\U00010000-\U0010ffff]")


class _Value(str):
    """It is quoted, or a block. Left bare, a name such as `1e3` or `y` is a string here and not to kubectl."""


class _Dumper(yaml.SafeDumper):
    def choose_scalar_style(self) -> Any:
        """PyYAML gives up on a block for one tab or trailing space, and the document becomes a single line."""
        return "|" if self.event.style == "|" else super().choose_scalar_style()  # type: ignore[union-attr]


def _scalar(dumper: _Dumper, text: _Value) -> yaml.ScalarNode:
    is_block = "\n" in text and not _NOT_LITERAL.search(text.lstrip("\n ") or "\0")
    return dumper.represent_scalar("tag:yaml.org,2002:str", str(text), "|" if is_block else '"')


_Dumper.add_representer(_Value, _scalar)


def heading(pack: str) -> str:
    return f"# Part of {pack}, written by `groundedcache pack`. Edit the documents and run that again.\n"


def as_yaml(pack: str, name: str, part: ConfigMap, namespace: str | None, labels: Mapping[str, str]) -> str:
    def quoted(values: Mapping[str, str]) -> dict[_Value, _Value]:
        return {_Value(key): _Value(value) for key, value in values.items()}

    metadata = {
        "name": _Value(name),
        **({"namespace": _Value(namespace)} if namespace else {}),
        "labels": quoted({**labels, **part.labels}),
        "annotations": quoted(part.annotations),
    }
    manifest = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": quoted(part.data)}
    if not part.data:  # The API server drops an empty map, which kubectl would then take for a change each time.
        del manifest["data"]
    text = yaml.dump(manifest, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=2**30)
    return heading(pack) + text.removesuffix("...\n" if text.endswith("\n...\n") else "")


def write_folder(folder: Path, pack: str, manifests: Mapping[str, str]) -> str:
    """An earlier run's files for this pack are deleted if this one does not write them. No others are touched."""

    def is_ours(path: Path) -> bool:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return file.readline(1000) == heading(pack)

    wanted = {folder / f"{name}.yaml": text.encode() for name, text in manifests.items()}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        earlier = {path for path in folder.glob(f"{pack}*.yaml") if path.is_file() and is_ours(path)}
        if taken := next((path for path in wanted if path.exists() and path not in earlier), None):
            raise ClickException(f"{taken} is not part of this pack: move it, or choose another --name or --output")
        changed = [path for path, data in wanted.items() if path not in earlier or path.read_bytes() != data]
        for path in changed:
            draft = path.with_name(f".{path.name}")
            draft.write_bytes(wanted[path])
            draft.replace(path)
        for path in (gone := earlier - wanted.keys()):
            path.unlink()
    except OSError as error:
        raise ClickException(f"cannot write {error.filename}: {error.strerror}") from error
    return f"In {folder}: {len(changed)} written, {len(wanted) - len(changed)} unchanged, {len(gone)} deleted."
