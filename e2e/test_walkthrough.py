"""The whole product, in the order that a user meets it. The tests share one pod, and the last removes the policy."""

import json
from types import SimpleNamespace
from uuid import uuid4

import pytest

from e2e import manifests
from e2e.cluster import eventually, timed
from e2e.pods import lockers

TOKEN = "callers-token"


@pytest.fixture(scope="module")
def chat(module_space, app):
    space = module_space
    space.apply(manifests.vllm(), manifests.secret(caller_token=TOKEN))
    before = space.template()
    space.apply(manifests.policy())
    space.kubectl("wait", "--for=condition=Ready", "groundedcachepolicy/chat", "--timeout=380s")
    (address,) = space.addresses()
    return SimpleNamespace(
        space=space, host=app.reaches(space.host()), address=address, before=before, lives=space.lives()
    )


def test_the_chart_brings_documented_crds_and_says_what_to_do_next(system):
    assert "Lowest cosine" in system.kubectl("explain", "groundedcachepolicy.spec.gates.querySimilarity").stdout
    assert "Source tokens for each token" in system.kubectl("explain", "capcprefix.spec.compression.ratio").stdout
    assert "kind: GroundedCachePolicy" in system.notes


def test_a_policy_puts_a_non_root_sidecar_beside_vllm(chat):
    assert chat.space.sidecar()["restartPolicy"] == "Always"
    assert chat.space.kubectl("exec", "deployment/vllm", "-c", "groundedcache", "--", "id", "-u").stdout == "65532\n"
    assert chat.space.pods()[0]["status"]["qosClass"] == "Burstable"
    assert chat.space.status()["endpoints"] == {"http": f"http://{chat.host}:8000", "grpc": f"{chat.host}:50051"}
    assert chat.space.wait("AsExpected", kind="Degraded")["status"] == "False"


def test_the_image_carries_the_licence_and_credits_every_model_in_it(chat):
    def run(*command):
        return chat.space.kubectl("exec", "deployment/vllm", "-c", "groundedcache", "--", *command).stdout

    assert "Apache License" in run("cat", "/usr/share/doc/groundedcache/LICENSE")
    models = set(run("ls", "/opt/groundedcache/models").split())
    assert models
    assert models <= set(run("cat", "/usr/share/doc/groundedcache/NOTICE").splitlines())


def test_repeats_and_rewordings_hit_and_look_alikes_miss(chat, app):
    first = app.chat(chat.host, lockers.rag())
    assert (first.outcome, first.answer) == ("miss", lockers.fact("Alice", 4711))
    calls = len(app.model_requests(chat.address))
    assert app.chat(chat.host, lockers.rag()).reason == "exact"
    reworded = app.chat(chat.host, lockers.rag(asked="Please, what is the locker code for Alice?"))
    assert (reworded.outcome, reworded.answer) == ("hit", first.answer)
    streamed = app.chat(chat.host, lockers.rag(stream=True))
    assert streamed.outcome == "hit"
    assert streamed.text.endswith("data: [DONE]\n\n")
    assert len(app.model_requests(chat.address)) == calls

    assert app.chat(chat.host, lockers.rag(asked=lockers.question("Bruno"))).outcome == "miss"
    edited = app.chat(chat.host, lockers.rag(code=9023))
    assert (edited.outcome, edited.answer) == ("miss", lockers.fact("Alice", 9023))


def test_documents_reach_the_model_and_a_streamed_miss_is_stored(chat, app):
    body = {
        "model": "m",
        "messages": [{"role": "user", "content": lockers.question("Chen")}],
        "documents": [{"title": "Lockers", "text": lockers.fact("Chen", 5150)}],
    }
    assert app.chat(chat.host, {**body, "stream": True}).outcome == "miss"
    assert "5150" in json.dumps(app.model_requests(chat.address)[-1]["body"]["messages"])
    again = app.chat(chat.host, body)
    assert (again.outcome, again.answer) == ("hit", lockers.fact("Chen", 5150))


