"""The pipeline puts the parts of a request in order."""

import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from contextvars import copy_context
from functools import partial

from opentelemetry import trace

from groundedcache.answers.finding import Finding
from groundedcache.answers.neighbours import Sketch
from groundedcache.domain.entry import Reuse
from groundedcache.domain.lost_hits import Loss
from groundedcache.domain.verdict import Decision, Outcome, Reason
from groundedcache.pipeline.admission import Arrival, Spool
from groundedcache.pipeline.cache import Cache
from groundedcache.pipeline.call import Answer, Call, RefusedError
from groundedcache.pipeline.flights import Flight, Flights, Reader
from groundedcache.pipeline.forward import Forwarder, Fresh
from groundedcache.pipeline.near_miss import compare_with_neighbours
from groundedcache.pipeline.origins import origin_of_entry
from groundedcache.pipeline.plan import Plan, make_app_plan, make_plan
from groundedcache.pipeline.rewriters import leave_pins
from groundedcache.protocols.body import BadRequest
from groundedcache.protocols.no_usage import without_usage
from groundedcache.protocols.sse import under_new_id
from groundedcache.state.active import Active
from groundedcache.telemetry import attributes
from groundedcache.telemetry.stats import Event
from groundedcache.upstream.transport import UpstreamError

log = logging.getLogger(__name__)

_JSON = (("content-type", "application/json"),)
_EVENTS = (("content-type", "text/event-stream; charset=utf-8"), ("cache-control", "no-cache"))
_REFUSED = Decision(Outcome.BYPASS, Reason.REFUSED)


