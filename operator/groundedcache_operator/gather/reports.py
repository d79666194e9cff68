"""Asks a policy's sidecars for their status."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress

import grpc

from groundedcache.v1.cache_pb2 import GetStatusRequest
from groundedcache.v1.cache_pb2_grpc import CacheServiceStub
from groundedcache_operator.decide.replica import Replica
from groundedcache_operator.names import PORTS
from groundedcache_operator.objects import Object, dig, has_ended, has_labels, is_deleting, name_of, uid_of

_CALL_SECONDS = 2
_REPORT_LIFE_SECONDS = 30
_CHANNEL = (("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1))


async def poll(pods: Sequence[Object], labels: Mapping[str, str], last: Sequence[Replica], now: float) -> list[Replica]:
    """Asks the live pods with these labels. One missed call does not lose a pod's last report."""
    recent = {uid_of(replica.pod): replica for replica in last if now - replica.heard <= _REPORT_LIFE_SECONDS}
    live = [pod for pod in sorted(pods, key=name_of) if has_labels(pod, labels) and not is_deleting(pod)]
    return await asyncio.gather(*(_ask(pod, recent.get(uid_of(pod)), now) for pod in live if not has_ended(pod)))


async def _ask(pod: Object, last: Replica | None, now: float) -> Replica:
    if address := dig(pod, "status", "podIP"):
        host = f"ipv6:[{address}]" if ":" in address else f"ipv4:{address}"
        async with grpc.aio.insecure_channel(f"{host}:{PORTS['status']}", _CHANNEL) as channel:
            with suppress(grpc.aio.AioRpcError):
                report = await CacheServiceStub(channel).GetStatus(GetStatusRequest(), timeout=_CALL_SECONDS)
                return Replica(pod, report, now)
    return Replica(pod, last.report, last.heard) if last else Replica(pod, None)
