"""`groundedcache warm`."""

import json
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
from tqdm import tqdm

from groundedcache.cli.replicas import Link, Target, ask_each, one_for_each_store, require_all, targeted
from groundedcache.cli.terminal import INPUT_FILE, printable
from groundedcache.cli.trace import Row, read_requests
from groundedcache.cli.warm.faq import Columns, FaqRow
from groundedcache.cli.warm.items import Examples, Planned, examples_of, exchange_of, plan, read_answers
from groundedcache.v1.warming_pb2 import WarmItem, WarmRequest, WarmResult

KEY_VARIABLE = "GROUNDEDCACHE_CALLER_KEY"
_BATCH_ITEMS, _BATCH_BYTES, _LARGEST_ITEM = 16, 2 * 2**20, 12 * 2**20
_LINES_SHOWN = 8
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
@click.option("--renew", is_flag=True, help="Take answers as written now, even if they have expired or were purged.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@targeted
def command(
    target: Target,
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
    with target.replicas() as replicas:
        sending = _Sending(replicas, WarmRequest(headers=headers, renew=renew))
        surveyed = sending.send([WarmItem(exchange=exchange_of(row, tenant)) for row in rows], survey=True)
        planned = list(plan(answers, Examples(rows, surveyed, tenant), tenant))
        results = iter(sending.send([each.item for each in planned if not isinstance(each.item, str)]))
    outcomes = [
        (each, WarmResult(skipped=each.item) if isinstance(each.item, str) else next(results)) for each in planned
    ]
    stored = _report(outcomes, as_json)
    if unsure := {result.entry_id for _, result in outcomes if result.may_have_been_purged}:
        click.echo(
            f"Warning: the store cannot know whether {len(unsure)} of these answers were purged, since they are older "
            "than its memory of purges. Repeat any purge that was made since the file was written.",
            err=True,
        )
    require_all(sending.missed, "these replicas were not warmed, or only in part")
    if not stored:
        raise click.ClickException("nothing was stored")


class _Sending:
    """It sends to each store. A replica that fails is left out from then on."""

    def __init__(self, replicas: Sequence[Link], settings: WarmRequest) -> None:
        self._links, self.missed = one_for_each_store(replicas)
        self._settings = settings

    def send(self, items: Sequence[WarmItem], *, survey: bool = False) -> list[WarmResult]:
        """An item counts as skipped if any replica skipped it."""
        results: list[WarmResult] = []
        with tqdm(total=len(items), unit=" requests" if survey else " answers", disable=None, leave=False) as progress:
            for batch in _batches(items):
                results += self._send(WarmRequest(items=batch, survey=survey))
                progress.update(len(batch))
        return results

    def _send(self, request: WarmRequest) -> list[WarmResult]:
        if request.ByteSize() > _LARGEST_ITEM:
            return [WarmResult(skipped="it is too large to be cached")] * len(request.items)
        request.MergeFrom(self._settings)
        links = [link for link in self._links if link.name not in self.missed]
        replies, missed = ask_each(links, lambda link: link.admin.Warm(request))
        self.missed |= missed
        if not replies:
            require_all(self.missed, "these replicas were not warmed, or only in part")
        by_item = zip(*(reply.results for reply in replies.values()), strict=True)
        return [
            max(results, key=lambda result: (bool(result.skipped), result.may_have_been_purged)) for results in by_item
        ]


def _batches(items: Sequence[WarmItem]) -> Iterator[list[WarmItem]]:
    batch: list[WarmItem] = []
    for item in items:
        if len(batch) == _BATCH_ITEMS or (batch and sum(each.ByteSize() for each in (*batch, item)) > _BATCH_BYTES):
            yield batch
            batch = []
        batch.append(item)
    if batch:
        yield batch


def _report(outcomes: Sequence[tuple[Planned, WarmResult]], as_json: bool) -> int:
    """Prints what happened, and returns the number of entries stored."""
    stored = len({result.entry_id for _, result in outcomes if not result.skipped})
    skipped: dict[str, list[int]] = defaultdict(list)
    for planned, result in outcomes:
        if result.skipped and skipped[result.skipped][-1:] != [planned.line]:
            skipped[result.skipped].append(planned.line)
    if as_json:
        click.echo(json.dumps({"stored": stored, "skipped": [{"cause": k, "lines": v} for k, v in skipped.items()]}))
        return stored
    click.echo(f"Entries stored: {stored}")
    for cause, lines in skipped.items():
        shown = ", ".join(map(str, lines[:_LINES_SHOWN]))
        more = f" and {len(lines) - _LINES_SHOWN} more" if len(lines) > _LINES_SHOWN else ""
        click.echo(f"Skipped line{'s' if len(lines) > 1 else ''} {shown}{more}: {printable(cause)}")
    return stored
