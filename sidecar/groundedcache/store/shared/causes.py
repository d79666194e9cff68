"""Why a call to Qdrant failed, in words that name the remedy.

A known cause has fixed words, since Qdrant's own change from one reply to the next and each change would be logged.
"""

import re
from contextlib import suppress

import aiohttp
import orjson

_KEY = "the API key (qdrant-api-key in the policy's Secret)"
_LONGEST_PAUSE = 600.0
_MAX_CHARACTERS = 200


class QdrantFault(Exception):
    """Its text completes "Qdrant at URL ..."."""

    def __init__(self, text: str, status: int = 0, pause: float = 0) -> None:
        super().__init__(text)
        self.status = status
        self.pause = pause
        """Seconds for which Qdrant asked to be left alone."""

    @property
    def timed_out(self) -> bool:
        return isinstance(self.__cause__, TimeoutError)

    def limit_below(self, asked: int) -> int | None:
        """Returns the server's limit, if the call was refused for asking this many."""
        found = re.search(rf"\b{asked} > ([1-9]\d*)", str(self)) if self.status == 400 else None
        return int(found[1]) if found and int(found[1]) < asked else None


def refusal(status: int, body: bytes, retry_after: str | None) -> QdrantFault:
    said = body.decode(errors="replace")
    with suppress(ValueError, KeyError, TypeError):
        said = str(orjson.loads(body)["status"]["error"])
    said, pause = " ".join(said.split())[:_MAX_CHARACTERS], 0.0
    if retry_after and retry_after.isdecimal():
        pause = min(float(retry_after), _LONGEST_PAUSE)
    if status == 401:
        text = f"refused {_KEY}. It compares keys exactly, so its own must not end in a newline"
    elif status == 403:
        text = f"does not allow this to {_KEY}, which may be read-only, expired or for another collection: {said}"
    elif status == 429:
        text = "is over its rate limit (write_rate_limit or read_rate_limit in the collection's strict mode)"
    elif "No space left" in said:
        text = "says that its disk is full, which stops deletes too: enlarge its volume"
    elif status == 507 and "memory" in said:
        text = "has reached its quota of memory: give it more"
    elif status == 507:
        text = (
            "has reached its quota of disk, which counts the whole filesystem. Deleting entries does not lift it: "
            "enlarge the volume until it is 5 points below the quota, or raise the quota"
        )
    else:
        text = f"answered {status}: {said}"
    return QdrantFault(text, status, pause)


def explain(error: Exception) -> QdrantFault:
    """Names the cause of whatever a call raised."""
    if isinstance(error, QdrantFault):
        return error
    if isinstance(error, TimeoutError):
        return QdrantFault("did not answer in time")
    if isinstance(error, aiohttp.ClientResponseError):
        return QdrantFault(
            "does not speak HTTP/1.1: store.qdrant.url needs the REST port, 6333, and not the gRPC port, 6334"
        )
    if isinstance(error, ValueError | KeyError | TypeError):
        return QdrantFault("gave a reply that is not Qdrant's: check store.qdrant.url")
    return QdrantFault(f"cannot be reached: {str(error)[:_MAX_CHARACTERS] or type(error).__name__}")
