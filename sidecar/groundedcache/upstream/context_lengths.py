"""The context length of each model at a vLLM, which prefixes are planned to fit."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress

from pydantic import BaseModel, Field, ValidationError

from groundedcache.upstream.transport import Response, UpstreamError

Ask = Callable[[], AbstractAsyncContextManager[Response]]

CALL_SECONDS, RETRY_SECONDS, AGAIN_SECONDS = 3, 5, 60


class _Listed(BaseModel):
    id: str = Field(max_length=512)
    max_model_len: int | None = Field(default=None, gt=0, lt=2**31)
    """It is None for a LoRA adapter, and from a server that is not vLLM."""


class _Listing(BaseModel):
    data: list[_Listed] = Field(max_length=4096)


class ContextLengths:
    def __init__(self) -> None:
        self.by_model: dict[str, int] = {}
        self.asked = asyncio.Event()
        """Clear during the first call to a server."""
        self.asked.set()
        self._server: object = None
        self._task: asyncio.Task[None] | None = None

    def follow(self, server: object, ask: Ask) -> None:
        """`server` differs whenever `ask` would call another, or with another key. None stops the calls."""
        if server == self._server:
            return
        self.close()
        self._server, self.by_model = server, {}
        if server:
            self.asked.clear()
            self._task = asyncio.create_task(self._keep_asking(ask))

    def close(self) -> None:
        if self._task:
            self._task.cancel()
        self.asked.set()

    async def _keep_asking(self, ask: Ask) -> None:
        """A sidecar starts before its vLLM, and may outlive it. A key that was refused is not offered again."""
        while True:
            status = await self._ask(ask)
            self.asked.set()
            if status in (401, 403):
                return
            await asyncio.sleep(RETRY_SECONDS if status >= 500 else AGAIN_SECONDS)

    async def _ask(self, ask: Ask) -> int:
        try:
            async with asyncio.timeout(CALL_SECONDS), ask() as response:
                body, _ = await response.read(2**20)
        except (UpstreamError, TimeoutError):
            return 503
        with suppress(ValidationError):
            listed = _Listing.model_validate_json(body).data
            self.by_model = {model.id: model.max_model_len for model in listed if model.max_model_len}
        return response.status
