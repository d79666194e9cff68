"""These rules find the question in a text that also holds the evidence."""

import re
from typing import NamedTuple

from groundedcache.protocols.shapes.passages import Region

_LABELS = r"(?:(?:User |Answer (?:the|this) (?:\w{1,16}+ )??)?(?:[Qq]uestion|[Qq]uery)|QUESTION|Human|質問)[:：][ \n]?"
_LABEL = rf"[ \t]{{0,32}}+(?:{_LABELS}|<(user_query|question|query)>\n?)"
QUESTION_LABEL = re.compile(rf"(?:^|\n){_LABEL}")
_LATER_LABEL = re.compile(rf"\n{_LABEL}")
ANSWER_CUE = re.compile(r"\n\n?[ \t]{0,32}+(?:(?:Helpful )?Answer|ANSWER|Assistant|回答)[:：]\s{0,64}+\Z")
INSTRUCTION = re.compile(
    r"\n[ \t#*-]{0,32}+(?:(?:Please |Always |Only |Now )?(?:[Aa]nswer|[Rr]eply|[Rr]espond|[Cc]ite|[Ss]peak)\b"
    r"|Be (?:brief|concise)|Keep (?:the|your) answer|Translate\b"
    r"|You (?:are|must|should)\b|Your (?:answer|reply|response|task)|If you (?:don't|do not) know"
    r"|(?:Instructions?|Rules|Guidelines|IMPORTANT)\b|(?:Based on|Given|Using|Use) (?:only )?(?:the|this|these) "
    r"(?:above|context|documents|sources|information))"
)

_HISTORY_END = "</histories>"
_LEAD_IN = re.compile(r"(?:(?:^|\n)[ \t]{0,32}+[A-Z][a-z]{1,16}+:|\n-{3,32}+)?\s{0,64}+(?:<\w{1,16}+>\s{0,64}+)?\Z")


class QuestionSpan(NamedTuple):
    start: int
    end: int
    labelled: bool = False
    ambiguous: bool = False


def find_question(text: str, region: Region) -> QuestionSpan | None:
    """The question follows a label if there is one. Else it is the text after the evidence, or else before it."""
    cue = ANSWER_CUE.search(text, region.end)
    last = cue.start() if cue else len(text)
    history = text.rfind(_HISTORY_END, region.closed)
    after = history + len(_HISTORY_END) if history >= 0 else region.closed
    # A label may be the closing marker itself.
    if labelled := _labelled(text, after if history >= 0 else region.end, last):
        return labelled
    first = _lead_in(text, region)
    if labelled := _labelled(text, 0, first):
        return labelled
    before, following = text[:first], text[after:last]
    if following.strip() and (asks(following) or not asks(before)):
        # If it reads as an instruction, the real question may be the text before the evidence.
        unsure = bool(before.strip() and not asks(following) and INSTRUCTION.match(f"\n{following.lstrip()}"))
        return QuestionSpan(after + len(following) - len(following.lstrip("\n")), last, ambiguous=unsure)
    return QuestionSpan(0, first) if before.strip() else None


def find_label(text: str, start: int, end: int) -> re.Match[str] | None:
    """It finds the first QUESTION_LABEL, by a pattern whose fixed first character makes the search far faster."""
    return QUESTION_LABEL.match(text, start, end) or _LATER_LABEL.search(text, start, end)


def asks(text: str) -> bool:
    return "?" in text or "？" in text


def _lead_in(text: str, region: Region) -> int:
    """The label, rule or tag that introduces the evidence starts here."""
    lead_in = _LEAD_IN.search(text, max(0, region.start - 256), region.start)
    return lead_in.start() if lead_in else region.start


def _labelled(text: str, start: int, end: int) -> QuestionSpan | None:
    if not (label := find_label(text, start, end)):
        return None
    ambiguous = bool(find_label(text, label.end(), end))
    if label[1] and (close := text.find(f"</{label[1]}>", label.end(), end)) >= 0:
        ambiguous = ambiguous or text.count(f"</{label[1]}>", close) > 1
        end = close - (text[close - 1] == "\n" and close > label.end())
    return QuestionSpan(label.end(), end, labelled=True, ambiguous=ambiguous)
