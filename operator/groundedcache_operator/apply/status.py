"""This is the one writer of status, and of the Events that go with a change in it."""

import logging
from collections.abc import Iterable
from contextlib import suppress

from groundedcache_operator.cluster.api import Api, ApiError
from groundedcache_operator.decide.conditions import announcements, event
from groundedcache_operator.names import KINDS
from groundedcache_operator.objects import Object, title_of
from groundedcache_operator.policy_state import Shared

logger = logging.getLogger(__name__)


async def write_statuses(shared: Shared, statuses: Iterable[tuple[Object, Object]], timestamp: str) -> None:
    """Writes only what has changed, and fails with 409 for a resource that changed after it was read."""
    for resource, status in statuses:
        if status != resource.get("status"):
            written = await shared.api.replace({**resource, "status": status}, "/status")
            shared.mirror.put(KINDS[resource["kind"]], written)
            for reason, message in announcements(resource, status):
                await announce(shared.api, resource, reason, message, timestamp)


async def announce(api: Api, resource: Object, reason: str, message: str, timestamp: str) -> None:
    logger.info("%s: %s: %s", title_of(resource), reason, message)
    with suppress(ApiError):
        await api.create(event(resource, reason, message, timestamp))
