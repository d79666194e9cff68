import re
import time

import pytest

from e2e import manifests
from e2e.cluster import condition, eventually

POLICIES, CONFIG_MAPS = 200, 5000
_WRITE = re.compile(r'^apiserver_request_total\{(?=.*verb="(?:APPLY|PATCH|POST|PUT|DELETE)")(.*)\} (\S+)$', re.M)
_OURS = re.compile(r'resource="(groundedcache|capcprefixes|configmaps|services|deployments|events|pods")')


def writes(space):
    """Requests, by anyone, to change the kinds that the operator writes. Those that change nothing count too."""
    counted = _WRITE.findall(space.kubectl("get", "--raw=/metrics").stdout)
    return {labels: count for labels, count in counted if _OURS.search(labels)}


def peak_mebibytes(system):
    status = system.kubectl("exec", system.operators()[0]["metadata"]["name"], "--", "cat", "/proc/1/status").stdout
    return int(re.search(r"VmHWM:\s+(\d+)", status).group(1)) // 1024


@pytest.mark.slow
def test_many_policies_converge_within_a_minute_and_then_nothing_is_written(space, release):
    def converged():
        return sum(condition(policy).get("status") == "True" for policy in space.get("gcpol")) == POLICIES

    names = [f"model-{n}" for n in range(POLICIES)]
    release.stop()
    for start in range(0, CONFIG_MAPS, 1000):
        unrelated = (manifests.config_map(f"app-{start + n}", {"settings": "x" * 10_000}) for n in range(1000))
        space.apply(*unrelated, verb=("create",))
    space.apply(*(manifests.vllm(name, replicas=0) for name in names), verb=("create",))
    space.apply(*(manifests.policy(name, targetRef={"name": name}) for name in names), verb=("create",))

    began = time.monotonic()
    release.start()
    eventually(converged, within=60 - (time.monotonic() - began), every=2)
    print(f"converged in {time.monotonic() - began:.0f} s, the operator's start included")

    def quiet_for(seconds):
        before = writes(space)
        assert before
        time.sleep(seconds)
        return writes(space) == before

    eventually(lambda: quiet_for(5))
    assert quiet_for(70)
    print(f"the operator's peak memory was {peak_mebibytes(release)} MiB")
    assert peak_mebibytes(release) < 300

    def versions():
        kinds = "gcpol,services,deployments,configmaps"
        template = "{range .items[*]}{.metadata.resourceVersion} {end}"
        ours = space.kubectl("get", kinds, "-l", "groundedcache.io/policy", "-o", f"jsonpath={template}").stdout
        return ours, [policy["metadata"]["resourceVersion"] for policy in space.get("gcpol")]

    before = versions()
    release.stop()
    release.start()
    time.sleep(25)
    assert versions() == before
