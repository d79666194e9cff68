"""The second guarantee is that an answer serves nobody else if it repeats what only its first asker supplied.

Nothing here is an estimate, so no confidence and no judge overrides it.
"""

from collections.abc import Callable, Iterable

from groundedcache.answers.gates.citations import without_marks
from groundedcache.answers.gates.runner import Gate, Trial
from groundedcache.answers.gates.scorer import fitted
from groundedcache.domain.digest import digest
from groundedcache.domain.entry import Echo, Entry
from groundedcache.domain.query import Query
from groundedcache.domain.verdict import Check, Reason
from groundedcache.text.lang.retyping import bare
from groundedcache.text.lang.terms import folded, term_set, terms

TELLING, RARE = 9.0, 12.0
"""A word is telling from this surprisal on, which leaves only a language's commonest few. A chunk has so many ordinary
words that any answer shares some by chance, so there the second holds for a word in lower case, which is no name."""
_LEAST_STEM, _LONGEST_ENDING, _LEAST_ROOT = 3, 3, 7


class Impersonal(Gate):
    name = Reason.PERSONAL_ANSWER

    def check(self, trial: Trial) -> Check:
        old, new = trial.entry.query, trial.query
        # A retyped question lacks only courtesy, which is nobody's own.
        given = {TELLING: set() if trial.retyped else {old.question}, RARE: _shown(old) - _shown(new)}
        if any(texts and borrows(trial.answer, texts, new, trial.reader.surprisal, at) for at, texts in given.items()):
            return self.ruled(False, "the answer repeats a word or a number that only its own request had")
        return self.ruled(True)


def borrows(
    answer: str,
    texts: Iterable[str],
    query: Query,
    surprisal: Callable[[str], float],
    in_lower_case: float = RARE,
) -> bool:
    """An answer borrows if it has a telling word or a number that these texts have and the query lacks."""
    answer, supplied = without_marks(answer), _supplied(query)
    left = _repeated(answer, frozenset().union(*map(term_set, texts)) - supplied) - supplied
    said = (word for word in terms(answer) if folded(word) in left) if left else ()
    return any(word.isdigit() or surprisal(word) >= (in_lower_case if word.islower() else TELLING) for word in said)


def say_the_same(one: str, other: str, answer: str, surprisal: Callable[[str], float]) -> bool:
    """Neither question may have a number, or a telling word that is not idle, which the other and the answer lack."""
    pairs, known = ((bare(one), bare(other)), (bare(other), bare(one))), " ".join([answer, *fitted().idle])
    return not any(borrows(own, [own], Query(f"{theirs} {known}"), surprisal, TELLING) for own, theirs in pairs)


def echo_of(answer: str, query: Query) -> Echo:
    """An entry keeps this much of its request's ignored text."""
    if not query.ignored:
        return Echo()
    return Echo(digest(query.ignored), tuple(sorted(_echoed(answer, term_set(query.ignored), query))))


def repeats_ignored_text(entry: Entry, query: Query) -> bool:
    """The answer has a word of its first asker's ignored text that this request's ignored text lacks."""
    if entry.echo and (not entry.echo.words or entry.echo.digest == digest(query.ignored)):
        return False
    if entry.echo:
        return not term_set(query.ignored).issuperset(entry.echo.words)
    return bool(query.ignored) and not term_set(query.ignored) >= _echoed(entry.answer, term_set(entry.answer), query)


def _echoed(answer: str, ignored: frozenset[str], query: Query) -> set[str]:
    """The evidence excuses a number or a word in lower case. It excuses no name: it may mention a namesake."""
    answer = without_marks(answer)
    if not (repeated := _repeated(answer, ignored)):
        return repeated
    supplied = _supplied(query)
    said = ((word, folded(word)) for word in terms(answer) if len(word) > 1 or not word.isascii() or word.isdigit())
    return {
        key for word, key in said if key in repeated and not (key in supplied and (word.isdigit() or word.islower()))
    }


def _supplied(query: Query) -> frozenset[str]:
    return term_set(query.question).union(*map(term_set, _shown(query)))


def _shown(query: Query) -> set[str]:
    """The model is shown each chunk's text, and all that is said of it. A chunk's number does not count."""
    labels = {chunk.label for chunk in query.evidence if not chunk.label.isdigit()}
    return labels.union(*((chunk.whole, chunk.source, chunk.version) for chunk in query.evidence))


def _repeated(answer: str, given: frozenset[str]) -> set[str]:
    """A term of the answer is repeated if it is among those given, or is one of them with another ending or opening."""
    starts: dict[str, list[str]] = {}
    for word in given:
        starts.setdefault(word[:_LEAST_STEM], []).append(word)
    roots = {word[-_LEAST_ROOT:] for word in given if len(word) >= _LEAST_ROOT and word.isalpha()}
    said = term_set(answer) if given else ()
    alike = (one for one in said if one[:_LEAST_STEM] in starts)
    akin = {one for one in alike if any(_akin(one, word) for word in starts[one[:_LEAST_STEM]])}
    return akin.union(one for one in said if one[-_LEAST_ROOT:] in roots) if roots else akin


def _akin(one: str, other: str) -> bool:
    if one == other or one.isdigit():
        return one == other
    if min(len(one), len(other)) == _LEAST_STEM and abs(len(one) - len(other)) > 1:
        return False  # Three letters begin too many words.
    shared = max(min(len(one), len(other)) - 1, max(len(one), len(other)) - _LONGEST_ENDING)
    return one[: min(shared, _LEAST_ROOT)] == other[: min(shared, _LEAST_ROOT)]
