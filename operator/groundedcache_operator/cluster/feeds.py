"""Keeps the mirror true where kopf's watches do not.

kopf would fetch every ConfigMap in the cluster with its data, so ConfigMaps have a watch of their own, on metadata
only. And kopf never reports an object that was deleted while a watch was broken, so the mirror is pruned now and then.
"""

import asyncio
import logging
from collections.abc import Sequence

from groundedcache_operator.cluster.api import Api, ApiError
from groundedcache_operator.cluster.mirror import Mirror, version_of
from groundedcache_operator.objects import CONFIG_MAP, Kind

_PRUNE_SECONDS = 60
_RETRY_SECONDS = 2

logger = logging.getLogger(__name__)


class Feeds:
    def __init__(self, api: Api, mirror: Mirror, namespace: str | None) -> None:
        self._api = api
        self._mirror = mirror
        self._namespace = namespace

    async def relist(self, kind: Kind, *, prune_only: bool = False) -> str:
        """Makes the mirror match a fresh list, and returns the list's version."""
        listed: set[str] = set()
        version = "0"
        async for page in self._api.pages(kind, self._namespace, metadata_only=prune_only or kind is CONFIG_MAP):
            version = page["metadata"]["resourceVersion"]
            for found in page["items"] or []:
                listed.add(found["metadata"]["uid"])
                if not prune_only:
                    self._mirror.put(kind, found)
        for known in self._mirror.everywhere(kind):
            if known["metadata"]["uid"] not in listed and version_of(known) <= int(version):
                self._mirror.drop(kind, known)
        return version

    async def follow_config_maps(self, since: str | None) -> None:
        while True:
            try:
                since = since or await self.relist(CONFIG_MAP)
                async for event in self._api.watch_metadata(CONFIG_MAP, self._namespace, since):
                    since = event["object"]["metadata"]["resourceVersion"]
                    if event["type"] == "DELETED":
                        self._mirror.drop(CONFIG_MAP, event["object"])
                    elif event["type"] != "BOOKMARK":
                        self._mirror.put(CONFIG_MAP, event["object"])
            except ApiError as error:
                logger.warning("The watch on ConfigMaps broke: %s", error)
                since = None
                await asyncio.sleep(_RETRY_SECONDS)

    async def prune(self, kinds: Sequence[Kind]) -> None:
        while True:
            await asyncio.sleep(_PRUNE_SECONDS)
            try:
                for kind in kinds:
                    await self.relist(kind, prune_only=True)
            except ApiError as error:
                logger.warning("Could not check for missed deletions: %s", error)
