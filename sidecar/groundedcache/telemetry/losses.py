"""The causes of lost hits are counted, each with its remedy. Callers choose the names, so those are bounded."""

import re
from collections import Counter
from typing import NamedTuple

from groundedcache.domain.lost_hits import OTHER, Cause, Loss
from groundedcache.domain.verdict import Decision, Reason
from groundedcache.resources.scope import NEVER_IGNORED, PROMPT_FIELD
from groundedcache.v1 import cache_pb2 as pb

MOST_NAMES = 64


class Remedy(NamedTuple):
    setting: str
    """This is the policy's field that mends it, if one does."""
    advice: str


_BY_REASON: dict[str, Loss] = {reason: Loss(Cause(reason)) for reason in {*Reason} & {*map(str, Cause)}}
_TEMPLATES = "spec.evidence.templates"
_REMEDIES = {
    Cause.FIELD: Remedy(
        "spec.scope.ignoreFields",
        "requests differ in the field {name}; if it cannot change the answer, list it in {setting}",
    ),
    Cause.HEADER: Remedy(
        "spec.scope.ignoreHeaders",
        "requests differ in the header {name}; if it cannot change the answer, list it in {setting}",
    ),
    Cause.PROMPT: Remedy(
        _TEMPLATES,
        "requests differ in the prompt ({name}); keep that text constant, or mark what varies in {setting}, "
        "and an answer that repeats it stays with its asker",
    ),
    Cause.NO_EVIDENCE: Remedy(
        _TEMPLATES,
        "no evidence was recognised, so only exact repeats hit; `groundedcache learn` works out {setting}",
    ),
    Cause.EXACT_ONLY: Remedy(
        _TEMPLATES,
        "prompts can be read in two ways, so only exact repeats hit; declare their layout in {setting}",
    ),
    Cause.UNCACHEABLE: Remedy(
        "", "requests are too large, or ask for more than one plain answer; `groundedcache explain` shows which"
    ),
    Cause.STORED_RESPONSE: Remedy(
        "",
        "the model server may keep each response under its id, which a hit cannot do; have the app send store: false",
    ),
    Cause.NO_CACHE: Remedy("", "callers send Cache-Control: no-cache; have the app or its gateway leave it out"),
    Cause.NO_STORE: Remedy("", "callers send Cache-Control: no-store; have the app or its gateway leave it out"),
    Cause.ROUTE: Remedy("", "{name} is passed through and never cached; have the app call /v1/chat/completions"),
    Cause.NO_TRAFFIC: Remedy(
        "", "no request has come to a cached route; point the app's base URL, or its Service, at the sidecar"
    ),
}
_NO_SETTING = Remedy("", "requests differ in their {name}, which may change the answer; no setting ignores it")


def remedy(loss: Loss) -> Remedy:
    is_fixed = (
        loss.cause is Cause.CALL
        or loss == (Cause.PROMPT, "history")
        or (loss.cause is Cause.HEADER and re.search(NEVER_IGNORED, loss.name))
        or (loss.cause is Cause.FIELD and re.search(PROMPT_FIELD, loss.name))
    )
    setting, advice = _NO_SETTING if is_fixed else _REMEDIES[loss.cause]
    return Remedy(setting, advice.format(name=loss.name, setting=setting))


class Losses:
    """The counts start afresh with each spec, so that a cause which has been mended is gone."""

    def __init__(self, spec_version: str = "") -> None:
        self.spec_version = spec_version
        self.counts: Counter[Loss] = Counter()
        self.requests = 0
        """The counts are a share of these requests."""

    def note(self, decision: Decision, *, gated: bool) -> None:
        """With no gates in force, exact repeats are all that was asked for, and unread evidence is no loss."""
        self.requests += 1
        if (loss := _BY_REASON.get(decision.reason)) and (gated or _REMEDIES[loss.cause].setting != _TEMPLATES):
            self.counts[loss] += 1
        for loss in decision.differs:
            self.counts[loss if loss in self.counts or len(self.counts) < MOST_NAMES else Loss(loss.cause, OTHER)] += 1

    def note_route(self, route: str) -> None:
        self.requests += 1
        self.counts[Loss(Cause.ROUTE, route)] += 1

    def report(self, *, had_traffic: bool) -> list[pb.LostHits]:
        counts = self.counts.most_common() or ([] if had_traffic else [(Loss(Cause.NO_TRAFFIC), 0)])
        return [
            pb.LostHits(cause=loss.cause, name=loss.name, requests=n, share=n and n / self.requests, **mend._asdict())
            for loss, n in counts
            for mend in [remedy(loss)]
        ]
