"""Cuts documents, in Markdown or plain text, into sentences, items, rows and blocks of code."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Self

from groundedcache.prefix.outline import Gap, Role, Unit
from groundedcache.prefix.planner import SourceSize
from groundedcache.prefix.sources.kind import AnySource, Restorer, SourceError, folded, is_kept_whole
from groundedcache.resources.prefix import ROUTED, Keep, Match, PrefixSpec, StoredMatch
from groundedcache.text.markdown import Block, blocks, fence, title
from groundedcache.text.sentences import wrapped_sentences

_LONGEST = 1500
"""Only what has more characters is cut inside a sentence or a block of code."""
_SHORTEST = 12
"""A sentence of fewer characters, such as "1." or "Yes.", stays with the next."""
_MOST_EMBEDDED_UNASKED, _MOST_EMBEDDED = 1_000_000, 4_000_000
"""Each sidecar takes about a minute to embed a million characters when it starts."""
_KEEP_MARK = re.compile(r"<!-- {0,4}(/?)groundedcache:keep {0,4}-->")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f\ufffd]")
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_LONGEST_LABEL = 400
"""A line of more characters is not repeated above each thing that it introduces."""
_BODY = 8
"""A section's own text has this depth, below the six levels of heading."""
_DEEPEST_INDENT = 24
_WHOLE_BLOCKS = {"header": Role.TABLE, "row": Role.ROW, "metadata": Role.METADATA}


class DocumentSource(AnySource):
    @classmethod
    def read(cls, spec: PrefixSpec, documents: Mapping[str, str]) -> Self:
        units, keep = [], spec.compression.keep
        for name, text in documents.items():
            _check_text(name, text)
            if body := list(_units(text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))):
                units.append(Unit(name, Role.DOCUMENT, 0, Gap.PARAGRAPH))
                units.extend(_require(body, keep, whole=is_kept_whole(name, keep)))
        if not units:
            cause = f"there is no text in {', '.join(list(documents)[:5])}" if documents else "it has no documents"
            raise SourceError("SourceEmpty", f"the source is empty: {cause}")
        return cls(units)

    def size(self) -> SourceSize:
        return replace(super().size(), is_prose=True)

    def match(self, wanted: Match | None) -> StoredMatch:
        size = sum(self.outline.lengths)
        if wanted == "Meaning" and size > _MOST_EMBEDDED:
            limit = f"restore.match Meaning takes up to {_MOST_EMBEDDED:,}; use Words, or split the source"
            raise SourceError("SourceTooLarge", f"the source has {size:,} characters, and {limit}")
        embeds = wanted == "Meaning" if wanted else size <= _MOST_EMBEDDED_UNASKED
        return "RoutedProse" if embeds else "RoutedWords"

    def restorer(self, match: StoredMatch, routes: Sequence[Sequence[int]], characters: int) -> Restorer:
        # These import the models' runtime, which the operator has no use for.
        from groundedcache.prefix.restore.legacy import EnglishRestorer, SentenceRestorer
        from groundedcache.prefix.restore.routed import RoutedRestorer

        if match in ROUTED:
            return RoutedRestorer(self.outline, routes, characters, match)
        if match == "Sentences":
            return SentenceRestorer(self.outline, routes[0], characters)
        return EnglishRestorer(self.outline, routes[0], characters, embeds=match == "Meaning")


def _check_text(name: str, text: str) -> None:
    if "\0" in text or _SURROGATE.search(text) or len(_CONTROL.findall(text, 0, 65536)) > min(len(text), 65536) / 20:
        raise SourceError("SourceNotText", f"{name} is not text: save it as UTF-8 Markdown or plain text")


def _units(text: str) -> Iterator[Unit]:
    """Gives the units in order. Those between keep marks are required; a mark that is never closed runs to the end."""
    marked, introduced = False, False
    for block in blocks(text):
        for part, mark in _split_at_marks(block):
            if part.text.strip():
                depth = _depth(part, introduced)
                units = list(_block_units(part, depth))
                yield from (unit._replace(required=True) for unit in units) if marked else units
                if part.kind == "heading" or (part.kind == "prose" and depth == _BODY):
                    introduced = part.kind == "prose" and _introduces(units[-1].text)
            marked = marked if mark is None else mark


def _split_at_marks(block: Block) -> Iterator[tuple[Block, bool | None]]:
    """Gives the parts of a block, each with what the mark after it does: open (True) or close (False)."""
    if block.kind == "code" or "groundedcache:keep" not in block.text:
        yield block, None
    elif block.kind in ("prose", "item"):
        parts = _KEEP_MARK.split(block.text)
        marks: list[bool | None] = [not slash for slash in parts[1::2]]
        for text, mark in zip(parts[::2], [*marks, None], strict=True):
            yield block._replace(text=text.lstrip("\n").rstrip()), mark
    else:
        slashes = _KEEP_MARK.findall(block.text)
        yield block._replace(text=""), True if "" in slashes else None
        yield block._replace(text=_KEEP_MARK.sub("", block.text).rstrip()), not slashes[-1] if slashes else None


