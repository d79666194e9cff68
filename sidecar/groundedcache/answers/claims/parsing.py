"""A text is cut into claims, without its markup, its citation marks and a chat model's remarks about itself."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from groundedcache.answers.claims.figures import TIME_UNITS, Figure, figures, standardised
from groundedcache.text.lang.detect import may_be_english
from groundedcache.text.lang.words import content_words, numbers
from groundedcache.text.sentences import sentences

MAX_CHARACTERS = 20_000
_MAX_CLAIMS = 200
_MAX_CLAIM_CHARACTERS = 600

_SOURCE = r"(?:source|document|passage|context|excerpt|text|information)s?"
_MARKUP = re.compile(
    r"^[ \t>]{0,8}(?:[-*+•]|#{1,6}|\d{1,2}[.)]) |\*{1,3}|`{1,3}|(?<=\])\([^)\s]{1,300}\)"
    rf"| ?[\[【](?:\^|{_SOURCE} ?|doc ?)?\d{{1,3}}(?:[,-] ?\d{{1,3}}){{0,8}}[\]】]| ?\({_SOURCE}:? \d{{1,3}}\)"
    rf"|\b(?:according to|based on) (?:\w{{1,12}} ){{0,2}}{_SOURCE}(?: \d{{1,3}}| provided)?,"
    r"|\b(?:source|document|passage) \d{1,3}\b",
    re.I | re.M,
)
_VERDICT = re.compile(r"\W*(?:(yes|はい|sí|ja|oui|sim)|no|いいえ|nein|non|não)\s*(?:[,.!:;、。—–]|- |$)\s*", re.I)
_NOT = r"(?:\b(?:not|no|cannot|unable)\b|n't\b)"
_ABSTENTION = re.compile(
    rf"\b(?:I|{_SOURCE})\b[^.,]{{0,30}}{_NOT}[^.,]{{0,20}}"
    r"\b(?:say|know|mention|specif|state|contain|provide|find|answer|cover|information)"
    r"|\bno (?:information|mention)\b|\bnot (?:mentioned|specified|stated)(?: in\b|\W*$)"
    r"|(?:記載|情報)[^。]{0,6}ません|[わ分]かりません",
    re.I,
)
_COURTESY = re.compile(
    r"\W*(?:(?:sure|certainly|of course|\w+ question|thank)[^.,!]{0,30}[.!]\s*$"
    r"|(?:I )?hope (?:this|that)\b|.{0,80}\b(?:let (?:me|us) know|feel free to|happy to help)\b)",
    re.I,
)
_DENIAL = re.compile(
    r"(?:\b(?:not(?! only)|no|never|none|cannot|neither|nor|nicht|kein\w{0,2}|pas|não|niet|не)\b|n't\b)"
    r'(?=((?:(?! but | and )[^,;:()"])*))|([^、。]{1,30})(?:ません|ない|なかった)',
    re.I,
)
_CONTRACTED = re.compile(r"\b(?:can't|cannot|won't)\b|n't\b", re.I)
_EXPANDED = {"can't": "can not", "cannot": "can not", "won't": "will not"}
_CLITIC = re.compile(r"'(?:ll|re|ve|d|m)\b")
_CLAUSE = re.compile(r"; |, (?:but|however,?) ")


@dataclass(frozen=True)
class Claim:
    text: str
    words: frozenset[str]
    """These are its content words, without numbers."""
    figures: tuple[Figure, ...]
    denied: frozenset[str]
    """A word of denial governs these words and numbers."""
    terms: frozenset[str]
    """These are its content words and its numbers."""


Claims = Sequence[Claim]


@dataclass(frozen=True)
class ParsedAnswer:
    claims: tuple[Claim, ...]
    verdict: bool | None
    """This is the yes or no that it opens with."""
    abstains: bool
    """It opens by saying that the answer is not known."""


def parse(text: str) -> ParsedAnswer:
    pieces = [piece for piece in _pieces(text) if not _COURTESY.match(piece)]
    verdict = _VERDICT.match(pieces[0]) if pieces else None
    if verdict:
        pieces[0] = pieces[0][verdict.end() :]
    claims = _claims(pieces)
    stated = tuple(claim for claim in claims if not _ABSTENTION.search(claim.text))
    return ParsedAnswer(stated, bool(verdict[1]) if verdict else None, bool(claims) and claims[:1] != stated[:1])


def statements(passage: str) -> tuple[Claim, ...]:
    return _claims(_pieces(passage))


def is_english(*texts: str) -> bool:
    """The English models are of use only on such texts."""
    return may_be_english(" ".join(text[:300] for text in texts))


def _pieces(text: str) -> list[str]:
    text = text[:MAX_CHARACTERS].encode(errors="replace").decode()
    text = _MARKUP.sub("", unicodedata.normalize("NFKC", text)[:MAX_CHARACTERS].replace("’", "'"))
    return [" ".join(clause.split()) for line in sentences(text) for clause in _CLAUSE.split(line) if clause.strip()]


def _claims(pieces: list[str]) -> tuple[Claim, ...]:
    parts = (
        piece[at : at + _MAX_CLAIM_CHARACTERS]
        for piece in pieces
        if not piece.endswith("?")
        for at in range(0, len(piece), _MAX_CLAIM_CHARACTERS)
    )
    return tuple(claim for claim in map(_claim, islice(parts, _MAX_CLAIMS)) if claim.terms)


def _claim(written: str) -> Claim:
    text = standardised(written)
    plain = _CONTRACTED.sub(lambda found: _EXPANDED.get(found[0].lower(), " not"), text)
    terms = frozenset(content_words(_CLITIC.sub("", plain)))
    if given := figures(text):
        # The numbers as written stay, so that a bare "14" is found in "14 days".
        values = " ".join(figure.value for figure in given)
        terms = terms - TIME_UNITS | numbers(frozenset(content_words(f"{written.replace(',', '')} {values}")))
    denied = frozenset(content_words(" ".join(after or before for after, before in _DENIAL.findall(plain))))
    if numbers(denied):
        denied |= numbers(terms - frozenset(content_words(plain)))
    return Claim(text, terms - numbers(terms), given, denied & terms, terms)
