"""`groundedcache entries` shows what the cache holds. Each replica tells its part, and they are added up here."""

import json
import shutil
import time
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import click
import grpc
from tqdm import tqdm

from groundedcache.cli.replicas import Link, Replicas, targeted
from groundedcache.cli.terminal import AS_JSON, aligned, printable
from groundedcache.v1 import admin_pb2 as pb

Row = dict[str, Any]

TABLE_ROWS = 50
_MARGIN = 17
_LISTING_SECONDS = 1800
_INCOMPLETE = "this is not the whole picture, since these replicas did not answer"


@click.group()
def command() -> None:
    """See the cached answers, and those that the audit doubts."""


@command.command("list")
@click.option("--source", default="", help="Only those whose evidence has a chunk from this document.")
@click.option("--tenant", default="", help="Only those made for this tenant.")
@click.option("--user", default="", help="Only those made for this user.")
@click.option("--text", default="", help="Only those whose question or answer holds this, in any case.")
@click.option("--limit", type=click.IntRange(0), help=f"0 is all. The default is {TABLE_ROWS}, or all with --json.")
@AS_JSON
@targeted
def list_entries(replicas: Replicas, limit: int | None, as_json: bool, **filters: Any) -> None:
    """List entries, the most hit first. Hits are counted since each replica started."""
    limit = (0 if as_json else TABLE_ROWS) if limit is None else limit
    request = pb.ListEntriesRequest(**filters, limit=limit and limit + 1)
    with tqdm(desc="Reading", unit=" entries", disable=None, leave=False) as progress:

        def read(link: Link) -> list[pb.EntrySummary]:
            found: list[pb.EntrySummary] = []
            for page in link.admin.ListEntries(request, timeout=_LISTING_SECONDS):
                found += page.entries
                progress.update(page.scanned)
            return found

        replies = replicas.ask(read)
    rows = merged(replies)
    shown = rows[: limit or None]
    if shown:
        click.echo("\n".join(map(json.dumps, shown) if as_json else _table(shown)))
    elif replies and not as_json:
        click.echo("No entry matches." if any(filters.values()) else "There are no entries.")
    if len(shown) < len(rows):
        click.echo("There are more: --limit 0 lists them all.", err=True)
    replicas.require_all(_INCOMPLETE)


@command.command()
@click.argument("entry_id", metavar="ID")
@AS_JSON
@targeted
def show(replicas: Replicas, entry_id: str, as_json: bool) -> None:
    """Show the entry that a reply's x-groundedcache-entry header names."""

    def get(link: Link) -> pb.GetEntryResponse | None:
        try:
            return link.admin.GetEntry(pb.GetEntryRequest(id=entry_id.strip()))
        except grpc.RpcError as error:
            if error.code() is grpc.StatusCode.NOT_FOUND:
                return None
            raise

    if found := {name: reply for name, reply in replicas.ask(get).items() if reply}:
        entry = _whole(found)
        click.echo(json.dumps(entry) if as_json else _page(entry))
    replicas.require_all(_INCOMPLETE)
    if not found:
        raise click.ClickException(
            f"there is no entry {printable(entry_id)}: it has expired or been purged, or its answer was never stored"
        )


@command.command()
@AS_JSON
@targeted
def disagreements(replicas: Replicas, as_json: bool) -> None:
    """Review the cached answers that lately differed from the model's fresh one, newest first."""
    replies = replicas.ask(lambda link: link.admin.ListDisagreements(pb.ListDisagreementsRequest()))
    found = [(name, each) for name, reply in replies.items() for each in reply.disagreements]
    for name, each in sorted(found, key=lambda pair: -pair[1].compare_time.ToMicroseconds()):
        texts = {key: getattr(each, key) for key in ("question", "cached_question", "cached_answer", "fresh_answer")}
        row = {"id": each.entry_id, "time": each.compare_time.ToJsonString(), "replica": name, **texts}
        click.echo(json.dumps(row) if as_json else _labelled(row.items()) + "\n")
    if replies and not found and not as_json:
        click.echo("There is no recent disagreement.")
    replicas.require_all(_INCOMPLETE)


