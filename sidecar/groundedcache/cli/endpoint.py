"""`plan` and `probe` ask a model server how long a text is, and how much of it was cached."""

import os
from dataclasses import dataclass

import aiohttp
from click import ClickException

from groundedcache.domain.usage import Usage
from groundedcache.protocols.anthropic import ANTHROPIC
from groundedcache.protocols.body import BadRequest, Body, count, parse_body
from groundedcache.protocols.openai import OPENAI
from groundedcache.resources.policy import Provider
from groundedcache.resources.spec import server_root

KEY_VARIABLES = {"Anthropic": "ANTHROPIC_API_KEY", "vLLM": "VLLM_API_KEY"}
_TIMEOUT = aiohttp.ClientTimeout(total=600, connect=10)


def provider_of(model: str | None) -> Provider:
    return "Anthropic" if model and model.startswith("claude") else "vLLM"


@dataclass(frozen=True)
class Endpoint:
    url: str
    provider: Provider
    model: str | None

    async def count_tokens(self, text: str) -> tuple[int, int | None]:
        """Returns the count, and the model's context length if the server tells it."""
        if self.provider == "Anthropic":
            reply = await self._post("/v1/messages/count_tokens", {"messages": [{"role": "user", "content": text}]})
        else:
            reply = await self._post("/tokenize", {"prompt": text})
        if tokens := count(reply, "input_tokens") or count(reply, "count"):
            return tokens, count(reply, "max_model_len") or None
        raise ClickException(f"{self.url} answered with no token count")

    async def ask(self, prefix: str, question: str) -> Usage:
        """Sends a prefix to be cached and a question after it, for a reply of one token."""
        turn = {"role": "user", "content": question}
        if self.provider == "Anthropic":
            system = [{"type": "text", "text": prefix, "cache_control": {"type": "ephemeral"}}]
            body = {"max_tokens": 1, "system": system, "messages": [turn]}
            usage = ANTHROPIC.read(await self._post(ANTHROPIC.route, body)).usage
        else:
            body = {"max_tokens": 1, "messages": [{"role": "system", "content": prefix}, turn]}
            usage = OPENAI.read(await self._post(OPENAI.route, body)).usage
        if not usage.input_tokens:
            raise ClickException(f"{self.url} answered with no usage")
        return usage

    async def _post(self, path: str, body: Body) -> Body:
        url = server_root(self.url) + path
        variable = KEY_VARIABLES[self.provider]
        headers = {"anthropic-version": "2023-06-01"} if self.provider == "Anthropic" else {}
        if key := os.environ.get(variable, "").strip():
            headers["authorization"] = f"Bearer {key}"
        body = {"model": self.model, **body} if self.model else body
        try:
            async with (
                aiohttp.ClientSession(timeout=_TIMEOUT, trust_env=True) as session,
                session.post(url, json=body, headers=headers, allow_redirects=False) as response,
            ):
                raw = await response.read()
        except (aiohttp.ClientError, TimeoutError) as error:
            raise ClickException(f"cannot reach {url}: {str(error) or 'timed out'}") from error
        if response.status != 200:
            hint = f" (the key is taken from {variable})" if response.status in (401, 403) else ""
            raise ClickException(f"{url} answered {response.status}{hint}: {raw[:300].decode(errors='replace')}")
        try:
            return parse_body(raw)
        except BadRequest as error:
            raise ClickException(f"{url} is not a model server: {error}") from error
