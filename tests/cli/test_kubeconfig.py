import asyncio
import ssl
from contextlib import asynccontextmanager

import grpc
import pytest
import yaml
from aiohttp import web
from aiohttp.test_utils import TestServer
from click import ClickException

from groundedcache.cli.cluster import Cluster
from groundedcache.client import CacheServiceStub, GetStatusRequest
from tests.admin import OPEN, run
from tests.state.test_settings import certificate


def kubeconfig(tmp_path, current=None, cluster=None, **user):
    fields = {
        "clusters": [{"name": "c", "cluster": cluster or {"server": "http://127.0.0.1:1"}}],
        "users": [{"name": "ann", "user": {"token": "t", **user}}, {"name": "bo", "user": {"token": "u"}}],
        "contexts": [
            {"name": "shop", "context": {"cluster": "c", "user": "ann", "namespace": "retail"}},
            {"name": "plain", "context": {"cluster": "c", "user": "bo"}},
        ],
    }
    (tmp_path / "config").write_text(yaml.dump(fields | ({} if current is None else {"current-context": current})))
    return tmp_path / "config"


@pytest.mark.parametrize("current", [None, "", "plain", "deleted"])
def test_a_named_context_is_used_whatever_the_current_one_is(tmp_path, current):
    assert Cluster("chat", None, "shop", kubeconfig(tmp_path, current)).namespace == "retail"


def test_with_no_context_at_all_it_asks_for_one(tmp_path):
    with pytest.raises(ClickException, match="give --context"):
        Cluster("chat", None, None, kubeconfig(tmp_path))


def giving(found):
    async def handler(_):
        return web.json_response(found)

    return handler


def pod(name, state):
    sidecar = {"name": "groundedcache", "state": {state: {}}, "restartCount": 0}
    return {"metadata": {"name": name}, "status": {"phase": "Running", "initContainerStatuses": [sidecar]}}


@pytest.fixture
async def api(serve, tmp_path):
    cache = await serve(**OPEN)
    async with api_server(tmp_path, cache.grpc_port) as served:
        yield served


@asynccontextmanager
async def api_server(tmp_path, status_port):
    """A stand-in for the API server, over TLS. Its pods are one real sidecar, and one that may not be reached."""
    seen = []

    async def pods(request):
        seen.append(request.headers)
        if request.query["labelSelector"] != "groundedcache.io/policy=chat":
            return web.json_response({"message": "that is forbidden"}, status=403)
        return web.json_response({"items": [pod("a", "running"), pod("closed", "running"), pod("new", "waiting")]})

    async def forward(request):
        seen.append(request.headers)
        if request.match_info["pod"] == "closed":
            raise web.HTTPForbidden
        await (tunnel := web.WebSocketResponse(protocols=["v4.channel.k8s.io"])).prepare(request)
        port = int(request.query["ports"])
        for channel in (b"\0", b"\1"):
            await tunnel.send_bytes(channel + port.to_bytes(2, "little"))
        reader, writer = await asyncio.open_connection("127.0.0.1", status_port if port == 28473 else port)

        async def back():
            while data := await reader.read(2**16):
                await tunnel.send_bytes(b"\0" + data)

        task = asyncio.create_task(back())
        async for message in tunnel:
            writer.write(message.data[1:])
        task.cancel()
        writer.close()
        return tunnel

    app, ours = web.Application(), "/apis/groundedcache.io/v1alpha1/namespaces/retail"
    prefixes = [{"spec": {"policyRef": {"name": name}}} for name in ("chat", "other")]
    app.router.add_get(f"{ours}/groundedcachepolicies/chat", giving({"kind": "GroundedCachePolicy"}))
    app.router.add_get(f"{ours}/capcprefixes", giving({"items": prefixes}))
    app.router.add_get("/api/v1/namespaces/retail/configmaps", giving({"items": [{"binaryData": {"0": "aGk="}}, {}]}))
    app.router.add_get("/api/v1/namespaces/retail/pods", pods)
    app.router.add_get("/api/v1/namespaces/retail/pods/{pod}/portforward", forward)
    (pair := tmp_path / "pair").write_text("".join(certificate().values()))
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile=pair)
    tls.load_cert_chain(pair)
    tls.verify_mode = ssl.CERT_REQUIRED
    await (server := TestServer(app)).start_server(ssl=tls)

    def config(trusted=True, **user):
        cluster = {
            "server": f"https://127.0.0.1:{server.port}",
            **({"certificate-authority": "pair"} if trusted else {}),
        }
        return kubeconfig(tmp_path, "shop", cluster, **{"client-certificate": "pair", "client-key": "pair"}, **user)

    yield config, seen
    await server.close()


def status_of(cluster, pod):
    """Gives the sidecar's mode, or why it could not be reached."""
    failures = []
    with cluster.forwarded(pod, 28473, failures.append) as address, grpc.insecure_channel(address) as channel:
        try:
            return CacheServiceStub(channel).GetStatus(GetStatusRequest(), timeout=10).mode
        except grpc.RpcError:
            return failures[0]


async def test_every_call_impersonates_as_the_kubeconfig_says(api):
    config, seen = api
    user = {"as": "jürgen", "as-uid": "7", "as-groups": ["on-call", "shop"], "as-user-extra": {"a.io/why": ["t1"]}}
    cluster = Cluster("chat", None, None, config(**user))
    assert await asyncio.to_thread(cluster.pods) == ["a", "closed"]
    assert await asyncio.to_thread(status_of, cluster, "a") == "Enforce"
    names = ("authorization", *(f"impersonate-{kind}" for kind in ("user", "uid", "group", "extra-a.io%2Fwhy")))
    sent = [[headers.getall(name) for name in names] for headers in seen]
    assert sent == [[["Bearer t"], ["jürgen"], ["7"], ["on-call", "shop"], ["t1"]]] * 2


async def test_a_refusal_is_named_and_a_plain_user_impersonates_nobody(api):
    config, seen = api
    refused = await run("status", "chat", "--kubeconfig", config(), "-n", "nowhere", status=1)
    assert "cannot read the policy chat in the namespace nowhere: the reply was 404" in refused.stderr
    assert "that is forbidden" in (await run("entries", "list", "x", "--kubeconfig", config(), status=1)).stderr
    assert "you may not forward" in await asyncio.to_thread(status_of, Cluster("chat", None, None, config()), "closed")
    assert not any(name.lower().startswith("impersonate") for headers in seen for name in headers)


async def test_a_server_that_is_not_trusted_is_sent_nothing(api):
    config, seen = api
    cluster = Cluster("chat", None, None, config(trusted=False))
    with pytest.raises(ClickException, match="CERTIFICATE_VERIFY_FAILED"):
        await asyncio.to_thread(cluster.pods)
    assert "CERTIFICATE_VERIFY_FAILED" in await asyncio.to_thread(status_of, cluster, "a")
    assert not seen


async def test_a_policys_bundle_manifests_and_pods_are_reached(api):
    config, _ = api
    cluster = Cluster("chat", None, None, config())
    assert await asyncio.to_thread(cluster.bundle_files) == {"0": b"hi"}
    kinds = [found.get("kind") for found in await asyncio.to_thread(cluster.applied)]
    assert kinds == ["GroundedCachePolicy", None, "ConfigMap", "ConfigMap"]
    missed = (await run("purge", "--all", "chat", "--kubeconfig", config(), status=1)).stderr
    assert "a: its sidecar is older" in missed, "outside a pod it has no control port, as 0.1.0 had none"
    assert "closed: you may not forward its ports" in missed
