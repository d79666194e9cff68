import re
import time

import pytest

from e2e import manifests
from e2e.cluster import OPERATOR, condition, eventually

POLICIES, PREFIXES, CONFIG_MAPS = 200, 20, 5000
_WRITE = re.compile(r'^apiserver_request_total\{(?=.*verb="(?:APPLY|PATCH|POST|PUT|DELETE)")(.*)\} (\S+)$', re.M)
_OURS = re.compile(r'resource="(groundedcachepolicies|capcprefixes|configmaps|services|deployments|events|pods")')
# The operator may only create Events. Kubernetes' controllers patch theirs, such as one about an unbound claim.
_REPEATED_EVENT = re.compile(r'resource="events".*verb="PATCH"')


def writes(space):
    """Requests, by anyone, to change the kinds that the operator writes. Those that change nothing count too."""
    counted = _WRITE.findall(space.kubectl("get", "--raw=/metrics").stdout)
    return {labels: count for labels, count in counted if _OURS.search(labels) and not _REPEATED_EVENT.search(labels)}


def peak_mebibytes(system):
    """Of each of the operator's processes, added up. A compiler's counts only if it is running."""
    statuses = system.kubectl("exec", OPERATOR, "--", "sh", "-c", "cat /proc/[0-9]*/status", check=False).stdout
    return sum(map(int, re.findall(r"VmHWM:\s+(\d+)", statuses))) // 1024


def cpu_seconds(system):
    fields = system.kubectl("exec", OPERATOR, "--", "cat", "/proc/1/stat").stdout.split()
    return (int(fields[13]) + int(fields[14])) / 100


@pytest.mark.slow
@pytest.mark.scale
def test_many_policies_converge_within_a_minute_and_then_nothing_is_written(space, release):
    def converged():
        ready = [condition(resource).get("status") == "True" for resource in space.get("groundedcache")]
        return sum(ready) == POLICIES + PREFIXES

    names = [f"model-{n}" for n in range(POLICIES)]
    release.stop()
    for start in range(0, CONFIG_MAPS, 1000):
        unrelated = (manifests.config_map(f"app-{start + n}", {"settings": "x" * 10_000}) for n in range(1000))
        space.apply(*unrelated, verb=("create",))
    space.apply(*(manifests.vllm(name, replicas=0) for name in names), verb=("create",))
    space.apply(*(manifests.policy(name, targetRef={"name": name}) for name in names), verb=("create",))
    docs = {"kind": "docs"}
    space.apply(
        manifests.config_map("handbook", {"a.md": manifests.handbook()}, docs),
        *(manifests.prefix(name, name, source={"selector": {"matchLabels": docs}}) for name in names[:PREFIXES]),
    )

    began = time.monotonic()
    release.start()
    eventually(converged, within=60 - (time.monotonic() - began), every=2)
    print(f"converged in {time.monotonic() - began:.0f} s, the operator's start included")
    peak = peak_mebibytes(release)
    print(f"it had used {cpu_seconds(release):.0f} s of CPU")

    def written_within(seconds):
        before = writes(space)
        assert before
        time.sleep(seconds)
        return {labels for labels, count in writes(space).items() if count != before.get(labels)}

    eventually(lambda: not written_within(5))
    assert written_within(70) == set()
    peak = max(peak, peak_mebibytes(release))
    print(f"the operator's peak memory was {peak} MiB")
    assert peak < 300

    def versions():
        kinds = "services,deployments,configmaps"
        template = "{range .items[*]}{.metadata.resourceVersion} {end}"
        ours = space.kubectl("get", kinds, "-l", "groundedcache.io/policy", "-o", f"jsonpath={template}").stdout
        return ours, [policy["metadata"]["resourceVersion"] for policy in space.get("groundedcache")]

    before = versions()
    release.stop()
    release.start()
    time.sleep(25)
    assert versions() == before
