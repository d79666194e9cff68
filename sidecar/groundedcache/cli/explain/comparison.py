"""A comparison says whether a request would get another's answer. Unlike the sidecar, it goes on past a failed gate."""

from collections.abc import Iterator, Sequence

from groundedcache.answers.gates.personal import echo_of
from groundedcache.answers.gates.profile import Profile
from groundedcache.answers.gates.reading import Reader
from groundedcache.answers.gates.runner import Trial, UndecidedError
from groundedcache.cli.explain.parts import evidence_differences, rest_differences
from groundedcache.domain.entry import Entry, Reuse
from groundedcache.domain.query import Query
from groundedcache.domain.verdict import Check, Outcome, Reason
from groundedcache.models.embedder import Embedder
from groundedcache.protocols.dialect import reuse_of
from groundedcache.protocols.split import Split
from groundedcache.resources.gates import Gates
from groundedcache.text.lang.retyping import question_key
from groundedcache.text.lang.terms import term_set

_OPEN = {Reason.NO_WITNESS: "it passes if an entry with the same answer has seen each chunk that arrived"}


def compare(
    first: Split | None, second: Split | None, gates: Gates, answer: str | None, headers: Sequence[str] = ()
) -> Iterator[str]:
    """`answer` is the model's to the first request. `headers` describes those that differ. It raises ModelError."""
    if not (first and second):
        yield f"result: {Outcome.MISS if second else Outcome.BYPASS} ({Reason.UNCACHEABLE})"
        return
    if first.rest != second.rest or headers:
        yield "the rest differs, so the two are in different scopes:"
        yield from (f"  {line}" for line in (*rest_differences(first, second), *headers))
        yield f"result: miss ({Reason.NO_ENTRY if second.query.evidence else Reason.NO_EVIDENCE})"
        return
    yield from evidence_differences(first.query, second.query)
    echoed = set(echo_of(answer or "", first.query).words) - term_set(second.query.ignored)
    if first.query.ignored != second.query.ignored:
        yield "the ignored text differs, so an answer that repeats any of it is not served"
    if echoed:
        yield f"result: miss ({Reason.PERSONAL_ANSWER})"
    elif first.query == second.query:
        yield f"result: hit ({Reason.EXACT if first.query.ignored == second.query.ignored else Reason.IGNORED_TEXT})"
    elif not second.query.evidence:
        yield f"result: miss ({Reason.NO_EVIDENCE})"
    elif first.exact_only or second.exact_only or gates.profile == "Exact":
        yield f"result: miss ({Reason.EXACT_ONLY})"
    else:
        yield from _report(_every_gate(first.query, second.query, gates, answer or ""))


def _every_gate(old: Query, new: Query, gates: Gates, answer: str) -> dict[Reason, Check | str]:
    """Each gate gives its check, or why that cannot be made here."""
    profile, reader, key = Profile.of(gates), Reader(Embedder.load), question_key(old.question)
    reuse, retyped = reuse_of(answer, bound_to_prompt=False) or Reuse.GATED, key == question_key(new.question)
    one, other = (reader.question(query.question).vector for query in (old, new))
    similarity = 1.0 if retyped and profile.trusts_retyping else float(one @ other)
    trial = Trial(Entry("", "", old, key, answer, b"", reuse, 0), new, similarity, retyped, reader)
    found: dict[Reason, Check | str] = {}
    for gate in profile.gates:
        try:
            check = gate.check(trial)
        except UndecidedError as error:
            found.setdefault(gate.name, str(error))
            continue
        if check and not check.passed and (check.appealable or check.gate is Reason.NO_WITNESS):
            found[check.gate] = _OPEN.get(check.gate, "the upstream model judges this, and is not called from here")
        elif check and (not check.passed or check.gate not in found):
            found[check.gate] = check
    return found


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
