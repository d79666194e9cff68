"""The requests that put a new version into the provider's cache before a caller needs it."""

from groundedcache.prefix.history import PrefixHistory
from groundedcache.prefix.serve.apply import warm_request
from groundedcache.protocols.body import Body
from groundedcache.protocols.dialect import Dialect
from groundedcache.resources.policy import Provider


def warm_requests(history: PrefixHistory, provider: Provider) -> list[tuple[Dialect, Body]]:
    """Gives none unless the spec asks for them and there is something that the provider would cache."""
    return [request] if (request := warm_request(history, provider)) else []
