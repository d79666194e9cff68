"""A file's answers become the items that a sidecar is sent, each with the caller that it belongs to."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from click import ClickException

from groundedcache.cli.trace import InputError, Row, read_lines, read_objects, row_of
from groundedcache.cli.warm.faq import Columns, FaqError, FaqRow, pair_of, pairs_in_table, require_one_answer_each
from groundedcache.protocols.body import Body, encode_body
from groundedcache.text.lang.retyping import question_key
from groundedcache.v1 import warming_pb2 as pb

LARGEST_FILE = 512 * 2**20
_CALLERS_SHOWN = 10
_OPENS_JSON = re.compile(r"\s*(\{|\[\s*($|[][{]))")


class Exported(NamedTuple):
    line: int
    data: bytes


Answered = Row | FaqRow | Exported


def read_answers(path: Path, columns: Columns) -> list[Answered]:
    """Reads a trace, an export or an FAQ, of which only the last may be a table."""
    sizes = accumulate(map(len, read_lines(path)))
    if path.stat().st_size > LARGEST_FILE or any(size > LARGEST_FILE for size in sizes):
        raise InputError(path, None, f"it is larger than {LARGEST_FILE // 2**20} MiB; split it")
    first = next(filter(str.strip, read_lines(path)), "{")
    found: list[Answered]
    try:
        if _OPENS_JSON.match(first) or {".json", ".jsonl"} & set(path.suffixes):
            found = [_answered(fields, path, line, columns) for line, fields in read_objects(path)]
        else:
            found = list(pairs_in_table(list(read_lines(path)), columns))
        require_one_answer_each(each for each in found if isinstance(each, FaqRow))
    except FaqError as error:
        raise InputError(path, *error.args) from error
    if not found:
        raise InputError(path, None, "it holds no answers")
    return found


def _answered(fields: Body, path: Path, line: int, columns: Columns) -> Answered:
    if "export" in fields and "scope" in fields:
        return Exported(line, json.dumps(fields).encode())
    if "request" in fields:
        return row_of(fields, path, line)
    if not any(map(columns.role, fields)):
        raise FaqError(line, "it has neither a `question` and an `answer`, nor a `request` and a `reply`")
    return pair_of(fields.items(), columns, line)


def examples_of(rows: Sequence[Row], caller: str | None) -> list[Row]:
    """Keeps one caller's requests that open a conversation. An FAQ is never spread over credentials unasked."""
    first_turns = [row for row in rows if all(m.get("role") != "assistant" for m in row.request["messages"])]
    callers = Counter(row.recorded.caller for row in first_turns)
    if not callers:
        raise ClickException("--like has no request that opens a conversation")
    if (caller is None and len(callers) > 1) or (caller is not None and caller not in callers):
        listed = (f"  {name or repr(name)} ({n} requests)" for name, n in callers.most_common(_CALLERS_SHOWN))
        raise ClickException("\n".join(("say with --caller whose the FAQ is; --like has requests of:", *listed)))
    return [row for row in first_turns if caller in (None, row.recorded.caller)]


def exchange_of(row: Row, tenant: str) -> pb.Exchange:
    return pb.Exchange(
        route=row.dialect.route,
        request=row.dialect.encode(row.request),
        reply=encode_body(row.reply),
        tenant=_tenant_of(row, tenant),
        latency=row.latency,
        **row.recorded.model_dump(include={"caller", "prefix", "query", "added"}),
        time=row.recorded.time.timestamp() if row.recorded.time else 0,
    )


class Examples:
    """It holds the app's own requests, by the question that the sidecar found in each."""

    def __init__(self, rows: Sequence[Row], found: Sequence[pb.WarmResult], tenant: str) -> None:
        usable = [(row, result) for row, result in zip(rows, found, strict=True) if not result.skipped]
        if rows and not usable:
            raise ClickException(f"no request in --like can be cached: {found[0].skipped}")
        self._first: dict[str, Row] = {}
        self._asking: defaultdict[tuple[str, str], dict[str, Row]] = defaultdict(dict)
        for row, result in usable:
            self._first.setdefault(_tenant_of(row, tenant), row)
            self._asking[_tenant_of(row, tenant), question_key(result.question)][result.entry_id] = row

    def asking(self, question: str, tenant: str) -> list[Row]:
        return list(self._asking.get((tenant, question_key(question)), {}).values())

    def first(self, tenant: str) -> Row | None:
        """A request that names no tenant serves as an example for any."""
        return self._first.get(tenant) or self._first.get("")


def plan(answers: Sequence[Answered], examples: Examples, tenant: str) -> Iterator[tuple[int, pb.WarmItem | str]]:
    """Yields each line with an item, or with the reason for none. `tenant` is for the rows that name none."""
    for each in answers:
        if isinstance(each, Exported):
            yield each.line, pb.WarmItem(exported=each.data)
        elif isinstance(each, FaqRow):
            yield from ((each.line, item) for item in _curated(each, examples, each.tenant or tenant))
        elif each.recorded.is_borrowed:
            yield each.line, "its reply is the cached answer to another request"
        else:
            yield each.line, pb.WarmItem(exchange=exchange_of(each, tenant))


def _curated(pair: FaqRow, examples: Examples, tenant: str) -> Iterator[pb.WarmItem | str]:
    """A request that asks the question has the very evidence that the app's retriever gives for it."""
    asking, first = [] if pair.evidence else examples.asking(pair.question, tenant), examples.first(tenant)
    if not (pair.question and pair.answer):
        yield "it lacks a question or an answer"
    elif not first:
        yield "--like has no request of its tenant; name one with --tenant, or in a column `tenant`"
    else:
        for row in asking or [first]:
            exchange = exchange_of(row, tenant)
            exchange.reply = encode_body(row.dialect.written(pair.answer))
            exchange.curated, exchange.time, exchange.tenant = True, 0, tenant
            if not asking:
                exchange.question = pair.question
                for each in pair.evidence:
                    exchange.evidence.add(text=each.text, source=each.source, version=each.version, title=each.heading)
            yield pb.WarmItem(exchange=exchange)


def _tenant_of(row: Row, usual: str) -> str:
    """A recorded request that names no tenant is known to have had none."""
    return row.tenant or ("" if row.recorded.caller else usual)
