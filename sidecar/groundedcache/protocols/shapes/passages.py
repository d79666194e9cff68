"""A passage is a chunk as the caller wrote it, with the frame that the chunk's fields were set in.

Where nothing but white space parts the passages, each paragraph also inherits the titles that it stands under.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from groundedcache.domain.digest import digest
from groundedcache.domain.query import Chunk

SOURCE_KEYS = ("source", "source_id", "source-id", "doc_id", "document_id", "resource-id")
VERSION_KEYS = ("version", "source_version", "source-version", "revision", "etag")
NAME_KEYS = ("file_path", "file_name", "filename", "url", "name")
"""These stay in the heading, and name the source when nothing else does."""

BARE = ("", "text", "")

_ANY_SOURCE_KEYS = SOURCE_KEYS + NAME_KEYS
_MID_SENTENCE = re.compile(r"(?:[A-Za-z,] ?|[`\"'(“「])\Z")
_FIELD = re.compile(r"^(?:├── )?([\w.-]{1,64}+): (.++)$", re.MULTILINE)
# A heading; or a short line that is no sentence: bold, `Key: value`, a lead-in or plain. The groups give its kind.
_TITLE = re.compile(
    r"(#{1,6}+)\s.*|(<h[1-6]).*|(?=.{1,120}+$)"
    r"(?:(\*\*).+\*\*:?|(?:([\w .-]{1,64}+)[:：].+|.+([:：])|[\w\[【].*)(?<![.!?。！？]))"
)
_UNDERLINED = re.compile(r"^(.++)\n={3,}+$", re.MULTILINE)
MAX_TITLES = 2048
"""More characters of titles than this are carried as their digest, since every paragraph gets a copy."""


class Passage(NamedTuple):
    chunk: Chunk
    frame: Any
    """This is JSON. In a text, it is literal pieces that alternate with the names of the chunk's fields.

    Each `title` is the next line of the heading, and `heading` is all that is left of it. `heading KEY` is that with
    the version put back after that key. `ignored` is what a template says means nothing.
    """
    above: str = ""
    """It stands under these titles of earlier passages, each after "> ". They join the chunk's heading."""
    ignored: tuple[str, ...] = ()
    """These texts stood in the frame's `ignored` holes."""


class Region(NamedTuple):
    """A region is the evidence inside one text."""

    shape: str
    start: int
    end: int
    passages: list[Passage]
    gaps: list[str]
    """These stand between the passages. There is only one if they are all the same."""
    closed: int
    """The text goes on here, after any closing marker."""
    ambiguous: bool = False
    """A marker also occurs in the question or a passage, so the text can be read in more than one way."""
    open_ended: bool = False
    """No marker closes it, so its last passage may really be something else."""
    loose: bool = False
    """Only white space parts the passages, so each may stand under the titles of those before it."""


def layout(passages: Sequence[Passage]) -> Any:
    """The frames take a form that does not depend on how many passages there are, if that loses nothing.

    It loses nothing when the fields that a chunk has are enough to tell its frame.
    """
    frames: dict[int, Any] = {}
    for chunk, frame, *_ in passages:
        kind = bool(chunk.label) + 2 * bool(chunk.version) + 4 * bool(chunk.heading) + 8 * _own_source(chunk)
        if frames.setdefault(kind, frame) != frame:
            return {"each": [passage.frame for passage in passages]}
    # A passage's further paragraphs are text alone, and one retrieval may bring some where the next does not.
    text_alone = frames.pop(0, BARE)
    first = next(iter(frames.values()), None)
    if len(frames) < 2 or all(frame == first for frame in frames.values()):
        return {"text_alone": text_alone, "others": first}
    return {"text_alone": text_alone, "by_fields": sorted(frames.items())}


def in_sentence(text: str, at: int) -> bool:
    """A tag that follows a word or an opening quote on its line is only being talked about."""
    return bool(_MID_SENTENCE.search(text, max(0, at - 2), at))


def source_named_by(label: str) -> str:
    """An id names a document, unless it is a number: those are positions in the prompt."""
    return "" if label.isdigit() else label


def described(text: str, heading: str, label: str = "") -> tuple[Chunk, str]:
    """The chunk stands under lines such as `source: terms.md`. With it comes the key of the line that gave a version.

    The version's value is taken out of the heading, so that a new version of the same text is the same chunk.
    """
    if not heading:
        return Chunk(text, label), ""
    fields = {match[1].lower(): match for match in _FIELD.finditer(heading, 0, 4096)}
    named, version = (next(filter(None, map(fields.get, keys)), None) for keys in (_ANY_SOURCE_KEYS, VERSION_KEYS))
    source = named[2] if named else ""
    if version is None or heading.count(f"{version[1]}: ") > 1:
        return Chunk(text, label, source, "", heading), ""
    return Chunk(text, label, source, version[2], heading[: version.start(2)] + heading[version.end(2) :]), version[1]


def _own_source(chunk: Chunk) -> bool:
    return bool(chunk.source) and chunk.source != chunk.label


def is_title(paragraph: str) -> bool:
    """A title is one line that only introduces the next paragraph."""
    return (paragraph.startswith("#") or paragraph.endswith((":", "：", "**"))) and "\n" not in paragraph


def under_titles(passages: list[Passage]) -> Iterator[Passage]:
    """Each paragraph is told the titles above it. A title lasts until the next of its kind or the next document.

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
