"""These functions read the ConfigMaps that a corpus or a prefix draws on."""

import asyncio
from collections.abc import Collection, Iterable, Mapping

from groundedcache.bundle import packs
from groundedcache.bundle.codec import MAX_UNPACKED_BYTES, BundleError
from groundedcache.bundle.config_maps import read_documents, selected
from groundedcache.domain.config_map import ConfigMap
from groundedcache.resources.source import Source
from groundedcache_operator.cluster.mirror import slim
from groundedcache_operator.decide.snapshot import CorpusText
from groundedcache_operator.names import CONFIG_MAP
from groundedcache_operator.objects import Object, has_labels, is_managed, labels_of, name_of, version_of
from groundedcache_operator.policy_state import PolicyState, Shared


def versions_of(shared: Shared, state: PolicyState, source: Source) -> dict[str, int]:
    """Returns the versions of the source's ConfigMaps that exist, with the parts of each pack among them."""
    names = list(source.config_maps)
    if source.selector:
        wanted = source.selector.match_labels
        names += (name_of(c) for c in shared.mirror.within(CONFIG_MAP, state.namespace) if has_labels(c, wanted))
    known = _mirrored(shared, state, names)
    roots = _mirrored(shared, state, selected(source, {name: _as_value(found) for name, found in known.items()}))
    parts = (part for name, root in roots.items() for part in packs.parts_of(name, _as_value(root)))
    used = _mirrored(shared, state, [*source.config_maps, *roots, *parts])
    return {name: version_of(found) for name, found in used.items()}


async def fetch(shared: Shared, state: PolicyState, names: Collection[str]) -> tuple[dict[str, ConfigMap], int]:
    """Also returns how many characters they hold. Raises BundleError for too many, or a pack that is half applied."""
    _check_packs({name: _as_value(found) for name, found in _mirrored(shared, state, names).items()})
    config_maps, size = {}, 0
    for name in names:
        if found := await shared.api.get(CONFIG_MAP, state.namespace, name):
            config_maps[name] = value = _as_value(found)
            size += sum(map(len, (*value.data.values(), *value.binary_data.values())))
        if size > MAX_UNPACKED_BYTES:
            raise BundleError("BundleTooLarge", f"the ConfigMaps hold more than {MAX_UNPACKED_BYTES:,} bytes")
    _check_packs(config_maps)
    return config_maps, size


async def read_corpus(shared: Shared, state: PolicyState, source: Source | None) -> CorpusText:
    if source is None:
        return CorpusText()
    inputs = source, versions_of(shared, state, source)
    if state.memory.corpus.inputs == inputs:
        return state.memory.corpus
    try:
        config_maps, _ = await fetch(shared, state, inputs[1])
        return CorpusText(inputs, await asyncio.to_thread(lambda: read_documents(source, config_maps).as_prose()))
    except BundleError as error:
        return CorpusText(inputs, error.fault)


def _mirrored(shared: Shared, state: PolicyState, names: Iterable[str]) -> dict[str, Object]:
    """Returns the ConfigMaps' metadata. A source never takes in a bundle, which would then feed itself."""
    found = (shared.mirror.get(CONFIG_MAP, state.namespace, name) for name in names)
    return {name_of(each): each for each in found if each and not is_managed(each)}


def _as_value(found: Object) -> ConfigMap:
    notes = slim(CONFIG_MAP, found)["metadata"].get("annotations", {})
    return ConfigMap(labels_of(found), found.get("data", {}), found.get("binaryData", {}), notes)


def _check_packs(config_maps: Mapping[str, ConfigMap]) -> None:
    for name in config_maps:
        if fault := packs.fault_of(name, config_maps):
            raise BundleError(fault.reason, fault.message)
