"""Manifests, mounted bundles and Secrets, as they change under a running sidecar."""

import asyncio
import datetime
import ipaddress
import socket
import ssl
import subprocess
import sys

import aiohttp
import grpc
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from groundedcache.answers.pod_policy import Pod
from groundedcache.bundle.codec import INDEX, pack
from groundedcache.bundle.model import Bundle
from groundedcache.client import CacheServiceStub, GetStatusRequest
from groundedcache.domain.secrets import Secrets
from groundedcache.resources.policy import PolicySpec
from groundedcache.server.core import SidecarCore
from groundedcache.server.listeners import Listeners, Ports
from groundedcache.state.loading import Loaded
from tests.harness import Sidecar, config_map, eventually, free_port, policy, prefix, rag, secret
from tests.server.samples import ANSWER, BODY, FACTS, REWORDED


def refused(folder, *flags):
    """Runs a `serve` that must not start, and gives its last words."""
    command = [sys.executable, "-m", "groundedcache", "serve", "--http-port", free_port(), "--grpc-port", free_port()]
    done = subprocess.run([*map(str, [*command, *flags])], cwd=folder, capture_output=True, text=True, timeout=120)
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    return done.stderr


def mount(folder, files):
    for name, data in sorted(files.items(), reverse=True):
        (folder / "draft").write_bytes(data)
        (folder / "draft").replace(folder / name)


def certificate():
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string(f"CN={free_port()}")
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), now - day, now + day)
    hosts = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    pem = serialization.Encoding.PEM
    return {
        "tls.crt": builder.add_extension(hosts, False).sign(key, hashes.SHA256()).public_bytes(pem).decode(),
        "tls.key": key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()).decode(),
    }


@pytest.mark.slow
def test_an_invalid_manifest_is_refused_at_the_start(tmp_path):
    sidecar = Sidecar(tmp_path)
    sidecar.write(policy("http://127.0.0.1:1", gates={"querySimilarity": 2}))
    assert "spec.gates.querySimilarity in body should be less than or equal to 1" in refused(tmp_path, "-f", tmp_path)
    assert "absent.yaml" in refused(tmp_path, "-f", "absent.yaml")


@pytest.mark.slow
async def test_a_port_or_a_data_folder_in_use_is_refused(serve, tmp_path):
    cache = await serve()
    assert str(cache.data_dir) in refused(tmp_path, "-f", cache.manifests, "--data-dir", cache.data_dir)
    assert str(cache.grpc_port) in refused(tmp_path, "-f", cache.manifests, "--grpc-port", cache.grpc_port)


async def test_a_bad_edit_leaves_the_last_good_policy_in_force(serve):
    cache = await serve()
    await cache.ask(BODY)
    await serve(mode="Off")
    assert 'spec.mode: Unsupported value: "Off"' in (await cache.faults())["ManifestInvalid"]
    assert (await cache.ask(BODY)).outcome == "hit"
    await serve()
    assert await cache.faults() == {}


async def test_an_edited_prefix_is_used_and_its_old_answers_are_not(serve, model):
    docs, named = prefix("docs", ["rules"]), {"x-groundedcache-prefix": "docs"}
    body = {"model": "m", "messages": [{"role": "user", "content": "How long is the warranty?"}]}
    cache = await serve(docs)
    assert "ConfigMap rules does not exist" in (await cache.faults())["ConfigMapNotFound"]
    assert (await cache.ask(body, headers=named)).status == 400
    replies = []
    for years in (2, 3):
        await serve(docs, config_map("rules", {"rules.md": f"The warranty lasts {years} years."}))
        replies += [await cache.ask(body, headers=named) for _ in range(2)]
        assert f"lasts {years} years" in model.requests[-1].raw.decode()
    assert [reply.outcome for reply in replies] == ["miss", "hit", "miss", "hit"]
    assert len({reply.headers["x-groundedcache-prefix-version"] for reply in replies}) == 2
    assert await cache.metric("groundedcache_prefix_requests_total", prefix="docs") >= 2


async def test_a_mounted_bundle_from_absent_through_damaged_to_deleted(spawn, model, tmp_path):
    cache = await spawn(flags=["--bundle-dir", tmp_path, "--upstream-url", model.url])

    async def reason_is(reason):
        return (await cache.ask(BODY)).reason == reason

    assert await reason_is("no-policy")
    bundle = Bundle(namespace="shop", name="chat", generation=4, spec={"targetRef": {"name": "vllm"}})
    mount(tmp_path, pack(bundle).files)
    await eventually(lambda: reason_is("exact"))
    mount(tmp_path, {**pack(bundle.model_copy(update={"generation": 5})).files, "part-00": b"damaged"})
    assert set(await eventually(cache.faults)) == {"BundleIncomplete"}
    assert (await cache.status()).generation == 4
    assert await reason_is("exact")
    (tmp_path / INDEX).unlink()
    await eventually(lambda: reason_is("no-policy"))
    assert (await cache.ask(BODY)).status == 200


