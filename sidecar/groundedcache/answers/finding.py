"""A lookup takes a key, and gives a finding."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property

from groundedcache.domain.entry import Entry, entry_id
from groundedcache.domain.query import Query
from groundedcache.domain.verdict import Check, Reason
from groundedcache.text.lang.retyping import question_key

AskJudge = Callable[[str], Awaitable[bool | None]]
"""It gives None while the model may not judge, and then the gates' own verdict stands."""


@dataclass(frozen=True)
class Key:
    """A request is looked up and stored under its key."""

    scope: str
    query: Query
    exact_only: bool = False

    @cached_property
    def id(self) -> str:
        return entry_id(self.scope, self.query)

    @cached_property
    def question_key(self) -> str:
        return question_key(self.query.question)

    @property
    def wording(self) -> int:
        """This hash is equal for a retyped question with the same chunks."""
        return hash((self.scope, self.question_key, self.query.digests))


@dataclass(frozen=True)
class Finding:
    reason: Reason
    entry: Entry | None = None
    """It is set if it may be served."""
    checks: tuple[Check, ...] = ()
    runner_up: tuple[Entry, float] | None = None
    """On a miss, this is the entry that the scorer rated highest, and its score."""
    if_public: Callable[[], Awaitable["Finding"]] | None = None
    """On a miss that needed the same chunks, this looks again as if the documents had been declared public."""
