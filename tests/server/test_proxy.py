"""What crosses the sidecar unchanged, what it refuses, and whose key the upstream sees."""

import asyncio
import gzip
import json

import aiohttp
import grpc
import httpx
import pytest

from groundedcache.client import AnswerRequest, Query
from tests.harness import CHAT, MESSAGES, free_port, secret
from tests.server.samples import BODY

JSON = {"content-type": "application/json"}
KEYS = secret({"caller-token": "team-token\n", "upstream-api-key": "real-key\n"})


async def test_a_miss_goes_upstream_byte_for_byte(serve, model):
    cache = await serve()
    raw = json.dumps({**BODY, "seed": 2**70}, indent=3).encode()
    sent = {"anthropic-beta": "a,b", "traceparent": f"00-{'1' * 32}-{'2' * 16}-01", "x-groundedcache-tenant": "t"}
    await cache.request("POST", f"{CHAT}?a=%2F+b", JSON | sent, data=raw)
    (request,) = model.requests
    assert request.raw == raw
    assert {name: request.headers.get(name) for name in sent} == {**sent, "x-groundedcache-tenant": None}


@pytest.mark.parametrize(("header", "status"), [("x-user", 400), ("user-agent", 200)])
async def test_a_header_that_may_name_the_caller_is_never_passed_on_altered(serve, header, status):
    cache = await serve()
    async with httpx.AsyncClient(timeout=60) as client:
        reply = await client.post(cache.url + CHAT, json=BODY, headers={header: "René".encode("latin-1")})
    assert reply.status_code == status
    assert ("the header x-user is not UTF-8" in reply.text) == (status == 400)


async def test_an_upstream_error_arrives_unchanged(serve, model):
    cache = await serve()
    model.script("slow down", status=429, headers={"retry-after": "7", "x-groundedcache": "hit"})
    reply = await cache.ask(BODY)
    assert (reply.status, reply.headers["retry-after"], reply.json["error"]["message"]) == (429, "7", "slow down")
    assert reply.headers.getall("x-groundedcache") == ["miss"]


async def test_an_upstream_that_is_away_or_silent(serve, model):
    cache = await serve(upstream={"url": f"http://127.0.0.1:{free_port()}"})
    assert [(await call).status for call in (cache.ask(BODY), cache.request("GET", "/v1/models"))] == [502, 502]
    await serve(upstream={"timeout": "200ms"})
    model.script(hold=True)
    reply = await cache.ask(BODY)
    assert (reply.status, reply.json["error"]["message"]) == (504, "the model server did not answer in time")


async def test_a_stream_that_breaks_is_broken_for_the_caller_too(serve, model):
    cache = await serve()
    model.script(drop=True, once=True)
    with pytest.raises(aiohttp.ClientPayloadError):
        await cache.ask({**BODY, "stream": True})
    assert (await cache.ask(BODY)).outcome == "miss"


async def test_an_upstream_url_may_end_in_v1(serve, model):
    cache = await serve(upstream={"url": f"{model.url}/v1/"})
    assert (await cache.ask(BODY)).status == 200


@pytest.mark.parametrize("path", ["/v1/completions", "/v1/embeddings", "/v1/messages/count_tokens"])
async def test_the_rest_of_the_api_passes_through(serve, model, path):
    cache = await serve()
    replies = [await cache.ask(BODY, path) for _ in range(2)]
    assert [(reply.status, reply.outcome) for reply in replies] == [(200, None)] * 2
    assert [(r.path, r.body, r.headers["authorization"]) for r in model.others] == [(path, BODY, "Bearer k1")] * 2


@pytest.mark.parametrize("path", ["/invocations", "/sleep", "/v1/load_lora_adapter", "/v1/responses/%2e%2e/cancel"])
async def test_other_routes_do_not(serve, model, path):
    cache = await serve()
    async with aiohttp.ClientSession() as session:
        response = await session.post(aiohttp.client.URL(cache.url + path, encoded=True), json=BODY)
        assert response.status == 404
        assert "is not a route" in (await response.json())["error"]["message"]
    assert not model.others


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"{", "not valid JSON"), (b"[]", "must be a JSON object"), (b'{"model": "m"}', "messages must be a list")],
)
@pytest.mark.parametrize("path", [CHAT, MESSAGES])
async def test_a_malformed_request_is_told_its_cause(serve, model, path, data, cause):
    reply = await (await serve()).request("POST", path, JSON, data=data)
    assert reply.status == 400
    assert cause in reply.json["error"]["message"]
    assert not model.requests


async def test_tokens_are_counted_on_the_evidence_as_it_is_sent(serve, model):
    cache = await serve()
    document = {"type": "document", "source": {"type": "text", "media_type": "text/plain", "data": "Maps are free."}}
    body = {"model": "m", "messages": [{"role": "user", "content": [document, {"type": "text", "text": "Maps?"}]}]}
    await cache.ask({**body, "max_tokens": 9}, MESSAGES)
    assert (await cache.ask(body, f"{MESSAGES}/count_tokens")).status == 200
    assert model.others[0].body["messages"] == model.requests[0].body["messages"] != body["messages"]


