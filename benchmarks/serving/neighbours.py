"""How long a small exact hit takes beside another caller's heavy work, as a multiple of its idle median.

A real sidecar follows a bundle as it does in a pod, in front of a test double for the model. One caller repeats a
cached question, 5 ms after each reply. The neighbours' requests come from another process, so that sending them delays
no measurement. The target is a p99 within 10 times the idle median, which needs a core that nothing else uses.
"""

import asyncio
import json
import statistics
import time
import urllib.request
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import click

from benchmarks.serving import world
from benchmarks.serving.rig import HEADERS, Server, encoded, rig, timed
from groundedcache.bundle.build import build
from groundedcache.bundle.codec import pack
from groundedcache.bundle.manifests import read_manifests
from tests.harness import CHAT, Sidecar, config_map, policy, prefix, rag
from tests.prefix.agent_samples import as_openai, tool
from tests.prefix.samples import manual

TARGET, NEIGHBOURS, TURNS, TOOLS = 10, 8, 200, 2000
QUESTIONS, QUESTION_TOKENS, CHUNKS = 6, 100_000, 100_000
ROUNDS = 10
"""Of a case that is over too soon for a p99."""
PAUSE_SECONDS, IDLE_SECONDS = 0.005, 2
_SECTIONS_A_MEBIBYTE = 1400


def bundle_files(upstream_url, mebibytes):
    """Without the large prefix, and with it. An edit costs a sidecar the same, since each version has its own index."""
    tools = prefix("tools", [], source={"kind": "RequestTools"})
    small = [policy(upstream_url), tools, prefix("small", ["small"]), config_map("small", {"a.md": manual(200)})]
    large = [prefix("large", ["large"]), config_map("large", {"a.md": manual(mebibytes * _SECTIONS_A_MEBIBYTE, 1)})]
    packed = []
    for items in (small, small + large):
        found = read_manifests({"all.json": json.dumps({"kind": "List", "items": items}).encode()})
        packed.append(pack(build(found.policy, found.prefixes, found.config_maps, {}, 0).bundle))
    return packed


def mount(folder, packed):
    """By switching a link, as kubelet does."""
    (version := folder.with_name(packed.digest)).mkdir()
    for name, data in packed.files.items():
        (version / name).write_bytes(data)
    (link := folder.with_name("link")).symlink_to(version)
    link.replace(folder)


def post(url, messages, name, **fields):
    headers = HEADERS | {"authorization": "Bearer neighbour", "x-groundedcache-prefix": name}
    data = json.dumps({"model": "m", "messages": messages, **fields}).encode()
    with urllib.request.urlopen(urllib.request.Request(url + CHAT, data, headers), timeout=120) as reply:
        reply.read()


def together(send, callers=NEIGHBOURS, rounds=1):
    with ThreadPoolExecutor(callers) as threads:
        list(threads.map(send, range(callers * rounds)))


def long_chats(url):
    """Each chat is new to the sidecar, and then goes on for five more turns."""

    def send(caller):
        messages = []
        for turn in range(TURNS + 5):
            messages.append({"role": "user", "content": f"Who cleaned the valve p0x{turn}x{caller} on the shift?"})
            if turn >= TURNS - 1:
                post(url, messages, "small")
            messages.append({"role": "assistant", "content": "The crew."})

    together(send)


def new_tools(url, field="tools", rounds=1):
    """Under any other field they are a control: the same bytes to parse and pass on, and nothing to compile."""
    tools = {field: [as_openai(tool("create", f"thing{n}")) for n in range(TOOLS)]}

    def send(caller):
        post(url, [{"role": "user", "content": f"Create thing{caller}."}], "tools", **tools)

    together(send, rounds=rounds)


