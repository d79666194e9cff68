"""Where no text closes the evidence, an instruction in any language may be read as a chunk."""

import pytest

from groundedcache.protocols.openai import OPENAI
from groundedcache.resources.evidence import Evidence
from tests.answers.gates.cases import entry, refusal
from tests.protocols.prompts import FACTS, chat

ANSWER = "Refunds are paid within 14 days."


def refused(first, second, templates=(), **gates):
    """The second request asks in other words, which any score passes, so that only the evidence decides."""
    evidence = Evidence.model_validate({"templates": list(templates)})
    old, new = (
        OPENAI.split(chat("Be kind.\nContext:\n" + "\n\n".join(texts), question), evidence, 256)
        for texts, question in ((first, "How soon are refunds paid?"), (second, "How soon are refunds paid exactly?"))
    )
    assert old.rest == new.rest
    return refusal(entry(old.query.question, old.query.evidence, ANSWER), new.query, confidence=0, **gates)


@pytest.mark.parametrize("gates", [{}, {"evidenceOverlap": 0.3}], ids=str)
@pytest.mark.parametrize("instruction", ["Antworte immer auf Englisch.", "请用英文简短回答。"])
@pytest.mark.parametrize("closing", [[], ["Merci de citer vos sources."]])
def test_an_answer_written_under_an_instruction_never_serves_a_request_without_it(instruction, closing, gates):
    assert refused([*FACTS, instruction, *closing], [*FACTS, *closing], **gates)


def test_the_same_chunks_still_hit_in_another_order():
    assert not refused(FACTS, FACTS[::-1])


def test_a_template_that_says_where_the_evidence_ends_lets_public_chunks_go():
    assert not refused(FACTS, FACTS[:-1], [{"system": "Context:\n{chunks}"}], evidenceOverlap=0.3)
