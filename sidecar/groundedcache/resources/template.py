"""An item of `spec.evidence.templates` is an app's prompt, with placeholders where its text varies."""

import re
from typing import Annotated

from pydantic import Field

from groundedcache.resources.spec import Rule, Spec

ROLES = ("prompt", "system", "user", "history", "tool")
"""These fields hold a pattern for a text of the request."""

LONGEST_PATTERN = 8192
LONGEST_CHUNK = 1024

# These are read by Python and by the API server's RE2 alike, and hold no backslash, which CEL would have to escape.
_NAME = "[a-z_]+(?::json)?|[.]{3}|either:[^{}]+"
PLACEHOLDER = re.compile(f"[{{][{{]({_NAME})[}}][}}]|[{{]({_NAME})[}}]")
"""Group 2 is its name. In double braces it is plain text, and group 1."""
_ANYWHERE = ("ignore", "line", "space", "part")
_IN_PROMPT = ("chunks", "question", "question:json", "sources", "clock", "...", *_ANYWHERE)
_FIELDS = ("text", "title", "source", "version", "id")
_FURTHER = ("headers", "metadata", "fields")
_IN_CHUNK = (*_FIELDS, *(f"{name}:json" for name in _FIELDS), "rank", "score", *_FURTHER, *_ANYWHERE)
_CHUNKS = "(?:^|[^{])[{]chunks[}]"
_TEXT = "[{]text(?::json)?[}]"
_UNBOUNDED = "[{](?:question|sources|[.]{3})[}]"

Pattern = Annotated[str, Field(min_length=1, max_length=LONGEST_PATTERN)]
ChunkPattern = Annotated[str, Field(min_length=1, max_length=LONGEST_CHUNK)]


def _count(field: str, pattern: str) -> str:
    return f"size({field}.findAll('{pattern}'))"


def _placeholders(field: str, names: tuple[str, ...], *, is_list: bool = False) -> Rule:
    """A placeholder that is misspelt, or is the app's own name for it, would be plain text that never matches."""
    either = "|".join(name.replace("...", "[.]{3}") for name in names)
    found, known = "[{][a-z_]+(?::json)?[}]|[{][.]{3}[}]", f"[{{][{{][a-z_:.]+[}}][}}]|[{{](?:{either})[}}]"
    name, value = re.sub("_(.)", lambda letter: letter[1].upper(), field), "each" if is_list else f"self.{field}"
    equal = f"{_count(value, found)} <= {_count(value, known)}"
    shown = " ".join(f"{{{name}}}" for name in names if ":" not in name)
    return Rule(
        f"!has(self.{name}) || " + (f"self.{name}.all(each, {equal})" if is_list else equal),
        lambda spec: all(len(re.findall(found, t)) <= len(re.findall(known, t)) for t in _texts(spec, field)),
        f"{name} has an unknown placeholder: it takes {shown}, and {{{{name}}}} for plain text in braces",
    )


def _texts(spec: "Template", *fields: str) -> list[str]:
    values = [getattr(spec, field) for field in fields]
    return [text for value in values for text in (value if isinstance(value, list) else [value]) if text]


def _in_roles(pattern: str) -> str:
    return " + ".join(f"(has(self.{role}) ? {_count(f'self.{role}', pattern)} : 0)" for role in ROLES)


def _found(spec: "Template", pattern: str) -> int:
    return sum(len(re.findall(pattern, text)) for text in _texts(spec, *ROLES))


class Template(Spec):
    name: str = Field(default="", max_length=63, pattern=r"^[a-z0-9-]*$")
    """What `explain` calls it."""
    prompt: Pattern | None = None
    """A pattern for whichever fits it: the system prompt, the last user message or a tool result."""
    system: Pattern | None = None
    """A pattern for the system prompt: all or part of it, with placeholders such as `{chunks}` and `{clock}`."""
    user: Pattern | None = None
    """A pattern for the last user message, with `{question}` where the user's own words go."""
    history: Pattern | None = None
    """A pattern for a user or assistant message before the last user message."""
    tool: Pattern | None = None
    """A pattern for a tool's result."""
    reminder: Pattern | None = None
    """A pattern for the whole of a text that the app sends as the user's, after the question. It is no question."""
    chunk: ChunkPattern | None = None
    """How one chunk is written, as in `[{rank}] {title}: {text}`. The default is text alone, numbered or not."""
    other_chunks: list[ChunkPattern] = Field(default=[], max_length=4)
    """Other ways in which a chunk is written, such as without its title. They are tried in order, after `chunk`."""
    separator: str | None = Field(default=None, min_length=1, max_length=256)
    """What stands between chunks. The default is a blank line, or for a `chunk` with a frame, a line break too."""
    mention: ChunkPattern | None = None
    """How `{sources}` names one chunk, with `{source}`, `{title}` or `{rank}`. The default is `{source}`."""

    rules = (
        Rule(
            " || ".join(f"has(self.{role})" for role in (*ROLES, "reminder")),
            lambda spec: bool(_texts(spec, *ROLES, "reminder")),
            "one of prompt, system, user, history, tool and reminder is required",
        ),
        *(_placeholders(role, _IN_PROMPT) for role in ROLES),
        _placeholders("reminder", ("...", "line", "space")),
        _placeholders("chunk", _IN_CHUNK),
        _placeholders("other_chunks", _IN_CHUNK, is_list=True),
        _placeholders("separator", ("space", "part")),
        _placeholders("mention", ("source", "title", "rank")),
        Rule(f"{_in_roles(_CHUNKS)} <= 1", lambda spec: _found(spec, _CHUNKS) <= 1, "{chunks} may stand only once"),
        Rule(
            f"!(has(self.chunk) || has(self.separator)) || {_in_roles(_CHUNKS)} > 0",
            lambda spec: not (spec.chunk or spec.separator) or _found(spec, _CHUNKS) > 0,
            "chunk and separator need a pattern with {chunks}, where the chunks go",
        ),
        Rule(
            f"(!has(self.chunk) || {_count('self.chunk', _TEXT)} == 1) && "
            f"(!has(self.otherChunks) || self.otherChunks.all(each, {_count('each', _TEXT)} == 1))",
            lambda spec: all(len(re.findall(_TEXT, text)) == 1 for text in _texts(spec, "chunk", "other_chunks")),
            "a chunk's pattern needs {text} exactly once",
        ),
        Rule(
            f"{_in_roles(_UNBOUNDED * 2)} == 0",
            lambda spec: not _found(spec, _UNBOUNDED * 2),
            "{question}, {sources} and {...} need plain text between them, to tell where one ends",
        ),
    )
