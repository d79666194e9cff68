"""An answer is compared with its evidence here. Each function blocks, for at most 12 calls of the entailment model."""

from collections.abc import Sequence

from groundedcache.answers.claims.inference import Models, entailed, likeliest, opposed
from groundedcache.answers.claims.parsing import Claim, Claims, is_english, parse, statements
from groundedcache.answers.claims.wording import (
    ALIKE_IN_WORDS,
    changes_figure,
    changes_name,
    counterparts,
    flips,
    share,
    swaps,
    terms_of,
    unsettled,
)

_RESTATED = 0.7
_MAX_PASSAGES = 64
_MAX_EVIDENCE_CHARACTERS = 100_000


def contradicts(answer: str, evidence: Sequence[str], models: Models, question: str = "") -> bool:
    """The evidence must say otherwise than some claim. A claim that it is silent on is not contradicted.

    `question` helps to tell the language of a short answer.
    """
    claims, sources = parse(answer).claims, _sources(evidence)
    left = unsettled(claims, sources)
    if any(changes_figure(claim, claims, sources) for claim in left):
        return True
    judge = models if is_english(question, answer, *evidence[:2]) else None
    if judge and any(changes_name(claim, claims, sources) for claim in left):
        return True
    pairs = counterparts(left, sources, most=2)
    pairs = [pair for pair in pairs if share(pair[0].terms, pair[1].terms) >= ALIKE_IN_WORDS]
    known = terms_of(sources)
    # A claim that only joins what several sentences say differs from each of them without contradicting any.
    pairs = [pair for pair in pairs if flips(*pair) or swaps(*pair, known)]
    return any(
        opposed(claim, source, judge) and not _vouched(claim, source, sources, judge)
        for claim, source in likeliest(pairs)
    )


def plainly_contradicts(answer: str, evidence: Sequence[str]) -> bool:
    """Some claim has the evidence's own words with another number, or with a denial put in or left out.

    It needs no model, and passes over the looser conflicts, most of which are false alarms on a chatty answer.
    """
    claims, sources = parse(answer).claims, _sources(evidence)
    left = unsettled(claims, sources)

    def restates(claim: Claim, source: Claim) -> bool:
        return min(share(claim.words, source.words), share(source.words, claim.words)) >= _RESTATED

    return any(
        restates(claim, source) and (changes_figure(claim, claims, sources) or opposed(claim, source, None))
        for claim, source in counterparts(left, sources, most=2)
    )


def _vouched(claim: Claim, opponent: Claim, sources: Claims, models: Models | None) -> bool:
    """Other sources, at least as near to the claim as the one that opposes it, bear it out."""
    least = len(claim.terms & opponent.terms)
    peers = [source for source in sources if source != opponent and len(claim.terms & source.terms) >= least]
    return bool(peers) and entailed(claim, peers, models)


def _sources(evidence: Sequence[str]) -> list[Claim]:
    found: list[Claim] = []
    room = _MAX_EVIDENCE_CHARACTERS
    for passage in evidence[:_MAX_PASSAGES]:
        found += statements(passage[:room])
        room = max(0, room - len(passage))
    return found
