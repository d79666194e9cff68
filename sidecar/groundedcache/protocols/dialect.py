"""A dialect gives the request path what it needs from a protocol. This file has the part that all of them share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from groundedcache.domain.entry import Reuse
from groundedcache.domain.query import Chunk, Query
from groundedcache.domain.usage import Usage
from groundedcache.protocols import writing
from groundedcache.protocols.body import BadRequest, Body, encode_body, parse_body
from groundedcache.protocols.broken_replies import is_broken
from groundedcache.protocols.messages import blocks_of, is_block, texts_of, without_billing_header
from groundedcache.protocols.split import Split, split_request
from groundedcache.protocols.sse import MALFORMED, Assembler, error_in
from groundedcache.resources.evidence import Evidence
from groundedcache.resources.policy import Provider

_ASIDE = "groundedcache"
"""This field of a stored reply holds what only its own prompt may be given."""
_ASIDE_BEGINS = b'"groundedcache":{"format":'
_ASIDE_FORMAT = 1
_OF_KNOWN_SERVICES = {
    "tool_usage",  # OpenAI
    "content_filters",  # Azure
    "prompt_filter_results",  # Azure
    "metrics",  # vLLM
    "usage_breakdown",  # Groq
    "vertex_ai_safety_results",  # LiteLLM
}
_WORD = re.compile(r"(?!.*://)[\w.:/-]{0,128}", re.ASCII)


@dataclass(frozen=True)
class Reply:
    text: str = ""
    usage: Usage = Usage()  # noqa: RUF009 (frozen)
    finish_reason: str = ""
    model: str = ""
    reuse: Reuse | None = None
    """It is None if the reply must not be stored."""
    bare: Body | None = field(default=None, compare=False)
    """Another prompt is given this: the reply without its thinking and a gateway's notes, if it has any."""
    fingerprint: str = field(default="", compare=False)


class Dialect(ABC):
    route: ClassVar[str]
    echoed: ClassVar[tuple[str, ...]] = ()
    """A reply repeats its request in these fields. They are not stored, and a replay has its own request's."""

    def accept(self, body: Body) -> Body:
        """A request as it came is put into the form that every other method takes. It raises BadRequest."""
        self.check(body)
        return body

    def encode(self, body: Body) -> bytes:
        """An accepted request, changed or not, is written as the upstream takes it."""
        return encode_body(body)

    def asks_to_store(self, body: Body) -> bool:
        """The caller may then name the reply's id in a later request."""
        return False

    def requires_thinking(self, body: Body) -> bool:
        """The caller may then count on thinking in the reply."""
        return False

    def limited(self, body: Body, tokens: int) -> Body:
        """The cache limits the reply to a request of its own."""
        return body | {"max_tokens": tokens}

    def check(self, body: Body) -> None:
        """It raises BadRequest only for what no upstream could accept. All else is the upstream's to judge."""
        messages = body.get("messages")
        if not isinstance(messages, list) or not messages:
            raise BadRequest("messages must be a list with at least one message")
        for index, message in enumerate(messages):
            if not isinstance(message, dict):
                raise BadRequest(f"messages[{index}] must be an object")

    def split(self, body: Body, evidence: Evidence, max_chunks: int) -> Split | None:
        """A checked body is split into question, evidence and the rest. None means that it is too odd to cache."""
        if not isinstance(body.get("stream"), bool | None) or not self._replayable(body):
            return None
        return split_request(without_billing_header(body), evidence, max_chunks)

    def write_evidence(self, body: Body, provider: Provider) -> Body:
        """Evidence that the upstream would drop or refuse moves into the prompt. With none, the same object returns."""
        return writing.write_documents(writing.write_blocks(body) if provider == "vLLM" else body)

    def user_turns(self, body: Body) -> list[tuple[int, str]]:
        """Each message in which the user says something gives its index and its text."""
        turns = (
            (index, "\n".join(slot.text for slot in texts_of(message, ())))
            for index, message in enumerate(body["messages"])
            if message.get("role") == "user"
        )
        return [(index, text) for index, text in turns if text]

    def add_evidence(self, body: Body, index: int, chunks: Sequence[Chunk], joined: bool | None = None) -> Body:
        return writing.add_evidence(body, index, chunks, joined)

    def has_signed_thinking(self, body: Body) -> bool:
        return any(is_signed(block) for message in body["messages"] for block in blocks_of(message))

    def build(
        self, model: str, instructions: str, history: Sequence[tuple[str, str]], query: Query, parameters: Body
    ) -> Body:
        """The request has its evidence in `documents`, where no text can pose as a boundary.

        Like any other, it goes through `write_evidence` before it is sent.
        """
        for name in ("model", "messages", "system", "documents", "stream", "stream_options"):
            if name in parameters:
                raise BadRequest(f"parameters must not set {name}")
        messages = [{"role": role, "content": text} for role, text in (*history, ("user", query.question))]
        body = {**parameters, "model": model, "messages": messages}
        if query.evidence:
            body["documents"] = [writing.as_document(chunk) for chunk in query.evidence]
        return self._complete(body, instructions)

    def read(self, reply: Body, request: Body | None = None) -> Reply:
        """Given the request, it also finds a broken reply, which a retry must not be given again."""
        try:
            read = self._read(reply)
            useless = request is not None and read.reuse and (error_in(reply) or is_broken(read.text, request))
        except MALFORMED:
            return Reply()
        if useless:
            return replace(read, reuse=None)
        is_bound = request and read.reuse and read.bare and self.requires_thinking(request)
        return replace(read, reuse=Reuse.EXACT) if is_bound else read

    def prompt(self, body: Body) -> bytes:
        """This is all that a signature may be bound to, with the ids of tool calls and all else that a key omits."""
        return encode_body(
            [without_billing_header(body).get("system"), body.get("tools"), body.get("documents"), body["messages"]]
        )

    def stored(self, raw: bytes, reply: Reply, prompt: Callable[[], str]) -> bytes:
        """An entry keeps these bytes. `prompt` gives the digest of the request that it was made for.

        What is not in the bare reply is set aside, where no client takes it for a part of the message.
        """
        if (bare := reply.bare) is None:
            return raw
        fields = (item for item in parse_body(raw).items() if item[0] not in self.echoed)
        own = {key: value for key, value in fields if key not in bare or bare[key] != value}
        aside = {_ASIDE: {"format": _ASIDE_FORMAT, "prompt": prompt(), "fields": own}} if own else {}
        return encode_body(bare | aside)

    def recalled(self, stored: bytes, request: Body, prompt: Callable[[], str]) -> bytes | None:
        """A stored reply is whole for the prompt that made it, and bare for any other.

        The result is None if the request could not use a bare one.
        """
        if _ASIDE_BEGINS in stored and (aside := (reply := parse_body(stored)).pop(_ASIDE, None)):
            if aside["format"] == _ASIDE_FORMAT and aside["prompt"] == prompt():
                return encode_body(reply | aside["fields"])
        elif b'thinking"' in stored and _has_tool_use(request) and (bare := self.read(parse_body(stored)).bare):
            reply = bare  # An entry of 0.1.0 does not say which ids of tool calls its signature was made for.
        else:
            return stored
        return None if self.requires_thinking(request) else encode_body(reply)

    @abstractmethod
    def streamed(self, body: Body, stream: bool) -> Body:
        """The same request is made plain, or streamed with usage."""

    @abstractmethod
    def assembler(self, max_bytes: int) -> Assembler: ...

    @abstractmethod
    def replay(self, reply: bytes, request: Body) -> bytes:
        """A stored reply goes out under a new id, as JSON, or as events if the request streams."""

    @abstractmethod
    def written(self, text: str, model: str = "") -> Body:
        """An answer that no model server sent becomes a reply with no usage. A replay gives it an id and a date."""

    @abstractmethod
    def error(self, status: int, message: str) -> bytes: ...

    @abstractmethod
    def _replayable(self, body: Body) -> bool:
        """One stored answer must be all that the request asks for."""

    @abstractmethod
    def _complete(self, body: Body, instructions: str) -> Body:
        """The request gets its system prompt, and whatever else the protocol requires."""

    @abstractmethod
    def _read(self, reply: Body) -> Reply: ...


