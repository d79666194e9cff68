import gzip
import json
import random
import textwrap
from itertools import product

import pytest
import yaml
from click.testing import CliRunner

from groundedcache.cli import main
from groundedcache.protocols.openai import OPENAI
from groundedcache.resources.evidence import Evidence
from tests.protocols import app_prompts
from tests.protocols.app_prompts import BUILT_IN, UNKNOWN
from tests.protocols.prompts import chat

POOL = [
    "Towels are changed on Mondays. Leave yours on the floor for a fresh one.",
    "Breakfast is served from 7 to 10 in the garden room, and costs 12 euros.",
    "Parking is free for guests (ask at the desk for a ticket).",
    "Pets may stay in rooms on the ground floor. Note: dogs must be on a lead.",
    "Checkout is at noon. A later one can be had for a small fee.",
    "Wifi needs no password, and works everywhere but the cellar.",
    "Bikes can be hired by the day. Helmets come with them.",
    "Laundry handed in before nine comes back that evening.",
]
ASKED = ["When is breakfast?", "can i bring a dog", "Is parking free?", "What time is checkout? Thanks"]
ASKED += ["How do I get online?", "I need a bike.", "Do you do laundry?", "Are towels changed daily?"]
UNSEEN = ['Saunas open at "four", café too.', "Lifts stop at every floor.", "Keys stay at the desk."]


def requests(make, sizes=(3, 4, 5)):
    return [make(question, (POOL * 2)[n : n + sizes[n % len(sizes)]]) for n, question in enumerate(ASKED)]


@pytest.fixture
def learn(tmp_path):
    def run(lines, name="requests.jsonl", encode=str.encode):
        (tmp_path / name).write_bytes(encode("".join(json.dumps(line) + "\n" for line in lines)))
        return CliRunner().invoke(main, ["learn", str(tmp_path / name)])

    return run


def splitter(result):
    assert result.exit_code == 0, result.output
    evidence = Evidence.model_validate(yaml.safe_load(result.stdout)["evidence"])
    return lambda body: OPENAI.split(body, evidence, 256)


@pytest.mark.parametrize("sizes", [(3, 4, 5), (4,)], ids=["varied", "top-4"])
@pytest.mark.parametrize(
    "make", [*UNKNOWN.values(), *(make for _, make in BUILT_IN.values())], ids=lambda f: f.__name__
)
def test_what_is_learned_reads_other_requests(learn, make, sizes):
    result = learn(requests(make, sizes))
    split = splitter(result)
    first, second = split(make("Is there a sauna?", UNSEEN)), split(make("où est le sauna", [*UNSEEN[::-1], POOL[0]]))
    assert "name: learned" in result.stdout
    assert [chunk.text for chunk in first.query.evidence] == UNSEEN, result.stdout
    assert (second.query.question, second.exact_only) == ("où est le sauna", False), result.stdout
    assert first.rest == second.rest, result.stdout
    assert first.query.digests < second.query.digests, result.stdout


def in_script(text, first_letter, space):
    """Every letter is replaced by one of another script, which `json.dumps` writes as an escape."""
    letters = {ord(letter): first_letter + n for n, letter in enumerate("abcdefghijklmnopqrstuvwxyz")}
    return text.lower().translate(letters).replace(" ", space)


def all_in_json(question, facts):
    notes = [{"file": f"{len(fact)}.md", "body": fact} for fact in facts]
    return chat("You run a hotel desk.", json.dumps({"notes": notes, "guest": question}, indent=2))


def asked_first_in_json(question, facts):
    return chat("Be kind.", json.dumps({"said": question, "hits": [{"n": n, "text": f} for n, f in enumerate(facts)]}))


def listed_in_json(question, facts):
    return chat(f"You run a hotel desk.\nWhat you know: {json.dumps(facts)}\nBe brief.", question)


