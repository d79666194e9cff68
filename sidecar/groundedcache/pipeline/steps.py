"""Puts the four steps in order."""

import logging
import math
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, ExitStack, aclosing, asynccontextmanager, nullcontext, suppress
from dataclasses import replace
from functools import partial

from opentelemetry import trace

from groundedcache.answers.lookup import Finding
from groundedcache.domain.entry import Entry, Reuse
from groundedcache.domain.origin import Origin
from groundedcache.domain.verdict import Decision, Outcome, Reason
from groundedcache.pipeline.call import Answer, Call
from groundedcache.pipeline.forward import Forwarder, Fresh, outgoing
from groundedcache.pipeline.judge import Judge
from groundedcache.pipeline.near_miss import compare_with_neighbours
from groundedcache.pipeline.next_turn import NextTurn
from groundedcache.pipeline.origins import origin_of_entry
from groundedcache.pipeline.pins import CONVERSATION_HEADER
from groundedcache.pipeline.prepare import NOT_SEARCHED, Prepared, let_go, pass_on, prepare, prepare_for_app
from groundedcache.pipeline.recording import Capture, Recorders
from groundedcache.pipeline.shared_call import Cursor, SharedCall
from groundedcache.pipeline.twins import Twins
from groundedcache.protocols.no_usage import without_usage
from groundedcache.protocols.search_turns import SearchTurn, search_turn, under_new_call_ids
from groundedcache.protocols.sse import under_new_id
from groundedcache.state.active import Active
from groundedcache.telemetry import attributes
from groundedcache.telemetry.stats import Stats
from groundedcache.upstream.transport import UpstreamError

log = logging.getLogger(__name__)

_JSON = (("content-type", "application/json"),)
_EVENTS = (("content-type", "text/event-stream; charset=utf-8"), ("cache-control", "no-cache"))
_Release = Callable[[Entry | None], object]


