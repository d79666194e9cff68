"""A feature is something that a bundle asks of a sidecar.

A sidecar stays frozen while the operator is upgraded, so it meets specs with fields that it has never heard of. It may
ignore those left at their defaults. One that a user has set could be a safety setting, so the bundle lists it as a
feature, and a sidecar that lacks it refuses the bundle and says so. A prefix's kind and its way of restoring follow the
same rule, by value.
"""

from collections.abc import Iterator
from typing import Any, get_args

from pydantic import BaseModel

from groundedcache.bundle.model import Bundle
from groundedcache.prefix.version import StoredVersion
from groundedcache.resources.policy import PolicySpec

_FOR_THE_OPERATOR: dict[str, Any] = {"target_ref": True, "sidecar": True, "store": {"managed"}}
_OF_PREFIXES = {"kind": "source.kind", "match": "restore.match"}


def needed(bundle: Bundle) -> list[str]:
    written = bundle.spec.model_dump(by_alias=True, exclude_defaults=True, exclude=_FOR_THE_OPERATOR)
    of_prefixes = (
        f"CapcPrefix {path} {value}"
        for history in bundle.prefixes.values()
        for stored in history.versions
        for name, path in _OF_PREFIXES.items()
        if (value := getattr(stored, name)) != StoredVersion.model_fields[name].default
    )
    return sorted({*_written(written, "spec", PolicySpec), *of_prefixes})


def known() -> frozenset[str]:
    of_prefixes = (
        f"CapcPrefix {path} {value}"
        for name, path in _OF_PREFIXES.items()
        for value in get_args(StoredVersion.model_fields[name].annotation)
    )
    return frozenset((*_declared(PolicySpec, "spec"), *of_prefixes))


def _written(value: Any, path: str, model: type[BaseModel]) -> Iterator[str]:
    for item in value if isinstance(value, list) else [value]:
        for alias, part in _fields(model):
            if item and alias in item:
                yield f"{path}.{alias}"
                if part:
                    yield from _written(item[alias], f"{path}.{alias}", part)


def _declared(model: type[BaseModel], path: str) -> Iterator[str]:
    for alias, part in _fields(model):
        yield f"{path}.{alias}"
        if part:
            yield from _declared(part, f"{path}.{alias}")


def _fields(model: type[BaseModel]) -> Iterator[tuple[str, type[BaseModel] | None]]:
    """Yields each field's name in a manifest, and its model if it is one, optional or in a list."""
    for name, field in model.model_fields.items():
        types = (field.annotation, *get_args(field.annotation))
        yield field.alias or name, next((t for t in types if isinstance(t, type) and issubclass(t, BaseModel)), None)
