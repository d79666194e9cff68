"""A request's regime says how it stands to the earlier ones. No threshold plays a part."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from groundedcache.answers import claims
from groundedcache.cli.trace import Row
from groundedcache.domain.query import Chunk, Query
from groundedcache.protocols.scoping import scoped
from groundedcache.resources.policy import PolicySpec
from groundedcache.text.lang.retyping import question_key
from groundedcache.text.lang.words import vocabulary

REGIMES = {
    # The paper's six.
    "exact repeat": "An earlier question and its evidence",
    "paraphrase": "An earlier question retyped, or reworded with the same answer",
    "near miss": "A question like an earlier one, on other evidence",
    "document drift": "An earlier question, with a chunk edited",
    "long shared document": "A new question on the same long evidence",
    "bounded knowledge base": "A new question on some chunks that were seen before",
    # Ours.
    "retrieved again": "An earlier question, with other chunks and the same answer",
    "superseded": "An earlier question, with other chunks and another answer",
    "same passage": "A new question on the same short evidence",
    "other conversation": "An earlier question, with another history, instruction or tenant",
    "first seen": "None of these",
    "not cacheable": "A form that the cache bypasses",
}

_LONG_DOCUMENT = 8000
_NEAR, _EDITED = 0.5, 0.75
_LOOK_BACK = 64
_MOST_COMPARED = 2


@dataclass(frozen=True)
class Case:
    row: Row
    query: Query
    regime: str


def same_answer(question: str, one: Row, other: Row, models: claims.Models | None = None) -> bool:
    """The first row's answer must be right for the second. Without `models`, only the wording decides."""
    pairs = ((first, second) for first in one.accept for second in other.accept)
    return not set(one.accept).isdisjoint(other.accept) or any(claims.agree(question, *it, models) for it in pairs)


def classify(rows: Iterable[Row], spec: PolicySpec) -> Iterator[Case]:
    """A row that names its regime keeps it."""
    seen: dict[tuple[object, ...], deque[Case]] = defaultdict(partial(deque, maxlen=_LOOK_BACK))
    for row in rows:
        split = row.dialect.split(row.request, spec.evidence, spec.limits.chunks)
        if not split:
            yield Case(row, Query(""), row.regime or "not cacheable")
            continue
        query, scope = split.query, (row.owner, scoped(split.rest, row.request, spec.scope.field_paths))
        key = question_key(query.question)
        asked, anywhere, recent = seen[scope, key], seen[row.trace, key], seen[scope,]
        sharing = [seen[scope, "chunk", chunk.digest] for chunk in query.evidence]
        neighbours = {id(case): case for cases_of_chunk in sharing for case in cases_of_chunk}
        regime = (
            row.regime
            or _asked_before(row, query, asked)
            or ("other conversation" if anywhere else None)
            or _on_known_evidence(row, query, list(neighbours.values()))
            or ("near miss" if row.expect == "miss" or any(_is_near(query, c.query) for c in recent) else "first seen")
        )
        yield (case := Case(row, query, regime))
        for earlier in (asked, anywhere, recent, *sharing):
            earlier.append(case)


def _asked_before(row: Row, query: Query, earlier: Sequence[Case]) -> str | None:
    if not earlier:
        return None
    if any(case.query == query for case in earlier):
        return "exact repeat"
    last = max(reversed(earlier), key=lambda case: len(case.query.digests & query.digests))
    if last.query.evidence == query.evidence:
        return "paraphrase"
    departed = [chunk for chunk in last.query.evidence if chunk.digest not in query.digests]
    arrived = [chunk for chunk in query.evidence if chunk.digest not in last.query.digests]
    if any(_is_edit(one, other) for one in departed for other in arrived):
        return "document drift"
    return "retrieved again" if row.expect != "miss" and same_answer(query.question, last.row, row) else "superseded"


def _on_known_evidence(row: Row, query: Query, neighbours: Sequence[Case]) -> str | None:
    if not neighbours:
        return None
    near = [case.row for case in neighbours if _is_near(query, case.query)]
    near.sort(key=lambda other: set(other.accept).isdisjoint(row.accept))
    if any(same_answer(query.question, other, row) for other in near[:_MOST_COMPARED]):
        return "paraphrase"
    if all(case.query.digests != query.digests for case in neighbours):
        return "bounded knowledge base"
    is_long = sum(len(chunk.text) for chunk in query.evidence) >= _LONG_DOCUMENT
    return "long shared document" if is_long else "same passage"


def _is_edit(one: Chunk, other: Chunk) -> bool:
    before, after = vocabulary(one.whole), vocabulary(other.whole)
    return one.text == other.text or len(before & after) >= _EDITED * max(len(before), len(after))


def _is_near(one: Query, other: Query) -> bool:
    shorter, longer = sorted((vocabulary(one.question), vocabulary(other.question)), key=len)
    return len(shorter & longer) >= _NEAR * len(shorter) > 0
