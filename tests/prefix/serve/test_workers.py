"""Heavy work is done once, in its own place, and in turns. Everything here is counted, and nothing is timed."""

import asyncio
import threading

import pytest

from groundedcache.prefix.history import PrefixHistory
from groundedcache.prefix.restore import by_definition, by_paragraph, memo, word_index
from groundedcache.prefix.serve import toolbox, workers
from groundedcache.protocols.anthropic import ANTHROPIC
from tests.prefix.agent_samples import catalogue, code_base
from tests.prefix.at_once import apply_prefix
from tests.prefix.samples import compiled, manual


@pytest.fixture
def spy(monkeypatch):
    """Gives a list of (thread's name, arguments), which grows with each call of a real function."""

    def watch(module, name, gate=None):
        real, calls = getattr(module, name), []

        def watched(*args, **options):
            calls.append((threading.current_thread().name, args))
            assert gate is None or gate.wait(60)
            return real(*args, **options)

        monkeypatch.setattr(module, name, watched)
        return calls

    return watch


@pytest.fixture
def text(request):
    """Unlike any other test's, so that no index of it is open already."""
    return f"{manual()}\nThis copy is for {request.node.name}."


@pytest.fixture
def request_tools():
    toolbox.COMPILED.clear()
    return compiled({}, source={"kind": "RequestTools"}).current


def chat(turns, word="p0x30x5", **fields):
    said = ({"role": "user", "content": f"{word} export_recipe {n}?"} for n in range(turns))
    return {"messages": [m for user in said for m in (user, {"role": "assistant", "content": "Yes."})][:-1], **fields}


async def send(version, body):
    return await workers.add_prefix(version, ANTHROPIC, body, "vLLM", body)


def reloaded(history):
    """As from a new bundle."""
    return PrefixHistory.model_validate_json(history.model_dump_json())


@pytest.mark.parametrize("module", [by_paragraph, by_definition])
@pytest.mark.slow
async def test_each_turn_of_a_long_chat_is_ranked_once(spy, text, module):
    graph = {"kind": "Graph", "configMaps": ["code"]}
    version = (compiled(text) if module is by_paragraph else compiled(code_base(11), source=graph)).current
    version.prepare()
    ranked = spy(module, "asked_in")
    sent = [await send(version, chat(turns)) for turns in range(1, 31)]
    assert len(ranked) == 30
    assert {thread for thread, _ in ranked} == {"prefix restoring_0"}
    memo._memo.clear()
    assert sent[-1] == apply_prefix(version, ANTHROPIC, chat(30), "vLLM")
    assert len(ranked) == 60


async def test_the_memo_keeps_versions_apart(text):
    for day in ("Monday", "Friday"):
        line = f"the zeppelin, which carries the crew and the tools to the far site, leaves on {day.lower()}"
        version = compiled(f"{text}\n\n{line}", compression={"ratio": 20}).current
        assert day.lower() in str((await send(version, chat(1, "zeppelin")))["messages"])


def test_the_memo_is_bounded():
    owner, done = object(), []
    for turn in map(str, [*range(40), 39, 0]):
        memo.remembered(owner, lambda turn: done.append(turn) or "x" * 2**20, turn)
    assert done == [*map(str, range(40)), "0"]
    assert memo._memo.currsize <= memo.MEMO_BYTES


@pytest.mark.slow
async def test_a_short_chat_does_not_wait_for_the_whole_of_a_long_one(spy, text, monkeypatch):
    version = compiled(text).current
    version.prepare()
    monkeypatch.setattr(workers, "SLICE_SECONDS", 0)
    ranked = spy(by_paragraph, "asked_in")
    await asyncio.gather(send(version, chat(50)), send(version, chat(1, "valve")))
    assert [turn.startswith("valve") for _, (turn,) in ranked].index(True) == 1


async def test_requests_with_the_same_new_tools_compile_them_once(spy, request_tools):
    compilations = spy(toolbox, "compile_prefix")
    bodies = [chat(1, f"word{n}", tools=catalogue()) for n in range(8)]
    sent = await asyncio.gather(*(send(request_tools, body) for body in bodies))
    assert [thread for thread, _ in compilations] == ["prefix compiling_0"]
    assert all(body["tools"] == sent[0]["tools"] != catalogue() for body in sent)


async def test_known_tools_do_not_wait_for_new_ones(spy, request_tools):
    known = await send(request_tools, chat(1, tools=catalogue()))
    spy(toolbox, "compile_prefix", gate := threading.Event())
    new = asyncio.create_task(send(request_tools, chat(1, tools=catalogue()[1:])))
    assert await send(request_tools, chat(1, tools=catalogue())) == known
    assert not new.done()
    gate.set()
    await new


async def test_too_many_tools_go_on_unread(spy, request_tools):
    read, body = spy(toolbox, "definition"), chat(1, tools=catalogue() * 500)
    assert await send(request_tools, body) is body
    assert not read


async def test_a_version_is_indexed_once_through_later_bundles(spy, text):
    indexed, first = spy(word_index, "Postings"), compiled(text)
    held = await workers.index_prefixes([reloaded(first)])
    held = await workers.index_prefixes([reloaded(first)])
    second = reloaded(compiled(f"{text} And more.", first))
    held = await workers.index_prefixes([second])
    assert [version.is_prepared for version in held] == [True, True]
    await send(second.find(first.compilation.version, now=0), chat(2))
    assert [thread for thread, _ in indexed] == ["prefix indexing_0"] * 2


async def test_indexing_holds_up_no_other_prefix(spy, text, request_tools):
    ready, new = compiled(text).current, compiled(f"{text} And more.").current
    ready.prepare()
    indexed = spy(word_index, "Postings", gate := threading.Event())
    waiting = asyncio.gather(*(send(new, chat(1)) for _ in range(8)))
    await send(ready, chat(1))
    await send(request_tools, chat(1, tools=catalogue()))
    assert not waiting.done()
    gate.set()
    await waiting
    assert len(indexed) == 1
