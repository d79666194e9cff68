"""The operator's replicas elect a leader on a Lease.

kopf's peering needs CRDs of its own and freezes replicas of equal priority. The client's election has no timeouts,
ends on a connection error, and never hands the lease back.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime

from groundedcache_operator.chart_values import LeaseRef
from groundedcache_operator.cluster.api import Api, ApiError
from groundedcache_operator.names import LEASE
from groundedcache_operator.objects import Object, manifest

_LEASE_SECONDS = 15
_RENEW_WITHIN_SECONDS = 10
_RETRY_SECONDS = 2

logger = logging.getLogger(__name__)


class Election:
    def __init__(self, api: Api, lease: LeaseRef, identity: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._api, self._lease, self._identity, self._clock = api, lease, identity, clock
        self._seen: Object | None = None
        self._seen_at = 0.0

    async def lead(self, work: Callable[[], Awaitable[None]]) -> None:
        """Waits to become leader, then does the work. That is cancelled if the lease cannot be renewed in time."""
        while not await self.hold(self._identity):  # noqa: ASYNC110
            await asyncio.sleep(_RETRY_SECONDS)
        logger.info("Leading as %s", self._identity)
        try:
            async with asyncio.timeout(_RENEW_WITHIN_SECONDS) as term:
                renewing = asyncio.create_task(self._renew(term))
                await work()
        except TimeoutError:
            logger.warning("Lost the lease")
        finally:
            renewing.cancel()
            with suppress(TimeoutError):
                await asyncio.wait_for(self.hold(""), _RETRY_SECONDS)

    async def _renew(self, term: asyncio.Timeout) -> None:
        while not term.expired():
            began = asyncio.get_running_loop().time()
            if await self.hold(self._identity) and not term.expired():
                term.reschedule(began + _RENEW_WITHIN_SECONDS)
            await asyncio.sleep(_RETRY_SECONDS)

    async def hold(self, holder: str) -> bool:
        """Writes `holder` into the Lease, unless another replica has it."""
        spec = {
            "holderIdentity": holder,
            "leaseDurationSeconds": _LEASE_SECONDS,
            "renewTime": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ"),
        }
        try:
            found = await self._api.get(LEASE, self._lease.namespace, self._lease.name)
            if found is None:
                await self._api.create({**manifest(LEASE, self._lease.namespace, self._lease.name), "spec": spec})
            elif self._is_free(found["spec"]):
                await self._api.replace({**found, "spec": spec})
            else:
                return False
        except ApiError as error:
            logger.warning("Could not write the lease: %s", error)
            return False
        return True

    def _is_free(self, spec: Object) -> bool:
        """A lease expires when it has not changed for a while by our own clock, since clocks differ."""
        if spec != self._seen:
            self._seen, self._seen_at = spec, self._clock()
        expired = self._clock() - self._seen_at > _LEASE_SECONDS
        return expired or spec.get("holderIdentity") in (None, "", self._identity)
