"""One call by each official client."""

import anthropic
import openai


async def complete(url, body, *, stream, key="k1"):
    """The completion as the client builds it, in either form."""
    known = {name: body[name] for name in ("model", "messages")}
    async with openai.AsyncOpenAI(base_url=f"{url}/v1", api_key=key, max_retries=0) as client:
        if not stream:
            return await client.chat.completions.create(**known, extra_body=body)
        usage = {"include_usage": True}
        async with client.chat.completions.stream(**known, extra_body=body, stream_options=usage) as events:
            return await events.get_final_completion()


async def create(url, body, *, stream, key="k1"):
    """The message as the client builds it, in either form."""
    async with anthropic.AsyncAnthropic(base_url=url, api_key=key, max_retries=0) as client:
        if not stream:
            return await client.messages.create(**body)
        async with client.messages.stream(**body) as events:
            return await events.get_final_message()
