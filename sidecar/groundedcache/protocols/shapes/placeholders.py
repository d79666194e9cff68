"""A template's pattern is read as tokens, and its short placeholders become regular expressions.

Every repeat is bounded and none is tried twice, so a search is linear in the text whatever the pattern.
"""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from groundedcache.resources.template import PLACEHOLDER

PART = "\uffff"
"""It stands between the text parts of a message, when a template reads them as one text. It is no character."""
UNESCAPED = r"(?<![^\\]\\)"
"""It keeps what closes a JSON string from matching inside it."""

_IN_STRING = r'(?:[^"\\]|\\.){0,1024}+'
_JSON_VALUE = rf'(?:"{_IN_STRING}"|[-+.\w]{{1,32}}+)'
_JSON_MEMBER = rf'"\w{{1,64}}+":\s?(?:{_JSON_VALUE}|\[(?:[\s,]{{0,128}}+{_JSON_VALUE}){{0,64}}+\s{{0,128}}+\])'
_SHAPED = {
    "fields": rf"(?:,\s{{0,128}}+{_JSON_MEMBER}){{0,16}}?",
    "space": r"\s{0,128}+",
    "rank": r"[0-9]{1,4}+",
    "score": r"-?[0-9]{0,12}+\.?[0-9]{0,32}+(?<=[0-9])(?:[eE][-+]?[0-9]{1,3}+)?+",
    "metadata": r"[a-z][a-z0-9_]{0,63}+: [^\n]{0,512}+(?:\n[\w .-]{1,64}+: [^\n]{0,512}+){0,32}+",
}
_MOST_HINTS = 8
_IN_LINE = rf"[^\n{PART}]"
_LINES = r"(?:[^\n]{1,2048}+\n){0,32}?"


class Token(NamedTuple):
    name: str
    """The name is empty for fixed text."""
    texts: tuple[str, ...] = ()
    """Fixed text is any one of these."""
    is_json: bool = False


def tokens_of(pattern: str) -> list[Token]:
    tokens: list[Token] = []
    fixed, at = "", 0
    for match in PLACEHOLDER.finditer(pattern):
        fixed += pattern[at : match.start()]
        at, name = match.end(), match[2]
        if name in (None, "part"):
            fixed += PART if name else f"{{{match[1]}}}"
            continue
        name, _, argument = name.partition(":")
        hole = Token("", tuple(argument.split("|"))) if name == "either" else Token(name, (), bool(argument))
        tokens += [*_fixed(fixed), hole]
        fixed = ""
    return [*tokens, *_fixed(fixed + pattern[at:])]


def _fixed(text: str) -> list[Token]:
    return [Token("", (text,))] if text else []


def escaped(text: str) -> str:
    """The result is a pattern for just this text."""
    return PLACEHOLDER.sub(lambda match: f"{{{match[0]}}}", text).replace(PART, "{part}")


def plain(tokens: Sequence[Token]) -> str:
    """Only the fixed text is kept."""
    return "".join(token.texts[0] for token in tokens if token.texts)


def hint(tokens: Sequence[Token]) -> tuple[str, ...]:
    """One of these is in any text that matches, once a newline is put before it. They are far quicker to look for."""
    choices: list[tuple[str, ...]] = [("",)]
    run = [""]
    for token in tokens:
        before = run if len(run) * len(token.texts) <= _MOST_HINTS else [""]
        run = [start + text for start in before for text in token.texts] or [""]
        choices.append(tuple(re.sub(r"\A\n+", "\n", text) for text in run))
    return max(choices, key=strength)


def strength(hints: tuple[str, ...]) -> int:
    return min(len(text.strip()) for text in hints)


def is_loose(token: Token) -> bool:
    """A token is loose if only what follows it tells where it ends."""
    return bool(token.name) and token.name not in _SHAPED and not token.is_json


def expression(tokens: Sequence[Token], *, groups: bool = False, until: str = "") -> str:
    """With `groups`, each placeholder is a group. A last one that is loose runs to `until` or the line's end."""
    opening = plain(tokens[:1])
    # If no value holds the text that opens a match, then no two attempts read the same characters.
    character = f"(?:(?!{re.escape(opening)}){_IN_LINE})" if len(opening) > 1 and "\n" not in opening else _IN_LINE
    written, follower = "", ""
    for token in reversed(tokens):
        if not token.name:
            follower = f"(?:{'|'.join(map(re.escape, token.texts))}){follower}"
            continue
        group = "({})" if groups else "(?:{})"
        if not is_loose(token):
            follower = group.format(_IN_STRING if token.is_json else _SHAPED[token.name]) + follower
            continue
        if token.name == "clock" and not follower:  # Only its time is dropped, so its line may go on and on.
            written = group.format(_IN_LINE + "{0,512}+")
            continue
        follower = follower or f"(?={until + '|' if until else ''}(?!{_IN_LINE}))"
        value = _LINES if token.name == "headers" else character + "{0,512}?"
        written, follower = f"(?>{group.format(value)}{follower}){written}", ""
    return follower + written


def decoded(written: str) -> str | None:
    """The text is the inside of a JSON string, or else the result is None."""
    try:
        return str(json.loads(f'"{written}"'))
    except ValueError:
        return None
