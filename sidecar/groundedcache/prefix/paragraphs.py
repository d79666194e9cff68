"""Cuts documents into paragraphs, and judges without any question how likely their text is to be asked about.

Likelihoods here and in restore are logarithms of odds, in thousandths, so that they add up in whole numbers.
"""

import re
from collections.abc import Sequence
from itertools import groupby

from groundedcache.prefix.outline import Gap, Outline, Role
from groundedcache.text.lang.frozen import BACK_MATTER
from groundedcache.text.markdown import title

_MARKUP = re.compile(r"https?://[!-~]+|[`*=~#|_]+|[-+^]{3,}")
_LONGEST_TITLES, _LONGEST_TEXT = 150, 1500
_LONGEST = 1200
_PLAIN_WORD = re.compile(r"(?<![^ \n])[A-Za-z\x80-\U0010ffff][a-z'\x80-\U0010ffff]*+[,.:;?!]?(?![^ \n])")
_FACT = re.compile(r"(?<=[a-z,] )[A-Z]|(?<![0-9])[0-9]|[「『]")
_LINKS = re.compile(r"https?://[^\s)]++|\]\([^()\s]*+\)|<[^<>]*+>")
_NAVIGATION = re.compile(r"[\W\d]{0,12}\[[^\[\]]*+\]\(#")
_LONGEST_LEAD = 8000
_FULL_LENGTH = 150
"""A paragraph of fewer characters that is no sentence is most often a label or a line of markup."""


def paragraph_numbers(outline: Outline) -> list[int]:
    """Numbers each unit's paragraph. A heading counts with what follows it closely, and a long paragraph is cut."""
    numbers, number, length = [], 0, 0
    for unit in outline.units:
        if unit.gap == Gap.PARAGRAPH or unit.role <= Role.HEADING or length > _LONGEST:
            number, length = number + 1, 0
        length += len(unit.text)
        numbers.append(number)
    return numbers


def paragraphs_of(outline: Outline) -> list[list[int]]:
    """Gives the units of each paragraph, without the headings."""
    body = (at for at, unit in enumerate(outline.units) if unit.role > Role.HEADING)
    return [list(units) for _, units in groupby(body, paragraph_numbers(outline).__getitem__)]


def titled(outline: Outline, units: Sequence[int], *, bare: bool = False) -> str:
    """Gives the units' plain text. Unless it is `bare`, their last two headings come first, to name its subject."""
    above = [outline.units[at].text for at in outline.path(units[0]) if outline.units[at].role == Role.HEADING]
    titles = "" if bare else " ".join(map(title, above[-2:]))[-_LONGEST_TITLES:]
    return plain(" ".join([titles, *(outline.units[at].text for at in units)]))[:_LONGEST_TEXT]


def plain(text: str) -> str:
    return " ".join(_MARKUP.sub(" ", text).split())


def odds_of(outline: Outline, paragraph: Sequence[int]) -> int:
    """Whole sentences of plain words come before markup, code and labels."""
    text = " ".join(outline.units[at].text for at in paragraph)
    length = outline.length(paragraph)
    in_words = sum(len(word) + 1 for word in _PLAIN_WORD.findall(text))
    shortfall = log(_FULL_LENGTH) - log(min(length, _FULL_LENGTH))
    return 1800 * in_words // (length + 20) - shortfall * (1 if text.endswith((".", "!", "。")) else 3)


def salience(outline: Outline) -> list[int]:
    """Gives each unit a positive score, about 100 for an ordinary sentence and up to ten times that in a lead.

    Writers put what matters first. Names and numbers are asked about more, and links and back matter hardly at all.
    """
    scores: list[int] = []
    back_matter: set[int] = set()
    in_article = in_section = in_paragraph = 0
    is_lead = True
    for at, unit in enumerate(outline.units):
        if unit.role <= Role.HEADING:
            is_lead = unit.depth <= 1 or in_article == 0
            in_article, in_section = 0 if is_lead else in_article, 0
            if outline.parents[at] in back_matter or title(unit.text).casefold() in BACK_MATTER:
                back_matter.add(at)
            scores.append(50)
            continue
        if unit.role == Role.METADATA or (unit.role != Role.TEXT and _NAVIGATION.match(unit.text)):
            scores.append(10)
            continue
        in_paragraph = 0 if unit.gap >= Gap.LINE else in_paragraph + 1
        score = (
            60
            + (700 if is_lead else 150) * 1500 // (1500 + in_article)
            + (80 if is_lead and in_article < _LONGEST_LEAD else 0)
            + 70 * 300 // (300 + in_section)
            + (40 // (1 + in_paragraph) if unit.role == Role.TEXT else 10)
            + min(50, 1200 * len(_FACT.findall(unit.text)) // (len(unit.text) + 60))
        )
        words = len(_LINKS.sub("", unit.text))
        score = score * words // (len(unit.text) + 1) // (8 if outline.sections[at] in back_matter else 1)
        scores.append(max(1, score))
        size = outline.weights[at] * 2 // 5 // (1 if unit.role == Role.TEXT else 3)
        in_article, in_section = in_article + size, in_section + size
    return scores


def price_of(characters: int) -> int:
    """Gives what room costs: a text that is twice as long must be about half as likely again."""
    return 6 * log(characters + 40) // 10


def log(number: int) -> int:
    """Gives the natural logarithm in thousandths, to within a twentieth."""
    return 433 * ((number**16).bit_length() - 1) // 10