def is_signed(block: Body) -> bool:
    kind = block.get("type")
    return kind == "redacted_thinking" or (kind == "thinking" and bool(block.get("signature")))


def _has_tool_use(request: Body) -> bool:
    return any(is_block(block, "tool_use") for message in request["messages"] for block in blocks_of(message))


def reuse_of(answer: str, *, bound_to_prompt: bool) -> Reuse | None:
    """A server with no reasoning parser leaves the reasoning in the answer, which then needs the same evidence."""
    said = answer.rpartition("</think>")[2].strip()
    if not said or said.startswith("<think>"):
        return None
    if bound_to_prompt:
        return Reuse.EXACT
    return Reuse.SAME_EVIDENCE if "</think>" in answer else Reuse.GATED


def error_type(status: int) -> str:
    """The names are Anthropic's. OpenAI's clients take them too, since they go by the status."""
    names = {
        401: "authentication_error",
        403: "permission_error",
        404: "not_found_error",
        413: "request_too_large",
        429: "rate_limit_error",
        504: "timeout_error",
        529: "overloaded_error",
    }
    return names.get(status, "invalid_request_error" if status < 500 else "api_error")


def is_bookkeeping(name: str, value: Any) -> bool:
    """A field that is added to a reply may be a server's or a gateway's bookkeeping, or a part of the answer.

    A field that a known service defines as bookkeeping is taken at its word, and any other is judged by its structure.
    Ids, timings and a filter's verdicts are flags, numbers and single words. Prose or an address may be a part of the
    answer, and a list that holds no verdicts may name its sources, for its own prompt alone.
    """
    if name in _OF_KNOWN_SERVICES or not isinstance(value, dict | list | str) or not value:
        return True
    if isinstance(value, dict):
        return all(is_bookkeeping(*field) for field in value.items())
    if isinstance(value, list):
        return all(_is_verdict(item) and is_bookkeeping(name, item) for item in value)
    return len(value) <= 128 and bool(_WORD.fullmatch(value))


def _is_verdict(item: Any) -> bool:
    return isinstance(item, dict) and any(isinstance(value, bool) or _is_verdict(value) for value in item.values())
