"""Reads a prefix's spec and documents from the command line, as `plan` and `show` take them."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, get_args

import click
import yaml
from pydantic import ValidationError

from groundedcache.cli.endpoint import provider_of
from groundedcache.cli.pack.walking import default_name, read_folder
from groundedcache.cli.terminal import INPUT_FILE
from groundedcache.resources import errors
from groundedcache.resources.policy import Provider
from groundedcache.resources.prefix import MOST_ROUTES, Goal, PrefixSpec

FILE_OR_FOLDER = click.Path(exists=True, path_type=Path)


def _one_of(*choices: str) -> click.Choice[str]:
    return click.Choice(choices, case_sensitive=False)


_OPTIONS = (
    click.option("--kind", type=_one_of("Documents", "Tools", "Graph"), help="Of the source. Else Documents."),
    click.option("--exclude", metavar="GLOB", multiple=True, help="Of a folder, as for `pack`."),
    click.option("--include", metavar="GLOB", multiple=True, help="Of a folder, as for `pack`."),
    click.option("--model", help="The model that will read the prefix."),
    click.option("--provider", type=_one_of("vLLM", "Anthropic"), help="Else by the model."),
    click.option("--optimize", type=_one_of(*get_args(Goal)), help="What to save. Else Cost."),
    click.option("--context-tokens", type=int, help="The model's context length, which the prefix is made to fit."),
    click.option("--requests-per-hour", type=click.FloatRange(0, 1e9, min_open=True), help="The traffic to plan for."),
    click.option("--ratio", type=click.FloatRange(1, 100), help="Else the planner chooses."),
    click.option("--routes", type=click.IntRange(1, MOST_ROUTES), help="How many prefixes. Else the planner chooses."),
    click.option("--cache-tokens", type=int, help="The tokens of vLLM's KV cache that the routes may fill."),
    click.option("--skeleton-tokens", type=int, help="The budget for a graph's skeleton. Else the planner chooses."),
    click.option("--restore-budget", type=click.FloatRange(0, 1), help="A share of the source. Else it is planned."),
    click.option("--ttl", type=click.Choice(["5m", "1h"]), help="Of Anthropic's cache. Else 5m."),
    click.option("--planner", "planner_file", type=INPUT_FILE, help="YAML for spec.planner, as `probe` prints it."),
)


def prefix_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def spec_from(given: Mapping[str, Any]) -> tuple[PrefixSpec, Provider]:
    planner = {
        "requestsPerHour": given["requests_per_hour"],
        "optimize": given["optimize"],
        "contextTokens": given["context_tokens"],
        "cacheTokens": given["cache_tokens"],
    }
    from_file = _planner_fields(given["planner_file"]) if given["planner_file"] else {}
    fields = {
        "policyRef": {"name": "none"},
        "source": {"kind": given["kind"], "configMaps": ["files"]},
        "model": given["model"],
        "compression": {"ratio": given["ratio"], "routes": given["routes"], "skeletonTokens": given["skeleton_tokens"]},
        "restore": {"budget": given["restore_budget"]},
        "promptCache": {"ttl": given["ttl"]},
        "planner": from_file | {field: value for field, value in planner.items() if value is not None},
    }
    try:
        return PrefixSpec.model_validate(fields), given["provider"] or provider_of(given["model"])
    except ValidationError as error:
        raise click.ClickException("; ".join(errors.describe(error, "spec"))) from error


def documents_in(paths: Sequence[Path], given: Mapping[str, Any], name: str | None = None) -> dict[str, str]:
    """Those of a folder are named as in a pack of it. Tools and graphs are files, and are read as they are."""
    texts: dict[str, str] = {}
    for path in paths:
        if given["kind"] not in (None, "Documents"):
            found = {f"{name}/{path.name}" if name else str(path): _read(path)}
        else:
            # A file that is named is wanted, whatever its extension.
            read, remarks = read_folder(path, given["include"] if path.is_dir() else ["*"], given["exclude"])
            start = name or (default_name(path) if path.is_dir() else path.parent.as_posix())
            found = {f"{start}/{inner}".removeprefix("./"): text for inner, text in sorted(read.items())}
            click.echo("".join(f"{remark}\n" for remark in remarks), err=True, nl=False)
        if twice := next((title for title in found if texts.get(title, found[title]) != found[title]), None):
            raise click.ClickException(f"two documents would both be named {twice!r}: give the folder that holds both")
        texts |= found
    return texts


def _read(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        raise click.ClickException(f"{path} is not UTF-8 text (byte {error.start}): save it as UTF-8") from error
    except OSError as error:
        raise click.ClickException(f"cannot read {path}: {error.strerror}") from error


def _planner_fields(path: Path) -> dict[str, Any]:
    try:
        found = yaml.safe_load(_read(path))
    except yaml.YAMLError as error:
        raise click.ClickException(f"{path} is not YAML: {error}") from error
    settings = found.get("planner", found) if isinstance(found, dict) else found
    if not isinstance(settings, dict):
        raise click.ClickException(f"{path} must hold the fields of spec.planner")
    return settings
