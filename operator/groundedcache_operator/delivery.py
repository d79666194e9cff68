"""Writes a policy's bundle into its ConfigMaps, and reads it back when they are not as we left them.

The bundle is also the operator's only memory of compilation history, which is how that outlives a restart.
"""

import asyncio
import base64

from groundedcache.bundle import codec
from groundedcache.bundle.model import Bundle
from groundedcache_operator.cluster.api import Api
from groundedcache_operator.cluster.mirror import Mirror, version_of
from groundedcache_operator.decide.placement import name_taken
from groundedcache_operator.manifests import owned
from groundedcache_operator.names import slot_name
from groundedcache_operator.objects import CONFIG_MAP, Object, contains, is_made_for, name_of


class Delivery:
    def __init__(self, api: Api, mirror: Mirror) -> None:
        self._api = api
        self._mirror = mirror
        self._versions: dict[int, int] | None = None
        self._index: codec.Index | None = None
        self._too_large: tuple[Bundle, codec.BundleError] | None = None
        self.bundle: Bundle | None = None
        """The last good bundle that was written or read."""

    @property
    def digest(self) -> str | None:
        """Of the bundle that the ConfigMaps hold, if it is whole."""
        return self._index.digest if self._index else None

    async def read_back(self, policy: Object) -> None:
        """Raises BundleError if the ConfigMaps must not be written: they are a user's, or a later release's."""
        slots = self._slots(policy)
        if foreign := next((found for found in slots.values() if not is_made_for(found, name_of(policy))), None):
            fault = name_taken(foreign)
            raise codec.BundleError(fault.reason, fault.message)
        if self._versions == _versions(slots):
            return
        self._index = None
        files: dict[str, bytes] = {}
        for known in slots.values():
            found = await self._api.get(CONFIG_MAP, known["metadata"]["namespace"], name_of(known))
            files |= {name: base64.b64decode(data) for name, data in (found or {}).get("binaryData", {}).items()}
        if whole := await asyncio.to_thread(_open, files):
            index, self.bundle = whole
            # Slots left by an earlier policy of this name give their history, but are written again to change owner.
            if all(contains(found["metadata"], owned.ownership(policy)) for found in slots.values()):
                self._index = index
        self._versions = _versions(slots)

    async def write(self, policy: Object, bundle: Bundle) -> bool:
        """Returns whether anything was written. Raises BundleError if the bundle is too large."""
        if self._too_large and self._too_large[0] == bundle:
            raise self._too_large[1].with_traceback(None)
        if self._index and (
            bundle == self.bundle or await asyncio.to_thread(codec.bundle_digest, bundle) == self.digest
        ):
            self.bundle = bundle
            await self._delete_unused(policy, self._index)
            return False
        try:
            packed = await asyncio.to_thread(codec.pack, bundle, self._index)
        except codec.BundleError as error:
            self._too_large = bundle, codec.BundleError(error.fault.reason, error.fault.message)
            raise
        self._versions = None
        for number, files in packed.slots.items():
            await self._write_slot(policy, number, files)
        self._index, self.bundle = codec.read_index(packed.slots[0][codec.INDEX]), bundle
        self._versions = _versions(self._slots(policy))
        await self._delete_unused(policy, self._index)
        return True

    async def _write_slot(self, policy: Object, number: int, files: dict[str, bytes]) -> None:
        """Replaces the whole ConfigMap, so that nothing that someone else put in it survives."""
        wanted = owned.slot(policy, number, files)
        if known := self._slots(policy).get(number):
            wanted["metadata"]["resourceVersion"] = known["metadata"]["resourceVersion"]
        self._mirror.put(CONFIG_MAP, await (self._api.replace(wanted) if known else self._api.create(wanted)))

    async def _delete_unused(self, policy: Object, index: codec.Index) -> None:
        for number, found in self._slots(policy).items():
            if number not in index.parts:
                await self._api.delete(found)
                self._mirror.drop(CONFIG_MAP, found)
                if self._versions:
                    self._versions.pop(number, None)

    def _slots(self, policy: Object) -> dict[int, Object]:
        namespace, name = policy["metadata"]["namespace"], name_of(policy)
        slots = {n: self._mirror.get(CONFIG_MAP, namespace, slot_name(name, n)) for n in range(codec.SLOTS)}
        return {number: found for number, found in slots.items() if found}


def _open(files: dict[str, bytes]) -> tuple[codec.Index, Bundle] | None:
    """None if it is missing or damaged. One that is whole and yet cannot be read is a later release's."""
    index = None
    try:
        index = codec.read_index(files.get(codec.INDEX, b""))
        return index, codec.unpack(index.model_copy(update={"features": []}), files)
    except codec.BundleError as error:
        if isinstance(error, codec.NewerBundleError) or (index and error.fault.reason == "BundleInvalid"):
            advice = "upgrade the operator, or delete the bundle's ConfigMaps to start its history afresh"
            raise codec.NewerBundleError("BundleTooNew", f"{error}; {advice}") from error
        return None


def _versions(slots: dict[int, Object]) -> dict[int, int]:
    return {number: version_of(found) for number, found in slots.items()}
