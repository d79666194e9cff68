"""A policy, its prefixes and their ConfigMaps are compiled into a bundle."""

from collections.abc import Mapping
from dataclasses import dataclass

from groundedcache.bundle.config_maps import Documents, read_documents
from groundedcache.bundle.model import Bundle
from groundedcache.domain.config_map import ConfigMap
from groundedcache.domain.fault import Fault
from groundedcache.prefix.compile import compile_prefix
from groundedcache.prefix.history import PrefixHistory
from groundedcache.prefix.sources.kind import SourceError
from groundedcache.prefix.window import context_for, window_of
from groundedcache.resources.prefix import PrefixSpec


@dataclass(frozen=True)
class Built:
    bundle: Bundle
    corpus_faults: tuple[Fault, ...]
    """The corpus goes on with the documents that could be read."""
    prefix_faults: dict[str, Fault]
    """A prefix that has a fault keeps its last good version, if it has one, in the bundle."""


def build(
    policy: Bundle,
    prefixes: Mapping[str, PrefixSpec],
    config_maps: Mapping[str, ConfigMap],
    previous: Mapping[str, PrefixHistory],
    now: float,
    served: Mapping[str, int] | None = None,
) -> Built:
    """Fills in the corpus and the prefixes of `policy`. It takes seconds when a large source has changed.

    `served` has the context length of each model at the upstream.
    """
    spec = policy.spec
    corpus = read_documents(spec.corpus, config_maps).as_prose() if spec.corpus else Documents({}, ())
    histories, faults = {name: previous[name] for name in prefixes if name in previous}, {}
    for name, prefix in sorted(prefixes.items()):
        documents = read_documents(prefix.source, config_maps)
        documents = documents.as_prose() if prefix.source.kind == "Documents" else documents
        try:
            if documents.faults:
                raise SourceError(documents.faults[0].reason, documents.faults[0].message)
            last, context = previous.get(name), context_for(prefix.model, served or {})
            histories[name] = new = compile_prefix(prefix, documents.texts, spec.upstream.provider, last, now, context)
        except SourceError as error:
            faults[name] = Fault(error.reason, error.message)
            continue
        if (window := window_of(prefix, new.pricing)) and (fault := window.overflow(prefix, new.report())):
            # With no version that fits, the model has the last word: the tokens are only estimated.
            faults[name], histories[name] = fault, last if last and window.holds(last.report()) else new
    bundle = policy.model_copy(update={"corpus": corpus.texts, "prefixes": dict(sorted(histories.items()))})
    return Built(bundle, corpus.faults, faults)
