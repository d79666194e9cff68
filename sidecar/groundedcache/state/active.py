"""Everything that a request works with. A request keeps one snapshot, so an edit never changes it halfway."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from cachetools import LRUCache

from groundedcache.answers.audit.auditor import Auditor
from groundedcache.answers.entries import Entries
from groundedcache.answers.lookup import Answers
from groundedcache.answers.neighbours import Neighbours
from groundedcache.answers.pod_policy import Policy
from groundedcache.corpus.retriever import Embed, Retriever
from groundedcache.domain.secrets import Secrets
from groundedcache.upstream.headers import Caller, identify

RECENT_KEYS = 512


@dataclass(frozen=True)
class Active:
    policy: Policy
    digest: str
    """The bundle's. Empty while there is none, and then `policy` only says where to pass requests through."""
    secrets: Secrets
    answers: Answers
    auditor: Auditor
    retriever: Retriever | None
    embed: Embed
    recent_keys: LRUCache[object, Any] = field(default_factory=lambda: LRUCache(RECENT_KEYS), init=False)
    """Holds what was worked out for recent requests, by their very bytes."""
    neighbours: Neighbours = field(default_factory=Neighbours, init=False)

    @property
    def has_policy(self) -> bool:
        return bool(self.digest)

    @property
    def entries(self) -> Entries:
        return self.answers.entries

    @property
    def breached(self) -> bool:
        return self.policy.bundle.exact_only or self.auditor.breached

    def identify(self, headers: Mapping[str, str]) -> Caller:
        return identify(headers, self.secrets, self.policy.spec.auth.require_token, self.policy.ignored_headers)
