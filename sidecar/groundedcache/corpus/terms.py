"""Matching by words, which tells apart what embeddings blur: years, part numbers and names."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_TERM = re.compile(rf"(?=([{_UNSPACED}]{{2}}))|([^\W{_UNSPACED}]+|(?<![{_UNSPACED}])[{_UNSPACED}])")
_MAX_TERMS = 32


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def overlap(question: str, texts: Sequence[str]) -> NDArray[np.float64]:
    """For each folded text, the share of the question's terms that it holds, the rare ones counting most."""
    terms = list(dict.fromkeys(pair or word for pair, word in _TERM.findall(fold(question[-2048:]))))[-_MAX_TERMS:]
    held = np.array([_holders(term, texts) for term in terms], float).reshape(len(terms), len(texts))
    rarity = np.log((len(texts) + 1) / (held.sum(axis=1) + 0.5))
    return np.asarray(rarity @ held / (rarity.sum() or 1.0))


def _holders(term: str, texts: Sequence[str]) -> list[bool]:
    """A word may have grown an ending, but a number must be whole."""
    if not term.isdigit():
        return [term in text for text in texts]
    whole = re.compile(rf"(?<!\d){term}(?!\d)")
    return [term in text and bool(whole.search(text)) for text in texts]
