"""A request works with one snapshot of the settings and their parts, so an edit never changes it halfway."""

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
from groundedcache.state.pins import Pins
from groundedcache.state.runtime import Runtime
from groundedcache.upstream.headers import Caller, identify

RECENT_KEYS = 512


@dataclass(frozen=True)
class Active:
    runtime: Runtime
    policy: Policy
    digest: str
    """This names the bundle. It is empty while there is none, and `policy` then only says where requests pass to."""
    secrets: Secrets
    answers: Answers
    auditor: Auditor
    retriever: Retriever | None
    embed: Embed
    pins: Pins = field(default_factory=Pins)
    recent_keys: LRUCache[object, Any] = field(default_factory=lambda: LRUCache(RECENT_KEYS), init=False)
    """This holds what was worked out for recent requests, by their very bytes."""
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
