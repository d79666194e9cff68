"""A text of any language is cut into terms, with no dictionary, stemmer or word list.

A term is a run of digits or a word. Scripts that do not part their words with spaces give each Chinese character, and
each pair of neighbouring letters.
"""

import re
import unicodedata

from groundedcache.domain.memo import text_memo

_HAN = "\u3400-\u9fff\uf900-\ufaff"
_SYLLABIC = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc\uac00-\ud7af"
_VOWEL_SIGNS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0981-\u0dff"
UNSPACED = re.compile(f"[{_HAN}{_SYLLABIC}]")
_TERM = re.compile(
    rf"(?=([{_SYLLABIC}]{{2}}))|\d+|[{_HAN}]|(?:[^\W\d_{_HAN}{_SYLLABIC}]|[{_VOWEL_SIGNS}])+",
)


def terms(text: str) -> list[str]:
    """The terms come in order, and in their own case."""
    return [found[1] or found[0] for found in _TERM.finditer(unicodedata.normalize("NFKC", text))]


@text_memo(1024, longest=4000)
def term_set(text: str) -> frozenset[str]:
    """The terms are in lower case. Chunks recur from request to request, so those of ordinary size are remembered."""
    return frozenset(map(folded, set(terms(text))))


def folded(term: str) -> str:
    """A term loses its case and accents, which people often leave out and models put back."""
    if term.isascii() or UNSPACED.match(term):
        return term.lower()
    letters = unicodedata.normalize("NFD", term.casefold())
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
