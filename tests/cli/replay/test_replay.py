"""The command, through the real pipeline, store and models."""

import asyncio
import gzip
import json
import random
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from groundedcache.cli import main
from groundedcache.cli.replay import playback
from groundedcache.cli.replay.playback import replay_spec
from groundedcache.cli.replay.regimes import classify
from groundedcache.cli.replay.variants import variants
from groundedcache.cli.trace import read_traces
from groundedcache.resources.gates import Gates
from tests.harness import policy, rag

QUESTION, ANSWER, LATER = "How soon are refunds paid?", "Refunds are paid in 14 days.", "Refunds are paid in 30 days."
OTHERS = ["Our depot is in Leeds.", "Tents come with a kit.", "The shop opens at nine.", "Members collect points."]
EVIDENCE = [ANSWER, *OTHERS]


def row(question=QUESTION, evidence=EVIDENCE, reply=ANSWER, **fields):
    return {"question": question, "evidence": evidence, "reply": reply, **fields}


TRACE = [row(expect="prime"), row(), row(QUESTION.lower()), row(evidence=[LATER, *OTHERS], reply=LATER)]


def lines(rows):
    return "".join(f"{json.dumps(row)}\n" for row in rows).encode()


@pytest.fixture
def replay(tmp_path):
    def replay(data, *options, name="trace.jsonl"):
        (tmp_path / name).write_bytes(data)
        return CliRunner().invoke(
            main, ["replay", str(tmp_path / name), "--report", str(tmp_path / "r.html"), *options]
        )

    return replay


def figures(result, cache):
    """Requests, right, wrong, aHR, USR, FH and the three times, from the first table that has this cache."""
    assert result.exit_code == 0, result.output
    return re.search(rf"^{cache}  +(\d.*)", result.stdout, re.MULTILINE)[1].split()


def advised(result):
    return yaml.safe_load(result.stdout[result.stdout.index("# Recommended") :])["spec"]["gates"]


@pytest.mark.slow
def test_profiles_ablation_and_advice(replay):
    result = replay(lines(TRACE), "--ablation")
    assert figures(result, "Safe")[:6] == ["3", "2", "0", "66.67%", "0.00%", "0.00%"]
    assert figures(result, "Exact")[:3] == ["3", "1", "0"]
    for unsafe in ("Paper", "Naive similarity"):
        assert figures(result, unsafe)[:6] == ["3", "2", "1", "100.00%", "33.33%", "33.33%"]
    assert figures(result, "Safe without evidence-overlap")[:3] == ["3", "2", "0"], "a second gate still refuses"
    assert Gates.model_validate(advised(result)) == Gates()
    assert "reaches past the budget" in result.stdout and "100%" in result.stderr


def test_logged_requests_in_both_protocols(replay):
    chat = rag(QUESTION, EVIDENCE, stream=True)
    messages = {
        "model": "m",
        "max_tokens": 9,
        "system": chat["messages"][0]["content"],
        "messages": chat["messages"][1:],
    }
    message = {"content": [{"type": "text", "text": ANSWER}], "stop_reason": "end_turn"}
    logged = [
        {"request": chat, "reply": {"error": {"message": "busy"}}},
        {"request": chat, "reply": ANSWER, "latency": 2},
        {"request": chat, "reply": "Within 14 days.", "latency": 2},
        {"request": chat, "reply": ANSWER, "tenant": "other"},
        {"request": messages, "response": message},
        {"request": messages, "reply": ANSWER},
    ]
    safe = figures(replay(lines(logged), "--quick"), "Safe")
    assert safe[:3] == ["6", "2", "0"]
    assert float(safe[7].replace(",", "")) > 1000


@pytest.mark.slow
def test_a_budget_that_safe_breaks_gets_a_stricter_policy(replay):
    trace = lines([row(), row(QUESTION.lower(), reply=LATER)])
    assert advised(replay(trace, "--quick")) == {"profile": "Exact"}
    assert "No policy meets the budget" in replay(lines([row(), row(reply=LATER)]), "--quick").stdout


