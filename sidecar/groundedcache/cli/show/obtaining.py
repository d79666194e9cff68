"""Obtains the prefix to show from documents, manifests, or a cache that has it in force."""

import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from click import ClickException
from pydantic import ValidationError

from groundedcache.bundle import codec
from groundedcache.bundle.build import build
from groundedcache.bundle.manifests import ManifestError, read_manifests
from groundedcache.cli.prefix_options import documents_in, spec_from
from groundedcache.cli.terminal import printable
from groundedcache.domain.fault import Fault
from groundedcache.prefix.compile import compile_prefix
from groundedcache.prefix.history import PrefixHistory
from groundedcache.prefix.pricing import assumption
from groundedcache.prefix.sources.kind import SourceError
from groundedcache.prefix.window import window_of
from groundedcache.state.manifest_files import manifest_paths, read_limited, saved_histories

if TYPE_CHECKING:
    from groundedcache.cli.cluster import Cluster

T = TypeVar("T")
Histories = Mapping[str, PrefixHistory]


def from_documents(
    paths: Sequence[Path], name: str, given: Mapping[str, Any], previous: Histories
) -> tuple[str, PrefixHistory, list[Fault]]:
    spec, provider = spec_from(given)
    try:
        history = compile_prefix(spec, documents_in(paths, given, name), provider, previous.get(name), time.time())
    except SourceError as error:
        raise ClickException(printable(str(error))) from error
    window = window_of(spec, history.pricing)
    faults = (window and window.overflow(spec, history.report()), assumption(provider, spec.model, spec.planner))
    return name, history, [fault for fault in faults if fault]


def from_manifests(
    paths: Sequence[Path], name: str | None, context_tokens: int | None, previous: Histories, cluster: "Cluster | None"
) -> tuple[str, PrefixHistory, list[Fault]]:
    try:
        files = {str(p): sys.stdin.buffer.read() if str(p) == "-" else read_limited(p) for p in manifest_paths(paths)}
        found = read_manifests(files, cluster.applied if cluster else list)
    except (ManifestError, OSError) as error:
        raise ClickException(printable(str(error))) from error
    name, spec = one_of(found.prefixes, name)
    bare = found.policy.model_copy(update={"spec": found.policy.spec.model_copy(update={"corpus": None})})
    served = {"": context_tokens} if context_tokens else {}
    built = build(bare, {name: spec}, found.config_maps, previous, time.time(), served)
    history, fault = built.bundle.prefixes.get(name), built.prefix_faults.get(name)
    if fault and history is previous.get(name):
        raise ClickException(printable(f"{fault.reason}: {fault.message}"))
    assert history
    return name, history, [f for f in (fault, assumption(bare.spec.upstream.provider, spec.model, spec.planner)) if f]


def in_data_dir(folder: Path) -> Histories:
    try:
        return saved_histories(folder)
    except OSError as error:
        raise ClickException(
            f"cannot read {error.filename}, where `serve -f` keeps prefixes: {error.strerror}"
        ) from error
    except ValidationError as error:
        raise ClickException(f"the prefixes in {folder} are damaged, or from a later release") from error


def in_cluster(cluster: "Cluster") -> Histories:
    files = cluster.bundle_files()
    try:
        return codec.unpack(codec.read_index(files.get(codec.INDEX, b"")), files).prefixes
    except codec.BundleError as error:
        raise ClickException(printable(f"cannot read the bundle of the policy {cluster.name}: {error}")) from error


def one_of(prefixes: Mapping[str, T], name: str | None) -> tuple[str, T]:
    if name is None and len(prefixes) == 1:
        (name,) = prefixes
    if name is None or name not in prefixes:
        raise ClickException(
            f"choose a prefix with --name: {', '.join(prefixes)}" if prefixes else "there is no prefix"
        )
    return name, prefixes[name]