class Pipeline:
    def __init__(self, forwarder: Forwarder, stats: Stats) -> None:
        self._forwarder, self._stats = forwarder, stats
        self.judge, self.recorders = Judge(forwarder), Recorders()
        self._under_way: dict[str, Twins] = {}
        self._next_turn = NextTurn()

    @asynccontextmanager
    async def answer(self, active: Active, call: Call) -> AsyncIterator[Answer]:
        """Answers from the cache or the model. Leaving early hangs up. Raises RefusedError."""
        started = time.perf_counter()
        with ExitStack() as stack:
            if request := await pass_on(active, call):
                finding, answer = Finding(request.bypass), None
            else:
                async with call.opened():
                    request = await prepare(active, call)
                    finding, answer = await self._look_up(request, stack)
            # Nothing waits between the look for a twin and the offer to later ones, or both would call the model.
            answer = answer or await self._share(request, finding, stack)
            answer = answer or await self._forward(request, finding, self._start(request, finding, stack))
            if answer.decision.outcome is Outcome.HIT and active.policy.spec.usage_on_hit == "Zero":
                answer = replace(answer, body=without_usage(answer.body))
            try:
                yield answer
            finally:
                self._record(answer.decision, request, started)

    async def _look_up(self, request: Prepared, stack: ExitStack) -> tuple[Finding, Answer | None]:
        """On a miss, it also does what needs the whole of a large body, which is then not held during the call."""
        is_large = not isinstance(request.call.raw, bytes)
        if request.key and await self._forwarder.would_store(request):
            request.key, request.bypass = None, Reason.STORED_RESPONSE
        if is_large and request.key:
            await request.call.work(request.prompt)
        finding = await self._find(request)
        compare_with_neighbours(request, finding)
        if finding.entry and not request.policy.shadows:
            if answer := await self._serve(request, finding):
                return finding, answer
            is_purged = request.active.entries.store.purges.hides(finding.entry)
            finding = Finding(Reason.NO_ENTRY if is_purged else Reason.CREDENTIAL_UNCHECKED, checks=finding.checks)
        if is_large:
            with suppress(UpstreamError):  # Sending tries again, and tells the caller.
                request.outgoing = await outgoing(request, stack)
            if request.outgoing and not let_go(request):
                finding = Finding(Reason.OVERLOADED)
        return finding, None

    async def _share(self, request: Prepared, finding: Finding, stack: ExitStack) -> Answer | None:
        """The answer of an identical request's call, or None if this one must make its own."""
        waits = not (request.policy.shadows or request.call.options.no_cache or request.call.options.max_age < math.inf)
        if not request.key or not waits or finding.reason is Reason.CREDENTIAL_UNCHECKED:
            return None
        if not (twins := self._under_way.get(request.twin_key)):
            hit = request.active.answers.recall(request.key)  # A twin may have finished during the lookup.
            return (
                await self._serve(request, hit) if hit and hit.entry and not self._is_outdated(request, hit) else None
            )
        with twins.among(), ExitStack() as reading:
            answer = None
            if stream := await twins.wait(_form(request)):
                answer = await self._join(request, reading.enter_context(stream.reader()))
            elif not twins.has_ended:
                own = self._start(request, finding, reading, twins)
                answer = None if await twins.is_beaten(own.call) else await self._forward(request, finding, own)
            if answer:
                stack.push(reading.pop_all())
                return answer
        return await self._serve(request, Finding(Reason.TWIN, twins.entry)) if twins.entry else None

    async def _join(self, request: Prepared, reader: Cursor) -> Answer | None:
        """A twin's stream from its first byte, unless it has failed or a purge has overtaken it."""
        accepted = await self._forwarder.accepts(request)
        if not (accepted and request.key) or reader.call.has_failed or request.began <= request.last_purge:
            return None
        reader.call.joined += 1
        decision, pieces = Decision(Outcome.HIT, Reason.TWIN, request.key.id), reader.call.pieces(reader)
        return Answer(decision, request.prefix_version, 200, _EVENTS + accepted.cors, under_new_id(pieces))

    def _start(self, request: Prepared, finding: Finding, stack: ExitStack, twins: Twins | None = None) -> Cursor:
        """Calls the model, where later twins can find the call."""
        if not twins and request.key and not finding.entry:
            key = request.twin_key
            twins = self._under_way.get(key) or Twins(partial(self._under_way.pop, key))
            self._under_way[key] = twins
        shared = SharedCall(partial(self._relay, request, finding, twins), _form(request), twins)
        if twins:
            twins.calls.append(shared)
        return stack.enter_context(shared.reader())

    async def _forward(self, request: Prepared, finding: Finding, reader: Cursor) -> Answer:
        answer = partial(Answer, _decision(request, finding), request.prefix_version)
        try:
            head = await reader.call.wait_for_head()
        except UpstreamError as error:
            return answer(error.status, _JSON, request.call.dialect.error(error.status, str(error)))
        return answer(head.status, head.headers, reader.call.pieces(reader) if head.body is None else head.body)

    async def _relay(self, request: Prepared, finding: Finding, twins: Twins | None, shared: SharedCall) -> None:
        is_whole = False

        def end() -> None:
            if not is_whole and shared.head and shared.head.status == 200:
                self._next_turn.broke_off(request)

        async with AsyncExitStack() as stack:
            stack.callback(end)
            async for part in await stack.enter_async_context(aclosing(self._forwarder.send(request))):
                if isinstance(part, Fresh):
                    is_whole = True
                    assert part.origin
                    if shared.joined:
                        self._stats.record_saving(part.origin, hits=shared.joined)
                    if self.recorders:
                        self.recorders.offer(Capture(request, part.body, request.began, part.origin.seconds))
                    await self._keep(request, finding, part, partial(twins.end, maker=shared) if twins else _to_nobody)
                else:
                    await shared.send(part)

    async def _keep(self, request: Prepared, finding: Finding, fresh: Fresh, release: _Release) -> None:
        """What Shadow mode would have served is compared and not stored, so the cache fills as under Enforce."""
        active, key, reply = request.active, request.key, fresh.reply
        try:
            if key and finding.entry:
                if reply.reuse and finding.entry.reuse is not Reuse.SEARCH:
                    active.auditor.shadow(finding, key.query, reply.text, active.entries)
            elif key and reply.reuse and request.began > request.last_purge:
                unsearched = any(chunk.heading == NOT_SEARCHED for chunk in key.query.evidence[:1])
                reuse = Reuse.EXACT if unsearched else reply.reuse
                stored = request.call.dialect.stored(fresh.body, reply, request.prompt)
                release(active.answers.keep(key, reply.text, stored, reuse, request.began, fresh.origin))
                active.neighbours.remember(request.sketch)
                active.auditor.near_miss(finding, key.query, reply.text)
            elif key and (search := _search_turn(request, fresh)) and request.began > request.last_purge:
                release(active.answers.keep(key, search.text, search.body, Reuse.SEARCH, request.began, fresh.origin))
            release(None)
            await self._next_turn.answered(request, fresh.body)
        except Exception:
            log.exception("a reply was delivered but not stored")

    async def lookup(self, active: Active, call: Call) -> tuple[Decision, str]:
        """Looks among the answers that apps stored themselves, which have a scope of their own."""
        started = time.perf_counter()
        request = await prepare_for_app(active, call)
        finding = await self._find(request)
        if finding.entry and request.policy.shadows:
            finding = Finding(Reason.SHADOW, checks=finding.checks)
        elif finding.entry:
            self._count_hit(request, finding.entry)
        self._record(decision := _decision(request, finding), request, started)
        return decision, finding.entry.answer if finding.entry else ""

    async def store(self, active: Active, call: Call, text: str) -> str:
        """Keeps an app's own answer for `lookup`. Gives the entry's id, or "" if the cache takes no part."""
        request = await prepare_for_app(active, call)
        return active.answers.keep(request.key, text, b"{}", Reuse.GATED, request.began).id if request.key else ""

    async def _find(self, request: Prepared) -> Finding:
        active, key = request.active, request.key
        if not key:
            return Finding(request.bypass)
        if request.call.options.no_cache:
            return Finding(Reason.NO_CACHE)
        try:
            finding = active.answers.recall(key) or await active.answers.find(
                key, partial(self.judge.ask, request), exact_only=active.breached
            )
        except Exception:
            log.exception("a lookup failed")
            return Finding(Reason.INTERNAL_ERROR)
        if finding.entry and request.call.body.get("thinking") and not _recalled(request, finding.entry):
            return Finding(Reason.EXACT_ONLY)
        if finding.entry and request.began - finding.entry.created > request.call.options.max_age:
            return Finding(Reason.TOO_OLD)
        if self._is_outdated(request, finding):
            return Finding(Reason.MODEL_CHANGED)
        if finding.entry and request.policy.shadows:
            self._stats.shadow_hits[finding.reason] += 1
            self._count_hit(request, finding.entry, shadow=True)
        return finding

    def _count_hit(self, request: Prepared, entry: Entry, *, shadow: bool = False) -> Origin:
        assert request.key
        request.active.entries.served.hit(entry, request.key.query)
        self._stats.record_saving(origin := origin_of_entry(entry, request.call.dialect), shadow=shadow)
        return origin

    def _is_outdated(self, request: Prepared, finding: Finding) -> bool:
        """Whether another model has taken the place of the one that wrote the entry."""
        entry, call = finding.entry, request.call
        succession = self._forwarder.succession
        return bool(entry and succession.is_outdated(request.route_to_model, origin_of_entry(entry, call.dialect)))

    async def _serve(self, request: Prepared, hit: Finding) -> Answer | None:
        """None unless the entry suits the request, and the model server is known to accept the caller's credential."""
        assert hit.entry and request.key
        if not ((reply := _recalled(request, hit.entry)) and (accepted := await self._forwarder.accepts(request))):
            return None
        call, active, entry, question = request.call, request.active, hit.entry, request.key.query.question
        await self._next_turn.answered(request, reply, entry)
        if active.entries.store.purges.hides(entry):  # The purge came while this request waited.
            return None
        origin = self._count_hit(request, entry)
        if self.recorders:
            self.recorders.offer(Capture(request, reply, entry.created, origin.seconds, hit.reason))
        if entry.reuse is Reuse.SEARCH:
            reply = under_new_call_ids(reply)
        else:
            active.auditor.sample(hit, request.key.query, active.entries, partial(self._forwarder.regenerate, request))
        if request.policy.captures_content:
            trace.get_current_span().set_attributes(attributes.of_content(question, entry.answer))
        async with call.opened() if call.dialect.echoed else nullcontext():
            headers, body = _EVENTS if call.body.get("stream") else _JSON, call.dialect.replay(reply, call.body)
        return Answer(_decision(request, hit), request.prefix_version, 200, headers + accepted.cors, body)

    def _record(self, decision: Decision, request: Prepared, started: float) -> None:
        self._stats.losses.note(decision, gated=bool(request.policy.profile.gates) and not request.active.breached)
        self._stats.record(decision, time.perf_counter() - started)
        if (span := trace.get_current_span()).is_recording():
            span.set_attributes(attributes.of_decision(decision, request.prefix_version))


