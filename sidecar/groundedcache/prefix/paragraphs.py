"""A document's paragraphs, lists and tables, and how likely each is to be asked about in plain words.

Likelihoods here and in restore are logarithms of odds, in thousandths, so that they add up in whole numbers.
"""

import re
from collections.abc import Sequence
from itertools import groupby

from groundedcache.prefix.outline import Gap, Outline, Role
from groundedcache.text.markdown import title

_MARKUP = re.compile(r"https?://[!-~]+|[`*=~#|_]+|[-+^]{3,}")
_LONGEST_TITLES, _LONGEST_TEXT = 150, 1500
_LONGEST = 1200
_PLAIN_WORD = re.compile(r"(?<![^ \n])[A-Za-z\x80-\U0010ffff][a-z'\x80-\U0010ffff]*+[,.:;?!]?(?![^ \n])")
_FULL_LENGTH = 150
"""Characters. A shorter paragraph that is no sentence is most often a label or a line of markup."""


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


def titled(outline: Outline, units: Sequence[int]) -> str:
    """Gives the units' plain text after their last two headings, which often hold its subject."""
    above = [outline.units[at].text for at in outline.path(units[0]) if outline.units[at].role == Role.HEADING]
    titles = " ".join(map(title, above[-2:]))[-_LONGEST_TITLES:]
    return plain(" ".join([titles, *(outline.units[at].text for at in units)]))[:_LONGEST_TEXT]


def plain(text: str) -> str:
    return " ".join(_MARKUP.sub(" ", text).split())


def odds_of(outline: Outline, paragraph: Sequence[int]) -> int:
    """Whole sentences of plain words come before markup, code and labels."""
    text = " ".join(outline.units[at].text for at in paragraph)
    length = sum(outline.lengths[at] for at in paragraph)
    in_words = sum(len(word) + 1 for word in _PLAIN_WORD.findall(text))
    shortfall = log(_FULL_LENGTH) - log(min(length, _FULL_LENGTH))
    return 1800 * in_words // (length + 20) - shortfall * (1 if text.endswith((".", "!", "。")) else 3)


def price_of(characters: int) -> int:
    """Gives what room costs: a text that is twice as long must be about half as likely again."""
    return 6 * log(characters + 40) // 10


def log(number: int) -> int:
    """Gives the natural logarithm in thousandths, to within a twentieth."""
    return 433 * ((number**16).bit_length() - 1) // 10