async def test_new_weights_start_afresh(spawn, model):
    cache = await spawn(policy(model.url), flags=["--template-hash", "old"])
    await cache.ask(BODY)
    for template_hash, outcome in (("old", "hit"), ("new", "miss")):
        cache.stop()
        cache.flags[-1] = template_hash
        await cache.start()
        assert (await cache.ask(BODY)).outcome == outcome


async def test_without_its_models_it_starts_and_serves_exact_repeats(spawn, model, tmp_path):
    (tmp_path / "a-file").touch()
    model.script(ANSWER)
    env = {"GROUNDEDCACHE_MODELS": str(tmp_path / "a-file" / "models")}
    cache = await spawn(policy(model.url), env=env)
    assert set(await cache.faults()) == {"ModelUnavailable"}
    bodies = (BODY, BODY, rag(REWORDED, FACTS), rag("Is fuel included?", FACTS))
    replies = [await cache.ask(body) for body in bodies]
    assert [reply.reason for reply in replies] == ["no-entry", "exact", "gates-passed", "model-unavailable"]
    assert {reply.text for reply in replies} == {ANSWER}


async def test_tls_comes_and_rotates_with_no_restart(spawn, model):
    admin = free_port()
    cache = await spawn(policy(model.url), flags=["--admin-port", admin])
    secured = policy(model.url, tls={"enabled": True})
    await cache.apply(secured)
    assert set(await eventually(cache.faults)) == {"TlsUnavailable"}

    async def serves(pem):
        try:
            async with aiohttp.ClientSession() as session:
                trust = ssl.create_default_context(cadata=pem)
                return (await session.get(f"https://127.0.0.1:{cache.http_port}/v1/models", ssl=trust)).ok
        except aiohttp.ClientError:
            return False

    for keys in (certificate(), certificate()):
        cache.write(secured, secret(keys))
        await eventually(lambda keys=keys: serves(keys["tls.crt"]))
        async with grpc.aio.secure_channel(
            cache.address, grpc.ssl_channel_credentials(keys["tls.crt"].encode())
        ) as link:
            assert not (await CacheServiceStub(link).GetStatus(GetStatusRequest(), timeout=10)).faults
    with pytest.raises(aiohttp.ClientError):
        await cache.ask(BODY)
    async with aiohttp.ClientSession(f"http://127.0.0.1:{admin}") as session:
        assert [(await session.get(path)).status for path in ("/readyz", "/metrics", "/v1/models")] == [200, 200, 404]


async def test_a_port_that_is_taken_during_a_rotation_is_bound_once_it_is_free(tmp_path, monkeypatch):
    spec = PolicySpec.model_validate({"upstream": {"url": "http://127.0.0.1:1"}, "tls": {"enabled": True}})
    sidecar, ports = SidecarCore(Pod(), tmp_path), Ports("127.0.0.1", free_port(), free_port())
    listeners, keys, squatter = Listeners(sidecar, ports, tmp_path), certificate(), socket.socket()

    async def apply(keys):
        await sidecar.apply(Loaded(Bundle(namespace="n", name="p", spec=spec), "digest", Secrets.of(keys)))

    await apply(certificate())
    await listeners.start()
    try:
        await apply(keys)
        with squatter, monkeypatch.context() as patch:
            squatter.bind(("127.0.0.1", 0))
            squatter.listen()
            patch.setattr(listeners, "_address", lambda _: f"127.0.0.1:{squatter.getsockname()[1]}")
            await listeners.follow_policy()
            await eventually(lambda: "PortUnavailable" in [fault.reason for fault in sidecar.runtime.faults])
            trust = ssl.create_default_context(cadata=keys["tls.crt"])
            (await asyncio.open_connection("127.0.0.1", ports.http, ssl=trust))[1].close()
        await eventually(lambda: not any(f.reason == "PortUnavailable" for f in sidecar.runtime.faults))
        trust = grpc.ssl_channel_credentials(keys["tls.crt"].encode())
        async with grpc.aio.secure_channel(f"127.0.0.1:{ports.grpc}", trust) as link:
            assert (await CacheServiceStub(link).GetStatus(GetStatusRequest(), timeout=30)).bundle == "digest"
    finally:
        await listeners.stop()
        await sidecar.close()
