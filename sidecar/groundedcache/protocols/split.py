"""A request is split into its question, its evidence and the rest.

The split loses nothing: the rest is the request with holes in it, and a list of where the holes are and how the
chunks were set in them. The list travels beside the request and not inside it, so no text can pose as a hole. Two
requests with the same three parts differ only in what cannot change an answer: whether they stream, the ids of the
request and of its tool calls, the wording of a search, the order of a message's keys, cache markers on evidence,
the escapes in a JSON string, and what a template marks: a score, a time of day, the order of a list of sources.
The words among these, which a model might repeat, are gathered in `Query.ignored`.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count, groupby
from typing import Any

from groundedcache.domain.entry import entry_id
from groundedcache.domain.query import Chunk, Query
from groundedcache.protocols.body import Body, Path, encode_body, replaced, value_at
from groundedcache.protocols.messages import Slot, block_holders, is_block, is_tool_result
from groundedcache.protocols.prompt_texts import PromptTexts, question_turn
from groundedcache.protocols.shapes.documents import EVIDENCE_BLOCKS, read_block, read_document, text_count
from groundedcache.protocols.shapes.passages import Passage, Region, layout
from groundedcache.protocols.tool_calls import ToolCalls
from groundedcache.resources.evidence import Evidence

SPLITTER_VERSION = 1
"""It is part of every key. Raise it when a change could give an old key a new meaning."""
LOOSE_VERSION = 2
"""It takes that place for paragraphs. Under 1, a paragraph with no heading might have stood under any."""

MAX_PARTS = 8192
"""A request with more messages and content blocks than this is not cached."""

NO_SHAPE = "none"

_HARMLESS = frozenset({"stream", "stream_options", "request_id"})


@dataclass(frozen=True)
class Split:
    query: Query
    rest: bytes
    shape: str
    """This names the form in which the evidence was found, or is "none"."""
    exact_only: bool
    """The split is in doubt or has too many chunks. A request that merely has no evidence does not set this."""


def split_request(body: Body, evidence: Evidence, max_chunks: int) -> Split | None:
    if _has_too_many_parts(body):
        return None
    if (turn := question_turn(body, evidence)) < 0:
        return None
    split = _Splitter(body, turn, max_chunks).split(evidence)
    try:
        # Lone surrogates are valid JSON, but neither a tokenizer nor the store takes them.
        split.query.question.encode()
        for chunk in split.query.evidence:
            f"{chunk.text}{chunk.heading}{chunk.label}{chunk.source}{chunk.version}".encode()
    except UnicodeEncodeError:
        return None
    return split


def with_holes(split: Split, shown: Callable[[str], str]) -> tuple[Body, list[Any]]:
    """The rest becomes a request again, with `shown(name)` in each hole of a text. Its layout comes beside it."""
    (_, shape, holes, messages), fields = json.loads(split.rest)
    body = {**fields, "messages": messages}
    for (kind, path, _), *_ in holes:
        if kind == "text":
            pieces = enumerate(value_at(body, path))
            body = replaced(body, path, "".join(shown(piece) if at % 2 else piece for at, piece in pieces))
    return body, [shape, holes]


class _Splitter:
    """It takes the evidence out of one request, and then the question."""

    def __init__(self, body: Body, turn: int, limit: int) -> None:
        self.body, self.turn, self.limit = body, turn, limit
        self.holes: list[Any] = []
        self.chunks: list[Chunk] = []
        self.results: list[tuple[list[Any], slice]] = []
        """These are the hole and the chunks of each thing that a tool returned."""
        self.listings: list[Path] = []
        """These results of tools have the form of a search's."""
        self.ignored: list[str] = []
        self.shape, self.version = NO_SHAPE, SPLITTER_VERSION
        # After a prefill, the reply is only the end of an answer.
        self.exact_only = body["messages"][-1].get("role") == "assistant"

    def split(self, evidence: Evidence) -> Split:
        messages = self.body["messages"]
        in_fields = self._take_documents() or self._take_blocks()
        texts = PromptTexts(self.body, self.turn, evidence, self.limit)
        if not (in_fields or self._take_tool_results(texts)) and (found := texts.in_prompt()):
            self._take_text(*found)
        question = texts.question(has_evidence=bool(self.chunks))
        self.body = texts.cut(self.chunks, self.holes)
        self.ignored += texts.ignored
        self.exact_only |= texts.in_doubt
        if self.shape == "llamaindex-refine" or len(self.chunks) > self.limit or not question.strip():
            self.exact_only = True
        if len(messages) > 2 or self.results:
            self._settle(ToolCalls(messages, self.turn, question, evidence.retrievers, self.listings))
        messages = self.body["messages"]
        # Only the top level is sorted: the order of a schema's properties is the order of the answer's.
        fields = {key: self.body[key] for key in sorted(self.body) if key != "messages" and key not in _HARMLESS}
        prompt = encode_body([self.version, self.shape, self.holes, messages], sort_keys=True)
        rest = b"[%s,%s]" % (prompt, encode_body(fields))
        ignored = "\n".join(filter(None, self.ignored))
        query = Query(question, tuple(self.chunks), ignored=ignored, open_ended=texts.open_ended)
        return Split(query, rest, self.shape, self.exact_only)

    def _settle(self, calls: ToolCalls) -> None:
        """Only a retriever's results may vary. The gates hold on to the first chunk of all, and this to the others'."""
        for hole, span in self.results:
            fixed = self.chunks[span]
            if (retrieved := calls.retrieved(hole[0][1], fixed)) is not None:
                self.chunks[span], fixed = retrieved, retrieved[: bool(span.start)]
            hole.append(entry_id("", Query("", tuple(fixed))))
        if len(self.body["messages"]) > 2:
            self.body = {**self.body, "messages": calls.settle(self.body["messages"])}
            self.ignored += calls.ignored

    def _take_documents(self) -> bool:
        documents = self.body.get("documents")
        if not documents or not isinstance(documents, list):
            return False
        taken = documents[: self.limit + 1]
        passages = [passage for passage in map(read_document, taken) if passage]
        if len(passages) < len(taken):
            self.exact_only = True
            return False
        self.shape, self.body = "documents", {**self.body, "documents": documents[len(taken) :]}
        self._note(["documents", ("documents",), 0], passages)
        return True

    def _take_blocks(self) -> bool:
        """A run of blocks leaves one hole in all, so that its length is not in the rest."""
        positions = count(1)
        for path, _ in block_holders(self.body):
            left: list[Any] = []
            for is_evidence, run in groupby(
                value_at(self.body, path)["content"], lambda b: is_block(b, *EVIDENCE_BLOCKS)
            ):
                passages: list[Passage] = []
                place = ["blocks", path, len(left)]
                for block in run:
                    if is_evidence and len(self.chunks) + len(passages) <= self.limit:
                        passages += self._read_block(block, next(positions))
                    else:
                        left.append(block)
                if passages:
                    self._note(place, passages)
                    self.shape = "blocks"
                    self.listings += [path] * is_tool_result(self.body, path)
            if len(left) < len(value_at(self.body, path)["content"]):
                self.body = replaced(self.body, (*path, "content"), left)
        return bool(self.chunks)

    def _read_block(self, block: Body, position: int) -> list[Passage]:
        if text_count(block) <= self.limit and (passages := read_block(block, position)):
            return passages
        # A PDF, a URL or a file is evidence that the gates cannot read. All of it goes into the rest.
        self.exact_only = True
        return [Passage(Chunk("", str(position)), block)]

    def _take_tool_results(self, texts: PromptTexts) -> bool:
        """Plain paragraphs pass for a search's only if the model has no other tool, whose call a hit could skip."""
        is_alone = isinstance(tools := self.body.get("tools"), list) and len(tools) == 1
        for slot, region in texts.in_tools():
            if region.shape != "tool" or (is_alone and len(region.passages) > 1):
                self.listings.append(slot.path)
            self._take_text(slot, region._replace(shape="tool"))
            if len(self.chunks) > self.limit:
                break
        return bool(self.chunks)

    def _take_text(self, slot: Slot, region: Region) -> None:
        self.shape, self.version = region.shape, LOOSE_VERSION if region.loose else self.version
        self._note(["text", slot.path, region.gaps], region.passages)

    def _note(self, place: list[Any], passages: list[Passage]) -> None:
        self.holes.append([place, len(self.chunks), layout(passages)])
        chunks = [_under(above, chunk) if above else chunk for chunk, _, above, _ in passages]
        self.ignored += (text for passage in passages for text in passage.ignored)
        self.chunks += chunks
        if is_tool_result(self.body, place[1]):
            self.results.append((self.holes[-1], slice(len(self.chunks) - len(chunks), len(self.chunks))))


def _under(titles: str, chunk: Chunk) -> Chunk:
    return Chunk(chunk.text, chunk.label, chunk.source, chunk.version, f"{titles}\n{chunk.heading}".strip("\n"))


def _has_too_many_parts(body: Body) -> bool:
    parts = [*body["messages"], *(body["system"] if isinstance(body.get("system"), list) else ())]
    for part in parts:
        if len(parts) > MAX_PARTS:
            return True
        if isinstance(part, dict) and isinstance(part.get("content"), list):
            parts += part["content"]
    return False
