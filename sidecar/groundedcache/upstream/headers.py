"""Most headers cross the sidecar, and some of them say who is calling.

A gateway behind the sidecar may authenticate or route on any header. So, as with the body's fields, every header that
is not known to be harmless keeps callers apart.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from groundedcache.domain.digest import digest
from groundedcache.domain.lost_hits import OTHER, Cause, Loss
from groundedcache.domain.secrets import Secrets
from groundedcache.resources.scope import CREDENTIAL
from groundedcache.upstream.harmless import is_harmless

MAX_HEADER_BYTES = 64 * 1024
VIA = "x-groundedcache-via"

_HOP_BY_HOP = {"connection", "keep-alive", "proxy-connection", "proxy-authorization", "te", "trailer", "upgrade"}
_FRAMING = {"transfer-encoding", "content-length", "content-encoding"}
_NOT_SENT = _HOP_BY_HOP | _FRAMING | {"host", "expect", "accept-encoding", "http2-settings"}
_NOT_RETURNED = _HOP_BY_HOP | _FRAMING | {"date", "server", "alt-svc"}
_OURS = "x-groundedcache"
_UNDECODED = re.compile("[\udc80-\udcff]")
_CREDENTIAL = re.compile(CREDENTIAL)
_SHOWN = re.compile("[a-z0-9_.-]{1,64}")
_PARAMETER = re.compile(r'(?:"[^"]*+"?|[^;,"\s])++')


@dataclass(frozen=True, repr=False)
class Caller:
    headers: Mapping[str, str]
    """The upstream is sent these."""
    identity: str
    """This is a hash of the credential, the version headers and every other header that may matter."""
    trusted: bool
    """The caller may use Lookup, Store and Invalidate."""
    telling: tuple[str, ...] = ()
    """`identity` is a hash of these, each as `name:value`."""
    ignored: tuple[str, ...] = ()
    """These are the values of the headers that the policy ignores."""

    def versioned(self) -> "Caller":
        """Anthropic refuses a call without a version. This is for calls that neither a caller nor the SDK versions."""
        own = {"anthropic-version": "2023-06-01", "content-type": "application/json"}
        return replace(self, headers={**own, **self.headers})


def identify(
    headers: Mapping[str, str], secrets: Secrets, require_token: bool, ignored: Collection[str] = ()
) -> Caller:
    """`headers` has lower-case names. The callers' token never goes upstream: the Secret's key takes its place."""
    sent = {name: value for name, value in headers.items() if _is_sent(name)}
    offered = _credentials(sent)
    has_token = any(map(secrets.is_caller_token, offered))
    if has_token or not (require_token or offered):
        sent.pop("x-api-key", None)
        sent.pop("authorization", None)
        if secrets.upstream_key:
            sent["authorization"] = f"Bearer {secrets.upstream_key}"
    telling = sent
    if "forwarded" in sent:  # Its host and protocol may choose the model. The addresses on the way do not.
        telling = {name: value for name, value in sent.items() if name != "forwarded"}
        if asked := [p for p in _PARAMETER.findall(sent["forwarded"]) if not p.lower().startswith(("for=", "by="))]:
            telling["forwarded"] = ";".join(asked)
    lines = tuple(f"{name}:{telling[name]}" for name in sorted(telling) if _matters(name) and name not in ignored)
    left_out = tuple(sent[name] for name in sorted(ignored) if name in sent)
    return Caller(sent, digest(*lines), has_token or not require_token, lines, left_out)


def named_headers(caller: Caller) -> tuple[tuple[str, ...], list[tuple[Loss, str]]]:
    """Gives a caller's credentials, which no miss may be blamed on, and its other telling headers by name."""
    named = [(line.partition(":")[0], line) for line in caller.telling]
    others = [(name, line) for name, line in named if not _CREDENTIAL.search(name)]
    credentials = tuple(line for name, line in named if _CREDENTIAL.search(name))
    return credentials, [(Loss(Cause.HEADER, name if _SHOWN.fullmatch(name) else OTHER), line) for name, line in others]


def would_change(name: str, value: str) -> bool:
    """aiohttp drops bytes that are not UTF-8 from a header, so "René" in Latin-1 would go upstream as "Ren"."""
    return bool(_UNDECODED.search(value)) and _is_sent(name) and _matters(name)


def returned(headers: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """Gives the upstream's headers that the caller gets."""
    return [(k, v) for k, v in headers if k.lower() not in _NOT_RETURNED and not k.lower().startswith(_OURS)]


def _credentials(headers: Mapping[str, str]) -> list[str]:
    values = (headers.get("authorization", "").rpartition(" ")[2], headers.get("x-api-key", ""))
    return [value for value in values if value]


def _is_sent(name: str) -> bool:
    return name not in _NOT_SENT and not name.startswith(_OURS)


@lru_cache(maxsize=256)
def _matters(name: str) -> bool:
    return not is_harmless(name)
