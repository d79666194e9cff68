"""The purges that people and apps ask for are carried out here, and each leaves a trace."""

import logging
import re
import time
import uuid
from collections import deque
from typing import cast

from groundedcache.protocols.body import BadRequest
from groundedcache.state.state import State
from groundedcache.store.purges import By
from groundedcache.v1 import admin_pb2, cache_pb2

log = logging.getLogger(__name__)

REPORTED = 32
REPORTED_SECONDS = 1800
"""This is less than an Event lives, so that a new operator makes none a second time."""


class PurgeLog:
    """A tenant's or a user's name is left out, since the purge may be meant to erase it."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._records: deque[tuple[float, cache_pb2.PurgeRecord]] = deque(maxlen=REPORTED)

    @property
    def recent(self) -> list[cache_pb2.PurgeRecord]:
        """The operator makes an Event of each of these."""
        return [record for at, record in self._records if time.monotonic() - at < REPORTED_SECONDS]

    async def purge(self, request: admin_pb2.PurgeRequest | cache_pb2.InvalidateRequest, purge_id: str = "") -> int:
        """Raises BadRequest or StoreError."""
        field = request.WhichOneof("target")
        if not field or not (name := getattr(request, field)):
            fields = (each.name for each in request.DESCRIPTOR.oneofs_by_name["target"].fields)
            raise BadRequest(f"one of {', '.join(fields)} is required")
        if not re.fullmatch("[a-z0-9]{0,32}", purge_id):
            raise BadRequest("purge_id must be up to 32 lower-case letters and digits")
        by, purge_id = cast(By, field.removesuffix("_id")), purge_id or uuid.uuid4().hex[:12]
        self._records.append((time.monotonic(), cache_pb2.PurgeRecord(id=purge_id, by=by)))
        about = {"purge": purge_id, "by": by}
        if by in ("entry", "source"):
            about[by] = name[:200]
        deleted = None
        try:
            deleted = await self._state.purge(by, "" if by == "all" else name)
        finally:
            outcome = "its delete is pending" if deleted is None else f"entries deleted: {deleted}"
            log.info("a purge holds; %s", outcome, extra=about)
        return deleted
