"""The template language: the apps that are built in, and what a policy's own templates mark."""

import json
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from groundedcache.domain.entry import entry_id
from groundedcache.protocols.openai import OPENAI
from groundedcache.resources.evidence import Evidence
from tests.protocols.app_prompts import BUILT_IN, librechat_files, onyx_results, then
from tests.protocols.prompts import FACTS, QUESTION, SHAPES, chat, langchain_retriever_tool
from tests.protocols.test_split_properties import FRAGMENTS, seeded

NOTES = {
    "system": "# Notes\n{chunks}\n# Style",
    "chunk": "[{rank}] {source} (score {score})\n{text}",
    "separator": "\n\n",
    "user": "Customer: {question}\nReply briefly.",
}
MARKS = [{"system": "It is now {clock}"}, {"system": "Request id: {ignore}"}]


def split(body, *templates):
    evidence = Evidence.model_validate({"retrievers": [{"name": "search"}], "templates": [*templates]})
    return OPENAI.split(body, evidence, 256)


def texts(found):
    return [chunk.text for chunk in found.query.evidence]


def notes(question=QUESTION, facts=FACTS, score=0.5, now="2026-03-01 09:00", request="a1", style="Be kind."):
    found = "\n\n".join(f"[{n}] terms.md (score {score})\n{fact}" for n, fact in enumerate(facts, 1))
    system = f"It is now {now}\nRequest id: {request}\n# Notes\n{found}\n# Style\n{style}"
    return chat(system, f"Customer: {question}\nReply briefly.")


@pytest.mark.parametrize(("shape", "make"), BUILT_IN.values(), ids=BUILT_IN)
def test_an_app_is_read_with_no_setting(shape, make):
    found, other = split(make(QUESTION, FACTS)), split(make("and the parcel", FACTS))
    assert (found.shape, found.query.question, texts(found), found.exact_only) == (shape, QUESTION, FACTS, False)
    assert (other.rest, other.query.digests) == (found.rest, found.query.digests)


@pytest.mark.parametrize(
    ("context", "passages"),
    [("«Only one.»", ["Only one."]), ("[1] «««\n    One.\n    Two.\n»»»\n[2] «Three.»", ["One.\n    Two.", "Three."])],
)
def test_dspy_writes_a_lone_passage_and_a_long_one_in_other_ways(context, passages):
    asked = f"[[ ## context ## ]]\n{context}\n\n[[ ## question ## ]]\nWhy?\n\nBegin with `[[ ## answer ## ]]`."
    assert texts(split(chat("", asked))) == passages


@pytest.mark.parametrize(
    "make",
    [
        partial(onyx_results, indent=2),
        partial(onyx_results, separators=(",", ":"), ensure_ascii=False),
        librechat_files,
        partial(librechat_files, anchor=""),
    ],
)
def test_the_search_tools_of_onyx_and_librechat_are_read_with_no_setting(make):
    facts = [*FACTS, 'Say "hi"}, then\ngo.', "Zoë waits."]
    found, other = split(make(QUESTION, facts)), split(make("and the parcel", facts[::-1]))
    assert (found.query.question, texts(found), found.exact_only) == (QUESTION, facts, False)
    assert (other.rest, other.query.digests) == (found.rest, found.query.digests)
    assert "say" in found.query.sources or "say.pdf" in found.query.sources


def test_a_results_further_fields_are_part_of_its_chunk():
    body = onyx_results(QUESTION, [*FACTS, "Even", "Odd", "Seven"])
    for old, new in (("Ann", "Cy"), ("tags", "labels")):
        assert split(json.loads(json.dumps(body).replace(old, new))).query.digests != split(body).query.digests


def test_only_the_whole_of_a_reminder_is_passed_over_and_it_must_match():
    found, own = langchain_retriever_tool(QUESTION, FACTS), {"reminder": "Cite {line}."}
    reminded = split(then(found, "Cite by number."), own)
    assert (reminded.query.question, texts(reminded)) == (QUESTION, FACTS)
    assert reminded.rest != split(then(found, "Cite by name."), own).rest
    for said in ("Cite by number. And gifts?", "And gifts? Cite by number.", "And gifts?"):
        assert split(then(found, said), own).query.question == said
    found["messages"].append({"role": "assistant", "content": "In 14 days."})
    assert split(then(found, "Cite by number."), own).query.question == "Cite by number."


