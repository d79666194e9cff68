"""The sidecar writes evidence into a conversation: the corpus's, and a request's `documents`.

A client never sees it, and sends its earlier turns bare. So each reply pins what was written where, and the next
request writes the same again before it adds its own. An edit to the corpus then changes no earlier byte.

A caller's documents may be one person's records. They are written again only if this request brings them too, or if a
private mark shows that it is the same conversation. Words alone could hand them to someone who said the same.
"""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from groundedcache.corpus.compress import compress
from groundedcache.domain.asker import Asker
from groundedcache.domain.digest import digest
from groundedcache.domain.query import Chunk, Query
from groundedcache.pipeline.call import Call
from groundedcache.protocols.body import Body, encode_body, parse_body
from groundedcache.protocols.dialect import Dialect
from groundedcache.protocols.messages import is_tool_result
from groundedcache.protocols.shapes.documents import read_document
from groundedcache.protocols.trail import Trail, trail_of
from groundedcache.protocols.writing import as_document
from groundedcache.state.active import Active
from groundedcache.store.records import Record
from groundedcache.telemetry import tracing

log = logging.getLogger(__name__)

FORMAT = 1
LARGEST_KEPT = 2**20
"""One turn's documents that are larger than this, as JSON, must come with each request."""
MOST_ADDITIONS, MOST_BYTES = 1000, 4 * 2**20
"""These bound a conversation with signed thinking, so that a small request cannot grow without end."""


@dataclass
class Addition:
    index: int
    """This is the place of the message that it goes into."""
    name: str
    own: bool
    """The documents are the caller's, and not the corpus's."""
    joined: bool | None = None
    """Its message was a string, and not blocks, when it was first written."""
    data: bytes = b""
    """This is a JSON object with its `documents`."""
    uncompressed_for: str = ""
    """This holds the question, until the evidence has been compressed for it."""
    is_stored: bool = False
    """The store has it, and it is not yet halfway to its expiry."""

    @cached_property
    def chunks(self) -> tuple[Chunk, ...]:
        return _read(parse_body(self.data)["documents"])


@dataclass
class Carried:
    trail: Trail
    talker: str
    asker: Asker
    messages: int
    brought: str
    """This is the name of this request's own documents."""
    additions: list[Addition] = field(default_factory=list)
    """They are in the order in which they were made."""
    retrieved: Addition | None = None
    """This is what the corpus gave for the last question, as the gates judge it."""
    is_guessed: bool = False
    """Earlier turns may have had evidence that a fault of the store hides."""

    @property
    def earlier(self) -> list[Addition]:
        """These additions are there only because an earlier request had them."""
        current = {self.brought, self.retrieved and self.retrieved.name}
        last = {addition.name: addition for addition in self.additions if addition.name in current}
        return [addition for addition in self.additions if last.get(addition.name) is not addition]

    @property
    def names(self) -> Iterator[str]:
        """These name what the prompt holds besides the evidence that the gates judge."""
        return (f"{addition.index} {addition.name}" for addition in self.earlier)

    @property
    def added_bytes(self) -> int:
        """This is the size of the evidence that the request itself does not hold."""
        return sum(len(addition.data) for addition in self.additions if addition.name != self.brought)

    def lightened(self) -> Self | None:
        """Drops the earlier turns' evidence. Gives None if there is none, or a signature is bound to it."""
        if self.trail.is_signed or not (earlier := set(map(id, self.earlier))):
            return None
        return replace(self, additions=[addition for addition in self.additions if id(addition) not in earlier])

    def without_documents(self) -> Self:
        """Keeps the places of the caller's own documents, and lets go of their text."""
        return replace(self, additions=[replace(each, data=b"") if each.own else each for each in self.additions])

    @property
    def record(self) -> str:
        """The record says what was written where. It holds none of the text."""
        added = [[addition.index, addition.name, addition.own, addition.joined] for addition in self.additions]
        return encode_body({"format": FORMAT, "messages": self.messages, "added": added}).decode()

    def texts(self, began: float, *, with_own: bool) -> Iterator[tuple[Record, Query]]:
        """Yields the texts that the store lacks. A hit has compressed nothing, and so leaves that out."""
        for addition in self.additions:
            is_wanted = addition.data and (with_own or not addition.own)
            if is_wanted and not (addition.is_stored or addition.uncompressed_for):
                yield Record(self.stored_name(addition), began, addition.data), self.subject(addition)

    def stored_name(self, addition: Addition) -> str:
        """Each user has a copy of their own documents, so that a purge of one finds it, and takes no other's."""
        return digest(self.talker, addition.name, *(self.asker.users if addition.own else ()))

    def subject(self, addition: Addition) -> Query:
        """Gives what a purge may name it by. The corpus's text is no user's."""
        return Query("", addition.chunks, self.asker if addition.own else Asker(self.asker.tenant))


