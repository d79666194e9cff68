"""Server-sent events carry a streamed reply, in bytes that may be cut anywhere.

An `EventParser` finds the events, and each protocol's `Assembler` builds the plain reply from them as they pass by.
"""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from typing import Any

from groundedcache.protocols.body import BadRequest, Body, encode_body, parse_body

MAX_EVENT_BYTES = 32 * 2**20
_REPLY_ID = re.compile(rb'("id": ?"(?:chatcmpl-|msg_|resp_)?)[^"\\]+"')
MALFORMED = (BadRequest, AttributeError, LookupError, TypeError, ValueError)
"""Reading an upstream's JSON raises one of these when it does not have the protocol's form."""


class EventParser:
    """It gives each event's data. The protocols repeat the event's name inside it, so only an error's name is noted."""

    def __init__(self, max_event_bytes: int = MAX_EVENT_BYTES) -> None:
        self.overflowed = False
        """An event was too large. Nothing from there on is given."""
        self.saw_error = False
        self._limit = max_event_bytes
        self._line = bytearray()
        self._data: list[bytes] = []
        self._size = 0
        self._after_cr = False

    def feed(self, data: bytes) -> list[bytes]:
        if self.overflowed or not data:
            return []
        rest_of_crlf = self._after_cr and data.startswith(b"\n")
        self._after_cr = data.endswith(b"\r")
        events = []
        for piece in data[rest_of_crlf:].splitlines(keepends=True):
            content = piece.rstrip(b"\r\n")
            self._size += len(content)
            if self._size > self._limit:
                self.overflowed = True
                break
            self._line += content
            if len(content) < len(piece) and (event := self._end_line()):
                events.append(event)
        return events

    def _end_line(self) -> bytes | None:
        line = bytes(self._line)
        self._line.clear()
        if line:
            name, _, value = line.partition(b":")
            if name == b"data":
                self._data.append(value.removeprefix(b" "))
            self.saw_error |= name == b"error" or (name == b"event" and value.strip() == b"error")
            return None
        event = b"\n".join(self._data)
        self._data, self._size = [], 0
        return event


def encode_event(data: Any, name: str = "") -> bytes:
    head = b"event: %s\n" % name.encode() if name else b""
    return b"%sdata: %s\n\n" % (head, encode_body(data))


async def whole_lines(pieces: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """The stream is cut at the ends of lines, and only the line that is not yet whole is held back."""
    held = bytearray()
    async for piece in pieces:
        end = max(piece.rfind(b"\n"), piece.rfind(b"\r")) + 1
        if end or len(held) > MAX_EVENT_BYTES:
            yield bytes(held) + piece[:end]
            held.clear()
        held += piece[end:]
    if held:
        yield bytes(held)


async def under_new_id(pieces: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """Another caller's stream gets an id of its own. The first id in it is the reply's, as text has no bare quotes."""
    old = new = b""
    async for lines in whole_lines(pieces):
        if not old and (found := _REPLY_ID.search(lines)):
            old, new = found[0], b'%s%s"' % (found[1], os.urandom(12).hex().encode())
        yield lines.replace(old, new)


def error_in(part: Any) -> str:
    """It returns the message of any error in an event or a reply, wherever a server or a gateway puts it."""
    if not isinstance(part, dict):
        return ""
    error = part.get("error")
    if error or error == {} or "error" in map(part.get, ("object", "type", "finish_reason", "stop_reason")):
        return str((error.get("message") if isinstance(error, dict) else None) or error or part.get("message") or part)
    inner = (*(part.get("choices") or ()), part.get("delta"), part.get("message"))
    return next(filter(None, map(error_in, filter(None, inner))), "")


class Assembler(ABC):
    ends_with_done = False  # Some servers add OpenAI's last line to Anthropic's protocol, where it proves nothing.

    def __init__(self, max_bytes: int) -> None:
        self.error: str | None = None
        """This is the message of an error that arrived inside the stream."""
        self.ended = False
        """The protocol's last event arrived, even if the reply was too large to keep."""
        self.events = 0
        """This many have arrived, pings aside."""
        self._room = max_bytes
        self._sound = True
        self._parser = EventParser()

    def feed(self, data: bytes) -> str:
        """It takes the next bytes and gives the answer text that they complete. It never raises."""
        text = []
        for event in self._parser.feed(data):
            try:
                text.append(self._take_data(event))
            except MALFORMED:
                self._sound = False
        if self._parser.saw_error:
            self.error = self.error or "an error event"
        return "".join(text)

    def result(self) -> Body | None:
        """The reply comes in its plain form, if the stream was whole, well formed and within the size limit."""
        if not (self.ended and self._sound) or self.error is not None or self._room < 0:
            return None
        try:
            return self._assemble()
        except MALFORMED:
            return None

    def _take_data(self, data: bytes) -> str:
        if data == b"[DONE]":
            self.ended |= self.ends_with_done
            return ""
        event = parse_body(data)
        if error := error_in(event):
            self.error = error
            return ""
        self.events += event.get("type") != "ping"
        return self._take(event)

    def _fits(self, value: Any) -> bool:
        """A part of the reply counts against the limit. The events around it are many times larger and are not kept."""
        self._room -= len(value.encode(errors="replace") if isinstance(value, str) else encode_body(value))
        return self._room >= 0

    @abstractmethod
    def _take(self, event: Body) -> str: ...

    @abstractmethod
    def _assemble(self) -> Body | None: ...
