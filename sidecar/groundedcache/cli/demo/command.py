"""The command finds or starts the demo's model, and tells the story in front of it."""

import asyncio
import shutil
import sysconfig
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

import aiohttp
import click
from click import echo

from groundedcache.cli.demo.answerer import NAME, answerer
from groundedcache.cli.demo.processes import free_port, running
from groundedcache.cli.demo.story import DemoUpstream, Story
from groundedcache.resources.spec import server_root


@click.command()
@click.option("--upstream", metavar="URL", help="A running vLLM, or another server of chat completions.")
@click.option("--vllm", metavar="MODEL", help="Start vLLM with this model. Needs the vllm extra.")
@click.option("--model", help="The model to ask. By default, the first that the upstream lists.")
@click.option("--api-key", envvar="VLLM_API_KEY", show_envvar=True, help="The upstream's key, if it needs one.")
def command(upstream: str | None, vllm: str | None, model: str | None, api_key: str | None) -> None:
    """Show hits, refusals and a recompression, with the real sidecar on a small corpus."""
    if upstream and vllm:
        raise click.UsageError("give --upstream or --vllm, not both")
    asyncio.run(_run(upstream, vllm, model, api_key))


async def _run(url: str | None, vllm: str | None, model: str | None, key: str | None) -> None:
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="groundedcache-demo-")))
        if vllm:
            port = free_port()
            url = f"http://127.0.0.1:{port}"
            command = [_vllm_program(), "serve", vllm, "--host", "127.0.0.1", "--port", port]
            echo(f"Starting vLLM with {vllm}. That takes minutes.")
            await stack.enter_async_context(running("vLLM", command, f"{url}/health", folder))
        if url:
            url = server_root(url)
            headers = {"authorization": f"Bearer {key}"} if key else {}
            upstream = DemoUpstream(url, model or await _first_model(url, headers), headers)
            echo(f"Model: {upstream.model} at {url}.")
        else:
            upstream = DemoUpstream(await stack.enter_async_context(answerer()), NAME, {})
            echo("Model: a small extractive answerer, not a language model. For a real one, pass --upstream or --vllm.")
        await Story(upstream, folder).tell()


def _vllm_program() -> str:
    if program := shutil.which("vllm", path=sysconfig.get_path("scripts")) or shutil.which("vllm"):
        return program
    raise click.ClickException("vLLM is not installed. In a checkout, run: pip install '.[vllm]'")


async def _first_model(url: str, headers: dict[str, str]) -> str:
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=10), raise_for_status=True) as session,
            session.get(f"{url}/v1/models", headers=headers) as response,
        ):
            return str((await response.json())["data"][0]["id"])
    except (aiohttp.ClientError, TimeoutError, LookupError, TypeError, ValueError) as error:
        raise click.ClickException(f"cannot list the models at {url}/v1/models: {error or 'no answer'}") from error