async def carry(active: Active, call: Call, talker: str, *, retrieves: bool) -> Carried | None:
    """Gives None if nothing is or was written into this conversation. Raises CorpusNotReady."""
    body, policy = call.body, active.policy
    is_signed = len(body["messages"]) > 1 and await call.work(active, call.dialect.has_signed_thinking, body)
    if not (policy.corpus or is_signed or body.get("documents") or call.conversation):
        return None
    turns, own = await call.work(active, _turns_and_documents, call.dialect, body)
    trail = await call.work(active, trail_of, body, talker, call.conversation)
    asker = Asker.of(call.options.tenant, body)
    carried = Carried(trail, talker, asker, len(body["messages"]), own.name if own else "")
    covered, lost = await _recall(active, carried, own)
    carried.additions = [addition for addition in carried.additions if _takes_evidence(body, addition.index)]
    if retrieves and turns:
        with tracing.span("retrieve"):
            await _retrieve(active, carried, [turn for turn in turns if turn[0] >= covered or turn[0] in lost], turns)
    last_own = next((addition.name for addition in reversed(carried.additions) if addition.own), "")
    if own and own.name != last_own:
        if own.index < covered and _takes_evidence(body, carried.messages - 1):  # They changed between tool calls.
            own.index = carried.messages - 1
        carried.additions.append(own)
    for addition in carried.additions:
        if addition.joined is None:
            addition.joined = isinstance(body["messages"][addition.index].get("content"), str)
    if sum(len(addition.data) for addition in carried.earlier) > policy.limits.carried_bytes:
        return carried.lightened() or carried
    return carried


async def with_evidence(active: Active, call: Call, body: Body, carried: Carried) -> Body:
    """`body` is the call's, with any prefix in it, which may have put a message before the others."""
    for addition in carried.additions:
        if question := addition.uncompressed_for:
            chunks = await _compressed(active, question, addition.chunks)
            if addition.uncompressed_for:  # An audit or a judge may have done it meanwhile.
                addition.chunks, addition.data, addition.uncompressed_for = chunks, _data(chunks), ""
    return await call.work(active, _write, call.dialect, body, carried)


def _write(dialect: Dialect, body: Body, carried: Carried) -> Body:
    shift = len(body["messages"]) - carried.messages
    brought = _read(body["documents"]) if carried.brought else ()
    if brought:
        body = {key: value for key, value in body.items() if key != "documents"}
    for addition in carried.additions:
        chunks = brought if addition.name == carried.brought else addition.chunks
        body = dialect.add_evidence(body, addition.index + shift, chunks, addition.joined)
    return body


def _turns_and_documents(dialect: Dialect, body: Body) -> tuple[list[tuple[int, str]], Addition | None]:
    turns, documents = dialect.user_turns(body), body.get("documents")
    if not (turns and documents and isinstance(documents, list)):
        return turns, None
    data = encode_body({"documents": documents})
    return turns, Addition(turns[-1][0], digest(data), True, None, data if len(data) <= LARGEST_KEPT else b"")


