"""Which tools' results are evidence, and which of their arguments keep requests apart."""

import json

import pytest

from groundedcache.protocols.anthropic import ANTHROPIC
from groundedcache.protocols.openai import OPENAI
from groundedcache.protocols.responses import RESPONSES
from groundedcache.resources.evidence import Evidence, RetrieverTool

ASKED = "When is the pool open?"
POOL, GYM, SAUNA = "The pool opens at 7.", "The gym never closes.", "The sauna is for adults."
SEARCH = [RetrieverTool(name="search")]


def chat(question, calls, lead_in):
    listed = [{"id": f"c{n}", "function": {"name": c[0], "arguments": json.dumps(c[1])}} for n, c in enumerate(calls)]
    results = [{"role": "tool", "tool_call_id": f"c{n}", "content": "\n\n".join(c[2:])} for n, c in enumerate(calls)]
    said = {"role": "assistant", "content": lead_in or None, "tool_calls": listed, "reasoning": lead_in[:9] or None}
    return OPENAI, {"messages": [{"role": "user", "content": question}, said, *results]}


def messages(question, calls, lead_in):
    uses = [{"type": "tool_use", "id": f"c{n}", "name": c[0], "input": c[1]} for n, c in enumerate(calls)]
    said = [{"type": "thinking", "thinking": "Hm.", "signature": lead_in}, {"type": "text", "text": lead_in}]
    results = [
        {"type": "tool_result", "tool_use_id": f"c{n}", "content": "\n\n".join(c[2:])} for n, c in enumerate(calls)
    ]
    turns = (("user", question), ("assistant", [*said * bool(lead_in), *uses]), ("user", results))
    return ANTHROPIC, {"messages": [{"role": role, "content": content} for role, content in turns]}


def responses(question, calls, lead_in):
    items = [{"role": "user", "content": question}, *[{"role": "assistant", "content": lead_in}] * bool(lead_in)]
    for n, (name, given, *_) in enumerate(calls):
        items.append({"type": "function_call", "call_id": f"c{n}", "name": name, "arguments": json.dumps(given)})
    for n, call in enumerate(calls):
        items.append({"type": "function_call_output", "call_id": f"c{n}", "output": "\n\n".join(call[2:])})
    return RESPONSES, RESPONSES.accept({"input": items})


@pytest.fixture(params=[chat, messages, responses])
def split(request):
    def split(*calls, question=ASKED, retrievers=SEARCH, lead_in="", tools=1):
        dialect, body = request.param(question, calls, lead_in)
        offered = [{"type": "function", "function": {"name": f"tool{n}"}} for n in range(tools)]
        return dialect.split(body | {"tools": offered}, Evidence(retrievers=list(retrievers)), 256)

    return split


def test_a_retrievers_results_are_evidence_and_its_query_may_be_worded_anyhow(split):
    first = split(("search", {"query": "pool hours"}, POOL, GYM))
    second = split(("search", {"query": "opening times, pool"}, POOL, SAUNA, GYM), question="Pool hours?")
    assert first.rest == second.rest
    assert [(chunk.text, chunk.source) for chunk in first.query.evidence] == [
        (POOL, "tool:search"),
        (GYM, "tool:search"),
    ]
    assert first.query.digests < second.query.digests


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"query": "pool", "hotel": "Oslo"}, {"query": "pool", "hotel": "Bergen"}),
        ({"query": "pool", "top_k": 2}, {"query": "pool", "top_k": 9}),
        ({"query": "pool", "year": 2024}, {"query": "pool"}),
        ({"topic": "pool"}, {"topic": "gym"}),
        ({"query": {"term": {"hotel": "Oslo"}}}, {"query": {"term": {"hotel": "Bergen"}}}),
        ({"query": "pool hotel:Oslo"}, {"query": "pool hotel:Bergen"}),
        ({"query": "select * from pools where id = 1"}, {"query": "select * from pools where id = 2"}),
        ({"query": 1042}, {"query": 2210}),
    ],
)
def test_a_filter_keeps_requests_apart_though_the_results_are_alike(split, one, other):
    assert split(("search", one, POOL)).rest != split(("search", other, POOL)).rest


def test_a_policy_may_say_which_arguments_are_wording(split):
    def rest(**given):
        return split(("search", given, POOL), retrievers=[RetrieverTool(name="search", queryArguments=["topic"])]).rest

    assert rest(topic="pool", query="a") == rest(topic="swimming", query="a") != rest(topic="pool", query="b")


