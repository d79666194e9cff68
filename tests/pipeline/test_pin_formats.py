"""Pins that earlier releases wrote must lead back in every later one. The samples are never regenerated."""

import json
from pathlib import Path
from types import SimpleNamespace

from groundedcache.answers.entries import Entries
from groundedcache.pipeline.call import Call
from groundedcache.pipeline.carried import carry, with_evidence
from groundedcache.protocols.anthropic import ANTHROPIC
from groundedcache.protocols.trail import trail_of
from groundedcache.resources.policy import Limits
from groundedcache.state.pins import Pins
from groundedcache.store.backend import Point
from tests.store.crash import open_small
from tests.store.samples import answers, eventually

FORMATS = Path(__file__).parents[1] / "formats"
THINKING = {"type": "thinking", "thinking": "Hm.", "signature": "s"}


def talk(*turns):
    messages = [{"role": ("user", "assistant")[at % 2], "content": turn} for at, turn in enumerate(turns)]
    return {"system": "Be brief.", "messages": messages}


def test_the_first_releases_pins_lead_back_and_only_for_their_caller():
    """0.1.0 wrote them for "Hi", which got "Hello." under the version "old" and then "Good day." under "new"."""
    pins = json.loads((FORMATS / "pins-0.1.0.json").read_text())

    def version(reply, caller="ann"):
        marks = trail_of(talk("Hi", reply, "More?"), caller).earlier
        return next((pins[mark.key] for mark in marks if mark.key in pins), None)

    replies = ("Hello.", [THINKING, {"type": "text", "text": "Hello."}], "Good day.", "Rewritten by the client.")
    assert [version(reply) for reply in replies] == ["old", "old", "new", "new"]
    assert version("Hello.", "bob") is None


async def test_a_stored_addition_is_written_again(tmp_path):
    store = await open_small(tmp_path)
    try:
        await eventually(lambda: answers(store))
        lines = (FORMATS / "carried-points-1.jsonl").read_text().splitlines()
        await store.backend.upsert([Point(**json.loads(line)) for line in lines])
        policy = SimpleNamespace(corpus=None, ttl=60, limits=Limits())
        active = SimpleNamespace(policy=policy, entries=Entries(store, lambda: 1e12), pins=Pins())
        call = Call(ANTHROPIC, talk("Hi", [THINKING], "More?"), b"", {})
        sent = await with_evidence(active, call, call.body, await carry(active, call, "ann", retrieves=False))
    finally:
        await store.close()
    source = '<source id="1" source="crm/ann">Ann has room 4.</source>'
    assert sent["messages"][0]["content"] == f"<context>\n{source}\n</context>\n\nHi"
