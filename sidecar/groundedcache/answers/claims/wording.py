"""The words alone show much about a claim and the claims of another text, its sources. No model is called here."""

import re
from collections import Counter

from groundedcache.answers.claims.figures import Figure
from groundedcache.answers.claims.parsing import Claim, Claims
from groundedcache.text.lang.words import Words, vocabulary

ALIKE_IN_WORDS = 0.6
_SAME_SUBJECT = 0.5
_SAME_WORDING = 0.7
_NAME = re.compile(r"\b(\w+) ([A-Z][a-z]+(?: [A-Z][a-z]+){0,5})\b(?= (\w+)|)")


def share(part: Words, whole: Words) -> float:
    return len(part & whole) / len(part) if part else 0.0


def likeness(one: Claim, other: Claim) -> float:
    """Likeness is the share of the shorter claim's terms that the other has too."""
    return max(share(one.terms, other.terms), share(other.terms, one.terms))


def nearest(claim: Claim, sources: Claims) -> list[Claim]:
    """Those that have the most of the claim's terms come first, and of these the shortest."""
    return sorted(sources, key=lambda source: (-len(claim.terms & source.terms), len(source.terms)))


def counterparts(claims: Claims, sources: Claims, most: int = 1) -> list[tuple[Claim, Claim]]:
    return [(claim, source) for claim in claims for source in nearest(claim, sources)[:most]]


def terms_of(claims: Claims) -> Words:
    return frozenset().union(*(claim.terms for claim in claims))


def unsettled(claims: Claims, sources: Claims) -> list[Claim]:
    return [claim for claim in claims if not any(repeats(claim, source) for source in sources)]


def repeats(claim: Claim, source: Claim) -> bool:
    """The source has all of the claim's terms, denies the same ones, and gives the numbers in the same order."""
    if not claim.terms <= source.terms or claim.denied != source.denied & claim.terms:
        return False
    given = (figure.value for figure in source.figures)
    return all(figure.value in given for figure in claim.figures)


def flips(claim: Claim, source: Claim) -> bool:
    """One denies something that both speak of, and the other does not."""
    shared = claim.terms & source.terms
    return bool((claim.denied ^ source.denied) & shared)


def denies(claim: Claim, source: Claim) -> bool:
    """They are worded alike but for a denial."""
    return flips(claim, source) and likeness(claim, source) >= _SAME_WORDING


def rules_out(claim: Claim, source: Claim) -> bool:
    """The source denies the whole of the claim, as "it is not paid in May" does "in May"."""
    return not claim.denied and claim.terms <= source.denied


def swaps(claim: Claim, source: Claim, known: Words = frozenset()) -> bool:
    """Each has a term that the other lacks, and the claim's is not among the `known` ones either."""
    return bool(claim.terms - source.terms - known and source.terms - claim.terms)


def changes_figure(claim: Claim, own: Claims, sources: Claims) -> bool:
    """A source on the same subject has another number in the place of one of the claim's.

    `own` is the text that the claim is from. A number that it gives for the source's subject is no rival.
    """
    values = _values(claim)
    for source in nearest(claim, sources)[:3] if values else ():
        if not _same_subject(claim, source):
            continue
        missing, spare = values - _values(source), _values(source) - values
        rivals = [given for given in source.figures if given.value in spare and not _gives(own, given, source, claim)]
        for figure in claim.figures:
            if figure.value in missing and any(rival.place & figure.place for rival in rivals):
                holders = [other for other in sources if other is not source and figure.value in _values(other)]
                # A number that another source gives is misplaced only if this one fits the claim and that one does not.
                if not holders or (claim.words <= source.words and not any(claim.words <= h.words for h in holders)):
                    return True
    return False


def changes_name(claim: Claim, own: Claims, sources: Claims) -> bool:
    """The nearest source has another name between the same two words, and neither text knows the other's name."""
    known, stated = terms_of(sources), terms_of(own)
    return any(
        place == given_place
        and name.replace(" ", "").lower() != given.replace(" ", "").lower()
        and not vocabulary(name) <= known
        and not vocabulary(given) <= stated
        for source in nearest(claim, sources)[:1]
        if likeness(claim, source) >= _SAME_SUBJECT
        for place, name in _names(claim)
        for given_place, given in _names(source)
    )


def _names(claim: Claim) -> list[tuple[tuple[str, str], str]]:
    return [((found[1].lower(), found[3] or ""), found[2]) for found in _NAME.finditer(claim.text)]


def _gives(own: Claims, figure: Figure, source: Claim, besides: Claim) -> bool:
    """Another claim has the source's number, and is no further from the source in its words."""
    least = len(besides.words & source.words)
    return any(o is not besides and len(o.words & source.words) >= least and figure.value in _values(o) for o in own)


def _same_subject(one: Claim, other: Claim) -> bool:
    """The shorter has no words of its own, or half of them are shared and are more than a scrap of the longer."""
    shorter, longer = sorted((one.words, other.words), key=len)
    return shorter <= longer or (
        share(shorter, longer) >= _SAME_SUBJECT and share(longer, shorter) >= _SAME_SUBJECT / 2
    )


def _values(claim: Claim) -> Counter[str]:
    return Counter(figure.value for figure in claim.figures)
