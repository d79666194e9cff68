"""A cached answer."""

from dataclasses import dataclass
from enum import StrEnum

from groundedcache.domain.digest import digest_uuid
from groundedcache.domain.origin import Origin
from groundedcache.domain.query import Query


class Reuse(StrEnum):
    """How far a reply may travel from the request that made it."""

    EXACT = "exact"
    """Citations, thinking that the request requires, or no recognised evidence."""
    SAME_EVIDENCE = "same-evidence"
    """Reasoning inside the answer's text, which may quote any chunk."""
    GATED = "gated"
    SEARCH = "search"
    """No answer but calls to retrievers, whose arguments were written for the question's very words."""


@dataclass(frozen=True)
class Echo:
    """What an entry keeps of the text that the policy ignored in its request."""

    digest: str = ""
    """The digest of that text, or "" if there was none."""
    words: tuple[str, ...] = ()
    """Those of its words that the answer repeats."""


@dataclass(frozen=True)
class Entry:
    id: str
    """`entry_id(scope, query)`."""
    scope: str
    query: Query
    question_key: str
    """Equal for questions that differ only in case, spacing and courtesy."""
    answer: str
    """The text that the gates judge."""
    reply: bytes
    """The reply as JSON, in the plain form of the protocol that made it, with its thinking set aside."""
    reuse: Reuse
    created: float
    """Seconds since the epoch. The policy's current TTL is counted from here."""
    origin: Origin | None = None
    """None for an entry of 0.1.0, or one that an app stored."""
    echo: Echo | None = None
    """None for an entry of 0.2.0 or before, any of whose words may have come from ignored text."""


@dataclass(frozen=True)
class Candidate:
    entry: Entry
    similarity: float
    """Cosine of the two questions' embeddings."""


def entry_id(scope: str, query: Query) -> str:
    """The key of the exact tier, as a UUID because Qdrant takes no other string for an id."""
    fields = (part for c in query.evidence for part in (c.digest, c.label, c.source, c.version))
    return digest_uuid(scope, query.question, *fields)
