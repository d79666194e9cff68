"""The sidecar writes evidence into a prompt as `<source>` tags inside `<context>`.

Only what could open or close one of those two tags is escaped, so code and markup reach the model as they were.
"""

import re
from collections.abc import Sequence
from itertools import count

from groundedcache.domain.query import Chunk
from groundedcache.protocols.body import Body, Path, replaced, value_at
from groundedcache.protocols.messages import block_holders, is_block, is_text, last_user_turn
from groundedcache.protocols.shapes.documents import EVIDENCE_BLOCKS, read_block, read_document

_OUR_TAG = re.compile(r"<(?=\s*+/?\s*+(?:source|context)(?![\w-]))", re.IGNORECASE)
_IN_ATTRIBUTE = str.maketrans({'"': "&quot;", "<": "&lt;", ">": "&gt;"})


def add_evidence(body: Body, index: int, chunks: Sequence[Chunk], joined: bool | None = None) -> Body:
    """The chunks go before what the user says in message `index`: in the same string, or in a block of their own.

    Clients turn a string into a block to mark it, and back a turn later. `joined` says which it was the first time.
    """
    if not chunks:
        return body
    sources = "\n".join(_source(chunk, position) for position, chunk in enumerate(chunks, 1))
    path: Path = ("messages", index, "content")
    content = value_at(body, path)
    if joined and isinstance(content, list) and len(content) == 1 and is_text(content[0]):
        path, content = (*path, 0, "text"), content[0]["text"]
    elif joined is False and isinstance(content, str):
        content = [{"type": "text", "text": content}]
    return dict(replaced(body, path, preceded(content, f"<context>\n{sources}\n</context>\n\n")))


def preceded(content: str | list[Body], text: str) -> str | list[Body]:
    """The text goes before what the message's author says."""
    if isinstance(content, str):
        return text + content
    # Anthropic requires tool results to come first.
    at = next((at for at, block in enumerate(content) if not is_block(block, "tool_result")), len(content))
    return [*content[:at], {"type": "text", "text": text}, *content[at:]]


def write_documents(body: Body) -> Body:
    """`documents` moves into the last user turn. Few chat templates render the field, and Anthropic refuses it."""
    documents = body.get("documents")
    if not documents or not isinstance(documents, list):
        return body
    chunks = [passage.chunk for passage in map(read_document, documents) if passage]
    index, _ = last_user_turn(body)
    if index < 0 or len(chunks) < len(documents):
        return body
    return add_evidence({key: value for key, value in body.items() if key != "documents"}, index, chunks)


def write_blocks(body: Body) -> Body:
    """`document` and `search_result` blocks become text. A PDF or a URL has none, and is left to be refused."""
    holders = [holder for _, holder in block_holders(body)]
    if not any(is_block(block, *EVIDENCE_BLOCKS) for holder in holders for block in holder["content"]):
        return body
    positions = count(1)

    def written(holder: Body) -> Body:
        content = holder.get("content")
        return {**holder, "content": [as_text(block) for block in content]} if isinstance(content, list) else holder

    def as_text(block: Body) -> Body:
        if is_block(block, "tool_result"):
            return written(block)
        if is_block(block, *EVIDENCE_BLOCKS) and (passages := read_block(block, next(positions))):
            return {"type": "text", "text": "".join(_source(passage.chunk, 0) + "\n" for passage in passages)}
        return block

    return {**body, "messages": [written(message) for message in body["messages"]]}


def as_document(chunk: Chunk) -> Body:
    """This item of `documents` is read back as the same chunk."""
    fields = {"label": chunk.label, "source": chunk.source, "version": chunk.version, "title": chunk.heading}
    return {key: value for key, value in fields.items() if value} | {"text": chunk.text}


def _source(chunk: Chunk, position: int) -> str:
    label = chunk.label or str(position)
    source = "" if chunk.source == label else chunk.source
    fields = {"id": label, "source": source, "version": chunk.version, "title": chunk.heading}
    attributes = "".join(f' {key}="{value.translate(_IN_ATTRIBUTE)}"' for key, value in fields.items() if value)
    return f"<source{attributes}>{_OUR_TAG.sub('&lt;', chunk.text)}</source>"
