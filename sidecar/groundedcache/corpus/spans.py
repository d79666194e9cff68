"""Markdown blocks as slices of their text, so that a chunk is always the author's own characters."""

from groundedcache.text.markdown import Block, blocks


def spans(text: str) -> list[tuple[Block, str]]:
    """Each block with its slice of the text, which runs up to the next block."""
    found, starts, at = list(blocks(text)), [], 0
    for block in found:
        first, *rest = block.text.split("\n")
        starts.append(text.index(first, at))
        at = starts[-1] + len(first)
        for line in rest:
            at = text.index(line, at) + len(line)
    return [(block, text[start:end]) for block, start, end in zip(found, starts, [*starts[1:], None], strict=False)]
