"""The parts of docs/reference.md that are not fields of a resource. Each is read from the code that it describes."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from groundedcache.cli.replay.regimes import REGIMES
from groundedcache.cli.trace import MAX_LINE_BYTES, TraceLine
from groundedcache.pipeline.admission import LARGEST_CACHED
from groundedcache.pipeline.plan import LONGEST_QUESTION
from groundedcache.protocols.body import MAX_DEPTH, MAX_VALUES
from groundedcache.protocols.prompt_texts import MAX_SEARCHED
from groundedcache.protocols.scoping import UNORDERED_MAPS
from groundedcache.protocols.split import MAX_PARTS
from groundedcache.server.routes import BUILT_IN
from groundedcache.state.runtime import MIB
from groundedcache.upstream.harmless import HARMLESS
from groundedcache.upstream.headers import MAX_HEADER_BYTES


def sections() -> Iterator[str]:
    for section in (_headers, _maps, _routes, _limits, _trace):
        yield from section()


def _headers() -> Iterator[str]:
    yield "\n## Headers that may differ\n"
    yield "Requests that differ only in these, or in `scope.ignoreHeaders`, share answers. `*` is any text."
    yield "A gateway may choose the model by where a request was first sent. So `x-envoy-original-*`,"
    yield "`x-forwarded-host`, `-port`, `-proto` and all of `forwarded` but its addresses do keep requests apart."
    yield "A header that keeps requests apart must be UTF-8, or it could not be passed on unchanged and gets 400."
    yield from _table(("Added by", "Headers"), ((who, _listed(names.split())) for who, names in HARMLESS.items()))


def _maps() -> Iterator[str]:
    yield "\n## Maps whose keys may come in any order\n"
    yield f"The body itself, each message, and {_listed(UNORDERED_MAPS)}."
    yield "The order in any other map, such as a schema's properties or a tool, may reach the prompt, so it must match."


def _routes() -> Iterator[str]:
    yield "\n## Routes that pass through\n"
    yield "These reach the model server uncached, besides those in `routes.passThrough`. vLLM's API key guards only the"
    yield "paths under `/v1`, `/v2`, `/inference` and `/cohere`. WebSockets do not pass. `count_tokens` counts evidence"
    yield "as it would be sent, without a prefix or the corpus."
    methods = groupby(sorted(route.split() for route in BUILT_IN), lambda route: route[0])
    yield from _table(("Method", "Paths"), ((method, _listed(path for _, path in found)) for method, found in methods))


def _limits() -> Iterator[str]:
    yield "\n## Limits on a request\n"
    yield "These are fixed. A policy's `limits` has those that can be changed."
    rows = (
        ("Body that is cached", f"{LARGEST_CACHED // MIB} MiB", "bypassed; it still gets its prefix and evidence"),
        ("Messages and content blocks", f"{MAX_PARTS:,}", "bypassed"),
        ("Question", f"{LONGEST_QUESTION:,} characters", "exact repeats only"),
        ("One text that is searched for evidence", f"{MAX_SEARCHED:,} characters", "exact repeats only"),
        ("JSON values", f"{MAX_VALUES:,}", "400"),
        ("JSON depth", f"{MAX_DEPTH}", "400"),
        ("One header", f"{MAX_HEADER_BYTES // 1024} KiB", "400, in plain text"),
    )
    yield from _table(("Limit", "Value", "Past it"), rows)


def _trace() -> Iterator[str]:
    yield "\n## A trace for replay\n"
    yield f"Each line is a JSON object of up to {MAX_LINE_BYTES // MIB} MiB."
    yield "Files may be gzipped, and share no entries."
    fields = TraceLine.model_fields.items()
    yield from _table(("Field", "Meaning"), ((f"`{name}`", field.description or "") for name, field in fields))
    yield "\nThe report groups requests by regime, which is how each stands to the earlier ones."
    yield from _table(("Regime", "The request has"), REGIMES.items())


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _table(head: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> Iterator[str]:
    yield ""
    yield from (f"| {' | '.join(row)} |" for row in (head, ("---",) * len(head), *rows))
