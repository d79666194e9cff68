"""The differences between two English questions that always matter."""

from collections import Counter
from itertools import combinations, pairwise

from groundedcache.gates.english import Reading, Sort
from groundedcache.gates.lexicon import BE, DO, HAVE, PAST_AUXILIARIES, TWO_WAY_VERBS, with_synonyms

_DIRECTED = ("to", "from", "by")
_ADVERBIAL = ("time", "place", "reason", "manner")


def english_difference(one: Reading, other: Reading) -> str | None:
    """The rule that tells the two apart, or None if no rule does."""
    if not _same_kind(one, other):
        return "another kind of answer is asked for"
    if _keys(one, Sort.LITERAL) != _keys(other, Sort.LITERAL):
        return "numbers or symbols differ"
    if Counter(_keys(one, Sort.PIVOT)) != Counter(_keys(other, Sort.PIVOT)):
        return "a negation, limit or instruction differs"
    if (keys(one) ^ keys(other)).intersection(_keys(one, Sort.NAME) + _keys(other, Sort.NAME)):
        return "names differ"
    if one.modals != other.modals or not _same_tense(one, other):
        return "tense or modality differs"
    if (one.persons - other.persons and other.persons - one.persons) or not _same_roles(one, other):
        return "roles differ"
    return None


def keys(reading: Reading) -> frozenset[str]:
    return frozenset(term.key for term in reading.terms)


def _keys(reading: Reading, sort: Sort) -> list[str]:
    return [term.key for term in reading.terms if term.sort is sort]


def _same_kind(one: Reading, other: Reading) -> bool:
    if one.kind == other.kind:
        return True
    # "Which team" may ask what "who" asks. The verifier then has to account for "team".
    person, thing = sorted((one, other), key=lambda reading: reading.kind)
    return (person.kind, thing.kind) == ("person", "thing") and bool(thing.focus)


def _same_tense(one: Reading, other: Reading) -> bool:
    auxiliaries = {one.auxiliary, other.auxiliary}
    same_verb = any(auxiliaries <= forms for forms in (BE, DO, HAVE))
    return one.past == other.past and not (same_verb and len({word in PAST_AUXILIARIES for word in auxiliaries}) > 1)


def _same_roles(one: Reading, other: Reading) -> bool:
    first, second = _shared_links(one, other), _shared_links(other, one)
    gaps = {one.gap, other.gap}
    if one.kind not in _ADVERBIAL and "object" in gaps and len(gaps) > 1:
        return False
    if bool(one.passive) != bool(other.passive):
        return _same_across_voices(*((one, other) if one.passive else (other, one)))
    for key, link in first.items():
        links = {link, second.get(key, link)}
        if len(links) > 1 and ("" not in links or links.intersection(_DIRECTED)):
            return False
    return _modifiers(one, first) == _modifiers(other, second) and not _exchanged(first, second)


def _shared_links(reading: Reading, other: Reading) -> dict[str, str]:
    """The terms that both have, in this one's order and with its links. Synonyms take one name."""
    theirs, links = keys(other), dict[str, str]()
    for term in reading.terms:
        twins = {term.key} if term.key in theirs else with_synonyms(frozenset({term.key})) & (theirs - keys(reading))
        if twins:
            links.setdefault(min(term.key, *twins), term.link)
    return links


def _modifiers(reading: Reading, shared: dict[str, str]) -> set[tuple[str, str]]:
    """Each pivot with the term that it stands before, since "not" and "largest" mean little on their own."""
    terms = [term for term in reading.terms if term.key in shared]
    return {(term.key, after.key) for term, after in pairwise(terms) if term.sort is Sort.PIVOT and not after.link}


def _exchanged(first: dict[str, str], second: dict[str, str]) -> bool:
    """Moving a phrase is a rewording. Two terms that trade places, around a third or side by side, are not."""
    place = {key: index for index, key in enumerate(second)}
    order = [key for key in first if key in place]
    for index, middle in enumerate(order):
        if any(place[key] > place[middle] for key in order[:index]) and any(
            place[key] < place[middle] for key in order[index:]
        ):
            return True
    return any(
        place[left] > place[right]
        and (first[left], first[right]) == (second[right], second[left])
        and (first[left] != first[right] or place[left] == place[right] + 1)
        for left, right in combinations(order, 2)
    )


def _same_across_voices(passive: Reading, active: Reading) -> bool:
    """What stands before the passive verb must follow the active one, and the agent must precede it."""
    links, order = _shared_links(passive, active), _shared_links(active, passive)
    verb = next((key for key in links if key in with_synonyms(frozenset({passive.passive}))), None)
    if verb not in order:
        return not _exchanged(links, order)
    before_passive, before_active = (set(list(terms)[: list(terms).index(verb)]) for terms in (links, order))
    agents = {key for key, link in links.items() if link == "by"}
    if any(link != order.get(key) for key, link in links.items() if link in ("to", "from")):
        return False
    if agents:
        return bool(agents & before_active) and all(links[key] for key in before_active & before_passive)
    return verb in TWO_WAY_VERBS or not before_passive or bool(before_passive - before_active)
