"""Fails if the CRDs, the chart's values, the commands' flags or the client's names would break a released program.

python -m scripts.compatibility [--record]

Each is reduced to a JSON Schema without its prose, and compared with the one recorded at the last release.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import yaml

from groundedcache import cli, client

Schema = dict[str, Any]

ROOT = Path(__file__).resolve().parents[1]
RELEASED = ROOT / "tests" / "formats" / "released-surface.json"

_FIXED = ("type", "default", "pattern", "format", "$ref")
_LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")


def breaks(old: Schema, new: Schema | None, path: str) -> Iterator[str]:
    """Each way in which `new` refuses, or reads otherwise, a value that `old` took."""
    if new is None:
        yield f"{path} was removed"
        return
    yield from (f"{path}: {change}" for change in _tightened(old, new))
    for group in ("properties", "definitions", "$defs"):
        for name, part in old.get(group, {}).items():
            yield from breaks(part, new.get(group, {}).get(name), f"{path}.{name}".lstrip("."))
    for name in ("items", "additionalProperties"):
        if isinstance(old.get(name), dict):
            yield from breaks(old[name], new.get(name) or None, f"{path}[]")


def _tightened(old: Schema, new: Schema) -> Iterator[str]:
    yield from (f"{key} changed" for key in _FIXED if old.get(key) != new.get(key))
    yield from (f"{key} rose" for key in _LOWER_BOUNDS if key in new and new[key] > old.get(key, -float("inf")))
    yield from (f"{key} fell" for key in _UPPER_BOUNDS if key in new and new[key] < old.get(key, float("inf")))
    yield from (f"{name} became required" for name in new.get("required", ()) if name not in old.get("required", ()))
    if "enum" in new and not ("enum" in old and set(old["enum"]) <= set(new["enum"])):
        yield "a value is no longer allowed"
    if any(rule not in _rules(old) for rule in _rules(new)):
        yield "a CEL rule is new or changed; if it only concerns new fields, record it"


def _rules(schema: Schema) -> list[str]:
    return [validation["rule"] for validation in schema.get("x-kubernetes-validations", ())]


def surface() -> Schema:
    parts = {
        "values": json.loads((ROOT / "charts/groundedcache/values.schema.json").read_bytes()),
        "commands": _command(cli.main),
        "client": {"properties": {name: {} for name in client.__all__}},
    }
    for path in sorted((ROOT / "crds").glob("*.yaml")):
        spec = yaml.safe_load(path.read_bytes())["spec"]
        for version in spec["versions"]:
            parts[f"{spec['names']['kind']}/{version['name']}"] = version["schema"]["openAPIV3Schema"]
    without_prose: Schema = json.loads(json.dumps({"properties": parts}), object_hook=_without_description)
    return without_prose


def _command(command: click.Command) -> Schema:
    options = [option for option in command.params if isinstance(option, click.Option)]
    parts: Schema = {flag: {} for option in options for flag in option.opts}
    if isinstance(command, click.Group):
        context = click.Context(command)
        found = {name: command.get_command(context, name) for name in command.list_commands(context)}
        parts |= {name: _command(subcommand) for name, subcommand in found.items() if subcommand}
    return {"properties": parts, "required": [option.opts[0] for option in options if option.required]}


def _without_description(node: Schema) -> Schema:
    return {key: value for key, value in node.items() if not (key == "description" and isinstance(value, str))}


if __name__ == "__main__":
    if sys.argv[1:] == ["--record"]:
        RELEASED.write_text(json.dumps(surface(), indent=1, sort_keys=True) + "\n", "utf-8")
    else:
        sys.exit("\n".join(breaks(json.loads(RELEASED.read_bytes()), surface(), "")) or 0)
