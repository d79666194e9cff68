"""The headers that are given to `explain` may change a request's scope. Their values are never shown."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import click

from groundedcache.domain.secrets import Secrets
from groundedcache.domain.verdict import Outcome, Reason
from groundedcache.resources.scope import NEVER_IGNORED, Scope
from groundedcache.upstream.headers import identify

Headers = Mapping[str, str]

_LINE = re.compile(r"(?:> )?([\w!#$%&'*+.^`|~-]+):(.*)", re.ASCII)
_NOT_A_HEADER = re.compile(r">?\s*((POST \S+ HTTP/|:\w+:).*)?")
_OURS = ("x-groundedcache-tenant", "x-groundedcache-prefix", "x-groundedcache-prefix-version")


def read_headers(given: Sequence[str]) -> dict[str, str]:
    """A header is `name: value` as for curl, or `@FILE` with one on each line, which may be copied from `curl -v`."""
    headers: dict[str, str] = {}
    for option in given:
        lines = Path(option[1:]).read_text("utf-8-sig", "replace").splitlines() if option[:1] == "@" else [option]
        for number, line in enumerate(map(str.strip, lines), 1):
            if found := _LINE.fullmatch(line):
                name, value = found[1].lower(), found[2].strip()
                headers[name] = f"{headers[name]}, {value}" if name in headers else value
            elif not _NOT_A_HEADER.fullmatch(line):
                where = f"{option[1:]}, line {number}: " if option[:1] == "@" else ""
                raise click.UsageError(f"{where}a header is written as 'name: value'")
    return headers


def describe_headers(headers: Headers, scope: Scope) -> Iterator[str]:
    telling = _telling(headers, scope)
    for title, names in (("which must match", telling), ("which may differ", headers.keys() - telling.keys())):
        if names:
            yield f"headers, {title}: {', '.join(sorted(names))}"


def header_differences(first: Headers, second: Headers, scope: Scope) -> Iterator[str]:
    for name in sorted({name for name, _ in _telling(first, scope).items() ^ _telling(second, scope).items()}):
        fixed = name in _OURS or re.search(NEVER_IGNORED, name)
        mend = (
            "no setting ignores it" if fixed else "if it cannot change the answer, list it in spec.scope.ignoreHeaders"
        )
        yield f"header {name}: {mend}"


def opted_out(first: Headers, second: Headers) -> Iterator[str]:
    """Cache-Control may settle the result."""
    before, after = (headers.get("cache-control", "").lower() for headers in (first, second))
    if "no-store" in after:
        yield f"result: {Outcome.BYPASS} ({Reason.NO_STORE})"
    elif "no-cache" in after:
        yield f"result: {Outcome.MISS} ({Reason.NO_CACHE})"
    elif "no-store" in before:
        yield f"result: {Outcome.MISS}, since the first has Cache-Control: no-store and leaves no answer"


def _telling(headers: Headers, scope: Scope) -> dict[str, str]:
    lines = identify(headers, Secrets(), True, scope.header_names).telling
    return {line.partition(":")[0]: line for line in lines} | {name: headers[name] for name in _OURS if name in headers}
