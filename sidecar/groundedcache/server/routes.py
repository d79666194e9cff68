"""Of the routes that are not cached, only some may pass to the model server.

vLLM's API key does not guard its admin routes, which load adapters or stop the engine. So only what is listed passes,
and no path that a server or a proxy behind us could read as another.
"""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from groundedcache.resources.scope import ADMIN_ROUTE

COUNT_TOKENS = "POST /v1/messages/count_tokens"
GENERATING = (
    "POST /v1/completions",
    "POST /v1/chat/completions/batch",
    "POST /inference/v1/generate",
    "POST /cohere/v2/chat",
)
"""An app that calls one of these could have had hits on a cached route."""
BUILT_IN = (
    *GENERATING,
    COUNT_TOKENS,
    *(f"GET {path}" for path in ("/health", "/ping", "/version", "/load", "/tokenizer_info", "/v1/models")),
    "GET /v1/models/*",
    *(f"POST {path}" for path in ("/v1/embeddings", "/v2/embed", "/pooling", "/classify", "/tokenize", "/detokenize")),
    *(f"POST {path}" for path in ("/rerank", "/v1/rerank", "/v2/rerank", "/score", "/v1/score", "/generative_scoring")),
    *(f"POST {path}" for path in ("/ping", "/v1/audio/transcriptions", "/v1/audio/translations", "/v1/systemone")),
    "POST /v1/decisions",
    "POST /v1/responses/input_tokens",
    "GET /v1/responses/{id}",
    "GET /v1/responses/{id}/input_items",
    "DELETE /v1/responses/{id}",
    "POST /v1/responses/{id}/cancel",
    "OPTIONS /v1/*",
)

# Once decoded: a segment of dots, or a character that ends a path, parts it or is decoded again.
_AMBIGUOUS = re.compile(r"/\.+\s*(/|$)|[\\%;?#\x00-\x1f\x7f]")


def open_route(method: str, raw_path: str, added: Sequence[str]) -> str | None:
    """Gives the listed route that lets this request pass. A browser's preflight passes where its request would."""
    path = unquote(raw_path)
    if _AMBIGUOUS.search(path):
        return None
    for route in (*BUILT_IN, *(() if _is_admin(path) else added)):
        allowed, _, listed = route.partition(" ")
        pattern = re.escape(listed).replace(r"\{id\}", "[^/]+").replace(r"\*", ".+")
        if method in (allowed, "OPTIONS") and re.fullmatch(pattern, raw_path):
            return f"{method} {listed}"
    return None


def refusal(method: str, raw_path: str) -> str:
    closed = f"{method} {raw_path} is not a route that groundedcache serves or passes through"
    if _is_admin(unquote(raw_path)):
        return f"{closed}. It is an admin route of vLLM: call the pod's own port"
    return f"{closed}. A policy can add routes in spec.routes.passThrough"


def _is_admin(path: str) -> bool:
    return bool(re.search(ADMIN_ROUTE, path.replace(" ", "")))
