"""Under steady traffic, no fault may lose a request or serve a wrong answer. `steady_traffic` checks both."""

import os
import subprocess

import pytest

from e2e import manifests
from e2e.cluster import OPERATOR, command, condition, eventually, timed
from e2e.pods import lockers

pytestmark = pytest.mark.slow


@pytest.fixture
def host(space):
    space.apply(manifests.vllm(), manifests.policy())
    space.wait()
    return space.host()


FIND_OPERATOR = "pid=$(grep -l 'bin/groundedcache-[o]perator' /proc/[0-9]*/cmdline | cut -d/ -f3)"


def in_sidecar(space, script, **options):
    return space.kubectl("exec", "deployment/vllm", "-c", "groundedcache", "--", "sh", "-c", script, **options)


@pytest.fixture
def signal(release):
    """`signal(pod, script)` runs a script in an operator's pod, with its process id in $pid.

    Deleting a pod, even by force, sends SIGTERM first. And process 1 cannot be killed from inside, so the pod is made
    to share its processes.
    """

    def signal(pod, script):
        release.kubectl("exec", pod["metadata"]["name"], "--", "sh", "-ec", f"{FIND_OPERATOR}; {script}")

    release.patch(OPERATOR, template={"spec": {"shareProcessNamespace": True}})
    release.rolled_out(OPERATOR)
    yield signal
    release.patch(OPERATOR, template={"spec": {"shareProcessNamespace": None}})


def wake_and_kill(system, operator, space, services):
    """Lets a frozen operator go on, and kills it as soon as the namespace has this many Services."""
    script = f"{FIND_OPERATOR}; kill -CONT $pid; read now; kill -KILL $pid"
    killer = command("kubectl", "-n", system.name, "exec", "-i", operator["metadata"]["name"], "--", "sh", "-c", script)
    watch = command("kubectl", "-n", space.name, "get", "services", "--watch", "-o", "name")
    with subprocess.Popen(watch, stdout=subprocess.PIPE) as watching:
        try:
            seen = {watching.stdout.readline()}
            with subprocess.Popen(killer, stdin=subprocess.PIPE) as killing:
                while len(seen) < services:
                    seen.add(watching.stdout.readline() or pytest.fail("the watch ended"))
                killing.communicate(b"\n")
        finally:
            watching.terminate()


def replace(space, pod):
    space.kubectl("delete", "pod", pod["metadata"]["name"], "--grace-period=1", "--wait=false")


@pytest.mark.parametrize("fault", ["stopped", "hung", "empty"])
def test_qdrant(space, app, fault):
    """Qdrant is the test double."""
    host, double = space.host(), f"http://{space.host('qdrant')}:6333/double"
    space.apply(manifests.qdrant(), manifests.service("qdrant", 6333), manifests.vllm())
    space.apply(manifests.policy(store={"qdrant": {"url": "http://qdrant:6333"}}))
    space.wait()
    space.rolled_out("deployment/qdrant")
    lives = space.lives()
    with app.steady_traffic(host):
        app.sees(host, "hit gates-passed", 1)
        if fault == "stopped":
            space.kubectl("scale", "deployment/qdrant", "--replicas=0")
        else:
            app.http(f"{double}/{'hang' if fault == 'hung' else 'empty'}", {})
        if fault != "empty":
            app.sees(host, "store-unavailable")
            space.wait("StoreUnavailable", kind="Degraded")
            space.wait("Serving")
            space.kubectl("scale", "deployment/qdrant", "--replicas=1")
            eventually(lambda: app.http(f"{double}/resume", {}).status == 200)
        with timed("from Qdrant's return until entries were stored again"):
            before = len(app.http(f"{double}/points").json())
            eventually(lambda: len(app.http(f"{double}/points").json()) > before)
        space.wait("AsExpected", kind="Degraded")
        app.sees(host, "hit")
    assert space.lives() == lives


def test_the_collector_is_down(space, system, app, host):
    def traced():
        return any(span["resource"].get("groundedcache.policy") == f"{space.name}/chat" for span in app.spans())

    with app.steady_traffic(host):
        eventually(traced)
        system.kubectl("scale", "deployment/collector", "--replicas=0")
        try:
            eventually(lambda: not system.get("pods", "-l", "app=collector"))
            space.edit(ttl="1h")
            space.wait(within=10)
            app.sees(host, "hit", 100)
        finally:
            system.kubectl("scale", "deployment/collector", "--replicas=1")
            system.rolled_out("deployment/collector")
        with timed("from the collector's return until it had spans"):
            eventually(lambda: app.http(f"http://{system.host('collector')}:4318/spans").status == 200 and traced())