@pytest.mark.slow
def test_a_policy_is_replayed_beside_the_profiles(replay, tmp_path):
    mine = policy("http://localhost:1", gates={"profile": "Paper", "evidenceOverlap": 0.9})
    (tmp_path / "policy.yaml").write_text(yaml.dump(mine))
    saved = gzip.compress(b"\xef\xbb\xbf" + lines(TRACE).replace(b"\n", b"\r\n\r\n"))
    result = replay(saved, "--quick", "-f", str(tmp_path / "policy.yaml"), name="trace.jsonl.gz")
    assert figures(result, "Your policy")[:3] == ["3", "2", "0"]


@pytest.mark.slow
def test_confidence_is_swept_and_every_cache_is_plotted(replay, tmp_path):
    result = replay(
        lines([row(expect="prime"), row("When do refunds reach me?"), row("Where is the depot?", reply="Leeds")])
    )
    right = [int(figures(result, f"Safe, confidence {value}")[1]) for value in (0.99, 0.5)]
    assert right == [0, 1]
    assert "confidence" not in advised(result), "two requests cannot show that a lower one is safe"
    bolder = replay((tmp_path / "trace.jsonl").read_bytes(), "--budget", "90%", "--ablation")
    assert advised(bolder)["confidence"] < 0.96
    report = (tmp_path / "r.html").read_text()
    dots = {name: y for y, name in re.findall(r'cy="([-\d.]+)"[^>]*>\s*<title>(.+?):', report)}
    assert "Safe without same-question" in dots and all(30 <= float(y) <= 340 for y in dots.values())


@pytest.mark.slow
def test_it_says_why_requests_missed_and_when_the_cache_would_not_help(replay):
    result = replay(lines([row(), row(evidence=EVIDENCE[::-1]), row("Hello?", [])]), "--quick")
    assert re.search(r"evidence-change +the same words brought other evidence +1 +33.3%", result.stdout)
    assert "no evidence was recognised" in result.stdout and "would not help" in result.stdout
    assert "would not help" not in replay(lines(TRACE), "--quick").stdout


@pytest.mark.slow
async def test_the_judge_is_a_real_server_and_its_failure_is_no_figure(replay, model):
    evidence = [answer := "Die Erstattung dauert 14 Tage."]
    asked = ("Wie lange dauert die Erstattung?", "Wie lange braucht die Erstattung?")
    options = (lines(row(question, evidence, answer) for question in asked), "--quick", "--judge", f"{model.url}/v1")
    model.script("Yes")
    result = await asyncio.to_thread(replay, *options, "--judge-model", "big", "--judge-key", "k9")
    assert (figures(result, "Safe")[1], figures(result, "Safe with the judge")[1]) == ("0", "1")
    assert [(r.body["model"], r.headers["authorization"]) for r in model.requests] == [("big", "Bearer k9")]
    model.script("no such model", status=404)
    result = await asyncio.to_thread(replay, *options)
    assert result.exit_code == 1 and "answered 404" in result.stderr


def test_users_text_stays_text_in_the_report(replay, tmp_path):
    hostile = '</p><script>alert(1)</script><img src=x onerror="alert(1)">{{ 7 * 7 }}'
    trace = [
        row(hostile, [hostile], f"{hostile} 14 days \ud800"),
        row(hostile, [hostile], "No.", regime=hostile, expect="miss"),
    ]
    assert replay(lines(trace), "--quick").exit_code == 0
    tags, texts = set(), []
    page = HTMLParser()
    page.handle_starttag, page.handle_data = lambda tag, _: tags.add(tag), texts.append
    page.feed((tmp_path / "r.html").read_text("utf-8"))
    assert hostile in "".join(texts) and "svg" in tags and not tags & {"script", "img", "link", "a"}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (lines(TRACE) + b"{oops", "line 5: "),
        (lines([{"question": "Why?"}]), "line 1: reply: Field required"),
        (lines([{"reply": "So."}]), "needs a `request`, or a `question`"),
        (lines([row(evidence="text")]), "evidence: Input should be a valid list"),
        (lines([row(reply={"text": "So."})]), "reply: it must be"),
        (lines([{"request": {}, "reply": "So."}]), "messages must be a list"),
        (lines(TRACE).decode().encode("utf-16"), "not UTF-8"),
        (b"\n", "no requests to count"),
    ],
)
def test_a_bad_trace_names_its_line_and_cause(replay, data, message):
    result = replay(data)
    assert result.exit_code == 1 and message in result.stderr


