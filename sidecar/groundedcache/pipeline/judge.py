"""The caller's own model judges what the scorer is in doubt about, but only while it is fit to.

A weak judge is worse than none, so a model first sits an exam, in the background. A judge also adds load, so a circuit
breaker rests it when the model is saturated. Whenever the model may not judge, the scorer's verdict stands.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from cachetools import LRUCache

from groundedcache.answers.finding import AskJudge
from groundedcache.answers.gates.exam import Marks
from groundedcache.answers.pod_policy import Policy
from groundedcache.domain.fault import Fault
from groundedcache.models.folder import ModelError
from groundedcache.pipeline.forward import Forwarder
from groundedcache.pipeline.plan import Plan
from groundedcache.pipeline.rewriters import rewrite
from groundedcache.pipeline.verdicts import Line, Sitting, without_prompt
from groundedcache.protocols.body import Body
from groundedcache.upstream.transport import UpstreamError

log = logging.getLogger(__name__)

FAILURES_FOR_A_FAULT = 3
MOST_AT_ONCE = 8
FIRST_REST, LONGEST_REST = 1, 60
RESIT_SECONDS = 600
"""Two exams under one name are this far apart, since a gateway may keep changing the model behind it."""
_MOST_MODELS = 64
_SATURATED = (429, 503, 504, 529)


@dataclass
class _Standing:
    """This is what is known of the model behind one name."""

    began: float
    sitting: Sitting = field(default_factory=Sitting)
    marks: Marks | None = None
    """These are set once the exam is over."""
    is_replaced: bool = False
    hindrance: str = ""
    rest: float = 0
    rests_until: float = 0
    calls: int = 0


class Judge:
    def __init__(self, forwarder: Forwarder) -> None:
        self._forwarder, self._runtime = forwarder, forwarder.runtime
        self._standings: LRUCache[tuple[str, str], _Standing] = LRUCache(_MOST_MODELS)
        """The key is the policy's identity, which covers the upstream, the epoch and the weights, and the name."""
        self._failures, self.cause = 0, ""
        self.needs_exam = True
        """`replay` clears this, since it is there to measure what any judge would do."""

    def results(self, policy: Policy) -> dict[str, Marks]:
        return {name: found.marks for name, found in self._under(policy) if found.marks and not found.is_replaced}

    def faults(self, policy: Policy) -> Iterator[Fault]:
        for name, found in self._under(policy):
            if found.is_replaced or not found.marks:
                why = f": {found.hindrance}" if found.hindrance else ""
                yield Fault("JudgeUnexamined", f"the scorer decides until {name!r} has sat the judge's exam{why}")
            elif not found.marks.passed:
                yield Fault("JudgeFailedExam", f"the scorer decides, since {name!r} failed the exam: {found.marks}")
        if _has_judge(policy) and self._failures >= FAILURES_FOR_A_FAULT:
            message = f"the judge has given no verdict {FAILURES_FOR_A_FAULT} times in a row or more: {self.cause}"
            yield Fault("JudgeUnavailable", message)

    @contextmanager
    def consulted(self, plan: Plan) -> Iterator[AskJudge]:
        """Gives one lookup its way to ask, on the caller's credential. Asking raises ModelError.

        A lookup that ends with its question open has run out of time. One whose caller hangs up ends in an exception,
        which is no fault of the judge.
        """
        waiting: _Standing | None = None

        async def ask(question: str) -> bool | None:
            nonlocal waiting
            if not (standing := self._if_fit(plan)):
                return None
            waiting, standing.calls = standing, standing.calls + 1
            try:
                verdict = await self._ask(plan, standing, question)
            except UpstreamError as error:
                waiting = None
                if error.status not in (401, 403):  # One caller's bad key is no fault of the judge either.
                    self._failed(standing, str(error), is_saturated=error.status in _SATURATED)
                raise ModelError(f"the judge failed: {error}") from error
            finally:
                standing.calls -= 1
            waiting, standing.rest, self._failures, self.cause = None, 0, 0, ""
            return verdict

        yield ask
        if waiting:
            self._failed(waiting, "it takes longer than gates.verifierBudget", is_saturated=True)

    def _under(self, policy: Policy) -> list[tuple[str, _Standing]]:
        known = list(self._standings.items()) if _has_judge(policy) else []
        return [(name, standing) for (identity, name), standing in known if identity == policy.identity]

    def _if_fit(self, plan: Plan) -> _Standing | None:
        """Gives the model's standing if it may judge now, and starts its exam if that is due."""
        key, now = (plan.policy.identity, plan.call.model), self._runtime.clock()
        standing = self._standings.setdefault(key, _Standing(now))
        if not self.needs_exam:
            return standing
        origins = standing.sitting.origins.values()
        if origins and all(self._forwarder.succession.is_outdated(plan.model_route, origin) for origin in origins):
            standing.is_replaced = True
        if standing.is_replaced and now >= standing.began + RESIT_SECONDS:
            standing = self._standings[key] = _Standing(now)
        if standing.is_replaced or now < standing.rests_until:
            return None
        if not (standing.marks or self._runtime.is_running("exam")):
            fields = without_prompt(plan.call.dialect.streamed(plan.call.body, False))
            self._runtime.start("exam", partial(self._examine, standing, self._line(plan), fields))
        return standing if standing.marks and standing.marks.passed and standing.calls < MOST_AT_ONCE else None

    async def _examine(self, standing: _Standing, line: Line, fields: Body) -> None:
        """An exam that breaks off goes on from there, with the credential of a later request."""
        try:
            await standing.sitting.sit(line, fields)
        except UpstreamError as error:
            standing.hindrance = str(error)
            self._rest(standing)
            return
        standing.marks, standing.hindrance, standing.rest = standing.sitting.marks, "", 0
        level, result = (logging.INFO, "passed") if standing.marks.passed else (logging.WARNING, "failed")
        log.log(level, "the model %s the judge's exam: %s", result, standing.marks)

    async def _ask(self, plan: Plan, standing: _Standing, question: str) -> bool | None:
        body = plan.call.dialect.streamed(await rewrite(plan), False)
        verdict, origin = await standing.sitting.ask(self._line(plan), body, question)
        if verdict is None:
            raise UpstreamError(502, "the model says neither Yes nor No")
        if self.needs_exam and all(origin.model != sat.model for sat in standing.sitting.origins.values()):
            standing.is_replaced = True
            return None
        return verdict

    def _line(self, plan: Plan) -> Line:
        return Line(self._forwarder, plan.policy, plan.caller, plan.call.dialect, plan.call.query_string)

    def _failed(self, standing: _Standing, cause: str, *, is_saturated: bool) -> None:
        self._failures, self.cause = self._failures + 1, cause
        if self._failures == FAILURES_FOR_A_FAULT:
            log.warning("the judge gives no verdict: %s", cause, extra={"reason": "JudgeUnavailable"})
        if is_saturated:
            self._rest(standing)

    def _rest(self, standing: _Standing) -> None:
        """Each rest is twice as long as the last. Calls that were under way together cause only one."""
        if (now := self._runtime.clock()) >= standing.rests_until:
            standing.rest = min(2 * standing.rest or FIRST_REST, LONGEST_REST)
            standing.rests_until = now + standing.rest


def _has_judge(policy: Policy) -> bool:
    return "Judge" in (policy.spec.gates.verifier, policy.spec.gates.support_check)
