"""The pipeline in this process, over a real embedded store. The model server and the clock are the test's to move."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import pytest

from groundedcache.answers.audit.auditor import Auditor
from groundedcache.answers.entries import Entries
from groundedcache.answers.local_models import LocalModels
from groundedcache.answers.lookup import Answers
from groundedcache.answers.pod_policy import Pod, Policy
from groundedcache.bundle.model import Bundle
from groundedcache.domain.secrets import Secrets
from groundedcache.pipeline.call import Call, Options
from groundedcache.pipeline.forward import Forwarder
from groundedcache.pipeline.steps import Pipeline
from groundedcache.protocols.body import encode_body
from groundedcache.protocols.openai import OPENAI
from groundedcache.protocols.sse import encode_event
from groundedcache.resources.policy import PolicySpec
from groundedcache.state.active import Active
from groundedcache.state.runtime import Runtime
from groundedcache.store.open import open_store
from groundedcache.upstream.transport import Response

SPEC = {"upstream": {"url": "http://model.invalid"}, "audit": {"sampleRate": 0}, "ttl": "1h", "credentialRecheck": "1m"}


@dataclass
class HeldCall:
    """A call that the model has been sent. It answers when the test says."""

    body: bytes
    outcome: asyncio.Future = field(default_factory=asyncio.Future)
    said: asyncio.Queue = field(default_factory=asyncio.Queue)
    closed: asyncio.Event = field(default_factory=asyncio.Event)

    def reply(self, text, status=200):
        choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
        self.outcome.set_result((status, encode_body({"choices": [choice]})))

    def say(self, *parts):
        """Streams texts, bytes as they are, and errors. None ends the stream."""
        if not self.outcome.done():
            self.outcome.set_result((200, None))
        for part in parts:
            self.said.put_nowait(part)

    async def events(self):
        while (part := await self.said.get()) is not None:
            if isinstance(part, Exception):
                raise part
            yield part if isinstance(part, bytes) else chunk({"content": part})
        yield chunk({}, "stop") + b"data: [DONE]\n\n"


def chunk(delta, finish=None):
    return encode_event({"id": "chatcmpl-leader", "choices": [{"index": 0, "delta": delta, "finish_reason": finish}]})


class HeldTransport:
    def __init__(self):
        self.calls = asyncio.Queue()
        self.check_status = 200
        self.check_began, self.check_may_end = asyncio.Event(), asyncio.Event()
        self.check_may_end.set()

    @asynccontextmanager
    async def open(self, request):
        if request.method == "GET":
            self.check_began.set()
            await self.check_may_end.wait()
            yield Response(self.check_status, [], pieces(b"{}"))
            return
        sent = request.body if isinstance(request.body, bytes) else request.body.read()
        self.calls.put_nowait(call := HeldCall(sent))
        try:
            status, body = await call.outcome
            if body is None:
                yield Response(status, [("content-type", "text/event-stream")], call.events())
            elif b'"stream":true' in sent and status == 200:
                events = OPENAI.replay(body, {"stream": True})
                yield Response(status, [("content-type", "text/event-stream")], pieces(events))
            else:
                yield Response(status, [], pieces(body))
        finally:
            call.closed.set()


async def pieces(body):
    for at in range(0, len(body), 4):
        yield body[at : at + 4]


async def collected(pieces, into):
    whole = b""
    async for piece in pieces:
        whole += piece
        if into:
            await into.put(piece)
    return whole


class WatchedAnswers(Answers):
    """Tells of each lookup that has ended. A request then joins its twin, or calls the model, before it next waits."""

    looked_up: asyncio.Queue
    keys: list

    async def find(self, key, *args, **kwargs):
        self.keys.append(key)
        finding = await super().find(key, *args, **kwargs)
        self.looked_up.put_nowait(finding)
        return finding


class Rig:
    def __init__(self, store, folder):
        self.now = 1_800_000_000.0
        self.model, self.models, self.runtime = HeldTransport(), LocalModels(), Runtime(lambda: self.now)
        self.entries, self._folder = Entries(store, lambda: self.now), folder
        self.forwarder = Forwarder(self.runtime, self.model)
        self.pipeline = Pipeline(self.forwarder)
        self.apply()

    def apply(self, **spec):
        policy = Policy.of(Bundle(namespace="n", name="p", spec=PolicySpec.model_validate(SPEC | spec)), Pod())
        answers = WatchedAnswers(policy, self.entries, self.models)
        answers.looked_up, answers.keys = asyncio.Queue(), []
        auditor = Auditor(policy, self.models, self._folder)
        self.active = Active(self.runtime, policy, "test", Secrets(), answers, auditor, None, None)

    async def ask(self, options=None, into=None, headers=None, **fields):
        """Gives the outcome, the reason, the status and the body. A stream's pieces also go `into` a queue."""
        body = {"model": "m", "messages": [{"role": "user", "content": "When do parcels leave?"}], **fields}
        call = Call(OPENAI, body, encode_body(body), headers or {}, options or Options())
        async with self.pipeline.answer(self.active, call) as answer:
            sent = answer.body if isinstance(answer.body, bytes) else await collected(answer.body, into)
        return answer.decision.outcome, answer.decision.reason, answer.status, sent

    async def lead(self, options=None, **fields):
        """Starts a request that must reach the model, and gives it with its call."""
        task = asyncio.create_task(self.ask(options, **fields))
        call = asyncio.create_task(self.model.calls.get())
        await asyncio.wait([task, call], return_when=asyncio.FIRST_COMPLETED)
        assert call.done(), task.result()
        return task, call.result()

    async def follow(self, **fields):
        """Starts a twin, and returns once it waits for the call under way."""
        looked_up = self.active.answers.looked_up = asyncio.Queue()
        task = asyncio.create_task(self.ask(**fields))
        await looked_up.get()
        return task

    async def miss(self, text, options=None, **fields):
        task, call = await self.lead(options, **fields)
        call.reply(text)
        return await task


@pytest.fixture
async def rig(tmp_path):
    spec = PolicySpec.model_validate(SPEC).store
    rig = Rig(
        await open_store(spec, owner="n/p", embedder="e", dimensions=384, data_dir=tmp_path, api_key=None), tmp_path
    )
    yield rig
    await rig.runtime.close()
    await rig.active.auditor.close()
    await rig.entries.close()
    rig.models.close()
