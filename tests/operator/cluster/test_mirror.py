import pytest

from groundedcache_operator.cluster.mirror import Mirror
from groundedcache_operator.cluster.watches import Watches
from groundedcache_operator.names import CONFIG_MAP, DEPLOYMENT, POLICY, PREFIX
from groundedcache_operator.triggers import concerned
from tests.operator.objects import injected, policy, stored, workload


def watched(*objects):
    mirror, woken = Mirror(), set()
    for kind, found in objects:
        mirror.put(kind, found)
    mirror.listener = lambda kind, old, new: woken.update(name for _, name in concerned(kind, old, new, mirror))
    return mirror, woken


def test_a_late_event_does_not_undo_a_later_write():
    old, new = workload(replicas=1), workload(replicas=2)
    mirror, _ = watched((DEPLOYMENT, new), (DEPLOYMENT, old))
    mirror.drop(DEPLOYMENT, old)
    assert mirror.get(DEPLOYMENT, "team", "vllm")["spec"]["replicas"] == 2


@pytest.mark.parametrize("was_known", [True, False])
def test_a_late_reply_to_a_write_does_not_bring_back_a_deleted_object(was_known):
    first, written, deleted, made_again = (workload() for _ in range(4))
    mirror, _ = watched(*[(DEPLOYMENT, first)] * was_known)
    mirror.drop(DEPLOYMENT, deleted)
    mirror.put(DEPLOYMENT, written)
    assert mirror.everywhere(DEPLOYMENT) == []
    mirror.put(DEPLOYMENT, made_again)
    assert len(mirror.everywhere(DEPLOYMENT)) == 1


def test_no_config_map_data_is_held():
    found = stored("ConfigMap", "big", data={"text": "secret"})
    found["metadata"]["annotations"] = {"kubectl.kubernetes.io/last-applied-configuration": "secret"}
    mirror, _ = watched((CONFIG_MAP, found))
    assert "secret" not in str(mirror.get(CONFIG_MAP, "team", "big"))


def test_a_config_map_wakes_the_policies_that_use_it_or_did():
    prefix = stored("CapcPrefix", "p", spec={"policyRef": {"name": "named"}, "source": {"configMaps": ["docs"]}})
    selecting = policy("selecting", corpus={"selector": {"matchLabels": {"kind": "docs"}}})
    labelled = stored("ConfigMap", "docs", labels={"kind": "docs"})
    mirror, woken = watched((POLICY, selecting), (POLICY, policy()), (PREFIX, prefix), (CONFIG_MAP, labelled))
    mirror.put(CONFIG_MAP, stored("ConfigMap", "unrelated"))
    assert woken == set()
    mirror.put(CONFIG_MAP, stored("ConfigMap", "docs"))
    assert woken == {"selecting", "named"}


def test_a_status_write_wakes_nobody_and_a_deletion_wakes_rivals_and_a_gone_holder():
    held = injected(policy("gone"), workload())
    mirror, woken = watched((POLICY, policy()), (POLICY, policy("rival")), (DEPLOYMENT, held))
    mirror.put(POLICY, policy() | {"status": {"bundle": "b"}})
    assert woken == set()
    mirror.drop(POLICY, policy())
    assert woken == {"chat", "rival", "gone"}


async def test_a_deletion_that_the_watch_missed_is_pruned_but_a_newer_object_is_not():
    missed, kept, newer = policy("missed"), policy("kept"), policy("newer")

    class Listing:
        async def pages(self, *_, **__):
            yield {"metadata": kept["metadata"], "items": [kept]}

    mirror, _ = watched(*((POLICY, found) for found in (missed, kept, newer)))
    await Watches(Listing(), mirror, None).relist(POLICY, prune_only=True)
    assert [found["metadata"]["name"] for found in mirror.everywhere(POLICY)] == ["kept", "newer"]


async def test_a_field_that_a_watch_dropped_after_an_upgrade_is_read_from_the_next_list():
    pruned = policy("chat")
    whole = pruned | {"spec": pruned["spec"] | {"usageOnHit": "Zero"}}

    class Listing:
        async def pages(self, kind, *_, metadata_only):
            item = {"metadata": whole["metadata"]} if metadata_only else whole
            yield {"metadata": whole["metadata"], "items": [item] if kind is POLICY else []}

    mirror, woken = watched((POLICY, pruned))
    await Watches(Listing(), mirror, None).correct()
    mirror.put(POLICY, pruned)
    assert ([found["spec"] for found in mirror.everywhere(POLICY)], woken) == ([whole["spec"]], {"chat"})
