"""What a reply cost and which model wrote it, and whether that model still answers."""

import logging
from collections.abc import Hashable, Iterator
from contextlib import suppress
from typing import Any

from cachetools import LRUCache

from groundedcache.domain.entry import Entry
from groundedcache.domain.origin import Origin
from groundedcache.domain.usage import Usage
from groundedcache.pipeline.plan import Plan
from groundedcache.protocols.body import BadRequest, parse_body
from groundedcache.protocols.dialect import Dialect, Reply
from groundedcache.text.tokens import estimate_tokens

log = logging.getLogger(__name__)

RECENT_REPLIES = 32
_MOST_MODELS = 8192
_LONGEST_MARK = 256
_PROMPT_FIELDS = ("system", "instructions", "messages", "documents", "tools")
_BYTES_PER_TOKEN = 4
_MEDIA = frozenset({"image", "image_url", "input_image", "input_audio", "base64", "file", "input_file"})


def origin_of_reply(plan: Plan, reply: Reply, seconds: float) -> Origin:
    """A stream has usage only if its caller asked for that, and the caller's request is never changed to get it."""
    usage, marks = reply.usage, (reply.model[:_LONGEST_MARK], reply.fingerprint[:_LONGEST_MARK])
    if estimated := bool(plan.key) and not (usage.input_tokens or usage.output_tokens):
        usage = Usage(_prompt_tokens(plan), estimate_tokens(reply.text))
    return Origin(usage, round(seconds, 3), estimated, *marks)


def origin_of_entry(entry: Entry, dialect: Dialect) -> Origin:
    """An entry that was stored without an origin, as an app's is, has only its reply and its texts to go by."""
    if entry.origin:
        return entry.origin
    reply = Reply()
    with suppress(BadRequest):
        reply = dialect.read(parse_body(entry.reply))
    if reply.usage.input_tokens or reply.usage.output_tokens:
        return Origin(reply.usage, 0.0, False, reply.model, reply.fingerprint)
    prompt = sum(map(estimate_tokens, (entry.query.question, *(chunk.whole for chunk in entry.query.evidence))))
    return Origin(Usage(prompt, estimate_tokens(entry.answer)), 0.0, True, reply.model, reply.fingerprint)


class Succession:
    """Follows which model is behind each name that each caller and tenant asks for, by what its replies say of it.

    A mark that was never seen takes over at once. Behind a balancer several may take turns, so one that comes back
    counts again, for as long as it is among the recent replies.
    """

    def __init__(self) -> None:
        self._lines: LRUCache[tuple[Hashable, int], _Line] = LRUCache(_MOST_MODELS)

    def see(self, asked: Hashable, origin: Origin) -> None:
        for kind, mark in enumerate((origin.model, origin.fingerprint)):
            if mark and self._lines.setdefault((asked, kind), _Line()).see(mark):
                log.warning("a model now answers as %r, so its earlier answers are not served", mark)

    def is_outdated(self, asked: Hashable, origin: Origin) -> bool:
        marks = enumerate((origin.model, origin.fingerprint))
        return any(mark and (line := self._lines.get((asked, kind))) and not line.has(mark) for kind, mark in marks)


class _Line:
    def __init__(self) -> None:
        self._replies = self._last_debut = 0
        self._last_seen: LRUCache[str, int] = LRUCache(RECENT_REPLIES)

    def see(self, mark: str) -> bool:
        """Gives whether it takes another's place."""
        self._replies += 1
        if is_new := mark not in self._last_seen or self._replies - self._last_seen[mark] > RECENT_REPLIES:
            self._last_debut = self._replies
        self._last_seen[mark] = self._replies
        return is_new and self._replies > 1

    def has(self, mark: str) -> bool:
        return self._last_seen.get(mark, 0) >= max(self._last_debut, self._replies - RECENT_REPLIES + 1)


def _prompt_tokens(plan: Plan) -> int:
    call, carried, documents = plan.call, plan.conversation.carried, plan.conversation.documents
    added = ((carried.added_bytes if carried else 0) + (len(documents.text) if documents else 0)) // _BYTES_PER_TOKEN
    if not call.is_light:
        return added + len(call.raw) // _BYTES_PER_TOKEN
    return added + estimate_tokens(" ".join(_texts([call.body.get(name) for name in _PROMPT_FIELDS])))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item)
    elif isinstance(value, dict) and str(value.get("type")) not in _MEDIA:
        yield from _texts(list(value.values()))
