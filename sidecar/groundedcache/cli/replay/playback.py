"""Playback sends a trace through the pipeline once, with the trace's own replies in place of the model server."""

import os
import tempfile
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from click import ClickException

from groundedcache.answers import claims
from groundedcache.answers.audit.auditor import Auditor
from groundedcache.answers.finding import Finding
from groundedcache.answers.gates.profile import Profile
from groundedcache.answers.pod_policy import Pod, Policy
from groundedcache.bundle.model import Bundle
from groundedcache.cli.replay.caches import Caches, Lookup
from groundedcache.cli.replay.regimes import Case, same_answer
from groundedcache.cli.replay.results import Replayed, Result, cause_of
from groundedcache.cli.replay.variants import Variant
from groundedcache.domain.digest import digest
from groundedcache.domain.lost_hits import Loss
from groundedcache.domain.secrets import Secrets
from groundedcache.domain.verdict import Reason
from groundedcache.models.embedder import Embedder
from groundedcache.models.entailment import Entailment
from groundedcache.pipeline.call import Call, Options
from groundedcache.pipeline.forward import Forwarder
from groundedcache.pipeline.steps import Pipeline
from groundedcache.protocols.body import Body, encode_body
from groundedcache.resources.gates import Gates
from groundedcache.resources.policy import PolicySpec
from groundedcache.resources.spec import server_root
from groundedcache.state.active import Active
from groundedcache.state.runtime import Runtime
from groundedcache.upstream.http_transport import HttpTransport
from groundedcache.upstream.transport import Request, Response, UpstreamError

_FAULTS = (Reason.STORE_UNAVAILABLE, Reason.MODEL_UNAVAILABLE, Reason.OVERLOADED, Reason.INTERNAL_ERROR)
"""The sidecar calls each of these a miss. Here it would falsify the figures, so it ends the replay."""
_JUDGE_SECONDS = 600


def replay_spec(own: PolicySpec | None) -> PolicySpec:
    """Only what decides a hit is kept. Nothing of the user's upstream, store or corpus is reached."""
    fields = {"upstream": {"url": "http://replay.invalid"}, "audit": {"sampleRate": 0}, "auth": {"requireToken": False}}
    plain = PolicySpec.model_validate(fields)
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


class JudgeServer(NamedTuple):
    url: str
    model: str | None
    """It takes the place of the one that each request names."""
    key: str


async def replay(
    cases: Iterable[Case], variants: Sequence[Variant], spec: PolicySpec, judge: JudgeServer | None = None
) -> list[Result]:
    """Each variant's hits are graded as the audit would grade them. It raises ModelError."""
    runtime, recorded, http = Runtime(), RecordedTransport(), HttpTransport()
    # Only the judge's calls leave. With no server, it must not be given the reply that was recorded for the caller.
    pipeline = Pipeline(Forwarder(runtime, recorded, own=http if judge else RecordedTransport()))
    pipeline.judge.needs_exam = False
    url, model, key = judge or (spec.upstream.url or "", None, "")
    policy = Policy.of(Bundle(namespace="replay", name="replay", spec=spec), Pod())
    policy = replace(policy, upstream_url=server_root(url), profile=Profile.of(Gates()), verifier_budget=_JUDGE_SECONDS)
    caches = Caches(policy, [variant.profile for variant in variants])
    models, graders = claims.Models(Embedder.load(), Entailment.load()), ThreadPoolExecutor(os.cpu_count())

    def grade(source: Case, case: Case) -> Future[bool]:
        """Grading is a third of the work, so it runs on the cores that the playback leaves free."""
        return graders.submit(same_answer, case.query.question, source.row, case.row, models)

    results, makers = list(map(Result, variants)), dict[tuple[str, float], Case]()
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="groundedcache-replay-")))
        auditor = Auditor(replace(policy, profile=Profile()), caches.models, folder)  # The sweep does the tuning here.
        stack.callback(graders.shutdown, cancel_futures=True)
        stack.callback(caches.models.close)
        stack.push_async_callback(http.close)
        stack.push_async_callback(runtime.close)
        stack.push_async_callback(auditor.close)
        secrets = Secrets(upstream_key=key)
        active = Active(runtime, policy, "replay", secrets, caches, auditor, None, caches.models.embed_for_corpus)
        for case in cases:
            row, recorded.reply = case.row, case.row.reply
            body = row.request | {"model": model} if model else row.request
            tenant = digest(*row.owner, str(row.request.get("model")) if model else "")
            async with pipeline.answer(
                active, Call(row.dialect, body, encode_body(body), {}, Options(tenant))
            ) as answer:
                decision = answer.decision
            lookups, made = await caches.end_request()
            lookups = lookups or [Lookup(Finding(decision.reason), 0)] * len(results)
            reasons = (decision.reason, *(lookup.finding.reason for lookup in lookups))
            if fault := next((reason for reason in reasons if reason in _FAULTS), None):
                cause = f" ({pipeline.judge.cause})" if pipeline.judge.cause else ""
                raise ClickException(f"{row.trace}, line {row.line}: the cache reported {fault}{cause}")
            if row.expect != "prime":
                for result, one in zip(results, _served(case, lookups, makers, decision.differs, grade), strict=True):
                    result.served.append(one)
            if made:
                makers[made.id, made.created] = case
        graders.shutdown()
    return results


def _served(
    case: Case,
    lookups: list[Lookup],
    makers: dict[tuple[str, float], Case],
    differs: Sequence[Loss],
    grade: Callable[[Case, Case], Future[bool]],
) -> Iterator[Replayed]:
    """Each earlier answer is compared with the case's own once, however many variants served it."""
    grades: dict[int, Future[bool]] = {}
    for finding, seconds in lookups:
        source = makers[finding.entry.id, finding.entry.created] if finding.entry else None
        if source and case.row.expect != "miss" and id(source) not in grades:
            grades[id(source)] = grade(source, case)
        seconds += 0 if source else case.row.latency
        yield Replayed(case, source, seconds, cause_of(finding, differs), grades.get(id(source)))
