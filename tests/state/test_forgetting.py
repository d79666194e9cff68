"""No object keeps a text past its deadline. The whole sidecar runs in this process, which is searched."""

import asyncio
import gc

import pytest

from groundedcache.answers.pod_policy import Pod
from groundedcache.bundle.model import Bundle
from groundedcache.pipeline.call import Call
from groundedcache.protocols.body import encode_body
from groundedcache.protocols.openai import OPENAI
from groundedcache.server.core import SidecarCore
from groundedcache.state.loading import Loaded
from groundedcache.state.runtime import Runtime
from groundedcache.state.state import ERASURE_SECONDS
from groundedcache.upstream.transport import Response
from tests.harness import eventually, policy, rag

WORD = "dnalevolg"
"""Backwards, so that this file's own constants are no find."""


def holders():
    """The kinds of object that refer to a text with the word."""
    gc.collect()
    word, found = WORD[::-1], set()
    raw, seen, todo = word.encode(), set(), gc.get_objects()
    while todo:
        holder = todo.pop()
        for held in gc.get_referents(holder):
            if type(held) in (str, bytes):
                if held is not word and held is not raw and (word if type(held) is str else raw) in held:
                    found.add(f"{type(holder).__name__} of {held[:40]!r}"[::-1])
            elif type(held) in (tuple, dict) and not gc.is_tracked(held) and id(held) not in seen:
                seen.add(id(held))
                todo.append(held)
    return found


class Model:
    """Keeps nothing. Each answer differs from the last, so the audit has samples to hold."""

    calls = 0

    def open(self, *_, **__):
        return self

    async def __aenter__(self):
        self.calls += 1
        message = {"role": "assistant", "content": f"The {WORD[::-1]} clinic opens on day {self.calls}."}
        body = encode_body({"choices": [{"index": 0, "message": message, "finish_reason": "stop"}]})

        async def pieces():
            yield body

        return Response(200, [("content-type", "application/json")], pieces())

    async def __aexit__(self, *_):
        return None


async def ask(sidecar, wording):
    word = WORD[::-1]
    body = rag(wording.format(word), [f"The {word} clinic opens most days.", "Parking is free."], user=word)
    async with sidecar.pipeline.answer(sidecar.state.active, Call(OPENAI, body, encode_body(body), {})) as answer:
        return answer.decision.outcome.name


@pytest.mark.slow
@pytest.mark.parametrize("cause", ["purge", "expiry"])
async def test_text_leaves_memory(tmp_path, monkeypatch, cause):
    elapsed = [0.0]
    sidecar = SidecarCore(Pod(), tmp_path, Runtime(lambda: elapsed[0]))
    monkeypatch.setattr(sidecar.http, "open", Model().open)
    spec = policy("http://model.invalid", audit={"sampleRate": 1}, gates={"verifierBudget": "30s"})["spec"]
    await sidecar.apply(Loaded(Bundle(namespace="a", name="b", spec=spec), "digest"))
    try:
        entries = sidecar.state.active.entries
        await ask(sidecar, "When does the {} clinic open?")
        await ask(sidecar, "On which day is the {} clinic open?")
        assert await ask(sidecar, "Please, when does the {} clinic open?") == "HIT"
        await eventually(lambda: entries.served.disagreements(0))
        await eventually(lambda: not entries.pending and sidecar.state.active.auditor.fresh.compared)
        assert holders()
        if cause == "purge":
            await entries.purge("user", WORD[::-1])
        else:
            later = entries.clock() + sidecar.state.active.policy.ttl + 1
            entries.clock = lambda: later
        for _ in range(3600 // ERASURE_SECONDS):  # The promise is one hour.
            elapsed[0] += ERASURE_SECONDS
            await asyncio.sleep(3.2)
            if not (left := holders()):
                break
        assert not [each[::-1] for each in left]
    finally:
        await sidecar.close()
