"""Carries out what was decided, and tells the mirror at once, so that the next reconcile does not repeat it."""

import logging
from contextlib import suppress
from datetime import UTC, datetime

from groundedcache.domain.fault import Fault
from groundedcache_operator.cluster.api import Api, ApiError
from groundedcache_operator.cluster.mirror import Mirror
from groundedcache_operator.decide.conditions import announcements, event
from groundedcache_operator.decide.placement import Placement, name_taken
from groundedcache_operator.objects import KINDS, Object, is_made_for, name_of
from groundedcache_operator.reasons import Reason

logger = logging.getLogger(__name__)


def timestamp() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


class Writer:
    def __init__(self, api: Api, mirror: Mirror) -> None:
        self._api = api
        self._mirror = mirror

    async def place(self, policy: Object, placement: Placement) -> Fault | None:
        """Users' workloads come last: no pod is rolled for a policy that cannot have its Service."""
        for wanted in placement.make:
            # The mirror does not hold Services and budgets that are not ours.
            found = await self._api.get(KINDS[wanted["kind"]], wanted["metadata"]["namespace"], name_of(wanted))
            if found and not is_made_for(found, name_of(policy)):
                return name_taken(found)
            await self.apply(wanted)
        for found in placement.delete:
            await self._api.delete(found)
        for patch in placement.patch:
            await self.apply(patch)
            if "spec" in patch:
                await self.announce(policy, Reason.SIDECAR_INJECTED, f"put the sidecar in {_title(patch)}")
        return None

    async def apply(self, wanted: Object) -> None:
        self._mirror.put(KINDS[wanted["kind"]], await self._api.apply(wanted))
        logger.info("Applied %s", _title(wanted))

    async def status(self, resource: Object, status: Object) -> None:
        if status == resource.get("status"):
            return
        written = await self._api.replace({**resource, "status": status}, "/status")
        self._mirror.put(KINDS[resource["kind"]], written)
        for reason, message in announcements(resource, status):
            await self.announce(resource, reason, message)

    async def announce(self, resource: Object, reason: str, message: str) -> None:
        logger.info("%s: %s: %s", _title(resource), reason, message)
        with suppress(ApiError):
            await self._api.create(event(resource, reason, message, timestamp()))


def _title(found: Object) -> str:
    return f"{found['kind']} {found['metadata']['namespace']}/{name_of(found)}"
