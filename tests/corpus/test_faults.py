"""What a request gets when retrieval cannot run. The sidecar is in this process, so that its index can be broken."""

import json

import pytest
import yaml

from groundedcache.answers.pod_policy import Pod
from groundedcache.corpus import retriever
from groundedcache.domain.verdict import Outcome, Reason
from groundedcache.pipeline.call import Call, RefusedError
from groundedcache.protocols.openai import OPENAI
from groundedcache.server.core import SidecarCore
from groundedcache.state.manifest_files import ManifestFiles
from tests.harness import config_map, policy

BODY = {"model": "m", "messages": [{"role": "user", "content": "Where do parcels leave from?"}]}


@pytest.fixture
async def ask(model, tmp_path):
    """The corpus is first read when this is first called."""
    manifests = policy(model.url, corpus={"configMaps": ["docs"]}), config_map("docs", {"a.md": "From Leeds."})
    (tmp_path / "chat.yaml").write_text(yaml.safe_dump_all(manifests))
    sidecar = SidecarCore(Pod(), tmp_path)
    settings = [ManifestFiles([tmp_path / "chat.yaml"], None, tmp_path).load()]

    async def ask():
        if settings:
            await sidecar.apply(settings.pop())
        call = Call(OPENAI, BODY, json.dumps(BODY).encode(), {})
        async with sidecar.pipeline.answer(sidecar.state.active, call) as answer:
            if not isinstance(answer.body, bytes):
                async for _ in answer.body:
                    pass
            return answer

    yield ask
    await sidecar.close()


def broken(*_):
    raise RuntimeError("broken for the test")


async def test_a_corpus_that_is_not_read_in_time_gives_a_503_and_no_call(ask, model, monkeypatch):
    monkeypatch.setattr(retriever, "_WAIT_SECONDS", 0.01)
    monkeypatch.setattr(retriever, "ChunkIndex", broken)
    with pytest.raises(RefusedError, match="still being read") as caught:
        await ask()
    assert (caught.value.status, model.requests) == (503, [])


@pytest.mark.parametrize("step", ["corpus.index.ChunkIndex.search", "pipeline.carried._write"])
async def test_no_failure_lets_the_model_answer_without_the_corpus(ask, model, monkeypatch, step):
    with monkeypatch.context() as patch:
        patch.setattr(f"groundedcache.{step}", broken)
        with pytest.raises(RefusedError, match="could not add") as caught:
            await ask()
    assert (caught.value.status, model.requests) == (503, [])
    assert (await ask()).decision.outcome == Outcome.MISS
    assert "From Leeds." in json.dumps(model.requests[0].body)


@pytest.mark.parametrize("step", ["split_after_small_talk", "scoped"])
async def test_a_request_that_gets_no_key_still_gets_the_corpus(ask, model, monkeypatch, step):
    monkeypatch.setattr(f"groundedcache.pipeline.plan.{step}", broken)
    assert (await ask()).decision.reason == Reason.INTERNAL_ERROR
    assert "From Leeds." in json.dumps(model.requests[0].body)
