"""What a gateway adds to a reply, and what an entry keeps for its own prompt alone."""

import json
from pathlib import Path

import pytest

from groundedcache.domain.entry import Reuse
from groundedcache.protocols.anthropic import ANTHROPIC
from groundedcache.protocols.openai import OPENAI
from groundedcache.protocols.sse import encode_event

SAFE = {"hate": {"filtered": False, "severity": "safe"}, "jailbreak": {"filtered": False, "detected": False}}
ASKED = {"messages": [{"role": "user", "content": "When?"}]}
THINKING, TEXT = {"type": "thinking", "thinking": "Hm.", "signature": "c2ln"}, {"type": "text", "text": "Soon."}


def completion(said=None, **fields):
    message = {"role": "assistant", "content": "Soon.", **(said or {})}
    return {"id": "c", "choices": [{"index": 0, "finish_reason": "stop", "message": message}], **fields}


@pytest.mark.parametrize(
    "reply",
    [
        completion({"provider_specific_fields": {"refusal": None, "reasoning": "It is so.", "native": "end_turn"}}),
        completion({"reasoning_content": "It is so.", "thinking_blocks": [THINKING]}),
        completion(prompt_filter_results=[{"prompt_index": 0, "content_filter_results": SAFE}]),
        completion(x_groq={"id": "req_01jx", "seed": 7}, usage_breakdown={"models": [{"model": "meta/llama-3.3"}]}),
        completion(tool_usage={"web_search": {"num_requests": 0}}),
        completion(content_filters=[{"blocked": False, "source_type": "prompt", "content_filter_results": {}}]),
        completion(metrics={"speculative_decoding": {"accepted_by_position": [9, 4, 1]}}),
        completion(x_guard=[{"name": "research", "result": {"triggered": False}}], resource={"region": "eu"}),
        completion(timings={"predicted_ms": 31.5}),
        completion(vertex_ai_safety_results=[[{"category": "HARM_CATEGORY_HATE_SPEECH", "probability": "LOW"}]]),
    ],
)
def test_bookkeeping_does_not_block_reuse_and_reaches_no_other_prompt(reply):
    read = OPENAI.read(reply, ASKED)
    stored = OPENAI.stored(json.dumps(reply).encode(), read, lambda: "own")
    own, other = (json.loads(OPENAI.recalled(stored, ASKED, lambda name=name: name)) for name in ("own", "other"))
    other["choices"][0]["message"] = {key: value for key, value in other["choices"][0]["message"].items() if value}
    assert (read.reuse, own, other) == (Reuse.GATED, reply, completion())


@pytest.mark.parametrize(
    ("reply", "reuse"),
    [
        (completion(citations=["https://example.com/terms"]), Reuse.EXACT),
        (completion(sources=[{"id": 3}]), Reuse.EXACT),
        (completion(used=[{"page": 3}]), Reuse.EXACT),
        (completion(follow_up="Would you like to know more?"), Reuse.EXACT),
        (completion({"context": {"citations": [{"title": "Terms"}]}}), None),
        (completion({"images": [{"image_url": {"url": "data:image/png;base64,AAAA"}}]}), None),
        (completion({"function_call": {"name": "pay"}}), None),
    ],
)
def test_what_may_be_part_of_the_answer_still_does(reply, reuse):
    assert OPENAI.read(reply, ASKED).reuse is reuse


def test_a_stream_with_a_filters_verdicts_and_labels_is_reused():
    chunks = [
        {"id": "", "choices": [], "prompt_filter_results": [{"prompt_index": 0, "content_filter_results": SAFE}]},
        *(
            {"id": "c", "choices": [{"delta": {"content": text, "channel": "final"}}]}
            for text in ("So", "o", "o", "n.")
        ),
        {"choices": [{"delta": {}, "finish_reason": "stop", "content_filter_results": {}}], "x_groq": {"id": "req_1"}},
    ]
    assembler = OPENAI.assembler(10_000)
    assembler.feed(b"".join(map(encode_event, chunks)) + b"data: [DONE]\n\n")
    read = OPENAI.read(assembler.result(), ASKED)
    assert (read.text, read.reuse) == ("Sooon.", Reuse.GATED)


def test_the_sample_of_the_format_opens_and_a_newer_one_gives_only_the_text():
    stored = (Path(__file__).parents[1] / "formats/reply-set-aside-1.json").read_bytes()
    cases = [(stored, "own"), (stored, "other"), (stored.replace(b'"format":1', b'"format":2'), "own")]
    replies = [json.loads(ANTHROPIC.recalled(raw, ASKED, lambda name=name: name)) for raw, name in cases]
    assert [reply["content"] for reply in replies] == [[THINKING, TEXT], [TEXT], [TEXT]]


def test_a_signature_from_the_first_release_is_replayed_unless_the_request_has_calls():
    stored = json.dumps({"content": [THINKING, TEXT], "stop_reason": "end_turn"}).encode()
    called = {"messages": [*ASKED["messages"], {"role": "assistant", "content": [{"type": "tool_use", "id": "t1"}]}]}
    replies = [json.loads(ANTHROPIC.recalled(stored, request, str)) for request in (ASKED, called)]
    assert [reply["content"] for reply in replies] == [[THINKING, TEXT], [TEXT]]
