"""A recorder samples requests and their replies, and gives them as lines of a trace, with no credential in them.

A sample stays only until its recorder collects it, for `LINGER_SECONDS` at most, and never reaches the disk.
"""

import asyncio
import logging
import random
import re
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from groundedcache.domain.digest import digest
from groundedcache.domain.verdict import Reason
from groundedcache.pipeline.call import RefusedError
from groundedcache.pipeline.plan import Plan
from groundedcache.protocols.body import encode_body, parse_body
from groundedcache.resources.scope import CREDENTIAL

log = logging.getLogger(__name__)

MOST_RECORDERS = 2
HELD_BYTES = 3 * 2**20
LINGER_SECONDS = 15
_CREDENTIAL = re.compile(f"{CREDENTIAL}|headers$")
_NO_SECRET = re.compile(r"^prompt_cache_key$|tenant[-_]?(id)?$", re.IGNORECASE)
_PROMPT = frozenset({"messages", "input", "system", "instructions", "documents"})
_SCHEMAS = frozenset({"schema", "input_schema", "parameters", "json", "guided_json"})
_PLAIN_PARAMETERS = frozenset({"api-version", "beta"})
_SHORTEST_SECRET = 8


@dataclass(frozen=True)
class Capture:
    plan: Plan
    reply: bytes
    """This is the whole reply, as plain JSON."""
    answered: float
    """The request that the model wrote this reply for began at this time."""
    seconds: float
    hit: Reason | None = None


class _Recorder:
    def __init__(self, rate: float, tenant: str | None) -> None:
        self.timer: asyncio.TimerHandle | None = None
        self._rate, self._tenant = rate, tenant
        self._held: list[Capture] = []
        self._bytes = self._left_out = 0

    def offer(self, sample: Capture) -> None:
        call = sample.plan.call
        if self._tenant not in (None, call.options.tenant) or random.random() >= self._rate:
            return
        size = len(call.raw) + len(sample.reply)
        if self._bytes + size <= HELD_BYTES:
            self._bytes += size
            self._held.append(sample)
        else:
            self._left_out += 1

    def empty(self) -> tuple[list[Capture], int]:
        held, left_out = self._held, self._left_out
        self._held, self._bytes, self._left_out = [], 0, 0
        return [sample for sample in held if sample.answered > sample.plan.last_purge], left_out


class Recorders:
    def __init__(self, linger_seconds: float = LINGER_SECONDS) -> None:
        self._linger_seconds = linger_seconds
        self._running: dict[str, _Recorder] = {}

    def __bool__(self) -> bool:
        return bool(self._running)

    def begin(self, rate: float, tenant: str | None) -> str:
        if len(self._running) >= MOST_RECORDERS:
            raise RefusedError(429, f"{MOST_RECORDERS} recordings are running on this replica already")
        self._running[name := secrets.token_hex(16)] = _Recorder(rate, tenant)
        log.info("a recording of requests and replies has begun", extra={"rate": rate})
        return name

    def collect(self, name: str) -> tuple[list[Capture], int]:
        """Gives the samples that no purge has overtaken, and how many more there was no room for."""
        if not (recorder := self._running.get(name)):
            raise RefusedError(404, "the recording has ended: the replica restarted, or was not called for too long")
        if recorder.timer:
            recorder.timer.cancel()
        recorder.timer = asyncio.get_running_loop().call_later(self._linger_seconds, self.end, name)
        return recorder.empty()

    def end(self, name: str) -> None:
        if self._running.pop(name, None):
            log.info("a recording has ended")

    def offer(self, sample: Capture) -> None:
        """A request that has no key, such as one marked no-store, is never recorded."""
        for recorder in self._running.values() if sample.plan.key else ():
            recorder.offer(sample)


def trace_line(sample: Capture) -> bytes:
    plan, call = sample.plan, sample.plan.call
    body = {name: value if name in _PROMPT else _cleared(name, value) for name, value in parse_body(call.raw).items()}
    recorded = {
        "time": datetime.fromtimestamp(sample.answered, UTC).isoformat(),
        "caller": plan.caller.identity,
        "hit": sample.hit and sample.hit.value,
        "prefix": call.options.prefix,
        "query": "&".join(map(_parameter, filter(None, call.query_string.split("&")))),
        "added": added_by_sidecar(plan),
    }
    line = {
        "recorded": {name: value for name, value in recorded.items() if value},
        "tenant": call.options.tenant,
        "latency": sample.seconds,
        "request": body,
        "reply": parse_body(sample.reply),
    }
    for name, value in call.headers.items():  # An app may repeat its key in any field, or a user paste it.
        if _is_secret(name) and len(secret := value.rpartition(" ")[2]) >= _SHORTEST_SECRET:
            line = _without(line, secret)
    return encode_body(line)


def added_by_sidecar(plan: Plan) -> str:
    """Gives a digest of what the model was shown beside the request itself, or nothing if that was all."""
    versions = [prefix.version.version for prefix in plan.prefixes]
    carried = plan.carried
    written = [*carried.names, *([carried.retrieved.name] if carried.retrieved else ())] if carried else []
    return digest(*versions, *written) if versions or written else ""


def _is_secret(name: str) -> bool:
    return bool(_CREDENTIAL.search(name)) and not _NO_SECRET.search(name)


def _redacted(secret: str) -> str:
    """Requests that it kept apart stay apart."""
    return f"redacted-{digest(secret)[:16]}"


def _cleared(name: str, value: Any, *, secret: bool = False) -> Any:
    secret = secret or _is_secret(name)
    if isinstance(value, dict) and (secret or name not in _SCHEMAS):
        return {key: _cleared(key, item, secret=secret) for key, item in value.items()}
    if isinstance(value, list):
        return [_cleared(name, item, secret=secret) for item in value]
    return _redacted(value) if secret and isinstance(value, str) else value


def _parameter(pair: str) -> str:
    return pair if pair.partition("=")[0] in _PLAIN_PARAMETERS else _redacted(pair)


def _without(value: Any, secret: str) -> Any:
    if isinstance(value, dict):
        return {key: _without(item, secret) for key, item in value.items()}
    if isinstance(value, list):
        return [_without(item, secret) for item in value]
    return value.replace(secret, _redacted(secret)) if isinstance(value, str) else value
