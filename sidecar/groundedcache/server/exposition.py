"""The sidecar's Prometheus metrics are made from its counts when they are scraped."""

from collections.abc import Iterator, Mapping
from functools import partial
from types import SimpleNamespace
from typing import Any

from prometheus_client import ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from groundedcache.answers.audit.estimate import Estimate, Samples, excess, unsafe_served_rate
from groundedcache.domain.lost_hits import Cause
from groundedcache.prefix.history import PrefixHistory
from groundedcache.server.core import SidecarCore
from groundedcache.telemetry.stats import Stats
from groundedcache.telemetry.totals import prices_in
from groundedcache.v1 import cache_pb2 as pb


def exposition(sidecar: SidecarCore) -> bytes:
    collect = partial(families, sidecar.status(), sidecar.runtime.stats, sidecar.state.active.policy.prefixes)
    ours: Any = SimpleNamespace(collect=collect)
    return generate_latest(ours) + generate_latest(ProcessCollector(registry=None))


def families(status: pb.GetStatusResponse, stats: Stats, prefixes: Mapping[str, PrefixHistory]) -> Iterator[Metric]:
    yield from stats.durations.collect()
    yield from _traffic(status, stats)
    yield from _savings(status, stats)
    yield from _audit(status)
    yield from _prefixes(stats, prefixes)
    yield _gauge("entries", "Entries in the store.", status.entries)
    yield _gauge("bundle_generation", "The policy generation in force.", status.generation)
    yield _gauge("faults", "1 for each part that does not work.", {f.reason: 1 for f in status.faults}, "reason")


def _traffic(status: pb.GetStatusResponse, stats: Stats) -> Iterator[Metric]:
    yield _counter("requests", "Requests, by what the cache did and why.", stats.decisions, "outcome", "reason")
    yield _counter("shadow_hits", "Requests that Shadow mode would have served.", stats.shadow_hits.total())
    yield _counter("upstream_responses", "The model server's replies, by status.", stats.upstream_statuses, "code")
    lost = {(lost.cause, lost.name, lost.setting): lost.requests for lost in status.lost_hits if lost.requests}
    text = "Requests kept from a possible hit since the spec last changed, with the setting that would mend it."
    yield _counter("lost_hits", text, lost, "cause", "name", "setting")
    idle = any(lost.cause == Cause.NO_TRAFFIC for lost in status.lost_hits)
    yield _gauge("no_traffic", "1 until this replica is asked for an answer.", idle)
    yield _counter("passed_through", "Requests to the routes that are not cached.", stats.passed_through, "route")
    yield _counter("refused_routes", "Requests to a route that is closed or unknown.", stats.refused_routes)


def _savings(status: pb.GetStatusResponse, stats: Stats) -> Iterator[Metric]:
    modes, prices = {"Enforce": stats.counts.served, "Shadow": stats.counts.shadow}, prices_in(status)
    tokens = {(mode, kind): getattr(modes[mode], f"{kind}_tokens") for mode in modes for kind in ("input", "output")}
    yield _counter("saved_tokens", "Tokens that hits saved, or in Shadow mode would have.", tokens, "mode", "kind")
    seconds = {mode: saved.model_seconds for mode, saved in modes.items()}
    yield _counter("saved_model_seconds", "The time that the model took over those answers.", seconds, "mode")
    money = {(mode, prices.currency): prices.of(saved) for mode, saved in modes.items()} if prices else {}
    yield _gauge("saved_money", "Those tokens at today's spec.prices.", money, "mode", "currency")


def _audit(status: pb.GetStatusResponse) -> Iterator[Metric]:
    counts = _results({"exact": status.exact_samples, "gated": status.gated_samples})
    yield _counter("audit_samples", "Hits compared with a fresh answer.", counts, "kind", "result")
    reported = (status.exact_samples, status.gated_samples, status.fresh_samples)
    exact, gated, fresh = (Samples(s.compared, s.disagreed) for s in reported)
    own = exact + fresh
    unsafe = unsafe_served_rate(status.requests, status.exact_hits + status.gated_hits, exact + gated)
    yield _estimate("unsafe_served_rate", "Wrong hits as a share of all requests.", unsafe)
    yield _estimate("self_disagreement_rate", "How often the model answers one request in two ways.", own.rate())
    text = "How much more often gated hits disagree with the model than it does with itself."
    yield _estimate("excess_disagreement_rate", text, excess(gated, own))
    yield _gauge("audit_breached", "1 while only exact reuse remains after a breach.", status.breached)
    hits = {f"{step.confidence:g}": step.hits for step in status.lower_confidence}
    yield _counter("lower_confidence_hits", "Misses that this gates.confidence would have hit.", hits, "confidence")
    counts = _results({f"{step.confidence:g}": step.samples for step in status.lower_confidence})
    text = "The answers that they would have got, compared with the model's."
    yield _counter("lower_confidence_samples", text, counts, "confidence", "result")


def _prefixes(stats: Stats, prefixes: Mapping[str, PrefixHistory]) -> Iterator[Metric]:
    uses, kinds = {name: stats.prefixes[name] for name in prefixes}, ("input", "cache_read", "cache_write")
    requests = {name: use.requests for name, use in uses.items()}
    yield _counter("prefix_requests", "Requests sent to the model with a prefix.", requests, "prefix")
    tokens = {(name, kind): getattr(use.usage, f"{kind}_tokens") for name, use in uses.items() for kind in kinds}
    yield _counter("prefix_tokens", "Their prompt tokens, as the provider reported them.", tokens, "prefix", "kind")
    savings = {name: prefixes[name].savings(use.usage, use.requests) for name, use in uses.items()}
    saved = {(name, by): getattr(savings[name], f"{by}_tokens") for name in savings for by in ("cache", "compression")}
    text = "Input saved beside sending the whole source uncached, at the uncached price. Compression's is an estimate."
    yield _gauge("prefix_saved_tokens", text, saved, "prefix", "by")
    dollars = {name: found.dollars for name, found in savings.items() if found.dollars is not None}
    yield _gauge("prefix_saved_dollars", "The same as an estimate in dollars, if there is a price.", dollars, "prefix")


def _results(samples: Mapping[str, pb.Samples]) -> dict[tuple[str, str], int]:
    agreed = {(name, "agreed"): each.compared - each.disagreed for name, each in samples.items()}
    return agreed | {(name, "disagreed"): each.disagreed for name, each in samples.items()}


def _estimate(name: str, text: str, estimate: Estimate | None) -> Any:
    values = vars(estimate) if estimate else {}
    return _gauge(name, f"{text} With its 95% interval; absent with no samples.", values, "bound")


def _family(kind: Any, name: str, text: str, values: Mapping[Any, float] | float, *labels: str) -> Any:
    """`values` is a number, or maps the value of one label, or a tuple of several, to a number."""
    family = kind(f"groundedcache_{name}", text, labels=labels)
    for key, value in values.items() if isinstance(values, Mapping) else [((), values)]:
        family.add_metric([str(part) for part in (key if isinstance(key, tuple) else [key])], value)
    return family


_counter, _gauge = partial(_family, CounterMetricFamily), partial(_family, GaugeMetricFamily)