def test_every_grpc_method(chat, app):
    query, answer = lockers.query("Dara", 1234), lockers.fact("Dara", 1234)
    first = app.call(chat.host, "Answer", query=query)
    assert (first["decision"]["outcome"], first["text"]) == ("OUTCOME_MISS", answer)
    stream = app.grpc(chat.host, "StreamAnswer", query=query)["replies"]
    assert stream[0]["decision"]["outcome"] == "OUTCOME_HIT"
    assert "".join(reply.get("text", "") for reply in stream) == answer

    refused = app.call(chat.host, "Answer", query=lockers.query("Dara", 1234, version="2"))["decision"]
    assert refused["reason"] == "REASON_SOURCE_VERSION"
    assert [(gate["score"], gate["threshold"]) for gate in refused["gates"] if not gate["passed"]] == [(0, 1)]

    assert app.grpc(chat.host, "Store", query=query, text=answer)["code"] == "UNAUTHENTICATED"
    entry = app.call(chat.host, "Store", TOKEN, query=query, text=answer)["entryId"]
    assert app.call(chat.host, "Lookup", TOKEN, query=query)["text"] == answer
    assert app.call(chat.host, "Invalidate", TOKEN, entryId=entry)["deleted"] == "1"
    assert app.call(chat.host, "Lookup", TOKEN, query=query)["decision"]["outcome"] == "OUTCOME_MISS"
    assert app.call(chat.host, "GetStatus")["bundle"] == chat.space.status()["bundle"]


def test_a_malformed_request_is_refused_with_its_cause(chat, app):
    refused = app.chat(chat.host, "{not json")
    assert (refused.status, "JSON" in refused.text) == (400, True)
    refused = app.grpc(chat.host, "Answer", query={"model": "m"})
    assert (refused["code"], "question" in refused["details"]) == ("INVALID_ARGUMENT", True)


def test_an_edited_threshold_is_enforced_within_ten_seconds_with_no_restart(chat, app):
    def decide(asked):
        return app.call(chat.host, "Answer", query=lockers.query("Emeka", 77, asked))["decision"]

    chat.space.edit(gates={"profile": "Paper"})
    chat.space.wait()
    decide(None)
    reworded = "Tell me the locker code for Emeka?"
    assert decide(reworded)["outcome"] == "OUTCOME_HIT"
    chat.space.edit(gates={"querySimilarity": 0.9999})
    with timed("a threshold"):
        refused = eventually(lambda: (found := decide(reworded))["outcome"] == "OUTCOME_MISS" and found, within=10)
    (gate,) = (gate for gate in refused["gates"] if not gate["passed"])
    assert (gate["gate"], gate["threshold"]) == ("REASON_QUERY_SIMILARITY", 0.9999)
    assert 0.8 < gate["score"] < 0.9999
    chat.space.edit(gates=None)
    chat.space.wait()
    assert chat.space.lives() == chat.lives


def test_the_three_profiles(chat, app):
    def ask(name, asked=None, extra=()):
        evidence = [lockers.fact(name, 4711), *lockers.FILLER, *extra]
        return app.chat(chat.host, lockers.chat(asked or lockers.question(name), evidence))

    seen = {}
    for profile, name in (("Exact", "Imre"), ("Paper", "Goran"), ("Safe", "Lena")):
        chat.space.edit(gates={"profile": profile})
        chat.space.wait()
        ask(name)
        reworded = ask(name, f"Please, what is the locker code for {name}?")
        corrected = ask(name, extra=[f"Correction: the locker code for {name} has changed to 8080."])
        seen[profile] = [reply.reason.partition(";")[0] for reply in (ask(name), reworded, corrected)]
    assert seen == {
        "Exact": ["exact", "exact-only", "exact-only"],
        "Paper": ["exact", "gates-passed", "gates-passed"],
        "Safe": ["exact", "gates-passed", "evidence-overlap"],
    }


def test_a_corpus_edit_recompresses_the_prefix_and_retires_its_answers(chat, app):
    def ask():
        body = {"model": "m", "messages": [{"role": "user", "content": lockers.question("Alice")}]}
        return app.chat(chat.host, body, headers={"x-groundedcache-prefix": "handbook"})

    space = chat.space
    space.apply(manifests.config_map("handbook", {"a.md": manifests.handbook(1111)}))
    space.apply(manifests.prefix(compression={"ratio": 3}))
    space.wait(what="capc/handbook")
    old = space.status("capc/handbook")
    assert old["prefixTokens"] < old["sourceTokens"] / 2
    assert ask().headers["x-groundedcache-prefix-version"] == old["version"]
    repeat = ask()
    assert (repeat.outcome, repeat.answer) == ("hit", lockers.fact("Alice", 1111))

    space.apply(manifests.config_map("handbook", {"a.md": manifests.handbook(2222)}))
    with timed("a corpus edit"):
        fresh = eventually(
            lambda: (r := ask()).headers["x-groundedcache-prefix-version"] != old["version"] and r, within=10
        )
    assert (fresh.outcome, fresh.answer) == ("miss", lockers.fact("Alice", 2222))
    eventually(lambda: space.status("capc/handbook")["version"] == fresh.headers["x-groundedcache-prefix-version"], 10)
    eventually(lambda: space.status("capc/handbook")["live"]["requests"] == 2)
    assert "Recompressed" in space.events("handbook")
    assert space.lives() == chat.lives


