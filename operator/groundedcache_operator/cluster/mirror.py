"""A copy in memory of what is watched, so that a reconcile with nothing to do makes no call.

ConfigMaps are kept as metadata only, and every object loses the bulky metadata that others put on it.
"""

from collections import defaultdict
from collections.abc import Callable, Collection

from groundedcache.resources.base import GROUP
from groundedcache_operator.objects import CONFIG_MAP, Kind, Object, name_of

Listener = Callable[[Kind, Object | None, Object | None], None]


class Mirror:
    def __init__(self) -> None:
        self._objects: dict[Kind, dict[str, dict[str, Object]]] = defaultdict(dict)
        self.listener: Listener = lambda kind, old, new: None
        """Called with the old and the new form of each object that changes."""

    def get(self, kind: Kind, namespace: str, name: str) -> Object | None:
        return self._objects[kind].get(namespace, {}).get(name)

    def within(self, kind: Kind, namespace: str) -> Collection[Object]:
        return self._objects[kind].get(namespace, {}).values()

    def everywhere(self, kind: Kind) -> list[Object]:
        return [found for named in self._objects[kind].values() for found in named.values()]

    def put(self, kind: Kind, found: Object) -> Object:
        """Takes an object from a watch, a list or a write's reply, unless a later version is known. Returns that."""
        named = self._objects[kind].setdefault(found["metadata"]["namespace"], {})
        old = named.get(name_of(found))
        if old and version_of(old) >= version_of(found):
            return old
        new = named[name_of(found)] = _slim(kind, found)
        self.listener(kind, old, new)
        return new

    def drop(self, kind: Kind, found: Object) -> None:
        """Forgets an object that was deleted, or lost the label that it was watched for."""
        namespace = found["metadata"]["namespace"]
        old = self.get(kind, namespace, name_of(found))
        if old and version_of(old) <= version_of(found):
            del self._objects[kind][namespace][name_of(found)]
            if not self._objects[kind][namespace]:
                del self._objects[kind][namespace]
            self.listener(kind, old, None)


def version_of(found: Object) -> int:
    """Versions of one kind of object are ordered, and may be compared as numbers."""
    return int(found["metadata"]["resourceVersion"])


def _slim(kind: Kind, found: Object) -> Object:
    metadata = {key: value for key, value in found["metadata"].items() if key not in ("managedFields", "annotations")}
    if ours := {k: v for k, v in found["metadata"].get("annotations", {}).items() if k.startswith(f"{GROUP}/")}:
        metadata["annotations"] = ours
    rest = {} if kind is CONFIG_MAP else found
    return {**rest, "apiVersion": kind.api_version, "kind": kind.name, "metadata": metadata}