def test_the_data_volume_fills_up(space, app):
    space.apply(manifests.vllm(replicas=0), manifests.policy())
    space.wait("ScaledToZero")
    small = "{name: groundedcache-data, emptyDir: {medium: Memory, sizeLimit: 256Mi}}"
    space.kubectl(
        "patch", "deployment/vllm", "-p", f"spec: {{replicas: 1, template: {{spec: {{volumes: [{small}]}}}}}}"
    )
    space.wait()
    host, lives = space.host(), space.lives()
    with app.steady_traffic(host):
        app.sees(host, "hit")
        assert "No space left" in in_sidecar(space, "cat /dev/zero > /var/lib/groundedcache/filler", check=False).stderr
        space.wait("StoreUnavailable", kind="Degraded")
        app.sees(host, "", 100)
        in_sidecar(space, "rm /var/lib/groundedcache/filler")
        with timed("from freeing the volume until status said so"):
            space.wait("AsExpected", kind="Degraded")
        app.sees(host, "hit gates-passed", 1)
    assert space.lives() == lives


def test_the_data_files_are_corrupt(space, app, host):
    damage = "dd if=/dev/urandom of={} bs=4096 count=16 conv=notrunc status=none"
    damage = f"find /var/lib/groundedcache -type f -size +0 -print -exec {damage} ';'"
    with app.steady_traffic(host):
        app.sees(host, "hit")
        assert in_sidecar(space, damage).stdout
        app.sees(host, "", 100)
        app.sees(host, "hit")

    # A sidecar that starts on such files must come up too.
    lives = space.lives()
    in_sidecar(space, f"{damage}; kill 1", check=False)
    eventually(lambda: space.lives() != lives)
    with app.steady_traffic(host):
        space.wait("AsExpected", kind="Degraded")
        app.sees(host, "hit gates-passed", 1)
    assert {life for life in lives if life[1] == "vllm"} < space.lives()


def test_the_operator_is_killed_in_mid_reconcile(space, system, signal, app, host):
    """Each SIGKILL falls later in a burst of work: a prefix to compile, a bundle to write, 20 workloads to inject."""
    space.apply(manifests.config_map("handbook", {"a.md": manifests.handbook(0)}), manifests.prefix())
    space.wait(what="capc/handbook")
    lives, first = space.lives(), space.status("capc/handbook")["version"]
    cut_short = []
    with app.steady_traffic(host):
        for burst in range(1, 4):
            names = [f"idle-{burst}-{n}" for n in range(20)]
            space.apply(*(manifests.vllm(name, replicas=0) for name in names), verb=("create",))
            (operator,) = system.operators()
            signal(operator, "kill -STOP $pid")
            space.apply(
                manifests.config_map("handbook", {"a.md": manifests.handbook(burst)}),
                manifests.policy(epoch=burst),
                *(manifests.policy(name, targetRef={"name": name}) for name in names),
                verb=("apply", "--server-side", "--force-conflicts"),
            )
            wake_and_kill(system, operator, space, services=1 + 20 * (burst - 1) + burst**2)
            made = [len(space.get(kind, "-l", "groundedcache.io/policy")) for kind in ("services", "deployments")]
            print(f"killed with {made} of {1 + 20 * burst} Services and injections done")
            cut_short.append(made[1] < 1 + 20 * burst)
            replace(system, operator)
            with timed("from replacing the operator until all was ready"):
                space.wait()
                eventually(lambda: all(condition(r).get("status") == "True" for r in space.get("groundedcache")))
    assert space.lives() == lives
    assert any(cut_short)
    assert max(int(r["metadata"]["annotations"]["deployment.kubernetes.io/revision"]) for r in space.get("rs")) == 2

    # The history outlived the operator: a conversation that began with the first version still gets it.
    turns = [("user", "Hello"), ("assistant", "Hi"), ("user", lockers.question("Alice"))]
    body = {"model": "m", "messages": [{"role": role, "content": text} for role, text in turns]}
    reply = app.chat(
        host, body, headers={"x-groundedcache-prefix": "handbook", "x-groundedcache-prefix-version": first}
    )
    assert reply.headers["x-groundedcache-prefix-version"] == first != space.status("capc/handbook")["version"]


