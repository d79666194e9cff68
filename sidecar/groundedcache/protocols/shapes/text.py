"""Which shape a text has, when several could fit."""

from groundedcache.protocols.shapes.passage import Region
from groundedcache.protocols.shapes.question import QUESTION_LABEL
from groundedcache.protocols.shapes.tags import find_tags
from groundedcache.protocols.shapes.templates import find_labelled, find_template


def find_delimited(text: str, limit: int) -> Region | None:
    """Tags, unless they are inside a template's passage or question; else a known template."""
    if "\n" not in text and "<" not in text:
        return None
    tags = find_tags(text, limit)
    if tags is None:
        return find_template(text, len(text), limit)
    # The tags' own wrapper is not a template.
    before = text.rfind("<", 0, tags.start) if tags.closed > tags.end else tags.start
    if template := find_template(text, before, limit):
        holds_more = text[template.start : before].strip() or text[tags.closed : template.end].strip()
        return template if holds_more and not template.open_ended else tags
    if QUESTION_LABEL.search(text, 0, before) and (labelled := find_labelled(text, limit)):
        return labelled if QUESTION_LABEL.search(text, labelled.end, before) else tags
    return tags
