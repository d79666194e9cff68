"""Whether a request would be served another's answer. Unlike the sidecar, this goes on past a gate that fails."""

import asyncio
from collections.abc import Iterator, Sequence

from groundedcache.answers.gates.profile import Profile
from groundedcache.answers.gates.runner import Aids, Trial, UndecidedError, run
from groundedcache.answers.local_models import LocalModels
from groundedcache.cli.explain.parts import evidence_differences, rest_differences
from groundedcache.domain.entry import Entry, Reuse
from groundedcache.domain.query import Query
from groundedcache.domain.verdict import Check, Outcome, Reason
from groundedcache.protocols.dialect import reuse_of
from groundedcache.protocols.split import Split
from groundedcache.resources.gates import Gates
from groundedcache.text.lang.retyping import question_key


def compare(
    first: Split | None, second: Split | None, gates: Gates, answer: str | None, headers: Sequence[str] = ()
) -> Iterator[str]:
    """`answer` is the model's to the first request. `headers` describes those that differ. Raises ModelError."""
    if not (first and second):
        yield f"result: {Outcome.MISS if second else Outcome.BYPASS} ({Reason.UNCACHEABLE})"
        return
    if first.rest != second.rest or headers:
        yield "the rest differs, so the two are in different scopes:"
        yield from (f"  {line}" for line in (*rest_differences(first, second), *headers))
        yield f"result: miss ({Reason.NO_ENTRY if second.query.evidence else Reason.NO_EVIDENCE})"
        return
    yield from evidence_differences(first.query, second.query)
    if first.query == second.query:
        yield f"result: hit ({Reason.EXACT})"
    elif not second.query.evidence:
        yield f"result: miss ({Reason.NO_EVIDENCE})"
    elif first.exact_only or second.exact_only or gates.profile == "Exact":
        yield f"result: miss ({Reason.EXACT_ONLY})"
    else:
        yield from _report(asyncio.run(_every_gate(first.query, second.query, gates, answer or "")))


async def _every_gate(old: Query, new: Query, gates: Gates, answer: str) -> dict[Reason, Check | str]:
    """Each gate's check, or why it cannot be made here."""
    profile, models, key = Profile.of(gates), LocalModels(), question_key(old.question)
    reuse = reuse_of(answer, bound_to_prompt=False) or Reuse.GATED
    similarity, retyped = 1.0, key == question_key(new.question)
    found: dict[Reason, Check | str] = {}
    try:
        if not (retyped and profile.trusts_retyping):
            await models.load(gates)
            one, other = await models.embed_for_corpus([old.question, new.question])
            similarity = float(one @ other)
        aids = Aids(models.lookups.run, models.score, models.contradicts_evidence, _judge)
        trial = Trial(Entry("", "", old, key, answer, b"", reuse, 0), new, similarity, retyped, aids)
        for gate in profile.gates:
            try:
                for check in (await run([gate], trial)).checks:
                    found.setdefault(check.gate, check)
            except UndecidedError as error:
                found.setdefault(gate.name, str(error))
    finally:
        models.close()
    return found


async def _judge(_: str) -> bool:
    raise UndecidedError("the upstream model judges this, and is not called from here")


def _report(found: dict[Reason, Check | str]) -> Iterator[str]:
    for gate, check in found.items():
        if isinstance(check, str):
            yield f"{gate:<17} open  {check}"
        else:
            word = "pass" if check.passed else "FAIL"
            yield f"{gate:<17} {word}  {check.score:.3g} (needs {check.threshold:.3g})  {check.detail}".rstrip()
    if failed := [gate for gate, check in found.items() if isinstance(check, Check) and not check.passed]:
        yield f"result: miss ({failed[0]})"
    elif any(isinstance(check, str) for check in found.values()):
        yield "result: a hit if the open gates pass"
    else:
        yield f"result: hit ({Reason.GATES_PASSED})"
