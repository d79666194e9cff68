"""The evidence in one text is found with the policy's templates and markers, or with the built-in templates."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

import yaml

from groundedcache.protocols.shapes.asking import QUESTION_LABEL, find_label
from groundedcache.protocols.shapes.chunk_forms import NUMBERED, ChunkForms
from groundedcache.protocols.shapes.passages import Region
from groundedcache.protocols.shapes.placeholders import PART, escaped
from groundedcache.protocols.shapes.prompt_pattern import Fit, PromptPattern
from groundedcache.protocols.shapes.tags import find_tags
from groundedcache.resources.evidence import Markers
from groundedcache.resources.template import ROLES, Template

PLAIN = (NUMBERED, "{text}")
PARAGRAPHS = ChunkForms(PLAIN, "\n\n")

_ROLES_OF = {"prompt": ("system", "user", "tool")}


class Companion(NamedTuple):
    """A companion is a pattern with no chunks. It marks a question, a clock, a list of sources or ignored text."""

    roles: tuple[str, ...]
    pattern: PromptPattern
    mention: str


class Layout(NamedTuple):
    """A layout is a template that is compiled for use."""

    shape: str
    roles: tuple[str, ...]
    """The texts of these roles may hold its chunks."""
    pattern: PromptPattern | None
    companions: tuple[Companion, ...] = ()
    mention: str = ""
    in_parts: bool = False
    """It reads a message's text parts as one text."""


class Reading(NamedTuple):
    region: Region
    layout: Layout | None = None
    fit: Fit = Fit([], False)


def own_layout(template: Template) -> Layout:
    return _layout(f"template {template.name}".strip(), template)


def _layout(shape: str, template: Template) -> Layout:
    chunks = (template.chunk, *template.other_chunks) if template.chunk else (*template.other_chunks, *PLAIN)
    patterns = tuple((role, pattern) for role in ROLES if (pattern := getattr(template, role)))
    return _compile(shape, patterns, chunks, template.separator, template.mention or "{source}")


@lru_cache(maxsize=256)
def _compile(
    shape: str, patterns: tuple[tuple[str, str], ...], chunks: tuple[str, ...], separator: str | None, mention: str
) -> Layout:
    forms = ChunkForms(chunks, separator)
    layout, companions = Layout(shape, (), None), []
    for role, text in patterns:
        roles, pattern = _ROLES_OF.get(role, (role,)), PromptPattern(text, forms)
        if pattern.chunks is None:
            companions.append(Companion(roles, pattern, mention))
        else:
            in_parts = any("{part}" in written for written in (text, separator or "", *chunks))
            layout = Layout(f"{shape} in parts" if in_parts else shape, roles, pattern, (), mention, in_parts)
    return layout._replace(companions=tuple(companions))


@lru_cache(maxsize=64)
def _of_markers(start: str, end: str | None, separator: str) -> Layout:
    pattern = f"{escaped(start)}{{chunks}}{escaped(end or '')}"
    forms = ChunkForms(PLAIN, escaped(separator))
    return Layout("markers", _ROLES_OF["prompt"], PromptPattern(pattern, forms, literal=True))


_TIERS = {
    tier: list(map(Template.model_validate, listed))
    for tier, listed in yaml.safe_load(files(__package__).joinpath("builtin.yaml").read_text("utf-8")).items()
}
_LAYOUTS = {tier: [_layout(template.name, template) for template in listed] for tier, listed in _TIERS.items()}
_BUILT_IN = {
    (tier, role): [
        (hint, at)
        for at, each in enumerate(layouts)
        if each.pattern and role in each.roles
        for hint in each.pattern.hint
    ]
    for tier, layouts in _LAYOUTS.items()
    for role in ROLES
}
_REMINDERS = [template.reminder for listed in _TIERS.values() for template in listed if template.reminder]


def is_reminder(text: str, templates: Sequence[Template]) -> bool:
    """A reminder is a text that the app wrote all of, though it is sent as the user's."""
    patterns = (*(template.reminder for template in templates if template.reminder), *_REMINDERS)
    return PART not in text and any(_whole(pattern).fit(f"{PART}{text.strip()}{PART}") for pattern in patterns)


@lru_cache(maxsize=64)
def _whole(pattern: str) -> PromptPattern:
    return PromptPattern(f"{{part}}{pattern.strip()}{{part}}", PARAGRAPHS, literal=True)


def read(layout: Layout, text: str, limit: int, latest: int | None = None) -> Reading | None:
    """The layout fits only if the chunks start by `latest`."""
    if not layout.pattern or not (fit := layout.pattern.fit(text)) or not (chunks := fit.first("chunks")):
        return None
    if latest is not None and chunks.start > latest:
        return None
    if not (region := layout.pattern.forms.cut(layout.shape, text, chunks.start, chunks.end, limit)):
        return None
    if fit.open_ended and fit.first("question") and QUESTION_LABEL.match(text, chunks.end + _blank(text, chunks.end)):
        return None  # What stands before the chunks is an instruction, and the question follows them.
    return Reading(Region(*region[:5], fit.closed, fit.ambiguous, fit.open_ended, region.loose), layout, fit)


def _blank(text: str, at: int) -> int:
    """It measures the way to the last newline before anything else."""
    rest = text[at:]
    return max(0, rest.rfind("\n", 0, len(rest) - len(rest.lstrip())))


def find_own(layouts: Iterable[Layout], role: str, text: str, limit: int) -> Reading | None:
    return next(filter(None, (read(layout, text, limit) for layout in layouts if role in layout.roles)), None)


def find_marked(markers: Sequence[Markers], role: str, text: str, limit: int) -> Reading | None:
    """The policy's markers come first, then tags outside any template's passage or question, then the built-ins."""
    if markers and (found := find_own((_of_markers(m.start, m.end, m.separator) for m in markers), role, text, limit)):
        return found
    if "\n" not in text and "<" not in text and role != "tool":
        return None
    if not (tags := find_tags(text, limit)):
        return find_built_in("marked", role, text, limit)
    # The tags' own wrapper is not a template.
    before = text.rfind("<", 0, tags.start) if tags.closed > tags.end else tags.start
    if found := find_built_in("marked", role, text, limit, before):
        holds_more = text[found.region.start : before].strip() or text[tags.closed : found.region.end].strip()
        return found if holds_more and not found.region.open_ended else Reading(tags)
    if find_label(text, 0, before) and (found := find_built_in("labelled", role, text, limit)):
        return found if find_label(text, found.region.end, before) else Reading(tags)
    return Reading(tags)


def find_built_in(tier: str, role: str, text: str, limit: int, before: int | None = None) -> Reading | None:
    """The layout that starts first wins, and must start by `before`. A later start is in a passage or the question."""
    found: Reading | None = None
    start = f"\n{text[:before]}"
    for at in sorted({at for hint, at in _BUILT_IN[tier, role] if hint in start}):
        if other := read(_LAYOUTS[tier][at], text, limit, found.fit.opened - 1 if found else before):
            in_doubt = found and other.region.open_ended
            found = other._replace(region=other.region._replace(ambiguous=True)) if in_doubt else other
        if found and not found.fit.opened:
            break
    return found