async def _recall(active: Active, carried: Carried, own: Addition | None) -> tuple[int, set[int]]:
    """Puts back the earlier additions. Gives how many messages they speak for, and where the corpus's text is gone."""
    store = active.entries.store
    # A signed reply that left no record had nothing written, whatever others who said the same had.
    marks = [mark for mark in carried.trail.earlier if mark.beyond_words or not carried.trail.is_signed]
    pins, is_unsure = await active.pins.find(store, marks)
    carried.is_guessed = is_unsure and bool(pins or active.policy.corpus or own or carried.trail.name)
    records = ((mark, parse_body(value.encode())) for mark, value in pins)
    if not (found := [(mark, record) for mark, record in records if record["format"] == FORMAT]):
        return 0, set()
    record, proven = found[0][1], {fields[1] for mark, pinned in found if mark.private for fields in pinned["added"]}
    added = [Addition(*fields) for fields in record["added"][:MOST_ADDITIONS]]
    names = [carried.stored_name(addition) for addition in added if addition.name in proven or not addition.own]
    texts, is_unsure = await active.pins.texts(store, names)
    carried.is_guessed |= is_unsure
    room, now, ttl = MOST_BYTES, active.entries.clock(), active.policy.ttl
    for addition in added:
        text, is_stored = texts.get(carried.stored_name(addition), (None, False))
        if text and (room := room - len(text.data)) >= 0:
            addition.data, addition.is_stored = text.data, is_stored and text.time > now - ttl / 2
            if text.time > now - ttl and not store.purges.covers(text, carried.subject(addition)):
                carried.additions.append(addition)
                continue
        if own and addition.name == own.name:
            carried.additions.append(replace(own, index=addition.index, joined=addition.joined))
    kept = {addition.index for addition in carried.additions if not addition.own}
    return record["messages"], {addition.index for addition in added if not addition.own} - kept


async def _retrieve(
    active: Active, carried: Carried, bare: list[tuple[int, str]], turns: list[tuple[int, str]]
) -> None:
    """Retrieves for the last user turn, and for earlier ones that another replica may have answered.

    Retrieval gives those the same again unless the corpus has changed. It is worth the tokens only where a signature
    is or may be at stake: otherwise they are as likely to be an app's examples.
    """
    assert active.retriever and active.policy.corpus
    policy, corpus, last = active.policy, active.policy.corpus, turns[-1][0]
    guesses = carried.trail.is_signed or (policy.provider == "Anthropic" and not active.entries.store.shared)
    room = MOST_BYTES if carried.trail.is_signed else policy.limits.carried_bytes
    for index, question in bare[::-1][:MOST_ADDITIONS]:
        if index != last and (not guesses or room < 0):
            break
        if chunks := await active.retriever.retrieve(question, corpus.top_k):
            data, shortened_for = _data(chunks), question if policy.compresses else ""
            carried.additions.append(Addition(index, digest(data, shortened_for), False, None, data, shortened_for))
            carried.additions[-1].chunks = chunks
            room -= len(data) * (index != last)
    carried.additions.sort(key=lambda addition: addition.index)
    current = next((a for a in carried.additions if a.index == last and not a.own), None)
    carried.retrieved = current and replace(current)


async def _compressed(active: Active, question: str, chunks: tuple[Chunk, ...]) -> tuple[Chunk, ...]:
    try:
        return await compress(question, chunks, active.embed)
    except Exception as error:
        log.warning("evidence goes to the model uncompressed: %s", error)
        return chunks


def _takes_evidence(body: Body, index: int) -> bool:
    messages = body["messages"]
    if index >= len(messages) or not isinstance(messages[index].get("content"), str | list):
        return False
    return messages[index].get("role") == "user" or is_tool_result(body, ("messages", index))


def _data(chunks: tuple[Chunk, ...]) -> bytes:
    return encode_body({"documents": [as_document(chunk) for chunk in chunks]})


def _read(documents: list[Any]) -> tuple[Chunk, ...]:
    """Reads none of them unless all can be read: the field is then the upstream's to refuse."""
    chunks = tuple(passage.chunk for passage in map(read_document, documents) if passage)
    return chunks if len(chunks) == len(documents) else ()
