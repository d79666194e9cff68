"""`groundedcache purge` deletes entries on every replica, or names those that it missed."""

import json
import uuid
from functools import partial
from typing import Any

import click
from tqdm import tqdm

from groundedcache.cli.replicas import Link, Replicas, targeted
from groundedcache.cli.terminal import AS_JSON
from groundedcache.v1.admin_pb2 import FindTextRequest, PurgeRequest

_PURGE_SECONDS = 900
_NO_ENTRY = str(uuid.UUID(int=0))
"""A text that matches nothing is purged under this id, so that it leaves its trace and tells of missed replicas."""


@click.command()
@click.option("--entry", "entry_id", metavar="ID", help="One entry, as in the x-groundedcache-entry header.")
@click.option("--source", help="Every entry whose evidence had a chunk from this document.")
@click.option("--tenant", help="Every entry made for this x-groundedcache-tenant.")
@click.option("--user", help="Every entry made for this user, safety_identifier or metadata.user_id.")
@click.option("--text", help="Every entry, and all evidence kept for conversations, that holds this, in any case.")
@click.option("--all", is_flag=True, default=None, help="Every entry.")
@AS_JSON
@targeted
def command(replicas: Replicas, as_json: bool, **options: Any) -> None:
    """Delete entries on every replica, or fail and name those that were missed.

    Answers that the model is still writing for them are not stored, except that --text cannot read them yet. It is
    safe to run again.
    """
    given = {name: value for name, value in options.items() if value is not None}
    if len(given) != 1 or not all(str(value).strip() for value in given.values()):
        raise click.UsageError(
            "give exactly one of --entry, --source, --tenant, --user, --text and --all, and not empty"
        )
    purge_id, deleted = uuid.uuid4().hex[:12], 0
    targets = _holding(replicas, given["text"]) if "text" in given else [given]
    additions = sum("addition" in named for named in targets)
    for named in tqdm(targets, desc="Purging", disable=None, leave=False):
        replies = replicas.ask(partial(_purge, PurgeRequest(**named, purge_id=purge_id)))
        counts = [reply.deleted for reply in replies.values()]
        deleted += max(counts) if any(reply.shared_store for reply in replies.values()) else sum(counts)
    # One address may be a Service's, or one pod's of several.
    is_partial = len(replicas.links) == 1 and not replicas.policy and any(reply.partial for reply in replies.values())
    if as_json:
        about = {"id": purge_id, "deleted": deleted, "additions": additions, "reached": list(replies)}
        click.echo(json.dumps(about | {"missed": replicas.missed, "complete": not (replicas.missed or is_partial)}))
    elif replies:
        click.echo(f"Purge {purge_id} reached {len(replies)} of {len(replicas.links)} replicas.", nl=False)
        click.echo(f" Entries deleted: {deleted}." if deleted else " No stored entry matched.")
        if additions:
            click.echo(f"Turns of conversations whose kept evidence was deleted: {additions}.")
    replicas.require_all("the purge is not complete on these replicas, so run it again")
    if is_partial:
        raise click.ClickException(
            "the policy has other replicas, each with a store of its own, and they were missed: "
            "give the policy's name, or an --address for each pod"
        )


def _purge(request: PurgeRequest, link: Link) -> Any:
    return link.admin.Purge(request, timeout=_PURGE_SECONDS)


def _holding(replicas: Replicas, text: str) -> list[dict[str, str]]:
    """Names what holds the text on any replica, so that every replica is told of all of it."""
    found = replicas.ask(lambda link: link.admin.FindText(FindTextRequest(text=text), timeout=_PURGE_SECONDS)).values()
    targets = [{"entry_id": name} for name in {name for each in found for name in each.entry_ids}]
    targets += ({"addition": name} for name in {name for each in found for name in each.additions})
    return targets or [{"entry_id": _NO_ENTRY}]
