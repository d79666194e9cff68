"""The workloads behind a standalone policy's `upstream.url`, when that names a Service in the cluster."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from groundedcache.resources.policy import PolicySpec
from groundedcache_operator.cluster.api import ApiError
from groundedcache_operator.cluster.mirror import Mirror
from groundedcache_operator.decide.snapshot import UpstreamService
from groundedcache_operator.kinds import SERVICE, WORKLOADS
from groundedcache_operator.objects import Object, dig, has_labels, identity
from groundedcache_operator.policy_state import Shared

_SERVICE_HOST = re.compile(r"([a-z][-a-z0-9]*)(?:\.([-a-z0-9]+)(?:\.svc(?:\..*)?)?)?")
_SELECTOR_SECONDS = 30


async def upstream_service(shared: Shared, namespace: str, spec: PolicySpec, last: UpstreamService) -> UpstreamService:
    at = None if spec.target_ref else _service_in(spec.upstream.url or "", namespace)
    # A public host, or a namespace that is not watched, costs no call.
    if not at or not any(shared.mirror.within(kind, at[0]) for kind in WORKLOADS):
        return UpstreamService()
    if at == last.at and shared.clock() - last.read_at < _SELECTOR_SECONDS:
        return last
    selector = last.selector if at == last.at else {}
    with suppress(ApiError):
        selector = dig(await shared.api.get(SERVICE, *at), "spec", "selector") or {}
    return UpstreamService(at, shared.clock(), selector)


def workloads_behind(mirror: Mirror, service: UpstreamService) -> list[Object]:
    if not service.at or not service.selector:
        return []
    workloads = (found for kind in WORKLOADS for found in mirror.within(kind, service.at[0]))
    return sorted((w for w in workloads if has_labels(w["spec"]["template"], service.selector)), key=identity)


def _service_in(url: str, own_namespace: str) -> tuple[str, str] | None:
    """Returns the namespace and name of the Service that a URL names."""
    with suppress(ValueError):
        if found := _SERVICE_HOST.fullmatch(urlsplit(url).hostname or ""):
            return found[2] or own_namespace, found[1]
    return None
