"""Runs a prefix's heavy work where it holds up neither the event loop nor the threads that lookups use.

Each kind of work has one thread. More would only share the interpreter, and one makes the work happen once: of the
requests that want the same index or the same tools, the first does it and the rest find it done.
"""

import logging
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from cachetools import TTLCache

from groundedcache.background import OverloadedError, Worker
from groundedcache.models.folder import ModelError
from groundedcache.prefix.history import OPEN_VERSIONS, PrefixHistory
from groundedcache.prefix.serve.apply import steps
from groundedcache.prefix.serve.prewarm import note_region
from groundedcache.prefix.serve.toolbox import COMPILED, catalogue_key, compile_tools
from groundedcache.prefix.version import PrefixVersion
from groundedcache.protocols.body import Body
from groundedcache.protocols.dialect import Dialect
from groundedcache.resources.policy import Provider

T = TypeVar("T")
log = logging.getLogger(__name__)

SLICE_SECONDS = 0.005
"""After this a long conversation goes to the back of the queue, so that a short one does not wait for all of it."""

INDEXING, COMPILING, RESTORING = (Worker(f"prefix {job}", 1, 4096) for job in ("indexing", "compiling", "restoring"))
_without_model: TTLCache[str, bool] = TTLCache(256, 60)
"""Opening the model may mean a download that times out, so it is tried again only once a minute."""


class PrefixError(Exception):
    """The request cannot be given a prefix. The text is for the caller."""


class NoModelError(OverloadedError):
    """The embedder that a version needs cannot be opened. Another replica, or a later try, may have it."""


async def index_prefixes(histories: Iterable[PrefixHistory]) -> list[PrefixVersion]:
    """Readies each current version. While the result is held, the one that it replaced stays ready too."""
    held = []
    for history in histories:
        try:
            await usable(history.current, is_new=True)
        except Exception:  # It fails its own requests, and must not keep the rest of the bundle out of force.
            log.exception("a prefix could not be indexed")
        held += [version for stored in history.versions[:2] if (version := OPEN_VERSIONS.get(stored.version))]
    return held


async def add_prefix(version: PrefixVersion, dialect: Dialect, body: Body, provider: Provider, asked: Body) -> Body:
    """Gives the body with the prefix in it. It raises OverloadedError."""
    found: PrefixVersion | None = version
    note_region(version, asked)
    if version.per_request:
        key = await RESTORING.run(catalogue_key, version, dialect, body, provider)
        worker = RESTORING if key in COMPILED else COMPILING
        found = (await worker.run(compile_tools, key, version, dialect, body, provider))[0] if key else None
    if not found:
        return body
    await indexed(found)
    return await in_slices(steps(found, dialect, body, provider, asked))


def choose(history: PrefixHistory, began_with: str | None, is_signed: bool, now: float) -> PrefixVersion:
    """`began_with` is None for a new conversation. One whose version has gone moves on, unless it is signed."""
    found = history.find(began_with, now) if began_with else history.current
    if began_with and not found and is_signed:
        raise PrefixError(
            f"this conversation began with prefix version {began_with[:64]}, which this replica does not hold, and its "
            "signed thinking is bound to that text. Start a new conversation or remove the thinking blocks; "
            "spec.keepVersionsFor sets how long replaced versions are kept"
        )
    return found or history.current


async def usable(version: PrefixVersion, *, is_new: bool) -> PrefixVersion:
    """Gives the version that a conversation is to use and pin, once it is indexed. It raises OverloadedError.

    Without the embedder, a new conversation goes by words alone. An older one is refused, as its bytes would change.
    """
    try:
        await indexed(version)
    except NoModelError:
        if not is_new:
            raise
        await indexed(version := version.by_words)
    return version


async def in_slices(remaining: Iterator[T | None]) -> T:
    """Runs steps, each of which gives None, until one gives the result."""
    done: T | None = None
    while done is None:
        done = await RESTORING.run(_slice, remaining)
    return done


async def indexed(version: PrefixVersion) -> None:
    """Embedding a source can take minutes, so it takes turns with other prefixes. It raises OverloadedError."""
    if not version.is_prepared:
        while await INDEXING.run(_index_some, version):
            pass
        await INDEXING.run(version.prepare)


def _index_some(version: PrefixVersion) -> bool:
    if version.version not in _without_model:
        try:
            return version.index_some()
        except ModelError as error:
            log.error("new conversations get a prefix by words alone, and earlier ones are refused: %s", error)
            _without_model[version.version] = True
    raise NoModelError("this replica cannot open the model that chose this conversation's text; try again")


def _slice(remaining: Iterator[T | None]) -> T | None:
    end = time.monotonic() + SLICE_SECONDS
    return next(done for done in remaining if done is not None or time.monotonic() >= end)
