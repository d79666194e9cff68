"""A sampled request as a line of a trace, with no credential in it. No I/O."""

import re
from datetime import UTC, datetime
from typing import Any

from groundedcache.domain.digest import digest
from groundedcache.pipeline.plan import Plan
from groundedcache.pipeline.recording import Capture
from groundedcache.protocols.body import encode_body, parse_body
from groundedcache.resources.scope import CREDENTIAL

_CREDENTIAL = re.compile(f"{CREDENTIAL}|headers$")
_NO_SECRET = re.compile(r"^prompt_cache_key$|tenant[-_]?(id)?$", re.IGNORECASE)
_PROMPT = frozenset({"messages", "input", "system", "instructions", "documents"})
_SCHEMAS = frozenset({"schema", "input_schema", "parameters", "json", "guided_json"})
_PLAIN_PARAMETERS = frozenset({"api-version", "beta"})
_SHORTEST_SECRET = 8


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
    """A digest of what the model was shown beside the request itself, or nothing if that was all."""
    versions = [prefix.version.version for prefix in plan.conversation.prefixes]
    carried = plan.conversation.carried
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