@pytest.mark.parametrize("script", [(0x430, " "), (0x3042, ""), (0x1E922, " ")], ids=["cyrillic", "kana", "adlam"])
@pytest.mark.parametrize("make", [asked_first_in_json, all_in_json, listed_in_json], ids=lambda f: f.__name__)
def test_json_whose_letters_are_escapes_is_learned(learn, make, script):
    def written(question, facts):
        return make(in_script(question, *script), [in_script(fact, *script) for fact in facts])

    split = splitter(learn(requests(written)))
    first, second = split(written("Is there a sauna?", UNSEEN)), split(make("Any sauna?", [*UNSEEN, POOL[0]]))
    assert [chunk.text for chunk in first.query.evidence] == [in_script(fact, *script) for fact in UNSEEN]
    assert (first.query.question, first.exact_only) == (in_script("Is there a sauna?", *script), False)
    assert first.rest == second.rest


@pytest.mark.parametrize("typed", ["what about item {}", "item {} broken", "Gerät {} geht nicht"])
@pytest.mark.parametrize("is_first", [True, False])
def test_questions_need_no_question_mark_or_known_label(learn, typed, is_first):
    def make(question, facts):
        passages = "\n".join(f"(({rank})) {fact}" for rank, fact in enumerate(facts, 1))
        parts = [f"Guest wrote: {question}", f"OPEN NOTES\n{passages}\nCLOSE NOTES"]
        return chat("You run a hotel desk.", "\n\n".join(parts if is_first else parts[::-1]))

    asked = iter(
        " ".join([typed.format(fact.split()[0]), *fact.split()[1:3]]) if n % 2 else " ".join(fact.split()[:3])
        for n, fact in enumerate(POOL)
    )
    split = splitter(learn(requests(lambda _, facts: make(next(asked), facts))))(make("sauna hours", UNSEEN))
    assert (split.query.question, [chunk.text for chunk in split.query.evidence]) == ("sauna hours", UNSEEN)


def in_a_letter(question, facts):
    notes = "\n".join(f"{rank} | {fact.split()[-2]}.md | {fact}" for rank, fact in enumerate(facts, 1))
    return chat("Be kind.", f"Guest wrote: {question}\n\nHere are our notes:\n{notes}\n\nWrite a reply.")


def before_a_cue(question, facts):
    return chat("Be kind.", "Wissen:\n" + "\n\n".join(facts) + f"\n\nFrage des Gastes: {question}\nAntwort:")


@pytest.mark.parametrize("typed", ["{} ", " {}", "{}\n", "\t{}\r\n", ""])
@pytest.mark.parametrize("make", [in_a_letter, before_a_cue, app_prompts.scored_headers], ids=lambda f: f.__name__)
def test_one_question_with_stray_space_or_no_words_changes_nothing(learn, make, typed):
    odd = learn([*requests(make), make(typed.format("Is there a lift?"), POOL[1:5])])
    assert (odd.exit_code, odd.stdout) == (0, learn(requests(make)).stdout)


def test_words_that_most_titles_share_stay_out_of_the_template(learn):
    def titled(question, facts):
        titles = ["Desk" if fact == POOL[3] else f"Information on {fact.split()[0]}" for fact in facts]
        return in_a_letter(question, [f"{title}\n{fact}" for title, fact in zip(titles, facts, strict=True)])

    found = splitter(learn(requests(titled, (5, 6))))(
        in_a_letter("Why?", [f"Note\n{fact}" for fact in UNSEEN])
    ).query.evidence
    assert [chunk.text.removeprefix("Note\n") for chunk in found] == UNSEEN


@pytest.mark.parametrize("form", ["{name}\n{fact}", "1 | {name} | {fact}", "[1]({name})\n{fact}"])
def test_where_each_request_has_one_chunk_no_instruction_is_taken_for_it(learn, form):
    def make(question, facts):
        note = form.format(name=f"https://example.com/{len(facts[0])}", fact=facts[0])
        return chat(f"You run a desk | a hotel's (any)\nBe brief.\nNOTES\n{note}\n\nNever guess.", question)

    found = splitter(learn(requests(make)))(make("Why?", UNSEEN)).query.evidence
    assert [chunk.text for chunk in found] == UNSEEN[:1]


def numbered_with_urls(question, facts):
    notes = (f"Doc #{n}\nURL: https://example.com/{len(fact)}\n{fact}" for n, fact in enumerate(facts, 1))
    return chat("You run a hotel desk. Look at\n" + "\n\n".join(notes) + "\nStay polite.", question)


