"""Which of a proxy's headers keep callers apart."""

import pytest

from groundedcache.domain.digest import digest
from groundedcache.domain.secrets import Secrets
from groundedcache.upstream.headers import identify

KEY = {"authorization": "Bearer k1"}


def identity(headers):
    return identify(KEY | headers, Secrets(), require_token=True).identity


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        ("x-forwarded-host", "a.example", "b.example"),
        ("x-forwarded-port", "443", "8443"),
        ("x-forwarded-proto", "http", "https"),
        ("x-envoy-original-path", "/a/v1/messages", "/b/v1/messages"),
        ("x-envoy-original-dst-host", "a:80", "b:80"),
        ("forwarded", "for=192.0.2.1;host=a.example", "for=192.0.2.1;host=b.example"),
        ("forwarded", 'host="a;for=x"', 'host="a;for=y"'),
    ],
)
def test_where_a_request_was_sent_keeps_it_apart(name, first, second):
    assert len({identity({name: first}), identity({name: second}), identity({})}) == 3


def test_who_passed_it_on_does_not_and_stored_keys_stay():
    on_the_way = {
        "x-forwarded-for": "192.0.2.1",
        "x-envoy-internal": "true",
        "forwarded": 'for="[::1]:1", For=b;by=c',
    }
    assert identity(on_the_way) == identity({}) == digest("authorization:Bearer k1")
    assert identity({"forwarded": "for=192.0.2.1;host=a"}) == identity({"forwarded": "for=192.0.2.2;host=a"})


@pytest.mark.parametrize(
    "name", ["cf-ray", "x-amz-cf-id", "x-azure-ref", "x-amzn-trace-id", "x-kong-request-id", "uber-trace-id", "sw8"]
)
def test_an_id_for_one_request_does_not(name):
    assert identity({name: "1"}) == identity({})


@pytest.mark.parametrize("name", ["cf-ipcountry", "x-user-id", "x-session-id", "x-forwarded-client-cert", "x-sw8"])
def test_a_header_that_may_choose_the_answer_does(name):
    assert identity({name: "1"}) != identity({name: "2"})


def test_the_choice_of_a_pod_does_not_but_that_of_a_model_or_a_tenant_does():
    pods = ("x-gateway-destination-endpoint", "x-prefiller-host-port", "x-llm-d-router-prefiller-host-port")
    assert identity(dict.fromkeys(pods, "10.0.0.1:8000")) == identity({})
    for name in ("x-gateway-model-name-rewrite", "x-llm-d-model-name-rewrite", "x-gateway-inference-fairness-id"):
        assert identity({name: "1"}) != identity({name: "2"})
