"""Sends a trace through the pipeline, with an empty embedded store for each variant."""

import asyncio
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from pathlib import Path

from groundedcache.answers.audit.auditor import Auditor
from groundedcache.answers.entries import Entries
from groundedcache.answers.gates.profile import Profile
from groundedcache.answers.local_models import LocalModels
from groundedcache.answers.lookup import Answers
from groundedcache.answers.pod_policy import Pod, Policy
from groundedcache.bundle.model import Bundle
from groundedcache.cli.replay.regimes import Case, SameAnswer
from groundedcache.cli.replay.results import Replayed, Result, cause_of, is_right
from groundedcache.cli.replay.stand_ins import JudgeServer, JudgeTransport, RecordedTransport
from groundedcache.cli.replay.variants import Variant
from groundedcache.domain.digest import digest
from groundedcache.domain.secrets import Secrets
from groundedcache.domain.verdict import Decision, Outcome, Reason
from groundedcache.models.embedder import Embedder
from groundedcache.pipeline.call import Call, Options
from groundedcache.pipeline.forward import Forwarder
from groundedcache.pipeline.steps import Pipeline
from groundedcache.protocols.body import encode_body
from groundedcache.resources.policy import PolicySpec
from groundedcache.state.active import Active
from groundedcache.store.base import Store, StoreError
from groundedcache.store.open import open_store
from groundedcache.telemetry.stats import Stats
from groundedcache.upstream.http_transport import HttpTransport

_FAULTS = (Reason.STORE_UNAVAILABLE, Reason.MODEL_UNAVAILABLE, Reason.OVERLOADED, Reason.INTERNAL_ERROR)
_VERIFIER_SECONDS = 600
_OPENING_SECONDS = 60
_READING_BYTES = 2**30
"""Enough that each text of a long trace is embedded once for all the variants."""


class ReplayError(Exception):
    """A part failed. The sidecar would call that a miss, but here it would falsify the figures."""


def replay_spec(own: PolicySpec | None) -> PolicySpec:
    """Keeps what decides a hit. Nothing of the user's upstream, store or corpus is reached."""
    plain = PolicySpec.model_validate({"upstream": {"url": "http://replay.invalid"}, "audit": {"sampleRate": 0}})
    kept = ("gates", "evidence", "scope", "limits")
    return plain.model_copy(update={name: getattr(own, name) for name in kept}) if own else plain


async def replay(
    cases: Sequence[Case],
    variants: Sequence[Variant],
    spec: PolicySpec,
    same_answer: SameAnswer,
    judge: JudgeServer | None,
    advance: Callable[[], object],
) -> list[Result]:
    """Calls `advance` after each request. Raises ReplayError, ModelError and StoreError."""
    stats = Stats()
    recorded, http = RecordedTransport(), HttpTransport()
    # A trace holds no reply for the judge, which must not be given the one that was recorded for the caller.
    own = JudgeTransport(judge, http) if judge else RecordedTransport()
    pipeline, models, results = Pipeline(Forwarder(recorded, stats, own=own), stats), LocalModels(_READING_BYTES), []
    async with AsyncExitStack() as stack:
        stack.callback(models.close)
        stack.push_async_callback(http.close)
        await models.load()
        for variant in variants:
            async with _empty_cache(spec, variant.profile, models) as active:
                served, makers = [], dict[str, Case]()
                for case in cases:
                    recorded.reply = case.row.reply
                    decision, seconds = await _send(pipeline, active, case)
                    source = makers[decision.entry_id] if decision.outcome is Outcome.HIT else None
                    if not source:
                        makers[decision.entry_id] = case
                    if case.row.expect != "prime":
                        seconds += 0 if source else case.row.latency
                        right = bool(source and is_right(case, source, same_answer))
                        served.append(Replayed(case, source, right, seconds, cause_of(decision)))
                    advance()
            results.append(Result(variant, served))
    return results


async def _send(pipeline: Pipeline, active: Active, case: Case) -> tuple[Decision, float]:
    row = case.row
    call = Call(row.dialect, row.request, encode_body(row.request), {}, Options(tenant=digest(*row.owner)))
    started = time.perf_counter()
    async with pipeline.answer(active, call) as answer:
        seconds = time.perf_counter() - started
    await active.entries.settle(lambda _: True)
    if answer.decision.reason in _FAULTS:
        cause = f" ({pipeline.judge.cause})" if pipeline.judge.cause else ""
        raise ReplayError(f"{row.trace}, line {row.line}: the cache reported {answer.decision.reason}{cause}")
    return answer.decision, seconds


@asynccontextmanager
async def _empty_cache(spec: PolicySpec, profile: Profile, models: LocalModels) -> AsyncIterator[Active]:
    bundle = Bundle(namespace="replay", name="replay", spec=spec)
    policy = replace(Policy.of(bundle, Pod()), profile=profile, verifier_budget=_VERIFIER_SECONDS)
    embedder = Embedder.name
    with tempfile.TemporaryDirectory(prefix="groundedcache-replay-") as name:
        folder = Path(name)
        store = await open_store(
            spec.store,
            owner=bundle.owner,
            embedder=embedder,
            dimensions=Embedder.dimensions,
            data_dir=folder,
            api_key=None,
        )
        entries = Entries(store)
        answers, embed = Answers(policy, entries, models), models.embed_for_corpus
        auditor = Auditor(replace(policy, profile=Profile()), models, folder)  # The sweep does the tuning here.
        try:
            await _opened(store)
            yield Active(policy, "replay", Secrets(), answers, auditor, None, embed)
        finally:
            await auditor.close()
            await entries.close()


async def _opened(store: Store) -> None:
    """A sidecar misses while its store opens, which on a busy machine takes seconds. Raises StoreError."""
    deadline = time.monotonic() + _OPENING_SECONDS
    while True:
        try:
            await store.get_epoch()
            return
        except StoreError:
            if time.monotonic() > deadline:
                raise
            await asyncio.sleep(0.1)
