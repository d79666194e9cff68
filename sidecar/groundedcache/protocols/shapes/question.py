"""The question, in a text that also holds the evidence."""

import re
from typing import NamedTuple

from groundedcache.protocols.shapes.passage import Region

_LABELS = r"(?:(?:User )?(?:[Qq]uestion|[Qq]uery)|QUESTION|Human|質問)[:：] ?"
QUESTION_LABEL = re.compile(rf"(?:^|\n)[ \t]{{0,32}}+(?:{_LABELS}|<(user_query|question|query)>\n?)")
ANSWER_CUE = re.compile(r"\n[ \t]{0,32}+(?:(?:Helpful )?Answer|ANSWER|Assistant|回答)[:：]\s{0,64}+\Z")

_HISTORY_END = "</histories>"
_CONTEXT_LABEL = re.compile(r"\n[ \t]{0,32}+(?:[A-Z][a-z]{1,16}+:\s{0,128}+)?(?:<\w{1,16}+>\s{0,64}+)?\Z")


class Question(NamedTuple):
    start: int
    end: int
    ambiguous: bool = False


def find_question(text: str, region: Region) -> Question | None:
    """After a label if there is one, else the text that follows the evidence, else the text before it."""
    after = max(region.closed, text.rfind(_HISTORY_END, region.closed) + len(_HISTORY_END) * (_HISTORY_END in text))
    cue = ANSWER_CUE.search(text, region.end)
    last = cue.start() if cue else len(text)
    lead_in = _CONTEXT_LABEL.search(text, max(0, region.start - 256), region.start)
    first = lead_in.start() if lead_in else text.rfind("<", 0, region.start) if region.closed > region.end else -1
    first = first if first >= 0 else region.start

    # A label starts with a newline, which may be the last character of the closing marker.
    search_from = region.end if after == region.closed else after
    if labelled := _labelled(text, search_from, last) or _labelled(text, 0, first):
        return labelled
    before, following = text[:first], text[after:last]
    if following.strip() and (asks(following) or not asks(before)):
        return Question(after + len(following) - len(following.lstrip("\n")), last)
    return Question(0, len(before.rstrip("\n"))) if before.strip() else None


def asks(text: str) -> bool:
    return "?" in text or "？" in text


def _labelled(text: str, start: int, end: int) -> Question | None:
    if not (label := QUESTION_LABEL.search(text, start, end)):
        return None
    ambiguous = bool(QUESTION_LABEL.search(text, label.end(), end))
    if label[1] and (close := text.find(f"</{label[1]}>", label.end(), end)) >= 0:
        ambiguous = ambiguous or text.count(f"</{label[1]}>", close) > 1
        end = close - (text[close - 1] == "\n" and close > label.end())
    return Question(label.end(), end, ambiguous)
