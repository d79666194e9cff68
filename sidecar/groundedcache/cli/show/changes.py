"""Says what differs between two versions of a prefix, and whether each such sentence is now in any route."""

from collections import defaultdict
from collections.abc import Iterator

from groundedcache.prefix.boundary import align
from groundedcache.prefix.outline import Role
from groundedcache.prefix.version import PrefixVersion


def changed_lines(old: PrefixVersion, new: PrefixVersion) -> Iterator[str]:
    """Lists, by document, text that was removed (-) or added (+), and text that only entered or left the prefix (~)."""
    before, after = old.source.outline, new.source.outline
    matches, was, now = align(before, after), _places(old), _places(new)
    origins = {later: earlier for earlier, later in matches.items()}
    by_document: dict[str, list[tuple[int, str, str, str]]] = defaultdict(list)
    follows = -1
    for at, document in _in_documents(old):
        follows = matches.get(at, follows)
        if at not in matches:
            by_document[document].append((follows, "-", was[at], before.units[at].text))
    for at, document in _in_documents(new):
        if at not in origins:
            by_document[document].append((at, "+", now[at], after.units[at].text))
        elif was[origins[at]] != now[at]:
            by_document[document].append((at - 1, "~", now[at], after.units[at].text))
    for document, found in sorted(by_document.items()):
        yield document
        for _, sign, place, text in sorted(found, key=lambda change: change[0]):
            yield f"  {sign} {place:7}  " + text.replace("\n", "\n" + " " * 13)


def _places(version: PrefixVersion) -> list[str]:
    outline = version.source.outline
    shown = outline.shown(at for route in version.routes for at in route.units)
    elsewhere = "restore" if version.stored.restore_characters else "dropped"
    return ["prefix" if at in shown else elsewhere for at in range(len(outline))]


def _in_documents(version: PrefixVersion) -> Iterator[tuple[int, str]]:
    document = ""
    for at, unit in enumerate(version.source.outline.units):
        document = unit.text if unit.role == Role.DOCUMENT else document
        yield at, document