def _introduces(sentence: str) -> bool:
    return len(sentence) <= _LONGEST_LABEL and sentence.rstrip("*_").endswith((":", "："))


def _depth(block: Block, introduced: bool) -> int:
    """Lists, tables and code hang from a sentence that introduces them, and indented blocks from the item above."""
    if block.kind == "heading":
        return block.level
    if block.kind == "prose" and block.level < 2:
        return _BODY
    indent = min(block.level, _DEEPEST_INDENT) if block.kind != "prose" or introduced or block.level < 5 else 0
    return _BODY + 2 * introduced + 2 * indent + (block.kind == "row")


def _block_units(block: Block, depth: int) -> Iterator[Unit]:
    gap = Gap.PARAGRAPH if block.spaced else Gap.LINE
    if block.kind == "code":
        for text in _code_pieces(block.text):
            yield Unit(text, Role.CODE, depth, gap)
    elif block.kind in _WHOLE_BLOCKS and len(block.text) <= 4 * _LONGEST:
        yield Unit(block.text, _WHOLE_BLOCKS[block.kind], depth, gap)
    elif block.kind == "heading" and len(block.text) <= _LONGEST_LABEL:
        yield Unit(block.text, Role.HEADING, depth, gap)
    elif block.kind == "item" and len(block.text) <= _LONGEST_LABEL:
        yield Unit(block.text, Role.ITEM, depth, gap)
    else:
        first = {"item": Role.ITEM, "heading": Role.HEADING}.get(block.kind, Role.TEXT)
        rest = {"item": depth + 1, "heading": _BODY}.get(block.kind, depth)
        for at, (text, inner_gap) in enumerate(_prose_pieces(block.text)):
            yield Unit(text, Role.TEXT, rest, inner_gap) if at else Unit(text, first, depth, gap)


def _require(units: list[Unit], keep: Keep, *, whole: bool) -> Iterator[Unit]:
    """Marks what `keep` names, with all that hangs from it: a rule that ends in a colon keeps its list."""
    headings = {folded(title(heading)) for heading in keep.headings}
    phrases = [folded(phrase) for phrase in keep.phrases]
    kept_depth = 0 if whole else None
    for unit in units:
        if kept_depth is not None and unit.depth <= kept_depth:
            kept_depth = None
        if kept_depth is None and (headings or phrases):
            text = folded(unit.text)
            is_named = unit.role == Role.HEADING and folded(title(unit.text)) in headings
            if is_named or any(phrase in text for phrase in phrases):
                kept_depth = unit.depth
        yield unit if kept_depth is None else unit._replace(required=True)


def _prose_pieces(text: str) -> Iterator[tuple[str, Gap]]:
    """Gives sentences, each with the gap before it. One that was wrapped over several lines stays one piece."""
    start, gap, pending = 0, Gap.LINE, 0
    for sentence in wrapped_sentences(text):
        pending += len(sentence)
        if pending < _SHORTEST and start + pending < len(text):
            continue
        size = _LONGEST if pending <= _LONGEST else _LONGEST // 3
        for piece in _bounded(text[start : start + pending], size, ("\n", "; ", ", ", "、", " ")):
            words = piece.rstrip()
            if words:
                yield words, gap
            after = piece[len(words) :]
            gap = Gap.LINE if "\n" in after else Gap.SPACE if after else Gap.NONE
        start, pending = start + pending, 0


def _code_pieces(code: str) -> Iterator[str]:
    """Closes a fenced block if its author forgot. A long one is cut between lines, each part in its own fence."""
    opening, _, rest = code.partition("\n")
    closing = fence(code)
    body, _, last = rest.rpartition("\n")
    if not last.strip().startswith(closing.strip()):
        body = rest.rstrip()
    elif len(code) <= _LONGEST:
        yield code
        return
    if len(opening) > _LONGEST // 10:
        opening, closing, body = "~~~~", "~~~~", f"{opening}\n{body}"
    for part in _bounded(body, _LONGEST, ("\n\n", "\n", " ")):
        yield "\n".join((opening, part.rstrip(), closing))


def _bounded(text: str, size: int, breaks: tuple[str, ...]) -> Iterator[str]:
    start = 0
    while len(text) - start > size:
        limit = start + size
        cuts = (at + len(mark) for mark in breaks if (at := text.rfind(mark, start + size // 3, limit)) >= 0)
        end = next(cuts, limit)
        yield text[start:end]
        start = end
    yield text[start:]