@pytest.mark.parametrize("make", [numbered_with_urls, in_a_letter, before_a_cue, app_prompts.scored_headers])
def test_an_app_that_ends_its_lines_as_windows_does_is_learned(learn, make):
    def on_windows(question, facts):
        return json.loads(json.dumps(make(question, facts)).replace("\\n", "\\r\\n"))

    found, plain = (splitter(learn(requests(each)))(each("Why?", UNSEEN)) for each in (on_windows, make))
    assert (found.query.question, found.exact_only) == ("Why?", False)
    assert [(c.source, c.text) for c in found.query.evidence] == [(c.source, c.text) for c in plain.query.evidence]


@pytest.mark.parametrize("make", [asked_first_in_json, all_in_json, listed_in_json])
def test_a_json_string_is_not_parted_at_an_escape(learn, make):
    result = learn(requests(lambda question, facts: make(question, [f"{fact[:7]}\n{fact}" for fact in facts])))
    assert [chunk.text for chunk in splitter(result)(make("Why?", UNSEEN)).query.evidence] == UNSEEN


@pytest.mark.parametrize("in_parts", [True, False])
def test_a_question_in_a_passage_is_not_taken_for_the_users(learn, in_parts):
    def make(question, facts):
        notes = (f"[{n}] Q: What about {fact.split()[0]}?\nA: {fact}" for n, fact in enumerate(facts, 1))
        parts = ["Our FAQ:\n" + "\n\n".join(notes), question]
        return chat("Be kind.", [{"type": "text", "text": part} for part in parts] if in_parts else "\n\n".join(parts))

    found = splitter(learn(requests(make)))(make("Is there a sauna?", UNSEEN))
    assert (found.query.question, [chunk.text for chunk in found.query.evidence]) == ("Is there a sauna?", UNSEEN)


@pytest.mark.parametrize("instead", ["\n\nStay polite.", "\nNo results.\nStay polite.", " nothing, and say sorry."])
def test_requests_for_which_nothing_was_retrieved_change_nothing(learn, instead):
    usual = requests(numbered_with_urls)
    first, last = (chat(f"You run a hotel desk. Look at{instead}", asked) for asked in ("Who won?", "Will it rain?"))
    result = learn([first, *usual, last])
    assert (result.exit_code, result.stdout) == (0, learn(usual).stdout)


@pytest.mark.parametrize("width", [12, 30])
@pytest.mark.parametrize("make", [numbered_with_urls, in_a_letter, app_prompts.scored_headers])
def test_the_lines_of_a_wrapped_passage_are_neither_fields_nor_chunks(learn, make, width):
    def wrapped(question, facts):
        return make(question, [textwrap.fill(f"See below. {fact}"[len(fact) % 2 * 11 :], width) for fact in facts])

    assert learn(requests(wrapped)).stdout == learn(requests(make)).stdout


@pytest.mark.slow
def test_markup_inside_many_passages_does_not_hide_what_parts_them(learn):
    marked = (f"Reception{a}{b}{':=#*+@'[n % 6]} {POOL[n % 8]}" for n, (a, b) in enumerate(product("abcdef", repeat=2)))
    facts = [*marked, *POOL]
    shuffler = random.Random(0)

    def make(question, _):
        return in_a_letter(question, shuffler.sample(facts + shuffler.sample(facts, 22), 66))

    found = splitter(learn(requests(make)))(in_a_letter("Why?", UNSEEN)).query.evidence
    assert [chunk.source for chunk in found] == ["café.md", "every.md", "the.md"]


def test_a_clock_is_coarsened_and_an_instruction_that_varies_is_only_pointed_out(learn):
    def make(question, facts, now="2026-03-01 09:00", tongue="French"):
        body = app_prompts.scored_headers(question, facts)
        body["messages"][0]["content"] = f"It is now {now}.\nSpeak {tongue}.\n" + body["messages"][0]["content"]
        return body

    lines = [make(q, POOL[n % 4 :][:4], f"2026-03-01 09:1{n}", ("French", "Dutch")[n % 2]) for n, q in enumerate(ASKED)]
    result = learn(lines)
    split = splitter(result)
    usual = split(make("Why?", UNSEEN)).rest
    assert split(make("Why?", UNSEEN, now="2026-03-01 17:45")).rest == usual
    assert split(make("Why?", UNSEEN, now="2026-03-02 09:00")).rest != usual
    assert split(make("Why?", UNSEEN, tongue="Dutch")).rest != usual
    assert "Speak Dutch." in result.stderr
    assert "drops the time of day" in result.stderr


