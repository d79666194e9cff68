"""Pins: what a conversation keeps in the store between its turns. If the store fails, a request goes on without."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from groundedcache.pipeline.call import Call
from groundedcache.protocols.trail import Mark, Trail, trail_of
from groundedcache.store.base import Store, StoreError
from groundedcache.store.records import Record

log = logging.getLogger(__name__)

CONVERSATION_HEADER = "x-groundedcache-conversation"
_STORE_SECONDS = 1.0


async def follow(call: Call, talker: str) -> Trail:
    """`talker` names the caller, and what the pins are for."""
    return await call.work(trail_of, call.body, talker, call.headers.get(CONVERSATION_HEADER, ""))


async def find_pins(store: Store, marks: Sequence[Mark]) -> list[tuple[Mark, str]]:
    """Gives the pins in the order of the marks."""
    found: dict[str, str] = {}
    if marks:
        async with or_without("read a conversation's pins"):
            found = await store.get_pins([mark.key for mark in marks])
    return [(mark, found[mark.key]) for mark in marks if mark.key in found]


async def read_additions(store: Store, names: Sequence[str]) -> dict[str, Record]:
    found: list[Record] = []
    if names:
        async with or_without("read a conversation's earlier evidence"):
            found = await store.get_additions(names)
    return {record.name: record for record in found}


@asynccontextmanager
async def or_without(doing: str) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(_STORE_SECONDS):
            yield
    except (StoreError, TimeoutError) as error:
        log.debug("cannot %s: %r", doing, error)  # The store reports its fault, once.
