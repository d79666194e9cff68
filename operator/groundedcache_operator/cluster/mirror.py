"""The mirror is an informer cache: it copies what is watched into memory, so that a reconcile seldom makes a call.

kopf's indexes cannot take the reply to a write, so a reconcile would repeat it until the watch caught up. ConfigMaps
are kept as metadata only, and every object loses the bulky metadata that others put on it.
"""

from collections import defaultdict
from collections.abc import Callable

from cachetools import LRUCache

from groundedcache.resources.spec import GROUP
from groundedcache_operator.names import AMBIENT_ANNOTATION, CONFIG_MAP, Kind
from groundedcache_operator.objects import Object, name_of, version_of

_DELETIONS_KEPT = 10_000
_NOTES_KEPT = (f"{GROUP}/", AMBIENT_ANNOTATION)


class Mirror:
    def __init__(self) -> None:
        self._objects: dict[Kind, dict[str, dict[str, Object]]] = defaultdict(dict)
        self._gone_since: LRUCache[tuple[Kind, str, str], int] = LRUCache(_DELETIONS_KEPT)
        self.listener: Callable[[Kind, Object | None, Object | None], None] = lambda kind, old, new: None
        """The mirror calls this with the old and the new form of each object that changes."""

    def get(self, kind: Kind, namespace: str, name: str) -> Object | None:
        return self._objects[kind].get(namespace, {}).get(name)

    def within(self, kind: Kind, namespace: str) -> list[Object]:
        return list(self._objects[kind].get(namespace, {}).values())

    def everywhere(self, kind: Kind) -> list[Object]:
        return [found for named in self._objects[kind].values() for found in named.values()]

    def put(self, kind: Kind, found: Object, *, listed: bool = False) -> None:
        """Takes an object from a watch, a list or a write's reply, unless a later version or its deletion is known.

        A list may also correct the same version, which a watch can give without the fields that a CRD has just gained.
        """
        namespace, name = found["metadata"]["namespace"], name_of(found)
        old = self.get(kind, namespace, name)
        known = version_of(old) if old else self._gone_since.get((kind, namespace, name), -1)
        if version_of(found) > known or (listed and old and version_of(found) == known and slim(kind, found) != old):
            new = self._objects[kind].setdefault(namespace, {})[name] = slim(kind, found)
            self.listener(kind, old, new)

    def drop(self, kind: Kind, found: Object) -> None:
        """Forgets an object that was deleted, or lost the label that it was watched for."""
        key = _, namespace, name = kind, found["metadata"]["namespace"], name_of(found)
        self._gone_since[key] = max(version_of(found), self._gone_since.get(key, 0))
        if (old := self.get(*key)) and version_of(old) <= self._gone_since[key]:
            del self._objects[kind][namespace][name]
            if not self._objects[kind][namespace]:
                del self._objects[kind][namespace]
            self.listener(kind, old, None)


def slim(kind: Kind, found: Object) -> Object:
    metadata = {key: value for key, value in found["metadata"].items() if key not in ("managedFields", "annotations")}
    if ours := {k: v for k, v in found["metadata"].get("annotations", {}).items() if k.startswith(_NOTES_KEPT)}:
        metadata["annotations"] = ours
    rest = {} if kind is CONFIG_MAP else found
    return {**rest, "apiVersion": kind.api_version, "kind": kind.name, "metadata": metadata}
