"""Two answers to one question are compared here. That blocks, for at most 15 calls of the entailment model."""

from groundedcache.answers.claims.figures import standardised
from groundedcache.answers.claims.inference import CONTRADICTED, Models, alike_in_meaning, entailed, likeliest, opposed
from groundedcache.answers.claims.parsing import MAX_CHARACTERS, Claims, ParsedAnswer, is_english, parse
from groundedcache.answers.claims.wording import (
    ALIKE_IN_WORDS,
    changes_figure,
    changes_name,
    counterparts,
    flips,
    likeness,
    share,
    swaps,
    terms_of,
    unsettled,
)
from groundedcache.text.lang.words import Words, content_words, vocabulary

_MAX_EMBEDDED = 12
_MAX_ENTAILED = 3
_SHARED = 0.5
_LEAD_SHARED = 1 / 3


def agree(question: str, cached: str, fresh: str, models: Models | None) -> bool:
    """No claim of one conflicts with the other, they have their substance in common, and `cached` meets the question.

    Either may say more than the other. The start of each is read, up to 20,000 characters or 200 claims.
    """
    if cached.split() == fresh.split():
        return True
    old, new = parse(cached), parse(fresh)
    judge = models if models and is_english(question, cached, fresh) else None
    if old.abstains and new.abstains:
        return not _conflict(old.claims, new.claims, judge)
    if old.verdict is not None and new.verdict is not None:
        return old.verdict == new.verdict and not _conflict(old.claims, new.claims, judge)
    if not old.claims or not new.claims:
        if old == new and old.verdict is None:
            return _letters(cached) == _letters(fresh)
        verdict = _verdict(question, old, judge)
        return verdict is not None and verdict == _verdict(question, new, judge)
    asked = frozenset(content_words(standardised(question[:MAX_CHARACTERS])))
    if old.abstains or new.abstains:  # It must go on to give the other's answer after all.
        unsure, sure = (old, new) if old.abstains else (new, old)
        if share(sure.claims[0].terms - asked, terms_of(unsure.claims)) <= _SHARED:
            return False
    return (
        not _conflict(old.claims, new.claims, judge)
        and _overlap(asked, old.claims, new.claims, judge)
        and not _leaves_out(asked, old.claims, new.claims, judge)
    )


def _conflict(one: Claims, other: Claims, models: Models | None) -> bool:
    ours, theirs = unsettled(one, other), unsettled(other, one)
    if any(changes_figure(c, one, other) for c in ours) or any(changes_figure(c, other, one) for c in theirs):
        return True
    if models and any(changes_name(claim, one, other) for claim in ours):
        return True
    pairs = counterparts(ours, other) + counterparts(theirs, one)
    pairs = [
        (claim, source)
        for claim, source in pairs
        if likeness(claim, source) >= ALIKE_IN_WORDS
        and (flips(claim, source) or (source in (*ours, *theirs) and swaps(claim, source)))
    ]
    if models and ours and theirs:
        pairs += alike_in_meaning(ours[:_MAX_EMBEDDED], theirs[:_MAX_EMBEDDED], models.embedder)
    return any(opposed(claim, source, models) for claim, source in likeliest(pairs))


def _overlap(asked: Words, one: Claims, other: Claims, models: Models | None) -> bool:
    """Half of what one adds to the question is in the other, in the same words or as claims that it entails."""
    ours, theirs = terms_of(one) - asked, terms_of(other) - asked
    if not ours and not theirs:  # Each only picks from what the question offers.
        return terms_of(one) <= terms_of(other) or terms_of(other) <= terms_of(one)
    ours, theirs = ours or terms_of(one), theirs or terms_of(other)
    sides = sorted(((ours, one, other), (theirs, other, one)), key=lambda side: len(side[0]))
    if any(share(added, terms_of(sources)) > _SHARED for added, _, sources in sides):
        return True
    for added, claims, sources in sides:
        borne = terms_of(sources)
        for claim in claims[:_MAX_ENTAILED]:
            if claim.terms & added - borne and entailed(claim, sources, models):
                borne |= claim.terms
                if share(added, borne) > _SHARED:
                    return True
    return False


def _leaves_out(asked: Words, cached: Claims, fresh: Claims, models: Models | None) -> bool:
    """The fresh answer opens on a part of the question that the cached one passes over, and with something new."""
    lead, known = next((claim for claim in fresh if not claim.text.endswith(":")), fresh[0]), terms_of(cached)
    if not lead.terms & asked - known or not lead.terms - asked or not asked & known:
        return False
    return share(lead.terms - asked, known) <= _LEAD_SHARED and not entailed(lead, cached, models)


def _verdict(question: str, answer: ParsedAnswer, models: Models | None) -> bool | None:
    """A full sentence may give its yes or no by affirming or denying the question."""
    if answer.verdict is not None or answer.abstains or not answer.claims:
        return answer.verdict
    lead = answer.claims[0]
    if not lead.terms & vocabulary(question[:MAX_CHARACTERS]):
        return None
    if models and models.entailment.relate(lead.text, question)[0] >= CONTRADICTED:
        return False
    return not lead.denied


def _letters(text: str) -> str:
    return text.casefold().strip(" .!\n")
