"""Leaves, with each reply, the pins by which the conversation's next request gets the same earlier bytes."""

import time
from collections.abc import Callable

from cachetools import TTLCache

from groundedcache.background import Jobs
from groundedcache.domain.entry import Entry
from groundedcache.pipeline.pins import CONVERSATION_HEADER, or_without
from groundedcache.pipeline.plan import Plan
from groundedcache.protocols.body import parse_body
from groundedcache.protocols.trail import Said, seal_of

_DAY = 86400
_LATE_SECONDS = 7 * _DAY
"""A pin outlives its prefix version by this long, so that a late conversation can be told what happened."""
_REMEMBERED, _REMEMBERED_SECONDS = 10_000, 30


class NextTurn:
    """Pins are written before a reply's last byte leaves, since the next turn may follow at once on another replica."""

    def __init__(self) -> None:
        self._jobs = Jobs("pin", 1024)
        self._written: TTLCache[tuple[int, str], int] = TTLCache(_REMEMBERED, _REMEMBERED_SECONDS)
        """Holds the pins that were just written, so that a request which many repeat costs no write."""

    async def answered(self, plan: Plan, reply: bytes) -> None:
        if _has_pins(plan):
            body = parse_body(reply)
            await self._pin(plan, Said(plan.call.dialect.read(body).text, seal_of(body)))

    async def served(self, plan: Plan, hit: Entry, reply: Callable[[], bytes | None]) -> None:
        """An exact repeat would leave the same pins as the request that made the entry, so it writes none.

        That is not so for a conversation with a name of its own, or with a prefix, whose version may have changed.
        """
        is_repeat = plan.key and plan.key.id == hit.id and CONVERSATION_HEADER not in plan.call.headers
        if _has_pins(plan) and (plan.conversation.prefixes or not is_repeat) and (said := reply()):
            await self.answered(plan, said)

    def broke_off(self, plan: Plan) -> None:
        """The caller may quote as much of the reply as it got."""
        if _has_pins(plan):
            self._jobs.start(self._pin(plan, None))

    async def _pin(self, plan: Plan, said: Said | None) -> None:
        entries, carried, texts = plan.active.entries, plan.conversation.carried, []
        prefixes, store = plan.conversation.prefixes, entries.store
        pins = {mark.key: prefix.version.version for prefix in prefixes for mark in prefix.trail.marks(said)}
        if carried and carried.additions:
            marks = carried.trail.marks(said)
            pins |= dict.fromkeys((mark.key for mark in marks), carried.record)
            with_own = not plan.call.options.no_store and any(mark.private for mark in marks)
            unstored = carried.texts(plan.began, with_own=with_own)
            texts = [(text, about) for text, about in unstored if plan.began > entries.last_purge("", about)]
        new = {key: value for key, value in pins.items() if self._written.get((id(store), key)) != hash(value)}
        if new or texts:
            seconds = max([_DAY, *(kept.keep_seconds for kept in plan.policy.prefixes.values())]) + _LATE_SECONDS
            async with or_without("pin a conversation"):
                await store.put_pins(new, time.time() + seconds, texts)
                self._written.update({(id(store), key): hash(value) for key, value in new.items()})


def _has_pins(plan: Plan) -> bool:
    conversation = plan.conversation
    return bool(conversation.prefixes or (conversation.carried and conversation.carried.additions))
