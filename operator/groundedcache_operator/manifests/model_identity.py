"""A model's identity digests what decides a pod's answers, and so no annotation, probe, resource or scheduling."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from groundedcache.domain.digest import digest
from groundedcache_operator.manifests.host import model_containers, other_containers
from groundedcache_operator.objects import Object

_DECIDING = ("image", "command", "args", "workingDir", "env", "envFrom")
_TOKENS = "/var/run/secrets/"
"""Admission mounts a pod's credentials here, under a name that differs from pod to pod."""
_CONFIG_MAP_KEYS = ("configMap", "configMapRef", "configMapKeyRef")
_OWN_METADATA = re.compile(r"metadata\.(annotations|labels)")


def model_identity(pod: Object, config_maps: Mapping[str, int], *, whole_pod: bool = False) -> str | None:
    """Digests a pod or a pod template. `config_maps` has the versions of those in its namespace.

    It covers the model's container and those that share a volume with it, as one that fetches weights does. It is None
    until those of a pod have their images, since a tag may move, and where they read the pod's annotations or labels.
    """
    spec, name = pod["spec"], pod["metadata"].get("name")
    volumes = {volume["name"]: _source(volume, name) for volume in spec.get("volumes", [])}
    models = other_containers(spec) if whole_pod else model_containers(spec)
    shared = {mount["name"] for model in models for mount in _mounts(model)}
    deciding = [c for c in other_containers(spec) if c in models or any(m["name"] in shared for m in _mounts(c))]
    described = [
        {
            **{key: container[key] for key in _DECIDING if container.get(key)},
            "mounts": [{**mount, "name": volumes.get(mount["name"])} for mount in _mounts(container)],
            "imageID": _image_digest(pod, container["name"]) if "status" in pod else "",
        }
        for container in deciding
    ]
    reads_metadata = any(_OWN_METADATA.match(path) for path in _values(described, ("fieldPath",)))
    if reads_metadata or any(container["imageID"] is None for container in described):
        return None
    versions = [config_maps.get(found.get("name")) for found in _values(described, _CONFIG_MAP_KEYS)]
    return digest(json.dumps([described, versions], sort_keys=True))


def _mounts(container: Object) -> list[Object]:
    return [mount for mount in container.get("volumeMounts", []) if not mount["mountPath"].startswith(_TOKENS)]


def _source(volume: Object, pod: str | None) -> Object:
    """A StatefulSet gives each pod a claim with the pod's name at its end."""
    if claim := volume.get("persistentVolumeClaim"):
        return {"claim": claim["claimName"].removesuffix(f"-{pod}")}
    return {key: value for key, value in volume.items() if key != "name"}


def _image_digest(pod: Object, container: str) -> str | None:
    found = (*pod["status"].get("initContainerStatuses", []), *pod["status"].get("containerStatuses", []))
    return next((each.get("imageID", "").rpartition("@")[2] for each in found if each["name"] == container), "") or None


def _values(tree: Any, keys: tuple[str, ...]) -> Iterator[Any]:
    """Yields the values under any of the keys, at any depth."""
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree) if isinstance(tree, list) else ():
        if key in keys:
            yield value
        yield from _values(value, keys)