class Pipeline:
    def __init__(self, forwarder: Forwarder) -> None:
        self._forwarder, self._cache, self.flights = forwarder, Cache(forwarder), Flights(forwarder.runtime)
        self.judge, self.recorders = self._cache.judge, self._cache.recorders

    @asynccontextmanager
    async def answer(self, active: Active, request: Call | Arrival[Call]) -> AsyncIterator[Answer]:
        """Answers from the cache or the model. Leaving early hangs up. Raises BadRequest and RefusedError."""
        with self._observe(active) as event, ExitStack() as stack:
            plan = await self._plan(active, request, stack)
            found = await self._cache.find(plan)
            found, stream = await self._wait_for_twin(plan, found, stack)
            found, hit = await self._reuse(plan, found, stream)
            if hit:
                event.decision = hit.decision
                stack.callback(self._after_hit, plan, found, stream, event)
                yield hit
            else:
                yield await self._ask_model(plan, found, event, stack)

    async def lookup(self, active: Active, call: Call) -> tuple[Decision, str]:
        """Looks among the answers that apps stored themselves, which have a scope of their own."""
        with self._observe(active) as event:
            plan = await make_app_plan(active, call)
            found = await self._cache.find(plan)
            event.decision = _decision(plan, found)
            _credit(plan, found, event)
            return event.decision, found.entry.answer if found.entry and not plan.policy.shadows else ""

    async def store(self, active: Active, call: Call, text: str) -> str:
        """Keeps an app's own answer for `lookup`. Gives the entry's id, or "" if the cache takes no part."""
        plan = await make_app_plan(active, call)
        return active.answers.keep(plan.key, text, b"{}", Reuse.GATED, plan.began).id if plan.key else ""

    @contextmanager
    def receiving(self, active: Active) -> Iterator[None]:
        """Counts a request that ends while its body is being received, and so never gets to `answer`."""
        try:
            yield
        except BaseException:
            with self._observe(active):
                raise

    @contextmanager
    def _observe(self, active: Active) -> Iterator[Event]:
        """Counts a request once, however it ends."""
        event = Event(gated=bool(active.policy.profile.gates) and not active.breached)
        try:
            yield event
        except (BadRequest, RefusedError):
            event.decision = _REFUSED
            raise
        finally:
            active.runtime.stats.observe(event)
            if (span := trace.get_current_span()).is_recording():
                span.set_attributes(attributes.of_event(event))

    async def _plan(self, active: Active, request: Call | Arrival[Call], stack: ExitStack) -> Plan:
        call = await request.admit(stack) if isinstance(request, Arrival) else request
        if not call:
            assert isinstance(request, Arrival)
            return await self._plan_uncached(active, request, stack)
        plan = await make_plan(active, call)
        if plan.key and await self._forwarder.would_store(plan):
            return plan.without_key(Reason.STORED_RESPONSE)
        return plan

    async def _plan_uncached(self, active: Active, arrival: Arrival[Call], stack: ExitStack) -> Plan:
        """Rewrites a request that was not admitted, and keeps nothing of it in memory while the model writes."""
        async with arrival.in_turn() as call:
            plan, payload = await self._forwarder.payload(await make_plan(active, call, admitted=False), stack)
            if payload is call.raw and not call.built:
                return plan.spooled(arrival.spool)
            arrival.spool.close()
            if isinstance(payload, bytes):
                payload = await Spool(active.runtime, stack).write(payload)
            return plan.spooled(payload)

    async def _wait_for_twin(self, plan: Plan, found: Finding, stack: ExitStack) -> tuple[Finding, Reader | None]:
        """After a miss, an identical request that is at the model may still bring an entry, or a stream to read."""
        options = plan.call.options
        if found.entry or not plan.key or plan.policy.shadows or options.no_cache or not options.max_age:
            return found, None
        waited = await self.flights.wait(plan)
        if isinstance(waited, Reader):
            stack.callback(waited.close)
            return Finding(Reason.TWIN), waited
        # Even with no flight to wait for, one may have ended during the lookup.
        return self._cache.recall(plan, from_twin=waited) or found, None

    async def _reuse(self, plan: Plan, found: Finding, stream: Reader | None) -> tuple[Finding, Answer | None]:
        """Gives the hit, or else a finding that says why the model must be asked after all."""
        source = stream.flight.began if stream else found.entry
        if source is None or plan.policy.shadows:
            return found, None
        try:
            cleared = await self._cache.clear(plan, source)
            if stream and stream.flight.has_failed:
                cleared = Reason.NO_ENTRY
            if not isinstance(cleared, Reason):
                return found, self._hit(plan, found, stream, cleared.cors)
        except Exception:
            log.exception("a hit was not served")
            cleared = Reason.INTERNAL_ERROR
        if stream:
            stream.close()
        return Finding(cleared, checks=found.checks), None

    def _hit(self, plan: Plan, found: Finding, stream: Reader | None, cors: tuple[tuple[str, str], ...]) -> Answer:
        body: bytes | AsyncIterator[bytes]
        if found.entry:
            decision, body = _decision(plan, found), self._cache.replay(plan, found.entry)
        else:
            assert stream and plan.key
            decision, body = Decision(Outcome.HIT, Reason.TWIN, plan.key.id), under_new_id(stream.pieces())
        if plan.policy.spec.usage_on_hit == "Zero":
            body = without_usage(body)
        headers = _EVENTS if plan.call.body.get("stream") else _JSON
        return Answer(decision, plan.prefix_version, plan.call.dialect, 200, headers + cors, body)

    def _after_hit(self, plan: Plan, found: Finding, stream: Reader | None, event: Event) -> None:
        """Does the bookkeeping once the reply has left."""
        _credit(plan, found, event)
        if stream:
            event.saved = stream.flight.fresh.origin if stream.flight.fresh else None
        else:
            with _logged("a hit was not offered to the audit"):
                self._cache.served(plan, found)
        if plan.policy.captures_content and plan.key and found.entry:
            trace.get_current_span().set_attributes(attributes.of_content(plan.key.query.question, found.entry.answer))

    async def _ask_model(self, plan: Plan, found: Finding, event: Event, stack: ExitStack) -> Answer:
        sketch, differs = compare_with_neighbours(plan, found)
        event.decision = _decision(plan, found, differs)
        _credit(plan, found, event)
        fly = partial(self._fly, plan, found, sketch)
        reader = self.flights.lead(plan, fly, is_shared=bool(plan.key and not found.entry))
        stack.callback(reader.close)
        answer = partial(Answer, event.decision, plan.prefix_version, plan.call.dialect)
        try:
            head = await reader.head()
        except UpstreamError as error:
            return answer(error.status, _JSON, plan.call.dialect.error(error.status, str(error)))
        return answer(head.status, head.headers, reader.pieces() if head.body is None else head.body)

    async def _fly(self, plan: Plan, found: Finding, sketch: Sketch | None, flight: Flight) -> None:
        def keep(fresh: Fresh) -> None:
            with _logged("a reply was delivered but not stored"):
                self._forwarder.note(fresh)
                self._cache.keep(fresh, found, sketch)

        async def on_whole(fresh: Fresh) -> None:
            flight.fresh, flight.on_landing = fresh, partial(copy_context().run, keep, fresh)
            with _logged("a conversation was not pinned"):
                await leave_pins(fresh.plan, fresh.body)

        try:
            await self._forwarder.send(plan, flight.emit, on_whole)
        finally:
            if not flight.fresh and flight.head and flight.head.status == 200:
                with _logged("a conversation was not pinned"):
                    await leave_pins(plan, None)


@contextmanager
def _logged(failure: str) -> Iterator[None]:
    """Keeps a fault in the cache's own bookkeeping from the caller."""
    try:
        yield
    except Exception:
        log.exception(failure)


def _decision(plan: Plan, found: Finding, differs: tuple[Loss, ...] = ()) -> Decision:
    if not plan.key:
        return Decision(Outcome.BYPASS, found.reason)
    if not found.entry:
        return Decision(Outcome.MISS, found.reason, plan.key.id, found.checks, differs)
    if plan.policy.shadows:
        return Decision(Outcome.MISS, Reason.SHADOW, found.entry.id, found.checks)
    return Decision(Outcome.HIT, found.reason, found.entry.id, found.checks)


def _credit(plan: Plan, found: Finding, event: Event) -> None:
    """Notes what the lookup found: the entry that was served, or would have been, or the nearest that was not."""
    event.prefix_version = plan.prefix_version
    if found.entry and plan.key:
        plan.active.entries.served.hit(found.entry, plan.key.query)
        event.saved = origin_of_entry(found.entry, plan.call.dialect)
        event.shadow_hit = found.reason if plan.policy.shadows else None
    elif found.runner_up:
        event.runner_up = found.runner_up[0].id, found.runner_up[1]
