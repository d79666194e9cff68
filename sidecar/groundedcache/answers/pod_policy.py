"""A policy is a bundle as it applies to this pod, with what every request needs worked out once. There is no I/O."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from groundedcache.answers.gates.profile import Profile
from groundedcache.bundle.model import Bundle
from groundedcache.domain.digest import digest
from groundedcache.prefix.history import PrefixHistory
from groundedcache.resources.evidence import Evidence
from groundedcache.resources.policy import Limits, PolicySpec, Provider
from groundedcache.resources.spec import seconds, server_root
from groundedcache.resources.store import Corpus


@dataclass(frozen=True)
class Pod:
    """The sidecar is told this on its command line."""

    upstream_url: str = ""
    template_hash: str = ""


@dataclass(frozen=True)
class Policy:
    bundle: Bundle
    spec: PolicySpec
    upstream_url: str
    identity: str
    """This is part of every scope. It names the model, by the operator's word or else by the pod's template hash."""
    mark: str
    """This goes with each call to a vLLM at `upstream.url`, since that Service may point back at the sidecar."""
    profile: Profile
    ttl: float
    credential_recheck: float
    upstream_timeout: float
    verifier_budget: float
    provider: Provider
    shadows: bool
    disabled: bool
    captures_content: bool
    limits: Limits
    ignored_fields: tuple[tuple[str, ...], ...]
    ignored_headers: frozenset[str]
    evidence: Evidence
    corpus: Corpus | None
    compresses: bool
    prefixes: Mapping[str, PrefixHistory]

    @classmethod
    def of(cls, bundle: Bundle, pod: Pod) -> Self:
        spec = bundle.spec
        url = server_root(spec.upstream.url or bundle.upstream_urls.get(pod.template_hash) or pod.upstream_url)
        model = known.scope if (known := bundle.model_scopes.get(pod.template_hash)) else pod.template_hash
        fields, headers = spec.scope.field_paths, spec.scope.header_names
        # An answer made while something was ignored may be anyone's, so it must not outlive that setting.
        ignored = [repr((fields, sorted(headers)))] if fields or headers else []
        return cls(
            bundle=bundle,
            spec=spec,
            upstream_url=url,
            identity=digest(bundle.owner, spec.upstream.provider, url, str(spec.epoch), model, *ignored),
            mark=digest(bundle.owner, url)[:12] if spec.upstream.url and spec.upstream.provider == "vLLM" else "",
            profile=Profile.of(spec.gates),
            ttl=seconds(spec.ttl),
            credential_recheck=seconds(spec.credential_recheck),
            upstream_timeout=seconds(spec.upstream.timeout),
            verifier_budget=seconds(spec.gates.verifier_budget),
            provider=spec.upstream.provider,
            shadows=spec.mode == "Shadow",
            disabled=spec.mode == "Disabled",
            captures_content=spec.telemetry.capture_content,
            limits=spec.limits,
            ignored_fields=fields,
            ignored_headers=headers,
            evidence=spec.evidence,
            corpus=spec.corpus,
            compresses=bool(spec.corpus and spec.corpus.compress),
            prefixes=bundle.prefixes,
        )
