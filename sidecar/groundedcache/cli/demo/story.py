"""The story is what the demo asks. Every label that it prints comes from a reply of the sidecar."""

import asyncio
import sys
import time
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import aiohttp
import grpc
import yaml
from click import ClickException, echo

from groundedcache.cli.demo.answerer import BRIEFLY, CUSTOMER, FULLY
from groundedcache.cli.demo.processes import free_port, running
from groundedcache.client import CacheServiceStub, GetStatusRequest
from groundedcache.resources.spec import API_VERSION
from groundedcache.state.manifest_files import saved_histories
from groundedcache.v1.cache_pb2 import GetStatusResponse

QUESTION = "Within how many days may unused tents be returned?"
HOW_TO = "How should I wash and store my tent?"
PARAPHRASE = "What is the right way to wash a tent and put it away for storage?"
GERMAN = "Wie lange dauert die Reparatur von meinem Zelt?", "Wie viel Zeit braucht die Reparatur eines Zelts?"
RENTAL = "What deposit does a rental need?"
LOOK_ALIKE = "Within how many days may used tents be returned?"
OLD_RULE, NEW_RULE = "within 45 days", "within 30 days"
CALL_SECONDS = 600


@dataclass(frozen=True)
class DemoUpstream:
    url: str
    model: str
    headers: dict[str, str]


def _with_passages(handbook: str) -> str:
    """This is a system prompt as an app with its own retriever writes it."""
    sections = [it for it in handbook.split("\n## ") if it.startswith(("Caring", "Rentals", "Reparaturen", "Boots"))]
    sources = "\n".join(f'<source id="{n}">{text.strip()}</source>' for n, text in enumerate(sections, 1))
    return f"{FULLY}\n<context>\n{sources}\n</context>"


class Story:
    def __init__(self, upstream: DemoUpstream, folder: Path) -> None:
        self._upstream, self._folder = upstream, folder
        self._http_port, self._grpc_port = free_port(), free_port()
        self._url, self._manifests = f"http://127.0.0.1:{self._http_port}", folder / "manifests.yaml"

    async def tell(self) -> None:
        handbook = files(__package__).joinpath("handbook.md").read_text("utf-8")
        self._write(handbook)
        command = [sys.executable, "-m", "groundedcache", "serve", "-f", self._manifests, "--data-dir", self._folder]
        ports = ["--http-port", self._http_port, "--grpc-port", self._grpc_port]
        echo("Starting the sidecar, with embedded Qdrant. Its first start on a machine downloads its models.")
        async with running("sidecar", [*command, *ports], f"{self._url}/readyz", self._folder):
            if faults := (await self._status()).faults:
                raise ClickException(faults[0].message)
            await self._ask("1. A new question. The sidecar retrieves from a handbook and asks the model.", QUESTION)
            await self._ask("2. The same question again.", QUESTION)
            await self._ask("3. A look-alike question, whose answer is another.", LOOK_ALIKE)
            own = _with_passages(handbook)
            await self._ask("4. An app that brings its own passages, and gets a long answer.", HOW_TO, instruction=own)
            await self._ask("5. The same need in someone else's words.", PARAPHRASE, instruction=own)
            await self._ask("6. A question in German.", GERMAN[0], instruction=own)
            await self._ask("7. The same need in other German words.", GERMAN[1], instruction=own)
            anna, ben = (f"{CUSTOMER}{name}\nGreet the customer by name. {own}" for name in ("Anna", "Ben"))
            await self._ask("8. Anna is signed in, and the policy ignores names.", RENTAL, instruction=anna)
            await self._ask("9. Ben asks the same.", RENTAL, instruction=ben)
            await self._ask("10. The first question, with the whole handbook as a CapcPrefix.", QUESTION, "handbook")
            echo(f"   {self._describe_prefix()}")
            echo(f'\n11. The handbook is edited: "{OLD_RULE}" becomes "{NEW_RULE}".')
            await self._edit(handbook.replace(OLD_RULE, NEW_RULE))
            echo(f"   {self._describe_prefix()}")
            await self._ask("12. The first question once more. Its cached answer is now stale.", QUESTION)
            await self._ask("13. And with the recompressed prefix.", QUESTION, "handbook")

    async def _ask(self, title: str, question: str, prefix: str = "", instruction: str = BRIEFLY) -> None:
        messages = [{"role": "system", "content": instruction}, {"role": "user", "content": question}]
        body = {"model": self._upstream.model, "messages": messages, "temperature": 0, "max_tokens": 256}
        headers = self._upstream.headers | ({"x-groundedcache-prefix": prefix} if prefix else {})
        echo(f"\n{title}\n   Q: {question}")
        started = time.perf_counter()
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=CALL_SECONDS)) as session,
            session.post(f"{self._url}/v1/chat/completions", json=body, headers=headers) as response,
        ):
            if not response.ok:
                raise ClickException(f"the request failed with {response.status}: {await response.text()}")
            answer = (await response.json())["choices"][0]["message"]["content"] or ""
        elapsed = (time.perf_counter() - started) * 1000
        outcome, reason = response.headers["x-groundedcache"], response.headers["x-groundedcache-reason"]
        echo(f"   A: {' '.join(answer.split())}\n   {outcome.upper()} ({reason}) in {elapsed:,.0f} ms")

    async def _edit(self, handbook: str) -> None:
        before = (await self._status()).bundle
        self._write(handbook)
        async with asyncio.timeout(30):
            while True:
                if (await self._status()).bundle != before:
                    return
                await asyncio.sleep(0.05)

    def _describe_prefix(self) -> str:
        report = saved_histories(self._folder)["handbook"].report()
        return (
            f"Prefix version {report.version[:12]}: about {report.source_tokens} tokens compressed to "
            f"{report.prefix_tokens}, {report.reused:.0%} of them still cached from the version before."
        )

    async def _status(self) -> GetStatusResponse:
        async with grpc.aio.insecure_channel(f"127.0.0.1:{self._grpc_port}") as channel:
            return await CacheServiceStub(channel).GetStatus(GetStatusRequest(), timeout=10)

    def _write(self, handbook: str) -> None:
        source = {"configMaps": ["handbook"]}
        policy = {"upstream": {"url": self._upstream.url}, "corpus": source, "audit": {"sampleRate": 0}}
        policy["evidence"] = {"templates": [{"system": CUSTOMER + "{ignore}"}]}
        prefix = {"policyRef": {"name": "demo"}, "source": source, "compression": {"ratio": 2}}
        manifests = [
            {"apiVersion": API_VERSION, "kind": "GroundedCachePolicy", "metadata": {"name": "demo"}, "spec": policy},
            {"apiVersion": API_VERSION, "kind": "CapcPrefix", "metadata": {"name": "handbook"}, "spec": prefix},
            {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "handbook"}, "data": {"shop.md": handbook}},
        ]
        draft = self._folder / "draft"
        draft.write_text(yaml.safe_dump_all(manifests), "utf-8")
        draft.replace(self._manifests)