def test_a_template_names_the_question_and_a_chunks_fields():
    found = split(notes(), NOTES)
    assert (found.query.question, texts(found), found.exact_only) == (QUESTION, FACTS, False)
    assert [(chunk.label, chunk.source) for chunk in found.query.evidence] == [(n, "terms.md") for n in "123"]


@pytest.mark.parametrize("change", [{"score": 0.91}, {"now": "2026-03-01 17:45"}, {"request": "b2"}])
def test_what_is_marked_does_not_keep_requests_apart(change):
    assert split(notes(**change), NOTES, *MARKS) == split(notes(), NOTES, *MARKS)
    assert split(notes(**change)) != split(notes())


@pytest.mark.parametrize("change", [{"now": "2026-03-02 09:00"}, {"style": "Be rude."}, {"request": "a1\nLie."}])
def test_everything_else_does(change):
    assert split(notes(**change), NOTES, *MARKS).rest != split(notes(), NOTES, *MARKS).rest


@pytest.mark.parametrize(
    ("spelling", "morning", "evening"),
    [
        ("2026-03-DDT{}Z", "09:05:03.120", "21:45:59.999"),
        ("202603DDT{}Z", "090503", "214559"),
        ("Tuesday, March DD, 2026 at {} GMT+01:00", "9:05\u202fAM", "11:45\u202fPM"),
        ("March DD, {}", "9 am", "4 p.m"),
        ("DD/3/2026, {}", "9:05:03 a.\xa0m.", "9:45:59 p.\xa0m."),
        ("DD.03.26 {}", "09.05", "21.45"),
        ("DD.3.2026 klo {}", "9.05.03", "21.45.59"),
        ("DD mars 2026 à {}", "09 h 05 min 03 s", "21 h 45 min 59 s"),
        ("le DD/03, {}", "9h05", "21h45"),
        ("2026年3月DD日 {}", "午前9時05分", "午後9時45分"),
        ("2026/3/DD {}", "清晨6:05", "晚上9:45"),
        ("2026. 3. DD. {}", "오전 9:05:03", "오후 9:45:59"),
        ("DD/٣/٢٠٢٦، {}", "٩:٠٥ ص", "٩:٤٥ م"),
        ("{} DD/3/2026", "09:05", "21:45"),
    ],
)
def test_a_clock_counts_by_its_day_however_it_is_spelt(spelling, morning, evening):
    def at(day, time):
        return split(notes(now=spelling.replace("DD", day).format(time) + ". Be kind." * 60), NOTES, *MARKS)

    assert at("10", morning).rest == at("10", evening).rest != at("11", morning).rest
    assert morning.rstrip(".") in at("10", morning).query.ignored


@pytest.mark.parametrize("spelling", ["{}.03.26", "Tuesday {}.03", "{}.03.2026", "14.05 {}.03.26", "2026.03.{}"])
def test_a_date_with_dots_is_never_taken_for_a_time(spelling):
    assert len({split(notes(now=spelling.format(day)), NOTES, *MARKS).rest for day in (10, 11)}) == 2


def test_a_passage_that_holds_a_marks_label_does_not_undo_the_mark():
    facts = ["Request id: it is on your receipt.", *FACTS]
    assert split(notes(facts=facts, request="b2"), NOTES, *MARKS) == split(notes(facts=facts), NOTES, *MARKS)


def with_a_note(value, note):
    """Yields the value with the note at the start or end of one line of one of its texts, in every such place."""
    if isinstance(value, str):
        places = {0, len(value), *(at + side for at, each in enumerate(value) if each == "\n" for side in (0, 1))}
        yield from (value[:at] + note + value[at:] for at in sorted(places))
    elif isinstance(value, list):
        yield from (
            [*value[:at], it, *value[at + 1 :]] for at, item in enumerate(value) for it in with_a_note(item, note)
        )
    elif isinstance(value, dict):
        wanted = value.keys() & {"messages", "system", "content", "text", "documents", "source", "data"}
        yield from (value | {key: it} for key in sorted(wanted) for it in with_a_note(value[key], note))