def long_questions(url):
    """Over evidence that has an entry, so that there is a candidate to compare them with."""
    evidence, filler = world.evidence(2), "Why did it go so? " * (QUESTION_TOKENS // 6)
    post(url, rag("Why?", evidence)["messages"], "")
    together(lambda caller: post(url, rag(f"{caller}. {filler}", evidence)["messages"], ""), QUESTIONS, ROUNDS)


def tiny_chunks(url):
    """As a field, as tags and as paragraphs."""
    chunks, asked = [f"a{n}" for n in range(CHUNKS)], {"role": "user", "content": "Which is first?"}
    post(url, [asked], "", documents=[{"text": chunk} for chunk in chunks])
    for text in ("".join(f"<doc>{chunk}</doc>" for chunk in chunks), "\n\n".join(chunks)):
        post(url, [{"role": "system", "content": f"<context>\n{text}\n</context>"}, asked], "")


async def large_prefix(sidecar, folder, packed):
    mount(folder, packed)
    while (await sidecar.status()).bundle != packed.digest:  # noqa: ASYNC110 (another process)
        await asyncio.sleep(0.25)
    await asyncio.to_thread(post, sidecar.url, [{"role": "user", "content": "Who cleaned p1x9x1?"}], "large")


async def hits_during(work, server, request):
    """Milliseconds for each hit."""

    async def hit():
        async with server.post(request) as reply:
            await reply.read()
            assert reply.headers["x-groundedcache"] == "hit"

    task, times = asyncio.ensure_future(work), []
    while not task.done():
        times.append((await timed(hit()))[1])
        await asyncio.sleep(PAUSE_SECONDS)
    await task
    return sorted(times)


async def measure(mebibytes, others):
    loop = asyncio.get_running_loop()
    async with rig() as bench:
        stub, folder = await bench.stub(), bench.folder / "bundle"
        await bench.session.post(stub.url + "/say", json={"*": "Certainly."})
        before, after = await loop.run_in_executor(others, bundle_files, stub.url, mebibytes)
        mount(folder, before)
        sidecar = Sidecar(bench.folder / "sidecar", "--bundle-dir", folder)
        bench.stack.callback(sidecar.stop)
        await sidecar.start()
        server, request = Server(sidecar.url, sidecar.process.pid, bench.session), encoded(world.row("hit", 1))
        await server.ask(request)
        await asyncio.to_thread(post, sidecar.url, [{"role": "user", "content": "Hello."}], "small")

        def elsewhere(work, *args):
            return lambda: loop.run_in_executor(others, work, sidecar.url, *args)

        scenarios = {
            "Nothing": lambda: asyncio.sleep(IDLE_SECONDS),
            f"{NEIGHBOURS} chats of {TURNS} turns": elsewhere(long_chats),
            f"{NEIGHBOURS} requests with {TOOLS:,} new tools": elsewhere(new_tools),
            "Control: as large, with no tools": elsewhere(new_tools, "extra", ROUNDS),
            f"{QUESTIONS} questions of {QUESTION_TOKENS:,} tokens": elsewhere(long_questions),
            f"{CHUNKS:,} tiny chunks": elsewhere(tiny_chunks),
            f"A new version of a {mebibytes} MiB prefix": lambda: large_prefix(sidecar, folder, after),
        }
        click.echo(f"| Beside | Seconds | Hits | Median | p99 | Longest | p99 / idle median (target {TARGET}) |")
        click.echo("| --- " * 7 + "|")
        idle = None
        for name, start in scenarios.items():
            started = time.monotonic()
            times = await hits_during(start(), server, request)
            median, p99 = statistics.median(times), times[len(times) * 99 // 100]
            idle = idle or median
            figures = " | ".join(f"{ms:.1f} ms" for ms in (median, p99, times[-1]))
            click.echo(f"| {name} | {time.monotonic() - started:.1f} | {len(times)} | {figures} | {p99 / idle:.1f} |")


@click.command(help=__doc__)
@click.option("--mebibytes", default=10, help="The size of the large prefix's source.")
def main(mebibytes):
    with ProcessPoolExecutor(1, get_context("spawn")) as others:
        asyncio.run(measure(mebibytes, others))


if __name__ == "__main__":
    main()
