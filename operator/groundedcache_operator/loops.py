"""One loop for each policy: it reconciles when something changes, and now and then to gather the sidecars' counts."""

import asyncio
import logging
import time
from contextlib import nullcontext, suppress
from contextvars import Context

from opentelemetry import trace

from groundedcache.telemetry import tracing
from groundedcache_operator import metrics
from groundedcache_operator.cluster.api import ApiError
from groundedcache_operator.objects import Kind, Object
from groundedcache_operator.reconcile import Reconciler, Shared
from groundedcache_operator.triggers import concerned

_AT_ONCE = 32
_GATHER_CHANGES_SECONDS = 0.05
_SOONEST_SECONDS = 0.3
_POLL_SECONDS = 10

logger = logging.getLogger(__name__)


class Loops:
    def __init__(self, shared: Shared) -> None:
        self._shared = shared
        self._turns = asyncio.Semaphore(_AT_ONCE)
        self._running: dict[tuple[str, str], tuple[asyncio.Event, asyncio.Task[None]]] = {}
        self._closed = False

    def notice(self, kind: Kind, old: Object | None, new: Object | None) -> None:
        for key in () if self._closed else concerned(kind, old, new, self._shared.mirror):
            if key not in self._running:
                changed = asyncio.Event()
                self._running[key] = changed, asyncio.create_task(self._run(*key, changed), context=Context())
            self._running[key][0].set()

    def close(self) -> None:
        self._closed = True
        for _, task in self._running.values():
            task.cancel()

    async def _run(self, namespace: str, name: str, changed: asyncio.Event) -> None:
        reconciler = Reconciler(self._shared, namespace, name, changed.set)
        attributes = {"k8s.namespace.name": namespace, "groundedcache.policy": name}
        last_change = time.monotonic()
        try:
            while True:
                await asyncio.sleep(_GATHER_CHANGES_SECONDS)
                async with self._turns:
                    is_change = changed.is_set()
                    changed.clear()
                    last_change = time.monotonic() if is_change else last_change
                    # Polls that nothing prompted would drown the traces that matter.
                    with tracing.span("reconcile", attributes) if is_change else nullcontext():
                        settled = await _attempt(reconciler, f"{namespace}/{name}")
                if settled and reconciler.policy is None and not changed.is_set():
                    return
                backoff = min(max((time.monotonic() - last_change) / 4, _SOONEST_SECONDS), _POLL_SECONDS)
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), _POLL_SECONDS if settled else backoff)
        finally:
            reconciler.close()
            del self._running[namespace, name]


async def _attempt(reconciler: Reconciler, title: str) -> bool:
    result, settled = "error", False
    with metrics.RECONCILE_SECONDS.time():
        try:
            result, settled = "ok", await reconciler.reconcile()
        except ApiError as error:
            if error.status in (404, 409):
                result = "conflict"
            else:
                logger.warning("Could not reconcile %s: %s", title, error)
                trace.get_current_span().set_status(trace.StatusCode.ERROR, str(error))
        except Exception as error:
            logger.exception("Could not reconcile %s", title)
            trace.get_current_span().set_status(trace.StatusCode.ERROR, repr(error))
    metrics.RECONCILES.labels(result).inc()
    return settled
