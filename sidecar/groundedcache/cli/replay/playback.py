"""Playback sends a trace through the pipeline once, with the trace's own replies in place of the model server."""

import tempfile
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from groundedcache.answers.audit.auditor import Auditor
from groundedcache.answers.gates.profile import Profile
from groundedcache.answers.lookup import Finding
from groundedcache.answers.pod_policy import Pod, Policy
from groundedcache.bundle.model import Bundle
from groundedcache.cli.replay.caches import Caches, Lookup
from groundedcache.cli.replay.regimes import Case
from groundedcache.cli.replay.results import Replayed, Result, cause_of
from groundedcache.cli.replay.variants import Variant
from groundedcache.domain.digest import digest
from groundedcache.domain.secrets import Secrets
from groundedcache.domain.verdict import Reason
from groundedcache.pipeline.call import Call, Options
from groundedcache.pipeline.forward import Forwarder
from groundedcache.pipeline.steps import Pipeline
from groundedcache.protocols.body import Body, encode_body, parse_body
from groundedcache.resources.gates import Gates
from groundedcache.resources.policy import PolicySpec
from groundedcache.resources.spec import server_root
from groundedcache.state.active import Active
from groundedcache.telemetry.stats import Stats
from groundedcache.upstream.http_transport import HttpTransport
from groundedcache.upstream.transport import Request, Response, Transport, UpstreamError

_FAULTS = (Reason.STORE_UNAVAILABLE, Reason.MODEL_UNAVAILABLE, Reason.OVERLOADED, Reason.INTERNAL_ERROR)
_VERIFIER_SECONDS = 600


class ReplayError(Exception):
    """A part failed. The sidecar would call that a miss, but here it would falsify the figures."""


def replay_spec(own: PolicySpec | None) -> PolicySpec:
    """Keeps what decides a hit. Nothing of the user's upstream, store or corpus is reached."""
    plain = PolicySpec.model_validate({"upstream": {"url": "http://replay.invalid"}, "audit": {"sampleRate": 0}})
    kept = ("gates", "evidence", "scope", "limits")
    return plain.model_copy(update={name: getattr(own, name) for name in kept}) if own else plain


class RecordedTransport:
    """It gives `reply` to whatever it is asked, and calls no server. With no reply, it is a server that is down."""

    reply: Body | None = None

    @asynccontextmanager
    async def open(self, request: Request) -> AsyncIterator[Response]:
        if self.reply is None:
            raise UpstreamError(502, "the trace holds no reply to this request")
        yield Response(200, [], self._pieces())

    async def _pieces(self) -> AsyncIterator[bytes]:
        yield encode_body(self.reply)


@dataclass(frozen=True)
class JudgeServer:
    url: str
    model: str | None
    """It takes the place of the one that each request names."""
    key: str | None


class JudgeTransport:
    """It sends the judge's calls, and no others, to a real server."""

    def __init__(self, server: JudgeServer, transport: Transport) -> None:
        self._server, self._transport = server, transport

    def open(self, request: Request) -> AbstractAsyncContextManager[Response]:
        server, body = self._server, parse_body(cast(bytes, request.body))  # The judge's body is never spooled.
        key = {"authorization": f"Bearer {server.key}"} if server.key else {}
        headers = {**request.headers, "content-type": "application/json", **key}
        url, sent = server_root(server.url), body | {"model": server.model or body.get("model")}
        return self._transport.open(replace(request, base_url=url, headers=headers, body=encode_body(sent)))


async def replay(
    cases: Iterable[Case],
    variants: Sequence[Variant],
    spec: PolicySpec,
    judge: JudgeServer | None,
    on_hit: Callable[[Replayed], object],
) -> list[Result]:
    """Returns what each variant served, with no hit graded yet. Raises ReplayError and ModelError."""
    stats, recorded, http = Stats(), RecordedTransport(), HttpTransport()
    # A trace holds no reply for the judge, which must not be given the one that was recorded for the caller.
    own = JudgeTransport(judge, http) if judge else RecordedTransport()
    pipeline = Pipeline(Forwarder(recorded, stats, own=own), stats)
    pipeline.judge.needs_exam = False
    policy = Policy.of(Bundle(namespace="replay", name="replay", spec=spec), Pod())
    policy = replace(policy, profile=Profile.of(Gates()), verifier_budget=_VERIFIER_SECONDS)
    caches = Caches(policy, [variant.profile for variant in variants])
    results, makers = [Result(variant, []) for variant in variants], dict[tuple[str, float], Case]()
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="groundedcache-replay-")))
        auditor = Auditor(replace(policy, profile=Profile()), caches.models, folder)  # The sweep does the tuning here.
        stack.callback(caches.models.close)
        stack.push_async_callback(http.close)
        stack.push_async_callback(auditor.close)
        active = Active(policy, "replay", Secrets(), caches, auditor, None, caches.models.embed_for_corpus)
        for case in cases:
            row, recorded.reply = case.row, case.row.reply
            call = Call(row.dialect, row.request, encode_body(row.request), {}, Options(tenant=digest(*row.owner)))
            async with pipeline.answer(active, call) as answer:
                decision = answer.decision
            lookups, made = await caches.end_request()
            lookups = lookups or [Lookup(Finding(decision.reason), 0)] * len(results)
            reasons = (decision.reason, *(lookup.finding.reason for lookup in lookups))
            if fault := next((reason for reason in reasons if reason in _FAULTS), None):
                cause = f" ({pipeline.judge.cause})" if pipeline.judge.cause else ""
                raise ReplayError(f"{row.trace}, line {row.line}: the cache reported {fault}{cause}")
            for result, lookup in zip(results, lookups, strict=True) if row.expect != "prime" else ():
                source = makers[entry.id, entry.created] if (entry := lookup.finding.entry) else None
                seconds = lookup.seconds + (0 if source else row.latency)
                result.served.append(Replayed(case, source, seconds, cause_of(lookup.finding, decision.differs)))
                if source:
                    on_hit(result.served[-1])
            if made:
                makers[made.id, made.created] = case
    return results
