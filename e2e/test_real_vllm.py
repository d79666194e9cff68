"""A real vLLM, at an address that pods can reach, through a sidecar in the cluster. `pytest -rP` shows the timings."""

import os
from statistics import median
from types import SimpleNamespace

import pytest

from e2e import manifests
from e2e.cluster import eventually
from e2e.pods import lockers

URL = os.environ.get("VLLM_URL", "").removesuffix("/").removesuffix("/v1")
pytestmark = pytest.mark.skipif(not URL, reason="set VLLM_URL")


@pytest.fixture(scope="module")
def real(module_space, app):
    space = module_space
    space.apply(manifests.policy(upstream={"url": URL}))
    space.wait()
    host = app.reaches(space.host())
    model = app.chat(host, None, route="/v1/models").json()["data"][0]["id"]
    return SimpleNamespace(space=space, host=host, fields={"model": model, "temperature": 0, "max_tokens": 48})


def test_misses_and_hits(real, app):
    seconds = {"miss": [], "exact hit": [], "reworded hit": []}
    for code, name in enumerate(("Alice", "Bruno", "Chen", "Dara", "Emeka"), 4711):
        askings = (None, None, f"Please, what is the locker code for {name}?")
        replies = [app.chat(real.host, lockers.rag(name, code, asked, **real.fields)) for asked in askings]
        assert [reply.outcome for reply in replies] == ["miss", "hit", "hit"]
        assert {reply.answer for reply in replies} == {replies[0].answer}
        for times, reply in zip(seconds.values(), replies, strict=True):
            times.append(reply.seconds)
    print({kind: f"median {1000 * median(times):.1f} ms of {len(times)}" for kind, times in seconds.items()})


def test_a_streamed_miss_is_stored_and_an_edit_is_not_served_stale(real, app):
    streamed = app.chat(real.host, lockers.rag("Farah", 2468, stream=True, **real.fields))
    assert (streamed.outcome, streamed.text.endswith("data: [DONE]\n\n")) == ("miss", True)
    repeat = app.chat(real.host, lockers.rag("Farah", 2468, **real.fields))
    assert (repeat.outcome, "2468" in repeat.answer) == ("hit", True)
    edited = app.chat(real.host, lockers.rag("Farah", 1357, **real.fields))
    assert (edited.outcome, "1357" in edited.answer) == ("miss", True)


def test_grpc(real, app):
    parameters = dict(real.fields)
    query = lockers.query("Goran", 8642) | {"model": parameters.pop("model"), "parameters": parameters}
    first, second = (app.call(real.host, "Answer", query=query) for _ in range(2))
    assert (second["decision"]["outcome"], second["text"]) == ("OUTCOME_HIT", first["text"])
    assert "8642" in first["text"]


def test_a_prefix_is_read_from_vllms_cache_and_status_says_so(real, app):
    """vLLM must run with --enable-prompt-tokens-details."""
    space = real.space
    space.apply(manifests.config_map("handbook", {"a.md": manifests.handbook()}))
    space.apply(manifests.prefix(compression={"ratio": 4, "routes": 1}))
    space.wait(what="capc/handbook")
    for asked in (lockers.question("Alice"), "When does the parking desk at site 0 open?"):
        body = {"messages": [{"role": "user", "content": asked}], **real.fields}
        reply = app.chat(real.host, body, headers={"x-groundedcache-prefix": "handbook"})
        print(f"{reply.seconds:.1f} s: {reply.answer!r}")
    eventually(lambda: space.status("capc/handbook")["live"]["requests"] == 2)
    status = space.status("capc/handbook")
    print(status["live"])
    assert status["live"]["cacheReadTokens"] > status["prefixTokens"] / 2


def test_shadow_mode_estimates_usr(real, app):
    real.space.edit(mode="Shadow")
    real.space.wait()
    for asked in (None, None, "Please, what is the locker code for Hana?"):
        assert app.chat(real.host, lockers.rag("Hana", 9753, asked, **real.fields)).outcome == "miss"
    eventually(lambda: real.space.status()["audit"]["unsafeServedRate"]["samples"] == 2)
    audit = real.space.status()["audit"]
    print(audit)
    assert audit["selfDisagreement"]["estimate"] == "0%"
