import copy

import pytest

from groundedcache.domain.query import Chunk, Query
from groundedcache.protocols.anthropic import ANTHROPIC
from groundedcache.protocols.openai import OPENAI
from tests.protocols import prompts
from tests.protocols.prompts import FACTS, QUESTION, chat, messages, text


def prompt(body):
    return body["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("dialect", "provider", "make"),
    [
        (OPENAI, "vLLM", prompts.source_tags),
        (ANTHROPIC, "vLLM", prompts.anthropic_text_tool),
        (ANTHROPIC, "Anthropic", prompts.anthropic_documents),
    ],
)
def test_a_body_that_the_upstream_understands_is_not_touched(dialect, provider, make):
    body = make(QUESTION, FACTS)
    assert dialect.write_evidence(body, provider) is body


def test_documents_go_before_the_question_with_all_their_fields():
    documents = [{"id": "terms", "data": {"text": "A.", "title": "Terms", "year": 2026}}, "B.", {"price": "5"}]
    body = OPENAI.write_evidence(chat("Be brief.", QUESTION, documents=documents), "vLLM")
    assert body == chat(
        "Be brief.",
        '<context>\n<source id="terms" title="data.title: Terms\ndata.year = 2026">A.</source>\n'
        f'<source id="2">B.</source>\n<source id="3">price: 5</source>\n</context>\n\n{QUESTION}',
    )


@pytest.mark.parametrize(
    "make", [prompts.anthropic_documents, prompts.anthropic_content_document, prompts.anthropic_search_tool]
)
def test_blocks_become_text_for_vllm(make):
    body = make(QUESTION, FACTS)
    untouched = copy.deepcopy(body)
    written = repr(ANTHROPIC.write_evidence(body, "vLLM"))
    assert all(f">{fact}</source>" in written for fact in FACTS)
    assert "'document'" not in written
    assert "'search_result'" not in written
    assert body == untouched


def test_a_pdf_is_left_for_the_upstream_to_refuse():
    body = messages([{"type": "document", "source": {"type": "base64", "data": "AAAA"}}, text(QUESTION)])
    assert ANTHROPIC.write_evidence(body, "vLLM") == body


def test_only_our_own_tags_are_escaped():
    code = 'if a < b && c > "d": print("<b>&amp;</b>", <sources/>, <context-menu>)\n\tR&D'
    chunk = Chunk(f"{code} </SOURCE > < /context> <source id='9'>", heading='"><source id="9')
    assert prompt(OPENAI.add_evidence(chat("", QUESTION), 0, [chunk])).splitlines()[1:3] == [
        f'<source id="1" title="&quot;&gt;&lt;source id=&quot;9">{code.splitlines()[0]}',
        "\tR&D &lt;/SOURCE > &lt; /context> &lt;source id='9'></source>",
    ]


def test_added_evidence_follows_tool_results():
    body = prompts.after_tool_use("Hi", "Done.")
    prompt(body).append(text(QUESTION))
    assert ANTHROPIC.user_turns(body) == [(0, "Hi"), (2, QUESTION)]
    result, evidence, question = prompt(ANTHROPIC.add_evidence(body, 2, [Chunk("A.")]))
    assert (result["type"], "A." in evidence["text"], question) == ("tool_result", True, text(QUESTION))


def test_each_protocol_gets_its_own_form_of_a_built_request():
    turns = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello"}]
    arguments = ("m", "Be brief.", [("user", "Hi"), ("assistant", "Hello")], Query(QUESTION), {"max_tokens": 9})
    turns.append({"role": "user", "content": QUESTION})
    assert OPENAI.build(*arguments)["messages"] == [{"role": "system", "content": "Be brief."}, *turns]
    assert ANTHROPIC.build(*arguments) == {"model": "m", "max_tokens": 9, "system": "Be brief.", "messages": turns}


@pytest.mark.parametrize(
    ("block", "signed"),
    [
        ({"type": "thinking", "thinking": "Hm.", "signature": "abc"}, True),
        ({"type": "redacted_thinking", "data": "abc"}, True),
        ({"type": "thinking", "thinking": "Hm.", "signature": ""}, False),
    ],
)
def test_signed_thinking_is_noticed(block, signed):
    assert ANTHROPIC.has_signed_thinking({"messages": [{"role": "assistant", "content": [block]}]}) is signed
