"""Savings, recording, warming and what outlives a rollout, on three replicas. The tests run in order."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from e2e import manifests
from e2e.cluster import eventually
from e2e.day_two import trio  # noqa: F401
from e2e.pods import lockers

# ruff: noqa: F811 (the fixture)
pytestmark = pytest.mark.slow
KEY = {"headers": {"authorization": "Bearer the-apps-own-key"}}


def outcomes(trio, app, body, **call):
    return {app.chat(address, body, **call).outcome for address in trio.addresses}


@contextmanager
def rolled(space):
    """Until the new pods have a bundle that names their template. Before that they have a scope of their own."""
    before = space.status()["bundle"]
    yield
    space.rolled_out()
    eventually(lambda: space.status()["bundle"] != before)
    space.wait()
    space.wait("AsExpected", kind="Degraded")


def test_what_one_replica_recorded_and_an_faq_warm_all_three(trio, app, tmp_path):
    trace, faq, addresses = tmp_path / "trace.jsonl", tmp_path / "faq.csv", trio.addresses
    names = ("Alice", "Bruno", "Chen")
    with ThreadPoolExecutor() as pool:
        recording = pool.submit(trio.run, "record", trace, "--count=3", "--for=100s")
        for pod in trio.names:
            logs = ("logs", pod, "-c", "groundedcache")
            eventually(lambda logs=logs: recording.done() or "has begun" in trio.space.kubectl(*logs).stdout)
        for address, name in zip(addresses, names, strict=True):
            app.chat(address, lockers.rag(name), **KEY)
        recording.result()
    assert "the-apps-own-key" not in trace.read_text()
    assert trio.objects("warm", trace) == [{"stored": 3, "skipped": []}]
    assert [outcomes(trio, app, lockers.rag(name), **KEY) for name in names] == [{"hit"}] * 3
    assert outcomes(trio, app, lockers.rag("Chen")) == {"miss"}

    curated = f"{lockers.fact('Bruno', 4711)} Please keep it to yourself."
    faq.write_text(f"Question;Answer\r\n{lockers.question('Bruno')};{curated}\r\n", "utf-8-sig")
    assert trio.objects("warm", faq, "--like", trace)[0]["stored"] == 1
    assert {app.chat(address, lockers.rag("Bruno"), **KEY).answer for address in addresses} == {curated}


def test_entries_and_savings_outlive_a_restart_but_answers_not_a_new_model(trio, app, tmp_path):
    space, export, report = trio.space, tmp_path / "entries.jsonl", tmp_path / "report.html"
    assert [outcomes(trio, app, lockers.rag("Dara")) for _ in range(2)] == [{"miss"}, {"hit"}]
    trio.run("export", export)
    exported = len(export.read_text().splitlines())
    space.apply(manifests.qdrant(), manifests.service("qdrant", 6333))
    space.rolled_out("deployment/qdrant")
    store = {"qdrant": {"url": f"http://{space.host('qdrant')}:6333", "timeout": "5s"}}
    space.edit(store=store, prices={"currency": "EUR", "inputPerMillion": 10_000})
    space.wait()
    eventually(lambda: trio.objects("status")[0]["warnings"] == [])
    assert trio.objects("warm", export) == [{"stored": exported, "skipped": []}]
    saved = trio.objects("status")[0]["saved"]["hits"]
    eventually(lambda: space.status()["savings"]["served"]["hits"] == saved >= 3)

    space.patch("deployment/vllm", strategy={"rollingUpdate": {"maxSurge": "100%", "maxUnavailable": "100%"}})
    with rolled(space):
        space.kubectl("rollout", "restart", "deployment/vllm")
    assert outcomes(trio, app, lockers.rag("Dara")) == {"hit"}
    [status] = trio.objects("status", "--report", report)
    assert (status["saved"]["hits"], status["currency"]) == (saved + 3, "EUR")
    assert status["saved"]["money"] == pytest.approx(status["saved"]["input_tokens"] / 100)
    assert "What the answer cache saved" in report.read_text()

    with rolled(space):
        space.kubectl("set", "env", "deployment/vllm", "--containers=vllm", "MODEL=another")
    assert app.chat(trio.addresses[0], lockers.rag("Dara")).outcome == "miss"


def test_a_standalone_cache_notices_a_new_model_behind_its_service(space, app):
    upstream = {"url": f"http://{space.host('vllm')}:8000"}
    space.apply(manifests.vllm(), manifests.service("vllm", 8000))
    space.rolled_out()
    space.apply(manifests.policy(upstream=upstream))
    space.wait()
    assert space.wait("AsExpected", kind="ModelUnwatched")["status"] == "False"
    host = app.reaches(space.host())
    app.answers(host)
    assert [app.chat(host, lockers.rag()).outcome for _ in range(2)] == ["miss", "hit"]
    lives = space.lives()
    with rolled(space):
        space.kubectl("set", "env", "deployment/vllm", "MODEL=another")
    app.answers(host)
    assert app.chat(host, lockers.rag()).outcome == "miss"
    assert space.lives() == lives
