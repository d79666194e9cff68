"""Tool catalogues and graphs through the real sidecar, judged by what the model's stand-in is sent."""

import json

import pytest

from tests.harness import CHAT, MESSAGES, config_map, prefix
from tests.prefix.agent_samples import as_mcp, as_openai, catalogue, code_base, tool
from tests.prefix.samples import manual

ANTHROPIC = {"provider": "Anthropic"}
MARKER = {"type": "ephemeral"}
OWN = prefix("own", [], source={"kind": "RequestTools"}, compression={"ratio": 3}, model="claude-sonnet-5")
both_protocols = pytest.mark.parametrize("path", [CHAT, MESSAGES])


def tools_source(tools=None):
    text = json.dumps({"tools": [as_mcp(tool) for tool in tools or catalogue()]}, indent=1)
    fields = {"source": {"kind": "Tools", "configMaps": ["tools"]}, "model": "claude-sonnet-5"}
    return config_map("tools", {"tools.json": text}), prefix("tools", [], compression={"ratio": 3}, **fields)


def graph_source(fee=7):
    fields = {"source": {"kind": "Graph", "configMaps": ["code"]}, "compression": {"skeletonTokens": 300}}
    return config_map("code", code_base(fee)), prefix("code", [], **fields)


def native(path, tools):
    return [as_openai(tool) for tool in tools] if path == CHAT else tools


def asking(*said, **fields):
    messages = [{"role": ("user", "assistant")[at % 2], "content": text} for at, text in enumerate(said)]
    return {"model": "m", "max_tokens": 50, "messages": messages, **fields}


def calling(path, name):
    """A tool call and its result."""
    if path == CHAT:
        call = {"id": "c1", "type": "function", "function": {"name": name, "arguments": "{}"}}
        result = {"role": "tool", "tool_call_id": "c1", "content": "Archive the invoice."}
        return [{"role": "assistant", "content": None, "tool_calls": [call]}, result]
    call = {"type": "tool_use", "id": "c1", "name": name, "input": {}}
    result = {"type": "tool_result", "tool_use_id": "c1", "content": "Archive the invoice."}
    return [{"role": "assistant", "content": [call]}, {"role": "user", "content": [result]}]


async def sent(cache, model, body, path=CHAT, name=""):
    reply = await cache.ask(body, path, headers={"x-groundedcache-prefix": name, "cache-control": "no-cache"})
    assert reply.status == 200, reply.raw
    return model.requests[-1].body


@both_protocols
async def test_a_catalogue_is_offered_in_the_requests_protocol_before_its_own_tools(serve, model, path):
    cache = await serve(*tools_source())
    own = native(path, [tool("paint", "fence"), tool("cancel", "parcel") | {"description": "Ours differs."}])
    body = await sent(cache, model, asking("Cancel my parcel and my ticket.", tools=own), path, "tools")
    names = [tool.get("function", tool)["name"] for tool in body["tools"]]
    assert sorted(names) == sorted([*(tool["name"] for tool in catalogue()), "paint_fence"])
    assert body["tools"][-2:] == own
    assert ("parameters" in body["tools"][0]["function"]) if path == CHAT else ("input_schema" in body["tools"][0])
    assert "Tool cancel_ticket:" in json.dumps(body["messages"])
    assert "Tool cancel_parcel:" not in json.dumps(body["messages"])


@both_protocols
@pytest.mark.parametrize("name", ["tools", "code", ""])
async def test_earlier_bytes_never_change_even_across_an_edit(serve, model, path, name):
    cache = await serve(*tools_source(), *graph_source(), OWN)
    body = asking("Cancel my parcel.", **({} if name == "tools" else {"tools": native(path, catalogue())}))
    model.script("", tool_call={"name": "cancel_parcel", "arguments": {}}, once=True)
    model.script("Done.")
    before = await sent(cache, model, body, path, name)
    assert len(json.dumps(before["messages"])) > 300
    await serve(*tools_source(catalogue()[3:]), *graph_source(fee=9), OWN | {"spec": OWN["spec"] | {"compression": {}}})
    for more in (calling(path, "cancel_parcel"), asking("", "Done.", "Now export the recipe.")["messages"][1:]):
        body["messages"] += more
        after = await sent(cache, model, body, path, name)
        earlier = after | {"messages": after["messages"][: len(before["messages"])]}
        assert json.dumps(earlier) == json.dumps(before)
        before = after
    assert "export_recipe" in json.dumps(before["messages"][-1])


async def test_an_edit_to_the_source_retires_the_answers(serve):
    cache, headers = await serve(*graph_source()), {"x-groundedcache-prefix": "code"}
    outcomes = [(await cache.ask(asking("What is the parcel fee?"), headers=headers)).outcome for _ in range(2)]
    await serve(*graph_source(fee=9))
    outcomes.append((await cache.ask(asking("What is the parcel fee?"), headers=headers)).outcome)
    assert outcomes == ["miss", "hit", "miss"]