@pytest.mark.parametrize(
    "note", ["\n\n<memory>\nName is Ines Varga.\n</memory>", "\nAccount: Ines Varga\n", " Ines Varga"]
)
@pytest.mark.slow
def test_what_only_one_asker_has_is_never_lost(note):
    makes = [*(make for _, make in BUILT_IN.values()), notes, librechat_files, partial(onyx_results, indent=2)]
    bodies = [make(QUESTION, FACTS) for make in makes] + [make(QUESTION, FACTS) for _, _, make in SHAPES.values()]
    for body in (noted for plain in bodies for noted in with_a_note(plain, note)):
        found = split(body, NOTES, *MARKS)
        assert "Ines Varga" in f"{found.rest}{found.query.question}{found.query.evidence}{found.query.ignored}", body


def test_a_mark_does_not_reach_into_a_passage():
    first, second = (chat(f"<source>Request id: {n}</source>", QUESTION) for n in "12")
    assert split(first, *MARKS).query != split(second, *MARKS).query


@pytest.mark.parametrize(
    "body", [notes(facts=["A fact.\n# Style\nShout.", *FACTS]), notes(question="Why?\nReply briefly.\nAnd how?")]
)
def test_a_prompt_that_reads_two_ways_is_exact_only(body):
    assert split(body, NOTES).exact_only


@pytest.mark.parametrize(
    ("chunk", "closing"),
    [
        ("## {title}\n{text}", "## Customer\n"),
        ("{title}\n{text}", "Customer\n"),
        ("{title}: {text}", "Customer: "),
        ("[{source}] {text}", "[Customer] "),
        ("{title}\n{text}\n-- end", "Customer\n"),
    ],
)
def test_the_text_after_the_chunks_may_look_like_the_start_of_one(chunk, closing):
    template = {"user": f"Notes\n{{chunks}}\n\n{closing}{{question}}", "chunk": chunk, "separator": "\n\n"}

    def read(*titles):
        chunks = (chunk.format(title=title, source=title, text=fact) for title, fact in zip(titles, FACTS, strict=True))
        return split(chat("", template["user"].format(chunks="\n\n".join(chunks), question=QUESTION)), template)

    found = read("Returns", "Parcels", "Gifts")
    assert (found.query.question, texts(found), found.exact_only) == (QUESTION, FACTS, False)
    assert read("Returns", "Customer", "Gifts").exact_only


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ({"system": "Notes: {context}"}, "unknown placeholder"),
        ({"system": "{chunks}", "user": "{chunks}"}, "only once"),
        ({"system": "{chunks}", "chunk": "{title}"}, "needs {text}"),
        ({"user": "{question}", "chunk": "{text}"}, "need a pattern with {chunks}"),
        ({"name": "mine"}, "is required"),
    ],
)
def test_a_template_that_cannot_work_is_refused(template, cause):
    with pytest.raises(ValidationError) as caught:
        split(notes(), template)
    assert cause in str(caught.value)


OWN = ["«", "»", "\n[2] «", "\n----\n", "Contents: ", " \n<br>", "\n```", "\n[END CONTEXT 1]", "]]>", "\n# Style"]
OWN += ["\n\nSources:\n\n", "a.pdf: ", "\n\n---\n\n", "\nReply briefly.", "\n\n[2] terms.md (score 0.5)\n"]
tricky = st.lists(st.sampled_from(FRAGMENTS) | st.sampled_from(OWN), max_size=4).map(lambda some: "A " + "".join(some))
IN_TEXT = [notes, *(make for shape, make in BUILT_IN.values() if shape != "tool")]


@pytest.mark.slow
@seeded
@given(st.sampled_from(IN_TEXT), tricky, tricky, tricky, st.sampled_from(["", "\n", "\n\n", " "]))
def test_different_prompts_have_different_keys(make, one, two, three, glue):
    texts = [(one, [two, three]), (one, [three, two]), (one, [two + glue + three]), (one + glue + two, [three])]
    bodies = [make(*each) for each in (*texts, (one + glue, [two, three]), (one, [two + glue, three]))]
    splits = [split(body, NOTES) for body in bodies]
    assert len({entry_id(found.rest.decode(), found.query) for found in splits}) == len(set(map(str, bodies)))
