"""Where nothing but white space parts the passages, each paragraph inherits the titles that it stands under."""

import re
from collections.abc import Iterator

from groundedcache.domain.digest import digest
from groundedcache.protocols.shapes.frames import Passage

# A heading; or a short line that is no sentence: bold, `Key: value`, a lead-in or plain. The groups give its kind.
_TITLE = re.compile(
    r"(#{1,6}+)\s.*|(<h[1-6]).*|(?=.{1,120}+$)"
    r"(?:(\*\*).+\*\*:?|(?:([\w .-]{1,64}+)[:：].+|.+([:：])|[\w\[【].*)(?<![.!?。！？]))"
)
_UNDERLINED = re.compile(r"^(.++)\n={3,}+$", re.MULTILINE)
MAX_TITLES = 2048
"""More characters of titles than this are carried as their digest, since every paragraph gets a copy."""


def is_title(paragraph: str) -> bool:
    """A title is one line that only introduces the next paragraph."""
    return (paragraph.startswith("#") or paragraph.endswith((":", "：", "**"))) and "\n" not in paragraph


def under_titles(passages: list[Passage]) -> Iterator[Passage]:
    """Tells each paragraph the titles above it. A title lasts until the next of its kind or the next document.

    A line wrongly taken for a title costs a miss, and ends no title of another kind.
    """
    above, fenced, plain = dict[str, str](), False, 0
    for chunk, frame, _, ignored in passages:
        if chunk.label or chunk.source:
            above, fenced = {}, False
        inherited, opening = dict(above), True
        if chunk.heading:
            inherited.pop(key := chunk.heading.partition(":")[0], None)
            above[key] = chunk.heading
        written = _UNDERLINED.sub(r"# \1", chunk.text) if "=" in chunk.text else chunk.text
        for line in filter(None, map(str.strip, written.split("\n"))):
            fenced ^= line.startswith(("```", "~~~"))  # A comment in code must not end the heading above the code.
            if not any(map(str.isalnum, line)):
                continue
            title = _TITLE.fullmatch(line) if opening or line[0] == "#" else None
            opening &= bool(title)
            plain = min(plain + 1, 4) if title and not title.lastindex else 0  # A title may have subtitles.
            if title:
                kind = "`" * fenced + (title[title.lastindex] if title.lastindex else "-" * plain)
                for ended in (kind + "#" * deeper for deeper in range(6 if "#" in kind else 1)):
                    above.pop(ended, None)
                    if opening:
                        inherited.pop(ended, None)
                above[kind] = line
        titles = "> " + "\n".join(inherited.values()).replace("\n", "\n> ") if inherited else ""
        yield Passage(chunk, frame, titles, ignored)
        if above and sum(map(len, above.values())) > MAX_TITLES:
            above = {"digest:": digest(*above.values())}
