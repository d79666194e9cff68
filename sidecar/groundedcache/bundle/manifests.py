"""With no cluster, the sidecar reads the same manifests that `kubectl apply` takes."""

import base64
import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.alias_generators import to_camel

from groundedcache.bundle.model import Bundle
from groundedcache.domain.config_map import ConfigMap
from groundedcache.resources.errors import describe
from groundedcache.resources.policy import PolicySpec
from groundedcache.resources.prefix import PrefixSpec
from groundedcache.resources.spec import API_VERSION, GROUP, Name

POLICY, PREFIX = "GroundedCachePolicy", "CapcPrefix"
Model = TypeVar("Model", bound=BaseModel)
Strings = dict[str, str | None] | None


class ManifestError(Exception):
    """The message names the file, the resource and the field."""


@dataclass(frozen=True)
class Manifests:
    policy: Bundle
    """The policy has no corpus or prefixes yet."""
    prefixes: dict[str, PrefixSpec]
    config_maps: dict[str, ConfigMap]
    secret: dict[str, str]


class _Metadata(BaseModel):
    name: Name
    namespace: str | None = None
    labels: Strings = None
    annotations: dict[str, Any] | None = None


class _Resource(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, strict=True)

    api_version: str
    kind: str
    metadata: _Metadata
    spec: Any = None
    data: Strings = None
    binary_data: Strings = None
    string_data: Strings = None


class _Loader(yaml.CSafeLoader):
    """Kubernetes has no dates: `updated: 2026-01-05` is a string."""


_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: node.value)


def read_manifests(files: Mapping[str, bytes], applied: Callable[[], list[Any]] = list) -> Manifests:
    """Takes the one policy, and the prefixes, ConfigMaps and Secret in its namespace. Other kinds are passed over.

    Files that hold no policy are laid over what is `applied` already.
    """
    wanted = [found for name, data in files.items() for found in _wanted(name, _documents(name, data))]
    if all(document["kind"] != POLICY for _, document in wanted):
        wanted = [*_wanted("the cluster", applied()), *wanted]
    found = [(where, _validated(_Resource, document, where, "")) for where, document in wanted]
    policies = [(where, resource) for where, resource in found if resource.kind == POLICY]
    if len(policies) != 1:
        raise ManifestError(f"exactly one {POLICY} is needed, and there are {len(policies)} in {', '.join(files)}")
    where, policy = policies[0]
    name, namespace = policy.metadata.name, policy.metadata.namespace
    bundle = Bundle(namespace=namespace or "default", name=name, spec=_spec(PolicySpec, policy, where))
    manifests = Manifests(bundle, {}, {}, {})
    for where, resource in found:
        if not namespace or resource.metadata.namespace in (None, namespace):
            _add(manifests, resource, where)
    return manifests


def _add(manifests: Manifests, resource: _Resource, where: str) -> None:
    name, policy = resource.metadata.name, manifests.policy.name
    if resource.kind == PREFIX:
        manifests.prefixes[name] = spec = _spec(PrefixSpec, resource, where)
        if spec.policy_ref.name != policy:
            raise ManifestError(f"{where}: spec.policyRef.name is {spec.policy_ref.name}, but the policy is {policy}")
    elif resource.kind == "ConfigMap":
        labels, data, binary = map(_strings, (resource.metadata.labels, resource.data, resource.binary_data))
        notes = {key: str(value) for key, value in (resource.metadata.annotations or {}).items()}
        manifests.config_maps[name] = ConfigMap(labels, data, binary, notes)
    elif resource.kind == "Secret" and name == f"{policy}-cache":
        for key, encoded in _strings(resource.data).items():
            try:
                manifests.secret[key] = base64.b64decode("".join(encoded.split()), validate=True).decode()
            except ValueError:
                raise ManifestError(f"{where}: data.{key} is not text in base64; stringData takes plain text") from None
        manifests.secret.update(_strings(resource.string_data))


def _documents(name: str, data: bytes) -> list[Any]:
    try:
        return [json.loads(data)] if name.endswith(".json") else list(yaml.load_all(data, _Loader))
    except (ValueError, yaml.YAMLError, RecursionError) as error:
        raise ManifestError(f"{name}: {' '.join(str(error).split())}".replace('in "<byte string>",', "at")) from error


def _wanted(file: str, documents: list[Any]) -> Iterator[tuple[str, Any]]:
    for number, document in enumerate(documents, 1):
        if document is None:
            continue
        if not isinstance(document, dict) or not isinstance(kind := document.get("kind"), str):
            raise ManifestError(f"{file}: document {number} is not a Kubernetes resource: it has no kind")
        metadata, api_version = document.get("metadata"), str(document.get("apiVersion"))
        where = f'{file}: the {kind} "{metadata.get("name", "") if isinstance(metadata, dict) else ""}" is invalid'
        ours = kind in (POLICY, PREFIX)
        if kind.endswith("List") and isinstance(document.get("items"), list):
            yield from _wanted(file, document["items"])
        elif (ours and api_version != API_VERSION) or (api_version.startswith(GROUP) and not ours):
            raise ManifestError(f'{file}: no matches for kind "{kind}" in version "{api_version}"')
        elif ours or kind in ("ConfigMap", "Secret"):
            yield where, document


def _spec(model: type[Model], resource: _Resource, where: str) -> Model:
    if resource.spec is None:
        raise ManifestError(f"{where}: spec: Required value")
    return _validated(model, resource.spec, where, "spec")


def _validated(model: type[Model], value: Any, where: str, prefix: str) -> Model:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        raise ManifestError(f"{where}: {'; '.join(describe(error, prefix))}") from error


def _strings(values: Strings) -> dict[str, str]:
    return {key: value or "" for key, value in (values or {}).items()}
