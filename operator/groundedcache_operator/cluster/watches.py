"""kopf's event handlers keep the mirror true. Its other handlers would add a finalizer or an annotation.

kopf would fetch every ConfigMap in the cluster with its data, so ConfigMaps have a watch of their own, on metadata
only. And kopf never reports an object that was deleted while a watch was broken, so the mirror is pruned now and then.
Our own resources are then read whole: for some seconds after an upgrade, a watch still drops the CRDs' new fields.
"""

import asyncio
import logging
import os
import socket
from collections.abc import Callable
from typing import Any

import kopf

from groundedcache_operator.cluster.api import Api, ApiError
from groundedcache_operator.cluster.mirror import Mirror
from groundedcache_operator.names import BUDGET, CONFIG_MAP, POD, POLICY, PREFIX, SERVICE, WORKLOADS, Kind
from groundedcache_operator.objects import uid_of, version_of

WATCHED = (POLICY, PREFIX, *WORKLOADS, POD, SERVICE, BUDGET)

_PRUNE_SECONDS = 60
_RETRY_SECONDS = 2

logger = logging.getLogger(__name__)


class Watches:
    def __init__(self, api: Api, mirror: Mirror, namespace: str | None) -> None:
        self._api, self._mirror, self._namespace = api, mirror, namespace

    async def fill(self) -> str:
        """Lists everything, once the CRDs and our permissions exist. Returns the version of the ConfigMaps' list."""
        while True:
            try:
                return [await self.relist(kind) for kind in (*WATCHED, CONFIG_MAP)][-1]
            except ApiError as error:
                logger.warning("Waiting for the API server, the CRDs and our permissions: %s", error)
                await asyncio.sleep(_RETRY_SECONDS)

    async def follow(self, since: str, login: Callable[..., Any], on_stop: Callable[..., Any]) -> None:
        """Runs the watches until kopf is told to stop."""
        registry, settings = kopf.OperatorRegistry(), _kopf_settings()
        kopf.on.login(registry=registry)(login)
        kopf.on.cleanup(registry=registry)(on_stop)
        for kind in WATCHED:
            kopf.on.event(kind.api_version, kind.plural, id=kind.plural, param=kind, registry=registry)(self._reflect)
            if kind.selector:
                settings.watching.label_selectors[kind.api_version, kind.plural] = kind.selector
        scope: dict[str, Any] = {"namespaces": [self._namespace]} if self._namespace else {"clusterwide": True}
        async with asyncio.TaskGroup() as group:
            ours = [group.create_task(self._follow_config_maps(since)), group.create_task(self._prune())]
            await kopf.operator(registry=registry, settings=settings, standalone=True, **scope)
            for task in ours:
                task.cancel()

    async def relist(self, kind: Kind, *, prune_only: bool = False) -> str:
        """Makes the mirror match a fresh list, and returns the list's version."""
        listed: set[str] = set()
        async for page in self._api.pages(kind, self._namespace, metadata_only=prune_only or kind is CONFIG_MAP):
            version: str = page["metadata"]["resourceVersion"]
            for found in page["items"] or []:
                listed.add(uid_of(found))
                if not prune_only:
                    self._mirror.put(kind, found, listed=True)
        for known in self._mirror.everywhere(kind):
            if uid_of(known) not in listed and version_of(known) <= int(version):
                self._mirror.drop(kind, known)
        return version

    async def correct(self) -> None:
        for kind in WATCHED:
            await self.relist(kind, prune_only=kind not in (POLICY, PREFIX))

    async def _reflect(self, event: Any, param: Any = None, **_: Any) -> None:
        (self._mirror.drop if event["type"] == "DELETED" else self._mirror.put)(param, dict(event["object"]))

    async def _follow_config_maps(self, since: str | None) -> None:
        while True:
            try:
                since = since or await self.relist(CONFIG_MAP)
                async for event in self._api.watch_metadata(CONFIG_MAP, self._namespace, since):
                    since = event["object"]["metadata"]["resourceVersion"]
                    if event["type"] != "BOOKMARK":
                        await self._reflect(event, CONFIG_MAP)
            except ApiError as error:
                logger.warning("The watch on ConfigMaps broke: %s", error)
                since = None
                await asyncio.sleep(_RETRY_SECONDS)

    async def _prune(self) -> None:
        while True:
            await asyncio.sleep(_PRUNE_SECONDS)
            try:
                await self.correct()
            except ApiError as error:
                logger.warning("Could not check for what the watches missed: %s", error)


def _kopf_settings() -> kopf.OperatorSettings:
    # Without it kopf asks for the user's name, and a container's user has none.
    os.environ.setdefault("POD_ID", socket.gethostname())
    # It logs a line for every event handled.
    logging.getLogger("kopf.objects").setLevel(logging.WARNING)
    settings = kopf.OperatorSettings()
    settings.scanning.disabled = True
    settings.posting.enabled = False
    settings.watching.chunk_size = 200
    settings.watching.server_timeout = 300
    settings.networking.connect_timeout = 10
    settings.networking.error_backoffs = (1, *[_RETRY_SECONDS] * 60)
    return settings
