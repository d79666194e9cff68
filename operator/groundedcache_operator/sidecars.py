"""Asks a policy's sidecars for their status, and hurries a new bundle to them.

Kubelet refreshes a mounted ConfigMap about once a minute, but at once when anything about the pod changes.
"""

import asyncio
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

import grpc

from groundedcache.v1.cache_pb2 import GetStatusRequest, GetStatusResponse
from groundedcache.v1.cache_pb2_grpc import CacheServiceStub
from groundedcache_operator.cluster.api import Api, ApiError
from groundedcache_operator.decide.replica import Replica
from groundedcache_operator.names import BUNDLE_ANNOTATION, PORTS
from groundedcache_operator.objects import Object, dig, has_labels, is_deleting, name_of

_CALL_SECONDS = 2
_REPORT_LIFE_SECONDS = 30
_MOST_NUDGES = 7
_CHANNEL = (("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1))


@dataclass
class _Contact:
    report: GetStatusResponse | None = None
    heard: float = 0
    nudged_for: str | None = None
    nudges: int = 0
    next_nudge: float = 0


class Sidecars:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._contacts: dict[str, _Contact] = {}

    async def poll(self, pods: Sequence[Object], labels: Mapping[str, str]) -> list[Replica]:
        """The live pods with these labels. One missed call does not lose a pod's last report."""
        live = sorted((pod for pod in pods if _is_live(pod) and has_labels(pod, labels)), key=name_of)
        self._contacts = {_uid(pod): self._contacts.get(_uid(pod), _Contact()) for pod in live}
        reports = await asyncio.gather(*map(_get_status, live))
        now = time.monotonic()
        for contact, report in zip(self._contacts.values(), reports, strict=True):
            if report is not None:
                contact.report, contact.heard = report, now
            elif now - contact.heard > _REPORT_LIFE_SECONDS:
                contact.report = None
        return [Replica(pod, self._contacts[_uid(pod)].report) for pod in live]

    async def nudge(self, replicas: Sequence[Replica], digest: str, is_new: bool) -> None:
        """Annotates the pods that are behind, ever less often while they stay so, then leaves it to kubelet."""
        now = time.monotonic()
        for replica in replicas:
            contact = self._contacts[_uid(replica.pod)]
            if is_new or contact.nudged_for != digest:
                contact.nudged_for, contact.nudges, contact.next_nudge = digest, 0, now
            behind = replica.report is not None and (not replica.has(digest) or replica.refusal is not None)
            if (is_new or behind) and now >= contact.next_nudge and contact.nudges < _MOST_NUDGES:
                contact.next_nudge = now + 2**contact.nudges
                contact.nudges += 1
                with suppress(ApiError):
                    await self._api.annotate(replica.pod, {BUNDLE_ANNOTATION: f"{digest}@{time.time():.1f}"})


async def _get_status(pod: Object) -> GetStatusResponse | None:
    address = dig(pod, "status", "podIP")
    if not address:
        return None
    host = f"ipv6:[{address}]" if ":" in address else f"ipv4:{address}"
    async with grpc.aio.insecure_channel(f"{host}:{PORTS['status']}", _CHANNEL) as channel:
        try:
            return await CacheServiceStub(channel).GetStatus(GetStatusRequest(), timeout=_CALL_SECONDS)
        except grpc.aio.AioRpcError:
            return None


def _is_live(pod: Object) -> bool:
    return not is_deleting(pod) and dig(pod, "status", "phase") not in ("Succeeded", "Failed")


def _uid(pod: Object) -> str:
    return str(pod["metadata"]["uid"])