def test_any_other_tools_results_must_be_identical_and_in_order(split):
    def rest(*booking):
        return split(("search", {"query": "pool"}, POOL), ("booking", {"query": ASKED}, *booking)).rest

    assert len({rest("Paid.", "Room 4."), rest("Room 4.", "Paid."), rest("Paid."), rest("Paid.", "Room 5.")}) == 4


def test_a_chunk_belongs_to_its_call(split):
    def asked(oslo, bergen):
        return split(
            *(("search", {"query": "pool", "hotel": h}, GYM, r) for h, r in (("Oslo", oslo), ("Bergen", bergen)))
        )

    usual, swapped = asked("Open.", "Closed."), asked("Closed.", "Open.")
    assert {c.text for c in usual.query.evidence if c.digest not in swapped.query.digests} == {"Open.", "Closed."}


def test_two_searches_that_only_their_wording_tells_apart_keep_it(split):
    def rest(first, second):
        return split(("search", {"query": first}, "Open."), ("search", {"query": second}, "Closed.")).rest

    assert rest("Oslo pool", "Bergen pool") == rest("oslo pool?", "bergen pool") != rest("Bergen pool", "Oslo pool")


def test_the_first_chunk_of_each_result_must_stay(split):
    def rest(*found):
        return split(("booking", {}, "Paid."), ("search", {"query": "pool"}, *found)).rest

    assert rest(POOL, GYM) == rest(POOL, SAUNA) != rest(SAUNA, GYM)


def test_thinking_and_one_sentence_before_a_search_do_not_matter(split):
    def rest(lead_in):
        return split(("search", {"query": "pool"}, POOL), lead_in=lead_in).rest

    assert rest("Let me look.") == rest("I will search for that.") != rest("It is open daily. Let me find the hours.")


def test_with_no_list_the_only_tool_is_a_retriever_if_it_turns_the_question_into_paragraphs(split):
    first = split(("find", {"text": ASKED}, POOL, GYM), retrievers=())
    again = split(("find", {"text": ASKED.lower()}, POOL, SAUNA), question=f"Hi, {ASKED} Thanks", retrievers=())
    assert first.rest == again.rest
    assert first.rest != split(("find", {"text": "pool hours"}, POOL, GYM), retrievers=()).rest


def test_with_no_list_a_tool_that_is_given_more_allows_only_a_retyped_question(split):
    def rest(question, *found):
        return split(("find", {"text": question, "guest": 7}, *found), question=question, retrievers=()).rest

    assert rest(ASKED, POOL, GYM) == rest(ASKED.upper(), POOL, GYM) != rest(ASKED, POOL, SAUNA)


def test_a_result_whose_id_two_calls_share_is_no_retrievers():
    def rest(*found):
        dialect, body = chat(ASKED, [("search", {"query": "pool"}, POOL), ("booking", {}, *found)], "")
        return dialect.split(
            json.loads(json.dumps(body).replace('"c1"', '"c0"')), Evidence(retrievers=SEARCH), 256
        ).rest

    assert rest("Paid.", "Room 4.") != rest("Paid.", "Room 5.")


@pytest.mark.parametrize(
    "found", [["Sent."], ["Ticket opened.", "We answer within a day."]], ids=["one paragraph", "two paragraphs"]
)
def test_with_no_list_a_tool_that_may_act_is_no_retriever(split, found):
    def rest(question, *found):
        return split(("file", {"text": question}, *found), question=question, retrievers=(), tools=2).rest

    assert rest(ASKED, *found) == rest(ASKED.upper(), *found)
    assert rest(ASKED, *found) not in (rest("What are the pool's hours?", *found), rest(ASKED, *found, "It failed."))


def test_with_no_list_passages_in_a_known_layout_show_a_retriever_among_other_tools(split):
    def rest(question, *found):
        tagged = (f"<doc>{text}</doc>" for text in found)
        return split(("find", {"text": question}, *tagged), question=question, retrievers=(), tools=2).rest

    assert rest(ASKED, POOL, GYM) == rest("What are the pool's hours?", POOL, SAUNA)


def test_with_no_list_the_only_tool_is_no_retriever_if_it_gives_one_line(split):
    def rest(question):
        return split(("send", {"text": question}, "Sent."), question=question, retrievers=()).rest

    assert rest("Tell Bo that I am late") != rest("Tell Bo I will be late")
