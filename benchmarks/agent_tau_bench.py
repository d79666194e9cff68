"""Replays tau-bench's recorded airline conversations through the real sidecar, under each strategy.

SIMULATED: the model is a test double, and what it is sent is priced by anthropic_simulation.py. The agent's replies are
the recorded ones, so task success is not measured. It stops if a line of the policy is lost or an earlier byte changes.
"""

import asyncio
import json
import tempfile
from collections import Counter
from pathlib import Path

import click

from benchmarks.anthropic_simulation import SimulatedAnthropic
from benchmarks.prefix_common import STRATEGIES, prose_of, rows, squeezed
from tests.doubles.model_server import ModelServer
from tests.harness import MESSAGES, Sidecar, config_map, policy, prefix

MARKER = {"type": "ephemeral"}
SECONDS_APART = 10
HEADERS = {"x-groundedcache-prefix": "rules", "cache-control": "no-cache, no-store"}
UNMARKED, IMPLICIT, AUTOMATIC = "No markers", "No markers, tools cached anyway", "Automatic caching"


def as_anthropic(message):
    if message["role"] == "tool":
        result = {"type": "tool_result", "tool_use_id": message["tool_call_id"], "content": message["content"]}
        return {"role": "user", "content": [result]}
    blocks = [{"type": "text", "text": message["content"]}] if message["content"] else []
    for call in message.get("tool_calls") or ():
        name, arguments = call["function"]["name"], json.loads(call["function"]["arguments"])
        blocks.append({"type": "tool_use", "id": call["id"], "name": name, "input": arguments})
    return {"role": message["role"], "content": blocks}


def manifests(url, domain, model, strategy):
    """The policy is all rules, so all of it is kept. The tools are the request's own."""
    compression = {"strategy": strategy, "ratio": 3}
    return (
        policy(url, upstream={"provider": "Anthropic"}),
        config_map("rules", {"policy.md": domain["policy"]}),
        prefix("rules", ["rules"], model=model, compression=compression | {"keep": {"documents": ["policy.md"]}}),
        prefix("tools", [], model=model, compression=compression, source={"kind": "RequestTools"}),
    )


def check(sent, before, rules):
    system = squeezed(" ".join(block["text"] for block in sent["system"]))
    if lost := [rule for rule in rules if rule not in system]:
        raise click.ClickException(f"a line of the policy was lost: {lost[0]}")
    if before and json.dumps(sent | {"messages": sent["messages"][: len(before["messages"])]}) != json.dumps(before):
        raise click.ClickException("an earlier turn's bytes changed")


def is_described(tool, sent):
    """Whether all of a tool's prose is in the request, in its definition or restored."""
    offered = next(other for other in sent["tools"] if other["name"] == tool["name"])
    said = [block.get("text", "") for message in sent["messages"] for block in message["content"]]
    text = squeezed(" ".join([*prose_of(offered), *(text for text in said if f"Tool {tool['name']}:" in text)]))
    return all(squeezed(prose) in text for prose in prose_of(tool))


def billed(sent):
    """The request as it is, as if its tools were cached with no marker, and with the top-level marker added."""
    yield UNMARKED, sent
    yield IMPLICIT, sent | {"tools": [*sent["tools"][:-1], sent["tools"][-1] | {"cache_control": MARKER}]}
    yield AUTOMATIC, sent | {"cache_control": MARKER}


async def replay(sidecar, upstream, domain, conversations, model):
    """Dollars by the way of billing, and counts of calls."""
    caches = {name: SimulatedAnthropic(model) for name in (UNMARKED, IMPLICIT, AUTOMATIC)}
    rules = [squeezed(line) for line in domain["policy"].splitlines() if line.strip()]
    tools, totals = {tool["name"]: tool for tool in domain["tools"]}, Counter()
    fields = {"model": model, "max_tokens": 1024, "tools": domain["tools"]}
    for messages in conversations:
        before = None
        for at in (at for at, message in enumerate(messages) if message["role"] == "assistant"):
            reply = await sidecar.ask(fields | {"messages": messages[:at]}, MESSAGES, headers=HEADERS)
            if reply.status != 200:
                raise click.ClickException(f"a request was refused: {reply.raw[:300]}")
            sent = upstream.requests.pop().body
            check(sent, before, rules)
            before, now = sent, totals["requests"] * SECONDS_APART
            totals.update({name: caches[name].bill(body, now).dollars for name, body in billed(sent)}, requests=1)
            for call in (block for block in messages[at]["content"] if block.get("name") in tools):
                totals.update(calls=1, described=is_described(tools[call["name"]], sent))
    return totals


async def compare(domain, conversations, model):
    results = {}
    with tempfile.TemporaryDirectory() as folder:
        async with ModelServer("Anthropic") as upstream:
            for strategy in STRATEGIES:
                sidecar = Sidecar(Path(folder, strategy))
                try:
                    await sidecar.start(*manifests(upstream.url, domain, model, strategy))
                    results[strategy] = await replay(sidecar, upstream, domain, conversations, model)
                finally:
                    sidecar.stop()
    return results


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--model", default="claude-sonnet-4-6")
@click.option("--conversations", "most", default=200, help="The first so many.")
def main(data, model, most):
    domain = next(row for row in rows(data / "domains.jsonl.gz") if row["domain"] == "airline")
    recorded = rows(data / "trajectories_airline.jsonl.gz")[:most]
    conversations = [[as_anthropic(m) for m in row["messages"] if m["role"] != "system"] for row in recorded]
    results = asyncio.run(compare(domain, conversations, model))
    vanilla, clients = results["Vanilla"], (UNMARKED, IMPLICIT, AUTOMATIC)
    print(f"{len(conversations)} conversations, {vanilla['requests']:,} requests, {vanilla['calls']:,} tool calls")
    print("No line of the policy was lost, and no earlier byte changed. Simulated US dollars, input only:\n")
    print(f"| Strategy | {' | '.join(clients)} | Called tool described in full |\n|{' --- |' * 5}")
    for strategy, totals in results.items():
        costs = (f"{totals[name]:.2f} ({totals[name] / vanilla[name] - 1:+.1%})" for name in clients)
        print(f"| {strategy} | {' | '.join(costs)} | {totals['described'] / totals['calls']:.1%} |")


if __name__ == "__main__":
    main()
