"""The sidecar's Prometheus metrics, made from its counts when they are scraped."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from types import SimpleNamespace
from typing import Any

from prometheus_client import ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from groundedcache.answers.audit.estimate import Estimate, Samples, excess, unsafe_served_rate
from groundedcache.domain.lost_hits import Cause
from groundedcache.prefix.history import Savings
from groundedcache.resources.savings import Counts, Prices
from groundedcache.telemetry.stats import Stats
from groundedcache.telemetry.totals import prices_in
from groundedcache.v1.cache_pb2 import GetStatusResponse

Values = Mapping[tuple[str, ...], float]


def exposition(status: GetStatusResponse, stats: Stats, prefix_savings: Mapping[str, Savings]) -> bytes:
    ours: Any = SimpleNamespace(collect=lambda: families(status, stats, prefix_savings))
    return generate_latest(ours) + generate_latest(ProcessCollector(registry=None))


def families(status: GetStatusResponse, stats: Stats, prefix_savings: Mapping[str, Savings]) -> Iterator[Metric]:
    yield from stats.durations.collect()
    yield from _traffic(status, stats)
    yield from _lost_and_passed(status, stats)
    yield from _savings(stats.counts, prices_in(status))
    yield from _audit(status)
    yield from _tuning(status)
    yield from _prefixes(status, prefix_savings)
    yield _gauge("entries", "Entries in the store.", (), {(): status.entries})
    yield _gauge("bundle_generation", "The policy generation in force.", (), {(): status.generation})
    yield _gauge("faults", "1 for each part that does not work.", ("reason",), {(f.reason,): 1 for f in status.faults})


def _traffic(status: GetStatusResponse, stats: Stats) -> Iterator[Metric]:
    decisions: Values = {(outcome.value, reason.value): n for (outcome, reason), n in stats.decisions.items()}
    yield _counter("requests", "Requests, by what the cache did and why.", ("outcome", "reason"), decisions)
    yield _counter("shadow_hits", "Requests that Shadow mode would have served.", (), {(): stats.shadow_hits.total()})
    codes: Values = {(str(code),): count for code, count in stats.upstream_statuses.items()}
    yield _counter("upstream_responses", "The model server's replies, by status.", ("code",), codes)


def _lost_and_passed(status: GetStatusResponse, stats: Stats) -> Iterator[Metric]:
    lost: Values = {(lost.cause, lost.name, lost.setting): lost.requests for lost in status.lost_hits if lost.requests}
    text = "Requests kept from a possible hit since the spec last changed, with the setting that would mend it."
    yield _counter("lost_hits", text, ("cause", "name", "setting"), lost)
    idle = any(lost.cause == Cause.NO_TRAFFIC for lost in status.lost_hits)
    yield _gauge("no_traffic", "1 until this replica is asked for an answer.", (), {(): idle})
    passed: Values = {(route,): count for route, count in status.passed_through.items()}
    yield _counter("passed_through", "Requests to the routes that are not cached.", ("route",), passed)
    yield _counter("refused_routes", "Requests to a route that is closed or unknown.", (), {(): stats.refused_routes})


def _savings(counts: Counts, prices: Prices | None) -> Iterator[Metric]:
    modes = {"Enforce": counts.served, "Shadow": counts.shadow}
    tokens: Values = {
        (mode, kind): getattr(saved, f"{kind}_tokens") for mode, saved in modes.items() for kind in ("input", "output")
    }
    yield _counter("saved_tokens", "Tokens that hits saved, or in Shadow mode would have.", ("mode", "kind"), tokens)
    seconds: Values = {(mode,): saved.model_seconds for mode, saved in modes.items()}
    yield _counter("saved_model_seconds", "The time that the model took over those answers.", ("mode",), seconds)
    money: Values = {(mode, prices.currency): prices.of(saved) for mode, saved in modes.items()} if prices else {}
    yield _gauge("saved_money", "Those tokens at today's spec.prices.", ("mode", "currency"), money)


def _audit(status: GetStatusResponse) -> Iterator[Metric]:
    reported = (status.exact_samples, status.gated_samples, status.fresh_samples)
    exact, gated, fresh = (Samples(s.compared, s.disagreed) for s in reported)
    counts: dict[tuple[str, ...], float] = {}
    for kind, samples in (("exact", exact), ("gated", gated)):
        counts |= {(kind, "agreed"): samples.compared - samples.disagreed, (kind, "disagreed"): samples.disagreed}
    yield _counter("audit_samples", "Hits compared with a fresh answer.", ("kind", "result"), counts)
    own = exact + fresh
    unsafe = unsafe_served_rate(status.requests, status.exact_hits + status.gated_hits, exact + gated)
    yield _estimate("unsafe_served_rate", "Wrong hits as a share of all requests.", unsafe)
    yield _estimate("self_disagreement_rate", "How often the model answers one request in two ways.", own.rate())
    text = "How much more often gated hits disagree with the model than it does with itself."
    yield _estimate("excess_disagreement_rate", text, excess(gated, own))
    yield _gauge("audit_breached", "1 while only exact reuse remains after a breach.", (), {(): status.breached})


def _tuning(status: GetStatusResponse) -> Iterator[Metric]:
    steps = {f"{step.confidence:g}": step for step in status.lower_confidence}
    hits: Values = {(name,): step.hits for name, step in steps.items()}
    yield _counter("lower_confidence_hits", "Misses that this gates.confidence would have hit.", ("confidence",), hits)
    counts: dict[tuple[str, ...], float] = {}
    for name, step in steps.items():
        wrong = step.samples.disagreed
        counts |= {(name, "agreed"): step.samples.compared - wrong, (name, "disagreed"): wrong}
    text = "The answers that they would have got, compared with the model's."
    yield _counter("lower_confidence_samples", text, ("confidence", "result"), counts)


def _prefixes(status: GetStatusResponse, savings: Mapping[str, Savings]) -> Iterator[Metric]:
    requests: Values = {(prefix.name,): prefix.requests for prefix in status.prefixes}
    yield _counter("prefix_requests", "Requests sent to the model with a prefix.", ("prefix",), requests)
    tokens: Values = {
        (prefix.name, kind): getattr(prefix.usage, f"{kind}_tokens")
        for prefix in status.prefixes
        for kind in ("input", "cache_read", "cache_write")
    }
    yield _counter("prefix_tokens", "Their prompt tokens, as the provider reported them.", ("prefix", "kind"), tokens)
    saved: dict[tuple[str, ...], float] = {}
    for name, found in savings.items():
        saved |= {(name, "cache"): found.cache_tokens, (name, "compression"): found.compression_tokens}
    text = "Input saved beside sending the whole source uncached, at the uncached price. Compression's is an estimate."
    yield _gauge("prefix_saved_tokens", text, ("prefix", "by"), saved)
    dollars: Values = {(name,): found.dollars for name, found in savings.items() if found.dollars is not None}
    yield _gauge(
        "prefix_saved_dollars", "The same as an estimate in dollars, if there is a price.", ("prefix",), dollars
    )


def _estimate(name: str, text: str, estimate: Estimate | None) -> Metric:
    values: Values = {(bound,): value for bound, value in vars(estimate).items()} if estimate else {}
    return _gauge(name, f"{text} With its 95% interval; absent with no samples.", ("bound",), values)


def _family(kind: Any, name: str, text: str, labels: tuple[str, ...], values: Values) -> Any:
    family = kind(f"groundedcache_{name}", text, labels=labels)
    for labelled, value in values.items():
        family.add_metric(labelled, value)
    return family


_counter: Callable[..., Metric] = partial(_family, CounterMetricFamily)
_gauge: Callable[..., Metric] = partial(_family, GaugeMetricFamily)
