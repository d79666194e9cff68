"""Replies that ended normally and are no answers, in each protocol."""

import json

import pytest

from groundedcache.protocols.anthropic import ANTHROPIC
from groundedcache.protocols.openai import OPENAI
from groundedcache.protocols.responses import RESPONSES

each_dialect = pytest.mark.parametrize("dialect", [OPENAI, ANTHROPIC, RESPONSES], ids=lambda dialect: dialect.route)
HOURS = {"type": "object", "properties": {"hour": {"type": "integer"}}, "required": ["hour"]}


def is_stored(dialect, text, /, **fields):
    said = {"input": "When?"} if dialect is RESPONSES else {"messages": [{"role": "user", "content": "When?"}]}
    return bool(dialect.read(dialect.written(text, "m"), dialect.accept(said | fields)).reuse)


def asking_for(dialect, schema):
    if dialect is OPENAI:
        return {"response_format": {"type": "json_schema", "json_schema": {"name": "n", "schema": schema}}}
    return {"output_config" if dialect is ANTHROPIC else "text": {"format": {"type": "json_schema", "schema": schema}}}


def tools(dialect):
    function = {"name": "find_depot"}
    forms = {OPENAI: {"type": "function", "function": function}, RESPONSES: {"type": "function", **function}}
    return [forms.get(dialect, function)]


@each_dialect
@pytest.mark.parametrize(
    "text",
    [
        "?" * 80,
        "." * 200,
        "At four. " + "the " * 40,
        "四時です。" * 30,
        "Parcels leave the depot at four each day.\n" * 7 + "Bye",
    ],
)
def test_a_loop_is_not_stored(dialect, text):
    assert not is_stored(dialect, text)


@pytest.mark.parametrize(
    "text",
    [
        "| Depot | Hour |\n|" + "-" * 150 + "|---|\n| Leeds" + " " * 144 + "| 4 |",
        "\n".join(f"{n}. Parcels leave depot {n} at four each working day." for n in range(40)),
        json.dumps([{"depot": n, "open": True, "hours": [9, 17]} for n in range(50)], indent=8),
    ],
)
def test_tables_and_lists_are_no_loops(text):
    assert is_stored(OPENAI, text)


@each_dialect
@pytest.mark.parametrize(
    "text",
    [
        '<tool_call>\n{"name": "other"}\n</tool_call>',
        '[TOOL_CALLS]find_depot{"town": "Leeds"}',
        '{"name": "find_depot", "parameters": {}}',
        '[find_depot(town="Leeds")]',
        "<|channel|>commentary to=functions.find_depot",
        "<｜tool▁calls▁begin｜>",
    ],
)
def test_a_tool_call_left_in_the_text_is_not_stored(dialect, text):
    assert not is_stored(dialect, text, tools=tools(dialect))
    assert is_stored(dialect, "I used find_depot (a search): it leaves at four.", tools=tools(dialect))


@each_dialect
def test_words_in_place_of_a_required_call_are_not_stored(dialect):
    choice = {"type": "any"} if dialect is ANTHROPIC else "required"
    assert not is_stored(dialect, "At four.", tools=tools(dialect), tool_choice=choice)


@each_dialect
def test_json_is_stored_only_if_it_keeps_to_the_schema(dialect):
    texts = ('{"hour": 4}', '{"hour": "four"}', "{}", '{"hour": 4')
    assert [is_stored(dialect, text, **asking_for(dialect, HOURS)) for text in texts] == [True, False, False, False]


def test_vllm_takes_a_schema_as_text_and_patterns_are_checked():
    schema = json.dumps({"$defs": {"a": {"pattern": "^[A-Z]+$"}}, "items": {"$ref": "#/$defs/a"}, "uniqueItems": True})
    texts = ('["LS", "YO"]', '["ls"]', '["LS", "LS"]')
    assert [is_stored(OPENAI, text, structured_outputs={"json": schema}) for text in texts] == [True, False, False]


def doubling(levels):
    defs = {f"d{n}": {"allOf": [{"$ref": f"#/$defs/d{n + 1}"}] * 2} for n in range(levels)} | {f"d{levels}": {}}
    defs["d0"]["$schema"] = "https://json-schema.org/draft/2020-12/schema"
    return {"$defs": defs, "$ref": "#/$defs/d0"}


@pytest.mark.timeout(20)
@pytest.mark.parametrize("schema", [doubling(60), {"pattern": "^(a+)+$"}, {"$ref": "#"}, {"type": 7}])
def test_a_schema_that_is_endless_or_invalid_stores_nothing(schema):
    assert not is_stored(OPENAI, json.dumps("a" * 50 + "b"), **asking_for(OPENAI, schema))


def test_a_reference_to_a_file_is_not_followed(tmp_path):
    (tmp_path / "schema").write_text("{}")
    assert not is_stored(OPENAI, "{}", **asking_for(OPENAI, {"$ref": (tmp_path / "schema").as_uri()}))
