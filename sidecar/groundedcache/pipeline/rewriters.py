"""The sidecar adds prefixes and evidence to a conversation, and pins what it added for the next turn."""

import time

from groundedcache.pipeline.carried import with_evidence
from groundedcache.pipeline.plan import Plan
from groundedcache.prefix.serve.workers import add_prefix
from groundedcache.protocols.body import Body, parse_body
from groundedcache.protocols.trail import Said, seal_of
from groundedcache.telemetry import tracing

_DAY = 86400
_LATE_SECONDS = 7 * _DAY
"""A pin outlives its prefix version by this long, so that a late conversation can be told what happened."""


async def rewrite(plan: Plan) -> Body:
    """Gives the body for the model, which is the call's own object if nothing is added. Raises OverloadedError.

    The prefixes go first, so that what they restore depends on the caller's own words alone.
    """
    active, call, body, provider = plan.active, plan.call, plan.call.body, plan.policy.provider
    for prefix in plan.prefixes:
        with tracing.span("apply prefix", {"groundedcache.prefix.version": prefix.version.version}):
            body = await add_prefix(prefix.version, call.dialect, body, provider, call.body)
    if plan.carried:
        body = await with_evidence(active, call, body, plan.carried)
    return await call.work(active, call.dialect.write_evidence, body, provider)


async def leave_pins(plan: Plan, reply: bytes | None) -> None:
    """This runs before a reply's last byte leaves, since the next turn may follow at once on another replica.

    With no reply, it broke off, and the caller may quote as much of it as it got.
    """
    if not plan.adds_text:
        return
    entries, carried, said, texts = plan.active.entries, plan.carried, None, []
    if reply:
        said = Said(plan.call.dialect.read(body := parse_body(reply)).text, seal_of(body))
    pins = {mark.key: prefix.version.version for prefix in plan.prefixes for mark in prefix.trail.marks(said)}
    if carried and carried.additions:
        marks = carried.trail.marks(said)
        pins |= dict.fromkeys((mark.key for mark in marks), carried.record)
        with_own = not plan.call.options.no_store and any(mark.private for mark in marks)
        texts = list(carried.texts(plan.began, with_own=with_own))
    seconds = max([_DAY, *(kept.keep_seconds for kept in plan.policy.prefixes.values())]) + _LATE_SECONDS
    # A guess that no signature has confirmed may lack documents, and would hide the earlier pin that has them.
    is_sound = not (carried and carried.is_guessed) or plan.is_guessed
    await plan.active.pins.put(entries.store, pins, time.time() + seconds, texts, retry=is_sound)
