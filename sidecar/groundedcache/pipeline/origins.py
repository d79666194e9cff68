"""An origin says what a reply cost and which model wrote it. The succession says whether that model still answers."""

import logging
from collections import deque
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


def origin_of_reply(reply: Reply, seconds: float, plan: Plan | None = None) -> Origin:
    """A stream has usage only if its caller asked for that, so the usage of one that may be stored is estimated."""
    usage, estimated = reply.usage, False
    if plan and plan.key and not (usage.input_tokens or usage.output_tokens):
        usage, estimated = Usage(_prompt_tokens(plan), estimate_tokens(reply.text)), True
    return Origin(usage, round(seconds, 3), estimated, reply.model[:_LONGEST_MARK], reply.fingerprint[:_LONGEST_MARK])


def origin_of_entry(entry: Entry, dialect: Dialect) -> Origin:
    """An entry that was stored without an origin, as an app's is, has only its reply and its texts to go by."""
    if entry.origin:
        return entry.origin
    reply = Reply()
    with suppress(BadRequest):
        reply = dialect.read(parse_body(entry.reply))
    if reply.usage.input_tokens or reply.usage.output_tokens:
        return origin_of_reply(reply, 0.0)
    prompt = sum(map(estimate_tokens, (entry.query.question, *(chunk.whole for chunk in entry.query.evidence))))
    return Origin(Usage(prompt, estimate_tokens(entry.answer)), 0.0, True, reply.model, reply.fingerprint)


class Succession:
    """This follows which model is behind each name that each caller and tenant asks for, by what its replies say.

    A mark that was never seen takes over at once. Behind a balancer several may take turns, so one that comes back
    counts again, for as long as it is among the recent replies.
    """

    def __init__(self) -> None:
        self._marks: LRUCache[tuple[Hashable, int], tuple[deque[str], deque[str]]] = LRUCache(_MOST_MODELS)
        """These are the marks of the recent replies, and those of them that came since the last takeover."""

    def see(self, asked: Hashable, origin: Origin) -> None:
        for kind, mark in _marks_of(origin):
            none_yet = deque[str](maxlen=RECENT_REPLIES), deque[str](maxlen=RECENT_REPLIES)
            recent, current = self._marks.setdefault((asked, kind), none_yet)
            if recent and mark not in recent:
                log.warning("a model now answers as %r, so its earlier answers are not served", mark)
                current.clear()
            recent.append(mark)
            current.append(mark)

    def is_outdated(self, asked: Hashable, origin: Origin) -> bool:
        return any((seen := self._marks.get((asked, kind))) and mark not in seen[1] for kind, mark in _marks_of(origin))


def _marks_of(origin: Origin) -> list[tuple[int, str]]:
    return [(kind, mark) for kind, mark in enumerate((origin.model, origin.fingerprint)) if mark]


def _prompt_tokens(plan: Plan) -> int:
    call, carried, documents = plan.call, plan.carried, plan.documents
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
