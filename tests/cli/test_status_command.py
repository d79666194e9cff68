from groundedcache.cli.reports.status import page, screen
from groundedcache.cli.status import summarise
from groundedcache.v1 import cache_pb2 as pb
from tests.admin import objects, run
from tests.harness import free_port, policy, rag

NOW = "2026-03-09T12:00:00Z"


def report(hits, **fields):
    served = pb.Saved(hits=hits, input_tokens=1000 * hits, output_tokens=100 * hits, model_seconds=2 * hits)
    days = [pb.Day(date="2026-03-08", requests=100, hits=hits)]
    step = pb.LowerConfidence(confidence=0.9, hits=7, samples=pb.Samples(compared=5, disagreed=1))
    return pb.GetStatusResponse(
        mode="Enforce",
        requests=100,
        gated_hits=hits,
        misses={"no-entry": 100 - hits},
        gated_samples=pb.Samples(compared=10, disagreed=1),
        confidence=0.95,
        lower_confidence=[step],
        prices=pb.Prices(currency="EUR", input_per_million=10, output_per_million=50),
        totals=pb.Totals(since="2026-03-08T00:00:00Z", requests=100, served=served, days=days),
        **fields,
    )


def test_replicas_add_up_and_no_name_can_act_on_a_terminal_or_a_page():
    fault = pb.Fault(reason="StoreUnavailable", message="\x1b[2J<script>x</script>")
    summary = summarise("shop/chat", {"a": report(30, faults=[fault]), "b": report(50)}, {}, NOW)
    assert (summary["hit_rate"], summary["saved"]["money"]) == (0.4, 1.2)
    assert summary["wrong_hits"]["of_requests"].value == 0.1 * 0.4
    assert [(step["more_hits"], step["wrong"].value) for step in summary["lower_confidence"]] == [(14, 0.2)]
    text, html = screen(summary), page(summary)
    assert all("1.20 EUR" in shown and "40.0%" in shown for shown in (text, html))
    assert "\x1b" not in text
    assert "<script" not in html
    assert len(text.splitlines()) <= 24
    assert "evidenceOverlap" not in text + html


def test_what_public_documents_would_gain_is_shown_with_what_that_declares():
    tried = pb.IfPublic(hits=40, tried=15, samples=pb.Samples(compared=5, disagreed=1))
    replicas = {name: report(30, if_public=tried, generation=n) for name, n in (("a", 2), ("b", 2), ("stale", 1))}
    summary = summarise("shop/chat", replicas, {}, NOW)
    for shown in (" ".join(screen(summary).split()), page(summary)):
        assert "about 80 more hits (estimated from 30 misses)" in shown
        assert "every user may read every passage" in shown


def test_a_policys_totals_are_the_operators_with_only_what_has_grown_since():
    row = {"pod": "a", "since": "2026-03-08T00:00:00Z", "requests": 90, "served": {"hits": 25}}
    kept = {"since": "2026-01-01T00:00:00Z", "requests": 1000, "served": {"hits": 400}, "counted": [row]}
    summary = summarise("chat", {"a": report(30), "leaving": report(50)}, {"status": {"savings": kept}}, NOW)
    assert (summary["since"][:7], summary["requests"], summary["saved"]["hits"]) == ("2026-01", 1010, 405)


async def test_status_shows_a_running_cache_and_names_a_replica_that_is_missing(spawn, model, tmp_path):
    cache, html = await spawn(policy(model.url, mode="Shadow")), tmp_path / "report.html"
    assert "no requests" in (await run("status", "--report", html, on=[cache])).stdout
    for user in ("ann", "ann", "bob", "ann"):
        await cache.ask(rag("When do parcels leave?", ["Parcels leave at noon."], user=user))
    (shown,) = await objects("status", "--report", html, on=[cache])
    assert (shown["hit_rate"], shown["saved"]["hits"], shown["shadow"]["hits"]) == (0.5, 0, 2)
    assert shown["shadow"]["input_tokens"] > 0
    assert shown["lost_hits"][0]["name"] == "user"
    assert "Shadow would have saved" in html.read_text()
    gone = f"127.0.0.1:{free_port()}"
    partial = await run("status", "--address", gone, on=[cache], status=1)
    assert "50.0%" in partial.stdout
    assert gone in partial.stderr


def test_it_leads_with_the_net_shares_under_this_spec_and_gives_the_worst_exam():
    def replica(generation, false_accepts):
        work = {"saved": (300, 6), "unaided": (1000, 10), "checks": (50, 1)}
        amounts = {name: pb.ModelWork(tokens=tokens, seconds=seconds) for name, (tokens, seconds) in work.items()}
        balance = pb.Balance(since=86_400 * generation, requests=10, hits=4, **amounts)
        exam = pb.Exam(model="m", passed=false_accepts < 3, unfit=pb.Samples(compared=37, disagreed=false_accepts))
        return report(30, generation=generation, balance=balance, exams=[exam])

    summary = summarise("chat", {"a": replica(2, 0), "b": replica(2, 3), "stale": replica(1, 30)}, {}, NOW)
    text = screen(summary)
    assert text.splitlines()[2].endswith("saved 25.0% of tokens and 50.0% of model time")
    assert "8 of 20 requests hit" in text and "1970-01-03" in text and "25.0%" in page(summary)
    assert "m failed the exam; false accepts: 8.1% (2.8% to 21.3%)" in text
