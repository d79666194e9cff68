"""A variant is one of the caches that a trace is replayed through."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from groundedcache.answers.audit.tuning import STEPS
from groundedcache.answers.gates.profile import PUBLIC_OVERLAP, Profile
from groundedcache.domain.verdict import Reason
from groundedcache.resources.gates import Gates

Group = Literal["profile", "ablation", "sweep"]

PUBLIC = f"Safe, evidenceOverlap {PUBLIC_OVERLAP}"
"""It is never recommended, since no trace shows who may read a passage."""
_SIMILARITIES = (0.85, 0.9, 0.97)
_ON_EVIDENCE = (Reason.EVIDENCE_OVERLAP, Reason.SOURCE_VERSION, Reason.EVIDENCE_SUPPORT)


@dataclass(frozen=True)
class Variant:
    name: str
    group: Group
    family: str
    profile: Profile
    gates: dict[str, Any] | None = None
    """This is `spec.gates`, if it may be recommended. Paper may not: it is safe only while no evidence changes."""


def variants(own: Gates, *, quick: bool, ablation: bool, judged: bool) -> list[Variant]:
    """`own` is the user's policy. Unless a server is there to judge, the local checks stand in for that."""

    def written(name: str, group: Group, profile: str, **gates: Any) -> Variant:
        gates = {"profile": profile} | gates
        advisable = None if profile == "Paper" else gates
        return Variant(name, group, profile, Profile.of(Gates.model_validate(gates)), advisable)

    def naive(name: str, group: Group, paper: Variant) -> Variant:
        return Variant(name, group, "Naive", paper.profile.without(*_ON_EVIDENCE))

    safe, exact, paper = (written(name, "profile", name) for name in ("Safe", "Exact", "Paper"))
    chosen = [safe, exact, paper, naive("Naive similarity", "profile", paper)]
    if judged:
        chosen.append(written("Safe with the judge", "profile", "Safe", verifier="Judge"))
    mine = own.model_dump(by_alias=True, exclude_defaults=True, exclude={"embedder", "verifier_budget"})
    if mine := {name: value for name, value in mine.items() if judged or value != "Judge"}:
        chosen.append(replace(written("Your policy", "profile", mine.pop("profile", "Safe"), **mine), family="Yours"))
    if not quick:
        confidences = (value for value in (0.99, *STEPS) if value != safe.profile.confidence)
        chosen += [written(f"Safe, confidence {value}", "sweep", "Safe", confidence=value) for value in confidences]
        chosen.append(written("Safe, verifier None", "sweep", "Safe", verifier="None"))
        chosen.append(replace(written(PUBLIC, "sweep", "Safe", evidenceOverlap=PUBLIC_OVERLAP), gates=None))
    if ablation:
        for whole in (safe, paper):
            chosen += [
                Variant(f"{whole.name} without {gate.name}", "ablation", whole.name, whole.profile.without(gate.name))
                for gate in whole.profile.gates
                if gate.name is not Reason.EXACT_ONLY
            ]
        for value in _SIMILARITIES:
            chosen.append(written(f"Paper, querySimilarity {value}", "sweep", "Paper", querySimilarity=value))
            chosen.append(naive(f"Naive, querySimilarity {value}", "sweep", chosen[-1]))
    return chosen