async def test_a_browser_gets_the_upstreams_cors_on_a_hit_too(serve, model):
    cache = await serve()
    origin, allowed = {"origin": "https://shop.example"}, "access-control-allow-origin"
    model.script(headers={allowed: "https://shop.example"})
    await cache.request("OPTIONS", CHAT, origin)
    assert [(request.method, request.path) for request in model.requests] == [("OPTIONS", CHAT)]
    replies = [await cache.ask(BODY, headers=origin) for _ in range(2)]
    assert [(r.outcome, r.headers[allowed]) for r in replies] == [(o, origin["origin"]) for o in ("miss", "hit")]
    assert (await cache.ask(BODY, headers={"origin": "https://other.example"})).outcome == "miss"


async def test_a_compressed_body_is_the_same_request(serve):
    cache = await serve()
    await cache.ask(BODY, key=None)
    headers = JSON | {"content-encoding": "gzip"}
    assert (await cache.request("POST", CHAT, headers, data=gzip.compress(json.dumps(BODY).encode()))).outcome == "hit"
    assert (await cache.request("POST", CHAT, headers, data=b"not gzip")).status == 400


@pytest.mark.parametrize("path", [CHAT, "/v1/embeddings"])
async def test_the_size_limit_holds_before_and_after_decompression(serve, model, path):
    cache = await serve(limits={"requestBytes": 100_000})
    big = json.dumps({**BODY, "user": "x" * 200_000}).encode()
    for headers, data in ((JSON, big), (JSON | {"content-encoding": "gzip"}, gzip.compress(big))):
        reply = await cache.request("POST", path, headers, data=data)
        assert reply.status == 413
        assert "100000 bytes" in reply.json["error"]["message"]
    assert not model.requests + model.others


async def test_a_request_too_odd_to_cache_is_bypassed(serve):
    reply = await (await serve()).ask({**BODY, "n": 2})
    assert (reply.status, reply.outcome, reply.reason) == (200, "bypass", "uncacheable")


@pytest.mark.parametrize(
    ("sent", "seen"),
    [
        ({"authorization": "Bearer team-token"}, "Bearer real-key"),
        ({"x-api-key": "team-token"}, "Bearer real-key"),
        ({"authorization": "Bearer own-key"}, "Bearer own-key"),
        ({}, None),
    ],
)
async def test_only_the_callers_token_gets_the_upstream_key(serve, model, sent, seen):
    cache = await serve(KEYS)
    await cache.ask(BODY, key=None, headers=sent)
    await cache.request("GET", "/v1/models", sent)
    for request in (model.requests[0], model.others[0]):
        assert (request.headers.get("authorization"), request.headers.get("x-api-key")) == (seen, None)
    assert "real-key" not in cache.log


async def test_a_policy_may_lend_its_key_to_callers_with_none(serve, model):
    await (await serve(KEYS, auth={"requireToken": False})).ask(BODY, key=None)
    assert model.requests[0].headers["authorization"] == "Bearer real-key"


async def test_the_callers_token_never_goes_upstream(serve, model):
    await (await serve(secret({"caller-token": "team-token"}))).ask(BODY, key="team-token")
    assert "authorization" not in model.requests[0].headers


async def test_a_long_token_is_served_and_no_header_is_logged(serve, model):
    cache, request = await serve(), AnswerRequest(query=Query(model="m", question="When?"))
    long, too_long = "hush" * 16_000, "hush" * 20_000
    assert (await cache.ask(BODY, key=long)).status == 200
    await cache.rpc("Answer", request, token=long)
    assert [seen.headers["authorization"] for seen in model.requests] == [f"Bearer {long}"] * 2
    refused = await cache.ask(BODY, key=too_long)
    assert (refused.status, b"65536 bytes" in refused.raw) == (400, True)
    with pytest.raises(grpc.RpcError):
        await cache.rpc("Answer", request, token=too_long)
    traced = {"traceparent": f"00-{'1' * 32}-{'2' * 16}-01", "tracestate": "hush hush", "baggage": "hush;" * 3000}
    assert (await cache.ask(BODY, headers=traced)).status == 200
    for line in (b"authorization: hush\x00", b"authorization hush", b"content-length: hush"):
        reader, writer = await asyncio.open_connection("127.0.0.1", cache.http_port)
        writer.write(b"GET /v1/models HTTP/1.1\r\nhost: a\r\n%s\r\n\r\n" % line)
        assert b" 400 " in await reader.readline()
        writer.close()
    assert "cannot be read: LineTooLong" in cache.log
    assert "hush" not in cache.log


async def test_max_age_is_read_among_other_directives(serve):
    sidecar, body = await serve(), BODY
    await sidecar.ask(body)
    sent = ("max-age=600", "s-max-age=0", "max-age=" + "9" * 400, 'private, Max-Age="0"')
    reasons = [(await sidecar.ask(body, headers={"cache-control": value})).reason for value in sent]
    assert reasons == ["exact", "exact", "exact", "too-old"]


async def test_a_billing_header_keeps_no_requests_apart_and_goes_upstream(serve, model):
    def asking(first):
        system = [{"type": "text", "text": text} for text in (first, "Be brief.")]
        return {"model": "m", "max_tokens": 9, "system": system, "messages": BODY["messages"][-1:]}

    cache, header = await serve(), "x-anthropic-billing-header: cc_version=2.1; cch="
    bodies = [asking(header + rest) for rest in ("a1;", "b2;", "b2; Reply in French.")]
    assert [(await cache.ask(body, MESSAGES)).outcome for body in bodies] == ["miss", "hit", "miss"]
    assert model.requests[0].body == bodies[0]
