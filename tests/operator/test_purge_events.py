"""What the operator does for purges, against the Kubernetes double."""

import pytest

from groundedcache.v1.cache_pb2 import GetStatusResponse
from tests.operator.objects import policy, running_pod, workload


async def test_a_purge_on_every_replica_is_one_event_even_after_a_restart(cluster, operator, status_port):
    cluster.save(workload(replicas=2))
    cluster.save(policy())
    await operator.settle()
    for name in ("vllm-1", "vllm-2"):
        cluster.save(running_pod(cluster.get("Deployment", "vllm"), name))
    status_port.report = GetStatusResponse(purges=[{"id": "a1", "by": "user"}, {"id": "../x", "by": "all"}])
    await operator.settle()
    cluster.calls.clear()
    await operator.once(watch=False)
    assert not [call for call in cluster.calls if call.resource == "events"]
    operator.restart()
    await operator.settle()
    found = [(event["type"], event["message"]) for event in cluster.all("Event") if event["reason"] == "Purged"]
    assert found == [("Normal", "purge a1 was asked for a user's entries")]


@pytest.mark.parametrize(
    ("replicas", "store", "is_split"), [(1, {}, False), (3, {}, True), (3, {"qdrant": {"url": "http://q:6333"}}, False)]
)
async def test_sidecars_are_told_when_a_purge_on_one_is_partial(cluster, operator, replicas, store, is_split):
    cluster.save(workload(replicas=replicas))
    cluster.save(policy(store=store))
    await operator.settle()
    assert operator.states["chat"].memory.delivered.bundle.split_stores is is_split
