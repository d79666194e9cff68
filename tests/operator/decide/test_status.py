import copy
import re
from pathlib import Path

import pytest

from groundedcache.resources.policy import PolicySpec
from groundedcache.resources.store import Qdrant
from groundedcache.v1.cache_pb2 import GetStatusResponse
from groundedcache_operator import reasons
from groundedcache_operator.decide.conditions import announcements, condition_of
from groundedcache_operator.decide.delivery import bare_bundle
from groundedcache_operator.decide.replica import Replica
from groundedcache_operator.decide.statuses import Applied, policy_status
from tests.operator.objects import SETTINGS, injected, placed, policy, stored, workload

ROOT = Path(__file__).parents[3]
RUNNING = {"podIP": "10.0.0.1", "conditions": [{"type": "Ready", "status": "True"}]}


def replica(status=RUNNING, **report):
    template = injected(policy(), workload())["spec"]["template"]
    pod = stored("Pod", "vllm-1", labels={"pod-template-hash": "abc"}, spec=template["spec"], status=status)
    return Replica(pod, GetStatusResponse(**{"bundle": "new", "generation": 1} | report) if status is RUNNING else None)


def bundle_for(resource, *replicas, store=None, environment=None):
    values = SETTINGS.model_copy(update={"qdrant": store})
    return bare_bundle(resource, PolicySpec.model_validate(resource["spec"]), replicas, values, None, environment or {})


def reported(resource, *replicas, wanted=None, now="2026-01-01T00:00:00Z"):
    target = injected(resource, workload(replicas=len(replicas) if wanted is None else wanted))
    outcome = Applied(placed(resource, target), bundle_for(resource, *replicas), "new", replicas)
    return resource | {"status": policy_status(resource, outcome, now)}


@pytest.mark.parametrize(
    ("replicas", "wanted", "status", "reason"),
    [
        ([], 0, "True", "ScaledToZero"),
        ([], 1, "False", "WaitingForPods"),
        ([replica()], 1, "True", "Serving"),
        ([replica()], 2, "False", "WaitingForPods"),
        ([replica(), replica(status={})], 2, "False", "WaitingForPods"),
        ([replica(), replica(bundle="old")], 2, "False", "Delivering"),
        ([replica(bundle="old", faults=[{"reason": "FeatureMissing"}])], 1, "False", "FeatureMissing"),
        ([replica(faults=[{"reason": "StoreUnavailable"}])], 1, "True", "Serving"),
    ],
)
def test_ready_means_that_every_pod_has_the_bundle(replicas, wanted, status, reason):
    ready = condition_of(reported(policy(), *replicas, wanted=wanted), "Ready")
    assert (ready["status"], ready["reason"]) == (status, reason)


def test_an_unchanged_state_gives_the_same_status_and_no_event():
    ill = replica(faults=[{"reason": "StoreUnavailable"}])
    first = reported(policy(), ill, replica())
    assert [reason for reason, _ in announcements(policy(), first["status"])] == ["StoreUnavailable"]
    second = reported(first, ill, replica(), now="2026-06-01T00:00:00Z")
    assert (second["status"], list(announcements(first, second["status"]))) == (first["status"], [])


def test_a_lasting_fault_hides_no_other():
    lasting, new = {"reason": "StoreNotReplicated", "message": "one copy"}, {"reason": "PurgePending", "message": "a1"}
    status = reported(policy(), replica(faults=[lasting]), replica(faults=[lasting, new]))
    assert condition_of(status, "Degraded")["message"] == "pod vllm-1: one copy. PurgePending: pod vllm-1: a1"


def test_a_shared_stores_entries_are_counted_once():
    shared = replica(entries=40, shared_store=True)
    assert reported(policy(), shared, shared, replica(entries=2))["status"]["traffic"]["entries"] == 42


