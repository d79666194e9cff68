"""Sentence boundaries, in time linear in the text."""

import re

_END = re.compile(r"""[.!?]["'”’)\]]{0,3}(?:\[\d{1,3}\]){0,8}[ \t]+|[。！？]+[」』）]{0,3}|\n+""")
_ABBREVIATION = re.compile(
    r"(?:^|[\s(.])(?:[A-Z]|Mr|Mrs|Ms|Dr|Prof|St|Mt|Jr|Sr|Gen|Rev|No|Fig|vs|v|cf|c|ca|e\.g|i\.e|approx)$"
)


def sentences(text: str) -> list[str]:
    """Splits after sentence punctuation and at line ends. Joining the pieces gives the text back."""
    pieces, start = [], 0
    for end in _END.finditer(text):
        if not _continues(text, end):
            pieces.append(text[start : end.end()])
            start = end.end()
    return [*pieces, text[start:]] if start < len(text) else pieces


def _continues(text: str, end: re.Match[str]) -> bool:
    following = text[end.end() : end.end() + 1]
    if following == "\n":
        return True
    if end[0][0] != ".":
        return False
    return following.islower() or bool(_ABBREVIATION.search(text[max(0, end.start() - 8) : end.start()]))