NAMES = [
    "Quinn Adler",
    "Sam Rossi",
    "Ines Varga",
    "Tom O'Neill",
    "Mary-Ann Cole",
    "Yusuf Demir",
    "Li Na",
    "Paul de Wit",
]


def personal(about, place, question, facts, **values):
    who, found = about.format(**values), app_prompts.each(facts, "[{n}] {name}.md\n{fact}", "\n\n")
    if place == "apart":
        return chat(who, f"Notes:\n{found}\n\nQuestion: {question}")
    return chat(
        f"{who}\n\nNotes:\n{found}\n\nBe brief." if place == "before" else f"Notes:\n{found}\n\n{who}", question
    )


def learned_from_one_day(learn, about, place, names=NAMES):
    day = {"day": "Tuesday", "date": 10}
    return learn(
        personal(about, place, asked, (POOL * 2)[n : n + 3 + n % 3], name=names[n], plan=plan, h=n + 1, **day)
        for n, (asked, plan) in enumerate(zip(ASKED, ["Free", "Plus", "Business"] * 3, strict=False))
    )


@pytest.mark.slow
@pytest.mark.parametrize("place", ["before", "after", "apart"])
@pytest.mark.parametrize(
    "about",
    [
        "Customer name: {name}\nPlan: {plan}\nCurrent time: {day}, March {date}, 2026 at {h}:05 PM",
        "You are helping {name}, who is on the {plan} plan. It is {day} {date} March 2026, {h}:05. Be kind.",
        "Nous sommes le {day} {date} mars 2026 à {h} h 05. Tu parles à {name}. Forfait : {plan}.",
        "現在の日時は2026年3月{date}日 午後{h}時05分です。お客様は{name}様で、プランは{plan}です。",
        'We open at 09:00. User: {{"name": "{name}", "plan": "{plan}", "now": "{date}.3.2026 {h}.05"}} Greet {name}!',
        "{day}, {date} March 2026 at {h}:05\nPlan name: {plan}\nUser: {name}",
    ],
)
def test_a_name_is_ignored_a_plan_is_not_and_a_clock_counts_by_its_day(learn, about, place):
    split = splitter(learned_from_one_day(learn, about, place))

    def asked(**changes):
        usual = {"name": "Zoe Park", "plan": "Free", "day": "Friday", "date": 13, "h": 9}
        return split(personal(about, place, "Why?", UNSEEN, **usual | changes))

    assert [chunk.text for chunk in asked().query.evidence] == UNSEEN
    assert asked(name="Bo", h=11).rest == asked().rest
    assert "Zoe Park" in asked().query.ignored
    assert asked().rest not in (asked(plan="Plus").rest, asked(date=20).rest)


def test_the_recipe_in_the_docs_is_what_is_learned(learn):
    about = "Customer name: {name}\nPlan: {plan}\nCurrent time: 2026-03-{date} {h}:05"
    _, *marks = yaml.safe_load(learned_from_one_day(learn, about, "before").stdout)["evidence"]["templates"]
    assert [mark["system"] for mark in marks] == ["Customer name: {ignore}", "Current time: {clock}"]


@pytest.mark.parametrize(
    ("about", "values"),
    [
        ("You help {name} {plan}", NAMES),
        ("City: {name}", ["Sydney", "Charlotte", "Madison", "Adelaide", "Florence", "Austin", "Victoria", "Sofia"]),
        ("Customer: {name}", ["Contoso", "Fabrikam", "Initech", "Hooli", "Siemens", "Nokia", "Oracle", "Unilever"]),
        ("The user is {name}", ["new", "returning", "blocked", "suspended", "verified", "idle", "banned", "pending"]),
    ],
)
def test_what_only_looks_like_a_name_keeps_entries_apart(learn, about, values):
    assert "{ignore}" not in learned_from_one_day(learn, about, "before", values).stdout


