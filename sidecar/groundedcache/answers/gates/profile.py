"""A profile is a list of gates. There are three, and a policy may override their thresholds."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self, TypeVar

from groundedcache.answers.gates import published
from groundedcache.answers.gates.evidence import EvidenceChange, Reusable, Witnessed
from groundedcache.answers.gates.personal import Impersonal
from groundedcache.answers.gates.question import SameQuestion
from groundedcache.answers.gates.runner import Gate
from groundedcache.answers.gates.scorer import fitted
from groundedcache.answers.gates.soundness import SoundAnswer
from groundedcache.domain.verdict import Reason
from groundedcache.resources.gates import Gates

G = TypeVar("G", bound=Gate)

PUBLIC_OVERLAP = 0.3
"""This `evidenceOverlap` suits documents that every user may read."""
_SIMILARITY = {"Safe": 0.66, "Paper": 0.93}
_OVERLAP = {"Safe": 1.0, "Paper": 0.6}
_SUPPORT = 0.6
_CANDIDATES, _CANDIDATES_IF_PUBLIC = 8, 16
"""Witnesses are sought among the candidates, so public documents need more."""


@dataclass(frozen=True)
class Profile:
    gates: tuple[Gate, ...] = ()
    """The cheapest comes first. With none, only identical requests are served."""
    candidates: int = 1
    """This many of the nearest entries are tried."""
    trusts_retyping: bool = False
    """A retyped question then counts as a similarity of 1, with no embedding."""

    @classmethod
    def of(cls, spec: Gates) -> Self:
        if spec.profile == "Exact":
            return cls()
        safe, has_judge = spec.profile == "Safe", spec.verifier == "Judge"
        support = published.EvidenceSupport(
            lowest=_written(spec.evidence_support, _SUPPORT),
            share=(published.support if safe else published.published_support)
            if spec.support_check == "Words" or spec.evidence_support is not None
            else None,
            judged=spec.support_check == "Judge",
            trusts_same_evidence=safe and spec.evidence_support is None,
        )
        gates = (
            Reusable(),
            published.QuerySimilarity(_written(spec.query_similarity, _SIMILARITY[spec.profile])),
            published.EvidenceOverlap(_written(spec.evidence_overlap, _OVERLAP[spec.profile])),
            None if spec.source_version is False else published.SourceVersion(),
            EvidenceChange() if safe else None,
            Impersonal() if safe else None,
            support if not safe or support.judged or spec.evidence_support is not None else None,
            SameQuestion(fitted().confidence if spec.confidence is None else spec.confidence, spec.verifier)
            if safe
            else None,
            SoundAnswer() if safe else None,
            Witnessed(has_judge) if safe else None,
        )
        candidates = _CANDIDATES if _written(spec.evidence_overlap, 1) == 1 else _CANDIDATES_IF_PUBLIC
        return cls(tuple(filter(None, gates)), candidates if safe else 1, safe and spec.query_similarity is None)

    @cached_property
    def overlap(self) -> float:
        return gate.lowest if (gate := self.gate(published.EvidenceOverlap)) else 0.0

    @cached_property
    def shared_chunks(self) -> float:
        """An entry is looked at only with this share of a request's chunks, which spares most misses an embedding.

        A retriever gives as many chunks each time, so Safe asks for what an entry of the same size would need.
        """
        return 2 * self.overlap / (1 + self.overlap) if self.gate(EvidenceChange) else self.overlap

    @property
    def confidence(self) -> float | None:
        """It is None if no question is scored."""
        gate = self.gate(SameQuestion)
        return gate.confidence if gate and gate.verifier != "None" else None

    def gate(self, kind: type[G]) -> G | None:
        return next((gate for gate in self.gates if isinstance(gate, kind)), None)

    @property
    def renumbers(self) -> bool:
        return self.gate(EvidenceChange) is not None

    @property
    def if_public(self) -> Self | None:
        """Safe would be this if its documents were declared public. It is None if they are."""
        if self.overlap < 1 or self.confidence is None:
            return None
        lowered = published.EvidenceOverlap(PUBLIC_OVERLAP)
        gates = tuple(lowered if gate.name is lowered.name else gate for gate in self.gates)
        return replace(self, gates=gates, candidates=_CANDIDATES_IF_PUBLIC)

    def without(self, *names: Reason) -> Self:
        return replace(self, gates=tuple(gate for gate in self.gates if gate.name not in names))


def _written(value: float | None, default: float) -> float:
    return default if value is None else value
