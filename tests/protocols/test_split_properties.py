"""The split loses nothing, whatever markers the texts hold, and never raises."""

import copy
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundedcache.domain.entry import entry_id
from groundedcache.domain.query import Chunk, Query
from groundedcache.protocols.anthropic import ANTHROPIC
from groundedcache.protocols.openai import OPENAI
from tests.protocols.prompts import FACTS, MARKERS, QUESTION, SHAPES, chat, messages, text

FRAGMENTS = [
    *("<source>", '<source id="1">', "<source version='2' id=a name=\"x\">", '<source id="" a="b">', "</source>"),
    *("<context>", "</context>", "<context></context>", "<document>", "</document>", "<doc >", "</doc>"),
    *("\n", "\n\n", " ", "    ", "?", "A fact.", "text", "question", "evidence", "日本語", '"', "\\", "[1] ", "# "),
    *("Question: ", "Query: ", "Context:", "Documents:", "Answer:", "Human: ", "</histories>", "Reply soon."),
    *("<user_query>", "</user_query>", "New Context: ", "Document 2:\n", "version: 3", "file_path: a"),
    *(f"\n{'-' * width}\n" for width in (6, 16, 20, 21)),
    *("ID: 1\n", "├── version: 2\n", "└── Content:\n", "BEGIN NOTES\n", "\nEND NOTES", "\n* * *\n"),
]
tricky = st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join)
seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)
IN_TEXT = [(dialect, make) for name, dialect, make in SHAPES.values() if name not in ("blocks", "documents", "tool")]
IN_FIELDS = [(dialect, make) for name, dialect, make in SHAPES.values() if name in ("blocks", "documents", "tool")]


def join(split):
    """Rebuilds a request whose evidence was in a text, from its three parts alone."""
    (_, _, holes, turns), fields = json.loads(split.rest)
    body = {**fields, "messages": turns}
    for (_, path, gaps), *evidence in holes:
        holder = body
        for step in path[:-1]:
            holder = holder[step]
        values = {"question": split.query.question}
        if evidence:
            values["evidence"] = join_evidence(split.query.evidence, evidence[1], gaps)
        holder[path[-1]] = fill(holder[path[-1]], values.__getitem__)
    return body


def join_evidence(chunks, layout, gaps):
    written = ""
    for position, chunk in enumerate(chunks):
        own = [line for line in chunk.heading.split("\n") if not line.startswith("> ")]
        chunk = replace(chunk, heading="\n".join(own))
        own_source = chunk.source not in ("", chunk.label)
        kind = bool(chunk.label) + 2 * bool(chunk.version) + 4 * bool(chunk.heading) + 8 * own_source
        if "each" in layout:
            frame = layout["each"][position]
        else:
            frame = (layout.get("others") or dict(layout["by_fields"])[kind]) if kind else layout["text_alone"]
        written += gaps[min(position, len(gaps)) - 1] if position else ""
        written += fill(frame, lambda name, chunk=chunk: field(chunk, *name.split()))
    return written


def field(chunk, name, key=""):
    return chunk.heading.replace(f"{key}: ", f"{key}: {chunk.version}") if key else getattr(chunk, name)


def fill(pieces, value):
    return "".join(value(piece) if index % 2 else piece for index, piece in enumerate(pieces))


def key(dialect, body):
    split = dialect.split(body, MARKERS, 8)
    return entry_id(split.rest.decode(), split.query)


@seeded
@given(st.sampled_from(IN_TEXT), tricky, st.lists(tricky, min_size=1, max_size=4), st.sampled_from([2, 256]))
@pytest.mark.slow
def test_a_known_template_is_joined_again(shape, question, facts, limit):
    dialect, make = shape
    body = make(question, facts)
    assert join(dialect.split(body, MARKERS, limit)) == body


@seeded
@given(tricky, st.lists(tricky, min_size=2, max_size=3).map("".join))
def test_any_text_is_joined_again(system, user):
    body = chat(system, user)
    assert join(OPENAI.split(body, MARKERS, 256)) == body


@seeded
@given(st.sampled_from(IN_FIELDS), st.lists(tricky, min_size=2, max_size=4), st.sampled_from(["", "\n", "\n\n"]))
def test_moving_a_boundary_between_fields_changes_the_key(shape, parts, glue):
    dialect, make = shape
    question, *facts = parts
    variants = [make(question, facts), make(question, [glue.join(facts)]), make(question + facts[0], ["", *facts[1:]])]
    assert len({key(dialect, body) for body in variants}) == len({json.dumps(body) for body in variants})


names = st.sampled_from(["text", "title", "id", "label", "source", "version", "data", "url", "a", "a: b", "data.a"])
values = st.sampled_from(["", "1", 1, "a", "x\na: y", "x\n  y", None, {}, {"a": "1"}, {"text": "a"}])


@seeded
@given(
    st.lists(st.lists(st.dictionaries(names, values, max_size=3) | st.just("a"), min_size=1, max_size=2), max_size=12)
)
@pytest.mark.slow
def test_different_documents_have_different_keys(lists):
    keys = {key(OPENAI, chat("", QUESTION, documents=documents)) for documents in lists}
    assert len(keys) == len({json.dumps(documents, sort_keys=True) for documents in lists})


chunks = st.builds(Chunk, tricky, st.sampled_from(["", "7", "a"]), tricky, tricky, tricky)


@seeded
@given(st.sampled_from([OPENAI, ANTHROPIC]), tricky, tricky, st.lists(chunks, min_size=1, max_size=3))
@pytest.mark.slow
def test_a_built_request_gives_its_query_back(dialect, instructions, question, evidence):
    query = Query(question, tuple(evidence))
    assert dialect.split(dialect.build("m", instructions, [], query, {}), MARKERS, 256).query == query


@seeded
@given(st.lists(chunks, min_size=1, max_size=3))
def test_written_evidence_cannot_open_or_close_its_wrapper(evidence):
    prompt = OPENAI.add_evidence(chat("", QUESTION), 0, evidence)["messages"][0]["content"]
    tags = [prompt.count(tag) for tag in ("<context", "</context", "<source", "</source")]
    assert tags == [1, 1, len(evidence), len(evidence)]


def places(node, path=()):
    children = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    for step, child in children:
        yield (*path, step)
        yield from places(child, (*path, step))


@pytest.mark.slow
def test_any_value_in_any_place_changes_the_key_or_is_bypassed_and_never_raises():
    oddities = [
        None,
        7,
        "odd",
        [],
        {},
        [None],
        [[]],
        {"type": []},
        [{"type": "text"}],
        [{"type": "document"}],
        "\ud800",
    ]
    extra = ("", ANTHROPIC, lambda question, _: messages([text(question)], system="Be brief."))
    for _, dialect, make in [*SHAPES.values(), extra]:
        usual = make(QUESTION, FACTS)
        for *path, last in places(usual):
            for oddity in oddities:
                holder = body = copy.deepcopy(usual)
                for step in path:
                    holder = holder[step]
                holder[last] = oddity
                if body == usual or (len(path) < 2 and "messages" in (last, *path)):
                    continue  # `check` refuses these
                split = dialect.split(body, MARKERS, 8)
                harmless = "cache_control" in (last, *path)
                assert harmless or split != dialect.split(usual, MARKERS, 8), (path, last, oddity)
                dialect.write_evidence(body, "vLLM"), dialect.user_turns(body), dialect.has_signed_thinking(body)
