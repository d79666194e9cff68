"""These functions write a request's three parts, and the differences between two requests, for a person to read."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from groundedcache.answers.gates.personal import say_the_same
from groundedcache.answers.gates.reading import Reader
from groundedcache.answers.gates.small_talk import shipped
from groundedcache.domain.query import Chunk, Query
from groundedcache.models.embedder import Embedder
from groundedcache.pipeline.opening import Turns, answered_turns, in_wordings, opening_exchanges, split_without
from groundedcache.protocols.anthropic import ANTHROPIC
from groundedcache.protocols.body import Body, parse_body
from groundedcache.protocols.dialect import Dialect
from groundedcache.protocols.openai import OPENAI
from groundedcache.protocols.responses import RESPONSES, is_responses_request
from groundedcache.protocols.split import Split, with_holes
from groundedcache.resources.policy import PolicySpec

DEFAULTS = PolicySpec.model_validate({"upstream": {"url": "http://localhost:8000"}})
_WIDTH = 100


def read_request(raw: bytes) -> tuple[Body, list[Dialect]]:
    """A body names no protocol, but the two with `messages` differ only in what they bypass. It raises BadRequest."""
    body = parse_body(raw)
    dialects: list[Dialect] = [RESPONSES] if is_responses_request(body) else [OPENAI, ANTHROPIC]
    return dialects[0].accept(body), dialects


def first_wordings(first: Body, second: Body) -> dict[int, str]:
    """A turn of the second request is read in the first one's words if the first one's entry may have served it."""
    questions, reader = {answer: asked for _, asked, answer in answered_turns(first)}, Reader(Embedder.load)
    return {
        at: questions[answer]
        for at, asked, answer in answered_turns(second)
        if questions.get(answer, asked) != asked and say_the_same(questions[answer], asked, answer, reader.surprisal)
    }


def split_of(body: Body, dialects: list[Dialect], wordings: Mapping[int, str], spec: PolicySpec) -> Split | None:
    """The opening turns are read as the sidecar reads them. It raises ModelError."""
    body, replaced = in_wordings(body, wordings)
    skipped: Turns = {}
    for exchange in opening_exchanges(body["messages"]) if spec.gates.profile != "Exact" else ():
        reader = Reader(Embedder.load)
        if not all(shipped().says_nothing(*turn, reader) for turn in exchange.values()):
            break
        skipped |= exchange
    splits = [split_without(skipped, replaced, dialect, body, spec) for dialect in dialects]
    return splits[0] if all(splits) else None


def describe(split: Split | None, spec: PolicySpec) -> Iterator[str]:
    if split is None:
        yield "reuse: none. It has no question in text, or asks for more than one plain answer, so it is bypassed."
        return
    yield f"shape: {split.shape}"
    yield f"reuse: {_reuse(split, spec)}"
    yield f"question: {_shown(split.query.question)}"
    yield f"evidence: {len(split.query.evidence)}"
    yield from (f"  {position}. {_chunk(chunk)}" for position, chunk in enumerate(split.query.evidence, 1))
    yield "rest, which must match exactly:"
    yield from (f"  {path}: {_shown(value)}" for path, value in _rest(split).items() if path != "layout")


def rest_differences(first: Split, second: Split) -> Iterator[str]:
    before, after = _rest(first), _rest(second)
    for path in before | after:
        if path not in before or path not in after:
            yield f"{path}: only the {'first' if path in before else 'second'} has it: {_shown((before | after)[path])}"
        elif (one := _json(before[path])) != (other := _json(after[path])):
            parting = next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), 0)
            start = max(0, parting - _WIDTH // 4)
            yield f"{path}: {_excerpt(one, start)} against {_excerpt(other, start)}"


def evidence_differences(old: Query, new: Query) -> Iterator[str]:
    yield from (f"left: {_chunk(chunk)}" for chunk in old.evidence if chunk.digest not in new.digests)
    yield from (f"arrived: {_chunk(chunk)}" for chunk in new.evidence if chunk.digest not in old.digests)
    if old.digests == new.digests and old.evidence != new.evidence:
        yield "the same chunks, in another order or with other ids or versions"


def _reuse(split: Split, spec: PolicySpec) -> str:
    if len(split.query.evidence) > spec.limits.chunks:
        return f"exact repeats only: there are more than {spec.limits.chunks} chunks (limits.chunks)"
    if split.exact_only:
        return "exact repeats only: the split is in doubt, or the gates cannot judge this kind of request"
    if split.query.evidence:
        return "exact repeats only: the profile is Exact" if spec.gates.profile == "Exact" else "through the gates"
    if spec.corpus:
        return "through the gates, over evidence from the corpus, which is not retrieved here"
    return (
        "exact repeats only: no evidence was recognised. `groundedcache learn` can write a template for it. "
        "Under a prefix of documents, it goes through the gates."
    )


def _rest(split: Split) -> dict[str, Any]:
    """Each value goes by its place in the request, with the holes named."""
    body, layout = with_holes(split, lambda name: f"{{{name.upper()}}}")
    rest = {key: value for key, value in body.items() if key != "messages"}
    for index, message in enumerate(body["messages"]):
        rest |= {f"messages[{index}].{key}": value for key, value in reversed(message.items())}
    return {**rest, "layout": layout}


def _chunk(chunk: Chunk) -> str:
    fields = {"label": chunk.label, "source": chunk.source, "version": chunk.version, "heading": chunk.heading}
    return " ".join([_shown(chunk.text), *(f"{key}={_shown(value)}" for key, value in fields.items() if value)])


def _shown(value: Any) -> str:
    """Both ends of a long value are shown, since that is where a wrong split shows."""
    text = _json(value)
    return text if len(text) <= 2 * _WIDTH else f"{text[:_WIDTH]}…{text[-_WIDTH:]}"


def _excerpt(text: str, start: int) -> str:
    end = start + _WIDTH // 2
    return ("…" if start else "") + text[start:end] + ("…" if end < len(text) else "")


def _json(value: Any) -> str:
    """Characters that a terminal would act on, or not show, are escaped."""
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
