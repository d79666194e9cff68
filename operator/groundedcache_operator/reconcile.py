"""A loop for each policy reconciles it on a change, and now and then for the sidecars' counts.

kopf's timers and daemons would run such a loop, but each puts a finalizer on the policy, which then could not be
deleted while the operator is down. A loop must also outlive its policy, to take the sidecar out of the workload.
"""

import asyncio
import logging
import time
from contextlib import nullcontext, suppress
from contextvars import Context

from opentelemetry import trace

from groundedcache.telemetry import tracing
from groundedcache_operator import monitoring
from groundedcache_operator.apply import execute
from groundedcache_operator.apply.status import write_statuses
from groundedcache_operator.cluster.api import ApiError
from groundedcache_operator.decide import decide, remember
from groundedcache_operator.decide.statuses import statuses
from groundedcache_operator.gather import gather
from groundedcache_operator.names import POLICY, Kind
from groundedcache_operator.objects import Object
from groundedcache_operator.policy_state import PolicyState, Shared
from groundedcache_operator.triggers import concerned

_AT_ONCE = 32
_GATHER_CHANGES_SECONDS = 0.05
_SOONEST_SECONDS = 0.3
_POLL_SECONDS = 10

logger = logging.getLogger(__name__)


async def reconcile(shared: Shared, state: PolicyState) -> bool:
    """Returns whether the policy has settled: nothing is compiling, and no pod is behind."""
    snapshot = await gather(shared, state)
    actions, memory = await asyncio.to_thread(decide, snapshot, state.memory)  # Packing a large bundle takes seconds.
    outcome, error = await execute(shared, state, snapshot, actions)
    state.memory = remember(memory, actions, outcome)
    if error:
        raise error
    await write_statuses(shared, statuses(snapshot, actions, outcome), snapshot.timestamp)
    return not state.jobs and all(replica.has(outcome.delivered.digest) for replica in snapshot.replicas)


class Loops:
    def __init__(self, shared: Shared) -> None:
        self._shared, self._turns, self._stopped = shared, asyncio.Semaphore(_AT_ONCE), False
        self._running: dict[tuple[str, str], tuple[PolicyState, asyncio.Task[None]]] = {}

    def notice(self, kind: Kind, old: Object | None, new: Object | None) -> None:
        for key in () if self._stopped else concerned(kind, old, new, self._shared.mirror):
            if key not in self._running:
                state = PolicyState(*key)
                self._running[key] = state, asyncio.create_task(self._run(state), context=Context())
            self._running[key][0].changed.set()

    async def stop(self, **_: object) -> None:
        self._stopped = True
        for _state, task in self._running.values():
            task.cancel()

    async def _run(self, state: PolicyState) -> None:
        key, changed, last_change = (state.namespace, state.name), state.changed, time.monotonic()
        attributes = {"k8s.namespace.name": state.namespace, "groundedcache.policy": state.name}
        try:
            while True:
                await asyncio.sleep(_GATHER_CHANGES_SECONDS)
                async with self._turns:
                    is_change = changed.is_set()
                    changed.clear()
                    last_change = time.monotonic() if is_change else last_change
                    # Polls that nothing prompted would drown the traces that matter.
                    with tracing.span("reconcile", attributes) if is_change else nullcontext():
                        settled = await self._attempt(state)
                if settled and not self._shared.mirror.get(POLICY, *key) and not changed.is_set():
                    return
                backoff = min(max((time.monotonic() - last_change) / 4, _SOONEST_SECONDS), _POLL_SECONDS)
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), _POLL_SECONDS if settled else backoff)
        finally:
            for job in state.jobs.values():
                job.cancel()
            del self._running[key]

    async def _attempt(self, state: PolicyState) -> bool:
        result, settled = "conflict", False
        try:
            with monitoring.RECONCILE_SECONDS.time():
                result, settled = "ok", await reconcile(self._shared, state)
        except Exception as error:
            if not (isinstance(error, ApiError) and error.status in (404, 409)):
                result, is_bug = "error", not isinstance(error, ApiError)
                logger.error("Could not reconcile %s/%s: %s", state.namespace, state.name, error, exc_info=is_bug)
                trace.get_current_span().set_status(trace.StatusCode.ERROR, repr(error))
        monitoring.RECONCILES.labels(result).inc()
        return settled
