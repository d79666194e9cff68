"""The way to the model server may lead through a proxy, and need an authority of its own to be trusted."""

import ipaddress
import ssl
from base64 import b64encode
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

from yarl import URL


@dataclass(frozen=True)
class Network:
    proxy: str = ""
    """It never has a password, since libraries quote a proxy's URL in their errors."""
    proxy_authorization: str = field(default="", repr=False)
    trust: ssl.SSLContext | None = None
    """With None, only the system's authorities are trusted."""

    @property
    def proxy_headers(self) -> dict[str, str] | None:
        return {"proxy-authorization": self.proxy_authorization} if self.proxy_authorization else None


def through_proxy(upstream_url: str, proxy: str | None, credentials: str, environment: Mapping[str, str]) -> Network:
    """Takes the policy's proxy, or else the environment's. Raises ValueError, which never quotes the proxy's URL."""
    chosen = proxy or _from_environment(upstream_url, environment)
    if not chosen:
        return Network()
    with suppress(ValueError):
        url = URL(chosen if "://" in chosen else f"http://{chosen}")
        if url.scheme in ("http", "https") and url.host:
            login = f"{url.user}:{url.password or ''}" if url.user else credentials
            return Network(str(url.origin()), f"Basic {b64encode(login.encode()).decode()}" if login else "")
    raise ValueError(f"{'spec.upstream.proxy' if proxy else 'HTTPS_PROXY'} is not an http:// or https:// URL")


def trusting(certificates: str) -> ssl.SSLContext:
    """Trusts the system's authorities and these. It blocks, and raises ValueError."""
    context = ssl.create_default_context()
    try:
        context.load_verify_locations(cadata=certificates.encode("ascii", "ignore").decode())
    except (ssl.SSLError, ValueError) as error:
        raise ValueError(f"spec.upstream.caBundle holds no usable PEM certificate: {error}") from error
    return context


def _from_environment(upstream_url: str, environment: Mapping[str, str]) -> str:
    """Only https uses it, since a cluster that gives every pod HTTP_PROXY must not send vLLM's calls there."""
    proxy, exempt = (environment.get(name) or environment.get(name.upper(), "") for name in ("https_proxy", "no_proxy"))
    if not proxy or not upstream_url.startswith("https:"):
        return ""
    url = URL(upstream_url)
    if proxy_bypass_environment(f"{url.host}:{url.port}", {"no": exempt}):
        return ""
    return "" if any(_is_within(url.host or "", item.strip()) for item in exempt.split(",")) else proxy


def _is_within(host: str, addresses: str) -> bool:
    try:
        return ipaddress.ip_address(host) in ipaddress.ip_network(addresses, strict=False)
    except ValueError:
        return False
