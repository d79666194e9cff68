import asyncio
import json
import re
import subprocess
import sys

import pytest

from groundedcache.cli.demo.answerer import answer
from tests.harness import free_port

STORY = [
    ("MISS", "no-entry"),
    ("HIT", "exact"),
    ("MISS", "no-entry"),
    *[("MISS", "no-entry"), ("HIT", "gates-passed")],
    *[("MISS", "query-similarity"), ("HIT", "gates-passed")],
    *[("MISS", "no-entry"), ("MISS", "personal-answer")],
    ("MISS", "no-entry"),
    ("MISS", "evidence-overlap"),
    ("MISS", "no-entry"),
]


def demo(*flags):
    command = [sys.executable, "-m", "groundedcache", "demo", *flags]
    return subprocess.run(command, capture_output=True, text=True, timeout=280)


def outcomes(text):
    return re.findall(r"(HIT|MISS|BYPASS) \(([a-z-]+)", text)


@pytest.mark.slow
def test_the_default_demo():
    done = demo()
    assert outcomes(done.stdout) == STORY, done.stderr
    assert "not a language model" in done.stdout
    assert re.findall(r"A: .* within (\d+) days", done.stdout) == ["45", "45", "7", "45", "30", "30"]
    assert len(re.findall(r"A: (Dry a tent .{250,})", done.stdout)) == 2
    assert re.findall(r"A: Hello (\w+)", done.stdout) == ["Anna", "Ben"]
    assert len(set(re.findall(r"Prefix version (\w+)", done.stdout))) == 2


@pytest.mark.slow
async def test_with_an_upstream(model):
    model.keys = {"k1"}
    model.script(
        lambda body: answer(
            "\n".join(json.dumps(m["content"]).replace("\\n", "\n").strip('"') for m in body["messages"])
        )
    )
    done = await asyncio.to_thread(demo, "--upstream", f"{model.url}/v1", "--api-key", "k1")
    assert outcomes(done.stdout) == STORY, done.stderr
    assert len(model.requests) == 9


@pytest.mark.slow
def test_an_upstream_that_is_away():
    done = demo("--upstream", f"http://127.0.0.1:{free_port()}")
    assert (done.returncode, done.stderr[:29]) == (1, "Error: cannot list the models")
