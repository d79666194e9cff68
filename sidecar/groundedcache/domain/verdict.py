"""Why a request hit or missed. Headers, gRPC replies, spans, metrics and status all use these names."""

from dataclasses import dataclass, replace
from enum import StrEnum

from groundedcache.domain.lost_hits import Loss


class Outcome(StrEnum):
    HIT = "hit"
    MISS = "miss"
    BYPASS = "bypass"


class Reason(StrEnum):
    # Hits.
    EXACT = "exact"
    IGNORED_TEXT = "ignored-text"
    GATES_PASSED = "gates-passed"
    TWIN = "twin"
    # Misses that name a gate.
    QUERY_SIMILARITY = "query-similarity"
    EVIDENCE_OVERLAP = "evidence-overlap"
    SOURCE_VERSION = "source-version"
    EVIDENCE_SUPPORT = "evidence-support"
    EVIDENCE_CHANGE = "evidence-change"
    PERSONAL_ANSWER = "personal-answer"
    SAME_QUESTION = "same-question"
    UNSOUND_ANSWER = "unsound-answer"
    NO_WITNESS = "no-witness"
    # Other misses.
    NO_ENTRY = "no-entry"
    NO_EVIDENCE = "no-evidence"
    EXACT_ONLY = "exact-only"
    TOO_OLD = "too-old"
    MODEL_CHANGED = "model-changed"
    NO_CACHE = "no-cache"
    SHADOW = "shadow"
    CREDENTIAL_UNCHECKED = "credential-unchecked"
    STORE_UNAVAILABLE = "store-unavailable"
    MODEL_UNAVAILABLE = "model-unavailable"
    OVERLOADED = "overloaded"
    # Bypasses.
    DISABLED = "disabled"
    NO_POLICY = "no-policy"
    NO_STORE = "no-store"
    STORED_RESPONSE = "stored-response"
    UNCACHEABLE = "uncacheable"
    INTERNAL_ERROR = "internal-error"
    # Requests that ended before the cache had decided. They are counted as bypasses.
    REFUSED = "refused"
    HUNG_UP = "hung-up"


@dataclass(frozen=True)
class Check:
    """One gate's finding on one entry. Higher scores are better; a yes-or-no gate scores 1 or 0 against 1."""

    gate: Reason
    passed: bool
    score: float
    threshold: float
    detail: str = ""
    """A fixed phrase that names the rule. It reaches spans and headers, so it never quotes a prompt."""
    estimated: bool = False
    """Whether the scorer or the judge decided on the question, rather than a rule."""
    appealable: bool = False
    """Whether it failed only for want of the judge's yes."""


@dataclass(frozen=True)
class Verdict:
    """The gates' findings on one entry, in the order they ran. They stop at the first final failure."""

    checks: tuple[Check, ...]

    @property
    def failure(self) -> Check | None:
        """A final failure if there is one, or else the first that may be appealed."""
        failed = [check for check in self.checks if not check.passed]
        return min(failed, key=lambda check: check.appealable, default=None)

    @property
    def estimate(self) -> Check | None:
        return next((check for check in self.checks if check.estimated), None)

    def judged(self, passed: bool) -> "Verdict":
        """The verdict once the judge has settled all that was appealed."""
        return Verdict(
            tuple(
                replace(check, passed=passed, detail="by the judge", appealable=False) if check.appealable else check
                for check in self.checks
            )
        )


@dataclass(frozen=True)
class Decision:
    """What the cache did with a request."""

    outcome: Outcome
    reason: Reason
    entry_id: str = ""
    checks: tuple[Check, ...] = ()
    differs: tuple[Loss, ...] = ()
    """On a miss, what alone kept it from a candidate."""