@pytest.mark.parametrize("about", ["Your table is reserved for {h}:30.", "Lieferung: {date}.3.2026, {h}:30"])
def test_a_time_that_is_the_users_own_is_no_clock(learn, about):
    assert "{clock}" not in learned_from_one_day(learn, about, "before").stdout


def test_it_says_when_its_template_would_bring_no_hits(learn):
    def with_a_room(question, facts):
        body = app_prompts.scored_headers(question, facts)
        body["messages"][0]["content"] += f"\nThe guest is in room {ASKED.index(question)}."
        return body

    assert "no two of these requests" in learn(requests(with_a_room)).stderr
    assert "no two of these requests" not in learn(requests(app_prompts.scored_headers)).stderr


def test_a_message_for_each_chunk_is_refused(learn):
    def make(question, facts):
        notes = [{"role": "system", "content": f"Note: {fact}"} for fact in facts]
        return {"messages": [*notes, *chat("", question)["messages"]]}

    result = learn(requests(make))
    assert (result.exit_code, "no evidence was found" in result.stderr) == (1, True)
    written = Evidence.model_validate({"templates": [{"system": "Note: {chunks}"}]})
    one, other = (OPENAI.split(make("Why?", [first, POOL[2]]), written, 256) for first in POOL[:2])
    assert [chunk.text for chunk in one.query.evidence] == [POOL[2]]
    assert one.rest != other.rest


@pytest.mark.parametrize(
    "form", ["[{rank}] {name}\n{fact}", "<<{name}>> {fact}", "file={name}\n{fact}", "{fact}\n(from {name})"]
)
@pytest.mark.parametrize(
    "name",
    [
        "{number}.md",
        "kb/2026/KB-{number}.pdf",
        "how-to-{word}.html",
        "https://help.example.com/hc/en-us/articles/{number}",
        "https://help.example.com/en-us/{word}",
        "https://example.com/view?id={number}&lang=en",
    ],
)
def test_a_source_is_learned_whole_however_little_of_it_varies(learn, name, form):
    def make(question, facts, names=None):
        names = names or [name.format(number=7 * len(fact), word=fact.split()[0].lower()) for fact in facts]
        notes = (form.format(rank=n + 1, name=names[n], fact=fact) for n, fact in enumerate(facts))
        return chat("You run a hotel desk.\nNOTES\n" + "\n\n".join(notes) + "\nEND NOTES", question)

    names = [name.format(number=9, word="sauna"), "lifts.txt", "https://example.org/keys"]
    found = splitter(learn(requests(make)))(make("Is there a sauna?", UNSEEN, names)).query.evidence
    assert [(chunk.source, chunk.text) for chunk in found] == list(zip(names, UNSEEN, strict=True))


def test_a_number_that_is_no_score_stays_part_of_its_chunk(learn):
    def make(question, facts, rise=0):
        return chat("Stock:\n" + "\n".join(f"<item price={len(f) + rise}.50>{f}</item>" for f in facts), question)

    split = splitter(learn(requests(make)))
    assert split(make("Why?", UNSEEN)).query.digests.isdisjoint(split(make("Why?", UNSEEN, 1)).query.digests)


def test_a_trace_or_a_file_saved_another_way_gives_the_same_template(learn):
    bodies = requests(app_prompts.scored_headers)
    plain = learn(bodies).stdout
    assert learn([{"request": body, "reply": "Yes."} for body in bodies]).stdout == plain
    assert learn(bodies, "a.jsonl.gz", lambda text: gzip.compress(text.encode())).stdout == plain
    assert learn(bodies, encode=lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig")).stdout == plain


def test_two_prompts_in_one_log_get_a_template_each(learn):
    makes = app_prompts.scored_headers, app_prompts.json_message
    split = splitter(learn([body for make in makes for body in requests(make)]))
    assert [len(split(make("Why so?", UNSEEN)).query.evidence) for make in makes] == [3, 3]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([], "at least 3"),
        ([chat("", "Why?")] * 5, "1 different requests"),
        ([chat("Be kind.", question) for question in ASKED], "no evidence was found"),
        ([chat("", "Why?"), {"messages": 7}], "line 2: messages must be a list"),
    ],
)
def test_a_file_that_will_not_do_is_refused_with_the_cause(learn, lines, cause):
    result = learn(lines)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