def test_counts_add_up_and_rates_are_unknown_without_samples():
    counts = {"requests": 100, "exact_hits": 15, "gated_hits": 25, "misses": {"same-question": 60}}
    status = reported(policy(), replica(**counts), replica(**counts))["status"]
    assert status["traffic"]["hitRate"] == "40%"
    assert status["traffic"]["misses"] == {"same-question": 120}
    assert status["audit"]["unsafeServedRate"] == {"estimate": "unknown", "samples": 0}

    samples = {"gated_samples": {"compared": 15, "disagreed": 2}, "exact_samples": {"compared": 5}}
    audit = reported(policy(), replica(**counts, **samples), replica(**counts, **samples, generation=0))["status"][
        "audit"
    ]
    assert audit["unsafeServedRate"] == {"estimate": "4%", "low": "1.11%", "high": "12%", "samples": 20}
    assert (audit["selfDisagreement"]["estimate"], audit["falseHitRate"]["samples"]) == ("0%", 15)


def test_the_excess_and_each_lower_confidence_are_added_up():
    steps = [
        {"confidence": 0.95, "hits": 0},
        {"confidence": 0.9, "hits": 6, "samples": {"compared": 5, "disagreed": 1}},
    ]
    samples = {"gated_samples": {"compared": 10, "disagreed": 3}, "fresh_samples": {"compared": 10, "disagreed": 2}}
    one = replica(lower_confidence=steps, **samples)
    audit = reported(policy(), one, one)["status"]["audit"]
    assert (audit["selfDisagreement"]["estimate"], audit["excess"]["estimate"]) == ("20%", "10%")
    (step,) = audit["lowerConfidence"]
    assert (step["confidence"], step["moreHits"], step["falseHitRate"]["estimate"]) == ("0.9", 12, "20%")


def test_replicas_breach_together_and_it_stands_until_the_spec_changes():
    audited = policy(audit={"maxFalseHitRate": 0.1})
    few = replica(gated_samples={"compared": 3, "disagreed": 1})
    assert not bundle_for(audited, few).exact_only
    breached = reported(audited, few, few, few, few)
    assert condition_of(breached, "ExactOnly")["reason"] == "FalseHitRateExceeded"
    assert bundle_for(breached, replica()).exact_only
    edited = copy.deepcopy(breached)
    edited["metadata"]["generation"] = 2
    assert not bundle_for(edited, replica(breached=True)).exact_only


def test_the_bundle_carries_the_default_store_and_telemetry_but_not_the_operators_name():
    environment = {"OTEL_TRACES_SAMPLER": "always_on", "OTEL_SERVICE_NAME": "operator", "HOME": "/"}
    default, own = Qdrant(url="http://default:6333"), {"qdrant": {"url": "http://own:6333"}}
    bundle = bundle_for(policy(), store=default, environment=environment)
    assert (bundle.spec.store.qdrant, bundle.otel) == (default, {"OTEL_TRACES_SAMPLER": "always_on"})
    assert bundle_for(policy(store=own), store=default).spec.store.qdrant.url == "http://own:6333"


def test_a_pod_whose_vllm_moved_is_told_the_new_port():
    moved = replica()
    assert bundle_for(policy(), moved).upstream_urls == {}
    moved.pod["spec"]["containers"][0]["args"] = ["--port=9000"]
    assert bundle_for(policy(), moved).upstream_urls == {"abc": "http://127.0.0.1:9000"}


def test_every_reason_is_in_the_troubleshooting_page():
    raised = re.compile(r'(?:Fault|Error|_keep_up)\(\s*"([A-Z][a-z]+(?:[A-Z][a-z]+)+)",')
    sources = (path.read_text("utf-8") for path in ROOT.glob("sidecar/**/*.py"))
    ours = [value for name, value in vars(reasons).items() if name.isupper()]
    every = {*ours, *(reason for source in sources for reason in raised.findall(source))}
    page = (ROOT / "docs/troubleshooting.md").read_text("utf-8")
    assert {reason for reason in every if f"`{reason}`" not in page} == set()
