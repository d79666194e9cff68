import asyncio
import json
import re

import pytest
import yaml
from click.testing import CliRunner

from groundedcache.cli import main
from tests.harness import policy
from tests.protocols import prompts
from tests.protocols.prompts import FACTS, QUESTION, chat, source_tags

FIRST = source_tags(QUESTION, FACTS)


@pytest.fixture
def explain(tmp_path):
    def explain(*bodies, options=(), spec=None):
        paths = [tmp_path / f"{n}.json" for n in range(len(bodies))]
        for path, body in zip(paths, bodies, strict=True):
            path.write_bytes(body if isinstance(body, bytes) else json.dumps(body).encode())
        if spec:
            (tmp_path / "policy.yaml").write_text(yaml.dump(policy("http://model", **spec)))
            options = (*options, "-f", tmp_path / "policy.yaml")
        return CliRunner().invoke(main, ["explain", *map(str, [*paths, *options])], catch_exceptions=False).output

    return explain


def test_one_request_is_shown_in_its_three_parts(explain):
    assert explain(source_tags(QUESTION, FACTS[:1], seed=7)).splitlines() == [
        "Request",
        "  shape: tags",
        "  reuse: through the gates",
        '  question: "How soon are refunds paid?"',
        "  evidence: 1",
        '    1. "Refunds are paid within 14 days." label="1"',
        "  rest, which must match exactly:",
        '    model: "m"',
        "    seed: 7",
        '    messages[0].role: "system"',
        r'    messages[0].content: "Answer from the sources.\n<context>\n{EVIDENCE}\n</context>"',
        '    messages[1].role: "user"',
        '    messages[1].content: "{QUESTION}"',
    ]


def test_every_shape_can_be_shown(explain):
    spec = {"evidence": {"markers": [marker.model_dump() for marker in prompts.MARKERS.markers]}}
    for name, _, make in prompts.SHAPES.values():
        assert f"shape: {name}\n" in explain(make(QUESTION, FACTS), spec=spec)


def test_a_difference_in_the_rest_is_named(explain):
    first, second = (chat(f"{'Be kind. ' * 40}It is {day}.", QUESTION) for day in ("Monday", "Tuesday"))
    output = explain(first, {**second, "temperature": 0.5})
    assert 'It is Monday." against …' in output
    assert "temperature: only the second has it: 0.5" in output


def test_every_gate_is_shown_even_after_one_fails(explain):
    output = explain(FIRST, source_tags("Where do orders ship from?", FACTS), options=["--answer", FACTS[0]])
    verdicts = [line.split()[:2] for line in output.splitlines()[-8:-1]]
    assert verdicts == [
        ["query-similarity", "FAIL"],
        ["evidence-overlap", "pass"],
        ["source-version", "pass"],
        ["evidence-change", "pass"],
        ["personal-answer", "pass"],
        ["same-question", "FAIL"],
        ["unsound-answer", "pass"],
    ]


def test_a_gate_that_reads_the_answer_is_left_open_without_it(explain):
    output = explain(
        FIRST, source_tags("How quickly are refunds paid?", FACTS[:2]), spec={"gates": {"evidenceOverlap": 0.3}}
    )
    assert 'left: "Support opens at nine."' in output
    assert output.endswith("result: a hit if the open gates pass\n")


def test_the_score_is_shown_and_whether_a_chunk_has_a_witness_is_left_open(explain):
    gates = {"confidence": 0.01, "evidenceOverlap": 0.3}
    second = source_tags("How soon are my refunds paid?", [*FACTS, "Maps are waterproof."])
    output = explain(FIRST, second, options=["--answer", FACTS[0]], spec={"gates": gates})
    assert re.search(r"same-question +pass  0\.\d+ \(needs 0.01\)  by the scorer", output)
    assert re.search(r"no-witness +open  .* has seen each chunk", output)


