"""`warm` sends a file's answers to each store in batches, and reports what was skipped."""

import json
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from groundedcache.cli.replicas import Link, Replicas, targeted
from groundedcache.cli.terminal import AS_JSON, INPUT_FILE, printable
from groundedcache.cli.trace import Row, read_requests
from groundedcache.cli.warm.faq import Columns, FaqRow
from groundedcache.cli.warm.items import Examples, examples_of, exchange_of, plan, read_answers
from groundedcache.v1.warming_pb2 import WarmItem, WarmRequest, WarmResult

KEY_VARIABLE = "GROUNDEDCACHE_CALLER_KEY"
_BATCH_ITEMS, _BATCH_BYTES, _LARGEST_ITEM = 16, 2 * 2**20, 12 * 2**20
_LINES_SHOWN = 8
_NOT_WARMED = "these replicas were not warmed, or only in part"
_NEEDS_LIKE = (
    "an answer is found by the app's whole request, so an FAQ needs --like: "
    "a trace from `groundedcache record`, or a request's body as JSON"
)


def _headers(_context: click.Context, _parameter: click.Parameter, given: Sequence[str]) -> dict[str, str]:
    key = os.environ.get(KEY_VARIABLE, "").strip()
    headers = {"authorization": f"Bearer {key}"} if key else {}
    for header in given:
        if not (found := re.fullmatch(r"\s*([-\w.]+)\s*:\s*(.*?)\s*", header)):
            raise click.BadParameter("write it as 'NAME: VALUE'")
        if found[1].lower() == "x-groundedcache-tenant":
            raise click.BadParameter("give the tenant with --tenant")
        headers[found[1].lower()] = found[2]
    return headers


@click.command()
@click.argument("file", type=INPUT_FILE)
@click.option("--like", type=INPUT_FILE, help="For an FAQ: the app's own requests, as a recording or a JSON body.")
@click.option("--caller", help="Whose the FAQ is, if --like has several callers' requests.")
@click.option("--tenant", default="", help="The tenant of the rows that name none.")
@click.option(
    "-H",
    "--header",
    "headers",
    multiple=True,
    callback=_headers,
    metavar="'NAME: VALUE'",
    help=f"A header that callers send, for requests that were not recorded. Their Bearer key goes in {KEY_VARIABLE}.",
)
@click.option("--question-column", help="The FAQ's column of questions, if it has another name.")
@click.option("--answer-column", help="The FAQ's column of answers, if it has another name.")
@click.option("--renew", is_flag=True, help="Take answers as written now, even after `ttl` or `purge --all`.")
@AS_JSON
@targeted
def command(
    replicas: Replicas,
    file: Path,
    like: Path | None,
    caller: str | None,
    tenant: str,
    headers: dict[str, str],
    question_column: str | None,
    answer_column: str | None,
    renew: bool,
    as_json: bool,
) -> None:
    """Fill the cache from FILE: a trace, an export, or an FAQ as CSV or JSON Lines. It never calls the model."""
    answers = read_answers(file, Columns(question_column, answer_column))
    is_faq, rows = any(isinstance(each, FaqRow) for each in answers), []
    if is_faq != bool(like):
        raise click.UsageError(_NEEDS_LIKE if is_faq else "--like is for an FAQ, and FILE is a trace or an export")
    if like:
        rows = examples_of(list(read_requests(like, anthropic="anthropic-version" in headers)), caller)
    owners = [each.recorded.caller for each in (*answers, *rows) if isinstance(each, Row)]
    if not all(owners) and not headers:
        click.echo(f"With no {KEY_VARIABLE} or --header, only callers that send no key get these answers.", err=True)
    elif all(owners) and headers:
        click.echo(
            f"These answers stay with their recorded callers: {KEY_VARIABLE} and --header do not apply.", err=True
        )
    replicas.keep_one_for_each_store()
    settings = WarmRequest(headers=headers, renew=renew)
    surveyed = _send(replicas, [WarmItem(exchange=exchange_of(row, tenant)) for row in rows], settings, survey=True)
    planned = list(plan(answers, Examples(rows, surveyed, tenant), tenant))
    results = iter(_send(replicas, [item for _, item in planned if not isinstance(item, str)], settings))
    outcomes = [(line, WarmResult(skipped=item) if isinstance(item, str) else next(results)) for line, item in planned]
    stored = _report(outcomes, as_json)
    if unsure := {result.entry_id for _, result in outcomes if result.may_have_been_purged}:
        click.echo(
            f"Warning: the store cannot know whether {len(unsure)} of these answers were purged, since they are older "
            "than its memory of purges. Repeat any purge that was made since the file was written.",
            err=True,
        )
    replicas.require_all(_NOT_WARMED)
    if not stored:
        raise click.ClickException("nothing was stored")


def _send(
    replicas: Replicas, items: list[WarmItem], settings: WarmRequest, *, survey: bool = False
) -> list[WarmResult]:
    """An item counts as skipped if any replica skipped it."""
    results: list[WarmResult] = []
    with tqdm(total=len(items), unit=" requests" if survey else " answers", disable=None, leave=False) as progress:
        for batch in _batches(items):
            request = WarmRequest(items=batch, survey=survey, headers=settings.headers, renew=settings.renew)
            if request.ByteSize() > _LARGEST_ITEM:
                results += [WarmResult(skipped="it is too large to be cached")] * len(batch)
            elif replies := replicas.ask(partial(_warm, request)):
                by_item = zip(*(reply.results for reply in replies.values()), strict=True)
                results += (max(its, key=lambda it: (bool(it.skipped), it.may_have_been_purged)) for its in by_item)
            else:
                replicas.require_all(_NOT_WARMED)
            progress.update(len(batch))
    return results


def _warm(request: WarmRequest, link: Link) -> Any:
    return link.admin.Warm(request)


def _batches(items: Sequence[WarmItem]) -> Iterator[list[WarmItem]]:
    batch: list[WarmItem] = []
    for item in items:
        if len(batch) == _BATCH_ITEMS or (batch and sum(each.ByteSize() for each in (*batch, item)) > _BATCH_BYTES):
            yield batch
            batch = []
        batch.append(item)
    if batch:
        yield batch


def _report(outcomes: Sequence[tuple[int, WarmResult]], as_json: bool) -> int:
    """Prints what happened, and returns the number of entries stored."""
    stored = len({result.entry_id for _, result in outcomes if not result.skipped})
    skipped: dict[str, list[int]] = defaultdict(list)
    for line, result in outcomes:
        if result.skipped and skipped[result.skipped][-1:] != [line]:
            skipped[result.skipped].append(line)
    if as_json:
        click.echo(json.dumps({"stored": stored, "skipped": [{"cause": k, "lines": v} for k, v in skipped.items()]}))
        return stored
    click.echo(f"Entries stored: {stored}")
    for cause, lines in skipped.items():
        shown = ", ".join(map(str, lines[:_LINES_SHOWN]))
        more = f" and {len(lines) - _LINES_SHOWN} more" if len(lines) > _LINES_SHOWN else ""
        click.echo(f"Skipped line{'s' if len(lines) > 1 else ''} {shown}{more}: {printable(cause)}")
    return stored
