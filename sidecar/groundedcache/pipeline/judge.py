"""Asks the caller's own model a yes-or-no question about the caller's request.

The question follows the caller's whole prompt, so the server's prompt cache holds the evidence for the miss that may
come next. It keeps every field of the request but those that shape the reply, since any other may say where or how the
prompt may be processed. Servers differ in what they accept and models in whether they think first, and neither says so
beforehand. So each model starts with the first `Way` of asking, and moves to the next on a refusal or no verdict.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

from cachetools import LRUCache

from groundedcache.answers.gates.prompts import read_verdict
from groundedcache.answers.lookup import AskJudge
from groundedcache.domain.fault import Fault
from groundedcache.models.folder import ModelError
from groundedcache.pipeline.forward import Forwarder
from groundedcache.pipeline.plan import Plan
from groundedcache.pipeline.rewriters import rewrite
from groundedcache.protocols.anthropic import ANTHROPIC
from groundedcache.protocols.body import Body
from groundedcache.protocols.dialect import Dialect
from groundedcache.protocols.responses import RESPONSES
from groundedcache.protocols.scoping import without
from groundedcache.resources.policy import Provider
from groundedcache.upstream.transport import UpstreamError

log = logging.getLogger(__name__)

FAILURES_FOR_A_FAULT = 3
_BRIEF, _ROOM_TO_THINK = 4, 2048
# These would bend or cut the verdict, or name a reply that is the caller's.
_OF_THE_REPLY = """
    max_tokens max_completion_tokens max_output_tokens min_tokens stop stop_sequences stop_token_ids ignore_eos
    include_stop_str_in_output temperature top_p top_k min_p seed presence_penalty frequency_penalty repetition_penalty
    length_penalty use_beam_search logit_bias allowed_token_ids bad_words prediction tool_choice function_call
    response_format output_format output_config.format text.format structured_outputs guided_json guided_regex
    guided_choice guided_grammar continue_final_message add_generation_prompt request_id store
""".split()  # noqa: SIM905


class Way(IntEnum):
    AS_THE_CALLER = 0
    """The caller's own thinking settings are kept, and with them the provider's cache of the messages."""
    WITHOUT_THINKING = 1
    WITH_LITTLE_THOUGHT = 2
    """This is for a model that cannot stop thinking. It gets the least effort, unless the caller named one."""
    WITH_ROOM_TO_THINK = 3


def judge_body(dialect: Dialect, body: Body, question: str, provider: Provider, way: Way) -> Body:
    """An assistant's turn goes before the question, because some chat templates need the roles to alternate."""
    for name in _OF_THE_REPLY:
        body = without(body, name.split("."))
    turns = [{"role": "assistant", "content": "One moment."}, {"role": "user", "content": question}]
    tokens = _ROOM_TO_THINK if way >= Way.WITH_LITTLE_THOUGHT else _BRIEF
    asked = dialect.limited(body | {"messages": [*body["messages"], *turns]}, tokens)
    if way is Way.WITHOUT_THINKING:
        asked = _without_thinking(asked, provider)
    elif way is Way.WITH_LITTLE_THOUGHT:
        asked = _with_least_effort(dialect, asked)
    if asked.get("tools"):
        asked["tool_choice"] = {"type": "none"} if dialect is ANTHROPIC else "none"
    return asked if provider == "Anthropic" or tokens > _BRIEF else asked | {"temperature": 0}


def _without_thinking(body: Body, provider: Provider) -> Body:
    """Anthropic's newer models refuse `thinking: disabled`, so the field is only left out."""
    body = without(body, ["thinking"])
    if provider == "Anthropic":
        return body
    body = without(without(body, ["reasoning_effort"]), ["reasoning"])
    off = {"enable_thinking": False, "thinking": False}
    return body | {"chat_template_kwargs": _map(body, "chat_template_kwargs") | off}


def _with_least_effort(dialect: Dialect, body: Body) -> Body:
    if holder := {ANTHROPIC: "output_config", RESPONSES: "reasoning"}.get(dialect):
        return body | {holder: {"effort": "low"} | _map(body, holder)}
    return {"reasoning_effort": "low"} | body


def _map(body: Body, name: str) -> Body:
    return value if isinstance(value := body.get(name), dict) else {}


class Judge:
    def __init__(self, forwarder: Forwarder) -> None:
        self._forwarder = forwarder
        self._ways: LRUCache[tuple[str, str], Way] = LRUCache(256)
        self._failures, self.cause = 0, ""

    @property
    def faults(self) -> list[Fault]:
        message = f"the judge has given no verdict {FAILURES_FOR_A_FAULT} times in a row or more: {self.cause}"
        return [Fault("JudgeUnavailable", message)] if self._failures >= FAILURES_FOR_A_FAULT else []

    @contextmanager
    def consulted(self, plan: Plan) -> Iterator[AskJudge]:
        """Gives one lookup its way to ask, on the caller's credential. Asking raises ModelError.

        A lookup that ends with its question open has run out of time. One whose caller hangs up ends in an exception,
        which is no fault of the judge.
        """
        is_open = False

        async def ask(question: str) -> bool:
            nonlocal is_open
            is_open = True
            try:
                verdict = await self._ask(plan, question)
            except UpstreamError as error:
                is_open = False
                if error.status not in (401, 403):  # One caller's bad key is no fault of the judge either.
                    self._failed(str(error))
                raise ModelError(f"the judge failed: {error}") from error
            is_open, self._failures, self.cause = False, 0, ""
            return verdict

        yield ask
        if is_open:
            self._failed("it takes longer than gates.verifierBudget")

    def _failed(self, cause: str) -> None:
        self._failures, self.cause = self._failures + 1, cause
        if self._failures == FAILURES_FOR_A_FAULT:
            log.warning("%s", self.faults[0].message, extra={"reason": self.faults[0].reason})

    async def _ask(self, plan: Plan, question: str) -> bool:
        policy, call, dialect = plan.policy, plan.call, plan.call.dialect
        body = await rewrite(plan.active, call, plan.conversation, dialect.streamed(call.body, False))
        model, tried = (policy.upstream_url, call.model), list[Body]()
        first = self._ways.get(model, Way.AS_THE_CALLER)
        for way in (Way((first + step) % len(Way)) for step in range(len(Way))):
            if (asked := judge_body(dialect, body, question, policy.provider, way)) in tried:
                continue
            tried.append(asked)
            self._ways[model] = way  # If time runs out, the next request goes on from here.
            try:
                reply = await self._forwarder.ask(policy, plan.caller, dialect, asked, call.query_string)
            except UpstreamError as error:
                if error.status not in (400, 422):
                    raise
                failure = error
                continue
            if (verdict := read_verdict(reply.text)) is not None:
                return verdict
            failure = UpstreamError(502, "the model says neither Yes nor No")
        self._ways[model] = first
        raise failure
