"""These functions find the ends of sentences, in time linear in the text.

The libraries for this need a trained model (Punkt, spaCy) or give no bound on their time (pySBD).
"""

import re
from itertools import accumulate, pairwise

_END = re.compile(r"""[.!?]["'”’)\]]{0,3}(?:\[\d{1,3}\]){0,8}[ \t]+|[。！？]+[」』）]{0,3}|\n+""")
_ABBREVIATION = re.compile(
    r"(?:^|[\s(.])(?:[A-Z]|Mr|Mrs|Ms|Dr|Prof|St|Mt|Jr|Sr|Gen|Rev|No|Fig|vs|v|cf|c|ca|e\.g|i\.e|approx)$"
)
_LINE_ENDS = (".", "!", "?", ":", "。", "！", "？", '."', ".)", ".”")


def sentences(text: str) -> list[str]:
    """A text is split after sentence punctuation and at line ends. Joining the pieces gives the text back."""
    pieces, start = [], 0
    for end in _END.finditer(text):
        if not _continues(text, end):
            pieces.append(text[start : end.end()])
            start = end.end()
    return [*pieces, text[start:]] if start < len(text) else pieces


def wrapped_sentences(text: str) -> list[str]:
    """A paragraph is split as by `sentences`, but not at a line end that only wraps a sentence."""
    lines, is_prose = text.split("\n"), text.rstrip().endswith(_LINE_ENDS)
    ends = [" " if _wraps(line, following, is_prose) else "\n" for line, following in pairwise(lines)]
    unwrapped = "".join(line + end for line, end in zip(lines, [*ends, ""], strict=True))
    return [text[start:end] for start, end in pairwise(accumulate(map(len, sentences(unwrapped)), initial=0))]


def _wraps(line: str, following: str, is_prose: bool) -> bool:
    if line.endswith(_LINE_ENDS):
        return False
    if is_prose:
        return len(line) >= (40 if line.isascii() else 20) or following.lstrip()[:1].islower()
    return line.count(" ") >= 6 and following.lstrip()[:1].islower()


def _continues(text: str, end: re.Match[str]) -> bool:
    following = text[end.end() : end.end() + 1]
    if following == "\n":
        return True
    if end[0][0] != ".":
        return False
    return following.islower() or bool(_ABBREVIATION.search(text[max(0, end.start() - 8) : end.start()]))