def test_one_trace_runs_from_the_caller_through_the_gates_to_vllm(chat, app):
    trace, parent = uuid4().hex, uuid4().hex[:16]
    app.chat(chat.host, lockers.rag("Farah", 1))
    app.chat(chat.host, lockers.rag("Farah", 2), headers={"traceparent": f"00-{trace}-{parent}-01"})

    def traced():
        spans = {span["name"]: span for span in app.spans() if span["trace_id"] == trace}
        return "POST /v1/chat/completions" in spans and spans

    spans = eventually(traced)
    assert spans["POST /v1/chat/completions"]["parent_id"] == parent
    assert spans["lookup"]["resource"]["deployment.environment.name"] == "e2e"
    assert {"groundedcache.gate.evidence_overlap.score", "groundedcache.gate.evidence_overlap.threshold"} <= set(
        spans["lookup"]["attributes"]
    )
    assert any(name.startswith("qdrant ") for name in spans)
    assert spans["chat m"]["attributes"]["gen_ai.usage.input_tokens"] == 100
    assert f"{trace}-{spans['chat m']['span_id']}" in app.model_requests(chat.address)[-1]["headers"]["traceparent"]


def test_reconciles_and_recompressions_are_traced_and_logged_with_their_trace_ids(chat, app, system):
    ours = [span for span in app.spans() if span["attributes"].get("k8s.namespace.name") == chat.space.name]
    assert {span["name"] for span in ours} == {"reconcile", "recompress"}
    assert {span["resource"]["service.name"] for span in ours} == {"groundedcache-operator"}
    assert {span["resource"]["deployment.environment.name"] for span in ours} == {"e2e"}
    logged = [
        json.loads(line) for line in system.kubectl("logs", "deployment/groundedcache-operator").stdout.splitlines()
    ]
    assert {line.get("trace_id") for line in logged} & {span["trace_id"] for span in ours}


def test_kubectl_get_shows_hit_rate_usr_and_tokens_saved(chat, app):
    counts = app.call(chat.host, "GetStatus")
    eventually(lambda: chat.space.status()["traffic"]["requests"] == int(counts["requests"]))
    heading, row = chat.space.kubectl("get", "groundedcachepolicy").stdout.splitlines()
    assert " ".join(heading.split()) == "NAME READY REASON MODE HIT RATE EST. USR TOKENS SAVED AGE"
    hit_rate, usr, tokens = row.split()[4:7]
    hits = int(counts["exactHits"]) + int(counts["gatedHits"])
    assert float(hit_rate.rstrip("%")) == pytest.approx(100 * hits / int(counts["requests"]), abs=0.1)
    saved = counts["totals"]["served"]
    assert (usr, int(tokens)) == ("unknown", int(saved["inputTokens"]) + int(saved["outputTokens"]))
    assert chat.space.status()["traffic"]["misses"]["query-similarity"] >= 1


def test_a_breach_drops_the_policy_to_exact_reuse_until_the_spec_changes(chat, app):
    space, names = chat.space, [f"Guest{letter}" for letter in "abcdef"]
    space.edit(audit={"sampleRate": 1, "maxFalseHitRate": 0.05})
    space.wait()
    for name in names:
        app.chat(chat.host, lockers.rag(name))
    app.http(f"http://{chat.address}:8000/control/script", {"text": "Nobody has a locker any more."})
    for name in names:
        app.chat(chat.host, lockers.rag(name, asked=f"Please, what is the locker code for {name}?"))

    assert space.wait("FalseHitRateExceeded", kind="ExactOnly")["status"] == "True"
    eventually(lambda: "FalseHitRateExceeded" in space.events("chat"))
    found = space.status()["audit"]["falseHitRate"]
    assert (found["estimate"], found["samples"] > 0, float(found["low"].rstrip("%")) > 5) == ("100%", True, True)
    app.chat(chat.host, lockers.rag("Hana"))
    assert app.chat(chat.host, lockers.rag("Hana", asked="what is the locker code for Hana")).reason == "exact-only"

    space.edit(audit={"sampleRate": 0})
    space.wait("AsExpected", kind="ExactOnly")
    space.wait()
    assert not app.call(chat.host, "GetStatus")["breached"]


def test_deleting_the_policy_restores_the_pod_template(chat):
    space = chat.space
    assert space.lives() == chat.lives
    space.kubectl("delete", "groundedcachepolicy/chat")
    eventually(lambda: space.template() == chat.before)
    eventually(lambda: not space.get("services,configmaps,deployments", "-l", "groundedcache.io/policy"))
    space.wait("PolicyNotFound", "capc/handbook")
