"""These headers cannot change an answer. They are grouped by who adds them, and `*` stands for any text."""

import re

_IDS = [
    *(f"{kind}{end}" for kind in ("request", "correlation", "trace", "span") for end in ("-id", "id")),
    "idempotency-key",
]
# A fairness id names the tenant, and a model-name-rewrite chooses the model, so neither is here.
_ROUTING = """
    x-gateway-destination-endpoint* x-gateway-inference-objective x-slo-ttft-ms x-slo-tpot-ms x-prefiller-host-port
    x-prefiller-url x-encoder-hosts-ports x-data-parallel-host-port x-kv-cache-source-host-port x-speculative-prefill
    x-llm-d-*destination-endpoint* x-llm-d-*-host-port x-llm-d-*-hosts-ports x-llm-d-*inference-objective
    x-llm-d-*inference-ttl x-llm-d-*slo-ttft-ms x-llm-d-*slo-tpot-ms
""".split()  # noqa: SIM905
HARMLESS = {
    "HTTP clients": "accept content-type user-agent cache-control pragma referer date via priority sec-* x-stainless-*"
    " amz-sdk-invocation-id amz-sdk-request",
    "Ids, alone or after any prefix, as in `x-amzn-trace-id` or `x-kong-request-id`": " ".join(_IDS),
    "Proxies": "x-forwarded-for x-forwarded-server x-original-forwarded-for x-real-ip x-client-ip true-client-ip"
    " x-request-start x-queue-start x-envoy-* x-varnish l5d-ctx-trace",
    "CDNs and hosts": "cf-ray cf-connecting-ip cf-connecting-ipv6 x-amz-cf-id cloudfront-viewer-address"
    " fastly-client-ip fastly-ff x-timer akamai-grn x-azure-ref x-azure-clientip x-azure-socketip x-arr-log-id"
    " x-azure-requestchain x-appengine-request-log-id x-appengine-user-ip do-connecting-ip"
    " x-vercel-id x-vercel-forwarded-for x-vercel-proxied-for x-nf-client-connection-ip fly-client-ip rndr-id",
    "Model gateways": "x-litellm-call-id",
    "Routers that choose a pod": " ".join(_ROUTING),
    "Tracers": "traceparent tracestate baggage b3 x-b3-* x-datadog-* sentry-trace x-cloud-trace-context grpc-trace-bin"
    " elastic-apm-traceparent langsmith-trace newrelic x-newrelic-transaction x-dynatrace x-instana-* sw8 sw8-*"
    " ot-tracer-* x-ot-span-context x-honeycomb-trace singularityheader",
}

_LISTED = "|".join(name.replace("*", ".*") for names in HARMLESS.values() for name in names.split())
# Envoy's x-envoy-original-* say where a request was first sent, by which a gateway may choose the model.
_PATTERN = re.compile(f".*-({'|'.join(_IDS)})|(?!x-envoy-original-)({_LISTED})")


def is_harmless(name: str) -> bool:
    return bool(_PATTERN.fullmatch(name))
