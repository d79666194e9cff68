"""`groundedcache purge`."""

import json
import uuid
from collections.abc import Sequence
from typing import Any

import click
from tqdm import tqdm

from groundedcache.cli.replicas import Link, Target, ask_each, require_all, targeted
from groundedcache.v1.admin_pb2 import ListEntriesRequest, PurgeRequest, PurgeResponse

_PURGE_SECONDS = 900
_NO_ENTRY = str(uuid.UUID(int=0))
"""A text that matches nothing is purged under this id, so that it leaves its trace and tells of missed replicas."""


@click.command()
@click.option("--entry", "entry_id", metavar="ID", help="One entry, as in the x-groundedcache-entry header.")
@click.option("--source", help="Every entry whose evidence had a chunk from this document.")
@click.option("--tenant", help="Every entry made for this x-groundedcache-tenant.")
@click.option("--user", help="Every entry made for this user, safety_identifier or metadata.user_id.")
@click.option("--text", help="Every entry whose question or answer holds this, in any case, as `entries list` shows.")
@click.option("--all", is_flag=True, default=None, help="Every entry.")
@click.option("--json", "as_json", is_flag=True, help="Print one object.")
@targeted
def command(target: Target, as_json: bool, **options: Any) -> None:
    """Delete entries on every replica, or fail and name those that were missed.

    Answers that the model is still writing for them are not stored, except that --text finds only stored entries. It
    is safe to run again.
    """
    given = {name: value for name, value in options.items() if value is not None}
    if len(given) != 1 or not all(str(value).strip() for value in given.values()):
        raise click.UsageError(
            "give exactly one of --entry, --source, --tenant, --user, --text and --all, and not empty"
        )
    purge_id, deleted = uuid.uuid4().hex[:12], 0
    with target.replicas() as replicas:
        targets, unlisted = _holding(replicas, given["text"]) if "text" in given else ([given], {})
        missed: dict[str, str] = {}
        for named in tqdm(targets, desc="Purging", disable=None, leave=False):
            reachable = [link for link in replicas if link.name not in missed]
            replies, failed = _purge(reachable, PurgeRequest(**named, purge_id=purge_id))
            counts, missed = [reply.deleted for reply in replies.values()], missed | failed
            deleted += max(counts) if any(reply.shared_store for reply in replies.values()) else sum(counts)
            if not replies:
                break
    missed |= unlisted
    replies = {name: reply for name, reply in replies.items() if name not in missed}
    # One address may be a Service's, or one pod's of several.
    partial = len(replicas) == 1 and not target.policy and any(reply.partial for reply in replies.values())
    if as_json:
        about = {"id": purge_id, "deleted": deleted, "reached": list(replies), "missed": missed}
        click.echo(json.dumps(about | {"complete": not (missed or partial)}))
    elif replies:
        click.echo(f"Purge {purge_id} reached {len(replies)} of {len(replicas)} replicas.", nl=False)
        click.echo(f" Entries deleted: {deleted}." if deleted else " No stored entry matched.")
    require_all(missed, "the purge is not complete on these replicas, so run it again")
    if partial:
        raise click.ClickException(
            "the policy has other replicas, each with a store of its own, and they were missed: "
            "give the policy's name, or an --address for each pod"
        )


def _purge(replicas: Sequence[Link], request: PurgeRequest) -> tuple[dict[str, PurgeResponse], dict[str, str]]:
    return ask_each(replicas, lambda link: link.admin.Purge(request, timeout=_PURGE_SECONDS))


def _holding(replicas: Sequence[Link], text: str) -> tuple[list[dict[str, Any]], dict[str, str]]:
    """Names the entries by their ids, so that no purge has to remember the text. Also returns who did not answer."""

    def ids(link: Link) -> set[str]:
        pages = link.admin.ListEntries(ListEntriesRequest(text=text), timeout=_PURGE_SECONDS)
        return {entry.id for page in pages for entry in page.entries}

    found, missed = ask_each(replicas, ids)
    return [{"entry_id": name} for name in sorted(set().union(*found.values())) or [_NO_ENTRY]], missed