def merged(listed: Mapping[str, Sequence[pb.EntrySummary]]) -> list[Row]:
    """Returns one row for each id, whichever replicas have it: the most hit first, and then the newest."""
    rows: dict[str, Row] = {}
    for name, entries in listed.items():
        for entry in entries:
            row = rows.setdefault(entry.id, _row(entry))
            row["hits"] += entry.hits
            row["replicas"].append(name)
    return sorted(rows.values(), key=lambda row: (-row["hits"], row["age_seconds"]))


def _row(entry: pb.EntrySummary) -> Row:
    return {
        "id": entry.id,
        "question": entry.question,
        "hits": 0,
        "created": entry.create_time.ToJsonString(),
        "age_seconds": round(max(0, time.time() - entry.create_time.ToMicroseconds() / 1e6), 3),
        "tenant": entry.tenant,
        "users": list(entry.users),
        "sources": list(entry.sources),
        "replicas": [],
    }


def _whole(found: Mapping[str, pb.GetEntryResponse]) -> Row:
    """Replicas with stores of their own have each asked the model, so one id can stand for several answers."""
    found = dict(sorted(found.items(), key=lambda pair: -pair[1].summary.hits))
    [row] = merged({name: [reply.summary] for name, reply in found.items()})
    answers: dict[str, list[str]] = {}
    wordings = Counter[str]()
    for name, reply in found.items():
        answers.setdefault(reply.answer, []).append(name)
        wordings.update({wording.question: wording.hits for wording in reply.wordings})
    first = next(iter(found.values()))
    return row | {
        "answer": first.answer,
        "other_answers": [{"answer": text, "replicas": names} for text, names in list(answers.items())[1:]],
        "wordings": [{"question": text, "hits": hits} for text, hits in wordings.most_common()],
        "evidence": [{"text": each.text, "source": each.source, "version": each.version} for each in first.evidence],
    }


def _table(rows: Sequence[Row]) -> list[str]:
    cells = [(row["id"], str(row["hits"]), _age(row["age_seconds"])) for row in rows]
    starts = aligned([("ID", "HITS", "AGE"), *cells], labels=1)
    width = max(30, shutil.get_terminal_size((160, 0)).columns - len(starts[0]) - 2)
    questions = (printable(" ".join(row["question"].split())) for row in rows)
    cut = (text if len(text) <= width else f"{text[: width - 1]}…" for text in questions)
    return [f"{start}  {text}" for start, text in zip(starts, ("QUESTION", *cut), strict=True)]


def _page(entry: Row) -> str:
    about = {"id": entry["id"], "age": f"{_age(entry['age_seconds'])} (made {entry['created']})", "hits": entry["hits"]}
    about |= {"tenant": entry["tenant"], **{name: ", ".join(entry[name]) for name in ("users", "sources", "replicas")}}
    texts = [(name, entry[name]) for name in ("question", "answer")]
    texts += (("other answer", f"(on {', '.join(it['replicas'])}) {it['answer']}") for it in entry["other_answers"])
    texts += (("also served for", f"{it['question']} (hits: {it['hits']})") for it in entry["wordings"])
    for number, chunk in enumerate(entry["evidence"], 1):
        texts.append((f"evidence {number}", f"{chunk['source']} {chunk['version']}\n{chunk['text']}".strip()))
    return _labelled([*about.items(), *texts])


def _labelled(fields: Iterable[tuple[str, object]]) -> str:
    """A text's further lines are indented, so that none can pass for a label."""
    return "\n".join(
        f"{'' if number else name.replace('_', ' ').capitalize() + ':':{_MARGIN}}{printable(line)}"
        for name, value in fields
        if value != ""
        for number, line in enumerate(str(value).replace("\r\n", "\n").expandtabs(4).split("\n"))
    )


def _age(seconds: float) -> str:
    unit, size = next((pair for pair in (("d", 86400), ("h", 3600), ("m", 60)) if seconds >= 2 * pair[1]), ("s", 1))
    return f"{int(seconds // size)}{unit}"