@pytest.mark.parametrize(
    ("second", "spec"),
    [
        ({**FIRST, "stream": True}, {}),
        ({**FIRST, "n": 2}, {}),
        ({**FIRST, "seed": 1}, {}),
        (chat("", QUESTION), {}),
        (source_tags("please, how soon are refunds paid", FACTS), {}),
        (source_tags("please, how soon are refunds paid", FACTS), {"gates": {"profile": "Exact"}}),
        (source_tags("How quickly are refunds paid?", FACTS), {}),
        (source_tags("Where do orders ship from?", FACTS), {}),
        (source_tags(QUESTION, FACTS[:2]), {}),
        (source_tags(QUESTION, FACTS[:2]), {"gates": {"evidenceOverlap": 0.9}}),
        (source_tags(QUESTION, FACTS[1:]), {}),
    ],
)
async def test_the_result_is_the_sidecars(explain, serve, model, second, spec):
    sidecar = await serve(**spec)
    model.script(FACTS[0])
    await sidecar.ask(FIRST)
    reply = await sidecar.ask(second)
    output = await asyncio.to_thread(explain, FIRST, second, options=["--answer", FACTS[0]], spec=spec)
    assert output.endswith(f"result: {reply.outcome} ({reply.reason})\n")


@pytest.mark.parametrize(
    ("reworded", "outcome"),
    [("Please, how soon are refunds paid?", "hit"), ("How soon are refunds paid in Lisbon?", "miss")],
)
async def test_a_follow_up_to_a_reworded_turn_gives_the_sidecars_result(explain, serve, model, reworded, outcome):
    sidecar, bodies = await serve(), []
    model.script(FACTS[0])
    for asked in (QUESTION, reworded):
        body = source_tags(asked, FACTS)
        await sidecar.ask(body)
        turns = [{"role": "assistant", "content": FACTS[0]}, {"role": "user", "content": "And for a gift?"}]
        bodies.append(body | {"messages": body["messages"] + turns})
        reply = await sidecar.ask(bodies[-1])
    output = await asyncio.to_thread(explain, *bodies, options=["--answer", FACTS[0]])
    assert output.endswith(f"result: {outcome} ({reply.reason})\n")
    assert ("messages[1] is read in the first one's words" in output) == (outcome == "hit")


def test_text_that_a_terminal_would_act_on_is_escaped(explain):
    assert r'"\u001b[2J\x9b返金"' in explain(chat("", "\x1b[2J\x9b返金"))


@pytest.mark.parametrize(
    ("body", "spec", "cause"),
    [
        (b'{"messages": [}', None, "0.json: the body is not valid JSON"),
        ({"prompt": "Hi"}, None, "0.json: messages must be a list"),
        (FIRST, {"gates": {"profile": "Fast"}}, "spec.gates.profile"),
    ],
)
def test_bad_input_is_named(explain, body, spec, cause):
    assert cause in explain(body, spec=spec)


@pytest.mark.parametrize(
    ("name", "spec"),
    [
        ("x-gym-visit", {}),
        ("x-gym-visit", {"scope": {"ignoreHeaders": ["X-Gym-Visit"]}}),
        ("x-amz-cf-id", {}),
        ("x-groundedcache-tenant", {}),
        ("cache-control", {}),
    ],
)
async def test_headers_and_ignored_fields_give_the_sidecars_result(explain, serve, name, spec):
    spec = {"scope": {"ignoreFields": ["user"], **spec.get("scope", {})}}
    sidecar, bodies = await serve(**spec), [{**FIRST, "user": user} for user in "ab"]
    await sidecar.ask(bodies[0], headers={name: "hush"})
    reply = await sidecar.ask(bodies[1], headers={name: "no-cache"})
    output = explain(*bodies, options=["-H", f"{name}: hush", "-O", f"{name.upper()}:no-cache"], spec=spec)
    assert output.endswith(f"result: {reply.outcome} ({reply.reason})\n")
    assert (f"header {name}: " in output, "hush" in output) == (reply.reason == "no-entry", False)


def test_headers_can_be_copied_from_curl(explain, tmp_path):
    file = tmp_path / "headers.txt"
    file.write_bytes(b"\xef\xbb\xbf> POST /v1/messages HTTP/1.1\r\n> Host: a\r\n> X-Team: b\r\n> CF-Ray: c\r\n>\r\n")
    output = explain(FIRST, options=["-H", f"@{file}", "-O", "x-team:"])
    assert "which must match: x-team\n  headers, which may differ: cf-ray, host" in output
    assert "header x-team: if it cannot change the answer, list it in spec.scope.ignoreHeaders" in output
    file.write_text("x-team: b\nBearer hush\n")
    assert explain(FIRST, options=["-H", f"@{file}"]).endswith("line 2: a header is written as 'name: value'\n")
