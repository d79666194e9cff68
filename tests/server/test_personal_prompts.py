"""The recipe of docs/templates.md, read from that page and run through the sidecar."""

import pytest
import yaml

from tests.harness import rag
from tests.protocols.app_prompts import anythingllm
from tests.server.samples import ANSWER, FACTS, QUESTION
from tests.test_docs import ROOT, blocks

TEMPLATES = [yaml.safe_load(block)["spec"] for block in blocks(ROOT / "docs/templates.md", "yaml")]


def recipe(label):
    return next(spec for spec in TEMPLATES if label in str(spec))


def personal(name, plan="Plus", now="10 March 2026, 9:05 AM"):
    body = rag(QUESTION, FACTS)
    system = body["messages"][0]
    system["content"] = f"Customer name: {name}\nPlan: {plan}\nCurrent time: {now}\n{system['content']}"
    return body


@pytest.mark.parametrize("profile", ["Safe", "Exact"])
async def test_a_name_never_crosses_a_plan_keeps_apart_and_a_clock_counts_by_its_day(serve, model, profile):
    cache = await serve(**recipe("Customer name"), gates={"profile": profile})

    async def ask(body, reply=ANSWER):
        model.script(reply)
        got = await cache.ask(body)
        return got.outcome, got.text

    await ask(personal("Quinn Adler"), f"Hi Quinn! {ANSWER}")
    assert await ask(personal("Sam Rossi")) == ("miss", ANSWER)
    assert await ask(personal("Lee Novak", now="10 March 2026, 4:41 PM"), "unused") == ("hit", ANSWER)
    assert (await ask(personal("Lee Novak", plan="Free")))[0] == "miss"
    assert (await ask(personal("Lee Novak", now="11 March 2026, 9:05 AM"), f"It is 9:05. {ANSWER}"))[0] == "miss"
    assert await ask(personal("Lee Novak", now="11 March 2026, 4:41 PM")) == ("miss", ANSWER)


async def test_anythingllms_clock_can_be_marked_and_its_memories_keep_users_apart(serve, model):
    def asked(time, memory=""):
        body = anythingllm(QUESTION, FACTS)
        system = body["messages"][0]
        system["content"] = f"The current date and time is March 10, 2026 {time}. {memory}{system['content']}"
        return body

    model.script(ANSWER)
    cache = await serve(**recipe("The current date and time is"))
    bodies = asked("9:05 AM"), asked("4:41 PM"), asked("4:41 PM", "\n\n## Things I Remember About You\n- Has a dog\n")
    assert [(await cache.ask(body)).outcome for body in bodies] == ["miss", "hit", "miss"]