def test_failover_between_two_operators(space, release, signal, app, host):
    def holder():
        return (release.get("lease/groundedcache-operator") or {}).get("spec", {}).get("holderIdentity")

    release.install(operator={"replicas": 2})
    lives = space.lives()
    with app.steady_traffic(host):
        leader = eventually(lambda: next((p for p in release.operators() if p["metadata"]["name"] == holder()), None))
        acting = [
            "\ngroundedcache_operator_leader 1" in app.http(f"http://{pod['status']['podIP']}:8080/metrics").text
            for pod in release.operators()
        ]
        assert sorted(acting) == [False, True]
        signal(leader, "kill -STOP $pid")
        with timed("from the leader's freezing until an edit was in force"):
            space.edit(epoch=1)
            space.wait(within=45)
        successor = holder()
        assert successor != leader["metadata"]["name"]

        # The old leader wakes, finds that it has lost, and ends.
        operators = release.lives("app.kubernetes.io/component=operator")
        signal(leader, "kill -CONT $pid")
        eventually(lambda: release.lives("app.kubernetes.io/component=operator") != operators)
        assert holder() == successor
        eventually(lambda: app.http(f"http://{leader['status']['podIP']}:8080/healthz").status == 200)

        release.kubectl("delete", "pod", successor, "--wait=false")
        with timed("from telling the leader to stop until an edit was in force"):
            space.edit(epoch=2)
            space.wait(within=45)
    assert space.lives() == lives


def test_the_api_server_is_away_for_a_minute(space, app, host):
    outage = os.environ.get("E2E_API_OUTAGE") or pytest.skip("set E2E_API_OUTAGE to a command that causes one")
    lives = space.lives()
    with app.steady_traffic(host):
        subprocess.run(outage, shell=True, check=True, timeout=300)
        eventually(lambda: space.kubectl("get", "--raw=/readyz", check=False).returncode == 0)
        app.reconnect()
        with timed("from the API server's return until an edit was in force"):
            space.edit(epoch=1)
            space.wait()
    assert space.lives() == lives


@pytest.mark.parametrize("standalone", [False, True], ids=["beside vLLM", "standalone"])
def test_a_rolling_restart_with_streams_open(space, app, standalone):
    """A streamed miss lasts about five seconds, and one is nearly always open."""
    pre_stop = {"preStop": {"exec": {"command": ["sleep", "15"]}}}
    space.apply(manifests.vllm("vllm", "--pace=0.5", lifecycle=pre_stop), manifests.service("vllm", 8000))
    space.rolled_out()
    space.apply(manifests.policy(**({"upstream": {"url": "http://vllm:8000"}} if standalone else {})))
    space.wait()
    what = "deployment/chat-cache" if standalone else "deployment/vllm"
    space.rolled_out(what)
    with app.steady_traffic(space.host()):
        for _ in range(2):
            (old,) = space.pods()
            space.kubectl("rollout", "restart", what)
            eventually(lambda old=old: not space.get(f"pod/{old['metadata']['name']}"), every=1)


def test_a_policy_deleted_while_the_operator_is_down(space, release, app):
    space.apply(manifests.vllm(lifecycle={"preStop": {"exec": {"command": ["sleep", "8"]}}}))
    before = space.template()
    space.apply(manifests.policy())
    space.wait()
    # The policy's own Service goes with it, so this one stands for callers that still hold the pod's address.
    direct = manifests.service("vllm", 8000)
    direct["spec"]["ports"] = [
        {"name": "http", "port": 8000, "targetPort": 28470},
        {"name": "grpc", "port": 50051, "targetPort": 28471},
    ]
    space.apply(direct)
    release.stop()
    with app.steady_traffic(space.host("vllm")):
        space.kubectl("delete", "gcpol/chat", "--timeout=10s")
        eventually(lambda: not space.get("configmap/chat-bundle-00"))
        # Kubelet would notice by itself within two minutes.
        space.kubectl("annotate", "pods", "--all", "refresh=now")
        app.sees(space.host("vllm"), "bypass no-policy")
    assert space.sidecar()
    with timed("from starting the operator until the template was restored"):
        release.start()
        eventually(lambda: space.template() == before)


def test_uninstalling_leaves_sidecars_serving_and_nothing_stuck(space, release, app, host):
    space.apply(manifests.config_map("handbook", {"a.md": manifests.handbook()}), manifests.prefix())
    space.wait(what="capc/handbook")
    with app.steady_traffic(host):
        release.uninstall()
        app.sees(host, "hit", 20)
    assert not release.get("clusterroles,clusterrolebindings", "-l", "app.kubernetes.io/name=groundedcache")
    with timed("deleting the namespace"):
        space.kubectl("delete", "namespace", space.name, "--timeout=120s")
