"""A request meets the answer cache three times: to find an entry, to clear it for serving, and to keep a reply.

`answers/` decides whether an entry suits a question. This file adds what depends on the caller: the age that it
accepts, the model that it reaches, its credential and, last of all, the purges.
"""

import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial

from groundedcache.answers.finding import Finding
from groundedcache.answers.neighbours import Sketch
from groundedcache.domain.entry import Entry, Reuse
from groundedcache.domain.verdict import Reason
from groundedcache.pipeline.forward import Forwarder, Fresh
from groundedcache.pipeline.judge import Judge
from groundedcache.pipeline.opening import turn_key
from groundedcache.pipeline.origins import origin_of_entry
from groundedcache.pipeline.plan import NOT_SEARCHED, Plan
from groundedcache.pipeline.recording import Capture, Recorders
from groundedcache.pipeline.rewriters import leave_pins
from groundedcache.protocols.search_turns import SearchTurn, search_turn, under_new_call_ids
from groundedcache.upstream.checks import Acceptance

log = logging.getLogger(__name__)


class Cache:
    def __init__(self, forwarder: Forwarder) -> None:
        self._forwarder, self.judge, self.recorders = forwarder, Judge(forwarder), Recorders()

    async def find(self, plan: Plan) -> Finding:
        """Gives an entry that suits the request, or the reason for none. A fault is a miss."""
        active, key = plan.active, plan.key
        if not key:
            return Finding(plan.bypass)
        if plan.call.options.no_cache:
            return Finding(Reason.NO_CACHE)
        try:
            if not (found := active.answers.recall(key)):
                with self.judge.consulted(plan) as ask:
                    found = await active.answers.find(key, ask, exact_only=active.breached)
            return self._vetted(plan, found)
        except Exception:
            log.exception("a lookup failed")
            return Finding(Reason.INTERNAL_ERROR)

    def recall(self, plan: Plan, *, from_twin: bool) -> Finding | None:
        """Gives the entry that an identical request has just made, if there is one. It never waits."""
        with suppress(Exception):  # The same fault has just met `find`, which logged it.
            if plan.key and (found := plan.active.answers.recall(plan.key)) and self._vetted(plan, found).entry:
                return replace(found, reason=Reason.TWIN) if from_twin else found
        return None

    async def clear(self, plan: Plan, answer: Entry | float) -> Acceptance | Reason:
        """Every hit leaves by this way. It takes an entry, or the time at which a twin's stream was asked for.

        The purges are looked at last, so that none can come between them and the reply.
        """
        if not (accepted := await self._forwarder.accepts(plan)):
            return Reason.CREDENTIAL_UNCHECKED
        if isinstance(answer, Entry):
            # An exact repeat has the pins of the entry's own request, unless it has a name or a prefix's version.
            is_repeat = plan.key and plan.key.id == answer.id and not (plan.call.conversation or plan.prefixes)
            if plan.adds_text and not is_repeat and (reply := _recalled(plan, answer)):
                await leave_pins(plan, reply)
            return Reason.NO_ENTRY if plan.active.entries.store.purges.hides(answer) else accepted
        if plan.began - answer > plan.call.options.max_age:
            return Reason.TOO_OLD
        return Reason.NO_ENTRY if answer <= plan.last_purge else accepted

    def replay(self, plan: Plan, entry: Entry) -> bytes:
        """Gives an entry's reply in the form that the request asks for, under ids of its own."""
        reply = _recalled(plan, entry)
        assert reply is not None
        reply = under_new_call_ids(reply) if entry.reuse is Reuse.SEARCH else reply
        return plan.call.dialect.replay(reply, plan.call.body)

    def served(self, plan: Plan, hit: Finding) -> None:
        """Offers a hit to the recorders and the audit."""
        active, entry = plan.active, hit.entry
        assert entry and plan.key
        if self.recorders and (reply := _recalled(plan, entry)):
            seconds = origin_of_entry(entry, plan.call.dialect).seconds
            self.recorders.offer(Capture(plan, reply, entry.created, seconds, hit.reason))
        if (question := plan.key.query.question) != entry.query.question:
            active.answers.reworded[turn_key(plan.caller, plan.call, question)] = entry.id
        if entry.reuse is not Reuse.SEARCH:
            active.auditor.sample(hit, plan.key.query, active.entries, partial(self._forwarder.regenerate, plan))

    def keep(self, fresh: Fresh, found: Finding, sketch: Sketch | None) -> None:
        """Stores a reply that may be reused. Shadow mode's would-be hit is compared instead, as Enforce stores none."""
        plan, reply = fresh.plan, fresh.reply
        active, key = plan.active, plan.key
        if not key or plan.began <= plan.last_purge:
            return
        if self.recorders:
            self.recorders.offer(Capture(plan, fresh.body, plan.began, fresh.origin.seconds))
        if found.entry:
            if reply.reuse and found.entry.reuse is not Reuse.SEARCH:
                active.auditor.shadow(found, key.query, reply.text, active.entries)
        elif reply.reuse:
            is_unsearched = any(chunk.heading == NOT_SEARCHED for chunk in key.query.evidence[:1])
            reuse = Reuse.EXACT if is_unsearched else reply.reuse
            stored = plan.call.dialect.stored(fresh.body, reply, lambda: plan.prompt)
            active.answers.keep(key, reply.text, stored, reuse, plan.began, fresh.origin)
            active.neighbours.remember(sketch)
            active.auditor.near_miss(found, key.query, reply.text)
        elif search := _search_turn(fresh):
            active.answers.keep(key, search.text, search.body, Reuse.SEARCH, plan.began, fresh.origin)

    def _vetted(self, plan: Plan, found: Finding) -> Finding:
        entry, call = found.entry, plan.call
        if not entry:
            return found
        if plan.began - entry.created > call.options.max_age:
            return Finding(Reason.TOO_OLD)
        if call.dialect.requires_thinking(call.body) and not _recalled(plan, entry):
            return Finding(Reason.EXACT_ONLY)
        if self._forwarder.succession.is_outdated(plan.model_route, origin_of_entry(entry, call.dialect)):
            return Finding(Reason.MODEL_CHANGED)
        return found


def _recalled(plan: Plan, entry: Entry) -> bytes | None:
    return plan.call.dialect.recalled(entry.reply, plan.call.body, lambda: plan.prompt)


def _search_turn(fresh: Fresh) -> SearchTurn | None:
    """A turn that only searches is reused without its thinking, so not where the caller counts on that."""
    call, key = fresh.plan.call, fresh.plan.key
    retrievers = [tool.name for tool in fresh.plan.policy.evidence.retrievers]
    if not (retrievers and key and key.query.evidence) or key.exact_only or call.dialect.requires_thinking(call.body):
        return None
    return search_turn(fresh.reply, fresh.body, retrievers)