def test_the_report_never_overwrites_a_trace(replay, tmp_path):
    assert "one of the inputs" in replay(lines(TRACE), name="r.html").stderr
    assert (tmp_path / "r.html").read_bytes() == lines(TRACE)


def test_regimes(tmp_path):
    book = ["A long book. " * 700]
    trace = [
        ("first seen", row()),
        ("exact repeat", row()),
        ("paraphrase", row("When are refunds paid?")),
        ("retrieved again", row(evidence=EVIDENCE[:-1])),
        ("document drift", row(evidence=[LATER, *OTHERS], reply=LATER)),
        ("superseded", row(evidence=[*EVIDENCE[:-1], "Allow a month."], reply="A month.")),
        ("same passage", row("Where is the depot?", reply="Leeds")),
        ("bounded knowledge base", row("When does the shop open?", OTHERS[2:], "At nine.")),
        ("near miss", row("How soon are wages paid?", ["Weekly."], "Weekly.")),
        (
            "other conversation",
            row(history=[{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hi"}]),
        ),
        ("first seen", row("Who wrote it?", book, "Ann")),
        ("long shared document", row("How does it end?", book, "Badly")),
    ]
    (tmp_path / "t.jsonl").write_bytes(lines(row for _, row in trace))
    cases = classify(read_traces([tmp_path]), replay_spec(None))
    assert [case.regime for case in cases] == [name for name, _ in trace]


def test_a_recording_keeps_its_callers_apart_and_says_which_replies_were_borrowed(replay, tmp_path):
    sample = (Path(__file__).parents[2] / "formats/recording-1.jsonl").read_bytes()
    first, *_ = rows = [json.loads(line) for line in sample.splitlines()]
    stranger = first | {"recorded": first["recorded"] | {"caller": "another"}}
    result = replay(lines([*rows, first, stranger]), "--quick")
    assert result.exit_code == 0, result.output
    assert "the cache gave for another wording: 1." in result.stderr
    assert "wrong hits are undercounted" in (tmp_path / "r.html").read_text()
    assert re.search(r"^Safe +5 +2 +0 ", result.stdout, re.MULTILINE)  # The repeat and the rewording hit.


@pytest.mark.slow
@pytest.mark.parametrize("gates", [{"confidence": 0.5}, {"evidenceOverlap": 0.3}, {"profile": "Paper"}], ids=str)
async def test_each_variant_serves_what_a_running_sidecar_does(serve, model, tmp_path, gates):
    asked = [QUESTION, "When are refunds paid?", "how soon are refunds paid", "Where is the depot?", "Refunds, when?"]
    found = [EVIDENCE, EVIDENCE[::-1], EVIDENCE[:-1], [*EVIDENCE, "Maps are free."], [LATER, *OTHERS]]
    pick = random.Random(0).choice
    trace = [{"request": rag(pick(asked), pick(found)), "reply": f"{ANSWER}{' ' * n}"} for n in range(40)]
    (tmp_path / "t.jsonl").write_bytes(lines(trace))
    spec = replay_spec(None)
    caches = variants(Gates.model_validate(gates), quick=False, ablation=True, judged=False)
    results = await playback.replay(classify(read_traces([tmp_path / "t.jsonl"]), spec), caches, spec)
    (replayed,) = (result.served for result in results if result.variant.name == "Your policy")

    cache, served = await serve(gates=gates), []
    for each in trace:
        model.script(each["reply"])
        reply = await cache.ask(each["request"])
        # Entries with one question are equally near, so only the question says which was served.
        served.append(reply.outcome == "hit" and replayed[len(reply.text) - len(ANSWER)].case.query.question)
    assert served == [bool(one.source) and one.source.query.question for one in replayed]
    assert any(one.source and one.source.query != one.case.query for one in replayed)


def test_public_documents_are_shown_and_never_recommended(replay):
    result = replay(lines([row(), row("How soon are refunds paid, please?", EVIDENCE[:-1])]), "--budget", "99%")
    assert (figures(result, "Safe")[1], figures(result, "Safe, evidenceOverlap 0.3")[1]) == ("0", "1")
    assert "If every user may read every passage" in result.stdout and "evidenceOverlap" not in advised(result)
