"""Writes the requests that put a new version into the provider's cache before a caller needs it.

Anthropic processes a request with no `inference_geo` wherever the workspace allows. Callers may be keeping the source
within one region, so it is pre-warmed only where the spec says, or where they have sent it themselves.
"""

from groundedcache.prefix.history import OPEN_VERSIONS, PrefixHistory
from groundedcache.prefix.serve.apply import with_prefix
from groundedcache.prefix.version import PrefixVersion
from groundedcache.protocols.anthropic import ANTHROPIC
from groundedcache.protocols.body import Body
from groundedcache.protocols.dialect import Dialect
from groundedcache.protocols.openai import OPENAI
from groundedcache.resources.policy import Provider

_ANYWHERE = ("", "global")
_MOST_REGIONS, _LONGEST_REGION = 4, 64


def note_region(version: PrefixVersion, asked: Body) -> None:
    region = str(asked.get("inference_geo") or "")[:_LONGEST_REGION]
    if len(version.regions) < _MOST_REGIONS:
        version.regions[region] = None


def warm_requests(history: PrefixHistory, provider: Provider) -> list[tuple[Dialect, Body]]:
    """Gives one for each route, if the spec asks for them and the provider would cache them."""
    version, sizes = history.current, history.report()
    cacheable = sizes.static_tokens + sizes.quasi_tokens >= max(1, history.pricing.minimum_tokens)
    region = _region(history) if provider == "Anthropic" else ""
    if not (history.prewarm_model and version.ttl and cacheable) or region is None:
        return []
    # Anthropic writes the cache without generating. vLLM refuses to generate nothing.
    dialect, max_tokens = (ANTHROPIC, 0) if provider == "Anthropic" else (OPENAI, 1)
    body = {"model": history.prewarm_model, "max_tokens": max_tokens, "messages": [{"role": "user", "content": "."}]}
    body |= {"inference_geo": region} if region else {}
    return [(dialect, with_prefix(version, route, dialect, body, provider)) for route in version.routes]


def _region(history: PrefixHistory) -> str | None:
    """Gives the narrowest that is known. The current version takes over what earlier ones saw, to hand it on."""
    seen = history.current.regions
    for stored in history.versions[1:]:
        if earlier := OPEN_VERSIONS.get(stored.version):
            seen.update(earlier.regions.copy())
    return history.prewarm_region or min(seen.copy(), key=_ANYWHERE.__contains__, default=None)
