"""Proxies and private authorities: which are chosen, and both transports through a real tunnel."""

import asyncio
import ssl
from base64 import b64encode
from contextlib import suppress

import grpc
import pytest

from groundedcache.client import AnswerRequest, Query
from groundedcache.upstream.network import through_proxy
from tests.doubles.model_server import ModelServer
from tests.harness import MESSAGES, policy, secret
from tests.state.test_settings import certificate

PROXY = "http://proxy.example:3128"
LOGIN = b"Basic " + b64encode(b"ann:hush@1")
BODY = {"model": "m", "max_tokens": 9, "messages": [{"role": "user", "content": "When?"}]}
REQUEST = AnswerRequest(query=Query(model="m", question="Where?", no_store=True))


@pytest.mark.parametrize(
    ("url", "environment", "chosen"),
    [
        ("https://api.example", {"HTTPS_PROXY": PROXY}, PROXY),
        ("https://api.example", {"https_proxy": "proxy.example:3128", "NO_PROXY": "pi.example,10.0.0.0/8"}, PROXY),
        ("https://api.example", {"HTTPS_PROXY": PROXY, "NO_PROXY": "localhost, .example"}, ""),
        ("https://api.example:8443", {"HTTPS_PROXY": PROXY, "no_proxy": "api.example:8443"}, ""),
        ("https://api.example", {"HTTPS_PROXY": PROXY, "NO_PROXY": "*"}, ""),
        ("https://10.1.2.3", {"HTTPS_PROXY": PROXY, "NO_PROXY": "10.0.0.0/8"}, ""),
        ("http://127.0.0.1:8000", {"HTTPS_PROXY": PROXY, "HTTP_PROXY": PROXY}, ""),
    ],
)
def test_the_environment_chooses_unless_the_policy_does(url, environment, chosen):
    assert through_proxy(url, None, "", environment).proxy == chosen
    assert through_proxy(url, "http://own.example", "", environment).proxy == "http://own.example"


def test_an_unusable_proxy_is_not_quoted():
    with pytest.raises(ValueError, match=r"^HTTPS_PROXY is not an http:// or https:// URL$"):
        through_proxy("https://api.example", None, "", {"HTTPS_PROXY": "socks5://ann:hush@proxy.example"})


@pytest.fixture
async def private(tmp_path):
    """A model with a certificate of its own, the proxy before it, and what the proxy was asked."""
    keys, context, asked = certificate(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    (tmp_path / "pair").write_text(keys["tls.key"] + keys["tls.crt"])
    context.load_cert_chain(tmp_path / "pair")

    async def copy(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def tunnel(reader, writer):
        asked.append(head := await reader.readuntil(b"\r\n\r\n"))
        if LOGIN not in head or not head.startswith(b"CONNECT"):
            writer.write(b"HTTP/1.1 407 No\r\ncontent-length: 0\r\nconnection: close\r\n\r\n")
            writer.close()
            return
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", model.port)
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))

    async with ModelServer("Anthropic", tls=context) as model:
        proxy = await asyncio.start_server(tunnel, "127.0.0.1")
        yield model, keys["tls.crt"], f"127.0.0.1:{proxy.sockets[0].getsockname()[1]}", asked
        proxy.close()


async def both(cache):
    """What a call over HTTP gets, and one over gRPC, which goes through Anthropic's SDK."""
    reply = await cache.ask(BODY, MESSAGES, headers={"cache-control": "no-store"})
    try:
        over_grpc = (await cache.rpc("Answer", REQUEST, token="k1")).text
    except grpc.RpcError as error:
        over_grpc = error.details()
    return [reply.text if reply.status == 200 else reply.json["error"]["message"], over_grpc]


@pytest.mark.slow
async def test_a_policy_brings_its_proxy_and_authority_with_no_restart(serve, private):
    model, authority, proxy, asked = private
    upstream, login = {"provider": "Anthropic", "url": model.url}, secret({"proxy-credentials": "ann:hush@1\n"})
    cache = await serve(upstream=upstream | {"caBundle": "not PEM"})
    assert "spec.upstream.caBundle" in (await cache.faults())["UpstreamInvalid"]
    refusals = await both(cache)
    assert all("certificate" in said for said in refusals), refusals
    upstream |= {"caBundle": authority, "proxy": f"http://{proxy}"}
    await serve(secret({"proxy-credentials": "ann:hush"}), upstream=upstream)
    assert all("407" in said and "hush" not in said for said in await both(cache))
    asked.clear()
    await serve(login, upstream=upstream, ttl="1h")
    assert await both(cache) == ["A scripted answer."] * 2
    assert [head.split()[:2] for head in asked] == [[b"CONNECT", b"127.0.0.1:%d" % model.port]] * 2
    assert not any("proxy-authorization" in seen.headers for seen in model.requests)
    asked.clear()
    await serve(login, upstream=upstream | {"url": f"http://127.0.0.1:{model.port}"})
    await both(cache)
    assert [(head[:12], LOGIN in head) for head in asked] == [(b"POST http://", True)] * 2
    assert await cache.faults() == {}
    await serve(upstream=upstream | {"proxy": f"http://ann:hush@{proxy}"})
    assert "spec.upstream.proxy" in (await cache.faults())["ManifestInvalid"]
    assert "hush" not in cache.log


async def test_https_proxy_is_obeyed(spawn, private):
    model, authority, proxy, asked = private
    env = {"https_proxy": f"http://ann:hush%401@{proxy}", "no_proxy": "other.example"}
    cache = await spawn(policy(model.url, upstream={"provider": "Anthropic", "caBundle": authority}), env=env)
    assert (await both(cache), len(asked)) == (["A scripted answer."] * 2, 2)
    assert "hush" not in cache.log
