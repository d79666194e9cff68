from types import SimpleNamespace

import pytest

from groundedcache.answers.pod_policy import Pod
from groundedcache.bundle.codec import pack
from groundedcache.bundle.model import Bundle
from groundedcache.client import InvalidateRequest
from groundedcache.domain.secrets import Secrets
from groundedcache.server.admin import is_admin, reach_in_pod, reach_of
from groundedcache.server.core import SidecarCore
from groundedcache.server.listeners import Listeners, Ports
from groundedcache.state.loading import Loaded
from tests.admin import OPEN, run
from tests.cli.test_kubeconfig import api_server
from tests.harness import eventually, free_port, secret

PURGE = ("purge", "--source", "terms")


async def test_only_the_admins_token_opens_the_admin_api(serve):
    cache = await serve(secret({"caller-token": "callers", "admin-token": "on-call\n"}))
    for token in (None, "callers", "on-cal"):
        refused = await run(*PURGE, on=[cache], token=token, status=1)
        assert "admin-token of the Secret chat-cache" in refused.stderr
    await run(*PURGE, on=[cache], token="on-call")
    assert not (await cache.status()).control_port


async def test_a_cache_on_loopback_that_asks_for_no_token_needs_none(serve):
    await run(*PURGE, on=[await serve(**OPEN)])


@pytest.mark.parametrize(
    ("host", "secrets", "offered"),
    [
        ("::", Secrets(), ""),
        ("0.0.0.0", Secrets(caller_token="t"), "t"),
        ("10.0.0.7", Secrets(caller_token="same", admin_token="same"), "same"),
        ("127.0.0.1", Secrets(admin_token="t"), ""),
    ],
)
def test_what_opens_a_cache_to_callers_does_not_show_its_entries(host, secrets, offered):
    assert not is_admin(reach_of(host), {"authorization": f"Bearer {offered}"}, secrets, require_token=False)


async def test_in_a_pod_the_control_port_needs_no_token_and_a_partial_purge_says_so(spawn, model, tmp_path):
    spec = {"upstream": {"url": model.url}, **OPEN}
    for name, data in pack(Bundle(namespace="shop", name="chat", spec=spec, split_stores=True)).files.items():
        (tmp_path / name).write_bytes(data)
    (tmp_path / "admin-token").write_text("on-call")
    cache = await spawn(flags=["--bundle-dir", tmp_path, "--secret-dir", tmp_path])
    control = SimpleNamespace(address=f"127.0.0.1:{(await cache.status()).control_port}")

    async def has_opened():
        return not await cache.faults()

    await eventually(has_opened, 60)
    await run("entries", "list", on=[cache], status=1)
    await run("entries", "list", on=[control])
    assert "has other replicas" in (await run(*PURGE, on=[control], status=1)).stderr
    assert (await cache.rpc("Invalidate", InvalidateRequest(source="terms"))).partial


@pytest.mark.slow
@pytest.mark.parametrize(("network", "is_open"), [("", True), (" (host network)", False)])
async def test_a_pod_on_the_nodes_network_needs_the_token_on_its_control_port_too(tmp_path, network, is_open):
    (hosts := tmp_path / "hosts").write_text(f"# Kubernetes-managed hosts file{network}.\n127.0.0.1\tlocalhost\n")
    ports = Ports("127.0.0.1", free_port(), free_port(), status=free_port(), control=reach_in_pod(hosts))
    listeners = Listeners(sidecar := SidecarCore(Pod(), tmp_path), ports, tmp_path)
    bundle = Bundle(namespace="retail", name="chat", spec={"upstream": {"url": "http://127.0.0.1:1"}, **OPEN})
    await sidecar.apply(Loaded(bundle, "digest"))
    await listeners.start()
    try:
        async with api_server(tmp_path, ports.status) as (config, _):

            async def cause(token=None):
                """The stand-in's other pod is always missed."""
                said = (
                    await run("entries", "disagreements", "chat", "--kubeconfig", config(), token=token, status=1)
                ).stderr
                return next((line for line in said.splitlines() if line.startswith("  a: ")), "")

            advice = "needs the admin-token of the Secret chat-cache, in the variable GROUNDEDCACHE_ADMIN_TOKEN"
            refusal = "" if is_open else f"  a: a pod with hostNetwork {advice}"
            assert await cause() == refusal
            await sidecar.apply(Loaded(bundle, "digest", Secrets(admin_token="on-call")))
            assert [await cause(token) for token in (None, "on-cal", "on-call")] == [refusal, refusal, ""]
    finally:
        await listeners.stop()
        await sidecar.close()
