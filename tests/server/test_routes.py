"""Which routes reach the model server uncached."""

import pytest
from pydantic import ValidationError

from groundedcache.resources.scope import Routes
from groundedcache.server.routes import open_route
from tests.doubles.model_server import METRICS
from tests.harness import free_port
from tests.server.samples import BODY

ADMIN = """
/v1/load_lora_adapter /v1/unload_lora_adapter /sleep /wake_up /pause /resume /collective_rpc /reset_prefix_cache
/reset_mm_cache /start_profile /stop_profile /server_info /scale_elastic_ep /update_weights /abort_requests
""".split()  # noqa: SIM905


@pytest.mark.parametrize("path", ADMIN)
def test_no_policy_opens_an_admin_route(path):
    assert not open_route("POST", path, ["POST /v1/*"])
    with pytest.raises(ValidationError, match="cannot open an admin route"):
        Routes(passThrough=[f"POST {path}"])


@pytest.mark.parametrize(
    "path",
    [
        "/v1/load%5Flora_adapter",
        "/v1//load_lora_adapter/",
        "/v1/files/../../tokenize",
        "/v1/files/%2e%2e/x",
        "/v1/files/%252e%252e/x",
        "/v1/files/..%2Fx",
        "/v1/files/..;/x",
        "/v1/files/a%5Cb",
    ],
)
def test_nor_does_another_spelling_of_a_path(path):
    assert not open_route("POST", path, ["POST /v1/*"])


def test_a_request_is_counted_under_the_listed_route():
    assert open_route("GET", "/v1/models/org/name%3A1", []) == "GET /v1/models/*"
    assert open_route("OPTIONS", "/rerank", []) == "OPTIONS /rerank"
    assert open_route("GET", "/rerank", []) is None


async def test_a_policy_adds_routes_and_what_passes_is_counted(serve, model):
    cache = await serve()
    before = await cache.metric("groundedcache_refused_routes_total")
    refused = await cache.ask({}, "/invocations")
    assert (refused.status, "spec.routes.passThrough" in refused.json["error"]["message"]) == (404, True)
    await serve(routes={"passThrough": ["POST /invocations", "POST /v1/*"]})
    assert [(await cache.ask({"a": 1}, path)).status for path in ("/invocations", "/tokenize")] == [200, 200]
    closed = await cache.ask({}, "/v1/load_lora_adapter")
    assert (closed.status, "admin route" in closed.json["error"]["message"]) == (404, True)
    assert [(seen.path, seen.body) for seen in model.others] == [("/invocations", {"a": 1}), ("/tokenize", {"a": 1})]
    assert await cache.metric("groundedcache_passed_through_total", route="POST /invocations") == 1
    assert await cache.metric("groundedcache_refused_routes_total") == before + 2


async def test_a_service_that_is_scraped_for_vllms_metrics_can_keep_them(serve, model):
    cache = await serve(routes={"passThrough": ["GET /metrics"]})
    assert (await cache.request("GET", "/metrics")).raw.decode() == METRICS


async def test_a_router_finds_vllms_metrics_beside_the_sidecars_own(serve, model):
    cache = await serve()
    text = (await cache.request("GET", "/metrics")).raw.decode()
    assert text.startswith(METRICS[METRICS.index("# HELP vllm:") :])
    assert (text.count("# TYPE process_open_fds"), text.count("# TYPE groundedcache_entries")) == (1, 1)
    await serve(upstream={"url": f"http://127.0.0.1:{free_port()}"})
    assert await cache.metric("groundedcache_entries") is not None


async def test_a_service_that_leads_back_to_the_sidecar_is_refused_at_once(serve):
    cache = await serve()
    await serve(upstream={"url": cache.url})
    for reply in (await cache.ask(BODY), await cache.request("GET", "/v1/models")):
        assert (reply.status, "leads back to this cache" in reply.json["error"]["message"]) == (508, True)