def _to_nobody(_: Entry | None) -> None:
    """For a call that no twin can wait for."""


def _search_turn(request: Prepared, fresh: Fresh) -> SearchTurn | None:
    """It is reused without its thinking, so not where the caller counts on that."""
    call, key, retrievers = request.call, request.key, [tool.name for tool in request.policy.evidence.retrievers]
    if not (retrievers and key and key.query.evidence) or key.exact_only or call.dialect.requires_thinking(call.body):
        return None
    return search_turn(fresh.reply, fresh.body, retrievers)


def _recalled(request: Prepared, entry: Entry) -> bytes | None:
    return request.call.dialect.recalled(entry.reply, request.call.body, request.prompt)


def _form(request: Prepared) -> object:
    """A stream is shared as it is, signatures and all, so only among requests with the very same prompt."""
    body = request.call.body
    conversation = request.call.headers.get(CONVERSATION_HEADER)
    return (body.get("stream_options") or {}, request.prompt(), conversation) if body.get("stream") else None


def _decision(request: Prepared, finding: Finding) -> Decision:
    if not request.key:
        return Decision(Outcome.BYPASS, finding.reason)
    if not finding.entry:
        return Decision(Outcome.MISS, finding.reason, request.key.id, finding.checks, request.differs)
    if request.policy.shadows:
        return Decision(Outcome.MISS, Reason.SHADOW, finding.entry.id, finding.checks)
    return Decision(Outcome.HIT, finding.reason, finding.entry.id, finding.checks)
