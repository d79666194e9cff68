"""`{sources}` marks a second mention of the chunks' sources, such as a list of the names that the model may cite."""

from collections.abc import Sequence

from groundedcache.domain.query import Chunk
from groundedcache.protocols.shapes.placeholders import tokens_of
from groundedcache.protocols.shapes.prompt_pattern import Span

_LONGEST_GAP = 64


def find_mention(text: str, within: Span, pattern: str, chunks: Sequence[Chunk]) -> Span | None:
    """Finds a list that names every chunk and nothing else, in any order. It says nothing that the chunks do not."""
    tokens, names = tokens_of(pattern.strip()), set[str]()
    for position, chunk in enumerate(chunks, 1):
        fields = {
            "source": chunk.source,
            "title": chunk.heading.partition("\n")[0],
            "rank": chunk.label or str(position),
        }
        if not all(fields.get(token.name, True) for token in tokens):
            return None
        names.add("".join(fields.get(token.name) or "".join(token.texts[:1]) for token in tokens))
    longest_first = sorted(names, key=len, reverse=True)
    start = min((text.find(name, within.start, within.end) for name in names), default=-1)
    if start < 0:
        return None

    def name_at(at: int) -> str:
        return next((name for name in longest_first if text.startswith(name, at, within.end)), "")

    named = [name_at(start)]
    end = start + len(named[0])
    gap = next((text[end : end + size] for size in range(_LONGEST_GAP) if name_at(end + size)), "")
    while len(named) < len(chunks) and text.startswith(gap, end) and (name := name_at(end + len(gap))):
        named.append(name)
        end += len(gap) + len(name)
    return Span(start, end, f"sources{gap}") if {*named} == names else None