@pytest.mark.parametrize(
    ("source", "key", "reason"),
    [(tools_source, "tools.json", "CatalogueInvalid"), (graph_source, "graph.json", "GraphInvalid")],
)
async def test_windows_files_change_nothing_and_bad_ones_leave_the_last_good_prefix(serve, model, source, key, reason):
    files, resource = source()
    name, question = resource["metadata"]["name"], asking("Cancel my parcel.")
    cache = await serve(files, resource)
    good = await sent(cache, model, question, name=name)
    windows = {key: "\ufeff" + text.replace("\n", "\r\n") for key, text in files["data"].items()}
    await serve(config_map(name, windows), resource, ttl="1h")
    assert (await cache.faults(), await sent(cache, model, question, name=name)) == ({}, good)
    await serve(config_map(name, files["data"] | {key: '{\n  "a": ,\n}'}), resource, ttl="1h")
    assert f"{name}/{key}, line 2, column 8" in (await cache.faults())[reason]
    assert await sent(cache, model, question, name=name) == good


async def test_a_requests_tools_keep_their_order_and_settings_and_get_a_marker(serve, model):
    cache = await serve(OWN, upstream=ANTHROPIC)
    tools = [tool | {"strict": True, "x-vendor": 1} for tool in catalogue()]
    body = await sent(cache, model, asking("Cancel my parcel.", tools=tools), MESSAGES)
    assert [(t["name"], t["strict"], t["x-vendor"]) for t in body["tools"]] == [(t["name"], True, 1) for t in tools]
    assert "seconds" not in json.dumps(body["tools"])
    assert [tool.get("cache_control") for tool in body["tools"]] == [None] * (len(tools) - 1) + [MARKER]

    tools[3]["cache_control"] = MARKER
    body = await sent(cache, model, asking("Cancel my parcel.", tools=tools), MESSAGES)
    assert [at for at, tool in enumerate(body["tools"]) if "cache_control" in tool] == [3]


async def test_tools_that_cannot_be_compressed_go_upstream_unchanged(serve, model):
    cache = await serve(OWN)
    odd = [
        {"type": "web_search_20260209", "name": "web_search", "max_uses": 3},
        tool("paint", "fence") | {"defer_loading": True},
        tool("paint", "wall") | {"input_schema": "not a schema"},
        as_openai(tool("paint", "door")),
        tool("paint", "twin"),
        tool("paint", "twin") | {"description": "Another of that name."},
    ]
    mixed = await sent(cache, model, asking("Paint it.", tools=[*odd, *catalogue()]), MESSAGES)
    assert json.dumps(mixed["tools"][: len(odd)]) == json.dumps(odd)
    assert "seconds" not in json.dumps(mixed["tools"][len(odd) :])
    huge = tool("paint", "sky") | {"description": "Blue. " * 400_000}
    for tools in (odd, [3, None], "none", {"a": 1}, native(CHAT, [huge]), native(CHAT, catalogue()[:1])):
        body = asking("Paint it.", tools=tools)
        assert json.dumps(await sent(cache, model, body)) == json.dumps(body)
    body = asking("Paint the sky.", tools=[huge])
    assert await sent(cache, model, body, MESSAGES) == body


async def test_a_disabled_policy_leaves_tools_alone(serve, model):
    body = asking("Cancel my parcel.", tools=catalogue())
    assert await sent(await serve(OWN, mode="Disabled"), model, body, MESSAGES) == body


@both_protocols
async def test_a_forced_tool_is_described_whatever_the_turn_says(serve, model, path):
    cache, name = await serve(*tools_source()), {"name": "export_recipe"}
    choice = {"type": "function", "function": name} if path == CHAT else {"type": "tool", **name}
    body = await sent(cache, model, asking("zzz", tool_choice=choice), path, "tools")
    assert "To export the recipe takes" in json.dumps(body.get("system") or body["messages"][0])


async def test_documents_and_a_requests_tools_are_compressed_together(serve, model):
    documents = (
        config_map("manual", {"a.md": manual()}),
        prefix("manual", ["manual"], compression={"routes": 1, "ratio": 4}),
    )
    cache = await serve(*documents, OWN)
    body = await sent(cache, model, asking("Cancel my parcel, p0x27x5.", tools=catalogue()), MESSAGES, "manual")
    assert "Plant manual" in json.dumps(body["system"])
    assert "seconds" not in json.dumps(body["tools"])
    assert all(text in json.dumps(body["messages"]) for text in ("Tool cancel_parcel:", "marked p0x27x5"))
